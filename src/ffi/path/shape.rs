//! Making paths.

use crate::check;
use crate::curve::path::{
    Deferred, Framing, Handles, Kind, Knot, KnotData, MAX_CONTROL_POINTS, MAX_KNOTS, Path,
};
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, inputs, list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, handle};
use glam::Vec3;

/// Path kind: a smooth curve through every point (centripetal Catmull-Rom).
pub const BOLIDE_PATH_CATMULL_ROM: u32 = 0;
/// Path kind: cubic Bezier curves joined end to end: point, handle, handle, point, handle ... An open chain
/// of n curves has 3n + 1 points. A closed chain has 3n, and its last two are the handles of the curve that
/// returns to the first point.
pub const BOLIDE_PATH_BEZIER_CHAIN: u32 = 1;
/// Path kind: straight lines through every point.
pub const BOLIDE_PATH_POLYLINE: u32 = 2;
/// Path kind: one Bezier curve with 2 to `BOLIDE_PATH_MAX_CONTROL_POINTS` control points. If it is closed,
/// the first point is also used as the last.
pub const BOLIDE_PATH_SINGLE_BEZIER: u32 = 3;

/// Path flag: the path returns to its first point. Don't repeat that point at the end.
pub const BOLIDE_PATH_CLOSED: u32 = 1;

/// The most knots in a path. Each takes about 1.3 KB.
pub const BOLIDE_PATH_MAX_KNOTS: u32 = 1000000;
/// The most points in a `BOLIDE_PATH_SINGLE_BEZIER`.
pub const BOLIDE_PATH_MAX_CONTROL_POINTS: u32 = 256;
const _: () = assert!(BOLIDE_PATH_MAX_KNOTS as usize == MAX_KNOTS);
const _: () = assert!(BOLIDE_PATH_MAX_CONTROL_POINTS as usize == MAX_CONTROL_POINTS);

/// Handles: the library makes them smooth, as in `BOLIDE_PATH_CATMULL_ROM`.
pub const BOLIDE_HANDLES_AUTOMATIC: u32 = 0;
/// Handles: the library points them at the neighbouring knots.
pub const BOLIDE_HANDLES_LINEAR: u32 = 1;
/// Handles: they point in opposite directions and have the same length.
pub const BOLIDE_HANDLES_MIRRORED: u32 = 2;
/// Handles: they point in opposite directions, and each has its own length.
pub const BOLIDE_HANDLES_ALIGNED: u32 = 3;
/// Handles: they are used as you give them.
pub const BOLIDE_HANDLES_FREE: u32 = 4;

/// Frames: the first normal is as close to up as possible. From there, the normals twist as little as
/// possible.
pub const BOLIDE_FRAMES_LEAST_TWIST: u32 = 0;
/// Frames: every normal is as close to up as possible, as on a road.
pub const BOLIDE_FRAMES_UPRIGHT: u32 = 1;

/// Roll: it changes at a constant rate from one knot to the next.
pub const BOLIDE_ROLL_LINEAR: u32 = 0;
/// Roll: its rate has no jump at a knot, and it doesn't overshoot the knots' values.
pub const BOLIDE_ROLL_SMOOTH: u32 = 1;

/// What a path is, apart from its knots.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolidePathInfo {
    /// 0 for a path that has not been set.
    pub knot_count: u32,
    /// `BOLIDE_PATH_SINGLE_BEZIER`, or `BOLIDE_PATH_BEZIER_CHAIN` for every other path.
    pub kind: u32,
    /// 0 or `BOLIDE_PATH_CLOSED`.
    pub flags: u32,
    /// One of `BOLIDE_FRAMES_*`.
    pub frame_mode: u32,
    /// One of `BOLIDE_ROLL_*`.
    pub roll_mode: u32,
    /// With length 1.
    pub up: BolideVec3,
}

/// A curve through any number of points. It is measured once, so you can query it by distance.
pub struct BolidePath(pub(super) Deferred);

/// A point that a path passes through, with its handles and its roll.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideKnot {
    /// The point itself.
    pub position: BolideVec3,
    /// From `position` to the control point before it.
    pub handle_in: BolideVec3,
    /// From `position` to the control point after it. If the handles are mirrored or aligned, `handle_in` is
    /// adjusted to match this one.
    pub handle_out: BolideVec3,
    /// An angle that turns the normal around the tangent, towards tangent x normal. Between knots it
    /// changes as `bolide_path_set_roll_mode` says.
    pub roll: f32,
    /// One of `BOLIDE_HANDLES_*`.
    pub handles: u32,
}

/// In the order of their constants.
const HANDLES: [Handles; 5] =
    [Handles::Automatic, Handles::Linear, Handles::Mirrored, Handles::Aligned, Handles::Free];

