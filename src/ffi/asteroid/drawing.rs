//! The mesh of one rock or outline, and its level of detail.

use super::{BolideAsteroidStyle, detail, polygon};
use crate::asteroid::drawing::MeshOptions;
use crate::asteroid::lod::{DOT_PIXELS, LodErrors, LodLimits};
use crate::asteroid::{Detail, Plane};
use crate::check;
use crate::error::Result;
use crate::ffi::mesh::joins;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideStatus, BolideVec2};
use crate::mesh::strip::MITRE_LIMIT;
use glam::Vec2;

/// Plane: (x, y) becomes (x, y, 0), facing +z.
pub const BOLIDE_PLANE_XY: u32 = 0;
/// Plane: (x, y) becomes (x, y, 0), facing -z, where Unity's 2D camera stands.
pub const BOLIDE_PLANE_XY_BACK: u32 = 1;
/// Plane: (x, y) becomes (x, 0, y), facing +y.
pub const BOLIDE_PLANE_XZ: u32 = 2;

pub(super) fn plane(name: &str, plane: u32) -> Result<Plane> {
    let planes =
        [(BOLIDE_PLANE_XY, Plane::Xy), (BOLIDE_PLANE_XY_BACK, Plane::XyBack), (BOLIDE_PLANE_XZ, Plane::Xz)];
    check::choice(name, plane, "BOLIDE_PLANE_*", &planes)
}

pub(super) fn dome(name: &str, dome: f32) -> Result<f32> {
    check::range(name, dome, 0.0..=4.0)
}

/// Places a texture on a filled outline: this circle fits exactly in the square of UVs from 0 to 1. To keep a
/// parent's picture on a fragment, give the fragment the parent's circle. If the fragment is centred, subtract its
/// centroid from `center`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideUvCircle {
    /// In the outline's coordinates.
    pub center: BolideVec2,
    /// 0 means the outline's own bounding circle around (0, 0).
    pub radius: f32,
}

impl BolideUvCircle {
    pub(super) fn read(&self, name: &str) -> Result<Option<(Vec2, f32)>> {
        let centre = check::vector2(format_args!("{name}.center"), self.center)?;
        let radius = check::not_negative(format_args!("{name}.radius"), self.radius)?;
        Ok((radius > 0.0).then_some((centre, radius)))
    }
}

/// How to mesh one rock or outline. Start from `bolide_outline_mesh_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideOutlineMeshOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_PLANE_*`; XY by default.
    pub plane: u32,
    /// The colour of every vertex, as 0xAABBGGRR; white by default.
    pub color: u32,
    /// 0, the default, fills the outline. A larger value draws a band of that width, centred on the outline. Its u
    /// runs from 0 to 1 around the outline, and its v from 0 outside to 1 inside.
    pub stroke_width: f32,
    /// The smallest width of the square that is drawn for `BOLIDE_LOD_DOT`. Set it to the size of a pixel. 0 by
    /// default.
    pub dot_size: f32,
    /// Where the texture lies. By default it is on the bounding circle, which is the same at every level of detail.
    pub uv_circle: BolideUvCircle,
    /// One of `BOLIDE_JOIN_*`, for a stroke's corners. The default is the mitre.
    pub join: u32,
    /// As in `BolideSweep`.
    pub miter_limit: f32,
    /// 0 to 4: bends the normals and tangents of a filled outline over a dome, so that it can be lit. The dome lies on
    /// `uv_circle`, and this is its slope at that circle: 1 is 45 degrees. 0, the default, is flat.
    pub dome: f32,
    /// Above 0, the default, a filled outline becomes a closed solid of this thickness, half on each side of the plane,
    /// for a collider in 3D. It has flat faces: the front, the back, and 4 vertices and 6 indices for each edge.
    pub thickness: f32,
}

unsafe impl Options for BolideOutlineMeshOptions {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, join);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { color: u32::MAX, miter_limit: MITRE_LIMIT, ..Self::default() })
    }
}

