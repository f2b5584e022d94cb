//! What Unity would ignore or refuse in a package.

use crate::cargo::version;
use crate::package::{platform::Platform, tree::Tree, upm::is_asset, upm::plugin};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Returns how many assets the package has.
pub fn lint(tree: &Tree, platforms: &[Platform]) -> Result<usize> {
    let assets = lint_metas(tree)?;
    lint_manifest(tree)?;
    lint_scripts(tree)?;
    super::references::lint(tree)?;
    for &platform in platforms {
        if let Some((path, _)) = plugin(platform) {
            lint_plugin(tree.text(&format!("{path}.meta"))?, platform)
                .with_context(|| format!("in {path}.meta"))?;
        }
    }
    Ok(assets)
}

fn lint_metas(tree: &Tree) -> Result<usize> {
    let mut owners = BTreeMap::new();
    for path in tree.0.keys() {
        let Some(asset) = path.strip_suffix(".meta") else {
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            for asset in folders.chain([&**path]).filter(|asset| is_asset(asset)) {
                tree.text(&format!("{asset}.meta"))?;
            }
            continue;
        };
        let is_there = tree.0.keys().any(|path| path == asset || path.starts_with(&format!("{asset}/")));
        ensure!(is_there, "{path} has no asset");
        let guid = tree.text(path)?.lines().find_map(|line| line.strip_prefix("guid: ")).unwrap_or_default();
        ensure!(
            guid.len() == 32 && guid.bytes().all(|digit| digit.is_ascii_hexdigit()),
            "{path} has no GUID"
        );
        if let Some(other) = owners.insert(guid, path) {
            anyhow::bail!("{path} and {other} have the same GUID");
        }
    }
    let folded: BTreeSet<_> = tree.0.keys().map(|path| path.to_lowercase()).collect();
    ensure!(folded.len() == tree.0.len(), "two paths differ only in case");
    Ok(owners.len())
}

fn json(tree: &Tree, path: &str) -> Result<Value> {
    serde_json::from_str(tree.text(path)?).with_context(|| format!("{path} is not JSON"))
}

fn lint_manifest(tree: &Tree) -> Result<()> {
    let manifest = json(tree, "package.json")?;
    for (key, value) in [("name", "com.bolide.core"), ("version", &version()?), ("unity", "2021.3")] {
        ensure!(manifest[key] == value, "package.json's {key} is not {value}");
    }
    let samples = manifest["samples"].as_array().context("package.json has no samples")?;
    for entry in samples.iter().chain([&manifest]) {
        let described = entry["displayName"].is_string() && entry["description"].is_string();
        ensure!(described, "package.json lacks a displayName or a description");
    }
    let mut listed: Vec<_> =
        samples.iter().filter_map(|sample| sample["path"].as_str()?.strip_prefix("Samples~/")).collect();
    listed.sort_unstable();
    let folders = tree.0.keys().filter_map(|path| Some(path.strip_prefix("Samples~/")?.split_once('/')?.0));
    let folders = Vec::from_iter(folders.collect::<BTreeSet<_>>());
    ensure!(listed == folders, "package.json lists the samples {listed:?}, but there are {folders:?}");
    Ok(())
}

fn lint_scripts(tree: &Tree) -> Result<()> {
    let mut assemblies = BTreeMap::new();
    for path in tree.0.keys().filter(|path| path.ends_with(".asmdef")) {
        assemblies.insert(path.rsplit_once('/').map_or("", |parts| parts.0), json(tree, path)?);
    }
    for (folder, assembly) in &assemblies {
        let name = assembly["name"].as_str().with_context(|| format!("{folder}'s assembly has no name"))?;
        ensure!(!name.eq_ignore_ascii_case("bolide"), "{name}.dll would be the same file as the plugin");
        for reference in assembly["references"].as_array().into_iter().flatten() {
            // An assembly that needs another package is compiled only where that is installed.
            let optional = assembly["defineConstraints"].is_array()
                && reference.as_str().is_some_and(|name| name.starts_with("Unity"));
            let is_ours = assemblies.values().any(|other| other["name"] == *reference);
            ensure!(optional || is_ours, "{name} needs {reference}");
        }
        let editor_only = assembly["includePlatforms"] == serde_json::json!(["Editor"]);
        ensure!(editor_only == (*folder == "Editor"), "{name} is built for the wrong platforms");
    }
    for path in tree.0.keys().filter(|path| path.ends_with(".cs")) {
        let top = path.split('/').next().unwrap_or_default();
        ensure!(top == "Samples~" || assemblies.contains_key(top), "{path} is in no assembly");
        // Unity finds a component's script by its file name.
        for declaration in tree.text(path)?.lines().filter_map(|line| line.split_once(" class ")) {
            if let Some((class, base)) = declaration.1.split_once(" : ")
                && base.split(',').next().is_some_and(|base| {
                    ["Behaviour", "ScriptableObject", "Asset", "Importer"]
                        .iter()
                        .any(|end| base.trim().ends_with(end))
                })
            {
                ensure!(path.ends_with(&format!("/{class}.cs")), "{path} must be named after {class}");
            }
        }
    }
    Ok(())
}

