//! The values that a level file gives, and the level that is built from them.

use super::{Level, Placed, World, hash};
use crate::asteroid::Style;
use crate::error::{Result, fail};
use crate::field::density::{Density, Picture, Region};
use crate::field::population::{Population, Recipe};
use crate::field::rock::Rock;
use crate::memory::push;

#[derive(Default)]
pub struct Contents {
    pub seed: u64,
    pub sector_size: f64,
    pub save_key: Option<String>,
    pub recipe: Option<Recipe>,
    pub styles: Vec<Style>,
    /// One for each style.
    pub weights: Vec<f64>,
    pub regions: Vec<Region>,
    pub pictures: Vec<Picture>,
    pub placed: Vec<Rock>,
}

impl Contents {
    pub fn recipe(&self) -> Recipe {
        self.recipe.unwrap_or(Recipe::NONE)
    }

    pub fn build(mut self) -> Result<Level> {
        if self.recipe.is_none() && !self.regions.is_empty() {
            return fail!(BadFile, "<level> has regions, but no <rocks> element to fill them");
        }
        let (recipe, content_hash) = (self.recipe(), hash::of_contents(&self));
        let (id, world) = (hash::with_save_key(&self).unwrap_or(content_hash), World::of(&self));
        if self.styles.is_empty() {
            push(&mut self.styles, full_size(Style::ROCKY))?;
            push(&mut self.weights, 1.0)?;
        }
        if recipe.rate > 0.0 && self.weights.iter().sum::<f64>() < 1e-30 {
            return fail!(BadFile, "<level> has only styles of weight 0, which leaves none for its <rocks>");
        }
        let density = Density::new(self.regions, self.pictures)?;
        let generated = if recipe.rate > 0.0 { recipe.max_radius } else { 0.0 };
        Ok(Level {
            seed: self.seed,
            sector_size: self.sector_size,
            is_3d: false,
            world,
            id,
            content_hash,
            bounds: self.placed.iter().fold(density.bounds(), |bounds, rock| bounds.union(&rock.bounds())),
            max_radius: self.placed.iter().map(|rock| rock.radius).fold(generated, f32::max),
            styles: self.styles,
            population: Population::new(self.seed, recipe, self.weights)?,
            density,
            placed: Placed::new(self.placed, self.seed, self.sector_size)?,
        })
    }
}

/// Every outline of such a style reaches the unit circle, so that a rock's radius is its true size.
pub fn full_size(style: Style) -> Style {
    Style { size_variation: 0.0, ..style }
}
