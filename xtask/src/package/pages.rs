//! The packages' READMEs, manuals, changelogs and notices.

use super::tree::Tree;
use crate::cargo::cargo;
use crate::shell::{capture, children, read};
use anyhow::{Context, Result, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

const MANUAL: &str = "Documentation~/";

/// A link or a picture that points to a file, not to the web.
pub struct Link {
    /// From the top of the page's tree.
    pub file: String,
    pub anchor: Option<String>,
    /// Where all of it stands in the page.
    range: Range<usize>,
}

pub fn links(page: &str, markdown: &str) -> Vec<Link> {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let targets = events.filter_map(|(event, range)| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some((dest_url, range)),
        _ => None,
    });
    let resolve = |file: &str| {
        let mut parts: Vec<_> = page.split('/').collect();
        if !file.is_empty() {
            parts.pop();
            for part in file.split('/') {
                if part != ".." || parts.pop().is_none() {
                    parts.push(part);
                }
            }
        }
        parts.join("/").replace("%20", " ")
    };
    targets
        .filter(|(target, _)| !target.contains(':'))
        .map(|(target, range)| {
            let (file, anchor) =
                target.split_once('#').map_or((&*target, None), |(file, at)| (file, Some(at)));
            Link { file: resolve(file), anchor: anchor.map(String::from), range }
        })
        .collect()
}

pub fn add(tree: &mut Tree) -> Result<()> {
    tree.add_folder(MANUAL, "docs", "")?;
    let manual = tree.0.keys().filter(|path| path.ends_with(".md"));
    let mut pages: Vec<_> = manual
        .filter_map(|path| Some((path.clone(), format!("docs/{}", path.strip_prefix(MANUAL)?))))
        .collect();
    pages.push((format!("{MANUAL}index.md"), "docs/unity.md".into()));
    pages.push(("README.md".into(), "docs/unity.md".into()));
    pages.push(("CHANGELOG.md".into(), "CHANGELOG.md".into()));
    for (page, source) in pages {
        tree.add(&page, relinked(&source, &page)?);
    }
    let licences = [read("LICENSE-MIT")?, read("LICENSE-APACHE")?].join("\n---\n\n");
    tree.add(
        "LICENSE.md",
        format!("Bolide is under either of these licences, at your choice.\n\n{licences}"),
    );
    tree.add("Third Party Notices.md", notices("Cargo.toml")?);
    Ok(())
}

/// A page of the checkout, with its links made right for its place in the package. A link to a file that the
/// package lacks becomes plain text.
fn relinked(source: &str, page: &str) -> Result<String> {
    let mut text = read(source)?;
    for link in links(source, &text).into_iter().rev() {
        let (label, _) = text[link.range.clone()].rsplit_once("](").context("a link must be inline")?;
        let target = match (link.file.strip_prefix("docs/"), page.starts_with(MANUAL)) {
            (Some(name), true) => Some(name.into()),
            (Some(name), false) => Some(format!("{MANUAL}{name}")),
            (None, in_manual) => (link.file == "CHANGELOG.md")
                .then(|| format!("{}CHANGELOG.md", if in_manual { "../" } else { "" })),
        };
        let anchor = link.anchor.map(|anchor| format!("#{anchor}")).unwrap_or_default();
        let new = match target {
            Some(target) => format!("{label}]({target}{anchor})"),
            None => format!("{} (`{}` in Bolide's source)", label.trim_start_matches(['!', '[']), link.file),
        };
        text.replace_range(link.range, &new);
    }
    Ok(text)
}

/// A page of the checkout for a package that has no other. Its links to files become plain text, and its pictures go.
pub fn alone(source: &str) -> Result<String> {
    let mut text = read(source)?;
    for link in links(source, &text).into_iter().rev().filter(|link| link.file != source) {
        let (label, _) = text[link.range.clone()].rsplit_once("](").context("a link must be inline")?;
        let plain =
            label.strip_prefix('[').map(|label| format!("{label} (`{}` in Bolide's source)", link.file));
        text.replace_range(link.range, &plain.unwrap_or_default());
    }
    Ok(text)
}

/// The crates that are compiled into a manifest's library, with the licence files that they come with.
pub fn notices(manifest: &str) -> Result<String> {
    let tree = "tree --locked --edges normal,no-proc-macro --target all --prefix none";
    let used = capture(cargo().args(tree.split(' ')).args(["--manifest-path", manifest]))?;
    let metadata = ["metadata", "--locked", "--format-version", "1", "--manifest-path", manifest];
    let metadata: Value = serde_json::from_str(&capture(cargo().args(metadata))?)?;
    let mut page = String::from(
        "# Third party notices\n\nBolide's native library contains Rust's standard library (MIT OR Apache-2.0, copyright \
         The Rust Project Contributors) and these crates. The texts of their licences follow.\n\n\
         | Crate | Version | Licence |\n| --- | --- | --- |\n",
    );
    let mut texts: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in metadata["packages"].as_array().context("Cargo lists no packages")? {
        let [name, version, licence, manifest] = ["name", "version", "license", "manifest_path"]
            .map(|key| package[key].as_str().unwrap_or_default());
        let is_used = used.lines().any(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]));
        if !is_used || package["source"].is_null() {
            continue;
        }
        page += &format!("| {name} | {version} | {licence} |\n");
        let mut files = children(Path::new(manifest).parent().context("a crate is in no folder")?)?;
        files.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            file.is_file()
                && ["LICENSE", "LICENCE", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
        });
        if licence == "MPL-2.0" {
            // That licence asks that users are told where to get the source.
            let source = package["repository"].as_str().with_context(|| format!("{name} names no source"))?;
            let text = format!(
                "Under the Mozilla Public License 2.0: see LICENSE-MPL-2.0.\nThe source, unchanged, is at {source}"
            );
            texts.entry(text).or_default().push(name);
            continue;
        }
        if files.is_empty() && licence.split(" OR ").any(|choice| choice == "MIT") {
            texts.entry(mit_licence(package)?).or_default().push(name);
            continue;
        }
        ensure!(!files.is_empty(), "the crate {name} has no licence file");
        for file in files {
            texts.entry(read(file)?.replace('\r', "").trim_matches('\n').into()).or_default().push(name);
        }
    }
    let mut texts = Vec::from_iter(texts);
    texts.sort_by(|a, b| a.1.cmp(&b.1));
    for (text, crates) in texts {
        page += &format!("\n## {}\n\n````text\n{text}\n````\n", crates.join(", "));
    }
    Ok(page)
}

/// For a crate that names the MIT licence and ships no copy of it.
fn mit_licence(package: &Value) -> Result<String> {
    let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let (authors, own) = (Vec::from_iter(authors).join(", "), read("LICENSE-MIT")?);
    ensure!(!authors.is_empty(), "the crate {} has no licence file and no authors", package["name"]);
    let terms = &own[own.find("Permission is hereby").context("LICENSE-MIT has no terms")?..];
    Ok(format!("MIT License\n\nCopyright (c) {authors}\n\n{}", terms.trim_end()))
}
