//! The 2D shape that an extrusion draws along a path.

use super::shifted;
use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};
use std::f64::consts::TAU;

pub const MAX_PROFILE_POINTS: usize = 256;

/// Which edges are hard: those between faces whose normals have a lower cosine than this.
#[derive(Clone, Copy, Debug)]
pub struct Crease(f64);

impl Crease {
    pub const NONE: Self = Self(-2.0);
    pub const ALL: Self = Self(2.0);

    /// An edge of just this angle is soft, however it was rounded.
    pub fn beyond(angle: f64) -> Self {
        Self(libm::cos(angle) - 1e-4 * libm::sin(angle) - 1e-7)
    }

    pub fn is_hard(self, cosine: f64) -> bool {
        cosine < self.0
    }
}

pub struct Profile {
    /// Counter-clockwise if closed, with no point repeated in a row.
    points: ArrayVec<Vec2, MAX_PROFILE_POINTS>,
    pub closed: bool,
    /// It is a regular polygon about the origin.
    pub is_round: bool,
    pub(super) perimeter: f64,
    /// A closed profile's first point comes again at the end, for the texture's seam. A hard edge has two.
    pub(super) columns: ArrayVec<Column, { 2 * MAX_PROFILE_POINTS }>,
    /// The columns at the ends of each face.
    pub(super) edges: ArrayVec<[u16; 2], MAX_PROFILE_POINTS>,
}

/// One vertex of every ring.
#[derive(Clone, Copy)]
pub struct Column {
    pub rail: u16,
    pub normal: Vec2,
    /// Along the profile from its first point.
    pub distance: f32,
}

impl Profile {
    /// It is filled in place, as each copy would take much of the stack.
    pub const EMPTY: Self = Self {
        points: ArrayVec::new_const(),
        closed: false,
        is_round: false,
        perimeter: 0.0,
        columns: ArrayVec::new_const(),
        edges: ArrayVec::new_const(),
    };

    /// Gives an empty profile at most [`MAX_PROFILE_POINTS`].
    pub fn fill(&mut self, points: impl Iterator<Item = Vec2>, closed: bool, crease: Crease) {
        self.closed = closed;
        for point in points {
            if self.points.last() != Some(&point) {
                self.points.push(point);
            }
        }
        if closed && self.points.len() > 1 {
            if self.points.first() == self.points.last() {
                self.points.pop();
            }
            let area = |index: usize| self.point(index).perp_dot(self.point(index + 1));
            if (0..self.points.len()).map(area).sum::<f64>() < 0.0 {
                self.points[1..].reverse();
            }
        }
        if self.points.len() > 1 {
            self.find_columns(crease);
        }
    }

    /// A regular polygon in a circle of diameter 1, with a corner on +y.
    pub fn fill_circle(&mut self, sides: usize, crease: Crease) {
        let corner =
            |side: usize| (DVec2::from_angle(TAU * side as f64 / sides as f64).perp() * 0.5).as_vec2();
        let crease = if crease.is_hard(libm::cos(TAU / sides as f64)) { Crease::ALL } else { Crease::NONE };
        self.is_round = true;
        self.fill((0..sides).map(corner), true, crease);
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    fn point(&self, index: usize) -> DVec2 {
        self.points[index % self.points.len()].as_dvec2()
    }

    fn edge(&self, index: usize) -> DVec2 {
        self.point(index + 1) - self.point(index)
    }

    fn find_columns(&mut self, crease: Crease) {
        let count = self.points.len();
        let edges = count - usize::from(!self.closed);
        for index in 0..=edges {
            let outward = |index: usize| -self.edge(index).normalize().perp();
            let before = (index > 0 || self.closed).then(|| outward(index + count - 1));
            let after = (index < edges || self.closed).then(|| outward(index));
            let normals = match (before, after) {
                (Some(before), Some(after)) if !crease.is_hard(before.dot(after)) => {
                    [Some((before + after).normalize_or(after)), None]
                }
                _ => [before.filter(|_| index > 0), after.filter(|_| index < edges)],
            };
            if index > 0 {
                self.perimeter += self.edge(index - 1).length();
                self.edges.push([self.columns.len() as u16 - 1, self.columns.len() as u16]);
            }
            let (rail, distance) = ((index % count) as u16, self.perimeter as f32);
            let column = |normal: DVec2| Column { rail, normal: normal.as_vec2(), distance };
            self.columns.extend(normals.into_iter().flatten().map(column));
        }
    }

    /// The column that a round profile has in this one's place, after a turn by `shift` sides.
    #[inline]
    pub(super) fn shifted_column(&self, column: usize, shift: i32) -> &Column {
        if shift == 0 {
            return &self.columns[column];
        }
        let (sides, each) = (self.points.len(), self.columns.len() / self.points.len());
        &self.columns[shifted(column / each, shift, sides) * each + column % each]
    }

    /// The two-fewer-than-its-points triangles of a closed profile, by clipping ears. The crates that do this
    /// allocate, which a call made every frame may not.
    pub fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        let (mut ring, mut count): ([u8; MAX_PROFILE_POINTS], _) =
            (std::array::from_fn(|index| index as u8), self.points.len());
        let mut last_tip = 0;
        std::iter::from_fn(move || {
            if count < 3 {
                return None;
            }
            let around = |tip: usize| [tip + count - 1, tip, tip + 1].map(|at| usize::from(ring[at % count]));
            let is_ear = |tip: &usize| {
                let [a, b, c] = around(*tip).map(|index| self.point(index));
                let covers = |p: DVec2| {
                    [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).perp_dot(p - from) >= 0.0)
                };
                let mut others = ring[..count].iter().map(|&index| self.point(index.into()));
                (b - a).perp_dot(c - a) > 0.0 && !others.any(|p| p != a && p != b && p != c && covers(p))
            };
            // A profile that crosses itself runs out of ears. Any triangle then keeps the mesh closed.
            last_tip = (last_tip..last_tip + count).find(is_ear).unwrap_or(0) % count;
            let triangle = around(last_tip).map(|index| index as u32);
            ring.copy_within(last_tip + 1..count, last_tip);
            count -= 1;
            Some(triangle)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_triangles_of_a_clockwise_u_face_front_and_have_its_area() {
        let u = [(0, 0), (0, 3), (1, 3), (1, 1), (2, 1), (2, 3), (3, 3), (3, 0)];
        let mut profile = Profile::EMPTY;
        profile.fill(u.into_iter().map(|(x, y)| Vec2::new(x as f32, y as f32)), true, Crease::ALL);
        let area = |corners: [u32; 3]| {
            let [a, b, c] = corners.map(|corner| profile.points()[corner as usize]);
            0.5 * (b - a).perp_dot(c - a)
        };
        let areas: Vec<f32> = profile.triangles().map(area).collect();
        assert!(areas.len() == 6 && areas.iter().all(|&area| area > 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f32>(), 7.0);
    }
}
