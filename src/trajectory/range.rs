//! How far a throw carries over flat ground.

use super::engine::{Motion, Physics};
use super::flight::Flight;
use super::model::{MAX_TIME, Model};
use super::throw::Throw;
use crate::error::{Result, fail};
use crate::math::roots::peak;
use glam::DVec3;
use std::f64::consts::FRAC_PI_2;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub distance: f64,
    pub angle: f64,
    pub time: f64,
}

impl Range {
    /// `height` is the muzzle's above the ground.
    pub fn of_throw(model: &Model, speed: f64, angle: f64, height: f64) -> Result<Self> {
        match Self::fly(&upright(model), speed, angle, height)? {
            Some(range) => Ok(range),
            None => fail!(NoSolution, "the throw never comes down on the ground"),
        }
    }

    pub fn longest(model: &Model, speed: f64, height: f64) -> Result<Self> {
        if model.physics.gravity == DVec3::ZERO {
            return fail!(NoSolution, "physics.gravity is zero, so no throw is the longest");
        }
        let upright_model = upright(model);
        // A throw that doesn't reach the ground's height is too flat, and ties lead the search upwards.
        let distance =
            |angle| Ok(Self::fly(&upright_model, speed, angle, height)?.map_or(-1.0, |range| range.distance));
        Self::of_throw(model, speed, peak::<crate::error::Error>(distance, [0.0, FRAC_PI_2])?, height)
    }

    fn fly(model: &Model, speed: f64, angle: f64, height: f64) -> Result<Option<Self>> {
        let (sin, cos) = libm::sincos(angle);
        let up = model.up(DVec3::ZERO);
        let ahead = Throw::heading(DVec3::X, up).unwrap_or(DVec3::Z);
        let launch = Motion { position: up * height, velocity: (ahead * cos + up * sin) * speed };
        let mut flight = Flight::new(model, launch, MAX_TIME);
        let Some(time) = flight.crossing(DVec3::ZERO, up, [0.0, MAX_TIME])? else { return Ok(None) };
        Ok(Some(Self { distance: flight.position(time)?.reject_from_normalized(up).length(), angle, time }))
    }
}

/// The same physics, with gravity along −y, unless forces tell one direction from another.
fn upright(model: &Model) -> Model {
    if model.forces.is_some() {
        return model.clone();
    }
    let gravity = DVec3::NEG_Y * model.physics.gravity.length();
    Model { physics: Physics { gravity, ..model.physics }, ..model.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trajectory::Engine;

    #[test]
    fn the_longest_throw_from_a_height_matches_the_textbook() {
        let (speed, height) = (20.0, 25.0);
        let landing_speed = f64::sqrt(speed * speed + 20.0 * height);
        let found = Range::longest(&Model::for_test(Engine::Ideal, 0.0, 1), speed, height).unwrap();
        assert!((found.distance - speed * landing_speed / 10.0).abs() < 1e-9);
        assert!((found.angle - libm::atan2(speed, landing_speed)).abs() < 1e-5);
    }
}
