//! Many rocks in one mesh.

use super::drawing::{dome, plane};
use super::{BolideAsteroidStyle, BolideUvCircle, detail, polygon};
use crate::asteroid::batch::{Batch, Camera, DEFAULT_CACHE_BYTES, MAX_SHAPES, Rock, Shape, Stats};
use crate::check;
use crate::error::Result;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideStatus, BolideVec2, handle};
use crate::field::FieldShapes;
use std::mem::offset_of;

/// The most rocks in one call of `bolide_batch_draw`.
pub const BOLIDE_BATCH_MAX_ROCKS: u32 = 4_194_304;

/// The most of those that may be drawn as more than a dot.
pub const BOLIDE_BATCH_MAX_OUTLINES: u32 = 1_048_576;
const _: () = assert!(BOLIDE_BATCH_MAX_OUTLINES == crate::asteroid::batch::MAX_OUTLINES);

/// The most styles and outlines that a batch holds at once.
pub const BOLIDE_BATCH_MAX_SHAPES: u32 = 1048576;
const _: () = assert!(BOLIDE_BATCH_MAX_SHAPES as usize == MAX_SHAPES);

/// Draws many rocks as one mesh. It holds shapes, a cache of outlines, and the recent zoom of one camera.
pub struct BolideBatch(pub(in crate::ffi) Batch, pub(in crate::ffi) FieldShapes);

/// How a batch works. Start from `bolide_batch_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BolideBatchOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// The most memory for the cache of outlines. It is all reserved when the batch is made. Any size, even 0,
    /// gives the same meshes. The default, 32 MiB, holds about 240,000 coarse outlines, 94,000 medium ones or
    /// 24,000 full ones.
    pub cache_bytes: u32,
}

impl Default for BolideBatchOptions {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, cache_bytes: DEFAULT_CACHE_BYTES }
    }
}

unsafe impl Options for BolideBatchOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

/// One rock of a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBatchRock {
    /// Selects one rock of a style. It is ignored if the shape is an outline.
    pub seed: u64,
    /// Where the shape's (0, 0) goes.
    pub position: BolideVec2,
    /// In radians, from +x towards +y.
    pub rotation: f32,
    /// 0 to 1e37: the shape is scaled so that, at full detail, its farthest point is this far from `position`.
    /// Coarser levels use the same scale.
    pub radius: f32,
    /// As 0xAABBGGRR.
    pub color: u32,
    /// From `bolide_batch_add_style` or `bolide_batch_add_outline`.
    pub shape: u32,
}

// A buffer of these is handed to the batch by a pointer cast.
const _: () = assert!(
    size_of::<BolideBatchRock>() == size_of::<Rock>()
        && offset_of!(BolideBatchRock, position) == offset_of!(Rock, position)
        && offset_of!(BolideBatchRock, rotation) == offset_of!(Rock, rotation)
        && offset_of!(BolideBatchRock, radius) == offset_of!(Rock, radius)
        && offset_of!(BolideBatchRock, color) == offset_of!(Rock, color)
        && offset_of!(BolideBatchRock, shape) == offset_of!(Rock, shape)
);

/// What a frame shows, and how. Start from `bolide_batch_camera_init`, then set `min`, `max` and
/// `pixels_per_unit`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBatchCamera {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_PLANE_*`; XY by default.
    pub plane: u32,
    /// The lowest corner of the view, in the rocks' coordinates. By default, everything is in view.
    pub min: BolideVec2,
    /// The highest corner of the view.
    pub max: BolideVec2,
    /// 1e-30 to 1e30: the zoom. 1 by default.
    pub pixels_per_unit: f32,
    /// 0 to 1000: how many pixels a level of detail may differ from the full outline. 1 by default.
    pub max_error: f32,
    /// 0 to 1000: the smallest width of a dot, in pixels. With 1, the default, a dot always covers a pixel as long
    /// as the camera is not rotated. With 1.5 it does so at any angle.
    pub dot_pixels: f32,
    /// 0 to 1000: the width of stroked outlines, in pixels. 0, the default, fills them.
    pub stroke_pixels: f32,
    /// 0 to 4: the slope at the edge of the dome that each filled rock's normals lie on, as in
    /// `BolideOutlineMeshOptions`. 0, the default, is flat.
    pub dome: f32,
    /// Once a frame has generated this many outlines, further medium and coarse rocks that are not in the cache are drawn
    /// as another rock of their style, until a later frame. 1,000 suits most games. 0, the default, is no limit. It is
    /// not used for strokes, or while the cache is too small.
    pub max_new_outlines: u32,
}

