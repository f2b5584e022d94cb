//! Breaking a solid, one crack at a time. Each crack splits the piece that is largest for its distance from the blow.

use super::hull::Hull;
use super::measure::Measures;
use super::pool::{Piece, Pool};
use crate::asteroid3d::body::direction;
use crate::error::Result;
use crate::math::random::Random;
use crate::memory::{collect, push, reserve};
use crate::mesh::{Mesh, Vertex};
use glam::{DVec3, Vec3};

const PURPOSE: u64 = 0x3d_0010;
/// How often a crack is laid anew because it would chip off a third part.
const TRIES: usize = 3;

pub struct Blow {
    pub impact: Vec3,
    pub seed: u64,
    pub fragments: usize,
    /// From 0, for fragments of one size, to 1, for much smaller ones at the impact.
    pub focus: f64,
}

struct Part {
    triangles: Piece,
    /// From the pool's middle.
    measures: Measures,
}

pub struct Fragment {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    /// The centre is in the solid's coordinates, and the radius in the fragment's.
    pub measures: Measures,
}

impl Fragment {
    pub fn write(&self, mesh: &mut Mesh) {
        let first = mesh.count()[0] as u32;
        self.vertices.iter().for_each(|vertex| _ = mesh.push_vertex(vertex));
        self.triangles.iter().for_each(|corners| mesh.push_triangle(corners.map(|corner| first + corner)));
    }

    pub fn hull(&self, max_points: usize) -> Result<Hull> {
        Hull::new(&collect(self.vertices.iter().map(|vertex| vertex.position))?, max_points)
    }
}

/// The root of a point's set. It shortens the way there.
fn root(parents: &mut [u32], mut point: u32) -> u32 {
    while parents[point as usize] != point {
        parents[point as usize] = parents[parents[point as usize] as usize];
        point = parents[point as usize];
    }
    point
}

impl Pool {
    /// The largest fragment comes first. With `centred`, each has its centre of mass at the origin.
    pub fn shatter(mut self, whole: Piece, blow: &Blow, centred: bool) -> Result<Vec<Fragment>> {
        let (mut random, mut numbers) = (Random::new(blow.seed, PURPOSE), Vec::new());
        let aim = blow.impact.as_dvec3() - self.middle;
        let reach = self.moments(&whole).measures().radius;
        let aim = aim.clamp_length_max(1e3 * reach);
        let corners = whole.iter().flatten().map(|&vertex| self.position(vertex));
        let nearest = corners.min_by(|a, b| a.distance_squared(aim).total_cmp(&b.distance_squared(aim)));
        let impact = nearest.unwrap_or(aim);
        let urge = |part: &Part| {
            let distance = 1.0 + 4.0 * blow.focus * part.measures.centre.distance(impact) / reach;
            part.measures.volume / (distance * distance * distance)
        };

        let (mut parts, mut done) = (Vec::new(), Vec::new());
        self.separate(whole, &mut numbers, &mut parts)?;
        for _ in 0..2 * blow.fragments {
            let next = (0..parts.len()).max_by(|&a, &b| urge(&parts[a]).total_cmp(&urge(&parts[b])));
            let Some(next) = next.filter(|_| parts.len() + done.len() < blow.fragments) else { break };
            let (part, before) = (parts.swap_remove(next), parts.len());
            for _ in 0..TRIES {
                parts.truncate(before);
                let (normal, offset) = self.crack(&part, impact, &mut random);
                for half in self.cut(&part.triangles, normal, offset)? {
                    self.separate(half, &mut numbers, &mut parts)?;
                }
                if parts.len() == before + 2 {
                    break;
                }
            }
            // It is too small for its coordinates to be cut.
            if parts.len() < before + 2 {
                parts.truncate(before);
                push(&mut done, part)?;
            }
        }
        done.into_iter().try_for_each(|part| push(&mut parts, part))?;
        let order = |part: &Part| (std::cmp::Reverse(part.measures.volume.to_bits()), part.triangles[0]);
        parts.sort_unstable_by_key(order);
        let mut fragments = Vec::new();
        for part in parts {
            push(&mut fragments, self.extract(part, &mut numbers, centred)?)?;
        }
        Ok(fragments)
    }

