//! The cells in which a stream places rocks. They spread from each sensor's own, nearest first.
//!
//! For a long range in 3D they are large. One that holds many rocks is then cut into eighths, which are chunks too.

use super::budget::{Budget, LOOK};
use super::grid::{Cell, Grid, whole};
use super::sensors::Sensors;
use super::watch::{Near, Watch};
use crate::error::Result;
use crate::field::geometry::{Rect, SLACK};
use crate::field::query::Progress;
use crate::field::table::Spot;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// It is beside or inside one that is placed, but out of range.
    Waiting,
    Queued,
    /// Its rocks are among the stream's things, or are being added.
    Placed,
}

/// A chunk whose rocks are being added.
#[derive(Clone, Copy)]
pub struct Filling {
    pub cell: Cell,
    pub progress: Progress,
    /// Its place in the queue. It is infinite for a chunk that is placed again.
    pub turn: f64,
}

pub struct Chunks {
    pub grid: Grid,
    sector_size: f64,
    pub watch: Watch<Cell, Stage>,
    /// By distance plus the travel at the time, so that none waits for ever.
    queue: BinaryHeap<Near<Cell>>,
    pub filling: Option<Filling>,
    /// New chunks and those that are placed again take turns.
    prefers_new: bool,
}

impl Chunks {
    pub fn new(grid: Grid, sector_size: f64) -> Result<Self> {
        Ok(Self {
            grid,
            sector_size,
            watch: Watch::new()?,
            queue: BinaryHeap::new(),
            filling: None,
            prefers_new: true,
        })
    }

    /// A chunk is placed this far outside the ranges, and dropped twice as far outside the stretched ones.
    pub fn margin(&self, cell: Cell) -> f64 {
        self.grid.side_of(cell).min(self.sector_size) / 4.0
    }

    /// Once all chunks have had their look, no thing farther than this outside the stretched ranges touches one.
    pub fn reach(&self) -> f64 {
        2.0 * self.margin(Cell::default()) + self.grid.width() + SLACK
    }

    pub fn has_work(&self) -> bool {
        self.filling.is_some() || !self.queue.is_empty() || self.watch.has_doubts()
    }

    /// Nothing whose distance plus travel is below this has yet to be placed.
    pub fn horizon(&self) -> f64 {
        let queued = self.queue.peek().map_or(f64::INFINITY, |next| next.distance());
        self.filling.map_or(queued, |filling| filling.turn.min(queued))
    }

    fn is_placed(&self, cell: Cell) -> bool {
        self.watch.get(cell) == Some(&Stage::Placed)
    }

    pub fn add(&mut self, cell: Cell, sensors: &Sensors) -> Result {
        if self.watch.get(cell).is_some() {
            return Ok(());
        }
        self.queue.try_reserve(1)?;
        let spot = self.watch.insert(cell, Stage::Waiting)?;
        self.look(spot, sensors)
    }

    pub fn look_at_due(&mut self, sensors: &Sensors, budget: &mut Budget) -> Result {
        while let Some(spot) = self.watch.next_due(sensors.travel, budget) {
            budget.spend(2 * LOOK);
            self.look(spot, sensors)?;
        }
        Ok(())
    }

    fn look(&mut self, spot: Spot, sensors: &Sensors) -> Result {
        self.queue.try_reserve(1)?;
        let (cell, &mut mut stage) = self.watch.at(spot);
        let (gap, margin) = (sensors.gap(&self.grid.rect(cell)), self.margin(cell));
        if stage == Stage::Placed && gap.beyond > 2.0 * margin {
            stage = Stage::Waiting;
        }
        let slack = match stage {
            Stage::Placed => 2.0 * margin - gap.beyond,
            Stage::Queued => margin,
            Stage::Waiting if gap.outside <= margin => {
                stage = Stage::Queued;
                self.queue.push(Near::new(gap.distance + sensors.travel, cell));
                margin
            }
            Stage::Waiting if self.grid.neighbours(cell).chain(whole(cell)).any(|it| self.is_placed(it)) => {
                gap.outside - margin
            }
            Stage::Waiting => {
                self.watch.remove(spot);
                return Ok(());
            }
        };
        *self.watch.at(spot).1 = stage;
        self.watch.set_due(spot, sensors.due(slack));
        Ok(())
    }

    /// The chunk to go on with.
    pub fn next(&mut self, sensors: &Sensors, budget: &mut Budget) -> Result<Option<Filling>> {
        self.filling = self.filling.filter(|filling| self.is_placed(filling.cell));
        while self.filling.is_none() && self.has_work() && !budget.is_spent() {
            self.prefers_new = !self.prefers_new;
            match self.queue.peek() {
                Some(&next) if self.prefers_new || !self.watch.has_doubts() => {
                    budget.spend(8 * LOOK);
                    self.start(next, sensors)?;
                }
                _ => {
                    let grid = self.grid;
                    let is_in = |cell, stage: &Stage, area: &Rect| {
                        *stage == Stage::Placed && area.touches(&grid.rect(cell))
                    };
                    let cell = self.watch.next_doubted(budget, is_in).map(|spot| self.watch.at(spot).0);
                    self.filling =
                        cell.map(|cell| Filling { cell, progress: Progress::Start, turn: f64::INFINITY });
                }
            }
        }
        Ok(self.filling.filter(|_| !budget.is_spent()))
    }

    /// Takes the first of the queue. If this fails, the chunk is still to be placed.
    fn start(&mut self, next: Near<Cell>, sensors: &Sensors) -> Result {
        let cell = next.thing();
        self.queue.try_reserve(8)?;
        self.queue.pop();
        let Some(spot) = self.watch.find(cell) else { return Ok(()) };
        let is_needed = sensors.gap(&self.grid.rect(cell)).outside <= self.margin(cell);
        *self.watch.at(spot).1 = if is_needed { Stage::Placed } else { Stage::Waiting };
        if is_needed {
            if let Err(error) = self.grid.neighbours(cell).try_for_each(|it| self.add(it, sensors)) {
                *self.watch.at(spot).1 = Stage::Queued;
                self.queue.push(next);
                return Err(error);
            }
            self.filling = Some(Filling { cell, progress: Progress::Start, turn: next.distance() });
        }
        self.look(spot, sensors)
    }
}
