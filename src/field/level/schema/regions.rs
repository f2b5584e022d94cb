//! The elements that add or clear density.

use super::names::NONE;
use super::{Draft, PLACES, Pictures, axes, centre, check_room, direction};
use crate::error::{Error, Result};
use crate::field::density::{Fill, Line, MAX_DENSITY, MAX_OCTAVES, Noise, Picture, Region, Shape, Slab};
use crate::field::geometry::{Rect, WORLD};
use crate::field::level::Limits;
use crate::field::level::element::{DEGREES, Element, LENGTH, PLAIN, short};
use crate::field::level::files::inside_folder;
use crate::field::rock::digest;
use crate::memory::push;
use glam::{DVec2, DVec3};
use std::ops::RangeInclusive;

const MAX_PICTURES: usize = 256;
/// Of one polygon or path, and of all together.
const MAX_POINTS: usize = 4096;
const MAX_POINTS_IN_ALL: usize = 1_000_000;

const SIZES: RangeInclusive<f64> = 1e-3..=2.0 * WORLD;
const FEATHERS: RangeInclusive<f64> = 0.0..=2.0 * WORLD;

fn size(element: &Element, name: &str) -> Result<f64> {
    element.number(name, &LENGTH, SIZES, None)
}

fn ring(element: &Element) -> Result<Shape> {
    let inner = element.number("inner-radius", &LENGTH, 0.0..=WORLD, None)?;
    let outer = size(element, "outer-radius")?;
    if outer <= inner {
        return element.wrong("outer-radius", format_args!("it must be above inner-radius"));
    }
    let span = element.number("span", &DEGREES, 1e-9..=360.0, (element.name != "arc").then_some(360.0))?;
    Ok(Shape::Ring { inner, outer, end: (span < 360.0).then(|| direction(span / 2.0)) })
}

fn noise(element: &Element, level_seed: u64) -> Result<Noise> {
    let octaves = element.whole("octaves", u64::MAX, Some(3)).unwrap_or(0);
    if !(1..=MAX_OCTAVES).contains(&octaves) {
        return element.wrong("octaves", format_args!("it must be a whole number from 1 to {MAX_OCTAVES}"));
    }
    Ok(Noise {
        seed: digest(4, &[level_seed, element.whole("seed", u64::MAX, Some(0))?]),
        size: element.number("size", &LENGTH, 1.0..=WORLD, None)?,
        octaves,
        threshold: element.number("threshold", &PLAIN, 0.0..=1.0, Some(0.5))?,
        softness: element.number("softness", &PLAIN, 1e-3..=1.0, Some(0.2))?,
    })
}

/// Calls `visit` with each number of a list and its unit, and says whether a comma or a semicolon comes before it.
fn each_length(list: &str, visit: &mut dyn FnMut(&str, bool) -> Result) -> Result {
    for (group, text) in list.split([',', ';']).enumerate() {
        let (mut rest, mut is_parted) = (text.trim(), group > 0);
        while !rest.is_empty() {
            // A space may come before a unit.
            let is_last = |&(at, letter): &(usize, char)| {
                letter.is_whitespace()
                    && rest[at + letter.len_utf8()..]
                        .starts_with(|it: char| !it.is_alphabetic() && !it.is_whitespace())
            };
            let (length, next) =
                rest.split_at(rest.char_indices().find(is_last).map_or(rest.len(), |last| last.0));
            visit(length.trim_end(), std::mem::take(&mut is_parted))?;
            rest = next.trim_start();
        }
    }
    Ok(())
}

/// Commas part either the points or the numbers of each point, as in SVG, and do so all along. That catches a
/// number that was left out.
fn points(element: &Element, axes: usize) -> Result<Vec<DVec3>> {
    let (mut points, mut count, mut commas) = (Vec::<DVec3>::new(), 0, [None; 2]);
    let uneven = |point: usize| {
        let (example, list) =
            (["0 0, 2km 1km", "0 0 0, 2km 1km 0"][axes - 2], element.get("points").unwrap_or_default());
        element.refuse("points", format_args!("points is {:?}; each needs {axes} lengths, as in {example:?}, and point {point} is different", short(list)))
    };
    each_length(element.or_missing("points", element.get("points"))?, &mut |length, is_parted| {
        let axis = count % axes;
        if count > 0 && *commas[axis.min(1)].get_or_insert(is_parted) != is_parted {
            return uneven(points.len());
        } else if axis == 0 && points.len() == MAX_POINTS {
            return Err(element
                .locate("points", Error::Limit.because(format_args!("has more than {MAX_POINTS} points"))));
        } else if axis == 0 {
            push(&mut points, DVec3::ZERO)?;
        }
        points[count / axes][axis] = element.part("points", length, &LENGTH, PLACES)?;
        count += 1;
        Ok(())
    })?;
    if count % axes != 0 {
        uneven(points.len())?;
    }
    Ok(points)
}

