//! Which record counts, when one comes in for a rock that memory has too.

use super::Changes;
use super::record::{MAX_STAMP, Origin, Record, State};
use super::store::{Entry, Stored};
use crate::error::Result;
use crate::field::geometry::Sector;
use crate::field::rock::Id;
use crate::memory::{collect, push};

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A file in this field's cache of a server's files.
    Cache,
    /// A file or a manifest that the game received. The game's own changes stand against it.
    File,
    /// All of a sector, in a server's message. It overrules the game's own changes.
    Snapshot,
    /// One change in such a message. It overrules them only the first time that it comes.
    Change,
}

impl Source {
    fn overrules(self) -> bool {
        matches!(self, Self::Snapshot | Self::Change)
    }
}

impl Changes {
    /// The stamp up to which it is known what others have done to a rock.
    pub(super) fn age(&self, entry: &Entry) -> u64 {
        let [home, place] = entry.record.sectors(self.side());
        let is_guest = place != home && !entry.record.is_own();
        entry.heard.max(self.sectors.heard(home)).max(if is_guest { self.sectors.heard(place) } else { 0 })
    }

    /// Of two records of a placed rock that has had two homes, the one made in its present home is the later.
    fn is_preferred(&self, new: &Record, old: &Record) -> bool {
        let rank = |it: &Record| {
            (it.state != State::Void, !it.is_displaced(&self.level), it.state == State::Destroyed)
        };
        rank(new) > rank(old)
    }

    /// Whether a note for the sector that comes or goes covers this record, which saves one for each rock.
    pub(super) fn is_covered(&self, record: &Record, old: Option<&Entry>, arriving: Option<Sector>) -> bool {
        old.is_none()
            && record.id().kind() != Id::PLACED
            && arriving.is_some_and(|it| record.sectors(self.side()) == [it; 2])
    }

    /// Takes a record from elsewhere, which was true at the stamp `as_of`, unless something later is known.
    pub(super) fn hear(
        &mut self,
        mut record: Record,
        as_of: u64,
        source: Source,
        arriving: Option<Sector>,
    ) -> Result {
        let (side, old) = (self.side(), self.store.get(record.id()).cloned());
        if source != Source::Cache {
            record.origin = Origin::Heard;
        }
        let is_protected = |old: &Entry| old.record.is_own() && !source.overrules();
        let counts = match &old {
            Some(old) if is_protected(old) && old.is_unsaved => {
                return self.outbid(old.clone(), &record, as_of);
            }
            Some(old) if old.record.home != record.home => self.is_preferred(&record, &old.record),
            Some(old) if is_protected(old) || record.is_own() => {
                record.stamp > old.record.stamp || !record.is_own() && record.hash() == old.record.hash()
            }
            None if record.is_own() => true,
            _ => {
                let age = old.as_ref().map_or_else(|| self.sectors.heard(record.home), |old| self.age(old));
                let is_known = source == Source::Cache && self.sectors.is_followed(record.home);
                as_of > age || as_of == age && source != Source::Change && !is_known
            }
        };
        if !counts {
            return Ok(());
        }

        let ([home, place], is_own) = (record.sectors(side), record.is_own());
        let mut entry = Entry::saved(record, if is_own { 0 } else { as_of }, side);
        if !is_own && place != home && as_of < self.sectors.heard(place) {
            entry.record.state = State::Away;
        }
        let is_told = !self.is_covered(&entry.record, old.as_ref(), arriving);
        self.put(if source == Source::Cache { entry } else { self.for_caching(entry, old.as_ref()) }, is_told)
    }

    /// What was received is written to the folder, if there is one.
    pub(super) fn for_caching(&self, entry: Entry, old: Option<&Entry>) -> Entry {
        if self.folder.is_none() {
            return Entry::saved(entry.record, entry.heard, self.side());
        }
        let stored = old.map_or(Stored { hash: 0, sectors: [entry.record.home; 2] }, |old| old.stored);
        let was_different = old.is_some_and(|old| old.is_unsaved || old.record.is_own());
        Entry { stored, is_unsaved: was_different || stored.hash != entry.record.hash(), ..entry }
    }

