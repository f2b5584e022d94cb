//! Polygons of any shape, with or without holes: rocks, fragments and the caller's own.

pub mod clip;
mod crossing;
mod measure;
pub mod rings;
#[cfg(test)]
pub mod samples;
mod simplify;
mod sweep;
mod touching;
mod triangulate;

pub use crossing::{blockers, crossing, fan_winding, touches_another_edge};
pub use measure::{area, bounds, centroid, distance_to_edge, radius};
pub use simplify::{MANY_POINTS, is_outline, simplify};
pub use sweep::{contains, sweep};
pub use triangulate::{triangulate, triangulate_rings};

use crate::check;
use crate::error::{Result, fail};
use crate::memory::collect;
use glam::{DVec2, Vec2};
use touching::{EdgeSet, Fault};

/// Bounds the time and the memory of every job on a polygon, and lets 16 bits name a point.
pub const MAX_POLYGON_POINTS: usize = 4096;

/// The caller's points, known not to cross. They may go clockwise, repeat their neighbours, touch, and go
/// over bridges to holes.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    points: &'a [Vec2],
    clockwise: bool,
    is_simple: bool,
    bridges: EdgeSet,
}

impl<'a> Polygon<'a> {
    /// Allocates nothing.
    pub fn new(points: &'a [Vec2]) -> Result<Self> {
        let count = points.len();
        if count < 3 {
            return fail!(Invalid, "count is {count}; an outline needs at least 3 points");
        }
        if count > MAX_POLYGON_POINTS {
            return fail!(Limit, "count is {count}; an outline may have at most {MAX_POLYGON_POINTS} points");
        }
        for (index, &point) in points.iter().enumerate() {
            check::vector2(format_args!("outline[{index}]"), point)?;
        }
        let simple = |clockwise: bool| Self { points, clockwise, is_simple: true, bridges: EdgeSet::EMPTY };
        if let Some(winding) = fan_winding(points) {
            return Ok(simple(winding < 0));
        }
        let Some(&other) = points.iter().find(|&&point| point != points[0]) else {
            return fail!(Invalid, "outline repeats one point; it needs at least 3 points that differ");
        };
        if points.iter().all(|&point| orientation(points[0], other, point) == 0.0) {
            return fail!(
                Invalid,
                "outline has no area; it needs at least 3 points that are not on one line"
            );
        }
        if crossing(points).is_none() {
            return Ok(simple(is_clockwise(points)));
        }
        let bridges = touching::bridges(points);
        match touching::is_clockwise(points, &bridges) {
            Ok(clockwise) => Self { points, clockwise, is_simple: false, bridges }.with_near_bridges(),
            Err(Fault::Empty) => fail!(Invalid, "outline has no area; it goes back the way that it came"),
            Err(Fault::Crossing([first, second])) => fail!(
                Invalid,
                "outline crosses itself: the edge from point {first} meets the edge from point {second}"
            ),
            Err(Fault::Overlap(index)) => fail!(
                Invalid,
                "outline crosses itself or overlaps itself at point {index}; a hole must lie inside the outer \
                 ring, and go the other way round"
            ),
        }
    }

    /// Sums and grids take in the bridges too, so one that leads far away would swallow the outline's digits.
    fn with_near_bridges(self) -> Result<Self> {
        let [low, high] = bounds(self.points_f64());
        let size = (high - low).max_element();
        match to_f64(self.points).position(|point| point != point.clamp(low - size, high + size)) {
            Some(index) => {
                fail!(Invalid, "outline[{index}] is far outside the outline, on a spike that has no width")
            }
            None => Ok(self),
        }
    }

    /// It has no holes, and touches itself nowhere.
    pub fn is_simple(&self) -> bool {
        self.is_simple
    }

