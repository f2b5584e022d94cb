//! A convex hull that grows by its farthest outside point until it has enough (Quickhull, stopped early).

use super::edges;
use crate::error::Result;
use crate::memory::{collect, push};
use crate::mesh::{Mesh, Vertex};
use glam::{DVec3, Vec2, Vec3};

pub const MAX_HULL_POINTS: u32 = 1024;
/// The end of a list of points.
const NONE: u32 = u32::MAX;

/// It is empty if the points lie in one plane.
#[derive(Default)]
pub struct Hull {
    pub points: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// About how far the farthest point that it leaves out is from it.
    pub shortfall: f64,
}

#[derive(Clone, Copy)]
struct Face {
    corners: [u32; 3],
    normal: DVec3,
    offset: f64,
    /// The first of the points outside it, and the farthest with its distance.
    outside: u32,
    farthest: (u32, f64),
}

struct Builder<'a> {
    points: &'a [Vec3],
    /// For each point, the next that is outside the same face.
    next: Vec<u32>,
    faces: Vec<Face>,
    /// A point that is nearer to the hull than this would only add slivers.
    tolerance: f64,
}

/// Positive if `point` is in front of the triangle. It is exact, so the faces that a point sees are always one patch.
fn side(triangle: [Vec3; 3], point: Vec3) -> f64 {
    let exact = |Vec3 { x, y, z }: Vec3| robust::Coord3D { x, y, z };
    -robust::orient3d(exact(triangle[0]), exact(triangle[1]), exact(triangle[2]), exact(point))
}

impl Builder<'_> {
    fn add_face(&mut self, corners: [u32; 3]) -> Result {
        let [a, b, c] = corners.map(|corner| self.points[corner as usize].as_dvec3());
        let normal = (b - a).cross(c - a).normalize_or_zero();
        push(
            &mut self.faces,
            Face { corners, normal, offset: normal.dot(a), outside: NONE, farthest: (NONE, 0.0) },
        )
    }

    /// Gives a point to the face that it is farthest outside of, among those from `first` on.
    #[inline]
    fn assign(&mut self, point: u32, first: usize) {
        let (position, mut best) = (self.points[point as usize].as_dvec3(), (usize::MAX, self.tolerance));
        for (index, face) in self.faces[first..].iter().enumerate() {
            let distance = face.normal.dot(position) - face.offset;
            best = if distance > best.1 { (first + index, distance) } else { best };
        }
        if let Some(face) = self.faces.get_mut(best.0) {
            self.next[point as usize] = std::mem::replace(&mut face.outside, point);
            face.farthest = if best.1 > face.farthest.1 { (point, best.1) } else { face.farthest };
        }
    }

    /// Replaces the faces that `apex` sees with a cone. `seen` is room to work in.
    fn grow(&mut self, apex: u32, seen: &mut Vec<Face>) -> Result {
        let (points, position) = (self.points, self.points[apex as usize]);
        seen.clear();
        for index in (0..self.faces.len()).rev() {
            if side(self.faces[index].corners.map(|corner| points[corner as usize]), position) > 0.0 {
                push(seen, self.faces.swap_remove(index))?;
            }
        }
        let first = self.faces.len();
        for [from, to] in seen.iter().flat_map(|face| edges(face.corners)) {
            if !seen.iter().any(|face| edges(face.corners).contains(&[to, from])) {
                self.add_face([from, to, apex])?;
            }
        }
        for face in seen {
            let mut point = face.outside;
            while point != NONE {
                let next = self.next[point as usize];
                self.assign(point, first);
                point = next;
            }
        }
        Ok(())
    }
}

/// Four points that are far apart, of which the first three face away from the last.
fn tetrahedron(points: &[Vec3]) -> Option<[u32; 4]> {
    let farthest = |measure: &dyn Fn(DVec3) -> f64| {
        let sizes = points.iter().map(|point| measure(point.as_dvec3())).zip(0u32..);
        let (_, index) = sizes.fold((-1.0, 0), |best, it| if it.0 > best.0 { it } else { best });
        (index, points[index as usize].as_dvec3())
    };
    let any = points.first()?.as_dvec3();
    let (first, a) = farthest(&|point| point.distance_squared(any));
    let (second, b) = farthest(&|point| point.distance_squared(a));
    let (third, c) = farthest(&|point| (point - a).cross(b - a).length_squared());
    let (fourth, d) = farthest(&|point| (point - a).dot((b - a).cross(c - a)).abs());
    let height = side([a, b, c].map(|corner| corner.as_vec3()), d.as_vec3());
    (height != 0.0).then_some(if height < 0.0 {
        [first, second, third, fourth]
    } else {
        [second, first, third, fourth]
    })
}

impl Hull {
    /// `max_points` is at least 4. The hull's points are among those given.
    pub fn new(points: &[Vec3], max_points: usize) -> Result<Self> {
        let Some([a, b, c, d]) = tetrahedron(points) else { return Ok(Self::default()) };
        let tolerance = 1e-4 * points[a as usize].as_dvec3().distance(points[b as usize].as_dvec3());
        let mut builder =
            Builder { points, next: collect(points.iter().map(|_| NONE))?, faces: Vec::new(), tolerance };
        [[a, b, c], [b, a, d], [c, b, d], [a, c, d]]
            .into_iter()
            .try_for_each(|face| builder.add_face(face))?;
        (0..points.len() as u32).for_each(|point| builder.assign(point, 0));
        let mut seen = Vec::new();
        // A new point may swallow old ones, so the faces tell how many there are.
        for _ in 0..2 * max_points {
            let tips = builder.faces.iter().map(|face| face.farthest);
            let (apex, _) = tips.fold((NONE, 0.0), |best, it| if it.1 > best.1 { it } else { best });
            if apex == NONE || builder.faces.len() / 2 + 2 >= max_points {
                break;
            }
            builder.grow(apex, &mut seen)?;
        }
        let mut used = collect(builder.faces.iter().flat_map(|face| face.corners))?;
        used.sort_unstable();
        used.dedup();
        let number = |corner: u32| used.partition_point(|&it| it < corner) as u32;
        Ok(Self {
            shortfall: builder.faces.iter().fold(0.0, |most, face| face.farthest.1.max(most)),
            points: collect(used.iter().map(|&point| points[point as usize]))?,
            triangles: collect(builder.faces.iter().map(|face| face.corners.map(number)))?,
        })
    }

    /// One white vertex for each point, with a normal that points away from the middle.
    pub fn write(&self, mesh: &mut Mesh) {
        let middle =
            self.points.iter().map(|point| point.as_dvec3()).sum::<DVec3>() / self.points.len() as f64;
        let first = mesh.count()[0] as u32;
        for &position in &self.points {
            let normal = (position.as_dvec3() - middle).normalize_or(DVec3::Y).as_vec3();
            let tangent = normal.any_orthonormal_vector().extend(1.0);
            mesh.push_vertex(&Vertex { position, normal, tangent, uv: Vec2::ZERO, color: u32::MAX });
        }
        self.triangles.iter().for_each(|corners| mesh.push_triangle(corners.map(|corner| first + corner)));
    }
}
