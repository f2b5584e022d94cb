//! Polygons for the tests of this area, and a plain way to measure them.

use crate::math::random::Random;
use glam::Vec2;

/// Open at the top. Its area is 7.
pub fn letter_u() -> Vec<Vec2> {
    ring(&[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]])
}

pub fn ring(points: &[[i16; 2]]) -> Vec<Vec2> {
    points.iter().map(|&[x, y]| Vec2::new(x.into(), y.into())).collect()
}

/// Counter-clockwise points at equal angles, from 1 to 2 away from the origin.
pub fn star(seed: u64, count: usize) -> Vec<Vec2> {
    let (mut random, step) = (Random::new(seed, 0), std::f32::consts::TAU / count as f32);
    (0..count).map(|index| Vec2::from_angle(index as f32 * step) * random.between(1.0, 2.0)).collect()
}

/// The signed area, as the sum of the trapezoids under the edges.
pub fn trapezoid_area(ring: &[Vec2]) -> f64 {
    let ends = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| (a.as_dvec2(), b.as_dvec2()));
    ends.map(|(a, b)| (a.x - b.x) * (a.y + b.y) / 2.0).sum()
}

/// A square of side 6 round the origin, with a square hole of side 4. Its area is 20.
pub fn frame() -> Vec<Vec2> {
    ring(&[[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, -3], [-2, -2], [-2, 2], [2, 2], [2, -2], [-2, -2]])
}
