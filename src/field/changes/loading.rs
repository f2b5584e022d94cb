//! How sectors come into memory from the folder, and leave memory again.

use super::folder::{Folder, Survey};
use super::format::{Format, SectorFile};
use super::journal::Journal;
use super::merge::Source;
use super::record::{Record, Summary};
use super::saving::Saves;
use super::sectors::{Known, Listing, Sectors};
use super::store::{Entry, Store};
use super::{Changes, Storage};
use crate::error::{Error, Failure, Result, fail, unless_out_of_memory};
use crate::field::geometry::{Cells, OVERHANG, Rect, SLACK, Sector};
use crate::field::level::Level;
use crate::field::rock::{Id, digest};
use crate::field::table;
use crate::memory::{collect, push};
use std::collections::VecDeque;
use std::sync::Arc;

/// The clock starts this far beyond the last save. So it is ahead of the unsaved changes that clients got before a crash.
const RESTART: u64 = 1 << 24;

impl Changes {
    pub fn new(level: Arc<Level>, storage: &Storage) -> Result<Self> {
        let (is_remote, mut format) = (storage.is_remote, Format::new(level.clone(), storage.adopts));
        let folder = storage.folder.map(Folder::new).transpose()?;
        let survey = match &folder {
            Some(folder) => folder.finish_if_idle().and_then(|()| folder.survey(&mut format, true))?,
            None => Survey::default(),
        };
        let clock = survey.stamp
            + if survey.sectors.is_empty() && survey.stamp == 0 || is_remote { 0 } else { RESTART };
        let history =
            survey.sectors.iter().fold(level.content_hash, |hash, it| digest(hash, &[it.1.checksum]));
        let journal = Journal::new(clock, history)?;
        let mut changes = Self {
            store: Store::new(level.clone(), journal.clock())?,
            sectors: Sectors::new(level.sector_size, is_remote)?,
            journal,
            saves: Saves::new(survey.stamp, survey.is_news),
            level,
            format,
            folder,
            is_remote,
            limit: storage.max_changes as usize,
            blanks: VecDeque::new(),
            predicted: VecDeque::new(),
            awaited: table::new(),
            outdated: table::new(),
            manifest: None,
            server_clock: Default::default(),
        };
        let unreadable = survey.unreadable.into_iter().map(|sector| (sector, Summary::default()));
        for (sector, summary) in survey.sectors.into_iter().chain(unreadable) {
            changes
                .sectors
                .forget(sector, Listing { file: Some(summary), is_unread: true, ..Listing::default() })?;
            if summary.is_outdated(&changes.level) {
                table::insert(&mut changes.outdated, sector, ())?;
            }
        }
        changes.follow_placed_rocks()?;
        Ok(changes)
    }

    /// Reads the files that are older than the level's placed rocks, and moves their records to those rocks' homes.
    fn follow_placed_rocks(&mut self) -> Result {
        let outdated = collect(self.outdated.keys().copied())?;
        outdated.iter().try_for_each(|&sector| unless_out_of_memory(self.prepare(sector)))?;
        if self.is_cache() {
            return Ok(());
        }
        for sector in outdated {
            let placed = self.store.entries_in(sector).filter(|entry| entry.record.id().kind() == Id::PLACED);
            for entry in collect(placed.cloned())? {
                let home = self.level.home(entry.record.id()).unwrap_or(entry.record.home);
                self.put(
                    Entry { record: Record { home, ..entry.record }, is_unsaved: true, ..entry },
                    false,
                )?;
            }
        }
        Ok(())
    }

    /// Reads the sector's file, if it has one that is not in memory.
    pub fn prepare(&mut self, sector: Sector) -> Result {
        if self.sectors.listing(sector).is_unread { self.read_file(sector) } else { Ok(()) }
    }

    pub fn read_sector(&mut self, sector: Sector) -> Result {
        self.read_file(sector.check(self.side())?)?;
        if self.sectors.is_pending(sector) {
            return fail!(NotFound, "the cache folder has no file for {sector}, or only a stale one");
        }
        Ok(())
    }

