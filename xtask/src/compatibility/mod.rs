//! Holds the API to what has been released.
//!
//! An API is a set of facts, a line each. A removal or a change loses a fact, and an addition only brings new ones.

mod c_facts;
mod changelog;

use crate::api::{Api, Struct};
use crate::c::Program;
use crate::cargo::build_release;
use crate::shell::{capture, files, folders, read, root, scratch, stem};
use crate::{abi, csharp, godot, package, stand_in};
use anyhow::{Result, ensure};
use changelog::UpgradeSteps;
use std::collections::BTreeSet;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::Path;

type Facts = BTreeSet<String>;

const FOLDER: &str = "tests/compatibility";

/// With `add`, the lock becomes today's API: what is new joins it, and what has an upgrade step leaves it.
pub fn check(add: bool) -> Result<()> {
    let (library, mut api) = (build_release()?, Api::read()?);
    let exports = abi::exports(&library.join(format!("{DLL_PREFIX}bolide{DLL_SUFFIX}")))?;
    api.functions.retain(|function| exports.contains(&function.item.name));
    let (c, [core, unity]) = (c_facts::facts_since(&lock("c.txt")?, &api), csharp_facts()?);
    for (name, now) in [("c.txt", c), ("csharp.txt", core), ("unity.txt", unity)] {
        hold(name, &now, add)?;
    }
    if add {
        hold_godot(&godot::zip()?, true)?;
    }
    folders(FOLDER)?.iter().try_for_each(|release| run_program(release, &library))
}

/// The add-on takes minutes to build, so its classes are checked with its other tests.
pub fn hold_godot(zip: &Path, add: bool) -> Result<()> {
    hold("godot.txt", &godot::list_api(zip)?.lines().map(String::from).collect(), add)
}

fn hold(name: &str, now: &Facts, add: bool) -> Result<()> {
    let steps = UpgradeSteps::parse(&read("CHANGELOG.md")?);
    let Changes { new, left } = compare(name, &lock(name)?, now, &steps)?;
    println!("{name}: {new} of {} lines are new, and {left} have left with an upgrade step", now.len());
    if add {
        let text: String = now.iter().map(|fact| format!("{fact}\n")).collect();
        std::fs::write(root().join(FOLDER).join(name), text)?;
    }
    Ok(())
}

/// The form in which a struct that can grow was first released, or today's if it has not been.
pub fn first_form(it: &Struct) -> Result<Struct> {
    let count = c_facts::first_field_count(&lock("c.txt")?, it).unwrap_or(it.fields.len());
    Ok(Struct { item: it.item.clone(), fields: it.fields[..count].into() })
}

fn lock(name: &str) -> Result<String> {
    read(Path::new(FOLDER).join(name))
}

/// Numbers of lines.
#[derive(Debug, PartialEq)]
struct Changes {
    new: usize,
    left: usize,
}

fn compare(name: &str, lock: &str, now: &Facts, steps: &UpgradeSteps) -> Result<Changes> {
    let (kept, lost): (Vec<&str>, Vec<&str>) = lock.lines().partition(|fact| now.contains(*fact));
    let broken = lost.iter().filter(|fact| !steps.cover(fact, now));
    let broken: Vec<String> =
        broken.map(|fact| format!("`{}`    {fact}", changelog::name_of(fact, now))).collect();
    ensure!(
        broken.is_empty(),
        "programs rely on these lines of {FOLDER}/{name}, which no longer hold. Restore each, or name it in \
         CHANGELOG.md under Unreleased, Upgrade steps. A GUID must be restored.\n{}",
        broken.join("\n")
    );
    Ok(Changes { new: now.len() - kept.len(), left: lost.len() })
}

/// Of the engine-free assembly, and of the Unity one.
fn csharp_facts() -> Result<[Facts; 2]> {
    let [core, unity] = stand_in::compile_for_player("compatibility/csharp")?;
    let lister = core.with_file_name("Lister.exe");
    csharp::compile(&lister, &[root().join(FOLDER).join("Lister.cs")], &[], &[])?;
    let list = |assembly: &Path| -> Result<Facts> {
        Ok(capture(csharp::command("dotnet", &lister, root())?.arg(assembly))?
            .lines()
            .map(String::from)
            .collect())
    };
    let mut components = list(&unity)?;
    // A scene names a component by its script's GUID.
    for script in files("bindings/unity/Runtime", "cs")? {
        let name = format!("Bolide.{}", stem(&script));
        if components.remove(&format!("{name}: is a component")) {
            let path =
                script.strip_prefix(root().join("bindings/unity"))?.to_string_lossy().replace('\\', "/");
            components.insert(format!("{name}: has the GUID {}", package::upm::guid(&path)));
        }
    }
    Ok([list(&core)?, components])
}

/// Builds a release's program with that release's header, which lies beside it, and runs it on today's library.
fn run_program(release: &Path, library_folder: &Path) -> Result<()> {
    let name = release.file_name().unwrap_or_default().to_string_lossy();
    let sources = files(release, "c")?;
    let output = scratch(&format!("compatibility/{name}"))?.join(stem(&sources[0]));
    let report = capture(Program::new(sources).build(library_folder, &output)?.current_dir(root()))?;
    print!("The program of {name}: {report}");
    Ok(())
}

#[cfg(test)]
mod tests;
