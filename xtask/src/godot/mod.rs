//! `cargo xtask check godot`: the add-on's zip in the real engine. Needs Linux on x86-64.

pub mod project;

use crate::c::Program;
use crate::cargo::build_release;
use crate::manual;
use crate::package::godot;
use crate::shell::{files, read, root, run, scratch, stem};
use anyhow::{Context, Result, bail, ensure};
use project::Project;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

pub const DEMO: &str = "bindings/godot/demo";
const TESTS: &str = "tests/godot";

type Part = fn(&Path) -> Result<()>;

const PARTS: [(&str, Part); 12] = [
    ("canaries", canaries),
    ("scripts", scripts),
    ("api", |zip| crate::compatibility::hold_godot(zip, false)),
    ("tests", tests),
    ("colliders", colliders),
    ("room", room),
    ("aiming", aiming),
    ("pictures", pictures),
    ("rocks", rocks),
    ("editor", editor),
    ("demo", demo),
    ("export", export),
];

pub fn install(project: &Path) -> Result<()> {
    let project = root().join(project);
    ensure!(project.join("project.godot").exists(), "{} has no project.godot", project.display());
    godot::for_host()?.write(&project)?;
    println!("wrote {}", project.join(godot::FOLDER).display());
    project::list_extension(&project)
}

/// Builds and packs the add-on for this machine.
pub fn zip() -> Result<PathBuf> {
    let zip = scratch("godot/zip")?.join("bolide-godot.zip");
    godot::pack(&godot::for_host()?, &zip).map(|()| zip)
}

/// Puts the screenshots of the demo, a grenade and 3D rocks into the manual. It builds a zip unless it is given one.
pub fn refresh_docs(given: Option<&str>) -> Result<()> {
    let (zip, pictures) = (zip_or(given)?, root().join("docs/pictures"));
    picture_grenade(&zip, &pictures)?;
    picture_rocks(&zip, &pictures)?;
    play_demo(&zip, &pictures)
}

fn zip_or(given: Option<&str>) -> Result<PathBuf> {
    given.map_or_else(zip, |given| Ok(std::path::absolute(given)?))
}

/// `arguments` has the parts to run, or none for all, and may have a zip to use.
pub fn check(arguments: &[&str]) -> Result<()> {
    let (zips, parts): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|argument| argument.ends_with(".zip"));
    if let Some(unknown) = parts.iter().find(|part| PARTS.iter().all(|(name, _)| name != *part)) {
        bail!("{unknown} is not a part; choose from {}", PARTS.map(|(name, _)| name).join(", "));
    }
    let zip = zip_or(zips.first().copied())?;
    let mut failures = Vec::new();
    for (name, part) in PARTS.into_iter().filter(|(name, _)| parts.is_empty() || parts.contains(name)) {
        let start = Instant::now();
        match part(&zip) {
            Ok(()) => println!("{name}: passed in {} s", start.elapsed().as_secs()),
            Err(error) => {
                println!("{name}: {error:#}");
                failures.push(name);
            }
        }
    }
    ensure!(failures.is_empty(), "these parts failed: {}", failures.join(", "));
    Ok(())
}

/// The tests, with a level of the checkout and the golden hashes of the C harness.
fn test_project(name: &str, zip: &Path) -> Result<Project> {
    let project = Project::copy(name, TESTS, zip)?;
    let mut expected = serde_json::Map::new();
    for file in files("tests/c/golden", "c")? {
        let text = read(&file)?;
        let hash =
            text.split_once(&format!("expected_{} = 0x", stem(&file))).and_then(|(_, rest)| rest.get(..16));
        expected.insert(stem(&file), hash.context("a golden scene has no hash")?.into());
    }
    project.write("golden/expected.json", &serde_json::to_string(&expected)?)?;
    for file in ["solar-system.xml", "outer-belt.png"] {
        fs::copy(root().join("levels").join(file), project.folder.join("levels").join(file))?;
    }
    Ok(project)
}

/// Prints what the runner measured. It must have come to its end.
fn summary(label: &str, output: &str) -> Result<()> {
    let passed = output.lines().find(|line| line.ends_with(" checks passed"));
    println!(
        "  {label}: {}",
        passed.with_context(|| format!("{output}\nthe tests did not come to their end"))?
    );
    output.lines().filter_map(|line| line.strip_prefix("measured: ")).for_each(|line| println!("    {line}"));
    Ok(())
}

