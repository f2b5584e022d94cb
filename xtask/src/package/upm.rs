//! The Unity package. Its `.meta` files and its list of samples are made here, from the folders.

use super::platform::Platform;
use super::tree::Tree;
use anyhow::{Context, Result};
use object::{Architecture, Object};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Where the package has a platform's plugin, and where that comes from. Unity has no Linux arm64 player.
pub fn plugin(platform: Platform) -> Option<(String, PathBuf)> {
    let source = match platform {
        Platform::LinuxArm64 => return None,
        _ => platform.shared_library().unwrap_or_else(|| platform.static_library()),
    };
    // Unity refuses two plugins of one name for iOS.
    let file = if platform == Platform::IosSimulator {
        "libbolide-simulator.a".as_ref()
    } else {
        source.file_name()?
    };
    let path = format!("Plugins/{}/{}", platform.name(), file.display());
    source.exists().then_some((path, source))
}

pub fn assemble(platforms: &[Platform], version: &str) -> Result<Tree> {
    let mut tree = Tree::default();
    tree.add_folder("", "bindings/unity", "")?;
    tree.add_folder("Core/", "bindings/csharp/Bolide", ".cs")?;
    tree.add_folder("Editor/Golden/", "bindings/csharp/Golden", ".cs")?;
    // The tests run in players too, which have no editor assembly.
    tree.add_folder("Tests/Golden/", "bindings/csharp/Golden", ".cs")?;
    tree.add_file("level.xsd", super::LEVEL_SCHEMA)?;
    super::pages::add(&mut tree)?;

    let mut manifest: Value = serde_json::from_str(tree.text("package.json")?)?;
    manifest["version"] = version.into();
    manifest["samples"] = samples(&tree)?;
    tree.add("package.json", format!("{manifest:#}\n"));

    for &platform in platforms {
        if let Some((path, source)) = plugin(platform) {
            tree.add_file(&path, source)?;
            let importer = plugin_importer(platform, &tree.0[&path]);
            tree.add(&format!("{path}.meta"), meta(&path, &importer));
        }
    }
    // A `.meta` in the sources is kept: it is there for its import settings.
    for path in assets(&tree) {
        if !tree.0.contains_key(&format!("{path}.meta")) {
            let importer = importer(&path, !tree.0.contains_key(&path));
            tree.add(&format!("{path}.meta"), meta(&path, &importer));
        }
    }
    Ok(tree)
}

/// The files and folders that need a `.meta`. Those in a sample get theirs too, which Unity copies with it.
pub fn assets(tree: &Tree) -> BTreeSet<String> {
    let files = tree.0.keys().filter(|path| !path.ends_with(".meta"));
    let paths = files.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]).chain([&**path]));
    paths.filter(|path| is_asset(path)).map(String::from).collect()
}

/// Unity ignores hidden files and folders that end in `~`, but for the samples that a user imports.
pub fn is_asset(path: &str) -> bool {
    !path.ends_with('~') && !path.starts_with("Documentation~/") && !path.starts_with('.')
}

/// A sample is a folder. The comment at the top of its `…Sample.cs` describes it.
fn samples(tree: &Tree) -> Result<Value> {
    let scripts = tree.0.keys().filter(|path| path.ends_with("Sample.cs"));
    let names = scripts.filter_map(|path| Some((path, path.strip_prefix("Samples~/")?.split_once('/')?.0)));
    names
        .map(|(script, name)| {
            let comment = tree.text(script)?.lines().map_while(|line| line.strip_prefix("// "));
            let description = Some(comment.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty());
            let description = description.with_context(|| format!("{script} must start with a comment"))?;
            Ok(json!({"displayName": name, "description": description, "path": format!("Samples~/{name}")}))
        })
        .collect()
}

