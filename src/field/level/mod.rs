//! A level: all that decides where the rocks are before players change them.

mod contents;
mod element;
mod files;
mod hash;
mod placed;
mod schema;
mod text;
mod world;
mod xml;

pub use files::{Source, blame_file, read_file};
pub use placed::Marks;
pub use schema::picture_names;
pub use world::World;

use super::density::Density;
use super::geometry::{Cells, Rect, Sector};
use super::population::Population;
use super::rock::{Id, Rock};
use crate::asteroid::Style;
use placed::Placed;

/// `BolideFieldOptions` describes the fields.
pub struct Limits {
    pub file_bytes: usize,
    pub regions: usize,
    pub placed_rocks: usize,
    pub pixels: usize,
}

pub struct Level {
    pub seed: u64,
    pub sector_size: f64,
    pub is_3d: bool,
    pub world: World,
    /// What saves of version 1 name as their level.
    pub id: u64,
    /// Differs between any two levels that have different rocks.
    pub content_hash: u64,
    /// Holds the centre of every rock.
    pub bounds: Rect,
    pub max_radius: f32,
    pub styles: Vec<Style>,
    pub population: Population,
    pub density: Density,
    pub placed: Placed,
}

impl Level {
    /// The side of a square, or in 3D of a cube, that holds about so many rocks. Infinite if there are none.
    pub fn side_holding(&self, count: f64, min_radius: f32) -> f64 {
        let rate: f64 = self.population.from(min_radius).iter().map(|class| class.rate).sum();
        // The sum of no classes is -0.
        (count / rate.abs()).sqrt()
    }

    pub fn max_generated_radius(&self) -> f32 {
        self.population.recipe.max_radius
    }

    /// What saves hold in place of a style's number.
    pub fn style_key(&self, number: u32) -> u32 {
        number
    }

    /// The number of a saved rock's style. If that was removed from the level, it has the first one.
    #[inline]
    pub fn style_of_key(&self, key: u32, _: &Rock) -> u32 {
        if (key as usize) < self.style_count() { key } else { 0 }
    }

    pub fn flat_style(&self, number: u32) -> &Style {
        &self.styles[number as usize]
    }

    pub fn style_count(&self) -> usize {
        self.styles.len()
    }

    /// What the rock with this id is like, if the level has it. That is quick to say, but whether it has it is not.
    pub fn draft(&self, id: Id) -> Option<Rock> {
        match id.kind() {
            Id::GENERATED => self.population.draft(id),
            _ => self.placed.get(id),
        }
    }

    /// The sector in which the rock with this id starts.
    pub fn home(&self, id: Id) -> Option<Sector> {
        let side = self.sector_size;
        let home = match id.kind() {
            Id::ADDED => id.added_in(side),
            Id::GENERATED => Sector::of(self.population.candidate(id)?.0.position, side),
            _ => Sector::of(self.placed.get(id)?.position, side),
        };
        Some(home).filter(|&home| Cells::world(side).holds(home))
    }
}
