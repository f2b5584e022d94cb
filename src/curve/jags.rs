//! The zigzag that turns a tracer into lightning.

use crate::math::random::mix;
use crate::mesh::ribbon::Ribbon;
use glam::{DVec3, Vec2, Vec3};

#[derive(Clone, Copy)]
pub struct Jags {
    /// How far a point may stray, as a share of the streak's length.
    pub size: f32,
    /// How many times a second the zigzag is made anew.
    pub flicker: f64,
}

/// Each part is from −1 to 1. It is a sum of zigzags, whose corners are 1, 2, 4 … points apart.
fn stray(seed: u64, point: usize, segments: usize) -> Vec2 {
    let corner = |level: u32, index: usize| {
        let bits = mix(seed ^ (u64::from(level) << 32 | index as u64));
        Vec2::new((bits >> 48) as f32, (bits & 0xffff) as f32) / 32_767.5 - 1.0
    };
    let (mut sum, mut total, mut weight) = (Vec2::ZERO, 0.0, 1.0);
    for level in 0..=(segments / 4).max(1).ilog2() {
        let (index, share) = (point >> level, (point % (1 << level)) as f32 / (1 << level) as f32);
        sum += corner(level, index).lerp(corner(level, index + 1), share) * weight;
        (total, weight) = (total + weight, weight * 1.5);
    }
    sum / total
}

impl Jags {
    /// Moves the points between the tail and the head. `length` is that of the streak, and `plane` is a unit normal.
    #[inline(never)]
    pub fn apply(
        &self,
        ribbon: &mut Ribbon,
        segments: usize,
        length: f64,
        plane: Option<DVec3>,
        (seed, age): (u64, f32),
    ) {
        let seed = mix(mix(seed) ^ (f64::from(age) * self.flicker) as u64);
        let reach = (f64::from(self.size) * length) as f32;
        let mut side = plane.map_or(ribbon.tangent(0).any_orthonormal_vector(), DVec3::as_vec3);
        for point in 1..segments {
            let (tangent, stray) = (ribbon.tangent(point), stray(seed, point, segments));
            let way = match plane {
                Some(_) => side.cross(tangent) * stray.x,
                None => {
                    side =
                        side.reject_from_normalized(tangent).normalize_or(tangent.any_orthonormal_vector());
                    (side.cross(tangent) * stray.x + side * stray.y).clamp_length_max(1.0)
                }
            };
            let from_ends = (6.0 * point.min(segments - point) as f32 / segments as f32).min(1.0);
            ribbon.set_position(point, ribbon.position(point) + way * (reach * from_ends));
        }
        let heading = |ribbon: &Ribbon, from: usize| {
            (ribbon.position(from + 1) - ribbon.position(from)).as_dvec3().normalize_or_zero().as_vec3()
        };
        for point in 0..=segments {
            let halfway: Vec3 =
                heading(ribbon, point.saturating_sub(1)) + heading(ribbon, point.min(segments - 1));
            if halfway.length_squared() > 1e-6 {
                // A mitre, up to twice as wide.
                ribbon.width[point] *= 2.0 / halfway.length().max(1.0);
                ribbon.set_tangent(point, halfway.normalize());
            }
        }
    }
}
