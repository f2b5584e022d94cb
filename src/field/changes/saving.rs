//! A save as the field sees it: a copy of what is unsaved, and later the result of writing it.

use super::Changes;
use super::folder::{Job, Outcome, Written};
use super::record::{Record, State, Summary};
use super::sectors::Listing;
use super::store::{Entry, Stored};
use crate::error::{Error, Failure, Result, fail, unless_out_of_memory};
use crate::field::geometry::Sector;
use crate::field::rock::{DESTROYED, Id, Rock};
use crate::field::table::{self, Table};
use crate::memory::{collect, push, reserved, shared};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};

/// A save that any thread can write. It shares nothing with the field that could change.
pub struct Save(Arc<Mutex<Job>>);

impl Save {
    pub fn write(&self) -> Result {
        lock(&self.0).write()
    }
}

/// A write that panicked can be made again.
fn lock(job: &Mutex<Job>) -> MutexGuard<'_, Job> {
    job.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Saves {
    job: Option<Arc<Mutex<Job>>>,
    /// The stamp of the folder's manifest, as this field last saw it.
    stamp: u64,
    /// That manifest lacks something that the folder has.
    must_survey: bool,
    /// Records that are to go from files, because their rocks have others. With no id, the file is only listed anew.
    pub strays: Vec<(Sector, Id)>,
    /// The changes that were lost to another field's.
    conflicts: Table<Id, Rock>,
    /// How many sectors the last save left waiting, and how it failed.
    waiting: usize,
    failure: Option<Failure>,
}

impl Saves {
    pub fn new(stamp: u64, must_survey: bool) -> Self {
        let (strays, conflicts) = (Vec::new(), table::new());
        Self { job: None, stamp, must_survey, strays, conflicts, waiting: 0, failure: None }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn relist(&mut self, sector: Sector) -> Result {
        push(&mut self.strays, (sector, Id::default()))
    }
}

impl Changes {
    /// The sectors that an unsaved entry is written to. What was received doesn't wait for the rest of its sectors.
    fn due_in(&self, entry: &Entry) -> impl Iterator<Item = Sector> + use<'_> {
        let is_own = entry.record.is_own();
        entry.sectors(self.side()).filter(move |&sector| is_own || !self.sectors.is_pending(sector))
    }

    /// A sector waits if it has not arrived, or shares an unsaved change with one that waits. In the folder that
    /// holds the world, nothing does: a save merges with the files.
    fn waiting(&self) -> Result<Table<Sector, ()>> {
        let (mut waiting, mut ties) = (table::new(), Vec::new());
        if self.folder.is_some() && !self.is_remote || self.awaited().next().is_none() {
            return Ok(waiting);
        }
        for entry in self.store.unsaved() {
            let mut last = None;
            for sector in self.due_in(entry) {
                if self.sectors.is_pending(sector) {
                    table::insert(&mut waiting, sector, ())?;
                }
                if let Some(other) = last.replace(sector) {
                    push(&mut ties, (sector, other)).and_then(|()| push(&mut ties, (other, sector)))?;
                }
            }
        }
        ties.sort_unstable();
        let mut next = 0;
        while let Some((&sector, ())) = waiting.get_index(next) {
            for tie in
                ties[ties.partition_point(|tie| tie.0 < sector)..].iter().take_while(|tie| tie.0 == sector)
            {
                table::insert(&mut waiting, tie.1, ())?;
            }
            next += 1;
        }
        Ok(waiting)
    }

    /// The entries that can be saved now, and how many sectors must wait.
    fn ready(&self) -> Result<(Vec<Entry>, usize)> {
        let (waiting, mut ready) = (self.waiting()?, reserved(self.store.unsaved_count())?);
        let waits =
            |entry: &Entry| !waiting.is_empty() && self.due_in(entry).any(|it| waiting.contains_key(&it));
        ready.extend(self.store.unsaved().filter(|entry| !waits(entry)).cloned());
        Ok((ready, waiting.len()))
    }

    /// Those that can be saved now, sorted.
    pub fn unsaved_sectors(&self) -> Result<Vec<Sector>> {
        let mut sectors = collect(self.ready()?.0.iter().flat_map(|entry| self.due_in(entry)))?;
        sectors.sort_unstable();
        sectors.dedup();
        Ok(sectors)
    }

