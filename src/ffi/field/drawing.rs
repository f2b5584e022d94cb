//! From a field's rocks to what a game draws and collides with.

use super::{BolideField, BolidePoint, BolideRock};
use crate::check;
use crate::error::Result;
use crate::ffi::asteroid::detail;
use crate::ffi::pointer::{inputs, list, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideBatchRock, BolideStatus, BolideVec2};
use crate::field::{self, MAX_SECONDS};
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
/// (within 1e15 of zero), and all in one `color`. A rock's shape is its style, so first add the level's styles to
/// the batch, in their order.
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
        let time = checked_time(time)?;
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

/// The outline of one of the field's rocks, in metres from its centre, turned as it is after `time` seconds (within
/// 1e15 of zero). This is what a batch draws for its pose, ready for colliders, rays and shattering. A capacity of
/// `BOLIDE_ASTEROID_MAX_POINTS` is always enough.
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
            let (level, rock) = (&BolideField::read(field)?.level, BolideRock::read(rock)?);
            rock.check(level.style_count())?;
            let (style, rotation) = (level.flat_style(rock.style), rock.rotation_at(checked_time(time)?));
            detail(lod)?.sized_outline(style, rock.seed, rock.radius, rotation, points);
            Ok(())
        })
    })
}

fn checked_time(time: f64) -> Result<f64> {
    check::range("time", time, -MAX_SECONDS..=MAX_SECONDS)
}
