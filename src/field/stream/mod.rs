//! Follows sensors through a field, and reports what comes and goes.
//!
//! Each job of an update can stop anywhere and go on in the next one, and all share one budget. So no update takes
//! long, however far the sensors have jumped and however much has changed.

mod budget;
mod chunks;
mod grid;
mod news;
mod queue;
mod sensors;
mod things;
mod wanted;
mod watch;

pub use sensors::Sensor;

use super::Field;
use super::geometry::{Cells, Rect, Sector};
use super::query::Progress;
use super::rock::{Id, Rock};
use crate::asteroid::Detail;
use crate::error::{Error, Result, fail};
use crate::memory::reserve;
use budget::{Budget, LOOK, LOOKUP, ROCK};
use chunks::{Chunks, Filling};
use grid::{Cell, Grid, eighths, whole};
use news::Bookmark;
use sensors::Sensors;
use std::ops::RangeInclusive;
use things::Things;
use wanted::Wanted;

/// A chunk holds about this many rocks at density 1, unless it would be more than 4 sectors wide.
const CHUNK_ROCKS: f64 = 64.0;

/// A larger chunk is cut up if it may hold more rocks than this.
const CROWDED: f64 = 8.0 * CHUNK_ROCKS;

/// Less would save no time, because a chunk's generated rocks are placed at once.
const LEAST_BUDGET: u32 = 32;

pub struct StreamOptions {
    pub budget: u32,
    pub max_items: u32,
    pub hysteresis: f32,
    pub min_radius: f32,
}

#[derive(Clone, Copy)]
pub enum EventKind {
    Entered,
    Left,
    Detail,
    Changed,
}

pub struct Event {
    pub kind: EventKind,
    /// None if it happened to the sector.
    pub rock: Option<Rock>,
    pub sector: Sector,
    pub detail: Detail,
    pub distance: f64,
}

pub struct Stream {
    options: StreamOptions,
    level: u64,
    sector_size: f64,
    /// That of the chunks, unless the sensors see too far for it.
    finest: Grid,
    sensors: Sensors,
    /// How many of the sensors have had their own chunks added.
    seeded: usize,
    chunks: Chunks,
    things: Things,
    bookmark: Bookmark,
    wanted: Wanted,
    events: Vec<Event>,
}

type Job = fn(&mut Stream, &Field, &mut Budget) -> Result;

impl Stream {
    pub fn new(field: &Field, options: StreamOptions) -> Result<Self> {
        let (level, sector_size) = (&field.level, field.level.sector_size);
        let side = level.side_holding(CHUNK_ROCKS, options.min_radius).min(4.0 * sector_size);
        let chunks = Chunks::new(Grid { side, is_3d: level.is_3d }, sector_size)?;
        Ok(Self {
            level: level.content_hash,
            sector_size,
            finest: chunks.grid,
            sensors: Sensors::new(options.hysteresis.into(), chunks.reach()),
            seeded: 0,
            chunks,
            things: Things::new(sector_size, options.max_items)?,
            bookmark: Bookmark::new(field, Rect::EMPTY),
            wanted: Wanted::new(),
            events: Vec::new(),
            options,
        })
    }

    pub fn set_budget(&mut self, budget: u32) {
        self.options.budget = budget;
    }

    pub fn is_3d(&self) -> bool {
        self.finest.is_3d
    }

    pub fn check_level(&self, field: &Field) -> Result {
        if field.level.content_hash != self.level {
            return fail!(Invalid, "field has another level than the one that the stream was made for");
        }
        Ok(())
    }

    /// Gives at most `room` events, nearest first, and says whether more work or events are left.
    pub fn update(
        &mut self,
        field: &Field,
        sensors: impl ExactSizeIterator<Item = Sensor> + Clone,
        room: usize,
    ) -> Result<(&[Event], bool)> {
        self.check_level(field)?;
        if !self.sensors.list.iter().copied().eq(sensors.clone()) {
            self.move_sensors(sensors)?;
        }
        self.turn_to(field);
        self.events.clear();
        if !self.has_work(field) {
            return Ok((&[], false));
        }
        let total = ROCK * i64::from(self.options.budget.max(LEAST_BUDGET));
        match self.work(field, total) {
            // What the sensors have left behind will make room.
            Err(Error::Limit) if !self.things.watch.is_current(self.sensors.travel) => {}
            Err(Error::OutOfMemory) => {
                self.chunks.watch.look_again();
                self.things.watch.look_again();
                return Err(Error::OutOfMemory);
            }
            result => result?,
        }

        reserve(&mut self.events, room.min(self.things.queue.len()))?;
        // Each job has paid for its reports, but those that waited for nearer rocks must not all come at once.
        self.things.report(&self.sensors, self.chunks.horizon(), room, &mut Budget(total), &mut self.events);
        self.events.sort_unstable_by_key(|event| {
            (event.distance.to_bits(), event.rock.map(|rock| rock.id), event.sector)
        });
        if self.is_current() && self.things.queue.updates() == 0 {
            self.bookmark.area = self.sensors.bounds();
        }
        Ok((&self.events, self.has_work(field)))
    }