impl Draft {
    pub(super) fn region(&mut self, element: &Element, limits: &Limits, pictures: Pictures) -> Result {
        const FLAT: &str = "thickness thickness-feather tilt tilt-axis";
        let (own, deep) = match element.name {
            "rectangle" | "box" => ("width height angle", FLAT),
            "picture" => ("file width height angle", FLAT),
            "noise" => ("width height angle size seed octaves threshold softness", FLAT),
            "ring" => ("inner-radius outer-radius", FLAT),
            "arc" => ("inner-radius outer-radius angle span", FLAT),
            "polygon" => ("points angle", FLAT),
            "path" => ("points width closed angle", "tilt tilt-axis"),
            "shell" => ("inner-radius outer-radius", ""),
            _ => ("radius", ""),
        };
        self.allow(element, [&["x y", own, "density feather mode"], &["rocks"], &["z", deep]])?;
        check_room(element, self.contents.regions.len(), limits.regions, "options.max_regions")?;
        let shape = self.shape(element, limits, pictures)?;
        let feather = if element.name == "blob" { size(element, "radius")? } else { 0.0 };
        let feather = element.number("feather", &LENGTH, FEATHERS, Some(feather))?;
        let slab = (self.contents.kind.is_3d() && deep == FLAT).then(|| {
            let half = size(element, "thickness")? / 2.0;
            element
                .number("thickness-feather", &LENGTH, FEATHERS, Some(feather.min(half)))
                .map(|feather| Slab { half, feather })
        });
        let clears = element.choice("mode", &["add", "clear"])? == 1;
        let mention = match element.get("rocks") {
            None if clears => NONE,
            name => self.mentioned_stocks.add(element, "rocks", name.unwrap_or_default())?,
        };
        let region = Region {
            shape,
            slab: slab.transpose()?,
            centre: centre(element)?,
            axes: axes(element, "angle")?,
            feather,
            density: element.number(
                "density",
                &PLAIN,
                0.0..=if clears { 1.0 } else { MAX_DENSITY },
                Some(1.0),
            )?,
            clears,
            populations: mention.into(),
        };
        let Rect { min, max } = region.bound().rect;
        if min.min_element() < -WORLD || max.max_element() > WORLD {
            return element
                .refuse("", format_args!("reaches out of the world, which ends at ±{WORLD:?}m (668 AU)"));
        }
        push(&mut self.contents.regions, region)
    }

    fn shape(&mut self, element: &Element, limits: &Limits, pictures: Pictures) -> Result<Shape> {
        Ok(match element.name {
            "ring" | "arc" | "shell" => ring(element)?,
            "blob" | "sphere" => Shape::Ring { inner: 0.0, outer: size(element, "radius")?, end: None },
            "polygon" => Shape::Polygon(self.line(element, 2, true)?),
            "path" => {
                let axes = if self.contents.kind.is_3d() { 3 } else { 2 };
                let is_closed = element.choice("closed", &["false", "true"])? == 1;
                Shape::Path {
                    line: self.line(element, axes, is_closed)?,
                    half: size(element, "width")? / 2.0,
                }
            }
            name => {
                let half = DVec2::new(size(element, "width")?, size(element, "height")?) / 2.0;
                let fill = match name {
                    "picture" => Fill::Picture(self.picture(element, limits, pictures)?),
                    "noise" => Fill::Noise(noise(element, self.contents.seed)?),
                    _ => Fill::Solid,
                };
                Shape::Rectangle { half, fill }
            }
        })
    }

    fn line(&mut self, element: &Element, axes: usize, is_closed: bool) -> Result<Line> {
        let (mut points, least) = (points(element, axes)?, if is_closed { 3 } else { 2 });
        if points.len() < least {
            return element.wrong("points", format_args!("it needs {least} or more"));
        }
        self.point_count += points.len();
        check_room(
            element,
            self.point_count - 1,
            MAX_POINTS_IN_ALL,
            "the most points of polygons and paths",
        )?;
        if let (true, first) = (is_closed, points[0]) {
            push(&mut points, first)?;
        }
        Line::new(points)
    }

    pub(super) fn picture_number(&mut self, element: &Element) -> Result<usize> {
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
