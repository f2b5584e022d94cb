//! 3D rocks and their meshes.

use super::{Rng, ok};
use bolide::*;
use glam::{DVec3, Vec2, Vec3};

pub fn style_3d(preset: u32) -> BolideAsteroid3DStyle {
    let mut style = BolideAsteroid3DStyle::default();
    ok(unsafe { bolide_asteroid3d_style_init(&mut style, size_of_val(&style) as u32, preset) });
    style
}

impl Rng {
    /// Any valid style, with each field often at one of its limits.
    pub fn style_3d(&mut self) -> BolideAsteroid3DStyle {
        let (radius, facets, flat) =
            (self.magnitude(-12.0, 12.0) as f32, self.pick(&[0, 0, 0, 1, 2, 3]), self.below(2));
        let (cuts, craters) = (self.below(25), self.below(65));
        let mut field = |low: f32, high: f32| {
            let inside = (self.between(low.into(), high.into()) as f32).clamp(low, high);
            self.pick(&[low, high, inside, inside])
        };
        let max_aspect = field(1.0, 4.0);
        BolideAsteroid3DStyle {
            radius,
            min_aspect: field(1.0, max_aspect),
            max_aspect,
            lumps: field(0.0, 1.0),
            two_lobes: field(0.0, 1.0),
            equator: field(0.0, 1.0),
            cuts,
            cut_depth: field(0.0, 0.6),
            sharpness: field(0.0, 1.0),
            craters,
            crater_size: field(0.05, 1.0),
            crater_depth: field(0.0, 1.0),
            boulders: field(0.0, 1.0),
            ridges: field(0.0, 1.0),
            grain: field(0.0, 1.0),
            darkening: field(0.0, 1.0),
            facets,
            flat,
            ..style_3d(0)
        }
    }
}

/// Buffers for every attribute.
#[derive(Clone, Default)]
pub struct Solid {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<[f32; 4]>,
    pub uvs: Vec<Vec2>,
    pub colors: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: BolideBounds,
}

impl Solid {
    pub fn resize(&mut self, vertices: u32, indices: u32) {
        let vertices = vertices as usize;
        self.positions.resize(vertices, Vec3::NAN);
        self.normals.resize(vertices, Vec3::NAN);
        self.tangents.resize(vertices, [f32::NAN; 4]);
        self.uvs.resize(vertices, Vec2::NAN);
        self.colors.resize(vertices, 0);
        self.triangles.resize(indices as usize / 3, [u32::MAX; 3]);
    }

    /// All of it, to be read or written.
    pub fn lend(&mut self) -> BolideMesh {
        let (vertices, indices) = (self.positions.len() as u32, 3 * self.triangles.len() as u32);
        BolideMesh {
            struct_size: size_of::<BolideMesh>() as u32,
            positions: self.positions.as_mut_ptr().cast(),
            normals: self.normals.as_mut_ptr().cast(),
            tangents: self.tangents.as_mut_ptr().cast(),
            uvs: self.uvs.as_mut_ptr().cast(),
            colors: self.colors.as_mut_ptr().cast(),
            indices: self.triangles.as_mut_ptr().cast(),
            vertex_capacity: vertices,
            index_capacity: indices,
            vertex_count: vertices,
            index_count: indices,
            ..BolideMesh::default()
        }
    }

    pub fn written(write: impl Fn(&mut BolideMesh) -> BolideStatus) -> Self {
        let mut solid = Self::default();
        let mut mesh = solid.lend();
        assert_eq!(write(&mut mesh), BOLIDE_BUFFER_TOO_SMALL);
        solid.resize(mesh.vertex_count, mesh.index_count);
        mesh = solid.lend();
        ok(write(&mut mesh));
        Self { bounds: mesh.bounds, ..solid }
    }

    pub fn rock(style: &BolideAsteroid3DStyle, seed: u64, detail: u32) -> Self {
        Self::written(|mesh| unsafe { bolide_asteroid3d_mesh(style, seed, detail, mesh) })
    }

    pub fn part(&self, range: BolideMeshRange) -> Self {
        let vertices = range.first_vertex as usize..(range.first_vertex + range.vertex_count) as usize;
        let triangles = &self.triangles[range.first_index as usize / 3..][..range.index_count as usize / 3];
        Self {
            positions: self.positions[vertices.clone()].into(),
            normals: self.normals[vertices.clone()].into(),
            tangents: self.tangents[vertices.clone()].into(),
            uvs: self.uvs[vertices.clone()].into(),
            colors: self.colors[vertices].into(),
            triangles: triangles.iter().map(|it| it.map(|corner| corner - range.first_vertex)).collect(),
            bounds: self.bounds,
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|it| it.map(|corner| self.positions[corner as usize].as_dvec3()))
    }

    pub fn volume(&self) -> f64 {
        self.corners().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    /// Whether each edge between two positions is run through as often one way as the other.
    pub fn is_closed(&self) -> bool {
        let place = |vertex: u32| self.positions[vertex as usize].to_array().map(f32::to_bits);
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let mut forward: Vec<_> = edges.map(|edge| edge.map(place)).collect();
        let mut backward: Vec<_> = forward.iter().map(|&[from, to]| [to, from]).collect();
        forward.sort_unstable();
        backward.sort_unstable();
        forward == backward
    }
}
