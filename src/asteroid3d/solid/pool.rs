//! The vertices of a solid and of all its pieces.

use super::measure::Moments;
use super::{Map, edges, remember, unmatched};
use crate::check;
use crate::error::{Result, fail};
use crate::memory::{collect, push, reserved};
use crate::mesh::Vertex;
use glam::{DVec3, Vec3};

pub const MAX_SOLID_TRIANGLES: u32 = 1 << 17;
/// Cuts add vertices. This bounds the time that a tangled mesh can take.
const MAX_VERTICES: u32 = 1 << 21;

/// Triangles, as numbers of the pool's vertices.
pub type Piece = Vec<[u32; 3]>;

pub struct Pool {
    pub(super) vertices: Vec<Vertex>,
    /// For each vertex, the first one that is the same point of the solid.
    pub(super) points: Vec<u32>,
    /// For each vertex, the cap that it belongs to, or `None` on the solid's own surface.
    pub(super) caps: Vec<Option<u32>>,
    /// Sums are taken from here, so that a solid that is far from the origin loses no digits.
    pub(super) middle: DVec3,
    /// How far a coordinate may be off by its rounding.
    pub(super) rounding: f64,
    /// What a cut gets: the brightest colour of the solid, and as many UVs in a unit of length as its surface has.
    pub(super) fresh_color: u32,
    pub(super) uv_scale: f64,
}

impl Pool {
    /// Also returns the whole solid, facing outwards. A failure's message is to follow the mesh's name.
    pub fn new(vertices: Vec<Vertex>, triangles: impl Iterator<Item = [u32; 3]>) -> Result<(Self, Piece)> {
        let (mut known, mut points, mut bounds) =
            (Map::default(), reserved(vertices.len())?, [Vec3::MAX, Vec3::MIN]);
        for (vertex, number) in vertices.iter().zip(0..) {
            points.push(remember(&mut known, (vertex.position + 0.0).to_array().map(f32::to_bits), || {
                Ok(number)
            })?);
            bounds = [bounds[0].min(vertex.position), bounds[1].max(vertex.position)];
        }
        let point = |vertex: u32| points[vertex as usize];
        let mut whole =
            collect(triangles.filter(|it| edges(it.map(point)).iter().all(|[from, to]| from != to)))?;
        if let Some([from, to]) = unmatched(whole.iter().flat_map(|it| edges(it.map(point))))?.first() {
            return fail!(
                Invalid,
                " is not closed: the edge from vertex {from} to {to} has a triangle on one side only"
            );
        }
        let brightness = |color: &u32| (color.to_le_bytes().map(u32::from).iter().sum::<u32>(), *color);
        let mut pool = Self {
            middle: (bounds[0].as_dvec3() + bounds[1].as_dvec3()) / 2.0,
            rounding: f64::from(bounds[0].abs().max(bounds[1].abs()).max_element()) * 2e-7,
            fresh_color: vertices
                .iter()
                .map(|vertex| vertex.color)
                .max_by_key(brightness)
                .unwrap_or_default(),
            uv_scale: 0.0,
            caps: collect(points.iter().map(|_| None))?,
            vertices,
            points,
        };
        let moments = pool.moments(&whole);
        if moments.volume().abs() <= pool.rounding * pool.rounding * pool.rounding {
            return fail!(Invalid, " has no volume");
        }
        if moments.volume() < 0.0 {
            whole.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let uvs = whole.iter().map(|triangle| triangle.map(|at| pool.vertices[at as usize].uv.as_dvec2()));
        let uv_area: f64 = uvs.map(|[a, b, c]| (b - a).perp_dot(c - a).abs() / 2.0).sum();
        pool.uv_scale = (uv_area / moments.measures().area).sqrt();
        Ok((pool, whole))
    }

    /// From the middle.
    #[inline]
    pub(super) fn position(&self, vertex: u32) -> DVec3 {
        self.vertices[vertex as usize].position.as_dvec3() - self.middle
    }

    pub(super) fn moments(&self, piece: &[[u32; 3]]) -> Moments {
        let mut moments = Moments::default();
        piece.iter().for_each(|triangle| moments.add(triangle.map(|vertex| self.position(vertex))));
        moments
    }

    /// `point` is `None` for a new point.
    pub(super) fn add(&mut self, vertex: Vertex, point: Option<u32>, cap: Option<u32>) -> Result<u32> {
        let number =
            check::at_most("the count of the fragments' vertices", self.points.len() as u64, MAX_VERTICES)?;
        push(&mut self.vertices, vertex)?;
        push(&mut self.points, point.unwrap_or(number))?;
        push(&mut self.caps, cap)?;
        Ok(number)
    }
}