    /// Reads all that it can, and reports the last failure.
    pub fn read_area(&mut self, area: &Rect) -> Result {
        let (side, mut sectors, mut result) = (self.side(), Vec::new(), Ok(()));
        let near = area.grown(self.level.max_radius.into());
        let whole = near.union(&Cells::inside(area, side).rect(side));
        self.sectors.each_missing(&|part| part.touches(&whole), &mut |sector| {
            let reach = self.sectors.reach(sector);
            if reach > OVERHANG * side || sector.rect(side).grown(reach + SLACK).touches(&near) {
                result = result.and_then(|()| push(&mut sectors, sector));
            }
        });
        result?;
        let mut failure = None;
        for sector in sectors {
            let result = self.prepare(sector);
            unless_out_of_memory(result)?;
            failure = result.err().map(Failure::new).or(failure);
        }
        failure.map_or(Ok(()), |failure| Err(failure.raise()))
    }

    fn read_file(&mut self, sector: Sector) -> Result {
        // Another field has moved these homes' rocks on.
        self.read_one_file(sector)?.into_iter().try_for_each(|home| self.read_one_file(home).map(drop))
    }

    fn read_one_file(&mut self, sector: Sector) -> Result<Vec<Sector>> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let listing = self.sectors.listing(sector);
        let is_needed =
            !self.is_remote && listing.is_unread && listing.file.is_some_and(|it| it.checksum != 0);
        let file = folder.read_sector(sector, &self.format).and_then(|file| match file {
            None if is_needed => folder.check_unlisted(sector, &self.format).map(|()| None),
            file => Ok(file),
        });
        let file = match file {
            Err(Error::OutOfMemory) => return Err(Error::OutOfMemory),
            Err(error) => return self.note_unreadable(sector, error == Error::BadFile).and(Err(error)),
            Ok(file) => file,
        };
        let (old, summary) = (self.sectors.listing(sector), file.as_ref().map(|file| file.summary));
        let listing = Listing { file: summary, is_unread: false, is_bad: false, failures: 0, ..old };
        if self.is_cache() {
            match &file {
                Some(file) => {
                    let as_of = self.server_clock.believed(file.summary.stamp);
                    self.hear_file(sector, file, as_of, Source::Cache)?
                }
                None if old.file.is_none() => return Ok(Vec::new()),
                None => {}
            }
            let is_whole = file.is_some() || self.sectors.known(sector).is_loaded();
            return self.compare_with_manifest(sector, listing, is_whole).map(|()| Vec::new());
        }

