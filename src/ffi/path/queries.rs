//! Questions about a path, by distance.

use super::{BolidePath, ends};
use crate::check;
use crate::curve::path::{Frame, Nearest, Wrap};
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, inputs, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideBounds, BolideQuat, BolideStatus, BolideVec3};
use glam::DVec3;

/// Past the ends: stop at the end.
pub const BOLIDE_WRAP_CLAMP: u32 = 0;
/// Past the ends: continue from the other end.
pub const BOLIDE_WRAP_LOOP: u32 = 1;
/// Past the ends: turn back. On the way back, a frame's tangent points backwards too.
pub const BOLIDE_WRAP_PING_PONG: u32 = 2;

/// A point on a path, with the forward and up directions there.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideFrame {
    /// The point on the path.
    pub position: BolideVec3,
    /// Forward, with length 1. At a corner it is the direction after the corner.
    pub tangent: BolideVec3,
    /// Up, with length 1 and perpendicular to the tangent.
    pub normal: BolideVec3,
    /// 1 divided by the radius of the turn. It is 0 on a straight line, and exactly at a cusp.
    pub curvature: f32,
    /// The distance from the path's start: 0 to its length.
    pub distance: f64,
}

/// The point of a path that is nearest to a point or a ray.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideNearest {
    /// The point on the path.
    pub position: BolideVec3,
    /// The distance from `position` to the given point or ray.
    pub gap: f32,
    /// The distance along the path.
    pub distance: f64,
    /// The distance along the ray, or 0 for a point.
    pub ray_distance: f64,
}

impl BolideFrame {
    pub(super) fn new(Frame { position, tangent, normal, curvature, distance, .. }: Frame) -> Self {
        let [position, tangent, normal] = [position, tangent, normal].map(|vector| vector.as_vec3().into());
        Self { position, tangent, normal, curvature: (curvature as f32).min(f32::MAX), distance }
    }

    fn rotation(&self) -> Result<BolideQuat> {
        let (forward, up) =
            (check::direction("tangent", self.tangent)?, check::direction("normal", self.normal)?);
        let Some(rotation) = Frame::look_rotation(forward, up) else {
            return fail!(Invalid, "normal lies along the tangent; it must stand out from it");
        };
        let [x, y, z, w] = rotation.to_array();
        Ok(BolideQuat { x, y, z, w })
    }
}

impl BolideNearest {
    fn new(Nearest { position, gap, distance, ray_distance }: Nearest) -> Self {
        Self { position: position.as_vec3().into(), gap: gap as f32, distance, ray_distance }
    }
}

pub(in crate::ffi) fn wrap_mode(wrap: u32) -> Result<Wrap> {
    let wraps = [
        (BOLIDE_WRAP_CLAMP, Wrap::Clamp),
        (BOLIDE_WRAP_LOOP, Wrap::Loop),
        (BOLIDE_WRAP_PING_PONG, Wrap::PingPong),
    ];
    check::choice("wrap", wrap, "BOLIDE_WRAP_*", &wraps)
}

pub(super) unsafe fn followers<'a>(
    wrap: u32,
    distances: *const f64,
    count: u32,
) -> Result<(Wrap, &'a [f64])> {
    let (wrap, distances) =
        (wrap_mode(wrap)?, unsafe { inputs("distances", distances, check::heavy_count("count", count)?) }?);
    for (index, &distance) in distances.iter().enumerate() {
        check::finite(format_args!("distances[{index}]"), distance)?;
    }
    Ok((wrap, distances))
}

/// The path's length, with a relative error of at most 1e-5. For a closed path it includes the part that
/// returns to the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_length(path: *const BolidePath, length: *mut f64) -> BolideStatus {
    guard(|| unsafe {
        output("length", length)?.write(BolidePath::read(path)?.length());
        Ok(())
    })
}

/// The smallest box around the path itself, not around its handles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_bounds(
    path: *const BolidePath,
    bounds: *mut BolideBounds,
) -> BolideStatus {
    guard(|| unsafe {
        let [min, max] = BolidePath::read(path)?.bounds().map(|corner| corner.as_vec3().into());
        output("bounds", bounds)?.write(BolideBounds { min, max });
        Ok(())
    })
}

