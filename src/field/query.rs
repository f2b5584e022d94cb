//! The rocks in an area, and the rock with an id, as they are after the changes.

use super::Field;
use super::changes::{Filter, State};
use super::extras::Extras;
use super::geometry::{Rect, SLACK, Sector};
use super::index::Order;
use super::placement::{self, Scan, Visitor};
use super::rock::{Id, Rock};
use super::volume::Volume;
use super::work::Work;
use crate::error::{Result, fail};
use crate::memory::push;
use glam::DVec3;

/// The steps that a query may take for each rock that it may scan.
const STEPS_PER_ROCK: i64 = 16;

/// The steps that any query may take, however low its limit on rocks.
const LEAST_STEPS: i64 = 1 << 16;

/// The most pending sectors that one call lists.
const MAX_PENDING: usize = 1 << 20;

/// How far a query that is made in steps has come.
#[derive(Clone, Copy)]
pub enum Progress {
    Start,
    Placed(usize),
    Changed(Order),
}

pub enum Area {
    Rect(Rect),
    /// A circle, or in 3D a sphere.
    Ball(DVec3, f64),
    /// The rocks whose centres are in it, and the side of a sector.
    Sector(Sector, f64),
    Volume(Volume),
}

struct Collector<'a> {
    filter: Filter<'a>,
    area: &'a Area,
    out: &'a mut dyn FnMut(&Rock),
}

impl Area {
    pub(super) fn bounds(&self) -> Rect {
        match *self {
            Self::Rect(rect) => rect,
            Self::Ball(centre, radius) => Rect::around(centre, radius + SLACK),
            Self::Sector(sector, side) => sector.rect(side).grown(SLACK),
            Self::Volume(ref volume) => volume.bounds,
        }
    }

    /// False only if it has no rock whose radius and whose distance from a part of its bounds are within `reach`.
    pub(super) fn may_have(&self, part: &Rect, reach: f64) -> bool {
        match *self {
            Self::Ball(centre, radius) => part.touches_ball(centre, radius + reach),
            Self::Volume(ref volume) => volume.may_touch(part, 2.0 * reach),
            _ => true,
        }
    }

    #[inline]
    pub(super) fn has(&self, rock: &Rock) -> bool {
        match *self {
            Self::Rect(rect) => rect.touches_ball(rock.position, rock.radius.into()),
            Self::Ball(centre, radius) => rock.distance(centre) <= radius,
            Self::Sector(sector, side) => Sector::of(rock.position, side) == sector,
            Self::Volume(ref volume) => volume.touches_ball(rock.position, rock.radius.into()),
        }
    }
}

impl Visitor for Collector<'_> {
    fn wants(&self, part: &Rect, reach: f64) -> bool {
        self.area.may_have(part, reach)
    }

    fn take(&mut self, rock: Rock) {
        if self.area.has(&rock)
            && let Some(rock) = self.filter.apply(rock)
        {
            (self.out)(&rock);
        }
    }
}

impl Field {
    /// Those whose bounding circles or spheres touch the area.
    pub fn rocks_in(&self, area: Area, min_radius: f32, out: &mut dyn FnMut(&Rock)) -> Result {
        self.generated(&area, min_radius, out)?;
        let bounds = area.bounds();
        let rank = |part: &Rect| (part.touches(&bounds) && area.may_have(part, SLACK)).then_some(0.0);
        self.each_listed(&rank, min_radius, &|rock| area.has(rock), out);
        Ok(())
    }

    fn generated(&self, area: &Area, min_radius: f32, out: &mut dyn FnMut(&Rock)) -> Result {
        let (bounds, work) = (area.bounds(), self.work(STEPS_PER_ROCK));
        let mut scan = Scan::new(&self.level, min_radius, &work);
        let mut collector = Collector { filter: self.changes.filter(), area, out };
        scan.admit(&bounds, &collector, self.max_query_rocks.into())?;
        scan.walk(&bounds, &mut collector)
    }

    /// Like [`Self::rocks_in`], for a box and in steps. A step gives all the generated rocks, or others until soon after `out` has
    /// returned false. Returns where to go on from.
    pub(super) fn step_in_rect(
        &self,
        rect: Rect,
        min_radius: f32,
        progress: Progress,
        out: &mut dyn FnMut(&Rock) -> bool,
    ) -> Result<Option<Progress>> {
        let (area, mut filter) = (Area::Rect(rect), self.changes.filter());
        let is_wanted = |rock: &Rock| rock.radius >= min_radius && area.has(rock);
        Ok(match progress {
            Progress::Start => self
                .generated(&area, min_radius, &mut |rock| _ = out(rock))
                .map(|()| Some(Progress::Placed(0)))?,
            Progress::Placed(start) => {
                let mut give =
                    |rock: &Rock| !is_wanted(rock) || filter.apply(*rock).is_none_or(|rock| out(&rock));
                Some(
                    self.level
                        .placed
                        .resume(start, &rect, &mut give)
                        .map_or(Progress::Changed(0), Progress::Placed),
                )
            }
            Progress::Changed(start) => {
                let mut give = |rock: &Rock| !is_wanted(rock) || out(&self.changes.shown(rock));
                self.changes.present().resume(start, &rect, min_radius, &mut give).map(Progress::Changed)
            }
        })
    }

