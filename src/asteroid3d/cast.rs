//! Rays and points against a rock's mesh, which is never made.
//!
//! Each triangle spans a cone from the centre, and the cones fill space. So a ray is followed from cone to cone, and
//! only their vertices are worked out. It has hit when it leaves a cone on the other side of the surface, so it
//! cannot slip between two triangles.

use super::grid::{self, Diamond, Point};
use super::shape::{Points, Shape, slot};
use crate::math::simd::LANES;
use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f64,
    /// It points out of the rock, even for a ray from inside.
    pub normal: DVec3,
}

/// How far a ray goes beyond a cone's side before it has left. This is far above the rounding of doubles, and far
/// below that of the vertices.
const OVERLAP: f64 = 1e-10;
/// How many vertices are worked out together.
const AT_ONCE: usize = 3 * LANES;

/// A ray's part within the unit sphere.
struct Chord {
    start: DVec3,
    direction: DVec3,
    length: f64,
}

/// The cone of one face of the icosahedron, and a ray in the weights of that face's corners.
#[derive(Clone, Copy)]
struct Face {
    diamond: Diamond,
    is_lower: bool,
    start: DVec3,
    direction: DVec3,
}

impl Face {
    /// The one that holds a ray's point at `distance`. The ray is in the space of the ball.
    fn around(start: DVec3, direction: DVec3, distance: f64) -> Self {
        let point = start + direction * distance;
        let mut best = (f64::NEG_INFINITY, Diamond(0), false, DMat3::IDENTITY);
        for diamond in Diamond::all() {
            let [top, left, right, bottom] = diamond.corners().map(|corner| corner.as_dvec3());
            for (is_lower, tip) in [(false, top), (true, bottom)] {
                // A face's middle is within 38 degrees of all of it.
                if (tip + left + right).dot(point) >= 1.8 * point.length() {
                    let weights = DMat3::from_cols(tip, left, right).inverse();
                    let least = (weights * point).min_element();
                    if least > best.0 {
                        best = (least, diamond, is_lower, weights);
                    }
                }
            }
        }
        let (_, diamond, is_lower, weights) = best;
        Self { diamond, is_lower, start: weights * start, direction: weights * direction }
    }

    fn holds(&self, distance: f64) -> bool {
        (self.start + self.direction * distance).min_element() >= 0.0
    }

    /// The triangle whose cone the ray is in at `distance`, and the distance at which it leaves.
    fn triangle(&self, cells: u32, distance: f64) -> ([Point; 3], f64) {
        let weights = (self.start + self.direction * distance).max(DVec3::splat(1e-200));
        let place = weights * (f64::from(cells) / weights.element_sum());
        let row = (place.y as u32).min(cells - 1);
        let column = (place.z as u32).min(cells - 1 - row);
        let rest = cells - 1 - row - column;
        let is_second = rest > 0 && place.x < f64::from(rest);
        // The first triangle of a cell lies above three lines of the grid, and the second below three.
        let (lines, sign) =
            if is_second { ([rest, row + 1, column + 1], -1.0) } else { ([rest, row, column], 1.0) };
        let lines = DVec3::from(lines.map(f64::from)) / f64::from(cells);
        let [room, rate] = [weights, self.direction].map(|it| (it - lines * it.element_sum()) * sign);
        let leaving = (0..3).filter(|&side| rate[side] < 0.0);
        let stay = leaving.map(|side| (room[side].max(0.0) + OVERLAP) / -rate[side]).fold(f64::MAX, f64::min);
        let corners = grid::cell_triangles([row, column])[usize::from(is_second)];
        let turned = |[row, column]: Point| [cells - column, cells - row];
        let [a, b, c] = corners;
        (if self.is_lower { [turned(a), turned(c), turned(b)] } else { corners }, distance + stay)
    }
}