    /// For a game that keeps the bytes itself.
    pub fn mark_saved(&mut self) -> Result {
        if self.folder.is_some() {
            return fail!(Invalid, "the field has a cache folder, so only bolide_field_save can save it");
        }
        self.ready()?.0.iter().try_for_each(|copy| self.note_stored(copy, true))
    }

    /// The files now have `copy`, which was a rock's entry when the save began.
    fn note_stored(&mut self, copy: &Entry, is_safe: bool) -> Result {
        let Some(entry) = self.store.get(copy.record.id()).cloned() else { return Ok(()) };
        let (stored, is_unsaved) =
            (Stored::of(&copy.record, self.side()), !is_safe || entry.version != copy.version);
        let is_blank = entry.record.is_blank();
        self.put(Entry { stored, is_unsaved, ..entry }, false)?;
        if is_blank {
            self.drop_blanks();
        }
        Ok(())
    }

    pub fn begin_save(&mut self) -> Result<Save> {
        let Some(folder) = self.folder.clone() else {
            return fail!(Invalid, "options.cache_folder was null, so the field has nowhere to save");
        };
        self.collect_save(false)?;
        let (entries, waiting) = self.ready()?;
        let mut cached = self.is_cache().then(table::new);
        if let Some(cached) = &mut cached {
            for sector in entries.iter().flat_map(|entry| self.due_in(entry)) {
                table::insert(cached, sector, self.sectors.heard(sector))?;
            }
        }
        let Saves { stamp: last_stamp, must_survey, .. } = self.saves;
        let (strays, stamp) = (collect(self.saves.strays.iter().copied())?, self.journal.next_time());
        let format = self.format.copy()?;
        let job =
            Job { folder, format, stamp, last_stamp, must_survey, entries, cached, strays, report: None };
        let is_empty = job.is_empty();
        let job = shared(Mutex::new(job))?;
        // No later change may have the stamp of the files, which lack it.
        self.journal.observe(if is_empty { 0 } else { stamp });
        (self.saves.job, self.saves.waiting, self.saves.failure) = (Some(job.clone()), waiting, None);
        Ok(Save(job))
    }

    /// Returns how many sectors must wait.
    pub fn finish_save(&mut self) -> Result<usize> {
        self.collect_save(false)?;
        self.saves.failure.as_ref().map_or(Ok(self.saves.waiting), |failure| Err(failure.raise()))
    }

    /// Returns how many sectors must wait.
    pub fn save(&mut self) -> Result<usize> {
        let conflicts = self.saves.conflicts.len();
        self.collect_save(true)?;
        let earlier = self.saves.failure.filter(|_| self.saves.conflicts.len() > conflicts);
        // The result stays in the job.
        unless_out_of_memory(self.begin_save()?.write())?;
        let waiting = self.finish_save()?;
        earlier.map_or(Ok(waiting), |failure| Err(failure.raise()))
    }

    /// Takes in the result of the last save. With `waits`, one that is unwritten is written, or waited for.
    fn collect_save(&mut self, waits: bool) -> Result {
        let Some(shared) = self.saves.job.clone() else { return Ok(()) };
        // The handle is the third.
        let is_abandoned = Arc::strong_count(&shared) < 3;
        let mut job = match shared.try_lock() {
            Ok(job) => job,
            Err(TryLockError::WouldBlock) if !waits => return fail!(Pending, "the save is being written"),
            Err(TryLockError::WouldBlock) => lock(&shared),
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
        };
        if job.report.is_none() && !is_abandoned {
            if !waits {
                return fail!(Pending, "the save has not been written yet");
            }
            unless_out_of_memory(job.write())?;
        }
        self.saves.job = None;
        let Job { report: Some(report), entries, strays, format, .. } = &mut *job else {
            let error = Error::Invalid.because(format_args!("the save was freed before it was written"));
            self.saves.failure = Some(Failure::new(error));
            return Ok(());
        };
        self.saves.failure = report.failure;
        let Some(written) = &mut report.written else { return Ok(()) };
        let result =
            self.format.learn_from(format).and_then(|()| self.take_result(entries, strays.len(), written));
        // What is left of the result is taken in next time.
        self.saves.job = result.is_err().then(|| shared.clone());
        *entries = if result.is_err() { std::mem::take(entries) } else { Vec::new() };
        result
    }

