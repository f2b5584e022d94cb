//! Editing and fitting paths.
//!
//! An edit keeps the shape and the frames. Where automatic or linked handles would change, they become aligned or free,
//! and where the normals would, the knots' roll makes up for it. A call that fails leaves the path as it was.

use super::{
    BOLIDE_HANDLES_AUTOMATIC, BOLIDE_HANDLES_LINEAR, BolidePath, checked_points, closed, knot_index,
    within_limit,
};
use crate::check;
use crate::curve::fit::MAX_POINTS;
use crate::curve::path::{Handles, Path};
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideQuat, BolideStatus, BolideVec3, handle};
use glam::{DAffine3, DVec3};

/// The most points that `bolide_path_fit` takes.
pub const BOLIDE_PATH_MAX_FIT_POINTS: u32 = 1000000;
const _: () = assert!(BOLIDE_PATH_MAX_FIT_POINTS as usize == MAX_POINTS);

/// The length may have been rounded to a float.
fn on_path(path: &Path, distance: f64) -> Result<f64> {
    let is_end = distance as f32 == path.length() as f32;
    check::range("distance", if is_end { distance.min(path.length()) } else { distance }, 0.0..=path.length())
}

/// Two distances as in `BolideSampling`.
pub(super) fn ends(owner: &str, start: f64, end: f64) -> Result {
    let start = check::finite(format_args!("{owner}start"), start)?;
    if check::finite(format_args!("{owner}end"), end)? < start {
        return fail!(Invalid, "{owner}end is {end:?}; it must be at least {owner}start, which is {start:?}");
    }
    Ok(())
}

pub(super) fn different(name: &str, path: *const BolidePath, other: *const BolidePath) -> Result {
    if path == other && !path.is_null() {
        return fail!(Invalid, "{name} is the same path as path; it must be another");
    }
    Ok(())
}

/// Adds a knot at `distance`, from 0 to the path's length. The shape and the frames stay as they are. `index` gets
/// the new knot's, and may be null. A single Bezier curve becomes a chain of cubics, with 16 knots for each degree
/// above 3, and with linear roll if it rolls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_insert_knot(
    path: *mut BolidePath,
    distance: f64,
    index: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, slot) =
            (BolidePath::change(path)?, (!index.is_null()).then(|| output("index", index)).transpose()?);
        let index = path.insert_knot(on_path(path, distance)?)?;
        slot.map(|slot| slot.write(index as u32));
        Ok(())
    })
}

/// Removes a knot. Its neighbours' handles keep their directions, and get the lengths that change the shape least.
/// Between two linear knots, the path becomes a line. An open path that loses an end gets shorter. An open path must
/// keep 2 knots, and a closed one 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_remove_knot(path: *mut BolidePath, index: u32) -> BolideStatus {
    guard(|| unsafe {
        let path = BolidePath::change(path)?;
        path.remove_knot(knot_index(path, index)?)
    })
}

/// Keeps only the part between two distances, which are read as in `BolideSampling`. The path is then open. It allocates
/// nothing once warm, so a trail can be trimmed in each frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_trim(path: *mut BolidePath, start: f64, end: f64) -> BolideStatus {
    guard(|| unsafe {
        let path = BolidePath::change(path)?;
        ends("", start, end).and_then(|()| path.keep_part(None, start, end))
    })
}

/// `path` keeps the part before `distance` (0 to its length), and `rest`, which is another path, becomes the part after
/// it. Both are then open, and have the frames that the whole had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_split(
    path: *mut BolidePath,
    distance: f64,
    rest: *mut BolidePath,
) -> BolideStatus {
    guard(|| unsafe {
        different("rest", path, rest)?;
        let (path, rest) = (BolidePath::change(path)?, handle::change("rest", rest)?);
        path.split(on_path(path, distance)?, rest.0.get_mut())
    })
}

