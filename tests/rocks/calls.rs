//! The calls on rocks, with buffers that size themselves.

use crate::support::*;
use bolide::*;
use glam::{DVec2, Vec2, Vec3, Vec4};
use std::ptr::{null, null_mut};

pub type Ring = Vec<BolideVec2>;

pub const PRESETS: [u32; 3] = [BOLIDE_ASTEROID_CLASSIC, BOLIDE_ASTEROID_SMOOTH, BOLIDE_ASTEROID_ROCKY];

pub fn narrow2(point: DVec2) -> BolideVec2 {
    point.as_vec2().into()
}

pub fn defaults<T: Default>(init: unsafe extern "C" fn(*mut T, u32) -> BolideStatus) -> T {
    let mut options = T::default();
    ok(unsafe { init(&mut options, size_of::<T>() as u32) });
    options
}

pub fn sized_outline(style: &BolideAsteroidStyle, seed: u64, lod: u32, radius: f32) -> Ring {
    let (mut points, mut count) = (vec![BolideVec2::default(); 4096], 0);
    ok(unsafe {
        bolide_asteroid_sized_outline(style, seed, lod, radius, points.as_mut_ptr(), 4096, &mut count)
    });
    points.truncate(count as usize);
    points
}

pub fn measure(ring: &[BolideVec2]) -> BolideOutlineMeasures {
    let mut measures = BolideOutlineMeasures::default();
    ok(unsafe { bolide_outline_measure(ring.as_ptr(), ring.len() as u32, &mut measures) });
    measures
}

/// The call must do with this many polygons and points.
fn polygons(
    room: [usize; 2],
    mut call: impl FnMut(&mut BolidePolygons, *mut BolideFragment) -> BolideStatus,
) -> Vec<(Ring, BolideFragment)> {
    let (mut sizes, mut points) = (vec![0; room[0]], vec![BolideVec2::default(); room[1]]);
    let mut fragments = vec![BolideFragment::default(); room[0]];
    let mut polygons = BolidePolygons {
        points: points.as_mut_ptr(),
        point_capacity: room[1] as u32,
        sizes: sizes.as_mut_ptr(),
        polygon_capacity: room[0] as u32,
        ..Default::default()
    };
    ok(call(&mut polygons, fragments.as_mut_ptr()));
    sizes.truncate(polygons.polygon_count as usize);
    assert_eq!(sizes.iter().sum::<u32>(), polygons.point_count);
    let mut points = points.into_iter();
    sizes.iter().map(|&size| points.by_ref().take(size as usize).collect()).zip(fragments).collect()
}

pub fn pieces(ring: &[BolideVec2], options: &BolideColliderOptions) -> Vec<Ring> {
    let found = polygons([2 * ring.len(), 6 * ring.len()], |pieces, _| unsafe {
        bolide_outline_convex_pieces(ring.as_ptr(), ring.len() as u32, options, pieces)
    });
    found.into_iter().map(|piece| piece.0).collect()
}

pub fn shatter(
    ring: &[BolideVec2],
    impact: DVec2,
    seed: u64,
    options: &BolideBreakOptions,
) -> Vec<(Ring, BolideFragment)> {
    let most = 4 * (ring.len() + options.fragment_count as usize);
    polygons([most, 6 * most], |polygons, fragments| unsafe {
        bolide_outline_shatter(
            ring.as_ptr(),
            ring.len() as u32,
            &narrow2(impact),
            seed,
            options,
            polygons,
            fragments,
        )
    })
}

pub fn slice(
    ring: &[BolideVec2],
    line: [DVec2; 2],
    options: &BolideBreakOptions,
) -> Vec<(Ring, BolideFragment)> {
    let [point, direction] = line.map(narrow2);
    polygons([2 * ring.len(), 6 * ring.len()], |polygons, fragments| unsafe {
        bolide_outline_slice(
            ring.as_ptr(),
            ring.len() as u32,
            &point,
            &direction,
            options,
            polygons,
            fragments,
        )
    })
}