    fn take_result(&mut self, entries: &mut Vec<Entry>, strays: usize, written: &mut Written) -> Result {
        while let Some(copy) = entries.last() {
            match written.outcomes[entries.len() - 1] {
                Outcome::Saved => self.note_stored(copy, written.is_safe)?,
                Outcome::Skipped => {}
                Outcome::Conflict | Outcome::Yielded => self.give_way(copy, &mut written.reread)?,
            }
            entries.pop();
        }
        written.bad.iter().try_for_each(|&sector| self.note_unreadable(sector, true))?;
        written.lost.iter().try_for_each(|&sector| self.rewrite(sector))?;
        self.take_others(written)?;
        for &(sector, summary) in &written.sectors {
            let (known, listing) = (self.sectors.known(sector), self.sectors.listing(sector));
            // If memory lacks the old file, it lacks the new one.
            let file = summary.or(listing.is_unread.then(Summary::default));
            self.sectors.set(sector, known, Listing { file, ..listing })?;
        }
        while let Some(&sector) = written.reread.last() {
            unless_out_of_memory(self.prepare(sector))?;
            written.reread.pop();
        }
        if written.is_safe {
            self.saves.strays.drain(..strays);
            self.saves.must_survey = false;
        }
        self.saves.stamp = written.stamp;
        self.journal.observe(written.stamp);
        Ok(())
    }

    /// Drops a change, because another field has saved one for the same rock.
    fn give_way(&mut self, copy: &Entry, reread: &mut Vec<Sector>) -> Result {
        let (id, home) = (copy.record.id(), copy.record.home);
        let Some(record) = self.store.get(id).map(|entry| &entry.record) else { return Ok(()) };
        if record.is_own() {
            let is_gone = record.state == State::Destroyed || record.is_blank() && id.kind() == Id::ADDED;
            let flags = record.rock.flags | if is_gone { DESTROYED } else { 0 };
            let style = self.level.style_of_key(record.rock.style, &record.rock);
            table::insert(&mut self.saves.conflicts, id, Rock { flags, style, ..record.rock })?;
        }
        push(reread, home)?;
        self.expire(home, self.sectors.listing(home).file)?;
        self.put(Entry::saved(Record::void(id, home, 0), 0, self.side()), true)
    }

    /// The sector's file is no longer what memory has of it.
    fn expire(&mut self, sector: Sector, file: Option<Summary>) -> Result {
        let file = Some(file.unwrap_or_default());
        self.make_pending(sector, Listing { file, is_unread: true, ..self.sectors.listing(sector) })
    }

    /// Takes note of what other fields have saved, or that the folder was emptied.
    fn take_others(&mut self, written: &mut Written) -> Result {
        let Some(before) = &written.before else { return Ok(()) };
        let is_ours = |sector| written.sectors.binary_search_by_key(&sector, |it| it.0).is_ok();
        let is_listed = |sector| before.binary_search_by_key(&sector, |it| it.0).is_ok();
        let unlisted =
            self.sectors.listed().filter(|it| it.1.file.is_some() && !it.1.is_bad && !is_listed(it.0));
        let unlisted = collect(unlisted.map(|it| (it.0, None)))?;
        for (sector, file) in before.iter().map(|it| (it.0, Some(it.1))).chain(unlisted) {
            let listing = self.sectors.listing(sector);
            if written.was_emptied && file.is_none() {
                self.rewrite(sector)?;
            } else if listing.file.map(|it| it.checksum) != file.map(|it| it.checksum) {
                // A sector in which this field has nothing is only pending now.
                if self.sectors.known(sector).is_loaded()
                    && (is_ours(sector) || self.store.bucket(sector).is_some())
                {
                    push(&mut written.reread, sector)?;
                }
                self.expire(sector, file)?;
            }
        }
        Ok(())
    }

    pub fn conflicts(&self) -> impl ExactSizeIterator<Item = &Rock> {
        self.saves.conflicts.values()
    }

    pub fn clear_conflicts(&mut self) {
        self.saves.conflicts.clear();
    }
}
