//! The values that a level file gives, and the level that is built from them.

use super::text::Text;
use super::{Level, Look, Placed, World, hash};
use crate::error::{Error, Result};
use crate::field::density::{Density, Picture, Region};
use crate::field::geometry::Rect;
use crate::field::population::{Kind, Plan, Population, Recipe, Share};
use crate::field::rock::Rock;
use crate::memory::{collect, push};

/// A `<rocks>` element.
pub struct Stock {
    /// Empty if it has none.
    pub name: String,
    /// What ids hold of the name.
    pub key: u32,
    /// Where it is in the file.
    pub at: usize,
    pub recipe: Recipe,
    /// None if its rocks have their styles'.
    pub tag: Option<u32>,
    /// The numbers of its styles, each with a weight if it gives one. Empty for all of the level's.
    pub styles: Vec<(usize, Option<f64>)>,
}

#[derive(Default)]
pub struct Contents {
    pub kind: Kind,
    pub seed: u64,
    pub sector_size: f64,
    pub save_key: Option<String>,
    pub stocks: Vec<Stock>,
    pub styles: Vec<Look>,
    pub regions: Vec<Region>,
    pub pictures: Vec<Picture>,
    pub placed: Vec<Rock>,
}

impl Stock {
    fn shares(&self, styles: &[Look]) -> Result<Vec<Share>> {
        let share = |number: usize, weight: f64| {
            let Look { key, tag, .. } = styles[number];
            Share { style: number as u32, key, tag: self.tag.unwrap_or(tag), weight }
        };
        let listed = self.styles.iter().map(|&(number, weight)| {
            share(number, weight.or(Some(styles[number].weight).filter(|&own| own > 0.0)).unwrap_or(1.0))
        });
        let all = (0..styles.len()).filter(|_| self.styles.is_empty()).map(|at| share(at, styles[at].weight));
        collect(listed.chain(all).filter(|share| share.weight > 0.0))
    }
}

impl Contents {
    /// That of a level of version 1.
    pub fn recipe(&self) -> Recipe {
        self.stocks.first().map_or(Recipe::NONE, |stock| stock.recipe)
    }

    /// `root` is where `<level>` is in the text.
    pub fn build(mut self, text: &Text, root: usize) -> Result<Level> {
        let (content_hash, is_3d) = (hash::of_contents(&self), self.kind.is_3d());
        let (id, world) = (hash::with_save_key(&self).unwrap_or(content_hash), World::of(&self));
        if self.styles.is_empty() {
            push(&mut self.styles, Look::default())?;
        }
        let density = Density::new(self.regions, self.pictures, is_3d)?;
        let (mut populations, mut class_offsets, mut classes) = (Vec::new(), Vec::new(), 0);
        for (stock, index) in self.stocks.iter().zip(0..) {
            let (&Stock { key, recipe, .. }, shares) = (stock, stock.shares(&self.styles)?);
            if recipe.rate > 0.0 && shares.iter().map(|share| share.weight).sum::<f64>() < 1e-30 {
                return match stock.styles.is_empty() {
                    true => text.refuse(
                        root,
                        format_args!(
                            "<level> has only styles of weight 0, which leaves none for its <rocks>"
                        ),
                    ),
                    false => text.refuse(stock.at, format_args!("<rocks> has only styles of weight 0")),
                };
            }
            let (bounds, peak) = density.outline(1 << index);
            let plan =
                Plan { kind: self.kind, level_seed: self.seed, index, key, recipe, shares, bounds, peak };
            let population = Population::new(plan)
                .map_err(|error: Error| text.locate(stock.at, error.within("<rocks> ")))?;
            push(&mut class_offsets, classes)?;
            classes += population.classes.len();
            push(&mut populations, population)?;
        }
        let largest = || populations.iter().filter_map(|it| Some((it, it.classes.last()?)));
        let max_generated_radius = largest().map(|(_, class)| class.max_radius() as f32).fold(0.0, f32::max);
        let bounds = self.placed.iter().fold(density.bounds, |bounds, rock| bounds.union(&rock.bounds()));
        Ok(Level {
            seed: self.seed,
            sector_size: self.sector_size,
            kind: self.kind,
            is_3d,
            world,
            id,
            content_hash,
            bounds: if is_3d || bounds == Rect::EMPTY { bounds } else { bounds.flat() },
            max_radius: self.placed.iter().map(|rock| rock.radius).fold(max_generated_radius, f32::max),
            max_generated_radius,
            margin: largest().map(|(population, class)| population.margin(class)).fold(0.0, f64::max),
            styles: self.styles,
            populations,
            class_offsets,
            density,
            placed: Placed::new(self.placed, self.seed, self.sector_size)?,
        })
    }
}
