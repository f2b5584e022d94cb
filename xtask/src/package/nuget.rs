//! The NuGet package: the engine-free C# API, and a shared library for each runtime.

use super::platform::Platform;
use super::tree::Tree;
use crate::shell::{capture, root, scratch};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

pub fn write(platforms: &[Platform], version: &str, folder: &Path) -> Result<()> {
    // The project packs the `runtimes` folder that it finds beside itself, so a copy of it is built.
    let mut tree = Tree::default();
    tree.add_folder("", "bindings/csharp/Bolide", "")?;
    tree.add_file("Directory.Build.props", "bindings/csharp/Directory.Build.props")?;
    tree.add_file("level.xsd", super::LEVEL_SCHEMA)?;
    tree.add_file("README.md", "docs/dotnet.md")?;
    for platform in platforms {
        if let Some(runtime) = platform.runtime_identifier()
            && let Some(library) = platform.shared_library().filter(|library| library.exists())
        {
            let name = library.file_name().context("a library has no name")?.display();
            tree.add_file(&format!("runtimes/{runtime}/native/{name}"), &library)?;
        }
    }
    let project = scratch("nuget")?;
    tree.write(&project)?;
    let mut dotnet = Command::new("dotnet");
    dotnet.current_dir(root()).args(["pack", "--disable-build-servers", "--configuration", "Release"]);
    capture(dotnet.arg(project).arg(format!("-p:Version={version}")).arg("--output").arg(folder)).map(drop)
}