fn lint_plugin(meta: &str, platform: Platform) -> Result<()> {
    let expected: &[&[&str]] = match platform {
        Platform::WindowsX64 => {
            &[&["Editor: Editor", "CPU: x86_64", "OS: Windows"], &["Standalone: Win64", "CPU: x86_64"]]
        }
        Platform::LinuxX64 => {
            &[&["Editor: Editor", "CPU: x86_64", "OS: Linux"], &["Standalone: Linux64", "CPU: x86_64"]]
        }
        Platform::MacOs => {
            &[&["Editor: Editor", "CPU: AnyCPU", "OS: OSX"], &["Standalone: OSXUniversal", "CPU: AnyCPU"]]
        }
        Platform::Ios => &[&["iPhone: iOS", "CPU: ARM64"]],
        Platform::AndroidArm64 => &[&["Android: Android", "CPU: ARM64"]],
        Platform::AndroidArm => &[&["Android: Android", "CPU: ARMv7"]],
        Platform::AndroidX64 => &[&["Android: Android", "CPU: X86_64"]],
        Platform::IosSimulator => &[&["iPhone: iOS", "CPU: AnyCPU"]],
        Platform::WindowsArm64 => {
            &[&["Editor: Editor", "CPU: ARM64", "OS: Windows"], &["Standalone: Win64", "CPU: ARM64"]]
        }
        Platform::WebGl => &[&["WebGL: WebGL"]],
        Platform::LinuxArm64 => &[],
    };
    let targets =
        meta.split_once("PluginImporter:").context("it is not a plugin's")?.1.split("- first:").skip(1);
    ensure!(targets.clone().any(|target| target.trim().starts_with("Any:")), "Any is not turned off");
    let enabled: Vec<_> = targets.filter(|target| target.contains("enabled: 1")).collect();
    let has =
        |target: &str, lines: &[&str]| lines.iter().all(|line| target.lines().any(|own| own.trim() == *line));
    let matches = enabled.len() == expected.len()
        && enabled.iter().zip(expected).all(|(target, lines)| has(target, lines));
    ensure!(matches, "it must enable exactly {expected:?}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::package::upm::{assemble, guid, plugin_importer};

    #[test]
    fn the_sources_make_a_sound_package_and_each_fault_is_found() {
        let sound = assemble(&[], &version().unwrap()).unwrap();
        assert!(lint(&sound, &[]).unwrap() > 30);
        let refusal = |spoil: &dyn Fn(&mut Tree)| {
            let mut tree = sound.clone();
            spoil(&mut tree);
            lint(&tree, &[]).unwrap_err().to_string()
        };
        let replace = |path: &str, from: &str, to: &str| {
            refusal(&|tree| tree.add(path, sound.text(path).unwrap().replace(from, to)))
        };
        assert!(refusal(&|tree| drop(tree.0.remove("Runtime.meta"))).contains("no Runtime.meta"));
        assert!(refusal(&|tree| tree.add("Core/New.cs", "")).contains("no Core/New.cs.meta"));
        assert!(refusal(&|tree| drop(tree.0.remove("Core/Cubic.cs"))).contains("has no asset"));
        assert!(replace("Core.meta", &guid("Core"), &guid("Editor")).contains("same GUID"));
        assert!(replace("package.json", "Samples~/Curve", "Samples~/Gone").contains("lists the samples"));
        assert!(replace("package.json", "\"unity\":", "unity:").contains("not JSON"));
        assert!(replace("Runtime/Bolide.Unity.asmdef", "Bolide.Core", "Gone").contains("needs \"Gone\""));
        let turret = "Prefabs/Turret.prefab";
        assert!(
            replace(turret, &guid("Runtime/Turret.cs"), &guid("Runtime/Gone.cs")).contains("no asset has")
        );
        assert!(replace(turret, "target: {fileID: 401", "target: {fileID: 9").contains("leads nowhere"));
        assert!(replace(turret, "fileID: 102, guid", "fileID: 9, guid").contains("leads nowhere"));
        assert!(replace(turret, "&401", "&101").contains("one file ID"));
        assert!(replace(turret, "{fileID: 0}", "{fileID: 0").contains("malformed"));
        assert!(replace("Resources/Bolide/Solid.mat", "type: 3", "type: 2").contains("leads nowhere"));
        assert!(replace("README.md", "Documentation~/paths.md", "paths.md").contains("links to paths.md"));
        assert!(
            replace("README.md", "platforms.md#what-is-tested", "platforms.md#gone")
                .contains("no such heading")
        );
        assert!(
            replace("Runtime/Components/CurveLine.cs", "class CurveLine", "class Other")
                .contains("named after")
        );
    }

    #[test]
    fn each_platforms_plugin_is_enabled_for_it_alone() {
        let with_players = Platform::ALL.into_iter().filter(|platform| *platform != Platform::LinuxArm64);
        for made in with_players.clone() {
            for wanted in with_players.clone() {
                let fits = lint_plugin(&plugin_importer(made, &[]), wanted).is_ok();
                assert_eq!(fits, made == wanted, "{made:?} as {wanted:?}");
            }
        }
    }

    /// Users' scenes hold this number.
    #[test]
    fn a_components_guid_never_changes() {
        assert_eq!(guid("Runtime/Components/CurveLine.cs"), "907838ba9aa6d91d2203585cc5bf46ab");
        assert_eq!(guid("Runtime/Moved/CurveLine.cs"), guid("Runtime/Components/CurveLine.cs"));
    }
}
