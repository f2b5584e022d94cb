//! The hashes of names, and those by which sector files of version 1 name their level. Users store them, so nothing
//! here may change a result. `tests/fields/levels.rs` holds the values.

use super::contents::Contents;
use super::{World, placed};
use crate::asteroid::Style;
use crate::asteroid3d::style::Field;
use crate::field::density::{Fill, Line, Noise, Picture, Region, Shape};
use crate::field::population::{Kind, Recipe};
use crate::field::rock::digest;

/// Of every value that the level was given, however its file was spelled.
pub fn of_contents(level: &Contents) -> u64 {
    let parts = [
        level.styles.iter().fold(0, |hash, look| style(hash, &look.flat, look.weight)),
        level.regions.iter().fold(0, region),
        level.pictures.iter().map(Picture::fingerprint).fold(0, |hash, picture| digest(hash, &[picture])),
        placed::hash_of(&level.placed),
    ];
    let hash = digest(numbers(grids(level), &[level.recipe().max_spin]), &parts);
    if level.kind == Kind::Version1 { hash } else { with_version2(hash, level) }
}

/// Of the level's save key, if it has one, and of only the values that decide rocks' ids.
pub fn with_save_key(level: &Contents) -> Option<u64> {
    let key = level.save_key.as_ref()?.bytes().fold(1, |hash, byte| digest(hash, &[byte.into()]));
    Some(digest(grids(level), &[key]))
}

fn numbers(hash: u64, numbers: &[f64]) -> u64 {
    numbers.iter().fold(hash, |hash, number| digest(hash, &[number.to_bits()]))
}

fn grids(level: &Contents) -> u64 {
    if level.kind != Kind::Version1 {
        return World::of(level).id();
    }
    let Recipe { min_radius, max_radius, rate, exponent, gap, .. } = level.recipe();
    let values = [level.sector_size, min_radius.into(), max_radius.into(), rate, exponent, gap];
    numbers(digest(1, &[level.seed]), &values)
}

fn style(hash: u64, style: &Style, weight: f64) -> u64 {
    let shares = [
        style.min_radius,
        style.roughness,
        style.blending,
        style.roundness,
        style.min_aspect,
        style.max_aspect,
        style.lobes,
        style.cuts,
        style.min_cut_depth,
        style.max_cut_depth,
        style.craters,
        style.crater_size,
        style.grain,
    ];
    let hash = numbers(hash, &[weight, style.spokes.into(), style.points_per_curve.into()]);
    numbers(hash, &shares.map(f64::from))
}

fn region(hash: u64, region: &Region) -> u64 {
    let &Region { ref shape, centre, axes, feather, density, clears, .. } = region;
    let line = |line: &Line| line.points.iter().fold(hash, |hash, point| numbers(hash, &point.to_array()));
    let hash = match *shape {
        Shape::Rectangle { half, fill: Fill::Solid } => numbers(hash, &[0.0, half.x, half.y, -1.0, 0.0]),
        Shape::Rectangle { half, fill: Fill::Picture(number) } => {
            numbers(hash, &[0.0, half.x, half.y, number as f64, 0.0])
        }
        Shape::Ring { inner, outer, end } => {
            let end = end.unwrap_or_default();
            numbers(hash, &[1.0, inner, outer, end.x, end.y])
        }
        Shape::Rectangle { half, fill: Fill::Noise(Noise { seed, size, octaves, threshold, softness }) } => {
            numbers(digest(hash, &[seed, octaves]), &[2.0, half.x, half.y, size, threshold, softness])
        }
        Shape::Polygon(ref edge) => numbers(line(edge), &[3.0]),
        Shape::Path { line: ref middle, half } => numbers(line(middle), &[4.0, half]),
    };
    numbers(hash, &[centre.x, centre.y, axes.x_axis.x, axes.x_axis.y, feather, density, clears.into()])
}

/// With the values that version 1 lacks.
fn with_version2(hash: u64, level: &Contents) -> u64 {
    let mut hash = digest(hash, &[World::of(level).id()]);
    for stock in &level.stocks {
        let Recipe { min_radius, max_radius, rate, exponent, gap, max_spin } = stock.recipe;
        hash = numbers(hash, &[min_radius.into(), max_radius.into(), rate, exponent, gap, max_spin]);
        hash = digest(hash, &[stock.key.into(), stock.tag.map_or(0, |tag| u64::from(tag) | 1 << 32)]);
        for &(number, weight) in &stock.styles {
            hash = numbers(hash, &[number as f64, weight.unwrap_or(-1.0)]);
        }
    }
    for look in &level.styles {
        hash = digest(hash, &[look.key, look.tag, look.color].map(u64::from));
        for (_, field) in { look.solid }.fields().into_iter().filter(|_| level.kind.is_3d()) {
            hash = match field {
                Field::Number(value) => numbers(hash, &[(*value).into()]),
                Field::Whole(value) => numbers(hash, &[(*value).into()]),
            };
        }
    }
    for region in &level.regions {
        let slab = region.slab.map_or([0.0; 2], |slab| [slab.half, slab.feather]);
        hash = numbers(numbers(hash, &region.axes.z_axis.to_array()), &[region.centre.z, slab[0], slab[1]]);
        hash = digest(hash, &[region.populations]);
    }
    hash
}

/// The id of a placed rock and the key of a style come from this.
pub fn of_name(name: &str) -> u64 {
    name.bytes().fold(3, |hash, byte| digest(hash, &[byte.into()]))
}

/// What ids hold of a population's name: 0 for none. Names that differ in one letter never have the same.
pub fn of_population(name: &str) -> u32 {
    if name.is_empty() {
        0
    } else {
        1 + name.bytes().fold(0, |hash, byte| (hash * 10 + u32::from(byte)) % 1021)
    }
}
