//! The squares or cubes into which a stream cuts a field.

use crate::field::geometry::{Rect, step_of};
use crate::field::table::Key;
use glam::DVec3;

/// In 3D, no range is more cubes long than this. Most of a ball around a belt is empty, and costs by the cube.
const MOST_CUBES: f64 = 16.0;

/// Its x, y and z, and how often one of the grid's own cells was halved to make it. The last two are 0 in a flat field.
pub type Cell = [i64; 4];

impl Key for Cell {
    fn words(&self) -> [u64; 2] {
        [(self[0] ^ self[2].rotate_left(32)) as u64, (self[1] ^ self[3].rotate_left(32)) as u64]
    }
}

pub fn eighths([x, y, z, depth]: Cell) -> impl Iterator<Item = Cell> {
    (0..8).map(move |part| [2 * x + (part & 1), 2 * y + (part >> 1 & 1), 2 * z + (part >> 2), depth + 1])
}

/// The cube that it is an eighth of.
pub fn whole([x, y, z, depth]: Cell) -> Option<Cell> {
    (depth > 0).then_some([x >> 1, y >> 1, z >> 1, depth - 1])
}

#[derive(Clone, Copy, PartialEq)]
pub struct Grid {
    pub side: f64,
    pub is_3d: bool,
}

impl Grid {
    pub fn cell_of(self, point: DVec3) -> Cell {
        let step = |part: f64| step_of(part, self.side);
        [step(point.x), step(point.y), if self.is_3d { step(point.z) } else { 0 }, 0]
    }

    pub fn side_of(self, cell: Cell) -> f64 {
        self.side / (1u64 << cell[3]) as f64
    }

    pub fn rect(self, cell: Cell) -> Rect {
        let ([x, y, z, _], side) = (cell, self.side_of(cell));
        let mut rect = Rect::cell([x, y], side);
        if self.is_3d {
            (rect.min.z, rect.max.z) = (z as f64 * side, (z as f64 + 1.0) * side);
        }
        rect
    }

    /// How many cells a box touches.
    pub fn count(self, rect: &Rect) -> f64 {
        let (first, last) = (self.cell_of(rect.min), self.cell_of(rect.max));
        (0..3).map(|axis| last[axis] as f64 - first[axis] as f64 + 1.0).product()
    }

    /// A part of a cube has none.
    pub fn neighbours(self, [x, y, z, depth]: Cell) -> impl Iterator<Item = Cell> {
        let all = [[x - 1, y, z], [x + 1, y, z], [x, y - 1, z], [x, y + 1, z], [x, y, z - 1], [x, y, z + 1]];
        let count = if self.is_3d { 6 } else { 4 };
        all.into_iter().map(|[x, y, z]| [x, y, z, 0]).take(if depth == 0 { count } else { 0 })
    }

    /// A little more than a cell's diagonal.
    pub fn width(self) -> f64 {
        self.side * if self.is_3d { 1.75 } else { 1.5 }
    }

    /// This one, unless a range has grown or shrunk too much for it.
    pub fn suited_to(mut self, range: f64, finest: Self) -> Self {
        while self.is_3d && range > MOST_CUBES * self.side {
            self.side *= 2.0;
        }
        while self.side > finest.side && range < MOST_CUBES / 4.0 * self.side {
            self.side /= 2.0;
        }
        self
    }
}
