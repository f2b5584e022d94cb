//! The manual's CMake projects: on an SDK, and from source.

use super::{ANSWER, expect, expect_linkage, save_sample, unpack, user};
use crate::cargo::version;
use crate::package::{self, platform::Platform, tree::Tree};
use crate::shell::{capture, children, root, tool};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

const MINGW: [&str; 3] = [
    "-DCMAKE_SYSTEM_NAME=Windows",
    "-DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++",
    "-DCMAKE_EXE_LINKER_FLAGS=-static",
];

fn build(folder: &Path, name: &str, options: &[&str]) -> Result<PathBuf> {
    capture(user("cmake", folder).args(["-Werror=dev", "-S", ".", "-B", name]).args(options))?;
    // Optimising would take minutes, and the packages' builds already do it.
    let quick = [("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"), ("CARGO_PROFILE_RELEASE_LTO", "off")];
    capture(user("cmake", folder).args(["--build", name]).envs(quick))?;
    Ok(folder.join(name))
}

/// Runs the program through `runner` where it was built, and then installed, with the build out of its reach.
fn run_and_install(build: &Path, name: &str, runner: &[&str], shared: bool) -> Result<()> {
    let run = |folder: &Path| {
        expect_linkage(&folder.join(name), shared)?;
        expect(user("env", folder).args(runner).arg(folder.join(name)), &[ANSWER])
    };
    run(build)?;
    let (installed, hidden) = (build.with_extension(format!("{shared}")), build.with_extension("hidden"));
    capture(user("cmake", build).args(["--install", ".", "--prefix"]).arg(&installed))?;
    ensure!(
        children(installed.join("bin"))?.len() == 1 + usize::from(shared),
        "the wrong files were installed"
    );
    fs::rename(build, &hidden)?;
    run(&installed.join("bin"))?;
    Ok(fs::rename(hidden, build)?)
}

pub fn find_package(folder: &Path) -> Result<()> {
    let linux = unpack(&package::sdk_archive(Platform::LinuxX64)?, &folder.join("linux sdk"))?;
    let windows = unpack(&package::sdk_archive(Platform::WindowsX64)?, &folder.join("windows sdk"))?;
    let [linux, windows] = [linux, windows].map(|sdk| format!("-DCMAKE_PREFIX_PATH={}", sdk.display()));
    save_sample("c", "cpp", "main", &folder.join("first.cpp"))?;
    save_sample("c", "cmake", "find_package", &folder.join("CMakeLists.txt"))?;
    for shared in [true, false] {
        let kind = format!("-DBOLIDE_STATIC={}", !shared);
        run_and_install(&build(folder, "linux", &[&kind, &linux])?, "first", &[], shared)?;
        let options = [&MINGW[..], &[&kind, &windows]].concat();
        run_and_install(&build(folder, "windows", &options)?, "first.exe", &["wine"], shared)?;
    }
    Ok(())
}

pub fn versions(folder: &Path) -> Result<()> {
    let sdk = unpack(&package::sdk_archive(Platform::LinuxX64)?, &folder.join("sdk"))?;
    let own = version()?;
    for (request, is_met) in [
        ("0.0.1".into(), true),
        (format!("{own} EXACT"), true),
        (format!("0.0.1...{own}"), true),
        (format!("{own}...<99"), true),
        ("99".into(), false),
        ("0.0.1 EXACT".into(), false),
        (format!("0.0.1...<{own}"), false),
        ("0.0.1...0.0.9".into(), false),
        ("98...99".into(), false),
    ] {
        let lists = format!(
            "cmake_minimum_required(VERSION 3.21)\nproject(versions NONE)\n\
             find_package(bolide {request} QUIET)\nmessage(STATUS \"found: ${{bolide_FOUND}}\")\n"
        );
        fs::write(folder.join("CMakeLists.txt"), lists)?;
        let mut cmake = user("cmake", folder);
        cmake.args(["-B", "build"]).arg(format!("-DCMAKE_PREFIX_PATH={}", sdk.display()));
        expect(&mut cmake, &[&format!("found: {}", u8::from(is_met))]).context(request)?;
    }
    Ok(())
}