/// Each way in which a test can go wrong must fail the run, and for its own reason.
fn canaries(zip: &Path) -> Result<()> {
    let mut project = test_project("canaries", zip)?;
    let cases = [
        ("check(true)", None),
        ("check(false)", Some("a check failed")),
        ("pass", Some("checked nothing")),
        ("check(true)\n\tvar nothing = null\n\tnothing.call_it()", Some("SCRIPT ERROR")),
        ("check(true", Some("Parse Error")),
        ("check(true)\n\tBolidePath.from_curve(null)", Some("unexpected error")),
        ("refuses(\"x\", func(): return [])", Some("no error")),
        ("check(true)\n\tNode.new()", Some("leaked")),
        ("await renamed", Some("did not end")),
    ];
    for (body, reason) in cases {
        if reason == Some("did not end") {
            project.seconds = 3;
        }
        project.write(
            "canary/canary.gd",
            &format!("extends \"res://suite.gd\"\n\nfunc test_canary():\n\t{body}\n"),
        )?;
        let result = project.headless("-- canary").and_then(|output| summary("a sound test", &output));
        match (result, reason) {
            (Err(error), Some(reason)) if error.to_string().contains(reason) => {}
            (result, None) => result?,
            (result, Some(reason)) => bail!("`{body}` must fail with \"{reason}\", and gave {result:?}"),
        }
    }
    Ok(())
}

/// Compiles every script, and the manual's samples, with Godot's warnings as errors. All but the tests must be typed.
fn scripts(zip: &Path) -> Result<()> {
    for (source, typed) in [(TESTS, false), ("benches/godot", true), (DEMO, true)] {
        let project = Project::copy("scripts", source, zip)?;
        project.write("strict.gd", &read("tests/godot/tools/strict.gd")?)?;
        if source == DEMO {
            for sample in manual::samples("gdscript")? {
                project.write(&format!("manual/{}.gd", sample.name), &sample.code)?;
            }
            project.headless("--import")?;
        }
        project.headless(&format!("-s strict.gd -- settings {typed}"))?;
        summary(source, &project.headless("-s strict.gd -- compile")?)?;
    }
    Ok(())
}

/// The public classes, with one fact on each line.
pub fn list_api(zip: &Path) -> Result<String> {
    let project = test_project("api", zip)?;
    project.headless("-s tools/list_api.gd")?;
    read(project.folder.join("api.txt"))
}

fn tests(zip: &Path) -> Result<()> {
    let project = test_project("tests", zip)?;
    summary("all classes", &project.headless("--fixed-fps 60 -- suites golden classes")?)?;
    project.headless("-- quitting")?;
    let restarted = project.headless("-- quitting")?;
    ensure!(restarted.contains("the second game"), "{restarted}\nthe first game saved nothing");
    summary("after quitting", &restarted)?;
    in_each_engine(&project, "physics", &[30, 60, 144])
}

fn in_each_engine(project: &Project, folder: &str, rates: &[u32]) -> Result<()> {
    for engine in project::ENGINES {
        project.use_engine(engine)?;
        for rate in rates {
            let output = project.headless(&format!("--fixed-fps {rate} -- {folder}"))?;
            summary(&format!("{engine} at {rate} frames a second"), &output)?;
        }
    }
    Ok(())
}

/// The throwers must find every kind of collider, and each change of one, also with physics on its own thread.
fn colliders(zip: &Path) -> Result<()> {
    let project = test_project("colliders", zip)?;
    in_each_engine(&project, "colliders", &[60])?;
    project.append(
        "project.godot",
        "[physics]\n2d/run_on_separate_thread=true\n3d/run_on_separate_thread=true",
    )?;
    in_each_engine(&project, "threaded", &[60])
}

/// Throws real bodies, and compares where they go off with the marker.
fn room(zip: &Path) -> Result<()> {
    in_each_engine(&test_project("room", zip)?, "room", &[60])
}

/// Turrets and grenadiers launch real bodies, and their misses are measured.
fn aiming(zip: &Path) -> Result<()> {
    in_each_engine(&test_project("aiming", zip)?, "aiming", &[60])
}

fn pictures(zip: &Path) -> Result<()> {
    let project = test_project("pictures", zip)?;
    summary("screenshots", &project.windowed("--resolution 640x360 --fixed-fps 60 -- pictures")?)?;
    picture_grenade(zip, &scratch("godot/grenade-picture")?)
}

