//! Where a target will be.

use crate::error::Result;
use crate::trajectory::{Ending, Leg, Model, Motion};
use glam::DVec3;
use std::cell::RefCell;

/// A way that may have corners and bounces.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub at: &'a dyn Fn(f64) -> Motion,
    /// The most that it speeds up by in a second.
    pub pull: f64,
    /// After this time, the target is gone.
    pub end: f64,
}

/// Its place is the sum of the three.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub motion: Motion,
    pub acceleration: DVec3,
    pub route: Option<Route<'a>>,
}

impl Target<'_> {
    #[inline]
    pub fn steady(motion: Motion) -> Self {
        Self { motion, acceleration: DVec3::ZERO, route: None }
    }

    #[inline]
    pub fn is_steady(&self) -> bool {
        self.acceleration == DVec3::ZERO && self.route.is_none()
    }

    #[inline]
    pub fn at(&self, time: f64) -> Motion {
        let Motion { position, velocity } = self.motion;
        let gained = self.acceleration * time;
        let own =
            Motion { position: position + (velocity + gained * 0.5) * time, velocity: velocity + gained };
        self.route.map_or(own, |route| {
            let Motion { position, velocity } = (route.at)(time);
            Motion { position: own.position + position, velocity: own.velocity + velocity }
        })
    }

    #[inline]
    pub fn pull(&self) -> f64 {
        self.acceleration.length() + self.route.map_or(0.0, |route| route.pull)
    }
}

/// Calls `then` with the route of a body that is `now` seconds along one or more legs. Each leg has been checked.
pub fn on_legs<T>(
    model: &Model,
    count: usize,
    leg: &dyn Fn(usize) -> Result<Leg>,
    now: f64,
    then: impl FnOnce(Route) -> Result<T>,
) -> Result<T> {
    let last = leg(count - 1)?;
    // A stepped flight is quick to go on with, so the one that was last asked about is kept.
    let kept = RefCell::new((last, last.flight(model)));
    let motion = |time: f64| -> Result<Motion> {
        if time >= last.end_time {
            return Ok(Motion { velocity: DVec3::ZERO, ..last.end });
        }
        let (own, flight) = &mut *kept.borrow_mut();
        if !(own.start_time..own.end_time).contains(&time) {
            let (mut low, mut high) = (0, count - 1);
            while low < high {
                let middle = low.midpoint(high);
                (low, high) = if leg(middle)?.end_time <= time { (middle + 1, high) } else { (low, middle) };
            }
            *own = leg(low)?;
            *flight = own.flight(model);
        }
        // Between two steps the body goes in a straight line, and its velocity is that line's.
        let moment = 1e-4 * model.time_step();
        let [here, next] =
            [own.motion(flight, time)?, own.motion(flight, time + moment)?].map(|it| it.position);
        Ok(Motion { position: here, velocity: (next - here) / moment })
    };
    let forces = model
        .forces
        .as_ref()
        .map_or(0.0, |it| it.thrust.abs() + it.surface_gravity() + it.drag * it.wind.length_squared());
    let end = if last.ending == Ending::Fuse { last.end_time - now } else { f64::MAX };
    // A flight that is too long to step has no place, so no shot hits it.
    let at = &|time: f64| motion(now + time).unwrap_or(Motion { position: DVec3::NAN, velocity: DVec3::NAN });
    then(Route { at, pull: model.physics.gravity.length() + forces, end })
}