unsafe impl Options for BolideBatchCamera {
    const FIRST_SIZE: usize = offset_of!(Self, dome);

    fn defaults(_: &Self) -> Result<Self> {
        let Camera {
            plane,
            min,
            max,
            pixels_per_unit,
            max_error,
            dot_pixels,
            stroke_pixels,
            dome,
            max_new_outlines,
        } = Camera::DEFAULT;
        let (plane, min, max) = (plane as u32, min.into(), max.into());
        Ok(Self {
            struct_size: 0,
            plane,
            min,
            max,
            pixels_per_unit,
            max_error,
            dot_pixels,
            stroke_pixels,
            dome,
            max_new_outlines,
        })
    }
}

impl BolideBatchCamera {
    unsafe fn read(camera: *const Self) -> Result<Camera> {
        let given = unsafe { options::read("camera", camera) }?;
        let (min, max) = (check::vector2("camera.min", given.min)?, check::vector2("camera.max", given.max)?);
        check::range("camera.max.x", max.x, min.x..=check::MAX_COORDINATE)?;
        check::range("camera.max.y", max.y, min.y..=check::MAX_COORDINATE)?;
        Ok(Camera {
            plane: plane("camera.plane", given.plane)?,
            min,
            max,
            pixels_per_unit: check::range("camera.pixels_per_unit", given.pixels_per_unit, 1e-30..=1e30)?,
            max_error: check::range("camera.max_error", given.max_error, 0.0..=1000.0)?,
            dot_pixels: check::range("camera.dot_pixels", given.dot_pixels, 0.0..=1000.0)?,
            stroke_pixels: check::range("camera.stroke_pixels", given.stroke_pixels, 0.0..=1000.0)?,
            dome: dome("camera.dome", given.dome)?,
            max_new_outlines: given.max_new_outlines,
        })
    }
}

/// What a batch's last frame did.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBatchStats {
    /// Set by the call.
    pub struct_size: u32,
    /// Rocks drawn at full detail or finer.
    pub full: u32,
    /// Rocks drawn at medium detail.
    pub medium: u32,
    /// Rocks drawn at coarse detail.
    pub coarse: u32,
    /// Rocks drawn as dots.
    pub dots: u32,
    /// Rocks outside the view.
    pub culled: u32,
    /// Outlines that were generated because they were not in the cache. If this stays high while nothing moves, the
    /// cache is too small.
    pub generated: u32,
    /// The fraction of the cache that is in use, from 0 to 1.
    pub cache_load: f32,
    /// Rocks that were drawn as another rock, because of `max_new_outlines`. Draw again until this is 0.
    pub waiting: u32,
}

unsafe impl Options for BolideBatchStats {
    const FIRST_SIZE: usize = offset_of!(Self, waiting);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

/// Fills in the defaults: everything is in view, one unit is one pixel, rocks are filled, and `max_error` is 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_camera_init(
    camera: *mut BolideBatchCamera,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("camera", camera, struct_size, Options::defaults(&Default::default())?)
    })
}

/// Fills in the defaults, which suit 100,000 rocks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_options_init(
    options: *mut BolideBatchOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("options", options, struct_size, BolideBatchOptions::default()) })
}

/// Makes a batch with no shapes. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_new(
    options: *const BolideBatchOptions,
    batch: *mut *mut BolideBatch,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("batch", batch, || {
            let given =
                if options.is_null() { Default::default() } else { options::read("options", options)? };
            Batch::new(given.cache_bytes as usize).map(|batch| BolideBatch(batch, FieldShapes::default()))
        })
    })
}

/// Frees a batch. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_free(batch: *mut BolideBatch) {
    unsafe { handle::free(batch) }
}

