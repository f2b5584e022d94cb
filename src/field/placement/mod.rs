//! Finds the generated rocks in an area.
//!
//! A real candidate is a rock unless it conflicts with a larger real candidate or with a rock placed by hand.
//! Whether the larger one survives doesn't matter (Matérn's second hard-core process), so no decision depends
//! on another, or on anything but the level.

mod crowd;

use super::density::{MAX_DENSITY, Span};
use super::geometry::{Rect, SLACK};
use super::level::Level;
use super::population::{Candidate, Cell, Class, MEAN, Population};
use super::rock::{Id, Rock};
use super::work::{Work, too_much};
use crate::error::Result;
use crowd::Crowd;

/// An area is halved until it is expected to hold no more candidates than this.
const TILE: f64 = 280.0;

/// An estimate halves an area until a part holds this share of the limit, or is evenly filled.
const GRAIN: f64 = 1.0 / 4096.0;

/// The steps that an estimate may take.
const ESTIMATE_STEPS: i64 = 8 << 20;

/// Which parts of an area matter, and where their rocks go.
pub trait Visitor {
    /// `reach` is the largest radius: a rock is given with the part that its centre is in or nearest to.
    fn wants(&self, part: &Rect, reach: f64) -> bool;
    fn take(&mut self, rock: Rock);
}

pub struct Scan<'a> {
    level: &'a Level,
    classes: &'a [Class],
    min_radius: f32,
    work: &'a Work,
    /// The candidates that matter to a w by h tile at density 1 are `per_area` × wh + `per_side` × (w + h),
    /// and a few more.
    per_area: f64,
    per_side: f64,
    crowd: Crowd,
}

impl<'a> Scan<'a> {
    #[inline]
    pub fn new(level: &'a Level, min_radius: f32, work: &'a Work) -> Self {
        let classes = level.population.from(min_radius);
        let per_area = classes.iter().map(|class| class.rate).sum();
        let per_side = classes.iter().map(|class| 2.0 * class.rate * margin(level, class)).sum();
        Self { level, classes, min_radius, work, per_area, per_side, crowd: Crowd::new() }
    }

    /// The usual distance between rocks at density 1: infinite if there are none.
    pub fn spacing(&self) -> f64 {
        // The sum of no classes is −0.
        1.0 / self.per_area.abs().sqrt()
    }

    /// Where a tile's candidates and their rivals lie, and the density there. None if it can hold no rock.
    fn survey(&self, tile: &Rect, work: &Work) -> Option<(Rect, Span)> {
        let zone = tile.grown(margin(self.level, self.classes.last()?));
        work.spend(4);
        Some((zone, self.level.density.over(&zone, work))).filter(|(_, density)| density.high > 0.0)
    }

    fn load(&self, tile: &Rect) -> f64 {
        let size = tile.size().truncate();
        self.per_area * size.element_product() + self.per_side * size.element_sum()
    }

    /// The candidates to be expected in a tile at most. None if it is surely empty.
    pub fn expected(&self, tile: &Rect) -> Result<Option<f64>> {
        self.work.check()?;
        Ok(self
            .survey(tile, self.work)
            .map(|(_, density)| Population::effort(density.high) * self.load(tile)))
    }

    fn wants(&self, visitor: &dyn Visitor, tile: &Rect) -> bool {
        self.classes.last().is_some_and(|class| visitor.wants(tile, class.max_radius() + SLACK))
    }

    /// Refuses an area with more than about `limit` candidates, without placing any.
    pub fn admit(&self, area: &Rect, visitor: &dyn Visitor, limit: f64) -> Result {
        let mut room = limit;
        // In an overfull level, even a point has too many rivals around it.
        let rivals = |class: &Class| {
            class.rate * (2.0 * margin(self.level, class)) * (2.0 * margin(self.level, class))
        };
        let rivals: f64 = self.classes.iter().map(rivals).sum();
        if rivals * MAX_DENSITY > limit && rivals * self.level.density.over(area, self.work).low > limit {
            return too_much();
        }
        self.estimate(&area.flat(), visitor, limit * GRAIN, &mut room, &Work::new(ESTIMATE_STEPS))
    }

    fn estimate(
        &self,
        tile: &Rect,
        visitor: &dyn Visitor,
        grain: f64,
        room: &mut f64,
        work: &Work,
    ) -> Result {
        work.check()?;
        let Some((_, density)) = self.survey(tile, work).filter(|_| self.wants(visitor, tile)) else {
            return Ok(());
        };
        let load = Population::effort(density.high) * self.load(tile);
        let settled = density.low == density.high && load < 256.0 * grain;
        if load > grain && !settled && can_halve(tile) {
            let parts = tile.cut(tile.middle());
            return parts.iter().try_for_each(|part| self.estimate(part, visitor, grain, room, work));
        }
        *room -= load;
        if *room < 0.0 { too_much() } else { Ok(()) }
    }

    /// Gives each rock that touches the area once.
    pub fn walk(&mut self, area: &Rect, visitor: &mut dyn Visitor) -> Result {
        self.descend(&area.flat(), &Rect::ALL, visitor)
    }

    /// `own` is the tile with its outer edges at infinity. The rocks whose centres it holds are the tile's.
    fn descend(&mut self, tile: &Rect, own: &Rect, visitor: &mut dyn Visitor) -> Result {
        self.work.check()?;
        if !self.wants(visitor, tile) {
            return Ok(());
        }
        let Some((zone, density)) = self.survey(tile, self.work) else { return Ok(()) };
        if Population::effort(density.high) * self.load(tile) > TILE && can_halve(tile) {
            let middle = tile.middle();
            let (parts, own) = (tile.cut(middle), own.cut(middle));
            return (0..2).try_for_each(|half| self.descend(&parts[half], &own[half], visitor));
        }
        self.place(tile, own, &zone, density, visitor)
    }

