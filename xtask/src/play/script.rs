//! Plays the sample game's script under Xvfb, and checks what happened.

use super::Game;
use crate::shell::{capture, read, root, scratch};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// The frames at which the script has something to show, and the names of their pictures.
const MOMENTS: [(u32, &str); 5] =
    [(MINING, "mining"), (FIGHT, "fight"), (328, "probe"), (420, "system"), (455, "grenade")];
const MINING: u32 = 146;
const FIGHT: u32 = 230;
const BEFORE_PROBE: u32 = 314;
const AU: f64 = 149_597_870_700.0;

/// Leaves the screenshots in `target/screenshots`; `for_docs` also refreshes the manual's.
pub fn check(for_docs: bool) -> Result<()> {
    let (game, folder) = (Game::build(false)?, scratch("screenshots")?);
    let server =
        Running::start(Command::new("Xvfb").args(["-displayfd", "1", "-screen", "0", "1280x720x24"]))?;
    let stage = Stage { game, display: format!(":{}", server.wait_for("")?), folder };

    let mut reports = Vec::new();
    for (frames, name) in MOMENTS {
        let file = stage.folder.join(name).with_extension("bmp");
        reports.push(stage.play(frames, &["--screenshot", &file.to_string_lossy()])?);
        let pixels = pixels_of(&file)?;
        let colors: BTreeSet<&[u8]> = pixels.chunks(3).collect();
        ensure!(colors.len() > 2000, "{} has only {} colours", file.display(), colors.len());
        if for_docs {
            write_png(&pixels, &root().join(format!("docs/pictures/game-{name}.png")))?;
        }
    }
    let [mining, fight, probe, system, grenade] = &reports[..] else { unreachable!() };
    let destroyed = shattered(fight);
    ensure!(destroyed.len() >= 5, "too few rocks were shattered:\n{fight}");
    let resolved = |report: &str| numbers(report, "rocks:").map(|counts| counts[1]);
    let (before, after) = (resolved(&stage.play(BEFORE_PROBE, &[])?)?, resolved(probe)?);
    ensure!(
        after > 1.5 * before && before > 1000.0,
        "the probe took the resolved rocks from {before} to {after}"
    );
    let view_height = numbers(system, "view:")?[0] * 720.0 / 1280.0;
    ensure!(
        view_height > 160.0 * AU && numbers(system, "rocks:")?[2] > 4000.0,
        "not all was in view:\n{system}"
    );
    let throw = numbers(grenade, "thrown:")?;
    ensure!(throw[0] >= 3.0 && throw[1] <= 0.002, "the grenade went astray:\n{grenade}");

    // The same script hits the same rocks, unless they are gone.
    let saves = stage.folder.join("saves").to_string_lossy().into_owned();
    let (first, second) =
        (stage.play(FIGHT, &["--saves", &saves])?, stage.play(FIGHT, &["--saves", &saves])?);
    ensure!(shattered(&first) == destroyed, "the script is not fixed:\n{fight}\n{first}");
    let later = shattered(&second);
    ensure!(!later.is_empty() && later.is_disjoint(&destroyed), "rocks came back after a restart:\n{second}");

    let ore = stage.check_mining(mining)?;
    stage.check_reloading()?;
    println!(
        "The script mined {ore:.1} tonnes; it shattered {} rocks, which stayed gone; its probe resolved {} more; \
         its grenade bounced {} times; and an edited level reloaded.",
        destroyed.len(),
        after - before,
        throw[0]
    );
    Ok(())
}

struct Stage {
    game: Game,
    display: String,
    folder: PathBuf,
}

impl Stage {
    fn command(&self, level: &Path, frames: u32) -> Result<Command> {
        let mut command = self.game.command(level)?;
        command.env("DISPLAY", &self.display).env("SDL_VIDEODRIVER", "x11");
        command.args(["--frames", &frames.to_string()]);
        Ok(command)
    }

    fn play(&self, frames: u32, options: &[&str]) -> Result<String> {
        capture(self.command(&root().join("levels/solar-system.xml"), frames)?.args(options))
    }

