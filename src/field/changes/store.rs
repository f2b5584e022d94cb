//! The records in memory: by id, by sector, by place, and those that are unsaved.

use super::record::{Record, Tally};
use crate::error::{Result, out_of_memory};
use crate::field::geometry::{Cells, Sector};
use crate::field::index::Index;
use crate::field::level::Level;
use crate::field::rock::{Id, Rock};
use crate::field::table::{self, Shards, Table};
use std::sync::Arc;

/// What the saved files have of a rock.
#[derive(Clone, Copy)]
pub struct Stored {
    /// That of their record, 0 for none, or `ANY`.
    pub hash: u64,
    pub sectors: [Sector; 2],
}

impl Stored {
    /// Whatever they have is to be written over.
    pub const ANY: u64 = u64::MAX;

    pub fn of(record: &Record, side: f64) -> Self {
        Self { hash: record.hash(), sectors: record.sectors(side) }
    }
}

#[derive(Clone)]
pub struct Entry {
    pub record: Record,
    /// The stamp for which the latest word of this rock from elsewhere was true.
    pub heard: u64,
    pub stored: Stored,
    pub is_unsaved: bool,
    /// Counts the entry's changes, so that a save can tell those made while it was written.
    pub version: u32,
    /// The number of its last note in the journal, or 0.
    pub note: u64,
}

impl Entry {
    pub fn saved(record: Record, heard: u64, side: f64) -> Self {
        Self { stored: Stored::of(&record, side), record, heard, is_unsaved: false, version: 0, note: 0 }
    }

    pub fn for_rewriting(self) -> Self {
        Self { stored: Stored { hash: Stored::ANY, ..self.stored }, is_unsaved: true, ..self }
    }

    /// Those whose files hold the record, or should. Each comes once.
    pub fn sectors(&self, side: f64) -> impl Iterator<Item = Sector> + use<> {
        let ([home, place], [old_home, old_place]) = (self.record.sectors(side), self.stored.sectors);
        let all = [old_home, home, old_place, place];
        (0..all.len()).filter(move |&at| !all[..at].contains(&all[at])).map(move |at| all[at])
    }
}

/// What the store has for one sector.
pub struct Bucket {
    /// Of the rocks that the level starts here, wherever they are.
    pub natives: Table<Id, Entry>,
    /// The other records that stand in this sector's file.
    guests: Table<Id, ()>,
    tally: Tally,
    /// How many unsaved entries name the sector.
    unsaved: u32,
    /// When this field last changed it.
    stamp: u64,
    /// The stamp of what had arrived for it, before it was released.
    pub released_at: u64,
}

pub struct Store {
    level: Arc<Level>,
    buckets: Shards<Sector, Bucket>,
    pub present: Index<Rock>,
    unsaved: Shards<Id, ()>,
    count: usize,
    /// The stamp of a sector that has no bucket.
    base: u64,
}

impl Store {
    pub fn new(level: Arc<Level>, base: u64) -> Result<Self> {
        Ok(Self {
            level,
            buckets: Shards::new()?,
            present: Index::new(),
            unsaved: Shards::new()?,
            count: 0,
            base,
        })
    }

    pub fn count(&self) -> usize {
        self.count
    }

    fn bucket_of(&self, id: Id) -> Sector {
        self.level.home(id).unwrap_or_default()
    }

    pub fn get(&self, id: Id) -> Option<&Entry> {
        self.buckets.get(self.bucket_of(id))?.natives.get(&id)
    }

    #[inline]
    pub fn bucket(&self, sector: Sector) -> Option<&Bucket> {
        self.buckets.get(sector)
    }

    pub fn bucket_mut(&mut self, sector: Sector) -> Option<&mut Bucket> {
        self.buckets.get_mut(sector)
    }

    pub fn tally(&self, sector: Sector) -> Tally {
        self.bucket(sector).map_or(Tally::default(), |bucket| bucket.tally)
    }

    pub fn stamp(&self, sector: Sector) -> u64 {
        self.bucket(sector).map_or(self.base, |bucket| bucket.stamp)
    }

    pub fn raise_stamp(&mut self, sector: Sector, to: u64) {
        let stamp = self.buckets.get_mut(sector).map_or(&mut self.base, |bucket| &mut bucket.stamp);
        *stamp = to.max(*stamp);
    }

    pub fn has_unsaved(&self, sector: Sector) -> bool {
        self.bucket(sector).is_some_and(|bucket| bucket.unsaved > 0)
    }

