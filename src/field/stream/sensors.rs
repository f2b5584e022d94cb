//! What a set of sensors makes of a thing at some distance.

use crate::asteroid::Detail;
use crate::check;
use crate::error::Result;
use crate::field::geometry::{Rect, SLACK, WORLD, position};
use crate::field::tree::{Bound, Tree};
use glam::DVec3;
use std::cell::Cell;

/// Up to so many sensors, each thing is measured against all that are near, which lets it rest longer.
const FEW: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Sensor {
    pub position: DVec3,
    /// For each level of detail. The last is the range of detection.
    pub ranges: [f64; Detail::ALL.len()],
}

impl Sensor {
    pub fn range(&self) -> f64 {
        self.ranges[3]
    }

    pub fn check(&self) -> Result {
        position(".position", self.position)?;
        let mut outer = WORLD;
        let names = [".full_range", ".medium_range", ".coarse_range", ".range"];
        for (name, range) in names.into_iter().zip(self.ranges).rev() {
            outer = check::range(name, range, 0.0..=outer)?;
        }
        Ok(())
    }
}

pub struct Reading {
    /// None if no sensor detects it.
    pub detail: Option<Detail>,
    /// To the nearest sensor that detects it, if one does.
    pub distance: f64,
    /// It is too far outside the ranges to be kept.
    pub is_far: bool,
    /// How far the sensors can move before the detail changes, or it becomes far.
    pub slack: f64,
}

/// Where a rectangle is from the sensors.
pub struct Gap {
    /// It is at least this far outside the ranges, and this far outside the stretched ones.
    pub outside: f64,
    pub beyond: f64,
    /// To the nearest sensor, if one is near.
    pub distance: f64,
}

pub struct Sensors {
    pub list: Vec<Sensor>,
    tree: Tree,
    /// A level of detail, once reached, is kept out to this many times its range.
    stretch: f64,
    /// A thing is kept this far beyond that.
    pub keep: f64,
    /// How far beyond that a sensor is looked at. It is more than `keep`.
    fringe: f64,
    /// It grows at least as fast as the edge of any range moves.
    pub travel: f64,
}

impl Sensors {
    pub fn new(hysteresis: f64, keep: f64) -> Self {
        Self {
            list: Vec::new(),
            tree: Tree::default(),
            stretch: 1.0 + hysteresis,
            keep,
            fringe: keep,
            travel: 1.0,
        }
    }

    /// Nothing is due later than `latest`, so the travel need not pass it. Nothing changes if this fails.
    pub fn set(
        &mut self,
        sensors: impl ExactSizeIterator<Item = Sensor> + Clone,
        keep: f64,
        latest: f64,
    ) -> Result {
        let step = |(old, new): (&Sensor, Sensor)| {
            let grown =
                old.ranges.iter().zip(new.ranges).map(|(old, new)| (new - old).abs()).fold(0.0, f64::max);
            old.position.distance(new.position) + grown * self.stretch
        };
        let moved = match sensors.len() == self.list.len() {
            true => self.list.iter().zip(sensors.clone()).map(step).fold(0.0, f64::max),
            false => f64::INFINITY,
        };
        self.list.try_reserve(sensors.len().saturating_sub(self.list.len()))?;
        self.tree.reserve(sensors.len())?;
        self.keep = keep;
        self.list.clear();
        self.list.extend(sensors);
        self.travel = (self.travel + moved).min(latest.max(self.travel)).next_up();
        let lookout = if self.list.len() <= FEW { self.stretch } else { 1.0 / 16.0 };
        self.fringe = 1.5 * self.keep + lookout * self.shortest_range();
        let bound =
            |sensor: &Sensor| Rect::around(sensor.position, sensor.range() * self.stretch + self.fringe);
        self.tree.set(self.list.iter().map(bound).map(Bound::solid))
    }

    pub fn shortest_range(&self) -> f64 {
        self.list.iter().map(Sensor::range).reduce(f64::min).unwrap_or(0.0)
    }