impl BolideKnot {
    fn check(&self) -> Result {
        check::vector("position", self.position)?;
        check::vector("handle_in", self.handle_in)?;
        check::vector("handle_out", self.handle_out)?;
        check::finite("roll", self.roll)?;
        check::range("handles", self.handles, BOLIDE_HANDLES_AUTOMATIC..=BOLIDE_HANDLES_FREE).map(drop)
    }

    /// After [`Self::check`].
    fn knot(&self) -> Knot {
        let [position, handle_in, handle_out] =
            [self.position, self.handle_in, self.handle_out].map(|vector| Vec3::from(vector).as_dvec3());
        Knot {
            position,
            handle_in,
            handle_out,
            roll: self.roll.into(),
            handles: HANDLES[self.handles as usize],
            data: KnotData::PLAIN,
        }
    }

    fn new(knot: &Knot) -> Self {
        let [position, handle_in, handle_out] =
            [knot.position, knot.handle_in, knot.handle_out].map(|vector| vector.as_vec3().into());
        let handles = HANDLES.iter().take_while(|&&handles| handles != knot.handles).count() as u32;
        Self { position, handle_in, handle_out, roll: knot.roll as f32, handles }
    }
}

impl BolidePath {
    /// A path that has been set.
    pub(in crate::ffi) unsafe fn read<'a>(path: *const Self) -> Result<&'a Path> {
        unsafe { Self::read_as("path", path) }
    }

    pub(in crate::ffi) unsafe fn read_as<'a>(name: &str, path: *const Self) -> Result<&'a Path> {
        let path = unsafe { input(name, path) }?.0.get();
        if path.knots().is_empty() {
            return no_points(name);
        }
        Ok(path)
    }

    /// The same, to be changed.
    pub(super) unsafe fn change<'a>(path: *mut Self) -> Result<&'a mut Path> {
        unsafe { Self::read(path).and_then(|_| Ok(handle::change("path", path)?.0.get_mut())) }
    }
}

pub(super) fn no_points<T>(name: &str) -> Result<T> {
    fail!(Invalid, "{name} has no points yet; set them first")
}

pub(super) fn closed(flags: u32) -> Result<bool> {
    Ok(check::flags("flags", flags, "BOLIDE_PATH_CLOSED", BOLIDE_PATH_CLOSED)? != 0)
}

pub(super) fn knot_index(path: &Path, index: u32) -> Result<usize> {
    check::range("index", index as usize, 0..=path.knots().len() - 1)
}

pub(super) unsafe fn checked_points<'a>(points: *const BolideVec3, count: u32) -> Result<&'a [Vec3]> {
    let points: &[Vec3] = unsafe { inputs("points", points.cast(), count) }?;
    for (index, &point) in points.iter().enumerate() {
        check::vector(format_args!("points[{index}]"), point)?;
    }
    Ok(points)
}

/// Refuses a count that no path can have, before anything is read.
pub(super) fn within_limit(count: u32, per_knot: u32) -> Result<u32> {
    if count.div_ceil(per_knot) > BOLIDE_PATH_MAX_KNOTS {
        return fail!(Limit, "count is {count}; a path has at most {BOLIDE_PATH_MAX_KNOTS} knots");
    }
    Ok(count)
}

/// Makes a path with no points. It uses `BOLIDE_FRAMES_LEAST_TWIST`, and its up is (0, 1, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_new(path: *mut *mut BolidePath) -> BolideStatus {
    guard(|| unsafe { handle::new("path", path, || Ok(BolidePath(Deferred::default()))) })
}

/// Frees a path. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_free(path: *mut BolidePath) {
    unsafe { handle::free(path) }
}

/// Replaces the path's shape with 2 or more points, and reuses its memory. `kind` is one of the
/// `BOLIDE_PATH_*` kinds, and `flags` is 0 or `BOLIDE_PATH_CLOSED`. If the call fails, the path doesn't
/// change. The first call that reads the path measures it, and allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set(
    path: *mut BolidePath,
    kind: u32,
    flags: u32,
    points: *const BolideVec3,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let kinds = [
            (BOLIDE_PATH_CATMULL_ROM, Kind::CatmullRom),
            (BOLIDE_PATH_BEZIER_CHAIN, Kind::BezierChain),
            (BOLIDE_PATH_POLYLINE, Kind::Polyline),
            (BOLIDE_PATH_SINGLE_BEZIER, Kind::SingleBezier),
        ];
        let (path, kind) =
            (handle::change("path", path)?, check::choice("kind", kind, "the BOLIDE_PATH_* kinds", &kinds)?);
        let count = within_limit(count, if kind == Kind::BezierChain { 3 } else { 1 })?;
        let points = checked_points(points, count)?;
        path.0.set(|path| path.set_points(kind, closed(flags)?, points))
    })
}