impl Shape {
    /// Where a ray first crosses the mesh of `detail`. `direction` has a length of 1.
    pub fn cast(&self, detail: u32, origin: DVec3, direction: DVec3, max_distance: f64) -> Option<Hit> {
        let radius = f64::from(self.radius);
        let origin = origin / radius;
        let middle = -origin.dot(direction);
        let nearest = origin + direction * middle;
        let half = (1.0 - nearest.length_squared()).sqrt();
        let (skipped, start) =
            if middle > half { (middle - half, nearest - direction * half) } else { (0.0, origin) };
        let length = (half + middle.min(half)).min(max_distance / radius - skipped);
        if half.is_nan() || length < 0.0 {
            return None;
        }
        let chord = Chord { start, direction, length };
        let hit =
            if self.facets == 0 { self.follow(detail, &chord) } else { self.try_facets(detail, &chord) }?;
        Some(Hit { distance: ((skipped + hit.distance) * radius).min(max_distance), ..hit })
    }

    /// Whether a point is inside the mesh of `detail`.
    pub fn contains(&self, detail: u32, point: DVec3) -> bool {
        let outward = point.try_normalize().unwrap_or(DVec3::X);
        self.cast(detail, point, outward, f64::INFINITY).is_some()
    }

    fn follow(&self, detail: u32, chord: &Chord) -> Option<Hit> {
        let to_ball = self.body.stretch.as_dmat3().inverse();
        let (start, direction, cells) = (to_ball * chord.start, to_ball * chord.direction, 1 << detail);
        let mut face = Face::around(start, direction, 0.0);
        let (mut points, mut reached, mut was_outside) = (Points::<AT_ONCE>::new(), 0.0, None);
        loop {
            let mut vertices = ArrayVec::<(Diamond, Point), AT_ONCE>::new();
            let mut cones = ArrayVec::<([usize; 3], [f64; 2]), AT_ONCE>::new();
            while vertices.remaining_capacity() >= 3 && !cones.is_full() && reached <= chord.length {
                if !face.holds(reached) {
                    face = Face::around(start, direction, reached);
                }
                let (corners, exit) = face.triangle(cells, reached);
                let corners = corners.map(|corner| {
                    vertices.iter().rposition(|&known| known == (face.diamond, corner)).unwrap_or_else(|| {
                        points.set(vertices.len(), face.diamond.direction(cells, corner).extend(0.0));
                        vertices.push((face.diamond, corner));
                        vertices.len() - 1
                    })
                });
                cones.push((corners, [reached, exit.min(chord.length)]));
                reached = exit;
            }
            if cones.is_empty() {
                return None;
            }
            (vertices.len()..AT_ONCE).for_each(|spare| points.set(spare, points.get(0)));
            self.lift(points.from(0), vertices.len());
            for (corners, [entry, exit]) in cones {
                let [a, b, c] = corners.map(|corner| points.position(corner).as_dvec3());
                let normal = (b - a).cross(c - a);
                let (height, climb) = (normal.dot(chord.start - a), normal.dot(chord.direction));
                if *was_outside.get_or_insert(height > 0.0) != (height + climb * exit > 0.0) {
                    let distance = (-height / climb).max(entry).min(exit) + 0.0;
                    return Some(Hit { distance, normal: normal.normalize() });
                }
            }
        }
    }

    /// Facets are few, and off the grid, so each is tried. Two of them agree on which side of their edge a ray is.
    fn try_facets(&self, detail: u32, chord: &Chord) -> Option<Hit> {
        let (steps, mut best) = (self.facets.saturating_sub(detail), None::<Hit>);
        for diamond in Diamond::all() {
            let points = self.facet_corners(diamond);
            for triangle in grid::triangles(1 << (self.facets - steps), 0..u32::MAX) {
                let [a, b, c] = triangle.map(|corner| {
                    points.position(slot(self.facets, corner.map(|it| it << steps))).as_dvec3() - chord.start
                });
                let sides =
                    DVec3::from([a.cross(b), b.cross(c), c.cross(a)].map(|it| it.dot(chord.direction)));
                if sides.min_element() >= -1e-14 || sides.max_element() <= 1e-14 {
                    let normal = (b - a).cross(c - a);
                    let distance = normal.dot(a) / normal.dot(chord.direction) + 0.0;
                    if (0.0..=best.map_or(chord.length, |hit| hit.distance)).contains(&distance) {
                        best = Some(Hit { distance, normal: normal.normalize() });
                    }
                }
            }
        }
        best
    }
}
