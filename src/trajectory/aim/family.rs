//! The shots at any speed. There is one for each flight time, so each way of aiming is a way of choosing that time.

use super::fan::Fan;
use super::{Aim, Answer, NoShot, Shot};
use crate::math::roots::{bracketed, peak};
use crate::trajectory::{Flight, Motion};
use glam::{DMat3, DVec3};

const MAX_ROUNDS: u32 = 32;
/// From one time that is tried to the next.
const STRIDE: f64 = 1.15;

pub struct Family<'a> {
    pub aim: &'a Aim<'a>,
    pub fan: Fan<'a>,
    /// No launch that is faster is looked for.
    pub fastest: f64,
    /// The last shot's time, its launch, and how that changes with the time.
    last: Option<(f64, DVec3, DVec3)>,
}

impl<'a> Family<'a> {
    pub fn new(aim: &'a Aim<'a>) -> Self {
        // Beyond this, one step's drag would turn the body round.
        let fastest = aim
            .model
            .forces
            .as_ref()
            .map_or(f64::INFINITY, |forces| 1.0 / (forces.drag * aim.model.time_step()));
        Self { aim, fan: Fan::new(aim, None), fastest, last: None }
    }

    /// Starts the next search from a shot that is known.
    pub fn start_from(&mut self, shot: &Shot) {
        self.last = Some((shot.time, shot.velocity - self.aim.muzzle.velocity, DVec3::ZERO));
    }

    pub fn why_none(&self) -> NoShot {
        if self.fan.is_spent() { NoShot::GaveUp } else { NoShot::OutOfReach }
    }

    pub fn shot(&mut self, time: f64) -> Answer {
        let launch = self.launch(time).ok_or_else(|| self.why_none())?;
        self.aim.shot(launch, time)
    }

    /// Relative to the muzzle.
    pub fn launch(&mut self, time: f64) -> Option<DVec3> {
        let (aim, formula) = (self.aim, &self.aim.model.formula);
        let at = formula.exact(time / formula.tick);
        let gap = aim.target.at(time).position - aim.model.track(&aim.muzzle).value(&at);
        let plain = (gap - gap.normalize_or_zero() * aim.barrel) / (formula.drift * at.p);
        if time > aim.horizon() || !plain.is_finite() {
            return None;
        }
        if aim.model.is_closed_form(aim.muzzle.velocity + plain, time) {
            return (gap.length() >= aim.barrel).then_some(plain);
        }
        let near = self.last.filter(|last| (time - last.0).abs() < 0.3 * time);
        near.and_then(|(then, launch, rate)| self.home_in(launch + rate * (time - then), time))
            .or_else(|| self.home_in(plain, time))
    }

    /// By Newton's method.
    pub fn home_in(&mut self, mut launch: DVec3, time: f64) -> Option<DVec3> {
        let (aim, target) = (self.aim, self.aim.target.at(time));
        let least = 0.01 * aim.model.physics.gravity.length() * time
            + 1e-9 * target.position.distance(aim.muzzle.position) / time;
        let (mut best, mut step) = ((f64::MAX, launch), DVec3::ZERO);
        for _ in 0..MAX_ROUNDS {
            let scale = launch.length() + least + 1e-30;
            if scale > self.fastest {
                return None;
            }
            let hair = 1e-6 * scale;
            self.fan.launch(
                [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|axis| aim.start(launch + axis * hair)),
            );
            let [body, others @ ..] = self.fan.at(time)?.bodies;
            let miss = target.position - body.position;
            if miss.length() < best.0 {
                let [x, y, z] = others.map(|other| (other.position - body.position) / hair);
                // At the cap, more speed does nothing. The last term keeps the step short along such a direction.
                let moves = DMat3::from_cols(x, y, z);
                let square = moves.transpose() * moves;
                let floor = 1e-12 * (square.x_axis.x + square.y_axis.y + square.z_axis.z);
                let inverse =
                    (square + DMat3::from_diagonal(DVec3::splat(floor))).try_inverse()? * moves.transpose();
                (best, step) = ((miss.length(), launch), inverse * miss);
                // What is left after a step goes with its square, unless the cap gives it a kink.
                let is_smooth = aim.model.physics.max_speed > 2.0 * scale + body.velocity.length();
                let is_last = step.length() <= if is_smooth { 1e-4 } else { 1e-7 } * scale;
                if is_last && (miss - moves * step).length() <= 1e-7 * scale * time {
                    self.last = Some((time, launch + step, inverse * (target.velocity - body.velocity)));
                    return Some(launch + step);
                }
                step = step.clamp_length_max(2.0 * scale);
            } else if step.length() < 1e-9 * scale {
                break;
            } else {
                step *= 0.3;
            }
            launch = best.1 + step;
        }
        None
    }

