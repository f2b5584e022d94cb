//! The vertices of a solid and of all its pieces, and cutting a piece in two.

use super::measure::Moments;
use super::{Map, cap, edges, remember, unmatched};
use crate::check;
use crate::error::{Result, fail};
use crate::memory::{collect, push, reserved};
use crate::mesh::{Vertex, color};
use glam::{DVec2, DVec3, Vec3};

pub const MAX_SOLID_TRIANGLES: u32 = 1 << 17;
/// Cuts add vertices. This bounds the time that a tangled mesh can take.
const MAX_VERTICES: u32 = 1 << 21;

/// Triangles, as numbers of the pool's vertices.
pub type Piece = Vec<[u32; 3]>;

pub struct Pool {
    pub(super) vertices: Vec<Vertex>,
    /// For each vertex, the first one that is the same point of the solid.
    pub(super) points: Vec<u32>,
    /// Sums are taken from here, so that a solid that is far from the origin loses no digits.
    pub(super) middle: DVec3,
    /// How far a coordinate may be off by its rounding.
    rounding: f64,
    /// What a cut gets: the brightest colour of the solid, and as many UVs in a unit of length as its surface has.
    fresh_color: u32,
    uv_scale: f64,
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
    fn add(&mut self, vertex: Vertex, point: Option<u32>) -> Result<u32> {
        let number =
            check::at_most("the count of the fragments' vertices", self.points.len() as u64, MAX_VERTICES)?;
        push(&mut self.vertices, vertex)?;
        push(&mut self.points, point.unwrap_or(number))?;
        Ok(number)
    }

    fn between(&self, [from, to]: [u32; 2], share: f64) -> Vertex {
        let ([a, b], part) = ([from, to].map(|at| self.vertices[at as usize]), share as f32);
        let mix = |a: Vec3, b: Vec3| a.as_dvec3() + (b.as_dvec3() - a.as_dvec3()) * share;
        let unit = |a: Vec3, b: Vec3| mix(a, b).try_normalize().map_or(a, |it| it.as_vec3());
        Vertex {
            position: mix(a.position, b.position).as_vec3(),
            normal: unit(a.normal, b.normal),
            tangent: unit(a.tangent.truncate(), b.tangent.truncate()).extend(a.tangent.w),
            uv: a.uv + (b.uv - a.uv) * part,
            color: color::blend(a.color, b.color, part),
        }
    }

    /// The closed parts behind and in front of the plane that is `offset` along `normal` from the middle.
    pub(super) fn cut(&mut self, piece: &Piece, normal: DVec3, offset: f64) -> Result<[Piece; 2]> {
        let mut halves = [Piece::new(), Piece::new()];
        // The new vertex on each edge between two vertices, and the place in `rim` for each between two points.
        let (mut on_edges, mut on_rim) = (Map::default(), Map::default());
        let (mut rim, mut boundary) = (Vec::<u32>::new(), Vec::new());
        for &triangle in piece {
            let heights = triangle.map(|vertex| self.position(vertex).dot(normal) - offset);
            let sides = heights.map(|height| usize::from(height > 0.0));
            let Some(lone) =
                (0..3).find(|&at| sides[at] != sides[(at + 1) % 3] && sides[at] != sides[(at + 2) % 3])
            else {
                push(&mut halves[sides[0]], triangle)?;
                continue;
            };
            let mut cross = |other: usize| {
                let [low, high] = if sides[lone] == 0 { [lone, other] } else { [other, lone] };
                let ends = [triangle[low], triangle[high]];
                remember(&mut on_edges, ends, || {
                    let next = rim.len() as u32;
                    let place = remember(&mut on_rim, ends.map(|it| self.points[it as usize]), || Ok(next))?;
                    let vertex = self.between(ends, heights[low] / (heights[low] - heights[high]));
                    let vertex = self.add(vertex, rim.get(place as usize).copied())?;
                    if place == next {
                        push(&mut rim, vertex)?;
                    }
                    Ok((vertex, place))
                })
            };
            let ((ab, first), (ac, second)) = (cross((lone + 1) % 3)?, cross((lone + 2) % 3)?);
            let [a, b, c] = [0, 1, 2].map(|step| triangle[(lone + step) % 3]);
            push(&mut halves[sides[lone]], [a, ab, ac])?;
            push(&mut halves[1 - sides[lone]], [ab, b, c])?;
            push(&mut halves[1 - sides[lone]], [ab, c, ac])?;
            push(&mut boundary, if sides[lone] == 0 { [second, first] } else { [first, second] })?;
        }
        self.close(&mut halves, &rim, boundary, normal)?;
        Ok(halves)
    }

    /// Gives both halves the same cap, so that no volume is lost. `boundary` runs around that of the first.
    fn close(
        &mut self,
        halves: &mut [Piece; 2],
        rim: &[u32],
        boundary: Vec<[u32; 2]>,
        normal: DVec3,
    ) -> Result {
        let across = normal.any_orthonormal_vector();
        let flatten = |point: DVec3| DVec2::new(point.dot(across), point.dot(normal.cross(across)));
        let places = collect(rim.iter().map(|&vertex| flatten(self.position(vertex))))?;
        let triangles = cap::triangulate(&places, boundary, 8.0 * self.rounding)?;
        for (half, sign) in halves.iter_mut().zip([1.0, -1.0]) {
            let first = self.points.len() as u32;
            for (&point, &place) in rim.iter().zip(&places) {
                let vertex = Vertex {
                    position: self.vertices[point as usize].position,
                    normal: (normal * sign).as_vec3(),
                    tangent: (across * sign).as_vec3().extend(1.0),
                    uv: (place * DVec2::new(sign, 1.0) * self.uv_scale)
                        .map(|it| it.clamp(-1e37, 1e37))
                        .as_vec2(),
                    color: self.fresh_color,
                };
                self.add(vertex, Some(point))?;
            }
            for &[a, b, c] in &triangles {
                push(half, if sign > 0.0 { [a, b, c] } else { [a, c, b] }.map(|corner| first + corner))?;
            }
        }
        Ok(())
    }
}
