//! The first-person throw: from a hand that is off to one side, to a landing straight ahead.

use super::aim::{Aim, Answer, Choice, NoShot, Shot};
use super::engine::Motion;
use super::flight::Flight;
use super::model::Model;
use crate::error::Result;
use crate::math::roots::bracketed;
use glam::DVec3;
use std::f64::consts::TAU;

pub struct Throw {
    pub player: DVec3,
    /// Unit vectors at right angles.
    pub forward: DVec3,
    pub up: DVec3,
    /// The head's, above the horizontal; any angle.
    pub pitch: f64,
    pub muzzle: Motion,
    pub speed: f64,
    /// Along `up`.
    pub ground_height: f64,
    pub radius: f64,
    pub max_time: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub velocity: DVec3,
    pub time: f64,
    pub position: DVec3,
    pub apex: DVec3,
    /// About `up`, from `forward`.
    pub turn: f64,
    pub off_line: bool,
    pub out_of_reach: bool,
    pub airborne: bool,
    /// Something is in its way to the point under the crosshair.
    pub blocked: bool,
}

/// The turn that brings a throw to the forward line, and how far beyond its power that line is.
struct Correction {
    turn: f64,
    tick: f64,
    airborne: bool,
    beyond: f64,
}

#[derive(Clone, Copy)]
pub enum Style {
    Ahead { bias: f64, limits: [f64; 2], max_turn: f64 },
    Crosshair { high: bool },
}

/// A throw, and where it should land.
pub struct Plan {
    pub throw: Throw,
    pub style: Style,
    pub eye: DVec3,
    pub sight_distance: Option<f64>,
}

impl Plan {
    pub fn solve(&self, model: &Model) -> Result<Landing> {
        match self.style {
            Style::Ahead { bias, limits, max_turn } => self.throw.ahead(model, bias, limits, max_turn),
            Style::Crosshair { high } => self.throw.at_crosshair(model, self.eye, self.sight_distance, high),
        }
    }
}

impl Throw {
    /// The horizontal unit vector that goes the way of `forward`. `None` if that is straight up or down.
    pub fn heading(forward: DVec3, up: DVec3) -> Option<DVec3> {
        let horizontal = forward.reject_from_normalized(up);
        (horizontal.length() >= 1e-6).then(|| horizontal.normalize())
    }

    /// Lands on the player's forward line.
    pub fn ahead(
        &self,
        model: &Model,
        bias: f64,
        [lowest, highest]: [f64; 2],
        max_turn: f64,
    ) -> Result<Landing> {
        let (sin, cos) = libm::sincos((libm::remainder(self.pitch, TAU) + bias).max(lowest).min(highest));
        // A right angle in `f32` is a little over the true one.
        let (climb, horizontal_speed) =
            (self.up * (self.speed * sin), self.speed * if cos > 1e-7 { cos } else { 0.0 });
        let lob = Motion { velocity: self.muzzle.velocity + climb, ..self.muzzle };
        let side = self.up.cross(self.forward);
        let velocity = |turn: f64| {
            let (sin, cos) = libm::sincos(turn);
            lob.velocity + (self.forward * cos + side * sin) * horizontal_speed
        };
        let correction = match self.correct_in_closed_form(model, &lob, horizontal_speed, max_turn) {
            Some(found) if model.is_closed_form(velocity(found.turn), found.tick * model.formula.tick) => {
                found
            }
            _ => self.correct_by_flying(model, velocity, max_turn)?,
        };
        let Correction { turn, tick, airborne, beyond } = correction;
        // Less than this is the rounding of the caller's positions.
        let off_line = !airborne && beyond > 2e-7 * self.muzzle.position.abs().max_element();
        Ok(Landing { turn, off_line, airborne, ..self.land(model, velocity(turn), tick)? })
    }

