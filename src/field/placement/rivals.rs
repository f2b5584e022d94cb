//! Which candidates are real, and which of those stand.

use super::overlap;
use crate::field::density::Span;
use crate::field::geometry::{Rect, SLACK};
use crate::field::level::Level;
use crate::field::population::{Candidate, Class, Kind, Lists, Point, Population};
use crate::field::work::Work;
use glam::DVec3;
use std::cell::Cell;

/// The longest chain of ever larger rivals that is followed. A query that meets a longer one is refused. One full
/// population has chains of about 8, and eight in one place have chains of 20 to 30.
const MAX_DEPTH: u32 = 32;

/// The classes for which it is noted where their points start, over all populations.
const NOTES: usize = 256;
const UNKNOWN: u8 = u8::MAX;

const VERDICTS: usize = 1024;

pub struct Judge<'a> {
    pub level: &'a Level,
    pub work: &'a Work,
    /// Around the tiles that were placed last.
    zone: Rect,
    /// For each class, how many of its sparsest grids have no point near the zone.
    empty_grids: [Cell<u8>; NOTES],
    /// The keys of some rivals that were judged, each with its verdict in the lowest bit.
    verdicts: [Cell<u64>; VERDICTS],
    depth: Cell<u32>,
}

/// The real candidates of one class whose centres are in an area.
pub struct Search<'a> {
    pub population: &'a Population,
    pub class: usize,
    pub area: Rect,
    pub density: Span,
    pub min_radius: f32,
}

/// Where the real candidates of a class have been dealt with already.
pub type Known<'a> = &'a dyn Fn(&Population, &Class) -> Rect;

impl<'a> Judge<'a> {
    #[inline]
    pub fn new(level: &'a Level, work: &'a Work) -> Self {
        let empty_grids = [const { Cell::new(UNKNOWN) }; NOTES];
        Self {
            level,
            work,
            zone: Rect::EMPTY,
            empty_grids,
            verdicts: [const { Cell::new(0) }; VERDICTS],
            depth: Cell::new(0),
        }
    }

    /// Says where the next searches will be.
    pub fn move_to(&mut self, tile: &Rect) {
        if !contains(&self.zone, tile) {
            self.zone = tile.grown(2.0 * tile.size().max_element());
            self.empty_grids.fill(Cell::new(UNKNOWN));
        }
    }

    /// How many of a class's grids a search need not look at.
    #[inline]
    fn grids_to_skip(&self, search: &Search) -> usize {
        let (population, class) = (search.population, &search.population.classes[search.class]);
        let zone = self.zone.grown(3.0 * population.margin(class));
        let note =
            self.empty_grids.get(self.level.class_offsets[population.plan.index as usize] + search.class);
        let Some(note) = note.filter(|_| contains(&zone, &search.area)) else { return 0 };
        if note.get() == UNKNOWN {
            note.set(empty_grids(class, &zone));
        }
        note.get().into()
    }

