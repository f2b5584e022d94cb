//! The elements of a level, as docs/levels.md describes them. Users store levels, so no default may change.

use super::contents::{Contents, full_size};
use super::element::{DEGREES, Element, LENGTH, PLAIN};
use super::files::{blame_file, inside_folder};
use super::placed::default_seed;
use super::text::Text;
use super::{Level, Limits, xml};
use crate::asteroid::Style;
use crate::error::{Error, Result};
use crate::field::density::{MAX_DENSITY, Picture, Region, Shape};
use crate::field::geometry::{Rect, WORLD};
use crate::field::population::Recipe;
use crate::field::rock::{Id, PLACED, RADII, Rock};
use crate::memory::{copy_of, push};
use glam::{DVec2, Vec3};
use std::ops::RangeInclusive;

const VERSION: u64 = 1;
const MAX_STYLES: usize = 256;
const MAX_PICTURES: usize = 256;

const PLACES: RangeInclusive<f64> = -WORLD..=WORLD;
const SIZES: RangeInclusive<f64> = 1e-3..=2.0 * WORLD;
const ANGLES: RangeInclusive<f64> = -3600.0..=3600.0;

/// The attributes of `<style>` that are plain numbers.
const STYLE_SHARES: &str = "core roughness blending roundness min-aspect max-aspect lobes cuts min-cut-depth \
                            max-cut-depth craters crater-size grain";

/// Reads the picture of a name, which may have so many pixels.
type Pictures<'a> = &'a mut dyn FnMut(&str, usize) -> Result<Picture>;

/// A level while its file is being read.
#[derive(Default)]
struct Draft {
    contents: Contents,
    style_names: Vec<String>,
    picture_names: Vec<String>,
}

