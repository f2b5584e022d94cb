//! The candidates for rocks. Users store seeds and ids, so nothing here may change a result.
//!
//! A population's candidates are a Poisson process over space, the radius and a threshold. One is real where the
//! density is above its threshold. Radii are cut into classes and thresholds into bands, and each pair of a class
//! and a band has a grid.

mod cell;
mod grid;
mod looks;
mod sizes;

pub use cell::{Cell, units};
pub use grid::{Grid, Kind, Lists, Point};
pub use looks::Share;
pub use sizes::{Class, Recipe};

use super::density::MAX_DENSITY;
use super::geometry::{Rect, SLACK};
use super::id::Id;
use super::rock::Rock;
use super::work::Work;
use crate::error::{Result, fail};
use crate::math::random::mix;
use crate::memory::{push, reserved};
use glam::{DVec3, Vec3};
use std::f64::consts::PI;

/// Each has a bit in a mask.
pub const MAX_POPULATIONS: usize = 64;

/// The densities at which the bands of version 1 meet. A query scans only the bands that the density reaches.
const BANDS: [f64; 9] =
    [0.0, 1.0 / 1048576.0, 1.0 / 16384.0, 1.0 / 256.0, 1.0 / 16.0, 1.0, 4.0, 16.0, MAX_DENSITY];

/// A grid with larger cells would put a rock in fewer than one world in a million.
const MAX_CELL: f64 = 1e18;

/// The most that is added for the candidates that lose a conflict.
const MAX_MAKEUP: f64 = 0.05;

/// In version 2, the real candidates together are no larger than this share of space. Up to about 1.2, more of them
/// give more rocks, whatever their sizes. Beyond that, a new large rock may push out more small ones than arrive.
const MAX_COVER: f64 = 0.8;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub id: Id,
    pub key: u64,
    pub position: DVec3,
    pub radius: f32,
    /// Its place in the level's list.
    pub population: u32,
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

/// What a level says of a population.
pub struct Plan {
    pub kind: Kind,
    pub level_seed: u64,
    /// Its place in the level's list.
    pub index: u32,
    /// What ids hold of its name: below 1024.
    pub key: u32,
    pub recipe: Recipe,
    /// Not empty if it has rocks. Every weight is above 0.
    pub shares: Vec<Share>,
    /// Holds the centres of its rocks.
    pub bounds: Rect,
    /// Its density is nowhere higher.
    pub peak: f64,
}

pub struct Population {
    pub plan: Plan,
    /// The smallest first.
    pub classes: Vec<Class>,
    /// For each class, the sums over it and the larger ones of the rate times 1, m, m² and m³, for m twice the margin.
    loads: Vec<[f64; 4]>,
    /// The share of candidates that lose a conflict, for each unit of density.
    loss: f64,
    /// No threshold above this is real.
    pub full: f64,
}

impl Population {
    pub fn new(plan: Plan) -> Result<Self> {
        let (kind, rate, mut classes) = (plan.kind, plan.recipe.rate, plan.recipe.classes(plan.kind)?);
        // Each pair in conflict loses one.
        let [sum, squares, cubes] = plan.recipe.moments(&classes);
        let (cover, loss) = match kind.is_3d() {
            _ if sum <= 0.0 => (0.0, 0.0),
            false => (PI * squares, PI * (squares + sum * sum / rate)),
            true => (PI * cubes * 4.0 / 3.0, PI * (cubes * 4.0 / 3.0 + 4.0 * sum * (squares / rate))),
        };
        let full = if kind == Kind::Version1 { f64::INFINITY } else { MAX_COVER / cover };
        let mut population = Self { plan, classes: Vec::new(), loads: reserved(classes.len())?, loss, full };
        let mut sums = [0.0; 4];
        for class in classes.iter_mut().rev() {
            class.grids = population.grids(class)?;
            let mut term = class.rate;
            for sum in &mut sums {
                (*sum, term) = (*sum + term, term * 2.0 * population.margin(class));
            }
            population.loads.insert(0, sums);
        }
        Ok(Self { classes, ..population })
    }

    fn grids(&self, class: &Class) -> Result<Vec<Grid>> {
        let (&Plan { kind, level_seed, key, bounds, peak, .. }, mut grids) = (&self.plan, Vec::new());
        if kind == Kind::Version1 {
            for (edges, band) in BANDS.windows(2).zip(0..) {
                let edges = [edges[0], edges[1]].map(|density| self.threshold(density));
                let grid = Grid::of_version1(level_seed, class.number * 8 + band, class.rate, edges);
                if grid.side < MAX_CELL {
                    push(&mut grids, grid)?;
                }
            }
            return Ok(grids);
        }
        let numbers = (0..32).rev().map(|band| key << 10 | class.number << 5 | band);
        let all = numbers.filter_map(|number| Grid::of_version2(kind, level_seed, number));
        for grid in all.take_while(|grid| grid.from < self.limit(class, peak)) {
            let area = bounds.grown(SLACK);
            if kind.is_3d() && !Id::tells_apart(grid.cells(&area)) {
                return fail!(
                    BadFile,
                    "has too many rocks for how far its regions reach, so their ids would repeat; lower per-km3 or \
                     the density, or give the distant or dense regions a <rocks> of their own"
                );
            }
            // The sparsest bands have no point in the regions, and no query need look at them.
            if !grids.is_empty() || !grid.each(&area, f64::MAX, &Work::new(256), |_| false) {
                push(&mut grids, grid)?;
            }
        }
        Ok(grids)
    }

