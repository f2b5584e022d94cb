//! Sending a field's changes to other players.

use super::sectors::receive;
use super::*;

/// A cursor is this many numbers to a script.
const CURSOR_SIZE: usize = 6;

#[godot_api(secondary)]
impl BolideField {
    /// For a server: the `bytes` that bring a client from the cursor `since` up to now, and the `cursor` that it then has.
    /// Start with an empty cursor. There are no bytes if the client is up to date. It first reads the saved changes that
    /// are not in memory, so prefer `changes_in_rect` in a large world.
    #[func]
    fn changes(&mut self, since: PackedInt64Array) -> VarDictionary {
        or_report(|| self.changes_in(&since, None))
    }

    /// Like `changes`, for the sectors of the area around the client.
    #[func]
    fn changes_in_rect(
        &mut self,
        since: PackedInt64Array,
        min_x: f64,
        min_y: f64,
        max_x: f64,
        max_y: f64,
    ) -> VarDictionary {
        or_report(|| self.changes_in(&since, Some(&c::BolideRect { min_x, min_y, max_x, max_y })))
    }

    /// For a client: takes in the server's `bytes`. They may come twice, late or out of order. What the server says of a
    /// rock overrules the client's own change to it.
    #[func]
    fn apply_changes(&mut self, bytes: PackedByteArray) -> bool {
        receive(&bytes, |start, size| call!(bolide_field_apply_changes(self.field.raw, start, size)))
    }

    /// For a client: the cursor up to which it has every change. Send it to the server, which answers from it.
    #[func]
    fn get_cursor(&self) -> PackedInt64Array {
        or_report(|| get!(bolide_field_cursor(self.field.raw)).map(show))
    }

    /// For a server: puts a rock into the next changes as it is. That undoes a client's change which you refuse.
    #[func]
    fn resend_rock(&mut self, id: Vector4i) -> bool {
        done(call!(bolide_field_resend_rock(self.field.raw, &rock_id(id))))
    }

    /// A number that is equal in fields that have the same changes in a sector. It is 0 for a sector without changes, and
    /// null while the sector is pending.
    #[func]
    fn sector_checksum(&self, sector_x: i64, sector_y: i64) -> Variant {
        let sector = c::BolideSector { x: sector_x, y: sector_y };
        let checksum =
            or_report(|| known::<u64>(get!(bolide_field_sector_checksum(self.field.raw, &sector))));
        checksum.map_or(Variant::nil(), |checksum| (checksum as i64).to_variant())
    }
}

impl BolideField {
    fn changes_in(
        &mut self,
        since: &PackedInt64Array,
        area: Option<&c::BolideRect>,
    ) -> Result<VarDictionary> {
        const WORLD: c::BolideRect = c::BolideRect { min_x: -EDGE, min_y: -EDGE, max_x: EDGE, max_y: EDGE };
        let (raw, since, mut next, mut bytes) =
            (self.field.raw, take(since)?, Default::default(), Vec::new());
        let lent = area.map_or(std::ptr::null(), std::ptr::from_ref);
        let mut write = || list!(&mut bytes, bolide_field_changes(raw, &since, lent, &mut next));
        if known(write())?.is_none() {
            call!(bolide_field_read_area(raw, area.unwrap_or(&WORLD)))?;
            write()?;
        }
        Ok(vdict! { "bytes": PackedByteArray::from(bytes), "cursor": show(next) })
    }
}

fn show(c::BolideCursor { time, check, first, last }: c::BolideCursor) -> PackedInt64Array {
    [time as i64, check as i64, first.x, first.y, last.x, last.y].into()
}

fn take(since: &PackedInt64Array) -> Result<c::BolideCursor> {
    match *since.as_slice() {
        [] => Ok(Default::default()),
        [time, check, x, y, last_x, last_y] => Ok(c::BolideCursor {
            time: time as u64,
            check: check as u64,
            first: c::BolideSector { x, y },
            last: c::BolideSector { x: last_x, y: last_y },
        }),
        _ => Err(Failure::new(format!("since has {} numbers; a cursor has 0 or {CURSOR_SIZE}", since.len()))),
    }
}
