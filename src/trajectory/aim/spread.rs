//! Shots that miss by a seeded amount.

use super::family::Family;
use super::{Aim, Answer, MAX_SHOTS, NoShot, Shot, Target, Wish};
use crate::math::random::Random;
use crate::scene::Scene;
use crate::trajectory::{Flight, Motion};
use glam::{DVec2, DVec3};

/// Keeps these numbers apart from those of a rock or a tracer with the same seed.
const PURPOSE: u64 = 200;

/// The shares of the radius at which points are tried, until one is clear.
const TRIES: [f64; 8] = [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.25, 0.125];

/// A miss that is aimed anew takes at most this many times as long as the shot.
const MAX_DELAY: f64 = 1.25;

pub struct Spread {
    pub radius: f64,
    /// A 2D game's unit normal.
    pub plane: Option<DVec3>,
    pub seed: u64,
}

impl Aim<'_> {
    /// The shot that takes as long, to a point beside its impact. The points are spread evenly over a disc that faces the
    /// arriving body or, within a plane, along a line. It touches no `cover` until it is near that point.
    pub fn spread(&self, shot: &Shot, spread: &Spread, cover: Option<(&Scene, Wish)>) -> Answer {
        if spread.radius == 0.0 || shot.time == 0.0 {
            return Ok(*shot);
        }
        // A wider miss would take a much faster shot.
        let radius = spread.radius.min(0.25 * shot.velocity.distance(self.muzzle.velocity) * shot.time);
        let mut random = Random::new(spread.seed, PURPOSE);
        let mut miss = |share: f64| self.miss(shot, radius * share, spread.plane, &mut random);
        let Some((scene, wish)) = cover else { return miss(1.0) };
        // A miss that falls short meets the ground before its point.
        let early = (2.0 * radius).min(0.25 * shot.impact.distance(self.muzzle.position));
        let wish = Wish { target_radius: wish.target_radius + early, ..wish };
        let mut misses = TRIES.into_iter().filter_map(|share| miss(share).ok());
        // A shot that only just clears its cover leaves no room for others that take as long.
        let aim_anew = |miss: &Shot| {
            let target = Target::steady(Motion { position: miss.impact, velocity: DVec3::ZERO });
            let found =
                Self { target, max_time: MAX_DELAY * shot.time, ..*self }.clear_shot(Some(scene), &wish);
            found.ok().map(|(found, _)| Shot { misses: shot.misses, ..found })
        };
        let clear = misses
            .find_map(|miss| if self.is_clear(scene, &wish, &miss) { Some(miss) } else { aim_anew(&miss) });
        Ok(clear.unwrap_or(*shot))
    }

    fn miss(&self, shot: &Shot, radius: f64, plane: Option<DVec3>, random: &mut Random) -> Answer {
        let launch = shot.velocity - self.muzzle.velocity;
        let arrival = Flight::new(self.model, self.start(launch), shot.time)
            .motion(shot.time)
            .map_err(|_| NoShot::GaveUp)?;
        let heading = arrival.velocity.normalize_or(DVec3::X);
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
