//! Cutting a piece in two along a plane.

use super::pool::{Piece, Pool};
use super::{Map, cap, edges, remember, unmatched};
use crate::error::Result;
use crate::memory::{collect, push};
use crate::mesh::{Vertex, color};
use glam::{DVec2, DVec3, Vec3};

/// A point where the plane crosses an edge.
struct Crossing {
    /// The first vertex that was made for it.
    vertex: u32,
    /// How many triangles reached it, and how many of them through that vertex.
    visits: [u32; 2],
}

/// Coordinates in a plane: along `across`, and along `normal` × `across`.
fn flatten(point: DVec3, normal: DVec3, across: DVec3) -> DVec2 {
    DVec2::new(point.dot(across), point.dot(normal.cross(across)))
}

/// Joins the edges that meet at the `spare` vertices, which are sorted. Each of those ends one edge and starts one.
fn without(mut edges: Vec<[u32; 2]>, spare: &[u32]) -> Result<Vec<[u32; 2]>> {
    edges.sort_unstable();
    let is_spare = |vertex: &u32| spare.binary_search(vertex).is_ok();
    let next = |vertex: &u32| edges.get(edges.partition_point(|edge| edge[0] < *vertex)).map(|edge| edge[1]);
    collect(edges.iter().filter(|edge| !is_spare(&edge[0])).filter_map(|&[from, to]| {
        Some([from, std::iter::successors(Some(to), next).take(edges.len()).find(|it| !is_spare(it))?])
    }))
}

impl Pool {
    /// The closed parts behind and in front of the plane that is `offset` along `normal` from the middle.
    pub(super) fn cut(&mut self, piece: &Piece, normal: DVec3, offset: f64) -> Result<[Piece; 2]> {
        let mut halves = [Piece::new(), Piece::new()];
        // The new vertex on each edge between two vertices, and the place in `rim` for each between two points.
        let (mut on_edges, mut on_rim) = (Map::default(), Map::default());
        let (mut rim, mut boundary) = (Vec::<Crossing>::new(), Vec::new());
        for &triangle in piece {
            let heights = triangle.map(|vertex| self.position(vertex).dot(normal) - offset);
            let sides = heights.map(|height| usize::from(height > 0.0));
            let Some(lone) =
                (0..3).find(|&at| sides[at] != sides[(at + 1) % 3] && sides[at] != sides[(at + 2) % 3])
            else {
                push(&mut halves[sides[0]], triangle)?;
                continue;
            };
            let mut cross = |other: usize| -> Result<[u32; 2]> {
                let [low, high] = if sides[lone] == 0 { [lone, other] } else { [other, lone] };
                let ends = [triangle[low], triangle[high]];
                let (vertex, place) = remember(&mut on_edges, ends, || {
                    let place =
                        remember(&mut on_rim, ends.map(|it| self.points[it as usize]), || Ok(rim.len()))?;
                    let vertex = self.between(ends, heights[low] / (heights[low] - heights[high]));
                    let vertex =
                        self.add(vertex, rim.get(place).map(|it| it.vertex), self.caps[ends[0] as usize])?;
                    if place == rim.len() {
                        push(&mut rim, Crossing { vertex, visits: [0; 2] })?;
                    }
                    Ok((vertex, place))
                })?;
                let Crossing { vertex: point, visits } = &mut rim[place];
                *visits = [visits[0] + 1, visits[1] + u32::from(vertex == *point)];
                Ok([vertex, *point])
            };
            let ([ab, first], [ac, second]) = (cross((lone + 1) % 3)?, cross((lone + 2) % 3)?);
            let [a, b, c] = [0, 1, 2].map(|step| triangle[(lone + step) % 3]);
            push(&mut halves[sides[lone]], [a, ab, ac])?;
            push(&mut halves[1 - sides[lone]], [ab, b, c])?;
            push(&mut halves[1 - sides[lone]], [ab, c, ac])?;
            push(&mut boundary, if sides[lone] == 0 { [second, first] } else { [first, second] })?;
        }
        // Points in the middle of an older cap add no shape. If they stayed, each cut would multiply the triangles.
        let is_spare = |it: &&Crossing| it.visits == [2, 2] && self.caps[it.vertex as usize].is_some();
        let spare = collect(rim.iter().filter(is_spare).map(|it| it.vertex))?;
        for half in &mut halves {
            self.refill_caps(half, &spare)?;
        }
        self.close(&mut halves, without(boundary, &spare)?, normal)?;
        Ok(halves)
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

    /// The vertices of a boundary in a plane, and the triangles that fill it, as places among those.
    fn fill(&self, mut boundary: Vec<[u32; 2]>, normal: DVec3) -> Result<(Vec<u32>, Piece)> {
        let mut vertices = collect(boundary.iter().flatten().copied())?;
        vertices.sort_unstable();
        vertices.dedup();
        boundary
            .as_flattened_mut()
            .iter_mut()
            .for_each(|end| *end = vertices.partition_point(|it| it < end) as u32);
        let across = normal.any_orthonormal_vector();
        let places = collect(vertices.iter().map(|&vertex| flatten(self.position(vertex), normal, across)))?;
        Ok((vertices, cap::triangulate(&places, boundary, 8.0 * self.rounding)?))
    }

    /// Makes the triangles of the caps that have `spare` vertices anew, without those.
    fn refill_caps(&self, piece: &mut Piece, spare: &[u32]) -> Result {
        let mut caps = collect(spare.iter().map(|&vertex| (self.caps[vertex as usize], vertex)))?;
        caps.sort_unstable();
        caps.dedup_by_key(|it| it.0);
        for (cap, vertex) in caps {
            let is_in_cap = |triangle: &[u32; 3]| self.caps[triangle[0] as usize] == cap;
            let boundary = unmatched(piece.iter().copied().filter(is_in_cap).flat_map(edges))?;
            let normal = self.vertices[vertex as usize].normal.as_dvec3().normalize();
            let (vertices, triangles) = self.fill(without(boundary, spare)?, normal)?;
            piece.retain(|triangle| !is_in_cap(triangle));
            triangles.into_iter().try_for_each(|it| push(piece, it.map(|at| vertices[at as usize])))?;
        }
        Ok(())
    }

    /// Gives both halves the same cap, so that no volume is lost. `boundary` runs around that of the first.
    fn close(&mut self, halves: &mut [Piece; 2], boundary: Vec<[u32; 2]>, normal: DVec3) -> Result {
        let ((rim, triangles), across) = (self.fill(boundary, normal)?, normal.any_orthonormal_vector());
        for (half, sign) in halves.iter_mut().zip([1.0, -1.0]) {
            let first = self.points.len() as u32;
            for &point in &rim {
                let uv = flatten(self.position(point), normal * sign, across * sign) * self.uv_scale;
                let vertex = Vertex {
                    position: self.vertices[point as usize].position,
                    normal: (normal * sign).as_vec3(),
                    tangent: (across * sign).as_vec3().extend(1.0),
                    uv: uv.map(|it| it.clamp(-1e37, 1e37)).as_vec2(),
                    color: self.fresh_color,
                };
                self.add(vertex, Some(point), Some(first))?;
            }
            for &[a, b, c] in &triangles {
                push(half, if sign > 0.0 { [a, b, c] } else { [a, c, b] }.map(|corner| first + corner))?;
            }
        }
        Ok(())
    }
}
