//! A Godot project in a scratch folder, and running the real engine on it.

use crate::package::tree::Tree;
use crate::shell::{capture, read, scratch, tool};
use anyhow::{Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Godot hangs after many a script error, so every run has a limit.
const SECONDS: u32 = 900;

/// The tests' own logger accounts for these, which the tests cause on purpose.
const OWN_ERROR: &str = "ERROR: Bolide: ";

/// The first comes from Xvfb, and the second from Jolt on a busy machine.
const HARMLESS: [&str; 2] = ["Could not set V-Sync mode", "exceeded the maximum number of jobs"];

/// Godot's 3D physics engines.
pub const ENGINES: [&str; 2] = ["GodotPhysics3D", "Jolt Physics"];

pub fn editor() -> Result<PathBuf> {
    tool("godot/root/usr/bin/godot")
}

pub struct Project {
    pub folder: PathBuf,
    pub seconds: u32,
}

impl Project {
    /// A copy of a project of the checkout, with the add-on's zip unpacked into it.
    pub fn copy(name: &str, source: &str, addon: &Path) -> Result<Self> {
        let (folder, mut tree) = (scratch(&format!("godot/{name}"))?.join("project"), Tree::default());
        tree.add_folder("", source, "")?;
        tree.0.retain(|path, _| !path.starts_with("addons/bolide/"));
        tree.write(&folder)?;
        capture(Command::new("unzip").arg("-q").arg(addon).arg("-d").arg(&folder))?;
        list_extension(&folder)?;
        Ok(Self { folder, seconds: SECONDS })
    }

    pub fn write(&self, path: &str, text: &str) -> Result<()> {
        Tree([(path.into(), text.into())].into()).write(&self.folder)
    }

    pub fn append(&self, path: &str, text: &str) -> Result<()> {
        self.write(path, &format!("{}\n{text}\n", read(self.folder.join(path))?))
    }

    /// Chooses the 3D physics engine.
    pub fn use_engine(&self, name: &str) -> Result<()> {
        self.write("override.cfg", &format!("[physics]\n3d/physics_engine=\"{name}\"\n"))
    }

    /// Runs Godot without a window. `arguments` has spaces between them.
    pub fn headless(&self, arguments: &str) -> Result<String> {
        self.run(&[], &editor()?, &format!("--headless {arguments}"))
    }

    /// Runs Godot in a window under Xvfb.
    pub fn windowed(&self, arguments: &str) -> Result<String> {
        let arguments = format!("--rendering-method gl_compatibility --audio-driver Dummy {arguments}");
        self.run(
            &["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x900x24"],
            &editor()?,
            &arguments,
        )
    }

    /// Godot's exit code says little, so this also fails on any error, warning or leak in what it printed.
    pub fn run(&self, wrapper: &[&str], program: &Path, arguments: &str) -> Result<String> {
        let limit = ["timeout", "--kill-after=5", &self.seconds.to_string()].map(String::from);
        let mut words = wrapper.iter().map(|word| word.to_string()).chain(limit);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).arg(program).args(arguments.split(' ')).current_dir(&self.folder);
        // Saves and the editor's settings stay out of the user's home.
        for name in ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"] {
            command.env(name, self.folder.with_file_name("home"));
        }
        let output = command.output()?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let has_logger = text.contains("Counting errors");
        let is_bad = |line: &&str| {
            ["ERROR", "WARNING", "leaked"].iter().any(|word| line.contains(word))
                && !(has_logger && line.starts_with(OWN_ERROR))
                && !HARMLESS.iter().any(|harmless| line.contains(harmless))
        };
        let bad = text.lines().find(is_bad);
        ensure!(bad.is_none(), "{text}\ngodot {arguments} logged: {}", bad.unwrap_or_default());
        ensure!(
            output.status.code() != Some(124),
            "{text}\ngodot {arguments} did not end in {} s",
            self.seconds
        );
        ensure!(output.status.success(), "{text}\ngodot {arguments} failed: {}", output.status);
        Ok(text)
    }
}

/// The editor writes this list when it finds the add-on. A game that was never opened in the editor needs it too.
pub fn list_extension(project: &Path) -> Result<()> {
    let (list, own) = (project.join(".godot/extension_list.cfg"), "res://addons/bolide/bolide.gdextension\n");
    if !list.exists() {
        fs::create_dir_all(project.join(".godot"))?;
        fs::write(list, own)?;
    }
    Ok(())
}
