//! The first rock that a ray, or a circle that moves along one, really touches.

use super::Field;
use super::changes::Filter;
use super::geometry::{Rect, SLACK};
use super::placement::{Scan, Visitor};
use super::rock::{Id, Rock};
use super::search::Best;
use super::work::Work;
use crate::error::Result;
use glam::DVec3;
use std::cell::Cell;

/// A stretch of a ray is halved until its box is expected to hold no more candidates than this.
const STRETCH: f64 = 32.0;

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: DVec3,
    /// Of length 1.
    pub direction: DVec3,
    /// Of the circle, or 0.
    pub radius: f64,
    pub max_distance: f64,
}

/// Which rocks a cast can hit.
#[derive(Clone, Copy, Default)]
pub struct Targets {
    pub min_radius: f32,
    pub ignored: Id,
    pub style: Option<u32>,
    /// A rock's tag must equal `tag` in these bits.
    pub tag_mask: u32,
    pub tag: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Touch {
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
}

impl Targets {
    fn has(&self, rock: &Rock) -> bool {
        rock.id != self.ignored
            && (rock.tag ^ self.tag) & self.tag_mask == 0
            && self.style.is_none_or(|style| style == rock.style)
    }
}

impl Ray {
    fn bounds(&self, from: f64, to: f64) -> Rect {
        let around = |along: f64| Rect::around(self.origin + self.direction * along, self.radius + SLACK);
        around(from).union(&around(to))
    }

    /// How far along it reaches a rock's bounding circle or sphere.
    fn arrival(&self, rock: &Rock) -> Option<f64> {
        // An outline's points may be a rounding error beyond the radius.
        let (offset, radius) = (rock.position - self.origin, f64::from(rock.radius) * 1.001 + self.radius);
        let chord = radius * radius - self.direction.cross(offset).length_squared();
        let (along, half) = (self.direction.dot(offset), (chord >= 0.0).then(|| chord.sqrt())?);
        (along + half >= 0.0).then_some((along - half).max(0.0))
    }

    /// How far along a box starts, if the ray may cross it within a distance.
    fn entry(&self, part: &Rect, distance: f64) -> Option<f64> {
        let (offset, half) = (part.centre() - self.origin, part.size() / 2.0 + self.radius + SLACK);
        let is_beside = |axis: DVec3| {
            let across = self.direction.cross(axis);
            across.dot(offset).abs() > across.abs().dot(half)
        };
        let (along, depth) = (self.direction.dot(offset), self.direction.abs().dot(half));
        let is_crossed = !DVec3::AXES.into_iter().any(is_beside) && along + depth >= 0.0;
        Some(along - depth).filter(|&entry| is_crossed && entry <= distance)
    }
}

struct Cast<'a> {
    field: &'a Field,
    filter: Filter<'a>,
    ray: Ray,
    targets: &'a Targets,
    time: f64,
    work: &'a Work,
    best: Best,
    touch: Touch,
}

impl Cast<'_> {
    /// Where to start on a rock, if it may be the first.
    fn start(&self, rock: &Rock) -> Option<f64> {
        self.ray.arrival(rock).filter(|&start| start <= self.best.distance && self.targets.has(rock))
    }

    fn try_rock(&mut self, rock: &Rock, start: f64) {
        // From close by, the rock's frame loses no precision to a long ray.
        let origin = self.ray.origin - rock.position + self.ray.direction * start;
        let near = Ray { origin, max_distance: self.best.distance - start, ..self.ray };
        if !self.work.is_spent()
            && let Some(touch) = self.field.touch(rock, &near, self.time, self.work)
            && self.best.offer(rock, start + touch.distance)
        {
            self.touch = Touch { point: rock.position + touch.point, ..touch };
        }
    }

    fn follow(&mut self, scan: &mut Scan, from: f64, to: f64) -> Result {
        if from > self.best.distance {
            return Ok(());
        }
        let (bounds, middle) = (self.ray.bounds(from, to), (from + to) / 2.0);
        match scan.expected(&bounds)? {
            None => Ok(()),
            Some(count) if count > STRETCH && to - from > (4.0 * SLACK).max(2.0 * self.ray.radius) => {
                self.follow(scan, from, middle)?;
                self.follow(scan, middle, to)
            }
            Some(_) => scan.walk(&bounds, self),
        }
    }
}

impl Visitor for Cast<'_> {
    fn wants(&self, _: &Rect, _: f64) -> bool {
        true
    }

    fn take(&mut self, rock: Rock) {
        if let Some(start) = self.start(&rock)
            && let Some(rock) = self.filter.apply(rock)
        {
            self.try_rock(&rock, start);
        }
    }
}

impl Field {
    /// The rocks are turned as they are after `time` seconds.
    pub fn cast(&self, ray: Ray, targets: &Targets, time: f64) -> Result<(Rock, Touch)> {
        let (filter, work, reach) = (self.changes.filter(), &self.work(1), Cell::new(ray.max_distance));
        let (best, touch) = (Best { rock: None, distance: ray.max_distance }, Touch::default());
        let mut cast = Cast { field: self, filter, ray, targets, time, work, best, touch };
        self.each_listed(&|part| ray.entry(part, reach.get()), targets.min_radius, &|_| true, &mut |rock| {
            if let Some(start) = cast.start(rock) {
                cast.try_rock(rock, start);
                reach.set(cast.best.distance);
            }
        });
        cast.follow(&mut Scan::new(&self.level, targets.min_radius, work), 0.0, ray.max_distance)?;
        work.check()?;
        let is_within = |part: &Rect, distance: f64| ray.entry(part, distance).is_some();
        let (rock, distance) = cast.best.answer(self, &ray.bounds(0.0, cast.best.distance), &is_within)?;
        Ok((rock, Touch { distance, ..cast.touch }))
    }
}
