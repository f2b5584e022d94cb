//! The nearest rock, by its bounding circle or sphere.

use super::Field;
use super::changes::Filter;
use super::geometry::{Rect, SLACK};
use super::placement::{Scan, Visitor};
use super::rock::{PENDING, Rock};
use crate::error::{Result, fail};
use glam::DVec3;
use std::cell::Cell;

/// The best rock so far, and its distance. Until one is found, the distance is the most that is allowed.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub rock: Option<Rock>,
    pub distance: f64,
}

impl Best {
    /// Returns whether the rock is now the best.
    pub fn offer(&mut self, rock: &Rock, distance: f64) -> bool {
        let is_better = distance < self.distance
            || distance == self.distance && self.rock.is_none_or(|best| rock.id < best.id);
        if is_better {
            *self = Self { rock: Some(*rock), distance };
        }
        is_better
    }

    /// `is_within` says whether a part of the area that was searched is within a distance.
    pub fn answer(
        self,
        field: &Field,
        area: &Rect,
        is_within: &dyn Fn(&Rect, f64) -> bool,
    ) -> Result<(Rock, f64)> {
        let (distance, mut pending) = (if self.distance > 0.0 { self.distance } else { 0.0 }, None);
        field.changes.sectors.each_pending(area, &|part| is_within(part, distance), &mut |sector| {
            pending = Some(sector);
            false
        });
        if field.changes.sectors.may_be_pending() {
            field.level.placed.each(&|part| part.touches(area) && is_within(part, distance), &mut |rock| {
                if is_within(&rock.bounds(), distance) {
                    pending = pending.or_else(|| field.changes.awaited_for(rock.id));
                }
            });
        }
        match (self.rock, pending) {
            (Some(rock), _) => {
                Ok((Rock { flags: rock.flags | pending.map_or(0, |_| PENDING), ..rock }, distance))
            }
            (None, None) => fail!(NotFound, "no rock is within max_distance, which is {distance:?}"),
            (None, Some(sector)) => {
                fail!(Pending, "no rock is within max_distance so far, but {sector} is pending")
            }
        }
    }
}

struct Probe<'a> {
    filter: Filter<'a>,
    point: DVec3,
    best: Best,
    /// Whether any rock will do.
    takes_any: bool,
}

impl Visitor for Probe<'_> {
    fn wants(&self, part: &Rect, reach: f64) -> bool {
        !(self.takes_any && self.best.rock.is_some())
            && part.distance(self.point) <= self.best.distance + reach
    }

    fn take(&mut self, rock: Rock) {
        let distance = rock.distance(self.point);
        if distance <= self.best.distance
            && let Some(rock) = self.filter.apply(rock)
        {
            self.best.offer(&rock, distance);
        }
    }
}

impl Field {
    /// Doubles a circle until it holds a rock, and then bisects its radius. A circle that reaches from empty
    /// space far into a belt is thus never scanned whole.
    pub fn nearest(&self, point: DVec3, max_distance: f64, min_radius: f32) -> Result<(Rock, f64)> {
        let work = self.work(1);
        let mut scan = Scan::new(&self.level, min_radius, &work);
        let answer = |best: Best| {
            let area = Rect::around(point, best.distance.max(0.0) + SLACK);
            best.answer(self, &area, &|part, distance| part.touches_ball(point, distance))
        };
        let step = scan.spacing().min(self.level.sector_size);
        // No rock is within `clear`.
        let (mut clear, mut best) = (0.0, Best { rock: None, distance: max_distance });
        loop {
            let radius = match best.rock {
                None => best.distance.min(2.0 * clear + step),
                Some(_) if best.distance - clear > step => (clear + best.distance) / 2.0,
                Some(_) => best.distance,
            };
            let takes_any = radius - clear > step;
            let (filter, none) = (self.changes.filter(), Best { rock: None, distance: radius });
            let mut probe = Probe { filter, point, best: none, takes_any };
            let bounds = Rect::around(point, radius.max(0.0) + SLACK);
            work.spend(1);
            scan.walk(&bounds, &mut probe)?;
            let reach = Cell::new(probe.best.distance);
            let rank =
                |part: &Rect| Some(part.distance(point)).filter(|&it| it <= reach.get().max(0.0) + SLACK);
            self.each_listed(&rank, min_radius, &|_| true, &mut |rock| {
                probe.best.offer(rock, rock.distance(point));
                reach.set(probe.best.distance);
            });
            match probe.best.rock {
                Some(_) if takes_any => best = probe.best,
                Some(_) => return answer(probe.best),
                None if radius >= best.distance => return answer(best),
                None => clear = radius,
            }
        }
    }
}