    /// Out of line, so that its large frame is not on the stack at each step of the recursion.
    #[inline(never)]
    fn place(
        &mut self,
        tile: &Rect,
        own: &Rect,
        zone: &Rect,
        density: Span,
        out: &mut dyn Visitor,
    ) -> Result {
        let (level, work, min_radius) = (self.level, self.work, self.min_radius);
        let gap = level.population.recipe.gap;
        let by_hand = level.placed.has_any_near(zone);
        let is_ours = |candidate: &Candidate| {
            own.holds(candidate.position) && tile.touches_ball(candidate.position, candidate.radius.into())
        };
        let mut give = |candidate: &Candidate| {
            if !(by_hand && meets_placed(level, candidate, work)) {
                out.take(level.population.rock(candidate));
            }
        };
        let search = |class: &'a Class, reach: f64| {
            let area = tile.grown(reach);
            let is_loose = density.high - density.low > density.high / 8.0;
            let density = if is_loose { level.density.over(&area, work) } else { density };
            Search { level, class, area, density, min_radius, work }
        };

        self.crowd.clear();
        let mut fits = true;
        for class in self.classes {
            fits = fits && search(class, margin(level, class)).each(|candidate| self.crowd.add(candidate));
        }
        if fits {
            self.crowd.settle(tile, gap, work, |candidate| {
                if is_ours(candidate) {
                    give(candidate);
                }
            });
        } else {
            for class in self.classes {
                search(class, class.max_radius() + SLACK).each(|candidate| {
                    if is_ours(&candidate) && !is_beaten(level, &candidate, work) {
                        give(&candidate);
                    }
                    !work.is_spent()
                });
            }
        }
        work.check()
    }
}

fn can_halve(tile: &Rect) -> bool {
    tile.size().max_element() > 4.0 * SLACK
}

/// How far from a tile a candidate of this class can be, and still beat a rock that touches the tile.
fn margin(level: &Level, class: &Class) -> f64 {
    3.0 * class.max_radius() + level.population.recipe.gap + SLACK
}

/// The real candidates of one class whose centres are in an area.
struct Search<'a> {
    level: &'a Level,
    class: &'a Class,
    area: Rect,
    density: Span,
    min_radius: f32,
    work: &'a Work,
}

impl Search<'_> {
    /// False if `take` or the work that was left stopped it.
    #[inline]
    fn each(&self, mut take: impl FnMut(Candidate) -> bool) -> bool {
        let population = &self.level.population;
        let (surely, maybe) =
            (population.threshold(self.density.low), population.threshold(self.density.high));
        for grid in self.class.grids.iter().take_while(|grid| grid.from < maybe) {
            let cells = self.area.cells(grid.side);
            for y in cells.first[1]..cells.last[1] + 1 {
                for x in cells.first[0]..cells.last[0] + 1 {
                    self.work.spend(1 + MEAN as i64);
                    if self.work.is_spent() {
                        return false;
                    }
                    let cell = Cell::new(grid.seed, [x, y]);
                    for slot in 0..cell.count() {
                        let (candidate, threshold) = self.class.draw(grid, [x, y], cell, slot);
                        let is_real = self.area.holds(candidate.position)
                            & (threshold < maybe)
                            & (candidate.radius >= self.min_radius)
                            && (threshold < surely || is_real(self.level, &candidate, threshold, self.work));
                        if is_real && !take(candidate) {
                            return false;
                        }
                    }
                }
            }
        }
        true
    }
}

fn is_real(level: &Level, candidate: &Candidate, threshold: f64, work: &Work) -> bool {
    threshold < level.population.threshold(level.density.at(candidate.position, work))
}

/// Decides for one candidate alone.
fn is_beaten(level: &Level, candidate: &Candidate, work: &Work) -> bool {
    let gap = level.population.recipe.gap;
    level.population.from(candidate.radius).iter().rev().any(|class| {
        let reach = class.max_radius() + f64::from(candidate.radius) + gap + SLACK;
        let area = Rect::around(candidate.position, reach);
        let density = level.density.over(&area, work);
        let search = Search { level, class, area, density, min_radius: candidate.radius, work };
        !search.each(|rival| !rival.beats(candidate, gap))
    })
}

fn meets_placed(level: &Level, candidate: &Candidate, work: &Work) -> bool {
    let gap = level.population.recipe.gap;
    let area = Rect::around(candidate.position, f64::from(candidate.radius) + gap);
    let met = std::cell::Cell::new(false);
    level.placed.each(&|bounds| !met.get() && bounds.touches(&area), &mut |rock| {
        work.spend(1);
        met.set(met.get() || candidate.is_within(gap, rock.position, rock.radius));
    });
    met.get()
}

/// The generated rock that has this id.
pub fn find(level: &Level, id: Id, work: &Work) -> Result<Option<Rock>> {
    let Some((candidate, threshold)) = level.population.candidate(id) else { return Ok(None) };
    let stands = is_real(level, &candidate, threshold, work)
        && !is_beaten(level, &candidate, work)
        && !meets_placed(level, &candidate, work);
    work.check()?;
    Ok(stands.then(|| level.population.rock(&candidate)))
}
