//! An owned path, and an owned mesh with every attribute.

use super::{narrow, ok, wide};
use crate::support::call;
use bolide::*;
use glam::{DVec2, DVec3};

pub struct Path(pub *mut BolidePath);

impl Path {
    pub fn empty() -> Self {
        let mut path = std::ptr::null_mut();
        ok(unsafe { call!(bolide_path_new(&mut path)) });
        Self(path)
    }

    pub fn new(kind: u32, closed: bool, points: &[DVec3]) -> Self {
        let (path, points) = (Self::empty(), points.iter().copied().map(narrow).collect::<Vec<_>>());
        ok(unsafe {
            call!(bolide_path_set(path.0, kind, closed.into(), points.as_ptr(), points.len() as u32))
        });
        path
    }

    pub fn from_knots(closed: bool, knots: &[BolideKnot]) -> Self {
        let path = Self::empty();
        ok(unsafe {
            call!(bolide_path_set_knots(path.0, closed.into(), knots.as_ptr(), knots.len() as u32))
        });
        path
    }

    pub fn fitted(closed: bool, points: &[DVec3], tolerance: f64) -> Self {
        let (path, points) = (Self::empty(), points.iter().copied().map(narrow).collect::<Vec<_>>());
        let (count, tolerance) = (points.len() as u32, tolerance as f32);
        ok(unsafe { call!(bolide_path_fit(path.0, closed.into(), points.as_ptr(), count, tolerance)) });
        path
    }

    /// With an up of +y.
    pub fn framed(self, mode: u32) -> Self {
        ok(unsafe { call!(bolide_path_set_frame_mode(self.0, mode, &narrow(DVec3::Y))) });
        self
    }

    pub fn copy(&self) -> Self {
        let copy = Self::empty();
        ok(unsafe { call!(bolide_path_copy(copy.0, self.0)) });
        copy
    }

    pub fn info(&self) -> BolidePathInfo {
        let mut info = BolidePathInfo::default();
        ok(unsafe { call!(bolide_path_info(self.0, &mut info)) });
        info
    }

    pub fn is_closed(&self) -> bool {
        self.info().flags == BOLIDE_PATH_CLOSED
    }

    pub fn data(&self) -> Vec<BolideKnotData> {
        listed(|data, capacity, count| unsafe { call!(bolide_path_knot_data(self.0, data, capacity, count)) })
    }

    pub fn set_data(&self, data: &[BolideKnotData]) {
        ok(unsafe { call!(bolide_path_set_knot_data(self.0, 0, data.as_ptr(), data.len() as u32)) });
    }

    pub fn nearest(&self, point: DVec3) -> BolideNearest {
        let mut nearest = BolideNearest::default();
        ok(unsafe { call!(bolide_path_nearest(self.0, &narrow(point), &mut nearest)) });
        nearest
    }

    pub fn gap(&self, point: DVec3) -> f64 {
        self.nearest(point).gap.into()
    }

    /// A closed path wraps the distance.
    pub fn at(&self, distance: f64) -> BolideFrame {
        self.frame(if self.is_closed() { BOLIDE_WRAP_LOOP } else { BOLIDE_WRAP_CLAMP }, distance)
    }

    pub fn length(&self) -> f64 {
        let mut length = 0.0;
        ok(unsafe { call!(bolide_path_length(self.0, &mut length)) });
        length
    }

    pub fn even_frames(&self, count: usize) -> Vec<BolideFrame> {
        let mut frames = vec![BolideFrame::default(); count];
        ok(unsafe { call!(bolide_path_even_frames(self.0, frames.as_mut_ptr(), count as u32)) });
        frames
    }

    pub fn frame(&self, wrap: u32, distance: f64) -> BolideFrame {
        let mut frame = BolideFrame::default();
        ok(unsafe { call!(bolide_path_frames_at(self.0, wrap, &distance, 1, &mut frame)) });
        frame
    }

    pub fn frames(&self, sampling: &BolideSampling) -> Vec<BolideFrame> {
        listed(|frames, capacity, count| unsafe {
            call!(bolide_path_frames(self.0, sampling, frames, capacity, count))
        })
    }

    pub fn knots(&self) -> Vec<BolideKnot> {
        listed(|knots, capacity, count| unsafe { call!(bolide_path_knots(self.0, knots, capacity, count)) })
    }
}

impl Drop for Path {
    fn drop(&mut self) {
        unsafe { call!(bolide_path_free(self.0)) }
    }
}