/// Saves the manual's project, which fetches a repository of the files as they are now, committed or not.
fn project_from_source(folder: &Path) -> Result<()> {
    let (repository, mut tree) = (folder.join("repository"), Tree::default());
    let listing =
        capture(user("git", root()).args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]))?;
    for path in listing.split('\0').filter(|path| root().join(path).is_file()) {
        tree.add_file(path, path)?;
    }
    tree.write(&repository)?;
    let commit = "-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -m Snapshot";
    for arguments in ["init --initial-branch=main", "add .", commit] {
        capture(user("git", &repository).args(arguments.split(' ')))?;
    }

    let lists = folder.join("CMakeLists.txt");
    save_sample("c", "cpp", "main", &folder.join("first.cpp"))?;
    save_sample("c", "cmake", "FetchContent", &lists)?;
    Ok(fs::write(
        &lists,
        fs::read_to_string(&lists)?.replace("/path/to/bolide", &repository.to_string_lossy()),
    )?)
}

pub fn fetch_content(folder: &Path) -> Result<()> {
    project_from_source(folder)?;
    for shared in [true, false] {
        run_and_install(
            &build(folder, "build", &[&format!("-DBOLIDE_STATIC={}", !shared)])?,
            "first",
            &[],
            shared,
        )?;
    }
    Ok(())
}

/// Cross builds. A stand-in for Cargo notes what it is asked for, and hands out the libraries that the packages were made from.
pub fn toolchains(folder: &Path) -> Result<()> {
    project_from_source(folder)?;
    let cargo = format!("-DBOLIDE_CARGO={}", root().join("tests/install/cargo").display());
    let asked = |build: &Path, words: &[&str]| {
        let log = fs::read_to_string(build.join("cargo/asked"))?;
        ensure!(words.iter().all(|word| log.contains(word)), "Cargo was asked for {log}, not {words:?}");
        Ok(())
    };

    let windows = build(folder, "windows", &[&MINGW[..], &[&cargo]].concat())?;
    asked(&windows.join("_deps/bolide-build"), &["--target x86_64-pc-windows-gnu", "mingw32-g++"])?;
    run_and_install(&windows, "first.exe", &["wine"], true)?;

    let sdk = format!("-DCMAKE_OSX_SYSROOT={}", tool("macos-sdk")?.display());
    let options = [
        "-DCMAKE_SYSTEM_NAME=Darwin",
        "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64",
        "-DCMAKE_OSX_DEPLOYMENT_TARGET=12.3",
        "-DBOLIDE_LIPO=/usr/bin/llvm-lipo-14",
        &sdk,
        &cargo,
    ];
    let macos = build(&folder.join("repository"), "macos", &options)?;
    asked(&macos, &["MACOSX_DEPLOYMENT_TARGET=12.3"])?;
    for name in ["libbolide.dylib", "libbolide.a"] {
        expect(user("llvm-lipo-14", &macos.join("universal")).args(["-archs", name]), &["arm64", "x86_64"])?;
    }

    // A game in C, by add_subdirectory.
    let wrapper = folder.join("wrapper");
    fs::create_dir(&wrapper)?;
    save_sample("c", "c", "main", &wrapper.join("first.c"))?;
    let lists = "cmake_minimum_required(VERSION 3.21)\nproject(first C)\nadd_subdirectory(../repository bolide)\n\
                 add_executable(first first.c)\ntarget_link_libraries(first bolide::bolide)\n\
                 install(TARGETS first DESTINATION bin)\nbolide_ship(first bin)\n";
    fs::write(wrapper.join("CMakeLists.txt"), lists)?;
    let arm = ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc", &cargo];
    let arm = build(&wrapper, "arm", &arm)?;
    asked(&arm.join("bolide"), &["--target aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc"])?;
    run_and_install(&arm, "first", &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"], true)
}
