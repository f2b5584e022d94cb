//! Saving a field's changes.

use super::RockView;
use crate::error::Result;
use crate::ffi::pointer::{list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideField, BolideRock, BolideSector, BolideStatus, handle};
use crate::field::Save;

/// A copy of a field's unsaved changes, which any thread can write.
pub struct BolideSave {
    inner: Save,
}

/// Serves a call that ends in `waiting`.
unsafe fn with_waiting(waiting: *mut u32, save: impl FnOnce() -> Result<usize>) -> Result {
    let mut unused = 0;
    let waiting =
        if waiting.is_null() { &mut unused } else { unsafe { output("waiting", waiting) }?.write(0) };
    *waiting = save()? as u32;
    Ok(())
}

pub(super) unsafe fn conflicts<R: RockView>(
    field: *mut BolideField,
    (rocks, capacity, count): (*mut R, u32, *mut u32),
) -> BolideStatus {
    guard(|| unsafe {
        list("rocks", rocks, capacity, count, |rocks| {
            rocks.extend(R::field(field)?.changes.conflicts().map(R::new));
            Ok(())
        })?;
        BolideField::change(field).map(|field| field.changes.clear_conflicts())
    })
}

/// Writes the unsaved changes to the cache folder, all or none, and waits for the disk. If a save has begun, it
/// completes that one first. After a failure the changes are still in memory, and the call can be repeated.
///
/// With remote changes, a sector that has not arrived is left for a later save, with those that a moved rock ties to
/// it. `waiting`, which may be null, is set to their number.
///
/// `BOLIDE_CONFLICT` if another field has saved another change to the same rock. `BOLIDE_BAD_FILE` if a sector's file
/// is bad. In both cases the other changes are saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_save(field: *mut BolideField, waiting: *mut u32) -> BolideStatus {
    guard(|| unsafe { with_waiting(waiting, || BolideField::change(field)?.changes.save()) })
}

/// Starts a save that doesn't block: it copies the unsaved changes. Give `save` to `bolide_save_write` on a thread of
/// your own, and play on. Changes made from now on belong to the next save. `BOLIDE_PENDING` while the last save of
/// this field is neither written nor freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_begin_save(
    field: *mut BolideField,
    save: *mut *mut BolideSave,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("save", save, || {
            Ok(BolideSave { inner: BolideField::change(field)?.changes.begin_save()? })
        })
    })
}

/// Writes a save, and waits for the disk. Any thread may call it, while the field is in use or after it is freed. It
/// has the statuses of `bolide_field_save`. A second call only repeats the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_save_write(save: *mut BolideSave) -> BolideStatus {
    guard(|| unsafe { handle::change("save", save)?.inner.write() })
}

/// Frees a save. If it was not written, its changes stay unsaved. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_save_free(save: *mut BolideSave) {
    unsafe { handle::free(save) }
}

/// Tells the field how its last save ended, and returns that result. `BOLIDE_PENDING`, at once, until the write has
/// ended, so you can call it each frame. The changes of a failed write stay unsaved. `waiting` is as for
/// `bolide_field_save`, and may be null. If you don't call this, the next save does it for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_finish_save(
    field: *mut BolideField,
    waiting: *mut u32,
) -> BolideStatus {
    guard(|| unsafe { with_waiting(waiting, || BolideField::change(field)?.changes.finish_save()) })
}

/// The rocks whose changes were not saved, because another field saved others first. Each is as this field had it,
/// and the field now has the other's. To make yours count, make the change again. A call that succeeds clears the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_conflicts(
    field: *mut BolideField,
    rocks: *mut BolideRock,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe { conflicts(field, (rocks, capacity, count)) }
}

/// The sectors that a save would write now. A game that stores their bytes itself must store all or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_unsaved_sectors(
    field: *const BolideField,
    sectors: *mut BolideSector,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("sectors", sectors, capacity, count, |sectors| {
            sectors.extend(
                BolideField::read(field)?.changes.unsaved_sectors()?.into_iter().map(BolideSector::new),
            );
            Ok(())
        })
    })
}

/// For a field without a cache folder: says that the game has stored what `bolide_field_unsaved_sectors` lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_mark_saved(field: *mut BolideField) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.mark_saved() })
}
