//! The rocks and sectors near the sensors, each with what the game was last told of it.
//!
//! An event is a difference between that and the truth. It is made only when there is room for it, so none can be
//! lost or go stale while it waits.

use super::budget::{Budget, LOOK, LOOKUP, REPORT};
use super::queue::Queue;
use super::sensors::{Reading, Sensors};
use super::watch::Watch;
use super::{Event, EventKind};
use crate::asteroid::Detail;
use crate::error::{Result, fail};
use crate::field::changes::End;
use crate::field::geometry::{OVERHANG, Sector};
use crate::field::rock::{DESTROYED, Id, PENDING, Rock};
use crate::field::table::{self, Key, Spot, Table};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Name {
    Sector(Sector),
    Rock(Id),
}

impl Key for Name {
    #[inline]
    fn words(&self) -> [u64; 2] {
        match self {
            Self::Sector(sector) => sector.words(),
            Self::Rock(id) => id.words(),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Thing {
    Sector(Sector),
    Rock(Rock),
    /// As it last was. Its flags say whether it was destroyed.
    Gone(Rock),
}

pub struct Item {
    pub thing: Thing,
    /// The level of detail that the game knows.
    pub told: Option<Detail>,
    /// The rock differs from what the game knows.
    is_changed: bool,
    is_queued: bool,
    /// The rock has been seen with its sector's changes in memory.
    was_settled: bool,
    /// It reflects all the journal's notes before this one.
    pub fresh: u64,
}

impl Item {
    pub fn rock(&self) -> Option<&Rock> {
        match &self.thing {
            Thing::Sector(_) => None,
            Thing::Rock(rock) | Thing::Gone(rock) => Some(rock),
        }
    }

    #[inline]
    fn read(&self, sensors: &Sensors, side: f64) -> Reading {
        match &self.thing {
            Thing::Sector(sector) => {
                let rect = sector.rect(side);
                sensors.read(&rect, self.told, |point| rect.distance(point))
            }
            Thing::Rock(rock) | Thing::Gone(rock) => {
                let reading = sensors.read(&rock.bounds(), self.told, |point| rock.distance(point));
                Reading { detail: reading.detail.filter(|_| matches!(self.thing, Thing::Rock(_))), ..reading }
            }
        }
    }

    /// What the game must be told, if the thing is at this level of detail.
    fn news(&self, detail: Option<Detail>) -> Option<(EventKind, Detail)> {
        match (self.told, detail) {
            (None, None) => None,
            (None, Some(detail)) => Some((EventKind::Entered, detail)),
            (Some(had), None) => Some((EventKind::Left, had)),
            (Some(_), Some(detail)) if self.is_changed => Some((EventKind::Changed, detail)),
            (Some(had), Some(detail)) => (had != detail).then_some((EventKind::Detail, detail)),
        }
    }
}

pub struct Things {
    pub watch: Watch<Name, Item>,
    pub queue: Queue,
    /// The rocks that may be in range when the sector of their centre is not near it.
    pub large: Table<Id, ()>,
    /// Whether all chunks have had their look. Only then does a far thing surely touch none that is placed.
    pub may_forget: bool,
    side: f64,
    limit: u32,
}

impl Things {
    pub fn new(side: f64, limit: u32) -> Result<Self> {
        Ok(Self {
            watch: Watch::new()?,
            queue: Queue::default(),
            large: table::new(),
            may_forget: false,
            side,
            limit,
        })
    }

    pub fn check_room(&self, count: f64, what: &str) -> Result {
        let limit = self.limit;
        if count > limit.into() {
            return fail!(
                Limit,
                "the sensors' ranges hold more {what} than options.max_items, which is {limit}; shorten them"
            );
        }
        Ok(())
    }

    fn add(&mut self, name: Name, thing: Thing, fresh: u64, sensors: &Sensors) -> Result {
        // Those that have yet to be reported as gone take no room.
        let count = self.watch.len().saturating_sub(self.queue.updates());
        self.check_room(count as f64 + 1.0, "rocks and sectors")?;
        self.queue.reserve()?;
        let spot = self.watch.insert(
            name,
            Item { thing, told: None, is_changed: false, is_queued: false, was_settled: false, fresh },
        )?;
        self.look(spot, sensors);
        Ok(())
    }

    pub fn add_sector(&mut self, sector: Sector, sensors: &Sensors) -> Result {
        match self.watch.get(Name::Sector(sector)) {
            Some(_) => Ok(()),
            None => self.add(Name::Sector(sector), Thing::Sector(sector), 0, sensors),
        }
    }

    /// Notes what a rock is now, or that it is no more. Returns whether that is news.
    pub fn learn(
        &mut self,
        id: Id,
        rock: Option<Rock>,
        end: Option<End>,
        fresh: u64,
        sensors: &Sensors,
    ) -> Result<bool> {
        if rock.is_some_and(|rock| f64::from(rock.radius) > OVERHANG * self.side) {
            table::insert(&mut self.large, id, ())?;
        }
        let Some(spot) = self.watch.find(Name::Rock(id)) else {
            return rock.map_or(Ok(false), |rock| {
                self.add(Name::Rock(id), Thing::Rock(rock), fresh, sensors).map(|()| true)
            });
        };
        self.queue.reserve()?;
        let item = self.watch.at(spot).1;
        item.fresh = fresh;
        item.was_settled |= item.rock().is_some_and(|old| old.flags & PENDING == 0);
        // A pending rock that turns out to be gone was destroyed before the game came near it.
        let is_destroyed = end == Some(End::JustNow) || end.is_some() && item.was_settled;
        let marked =
            |old: Rock| Rock { flags: old.flags & !DESTROYED | (DESTROYED * u32::from(is_destroyed)), ..old };
        match (item.thing, rock) {
            (Thing::Rock(old) | Thing::Gone(old), None) => item.thing = Thing::Gone(marked(old)),
            (Thing::Rock(old), Some(rock)) if old == rock => return Ok(false),
            (Thing::Rock(old) | Thing::Gone(old), Some(rock)) => {
                (item.thing, item.is_changed) = (Thing::Rock(rock), item.is_changed || marked(old) != rock);
            }
            _ => return Ok(false),
        }
        self.look(spot, sensors);
        Ok(true)
    }

    pub fn look_at_due(&mut self, sensors: &Sensors, budget: &mut Budget) -> Result {
        while let Some(spot) = self.watch.next_due(sensors.travel, budget) {
            self.queue.reserve()?;
            budget.spend(if self.look(spot, sensors) { LOOK + REPORT } else { LOOK });
        }
        Ok(())
    }

    /// The queue must have room. Returns whether the thing joined it.
    fn look(&mut self, spot: Spot, sensors: &Sensors) -> bool {
        let (name, item) = self.watch.at(spot);
        let reading = item.read(sensors, self.side);
        let joins = !item.is_queued && item.news(reading.detail).is_some();
        if joins {
            item.is_queued = true;
            self.queue.push(name, item.told.is_none(), reading.distance, sensors.travel);
        }
        self.keep_or_forget(spot, &reading, sensors);
        joins
    }

    fn keep_or_forget(&mut self, spot: Spot, reading: &Reading, sensors: &Sensors) {
        let (name, item) = self.watch.at(spot);
        let is_gone = matches!(item.thing, Thing::Gone(_));
        if item.told.is_some() || !(is_gone || reading.is_far) {
            self.watch.set_due(spot, sensors.due(reading.slack));
        } else if is_gone || self.may_forget {
            self.watch.remove(spot);
            if let Name::Rock(id) = name {
                self.large.swap_remove(&id);
            }
        } else {
            self.watch.set_due(spot, 0.0);
            self.watch.look_again();
        }
    }

    /// Adds events until there are `room`, for which `events` has the capacity.
    pub fn report(
        &mut self,
        sensors: &Sensors,
        horizon: f64,
        room: usize,
        budget: &mut Budget,
        events: &mut Vec<Event>,
    ) {
        while let Some(name) = self.queue.first(horizon).filter(|_| !budget.is_spent()) {
            let Some(spot) = self.watch.find(name).filter(|&spot| self.watch.at(spot).1.is_queued) else {
                budget.spend(LOOKUP);
                self.queue.pop();
                continue;
            };
            let item = self.watch.at(spot).1;
            let reading = item.read(sensors, self.side);
            match item.news(reading.detail) {
                Some(_) if events.len() == room => return,
                Some((kind, detail)) => {
                    let (rock, sector) = match item.thing {
                        Thing::Sector(sector) => (None, sector),
                        Thing::Rock(rock) | Thing::Gone(rock) => {
                            (Some(rock), Sector::of(rock.position, self.side))
                        }
                    };
                    budget.spend(REPORT);
                    events.push(Event { kind, rock, sector, detail, distance: reading.distance });
                }
                None => budget.spend(LOOKUP + LOOK),
            }
            (item.told, item.is_changed, item.is_queued) = (reading.detail, false, false);
            self.queue.pop();
            self.keep_or_forget(spot, &reading, sensors);
        }
    }
}