    /// Those in the area that have buckets.
    pub fn sectors(&self, area: Cells) -> impl Iterator<Item = Sector> {
        let is_small = area.count() < self.buckets.len() as f64;
        let few = is_small.then(|| area.iter().map(Sector).filter(|&sector| self.bucket(sector).is_some()));
        let all = (!is_small).then(|| self.buckets.keys().filter(move |&sector| area.holds(sector)));
        few.into_iter().flatten().chain(all.into_iter().flatten())
    }

    /// Those whose records stand in the sector's file, and the blanks there.
    pub fn entries_in(&self, sector: Sector) -> impl Iterator<Item = &Entry> {
        self.bucket(sector).into_iter().flat_map(move |bucket| {
            let is_here =
                move |entry: &&Entry| entry.record.sectors(self.level.sector_size).contains(&sector);
            bucket.natives.values().filter(is_here).chain(bucket.guests.keys().filter_map(|&id| self.get(id)))
        })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.buckets.iter().flat_map(|(_, bucket)| bucket.natives.values())
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Entry> {
        self.unsaved.keys().filter_map(|id| self.get(id))
    }

    pub fn unsaved_count(&self) -> usize {
        self.unsaved.len()
    }

    pub fn forget_stamps_beyond(&mut self, time: u64) {
        let entries = self.buckets.values_mut().flat_map(|bucket| bucket.natives.values_mut());
        entries.filter(|entry| entry.heard > time).for_each(|entry| entry.heard = 0);
    }

    fn open(&mut self, sector: Sector) -> Result<&mut Bucket> {
        let spot = match self.buckets.find(sector) {
            Some(spot) => spot,
            None => {
                let (natives, guests, tally) = (table::new(), table::new(), Tally::default());
                let bucket = Bucket { natives, guests, tally, unsaved: 0, stamp: self.base, released_at: 0 };
                self.buckets.insert(sector, bucket)?
            }
        };
        Ok(self.buckets.at(spot).1)
    }

    /// Nothing changes if this fails.
    pub fn put(&mut self, entry: &Entry) -> Result {
        let (id, side) = (entry.record.id(), self.level.sector_size);
        let own = self.bucket_of(id);
        for sector in entry.sectors(side).filter(|&sector| sector != own) {
            self.open(sector)?.guests.try_reserve(1).map_err(|_| out_of_memory())?;
        }
        self.present.reserve()?;
        self.unsaved.reserve(id)?;
        let (_, old) = table::insert(&mut self.open(own)?.natives, id, entry.clone())?;

        let (before, after) = (old.as_ref().and_then(|old| old.record.present()), entry.record.present());
        if before != after {
            after.into_iter().for_each(|rock| self.present.insert(*rock));
            before.into_iter().for_each(|rock| self.present.remove(rock));
        }
        self.unsaved.set(id, entry.is_unsaved.then_some(()))?;
        old.iter().for_each(|old| self.link(-1, old, own));
        self.link(1, entry, own);
        let others = old.iter().chain([entry]).flat_map(|it| it.sectors(side));
        others.filter(|&sector| sector != own).for_each(|sector| self.close_if_empty(sector));
        Ok(())
    }

    pub fn remove(&mut self, id: Id) {
        let own = self.bucket_of(id);
        let Some(old) = self.buckets.get_mut(own).and_then(|bucket| bucket.natives.swap_remove(&id)) else {
            return;
        };
        old.record.present().into_iter().for_each(|rock| self.present.remove(rock));
        self.unsaved.remove(id);
        self.link(-1, &old, own);
        old.sectors(self.level.sector_size).chain([own]).for_each(|sector| self.close_if_empty(sector));
    }

    /// Enters an entry in its sectors' buckets, or with a `sign` of -1 takes it out.
    fn link(&mut self, sign: i32, entry: &Entry, own: Sector) {
        let (record, side) = (&entry.record, self.level.sector_size);
        self.count = self.count.wrapping_add_signed(sign as isize);
        for sector in entry.sectors(side) {
            let Some(bucket) = self.buckets.get_mut(sector) else { continue };
            bucket.unsaved = bucket.unsaved.wrapping_add_signed(sign * i32::from(entry.is_unsaved));
            if record.sectors(side).contains(&sector) {
                bucket.tally.add(sign, record, sector, &self.level);
                match (sector == own, sign) {
                    (true, _) => {}
                    (false, 1) => _ = bucket.guests.insert(record.id(), ()),
                    (false, _) => _ = bucket.guests.swap_remove(&record.id()),
                }
            }
        }
    }

    fn close_if_empty(&mut self, sector: Sector) {
        let is_empty = |it: &&Bucket| it.natives.is_empty() && it.guests.is_empty() && it.unsaved == 0;
        if let Some(bucket) = self.buckets.get(sector).filter(is_empty) {
            self.base = self.base.max(bucket.stamp);
            self.buckets.remove(sector);
        }
    }
}
