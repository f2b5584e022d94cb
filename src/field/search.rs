//! The nearest rock, and the first along a ray. Both go by bounding circles.

use super::Field;
use super::changes::Filter;
use super::geometry::{Rect, SLACK};
use super::placement::{Scan, Visitor};
use super::rock::{PENDING, Rock};
use crate::error::{Result, fail};
use glam::DVec3;
use std::cell::Cell;

/// A stretch of a ray is halved until its box is expected to hold no more candidates than this.
const STRETCH: f64 = 32.0;

/// The best rock so far, and its distance. Until one is found, the distance is the most that is allowed.
#[derive(Clone, Copy)]
struct Best {
    rock: Option<Rock>,
    distance: f64,
}

impl Best {
    fn offer(&mut self, rock: &Rock, distance: f64) {
        if distance < self.distance
            || distance == self.distance && self.rock.is_none_or(|best| rock.id < best.id)
        {
            *self = Self { rock: Some(*rock), distance };
        }
    }

    /// `is_within` says whether a part of the area that was searched is within a distance.
    fn answer(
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

struct Ray<'a> {
    filter: Filter<'a>,
    origin: DVec3,
    direction: DVec3,
    best: Best,
}

impl Ray<'_> {
    fn bounds(&self, from: f64, to: f64) -> Rect {
        let [from, to] = [from, to].map(|along| Rect::around(self.origin + self.direction * along, SLACK));
        from.union(&to)
    }

    /// How far along it enters the rock's circle.
    fn hit(&self, rock: &Rock) -> Option<f64> {
        let (offset, radius) = (rock.position - self.origin, f64::from(rock.radius));
        let (along, beside) = (self.direction.dot(offset), self.direction.cross(offset).length());
        let half_chord = (beside <= radius).then(|| (radius * radius - beside * beside).sqrt())?;
        (along + half_chord >= 0.0).then_some(along - half_chord)
    }

    fn follow(&mut self, scan: &mut Scan, from: f64, to: f64) -> Result {
        if from > self.best.distance.max(0.0) {
            return Ok(());
        }
        let (bounds, middle) = (self.bounds(from, to), (from + to) / 2.0);
        match scan.expected(&bounds)? {
            None => Ok(()),
            Some(count) if count > STRETCH && to - from > 4.0 * SLACK => {
                self.follow(scan, from, middle)?;
                self.follow(scan, middle, to)
            }
            Some(_) => scan.walk(&bounds, self),
        }
    }
}

impl Visitor for Ray<'_> {
    fn wants(&self, _: &Rect, _: f64) -> bool {
        true
    }

    fn take(&mut self, rock: Rock) {
        if let Some(distance) = self.hit(&rock)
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

    /// `direction` is a unit vector.
    pub fn cast(
        &self,
        origin: DVec3,
        direction: DVec3,
        max_distance: f64,
        min_radius: f32,
    ) -> Result<(Rock, f64)> {
        let (filter, best) = (self.changes.filter(), Best { rock: None, distance: max_distance });
        let mut ray = Ray { filter, origin, direction, best };
        // How far along the ray a part starts, if the ray may cross it within a distance.
        let entry = |part: &Rect, distance: f64| {
            let (offset, half) = (part.centre() - origin, part.size() / 2.0 + SLACK);
            let (along, depth) = (direction.dot(offset), direction.abs().dot(half));
            let is_beside = |axis: DVec3| {
                let across = direction.cross(axis);
                across.dot(offset).abs() > across.abs().dot(half)
            };
            let is_crossed = !DVec3::AXES.into_iter().any(is_beside);
            (is_crossed && along + depth >= 0.0 && along - depth <= distance.max(0.0))
                .then_some(along - depth)
        };
        let reach = Cell::new(max_distance);
        self.each_listed(&|part| entry(part, reach.get()), min_radius, &|_| true, &mut |rock| {
            if let Some(distance) = ray.hit(rock) {
                ray.best.offer(rock, distance);
                reach.set(ray.best.distance);
            }
        });
        let work = self.work(1);
        ray.follow(&mut Scan::new(&self.level, min_radius, &work), 0.0, max_distance)?;
        let area = ray.bounds(0.0, ray.best.distance.max(0.0));
        ray.best.answer(self, &area, &|part, distance| entry(part, distance).is_some())
    }
}
