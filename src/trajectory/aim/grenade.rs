//! The throw whose ball is nearest to a place when its fuse ends, after any bounces and rolls.
//!
//! That distance jumps at every edge, so there is no slope to follow far. Throws are tried all over, and the best few that
//! differ from each other are each improved by small random changes.

use crate::error::Result;
use crate::math::random::Random;
use crate::scene::{Pass, Scene};
use crate::trajectory::ball::Rules;
use crate::trajectory::course::{motion_in, refuse_inside};
use crate::trajectory::{Motion, Throw};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};
use std::f64::consts::{FRAC_PI_2, PI};

/// The most sub-steps that one run takes.
const MAX_RUN_STEPS: f64 = 1e6;
const PURPOSE: u64 = 201;
const KEPT: usize = 6;
/// Only after this many throws are any improved.
const FIRST_LOOK: u32 = 64;
/// A place with a wall between it and the target counts as this many times as far away.
const COVER: f64 = 3.0;

/// `BolideGrenadeOptions` describes the fields.
pub struct Grenade {
    pub rules: Rules,
    pub muzzle: Motion,
    /// At the end of the fuse.
    pub target: DVec3,
    pub up: DVec3,
    pub plane: Option<DVec3>,
    pub max_speed: f64,
    pub fuse_time: f64,
    pub near_enough: f64,
    pub max_throws: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Try {
    pub velocity: DVec3,
    pub end: DVec3,
    pub gap: f64,
    /// Something is between its end and the target.
    pub is_covered: bool,
    /// The size of the next change, and the last one if that helped.
    reach: f64,
    lead: DVec3,
}

pub struct GrenadeSearch {
    grenade: Grenade,
    random: Random,
    /// The best first.
    kept: ArrayVec<Try, { KEPT + 1 }>,
    pub throws: u32,
}

impl Try {
    fn score(&self) -> f64 {
        if self.is_covered { COVER * self.gap } else { self.gap }
    }
}

impl GrenadeSearch {
    pub fn new(grenade: Grenade) -> Self {
        Self { random: Random::new(grenade.seed, PURPOSE), grenade, kept: ArrayVec::new(), throws: 0 }
    }

    pub fn best(&self) -> Option<&Try> {
        self.kept.first()
    }

    pub fn is_near_enough(&self) -> bool {
        self.best().is_some_and(|best| best.gap <= self.grenade.near_enough && !best.is_covered)
    }

    pub fn is_done(&self) -> bool {
        self.is_near_enough() || self.throws >= self.grenade.max_throws
    }

    /// However the throws are shared out among calls, they are the same ones.
    pub fn run(&mut self, scene: &Scene, throws: u32) -> Result {
        refuse_inside(scene, &self.grenade.rules, self.grenade.muzzle.position)?;
        let Grenade { rules, fuse_time, .. } = &self.grenade;
        let each = rules.steps_in(*fuse_time).max(1.0) * f64::from(rules.model.physics.sub_steps);
        for _ in 0..throws.min((MAX_RUN_STEPS / each) as u32) {
            if self.is_done() {
                break;
            }
            // One in three goes on looking elsewhere. Of the others, half go to the best.
            let turn = (self.throws / 3) as usize;
            match self.throws % 3 {
                slot if slot == 0 || self.throws < FIRST_LOOK => self.explore(scene)?,
                slot => self.improve(scene, if slot == 1 { 0 } else { turn % self.kept.len() })?,
            }
            self.throws += 1;
        }
        Ok(())
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.random.unit())
    }

    fn throw(&self, scene: &Scene, launch: DVec3) -> Result<Try> {
        let Grenade { ref rules, muzzle, target, plane, max_speed, fuse_time, .. } = self.grenade;
        let launch = plane.map_or(launch, |normal| launch.reject_from_normalized(normal));
        // The game gets the velocity as floats.
        let velocity =
            (muzzle.velocity + launch.clamp_length_max(max_speed * (1.0 - 1.5e-7))).as_vec3().as_dvec3();
        let end = motion_in(scene, rules, Motion { velocity, ..muzzle }, DVec3::ZERO, fuse_time)?.position;
        // The target may lie on the ground.
        let sight = [end, target.move_towards(end, rules.radius.max(0.01 * end.distance(target)))];
        let is_covered = scene
            .first_obstacle(&Pass { ends: sight, radius: 1e-6, is_rough: false }, rules.ball.layers)
            .is_some();
        let gap = Some(end.distance(target)).filter(|gap| gap.is_finite()).unwrap_or(f64::MAX / COVER);
        Ok(Try { velocity, end, gap, is_covered, reach: 0.06 * max_speed, lead: DVec3::ZERO })
    }

    fn explore(&mut self, scene: &Scene) -> Result {
        let Grenade { up, plane, max_speed, .. } = self.grenade;
        let ahead = (self.grenade.target - self.grenade.muzzle.position).normalize_or_zero();
        let ahead = Throw::heading(ahead, up)
            .or(plane.and_then(|normal| normal.cross(up).try_normalize()))
            .unwrap_or(up.any_orthonormal_vector());
        // Most go roughly towards the target, and some in any direction, to come off a wall.
        let (share, height) = (self.between(-1.0, 1.0), self.between(0.0, 1.0));
        let turn = if plane.is_some() {
            PI * f64::from(u8::from(share.abs() > 0.8))
        } else {
            PI * share * (0.15 + 0.85 * share * share)
        };
        let (heading, pitch) = (DVec2::from_angle(turn), DVec2::from_angle(FRAC_PI_2 * (1.4 * height - 0.4)));
        let direction = (ahead * heading.x + up.cross(ahead) * heading.y) * pitch.x + up * pitch.y;
        let speed = max_speed * self.between(0.02, 1.0).sqrt();
        let found = self.throw(scene, direction * speed - self.grenade.muzzle.velocity * 0.5)?;
        let twin =
            self.kept.iter().position(|other| other.velocity.distance(found.velocity) < 0.1 * max_speed);
        if twin.is_none_or(|twin| found.score() < self.kept[twin].score()) {
            twin.map(|twin| self.kept.remove(twin));
            self.keep(found);
        }
        Ok(())
    }

    fn improve(&mut self, scene: &Scene, index: usize) -> Result {
        let (old, max_speed) = (self.kept[index], self.grenade.max_speed);
        let step = old.lead + DVec3::from([(); 3].map(|()| self.between(-1.0, 1.0))) * old.reach;
        let new = self.throw(scene, old.velocity - self.grenade.muzzle.velocity + step)?;
        self.kept.remove(index);
        if new.score() < old.score() {
            self.keep(Try { reach: (1.3 * old.reach).min(0.2 * max_speed), lead: step * 0.7, ..new });
        } else if old.reach > 2e-4 * max_speed {
            self.keep(Try { reach: 0.88 * old.reach, lead: DVec3::ZERO, ..old });
        } else if index == 0 {
            // It is as good as it gets close by, so it looks further again. Any other makes room for a new one.
            self.keep(Try { reach: 0.1 * max_speed, ..old });
        }
        Ok(())
    }

    fn keep(&mut self, found: Try) {
        self.kept.insert(self.kept.partition_point(|other| other.score() <= found.score()), found);
        self.kept.truncate(KEPT);
    }
}
