//! Carving a field's rocks, and keeping the game's own values on them.

use super::{BolideField, BolidePoint, BolideRock, BolideRockId, RockView, checked_time};
use crate::ffi::pointer::{inputs, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideCut, BolideStatus};
use crate::field::MAX_DATA;
use crate::list::List;

/// The most bytes of the game's own that a rock carries.
pub const BOLIDE_ROCK_MAX_DATA: u32 = 256;
const _: () = assert!(BOLIDE_ROCK_MAX_DATA == MAX_DATA);

/// Takes a cut out of a rock of a 2D field. The cut is in metres from `origin`, and meets the rock as that is turned
/// after `time` seconds. `removed_area` is set to the square metres that are gone, and may be null.
///
/// The largest part keeps the rock's id, centre, radius and data. If none is left, the rock is destroyed. Each other
/// part becomes an added rock, with the same style, tag and spin. The ids of the largest `max_parts` of those go to
/// `parts`, and `count` is set to how many were written.
///
/// A cut that misses changes nothing, and neither does a call that fails. The statuses are those of
/// `bolide_outline_carve` and `bolide_field_destroy_rock`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_carve_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
    cut: *const BolideCut,
    origin: *const BolidePoint,
    time: f64,
    removed_area: *mut f64,
    parts: *mut BolideRockId,
    max_parts: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (count, mut parts) =
            (output("count", count)?.write(0), List::new(outputs("parts", parts, max_parts)?));
        let removed_area =
            (!removed_area.is_null()).then(|| output("removed_area", removed_area)).transpose()?;
        let (id, cut) = (BolideRockId::read(id)?, BolideCut::read("cut", cut)?);
        let (origin, time) = (BolidePoint::read("origin", origin)?, checked_time("time", time)?);
        let result = BolideRock::field_to_change(field)?.carve(id, cut, origin, time)?;
        parts.extend(result.parts.into_iter().map(BolideRockId::new));
        *count = max_parts.min(parts.count() as u32);
        removed_area.into_iter().for_each(|area| _ = area.write(result.removed_area));
        Ok(())
    })
}

/// Sets a rock's tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_tag_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
    tag: u32,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.tag(BolideRockId::read(id)?, tag) })
}

/// Gives a rock up to `BOLIDE_ROCK_MAX_DATA` bytes of the game's own, in place of those that it has. They are saved and
/// sent like any change. A size of 0 takes them away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_set_rock_data(
    field: *mut BolideField,
    id: *const BolideRockId,
    bytes: *const u8,
    size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        BolideField::change(field)?.set_data(BolideRockId::read(id)?, inputs("bytes", bytes, size)?)
    })
}

/// The game's own bytes on a rock: none, unless it has `BOLIDE_ROCK_HAS_DATA`. The statuses are those of
/// `bolide_field_rock`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock_data(
    field: *const BolideField,
    id: *const BolideRockId,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("bytes", bytes, capacity, count, |bytes| {
            bytes.extend(BolideField::read(field)?.data(BolideRockId::read(id)?)?.iter().copied());
            Ok(())
        })
    })
}
