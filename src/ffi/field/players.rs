//! Sending a field's changes to other players.

use crate::ffi::pointer::{input, inputs, list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideField, BolideRect, BolideRockId, BolideSector, BolideStatus};
use crate::field::{Cells, Cursor};

/// How much of a server's changes a client has. All zeros say that it has none. Send it as plain bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCursor {
    /// The server's clock, which counts changes. A later cursor never has a smaller one.
    pub time: u64,
    /// Tells this server's cursors from others.
    pub check: u64,
    /// The lowest sector of the area that it is for.
    pub first: BolideSector,
    /// The highest one.
    pub last: BolideSector,
}

impl BolideCursor {
    fn new(Cursor { time, check, area }: Cursor) -> Self {
        let [first, last] = [area.first, area.last].map(|[x, y]| BolideSector { x, y });
        Self { time, check, first, last }
    }

    fn get(&self) -> Cursor {
        let [first, last] = [self.first, self.last].map(|sector| [sector.x, sector.y]);
        Cursor { time: self.time, check: self.check, area: Cells { first, last } }
    }
}

/// For a server: the bytes that bring a client from the cursor `since` up to now, in the sectors of `area`. With a
/// null `area`, that is in all sectors. `next` is set to the cursor that the client then has.
///
/// One change takes about 200 bytes, and the rock's carved outline and data.
/// There are no bytes if the client is up to date. A sector comes whole if it is
/// new to the area, or if `since` is all zeros, not this field's, or more than 65,536 changes old.
///
/// `BOLIDE_PENDING` if a sector of the area is not in memory, or one whose large rock reaches into it: call
/// `bolide_field_read_area` first.
/// `BOLIDE_LIMIT_EXCEEDED` if `area` has over 65,536 sectors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_changes(
    field: *const BolideField,
    since: *const BolideCursor,
    area: *const BolideRect,
    next: *mut BolideCursor,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let mut reached = None;
        list("bytes", bytes, capacity, count, |bytes| {
            let (changes, since) = (&BolideField::read(field)?.changes, input("since", since)?.get());
            let area =
                changes.area((!area.is_null()).then(|| BolideRect::read("area", area)).transpose()?)?;
            let mut out = |part: &[u8]| bytes.extend(part.iter().copied());
            reached = Some((output("next", next)?, changes.write_changes(&since, area, &mut out)?));
            Ok(())
        })?;
        // After a short buffer, the client has got nothing.
        reached.into_iter().for_each(|(next, cursor)| _ = next.write(BolideCursor::new(cursor)));
        Ok(())
    })
}

/// For a client: takes in the bytes of `bolide_field_changes`. They may come twice, late or out of order. What the
/// server says of a rock overrules the client's own change to it. `BOLIDE_BAD_FILE` changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_apply_changes(
    field: *mut BolideField,
    bytes: *const u8,
    size: u32,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.apply_changes(inputs("bytes", bytes, size)?) })
}

/// For a client: the cursor up to which it has every change. Send it to the server when you connect. If your link can
/// lose messages, keep sending it, and let the server answer from the latest one that it has got.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_cursor(
    field: *const BolideField,
    cursor: *mut BolideCursor,
) -> BolideStatus {
    guard(|| unsafe {
        output("cursor", cursor)?.write(BolideCursor::new(BolideField::read(field)?.changes.cursor()));
        Ok(())
    })
}

/// For a server: puts a rock into the next changes as it is. Call it when you refuse what a client has done, to undo
/// the client's own change. That works for a rock that only the client has added, too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_resend_rock(
    field: *mut BolideField,
    id: *const BolideRockId,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.resend(BolideRockId::read(id)?) })
}

/// A checksum of a sector's changes, which is 0 for none. It takes no time, however many there are. Fields that have
/// the same rocks there give the same value. `BOLIDE_PENDING` while the sector is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_sector_checksum(
    field: *const BolideField,
    sector: *const BolideSector,
    checksum: *mut u64,
) -> BolideStatus {
    guard(|| unsafe {
        output("checksum", checksum)?
            .write(BolideField::read(field)?.changes.checksum(BolideSector::read(sector)?)?);
        Ok(())
    })
}
