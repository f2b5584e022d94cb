//! One body's flight: the closed form wherever it holds, and the engine's own steps under forces or at the speed cap.

use super::engine::{Motion, Step};
use super::formula::round_down;
use super::model::{MAX_SUB_STEPS, Model};
use crate::error::{Result, fail};
use glam::{DVec3, Vec3};

/// Answers for any time up to its duration. Where it is stepped, a time that goes back starts the steps anew.
#[derive(Clone)]
pub struct Flight<'a> {
    pub model: &'a Model,
    pub launch: Motion,
    /// The seconds since the throw at its launch. Thrust and spin run down with them.
    pub age: f64,
    /// The closed form holds throughout.
    pub free: bool,
    /// The last step that anyone will ask about.
    last: f64,
    /// The body after `known` steps. From there the closed form holds up to step `free_until`.
    body: Motion,
    known: f64,
    free_until: f64,
    capped_sub_steps: u32,
}

impl<'a> Flight<'a> {
    pub fn new(model: &'a Model, launch: Motion, duration: f64) -> Self {
        let (last, launch) = (round_down(duration / model.time_step()), model.physics.cap_launch(launch));
        let free = model.is_closed_form(launch.velocity, duration);
        let free_until = if free { f64::INFINITY } else { 0.0 };
        Self {
            model,
            launch,
            age: 0.0,
            free,
            last,
            body: launch,
            known: 0.0,
            free_until,
            capped_sub_steps: 0,
        }
    }

    /// Between two steps, position and velocity both change in a straight line.
    pub fn motion(&mut self, time: f64) -> Result<Motion> {
        let (Model { physics, step, formula, .. }, h) = (self.model, self.model.time_step());
        if step.is_none() && self.free {
            return Ok(Motion {
                position: self.position(time)?,
                ..formula.advance(&self.body, physics.gravity, time)
            });
        }
        let steps = time / h;
        let done = round_down(steps).min(self.last);
        let from = self.after(done)?;
        if step.is_none() {
            return in_range(self.model.glide(&from, self.age + done * h, (time - done * h).min(h)));
        }
        let mut to = from;
        self.model.take(&mut to, self.age + done * h);
        let share = (steps - done).min(1.0);
        Ok(Motion {
            position: if self.free {
                self.position(time)?
            } else {
                from.position + (to.position - from.position) * share
            },
            velocity: from.velocity + (to.velocity - from.velocity) * share,
        })
    }

    pub fn position(&mut self, time: f64) -> Result<DVec3> {
        if self.free {
            let formula = &self.model.formula;
            return Ok(self.model.track(&self.launch).value(&formula.exact(time / formula.tick)));
        }
        Ok(self.motion(time)?.position)
    }

    /// For a free flight: the launch's position, and then one every `gap` seconds. Where the engine has steps, that is a
    /// whole number of them.
    #[inline(always)]
    pub fn free_positions(&self, gap: f64) -> impl Iterator<Item = DVec3> + use<> {
        // Each move is the first one plus a multiple of P, so it is a share of the last one plus a constant.
        let (formula, track) = (&self.model.formula, self.model.track(&self.launch));
        let leap = formula.smooth(gap / formula.tick);
        let (first_move, bend) = (track.from(track.start).value(&leap), track.bend(formula) * leap.p);
        let (kept, gain) = (leap.p_slope, first_move * (1.0 - leap.p_slope) + bend * leap.p);
        let (mut position, mut next_move) = (track.start, first_move);
        std::iter::repeat_with(move || {
            let here = position;
            (position, next_move) = (position + next_move, next_move * kept + gain);
            here
        })
    }

    /// The position after a whole number of steps.
    #[inline]
    pub fn after_steps(&mut self, steps: f64) -> Result<DVec3> {
        if self.free {
            self.position(steps * self.model.time_step())
        } else {
            Ok(self.after(steps)?.position)
        }
    }

