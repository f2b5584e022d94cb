//! Writes flat shapes, filled or stroked, one after another into a part of a mesh.

use super::fine::Fine;
use crate::mesh::{Mesh, Part};
use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

/// Where an outline's x and y go, and which way it faces. In the order of `BOLIDE_PLANE_*`.
#[derive(Clone, Copy, PartialEq)]
pub enum Plane {
    /// Faces +z.
    Xy,
    /// Faces −z.
    XyBack,
    /// Faces +y.
    Xz,
}

impl Plane {
    #[inline(always)]
    pub fn place(self, point: Vec2) -> Vec3 {
        if self == Self::Xz { Vec3::new(point.x, 0.0, point.y) } else { point.extend(0.0) }
    }

    pub fn normal(self) -> Vec3 {
        match self {
            Self::Xy => Vec3::Z,
            Self::XyBack => Vec3::NEG_Z,
            Self::Xz => Vec3::Y,
        }
    }

    /// −1 if a counter-clockwise outline looks clockwise from the front.
    pub fn handedness(self) -> f32 {
        if self == Self::Xy { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub position: Vec2,
    /// The cosine and sine of the rotation.
    pub direction: Vec2,
    pub scale: f32,
    pub color: u32,
}

/// From a shape's own coordinates to UVs.
#[derive(Clone, Copy)]
pub struct UvMapping {
    pub scale: f32,
    pub offset: Vec2,
}

impl UvMapping {
    pub const UNIT: Self = Self { scale: 0.5, offset: Vec2::splat(0.5) };

    /// The texture's square just holds this circle.
    pub fn around(centre: Vec2, radius: f32) -> Self {
        let scale = 0.5 / radius.max(f32::MIN_POSITIVE);
        Self { scale, offset: 0.5 - centre * scale }
    }

    #[inline(always)]
    pub fn at(self, point: Vec2) -> Vec2 {
        point * self.scale + self.offset
    }
}

#[derive(Clone, Copy)]
pub enum Faces<'a> {
    /// From the last point, which is the centre, to each edge of the others.
    Fan,
    Triangles(&'a [[u16; 3]]),
}

/// The vertices and triangles of a fan and a dot. `points` counts the outline's.
pub const fn fan_size(points: usize) -> [u32; 2] {
    [points as u32 + 1, points as u32]
}
pub const DOT_SIZE: [u32; 2] = [4, 2];

/// A dot's side over its rock's radius, which gives the two about the same area.
const DOT_SIDE: f32 = 1.4;

/// The side of a rock's dot.
#[inline(always)]
pub fn dot_side(radius: f32, least: f32) -> f32 {
    if radius * DOT_SIDE > least { radius * DOT_SIDE } else { least }
}

pub struct Canvas<'a> {
    part: Part<'a>,
    plane: Plane,
    /// The slope of the normals at the edge of the texture's circle.
    dome: f32,
    /// How many vertices and triangles are written.
    vertex: usize,
    triangle: usize,
}

impl<'a> Canvas<'a> {
    #[inline(always)]
    pub fn new(mut part: Part<'a>, plane: Plane, dome: f32) -> Self {
        part.flip ^= plane.handedness() < 0.0;
        Self { part, plane, dome, vertex: 0, triangle: 0 }
    }

    #[inline(always)]
    fn add_vertices(&mut self, points: &[Vec2], pose: Pose, texture: UvMapping) {
        let (part, first, plane) = (&self.part, self.vertex, self.plane);
        let axis = pose.direction * pose.scale;
        if let (Some(positions), Some(uvs), Some(colors)) = (part.positions, part.uvs, part.colors) {
            // The usual attributes share a loop, because a short loop's end is costly to predict.
            for (vertex, &point) in (first..).zip(points) {
                positions.set(vertex, plane.place(axis.rotate(point) + pose.position));
                colors.set_bits(vertex, [pose.color]);
                uvs.set(vertex, texture.at(point));
            }
            if part.normals.is_some() || part.tangents.is_some() {
                self.fill_directions(points, pose.direction, texture);
            }
        } else {
            self.fill_separately(points, pose, texture);
        }
        self.vertex += points.len();
    }

