//! Launch velocities that hit a target.
//!
//! Each way of aiming has a closed form, which is tried first, and a search that flies shots and serves every other case.

mod arcs;
mod batch;
mod clear;
mod closed;
mod cone;
mod family;
mod fan;
mod grenade;
mod lanes;
mod reach;
mod search;
mod slingshot;
mod spread;
mod target;
mod way;

pub use batch::{Job, aim_many};
pub use clear::{Goal, Refusal, Wish};
pub use grenade::{Grenade, GrenadeSearch};
pub use spread::Spread;
pub use target::{Route, Target, on_legs};

use super::engine::Motion;
use super::model::Model;
use crate::error::Error;
use arrayvec::ArrayVec;
use closed::Closed;
use family::Family;
use glam::DVec3;
use search::Search;
use std::cell::Cell;

/// The most launches at one speed that can hit a target with a constant velocity, if there are no forces.
pub const MAX_SHOTS: usize = 5;

/// The most sub-steps in a flight that a search tries, and in all of one search's flights.
const MAX_FLIGHT_STEPS: u32 = 100_000;
const MAX_SEARCH_STEPS: u32 = 4_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Shot {
    pub velocity: DVec3,
    pub time: f64,
    pub impact: DVec3,
    /// It is only the closest attempt.
    pub misses: bool,
}

/// Why there is no shot. It is a normal answer, so it costs no message until one is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoShot {
    OutOfReach,
    Capped,
    LobTooLong,
    GaveUp,
}

pub type Answer = Result<Shot, NoShot>;

/// The shots at one speed, quickest first.
#[derive(Clone, Default)]
pub struct Shots {
    pub all: ArrayVec<Shot, MAX_SHOTS>,
    /// The longest flight that hits is past the time limit.
    lob_is_later: bool,
    /// The search ran out of work before the time limit.
    gave_up: bool,
}

/// Which of the shots at one speed to take.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The slowest shot, and not the quickest.
    pub high_arc: bool,
    /// If the target is out of reach, the shot that comes nearest.
    pub or_closest: bool,
}

#[derive(Clone, Copy)]
pub struct Aim<'a> {
    pub model: &'a Model,
    pub muzzle: Motion,
    /// The body starts this far from the muzzle, in the direction of its launch.
    pub barrel: f64,
    pub target: Target<'a>,
    pub max_time: f64,
    /// Counts the sub-steps of a whole batch's searches.
    pub tally: Option<&'a Cell<u32>>,
}

impl From<NoShot> for Error {
    fn from(miss: NoShot) -> Self {
        Self::NoSolution.because(match miss {
            NoShot::OutOfReach => format_args!("the target is out of reach"),
            NoShot::Capped => {
                format_args!("the speed cap, physics.max_speed or physics.max_translation, puts the target out of reach")
            }
            NoShot::LobTooLong => format_args!("the high arc takes longer than max_time"),
            NoShot::GaveUp => format_args!("no shot was found within the search's limit on work; try a shorter max_time"),
        })
    }
}

impl Shots {
    #[inline]
    pub fn choose(&self, high_arc: bool) -> Answer {
        match if high_arc { self.all.last() } else { self.all.first() } {
            Some(_) if high_arc && self.lob_is_later => Err(NoShot::LobTooLong),
            Some(&shot) if !(high_arc && self.gave_up) => Ok(shot),
            _ if self.gave_up => Err(NoShot::GaveUp),
            _ => Err(NoShot::OutOfReach),
        }
    }
}

/// Where a body starts. `launch` is relative to the muzzle.
#[inline]
pub fn barrel_tip(muzzle: DVec3, barrel: f64, launch: DVec3) -> DVec3 {
    muzzle + if barrel == 0.0 { DVec3::ZERO } else { launch.normalize_or_zero() * barrel }
}

impl<'a> Aim<'a> {
    #[inline]
    pub fn new(model: &'a Model, muzzle: Motion, target: Motion, max_time: f64) -> Self {
        Self { model, muzzle, barrel: 0.0, target: Target::steady(target), max_time, tally: None }
    }

    /// Where the body starts and how it moves, for a launch that is relative to the muzzle.
    #[inline]
    pub fn start(&self, launch: DVec3) -> Motion {
        let position = barrel_tip(self.muzzle.position, self.barrel, launch);
        Motion { position, velocity: self.muzzle.velocity + launch }
    }