/// Copies a style into the batch, and sets `shape` to the number that rocks use for it. Shapes are numbered 0, 1, 2
/// and so on, up to 2,147,483,647, and no number is used twice. Returns `BOLIDE_LIMIT_EXCEEDED` after that, or if
/// the batch already holds `BOLIDE_BATCH_MAX_SHAPES`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_add_style(
    batch: *mut BolideBatch,
    style: *const BolideAsteroidStyle,
    shape: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (batch, shape) = (handle::change("batch", batch)?, output("shape", shape)?);
        shape.write(batch.0.add(Shape::from_style(BolideAsteroidStyle::read(style)?))?);
        Ok(())
    })
}

/// Copies any outline, such as a centred fragment, into the batch and makes its levels of detail. Sets `shape` as
/// `bolide_batch_add_style` does. The outline rotates around its (0, 0). If `uv_circle` is null, the outline's
/// bounding circle is used.
///
/// To draw the outline at its own size, give the rock the `radius` from `bolide_outline_measure`. To draw a style's
/// rocks in less detail, don't add their outlines: use `bolide_batch_limit_lod`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_add_outline(
    batch: *mut BolideBatch,
    outline: *const BolideVec2,
    count: u32,
    uv_circle: *const BolideUvCircle,
    shape: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (batch, shape) = (handle::change("batch", batch)?, output("shape", shape)?);
        let circle =
            if uv_circle.is_null() { None } else { input("uv_circle", uv_circle)?.read("uv_circle")? };
        shape.write(batch.0.add(Shape::from_polygon(polygon(outline, count)?, circle)?)?);
        Ok(())
    })
}

/// Sets the finest level of detail at which a shape is drawn, as one of `BOLIDE_LOD_*`. A new shape has
/// `BOLIDE_LOD_FINEST`, though only a style has levels beyond `BOLIDE_LOD_FULL`. Use it for rocks that a sensor sees
/// only roughly: add their style once for each level. The limit does not change a rock's scale.
/// Returns `BOLIDE_NOT_FOUND` if the batch has no such shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_limit_lod(
    batch: *mut BolideBatch,
    shape: u32,
    lod: u32,
) -> BolideStatus {
    guard(|| unsafe { handle::change("batch", batch)?.0.limit_detail(shape, detail(lod)?) })
}

/// Frees a style or an outline. Returns `BOLIDE_NOT_FOUND` if the batch has no such shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_remove(batch: *mut BolideBatch, shape: u32) -> BolideStatus {
    guard(|| unsafe { handle::change("batch", batch)?.0.remove(shape) })
}

/// Culls `rocks`, chooses their levels of detail, and writes the visible ones as one mesh, in the order given.
/// `bolide_asteroid_mesh` says how many vertices and indices each takes. It allocates nothing. A style's rock
/// gets the next level beyond `BOLIDE_LOD_FULL` when its edges would be about 10 pixels long, times `max_error` if that
/// is over 1.
///
/// The batch remembers the camera's zoom so that levels don't flicker, so give each camera its own batch. The list
/// of rocks may change freely between frames. A call that fails, for example with a short buffer, generates no
/// outline and changes nothing in the batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_draw(
    batch: *mut BolideBatch,
    camera: *const BolideBatchCamera,
    rocks: *const BolideBatchRock,
    count: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            check::at_most("count", count.into(), BOLIDE_BATCH_MAX_ROCKS)?;
            let (camera, rocks) = (BolideBatchCamera::read(camera)?, inputs("rocks", rocks.cast(), count)?);
            handle::change("batch", batch)?.0.draw(&camera, rocks, mesh)
        })
    })
}

/// Fills `stats` with the counts of the last frame that was drawn. `struct_size` is the size of `stats`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_batch_stats(
    batch: *const BolideBatch,
    stats: *mut BolideBatchStats,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (last, cache_load) = input("batch", batch)?.0.stats();
        let Stats { drawn: [full, medium, coarse, dots], culled, generated, waiting } = last;
        let facts = BolideBatchStats {
            struct_size,
            full,
            medium,
            coarse,
            dots,
            culled,
            generated,
            cache_load,
            waiting,
        };
        options::write("stats", stats, struct_size, facts)
    })
}