    /// The flight time depends only on the upward speed, so the heading follows from it directly.
    fn correct_in_closed_form(
        &self,
        model: &Model,
        lob: &Motion,
        horizontal_speed: f64,
        max_turn: f64,
    ) -> Option<Correction> {
        let (tick, airborne) = model.forces.is_none().then(|| self.landing_tick(model, lob))?;

        // A throw that falls short of a ledge turns as if it just got there, so that the turn has no jump.
        let ledge = self.ground_height + self.radius - self.muzzle.position.dot(self.up);
        let reached =
            if airborne { model.climb(ledge, self.up, self.max_time / model.formula.tick) } else { None };
        let at = model.formula.exact(reached.map_or(tick, |(_, least)| least.max(tick)));
        let aside = model.track(lob).from(self.player).along(self.up.cross(self.forward)).value(&at);
        let carry = horizontal_speed * model.formula.drift * at.p;
        let correctable = carry * libm::sin(max_turn);
        let turn = match aside {
            0.0 => 0.0,
            _ if aside.abs() <= correctable => libm::asin(-aside / carry),
            _ => easing_off(aside, correctable, max_turn),
        };
        Some(Correction { turn, tick, airborne, beyond: aside.abs() - correctable })
    }

    fn correct_by_flying(
        &self,
        model: &Model,
        velocity: impl Fn(f64) -> DVec3,
        max_turn: f64,
    ) -> Result<Correction> {
        let fly = |turn: f64| -> Result<(f64, Correction)> {
            let launch = Motion { velocity: velocity(turn), ..self.muzzle };
            let (tick, airborne) = self.landing(model, launch)?;
            let time = tick * model.formula.tick;
            let aside = (Flight::new(model, launch, time).position(time)? - self.player)
                .dot(self.up.cross(self.forward));
            Ok((aside, Correction { turn, tick, airborne, beyond: 0.0 }))
        };
        let (aside, straight) = fly(0.0)?;
        let furthest = 0.0 - max_turn.copysign(aside);
        let left = fly(furthest)?.0;
        if aside == 0.0 {
            return Ok(straight);
        }
        if left * aside > 0.0 {
            let correctable = (aside.abs() - left.abs()).max(0.0);
            return Ok(Correction { beyond: left.abs(), ..fly(easing_off(aside, correctable, max_turn))?.1 });
        }
        let turn = bracketed(|turn| Some(fly(turn).ok()?.0), [(0.0, aside), (furthest, left)]);
        Ok(fly(turn.unwrap_or(furthest))?.1)
    }

    /// Lands on the point that the eye looks at: `distance` away, or else on the ground. If that is out of
    /// reach, the throw passes through the furthest point on the line of sight that isn't.
    pub fn at_crosshair(
        &self,
        model: &Model,
        eye: DVec3,
        distance: Option<f64>,
        high_arc: bool,
    ) -> Result<Landing> {
        let (sin, cos) = libm::sincos(self.pitch);
        let sight = self.forward * cos + self.up * sin;
        let to_ground = (self.ground_height - eye.dot(self.up)) / sin;
        let (from, distance) = match distance {
            Some(distance) => (eye, distance),
            None => (eye + self.up * self.radius, if to_ground >= 0.0 { to_ground } else { f64::INFINITY }),
        };
        let aim = |distance: f64| {
            let target = Motion { position: from + sight * distance, velocity: DVec3::ZERO };
            Aim::new(model, self.muzzle, target, self.max_time)
        };
        let shoot = |distance: f64, high_arc: bool| {
            aim(distance).one_at_speed(self.speed, Choice { high_arc, or_closest: false })
        };
        let forces = model
            .forces
            .as_ref()
            .map_or(0.0, |it| it.wind.length() + (it.thrust.abs() + it.surface_gravity()) * self.max_time);
        let speed = self.speed
            + self.muzzle.velocity.length()
            + model.physics.gravity.length() * self.max_time
            + forces;
        let beyond_reach = speed * self.max_time + from.distance(self.muzzle.position);
        match if distance <= beyond_reach { shoot(distance, high_arc) } else { Err(NoShot::OutOfReach) } {
            Ok(shot) => return self.land(model, shot.velocity, shot.time / model.formula.tick),
            Err(miss @ (NoShot::LobTooLong | NoShot::GaveUp)) => return Err(miss.into()),
            Err(_) => {}
        }
        // A lob that takes too long is still in reach, and at the edge of reach the two arcs are one.
        let in_reach = |distance: f64| match shoot(distance, high_arc) {
            Err(NoShot::LobTooLong) => shoot(distance, false),
            answer => answer,
        };
        let Shot { velocity, .. } = match furthest(distance.min(beyond_reach), in_reach) {
            Some(shot) => shot,
            None => aim(0.0).closest(self.speed)?,
        };
        let (tick, airborne) = self.landing(model, Motion { velocity, ..self.muzzle })?;
        Ok(Landing { out_of_reach: true, airborne, ..self.land(model, velocity, tick)? })
    }