/// Like `bolide_path_set`, but from knots. An open path needs 2 or more, and a closed path 1 or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set_knots(
    path: *mut BolidePath,
    flags: u32,
    knots: *const BolideKnot,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, knots) = (handle::change("path", path)?, inputs("knots", knots, within_limit(count, 1)?)?);
        for (index, knot) in knots.iter().enumerate() {
            knot.check().map_err(|error| error.within(format_args!("knots[{index}].")))?;
        }
        path.0.set(|path| path.set_knots(closed(flags)?, knots.iter().map(BolideKnot::knot)))
    })
}

/// Replaces one knot, which keeps its data, and measures again only the segments that change. It allocates nothing. If the handles
/// are mirrored or aligned, and you changed `handle_in` but not `handle_out`, then `handle_out` is adjusted
/// to match. In a single Bezier curve, the knots are the control points, and their handles are not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set_knot(
    path: *mut BolidePath,
    index: u32,
    knot: *const BolideKnot,
) -> BolideStatus {
    guard(|| unsafe {
        let (index, knot) = (knot_index(BolidePath::read(path)?, index)?, input("knot", knot)?);
        knot.check().map_err(|error| error.within("knot."))?;
        handle::change("path", path)?.0.get_mut().set_knot(index, knot.knot());
        Ok(())
    })
}

/// One knot, with the handles that the path uses for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_knot(
    path: *const BolidePath,
    index: u32,
    knot: *mut BolideKnot,
) -> BolideStatus {
    guard(|| unsafe {
        let path = BolidePath::read(path)?;
        output("knot", knot)?.write(BolideKnot::new(&path.knots()[knot_index(path, index)?]));
        Ok(())
    })
}

/// Every knot, with the handles that the path uses for it. A path that has not been set has no knots.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_knots(
    path: *const BolidePath,
    knots: *mut BolideKnot,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("knots", knots, capacity, count, |knots| {
            knots.extend(input("path", path)?.0.get().knots().iter().map(BolideKnot::new));
            Ok(())
        })
    })
}

/// Chooses how the path's normals are made. `mode` is one of `BOLIDE_FRAMES_*`. `up` can have any length
/// except zero. The choice is kept when the shape changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set_frame_mode(
    path: *mut BolidePath,
    mode: u32,
    up: *const BolideVec3,
) -> BolideStatus {
    guard(|| unsafe {
        let modes = [(BOLIDE_FRAMES_LEAST_TWIST, false), (BOLIDE_FRAMES_UPRIGHT, true)];
        let upright = check::choice("mode", mode, "BOLIDE_FRAMES_*", &modes)?;
        let (path, up) =
            (handle::change("path", path)?.0.get_mut(), check::direction("up", *input("up", up)?)?);
        path.set_framing(Framing { up, upright, ..path.framing() });
        Ok(())
    })
}

/// Chooses how the roll changes between knots. `mode` is one of `BOLIDE_ROLL_*`, and a new path's is linear.
/// The choice is kept when the shape changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set_roll_mode(path: *mut BolidePath, mode: u32) -> BolideStatus {
    guard(|| unsafe {
        let (path, modes) = (
            handle::change("path", path)?.0.get_mut(),
            [(BOLIDE_ROLL_LINEAR, false), (BOLIDE_ROLL_SMOOTH, true)],
        );
        path.set_framing(Framing {
            smooth_roll: check::choice("mode", mode, "BOLIDE_ROLL_*", &modes)?,
            ..path.framing()
        });
        Ok(())
    })
}

/// All that you must store beside the knots and their data to make the path again. Edits may change it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_info(
    path: *const BolidePath,
    info: *mut BolidePathInfo,
) -> BolideStatus {
    guard(|| unsafe {
        let path = input("path", path)?.0.get();
        let Framing { up, upright, smooth_roll } = path.framing();
        output("info", info)?.write(BolidePathInfo {
            knot_count: path.knots().len() as u32,
            kind: if path.is_single_bezier() { BOLIDE_PATH_SINGLE_BEZIER } else { BOLIDE_PATH_BEZIER_CHAIN },
            flags: u32::from(path.is_closed()) * BOLIDE_PATH_CLOSED,
            frame_mode: if upright { BOLIDE_FRAMES_UPRIGHT } else { BOLIDE_FRAMES_LEAST_TWIST },
            roll_mode: if smooth_roll { BOLIDE_ROLL_SMOOTH } else { BOLIDE_ROLL_LINEAR },
            up: up.as_vec3().into(),
        });
        Ok(())
    })
}
