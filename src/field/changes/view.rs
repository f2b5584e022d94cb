//! What queries and streams see of the changes.

use super::Changes;
use super::record::{Record, State};
use super::store::Bucket;
use crate::field::extras::Extras;
use crate::field::geometry::{Cells, Rect, SLACK, Sector};
use crate::field::index::Index;
use crate::field::rock::{Id, PENDING, PLACED, Rock};

/// When a rock was destroyed.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    /// By this game, since its last save.
    JustNow,
    SomeTime,
}

/// Shows the level's rocks as the changes leave them. It is quick for one rock after another in the same sector.
pub struct Filter<'a> {
    changes: &'a Changes,
    last: Option<(Sector, Option<&'a Bucket>, bool)>,
}

impl Filter<'_> {
    /// None if a record takes its place.
    #[inline]
    pub fn apply(&mut self, mut rock: Rock) -> Option<Rock> {
        let Changes { store, sectors, level, outdated, .. } = self.changes;
        rock.flags &= !PENDING;
        if store.count() == 0 && !sectors.may_be_pending() {
            return Some(rock);
        }
        let sector = Sector::of(rock.position, level.sector_size);
        let last = self.last.filter(|last| last.0 == sector);
        let last = last.unwrap_or_else(|| (sector, store.bucket(sector), sectors.is_pending(sector)));
        let (_, bucket, is_pending) = *self.last.insert(last);
        if bucket.and_then(|it| it.natives.get(&rock.id)).is_some_and(|entry| !entry.record.is_blank()) {
            return None;
        }
        let is_pending = is_pending || rock.flags & PLACED != 0 && !outdated.is_empty();
        Some(Rock { flags: rock.flags | if is_pending { PENDING } else { 0 }, ..rock })
    }
}

impl Changes {
    pub fn filter(&self) -> Filter<'_> {
        Filter { changes: self, last: None }
    }

    /// The changed rocks that are there, before [`Self::shown`].
    pub fn present(&self) -> &Index<Rock> {
        &self.store.present
    }

    /// A changed rock as calls return it.
    #[inline]
    pub fn shown(&self, rock: &Rock) -> Rock {
        let is_pending =
            self.sectors.may_be_pending() && self.sectors.is_pending(Sector::of(rock.position, self.side()));
        let style = self.level.style_of_key(rock.style, rock);
        Rock { style, flags: rock.flags | if is_pending { PENDING } else { 0 }, ..*rock }
    }

    /// The state of a rock that has a record, and what is known of it. A blank one is `Void`.
    pub fn latest(&self, id: Id) -> Option<(State, &Rock)> {
        let record = &self.store.get(id)?.record;
        Some((if record.is_blank() { State::Void } else { record.state }, &record.rock))
    }

    pub fn extras(&self, id: Id) -> Option<&Extras> {
        self.store.get(id).map(|entry| &entry.record.extras)
    }

    /// For a rock that is not there. None if it is not destroyed, but only in a sector that is not in memory.
    pub fn end_of(&self, id: Id) -> Option<End> {
        let is_added = id.kind() == Id::ADDED;
        let Some(entry) = self.store.get(id) else {
            return (is_added && self.awaited_for(id).is_none()).then_some(End::SomeTime);
        };
        let end = if entry.is_unsaved && entry.record.is_own() { End::JustNow } else { End::SomeTime };
        (entry.record.state == State::Destroyed || is_added && entry.record.is_blank()).then_some(end)
    }

    /// The sector that has the last word on a rock.
    pub fn home(&self, id: Id) -> Option<Sector> {
        self.store.get(id).map(|entry| entry.record.home).or_else(|| self.level.home(id))
    }

    /// The sector that must arrive before it is known what has become of a rock.
    pub fn awaited_for(&self, id: Id) -> Option<Sector> {
        let is_pending = |sector: &Sector| self.sectors.is_pending(*sector);
        match self.store.get(id) {
            Some(entry) if entry.record.state == State::Away => Some(entry.record.home),
            Some(entry) if entry.is_unsaved && entry.record.is_own() => None,
            Some(entry) => {
                entry.record.sectors(self.side()).iter().all(is_pending).then_some(entry.record.home)
            }
            None => {
                let outdated = self.outdated.keys().next().copied().filter(|_| id.kind() == Id::PLACED);
                self.level.home(id).filter(is_pending).or(outdated)
            }
        }
    }

    /// The sectors that are needed wherever the sensors are: for a save, or for the placed rocks.
    pub fn awaited(&self) -> impl Iterator<Item = Sector> {
        let for_saves = self.awaited.keys().filter(|&&sector| self.store.has_unsaved(sector));
        for_saves.chain(self.outdated.keys()).copied().filter(|&sector| self.sectors.is_pending(sector))
    }

    /// For a pending sector: how often its file could not be read. None if it is of no use to try again.
    pub fn failures(&self, sector: Sector) -> Option<u32> {
        let listing = self.sectors.listing(sector);
        if self.is_remote { Some(0) } else { Some(listing.failures).filter(|_| !listing.is_bad) }
    }

    /// The ids of the level's rocks that have changes in memory.
    pub fn changed_ids(&self) -> impl Iterator<Item = Id> {
        let records = self.store.entries().map(|entry| &entry.record);
        records.filter(|record| !record.is_blank() && record.id().kind() != Id::ADDED).map(Record::id)
    }

    /// Holds every rock whose centre is in the area, if no changed one is larger than `radius`.
    pub fn surroundings(&self, area: Cells, radius: f32) -> Rect {
        area.rect(self.side()).grown(f64::from(radius.max(self.level.max_radius)) + SLACK)
    }
}
