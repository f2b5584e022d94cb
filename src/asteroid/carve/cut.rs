//! What a cut takes away.

use crate::asteroid::polygon::{bounds, edges, radius, to_f64};
use crate::error::Result;
use crate::memory::{collect, push};
use glam::{DVec2, Vec2};
use std::f64::consts::{FRAC_PI_2, TAU};

/// `BolideCut` describes the fields.
#[derive(Clone, Copy)]
pub enum Tool<'a> {
    /// A circle, if its ends are the same.
    Capsule {
        ends: [DVec2; 2],
        radius: f64,
        sides: u32,
    },
    Blade {
        ends: [DVec2; 2],
        radius: f64,
    },
    /// An outline that has been checked.
    Polygon(&'a [Vec2]),
}

#[derive(Clone, Copy, Default)]
pub struct PartLimits {
    /// A part gets no more points than this, or than the outline has.
    pub max_points: usize,
    /// A smaller or thinner part is dropped.
    pub min_area: f64,
    pub min_thickness: f64,
}

#[derive(Clone, Copy)]
pub struct Cut<'a> {
    pub parts: PartLimits,
    tool: Tool<'a>,
    /// Where the tool's origin and its (1, 0) lie, the second from the first.
    origin: DVec2,
    axis: DVec2,
}

impl<'a> Cut<'a> {
    pub const DEFAULT_SIDES: u32 = 32;
    pub const DEFAULT_MAX_POINTS: usize = 1024;

    pub fn new(tool: Tool<'a>, parts: PartLimits) -> Self {
        Self { parts, tool, origin: DVec2::ZERO, axis: DVec2::X }
    }

    /// The cut as an outline sees it that lies at `position`, turned by `rotation`, with units that are `scale` long.
    pub fn in_frame(self, position: DVec2, rotation: f64, scale: f64) -> Self {
        let back = DVec2::from_angle(-rotation) / scale;
        let (min_area, min_thickness) =
            (self.parts.min_area / (scale * scale), self.parts.min_thickness / scale);
        let parts = PartLimits { min_area, min_thickness, ..self.parts };
        Self { parts, origin: back.rotate(self.origin - position), axis: back.rotate(self.axis), ..self }
    }

    fn place(&self, point: DVec2) -> DVec2 {
        self.origin + self.axis.rotate(point)
    }

    /// The centre and the radius of a circle that holds the cut.
    pub fn bounding_circle(&self) -> (DVec2, f64) {
        let around =
            |[from, to]: [DVec2; 2], radius: f64| (from.midpoint(to), from.distance(to) / 2.0 + radius);
        let (centre, radius) = match self.tool {
            Tool::Capsule { ends, radius, sides } => around(ends, radius * corner_radius(sides)),
            Tool::Blade { ends, radius } => around(ends, radius),
            Tool::Polygon(points) => {
                let [low, high] = bounds(to_f64(points));
                (low.midpoint(high), radius(to_f64(points), low.midpoint(high)))
            }
        };
        (self.place(centre), radius * self.axis.length())
    }

    /// Its corners. A blade is made `kerf` longer and wider all round.
    pub(super) fn ring(&self, kerf: f64) -> Result<Vec<DVec2>> {
        let scale = self.axis.length();
        match self.tool {
            Tool::Capsule { ends, radius, sides } => {
                let [from, to] = ends.map(|end| self.place(end));
                let (half, length) = (sides.div_ceil(2), radius * scale * corner_radius(sides));
                let angle = TAU / f64::from(2 * half);
                let first =
                    (to - from).normalize_or(DVec2::X).rotate(DVec2::from_angle(angle / 2.0 - FRAC_PI_2));
                let (turn, mut spoke) = (DVec2::from_angle(angle), first * length);
                collect((0..2 * half).map(|index| {
                    let next = turn.rotate(spoke);
                    std::mem::replace(&mut spoke, next) + if index < half { to } else { from }
                }))
            }
            Tool::Blade { ends, radius } => {
                let [from, to] = ends.map(|end| self.place(end));
                let along = (to - from).normalize_or_zero();
                let (past, side) = (along * kerf, along.perp() * (radius * scale + kerf));
                collect([from - past - side, to + past - side, to + past + side, from - past + side])
            }
            Tool::Polygon(points) => collect(to_f64(points).map(|point| self.place(point))),
        }
    }
}

/// Of the regular polygon that has the area of a circle of radius 1. An odd number of sides is rounded up.
fn corner_radius(sides: u32) -> f64 {
    let angle = TAU / f64::from(sides.next_multiple_of(2));
    (angle / libm::sin(angle)).sqrt()
}

/// The same ring within a box, and along its sides elsewhere, by Sutherland and Hodgman's method.
pub fn crop(mut ring: Vec<DVec2>, [low, high]: [DVec2; 2]) -> Result<Vec<DVec2>> {
    for (axis, limit, sign) in [(0, low.x, 1.0), (0, high.x, -1.0), (1, low.y, 1.0), (1, high.y, -1.0)] {
        let height = |point: DVec2| (point[axis] - limit) * sign;
        if ring.iter().all(|&point| height(point) >= 0.0) {
            continue;
        }
        let mut kept = Vec::new();
        for [from, to] in edges(&ring) {
            let is_in = height(from) >= 0.0;
            if is_in {
                push(&mut kept, from)?;
            }
            if is_in != (height(to) >= 0.0) {
                // From the inner end, so that a bridge is cut at the same point both ways.
                let [inner, outer] = if is_in { [from, to] } else { [to, from] };
                let mut point = inner + (outer - inner) * (height(inner) / (height(inner) - height(outer)));
                point = point.clamp(inner.min(outer), inner.max(outer));
                point[axis] = limit;
                push(&mut kept, point)?;
            }
        }
        ring = kept;
    }
    Ok(ring)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::area;

    #[test]
    fn a_cut_in_a_frame_is_moved_turned_and_scaled_back() {
        let tool = Tool::Capsule { ends: [DVec2::new(10.0, 26.0); 2], radius: 4.0, sides: 31 };
        let cut = Cut::new(tool, PartLimits::default()).in_frame(DVec2::new(10.0, 20.0), FRAC_PI_2, 2.0);
        let ((centre, reach), ring) = (cut.bounding_circle(), cut.ring(0.0).unwrap());
        assert!(centre.distance(DVec2::new(3.0, 0.0)) < 1e-12);
        assert!(ring.iter().all(|point| (point.distance(centre) - reach).abs() < 1e-12));
        assert!((area(ring.into_iter()) - 2.0 * TAU).abs() < 1e-12);
    }
}
