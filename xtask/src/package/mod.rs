//! `cargo xtask package`: the C SDKs, the Unity package, the Godot add-on and the NuGet package, in `dist`.

pub mod godot;
mod nuget;
pub mod pages;
pub mod platform;
mod sdk;
pub mod toolchain;
pub mod tree;
pub mod upm;

use crate::cargo::{host, version};
use crate::shell::{children, empty_folder, on_path, root, target};
use anyhow::{Result, bail, ensure};
use platform::Platform;
use std::path::PathBuf;
use std::thread;
use toolchain::Recipe;
use tree::Tree;

/// A build with LTO keeps one core busy, and Cargo locks its folder, so builds queue in several folders.
const LANES: usize = 3;

const LEVEL_SCHEMA: &str = "levels/level.xsd";

pub fn dist() -> PathBuf {
    root().join("dist")
}

pub fn unity_archive() -> Result<PathBuf> {
    Ok(dist().join(format!("com.bolide.core-{}.tgz", version()?)))
}

fn sdk_name(platform: Platform) -> Result<String> {
    Ok(format!("bolide-{}-{}", version()?, platform.name()))
}

pub fn sdk_archive(platform: Platform) -> Result<PathBuf> {
    Ok(dist().join(format!("{}.tar.gz", sdk_name(platform)?)))
}

/// The platforms that have an SDK in `dist`.
pub fn present() -> Vec<Platform> {
    Platform::ALL.into_iter().filter(|platform| platform.static_library().exists()).collect()
}

pub fn package(arguments: &[&str]) -> Result<()> {
    package_with(arguments, &Platform::ALL)
}

/// Only the platforms in `addons` get the Godot add-on, which takes several times as long to build as the library.
pub fn package_with(arguments: &[&str], addons: &[Platform]) -> Result<()> {
    let build = |platforms: &[Platform], each_is_needed| build(platforms, addons, each_is_needed);
    let mut notes = match arguments {
        [] => build(&[Platform::host()?], true)?,
        ["--all"] => build(&Platform::ALL, false)?,
        ["--prebuilt"] => Vec::new(),
        [option, ..] if option.starts_with('-') => {
            bail!("package takes --all, --prebuilt or platforms' names")
        }
        names => build(&names.iter().map(|name| Platform::named(name)).collect::<Result<Vec<_>>>()?, true)?,
    };
    let (platforms, version) = (present(), version()?);
    ensure!(!platforms.is_empty(), "there is no SDK in {}", dist().join("sdk").display());
    for &platform in &platforms {
        let mut tree = Tree::default();
        tree.add_folder("", platform.sdk(), "")?;
        for (path, source) in sdk::INTERFACE {
            let fits = tree.0.get(path) == Some(&std::fs::read(root().join(source))?);
            ensure!(fits, "{} was built from other sources", platform.sdk().display());
        }
        tree.pack(&sdk_name(platform)?, &sdk_archive(platform)?)?;
    }
    upm::assemble(&platforms, &version)?.pack("package", &unity_archive()?)?;
    if let Some(addon) = godot::from_dist()? {
        godot::pack(&addon, &godot::archive()?)?;
    }
    match on_path("dotnet") {
        Some(_) => nuget::write(&platforms, &version, &dist())?,
        None => notes.push("left out the NuGet package: install the .NET SDK, 8 or later".into()),
    }

    let written = children(dist())?;
    written.iter().filter(|path| path.is_file()).for_each(|path| println!("wrote {}", path.display()));
    notes.iter().for_each(|note| println!("note: {note}"));
    Ok(())
}

/// Builds this machine's shared library as a package has it, and returns its folder.
pub fn build_for_host() -> Result<PathBuf> {
    let (recipe, lane) = host_recipe()?;
    recipe.build(&lane_folder(lane))
}

