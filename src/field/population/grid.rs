//! Grids of hashed cells. A Poisson count of uniform points in each cell makes a process in which no grid shows,
//! whatever the size of the cells.
//!
//! Each point has a threshold, and a grid holds those of one band of thresholds. In version 1 a band is a range of
//! densities, so the cells depend on `<rocks>`. In version 2 it is a range of rocks to the square or cubic metre, and
//! the cells are the same in every level. A level may then use very little of its densest band, so a cell's points
//! arrive in the order of their thresholds, and the rest are never drawn.

use super::cell::{Cell, MEAN, units, wait};
use crate::field::geometry::{Rect, step_of};
use crate::field::id::{Id, SLOTS};
use crate::field::rock::digest;
use crate::field::work::Work;
use crate::math::random::mix;
use glam::DVec3;

/// Which generator a level has, and in how many dimensions.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Version1,
    Flat,
    Deep,
}

impl Kind {
    #[inline]
    pub fn is_3d(self) -> bool {
        self == Self::Deep
    }

    /// The area or the volume of a box.
    #[inline]
    pub fn measure(self, size: DVec3) -> f64 {
        size.x * size.y * if self.is_3d() { size.z } else { 1.0 }
    }
}

/// The cells of the bands of version 2, from the densest. The last are larger than the world.
struct Bands {
    sides: [f64; 32],
    count: u32,
    /// How many times denser each is than the next.
    ratio: f64,
}

impl Bands {
    const FLAT: Self = Self::new(0.125, 4.0, 16.0, 26);
    /// These sides make the most of the bits that an id has for a cell, in a level of 80 AU.
    const DEEP: Self = Self::new(0.28, 3.174802103936399, 32.0, 31);

    const fn new(mut side: f64, factor: f64, ratio: f64, count: u32) -> Self {
        let (mut sides, mut band) = ([0.0; 32], 0);
        while band < sides.len() {
            (sides[band], side) = (side, side * factor);
            band += 1;
        }
        Self { sides, count, ratio }
    }
}

/// How far the drawing of a cell's points has come.
#[derive(Clone, Copy, Default)]
struct Cursor {
    cell: [i64; 3],
    hash: Cell,
    slot: u32,
    count: u32,
    /// No point that is left has a lower threshold.
    next: f64,
}

impl Cursor {
    #[inline(always)]
    fn has_more(&self, limit: f64) -> bool {
        (self.slot < self.count) & (self.next < limit)
    }
}

const BULK: usize = 32;

/// Room for [`Grid::each_in_bulk`].
#[derive(Default)]
pub struct Lists {
    cursors: [Cursor; BULK],
    points: [Point; BULK],
}

/// A point of a grid.
#[derive(Clone, Copy, Default)]
pub struct Point {
    cell: [i64; 3],
    slot: u64,
    pub key: u64,
    pub position: DVec3,
    /// From 0 up to 1.
    pub size: f64,
    pub threshold: f64,
}

impl Point {
    #[inline(always)]
    fn is_in(&self, area: &Rect, limit: f64) -> bool {
        let is_within =
            |axis: usize| (area.min[axis] <= self.position[axis]) & (self.position[axis] < area.max[axis]);
        is_within(0) & is_within(1) & is_within(2) & (self.threshold < limit)
    }
}

#[derive(Clone, Copy)]
pub struct Grid {
    kind: Kind,
    /// What ids hold of it.
    pub number: u32,
    seed: u64,
    pub side: f64,
    /// The band's thresholds.
    pub from: f64,
    width: f64,
}

impl Grid {
    /// For a class of so many candidates to the square metre.
    pub fn of_version1(level_seed: u64, number: u32, rate: f64, [from, to]: [f64; 2]) -> Self {
        let (seed, side) = (digest(0, &[level_seed, number.into()]), (MEAN / (rate * (to - from))).sqrt());
        Self { kind: Kind::Version1, number, seed, side, from, width: to - from }
    }

    /// `number` has 10 bits of population, 5 of class and 5 of band. None if there is no such band.
    pub fn of_version2(kind: Kind, level_seed: u64, number: u32) -> Option<Self> {
        let bands = if kind.is_3d() { &Bands::DEEP } else { &Bands::FLAT };
        let (seed, side) = (digest(2, &[level_seed, number.into()]), bands.sides[number as usize % 32]);
        let width = MEAN / kind.measure(DVec3::splat(side));
        (number % 32 < bands.count).then(|| Self {
            kind,
            number,
            seed,
            side,
            from: width / (bands.ratio - 1.0),
            width,
        })
    }

    /// The first and the last cell that an area touches.
    #[inline]
    pub fn cells(&self, area: &Rect) -> [[i64; 3]; 2] {
        [self.cell_at(area.min), self.cell_at(area.max)]
    }