    /// It is a little over the density, to make up for the candidates that will lose.
    #[inline]
    fn threshold(&self, density: f64) -> f64 {
        (density * (1.0 + (self.loss * density).min(MAX_MAKEUP))).min(self.full)
    }

    /// The points of a class whose thresholds are below this are real.
    #[inline]
    pub fn limit(&self, class: &Class, density: f64) -> f64 {
        self.threshold(density) * if self.plan.kind == Kind::Version1 { 1.0 } else { class.rate }
    }

    /// A density whose rocks take about as long to place as this one's, which may fill little of its top band.
    pub fn effort(&self, density: f64) -> f64 {
        let top = || BANDS.into_iter().find(|&edge| edge >= density).unwrap_or(MAX_DENSITY);
        if self.plan.kind == Kind::Version1 { density.max(top() / 4.0) } else { density.min(self.full) }
    }

    /// How far from a tile a candidate of this class can be, and still beat a rock that touches the tile.
    #[inline]
    pub fn margin(&self, class: &Class) -> f64 {
        3.0 * class.max_radius() + self.plan.recipe.gap + SLACK
    }

    /// The place of the first class that holds rocks of at least this radius.
    #[inline]
    pub fn first_class(&self, min_radius: f32) -> usize {
        self.classes.partition_point(|class| class.max_radius() < min_radius.into())
    }

    /// Candidates in a square or cubic metre at density 1, in the classes that hold rocks of at least this radius.
    pub fn rate(&self, min_radius: f32) -> f64 {
        self.classes[self.first_class(min_radius)..].iter().fold(0.0, |sum, class| sum + class.rate)
    }

    /// The candidates that matter at density 1 to a tile of this size, and apart from them those that matter to any
    /// point.
    #[inline]
    pub fn load(&self, first_class: usize, size: DVec3) -> (f64, f64) {
        let [rate, once, twice, thrice] = self.loads[first_class];
        let DVec3 { x, y, z } = size.min(self.plan.bounds.size());
        match self.plan.kind.is_3d() {
            false => (rate * x * y + once * (x + y), twice),
            true => (rate * x * y * z + once * (x * y + y * z + z * x) + twice * (x + y + z), thrice),
        }
    }

    #[inline]
    pub fn candidate(&self, class: &Class, grid: &Grid, point: &Point) -> Candidate {
        let (id, radius) = (grid.id(point), class.radius(point.size));
        Candidate { id, key: point.key, position: point.position, radius, population: self.plan.index }
    }

    /// The candidate that has this id, which is one of this population's, with its class and its threshold.
    #[inline]
    pub fn find(&self, id: Id) -> Option<(Candidate, &Class, f64)> {
        let number = id.grid();
        let octave = if self.plan.kind == Kind::Version1 { number / 8 } else { number / 32 % 32 };
        let class = self.classes.get(octave.checked_sub(self.classes.first()?.number)? as usize)?;
        let grid = match self.plan.kind {
            Kind::Version1 => *class.grids.iter().find(|grid| grid.number == number)?,
            kind => Grid::of_version2(kind, self.plan.level_seed, number)?,
        };
        let point = grid.find(id, self.middle())?;
        Some((self.candidate(class, &grid, &point), class, point.threshold))
    }

    /// What the cells in ids are near to.
    pub fn middle(&self) -> DVec3 {
        if self.plan.bounds == Rect::EMPTY { DVec3::ZERO } else { self.plan.bounds.centre() }
    }

    #[inline]
    pub fn rock(&self, candidate: &Candidate) -> Rock {
        let (&Candidate { id, key, position, radius, .. }, plan) = (candidate, &self.plan);
        let seed = mix(!key);
        let bits = mix(seed);
        let unit = |shift: u32| f64::from((bits >> shift) as u32 & 0x1f_ffff) / f64::from(1 << 21);
        let slowing = (plan.recipe.min_radius / radius).sqrt();
        let speed = ((unit(21) * 2.0 - 1.0) * plan.recipe.max_spin) as f32 * slowing;
        let &Share { style, tag, .. } = match plan.kind {
            Kind::Version1 => looks::by_place(&plan.shares, unit(42)),
            _ => looks::by_race(&plan.shares, !bits),
        };
        let rock = Rock { id, seed, position, radius, style, tag, ..Rock::default() };
        if plan.kind.is_3d() {
            let (orientation, axis) = looks::tumble(bits);
            Rock { orientation, spin: axis * speed, ..rock }
        } else {
            Rock { rotation: (unit(0) * 2.0 * PI) as f32, spin: Vec3::new(0.0, 0.0, speed), ..rock }
        }
    }
}