    #[inline(always)]
    pub fn fill(&mut self, points: &[Vec2], faces: Faces, pose: Pose, texture: UvMapping) {
        let first = self.vertex;
        self.add_vertices(points, pose, texture);
        let part = &mut self.part;
        match faces {
            Faces::Fan => {
                part.set_fan(self.triangle, first as u32, points.len() - 1);
                self.triangle += points.len() - 1;
            }
            Faces::Triangles(triangles) => {
                let moved = triangles.iter().map(|corners| corners.map(|at| first as u32 + u32::from(at)));
                part.set_triangles(self.triangle, moved);
                self.triangle += triangles.len();
            }
        }
    }

    /// A fan.
    #[inline(never)]
    pub fn fill_fine(&mut self, fine: &Fine, pose: Pose, texture: UvMapping) {
        let (first, mut points) = (self.vertex, fine.points().chain([Vec2::ZERO]));
        while self.vertex <= first + fine.count() {
            self.add_vertices(&points.by_ref().take(64).collect::<ArrayVec<_, 64>>(), pose, texture);
        }
        self.part.set_fan(self.triangle, first as u32, fine.count());
        self.triangle += fine.count();
    }

    fn fill_separately(&self, points: &[Vec2], pose: Pose, texture: UvMapping) {
        let (part, first, axis) = (&self.part, self.vertex, pose.direction * pose.scale);
        let position = |&point: &Vec2| self.plane.place(axis.rotate(point) + pose.position);
        part.positions.inspect(|positions| positions.fill(first, points.iter().map(position)));
        part.uvs.inspect(|uvs| uvs.fill(first, points.iter().map(|&point| texture.at(point))));
        part.colors.inspect(|colors| colors.fill_bits(first, points.iter().map(|_| [pose.color])));
        self.fill_directions(points, pose.direction, texture);
    }

    fn fill_directions(&self, points: &[Vec2], direction: Vec2, texture: UvMapping) {
        if self.dome > 0.0 {
            return self.fill_dome(points, direction, texture);
        }
        let (normal, tangent) =
            (self.plane.normal(), self.plane.place(direction).extend(self.plane.handedness()));
        self.part.normals.inspect(|normals| normals.fill(self.vertex, points.iter().map(|_| normal)));
        self.part.tangents.inspect(|tangents| tangents.fill(self.vertex, points.iter().map(|_| tangent)));
    }

    /// The normals of a paraboloid over the texture's circle. They depend only on the place, so the light on a rock
    /// stays as it is when the rock is carved, broken or drawn in another detail.
    fn fill_dome(&self, points: &[Vec2], direction: Vec2, texture: UvMapping) {
        /// Far outside the circle, a slope's square must not overflow.
        const REACH: Vec2 = Vec2::splat(1e6);
        let (plane, front) = (self.plane, self.plane.normal());
        let slopes =
            points.iter().map(|&point| (texture.at(point) - 0.5).clamp(-REACH, REACH) * (2.0 * self.dome));
        let normal = |slope: Vec2| (plane.place(direction.rotate(slope)) + front).normalize();
        let tangent =
            |slope: Vec2| (plane.place(direction) - front * slope.x).normalize().extend(plane.handedness());
        self.part.normals.inspect(|normals| normals.fill(self.vertex, slopes.clone().map(normal)));
        self.part.tangents.inspect(|tangents| tangents.fill(self.vertex, slopes.map(tangent)));
    }

    /// A square that ignores rotation: along the axes, a side of one pixel always covers a pixel's centre.
    /// `texture` is for a shape of radius 1.
    #[inline(always)]
    pub fn dot(&mut self, position: Vec2, side: f32, color: u32, texture: UvMapping) {
        const SQUARE: [Vec2; 4] =
            [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5)];
        let pose = Pose { position, direction: Vec2::X, scale: side, color };
        let texture = UvMapping { scale: texture.scale * DOT_SIDE, ..texture };
        self.fill(&SQUARE, Faces::Triangles(&[[0, 1, 2], [0, 2, 3]]), pose, texture);
    }

    /// There must be room for all that `write` adds.
    pub fn stroke(&mut self, write: impl FnOnce(&mut Mesh)) {
        let mut rest = self.part.from(self.vertex, 3 * self.triangle);
        rest.flip ^= self.plane.handedness() < 0.0;
        let mut mesh = Mesh::new(rest, [u64::MAX; 2]);
        write(&mut mesh);
        let [vertices, indices] = mesh.count();
        (self.vertex, self.triangle) =
            (self.vertex + vertices as usize, self.triangle + indices as usize / 3);
    }
}
