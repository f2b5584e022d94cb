//! From a field's rocks to what a game draws and collides with.

use super::{BolideField, BolidePoint, BolideRock, RockView};
use crate::asteroid::batch::Rock as Pose;
use crate::check;
use crate::error::Result;
use crate::ffi::asteroid::detail;
use crate::ffi::pointer::{inputs, list, output, outputs, usable};
use crate::ffi::status::guard;
use crate::ffi::{BolideBatch, BolideBatchRock, BolideStatus, BolideUvCircle, BolideVec2, handle};
use crate::field::{self, Field, MAX_SECONDS, Rock};
use glam::DVec3;

/// Each rock's centre less `origin`, as floats for drawing and physics. Keep the origin near the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_rock_offsets(
    rocks: *const BolideRock,
    count: u32,
    origin: *const BolidePoint,
    offsets: *mut BolideVec2,
) -> BolideStatus {
    guard(|| unsafe {
        let (origin, rocks) = (BolidePoint::read("origin", origin)?, inputs("rocks", rocks, count)?);
        for (index, (rock, offset)) in rocks.iter().zip(outputs("offsets", offsets, count)?).enumerate() {
            let position = field::position("", DVec3::new(rock.x, rock.y, 0.0));
            let position = position.map_err(|error| error.within(format_args!("rocks[{index}]")))?;
            offset.write((position - origin).truncate().as_vec2().into());
        }
        Ok(())
    })
}

/// The rocks as `bolide_batch_draw` takes them: placed from `origin`, turned as they are after `time` seconds
/// (within 1e15 of zero), and all in one `color`. A pose's shape is its rock's style. Go on with
/// `bolide_field_dress_poses`, unless you have added shapes of your own to the batch, in the styles' order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_rock_poses(
    rocks: *const BolideRock,
    count: u32,
    origin: *const BolidePoint,
    time: f64,
    color: u32,
    poses: *mut BolideBatchRock,
) -> BolideStatus {
    guard(|| unsafe {
        let (origin, rocks) = (BolidePoint::read("origin", origin)?, inputs("rocks", rocks, count)?);
        let time = checked_time("time", time)?;
        for (index, (rock, pose)) in rocks.iter().zip(outputs("poses", poses, count)?).enumerate() {
            let rock = rock.unchecked();
            rock.check_pose().map_err(|error| error.within(format_args!("rocks[{index}]")))?;
            pose.write(BolideBatchRock {
                seed: rock.seed,
                position: (rock.position - origin).truncate().as_vec2().into(),
                rotation: rock.rotation_at(time),
                radius: rock.radius,
                color,
                shape: rock.style,
            });
        }
        Ok(())
    })
}

/// Gives the poses from `bolide_rock_poses` their rocks' real shapes, carved or not, and multiplies their colours by
/// their styles'. They are drawn no finer than `lod`; `BOLIDE_LOD_FULL` sets no limit. The call adds the shapes to
/// `batch`, and removes those that are out of date. So it allocates only for a new style or a fresh scar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_dress_poses(
    field: *const BolideField,
    batch: *mut BolideBatch,
    rocks: *const BolideRock,
    count: u32,
    lod: u32,
    poses: *mut BolideBatchRock,
) -> BolideStatus {
    guard(|| unsafe {
        let (field, BolideBatch(batch, shapes)) =
            (BolideRock::field(field)?, handle::change("batch", batch)?);
        let (rocks, finest) = (inputs("rocks", rocks, count)?, detail(lod)?);
        let styles = 0..=field.level.style_count() as u32 - 1;
        if count > 0 {
            usable("poses", poses, rocks.len())?;
        }
        for (index, rock) in rocks.iter().enumerate() {
            let pose: &mut Pose = &mut *poses.add(index).cast();
            check::range(format_args!("rocks[{index}].style"), rock.style, styles.clone())?;
            check::vector2(format_args!("poses[{index}].position"), pose.position)?;
            check::finite(format_args!("poses[{index}].rotation"), pose.rotation)?;
            check::range(format_args!("poses[{index}].radius"), pose.radius, 0.0..=check::MAX_COORDINATE)?;
            shapes.dress(batch, field, &rock.unchecked(), finest, pose)?;
        }
        Ok(())
    })
}

/// The outline of one of the field's rocks, in metres from its centre, turned as it is after `time` seconds (within
/// 1e15 of zero). This is what a batch draws for its pose, ready for colliders, rays and shattering. A capacity of
/// `BOLIDE_ASTEROID_MAX_POINTS` is enough up to `BOLIDE_LOD_FULL`, unless the rock is carved.
///
/// A carved rock has the outline that the field now has for its id. That goes when the rock is destroyed, and the call
/// then returns `BOLIDE_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock_outline(
    field: *const BolideField,
    rock: *const BolideRock,
    lod: u32,
    time: f64,
    points: *mut BolideVec2,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("points", points.cast(), capacity, count, |points| {
            let (field, rock) = flat_rock(field, rock)?;
            field.outline(&rock, detail(lod)?, checked_time("time", time)?, points)
        })
    })
}

/// The circle that a rock's texture fits, for meshes that you make of its outline yourself. It is in metres from the
/// rock's centre, and turned as the outline is at `time`. A part that broke off has the circle of the whole rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock_uv_circle(
    field: *const BolideField,
    rock: *const BolideRock,
    time: f64,
    uv_circle: *mut BolideUvCircle,
) -> BolideStatus {
    guard(|| unsafe {
        let (uv_circle, (field, rock)) = (output("uv_circle", uv_circle)?, flat_rock(field, rock)?);
        let (centre, radius) = field.uv_circle(&rock, checked_time("time", time)?)?;
        uv_circle.write(BolideUvCircle { center: centre.into(), radius });
        Ok(())
    })
}

unsafe fn flat_rock<'a>(field: *const BolideField, rock: *const BolideRock) -> Result<(&'a Field, Rock)> {
    let (field, rock) = unsafe { (BolideRock::field(field)?, BolideRock::read(rock)?) };
    rock.check(field.level.style_count()).map(|()| (field, rock))
}

pub(super) fn checked_time(name: &str, time: f64) -> Result<f64> {
    check::range(name, time, -MAX_SECONDS..=MAX_SECONDS)
}
