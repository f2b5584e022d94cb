//! The values of a level that decide which rock an id means. Saves outlive an edit to any other value.

use super::contents::Contents;
use crate::error::{Result, fail};
use crate::field::population::{Kind, Recipe};
use crate::field::rock::digest;
use std::fmt;

/// How the level's file spells the values after the seed, and the factor to its unit.
const NAMES: [(&str, f64); 6] = [
    ("sector-size", 1.0),
    ("min-radius", 1.0),
    ("max-radius", 1.0),
    ("per-km2", 1e6),
    ("exponent", 1.0),
    ("gap", 1.0),
];

/// Users store these, so their order and their hashes never change.
#[derive(Clone, Copy, PartialEq)]
pub struct World {
    /// The seed, and then the bits of those in `NAMES`. Version 2 has 0 after the sector size, but for the number
    /// of dimensions in place of the rate.
    pub values: [u64; 7],
    /// A hash of the save key, or 0 for none.
    pub key: u32,
}

impl World {
    pub(super) fn of(level: &Contents) -> Self {
        let recipe = Some(level.recipe()).filter(|recipe| recipe.rate > 0.0).unwrap_or(Recipe::NONE);
        let Recipe { min_radius, max_radius, rate, exponent, gap, .. } = recipe;
        // Adding 0 turns -0 into 0.
        let numbers = match level.kind {
            Kind::Version1 => {
                [level.sector_size, min_radius.into(), max_radius.into(), rate, exponent + 0.0, gap + 0.0]
            }
            kind => [level.sector_size, 0.0, 0.0, if kind.is_3d() { 3.0 } else { 2.0 }, 0.0, 0.0],
        };
        let mut values = [level.seed; 7];
        values[1..].copy_from_slice(&numbers.map(f64::to_bits));
        let hash = |key: &String| key.bytes().fold(2, |hash, byte| digest(hash, &[byte.into()])) as u32 | 1;
        Self { values, key: level.save_key.as_ref().map_or(0, hash) }
    }

    fn version_and_dimensions(&self) -> [f64; 2] {
        if self.values[2] == 0 { [2.0, f64::from_bits(self.values[4])] } else { [1.0, 2.0] }
    }

    pub fn id(&self) -> u64 {
        digest(2, &self.values)
    }

    /// Adding a key or taking it away changes nothing. Only another key does.
    pub fn accepts_key(&self, key: u32) -> bool {
        key == self.key || key == 0 || self.key == 0
    }

    /// Whether what was saved in that world can be used in this one. A world with no generated rocks may gain some.
    pub fn check_saved(&self, saved: &Self) -> Result {
        let (was, is) = (saved.version_and_dimensions(), self.version_and_dimensions());
        let compared = if saved.values[4] == 0 && was[1] == is[1] { 2 } else { self.values.len() };
        if self.values[..compared] == saved.values[..compared] && self.accepts_key(saved.key) {
            return Ok(());
        }
        let differences = fmt::from_fn(|out| {
            if saved.values[0] != self.values[0] {
                write!(out, "; seed was {} and is now {}", saved.values[0], self.values[0])?;
            }
            for (at, name) in ["version", "dimensions"].into_iter().enumerate() {
                if was[at] != is[at] && compared > 2 {
                    write!(out, "; {name} was {} and is now {}", was[at], is[at])?;
                }
            }
            for (at, (name, factor)) in (1..if was == is { compared } else { 2 }).zip(NAMES) {
                if saved.values[at] != self.values[at] {
                    let [was, is] = [saved, self].map(|it| (f64::from_bits(it.values[at]) * factor) as f32);
                    write!(out, "; {name} was {was} and is now {is}")?;
                }
            }
            out.write_str(if self.accepts_key(saved.key) { "" } else { "; save-key has changed" })
        });
        fail!(BadFile, "the saves belong to another world{differences}")
    }
}
