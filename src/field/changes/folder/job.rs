//! Writing a save: under the folder's lock, its records are merged into the files as they are by then.

use super::super::format::{Bytes, Format, MAX_MANIFEST_BYTES, MAX_SECTOR_BYTES};
use super::super::record::{MAX_STAMP, Record, Summary, Tally};
use super::super::store::{Entry, Stored};
use super::{Folder, MANIFEST, STAGING, Survey, disk};
use crate::error::{Error, Failure, Result, fail, unless_out_of_memory};
use crate::field::geometry::Sector;
use crate::field::rock::Id;
use crate::field::table::{self, Table};
use crate::memory::{collect, push, reserved};

pub struct Job {
    pub folder: Folder,
    pub format: Format,
    /// The least stamp that the save may have.
    pub stamp: u64,
    /// That of the manifest which the field last saw.
    pub last_stamp: u64,
    pub must_survey: bool,
    pub entries: Vec<Entry>,
    /// For a cache: the sectors that the field has whole, and their stamps. No other gets a new file.
    pub cached: Option<Table<Sector, u64>>,
    pub strays: Vec<(Sector, Id)>,
    pub report: Option<Report>,
}

pub struct Report {
    /// None if the folder is as it was.
    pub written: Option<Written>,
    pub failure: Option<Failure>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Saved,
    /// One of its files could not be read.
    Skipped,
    /// Another field has saved another change to the rock, which stands.
    Conflict,
    /// The same, but this field had only received its record.
    Yielded,
}

pub struct Written {
    pub stamp: u64,
    /// False if the files may not be in place, or not on the disk.
    pub is_safe: bool,
    /// One for each entry.
    pub outcomes: Vec<Outcome>,
    /// The files that were written or removed, sorted.
    pub sectors: Vec<(Sector, Option<Summary>)>,
    pub bad: Vec<Sector>,
    /// The manifest lists these, but their files were gone.
    pub lost: Vec<Sector>,
    /// The manifest's lines before this save, if they were not as the field last saw them.
    pub before: Option<Vec<(Sector, Summary)>>,
    pub was_emptied: bool,
    /// For the field: the sectors that it has yet to read again.
    pub reread: Vec<Sector>,
}

/// A sector's file, while records are merged into it.
struct Draft {
    records: Table<Id, Record>,
    /// None if there was no file.
    stamp: Option<u64>,
    failure: Option<Error>,
    is_lost: bool,
    is_changed: bool,
}

struct Merge<'a> {
    job: &'a Job,
    survey: &'a Survey,
    drafts: Table<Sector, Draft>,
    /// Why the last file that could not be read could not.
    failure: Option<Failure>,
}

impl Job {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.strays.is_empty() && !self.must_survey
    }

    /// Only the first call that has memory enough writes. The later ones give its result.
    pub fn write(&mut self) -> Result {
        if self.report.is_none() {
            let report =
                if self.is_empty() { Ok(Report { written: None, failure: None }) } else { self.run() };
            self.report = Some(match report {
                Err(Error::OutOfMemory) => return Err(Error::OutOfMemory),
                Err(error) => Report { written: None, failure: Some(Failure::new(error)) },
                Ok(report) => report,
            });
        }
        self.report
            .as_ref()
            .and_then(|report| report.failure.as_ref())
            .map_or(Ok(()), |failure| Err(failure.raise()))
    }

    fn run(&mut self) -> Result<Report> {
        let folder = self.folder.clone();
        disk::make_folder(&folder.path(STAGING)?)?;
        let _lock = folder.lock(disk::PATIENCE)?;
        folder.finish()?;
        let survey = folder.survey(&mut self.format, self.must_survey)?;
        if survey.is_manifest_bad {
            folder.keep_as_bad(MANIFEST)?;
        }
        let committed = self.commit(survey).map_err(Failure::new);
        // After a failure this removes the staged files, so a full disk gets its room back.
        let finished = folder.finish();
        unless_out_of_memory(finished)?;
        let unfinished = finished.err().map(Failure::new);
        let (mut written, unread) = committed.map_err(|failure| failure.raise())?;
        written.is_safe = unfinished.is_none();
        let conflicts = written.outcomes.iter().filter(|&&outcome| outcome == Outcome::Conflict).count();
        let conflict = (conflicts > 0).then(|| {
            Failure::new(Error::Conflict.because(format_args!(
                "another field has saved other changes to {conflicts} of the same rocks, and those stand; the rest \
                 is saved, and bolide_field_conflicts lists what is not"
            )))
        });
        Ok(Report { written: Some(written), failure: unfinished.or(unread).or(conflict) })
    }

    fn commit(&self, survey: Survey) -> Result<(Written, Option<Failure>)> {
        let stamp = self.stamp.max(MAX_STAMP.min(survey.stamp + 1));
        let mut merge = Merge { job: self, survey: &survey, drafts: table::new(), failure: None };
        for &(sector, id) in &self.strays {
            let draft = merge.draft(sector)?;
            draft.is_changed = draft.failure.is_none();
            draft.records.swap_remove(&id);
        }
        let mut outcomes = reserved(self.entries.len())?;
        self.entries.iter().try_for_each(|entry| merge.add(entry).map(|outcome| outcomes.push(outcome)))?;
        let Merge { mut drafts, failure, .. } = merge;

        drafts.sort_unstable_keys();
        let (mut sectors, mut bytes) = (Vec::new(), Vec::new());
        for (&sector, draft) in drafts.iter().filter(|it| it.1.is_changed) {
            push(&mut sectors, (sector, self.stage(stamp, sector, draft, &mut bytes)?))?;
        }
        let is_untouched =
            |line: &&(Sector, Summary)| sectors.binary_search_by_key(&line.0, |it| it.0).is_err();
        let new = sectors.iter().filter_map(|&(sector, summary)| Some((sector, summary?)));
        let mut lines = collect(survey.sectors.iter().filter(is_untouched).copied().chain(new))?;
        lines.sort_unstable_by_key(|line| line.0);
        encode(&mut bytes, MAX_MANIFEST_BYTES, &mut |out| self.format.write_manifest(stamp, &lines, out))?;

        let those = |is: fn(&Draft) -> bool| collect(drafts.iter().filter(|it| is(it.1)).map(|it| *it.0));
        let (bad, lost) = (those(|it| it.failure == Some(Error::BadFile))?, those(|it| it.is_lost)?);
        self.folder.commit(stamp, sectors.iter().map(|it| it.0), &bytes)?;
        let was_emptied = survey.stamp < self.last_stamp;
        let before = (survey.stamp != self.last_stamp).then_some(survey.sectors);
        let reread = Vec::new();
        Ok((
            Written { stamp, is_safe: false, outcomes, sectors, bad, lost, before, was_emptied, reread },
            failure,
        ))
    }

    /// None if the file is to be removed.
    fn stage(
        &self,
        stamp: u64,
        sector: Sector,
        draft: &Draft,
        bytes: &mut Vec<u8>,
    ) -> Result<Option<Summary>> {
        let level = &self.format.level;
        let is_kept = |it: &&Record| {
            it.is_filed(self.cached.is_some()) && it.sectors(level.sector_size).contains(&sector)
        };
        let records = || draft.records.values().filter(is_kept);
        if records().next().is_none() {
            return self.folder.stage(stamp, sector, &[]).map(|()| None);
        }
        let heard = |cached: &Table<Sector, u64>| draft.stamp.max(cached.get(&sector).copied()).unwrap_or(0);
        let true_at = self.cached.as_ref().map_or(stamp, heard);
        encode(bytes, MAX_SECTOR_BYTES, &mut |out| {
            self.format.write_sector(sector, true_at, &mut records(), out)
        })?;
        self.folder.stage(stamp, sector, bytes)?;
        Ok(Some(Tally::of(records(), sector, level).summary(true_at, level)))
    }
}

