//! How an entry goes into memory and into the journal, and when a blank one leaves again.

use super::Changes;
use super::format::MAX_SECTOR_BYTES;
use super::journal::Subject;
use super::record::{MAX_STAMP, Origin, Record, State};
use super::store::Entry;
use crate::error::{Result, fail};
use crate::field::extras::Extras;
use crate::field::geometry::Cells;
use crate::field::rock::{Id, Rock};
use crate::field::table;

/// The most changed rocks that a field puts in one sector.
const MAX_IN_SECTOR: u32 = 1 << 18;

/// The most bytes that their records take. The rest of a file is for those that only a cache keeps.
const MAX_BYTES_IN_SECTOR: u64 = MAX_SECTOR_BYTES as u64 / 4 * 3;

/// So many blanks stay in memory after they are of no use, so that a game can still restore its latest debris.
const KEPT_BLANKS: usize = 4096;

impl Changes {
    /// The game's own change. Nothing changes if this fails.
    pub fn change(&mut self, rock: Rock, extras: Extras, state: State, is_new: bool) -> Result {
        let (id, side) = (rock.id, self.side());
        let Some(home) = self.home(id) else { return fail!(NotFound, "no rock has id {id}") };
        let mut record = Record { rock: extras.mark(rock), extras, state, ..Record::void(id, home, 0) };
        let sectors = record.sectors(side);
        if self.sectors.may_be_pending() {
            let before = self.store.get(id).map_or(sectors, |old| old.stored.sectors);
            sectors.into_iter().chain(before).try_for_each(|sector| self.prepare(sector))?;
        }

        let old = self.store.get(id).cloned().unwrap_or(Entry::saved(Record::void(id, home, 0), 0, side));
        let (is_blind, hash) = (self.sectors.is_pending(home), record.hash());
        if old.record.hash() == hash && !is_blind {
            return Ok(());
        }
        for sector in sectors.into_iter().filter(|_| !record.is_blank()) {
            let tally = self.store.tally(sector);
            let is_new_here = old.record.is_blank() || !old.record.sectors(side).contains(&sector);
            let growth = record.size().saturating_sub(if is_new_here { 0 } else { old.record.size() }) as u64;
            if is_new_here && tally.count >= MAX_IN_SECTOR {
                return fail!(Limit, "{sector} has {MAX_IN_SECTOR} changed rocks, which is the most");
            } else if growth > 0 && tally.bytes + growth > MAX_BYTES_IN_SECTOR {
                return fail!(
                    Limit,
                    "the changes of {sector} take {MAX_BYTES_IN_SECTOR} bytes, which is the most"
                );
            }
        }
        record.origin = match old.record.origin {
            _ if is_new => Origin::Made,
            Origin::Heard => Origin::Changed,
            origin => origin,
        };
        record.marks = self.level.placed.marks(id).unwrap_or(old.record.marks);
        // In a cache, a blank must go on hiding the server's change.
        let hides = record.is_blank() && record.is_filed(self.is_cache()) && record.origin != Origin::Made;
        if record.is_blank() && !hides {
            record.state = State::Void;
        }
        // A cache stays on the server's clock.
        record.stamp = match self.is_cache() {
            true => MAX_STAMP.min(old.record.stamp.max(self.age(&old)) + 1),
            false => self.journal.next_time(),
        };
        let is_forced = hides || is_blind && record.origin != Origin::Made;
        let stamp = record.stamp;
        self.put(Entry { record, is_unsaved: is_forced || hash != old.stored.hash, ..old }, true)?;
        for sector in sectors.into_iter().chain(old.record.sectors(side)) {
            self.store.raise_stamp(sector, stamp);
        }
        Ok(())
    }

    /// Undoes the adding of a rock, before anything else has happened to it. This cannot fail.
    pub fn retract(&mut self, id: Id) {
        self.store.remove(id);
    }