impl BolideOutlineMeshOptions {
    #[inline]
    unsafe fn read(options: *const Self) -> Result<MeshOptions> {
        let given = unsafe { options::read("options", options) }?;
        Ok(MeshOptions {
            plane: plane("options.plane", given.plane)?,
            color: given.color,
            stroke_width: check::range(
                "options.stroke_width",
                given.stroke_width,
                0.0..=check::MAX_COORDINATE,
            )?,
            joins: joins("options", given.join, given.miter_limit)?,
            dot_size: check::range("options.dot_size", given.dot_size, 0.0..=check::MAX_COORDINATE)?,
            dome: dome("options.dome", given.dome)?,
            thickness: check::range("options.thickness", given.thickness, 0.0..=check::MAX_COORDINATE)?,
            uv_circle: given.uv_circle.read("options.uv_circle")?,
        })
    }
}

/// Fills in the defaults: filled, white, in the XY plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_mesh_options_init(
    options: *mut BolideOutlineMeshOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("options", options, struct_size, Options::defaults(&Default::default())?)
    })
}

/// Writes the mesh of the outline that `bolide_asteroid_outline` gives. For n points, a filled mesh has n + 1
/// vertices and 3n indices, and a stroked one has 2n + 2 vertices and 6n indices, with more for each bevel or round
/// join. A dot has 4 vertices and 6 indices. It allocates nothing, unless it has a thickness.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid_mesh(
    style: *const BolideAsteroidStyle,
    seed: u64,
    lod: u32,
    options: *const BolideOutlineMeshOptions,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            BolideOutlineMeshOptions::read(options)?.rock(
                &BolideAsteroidStyle::read(style)?,
                seed,
                detail(lod)?,
                mesh,
            )
        })
    })
}

/// Writes the mesh of any outline, such as a fragment. It needs at most as many vertices and indices as
/// `bolide_asteroid_mesh` needs for `count` points, and one point more for each that touches an edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_mesh(
    outline: *const BolideVec2,
    count: u32,
    options: *const BolideOutlineMeshOptions,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            BolideOutlineMeshOptions::read(options)?.polygon(polygon(outline, count)?, mesh)
        })
    })
}

/// The largest radius on screen, in pixels, for each level of detail. Larger rocks need `BOLIDE_LOD_FULL`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideLodLimits {
    /// For `BOLIDE_LOD_MEDIUM`.
    pub medium: f32,
    /// For `BOLIDE_LOD_COARSE`.
    pub coarse: f32,
    /// For `BOLIDE_LOD_DOT`: twice `max_error`, and at least 1.25.
    pub dot: f32,
}

/// Finds the sizes on screen up to which each level of detail stays within `max_error` pixels (0 to 1000) of the
/// full outline. It generates 64 of the style's rocks and takes the worst, so call it once for each style, not for
/// each rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid_lod_limits(
    style: *const BolideAsteroidStyle,
    max_error: f32,
    limits: *mut BolideLodLimits,
) -> BolideStatus {
    guard(|| unsafe {
        let (limits, max_error) =
            (output("limits", limits)?, check::range("max_error", max_error, 0.0..=1000.0)?);
        let LodLimits([medium, coarse, dot]) =
            LodErrors::of(&BolideAsteroidStyle::read(style)?).limits(max_error, DOT_PIXELS);
        limits.write(BolideLodLimits { medium, coarse, dot });
        Ok(())
    })
}

/// Chooses the level of detail for a rock whose bounding circle has a radius of `pixels` on screen. `previous` is
/// the level that it had, or `BOLIDE_LOD_DOT` for a new rock. A rock gains detail as soon as it grows past a limit,
/// and loses it only when it shrinks to 80% of that limit. So zooming doesn't flicker. It never goes beyond
/// `BOLIDE_LOD_FULL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_lod_choose(
    limits: *const BolideLodLimits,
    pixels: f32,
    previous: u32,
    lod: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let given = input("limits", limits)?;
        let dot = check::not_negative("limits.dot", given.dot)?;
        let coarse = check::range("limits.coarse", given.coarse, dot..=f32::MAX)?;
        let limits =
            LodLimits([check::range("limits.medium", given.medium, coarse..=f32::MAX)?, coarse, dot]);
        let previous = detail(previous).map_err(|error| error.within("previous "))?.max(Detail::Full);
        output("lod", lod)?
            .write(limits.detail_after(previous, check::not_negative("pixels", pixels)?) as u32);
        Ok(())
    })
}