    /// Touches every thing that is not far.
    pub fn bounds(&self) -> Rect {
        let around = |it: &Sensor| Rect::around(it.position, it.range() * self.stretch + self.keep + SLACK);
        self.list.iter().fold(Rect::EMPTY, |bounds, sensor| bounds.union(&around(sensor)))
    }

    /// The travel at which something with this slack needs another look: a little early, for the rounding of distances.
    #[inline]
    pub fn due(&self, slack: f64) -> f64 {
        (self.travel + slack * (1.0 - 1e-9) - 1e-9 * self.fringe).next_down()
    }

    pub fn is_far(&self, bounds: &Rect) -> bool {
        !self.reach(bounds, self.keep)
    }

    pub fn gap(&self, rect: &Rect) -> Gap {
        let mut gap = Gap { outside: self.fringe, beyond: self.fringe, distance: f64::MAX };
        self.near(rect, |sensor| {
            let distance = rect.distance(sensor.position);
            gap.outside = gap.outside.min(distance - sensor.range());
            gap.beyond = gap.beyond.min(distance - sensor.range() * self.stretch);
            gap.distance = gap.distance.min(distance);
        });
        gap
    }

    #[inline]
    fn near(&self, bounds: &Rect, mut visit: impl FnMut(&Sensor)) {
        self.tree.visit(|bound| bound.rect.touches(bounds), |index| visit(&self.list[index]));
    }

    /// Whether a rectangle is no more than `beyond` outside a sensor's stretched range.
    pub fn reach(&self, bounds: &Rect, beyond: f64) -> bool {
        let mut found = false;
        self.near(&bounds.grown((beyond - self.fringe).max(0.0)), |sensor| {
            found |= bounds.touches_ball(sensor.position, sensor.range() * self.stretch + beyond);
        });
        found
    }

    /// `had` is the thing's level of detail so far.
    #[inline]
    pub fn read(&self, bounds: &Rect, had: Option<Detail>, distance: impl Fn(DVec3) -> f64) -> Reading {
        // How far the thing is outside each range, and outside each stretched one.
        let (mut outside, mut beyond, mut nearest) = ([self.fringe; 4], [self.fringe; 4], f64::MAX);
        self.near(bounds, |sensor| {
            let distance = distance(sensor.position);
            for (detail, range) in sensor.ranges.into_iter().enumerate() {
                outside[detail] = outside[detail].min(distance - range);
                beyond[detail] = beyond[detail].min(distance - range * self.stretch);
            }
            if distance <= sensor.range() * self.stretch {
                nearest = nearest.min(distance);
            }
        });
        let excess = |detail: Detail, had: Option<Detail>| {
            (if had.is_some_and(|had| had <= detail) { beyond } else { outside })[detail as usize]
        };
        let detail = Detail::ALL.into_iter().find(|&detail| excess(detail, had) <= 0.0);
        let slack = Detail::ALL.into_iter().map(|other| excess(other, detail).abs()).fold(f64::MAX, f64::min);
        let (is_far, slack) = (beyond[3] > self.keep, slack.min((self.keep - beyond[3]).abs()));
        if nearest == f64::MAX && had.is_some() {
            nearest = self.nearest(bounds, &distance);
        }
        Reading { detail, distance: if nearest > 0.0 { nearest } else { 0.0 }, is_far, slack }
    }

    pub fn distance_to(&self, rect: &Rect) -> f64 {
        self.nearest(rect, &|point| rect.distance(point))
    }

    fn nearest(&self, bounds: &Rect, distance: &dyn Fn(DVec3) -> f64) -> f64 {
        let best = Cell::new(f64::MAX);
        self.tree.visit(
            |bound| bound.rect.gap(bounds) <= best.get(),
            |index| best.set(best.get().min(distance(self.list[index].position))),
        );
        best.get()
    }
}
