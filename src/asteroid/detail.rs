//! Levels of detail. Each level's points are some of the finer level's, so a rock keeps its corners.

use super::Outline;
use super::fine::Fine;
use super::polygon::MAX_POLYGON_POINTS;
use super::style::{MAX_POINTS, Style};
use crate::list::List;
use crate::math::simd::*;
use arrayvec::ArrayVec;
use glam::Vec2;

/// A level of detail. The finer one is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    Finest = -2,
    Fine,
    Full,
    Medium,
    Coarse,
    Dot,
}

impl Detail {
    /// Without the two fine ones, which only drawing tells from the full one. Each is at its number here.
    pub const ALL: [Self; 4] = [Self::Full, Self::Medium, Self::Coarse, Self::Dot];

    pub const fn max_points(self) -> usize {
        match self {
            Self::Finest => MAX_POLYGON_POINTS,
            Self::Fine => 4 * MAX_POINTS,
            Self::Full => MAX_POINTS,
            Self::Medium => 32,
            Self::Coarse => 12,
            Self::Dot => 1,
        }
    }

    /// Adds a rock's points in this detail to `points`.
    pub fn outline(self, style: &Style, seed: u64, points: &mut List<Vec2>) {
        if self == Self::Dot {
            return points.push(Vec2::ZERO);
        }
        let mut outline = Outline::empty();
        outline.generate(style, seed);
        if self < Self::Full {
            return outline.refine(style, seed, self, 1.0, |fine| points.extend(fine.points()));
        }
        if self != Self::Full {
            outline.simplify(self.max_points(), style.max_radius);
        }
        points.extend(outline.points());
    }

    /// The same points, scaled so that the full outline just fits in a circle of `radius`, and turned.
    pub fn sized_outline(
        self,
        style: &Style,
        seed: u64,
        radius: f32,
        rotation: f32,
        points: &mut List<Vec2>,
    ) {
        if self == Self::Dot {
            return points.push(Vec2::ZERO);
        }
        let mut outline = Outline::empty();
        let shrink = 1.0 / outline.generate_at(style, seed, self);
        let direction = Vec2::from_angle(rotation);
        if self < Self::Full {
            let place = |point: Vec2| direction.rotate(point) * radius;
            return outline.refine(style, seed, self, shrink, |fine| points.extend(fine.points().map(place)));
        }
        points.extend(outline.points().map(|point| direction.rotate(point * shrink) * radius));
    }
}

/// A cost in the high bits and its point's index in the low ones, so that the least key names its point.
const INDEX: u32 = MAX_POINTS as u32 - 1;
const REMOVED: u32 = u32::MAX;

/// The key for dropping the middle point, which has that `index`, and the area that the new edge would have lost.
/// `lost` is that of the two edges which it replaces.
#[inline(always)]
fn removal_cost(index: usize, [from, middle, to]: [Vec2; 3], lost: [f32; 2]) -> (u32, f32) {
    let corner = (middle - from).perp_dot(to - from);
    let loss = corner + lost[0] + lost[1];
    // An edge may span only about 150°, so that the centre stays well inside.
    let hides_centre = from.perp_dot(to) <= -0.5 * from.dot(to) && from.dot(to) <= 0.0;
    let cost = if hides_centre { f32::MAX } else { corner.abs() + loss.abs() };
    (cost.to_bits() & !INDEX | index as u32, loss)
}

impl Outline {
    /// Generates a rock in the given detail, and returns its full outline's radius. For a dot or a fine level it stays full.
    #[inline]
    pub fn generate_at(&mut self, style: &Style, seed: u64, detail: Detail) -> f32 {
        self.generate(style, seed);
        let radius = self.radius(style);
        if matches!(detail, Detail::Medium | Detail::Coarse) {
            self.simplify(detail.max_points(), style.max_radius);
        }
        radius
    }

