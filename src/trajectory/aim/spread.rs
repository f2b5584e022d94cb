//! Shots that miss by a seeded amount.

use super::family::Family;
use super::{Aim, Answer, MAX_SHOTS, NoShot, Shot, Target};
use crate::math::random::Random;
use crate::trajectory::{Flight, Motion};
use glam::{DVec2, DVec3};

/// Keeps these numbers apart from those of a rock or a tracer with the same seed.
const PURPOSE: u64 = 200;

impl Aim<'_> {
    /// The shot that takes as long, to a point beside its impact. The points are spread evenly over a disc that faces the
    /// arriving body or, within a `plane` with this unit normal, along a line.
    pub fn spread(&self, shot: &Shot, radius: f64, plane: Option<DVec3>, seed: u64) -> Answer {
        if radius == 0.0 || shot.time == 0.0 {
            return Ok(*shot);
        }
        let launch = shot.velocity - self.muzzle.velocity;
        let arrival = Flight::new(self.model, self.start(launch), shot.time)
            .motion(shot.time)
            .map_err(|_| NoShot::GaveUp)?;
        // A wider miss would take a much faster shot.
        let radius = radius.min(0.25 * launch.length() * shot.time);
        let (heading, mut random) = (arrival.velocity.normalize_or(DVec3::X), Random::new(seed, PURPOSE));
        let aside = match plane {
            Some(normal) => {
                normal.cross(heading).normalize_or(normal.any_orthonormal_vector())
                    * f64::from(random.between(-1.0, 1.0))
            }
            None => {
                let point = DVec2::from_angle(std::f64::consts::TAU * f64::from(random.unit()))
                    * f64::from(random.unit()).sqrt();
                let (x, y) = heading.any_orthonormal_pair();
                x * point.x + y * point.y
            }
        };
        let target =
            Target::steady(Motion { position: arrival.position + aside * radius, velocity: DVec3::ZERO });
        let beside = Self { target, max_time: shot.time, ..*self };
        let mut family = Family::new(&beside);
        family.start_from(shot);
        let found = family.shot(shot.time).or_else(|_| {
            // At the cap it can't get there in the same time, so it keeps its speed.
            let shots = Self { max_time: 2.0 * shot.time, ..beside }.at_speed(launch.length(), MAX_SHOTS);
            let apart = |other: &Shot| other.velocity.distance(shot.velocity);
            shots.all.into_iter().min_by(|a, b| apart(a).total_cmp(&apart(b))).ok_or(NoShot::OutOfReach)
        });
        Ok(Shot { misses: shot.misses, ..found? })
    }
}