impl Level {
    pub(super) fn parse(file: &str, bytes: &[u8], limits: &Limits, pictures: Pictures) -> Result<Self> {
        let (text, mut draft) = (Text::decode(file, bytes)?, Draft::default());
        let root = xml::walk(&text, &mut |element, is_root| {
            match element.name {
            _ if is_root => draft.level(element),
            "rocks" => draft.rocks(element),
            "style" => draft.style(element),
            "rock" => draft.rock(element, limits),
            "rectangle" | "ring" | "arc" | "blob" | "picture" => draft.region(element, limits, pictures),
            _ => element.refuse(
                "",
                format_args!("is an unknown element; a level holds rocks, style, rectangle, ring, arc, blob, picture and rock"),
            ),
        }
        })?;
        draft.contents.build().map_err(|error| text.locate(root, error))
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

fn centre(element: &Element) -> Result<DVec2> {
    let along = |name| element.number(name, &LENGTH, PLACES, Some(0.0));
    Ok(DVec2::new(along("x")?, along("y")?))
}

fn direction(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(cos, sin)
}

/// How a level spells a field of a style.
fn attribute_of(field: &'static str) -> &'static str {
    let is_same = |name: &&str| name.split('-').eq(field.split('_'));
    match field {
        "min_radius" => "core",
        _ => STYLE_SHARES.split(' ').chain(["points-per-curve"]).find(is_same).unwrap_or(field),
    }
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
    fn level(&mut self, element: &Element) -> Result {
        if element.name != "level" {
            return element.refuse("", format_args!("is the root element; it must be <level>"));
        }
        let version = element.number("version", &PLAIN, 1.0..=f64::MAX, None)?;
        if version > VERSION as f64 {
            return element.wrong(
                "version",
                format_args!("that is newer than this library, which reads version {VERSION}"),
            );
        }
        element.allow(&["version seed sector-size save-key"])?;
        self.contents.seed = element.whole("seed", u64::MAX, Some(0))?;
        self.contents.sector_size = element.number("sector-size", &LENGTH, 1.0..=WORLD, Some(1e4))?;
        self.contents.save_key = element.get("save-key").map(copy_of).transpose()?;
        Ok(())
    }

    fn rocks(&mut self, element: &Element) -> Result {
        element.allow(&["min-radius max-radius per-km2 exponent gap max-spin"])?;
        if self.contents.recipe.is_some() {
            return element.refuse("", format_args!("is given twice; a level has one"));
        }
        // These radii span 30 classes, and an id has room for 32.
        let min_radius = element.number("min-radius", &LENGTH, 0.01..=1e7, None)?;
        self.contents.recipe = Some(Recipe {
            min_radius: min_radius as f32,
            max_radius: element.number("max-radius", &LENGTH, min_radius..=1e7, None)? as f32,
            rate: element.number("per-km2", &PLAIN, 0.0..=1e6, None)? / 1e6,
            exponent: element.number("exponent", &PLAIN, 0.0..=8.0, Some(2.5))?,
            gap: element.number("gap", &LENGTH, 0.0..=1e7, Some(0.0))?,
            max_spin: element.number("max-spin", &DEGREES, 0.0..=3600.0, Some(20.0))?.to_radians(),
        });
        Ok(())
    }

    fn style(&mut self, element: &Element) -> Result {
        element.allow(&["name preset weight spokes points-per-curve", STYLE_SHARES])?;
        check_room(element, self.contents.styles.len(), MAX_STYLES, "the most styles")?;
        let name = element.get("name").unwrap_or_default();
        if !name.is_empty() && self.style_names.iter().any(|other| other == name) {
            return element.wrong("name", format_args!("another style has that name"));
        }
        let preset = element.choice("preset", &["rocky", "smooth", "classic"])?;
        let mut style = full_size([Style::ROCKY, Style::SMOOTH, Style::CLASSIC][preset]);
        style.spokes = element.whole("spokes", 512, Some(style.spokes.into()))? as u32;
        let points = style.points_per_curve.min(512 / style.spokes.max(1));
        style.points_per_curve = element.whole("points-per-curve", 512, Some(points.into()))? as u32;
        let weight = element.number("weight", &PLAIN, 0.0..=1e9, Some(1.0))?;
        let fields = [
            &mut style.min_radius,
            &mut style.roughness,
            &mut style.blending,
            &mut style.roundness,
            &mut style.min_aspect,
            &mut style.max_aspect,
            &mut style.lobes,
            &mut style.cuts,
            &mut style.min_cut_depth,
            &mut style.max_cut_depth,
            &mut style.craters,
            &mut style.crater_size,
            &mut style.grain,
        ];
        for (name, field) in STYLE_SHARES.split(' ').zip(fields) {
            let most = if name == "core" { 1.0 } else { 100.0 };
            *field = element.number(name, &PLAIN, 0.0..=most, Some((*field).into()))? as f32;
        }
        style.check_named(attribute_of).map_err(|error| element.locate("", blame_file(error)))?;
        push(&mut self.contents.styles, style)?;
        push(&mut self.style_names, copy_of(name)?)?;
        push(&mut self.contents.weights, weight)
    }

    fn rock(&mut self, element: &Element, limits: &Limits) -> Result {
        element.allow(&["x y radius rotation spin seed style tag"])?;
        check_room(element, self.contents.placed.len(), limits.placed_rocks, "options.max_placed_rocks")?;
        let style = match element.get("style") {
            None => 0,
            Some(name) => match self.style_names.iter().position(|known| known == name) {
                Some(style) => style,
                None => return element.wrong("style", format_args!("no <style> above it has that name")),
            },
        };
        let id = Id::placed(self.contents.placed.len());
        let radians =
            |name| element.number(name, &DEGREES, ANGLES, Some(0.0)).map(|it| it.to_radians() as f32);
        let rock = Rock {
            id,
            seed: element.whole("seed", u64::MAX, Some(default_seed(self.contents.seed, id)))?,
            position: centre(element)?.extend(0.0),
            radius: element.number("radius", &LENGTH, 1e-3..=(*RADII.end()).into(), None)? as f32,
            rotation: radians("rotation")?,
            spin: Vec3::new(0.0, 0.0, radians("spin")?),
            style: style as u32,
            flags: PLACED,
            tag: element.whole("tag", u32::MAX.into(), Some(0))? as u32,
            ..Rock::default()
        };
        push(&mut self.contents.placed, rock)
    }

    fn region(&mut self, element: &Element, limits: &Limits, pictures: Pictures) -> Result {
        let own = match element.name {
            "rectangle" => "width height angle",
            "picture" => "file width height angle",
            "ring" => "inner-radius outer-radius",
            "arc" => "inner-radius outer-radius angle span",
            _ => "radius",
        };
        element.allow(&["x y", own, "density feather mode"])?;
        check_room(element, self.contents.regions.len(), limits.regions, "options.max_regions")?;
        let size = |name| element.number(name, &LENGTH, SIZES, None);
        let (shape, feather) = match element.name {
            "rectangle" | "picture" => {
                let half = DVec2::new(size("width")?, size("height")?) / 2.0;
                let picture = (element.name == "picture").then(|| self.picture(element, limits, pictures));
                (Shape::Rectangle { half, picture: picture.transpose()? }, 0.0)
            }
            "blob" => (Shape::Ring { inner: 0.0, outer: size("radius")?, end: None }, size("radius")?),
            name => {
                let inner = element.number("inner-radius", &LENGTH, 0.0..=WORLD, None)?;
                let outer = size("outer-radius")?;
                if outer <= inner {
                    return element.wrong("outer-radius", format_args!("it must be above inner-radius"));
                }
                let span =
                    element.number("span", &DEGREES, 1e-9..=360.0, (name == "ring").then_some(360.0))?;
                (Shape::Ring { inner, outer, end: (span < 360.0).then(|| direction(span / 2.0)) }, 0.0)
            }
        };
        let clears = element.choice("mode", &["add", "clear"])? == 1;
        let region = Region {
            shape,
            centre: centre(element)?,
            axis: direction(element.number("angle", &DEGREES, ANGLES, Some(0.0))?),
            feather: element.number("feather", &LENGTH, 0.0..=2.0 * WORLD, Some(feather))?,
            density: element.number(
                "density",
                &PLAIN,
                0.0..=if clears { 1.0 } else { MAX_DENSITY },
                Some(1.0),
            )?,
            clears,
        };
        let Rect { min, max } = region.bound().rect;
        if min.min_element() < -WORLD || max.max_element() > WORLD {
            return element
                .refuse("", format_args!("reaches out of the world, which ends at ±{WORLD:?}m (668 AU)"));
        }
        push(&mut self.contents.regions, region)
    }

    fn picture_number(&mut self, element: &Element) -> Result<usize> {
        let Some(name) = inside_folder(element.or_missing("file", element.get("file"))?)? else {
            return element
                .wrong("file", format_args!("it must be a relative path inside the level's folder"));
        };
        if let Some(number) = self.picture_names.iter().position(|known| *known == name) {
            return Ok(number);
        }
        check_room(element, self.picture_names.len(), MAX_PICTURES, "the most picture files")?;
        push(&mut self.picture_names, name)?;
        Ok(self.picture_names.len() - 1)
    }

    fn picture(&mut self, element: &Element, limits: &Limits, read: Pictures) -> Result<usize> {
        let number = self.picture_number(element)?;
        if number == self.contents.pictures.len() {
            let name = &self.picture_names[number];
            let room = limits.pixels - self.contents.pictures.iter().map(Picture::pixel_count).sum::<usize>();
            let picture = read(name, room)
                .map_err(|error| element.locate("file", error.within(format_args!("file is {name:?}; "))))?;
            push(&mut self.contents.pictures, picture)?;
        }
        Ok(number)
    }
}