    /// Lends a fine level of this full outline, times `scale`.
    #[inline(never)] // Keeps its points out of the callers' stack frames.
    pub(super) fn refine(
        &self,
        style: &Style,
        seed: u64,
        detail: Detail,
        scale: f32,
        user: impl FnOnce(&Fine),
    ) {
        let full: ArrayVec<Vec2, MAX_POINTS> = self.points().map(|point| point * scale).collect();
        user(&Fine::new(style, seed, detail, &full));
    }

    /// Drops the point whose loss changes the area least, until `keep` (at least 8) are left. This is
    /// Visvalingam and Whyatt's method, but an edge remembers the area that it has already cut off or
    /// added, and the next loss is charged for that too. `radius` is the rock's rough size.
    pub fn simplify(&mut self, keep: usize, radius: f32) {
        let count = self.count;
        let shrink = 1.0 / radius;
        let point = |index: usize| Vec2::new(self.x[index], self.y[index]) * shrink;
        let mut before: [u16; MAX_POINTS] = std::array::from_fn(|index| (index as u16).wrapping_sub(1));
        let mut after: [u16; MAX_POINTS] = std::array::from_fn(|index| index as u16 + 1);
        (before[0], after[count - 1]) = (count as u16 - 1, 0);
        // Twice the area that the edge from each point has cut off.
        let mut lost = [0.0; MAX_POINTS];

        let (mut keys, mut losses) = ([REMOVED; MAX_POINTS], [0.0; MAX_POINTS]);
        for b in 0..count {
            (keys[b], losses[b]) =
                removal_cost(b, [point(before[b].into()), point(b), point(after[b].into())], [0.0; 2]);
        }
        with_simd!(simd => {
            let keys_in_use = count.div_ceil(LANES) * LANES;
            let mut least = keys[..count].iter().copied().min().unwrap_or(REMOVED);
            for _ in keep..count {
                let b = (least & INDEX) as usize;
                let (a, c) = (usize::from(before[b]) % MAX_POINTS, usize::from(after[b]) % MAX_POINTS);
                (lost[a], after[a], before[c]) = (losses[b], c as u16, a as u16);
                // The other points' keys are searched while the neighbours' new ones are still being worked out.
                (keys[a], keys[b], keys[c]) = (REMOVED, REMOVED, REMOVED);
                let mut others = u32x8::splat(simd, REMOVED);
                for group in keys[..keys_in_use].as_chunks::<LANES>().0 {
                    others = others.min(u32x8::load_array_ref(simd, group));
                }
                let (first, last) = (usize::from(before[a]) % MAX_POINTS, usize::from(after[c]) % MAX_POINTS);
                (keys[a], losses[a]) = removal_cost(a, [point(first), point(a), point(c)], [lost[first], lost[a]]);
                (keys[c], losses[c]) = removal_cost(c, [point(a), point(c), point(last)], [lost[a], lost[c]]);
                least = others.reduce_min().min(keys[a]).min(keys[c]);
            }
        });

        self.count = 0;
        for index in (0..count).filter(|&index| keys[index] != REMOVED) {
            (self.x[self.count], self.y[self.count]) = (self.x[index], self.y[index]);
            self.count += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::edges;
    use crate::asteroid::polygon::samples::ring;

    #[test]
    fn simplifying_keeps_the_corners_of_an_octagon() {
        let corners = ring(&[[3, -1], [3, 1], [1, 3], [-1, 3], [-3, 1], [-3, -1], [-1, -3], [1, -3]]);
        let mut outline = Outline::empty();
        for point in
            edges(&corners).flat_map(|[a, b]| (0..15).map(move |step| a + (b - a) * (step as f32 / 15.0)))
        {
            (outline.x[outline.count], outline.y[outline.count]) = point.into();
            outline.count += 1;
        }
        outline.simplify(8, 3.0);
        assert_eq!(outline.points().collect::<Vec<_>>(), corners);
    }
}
