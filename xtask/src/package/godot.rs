//! The Godot add-on: its libraries, and the zip with `addons/bolide`.

use super::platform::Platform;
use super::toolchain::Recipe;
use super::tree::Tree;
use super::{dist, pages, sdk};
use crate::cargo::{host, version};
use crate::shell::{read, target};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;

pub const MANIFEST: &str = "bindings/godot/Cargo.toml";
pub const FOLDER: &str = "addons/bolide/";

/// A platform's library, and Godot's feature tags for it.
pub fn library(platform: Platform) -> Option<(&'static str, &'static str)> {
    match platform {
        Platform::WindowsX64 => Some(("bolide_godot.dll", "windows.x86_64")),
        Platform::WindowsArm64 => Some(("bolide_godot.dll", "windows.arm64")),
        Platform::LinuxX64 => Some(("libbolide_godot.so", "linux.x86_64")),
        Platform::LinuxArm64 => Some(("libbolide_godot.so", "linux.arm64")),
        Platform::MacOs => Some(("libbolide_godot.dylib", "macos")),
        _ => None,
    }
}

pub fn archive() -> Result<PathBuf> {
    Ok(dist().join(format!("bolide-godot-{}.zip", version()?)))
}

/// Beside the SDKs, so that it travels with them from the machine that built it.
pub fn built_library(platform: Platform) -> Option<PathBuf> {
    Some(dist().join("sdk/godot").join(platform.name()).join(library(platform)?.0))
}

/// Builds the add-on's library for one CPU, if the platform has one. Each lane has a folder of its own.
pub fn build(platform: Platform, recipe: &Recipe, lane: usize) -> Result<Option<Vec<u8>>> {
    let Some((file, _)) = library(platform).filter(|_| recipe.shared) else { return Ok(None) };
    println!("building the Godot add-on for {}", recipe.triple);
    let folder = target().join(format!("cross/godot-{lane}"));
    let folder = recipe.build_crate(&folder, &["--manifest-path", MANIFEST])?;
    Ok(Some(fs::read(folder.join(file))?))
}

/// Puts a platform's library into `dist`, from one for each of its CPUs.
pub fn store(platform: Platform, slices: &[(&str, Vec<u8>)]) -> Result<()> {
    let Some(path) = built_library(platform).filter(|_| !slices.is_empty()) else { return Ok(()) };
    fs::create_dir_all(path.parent().context("the library is in no folder")?)?;
    match slices {
        [(_, only)] => fs::write(path, only)?,
        _ => fs::write(path, sdk::universal(slices)?)?,
    }
    Ok(())
}

/// The add-on with the libraries that are in `dist`, if there are any.
pub fn from_dist() -> Result<Option<Tree>> {
    let built = Platform::ALL
        .into_iter()
        .filter_map(|on| Some((on, built_library(on).filter(|path| path.exists())?)));
    let libraries = built.map(|(on, path)| Ok((on, fs::read(path)?))).collect::<Result<Vec<_>>>()?;
    (!libraries.is_empty()).then(|| assemble(libraries)).transpose()
}

/// The add-on for this machine, built as a package has it.
pub fn for_host() -> Result<Tree> {
    let (recipe, lane) = super::host_recipe()?;
    let library = build(Platform::host()?, &recipe, lane)?
        .with_context(|| format!("Godot has no add-on for {:?}", host()))?;
    assemble(vec![(Platform::host()?, library)])
}

fn assemble(libraries: Vec<(Platform, Vec<u8>)>) -> Result<Tree> {
    let (mut tree, inside) = (Tree::default(), |path: &str| format!("{FOLDER}{path}"));
    tree.add_folder(FOLDER, "bindings/godot/addon", "")?;
    let mut extension = read("bindings/godot/addon/bolide.gdextension")?;
    for (platform, contents) in libraries {
        let (file, tags) = library(platform).context("the platform has no add-on")?;
        let path = format!("bin/{}/{file}", platform.name());
        extension += &format!("{tags} = \"{path}\"\n");
        tree.add(&inside(&path), contents);
    }
    tree.add(&inside("bolide.gdextension"), extension);
    tree.add_file(&inside("level.xsd"), super::LEVEL_SCHEMA)?;
    tree.add(&inside("README.md"), pages::alone("docs/godot.md")?);
    tree.add(&inside("THIRD-PARTY-NOTICES.md"), pages::notices(MANIFEST)?);
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        tree.add_file(&inside(name), name)?;
    }
    Ok(tree)
}

/// The same files give the same bytes.
pub fn pack(tree: &Tree, archive: &Path) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(archive)?);
    for (path, contents) in &tree.0 {
        let mode = if path.contains("/bin/") { 0o755 } else { 0o644 };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(contents)?;
    }
    zip.finish()?;
    Ok(())
}
