//! The line that shows where a throw will go.

use super::{BolideLeg, BolidePhysics};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::mesh::{facing, joins};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{inputs, list, outputs};
use crate::ffi::sampling::*;
use crate::ffi::status::guard;
use crate::ffi::{BOLIDE_FACE_DIRECTION, BOLIDE_FACE_NORMALS, BolideMesh, BolideStatus, BolideVec3};
use crate::mesh::strip::{Joins, MITRE_LIMIT};
use crate::trajectory::{Fade, Preview, Taper};
use glam::Vec3;

/// The most legs in one preview.
pub const BOLIDE_PREVIEW_MAX_LEGS: u32 = 4096;

/// How a preview's line looks. Its width and colour change linearly with the distance along it. Fill it with
/// `bolide_taper_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideTaper {
    /// Set by the init call.
    pub struct_size: u32,
    /// The width at the first point: 0 or more.
    pub start_width: f32,
    /// The width at the last point: 0 or more.
    pub end_width: f32,
    /// The colour at the first point, as 0xAABBGGRR.
    pub start_color: u32,
    /// The colour at the last point.
    pub end_color: u32,
    /// `BOLIDE_FACE_POINT` or `BOLIDE_FACE_DIRECTION`. Facing upwards makes a ribbon that lies flat.
    pub facing: u32,
    /// The point or the direction to face, depending on `facing`.
    pub camera: BolideVec3,
    /// The length of one repeat of the texture along the line. With 0, u goes from 0 to 1 over the whole
    /// line.
    pub tile_length: f32,
    /// The width of one repeat of the texture across the line. With 0, v goes from 0 to 1 at any width.
    pub tile_width: f32,
    /// The distance along the line at which it starts to fade: 0 or more. A course's end gives where its line gets chaotic.
    pub fade_start: f32,
    /// The length over which it fades. With 0 it doesn't.
    pub fade_length: f32,
    /// The share of its alpha that the line keeps after that: 0 to 1.
    pub fade_opacity: f32,
    /// One of `BOLIDE_JOIN_*`, for turns of over 30 degrees. The default is the mitre.
    pub join: u32,
    /// As in `BolideSweep`.
    pub miter_limit: f32,
}

unsafe impl Options for BolideTaper {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, fade_start);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self {
            start_width: 0.1,
            end_width: 0.02,
            start_color: u32::MAX,
            end_color: u32::MAX,
            facing: BOLIDE_FACE_DIRECTION,
            camera: Vec3::Y.into(),
            fade_opacity: 0.25,
            miter_limit: MITRE_LIMIT,
            ..Self::default()
        })
    }
}

/// The taper and its points, checked.
unsafe fn line<'a>(
    taper: *const BolideTaper,
    points: *const BolideVec3,
    count: u32,
) -> Result<(Taper, &'a [Vec3])> {
    let (given, points) = unsafe {
        (
            options::read("taper", taper)?,
            inputs("points", points.cast::<Vec3>(), check::heavy_count("count", count)?)?,
        )
    };
    if given.facing == BOLIDE_FACE_NORMALS {
        return fail!(
            Invalid,
            "taper.facing is BOLIDE_FACE_NORMALS, but a preview has no normals; face a direction"
        );
    }
    for (index, &point) in points.iter().enumerate() {
        check::vector(format_args!("points[{index}]"), point)?;
    }
    let width = |name: &str, width: f32| check::range(name, width, 0.0..=1e18);
    let size = |name: &str, size: f32| match size {
        0.0 => Ok(None),
        _ => check::range(name, size, 1e-18..=1e18).map(Some),
    };
    let fade = Fade {
        start: check::not_negative("taper.fade_start", given.fade_start)?.into(),
        length: check::not_negative("taper.fade_length", given.fade_length)?.into(),
        opacity: check::range("taper.fade_opacity", given.fade_opacity, 0.0..=1.0)?.into(),
    };
    let taper = Taper {
        fade,
        widths: [width("taper.start_width", given.start_width)?, width("taper.end_width", given.end_width)?],
        colors: [given.start_color, given.end_color],
        joins: Joins {
            facing: facing("taper", given.facing, given.camera)?,
            ..joins("taper", given.join, given.miter_limit)?
        },
        texture: [size("taper.tile_length", given.tile_length)?, size("taper.tile_width", given.tile_width)?],
    };
    Ok((taper, points))
}

/// The points that `sampling` asks for, along `leg_count` legs that follow each other. The spacing continues
/// across bounces. By default, the first point is exactly the first leg's start, and the last point is
/// exactly the last leg's end. Returns `BOLIDE_LIMIT_EXCEEDED` for more than a million points, and in the
/// same cases as `bolide_leg_segments`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_preview_points(
    physics: *const BolidePhysics,
    legs: *const BolideLeg,
    leg_count: u32,
    sampling: *const BolideSampling,
    points: *mut BolideVec3,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("points", points.cast(), capacity, count, |points| {
            let model = BolidePhysics::read(physics)?;
            check::at_most("leg_count", leg_count.into(), BOLIDE_PREVIEW_MAX_LEGS)?;
            let (legs, (given, spacing)) =
                (inputs("legs", legs, leg_count)?, BolideSampling::read(sampling)?);
            let leg = &|index: usize| {
                legs[index].checked().map_err(|error| error.within(format_args!("legs[{index}].")))
            };
            let in_seconds = given.mode == BOLIDE_SAMPLE_TIME;
            Preview {
                model: &model,
                leg_count: legs.len(),
                leg,
                in_seconds,
                start: given.start,
                end: given.end,
            }
            .points(spacing, points)
        })
    })
}

/// Fills in a white line that faces +y and gets narrower from 0.1 to 0.02. It doesn't fade, and its
/// `fade_opacity` is 0.25.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_taper_init(taper: *mut BolideTaper, struct_size: u32) -> BolideStatus {
    guard(|| unsafe {
        options::write("taper", taper, struct_size, BolideTaper::defaults(&BolideTaper::default())?)
    })
}

/// The line's width at each of `count` points. Use it, for example, for the sizes of dots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_preview_widths(
    taper: *const BolideTaper,
    points: *const BolideVec3,
    count: u32,
    widths: *mut f32,
) -> BolideStatus {
    guard(|| unsafe {
        let (taper, points) = line(taper, points, count)?;
        for (slot, width) in outputs("widths", widths, count)?.iter_mut().zip(taper.widths(points)) {
            slot.write(width);
        }
        Ok(())
    })
}

/// A ribbon through `count` points. Fewer than two give an empty mesh. If the line never turns by more than 30
/// degrees at a point, it has `2 * count` vertices and `6 * (count - 1)` indices. A sharper turn, such as a bounce,
/// gets a join with more of both, so ask for the sizes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_preview_ribbon(
    taper: *const BolideTaper,
    points: *const BolideVec3,
    count: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            line(taper, points, count).map(|(taper, points)| taper.ribbon(points, mesh))
        })
    })
}