    fn move_sensors(&mut self, sensors: impl ExactSizeIterator<Item = Sensor> + Clone) -> Result {
        for (index, sensor) in sensors.clone().enumerate() {
            sensor.check().map_err(|error| error.within(format_args!("sensors[{index}]")))?;
        }
        let longest = sensors.clone().map(|sensor| sensor.range()).fold(0.0, f64::max);
        let grid = self.chunks.grid.suited_to(longest, self.finest);
        let fresh = (grid != self.chunks.grid).then(|| Chunks::new(grid, self.sector_size)).transpose()?;
        let chunks = fresh.as_ref().unwrap_or(&self.chunks);
        for (grid, what) in
            [(Grid { side: self.sector_size, is_3d: false }, "sectors"), (grid, "room for rocks")]
        {
            let cells = |it: Sensor| {
                grid.count(&Rect::around(it.position, it.range() + chunks.margin(Cell::default())))
            };
            self.things.check_room(sensors.clone().map(cells).sum(), what)?;
        }
        self.sensors.set(sensors, chunks.reach(), chunks.watch.latest().max(self.things.watch.latest()))?;
        fresh.into_iter().for_each(|fresh| self.chunks = fresh);
        (self.seeded, self.bookmark.area) = (0, self.bookmark.area.union(&self.sensors.bounds()));
        Ok(())
    }

    fn is_current(&self) -> bool {
        self.chunks.watch.is_current(self.sensors.travel) && self.things.watch.is_current(self.sensors.travel)
    }

    fn has_work(&self, field: &Field) -> bool {
        let is_behind = self.bookmark.next < field.changes.journal.end() || self.things.watch.has_doubts();
        is_behind || !self.is_current() || self.chunks.has_work() || self.things.queue.len() > 0
    }

    /// First each job gets an equal share, so that none starves. Then they get what is left, in their order.
    fn work(&mut self, field: &Field, total: i64) -> Result {
        const JOBS: [Job; 5] = [
            Stream::look_at_chunks,
            |stream, _, budget| stream.things.look_at_due(&stream.sensors, budget),
            Stream::read_journal,
            Stream::review,
            Stream::place,
        ];
        while let Some(sensor) = self.sensors.list.get(self.seeded) {
            self.chunks.add(self.chunks.grid.cell_of(sensor.position), &self.sensors)?;
            self.seeded += 1;
        }
        let (mut left, mut results, may_make_room) = (total, [Ok(()); JOBS.len()], !self.is_current());
        for is_first in [true, false] {
            for (job, result) in JOBS.into_iter().zip(&mut results) {
                let share = if is_first { total / JOBS.len() as i64 } else { left };
                let mut budget = Budget(share);
                // If there is no room, the other jobs may yet make some.
                match job(self, field, &mut budget) {
                    Err(Error::Limit) => *result = Err(Error::Limit),
                    // With nothing left to spend, a job that had no room has not tried again.
                    Ok(()) if share > 0 || may_make_room => *result = Ok(()),
                    other => other?,
                }
                left -= share - budget.0;
            }
        }
        results.into_iter().collect()
    }

    fn look_at_chunks(&mut self, _: &Field, budget: &mut Budget) -> Result {
        self.things.may_forget = false;
        self.chunks.look_at_due(&self.sensors, budget)?;
        self.things.may_forget = self.chunks.watch.is_current(self.sensors.travel);
        Ok(())
    }

    fn learn(&mut self, field: &Field, id: Id, rock: Option<Rock>) -> Result<bool> {
        let end = if rock.is_none() { field.changes.end_of(id) } else { None };
        let rock = rock.filter(|rock| rock.radius >= self.options.min_radius);
        self.things.learn(id, rock, end, field.changes.journal.end(), &self.sensors)
    }

    /// Adds the sectors and the rocks of the nearest chunks.
    fn place(&mut self, field: &Field, budget: &mut Budget) -> Result {
        while let Some(filling) = self.chunks.next(&self.sensors, budget)? {
            let (rect, side) = (self.chunks.grid.rect(filling.cell), self.sector_size);
            if let Progress::Start = filling.progress {
                budget.spend(3 * ROCK);
                let sectors =
                    rect.cells(side).overlap(&Cells::world(side)).filter(|_| whole(filling.cell).is_none());
                for sector in sectors.into_iter().flat_map(Cells::iter) {
                    budget.spend(LOOKUP + LOOK);
                    self.things.add_sector(Sector(sector), &self.sensors)?;
                }
                if self.chunks.grid.side_of(filling.cell) > self.finest.side
                    && field.expected(&rect, self.options.min_radius)? > CROWDED
                {
                    budget.spend(8 * LOOK);
                    self.things.check_room(self.chunks.watch.len() as f64, "room for rocks")?;
                    eighths(filling.cell).try_for_each(|part| self.chunks.add(part, &self.sensors))?;
                    self.chunks.filling = None;
                    continue;
                }
            }
            let mut result = Ok(());
            let progress =
                field.step_in_rect(rect, self.options.min_radius, filling.progress, &mut |rock| {
                    budget.spend(ROCK);
                    result = result.and_then(|()| self.learn(field, rock.id, Some(*rock)).map(drop));
                    result.is_ok() && !budget.is_spent()
                })?;
            result?;
            self.chunks.filling = progress.map(|progress| Filling { progress, ..filling });
        }
        Ok(())
    }

    /// The rocks that the game has been told of at these levels of detail.
    pub fn rocks(&self, details: RangeInclusive<Detail>) -> impl Iterator<Item = &Rock> {
        self.things
            .watch
            .values()
            .filter(move |item| item.told.is_some_and(|told| details.contains(&told)))
            .filter_map(|item| item.rock())
    }
}