    #[inline]
    fn closed(&self) -> Option<Closed<'a>> {
        (self.model.forces.is_none() && self.barrel == 0.0 && self.target.is_steady())
            .then(|| Closed::new(self.model, self.muzzle, self.target.motion, self.max_time))
    }

    /// The closed form's answer, or else the search's.
    #[inline]
    fn solve(&self, closed: impl FnOnce(Closed) -> Answer, search: impl FnOnce() -> Answer) -> Answer {
        match self.closed().map(closed) {
            Some(Err(NoShot::Capped)) => search().map_err(|_| NoShot::Capped),
            Some(answer) => answer,
            None => search(),
        }
    }

    /// The last time that a search looks at.
    fn horizon(&self) -> f64 {
        let is_stepped = self.model.forces.is_some() || self.model.physics.max_speed.is_finite();
        let longest = f64::from(MAX_FLIGHT_STEPS / self.model.physics.sub_steps) * self.model.time_step();
        self.max_time
            .min(if is_stepped { longest } else { f64::MAX })
            .min(self.target.route.map_or(f64::MAX, |it| it.end))
    }

    fn shot(&self, launch: DVec3, time: f64) -> Answer {
        // A search leaves a trace in the axis that a 2D game doesn't have.
        let launch =
            DVec3::select(launch.abs().cmplt(DVec3::splat(2e-8 * launch.length())), DVec3::ZERO, launch);
        let (velocity, impact) = (self.muzzle.velocity + launch, self.target.at(time).position);
        let is_finite = velocity.as_vec3().is_finite() && impact.as_vec3().is_finite();
        is_finite.then_some(Shot { velocity, time, impact, misses: false }).ok_or(NoShot::OutOfReach)
    }

    /// The `most` quickest shots at `speed`. There may be more than that.
    #[inline(always)] // So that the shots are not copied.
    pub fn at_speed(&self, speed: f64, most: usize) -> Shots {
        let mut shots = Shots::default();
        if !self.closed().is_some_and(|closed| closed.at_speed(speed, most, &mut shots)) {
            shots = self.search_at_speed(speed, most);
        }
        shots
    }

    #[inline(never)] // Keeps the closed form's stack frame small.
    fn search_at_speed(&self, speed: f64, most: usize) -> Shots {
        if self.model.forces.as_ref().is_some_and(|forces| !forces.wells.is_empty()) {
            return slingshot::shots(self, speed);
        }
        lanes::finish(Search::new(self, speed, None).shots(most))
    }

    #[inline]
    pub fn one_at_speed(&self, speed: f64, choice: Choice) -> Answer {
        self.choose(&self.at_speed(speed, if choice.high_arc { MAX_SHOTS } else { 1 }), speed, choice)
    }

    #[inline]
    fn choose(&self, shots: &Shots, speed: f64, choice: Choice) -> Answer {
        match shots.choose(choice.high_arc) {
            Err(NoShot::OutOfReach) if choice.or_closest => self.closest(speed),
            answer => answer,
        }
    }

    /// The launch at `speed` that comes nearest to a target that is out of reach.
    pub fn closest(&self, speed: f64) -> Answer {
        self.solve(
            |closed| {
                if closed.cap_matters(speed, self.max_time) {
                    Err(NoShot::Capped)
                } else {
                    closed.closest(speed)
                }
            },
            || Search::new(self, speed, None).closest(),
        )
    }

    pub fn in_time(&self, time: f64) -> Answer {
        let unlimited = Self { max_time: time, ..*self };
        self.solve(|closed| closed.in_time(time), || Family::new(&unlimited).shot(time))
    }

    pub fn at_least_speed(&self) -> Answer {
        self.solve(|closed| closed.at_least_speed(), || Family::new(self).slowest())
    }

    /// The quickest shot that leaves the muzzle at `angle` above the horizontal.
    pub fn at_angle(&self, angle: f64, up: DVec3) -> Answer {
        let result =
            self.solve(|closed| closed.at_angle(angle, up), || Family::new(self).at_angle(angle, up));
        if !matches!(result, Err(NoShot::OutOfReach)) {
            return result;
        }
        // Straight up, straight down and without gravity, the angle suits many speeds or none.
        let (slowest, (sin, cos)) =
            (self.at_least_speed().map_err(|_| NoShot::OutOfReach)?, libm::sincos(angle));
        let launch = slowest.velocity - self.muzzle.velocity;
        let off = launch
            - (launch.reject_from_normalized(up).normalize_or_zero() * cos + up * sin) * launch.length();
        let scale = launch.length() + self.model.physics.gravity.length() * slowest.time;
        if off.length() <= 1e-6 * scale { Ok(slowest) } else { result }
    }

    /// The shot whose flight tops out `height` above the muzzle, and which comes down on the target.
    pub fn with_apex(&self, height: f64, up: DVec3) -> Answer {
        self.solve(|closed| closed.with_apex(height, up), || Family::new(self).with_apex(height, up))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trajectory::Engine;

    #[test]
    fn the_closest_shot_is_given_only_if_asked_for() {
        // At a speed of 10 the body rises 5 in 1 s, and the target is at 8.
        let model = Model::for_test(Engine::Ideal, 0.0, 1);
        let [muzzle, target] = [0.0, 8.0].map(|y| Motion { position: DVec3::Y * y, velocity: DVec3::ZERO });
        let shoot = |or_closest| {
            Aim::new(&model, muzzle, target, 60.0).one_at_speed(10.0, Choice { high_arc: false, or_closest })
        };
        assert_eq!(shoot(false).unwrap_err(), NoShot::OutOfReach);
        let shot = shoot(true).unwrap();
        assert!(shot.misses && (shot.time - 1.0).abs() < 1e-6 && shot.impact.distance(DVec3::Y * 5.0) < 1e-9);
    }
}
