//! The library, as a package has it, in the unkind hosts of `tests/hosts`. Needs Linux with glibc, on x86-64.

use crate::api::{Api, Function, STATUS};
use crate::c_source::Code;
use crate::shell::{capture, files, read, root, scratch, stem};
use crate::{harness, package};
use anyhow::{Result, ensure};
use std::process::Command;

const THREADS: &str = "tests/hosts/checks/threads.c";

pub fn check() -> Result<()> {
    let (library, folder) = (package::build_for_host()?, scratch("hosts")?);
    let api = Api::read()?;
    check_that_threads_share_all(&api, &read(THREADS)?)?;
    std::fs::write(folder.join("exports.h"), api.functions.iter().map(list_item).collect::<String>())?;

    let hosts = files("tests/hosts/checks", "c")?;
    let mut program = harness::program()?.with_list("HOSTS", hosts.clone());
    program.sources.extend(
        ["main.c", "library.c", "jobs.c", "edits.c"].map(|file| root().join("tests/hosts").join(file)),
    );
    program.defines.extend(["main=run_harness", "_GNU_SOURCE"].map(String::from));
    let mut compiler = Command::new("cc");
    // The program defines every export itself, so the library is not linked, and is loaded only by `dlopen`.
    compiler.args(["-O1", "-pthread", "-Wl,--as-needed", "-I"]).arg(&folder);
    program.build_with(compiler, &library, &folder.join("host"))?;

    for name in hosts.iter().map(|host| stem(host)) {
        let mut host = Command::new(folder.join("host"));
        host.arg(&name).arg(library.join("libbolide.so")).env("RUST_BACKTRACE", "0");
        if name == "reloads" {
            // glibc counts the blocks in a thread's cache as being in use.
            host.env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
        }
        let report = capture(host.current_dir(scratch(&format!("hosts/{name}"))?))?;
        let verdict = report.lines().last().unwrap_or_default();
        ensure!(verdict.starts_with(&format!("{name}: ")), "the host {name} ended early:\n{report}");
        println!("{verdict}");
    }
    Ok(())
}

/// `STATUS(BolideStatus bolide_x, bolide_x, (int a), (a))`, or `VALUE` or `VOID` for other return types.
fn list_item(Function { item, returns, parameters }: &Function) -> String {
    let kind = match &*returns.declare("") {
        STATUS => "STATUS",
        "void" => "VOID",
        _ => "VALUE",
    };
    let (declared, passed): (Vec<String>, Vec<&str>) =
        parameters.iter().map(|it| (it.ty.declare(&it.name), &*it.name)).unzip();
    let declared = if declared.is_empty() { "void".into() } else { declared.join(", ") };
    format!("{kind}({}, {}, ({declared}), ({}))\n", returns.declare(&item.name), item.name, passed.join(", "))
}

fn check_that_threads_share_all(api: &Api, source: &str) -> Result<()> {
    let code = Code::new(source);
    for Function { item, parameters, .. } in &api.functions {
        let shares = parameters.iter().any(|it| it.ty.is_const() && api.is_handle(&it.ty.base));
        let name = &item.name;
        ensure!(!shares || code.calls(name, None), "{name} takes a const handle, so {THREADS} must call it");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_call_in_a_comment_is_missed() {
        let (api, source) = (Api::read().unwrap(), read(THREADS).unwrap());
        check_that_threads_share_all(&api, &source).unwrap();
        let planted = source.replace("bolide_path_length(", "/* bolide_path_length( */ skip(");
        let error = check_that_threads_share_all(&api, &planted).unwrap_err();
        assert!(error.to_string().starts_with("bolide_path_length takes"), "{error}");
    }
}
