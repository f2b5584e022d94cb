//! Sector files and manifests that the game carries: from a server, or to and from a store of its own.

use super::Changes;
use super::format::{Bytes, Claim, SectorFile};
use super::merge::Source;
use super::record::{Record, State};
use super::sectors::{Known, Listing};
use super::store::Entry;
use crate::error::{Error, Result, fail};
use crate::field::geometry::{Cells, Sector};
use crate::field::table;
use crate::memory::collect;

impl Changes {
    /// The stamp for which memory's copy of a sector is true.
    pub(super) fn stamp(&self, sector: Sector) -> u64 {
        self.sectors.heard(sector).max(if self.is_cache() { 0 } else { self.store.stamp(sector) })
    }

    pub fn write_sector(&self, sector: Sector, out: Bytes) -> Result {
        if self.sectors.is_pending(sector.check(self.side())?) {
            return fail!(NotFound, "the changes of {sector} have not arrived, so its file would lose them");
        }
        let records = self.store.entries_in(sector).map(|entry| &entry.record);
        self.format.write_sector(
            sector,
            self.stamp(sector),
            &mut records.filter(|it| it.is_filed(self.is_cache())),
            out,
        );
        Ok(())
    }

    /// No bytes say that the sector has no changes elsewhere.
    pub fn receive_sector(&mut self, sector: Sector, bytes: Option<&[u8]>) -> Result {
        let listed = self.sectors.listing(sector.check(self.side())?).server;
        let file = bytes.map(|bytes| self.format.read_claimed_sector(sector, bytes)).transpose();
        let (claim, file) =
            file.map_err(|error| error.within(format_args!("the bytes for {sector}: ")))?.unzip();
        let as_of = match (file.as_ref().map(|file| file.summary), listed) {
            (Some(own), Some(listed)) if own.checksum == listed.checksum => {
                own.stamp.max(listed.stamp).max(self.manifest.unwrap_or(0))
            }
            // A file of version 1 has no stamp.
            (Some(own), Some(listed)) if own.stamp < listed.stamp || own.stamp == 0 && own.placed == 0 => {
                return fail!(
                    BadFile,
                    "the bytes for {sector} are a stale copy: the manifest lists a later one"
                );
            }
            (None, Some(_)) => {
                return fail!(
                    BadFile,
                    "the manifest lists changes for {sector}, so it or this answer is stale"
                );
            }
            (Some(own), _) => own.stamp,
            // A file that was there has been removed, and so has what came with it.
            (None, None) => {
                self.sectors.heard(sector).max(self.store.bucket(sector).map_or(0, |it| it.released_at))
            }
        };
        // The other files of that level need no proof of their own.
        if let Some(Claim::Proven(name)) = claim {
            self.format.add_former(name)?;
        }
        self.server_clock.note_file(as_of);
        self.prepare_to_receive(sector)?;
        self.hear_file(sector, &file.unwrap_or_default(), as_of, Source::File)?;
        self.arrive(sector, as_of, self.sectors.listing(sector))
    }

    /// Reads the sector's own file, or sets it aside if it is bad.
    pub(super) fn prepare_to_receive(&mut self, sector: Sector) -> Result {
        match self.prepare(sector) {
            Err(Error::BadFile) => {
                self.read_twins(sector)?;
                self.rewrite(sector)?;
                self.saves.relist(sector)?;
                self.folder.iter().try_for_each(|folder| folder.set_aside(sector))?;
                let listing = Listing { file: Some(Default::default()), ..self.sectors.listing(sector) };
                self.sectors.set(sector, self.sectors.known(sector), listing)?;
                self.prepare(sector)
            }
            result => result,
        }
    }

