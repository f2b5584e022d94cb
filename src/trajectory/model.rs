//! A game's physics settings, worked out once for any number of flights.

use super::engine::{Motion, Physics, Step};
use super::forces::Forces;
use super::formula::{Formula, round_down};
use super::track::Track;
use glam::DVec3;
use std::ops::Range;

/// No search looks further ahead than this many seconds, which is 30 years.
pub const MAX_TIME: f64 = 1e9;

/// A limit on searches that take about five rounds.
pub const MAX_ROUNDS: usize = 64;

/// The most sub-steps that one flight may take: over an hour at 240 a second, in about 20 ms.
pub const MAX_SUB_STEPS: u32 = 1_000_000;

/// The ideal flight has no steps, but a ball that rolls needs some, and so do forces.
pub const IDEAL_STEP: f64 = 1.0 / 120.0;

#[derive(Clone)]
pub struct Model {
    pub physics: Physics,
    /// `None` for the ideal parabola.
    pub step: Option<Step>,
    /// It holds without forces, and below the cap.
    pub formula: Formula,
    pub forces: Option<Forces>,
}

impl Model {
    #[inline(always)]
    pub fn new(physics: Physics) -> Self {
        let step = Step::new(&physics);
        let formula = match &step {
            Some(step) => Formula::stepped(step, physics.time_step),
            None => Formula::ideal(physics.damping),
        };
        Self { physics, step, formula, forces: None }
    }

    #[inline]
    pub fn time_step(&self) -> f64 {
        if self.step.is_some() { self.physics.time_step } else { IDEAL_STEP }
    }

    /// The longest flight that may be stepped.
    pub fn longest_stepped(&self) -> f64 {
        f64::from(MAX_SUB_STEPS / self.physics.sub_steps - 1) * self.time_step()
    }

    /// Whether the closed form holds for a flight.
    #[inline(always)]
    pub fn is_closed_form(&self, velocity: DVec3, time: f64) -> bool {
        self.forces.is_none() && !self.touches_cap(velocity, time)
    }

    /// Gravity and the forces, for the step that starts `age` seconds after the launch.
    #[inline]
    pub fn pull(&self, body: &Motion, age: f64) -> DVec3 {
        match &self.forces {
            Some(forces) => self.physics.gravity + forces.acceleration(body, age, self.time_step()),
            None => self.physics.gravity,
        }
    }

    /// One step, with the forces.
    #[inline]
    pub fn take(&self, body: &mut Motion, age: f64) {
        match &self.step {
            Some(step) => _ = step.take_under(self.pull(body, age), &self.physics, body),
            None => *body = self.glide(body, age, IDEAL_STEP),
        }
    }

    /// The steps of a flight that was launched `age` seconds after the throw.
    pub fn take_many(&self, body: &mut Motion, age: f64, steps: Range<u32>) {
        let (h, mut moving) = (self.time_step(), *body);
        match (self.step, &self.forces) {
            // The usual case keeps the body in registers.
            (Some(step), Some(forces)) if forces.are_only_drag() => {
                let physics = self.physics;
                steps.for_each(|_| {
                    _ = step.take_under(physics.gravity + forces.air(moving.velocity), &physics, &mut moving)
                });
                *body = moving;
            }
            _ => steps.for_each(|done| self.take(body, age + f64::from(done) * h)),
        }
    }

