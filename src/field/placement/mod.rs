//! Finds the generated rocks in an area.
//!
//! A real candidate is a rock unless it conflicts with a rock placed by hand, or with a larger rival. In version 1
//! every real candidate is a rival, even one that is beaten itself (Matérn's second hard-core process). In version 2
//! only a rock is, as if all were laid down from the largest to the smallest (random sequential adsorption). Either
//! way, no decision depends on anything but the level.

mod crowd;
mod rivals;

use super::density::Span;
use super::geometry::{Rect, SLACK};
use super::id::Id;
use super::level::Level;
use super::population::{Candidate, Class, Lists, Population};
use super::rock::Rock;
use super::work::{Work, too_much};
use crate::error::Result;
use crowd::{Candidates, Crowd};
use glam::DVec3;
use rivals::{Judge, Known, Search};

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

/// What is to be expected of a tile at most.
#[derive(Clone, Copy)]
struct Survey {
    /// The candidates that matter to it because of its size.
    load: f64,
    /// Those that matter to any point of it, and the fewest that do.
    rivals: Span,
    /// Whether the density is the same all over it.
    is_even: bool,
}

pub struct Scan<'a> {
    judge: Judge<'a>,
    min_radius: f32,
    /// What is being walked.
    area: Rect,
}

impl<'a> Scan<'a> {
    #[inline]
    pub fn new(level: &'a Level, min_radius: f32, work: &'a Work) -> Self {
        Self { judge: Judge::new(level, work), min_radius, area: Rect::EMPTY }
    }

    /// The usual distance between rocks at density 1: infinite if there are none.
    pub fn spacing(&self) -> f64 {
        self.judge.level.side_holding(1.0, self.min_radius)
    }

    /// The part of an area that rocks can touch.
    fn narrow(&self, area: &Rect) -> Option<Rect> {
        let level = self.judge.level;
        let area = if level.is_3d { *area } else { area.flat() };
        let has_rocks = level.max_generated_radius() >= self.min_radius;
        overlap(&area, &level.density.bounds.grown(self.reach())).filter(|_| has_rocks)
    }

    fn reach(&self) -> f64 {
        f64::from(self.judge.level.max_generated_radius()) + SLACK
    }

    /// The populations that matter to a tile, each with its first class that does, and its density around the tile.
    fn populations(&self, tile: &Rect, work: &Work) -> impl Iterator<Item = (&'a Population, usize, Span)> {
        let level = self.judge.level;
        level.populations_near(&tile.grown(level.margin), work).filter_map(move |population| {
            let first = population.first_class(self.min_radius);
            let zone = tile.grown(population.margin(population.classes[first..].last()?));
            let density = level.density.over(population.plan.index, &zone, work);
            (density.high > 0.0).then_some((population, first, density))
        })
    }

    /// None if it can hold no rock. Out of line, like `place`, to keep the frames of the recursions small.
    #[inline(never)]
    fn survey(&self, tile: &Rect, work: &Work) -> Option<Survey> {
        work.spend(4);
        self.populations(tile, work).fold(None, |sum, (population, first, Span { low, high })| {
            let sum =
                sum.unwrap_or(Survey { load: 0.0, rivals: Span { low: 0.0, high: 0.0 }, is_even: true });
            let ((load, rivals), effort) = (population.load(first, tile.size()), population.effort(high));
            let low_rivals = sum.rivals.low + rivals * low.min(population.full);
            let rivals = Span { low: low_rivals, high: sum.rivals.high + rivals * effort };
            Some(Survey { load: sum.load + load * effort, rivals, is_even: sum.is_even && low == high })
        })
    }

    /// The candidates to be expected in a tile at most. None if it is surely empty.
    pub fn expected(&self, tile: &Rect) -> Result<Option<f64>> {
        self.judge.work.check()?;
        Ok(self.narrow(tile).and_then(|tile| self.survey(&tile, self.judge.work)).map(|survey| survey.load))
    }

    /// Refuses an area with more than about `limit` candidates, without placing any.
    pub fn admit(&self, area: &Rect, visitor: &dyn Visitor, limit: f64) -> Result {
        let (Some(mut area), mut room) = (self.narrow(area), limit) else { return Ok(()) };
        self.estimate(&mut area, visitor, limit, &mut room, &Work::new(ESTIMATE_STEPS))
    }

    fn estimate(
        &self,
        tile: &mut Rect,
        visitor: &dyn Visitor,
        limit: f64,
        room: &mut f64,
        work: &Work,
    ) -> Result {
        work.check()?;
        let Some(survey) = self.survey(tile, work).filter(|_| visitor.wants(tile, self.reach())) else {
            return Ok(());
        };
        // In an overfull level of version 1, even a point has too many rivals around it.
        if survey.rivals.low > limit {
            return too_much();
        }
        if survey.load > limit * GRAIN * if survey.is_even { 256.0 } else { 1.0 } && can_halve(tile) {
            return each_half(tile, |half| self.estimate(half, visitor, limit, room, work));
        }
        *room -= survey.load;
        if *room < 0.0 { too_much() } else { Ok(()) }
    }

