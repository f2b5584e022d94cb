//! Which sectors a stream needs.

use super::Stream;
use super::things::Name;
use super::watch::Near;
use crate::error::Result;
use crate::field::Field;
use crate::field::geometry::{OVERHANG, Rect, Sector};
use crate::field::rock::{PENDING, Rock};
use crate::field::table::{self, Table};
use crate::memory::push;

/// A file that could not be read is left out of 1, 2, 4 ... lists, up to two to this power.
const LONGEST_PAUSE: u32 = 8;

#[derive(Clone, Copy)]
struct Retry {
    failures: u32,
    /// The number of the first list that has the sector again.
    list: u64,
}

pub struct Wanted {
    sectors: Vec<Near<Sector>>,
    retries: Table<Sector, Retry>,
    /// How many lists the game has got.
    lists: u64,
}

impl Wanted {
    pub fn new() -> Self {
        Self { sectors: Vec::new(), retries: table::new(), lists: 0 }
    }

    fn is_due(&mut self, field: &Field, sector: Sector) -> Result<bool> {
        let failures = match field.changes.failures(sector) {
            Some(failures @ 1..) => failures,
            other => return Ok(other.is_some()),
        };
        let new = Retry { failures, list: self.lists + (1 << (failures - 1).min(LONGEST_PAUSE)) };
        let retry = self.retries.get(&sector).copied().filter(|old| old.failures == failures).unwrap_or(new);
        table::insert(&mut self.retries, sector, retry)?;
        Ok(self.lists >= retry.list)
    }
}

impl Stream {
    fn large_rocks(&self) -> impl Iterator<Item = &Rock> {
        self.things.large.keys().filter_map(|&id| self.things.watch.get(Name::Rock(id))?.rock())
    }

    /// Sectors are fetched this far outside the ranges.
    fn lead(&self) -> f64 {
        (self.sensors.shortest_range() / 16.0).max(OVERHANG * self.sector_size)
    }

    /// The sectors whose changes should be fetched, nearest first. The game has room for so many.
    pub fn wanted(&mut self, field: &Field, room: usize) -> Result<impl ExactSizeIterator<Item = Sector>> {
        self.check_level(field)?;
        let (changes, side, lead) = (&field.changes, self.sector_size, self.lead());
        let (mut found, mut result) = (std::mem::take(&mut self.wanted.sectors), Ok(()));
        found.clear();
        let mut add = |sector: Sector| {
            result = result.and_then(|()| {
                push(&mut found, Near::new(self.sensors.distance_to(&sector.rect(side)), sector))
            });
            result.is_ok()
        };
        if changes.sectors.may_be_pending() {
            // Sectors that nothing lists come with the overhang added.
            let lead = lead - if changes.sectors.is_blind() { OVERHANG * side } else { 0.0 };
            for sensor in &self.sensors.list {
                let (centre, range) = (sensor.position, sensor.range() + lead);
                changes.sectors.each_pending(
                    &Rect::around(centre, range),
                    &|part| part.touches_ball(centre, range),
                    &mut add,
                );
                // Such a rock may be there again, whatever memory has of it.
                field.level.placed.each_large(&|part| part.touches_ball(centre, range), &mut |rock| {
                    let home = Sector::of(rock.position, side);
                    if rock.distance(centre) <= range && changes.sectors.is_pending(home) {
                        add(home);
                    }
                });
            }
            let homes = self
                .large_rocks()
                .filter(|rock| rock.flags & PENDING != 0)
                .map(|rock| Sector::of(rock.position, side));
            _ = homes.filter(|&sector| changes.sectors.is_pending(sector)).chain(changes.awaited()).all(add);
        }
        found.sort_unstable();
        found.dedup();
        self.wanted.retries.retain(|&sector, _| changes.sectors.is_pending(sector));
        found.retain(|near| {
            self.wanted.is_due(field, near.thing()).inspect_err(|&error| result = Err(error)) == Ok(true)
        });
        self.wanted.lists += u64::from(found.len() <= room);
        self.wanted.sectors = found;
        result.map(|()| self.wanted.sectors.iter().rev().map(|near| near.thing()))
    }

    /// Says whether a sector, whose changed rocks reach so far beyond it, may matter to what the sensors see.
    pub fn holds(&self) -> impl Fn(Sector, f64) -> bool {
        let margin = self
            .large_rocks()
            .map(|rock| f64::from(rock.radius) + self.sensors.keep)
            .fold(2.0 * self.lead(), f64::max);
        move |sector, reach| self.sensors.reach(&sector.rect(self.sector_size).grown(reach), margin)
    }
}
