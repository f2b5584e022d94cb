//! The subdivided icosahedron, as ten diamonds of two faces each.
//!
//! A diamond is a square grid with `2^detail` cells a side. Point (0, 0) is its top, rows run towards its left
//! corner and columns towards its right one. A point is a sum of corners with whole weights, so it has the same
//! direction, to the bit, in every diamond and at every detail that has it.

use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use glam::{Vec2, Vec3};

pub const MAX_DETAIL: u32 = 6;
pub const DIAMONDS: usize = 10;

/// A pole, the upper ring, the lower ring and the other pole.
const CORNERS: [Vec3; 12] = {
    const Y: f32 = 0.447_213_6;
    const X: [f32; 3] = [0.894_427_2, 0.723_606_8, 0.276_393_2];
    const Z: [f32; 2] = [0.525_731_1, 0.850_650_8];
    [
        Vec3::Y,
        Vec3::new(X[0], Y, 0.0),
        Vec3::new(X[2], Y, -Z[1]),
        Vec3::new(-X[1], Y, -Z[0]),
        Vec3::new(-X[1], Y, Z[0]),
        Vec3::new(X[2], Y, Z[1]),
        Vec3::new(X[1], -Y, -Z[0]),
        Vec3::new(-X[2], -Y, -Z[1]),
        Vec3::new(-X[0], -Y, 0.0),
        Vec3::new(-X[2], -Y, Z[1]),
        Vec3::new(X[1], -Y, Z[0]),
        Vec3::NEG_Y,
    ]
};

/// A row and a column.
pub type Point = [u32; 2];

/// Diamonds 0 to 4 meet at the upper pole, and 5 to 9 at the lower one.
#[derive(Clone, Copy, PartialEq)]
pub struct Diamond(pub usize);

impl Diamond {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DIAMONDS).map(Self)
    }

    /// The numbers of the top, left, right and bottom corners, as seen from outside.
    #[inline(always)]
    pub fn corner_numbers(self) -> [usize; 4] {
        let (here, next) = (self.0 % 5, (self.0 + 1) % 5);
        if self.0 < 5 { [0, 1 + here, 1 + next, 6 + here] } else { [1 + next, 6 + here, 6 + next, 11] }
    }

    #[inline(always)]
    pub fn corners(self) -> [Vec3; 4] {
        let [top, left, right, bottom] = self.corner_numbers();
        [CORNERS[top], CORNERS[left], CORNERS[right], CORNERS[bottom]]
    }

    /// A point's direction, not yet of length 1, in a grid of `cells` a side.
    #[inline(always)]
    pub fn direction(self, cells: u32, [row, column]: Point) -> Vec3 {
        let [top, left, right, bottom] = self.corners();
        let (above, below) = (cells.saturating_sub(row + column), (row + column).saturating_sub(cells));
        top * above as f32
            + bottom * below as f32
            + (left * (row - below) as f32 + right * (column - below) as f32)
    }

    /// The same for eight points.
    #[inline(always)]
    pub fn directions<S: Simd>(self, cells: f32, rows: f32x8<S>, columns: f32x8<S>) -> Lanes3<S> {
        let (simd, [top, left, right, bottom]) = (rows.simd, self.corners());
        let beyond = rows + columns - cells;
        let below = beyond.max(0.0);
        Lanes3::splat(simd, top) * (below - beyond)
            + Lanes3::splat(simd, bottom) * below
            + (Lanes3::splat(simd, left) * (rows - below) + Lanes3::splat(simd, right) * (columns - below))
    }

    /// The place in the icosahedron's net, which is 1 wide. Its triangles keep their shape. v grows upwards.
    #[inline(always)]
    pub fn uv(self, cells: u32, [row, column]: Point) -> Vec2 {
        const WIDTH: f32 = 1.0 / 5.5;
        const HEIGHT: f32 = WIDTH * 0.866_025_4;
        let (lower, step) = ((self.0 / 5) as f32, 1.0 / cells as f32);
        let (row, column) = (row as f32 * step, column as f32 * step);
        Vec2::new(
            ((self.0 % 5) as f32 + 0.5 * (1.0 + lower + column - row)) * WIDTH,
            (3.0 - lower - row - column) * HEIGHT,
        )
    }
}

/// The upper and the lower triangle of the cell whose top is `point`, counter-clockwise.
#[inline(always)]
pub fn cell_triangles([row, column]: Point) -> [[Point; 3]; 2] {
    let (left, right) = ([row + 1, column], [row, column + 1]);
    [[[row, column], left, right], [[row + 1, column + 1], right, left]]
}

/// The triangles below some rows of a diamond. `cells` is a power of two.
pub fn triangles(cells: u32, rows: std::ops::Range<u32>) -> impl Iterator<Item = [Point; 3]> {
    (2 * cells * rows.start..2 * cells * rows.end.min(cells)).map(move |index| {
        let cell = index / 2;
        cell_triangles([cell >> cells.trailing_zeros(), cell & (cells - 1)])[index as usize % 2]
    })
}

/// The triangle that holds a point of a grid that is `steps` details finer, and its corners' weights.
#[inline(always)]
pub fn coarse_triangle(coarse_cells: u32, steps: u32, point: Point) -> ([Point; 3], [f32; 3]) {
    let cell = point.map(|along| (along >> steps).min(coarse_cells - 1));
    let [down, across] =
        [0, 1].map(|axis| (point[axis] - (cell[axis] << steps)) as f32 / (1 << steps) as f32);
    let [upper, lower] = cell_triangles(cell);
    if down + across <= 1.0 {
        (upper, [1.0 - down - across, down, across])
    } else {
        (lower, [down + across - 1.0, 1.0 - down, 1.0 - across])
    }
}
