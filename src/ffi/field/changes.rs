//! Changing rocks.

use super::RockView;
use crate::ffi::pointer::{list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideField, BolidePoint, BolideRock, BolideRockId, BolideStatus};
use glam::Quat;

/// Destroys a rock. `BOLIDE_NOT_FOUND` if there is none, or it is destroyed already.
///
/// Like every change, this first reads the files of the sectors concerned, if the cache folder has them, and
/// fails if one is bad. A change to a pending rock stands, whatever file arrives for that rock later.
/// `BOLIDE_PENDING` if nothing is known of the rock yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_destroy_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.destroy(BolideRockId::read(id)?) })
}

/// Puts a rock at any place and rotation, even where it overlaps another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_move_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
    position: *const BolidePoint,
    rotation: f32,
) -> BolideStatus {
    guard(|| unsafe {
        BolideRock::field_to_change(field)?.shift(
            BolideRockId::read(id)?,
            BolidePoint::read("position", position)?,
            rotation,
            Quat::IDENTITY,
        )
    })
}

/// Gives a rock a radius from 0.001 to 1e10.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_resize_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
    radius: f32,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.resize(BolideRockId::read(id)?, radius) })
}

/// Adds a rock, and gives its new id. The id and the flags of `rock` are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_add_rock(
    field: *mut BolideField,
    rock: *const BolideRock,
    id: *mut BolideRockId,
) -> BolideStatus {
    guard(|| unsafe {
        output("id", id)?
            .write(BolideRockId::new(BolideRock::field_to_change(field)?.add(BolideRock::read(rock)?)?));
        Ok(())
    })
}

/// Makes a rock what the level says it is, whatever has been done to it. An added rock comes
/// back as it was when it was destroyed, if it is among the last 4096 that this field destroyed or restored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_restore_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.restore(BolideRockId::read(id)?) })
}

/// The ids of the rocks that have changes in memory, but that the level no longer has, because it was edited. Their
/// changes are kept, in case they come back. To drop one, restore it. The call looks up every changed rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_orphans(
    field: *const BolideField,
    ids: *mut BolideRockId,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("ids", ids, capacity, count, |ids| {
            BolideField::read(field)?.orphans(&mut |id| ids.push(BolideRockId::new(id)))
        })
    })
}