    /// In version 2 the origin is in the middle of a cell, so that a thin belt lies in one layer of them.
    #[inline(always)]
    fn shift(&self) -> f64 {
        if self.kind == Kind::Version1 { 0.0 } else { 0.5 }
    }

    #[inline(always)]
    fn cell_at(&self, place: DVec3) -> [i64; 3] {
        let step = |part: f64| step_of(part + self.shift() * self.side, self.side);
        [step(place.x), step(place.y), if self.kind.is_3d() { step(place.z) } else { 0 }]
    }

    #[inline]
    pub fn id(&self, point: &Point) -> Id {
        match self.kind {
            Kind::Version1 => Id::of_version1(self.number as u8, [point.cell[0], point.cell[1]], point.slot),
            kind => Id::of_version2(self.number, point.cell, point.slot, kind.is_3d()),
        }
    }

    /// `within` runs from 0 to 1 across the cell.
    #[inline]
    pub fn place(&self, [x, y, z]: [i64; 3], within: DVec3) -> DVec3 {
        let along = |cell: i64, within: f64| (cell as f64 + (within - self.shift())) * self.side;
        DVec3::new(
            along(x, within.x),
            along(y, within.y),
            if self.kind.is_3d() { along(z, within.z) } else { 0.0 },
        )
    }

    /// The seed of the cells that have one z.
    #[inline]
    fn layer(&self, z: i64) -> u64 {
        if self.kind.is_3d() { mix(self.seed ^ z as u64) } else { self.seed }
    }

    /// No threshold is as high as this.
    #[inline]
    fn end(&self) -> f64 {
        if self.kind == Kind::Version1 { f64::MAX } else { self.from + self.width }
    }

    #[inline(always)]
    fn open(&self, layer: u64, cell: [i64; 3]) -> Cursor {
        let hash = Cell::new(layer, [cell[0], cell[1]]);
        match self.kind {
            Kind::Version1 => Cursor { cell, hash, slot: 0, count: hash.count() as u32, next: 0.0 },
            _ => Cursor {
                cell,
                hash,
                slot: 0,
                count: SLOTS as u32,
                next: self.after(self.from, hash.0 as u32),
            },
        }
    }

    #[inline(always)]
    fn after(&self, threshold: f64, bits: u32) -> f64 {
        threshold + self.width * (1.0 / MEAN) * f64::from(wait(bits))
    }

    #[inline(always)]
    fn draw(&self, cursor: &mut Cursor) -> Point {
        let (cell, slot) = (cursor.cell, cursor.slot.into());
        let (key, within, more) = cursor.hash.point(slot, self.kind.is_3d());
        let threshold = match self.kind {
            Kind::Version1 => self.from + self.width * units(more).y,
            _ => cursor.next,
        };
        if self.kind != Kind::Version1 {
            cursor.next = self.after(threshold, (more >> 32) as u32);
        }
        cursor.slot += 1;
        Point { cell, slot, key, position: self.place(cell, within), size: units(more).x, threshold }
    }

    /// Opens the cells that an area touches. False if `take` or the work that was left stopped it.
    #[inline(always)]
    fn each_cell(&self, area: &Rect, limit: f64, work: &Work, mut take: impl FnMut(Cursor) -> bool) -> bool {
        let [first, last] = self.cells(area);
        let drawn = if self.kind == Kind::Version1 { 1.0 } else { (limit - self.from) / self.width };
        let steps = (last[0] - first[0] + 1).saturating_mul(1 + (MEAN * drawn + 0.5) as i64);
        for z in first[2]..last[2] + 1 {
            let layer = self.layer(z);
            for y in first[1]..last[1] + 1 {
                work.spend(steps);
                if work.is_spent() {
                    return false;
                }
                for x in first[0]..last[0] + 1 {
                    if !take(self.open(layer, [x, y, z])) {
                        return false;
                    }
                }
            }
        }
        true
    }

    /// Gives the points in an area whose thresholds are below `limit`. False if `take` or the work that was left
    /// stopped it.
    #[inline(always)]
    pub fn each(&self, area: &Rect, limit: f64, work: &Work, mut take: impl FnMut(&Point) -> bool) -> bool {
        let limit = limit.min(self.end());
        self.each_cell(area, limit, work, |mut cursor| {
            while cursor.has_more(limit) {
                let point = self.draw(&mut cursor);
                if point.is_in(area, limit) && !take(&point) {
                    return false;
                }
            }
            true
        })
    }

