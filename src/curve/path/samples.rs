//! The distances at which a stretch of a path is sampled.

use super::Path;
use super::simplify::Simplifier;
use crate::error::Result;
use crate::math::spacing::{EvenSteps, Spacing};
use glam::Vec3;
use std::mem::MaybeUninit;

#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub path: &'a Path,
    /// On a closed path, `from` is in the first lap and `to` may be in the second.
    pub from: f64,
    pub to: f64,
    /// Whether it goes right round a closed path.
    pub whole_loop: bool,
}

pub struct Samples<'a> {
    pub path: &'a Path,
    from: f64,
    to: f64,
    whole_loop: bool,
    pub count: u64,
    steps: Steps<'a>,
}

#[derive(Clone)]
enum Steps<'a> {
    Even(EvenSteps),
    ByTolerance(Simplifier<'a>),
}

impl Path {
    /// `from` is at most `to`. An open path clamps them; a closed one wraps them and allows one lap.
    pub fn stretch(&self, from: f64, to: f64) -> Stretch<'_> {
        let length = self.length();
        let whole_loop = self.closed && to - from >= length;
        let (from, to) = if self.closed {
            let start = self.wrap(super::Wrap::Loop, from).0;
            (start, start + (to - from).min(length))
        } else {
            (from.clamp(0.0, length), to.clamp(0.0, length))
        };
        Stretch { path: self, from, to, whole_loop }
    }
}

impl Stretch<'_> {
    pub fn length(&self) -> f64 {
        self.to - self.from
    }

    /// How far along it a distance is, from 0 to 1.
    #[inline]
    pub fn share(&self, distance: f64) -> f64 {
        if self.to > self.from { ((distance - self.from) / self.length()).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// Refuses a tolerance that the line itself may need too many points for.
    pub fn check_tolerance(&self, tolerance: f64, longest: f64) -> Result {
        Simplifier::new(self.path, self.from, self.to, tolerance, longest).map(drop)
    }
}

impl<'a> Samples<'a> {
    pub fn new(Stretch { path, from, to, whole_loop }: Stretch<'a>, spacing: Spacing) -> Result<Self> {
        let steps = match spacing {
            Spacing::Count(count) => Steps::Even(EvenSteps::by_count(from, to, count)),
            Spacing::Gap { gap, with_end } => Steps::Even(EvenSteps::by_gap(from, to, gap, with_end)),
            Spacing::Tolerance { tolerance, longest } => {
                Steps::ByTolerance(Simplifier::new(path, from, to, tolerance, longest)?)
            }
        };
        let count = match &steps {
            Steps::Even(steps) => steps.count,
            Steps::ByTolerance(simplifier) => simplifier.clone().count() as u64,
        };
        Ok(Self { path, from, to, whole_loop, count, steps })
    }

    /// Fills as many of the points as there are slots.
    pub fn points(&self, points: &mut [MaybeUninit<Vec3>]) {
        let (mut each, limit) = (self.on_path(), self.to.min(self.path.length()));
        self.path.points(points, |first, distances| match &self.steps {
            // Most batches are plain steps: they hold neither the end nor the seam.
            Steps::Even(steps) if steps.at((first + distances.len()) as u64) < limit => {
                let mut index = first as i64 as f64;
                for distance in distances {
                    (*distance, index) = (steps.from + index * steps.gap, index + 1.0);
                }
            }
            Steps::Even(steps) => (first as u64..)
                .zip(distances)
                .for_each(|(index, distance)| *distance = self.in_one_lap(steps.at(index))),
            Steps::ByTolerance(_) => {
                distances.iter_mut().zip(&mut each).for_each(|(distance, next)| *distance = next)
            }
        });
    }

    /// The `count` distances, each brought into the path's one lap. A whole loop ends exactly where it began.
    #[inline]
    pub fn on_path(&self) -> impl Iterator<Item = f64> {
        let mut steps = self.steps.clone();
        (0..self.count).map(move |index| {
            self.in_one_lap(match &mut steps {
                Steps::Even(steps) => steps.at(index),
                Steps::ByTolerance(simplifier) => simplifier.next().unwrap_or(self.to),
            })
        })
    }

    #[inline]
    fn in_one_lap(&self, distance: f64) -> f64 {
        match distance - self.path.length() {
            ..=0.0 => distance,
            _ if self.whole_loop && distance == self.to => self.from,
            beyond => beyond.min(self.path.length()),
        }
    }
}
