//! Choosing a level of detail from a rock's size on screen.

use super::polygon::rings::{chain, faces};
use super::polygon::{Polygon, distance_to_edge, radius, simplify};
use super::{Detail, Outline, Style};
use crate::error::Result;
use crate::memory::collect;
use glam::{DVec2, Vec2};

/// A rock keeps a finer outline until it would fit the coarser one even if it were this much larger.
pub const HYSTERESIS: f32 = 1.25;

/// The least side of a dot, in pixels, unless a camera says otherwise.
pub const DOT_PIXELS: f32 = 1.0;

/// How far the medium and the coarse outline differ from the full one, as shares of the radius.
#[derive(Clone, Copy)]
pub struct LodErrors(pub [f32; 2]);

impl LodErrors {
    /// For an outline that comes from no style.
    pub const OUTLINE: Self = Self([0.04, 0.15]);

    /// The worst among a fixed sample of the style's rocks. Going by the style, and not by each rock, lets a
    /// frame be sized without making a single outline.
    pub fn of(style: &Style) -> Self {
        const SAMPLE: u64 = 64;
        let (mut full, mut fewer, mut worst) = (Outline::empty(), Outline::empty(), [0f32; 2]);
        for seed in 0..SAMPLE {
            full.generate(style, seed);
            for (worst, detail) in worst.iter_mut().zip([Detail::Medium, Detail::Coarse]) {
                fewer.clone_from(&full);
                fewer.simplify(detail.max_points(), style.max_radius);
                *worst = worst.max((deviation(&full, &fewer) / f64::from(full.radius(style))) as f32);
            }
        }
        Self(worst)
    }

    /// `max_error` and `dot_side` are in pixels.
    pub fn limits(self, max_error: f32, dot_side: f32) -> LodLimits {
        // A square differs from a rock by about half of its radius. And a rock must not shrink under the
        // dot's size before it becomes one.
        let dot = (2.0 * max_error).max(HYSTERESIS * dot_side);
        let [medium, coarse] = self.0.map(|error| max_error / error.max(1e-6));
        LodLimits([medium.max(coarse).max(dot), coarse.max(dot), dot])
    }
}

impl Detail {
    /// Any outline in this detail, counter-clockwise.
    pub fn of_outline(self, outline: &[Vec2]) -> Result<Vec<Vec2>> {
        match self {
            Self::Dot => collect([Vec2::ZERO]),
            Self::Medium | Self::Coarse => {
                let polygon = Polygon::new(outline)?;
                let rings = self.of_rings(&polygon.rings()?, radius(polygon.points_f64(), DVec2::ZERO))?;
                chain(faces(&rings)?.iter().map(|face| &face.outline))
            }
            _ => collect(outline.iter().copied()),
        }
    }

    /// The medium or the coarse rings of an outline that reaches `radius`.
    pub(super) fn of_rings(self, rings: &[Vec<Vec2>], radius: f64) -> Result<Vec<Vec<Vec2>>> {
        simplify(
            rings,
            f64::from(LodErrors::OUTLINE.0[usize::from(self == Self::Coarse)]) * radius,
            0.15,
            0.0,
        )
    }
}

/// The farthest that a point of `full` is from the edge of `fewer` that skips it.
fn deviation(full: &Outline, fewer: &Outline) -> f64 {
    let (mut edge, mut worst) = ([fewer.count - 1, 0], 0f64);
    let corner = |index: usize| Vec2::new(fewer.x[index], fewer.y[index]);
    for point in full.points() {
        if point == corner(edge[1]) {
            edge = [edge[1], (edge[1] + 1) % fewer.count];
        }
        worst = worst.max(distance_to_edge(point.as_dvec2(), edge.map(|index| corner(index).as_dvec2())));
    }
    worst
}

/// The largest radius, in pixels, that the medium outline, the coarse one and the dot may each show.
#[derive(Clone, Copy, Default)]
pub struct LodLimits(pub [f32; 3]);

impl LodLimits {
    /// The coarsest detail that is good enough for a radius of `pixels`.
    #[inline(always)]
    pub fn detail(self, pixels: f32) -> Detail {
        Detail::ALL[self.0.iter().map(|&limit| usize::from(pixels <= limit)).sum::<usize>()]
    }

    /// The same with hysteresis, for a rock that had the `previous` detail.
    pub fn detail_after(self, previous: Detail, pixels: f32) -> Detail {
        previous.max(self.detail(pixels * HYSTERESIS)).min(self.detail(pixels))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn detail_comes_at_a_limit_and_goes_at_four_fifths_of_it() {
        let limits = LodErrors([0.03125, 0.125]).limits(1.0, 1.0);
        assert_eq!(limits.0, [32.0, 8.0, 2.0]);
        assert_eq!(
            [32.5, 32.0, 8.0, 2.0].map(|pixels| limits.detail_after(Detail::Dot, pixels)),
            Detail::ALL
        );
        assert_eq!(
            [25.7, 25.5, 6.3, 1.5].map(|pixels| limits.detail_after(Detail::Full, pixels)),
            Detail::ALL
        );
    }
}
