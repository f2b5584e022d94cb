//! The candidates for rocks. Users store seeds and ids, so nothing here may change a result.
//!
//! Candidates are a Poisson process over the plane, the radius and a threshold. One is real where the density
//! is above its threshold. Radii are cut into classes an octave wide and thresholds into bands, and each pair
//! of a class and a band has a grid of hashed cells. A Poisson count of uniform points in each cell makes a
//! process in which no grid shows, whatever the size of the cells.

use crate::error::Result;
use crate::field::density::MAX_DENSITY;
use crate::field::rock::{Id, Rock, digest};
use crate::math::random::mix;
use crate::memory::push;
use glam::{DVec2, DVec3, Vec3};
use std::f64::consts::PI;

/// The densities at which bands meet. A query scans only the bands that the density reaches.
const BANDS: [f64; 9] =
    [0.0, 1.0 / 1048576.0, 1.0 / 16384.0, 1.0 / 256.0, 1.0 / 16.0, 1.0, 4.0, 16.0, MAX_DENSITY];

/// The straight pieces in which a class's distribution of radii is inverted.
const PIECES: usize = 32;

/// A grid with larger cells would put a rock in fewer than one world in a million.
const MAX_CELL: f64 = 1e18;

/// The most that is added for the candidates that lose a conflict.
const MAX_MAKEUP: f64 = 0.05;

/// The mean number of points in a cell.
pub const MEAN: f64 = 3.0;

/// The chance of at most 0, 1, 2 … points in a cell, in parts of 2^32.
const AT_MOST: [u32; 16] = {
    // e^-MEAN
    let (mut term, mut sum, mut count, mut table) = (0.049787068367863944, 0.0, 0, [0; 16]);
    while count < table.len() {
        sum += term;
        table[count] = (sum * 4294967296.0) as u32;
        count += 1;
        term *= MEAN / count as f64;
    }
    table
};

/// A cell's hash, from which its points follow.
#[derive(Clone, Copy)]
pub struct Cell(u64);

impl Cell {
    #[inline]
    pub fn new(seed: u64, [x, y]: [i64; 2]) -> Self {
        Self(digest(seed, &[y as u64, x as u64]))
    }

    #[inline]
    pub fn count(self) -> u64 {
        AT_MOST.iter().map(|&chance| u32::from(self.0 as u32 >= chance)).sum::<u32>().into()
    }

    /// A point's own hash, and its place in the cell from 0 to 1.
    #[inline]
    pub fn point(self, slot: u64) -> (u64, DVec2) {
        let key = mix(self.0.wrapping_add(slot));
        (key, units(key))
    }
}

/// Two numbers from 0 up to 1.
#[inline]
pub fn units(bits: u64) -> DVec2 {
    DVec2::new(f64::from(bits as u32), f64::from((bits >> 32) as u32)) * (1.0 / 4294967296.0)
}

/// The level's `<rocks>` element.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub min_radius: f32,
    pub max_radius: f32,
    /// Rocks in a square metre at density 1.
    pub rate: f64,
    pub exponent: f64,
    pub gap: f64,
    pub max_spin: f64,
}

impl Recipe {
    pub const NONE: Self =
        Self { min_radius: 1.0, max_radius: 1.0, rate: 0.0, exponent: 0.0, gap: 0.0, max_spin: 0.0 };

    /// The integral of the power law from 1 to `ratio`, a ratio of radii.
    fn integral(&self, ratio: f64) -> f64 {
        let (power, log) = (1.0 - self.exponent, libm::log(ratio));
        if power == 0.0 { log } else { libm::expm1(power * log) / power }
    }

    fn ratio(&self, integral: f64) -> f64 {
        let power = 1.0 - self.exponent;
        libm::exp(if power == 0.0 { integral } else { libm::log1p(power * integral) / power })
    }
}

pub struct Grid {
    /// The class times 8, plus the band.
    pub number: u8,
    pub seed: u64,
    pub side: f64,
    /// The band's thresholds.
    pub from: f64,
    pub width: f64,
}

