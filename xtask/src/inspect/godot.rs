//! What Godot needs of the add-on's zip.

use super::binaries::{check_loading, cpus, slices};
use crate::abi;
use crate::package::godot::{FOLDER, built_library, library};
use crate::package::{platform::Platform, tree::Tree};
use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const PAGES: [&str; 6] =
    ["README.md", "THIRD-PARTY-NOTICES.md", "LICENSE-APACHE", "LICENSE-MIT", "LICENSE-MPL-2.0", "level.xsd"];

/// It must have each library that was built. Returns what it found.
pub fn check(archive: &Path, platforms: &[Platform]) -> Result<String> {
    let platforms: Vec<_> = platforms
        .iter()
        .filter(|platform| built_library(**platform).is_some_and(|built| built.exists()))
        .filter_map(|&platform| Some((platform, library(platform)?)))
        .collect();
    if platforms.is_empty() {
        return Ok("not built".into());
    }
    let addon = unpack(archive)?;
    for page in PAGES {
        addon.text(page)?;
    }
    let (extension, mut found) = (addon.text("bolide.gdextension")?, Vec::new());
    for icon in extension.split('"').filter_map(|part| part.strip_prefix("res://")?.strip_prefix(FOLDER)) {
        addon.text(icon)?;
    }
    for (platform, (file, tags)) in platforms {
        let path = extension.lines().find_map(|line| line.strip_prefix(tags)?.strip_prefix(" = "));
        let bytes = path.and_then(|path| addon.0.get(path.trim_matches('"')));
        let bytes = bytes.with_context(|| format!("there is no library for {tags}"))?;
        for (slice, &cpu) in slices(bytes, platform)?.into_iter().zip(cpus(platform)) {
            ensure!(abi::exports_of(slice)?.contains("gdext_rust_init"), "{tags} has no entry point");
            let loading = check_loading(slice, platform, cpu, file).context(tags)?;
            found.push(format!("{tags} {cpu:?}, {} bytes, {loading}", slice.len()));
        }
    }
    Ok(found.join("; "))
}

fn unpack(archive: &Path) -> Result<Tree> {
    let file = File::open(archive).with_context(|| format!("reading {}", archive.display()))?;
    let (mut zip, mut tree) = (zip::ZipArchive::new(file)?, Tree::default());
    for index in 0..zip.len() {
        let (mut entry, mut contents) = (zip.by_index(index)?, Vec::new());
        entry.read_to_end(&mut contents)?;
        tree.add(
            entry.name()?.strip_prefix(FOLDER).context("a file is outside the add-on's folder")?,
            contents,
        );
    }
    Ok(tree)
}