    /// The ideal flight after a short time. Forces act all the while, so it takes steps of the classic Runge-Kutta method.
    pub fn glide(&self, from: &Motion, age: f64, time: f64) -> Motion {
        let (Physics { gravity, damping, .. }, mut body) = (self.physics, *from);
        let Some(forces) = self.forces.as_ref().filter(|_| time > 0.0) else {
            return self.formula.advance(from, gravity, time);
        };
        let parts = (((forces.rate(from) + damping) * time * 8.0) as u32).min(15) + 1;
        let h = time / f64::from(parts);
        for age in (0..parts).map(|part| age + f64::from(part) * h) {
            let burn = forces.burn(age, h);
            let slope = |by: &Motion, share: f64| {
                let at = Motion {
                    position: body.position + by.position * (share * h),
                    velocity: body.velocity + by.velocity * (share * h),
                };
                Motion {
                    position: at.velocity,
                    velocity: gravity - at.velocity * damping + forces.at(&at, age + share * h, burn),
                }
            };
            let first = slope(&body, 0.0);
            let second = slope(&first, 0.5);
            let third = slope(&second, 0.5);
            let fourth = slope(&third, 1.0);
            body.position +=
                (first.position + (second.position + third.position) * 2.0 + fourth.position) * (h / 6.0);
            body.velocity +=
                (first.velocity + (second.velocity + third.velocity) * 2.0 + fourth.velocity) * (h / 6.0);
        }
        body
    }

    /// The body's position, as long as it stays below the cap.
    #[inline(always)]
    pub fn track(&self, launch: &Motion) -> Track<DVec3> {
        let (formula, gravity) = (&self.formula, self.physics.gravity);
        Track {
            start: launch.position,
            n: gravity * formula.lead,
            p: launch.velocity * formula.drift,
            q: gravity * formula.fall,
        }
    }

    /// The direction of `given`; if that is zero, against gravity; without gravity, +y.
    pub fn up(&self, given: DVec3) -> DVec3 {
        given.try_normalize().unwrap_or_else(|| (DVec3::ZERO - self.physics.gravity).normalize_or(DVec3::Y))
    }

    /// The upward speed that tops out at `height` by tick `last`, and the tick at which it does. `None` if
    /// nothing pulls a rising body back.
    pub fn climb(&self, height: f64, up: DVec3, last: f64) -> Option<(f64, f64)> {
        let (formula, pull) = (&self.formula, -self.physics.gravity.dot(up));
        if height <= 0.0 || pull <= 0.0 {
            return (height <= 0.0).then_some((0.0, 0.0));
        }
        // The apex is convex in the speed, and its slope is A, so Newton's method closes in from above.
        let fall = self.track(&Motion { position: DVec3::ZERO, velocity: DVec3::ZERO }).along(up);
        let (mut speed, mut tick) = (f64::INFINITY, ((2.0 * height / pull).sqrt() / formula.tick).min(last));
        for _ in 0..MAX_ROUNDS {
            let at = formula.exact(tick);
            let enough = (height - fall.value(&at)) / (formula.drift * at.p);
            if enough >= speed * (1.0 - 1e-14) {
                break;
            }
            (speed, tick) = (enough, Track { p: enough * formula.drift, ..fall }.turn(formula).min(last));
        }
        speed.is_finite().then_some((speed, tick))
    }

    /// Whether the speed cap holds back a body within `time` of its launch.
    #[inline(always)]
    pub fn touches_cap(&self, velocity: DVec3, time: f64) -> bool {
        !self.physics.is_far_below_cap(velocity, time) && self.steps_touch_cap(velocity, time)
    }

    fn steps_touch_cap(&self, velocity: DVec3, time: f64) -> bool {
        let Some(step) = &self.step else { return false };
        // The velocity moves along a straight line, so it is fastest in the first step or the last.
        let launch = Motion { position: DVec3::ZERO, velocity };
        let last = self.formula.advance(&launch, self.physics.gravity, round_down(time / self.formula.tick));
        self.physics.cap_launch(launch) != launch
            || [launch, last].into_iter().any(|mut body| step.take(&self.physics, &mut body))
    }
}

#[cfg(test)]
impl Model {
    /// Steps of 0.02 s, a gravity of 10 along −y, and no cap.
    pub fn for_test(engine: super::Engine, damping: f64, sub_steps: u32) -> Self {
        let gravity = DVec3::NEG_Y * 10.0;
        Self::new(Physics { engine, gravity, time_step: 0.02, damping, sub_steps, max_speed: f64::INFINITY })
    }
}