pub fn rings(outline: &[BolideVec2]) -> Vec<Ring> {
    let found = polygons([outline.len(), 2 * outline.len()], |rings, _| unsafe {
        bolide_outline_rings(outline.as_ptr(), outline.len() as u32, rings)
    });
    found.into_iter().map(|ring| ring.0).collect()
}

pub fn cut(kind: u32, from: DVec2, to: DVec2, radius: f64) -> BolideCut {
    let mut cut = BolideCut::default();
    ok(unsafe { bolide_cut_init(&mut cut, size_of::<BolideCut>() as u32, kind) });
    BolideCut { from: narrow2(from), to: narrow2(to), radius: radius as f32, ..cut }
}

pub fn circle(centre: DVec2, radius: f64) -> BolideCut {
    cut(BOLIDE_CUT_CIRCLE, centre, DVec2::NAN, radius)
}

/// It points into `corners`.
pub fn polygon_cut(corners: &[BolideVec2]) -> BolideCut {
    let empty = cut(BOLIDE_CUT_POLYGON, DVec2::NAN, DVec2::NAN, f64::NAN);
    BolideCut { points: corners.as_ptr(), point_count: corners.len() as u32, ..empty }
}

/// The parts, and the area that was removed.
pub fn carve(outline: &[BolideVec2], cut: &BolideCut, flags: u32) -> (Vec<(Ring, BolideFragment)>, f64) {
    let (options, mut removed) =
        (BolideBreakOptions { flags, ..defaults(bolide_break_options_init) }, f64::NAN);
    let parts = polygons([200, 2 * outline.len() + 2000], |polygons, fragments| unsafe {
        bolide_outline_carve(
            outline.as_ptr(),
            outline.len() as u32,
            cut,
            &options,
            polygons,
            fragments,
            &mut removed,
        )
    });
    (parts, removed)
}

/// A mesh with every attribute, each in an array of its own.
#[derive(Debug, Default, PartialEq)]
pub struct Drawn {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    pub colors: Vec<u32>,
    pub indices: Vec<u32>,
}

impl Drawn {
    /// Asks for the sizes, then for the mesh, and checks its bounds and indices.
    pub fn by(mut call: impl FnMut(&mut BolideMesh) -> BolideStatus) -> Self {
        let mut mesh = defaults(bolide_mesh_init);
        if call(&mut mesh) == BOLIDE_OK {
            assert_eq!(mesh.vertex_count, 0);
            return Self::default();
        }
        let (vertices, indices) = (mesh.vertex_count, mesh.index_count);
        let mut drawn = Self {
            positions: vec![Vec3::NAN; vertices as usize],
            normals: vec![Vec3::NAN; vertices as usize],
            tangents: vec![Vec4::NAN; vertices as usize],
            uvs: vec![Vec2::NAN; vertices as usize],
            colors: vec![0; vertices as usize],
            indices: vec![u32::MAX; indices as usize],
        };
        mesh = BolideMesh {
            positions: drawn.positions.as_mut_ptr().cast(),
            normals: drawn.normals.as_mut_ptr().cast(),
            tangents: drawn.tangents.as_mut_ptr().cast(),
            uvs: drawn.uvs.as_mut_ptr().cast(),
            colors: drawn.colors.as_mut_ptr().cast(),
            indices: drawn.indices.as_mut_ptr().cast(),
            vertex_capacity: vertices,
            index_capacity: indices,
            ..mesh
        };
        ok(call(&mut mesh));
        assert_eq!((mesh.vertex_count, mesh.index_count), (vertices, indices));
        let (min, max) = (Vec3::from(mesh.bounds.min), Vec3::from(mesh.bounds.max));
        let outside = drawn.positions.iter().find(|point| !(point.cmpge(min) & point.cmple(max)).all());
        assert!(outside.is_none(), "{outside:?} is not from {min:?} to {max:?}");
        assert!(
            drawn.indices.iter().all(|&index| index < vertices) && drawn.uvs.iter().all(|uv| uv.is_finite())
        );
        drawn
    }

