//! Seeds and runs the targets of `fuzz/`.

use crate::cargo::cargo;
use crate::shell::{files, on_path, root, run, stem};
use anyhow::{Context, Result, ensure};
use std::fs;

const DEFAULT_SECONDS: u32 = 600;

/// The arguments are a target, or none for all, and the seconds for each.
pub fn fuzz(arguments: &[&str]) -> Result<()> {
    let mut targets: Vec<String> = files("fuzz/targets", "rs")?.iter().map(|path| stem(path)).collect();
    let known = targets.join(", ");
    let mut seconds = DEFAULT_SECONDS;
    for argument in arguments {
        match argument.parse() {
            Ok(number @ 1..) => seconds = number,
            _ => targets.retain(|target| target == argument),
        }
        ensure!(!targets.is_empty(), "give seconds above 0 and at most one of {known}, not {argument}");
    }
    on_path("cargo-fuzz").context("cargo-fuzz is missing: run `cargo install cargo-fuzz --locked`")?;
    for target in &targets {
        seed(target)?;
        let mut command = cargo();
        // Stable Rust has AddressSanitizer, but not the option for it.
        command.env("RUSTC_BOOTSTRAP", "1");
        command.args([
            "fuzz",
            "run",
            "--sanitizer=address",
            "--debug-assertions",
            "--codegen-units=16",
            target,
        ]);
        // By default, inputs stay too short for a sequence of calls for many minutes.
        command.args(["--", "-max_len=4096", "-len_control=0", "-timeout=300", "-print_final_stats=1"]);
        command.arg(format!("-max_total_time={seconds}"));
        let dictionary = root().join(format!("fuzz/{target}.dict"));
        run(command.args(dictionary.exists().then(|| format!("-dict={}", dictionary.display()))))?;
    }
    Ok(())
}

fn seed(target: &str) -> Result<()> {
    let read = |folder: &str, extension: &str| -> Result<Vec<Vec<u8>>> {
        files(folder, extension)?.iter().map(|path| Ok(fs::read(path)?)).collect()
    };
    let seeds = match target {
        "level" => {
            let levels = [read("levels", "xml")?, read("tests/fields/sample", "xml")?].concat();
            let kinds = [(0, 1), (0, 16), (2, 8), (3, 4), (4, 8), (6, 16)];
            let painted = kinds.map(|kind| [PAINTED_LEVEL.into(), small_png(kind)].concat());
            levels.into_iter().map(|level| [level, small_png((0, 8))].concat()).chain(painted).collect()
        }
        "sector" => {
            let sectors = read("tests/fields/sample", "sector")?;
            [vec![sectors.concat()], sectors].concat()
        }
        _ => Vec::new(),
    };
    let corpus = root().join("fuzz/corpus").join(target);
    fs::create_dir_all(&corpus)?;
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed)?;
    }
    Ok(())
}

const PAINTED_LEVEL: &str = r#"<level version="1"><rocks min-radius="1" max-radius="9" per-km2="90"/>
<picture file="a.png" width="2km" height="1km"/></level>"#;

/// Three by two pixels, not compressed, so that changing a byte changes a pixel. The checksums are left at zero:
/// when built for fuzzing, the `png` crate ignores them.
fn small_png((color_type, depth): (u8, u8)) -> Vec<u8> {
    let chunk = |name: &[u8], data: &[u8]| [&(data.len() as u32).to_be_bytes(), name, data, &[0; 4]].concat();
    let channels = [1, 0, 3, 1, 2, 0, 4][usize::from(color_type)];
    let rows = [vec![0], vec![0xc1; (3 * channels * usize::from(depth)).div_ceil(8)]].concat().repeat(2);
    let size = rows.len() as u8;
    [
        b"\x89PNG\r\n\x1a\n".into(),
        chunk(b"IHDR", &[0, 0, 0, 3, 0, 0, 0, 2, depth, color_type, 0, 0, 0]),
        if color_type == 3 { chunk(b"PLTE", &[0x80; 48]) } else { Vec::new() },
        chunk(b"IDAT", &[&[0x78, 1, 1, size, 0, !size, 0xff], &rows[..], &[0; 4]].concat()),
        chunk(b"IEND", &[]),
    ]
    .concat()
}