    /// The same, for many cells. Whether a cell has another point, and whether that is wanted, are branches that no
    /// processor can predict. Here they only move the ends of two lists.
    #[inline(always)]
    pub fn each_in_bulk(
        &self,
        area: &Rect,
        limit: f64,
        work: &Work,
        lists: &mut Lists,
        mut take: impl FnMut(&[Point]) -> bool,
    ) -> bool {
        // Each kind gets loops of its own, with no test of the kind in them.
        match self.kind {
            Kind::Version1 => {
                Self { kind: Kind::Version1, ..*self }.bulk(area, limit, work, lists, &mut take)
            }
            Kind::Flat => Self { kind: Kind::Flat, ..*self }.bulk(area, limit, work, lists, &mut take),
            Kind::Deep => Self { kind: Kind::Deep, ..*self }.bulk(area, limit, work, lists, &mut take),
        }
    }

    #[inline(always)]
    fn bulk(
        &self,
        area: &Rect,
        limit: f64,
        work: &Work,
        lists: &mut Lists,
        take: &mut dyn FnMut(&[Point]) -> bool,
    ) -> bool {
        let (limit, mut count) = (limit.min(self.end()), 0);
        let is_whole = self.each_cell(
            area,
            limit,
            work,
            #[inline(always)]
            |cursor| {
                lists.cursors[count % BULK] = cursor;
                count += usize::from(cursor.has_more(limit));
                count < BULK || self.drain(area, limit, lists, std::mem::take(&mut count), take)
            },
        );
        is_whole && self.drain(area, limit, lists, count, take)
    }

    /// The first `count` cursors take turns, until none has a point left.
    #[inline(always)]
    fn drain(
        &self,
        area: &Rect,
        limit: f64,
        lists: &mut Lists,
        count: usize,
        take: &mut dyn FnMut(&[Point]) -> bool,
    ) -> bool {
        let (mut head, mut tail) = (0, count);
        while head < tail {
            let mut found = 0;
            while head < tail && found < BULK {
                let mut cursor = lists.cursors[head % BULK];
                let point = self.draw(&mut cursor);
                (lists.cursors[tail % BULK], lists.points[found]) = (cursor, point);
                (head, tail) = (head + 1, tail + usize::from(cursor.has_more(limit)));
                found += usize::from(point.is_in(area, limit));
            }
            if !take(&lists.points[..found]) {
                return false;
            }
        }
        true
    }

    /// The cell of an id of this grid. Of the cells that share an id in 3D, it is the nearest to `near`.
    #[inline]
    pub fn cell_of(&self, id: Id, near: DVec3) -> [i64; 3] {
        match self.kind {
            Kind::Deep => id.deep_cell(self.cell_at(near)),
            _ => id.flat_cell(),
        }
    }

    /// The point that has an id of this grid.
    #[inline]
    pub fn find(&self, id: Id, near: DVec3) -> Option<Point> {
        let cell = self.cell_of(id, near);
        let mut cursor = self.open(self.layer(cell[2]), cell);
        let mut points = std::iter::from_fn(|| cursor.has_more(self.end()).then(|| self.draw(&mut cursor)));
        points.nth(id.slot() as usize).filter(|point| self.id(point) == id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mean_and_variance(counts: impl Iterator<Item = f64>) -> (f64, f64) {
        let counts = Vec::from_iter(counts);
        let mean = counts.iter().sum::<f64>() / counts.len() as f64;
        (mean, counts.iter().map(|count| (count - mean) * (count - mean)).sum::<f64>() / counts.len() as f64)
    }

    #[test]
    fn a_cell_holds_a_poisson_count() {
        let (mean, variance) = mean_and_variance((0..100_000).map(|x| Cell::new(1, [x, 0]).count() as f64));
        assert!((mean - MEAN).abs() < 0.02 && (variance - MEAN).abs() < 0.05, "{mean}, {variance}");
    }

    #[test]
    fn so_does_any_part_of_a_band_of_version_2() {
        let grid = Grid::of_version2(Kind::Deep, 1, 7).unwrap();
        for share in [0.02, 0.4, 1.0] {
            let limit = grid.from + share * grid.width;
            let (mean, variance) = mean_and_variance((0..200_000).map(|x| {
                let mut cursor = grid.open(grid.layer(0), [x, 0, 0]);
                std::iter::from_fn(|| cursor.has_more(limit).then(|| grid.draw(&mut cursor))).count() as f64
            }));
            let expected = share * MEAN;
            assert!(
                (mean / expected - 1.0).abs() < 0.02 && (variance / expected - 1.0).abs() < 0.04,
                "{mean}"
            );
        }
    }

    #[test]
    fn each_band_of_version_2_starts_where_the_next_ends() {
        for kind in [Kind::Flat, Kind::Deep] {
            let grids = Vec::from_iter((0..32).filter_map(|band| Grid::of_version2(kind, 0, band)));
            assert!(grids.windows(2).all(|pair| (pair[0].from / pair[1].end() - 1.0).abs() < 1e-12));
            assert!(grids[0].end() > 68.0 && grids[grids.len() - 1].side > 1e14);
        }
    }
}
