//! The C harness, with its golden hashes, on other CPUs and systems and under Valgrind. Needs Linux on x86-64.

use crate::c::{Program, WARNINGS};
use crate::package::{self, platform::Platform};
use crate::shell::{capture, files, root, scratch};
use crate::{abi, c, harness, inspect, layout};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn check_valgrind() -> Result<()> {
    let library = package::build_for_host()?;
    let mut valgrind = Command::new("valgrind");
    valgrind
        .args(["--quiet", "--error-exitcode=1", "--leak-check=full"])
        .arg(build_harness("cc", &library, "valgrind")?);
    c::find_library_in(&mut valgrind, &library)?;
    harness::run("valgrind", &mut valgrind).map(drop)
}

/// Runs the harness on the SDK in `dist` that is for this machine, on any system.
pub fn check_sdk() -> Result<()> {
    let platform = Platform::host()?;
    let library = platform.shared_library().filter(|library| library.exists());
    let library = library.context("dist has no SDK for this machine: run `cargo xtask package`")?;
    let output = scratch("harness/sdk")?.join("harness");
    let mut program = harness::program()?.build(&platform.sdk().join("lib"), &output)?;
    c::find_library_in(&mut program, library.parent().context("the library is in no folder")?)?;
    harness::run("sdk", &mut program).map(drop)
}

/// Packages the platforms that are checked, runs the binaries that can run here, and inspects the packages.
pub fn check_platforms() -> Result<()> {
    layout::check_padding()?;
    package::package_with(&Platform::CHECKED.map(Platform::name), &[Platform::LinuxX64])?;

    let library = Platform::LinuxX64.sdk().join("lib");
    let native = build_harness("cc", &library, "linux-x64")?;
    let report = harness::run("linux-x64", Command::new(&native).env("LD_LIBRARY_PATH", &library))?;
    // The same binaries on a CPU from before AVX, and on one with AVX2 whatever this machine has.
    for cpu in ["Nehalem", "Haswell"] {
        let mut qemu = Command::new("qemu-x86_64");
        harness::run(cpu, qemu.args(["-cpu", cpu]).arg(&native).env("LD_LIBRARY_PATH", &library))?;
    }

    // The Godot add-on has its own build of the library, which the optimiser may treat differently.
    let (addon, folder) = (package::godot::built_library(Platform::LinuxX64), scratch("harness/add-on")?);
    std::fs::copy(addon.context("Linux has no add-on")?, folder.join("libbolide.so"))?;
    harness::run("godot", Command::new(&native).env("LD_LIBRARY_PATH", folder))?;

    let library = Platform::LinuxArm64.sdk().join("lib");
    let program = build_harness("aarch64-linux-gnu-gcc", &library, "linux-arm64")?;
    let mut qemu = Command::new("qemu-aarch64");
    qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(program).env("LD_LIBRARY_PATH", &library);
    harness::run("linux-arm64", &mut qemu)?;

    let sdk = Platform::WindowsX64.sdk();
    let program = build_harness("x86_64-w64-mingw32-gcc", &sdk.join("lib"), "windows-x64")?;
    harness::run("windows-x64", Command::new("wine").arg(program).env("WINEPATH", sdk.join("bin")))?;

    let in_node = play_goldens_in_node("webgl", &Platform::WebGl.static_library())?;
    harness::agree("golden", ("Linux", &report), ("WebAssembly", &in_node))?;
    check_no_stat(&Platform::WebGl.static_library())?;
    inspect::check()
}

/// Builds for `wasm32-unknown-unknown` with SIMD, and checks the golden hashes there.
pub fn check_wasm() -> Result<()> {
    let folder = package::build_plain_wasm()?;
    println!("bolide.wasm: {} bytes", folder.join("bolide.wasm").metadata()?.len());
    play_goldens_in_node("wasm-simd128", &folder.join("libbolide.a")).map(drop)
}

fn build_harness(compiler: &str, library: &Path, label: &str) -> Result<PathBuf> {
    let output = scratch(&format!("harness/{label}"))?.join("harness.exe");
    harness::program()?.build_with(Command::new(compiler), library, &output)?;
    Ok(output)
}

/// Links the golden scenes with a static library. wasi-libc stands in for Emscripten's malloc and memcpy.
fn play_goldens_in_node(label: &str, library: &Path) -> Result<String> {
    let module = scratch(&format!("harness/{label}"))?.join("golden.wasm");
    let program = Program::new(vec![root().join("tests/wasm/golden.c")]);
    let program = program.with_list("GOLDENS", files("tests/c/golden", "c")?);
    let mut clang = Command::new("clang");
    clang.args(["--target=wasm32", "-std=c99", "-O1", "-ffp-contract=off", "-ffreestanding", "-nostdlib"]);
    clang.args(WARNINGS).args(program.shared_arguments()).arg("-o").arg(&module);
    clang.arg(library).arg("/usr/lib/wasm32-wasi/libc.a");
    capture(clang.arg("-Wl,--no-entry,--allow-undefined,--stack-first,-z,stack-size=8388608"))?;
    harness::run(label, Command::new("node").arg(root().join("tests/wasm/run.mjs")).arg(module))
}

/// Rust's `struct stat` is not that of the Emscripten in Unity 2021.2 to 6000.4. So no export may lead to a call that
/// fills one. The linker drops all that the exports don't reach.
fn check_no_stat(library: &Path) -> Result<()> {
    let module = scratch("harness/webgl")?.join("exports.wasm");
    let mut linker = Command::new("wasm-ld");
    linker.args(["--no-entry", "--allow-undefined", "-o"]).arg(&module).arg(library);
    capture(linker.args(abi::header_functions()?.iter().map(|name| format!("--export={name}"))))?;
    let imports = capture(Command::new("node").arg(root().join("tests/wasm/imports.mjs")).arg(module))?;
    ensure!(imports.lines().any(|name| name == "rename"), "the calls that save were not linked: {imports}");
    let calls: Vec<_> = imports.lines().filter(|name| name.contains("stat")).collect();
    ensure!(calls.is_empty(), "the WebGL library calls {calls:?}");
    println!("webgl: none of its {} imports fills a struct stat", imports.lines().count());
    Ok(())
}