    /// Gives each rock that touches the area once.
    pub fn walk(&mut self, area: &Rect, visitor: &mut dyn Visitor) -> Result {
        let Some(mut area) = self.narrow(area) else { return Ok(()) };
        self.area = area;
        self.descend(&mut area, visitor)
    }

    fn descend(&mut self, tile: &mut Rect, visitor: &mut dyn Visitor) -> Result {
        self.judge.work.check()?;
        if !visitor.wants(tile, self.reach()) {
            return Ok(());
        }
        let Some(Survey { load, rivals, .. }) = self.survey(tile, self.judge.work) else { return Ok(()) };
        if load > TILE - rivals.high.min(TILE / 2.0) && can_halve(tile) {
            return each_half(tile, |half| self.descend(half, visitor));
        }
        self.place(tile, visitor)
    }

    #[inline(never)]
    fn place(&mut self, tile: &Rect, out: &mut dyn Visitor) -> Result {
        self.judge.move_to(tile);
        let (judge, level) = (&self.judge, self.judge.level);
        // The tile with its outer edges at infinity. The rocks whose centres it holds are the tile's.
        let own = Rect {
            min: DVec3::select(tile.min.cmpeq(self.area.min), DVec3::NEG_INFINITY, tile.min),
            max: DVec3::select(tile.max.cmpeq(self.area.max), DVec3::INFINITY, tile.max),
        };
        let is_ours = |candidate: &Candidate| {
            own.holds(candidate.position) && tile.touches_ball(candidate.position, candidate.radius.into())
        };
        let centres = |class: &Class| {
            let touching = tile.grown(class.max_radius() + SLACK);
            Rect { min: touching.min.max(own.min), max: touching.max.min(own.max) }
        };
        let with_rivals = |population: &Population, class: &Class| {
            centres(class).grown(population.margin(class) - class.max_radius())
        };

        let mut candidates = Candidates::new();
        if self.gather(tile, &with_rivals, &mut candidates) {
            let by_hand = level.placed.has_any_near(&tile.grown(level.margin + level.margin));
            let mut slices = None;
            let crowd = Crowd::new(judge, &candidates, &with_rivals, by_hand, tile, &mut slices);
            for (index, candidate) in candidates.iter().enumerate() {
                if is_ours(candidate) && crowd.stands(index, true) && !judge.work.is_spent() {
                    out.take(level.population_of(candidate).rock(candidate));
                }
            }
        } else {
            self.each_real(tile, &|_, class| centres(class), None, |candidate| {
                let candidate = &candidate;
                if is_ours(candidate) && judge.stands(candidate) && !judge.work.is_spent() {
                    out.take(level.population_of(candidate).rock(candidate));
                }
                !judge.work.is_spent()
            });
        }
        judge.work.check()
    }

    /// False if they don't fit.
    #[inline(never)]
    fn gather(&self, tile: &Rect, area_of: Known, candidates: &mut Candidates) -> bool {
        self.each_real(tile, area_of, Some(&mut Lists::default()), |candidate| {
            candidates.try_push(candidate).is_ok()
        })
    }

    /// Gives the real candidates in each class's area around a tile. False if `take` or the work stopped it.
    #[inline(always)]
    fn each_real(
        &self,
        tile: &Rect,
        area_of: Known,
        mut lists: Option<&mut Lists>,
        mut take: impl FnMut(Candidate) -> bool,
    ) -> bool {
        for (population, first, around) in self.populations(tile, self.judge.work) {
            for class in first..population.classes.len() {
                let area = area_of(population, &population.classes[class]);
                let density = self.judge.density(population, &area, Some(around));
                let search = Search { population, class, area, density, min_radius: self.min_radius };
                if !self.judge.each(&search, lists.as_deref_mut(), &mut take) {
                    return false;
                }
            }
        }
        true
    }
}

#[inline]
fn overlap(one: &Rect, other: &Rect) -> Option<Rect> {
    one.touches(other).then(|| Rect { min: one.min.max(other.min), max: one.max.min(other.max) })
}

fn can_halve(tile: &Rect) -> bool {
    tile.size().max_element() > 4.0 * SLACK
}

/// Makes the tile its lower half, then its upper half, and then whole again.
#[inline(always)]
fn each_half(tile: &mut Rect, mut visit: impl FnMut(&mut Rect) -> Result) -> Result {
    let (axis, middle) = tile.middle();
    let (least, most) = (tile.min[axis], tile.max[axis]);
    tile.max[axis] = middle;
    visit(tile)?;
    (tile.min[axis], tile.max[axis]) = (middle, most);
    visit(tile)?;
    tile.min[axis] = least;
    Ok(())
}

/// The generated rock that has this id.
pub fn find(level: &Level, id: Id, work: &Work) -> Result<Option<Rock>> {
    let Some((candidate, class, threshold)) = level.candidate(id) else { return Ok(None) };
    let (mut judge, population) = (Judge::new(level, work), level.population_of(&candidate));
    judge.move_to(&Rect::around(candidate.position, candidate.radius.into()));
    let stands = judge.is_real(population, class, candidate.position, threshold) && judge.stands(&candidate);
    work.check()?;
    Ok(stands.then(|| population.rock(&candidate)))
}