    /// Every entry goes in through here. With `is_told`, the journal gets a note if the field has changed.
    pub(super) fn put(&mut self, mut entry: Entry, is_told: bool) -> Result {
        let id = entry.record.id();
        let old = self.store.get(id).cloned();
        if old.is_none() && self.store.count() >= self.limit {
            self.drop_blanks_beyond(0, 16);
            if self.store.count() >= self.limit {
                let limit = self.limit;
                return fail!(
                    Limit,
                    "{limit} changed rocks are in memory, which is options.max_changes; save, and release sectors"
                );
            }
        }
        // The save that is being written may yet change what the files have.
        entry.is_unsaved |= self.saves.is_running() && old.as_ref().is_some_and(|old| old.is_unsaved);
        if entry.is_unsaved && self.sectors.may_be_pending() {
            for sector in entry.sectors(self.side()).filter(|&sector| self.sectors.is_pending(sector)) {
                table::insert(&mut self.awaited, sector, ())?;
            }
        }
        self.blanks.try_reserve(1)?;
        let is_told = is_told && old.as_ref().map_or(0, |old| old.record.hash()) != entry.record.hash();
        entry.version = old.as_ref().map_or(0, |old| old.version.wrapping_add(1));
        entry.note = if is_told { self.journal.end() } else { old.as_ref().map_or(0, |old| old.note) };
        self.store.put(&entry)?;

        if is_told {
            self.tell(old.as_ref(), &entry.record);
        }
        self.journal.observe(entry.record.stamp.max(entry.heard));
        if entry.record.is_blank() && old.is_none_or(|old| !old.record.is_blank()) {
            self.blanks.push_back(id);
            self.drop_blanks();
        }
        Ok(())
    }

    /// Notes in the journal that a rock has changed from `old` to `new`.
    pub(super) fn tell(&mut self, old: Option<&Entry>, new: &Record) {
        let (id, home) = (new.id(), new.home);
        let seen = |record: Option<&Record>| match record.filter(|record| !record.is_blank()) {
            Some(record) => record.present().cloned(),
            None => self.level.draft(id),
        };
        let [before, after] = [old.map(|old| &old.record), Some(new)].map(seen);
        let nowhere = Rock { position: home.rect(self.side()).centre(), ..Rock::default() };
        let rocks = [before.or(after), after.or(before)].map(|rock| rock.unwrap_or(nowhere));
        let (places, radius) = (rocks.map(|rock| rock.position), rocks[0].radius.max(rocks[1].radius));
        let bounds = rocks.iter().fold(home.rect(self.side()), |bounds, rock| bounds.union(&rock.bounds()));
        let (subject, content) = (Subject::Rock { id, home, places, radius }, [id.high, id.low, new.hash()]);
        self.journal.add(subject, bounds, &content, old.map_or(0, |old| old.note));
    }

    /// Notes that sectors have arrived or are pending again. `reach` is None if no rock changes without a note.
    pub(super) fn tell_sectors(&mut self, area: Cells, reach: Option<f32>) {
        let radius = reach.map_or(0.0, |reach| reach.max(self.level.max_generated_radius()));
        let bounds = self.surroundings(area, radius);
        self.journal.add(Subject::Sectors { area, radius }, bounds, &area.words(), 0);
    }

    pub(super) fn drop_blanks(&mut self) {
        self.drop_blanks_beyond(KEPT_BLANKS, 2);
    }

    /// Looks at a few of the oldest blanks. One can go when it is saved, and no older record could still be taken.
    fn drop_blanks_beyond(&mut self, kept: usize, steps: usize) {
        for _ in 0..steps.min(self.blanks.len().saturating_sub(kept)) {
            let Some(id) = self.blanks.pop_front() else { break };
            let Some(entry) = self.store.get(id).filter(|entry| entry.record.is_blank()) else { continue };
            let hides = entry.record.is_own() && entry.record.is_filed(self.is_cache());
            let is_outlived = entry.record.is_own() || entry.heard <= self.sectors.heard(entry.record.home);
            if entry.is_unsaved || !is_outlived {
                self.blanks.push_back(id);
            } else if !hides {
                self.store.remove(id);
            }
        }
    }
}
