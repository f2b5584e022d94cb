//! Where a mesh has its stations: at the points of its sampling, and at each corner and key.

use super::keys::Keys;
use super::stepper::Stepper;
use crate::curve::path::{Kink, Spot, Stretch};
use crate::math::spacing::EvenSteps;
use std::cell::Cell;
use std::iter::Peekable;

/// The most stations that a tolerance may add.
pub const MAX_STEPS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    /// Before it and after it. Unless `is_found`, only their distances are set.
    pub sides: [Spot; 2],
    pub is_found: bool,
    /// How far along the stretch it is. At a key, it is exactly the key's.
    pub share: f64,
    /// It has a kink or a key, so its sides may differ.
    pub is_break: bool,
    pub is_sharp: bool,
    pub is_first: bool,
    pub is_last: bool,
}

#[derive(Clone)]
pub struct Marks<'a, Kinks: Iterator<Item = Kink>, Places: Iterator<Item = f64>> {
    pub stretch: Stretch<'a>,
    pub keys: Keys<'a>,
    pub kinks: Peekable<Kinks>,
    /// Those of the keys.
    pub places: Peekable<Places>,
    /// With a tolerance, these are just the two ends.
    pub even: EvenSteps,
    pub stepper: Option<Stepper<'a>>,
    /// Set if the stepper has made too many steps. The marks then end early.
    pub overflowed: &'a Cell<bool>,
    pub progress: Progress,
}

#[derive(Clone, Copy, Default)]
pub struct Progress {
    last: Option<Mark>,
    even: u64,
    steps: u32,
}

impl<Kinks: Iterator<Item = Kink>, Places: Iterator<Item = f64>> Marks<'_, Kinks, Places> {
    fn plain(&self, distance: f64) -> Mark {
        let share = self.stretch.share(distance).max(self.progress.last.map_or(0.0, |last| last.share));
        Mark { sides: [Spot { distance, ..Spot::default() }; 2], share, ..Mark::default() }
    }

    /// The step that must come before a mark, if it is too far.
    fn step_towards(&mut self, mark: &mut Mark) -> Option<Mark> {
        let (stepper, stretch) = (self.stepper.as_mut()?, &self.stretch);
        if !mark.is_found {
            (mark.sides, mark.is_found) = ([stretch.path.spot(mark.sides[0].distance); 2], true);
        }
        let last = self.progress.last?;
        let span = self.keys.span(last.share, 1);
        let width = |spot: &Spot| span.width(stretch.share(spot.distance))[0] * stretch.path.width(spot)[0];
        let spot = stepper.step(&last.sides[1], mark.sides[0], &width)?;
        self.progress.steps += 1;
        let is_last = self.progress.steps >= MAX_STEPS;
        self.overflowed.set(self.overflowed.get() || is_last);
        let step = self.plain(spot.distance);
        Some(Mark {
            sides: [spot; 2],
            is_found: true,
            is_last,
            share: step.share.min(mark.share.next_down()).max(last.share),
            ..step
        })
    }
}

impl<Kinks: Iterator<Item = Kink>, Places: Iterator<Item = f64>> Iterator for Marks<'_, Kinks, Places> {
    type Item = Mark;

    #[inline]
    fn next(&mut self) -> Option<Mark> {
        if self.progress.last.is_some_and(|last| last.is_last) {
            return None;
        }
        // The next of the three, with those of the others that are at the same place.
        let (stretch, even) = (self.stretch, self.even.at(self.progress.even));
        let key = self.places.peek().map(|&share| (stretch.from + share * stretch.length(), share));
        let kink = self.kinks.peek().copied();
        let nearest =
            even.min(key.map_or(even, |key| key.0)).min(kink.map_or(even, |kink| kink.sides[0].distance));
        let kink = kink.filter(|kink| kink.sides[0].distance <= nearest + stretch.slack());
        let reach = kink.map_or(nearest, |kink| kink.sides[1].distance) + stretch.slack();
        let key = key.filter(|key| key.0 <= reach);

        let mut mark = self.plain(if even <= reach { even } else { nearest });
        mark.is_first = self.progress.last.is_none();
        if let Some(Kink { sides, is_sharp }) = kink {
            mark = Mark { sides, is_found: true, is_sharp, ..mark };
        }
        mark.share = key.map_or(mark.share, |key| key.1);
        mark.is_break = kink.is_some() || key.is_some();
        if let Some(step) = self.step_towards(&mut mark) {
            self.progress.last = Some(step);
            return Some(step);
        }
        self.kinks.next_if(|_| kink.is_some());
        self.places.next_if(|_| key.is_some());
        if even <= reach {
            self.progress.even += 1;
            mark.is_last = self.progress.even == self.even.count;
            while kink.is_some()
                && self.progress.even + 1 < self.even.count
                && self.even.at(self.progress.even) <= reach
            {
                self.progress.even += 1;
            }
        }
        if mark.is_last && stretch.length() == 0.0 {
            mark.share = 1.0;
        }
        self.progress.last = Some(mark);
        Some(mark)
    }
}