    /// As the caller gave them.
    pub fn given(&self) -> &'a [Vec2] {
        self.points
    }

    /// The way round, counter-clockwise and over the bridges. No point repeats its neighbour.
    pub fn walk(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.steps().map(|(_, [from, _])| from)
    }

    /// The first point of each edge.
    pub fn points(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.edges().map(|[from, _]| from)
    }

    /// The boundary, with the inside on its left. No edge is a bridge or has a length of zero.
    pub fn edges(&self) -> impl Iterator<Item = [Vec2; 2]> + Clone {
        self.steps().filter(|(index, _)| self.is_simple || !self.bridges.has(*index)).map(|step| step.1)
    }

    /// Each edge of the walk, with its number among the caller's.
    fn steps(&self) -> impl Iterator<Item = (usize, [Vec2; 2])> + Clone {
        let Self { points, clockwise, .. } = *self;
        let last = points.len() - 1;
        let own = move |index: usize| if clockwise { last - index } else { index };
        (0..=last)
            .map(move |index| [own(index), own(if index == last { 0 } else { index + 1 })])
            .map(move |ends| (ends[usize::from(clockwise)], ends.map(|end| points[end])))
            .filter(|(_, [from, to])| from != to)
    }

    pub fn to_vec(self) -> Result<Vec<Vec2>> {
        collect(self.walk())
    }
}

/// Twice the triangle's area, positive if it is counter-clockwise. The sign is exact.
#[inline]
pub fn orientation(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|Vec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

/// Whether the line from a corner to `end` starts strictly within the angle on the corner's left.
#[inline]
pub fn is_in_wedge([before, corner, after]: [Vec2; 3], end: Vec2) -> bool {
    let (left, right) = (orientation(corner, after, end) > 0.0, orientation(before, corner, end) > 0.0);
    if orientation(before, corner, after) > 0.0 { left && right } else { left || right }
}

/// Orders points by x, and then by y.
#[inline]
pub fn key(point: Vec2) -> u64 {
    let [x, y] =
        (point + 0.0).to_array().map(f32::to_bits).map(|bits| bits ^ ((bits as i32 >> 31) as u32 | 1 << 31));
    u64::from(x) << 32 | u64::from(y)
}

/// Each point with the next, and the last with the first.
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> + Clone {
    (0..ring.len()).map(|index| [ring[index], *ring.get(index + 1).unwrap_or(&ring[0])])
}

pub fn to_f64(ring: &[Vec2]) -> impl Iterator<Item = DVec2> + Clone {
    ring.iter().map(|point| point.as_dvec2())
}

/// Whether points, none of which repeats its neighbour, are a simple counter-clockwise polygon.
pub fn is_simple_ccw(ring: &[Vec2]) -> bool {
    ring.len() >= 3 && crossing(ring).is_none() && !is_clockwise(ring)
}

/// A simple polygon turns its own way at its leftmost corner. Unlike the sign of its area, that is exact.
pub fn is_clockwise(points: &[Vec2]) -> bool {
    let key = |index: usize| (points[index].x, points[index].y);
    let least = (1..points.len()).fold(0, |least, index| if key(index) < key(least) { index } else { least });
    let corner = points[least];
    let mut others = points[least..].iter().chain(&points[..least]).filter(|&&point| point != corner);
    match (others.next(), others.next_back()) {
        (Some(&after), Some(&before)) => orientation(before, corner, after) < 0.0,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{star, trapezoid_area};

    #[test]
    fn orientation_is_exact_where_f32_products_round_alike() {
        // 4097 * 4097 - 4096 * 4098 is 1.
        let (a, b) = (Vec2::new(4097.0, 4096.0), Vec2::new(4098.0, 4097.0));
        assert_eq!(
            [a.perp_dot(b).into(), orientation(Vec2::ZERO, a, b), orientation(Vec2::ZERO, b, a)],
            [0.0, 1.0, -1.0]
        );
    }

    #[test]
    fn the_winding_is_the_sign_of_the_area() {
        for seed in 0..40 {
            let mut ring = star(seed, 9);
            if seed % 2 == 1 {
                ring.reverse();
            }
            assert_eq!(is_clockwise(&ring), trapezoid_area(&ring) < 0.0);
            assert!(trapezoid_area(&Polygon::new(&ring).unwrap().to_vec().unwrap()) > 0.0);
        }
    }
}