    /// A rock that was moved into or out of a sector has its record in another file too. This looks through all the
    /// files that are not in memory, and reads those that have one.
    fn read_twins(&mut self, bad: Sector) -> Result {
        let Some(folder) = self.folder.clone().filter(|_| !self.is_remote) else { return Ok(()) };
        let unread = self.sectors.listed().filter(|it| it.1.is_unread && it.0 != bad).map(|it| it.0);
        for sector in collect(unread)? {
            let is_twin = |record: &Record| record.sectors(self.side()).contains(&bad);
            match folder.read_sector(sector, &self.format) {
                Ok(Some(file)) if file.records.iter().any(is_twin) => self.prepare(sector)?,
                Ok(_) | Err(Error::BadFile) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub(super) fn hear_file(
        &mut self,
        sector: Sector,
        file: &SectorFile,
        as_of: u64,
        source: Source,
    ) -> Result {
        let arriving = self.announce(sector, Some(file));
        self.hear_of_no_others(sector, &file.records, as_of, source)?;
        for record in &file.records {
            let stamp =
                if source == Source::Cache { self.server_clock.believed(record.stamp) } else { record.stamp };
            self.hear(record.clone(), as_of.max(stamp), source, arriving)?;
        }
        if source == Source::Cache {
            let known = self.sectors.known(sector);
            self.sectors.set(
                sector,
                Known { heard: known.heard.max(as_of), ..known },
                self.sectors.listing(sector),
            )
        } else {
            self.cache_whole(sector)
        }
    }

    /// A sector's first file in the cache must have all its records, also those that other files have already.
    pub(super) fn cache_whole(&mut self, sector: Sector) -> Result {
        if self.is_cache() && self.sectors.listing(sector).file.is_none() {
            let records = self.store.entries_in(sector).filter(|it| it.record.state != State::Void);
            for entry in collect(records.cloned())? {
                self.put(Entry { is_unsaved: true, ..entry }, false)?;
            }
        }
        Ok(())
    }

    /// Gives the sector this listing, and decides whether memory's copy is as late as the manifest's. `is_whole` says
    /// that memory has a copy.
    pub(super) fn compare_with_manifest(
        &mut self,
        sector: Sector,
        listing: Listing,
        is_whole: bool,
    ) -> Result {
        let is_beyond_manifest =
            self.manifest.is_none() || listing.released.is_some_and(|it| Some(it.stamp) > self.manifest);
        match listing.server {
            _ if listing.is_unread => self.make_pending(sector, listing),
            Some(listed) if is_whole && listed.checksum == self.store.tally(sector).checksum => {
                self.arrive(sector, listed.stamp, listing)
            }
            Some(listed) if !is_whole || self.is_behind(sector, listed.stamp) => {
                self.make_pending(sector, listing)
            }
            Some(_) => self.arrive(sector, 0, listing),
            None if !is_whole && is_beyond_manifest => {
                let released = listing.released.or((!self.sectors.is_blind()).then(Default::default));
                self.make_pending(sector, Listing { released, ..listing })
            }
            None => {
                let stamp = self.manifest.unwrap_or(0);
                self.hear_of_no_others(sector, &[], stamp, Source::File)?;
                self.arrive(sector, stamp, listing)
            }
        }
    }

    /// For a sector whose checksum is not the manifest's. Only later word or the game's own changes excuse that.
    fn is_behind(&self, sector: Sector, listed: u64) -> bool {
        let heard = self.sectors.heard(sector);
        let has_own = || self.store.entries_in(sector).any(|entry| entry.record.is_own());
        listed == 0 || listed > heard || self.manifest >= Some(heard) && !has_own()
    }

    pub fn write_manifest(&self, out: Bytes) -> Result {
        if self.sectors.is_blind() {
            return fail!(
                Pending,
                "the field has remote changes, and has received no manifest that lists them"
            );
        }
        let in_memory = self.store.sectors(Cells::ALL).filter(|&sector| !self.sectors.is_pending(sector));
        let has_file = |sector| self.store.entries_in(sector).any(|it| it.record.is_filed(false));
        let in_memory = in_memory.map(|sector| (sector, self.store.tally(sector)));
        let in_memory = in_memory.filter(|&(sector, tally)| tally.count > 0 || has_file(sector));
        let in_memory =
            in_memory.map(|(sector, tally)| (sector, tally.summary(self.stamp(sector), &self.level)));
        let pending = self.sectors.listed().filter(|&(sector, _)| self.sectors.is_pending(sector));
        let pending = pending.filter_map(|(sector, listing)| Some((sector, listing.summaries().next()?)));
        let mut sectors = collect(in_memory.chain(pending))?;
        sectors.sort_unstable_by_key(|it| it.0);
        self.format.write_manifest(self.journal.clock(), &sectors, out);
        Ok(())
    }

    /// No bytes say that no sector has changes elsewhere.
    pub fn receive_manifest(&mut self, bytes: Option<&[u8]>) -> Result {
        let manifest = bytes.map(|bytes| self.format.read_manifest(bytes)).transpose();
        let manifest = manifest.map_err(|error| error.within("the manifest: "))?.unwrap_or_default();
        self.format.check_world(&manifest).map_err(|error| error.within("the manifest: "))?;
        if Some(manifest.stamp) < self.manifest {
            return fail!(BadFile, "the manifest is a stale copy: the field has received a later one");
        }
        self.format.learn(&manifest)?;
        self.note_server_time(manifest.stamp);
        let (was_blind, had_outdated) = (self.sectors.is_blind(), !self.outdated.is_empty());
        let is_unlisted = |sector: &Sector| manifest.sectors.binary_search_by_key(sector, |it| it.0).is_err();
        let others = collect(self.every_known_sector().filter(is_unlisted).map(|sector| (sector, None)))?;
        self.manifest = Some(manifest.stamp);

        for (sector, server) in manifest.sectors.iter().map(|it| (it.0, Some(it.1))).chain(others) {
            let (known, old) = (self.sectors.known(sector), self.sectors.listing(sector));
            if server.is_none() || server != old.server {
                if server.is_some_and(|it| it.is_outdated(&self.level)) && !known.has_arrived {
                    table::insert(&mut self.outdated, sector, ())?;
                }
                self.compare_with_manifest(sector, Listing { server, ..old }, known.is_loaded())?;
            }
        }
        self.sectors.raise_floor(manifest.stamp);
        self.journal.observe(manifest.stamp);
        if was_blind || had_outdated == self.outdated.is_empty() {
            self.tell_sectors(Cells::ALL, None);
        }
        Ok(())
    }

    /// Some come more than once.
    pub(super) fn every_known_sector(&self) -> impl Iterator<Item = Sector> {
        self.store.sectors(Cells::ALL).chain(self.sectors.noted()).chain(self.sectors.listed().map(|it| it.0))
    }
}