    /// About how many generated rocks a box holds, at most.
    pub(super) fn expected(&self, rect: &Rect, min_radius: f32) -> Result<f64> {
        Ok(Scan::new(&self.level, min_radius, &self.work(1)).expected(rect)?.unwrap_or(0.0))
    }

    pub(super) fn work(&self, steps_per_rock: i64) -> Work {
        Work::new(LEAST_STEPS + steps_per_rock * i64::from(self.max_query_rocks))
    }

    /// The placed and the changed rocks that are wanted, in the parts for which `rank` has a value.
    pub(super) fn each_listed(
        &self,
        rank: &dyn Fn(&Rect) -> Option<f64>,
        min_radius: f32,
        wants: &dyn Fn(&Rock) -> bool,
        out: &mut dyn FnMut(&Rock),
    ) {
        let (mut filter, wants) =
            (self.changes.filter(), |rock: &Rock| rock.radius >= min_radius && wants(rock));
        self.level.placed.each(&|part| rank(part).is_some(), &mut |rock| {
            if wants(rock)
                && let Some(rock) = filter.apply(*rock)
            {
                out(&rock);
            }
        });
        self.changes.present().visit(min_radius, rank, &mut |rock| {
            if wants(rock) {
                out(&self.changes.shown(rock));
            }
        });
    }

    /// As the level has it.
    pub(super) fn original(&self, id: Id) -> Result<Option<Rock>> {
        match id.kind() {
            Id::GENERATED => placement::find(&self.level, id, &self.work(1)),
            _ => Ok(self.level.placed.get(id)),
        }
    }

    /// As far as memory knows.
    pub fn present(&self, id: Id) -> Result<Option<Rock>> {
        Ok(match self.changes.latest(id) {
            Some((State::Present, rock)) => Some(self.changes.shown(rock)),
            Some((State::Void, _)) | None => {
                self.original(id)?.and_then(|rock| self.changes.filter().apply(rock))
            }
            Some(_) => None,
        })
    }

    /// The game's own bytes on a rock.
    pub fn data(&self, id: Id) -> Result<&[u8]> {
        self.check_known(id)?;
        match (self.present(id)?, self.changes.extras(id)) {
            (Some(_), extras) => Ok(extras.map_or(&[], Extras::data)),
            (None, _) => self.missing(id),
        }
    }

    /// Fails unless it is known what has become of the rock.
    pub fn check_known(&self, id: Id) -> Result {
        match self.changes.awaited_for(id) {
            Some(sector) => {
                fail!(Pending, "the rock with id {id} is pending: it needs the latest changes of {sector}")
            }
            None => Ok(()),
        }
    }

    pub fn missing<T>(&self, id: Id) -> Result<T> {
        self.check_known(id)?;
        match self.changes.latest(id) {
            Some((state, _)) if state == State::Destroyed || id.kind() == Id::ADDED => {
                fail!(NotFound, "the rock with id {id} is destroyed")
            }
            _ => fail!(NotFound, "no rock has id {id}"),
        }
    }

    /// The sector whose changes say what has become of a rock.
    pub fn sector_of(&self, id: Id) -> Result<Sector> {
        let sector = self.changes.awaited_for(id).or(self.changes.home(id));
        sector.map_or_else(|| fail!(NotFound, "no rock can have id {id}"), Ok)
    }

    /// Those whose changes may matter to a query of the area, sorted.
    pub fn pending_sectors(&self, area: &Rect) -> Result<Vec<Sector>> {
        let (mut sectors, mut result) = (Vec::new(), Ok(()));
        let mut add = |sector| {
            result = result.and_then(|()| push(&mut sectors, sector));
            result.is_ok() && sectors.len() <= MAX_PENDING
        };
        let around = area.grown(self.level.max_generated_radius().into());
        self.changes.sectors.each_pending(&around, &|_| true, &mut add);
        self.level.placed.each(&|part| part.touches(area), &mut |rock| {
            if rock.bounds().touches(area)
                && let Some(sector) = self.changes.awaited_for(rock.id)
            {
                add(sector);
            }
        });
        result?;
        if sectors.len() > MAX_PENDING {
            return fail!(Limit, "area has more than {MAX_PENDING} pending sectors");
        }
        sectors.sort_unstable();
        sectors.dedup();
        Ok(sectors)
    }

    /// The ids of the rocks that have changes in memory, but that the level no longer has.
    pub fn orphans(&self, out: &mut dyn FnMut(Id)) -> Result {
        for id in self.changes.changed_ids() {
            if self.original(id)?.is_none() {
                out(id);
            }
        }
        Ok(())
    }

    pub fn density(&self, point: DVec3) -> f64 {
        self.level.density.at(point, &self.work(1))
    }
}