pub struct Class {
    /// At equal steps of chance.
    radii: [f32; PIECES + 1],
    /// Candidates in a square metre at density 1.
    pub rate: f64,
    pub grids: Vec<Grid>,
}

impl Class {
    pub fn max_radius(&self) -> f64 {
        self.radii[PIECES].into()
    }

    #[inline]
    pub fn radius(&self, unit: f64) -> f32 {
        let place = unit * PIECES as f64;
        let piece = place as u32 as usize % PIECES;
        let (from, to) = (f64::from(self.radii[piece]), f64::from(self.radii[piece + 1]));
        (from + (to - from) * (place - piece as f64)) as f32
    }

    /// A candidate and its threshold.
    #[inline(always)]
    pub fn draw(&self, grid: &Grid, [x, y]: [i64; 2], cell: Cell, slot: u64) -> (Candidate, f64) {
        let (key, within) = cell.point(slot);
        let position = ((DVec2::new(x as f64, y as f64) + within) * grid.side).extend(0.0);
        let DVec2 { x: size, y: rank } = units(mix(key));
        let id = Id::generated(grid.number, [x, y], slot);
        (Candidate { id, key, position, radius: self.radius(size) }, grid.from + grid.width * rank)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Candidate {
    pub id: Id,
    pub key: u64,
    pub position: DVec3,
    pub radius: f32,
}

impl Candidate {
    #[inline]
    pub fn is_within(&self, gap: f64, position: DVec3, radius: f32) -> bool {
        let apart = f64::from(self.radius) + f64::from(radius) + gap;
        self.position.distance_squared(position) < apart * apart
    }

    /// The larger wins, and among equals the hash decides.
    #[inline]
    pub fn beats(&self, other: &Self, gap: f64) -> bool {
        self.is_within(gap, other.position, other.radius)
            && (self.radius, self.key, self.id) > (other.radius, other.key, other.id)
    }
}

pub struct Population {
    pub recipe: Recipe,
    /// The smallest first.
    pub classes: Vec<Class>,
    /// The share of candidates that lose a conflict, for each unit of density.
    loss: f64,
    /// The running sum of the styles' weights.
    weights: Vec<f64>,
}

impl Population {
    /// `weights` has one for each style, and they are not all 0.
    pub fn new(seed: u64, recipe: Recipe, mut weights: Vec<f64>) -> Result<Self> {
        for index in 1..weights.len() {
            weights[index] += weights[index - 1];
        }
        let mut population = Self { recipe, classes: classes(&recipe)?, loss: 0.0, weights };
        population.loss = population.loss();
        let edges = BANDS.map(|density| population.threshold(density));
        for (class, number) in population.classes.iter_mut().zip((0..=u8::MAX).step_by(8)) {
            for (edges, band) in edges.windows(2).zip(0..) {
                let (number, from, width) = (number + band, edges[0], edges[1] - edges[0]);
                let side = (MEAN / (class.rate * width)).sqrt();
                if side < MAX_CELL {
                    let seed = digest(0, &[seed, number.into()]);
                    push(&mut class.grids, Grid { number, seed, side, from, width })?;
                }
            }
        }
        Ok(population)
    }

    /// Each pair in conflict loses one, which is the rate times π(E[s²] + E[s]²) for radii s with half the gap.
    fn loss(&self) -> f64 {
        let (mut sum, mut squares) = (0.0, 0.0);
        for class in &self.classes {
            for piece in 0..PIECES {
                let size =
                    f64::from(class.radius((piece as f64 + 0.5) / PIECES as f64)) + self.recipe.gap / 2.0;
                sum += class.rate / PIECES as f64 * size;
                squares += class.rate / PIECES as f64 * size * size;
            }
        }
        if sum > 0.0 { PI * (squares + sum * sum / self.recipe.rate) } else { 0.0 }
    }

    /// Candidates below this are real. It is a little over the density, to make up for those that will lose.
    #[inline]
    pub fn threshold(&self, density: f64) -> f64 {
        density * (1.0 + (self.loss * density).min(MAX_MAKEUP))
    }

    /// A density whose rocks take about as long to place as this one's, which may fill little of its top band.
    pub fn effort(density: f64) -> f64 {
        density.max(BANDS.into_iter().find(|&edge| edge >= density).unwrap_or(MAX_DENSITY) / 4.0)
    }

    /// The classes that hold rocks of at least this radius.
    pub fn from(&self, min_radius: f32) -> &[Class] {
        &self.classes[self.classes.partition_point(|class| class.max_radius() < min_radius.into())..]
    }

    /// The one that has this id, and its threshold.
    #[inline]
    pub fn candidate(&self, id: Id) -> Option<(Candidate, f64)> {
        let (number, slot) = id.grid_and_slot();
        let class = self.classes.get(usize::from(number / 8))?;
        let grid = class.grids.iter().find(|grid| grid.number == number)?;
        let cell = Cell::new(grid.seed, id.cell());
        (slot < cell.count()).then(|| class.draw(grid, id.cell(), cell, slot))
    }

    /// The rock that the candidate with this id is, if it is one.
    pub fn draft(&self, id: Id) -> Option<Rock> {
        self.candidate(id).map(|(candidate, _)| self.rock(&candidate))
    }

    #[inline]
    pub fn rock(&self, candidate: &Candidate) -> Rock {
        let seed = mix(!candidate.key);
        let looks = mix(seed);
        let unit = |shift: u32| f64::from((looks >> shift) as u32 & 0x1f_ffff) / f64::from(1 << 21);
        let slowing = (self.recipe.min_radius / candidate.radius).sqrt();
        let pick = unit(42) * self.weights[self.weights.len() - 1];
        Rock {
            id: candidate.id,
            seed,
            position: candidate.position,
            radius: candidate.radius,
            rotation: (unit(0) * 2.0 * PI) as f32,
            spin: Vec3::new(0.0, 0.0, ((unit(21) * 2.0 - 1.0) * self.recipe.max_spin) as f32 * slowing),
            style: self.weights.partition_point(|&sum| sum <= pick) as u32,
            ..Rock::default()
        }
    }
}

fn classes(recipe: &Recipe) -> Result<Vec<Class>> {
    let (least, most) = (f64::from(recipe.min_radius), f64::from(recipe.max_radius));
    let (mut classes, mut from) = (Vec::new(), least);
    while recipe.rate > 0.0 && (from < most || classes.is_empty()) {
        let to = most.min(2.0 * from);
        let within = recipe.integral(to / from);
        let mut radii = std::array::from_fn(|piece| {
            (from * recipe.ratio(within * piece as f64 / PIECES as f64)).clamp(from, to) as f32
        });
        radii[PIECES] = to as f32;
        let share = match least < most {
            true => libm::pow(from / least, 1.0 - recipe.exponent) * within / recipe.integral(most / least),
            false => 1.0,
        };
        push(&mut classes, Class { radii, rate: recipe.rate * share, grids: Vec::new() })?;
        from = to;
    }
    Ok(classes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_share_the_rate_by_the_power_law() {
        // Of radii from 1 to 8 that go as 1 / r², the octaves hold 4, 2 and 1 parts in 7.
        let recipe = Recipe { min_radius: 1.0, max_radius: 8.0, rate: 7.0, exponent: 2.0, ..Recipe::NONE };
        let classes = classes(&recipe).unwrap();
        assert_eq!(classes.len(), 3);
        for (class, (rate, median)) in
            classes.iter().zip([(4.0, 4.0 / 3.0), (2.0, 8.0 / 3.0), (1.0, 16.0 / 3.0)])
        {
            assert!((class.rate - rate).abs() < 1e-12 && (class.radius(0.5) - median).abs() < 1e-6);
        }
    }

    #[test]
    fn a_cell_holds_a_poisson_count() {
        let counts = Vec::from_iter((0..100_000).map(|x| Cell::new(1, [x, 0]).count() as f64));
        let mean = counts.iter().sum::<f64>() / 1e5;
        let variance = counts.iter().map(|count| (count - mean) * (count - mean)).sum::<f64>() / 1e5;
        assert!((mean - MEAN).abs() < 0.02 && (variance - MEAN).abs() < 0.05, "{mean}, {variance}");
    }
}
