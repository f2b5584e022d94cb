//! Changes since a cursor, which a server sends to its clients.

use super::Changes;
use super::format::{Bytes, Heading};
use super::journal::{Note, Subject};
use super::merge::Source;
use super::record::{Record, State};
use super::sectors::Cursor;
use super::store::Entry;
use crate::error::{Result, fail};
use crate::field::geometry::{Cells, OVERHANG, Rect, Sector};
use crate::field::rock::{Id, digest};
use crate::memory::{collect, push};
use glam::DVec3;

/// The most sectors in an area, unless it is the whole world.
pub const MAX_AREA: u32 = 1 << 16;

fn check(history: u64, time: u64, area: Cells) -> u64 {
    digest(digest(history, &[time]), &area.words())
}

impl Changes {
    /// The sectors of a rectangle, or all.
    pub fn area(&self, rect: Option<Rect>) -> Result<Cells> {
        let Some(rect) = rect else { return Ok(Cells::ALL) };
        match Cells::inside(&rect, self.side()).overlap(&Cells::world(self.side())) {
            Some(area) if area.count() <= MAX_AREA.into() => Ok(area),
            Some(_) => fail!(Limit, "area has more than {MAX_AREA} sectors; pass null for the whole world"),
            None => fail!(Invalid, "area is outside the world"),
        }
    }

    /// Writes nothing if nothing has happened. Returns the cursor that the message brings a client to.
    pub fn write_changes(&self, since: &Cursor, area: Cells, out: Bytes) -> Result<Cursor> {
        if let Some(sector) = self.sectors.first_pending(area) {
            return fail!(Pending, "the changes of {sector} are not in memory; read the area first");
        }
        let time = self.journal.clock();
        let next = Cursor { time, check: check(self.journal.after(time).1, time, area), area };
        if *since == next {
            return Ok(next);
        }
        let (first, history) = self.journal.after(since.time);
        let is_ours = since.time <= time && since.check == check(history, since.time, since.area);
        let notes = |kept: Cells| self.journal.since(first, kept.rect(self.side()));
        let hides_changes = |note: &Note, kept: &Cells| match note.subject {
            Subject::Sectors { area, radius } => radius > 0.0 && area.overlap(kept).is_some(),
            Subject::Rock { .. } => false,
        };
        let kept = since.area.overlap(&area).filter(|kept| {
            is_ours
                && (area != Cells::ALL || *kept == area)
                && !notes(*kept).any(|it| hides_changes(it.1, kept))
        });
        let heading = Heading { since: since.time, next, kept };

        let mut message = self.format.write_message(&heading, out);
        for sector in
            self.store.sectors(area).take_while(|_| kept != Some(area)).filter(|&it| heading.is_whole(it))
        {
            for Entry { record, .. } in self.store.entries_in(sector) {
                if !record.is_blank() && (sector == record.home || !heading.is_whole(record.home)) {
                    message.record(record);
                }
            }
        }
        if kept != Some(area) {
            self.each_large_rock_beside(area, &mut |entry| message.record(&entry.record));
        }
        if let Some(kept) = kept {
            let rock_of = |note: &Note| match note.subject {
                Subject::Rock { id, home, places, radius } => {
                    let is_here =
                        |place| kept.holds(Sector::of(place, self.side())) || self.looms(place, radius, kept);
                    (places.into_iter().any(is_here) || kept.holds(home)).then_some((id, home))
                }
                Subject::Sectors { .. } => None,
            };
            for (number, note) in notes(kept) {
                if let Some((id, home)) = rock_of(note)
                    && !self.journal.sequels(number).any(|later| rock_of(later).is_some())
                {
                    message.record(&self.as_change(id, home, note.time));
                }
            }
        }
        message.finish();
        Ok(next)
    }

    /// Whether a rock touches the area, and is too large for a client to expect it from a pending sector.
    fn looms(&self, place: DVec3, radius: f32, area: Cells) -> bool {
        let radius = f64::from(radius);
        radius > OVERHANG * self.side() && area.rect(self.side()).touches_ball(place, radius)
    }

    fn each_large_rock_beside(&self, area: Cells, out: &mut dyn FnMut(&Entry)) {
        let (rect, side) = (area.rect(self.side()), self.side());
        self.present().visit(
            (OVERHANG * side) as f32,
            &|part| part.touches(&rect).then_some(0.0),
            &mut |rock| {
                if self.looms(rock.position, rock.radius, area)
                    && !area.holds(Sector::of(rock.position, side))
                {
                    self.store.get(rock.id).into_iter().for_each(&mut *out);
                }
            },
        );
    }

