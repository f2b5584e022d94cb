//! How thickly rocks lie at each place: the sum of the regions that add, less the strongest that clears.

mod picture;
mod pixels;
mod region;

pub use picture::Picture;
pub use pixels::{Layout, Pixels};
pub use region::{Region, Shape};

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

pub struct Density {
    regions: Vec<Region>,
    pictures: Vec<Picture>,
    tree: Tree,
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

impl Density {
    pub fn new(regions: Vec<Region>, pictures: Vec<Picture>) -> Result<Self> {
        let mut tree = Tree::default();
        tree.set(regions.iter().map(Region::bound))?;
        Ok(Self { regions, pictures, tree })
    }

    /// Outside this the density is 0.
    pub fn bounds(&self) -> Rect {
        let adding = self.regions.iter().filter(|region| !region.clears);
        adding.fold(Rect::EMPTY, |bounds, region| bounds.union(&region.bound().rect))
    }

    pub fn at(&self, point: DVec3, work: &Work) -> f64 {
        let mut sum = Sum::default();
        self.near(&Rect::around(point, 0.0), work, &mut |region| {
            sum.take(region, region.weight(point.truncate(), &self.pictures));
        });
        sum.total()
    }

    /// Holds for what [`Self::at`] returns, rounding included.
    pub fn over(&self, area: &Rect, work: &Work) -> Span {
        let (mut low, mut high) = (Sum::default(), Sum::default());
        self.near(area, work, &mut |region| {
            let weights = region.weights(area, &self.pictures);
            low.take(region, if region.clears { weights.high } else { weights.low });
            high.take(region, if region.clears { weights.low } else { weights.high });
        });
        Span { low: low.total(), high: high.total() }
    }

    fn near(&self, area: &Rect, work: &Work, visit: &mut dyn FnMut(&Region)) {
        self.tree.visit(
            |bound| bound.touches(&area.flat()),
            |index| {
                work.spend(REGION_STEPS);
                visit(&self.regions[index]);
            },
        );
    }
}
