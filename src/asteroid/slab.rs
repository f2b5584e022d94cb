//! An outline with a thickness: a closed solid, for a collider in 3D.

use super::canvas::{Plane, UvMapping};
use super::polygon::rings::all_edges;
use super::polygon::triangulate_rings;
use crate::error::Result;
use crate::mesh::{Mesh, Vertex};
use glam::{Vec2, Vec3};

pub struct Slab {
    pub plane: Plane,
    /// Half of it lies on each side of the plane.
    pub thickness: f32,
    pub color: u32,
    pub texture: UvMapping,
}

impl Slab {
    /// The front, the back, and a wall on each edge. Each has vertices of its own.
    pub fn write(&self, rings: &[Vec<Vec2>], mesh: &mut Mesh) -> Result {
        let (plane, front) = (self.plane, self.plane.normal());
        let vertex = |point: Vec2, side: f32, normal: Vec3, tangent: Vec2, handedness: f32| Vertex {
            position: plane.place(point) + front * (side * self.thickness / 2.0),
            normal: normal + 0.0,
            tangent: plane.place(tangent).extend(handedness),
            uv: self.texture.at(point),
            color: self.color,
        };
        let turned = |[a, b, c]: [u32; 3], side: f32| {
            if side * plane.handedness() > 0.0 { [a, b, c] } else { [a, c, b] }
        };

        let (points, triangles) = triangulate_rings(rings)?;
        for side in [1.0, -1.0] {
            let first = mesh.count()[0] as u32;
            for &point in &points {
                mesh.push_vertex(&vertex(point, side, front * side, Vec2::X, side * plane.handedness()));
            }
            for corners in &triangles {
                mesh.push_triangle(turned(corners.map(|corner| first + u32::from(corner)), side));
            }
        }
        for [from, to] in all_edges(rings) {
            let along = (to.as_dvec2() - from.as_dvec2()).normalize().as_vec2();
            let [a, b, c, d] = [(from, -1.0), (to, -1.0), (to, 1.0), (from, 1.0)].map(|(point, side)| {
                mesh.push_vertex(&vertex(point, side, plane.place(-along.perp()), along, 1.0))
            });
            mesh.push_triangle(turned([a, b, c], 1.0));
            mesh.push_triangle(turned([a, c, d], 1.0));
        }
        Ok(())
    }
}
