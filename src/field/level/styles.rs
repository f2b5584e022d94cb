//! A level's styles, and how saves and games find them.

use super::Level;
use crate::field::population::Kind;
use crate::field::rock::Rock;
use crate::{asteroid, asteroid3d};

pub const WHITE: u32 = u32::MAX;

/// A `<style>` element.
pub struct Look {
    /// Empty if it has none.
    pub name: String,
    /// It stays the same when other styles are added or removed. In version 1 it is the style's number.
    pub key: u32,
    pub tag: u32,
    /// As 0xAABBGGRR.
    pub color: u32,
    pub weight: f64,
    /// The level's dimensions say which of these two it gave.
    pub flat: asteroid::Style,
    pub solid: asteroid3d::Style,
}

/// Every outline of such a style reaches the unit circle, so that a rock's radius is its true size.
pub fn full_size(style: asteroid::Style) -> asteroid::Style {
    asteroid::Style { size_variation: 0.0, ..style }
}

impl Default for Look {
    fn default() -> Self {
        let (flat, solid) = (full_size(asteroid::Style::ROCKY), asteroid3d::Style::ROCKY);
        Self { name: String::new(), key: 0, tag: 0, color: WHITE, weight: 1.0, flat, solid }
    }
}

impl Level {
    pub fn style_count(&self) -> usize {
        self.styles.len()
    }

    pub fn flat_style(&self, number: u32) -> &asteroid::Style {
        &self.styles[number as usize].flat
    }

    pub fn solid_style(&self, number: u32) -> &asteroid3d::Style {
        &self.styles[number as usize].solid
    }

    #[inline]
    pub fn style_color(&self, number: u32) -> u32 {
        self.styles[number as usize].color
    }

    /// What saves hold in place of a style's number.
    #[inline]
    pub fn style_key(&self, number: u32) -> u32 {
        if self.kind == Kind::Version1 { number } else { self.styles[number as usize].key }
    }

    /// The number of a saved rock's style. If that was removed from the level, the rock has the style that the level
    /// gives it now, or else the first. In version 1 it has the first.
    #[inline]
    pub fn style_of_key(&self, key: u32, rock: &Rock) -> u32 {
        if self.kind == Kind::Version1 {
            return if (key as usize) < self.styles.len() { key } else { 0 };
        }
        let found = self.styles.iter().position(|style| style.key == key);
        found.map_or_else(|| self.draft(rock.id).map_or(0, |draft| draft.style), |number| number as u32)
    }

    /// The numbers of the styles that have this name and this tag, as far as those are given.
    pub fn find_styles(&self, name: Option<&str>, tag: Option<u32>) -> impl Iterator<Item = u32> {
        let fits = move |style: &Look| {
            name.is_none_or(|it| it == style.name) && tag.is_none_or(|it| it == style.tag)
        };
        self.styles.iter().zip(0..).filter(move |(style, _)| fits(style)).map(|(_, number)| number)
    }
}