/// Adds a copy of another open path to the end of an open path. Ends that meet become one knot, and others get a
/// segment between them. If the normals don't match there, the next segment turns from one to the other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_join(path: *mut BolidePath, other: *const BolidePath) -> BolideStatus {
    guard(|| unsafe {
        different("other", path, other)?;
        let (path, other) = (BolidePath::change(path)?, BolidePath::read_as("other", other)?);
        path.join(other)
    })
}

/// Makes the path run the other way, with the same normals. A closed path keeps its first knot. It gets one
/// more if its first segment rolls by half a turn or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_reverse(path: *mut BolidePath) -> BolideStatus {
    guard(|| unsafe { BolidePath::change(path)?.reverse() })
}

/// Scales the path about the origin, then rotates it, then moves it by `position`. Each of the three may be null. A
/// negative scale mirrors it. The frames and the path's up go with it, and the knots' widths stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_transform(
    path: *mut BolidePath,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    scale: *const BolideVec3,
) -> BolideStatus {
    guard(|| unsafe {
        let vector = |name: &str, given: *const BolideVec3, default: DVec3| -> Result<DVec3> {
            Ok(if given.is_null() { default } else { check::vector(name, *input(name, given)?)?.as_dvec3() })
        };
        let (path, position) = (BolidePath::change(path)?, vector("position", position, DVec3::ZERO)?);
        let (rotation, scale) = (BolideQuat::read(rotation)?, vector("scale", scale, DVec3::ONE)?);
        path.transform(&DAffine3::from_scale_rotation_translation(scale, rotation, position))
    })
}

/// Makes `path` the same as `source`, for example to undo an edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_copy(path: *mut BolidePath, source: *const BolidePath) -> BolideStatus {
    guard(|| unsafe {
        input("source", source)?;
        if path.cast_const() == source {
            Ok(())
        } else {
            handle::change("path", path)?.0.get_mut().copy((*source).0.get())
        }
    })
}

/// Adds `count` points to the end of an open path, or starts one that has no points. A path of one point has a length of
/// 0. `handles` is `BOLIDE_HANDLES_AUTOMATIC` or `BOLIDE_HANDLES_LINEAR`. A point that equals the last is left out.
/// Each new knot has the roll, the width and the values of the one before. Only the path's end is measured again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_append(
    path: *mut BolidePath,
    handles: u32,
    points: *const BolideVec3,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let modes =
            [(BOLIDE_HANDLES_AUTOMATIC, Handles::Automatic), (BOLIDE_HANDLES_LINEAR, Handles::Linear)];
        let handles =
            check::choice("handles", handles, "BOLIDE_HANDLES_AUTOMATIC and BOLIDE_HANDLES_LINEAR", &modes)?;
        handle::change("path", path)?
            .0
            .get_mut()
            .append(handles, checked_points(points, within_limit(count, 1)?)?)
    })
}

/// Removes every point, for example to start a trail anew. The path keeps its memory and its modes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_clear(path: *mut BolidePath) -> BolideStatus {
    guard(|| unsafe { handle::change("path", path).map(|path| path.0.get_mut().clear()) })
}

/// Replaces the path with few smooth segments that pass within `tolerance` (above 0) of each of 2 or more points, such
/// as those of a mouse stroke. It starts on the first point, and an open path ends on the last. Turns of over 25 degrees
/// that the points' noise can't explain stay corners, even between two points. Choose a tolerance a little above that noise. `flags` is as for
/// `bolide_path_set`. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_fit(
    path: *mut BolidePath,
    flags: u32,
    points: *const BolideVec3,
    count: u32,
    tolerance: f32,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, closed) = (handle::change("path", path)?, closed(flags)?);
        let count =
            check::at_most("count", check::at_least("count", count, 2)?.into(), BOLIDE_PATH_MAX_FIT_POINTS)?;
        path.0.get_mut().fit(
            closed,
            checked_points(points, count)?,
            check::positive("tolerance", tolerance)?.into(),
        )
    })
}
