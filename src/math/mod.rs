//! Arithmetic that gives the same bits on every platform.

pub mod banded;
pub mod lanes3;
pub mod polynomial;
pub mod random;
pub mod roots;
pub mod simd;
pub mod spacing;

use glam::DVec3;

/// From the nearest point between two others to a point.
#[inline]
pub fn gap_to_chord(point: DVec3, [from, to]: [DVec3; 2]) -> DVec3 {
    let (offset, chord) = (point - from, to - from);
    offset - chord * (offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