/// Users' scenes refer to scripts by GUID, so this rule must never change. A script's comes from its top folder
/// and its file name, which leaves it free to move between the folders in between.
pub fn guid(path: &str) -> String {
    let key = match (path.split_once('/'), path.rsplit_once('/')) {
        (Some((top, _)), Some((_, name))) if name.ends_with(".cs") => format!("{top}/{name}"),
        _ => path.into(),
    };
    Sha256::digest(format!("com.bolide.core/{key}"))[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn meta(path: &str, importer: &str) -> String {
    format!("fileFormatVersion: 2\nguid: {}\n{importer}", guid(path))
}

fn importer(path: &str, is_folder: bool) -> String {
    let name = match path.rsplit('.').next() {
        _ if is_folder => "folderAsset: yes\nDefaultImporter",
        _ if path == "package.json" => "PackageManifestImporter",
        Some("cs") => return "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n".into(),
        Some("asmdef") => "AssemblyDefinitionImporter",
        Some("md" | "txt" | "xml" | "json" | "bytes") => "TextScriptImporter",
        Some("prefab") => "PrefabImporter",
        Some("shader") => "ShaderImporter",
        Some("mat") => {
            return "NativeFormatImporter:\n  externalObjects: {}\n  mainObjectFileID: 2100000\n".into();
        }
        Some("jslib") => return plugin_importer(Platform::WebGl, &[]),
        // Unity picks the importer, with its defaults.
        _ => return String::new(),
    };
    format!("{name}:\n  externalObjects: {{}}\n")
}

pub fn plugin_importer(platform: Platform, binary: &[u8]) -> String {
    // A universal file is no single object.
    let mac_cpu = match object::File::parse(binary).map(|file| file.architecture()) {
        Ok(Architecture::X86_64) => "x86_64",
        Ok(Architecture::Aarch64) => "ARM64",
        _ => "AnyCPU",
    };
    let (player, cpu, editor) = match platform {
        Platform::WindowsX64 => ("Standalone: Win64", "x86_64", Some("Windows")),
        Platform::WindowsArm64 => ("Standalone: Win64", "ARM64", Some("Windows")),
        Platform::LinuxX64 | Platform::LinuxArm64 => ("Standalone: Linux64", "x86_64", Some("Linux")),
        Platform::MacOs => ("Standalone: OSXUniversal", mac_cpu, Some("OSX")),
        Platform::Ios => ("iPhone: iOS", "ARM64", None),
        Platform::IosSimulator => ("iPhone: iOS", "AnyCPU", None),
        Platform::AndroidArm64 => ("Android: Android", "ARM64", None),
        Platform::AndroidArm => ("Android: Android", "ARMv7", None),
        Platform::AndroidX64 => ("Android: Android", "X86_64", None),
        Platform::WebGl => ("WebGL: WebGL", "AnyCPU", None),
    };
    let entry = |target: &str, enabled: bool, settings: &[String]| {
        let settings: String = settings.iter().map(|line| format!("\n        {line}")).collect();
        let settings = if settings.is_empty() { " {}" } else { &settings };
        format!(
            "  - first:\n      {target}\n    second:\n      enabled: {}\n      settings:{settings}\n",
            u8::from(enabled)
        )
    };
    let mut in_editor = vec!["DefaultValueInitialized: true".into()];
    in_editor.extend(editor.into_iter().flat_map(|os| [format!("CPU: {cpu}"), format!("OS: {os}")]));
    let mut in_player = vec![format!("CPU: {cpu}")];
    in_player.extend(platform.is_android().then(|| "Is16KbAligned: true".into()));
    // An older Unity knows only one CPU for Win64, and would find two plugins of one name.
    let only_in = if platform == Platform::WindowsArm64 { "\n  - UNITY_2023_1_OR_NEWER" } else { " []" };
    [
        format!("PluginImporter:\n  externalObjects: {{}}\n  serializedVersion: 2\n  defineConstraints:{only_in}\n"),
        "  isPreloaded: 0\n  isOverridable: 0\n  platformData:\n".into(),
        entry("Any: ", false, &[]),
        entry("Editor: Editor", editor.is_some(), &in_editor),
        entry(player, true, &in_player),
    ]
    .concat()
}
