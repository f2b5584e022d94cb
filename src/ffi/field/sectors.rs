//! Loading the changes of sectors, from a folder or a server.

use crate::error::Result;
use crate::ffi::pointer::{inputs, list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideField, BolideRect, BolideRockId, BolideSector, BolideStatus};

/// None for a null pointer and a size of 0.
unsafe fn file<'a>(bytes: *const u8, size: u32) -> Result<Option<&'a [u8]>> {
    Ok(Some(unsafe { inputs("bytes", bytes, size) }?).filter(|_| !bytes.is_null()))
}

/// The pending sectors whose changes may matter to a query of `area`, sorted. If there is none, the query's answer is
/// final. `BOLIDE_LIMIT_EXCEEDED` if there are over a million.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_pending_sectors(
    field: *const BolideField,
    area: *const BolideRect,
    sectors: *mut BolideSector,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("sectors", sectors, capacity, count, |sectors| {
            let pending = BolideField::read(field)?.pending_sectors(&BolideRect::read("area", area)?)?;
            sectors.extend(pending.into_iter().map(BolideSector::new));
            Ok(())
        })
    })
}

/// The sector to read or fetch when a rock is pending. That is usually where the rock started. `BOLIDE_NOT_FOUND` if
/// no rock can have the id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock_sector(
    field: *const BolideField,
    id: *const BolideRockId,
    sector: *mut BolideSector,
) -> BolideStatus {
    guard(|| unsafe {
        output("sector", sector)?
            .write(BolideSector::new(BolideField::read(field)?.sector_of(BolideRockId::read(id)?)?));
        Ok(())
    })
}

/// Reads a sector's changes from the cache folder. `BOLIDE_NOT_FOUND` if it must be fetched.
/// `BOLIDE_BAD_FILE` if the file is missing, truncated, corrupt or foreign: it is left alone, and the sector pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_read_sector(
    field: *mut BolideField,
    sector: *const BolideSector,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.read_sector(BolideSector::read(sector)?) })
}

/// Reads the unread files in the cache folder for the sectors in and beside `area`, and for those whose large rocks
/// reach into it. A bad file is reported after the others have been read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_read_area(
    field: *mut BolideField,
    area: *const BolideRect,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.read_area(&BolideRect::read("area", area)?) })
}

/// Takes in a sector's file that the game has fetched. Files may come in any order: for each rock, the later one
/// counts. Null `bytes` with a size of 0 say that there is no such file. `BOLIDE_BAD_FILE` changes nothing. You also
/// get it for an answer that the manifest shows to be stale. If the cache folder's own file for the sector is bad, it
/// is kept under a name that ends in ".bad".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_receive_sector(
    field: *mut BolideField,
    sector: *const BolideSector,
    bytes: *const u8,
    size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        BolideField::change(field)?.changes.receive_sector(BolideSector::read(sector)?, file(bytes, size)?)
    })
}

/// A sector's file with its changes as they are now: 52 bytes, up to 149 for each change, and the rocks' carved outlines
/// and data. `BOLIDE_NOT_FOUND` while
/// the sector is pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_sector_bytes(
    field: *const BolideField,
    sector: *const BolideSector,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("bytes", bytes, capacity, count, |bytes| {
            let changes = &BolideField::read(field)?.changes;
            changes.write_sector(BolideSector::read(sector)?, &mut |part| bytes.extend(part.iter().copied()))
        })
    })
}

/// Takes in a server's manifest: the file "sectors.manifest" of its folder, or its `bolide_field_manifest_bytes`. From
/// then on, only the listed sectors that the field lacks, or has an older copy of, are pending. Null `bytes` with a
/// size of 0 say that no sector has changes yet. `BOLIDE_BAD_FILE` changes nothing. You also get it for a manifest of
/// another world, and for one that is older than the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_receive_manifest(
    field: *mut BolideField,
    bytes: *const u8,
    size: u32,
) -> BolideStatus {
    guard(|| unsafe { BolideField::change(field)?.changes.receive_manifest(file(bytes, size)?) })
}

/// A manifest of the sectors that have changes now, with 40 bytes for each. A field with remote changes gives
/// `BOLIDE_PENDING` until it has received one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_manifest_bytes(
    field: *const BolideField,
    bytes: *mut u8,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("bytes", bytes, capacity, count, |bytes| {
            BolideField::read(field)?.changes.write_manifest(&mut |part| bytes.extend(part.iter().copied()))
        })
    })
}
