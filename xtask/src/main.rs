use anyhow::{Result, bail};
use std::process::ExitCode;
use xtask::{
    bindings, box2d, compatibility, cross, csharp, demo, fuzz, godot, hosts, inspect, installs, package,
    play, record, stand_in, streaming, unity_branch,
};

const USAGE: &str = "\
cargo xtask demo              run curves, rocks and throws through the C ABI, and write a page of pictures
    --docs                    also refresh docs/pictures
cargo xtask play [LEVEL.xml]  build and start the sample game; --help lists its options
cargo xtask package           write the Unity package, the Godot add-on, the C SDK and the NuGet package for this machine to dist
    --all | PLATFORM…         for every platform that there is a toolchain for, or for those named
    --prebuilt                from the SDKs that are in dist/sdk, which other machines may have built
cargo xtask unity-branch      commit the Unity package in dist to the branch upm, for installs from a git URL
cargo xtask godot [PROJECT]   build the Godot add-on into a project; by default, into the demo
cargo xtask bindings          refresh include/bolide.h, bindings/api.json and the C# imports from src/ffi
cargo xtask abi [--add]       check the API against the lock of what users rely on; --add locks what is new
cargo xtask record [ENGINE…]  install the real physics engines, record them anew and fire solved shots in them
cargo xtask fuzz [TARGET] [SECONDS]
                              fuzz one target or all, for 600 seconds each by default
cargo xtask check packages    inspect the binaries and lint the Unity package in dist
cargo xtask check sdk         run the C harness on this machine's SDK in dist
cargo xtask check installs    build programs from the packages in dist, outside the checkout
cargo xtask check csharp      run the C# tests and samples on Mono and .NET
cargo xtask check unity       run the Unity layer against a stand-in for UnityEngine
cargo xtask check godot [PART…]
                              run the add-on in real Godot: canaries, scripts, api, tests, colliders, room, aiming, pictures, rocks, editor, demo, export
    --docs                    only play the demo, and refresh its screenshots
cargo xtask check platforms   package each system and CPU, and run those that can run here
cargo xtask check wasm        build for wasm32-unknown-unknown with simd128, and run the golden hashes in node
cargo xtask check demo        run the demo, with C warnings as errors
cargo xtask check streaming   stream sectors over HTTP with the C# sample
cargo xtask check box2d       hand colliders and fragments to real Box2D
cargo xtask check game [--docs]
                              play the sample's script under Xvfb; --docs also refreshes its screenshots
cargo xtask check valgrind    run the C harness under Valgrind
cargo xtask check hosts       run the packaged library short of memory and stack, on threads, reloaded and more

Most checks need the tools that .ci/install installs, and `source .ci/env`.";

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["package", ref options @ ..] => package::package(options),
        ["play", ref arguments @ ..] => play::play(arguments),
        ["godot"] => godot::install(godot::DEMO.as_ref()),
        ["godot", project] => godot::install(&std::path::absolute(project)?),
        ["check", "godot", "--docs"] => godot::refresh_docs(None),
        ["check", "godot", "--docs", zip] => godot::refresh_docs(Some(zip)),
        ["check", "godot", ref parts @ ..] => godot::check(parts),
        ["abi"] => compatibility::check(false),
        ["abi", "--add"] => compatibility::check(true),
        ["check", "game"] => play::check(false),
        ["check", "game", "--docs"] => play::check(true),
        ["demo"] => demo::show(),
        ["check", "demo"] => demo::check(),
        ["demo", "--docs"] => demo::refresh_docs(),
        ["unity-branch"] => unity_branch::make(),
        ["bindings"] => bindings::refresh(),
        ["fuzz", ref arguments @ ..] => fuzz::fuzz(arguments),
        ["check", "packages"] => inspect::check(),
        ["check", "sdk"] => cross::check_sdk(),
        ["check", "installs"] => installs::check(),
        ["check", "csharp"] => csharp::check(),
        ["check", "unity"] => stand_in::check(),
        ["check", "platforms"] => cross::check_platforms(),
        ["check", "wasm"] => cross::check_wasm(),
        ["check", "valgrind"] => cross::check_valgrind(),
        ["check", "hosts"] => hosts::check(),
        ["record", ref engines @ ..] => record::record(engines),
        ["check", "streaming"] => streaming::check(),
        ["check", "box2d"] => box2d::check(),
        [] | ["help" | "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown command: {}\n\n{USAGE}", arguments.join(" ")),
    }
}
