//! `<style>`.

use super::{Draft, check_room, tag};
use crate::asteroid3d::style::Field;
use crate::error::Result;
use crate::field::level::element::{Element, PLAIN};
use crate::field::level::files::blame_file;
use crate::field::level::hash;
use crate::field::level::styles::{Look, WHITE, full_size};
use crate::field::population::Kind;
use crate::memory::{copy_of, push};
use crate::{asteroid, asteroid3d};
use arrayvec::ArrayString;

pub const MAX_STYLES: usize = 256;

/// The attributes of a flat style that are plain numbers.
const SHARES: &str = "core roughness blending roundness min-aspect max-aspect lobes cuts min-cut-depth \
                      max-cut-depth craters crater-size grain";

fn is_spelling(attribute: &str, field: &str) -> bool {
    attribute.split('-').eq(field.split('_'))
}

/// How a level spells a field of a flat style.
fn attribute_of(field: &'static str) -> &'static str {
    match field {
        "min_radius" => "core",
        _ => SHARES
            .split(' ')
            .chain(["points-per-curve"])
            .find(|name| is_spelling(name, field))
            .unwrap_or(field),
    }
}

fn flat(element: &Element) -> Result<asteroid::Style> {
    use asteroid::Style;
    let preset = element.choice("preset", &["rocky", "smooth", "classic"])?;
    let mut style = full_size([Style::ROCKY, Style::SMOOTH, Style::CLASSIC][preset]);
    style.spokes = element.whole("spokes", 512, Some(style.spokes.into()))? as u32;
    let points = style.points_per_curve.min(512 / style.spokes.max(1));
    style.points_per_curve = element.whole("points-per-curve", 512, Some(points.into()))? as u32;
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
    for (name, field) in SHARES.split(' ').zip(fields) {
        let most = if name == "core" { 1.0 } else { 100.0 };
        *field = element.number(name, &PLAIN, 0.0..=most, Some((*field).into()))? as f32;
    }
    style.check_named(attribute_of).map_err(|error| element.locate("", blame_file(error)))?;
    Ok(style)
}

/// The attributes of a style in 3D, one for each of its fields, with spaces between them.
fn solid_attributes() -> ArrayString<512> {
    let mut names = ArrayString::new();
    for (field, _) in { asteroid3d::Style::ROCKY }.fields() {
        field.chars().chain([' ']).for_each(|letter| names.push(if letter == '_' { '-' } else { letter }));
    }
    names
}

fn solid(element: &Element, attributes: &str) -> Result<asteroid3d::Style> {
    let presets = asteroid3d::Style::PRESETS;
    let mut style = presets[element.choice("preset", &presets.map(|preset| preset.0))?].1;
    for (name, (_, field)) in attributes.split(' ').zip(style.fields()) {
        match field {
            Field::Number(value) => {
                *value = element.number(name, &PLAIN, 0.0..=100.0, Some((*value).into()))? as f32
            }
            Field::Whole(value) => {
                *value = element.whole(name, u32::MAX.into(), Some((*value).into()))? as u32
            }
        }
    }
    style.check().map_err(|error| element.locate("", blame_file(error)))?;
    Ok(style)
}

/// As in CSS: a digit or two for each of red, green, blue, and perhaps alpha.
fn color(element: &Element) -> Result<u32> {
    let Some(value) = element.get("color") else { return Ok(WHITE) };
    let digits = value.strip_prefix('#').unwrap_or(value);
    if !matches!(digits.len(), 3 | 4 | 6 | 8) || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return element
            .wrong("color", format_args!("it must be hexadecimal red, green and blue, as in \"#a0c8ff\""));
    }
    let (mut channels, width) = ([255; 4], digits.len().div_ceil(4));
    for (channel, digits) in channels.iter_mut().zip(digits.as_bytes().chunks(width)) {
        let digit = |at: usize| char::from(digits[at]).to_digit(16).unwrap_or(0) as u8;
        *channel = digit(0) << 4 | digit(width - 1);
    }
    Ok(u32::from_le_bytes(channels))
}

impl Draft {
    pub(super) fn style(&mut self, element: &Element) -> Result {
        let (kind, name) = (self.contents.kind, element.get("name").unwrap_or_default());
        let solid_attributes = if kind.is_3d() { solid_attributes() } else { ArrayString::new() };
        let own =
            if kind.is_3d() { [solid_attributes.as_str(), ""] } else { ["spokes points-per-curve", SHARES] };
        self.allow(element, [&["name preset weight", own[0], own[1]], &["color tag"], &[]])?;
        let styles = &mut self.contents.styles;
        check_room(element, styles.len(), MAX_STYLES, "the most styles")?;
        // The keys of names are above those of numbers.
        let key = match name {
            _ if kind == Kind::Version1 => styles.len() as u32,
            "" => styles.iter().filter(|other| other.name.is_empty()).count() as u32,
            _ => hash::of_name(name) as u32 | 1 << 31,
        };
        if !name.is_empty() && styles.iter().any(|other| other.name == name || other.key == key) {
            return element
                .wrong("name", format_args!("another style has that name, or one with the same hash"));
        }
        let (weight, color) = (element.number("weight", &PLAIN, 0.0..=1e9, Some(1.0))?, color(element)?);
        let mut look = Look {
            name: copy_of(name)?,
            key,
            tag: tag(element)?.unwrap_or(0),
            color,
            weight,
            ..Look::default()
        };
        match kind.is_3d() {
            true => look.solid = solid(element, &solid_attributes)?,
            false => look.flat = flat(element)?,
        }
        push(styles, look)
    }
}
