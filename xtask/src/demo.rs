//! `cargo xtask demo`: the C example draws the manual's pictures, and they are joined into one page.

use crate::c::Program;
use crate::cargo::build_release;
use crate::shell::{files, read, root, run, scratch, stem};
use anyhow::{Result, ensure};
use std::fs;
use std::path::PathBuf;

/// Has `{{name}}` where the picture `name.svg` goes.
const TEMPLATE: &str = "examples/demo/page.html";

pub fn show() -> Result<()> {
    draw(true).map(drop)
}

pub fn check() -> Result<()> {
    draw(false).map(drop)
}

pub fn refresh_docs() -> Result<()> {
    for picture in draw(false)? {
        fs::copy(&picture, root().join(format!("docs/pictures/{}.svg", stem(&picture))))?;
    }
    Ok(())
}

/// Writes the pictures and the page, and returns the pictures. `lenient` is as for a [`Program`].
fn draw(lenient: bool) -> Result<Vec<PathBuf>> {
    let library_folder = build_release()?;
    let sources = ["main.c", "svg.c", "solid.c"].map(|name| root().join("examples/demo").join(name));
    let program = Program { lenient, ..Program::new(sources.into()) };
    let program = program.with_list("PAGES", files("examples/demo/pages", "c")?);
    let mut demo = program.build(&library_folder, &scratch("demo-build")?.join("demo"))?;
    let folder = scratch("demo")?;
    run(demo.current_dir(root()).arg(&folder))?;

    let (pictures, page) = (files(&folder, "svg")?, folder.join("index.html"));
    fs::write(&page, fill_template(&pictures)?)?;
    println!("Drew {} pictures of curves, rocks and throws through the C ABI.", pictures.len());
    println!("Open this page in a browser: {}", page.display());
    Ok(pictures)
}

/// The pictures go inside the page, so that it is one file to copy from a machine with no display.
fn fill_template(pictures: &[PathBuf]) -> Result<String> {
    let mut page = read(TEMPLATE)?;
    for picture in pictures {
        let place = format!("{{{{{}}}}}", stem(picture));
        ensure!(page.contains(&place), "{TEMPLATE} needs {place}, to show {}", picture.display());
        page = page.replace(&place, &read(picture)?);
    }
    let unfilled: Vec<&str> = page.lines().filter(|line| line.contains("{{")).collect();
    ensure!(unfilled.is_empty(), "the demo drew nothing for these lines of {TEMPLATE}: {unfilled:?}");
    Ok(page)
}
