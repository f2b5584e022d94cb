//! A field's clock and its latest changes, from which streams and clients catch up.

use super::record::MAX_STAMP;
use crate::error::Result;
use crate::field::geometry::{Cells, Rect, Sector};
use crate::field::rock::{Id, digest};
use crate::memory::reserved;
use glam::DVec3;
use std::ops::Range;

const NOTES: u64 = 1 << 16;

/// A box is kept for each run of so many notes, and for much longer. Readers skip the runs that are far away.
const RUN: u64 = 256;
const RUNS: u64 = 1 << 14;

#[derive(Clone, Copy)]
pub enum Subject {
    /// It went from one place to the other, and was no larger than `radius`.
    Rock { id: Id, home: Sector, places: [DVec3; 2], radius: f32 },
    /// They have come into memory or left it. Unless `radius` is 0, so have changes of rocks up to that size,
    /// which have no notes of their own.
    Sectors { area: Cells, radius: f32 },
}

#[derive(Clone, Copy)]
pub struct Note {
    pub subject: Subject,
    pub time: u64,
    /// The history before it.
    history: u64,
    /// How much later the next note of the same rock is, or 0.
    next: u32,
}

/// Notes are numbered from 1.
pub struct Journal {
    notes: Vec<Note>,
    runs: Vec<Rect>,
    /// The number that the next note gets.
    end: u64,
    clock: u64,
    /// A hash of all notes so far, which tells this field's cursors from those of another.
    history: u64,
}

fn write<T>(ring: &mut Vec<T>, at: u64, item: T) {
    match ring.get_mut(at as usize) {
        Some(slot) => *slot = item,
        None => ring.push(item),
    }
}

impl Journal {
    pub fn new(clock: u64, history: u64) -> Result<Self> {
        let (notes, runs) = (reserved(NOTES as usize)?, reserved(RUNS as usize)?);
        Ok(Self { notes, runs, end: 1, clock: clock.min(MAX_STAMP), history })
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// The time that the next note gets.
    pub fn next_time(&self) -> u64 {
        MAX_STAMP.min(self.clock + 1)
    }

    /// Keeps the clock from being behind a stamp that the field has seen.
    pub fn observe(&mut self, stamp: u64) {
        self.clock = self.clock.max(stamp);
    }

    /// `bounds` holds all that it matters to. `previous` is the number of the same rock's last note, or 0.
    pub fn add(&mut self, subject: Subject, bounds: Rect, content: &[u64], previous: u64) {
        let count = self.end - 1;
        if self.note(previous).is_some() {
            self.notes[((previous - 1) % NOTES) as usize].next = (self.end - previous) as u32;
        }
        self.clock = self.next_time();
        write(
            &mut self.notes,
            count % NOTES,
            Note { subject, time: self.clock, history: self.history, next: 0 },
        );
        let run = count / RUN % RUNS;
        let bounds = if count.is_multiple_of(RUN) { bounds } else { bounds.union(&self.runs[run as usize]) };
        write(&mut self.runs, run, bounds);
        (self.end, self.history) = (self.end + 1, digest(self.history ^ self.clock, content));
    }

    fn kept(&self) -> Range<u64> {
        self.end - self.notes.len() as u64..self.end
    }

    #[inline]
    pub fn note(&self, number: u64) -> Option<&Note> {
        self.kept().contains(&number).then(|| &self.notes[((number - 1) % NOTES) as usize])
    }

    /// A box for the notes from this one on, and the number at which they end.
    #[inline]
    pub fn run(&self, number: u64) -> (Rect, u64) {
        let (run, oldest) = ((number - 1) / RUN, (self.end - 1).div_ceil(RUN).saturating_sub(RUNS));
        if run < oldest {
            return (Rect::ALL, oldest * RUN + 1);
        }
        (self.runs[(run % RUNS) as usize], self.end.min((run + 1) * RUN + 1))
    }

    /// The number of the first note that is kept and later than `time`, and the history before it.
    pub fn after(&self, time: u64) -> (u64, u64) {
        let (newer, older) = self.notes.split_at(((self.end - 1) % NOTES) as usize);
        let past = [older, newer].map(|notes| notes.partition_point(|note| note.time <= time) as u64);
        let number = self.kept().start + past[0] + past[1];
        (number, self.note(number).map_or(self.history, |note| note.history))
    }

    /// At least the notes from `first` on that matter to `area`, with their numbers.
    pub fn since(&self, first: u64, area: Rect) -> impl Iterator<Item = (u64, &Note)> {
        let starts =
            std::iter::successors(Some(first), |&start| (start < self.end).then(|| self.run(start).1));
        let runs = starts.filter(|&start| start < self.end).map(|start| (start, self.run(start)));
        let near = runs.filter(move |(_, run)| run.0.touches(&area)).flat_map(|(start, run)| start..run.1);
        near.filter_map(|number| Some((number, self.note(number)?)))
    }

    /// The later notes of the same rock.
    pub fn sequels(&self, mut number: u64) -> impl Iterator<Item = &Note> {
        std::iter::from_fn(move || {
            number += u64::from(self.note(number).filter(|note| note.next > 0)?.next);
            self.note(number)
        })
    }
}
