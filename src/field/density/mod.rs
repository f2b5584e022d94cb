//! How thickly a population's rocks lie at each place: the sum of the regions that add, less the strongest that clears.

mod line;
mod noise;
mod picture;
mod pixels;
mod region;

pub use line::Line;
pub use noise::{MAX_OCTAVES, Noise};
pub use picture::Picture;
pub use pixels::{Layout, Pixels, other_format};
pub use region::{Fill, Region, Shape, Slab};

use super::geometry::Rect;
use super::tree::Tree;
use super::work::Work;
use crate::error::Result;
use glam::DVec3;

/// Sums are cut off here.
pub const MAX_DENSITY: f64 = 64.0;

/// Sums are kept as integers of this unit, so that their order doesn't matter.
const UNIT: f64 = 1.0 / (1u64 << 40) as f64;

/// The steps of [`Work`] that one region costs.
const REGION_STEPS: i64 = 4;

/// Every value in an area lies from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    fn times(self, other: Self) -> Self {
        Self { low: self.low * other.low, high: self.high * other.high }
    }
}

pub struct Density {
    regions: Vec<Region>,
    pub pictures: Vec<Picture>,
    tree: Tree,
    is_3d: bool,
    /// Outside this the density is 0.
    pub bounds: Rect,
}

#[derive(Default)]
struct Sum {
    added: i64,
    cleared: f64,
}

impl Sum {
    fn take(&mut self, region: &Region, weight: f64) {
        if region.clears {
            self.cleared = self.cleared.max(region.density * weight);
        } else {
            self.added = self.added.saturating_add((region.density * weight / UNIT) as i64);
        }
    }

    fn total(&self) -> f64 {
        (self.added as f64 * UNIT).min(MAX_DENSITY) * (1.0 - self.cleared)
    }
}

/// The places of the bits that are set.
#[inline]
pub fn members(mut mask: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let member = Some(mask.trailing_zeros()).filter(|_| mask != 0);
        mask &= mask.wrapping_sub(1);
        member
    })
}

impl Density {
    pub fn new(regions: Vec<Region>, pictures: Vec<Picture>, is_3d: bool) -> Result<Self> {
        let mut tree = Tree::default();
        tree.set(regions.iter().map(Region::bound))?;
        let density = Self { regions, pictures, tree, is_3d, bounds: Rect::EMPTY };
        Ok(Self { bounds: density.outline(u64::MAX).0, ..density })
    }

    /// Outside this box, the populations of a mask have no density. Inside, none has more than this.
    pub fn outline(&self, mask: u64) -> (Rect, f64) {
        let adding = self.regions.iter().filter(|region| !region.clears && region.populations & mask != 0);
        let (bounds, peak) = adding.fold((Rect::EMPTY, 0.0), |(bounds, peak), region| {
            (bounds.union(&self.seen(&region.bound().rect)), peak + region.density)
        });
        (bounds, (peak * (1.0 + region::ROUNDING)).min(MAX_DENSITY))
    }

    #[inline]
    fn seen(&self, area: &Rect) -> Rect {
        if self.is_3d { *area } else { area.flat() }
    }

    /// The mask of the populations that may have some density in an area.
    pub fn present(&self, area: &Rect, work: &Work) -> u64 {
        let mut mask = 0;
        self.near(u64::MAX, area, work, &mut |region| {
            mask |= if region.clears { 0 } else { region.populations }
        });
        mask
    }

    /// Of all populations together.
    pub fn at(&self, point: DVec3, work: &Work) -> f64 {
        let present = self.present(&Rect::around(point, 0.0), work);
        members(present).fold(0.0, |sum, population| sum + self.of(population, point, work))
    }

    pub fn of(&self, population: u32, point: DVec3, work: &Work) -> f64 {
        self.sum(population, point, work).total()
    }

    /// The share of what regions add at a point that is left after clearing, if no more than `most` is.
    pub fn kept(&self, population: u32, point: DVec3, most: f64, work: &Work) -> f64 {
        let sum = self.sum(population, point, work);
        sum.total().min(most) / (sum.added.max(1) as f64 * UNIT)
    }

    fn sum(&self, population: u32, point: DVec3, work: &Work) -> Sum {
        let (mut sum, area) = (Sum::default(), self.seen(&Rect::around(point, 0.0)));
        self.near(1 << population, &area, work, &mut |region| {
            sum.take(region, region.weight(area.min, &self.pictures, work));
        });
        sum
    }

    /// Holds for what [`Self::of`] returns, rounding included.
    pub fn over(&self, population: u32, area: &Rect, work: &Work) -> Span {
        let (mut low, mut high, area) = (Sum::default(), Sum::default(), self.seen(area));
        self.near(1 << population, &area, work, &mut |region| {
            let weights = region.weights(&area, &self.pictures, work);
            low.take(region, if region.clears { weights.high } else { weights.low });
            high.take(region, if region.clears { weights.low } else { weights.high });
        });
        Span { low: low.total(), high: high.total() }
    }

    /// Visits at least the regions that touch an area and apply to a population of the mask.
    pub fn near(&self, mask: u64, area: &Rect, work: &Work, visit: &mut dyn FnMut(&Region)) {
        let area = self.seen(area);
        self.tree.visit(
            |bound| bound.touches(&area),
            |index| {
                work.spend(REGION_STEPS);
                if self.regions[index].populations & mask != 0 {
                    visit(&self.regions[index]);
                }
            },
        );
    }
}