    /// An unsaved change stands, and becomes later than the record that it replaces.
    fn outbid(&mut self, mut own: Entry, rival: &Record, as_of: u64) -> Result {
        if as_of <= own.heard {
            return Ok(());
        }
        (own.heard, own.record.stamp) = (as_of, own.record.stamp.max(MAX_STAMP.min(as_of + 1)));
        if self.folder.is_none() {
            own.stored = Stored::of(rival, self.side());
        }
        let (sectors, stamp) = (own.sectors(self.side()), own.record.stamp);
        self.put(own, false)?;
        sectors.for_each(|sector| self.store.raise_stamp(sector, stamp));
        Ok(())
    }

    /// At the stamp `as_of`, the sector had no records but these, which are sorted.
    pub(super) fn hear_of_no_others(
        &mut self,
        sector: Sector,
        records: &[Record],
        as_of: u64,
        source: Source,
    ) -> Result {
        for id in self.others_in(sector, records)? {
            let Some(old) = self.store.get(id).cloned() else { continue };
            let (age, is_own) = (self.age(&old), old.record.is_own());
            // A file of version 1 has no stamp, so it may be older than the record.
            let stands = !source.overrules() && (is_own || as_of == 0) || !is_own && old.record.is_blank();
            if stands || as_of < age {
                continue;
            }
            // A rock that is away keeps its age, so that word of its new place counts whenever it comes.
            let (record, heard) = match old.record.home == sector {
                true => (Record::void(id, sector, as_of), as_of),
                false if old.record.origin == Origin::Made => (Record::void(id, old.record.home, 0), age),
                false => (Record { state: State::Away, origin: Origin::Heard, ..old.record.clone() }, age),
            };
            self.put(self.for_caching(Entry { record, heard, ..old }, Some(&old)), true)?;
        }
        Ok(())
    }

    fn others_in(&self, sector: Sector, records: &[Record]) -> Result<Vec<Id>> {
        let ids = self.store.entries_in(sector).map(|entry| entry.record.id());
        collect(ids.filter(|id| records.binary_search_by_key(id, Record::id).is_err()))
    }

    /// Takes a record from the folder that holds the world. An unsaved change stands: the save finds any conflict.
    pub(super) fn take_saved(&mut self, record: Record, as_of: u64, arriving: Option<Sector>) -> Result {
        let (side, old) = (self.side(), self.store.get(record.id()).cloned());
        let entry = Entry::saved(record.clone(), if record.is_own() { 0 } else { record.stamp }, side);
        let has_other_home = |old: &&Entry| ![old.record.home, old.stored.sectors[0]].contains(&record.home);
        if let Some(old) = old.as_ref().filter(has_other_home).filter(|old| old.stored.hash != 0) {
            let is_new_better = !old.is_unsaved && self.is_preferred(&record, &old.record);
            let (winner, loser) = if is_new_better { (entry, old.clone()) } else { (old.clone(), entry) };
            for sector in loser.stored.sectors {
                push(&mut self.saves.strays, (sector, record.id()))?;
            }
            return self.put(winner.for_rewriting(), true);
        }
        if old.as_ref().is_some_and(|old| old.is_unsaved || as_of < old.record.stamp) {
            return Ok(());
        }
        let is_told = !self.is_covered(&record, old.as_ref(), arriving);
        self.put(entry, is_told)
    }

    /// The folder's file has no records but these. Returns the homes of the rocks that have left the sector.
    pub(super) fn take_no_others(
        &mut self,
        sector: Sector,
        records: &[Record],
        as_of: u64,
    ) -> Result<Vec<Sector>> {
        let mut homes = Vec::new();
        for id in self.others_in(sector, records)? {
            let is_dated = |it: &&Entry| !it.is_unsaved && !it.record.is_blank() && it.record.stamp <= as_of;
            match self.store.get(id).filter(is_dated).map(|entry| &entry.record) {
                Some(old) if old.home != sector => push(&mut homes, old.home)?,
                Some(old) => {
                    self.put(Entry::saved(Record::void(id, sector, old.stamp), 0, self.side()), true)?
                }
                None => {}
            }
        }
        homes.sort_unstable();
        homes.dedup();
        Ok(homes)
    }

    /// Makes the next save write all that memory has of a sector.
    pub(super) fn rewrite(&mut self, sector: Sector) -> Result {
        let entries = self.store.entries_in(sector).filter(|entry| entry.record.state != State::Void);
        collect(entries.cloned())?.into_iter().try_for_each(|entry| self.put(entry.for_rewriting(), false))
    }
}