    fn as_change(&self, id: Id, home: Sector, time: u64) -> Record {
        match self.store.get(id).map(|entry| &entry.record) {
            Some(record) if !record.is_blank() => Record { stamp: record.stamp.max(time), ..record.clone() },
            Some(record) => Record::void(id, record.home, record.stamp.max(time)),
            None if self.sectors.is_pending(home) => {
                Record { state: State::Away, ..Record::void(id, home, time) }
            }
            None => Record::void(id, home, time),
        }
    }

    /// The sectors that come whole. Of the whole world, only those matter of which anything is known.
    fn whole_in(&self, heading: &Heading) -> Result<Vec<Sector>> {
        match heading.next.area {
            area if heading.kept == Some(area) => Ok(Vec::new()),
            Cells::ALL => {
                let mut sectors = collect(self.every_known_sector())?;
                sectors.sort_unstable();
                sectors.dedup();
                Ok(sectors)
            }
            area => collect(area.iter().map(Sector).filter(|&sector| heading.is_whole(sector))),
        }
    }

    pub fn apply_changes(&mut self, bytes: &[u8]) -> Result {
        if bytes.is_empty() {
            return Ok(());
        }
        let (heading, records) =
            self.format.read_message(bytes).map_err(|error| error.within("the changes: "))?;
        let (Heading { since, next, kept }, side) = (heading, self.side());
        self.note_server_time(next.time);
        // The server has answered this field's own cursor from an earlier time: it has lost changes.
        if since > next.time && self.cursor().time == since {
            self.set_server_back(next.time);
        }
        if self.folder.is_some() {
            let mut named =
                self.whole_in(&heading)?.into_iter().chain(records.iter().flat_map(|it| it.sectors(side)));
            named.try_for_each(|sector| self.prepare_to_receive(sector))?;
        }

        for record in &records {
            match record.sectors(side).iter().any(|&sector| heading.is_whole(sector)) {
                true => self.hear(record.clone(), next.time, Source::Snapshot, None)?,
                false => self.hear(record.clone(), record.stamp, Source::Change, None)?,
            }
        }
        let sectors = self.whole_in(&heading)?;
        for &sector in &sectors {
            self.hear_of_no_others(sector, &records, next.time, Source::Snapshot)?;
            self.cache_whole(sector)?;
        }
        if kept != Some(next.area) {
            self.hear_of_no_other_large_rocks(&next, &records)?;
        }
        sectors
            .into_iter()
            .try_for_each(|sector| self.arrive(sector, next.time, self.sectors.listing(sector)))?;
        if next.area == Cells::ALL && kept.is_none() {
            self.sectors.raise_floor(next.time);
            self.tell_sectors(Cells::ALL, None);
        }
        self.journal.observe(next.time);
        self.drop_overruled_parts()?;

        let followed = self.sectors.followed();
        let leaves_no_gap =
            |kept| followed.is_some_and(|it| since <= it.time && it.area.overlap(&kept) == Some(kept));
        if kept.is_none_or(leaves_no_gap) && next.time >= self.cursor().time {
            self.sectors.follow(next)?;
        }
        Ok(())
    }

    /// A message that has whole sectors has every large rock beside its area. So any other has gone from there.
    fn hear_of_no_other_large_rocks(&mut self, next: &Cursor, records: &[Record]) -> Result {
        let (mut gone, mut result) = (Vec::new(), Ok(()));
        self.each_large_rock_beside(next.area, &mut |entry| {
            let is_named = records.binary_search_by_key(&entry.record.id(), Record::id).is_ok();
            if !is_named && !entry.record.is_own() && self.age(entry) < next.time {
                result = result.and_then(|()| push(&mut gone, entry.clone()));
            }
        });
        result?;
        gone.into_iter().try_for_each(|old| {
            let record = Record { state: State::Away, ..old.record.clone() };
            self.put(self.for_caching(Entry { record, heard: self.age(&old), ..old }, Some(&old)), true)
        })
    }

    /// How far this field has followed its server without a gap.
    pub fn cursor(&self) -> Cursor {
        self.sectors.followed().unwrap_or_default()
    }

    /// Notes a rock as changed, though it is not.
    pub fn resend(&mut self, id: Id) -> Result {
        let Some(home) = self.home(id) else { return fail!(NotFound, "no rock can have id {id}") };
        self.prepare(home)?;
        if let Some(sector) = self.awaited_for(id) {
            return fail!(Pending, "the changes of {sector} have not arrived");
        }
        let old = self.store.get(id).cloned();
        self.tell(old.as_ref(), old.as_ref().map_or(&Record::void(id, home, 0), |old| &old.record));
        Ok(())
    }

    pub fn checksum(&self, sector: Sector) -> Result<u64> {
        if self.sectors.is_pending(sector.check(self.side())?) {
            return fail!(Pending, "the changes of {sector} have not arrived");
        }
        Ok(self.store.tally(sector).checksum)
    }
}
