//! The whole numbers on which `i_overlay` works.

use glam::{DVec2, Vec2};
use i_overlay::i_float::int::point::IntPoint;

/// Its points, and their differences, are exact as `f32`. So what the clipping gives needs no rounding, which could
/// make it cross itself, and the next cut finds it unchanged.
#[derive(Clone, Copy)]
pub struct Grid {
    /// A power of two.
    pub step: f64,
    inverse: f64,
}

impl Grid {
    /// The finest one that holds a box within 2^23 steps of the origin.
    pub fn holding([low, high]: [DVec2; 2]) -> Self {
        const EXPONENT: u64 = 0x7ff << 52;
        let power = f64::from_bits((-low).max(high).max_element().to_bits() & EXPONENT);
        let step = (power / f64::from(1 << 22)).max(f32::MIN_POSITIVE.into());
        Self { step, inverse: 1.0 / step }
    }

    pub fn holds(self, point: DVec2) -> bool {
        point.abs().max_element() * self.inverse <= f64::from(1 << 23)
    }

    /// Anything thinner is taken for rounding's doing.
    pub fn hair(self) -> f64 {
        8.0 * self.step
    }

    #[inline]
    pub fn cell(self, point: DVec2) -> IntPoint<i32> {
        // Casts round towards zero, so the number is first made positive.
        let round = |steps: f64| ((steps + (f64::from(1 << 30) + 0.5)) as i32).wrapping_sub(1 << 30);
        IntPoint::new(round(point.x * self.inverse), round(point.y * self.inverse))
    }

    #[inline]
    pub fn point(self, cell: IntPoint<i32>) -> Vec2 {
        Vec2::new(cell.x as f32, cell.y as f32) * self.step as f32
    }

    pub fn snap(self, point: DVec2) -> Vec2 {
        self.point(self.cell(point))
    }
}
