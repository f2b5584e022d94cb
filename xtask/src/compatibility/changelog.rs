//! Which lines may leave the lock: those whose upgrade step is in the changelog.

use super::Facts;
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag, TagEnd};
use std::collections::BTreeSet;

/// The names in code marks in the list under "Unreleased", "Upgrade steps".
pub struct UpgradeSteps(BTreeSet<String>);

impl UpgradeSteps {
    pub fn parse(changelog: &str) -> Self {
        let (mut release, mut section, mut words) = (String::new(), String::new(), String::new());
        let (mut names, mut in_item) = (BTreeSet::new(), Vec::new());
        for event in Parser::new(changelog) {
            match event {
                Event::Start(Tag::Heading { .. } | Tag::Item) => (words, in_item) = Default::default(),
                Event::Text(text) => words += &text,
                Event::Code(code) => in_item.push(code.split('(').next().unwrap_or_default().to_string()),
                Event::End(TagEnd::Heading(HeadingLevel::H2)) => {
                    (release, section) = (words.clone(), String::new())
                }
                Event::End(TagEnd::Heading(HeadingLevel::H3)) => section = words.clone(),
                // A name alone is no step.
                Event::End(TagEnd::Item)
                    if release == "Unreleased"
                        && section == "Upgrade steps"
                        && words.contains(char::is_alphabetic) =>
                {
                    names.extend(in_item.drain(..));
                }
                _ => {}
            }
        }
        Self(names)
    }

    pub fn cover(&self, fact: &str, now: &Facts) -> bool {
        // Users' scenes hold the GUIDs, and what users stored opens for good.
        !fact.contains(": has the GUID ") && self.0.contains(&name_of(fact, now))
    }
}

/// What a step must name: in C, the function, constant or type; in C# and Godot, `Type.Member`, or `Type` if the line is about
/// the type itself or the whole type is gone.
pub fn name_of(fact: &str, now: &Facts) -> String {
    let Some((owner, rest)) = fact.split_once(": ").filter(|_| fact.starts_with("Bolide")) else {
        return fact.split([' ', '(']).nth(1).unwrap_or(fact).into();
    };
    let is_there = now.iter().any(|fact| fact.starts_with(&format!("{owner}: ")));
    let (is_csharp, owner) = owner.strip_prefix("Bolide.").map_or((false, owner), |owner| (true, owner));
    let owner = owner.split('`').next().unwrap_or(owner).replace('+', ".");
    match rest.split_once(['(', ':']).and_then(|(head, _)| head.rsplit(' ').next()) {
        Some(member) if is_there && member != ".ctor" => {
            let accessor = ["get_", "set_", "add_", "remove_"].iter().find_map(|it| member.strip_prefix(it));
            format!("{owner}.{}", accessor.filter(|_| is_csharp).unwrap_or(member))
        }
        _ => owner,
    }
}