    /// No ore is made or lost, and after a restart each rock has what it was left with. Gives the tonnes of one game.
    fn check_mining(&self, report: &str) -> Result<f64> {
        let saves = self.folder.join("mines").to_string_lossy().into_owned();
        let games = [self.play(MINING, &["--saves", &saves])?, self.play(MINING, &["--saves", &saves])?];
        ensure!(bites(&games[0]) == bites(report), "the script is not fixed:\n{report}\n{}", games[0]);
        let (first, second, mut left) = (bites(&games[0]), bites(&games[1]), BTreeMap::new());
        ensure!(first.len() > 50, "the beam took too few bites:\n{report}");
        let is_known = |id: &str| first.iter().any(|bite| bite.0 == id);
        ensure!(
            second.iter().any(|bite| is_known(bite.0)),
            "the second game mined other rocks:\n{}",
            games[1]
        );
        for &(id, [had, gave, kept, shed]) in first.iter().chain(&second) {
            let is_sound = (gave + kept + shed - had).abs() <= 1e-4 * had + 1e-5
                && left.insert(id, kept).is_none_or(|before| before == had);
            ensure!(is_sound, "the ore of rock {id} does not add up at {had}:\n{}", games.join("\n"));
        }
        let ore = first.iter().map(|(_, [_, gave, ..])| gave).sum();
        ensure!(ore > 1.0, "the beam gave only {ore} tonnes");
        Ok(ore)
    }

    /// The player is the keyboard here, so that the game stays in space for as long as this takes.
    fn check_reloading(&self) -> Result<()> {
        let (level, good) = (self.folder.join("edited.xml"), read("levels/square.xml")?);
        let save = |text: &str| {
            fs::write(level.with_extension("new"), text)?;
            fs::rename(level.with_extension("new"), &level)
        };
        save(&good)?;
        let mut command = self.game.command(&level)?;
        let game = Running::start(command.env("DISPLAY", &self.display).arg("--saves").arg(&self.folder))?;
        game.wait_for("loaded:")?;
        save(&good.replace("per-km2", "per-km3"))?;
        let error = game.wait_for("error:")?;
        ensure!(error.contains("edited.xml") && error.contains("per-km"), "the error is unclear: {error}");
        save(&good.replace("<rocks ", "<rocks gap=\"3m\" "))?;
        game.wait_for("loaded:")?;
        drop(game);

        save("<level")?;
        let file = self.folder.join("error.bmp");
        let status = self.command(&level, 1)?.arg("--screenshot").arg(&file).output()?.status;
        let red = pixels_of(&file)?.chunks(3).filter(|pixel| pixel[0] > 100 && pixel[1] < 40).count();
        ensure!(
            status.code() == Some(1) && red > 20_000,
            "a bad level must show its error, and fail the script"
        );
        Ok(())
    }
}

/// A program that is killed when this is dropped, and the lines that it prints.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child = command.stdout(Stdio::piped()).spawn().context("run .ci/install")?;
        let (output, (sender, lines)) = (child.stdout.take().context("there is no pipe")?, channel());
        std::thread::spawn(move || {
            BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Self(child, lines))
    }

    fn wait_for(&self, start: &str) -> Result<String> {
        loop {
            let line = self
                .1
                .recv_timeout(Duration::from_secs(300))
                .with_context(|| format!("waiting for `{start}`"))?;
            if line.starts_with(start) {
                return Ok(line);
            }
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn shattered(report: &str) -> BTreeSet<&str> {
    report.lines().filter_map(|line| line.strip_prefix("shattered: ")?.split(' ').next()).collect()
}

/// Each bite's rock, and the ore that the rock had, gave, kept and shed in parts that broke off.
fn bites(report: &str) -> Vec<(&str, [f64; 4])> {
    let lines = report.lines().filter_map(|line| line.strip_prefix("mined: ")?.split_once(' '));
    lines.filter_map(|(id, rest)| Some((id, numbers(rest, "").ok()?.try_into().ok()?))).collect()
}

fn numbers(report: &str, label: &str) -> Result<Vec<f64>> {
    let line = report.lines().find_map(|line| line.strip_prefix(label));
    Ok(line
        .with_context(|| format!("no `{label}` in:\n{report}"))?
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect())
}

/// Red, green and blue from the top row down. The game's BMP ends in its pixels, which are in the opposite order.
fn pixels_of(screenshot: &Path) -> Result<Vec<u8>> {
    let file = fs::read(screenshot)?;
    let start = file.len().checked_sub(3 * 1280 * 720).filter(|_| file.starts_with(b"BM"));
    let rows = file[start.context("the screenshot is not a whole BMP")?..].rchunks(3 * 1280);
    Ok(rows.flat_map(|row| row.chunks(3)).flat_map(|pixel| [pixel[2], pixel[1], pixel[0]]).collect())
}

fn write_png(pixels: &[u8], path: &Path) -> Result<()> {
    let mut encoder = png::Encoder::new(fs::File::create(path)?, 1280, 720);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    Ok(encoder.write_header()?.write_image_data(pixels)?)
}