fn encode(bytes: &mut Vec<u8>, limit: usize, write: &mut dyn FnMut(Bytes)) -> Result {
    let mut room: Result = Ok(());
    bytes.clear();
    write(&mut |part| {
        room = room.and_then(|()| Ok(bytes.try_reserve(part.len())?)).map(|()| bytes.extend(part))
    });
    if bytes.len() > limit {
        return fail!(Limit, "a file of the save would have {} bytes; the most is {limit}", bytes.len());
    }
    room
}

impl Merge<'_> {
    fn draft(&mut self, sector: Sector) -> Result<&mut Draft> {
        if let Some(at) = self.drafts.get_index_of(&sector) {
            return Ok(&mut self.drafts[at]);
        }
        let mut draft =
            Draft { records: table::new(), stamp: None, failure: None, is_lost: false, is_changed: false };
        match self.job.folder.read_sector(sector, &self.job.format) {
            Err(Error::OutOfMemory) => return Err(Error::OutOfMemory),
            Err(error) => (draft.failure, self.failure) = (Some(error), Some(Failure::new(error))),
            Ok(None) => draft.is_lost = self.survey.sectors.binary_search_by_key(&sector, |it| it.0).is_ok(),
            Ok(Some(file)) => {
                draft.stamp = Some(file.summary.stamp);
                file.records
                    .into_iter()
                    .try_for_each(|it| table::insert(&mut draft.records, it.id(), it).map(drop))?;
            }
        }
        let (at, _) = table::insert(&mut self.drafts, sector, draft)?;
        Ok(&mut self.drafts[at])
    }

    fn add(&mut self, entry: &Entry) -> Result<Outcome> {
        let (record, side) = (&entry.record, self.job.format.level.sector_size);
        let (id, mut theirs, mut is_lost) = (record.id(), None, self.survey.stamp < self.job.last_stamp);
        for sector in entry.sectors(side) {
            let draft = self.draft(sector)?;
            if draft.failure.is_some() {
                return Ok(Outcome::Skipped);
            }
            (theirs, is_lost) = (theirs.or(draft.records.get(&id).cloned()), is_lost || draft.is_lost);
        }
        let found = theirs.as_ref().map_or(0, Record::hash);
        // With no record, another field has restored the rock, or destroyed it if it was added.
        let is_a_change =
            theirs.as_ref().map_or(!is_lost && self.job.cached.is_none(), |theirs| theirs.is_own());
        if is_a_change
            && entry.stored.hash != Stored::ANY
            && ![entry.stored.hash, record.hash()].contains(&found)
        {
            return Ok(if record.is_own() { Outcome::Conflict } else { Outcome::Yielded });
        }

        for sector in entry.sectors(side).chain(theirs.as_ref().unwrap_or(record).sectors(side)) {
            let is_whole = self.job.cached.as_ref().is_none_or(|cached| cached.contains_key(&sector));
            let draft = self.draft(sector)?;
            if record.sectors(side).contains(&sector) && (is_whole || draft.stamp.is_some()) {
                table::insert(&mut draft.records, id, record.clone())?;
            } else {
                draft.records.swap_remove(&id);
            }
            draft.is_changed |= draft.failure.is_none() && (is_whole || draft.stamp.is_some());
        }
        Ok(Outcome::Saved)
    }
}
