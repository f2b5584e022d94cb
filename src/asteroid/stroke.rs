//! A band along an outline.

use super::canvas::{Plane, Pose};
use crate::mesh::Mesh;
use crate::mesh::ribbon::Facing;
use crate::mesh::strip::{Band, Join, Joins, Look};
use glam::{DVec2, DVec3, Vec2};

/// The cosine of 10°. A gentler turn looks the same with every join.
const CORNER: f64 = 0.985;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub plane: Plane,
    /// A pose doesn't scale it.
    pub width: f32,
    pub joins: Joins,
}

impl Stroke {
    /// The band is centred on a counter-clockwise ring. u runs from 0 to 1 round it, and v from 0 outside to 1 inside.
    pub fn write(&self, ring: &[Vec2], pose: Pose, mesh: &mut Mesh) {
        self.write_points(ring.len(), &|index| ring[index], pose, mesh);
    }

    /// The same for a ring whose points are worked out as they are needed.
    pub fn write_points(&self, count: usize, ring: &impl Fn(usize) -> Vec2, pose: Pose, mesh: &mut Mesh) {
        let ring = |index: usize| ring(index).as_dvec2();
        let axis = pose.direction.as_dvec2() * f64::from(pose.scale);
        let perimeter: f64 = (0..count)
            .map(|index| ring(index).distance(ring(if index + 1 == count { 0 } else { index + 1 })))
            .sum();
        let per_unit = Some(perimeter * axis.length()).filter(|&length| length > 0.0).map_or(0.0, f64::recip);
        let point = |index: usize| {
            let DVec2 { x, y } = axis.rotate(ring(index)) + pose.position.as_dvec2();
            if self.plane == Plane::Xz { DVec3::new(x, 0.0, y) } else { DVec3::new(x, y, 0.0) }
        };
        let band = Band {
            count,
            point: &point,
            is_closed: true,
            joins: Joins { facing: Facing::Direction(self.plane.normal()), ..self.joins },
            shared_from: if self.joins.kind == Join::Mitre { self.joins.sharpest_mitre() } else { CORNER },
            is_mirrored: self.plane.handedness() < 0.0,
            look: &|distance| Look { width: self.width.into(), u: distance * per_unit, color: pose.color },
            u_per_unit: per_unit,
            v_per_unit: None,
        };
        band.write(mesh);
    }
}