        let as_of = summary.map_or(if old.file.is_some() { u64::MAX } else { 0 }, |it| it.stamp);
        let records = file.as_ref().map_or(&[][..], |file| &file.records);
        let (arriving, end) = (self.announce(sector, file.as_ref()), self.journal.end());
        let homes = self.take_no_others(sector, records, as_of)?;
        records
            .iter()
            .try_for_each(|record| self.take_saved(record.clone(), as_of.max(record.stamp), arriving))?;
        let stamp = summary.map_or(0, |it| it.stamp);
        self.journal.observe(stamp);
        self.store.raise_stamp(sector, if self.journal.end() > end { self.journal.clock() } else { stamp });
        self.arrive(sector, 0, listing).map(|()| homes)
    }

    /// The sector is pending until its file can be read, or is set aside.
    pub(super) fn note_unreadable(&mut self, sector: Sector, is_bad: bool) -> Result {
        let old = self.sectors.listing(sector);
        let (file, failures) = (old.file.or(Some(Summary::default())), old.failures.saturating_add(1));
        self.make_pending(sector, Listing { file, is_unread: true, is_bad, failures, ..old })
    }

    pub(super) fn make_pending(&mut self, sector: Sector, listing: Listing) -> Result {
        if self.store.has_unsaved(sector) {
            table::insert(&mut self.awaited, sector, ())?;
        }
        let known = self.sectors.known(sector);
        self.sectors.set(sector, Known { has_arrived: false, ..known }, listing)?;
        if known.has_arrived {
            self.tell_sectors(Cells::one(sector), None);
        }
        Ok(())
    }

    /// Before a pending sector's records go in, one note is made for them all. Then it returns the sector.
    pub(super) fn announce(&mut self, sector: Sector, file: Option<&SectorFile>) -> Option<Sector> {
        let file = file.filter(|file| !file.records.is_empty() && self.sectors.is_pending(sector))?;
        self.tell_sectors(Cells::one(sector), Some(file.summary.reach));
        Some(sector)
    }

    /// Memory now holds all that the sector had at the stamp `heard`.
    pub(super) fn arrive(&mut self, sector: Sector, heard: u64, listing: Listing) -> Result {
        let old = self.sectors.known(sector);
        let known = Known { has_arrived: true, heard: old.heard.max(heard) };
        self.sectors.set(sector, known, Listing { released: None, ..listing })?;
        self.journal.observe(heard);
        self.awaited.swap_remove(&sector);
        if self.outdated.swap_remove(&sector).is_some() && self.outdated.is_empty() {
            self.tell_sectors(Cells::ALL, None);
        } else if !old.has_arrived {
            self.tell_sectors(Cells::one(sector), None);
        }
        Ok(())
    }

    /// Forgets the sectors that are saved, can be had again, and are not to be kept. `keeps` gets a sector, and how
    /// far its changed rocks reach.
    pub fn release(&mut self, keeps: &dyn Fn(Sector, f64) -> bool) -> Result {
        if !self.is_remote && self.folder.is_none() {
            return Ok(());
        }
        let can_go = |&sector: &Sector| {
            !self.store.has_unsaved(sector)
                && !self.sectors.is_followed(sector)
                && (self.is_remote || self.sectors.listing(sector).file.is_some())
                && !keeps(sector, self.reach(sector).into())
        };
        let empty = self.sectors.noted().filter(|&sector| self.store.bucket(sector).is_none());
        let sectors = collect(self.store.sectors(Cells::ALL).chain(empty).filter(can_go))?;
        sectors.into_iter().try_for_each(|sector| self.unload(sector))
    }

    /// Of the sector's changed rocks, and of the placed ones that its records may hide.
    fn reach(&self, sector: Sector) -> f32 {
        let (mut reach, rect) = (self.store.tally(sector).reach, sector.rect(self.side()));
        self.level.placed.each_large(&|part| part.touches(&rect), &mut |rock| {
            if Sector::of(rock.position, self.side()) == sector {
                reach = reach.max(rock.radius);
            }
        });
        reach
    }

    fn unload(&mut self, sector: Sector) -> Result {
        let (side, tally, known) = (self.side(), self.store.tally(sector), self.sectors.known(sector));
        let entries = collect(self.store.entries_in(sector).cloned())?;
        if known.is_loaded() {
            let mut listing = self.sectors.listing(sector);
            listing.is_unread = listing.file.is_some();
            if !self.sectors.is_blind() && listing.file.is_none() && tally.count > 0 {
                listing.released = Some(tally.summary(self.stamp(sector), &self.level));
            }
            self.sectors.forget(sector, listing)?;
            if self.sectors.is_pending(sector) {
                self.tell_sectors(Cells::one(sector), (tally.count > 0).then_some(tally.reach));
            }
            self.store.bucket_mut(sector).into_iter().for_each(|bucket| bucket.released_at = known.heard);
        }
        for entry in entries {
            let (record, sectors) = (&entry.record, entry.record.sectors(side));
            let is_loaded = sectors.iter().any(|&sector| self.sectors.known(sector).is_loaded());
            // Nothing else would say that these rocks are pending.
            let is_large = record.present().is_some_and(|rock| f64::from(rock.radius) > OVERHANG * side);
            let must_stay = is_large && self.sectors.is_blind() || record.is_displaced(&self.level);
            let is_restorable = record.is_own() && record.is_blank() && record.id().kind() == Id::ADDED;
            if !(entry.is_unsaved || is_loaded || must_stay || is_restorable) {
                self.store.remove(record.id());
                if !record.is_blank() && !self.is_covered(record, None, known.is_loaded().then_some(sector)) {
                    self.tell(Some(&entry), &Record::void(record.id(), record.home, 0));
                }
            }
        }
        Ok(())
    }
}