/// The points at `count` distances, which can be in any order. Each takes O(log segments) time. `wrap` is one
/// of `BOLIDE_WRAP_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_points_at(
    path: *const BolidePath,
    wrap: u32,
    distances: *const f64,
    count: u32,
    points: *mut BolideVec3,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, (wrap, distances)) = (BolidePath::read(path)?, followers(wrap, distances, count)?);
        path.points_at(wrap, distances, outputs("points", points.cast(), count)?);
        Ok(())
    })
}

/// Like `bolide_path_points_at`, but gives frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_frames_at(
    path: *const BolidePath,
    wrap: u32,
    distances: *const f64,
    count: u32,
    frames: *mut BolideFrame,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, (wrap, distances)) = (BolidePath::read(path)?, followers(wrap, distances, count)?);
        for (slot, frame) in outputs("frames", frames, count)?.iter_mut().zip(path.follow(wrap, distances)) {
            slot.write(BolideFrame::new(frame));
        }
        Ok(())
    })
}

/// The parameter at a distance. The distance is clamped to the path. Knot i is at parameter i, and the
/// fraction is t in the segment after it. In a single Bezier curve, the parameter runs from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_parameter(
    path: *const BolidePath,
    distance: f64,
    parameter: *mut f64,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, distance) = (BolidePath::read(path)?, check::finite("distance", distance)?);
        output("parameter", parameter)?.write(path.parameter(distance));
        Ok(())
    })
}

/// The distance at a parameter: the inverse of `bolide_path_parameter`. The parameter is clamped to the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_distance(
    path: *const BolidePath,
    parameter: f64,
    distance: *mut f64,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, parameter) = (BolidePath::read(path)?, check::finite("parameter", parameter)?);
        output("distance", distance)?.write(path.distance(parameter));
        Ok(())
    })
}

/// The point of the whole path that is nearest to `point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_nearest(
    path: *const BolidePath,
    point: *const BolideVec3,
    nearest: *mut BolideNearest,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, point) = (BolidePath::read(path)?, check::vector("point", *input("point", point)?)?);
        output("nearest", nearest)?.write(BolideNearest::new(path.nearest(point.as_dvec3(), DVec3::ZERO)));
        Ok(())
    })
}

/// Like `bolide_path_nearest`, between two distances, which are read as in `BolideSampling`. Search a little way round
/// a car's last distance, so that it keeps its place where the track crosses itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_nearest_between(
    path: *const BolidePath,
    point: *const BolideVec3,
    start: f64,
    end: f64,
    nearest: *mut BolideNearest,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, point) = (BolidePath::read(path)?, check::vector("point", *input("point", point)?)?);
        ends("", start, end)?;
        output("nearest", nearest)?
            .write(BolideNearest::new(path.stretch(start, end).nearest(point.as_dvec3())));
        Ok(())
    })
}

/// The point of the whole path that is nearest to a ray, for example for picking with the mouse. `direction`
/// can have any length except zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_nearest_to_ray(
    path: *const BolidePath,
    origin: *const BolideVec3,
    direction: *const BolideVec3,
    nearest: *mut BolideNearest,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, origin) = (BolidePath::read(path)?, check::vector("origin", *input("origin", origin)?)?);
        let direction = check::direction("direction", *input("direction", direction)?)?;
        output("nearest", nearest)?.write(BolideNearest::new(path.nearest(origin.as_dvec3(), direction)));
        Ok(())
    })
}

/// For each of `count` frames, the rotation that turns +z to its tangent and +y to its normal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_frame_rotations(
    frames: *const BolideFrame,
    count: u32,
    rotations: *mut BolideQuat,
) -> BolideStatus {
    guard(|| unsafe {
        let (frames, rotations) = (inputs("frames", frames, count)?, outputs("rotations", rotations, count)?);
        for (index, (frame, rotation)) in frames.iter().zip(rotations).enumerate() {
            rotation.write(frame.rotation().map_err(|error| error.within(format_args!("frames[{index}].")))?);
        }
        Ok(())
    })
}