    /// Calls `visit` with rising times and their launches, until it returns false.
    fn march(&mut self, mut visit: impl FnMut(&mut Self, f64, Option<DVec3>) -> bool) {
        let (aim, horizon) = (self.aim, self.aim.horizon());
        let (distance, pull) = (
            aim.target.at(0.0).position.distance(aim.muzzle.position),
            aim.model.physics.gravity.length() + aim.target.pull(),
        );
        let usual =
            Some((2.0 * distance / pull).sqrt()).filter(|&time| time > 0.0).unwrap_or(horizon).min(horizon);
        let (mut time, mut since_found) = (usual / 512.0, None);
        // Under drag, each second longer takes several times the speed.
        while since_found.is_none_or(|misses| misses < 4) && !self.fan.is_spent() && time > 0.0 {
            let launch = self.launch(time);
            since_found = if launch.is_some() { Some(0) } else { since_found.map(|misses| misses + 1) };
            if !visit(self, time, launch) || time >= horizon {
                break;
            }
            time = (time * STRIDE).min(horizon);
        }
    }

    /// The first shot at which `value` is zero, among those that `accept` takes. Both are given a flight's start and time.
    pub fn first_with(
        &mut self,
        value: impl Fn(&Motion, f64) -> Option<f64>,
        mut accept: impl FnMut(&Shot) -> bool,
    ) -> Answer {
        let (aim, mut recent, mut found) = (self.aim, [None::<(f64, f64)>; 3], None);
        let at = |family: &mut Self, time: f64| value(&aim.start(family.launch(time)?), time);
        self.march(|family, time, launch| {
            recent = [
                recent[1],
                recent[2],
                launch.and_then(|launch| Some((time, value(&aim.start(launch), time)?))),
            ];
            let brackets = match recent {
                [_, Some(before), Some(here)] if before.1 * here.1 <= 0.0 && before.1 != here.1 => {
                    [Some([before, here]), None]
                }
                // It turns back close to zero, and may have gone through it and back.
                [Some(a), Some(b), Some(c)]
                    if a.1 * b.1 > 0.0
                        && 2.0 * b.1.abs() < (a.1 + c.1).abs() - b.1.abs()
                        && b.1.abs() < a.1.abs().min(c.1.abs()) =>
                {
                    let nearest =
                        peak(|time| at(family, time).map(|value| -value * b.1).ok_or(()), [a.0, c.0]);
                    let turn = nearest
                        .ok()
                        .and_then(|time| Some((time, at(family, time)?)))
                        .filter(|turn| turn.1 * b.1 <= 0.0);
                    [turn.map(|turn| [a, turn]), turn.map(|turn| [turn, c])]
                }
                _ => [None; 2],
            };
            found = brackets.into_iter().flatten().find_map(|ends| {
                let time = bracketed(|time| at(family, time), ends)?;
                family.shot(time).ok().filter(|shot| accept(shot))
            });
            found.is_none()
        });
        found.ok_or_else(|| self.why_none())
    }

    pub fn slowest(&mut self) -> Answer {
        if self.aim.target.at(0.0).position == self.aim.muzzle.position && self.aim.barrel == 0.0 {
            return self.aim.shot(DVec3::ZERO, 0.0);
        }
        let mut best = None::<(f64, DVec3)>;
        self.march(|family, time, launch| {
            if let Some(launch) =
                launch.filter(|launch| best.is_none_or(|best| launch.length() < best.1.length()))
            {
                (best, family.fastest) =
                    (Some((time, launch)), family.fastest.min(8.0 * launch.length() + 1e-9));
            }
            true
        });
        let (time, launch) = best.ok_or_else(|| self.why_none())?;
        let times = [time / STRIDE, (time * STRIDE).min(self.aim.horizon())];
        self.last = Some((time, launch, DVec3::ZERO));
        let least = peak::<NoShot>(|time| Ok(self.launch(time).map_or(f64::MIN, |it| -it.length())), times)?;
        self.shot(least).or(self.aim.shot(launch, time))
    }

    pub fn at_angle(&mut self, angle: f64, up: DVec3) -> Answer {
        let muzzle = self.aim.muzzle.velocity;
        let off = |velocity: DVec3| elevation(velocity - muzzle, up) - angle;
        // A shot that swings through the vertical jumps past the angle.
        self.first_with(|start, _| Some(off(start.velocity)), |shot| off(shot.velocity).abs() < 1e-5)
    }

    pub fn with_apex(&mut self, height: f64, up: DVec3) -> Answer {
        let aim = self.aim;
        let top = |start: &Motion, time: f64| {
            let mut flight = Flight::new(aim.model, *start, time);
            let apex = flight.apex(up, time).ok()?;
            Some((apex, (flight.position(apex).ok()? - aim.muzzle.position).dot(up)))
        };
        // A shot that starts downwards has its apex at the start, so its climb tells how far it is from one that doesn't.
        let value = |start: &Motion, time: f64| {
            Some(top(start, time)?.1 - height + start.velocity.dot(up).min(0.0) * time)
        };
        self.first_with(value, |shot| {
            top(&aim.start(shot.velocity - aim.muzzle.velocity), shot.time)
                .is_some_and(|top| top.0 < shot.time)
        })
    }
}

/// Above the horizontal.
pub fn elevation(way: DVec3, up: DVec3) -> f64 {
    libm::atan2(way.dot(up), way.reject_from_normalized(up).length())
}
