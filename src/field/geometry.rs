//! Boxes and sectors, in metres. In a flat field, every rock has a z of 0.

use super::table::Key;
use crate::check;
use crate::error::Result;
use glam::{DVec2, DVec3};
use std::fmt;

/// No rock is farther from the origin along any axis. An `f64` steps by 1.6 cm there.
pub const WORLD: f64 = 1e14;

/// More than the rounding error of any distance in the world. Whatever only narrows a search is widened
/// by this, so that rounding never decides what is found.
pub const SLACK: f64 = 0.25;

/// Where nothing says how large a sector's changed rocks are, they are taken to reach this many sectors beyond it.
pub const OVERHANG: f64 = 0.25;

#[inline]
pub fn position(name: &str, point: DVec3) -> Result<DVec3> {
    check::range(format_args!("{name}.x"), point.x, -WORLD..=WORLD)?;
    check::range(format_args!("{name}.y"), point.y, -WORLD..=WORLD)?;
    check::range(format_args!("{name}.z"), point.z, -WORLD..=WORLD)?;
    Ok(point)
}

/// Any finite distance is taken, and cut down to one that still crosses the world.
pub fn distance(name: &str, distance: f64) -> Result<f64> {
    Ok(check::range(name, distance, 0.0..=f64::MAX)?.min(4.0 * WORLD))
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: DVec3,
    pub max: DVec3,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
    pub const ALL: Self = Self { min: DVec3::NEG_INFINITY, max: DVec3::INFINITY };

    pub fn around(centre: DVec3, reach: f64) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// All that is above and below a rectangle.
    pub fn column(min: DVec2, max: DVec2) -> Self {
        Self { min: min.extend(-2.0 * WORLD), max: max.extend(2.0 * WORLD) }
    }

    /// The column over a square of a grid that has a corner at the origin.
    pub fn cell([x, y]: [i64; 2], side: f64) -> Self {
        let corner = DVec2::new(x as f64, y as f64);
        Self::column(corner * side, (corner + 1.0) * side)
    }

    /// Its shadow on the plane of a flat field.
    pub fn flat(&self) -> Self {
        Self { min: self.min.with_z(0.0), max: self.max.with_z(0.0) }
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn size(&self) -> DVec3 {
        self.max - self.min
    }

    pub fn centre(&self) -> DVec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// The upper edges are outside, so that of two neighbours only one holds a point.
    #[inline]
    pub fn holds(&self, point: DVec3) -> bool {
        (self.min.cmple(point) & point.cmplt(self.max)).all()
    }

    #[inline]
    pub fn distance_squared(&self, point: DVec3) -> f64 {
        (self.min - point).max(point - self.max).max(DVec3::ZERO).length_squared()
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        self.distance_squared(point).sqrt()
    }

    /// The distance between the nearest points of two boxes.
    pub fn gap(&self, other: &Self) -> f64 {
        (self.min - other.max).max(other.min - self.max).max(DVec3::ZERO).length()
    }

    #[inline]
    pub fn touches_ball(&self, centre: DVec3, radius: f64) -> bool {
        self.distance_squared(centre) <= radius * radius
    }

    /// The axis along the longest side, and that side's middle.
    pub fn middle(&self) -> (usize, f64) {
        let axis = self.size().max_position();
        (axis, self.centre()[axis])
    }

    /// The squares of a grid that this touches, seen along z.
    #[inline]
    pub fn cells(&self, side: f64) -> Cells {
        Cells { first: cell_of(self.min, side), last: cell_of(self.max, side) }
    }
}

/// The number of the step of a grid that a coordinate is in.
#[inline]
pub fn step_of(coordinate: f64, side: f64) -> i64 {
    // Without SSE4.1, `floor` is a call.
    let part = coordinate / side;
    (part as i64).saturating_sub(i64::from(part < part as i64 as f64))
}

#[inline]
fn cell_of(point: DVec3, side: f64) -> [i64; 2] {
    [step_of(point.x, side), step_of(point.y, side)]
}

/// A block of squares, from its lowest to its highest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cells {
    pub first: [i64; 2],
    pub last: [i64; 2],
}

impl Cells {
    pub const ALL: Self = Self { first: [i64::MIN; 2], last: [i64::MAX; 2] };

    pub fn one(Sector(cell): Sector) -> Self {
        Self { first: cell, last: cell }
    }

    /// Like [`Rect::cells`], but without the squares that only touch the upper edges.
    pub fn inside(rect: &Rect, side: f64) -> Self {
        let Self { first, last } = rect.cells(side);
        let is_on_edge = |axis: usize| last[axis] > first[axis] && last[axis] as f64 * side == rect.max[axis];
        Self { first, last: [0, 1].map(|axis| last[axis] - i64::from(is_on_edge(axis))) }
    }

    /// The sectors of the world.
    pub fn world(side: f64) -> Self {
        Self { first: [-Sector::last(side); 2], last: [Sector::last(side); 2] }
    }

    pub fn holds(&self, Sector(cell): Sector) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&cell[axis]))
    }

    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let first = [0, 1].map(|axis| self.first[axis].max(other.first[axis]));
        let last = [0, 1].map(|axis| self.last[axis].min(other.last[axis]));
        (first[0] <= last[0] && first[1] <= last[1]).then_some(Self { first, last })
    }

    pub fn rect(&self, side: f64) -> Rect {
        Rect::cell(self.first, side).union(&Rect::cell(self.last, side))
    }

    /// None for a single square.
    pub fn halves(&self) -> Option<[Self; 2]> {
        let width = |axis: usize| self.last[axis].abs_diff(self.first[axis]);
        let (axis, mut halves) = (usize::from(width(1) > width(0)), [*self; 2]);
        let middle = self.first[axis].saturating_add_unsigned(width(axis) / 2);
        (halves[0].last[axis], halves[1].first[axis]) = (middle, middle.saturating_add(1));
        (width(axis) > 0).then_some(halves)
    }

    pub fn words(&self) -> [u64; 4] {
        [self.first[0], self.first[1], self.last[0], self.last[1]].map(|part| part as u64)
    }

    pub fn count(&self) -> f64 {
        let along = |axis: usize| self.last[axis] as f64 - self.first[axis] as f64 + 1.0;
        along(0) * along(1)
    }

    pub fn iter(self) -> impl Iterator<Item = [i64; 2]> {
        (self.first[1]..=self.last[1]).flat_map(move |y| (self.first[0]..=self.last[0]).map(move |x| [x, y]))
    }
}

/// A square of the grid by which changes are stored. Sector (0, 0) has its lowest corner at the origin. In 3D
/// it is the whole column over that square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sector(pub [i64; 2]);

impl Sector {
    #[inline]
    pub fn of(point: DVec3, side: f64) -> Self {
        Self(cell_of(point, side))
    }

    pub fn rect(self, side: f64) -> Rect {
        Rect::cell(self.0, side)
    }

    /// No sector of the world has a larger coordinate, or one below minus this.
    pub fn last(side: f64) -> i64 {
        (WORLD / side) as i64 + 1
    }

    pub fn check(self, side: f64) -> Result<Self> {
        let last = Self::last(side);
        check::range("sector.x", self.0[0], -last..=last)?;
        check::range("sector.y", self.0[1], -last..=last)?;
        Ok(self)
    }
}

impl Key for [i64; 2] {
    fn words(&self) -> [u64; 2] {
        self.map(|part| part as u64)
    }
}

impl Key for Sector {
    fn words(&self) -> [u64; 2] {
        self.0.words()
    }
}

impl fmt::Display for Sector {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "sector ({}, {})", self.0[0], self.0[1])
    }
}