    /// With `lists`, it works in bulk. False if `take` or the work that was left stopped it.
    #[inline(always)]
    pub fn each(
        &self,
        search: &Search,
        mut lists: Option<&mut Lists>,
        mut take: impl FnMut(Candidate) -> bool,
    ) -> bool {
        let (population, class) = (search.population, &search.population.classes[search.class]);
        let [surely, maybe] = [search.density.low, search.density.high].map(|it| population.limit(class, it));
        let Some(area) = overlap(&search.area, &population.plan.bounds.grown(SLACK)) else { return true };
        for grid in class.grids[self.grids_to_skip(search)..].iter().take_while(|grid| grid.from < maybe) {
            let is_real = |point: &Point| {
                point.threshold < surely || self.is_real(population, class, point.position, point.threshold)
            };
            let mut offer = |points: &[Point]| {
                for point in points.iter().filter(|point| is_real(point)) {
                    let candidate = population.candidate(class, grid, point);
                    if candidate.radius >= search.min_radius && !take(candidate) {
                        return false;
                    }
                }
                true
            };
            let is_whole = match lists.as_deref_mut() {
                Some(lists) => grid.each_in_bulk(&area, maybe, self.work, lists, offer),
                None => grid.each(&area, maybe, self.work, |point| offer(std::slice::from_ref(point))),
            };
            if !is_whole {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    pub fn is_real(&self, population: &Population, class: &Class, place: DVec3, threshold: f64) -> bool {
        threshold < population.limit(class, self.level.density.of(population.plan.index, place, self.work))
    }

    /// The room that two candidates need between them: the smaller of their populations' gaps.
    #[inline]
    pub fn gap(&self, one: &Candidate, other: &Candidate) -> f64 {
        let [one, other] = [one, other].map(|it| self.level.population_of(it).plan.recipe.gap);
        one.min(other)
    }

    /// Whether a real candidate keeps smaller ones away. `stands` says whether it is a rock.
    #[inline]
    pub fn takes_room(&self, rival: &Candidate, stands: impl FnOnce() -> bool) -> bool {
        let verdict = &self.verdicts[(rival.key >> 32) as usize % VERDICTS];
        if self.level.kind == Kind::Version1 {
            return true;
        } else if verdict.get() ^ rival.key < 2 {
            return verdict.get() & 1 == 1;
        } else if self.depth.get() == MAX_DEPTH {
            self.work.spend(i64::MAX);
            return true;
        }
        self.depth.set(self.depth.get() + 1);
        let stands = stands();
        self.depth.set(self.depth.get() - 1);
        verdict.set(rival.key & !1 | u64::from(stands));
        stands
    }

    /// Decides for one real candidate alone. The answer means nothing once the work is spent.
    pub fn stands(&self, candidate: &Candidate) -> bool {
        !self.meets_placed(candidate) && !self.is_beaten(candidate, &|_, _| Rect::EMPTY)
    }

    /// By a rival that is not among the known ones.
    #[inline(never)]
    pub fn is_beaten(&self, candidate: &Candidate, known: Known) -> bool {
        let (own_gap, min_radius) = (self.level.population_of(candidate).plan.recipe.gap, candidate.radius);
        let around = Rect::around(candidate.position, f64::from(min_radius) + own_gap + SLACK);
        let widest = around.grown(self.level.max_generated_radius().into());
        self.level.populations_near(&widest, self.work).any(|population| {
            let (classes, mut outer) = (&population.classes, None);
            (population.first_class(min_radius)..classes.len()).rev().any(|class| {
                let (area, known) =
                    (around.grown(classes[class].max_radius()), known(population, &classes[class]));
                if contains(&known, &area) {
                    return false;
                }
                let density = *outer.insert(self.density(population, &area, outer));
                !self.each(&Search { population, class, area, density, min_radius }, None, |rival| {
                    !rival.beats(candidate, self.gap(&rival, candidate))
                        || known.holds(rival.position)
                        || !self.takes_room(&rival, || self.stands(&rival))
                })
            })
        })
    }

    /// Over an area. `outer` is that of an area around it, which will do if it is nearly even.
    #[inline]
    pub fn density(&self, population: &Population, area: &Rect, outer: Option<Span>) -> Span {
        let outer = outer.filter(|span| span.high - span.low <= span.high / 8.0);
        outer.unwrap_or_else(|| self.level.density.over(population.plan.index, area, self.work))
    }

    #[inline(never)]
    pub fn meets_placed(&self, candidate: &Candidate) -> bool {
        let gap = self.level.population_of(candidate).plan.recipe.gap;
        let area = Rect::around(candidate.position, f64::from(candidate.radius) + gap);
        let met = Cell::new(false);
        self.level.placed.each(&|bounds| !met.get() && bounds.touches(&area), &mut |rock| {
            self.work.spend(1);
            met.set(met.get() || candidate.is_within(gap, rock.position, rock.radius));
        });
        met.get()
    }
}

#[inline(never)]
fn empty_grids(class: &Class, zone: &Rect) -> u8 {
    // A zone of many cells is taken to have points.
    class.grids.iter().take_while(|grid| grid.each(zone, f64::MAX, &Work::new(64), |_| false)).count() as u8
}

#[inline]
fn contains(outer: &Rect, inner: &Rect) -> bool {
    (outer.min.cmple(inner.min) & inner.max.cmplt(outer.max)).all()
}