    /// Each triangle's area, as seen from the side that its normal points to.
    pub fn areas(&self) -> impl Iterator<Item = f64> {
        self.indices.as_chunks::<3>().0.iter().map(|corners| {
            let [a, b, c] = corners.map(|corner| self.positions[corner as usize].as_dvec3());
            (b - a).cross(c - a).dot(self.normals[corners[0] as usize].as_dvec3()) / 2.0
        })
    }

    /// How many triangles of a mesh in the XY plane hold the point.
    pub fn layers(&self, point: DVec2) -> usize {
        let holds = |corners: &&[u32; 3]| {
            let [a, b, c] =
                corners.map(|corner| self.positions[corner as usize].truncate().as_dvec2() - point);
            a.perp_dot(b) >= 0.0 && b.perp_dot(c) >= 0.0 && c.perp_dot(a) >= 0.0
        };
        self.indices.as_chunks::<3>().0.iter().filter(holds).count()
    }
}

pub fn outline_mesh(ring: &[BolideVec2], options: &BolideOutlineMeshOptions) -> Drawn {
    Drawn::by(|mesh| unsafe { bolide_outline_mesh(ring.as_ptr(), ring.len() as u32, options, mesh) })
}

pub fn lod_limits(style: &BolideAsteroidStyle, max_error: f32) -> BolideLodLimits {
    let mut limits = BolideLodLimits::default();
    ok(unsafe { bolide_asteroid_lod_limits(style, max_error, &mut limits) });
    limits
}

pub struct Batch(pub *mut BolideBatch);

impl Batch {
    /// Its shapes 0, 1 and 2 are the presets.
    pub fn new(cache_bytes: u32) -> Self {
        let mut batch = Self(null_mut());
        ok(unsafe { call!(bolide_batch_new(&with_cache(cache_bytes), &mut batch.0)) });
        assert_eq!(PRESETS.map(|preset| batch.add_style(&style(preset))), [0, 1, 2]);
        batch
    }

    pub fn add_style(&self, style: &BolideAsteroidStyle) -> u32 {
        let mut shape = 0;
        ok(unsafe { call!(bolide_batch_add_style(self.0, style, &mut shape)) });
        shape
    }

    pub fn add_outline(&self, ring: &[BolideVec2], circle: Option<&BolideUvCircle>) -> u32 {
        let (circle, mut shape) = (circle.map_or(null(), std::ptr::from_ref), 0);
        ok(unsafe {
            call!(bolide_batch_add_outline(self.0, ring.as_ptr(), ring.len() as u32, circle, &mut shape))
        });
        shape
    }

    pub fn try_draw(
        &self,
        camera: &BolideBatchCamera,
        rocks: &[BolideBatchRock],
        mesh: &mut BolideMesh,
    ) -> BolideStatus {
        unsafe { call!(bolide_batch_draw(self.0, camera, rocks.as_ptr(), rocks.len() as u32, mesh)) }
    }

    pub fn draw(&self, camera: &BolideBatchCamera, rocks: &[BolideBatchRock]) -> Drawn {
        Drawn::by(|mesh| self.try_draw(camera, rocks, mesh))
    }

    pub fn stats(&self) -> BolideBatchStats {
        let mut stats = BolideBatchStats::default();
        ok(unsafe { call!(bolide_batch_stats(self.0, &mut stats, size_of::<BolideBatchStats>() as u32)) });
        stats
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        unsafe { call!(bolide_batch_free(self.0)) }
    }
}

pub fn with_cache(cache_bytes: u32) -> BolideBatchOptions {
    BolideBatchOptions { cache_bytes, ..Default::default() }
}