/// How to build for this machine, and in which lane.
fn host_recipe() -> Result<(Recipe, usize)> {
    let (platform, host) = (Platform::host()?, host()?);
    let (index, (_, triple)) =
        targets(&host).enumerate().find(|(_, on)| on.1 == host).expect("the host has a platform");
    let recipe = Recipe::find(platform, triple, &host).map_err(anyhow::Error::msg)?;
    let lane = lane_of(index, &recipe);
    Ok((recipe, lane))
}

/// Builds for `wasm32-unknown-unknown`, and returns the folder of the module and the static library.
pub fn build_plain_wasm() -> Result<PathBuf> {
    Recipe::for_plain_wasm().map_err(anyhow::Error::msg)?.build(&lane_folder(0))
}

fn targets(host: &str) -> impl Iterator<Item = (Platform, &'static str)> {
    Platform::ALL.into_iter().flat_map(|on| on.triples(host).iter().map(move |&triple| (on, triple)))
}

/// Builds of the standard library have the last lane to themselves. They set `RUSTC_BOOTSTRAP`, and each time
/// that it changes in a folder, Cargo builds the build script's dependencies and the library again.
fn lane_of(target_index: usize, recipe: &Recipe) -> usize {
    if recipe.builds_std() { LANES - 1 } else { target_index % (LANES - 1) }
}

fn lane_folder(lane: usize) -> PathBuf {
    target().join(format!("cross/{lane}"))
}

/// Replaces `dist` with the SDKs of these platforms, and says what is missing from them.
fn build(platforms: &[Platform], addons: &[Platform], each_is_needed: bool) -> Result<Vec<String>> {
    let (host, mut notes, mut recipes) = (host()?, Vec::new(), Vec::new());
    for (index, (platform, triple)) in
        targets(&host).enumerate().filter(|(_, (on, _))| platforms.contains(on))
    {
        match Recipe::find(platform, triple, &host) {
            Ok(recipe) => {
                notes.extend(recipe.shortfalls.iter().map(|lack| format!("{} {lack}", platform.name())));
                recipes.push((lane_of(index, &recipe), platform, recipe));
            }
            Err(remedy) => notes.push(format!("left out {} ({triple}): {remedy}", platform.name())),
        }
    }
    let can_build = |platform| recipes.iter().any(|(_, on, _)| on == platform);
    ensure!(!each_is_needed || platforms.iter().all(can_build), "{}", notes.join("\n"));

    let run_lane = |lane: usize| -> Result<Vec<_>> {
        let queue = recipes.iter().filter(|(its_lane, ..)| *its_lane == lane);
        queue
            .map(|(_, platform, recipe)| {
                println!("building {}", recipe.triple);
                let folder = recipe.build(&lane_folder(lane))?;
                let built = sdk::Built { triple: recipe.triple, folder, shared: recipe.shared };
                let addon = addons.contains(platform).then(|| godot::build(*platform, recipe, lane));
                Ok((*platform, built, addon.transpose()?.flatten()))
            })
            .collect()
    };
    let lanes = thread::scope(|scope| {
        let lanes: [_; LANES] = std::array::from_fn(|lane| scope.spawn(move || run_lane(lane)));
        lanes.map(|lane| lane.join().expect("a build does not panic"))
    });
    let mut builds: Vec<_> = lanes.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();

    builds.sort_by_key(|(on, built, _)| on.triples(&host).iter().position(|triple| *triple == built.triple));

    empty_folder(&dist())?;
    for &platform in platforms {
        let own = builds.extract_if(.., |(on, ..)| *on == platform);
        let (own, addons): (Vec<_>, Vec<_>) = own
            .map(|(_, built, addon)| {
                let triple = built.triple;
                (built, addon.map(|addon| (triple, addon)))
            })
            .unzip();
        godot::store(platform, &addons.into_iter().flatten().collect::<Vec<_>>())?;
        if !own.is_empty() {
            sdk::write(platform, &own, &version()?)?;
        }
    }
    Ok(notes)
}
