//! The elements of a level, as docs/levels.md and levels/level.xsd describe them. Users store levels, so no default
//! may change.

mod names;
mod regions;
mod rocks;
mod styles;

use super::contents::Contents;
use super::element::{DEGREES, Element, LENGTH, Listed, PLAIN};
use super::text::Text;
use super::{Level, Limits, xml};
use crate::error::{Error, Result};
use crate::field::density::Picture;
use crate::field::geometry::WORLD;
use crate::field::population::Kind;
use crate::memory::copy_of;
use glam::{DMat3, DVec2, DVec3};
use names::Mentions;
use std::ops::RangeInclusive;

const VERSION: u64 = 2;

const PLACES: RangeInclusive<f64> = -WORLD..=WORLD;
const ANGLES: RangeInclusive<f64> = -3600.0..=3600.0;

/// The elements of version 1, those that version 2 adds, and those that only 3D has.
const ELEMENTS: [&str; 3] =
    ["rocks style rock rectangle ring arc blob picture", "noise polygon path", "box sphere shell"];

/// What a level needs for the second and the third of such lists.
const NEEDS: [&str; 3] = ["", "version=\"2\"", "version=\"2\" and dimensions=\"3\""];

/// Reads the picture of a name, which may have so many pixels.
type Pictures<'a> = &'a mut dyn FnMut(&str, usize) -> Result<Picture>;

/// A level while its file is being read. Until its end, styles and populations are known by the numbers of their
/// mentions.
#[derive(Default)]
struct Draft {
    contents: Contents,
    picture_names: Vec<String>,
    mentioned_styles: Mentions,
    mentioned_stocks: Mentions,
    unnamed_rocks: usize,
    /// For each placed rock, its own tag if it gives one.
    tags: Vec<Option<u32>>,
    /// The low word of each named rock's id, and where the rock is in the file.
    named_rocks: Vec<(u64, usize)>,
    /// Of all polygons and paths.
    point_count: usize,
}

impl Level {
    pub(super) fn parse(file: &str, bytes: &[u8], limits: &Limits, pictures: Pictures) -> Result<Self> {
        let (text, mut draft) = (Text::decode(file, bytes)?, Draft::default());
        let root = xml::walk(&text, &mut |element, is_root| match element.name {
            _ if is_root => draft.level(element),
            "rocks" => draft.stock(element),
            "style" => draft.style(element),
            "rock" => draft.rock(element, limits),
            _ => draft.check_name(element).and_then(|()| draft.region(element, limits, pictures)),
        })?;
        draft.resolve(&text, root)?;
        draft.contents.build(&text, root)
    }
}

/// Each once, with `/` between its parts.
pub fn picture_names(bytes: &[u8]) -> Result<Vec<String>> {
    let mut draft = Draft::default();
    xml::walk(&Text::decode("level", bytes)?, &mut |element, is_root| match element.name {
        _ if is_root => draft.level(element),
        "picture" => draft.picture_number(element).map(drop),
        _ => Ok(()),
    })?;
    Ok(draft.picture_names)
}

fn centre(element: &Element) -> Result<DVec3> {
    let along = |name| element.number(name, &LENGTH, PLACES, Some(0.0));
    Ok(DVec3::new(along("x")?, along("y")?, along("z")?))
}

fn direction(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(cos, sin)
}

/// Turned about z by the attribute `angle`, and then tilted.
fn axes(element: &Element, angle: &str) -> Result<DMat3> {
    let degrees = |name| element.number(name, &DEGREES, ANGLES, Some(0.0));
    let (x, tilt) = (direction(degrees(angle)?), degrees("tilt")?);
    let (turned, hinge) =
        (DMat3::from_cols(x.extend(0.0), x.perp().extend(0.0), DVec3::Z), degrees("tilt-axis")?);
    Ok(if tilt == 0.0 {
        turned
    } else {
        DMat3::from_axis_angle(direction(hinge).extend(0.0), tilt.to_radians()) * turned
    })
}

fn tag(element: &Element) -> Result<Option<u32>> {
    element.get("tag").map(|_| element.whole("tag", u32::MAX.into(), None).map(|tag| tag as u32)).transpose()
}

fn check_room(element: &Element, count: usize, limit: usize, name: &str) -> Result {
    if count >= limit {
        return Err(
            element.locate("", Error::Limit.because(format_args!("is one too many: {name} is {limit}")))
        );
    }
    Ok(())
}

impl Draft {
    /// How many of the three lists of elements or attributes this level has.
    fn lists(&self) -> usize {
        match self.contents.kind {
            Kind::Version1 => 1,
            Kind::Flat => 2,
            Kind::Deep => 3,
        }
    }

    fn check_name(&self, element: &Element) -> Result {
        match ELEMENTS.iter().position(|names| names.split(' ').any(|name| name == element.name)) {
            Some(list) if list < self.lists() => Ok(()),
            Some(list) => element.refuse("", format_args!("needs {} in <level>", NEEDS[list])),
            None => element.refuse(
                "",
                format_args!(
                    "is an unknown element; a level holds {}",
                    Listed(&ELEMENTS[..self.lists()], ", ")
                ),
            ),
        }
    }

    /// Refuses other attributes than those of version 1, those that version 2 adds, and those that 3D adds.
    fn allow(&self, element: &Element, lists: [&[&str]; 3]) -> Result {
        let mut allowed = arrayvec::ArrayVec::<&str, 8>::new();
        for (list, &names) in
            lists.iter().enumerate().flat_map(|(list, all)| all.iter().map(move |it| (list, it)))
        {
            if list < self.lists() {
                allowed.push(names);
            } else if let Some(name) = element.any_of(names) {
                return element
                    .refuse(name, format_args!("has {name}, which needs {} in <level>", NEEDS[list]));
            }
        }
        element.allow(&allowed)
    }

    fn level(&mut self, element: &Element) -> Result {
        if element.name != "level" {
            return element.refuse("", format_args!("is the root element; it must be <level>"));
        }
        if element.number("version", &PLAIN, 1.0..=f64::MAX, None)? > VERSION as f64 {
            return element.wrong(
                "version",
                format_args!("that is newer than this library, which reads up to version {VERSION}"),
            );
        }
        if element.whole("version", VERSION, None)? == 2 {
            let dimensions = element.whole("dimensions", u64::MAX, Some(2)).unwrap_or(0);
            self.contents.kind = match dimensions {
                2 => Kind::Flat,
                3 => Kind::Deep,
                _ => return element.wrong("dimensions", format_args!("it must be 2 or 3")),
            };
        }
        self.allow(element, [&["version seed sector-size save-key"], &["dimensions"], &[]])?;
        self.contents.seed = element.whole("seed", u64::MAX, Some(0))?;
        self.contents.sector_size = element.number("sector-size", &LENGTH, 1.0..=WORLD, Some(1e4))?;
        self.contents.save_key = element.get("save-key").map(copy_of).transpose()?;
        Ok(())
    }
}