    /// A plane near the part's middle and mostly across its length, so that fragments are chunks and not slivers.
    fn crack(&self, part: &Part, impact: DVec3, random: &mut Random) -> (DVec3, f64) {
        let Measures { centre, inertia, axes, .. } = part.measures;
        let spread = (DVec3::splat(inertia.element_sum() / 2.0) - inertia).max(DVec3::ZERO);
        let normal = (axes * (direction(random).as_dvec3() * spread)).normalize_or(DVec3::X);
        // Cracks run away from the blow.
        let away = (centre - impact).normalize_or_zero();
        let normal = (normal - away * (0.4 * normal.dot(away))).normalize();
        let local = axes.inverse() * normal;
        let width = (local * local).dot(spread).sqrt();
        let wanted = normal.dot(centre) + width * f64::from(random.between(-0.45, 0.45));
        // Of a few planes side by side, the one that keeps farthest from all vertices leaves the fewest slivers.
        let offsets: [f64; 4] = std::array::from_fn(|step| wanted + width * 0.013 * step as f64);
        let mut gaps = [f64::MAX; 4];
        for &vertex in part.triangles.iter().flatten() {
            let height = self.position(vertex).dot(normal);
            gaps = std::array::from_fn(|at| gaps[at].min((height - offsets[at]).abs()));
        }
        (normal, offsets[(0..4).fold(0, |best, at| if gaps[at] > gaps[best] { at } else { best })])
    }

    /// Adds the connected parts of a piece. `parents` is room for a number for each vertex.
    fn separate(&self, piece: Piece, parents: &mut Vec<u32>, parts: &mut Vec<Part>) -> Result {
        reserve(parents, self.points.len())?;
        parents.resize(self.points.len(), 0);
        let point = |vertex: u32| self.points[vertex as usize];
        piece.iter().flatten().for_each(|&vertex| parents[point(vertex) as usize] = point(vertex));
        for triangle in &piece {
            let roots = triangle.map(|vertex| root(parents, point(vertex)));
            roots.iter().for_each(|&it| parents[it as usize] = roots[0].min(roots[1]).min(roots[2]));
        }
        let mut order = collect(piece.iter().zip(0u32..).map(|(it, at)| (root(parents, point(it[0])), at)))?;
        order.sort_unstable();
        let (first, mut hollows) = (parts.len(), Piece::new());
        for group in order.chunk_by(|a, b| a.0 == b.0) {
            let triangles = collect(group.iter().map(|&(_, at)| piece[at as usize]))?;
            let moments = self.moments(&triangles);
            if moments.volume() > 0.0 {
                push(parts, Part { triangles, measures: moments.measures() })?;
            } else {
                triangles.into_iter().try_for_each(|triangle| push(&mut hollows, triangle))?;
            }
        }
        // The wall of a cave is no body of its own.
        let largest =
            parts[first..].iter_mut().max_by(|a, b| a.measures.volume.total_cmp(&b.measures.volume));
        if let Some(part) = largest.filter(|_| !hollows.is_empty()) {
            part.triangles.iter().try_for_each(|&triangle| push(&mut hollows, triangle))?;
            let moments = self.moments(&hollows);
            if moments.volume() > 0.0 {
                *part = Part { triangles: hollows, measures: moments.measures() };
            }
        }
        Ok(())
    }

    /// `numbers` is room for a number for each vertex.
    fn extract(
        &self,
        Part { mut triangles, measures }: Part,
        numbers: &mut [u32],
        centred: bool,
    ) -> Result<Fragment> {
        let centre = (measures.centre + self.middle).as_vec3();
        let (mut vertices, mut radius) = (Vec::new(), 0f64);
        triangles.iter().flatten().for_each(|&vertex| numbers[vertex as usize] = u32::MAX);
        for corner in triangles.as_flattened_mut() {
            if numbers[*corner as usize] == u32::MAX {
                numbers[*corner as usize] = vertices.len() as u32;
                let mut vertex = self.vertices[*corner as usize];
                vertex.position -= if centred { centre } else { Vec3::ZERO };
                radius = radius.max(vertex.position.as_dvec3().length());
                push(&mut vertices, vertex)?;
            }
            *corner = numbers[*corner as usize];
        }
        Ok(Fragment {
            vertices,
            triangles,
            measures: Measures { centre: centre.as_dvec3(), radius, ..measures },
        })
    }
}