/// Asks a call for its count, and then for its items.
pub fn listed<T: Default + Clone>(call: impl Fn(*mut T, u32, *mut u32) -> BolideStatus) -> Vec<T> {
    let mut count = 0;
    call(std::ptr::null_mut(), 0, &mut count);
    let mut items = vec![T::default(); count as usize];
    ok(call(items.as_mut_ptr(), count, &mut count));
    assert_eq!(count as usize, items.len());
    items
}

pub fn sampling(mode: u32) -> BolideSampling {
    let mut sampling = BolideSampling::default();
    ok(unsafe { bolide_sampling_init(&mut sampling, size_of_val(&sampling) as u32, mode) });
    sampling
}

pub fn sweep() -> BolideSweep {
    let mut sweep = BolideSweep::default();
    ok(unsafe { bolide_sweep_init(&mut sweep, size_of_val(&sweep) as u32) });
    sweep
}

pub fn tracer_style() -> BolideTracerStyle {
    let mut style = BolideTracerStyle::default();
    ok(unsafe { bolide_tracer_style_init(&mut style, size_of_val(&style) as u32) });
    style
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: BolideVec3,
    pub normal: BolideVec3,
    pub tangent: [f32; 4],
    pub uv: [f32; 2],
    pub color: u32,
}

pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Asks for the sizes, makes the mesh, and checks what holds for every mesh.
    pub fn new(call: impl Fn(*mut BolideMesh) -> BolideStatus) -> Self {
        let mut mesh = BolideMesh::default();
        ok(unsafe { bolide_mesh_init(&mut mesh, size_of_val(&mesh) as u32) });
        call(&mut mesh);
        let (vertex_capacity, index_capacity, nowhere) =
            (mesh.vertex_count, mesh.index_count, narrow(DVec3::NAN));
        let unset = Vertex {
            position: nowhere,
            normal: nowhere,
            tangent: [f32::NAN; 4],
            uv: [f32::NAN; 2],
            color: 0,
        };
        let (mut vertices, mut triangles) =
            (vec![unset; vertex_capacity as usize], vec![[u32::MAX; 3]; index_capacity as usize / 3]);
        let (first, stride) = (vertices.as_mut_ptr().cast::<std::ffi::c_void>(), size_of::<Vertex>() as u32);
        [mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.colors] =
            [0, 12, 24, 40, 48].map(|at| first.wrapping_add(at));
        [mesh.position_stride, mesh.normal_stride, mesh.tangent_stride, mesh.uv_stride, mesh.color_stride] =
            [stride; 5];
        mesh = BolideMesh { indices: triangles.as_mut_ptr().cast(), vertex_capacity, index_capacity, ..mesh };
        ok(call(&mut mesh));

        assert_eq!((mesh.vertex_count, mesh.index_count), (vertex_capacity, index_capacity));
        assert!(triangles.as_flattened().iter().all(|&index| index < vertex_capacity));
        for vertex in &vertices {
            let (position, normal, tangent) =
                (wide(vertex.position), wide(vertex.normal), glam::Vec4::from(vertex.tangent));
            assert!(
                position.cmpge(wide(mesh.bounds.min)).all() && position.cmple(wide(mesh.bounds.max)).all(),
                "{vertex:?}"
            );
            assert!(
                normal.is_normalized() && tangent.truncate().is_normalized() && tangent.w.abs() == 1.0,
                "{vertex:?}"
            );
            assert!(
                normal.dot(tangent.truncate().as_dvec3()).abs() < 1e-3
                    && vertex.uv.iter().all(|part| part.is_finite())
            );
        }
        Self { vertices, triangles }
    }

    pub fn position(&self, vertex: usize) -> DVec3 {
        wide(self.vertices[vertex].position)
    }

    /// Each triangle's corners, and twice its area along its normal.
    pub fn faces(&self) -> impl Iterator<Item = ([Vertex; 3], DVec3)> {
        self.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| self.position(corner as usize));
            (corners.map(|corner| self.vertices[corner as usize]), (b - a).cross(c - a))
        })
    }

    /// How many triangles lie over a point, in the plane of two axes.
    pub fn layers(&self, axes: [usize; 2], point: DVec2) -> usize {
        let covers = |corners: &&[u32; 3]| {
            let [a, b, c] =
                corners.map(|it| DVec2::from(axes.map(|axis| self.position(it as usize)[axis])) - point);
            let sides = [a.perp_dot(b), b.perp_dot(c), c.perp_dot(a)];
            sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0)
        };
        self.triangles.iter().filter(covers).count()
    }
}