/// A thrower's line and a real body's track, in the room of the tests.
fn picture_grenade(zip: &Path, pictures: &Path) -> Result<()> {
    let project = test_project("grenade", zip)?;
    project.use_engine("Jolt Physics")?;
    summary("the grenade", &project.windowed("--resolution 1280x720 --fixed-fps 60 -- grenade")?)?;
    fs::copy(project.folder.join("grenade.png"), pictures.join("godot-grenade.png"))?;
    Ok(())
}

/// Draws the 3D presets, and has the editor import the rock that the glTF example writes.
fn rocks(zip: &Path) -> Result<()> {
    picture_rocks(zip, &scratch("godot/rocks-picture")?)?;
    let (project, example) = (test_project("gltf", zip)?, Program::new(vec![root().join("examples/gltf.c")]));
    let mut writer = example.build(&build_release()?, &scratch("gltf")?.join("gltf"))?;
    run(writer.arg(project.folder.join("rock.glb")).args(["1", "42", "3"]))?;
    project.headless("--import")?;
    summary("the glTF rock", &project.headless("-- gltf")?)
}

fn picture_rocks(zip: &Path, pictures: &Path) -> Result<()> {
    let project = test_project("sheet", zip)?;
    summary("the sheet of rocks", &project.windowed("--resolution 1540x900 --fixed-fps 60 -- sheet")?)?;
    fs::copy(project.folder.join("sheet.png"), pictures.join("godot-rocks-3d.png"))?;
    Ok(())
}

/// Opens each scene of the demo and a scene of every node in the editor.
fn editor(zip: &Path) -> Result<()> {
    let project = Project::copy("editor", DEMO, zip)?;
    // As for someone who has just unpacked the zip, the editor must find the add-on by itself.
    fs::remove_dir_all(project.folder.join(".godot"))?;
    let plugin =
        "[plugin]\nname=\"Check\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"plugin.gd\"\n";
    project.write("addons/check/plugin.cfg", plugin)?;
    project.write("addons/check/plugin.gd", &read("tests/godot/tools/editor_plugin.gd")?)?;
    project.append(
        "project.godot",
        "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/check/plugin.cfg\")",
    )?;
    summary("the editor", &project.headless("--editor")?)
}

fn demo(zip: &Path) -> Result<()> {
    play_demo(zip, &scratch("godot/screenshots")?)
}

/// Plays each game of the demo with the keyboard.
fn play_demo(zip: &Path, pictures: &Path) -> Result<()> {
    let project = Project::copy("demo", DEMO, zip)?;
    project.headless("--import")?;
    // Playing all of it takes minutes in software OpenGL. Each run starts without saves.
    let pictured = project.windowed("--fixed-fps 60 -s tour.gd -- ..")?;
    fs::remove_dir_all(project.folder.with_file_name("home"))?;
    for output in [pictured, project.headless("--fixed-fps 60 -s tour.gd")?] {
        ensure!(output.contains("The tour has passed."), "{output}\nthe tour did not come to its end");
    }
    for game in ["curves", "asteroids", "throws", "lanes", "artillery", "slingshot", "ring"] {
        let name = format!("godot-{game}.png");
        fs::copy(project.folder.with_file_name(&name), pictures.join(name))?;
    }
    Ok(())
}

/// Exports the tests as a game, with a preset as the editor makes it, and runs them from its pack.
fn export(zip: &Path) -> Result<()> {
    let project = test_project("export", zip)?;
    let template = format!("{}-template-release", project::editor()?.display());
    let preset = "[preset.0]\nname=\"Linux\"\nplatform=\"Linux\"\nrunnable=true\nexport_filter=\"all_resources\"\ninclude_filter=\"*/wanted.xml\"\n\
                  exclude_filter=\"tools/*\"\n[preset.0.options]\n";
    project.write("export_presets.cfg", &format!("{preset}custom_template/release={template:?}\n"))?;
    let game = Project { folder: project.folder.with_file_name("game"), ..project };
    fs::create_dir(&game.folder)?;
    project.headless("--import")?;
    project.headless("--export-release Linux ../game/game.x86_64")?;
    fs::remove_dir_all(&project.folder)?;
    let output = game.run(
        &[],
        &game.folder.join("game.x86_64"),
        "--headless --fixed-fps 60 -- suites golden physics",
    )?;
    summary("the exported game", &output)
}
