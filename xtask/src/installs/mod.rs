//! `cargo xtask check installs`: the manual's first programs, built from the packages in an empty folder
//! outside the checkout, as a user would. Needs Linux on x86-64.

mod cmake;
mod unity;

use crate::cargo::{cargo, version};
use crate::manual;
use crate::package::{self, platform::Platform};
use crate::shell::{capture, empty_folder, target};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

/// What each first program prints: the middle of its curve.
const ANSWER: &str = "5.00 3.00";

/// Is given an empty folder.
type Install = fn(&Path) -> Result<()>;

pub fn check() -> Result<()> {
    let complete = Platform::CHECKED.iter().all(|platform| package::present().contains(platform));
    ensure!(complete, "dist lacks a platform: run `cargo xtask package --all`");
    let outside = empty_folder(&env::temp_dir().join(format!("bolide-installs-{}", std::process::id())))?;
    let run = |installs: &[(&str, Install)]| {
        installs.iter().try_for_each(|(name, install)| {
            let folder = empty_folder(&outside.join(name))?;
            install(&folder).with_context(|| format!("in {}", folder.display()))?;
            println!("{name}: installed and run");
            anyhow::Ok(())
        })
    };
    thread::scope(|scope| {
        let from_source = scope.spawn(|| run(&[("fetch-content", cmake::fetch_content)]));
        run(&[
            ("pkg-config", pkg_config),
            ("cmake", cmake::find_package),
            ("versions", cmake::versions),
            ("toolchains", cmake::toolchains),
            ("scripts", scripts),
            ("nuget", nuget),
            ("unity", unity::install),
            ("crate", crate_file),
        ])?;
        from_source.join().expect("an install does not panic")
    })?;
    Ok(fs::remove_dir_all(outside)?)
}

/// A command that Cargo's own search path for libraries cannot help.
fn user(program: impl AsRef<std::ffi::OsStr>, folder: &Path) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env_remove("LD_LIBRARY_PATH");
    command
}

fn expect(command: &mut Command, words: &[&str]) -> Result<()> {
    let printed = capture(command)?;
    ensure!(
        words.iter().all(|word| printed.contains(word)),
        "{command:?} printed {printed:?}, not {words:?}"
    );
    Ok(())
}

/// Saves the first block of the manual that is on this page and has this word.
fn save_sample(page: &str, language: &str, word: &str, file: &Path) -> Result<()> {
    let is_it =
        |sample: &manual::Sample| sample.name.starts_with(&format!("{page}_")) && sample.code.contains(word);
    let sample = manual::samples(language)?.into_iter().find(is_it);
    Ok(fs::write(
        file,
        sample.with_context(|| format!("docs/{page}.md has no {language} block with {word}"))?.code,
    )?)
}

fn unpack(archive: &Path, folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    capture(user("tar", folder).args(["--strip-components=1", "-xzf"]).arg(archive))?;
    Ok(folder.into())
}

fn expect_linkage(program: &Path, shared: bool) -> Result<()> {
    let names: &[&[u8]] = &[b"libbolide.so\0", b"bolide.dll\0"];
    let bytes = fs::read(program)?;
    let needs_it = names.iter().any(|name| bytes.windows(name.len()).any(|window| window == *name));
    ensure!(needs_it == shared, "{} is linked with the wrong kind of library", program.display());
    Ok(())
}

fn pkg_config(folder: &Path) -> Result<()> {
    let sdk = unpack(&package::sdk_archive(Platform::LinuxX64)?, &folder.join("sdk"))?;
    save_sample("c", "c", "main", &folder.join("first.c"))?;
    for (name, shared) in [("bolide", true), ("bolide-static", false)] {
        let mut shell = user("sh", folder);
        shell.env("PKG_CONFIG_PATH", sdk.join("lib/pkgconfig"));
        capture(shell.arg("-c").arg(format!("cc first.c $(pkg-config --cflags --libs {name}) -o first")))?;
        expect_linkage(&folder.join("first"), shared)?;
        let mut program = user(folder.join("first"), folder);
        expect(program.envs(shared.then(|| ("LD_LIBRARY_PATH", sdk.join("lib")))), &[ANSWER])?;
    }
    Ok(())
}

/// The recipes for LuaJIT and for Python.
fn scripts(folder: &Path) -> Result<()> {
    let sdk = unpack(&package::sdk_archive(Platform::LinuxX64)?, &folder.join("sdk"))?;
    // Debian's own Python is the one that has its cffi.
    for (program, language) in [("luajit", "lua"), ("/usr/bin/python3", "python")] {
        save_sample("other_languages", language, "bolide.cdef", &folder.join(language))?;
        expect(user(program, folder).arg(language).arg(&sdk), &[ANSWER, "count is 1"])?;
    }
    Ok(())
}

fn nuget(folder: &Path) -> Result<()> {
    let name = format!("Bolide.{}.nupkg", version()?);
    fs::copy(package::dist().join(&name), empty_folder(&folder.join("feed"))?.join(&name))?;
    let project = empty_folder(&folder.join("first"))?;
    save_sample("dotnet", "csharp", "using", &project.join("Program.cs"))?;
    save_sample("dotnet", "xml", "<Project", &project.join("first.csproj"))?;
    save_sample("dotnet", "xml", "<configuration", &project.join("nuget.config"))?;
    // NuGet would take an earlier build of this version from the user's cache.
    let mut dotnet = user("dotnet", &project);
    expect(
        dotnet.env("NUGET_PACKAGES", folder.join("cache")).args(["run", "--disable-build-servers"]),
        &[ANSWER],
    )?;

    let output = project.join("bin/Debug/net8.0");
    for platform in Platform::ALL {
        if let Some(runtime) = platform.runtime_identifier()
            && let Some(library) = platform.shared_library().filter(|library| library.exists())
        {
            let copy = output
                .join(format!("runtimes/{runtime}/native"))
                .join(library.file_name().unwrap_or_default());
            ensure!(fs::read(&copy).ok() == Some(fs::read(library)?), "{} is not the SDK's", copy.display());
        }
    }
    fs::remove_dir_all(output.join("runtimes"))?;
    let refusal =
        capture(user("dotnet", &output).arg("first.dll")).err().context("it ran with no library")?;
    ensure!(refusal.to_string().contains("runtimes/linux-x64/native/libbolide.so"), "{refusal}");
    Ok(())
}

fn crate_file(folder: &Path) -> Result<()> {
    capture(cargo().args(["package", "--package", "bolide", "--allow-dirty", "--no-verify"]))?;
    let source =
        unpack(&target().join(format!("package/bolide-{}.crate", version()?)), &folder.join("source"))?;
    // The crate's files have a fixed date, so Cargo cannot tell that they changed. Only its dependencies are kept.
    let build = target().join("crate");
    for arguments in [&["clean", "--package", "bolide"][..], &["build"]] {
        capture(cargo().current_dir(&source).args(arguments).arg("--target-dir").arg(&build))?;
    }
    save_sample("c", "c", "main", &folder.join("first.c"))?;
    let mut cc = user("cc", folder);
    cc.args(["first.c", "-Isource/include", "-o", "first"]).arg(build.join("debug/libbolide.a"));
    capture(cc.args(Platform::LinuxX64.system_libraries().split(' ')))?;
    expect(&mut user(folder.join("first"), folder), &[ANSWER])
}