    /// As `landing_tick`, for any flight.
    fn landing(&self, model: &Model, launch: Motion) -> Result<(f64, bool)> {
        let (tick, airborne) = self.landing_tick(model, &launch);
        if model.is_closed_form(launch.velocity, tick * model.formula.tick) {
            return Ok((tick, airborne));
        }
        let (ground, last) =
            (self.up * (self.ground_height + self.radius), self.max_time.min(model.longest_stepped()));
        let mut flight = Flight::new(model, launch, last);
        let (time, airborne) = match flight.crossing(ground, self.up, [0.0, last])? {
            Some(time) => (time, false),
            None if (flight.position(last)? - ground).dot(self.up) < 0.0 => {
                (flight.apex(self.up, last)?, true)
            }
            None => (last, true),
        };
        Ok((time / model.formula.tick, airborne))
    }

    /// The tick of the landing, and false. Without a landing, true and the apex's tick if the ground is above
    /// that, else the last.
    fn landing_tick(&self, model: &Model, launch: &Motion) -> (f64, bool) {
        let (formula, last) = (&model.formula, self.max_time / model.formula.tick);
        let height = model.track(launch).from(self.up * (self.ground_height + self.radius)).along(self.up);
        match height.drops_below_zero(formula, [0.0, last]) {
            Some(tick) => (tick, false),
            None if height.value(&formula.exact(last)) < 0.0 => (height.apex_tick(formula, last), true),
            None => (last, true),
        }
    }

    fn land(&self, model: &Model, velocity: DVec3, tick: f64) -> Result<Landing> {
        let (formula, time, launch) =
            (&model.formula, tick * model.formula.tick, velocity - self.muzzle.velocity);
        let mut flight = Flight::new(model, Motion { velocity, ..self.muzzle }, time);
        let apex = flight.apex(self.up, time).and_then(|top| flight.position(top))?;
        Ok(Landing {
            velocity,
            time,
            apex,
            position: if flight.free {
                model.track(&flight.launch).value(&formula.exact(tick))
            } else {
                flight.position(time)?
            },
            turn: libm::atan2(launch.dot(self.up.cross(self.forward)), launch.dot(self.forward)),
            off_line: false,
            out_of_reach: false,
            airborne: false,
            blocked: false,
        })
    }
}

/// Where the forward line is further aside than a turn can correct, the turn goes smoothly back to 0.
fn easing_off(aside: f64, correctable: f64, max_turn: f64) -> f64 {
    let share = correctable / aside.abs();
    0.0 - libm::copysign(max_turn * share * share * (3.0 - 2.0 * share), aside)
}

/// The shot at the greatest distance below `far` that has one.
fn furthest(mut far: f64, shoot: impl Fn(f64) -> Answer) -> Option<Shot> {
    let (mut near, mut best) = (0.0, None);
    // Near the edge of reach the angle goes with the root of the distance left, so this gives 0.01°.
    for _ in 0..48 {
        let middle = if near == 0.0 { 0.125 * far } else { 0.5 * (near + far) };
        match shoot(middle) {
            Ok(shot) => (near, best) = (middle, Some(shot)),
            Err(NoShot::GaveUp) => break,
            Err(_) => far = middle,
        }
        if far - near < 1e-8 * far {
            break;
        }
    }
    best
}