    /// The first time within `times` at which the body passes to the back of the plane through `point`.
    pub fn crossing(&mut self, point: DVec3, normal: DVec3, times: [f64; 2]) -> Result<Option<f64>> {
        let Model { physics, formula, forces, .. } = self.model;
        if forces.is_none() {
            let height = self.model.track(&self.launch).from(point).along(normal);
            let ticks = times.map(|time| time / formula.tick);
            let time = height.drops_below_zero(formula, ticks).map(|n| n * formula.tick);
            if self.free || !self.model.touches_cap(self.launch.velocity, time.unwrap_or(times[1])) {
                return Ok(time);
            }
        }
        // Damping and the cap only scale the velocity, so nothing but gravity and the wind can turn the body.
        let wind = forces
            .as_ref()
            .map_or(0.0, |forces| if forces.are_only_drag() { forces.wind.dot(normal) } else { f64::NAN });
        let (pull, h) = (physics.gravity.dot(normal), self.model.time_step());
        let (mut time, mut height) = (times[0], (self.position(times[0])? - point).dot(normal));
        let first = round_down(time / h);
        for step in 1..=MAX_SUB_STEPS / physics.sub_steps {
            let next_time = ((first + f64::from(step)) * h).min(times[1]);
            let earlier = (self.body, self.known, self.free_until);
            let body = self.motion(next_time)?;
            let (next, rise) = ((body.position - point).dot(normal), body.velocity.dot(normal));
            if height >= 0.0 && next < 0.0 {
                let (span, share) = (next_time - time, height / (height - next));
                // The ideal flight bulges from its chord, by as much as its slope at the end differs from the chord's.
                let bulge = if self.model.step.is_none() {
                    (next - height - rise * span) / (height - next)
                } else {
                    0.0
                };
                (self.body, self.known, self.free_until) = earlier;
                return Ok(Some(time + span * (share + bulge * share * (1.0 - share)).clamp(0.0, 1.0)));
            }
            let away = if next < 0.0 { -1.0 } else { 1.0 };
            if [rise, pull, wind].iter().all(|it| it * away >= 0.0) || next_time >= times[1] {
                return Ok(None);
            }
            (time, height) = (next_time, next);
        }
        too_many_steps()
    }

    /// The time within `duration` at which the body is highest.
    pub fn apex(&mut self, up: DVec3, duration: f64) -> Result<f64> {
        let (formula, h) = (&self.model.formula, self.model.time_step());
        if self.free {
            return Ok(self.model.track(&self.launch).along(up).apex_tick(formula, duration / formula.tick)
                * formula.tick);
        }
        let mut best = (0.0, self.launch.position.dot(up));
        for step in 1..=round_down(duration / h) as u64 + 1 {
            let time = (step as f64 * h).min(duration);
            let height = self.position(time)?.dot(up);
            best = if height > best.1 { (time, height) } else { best };
        }
        Ok(best.0)
    }

    /// The body after a whole number of steps.
    fn after(&mut self, steps: f64) -> Result<Motion> {
        if steps < self.known {
            (self.body, self.known, self.free_until, self.capped_sub_steps) = (self.launch, 0.0, 0.0, 0);
        }
        let (Some(step), None) = (&self.model.step, &self.model.forces) else {
            if steps * f64::from(self.model.physics.sub_steps) > MAX_SUB_STEPS.into() {
                return too_many_steps();
            }
            self.model.take_many(&mut self.body, self.age, self.known as u32..steps as u32);
            self.known = steps;
            return in_range(self.body);
        };
        while steps > self.free_until {
            (self.body, self.known) = (self.free_motion(self.free_until), self.free_until);
            let mut next = self.body;
            if !step.take(&self.model.physics, &mut next) {
                self.free_until = self.first_capped(step);
                continue;
            }
            self.capped_sub_steps += step.sub_steps;
            if self.capped_sub_steps > MAX_SUB_STEPS {
                return too_many_steps();
            }
            (self.body, self.known, self.free_until) = (next, self.known + 1.0, self.known + 1.0);
        }
        Ok(self.free_motion(steps))
    }

    fn free_motion(&self, steps: f64) -> Motion {
        if steps == self.known {
            return self.body;
        }
        self.model.formula.advance(&self.body, self.model.physics.gravity, steps - self.known)
    }

    /// The first step that meets the cap, or infinity, given that step `known` doesn't. Below the cap the
    /// velocity moves along a straight line, and a line leaves a ball only once, so bisection finds it.
    fn first_capped(&self, step: &Step) -> f64 {
        let capped = |steps: f64| step.take(&self.model.physics, &mut self.free_motion(steps));
        if !capped(self.last) {
            return f64::INFINITY;
        }
        let (mut free, mut held) = (self.known, self.last);
        loop {
            let middle = libm::floor((free + held) * 0.5);
            if middle <= free || middle >= held {
                return held;
            }
            if capped(middle) { held = middle } else { free = middle }
        }
    }
}

/// Drag that is too strong for the step makes each step faster than the last.
fn in_range(body: Motion) -> Result<Motion> {
    to_floats(body.position).and(to_floats(body.velocity)).map(|_| body)
}

fn too_many_steps<T>() -> Result<T> {
    fail!(
        Limit,
        "the flight must be stepped, under forces or at physics.max_speed, for over {MAX_SUB_STEPS} sub-steps; \
         ask for a shorter time or duration"
    )
}

/// Fails where the flight has gone beyond what an `f32` holds.
#[inline]
pub fn to_floats(vector: DVec3) -> Result<Vec3> {
    let floats = vector.as_vec3();
    if !floats.is_finite() {
        return fail!(
            Limit,
            "the flight goes beyond the range of a float; ask for a shorter time or duration"
        );
    }
    Ok(floats)
}
