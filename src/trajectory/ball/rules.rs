//! A ball's settings, and what follows from them in one engine.

use super::engines;
use crate::scene::Material;
use crate::trajectory::engine::{Engine, Physics, Step};
use crate::trajectory::forces::Forces;
use crate::trajectory::model::{MAX_SUB_STEPS, Model};
use glam::DVec3;

/// A smaller ball is followed as one of this size.
pub const MIN_RADIUS: f64 = 1e-4;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub radius: f64,
    pub material: Material,
    pub bounce_threshold: f64,
    pub contact_offset: f64,
    /// The moment of inertia over mass × radius².
    pub inertia: f64,
    pub angular_damping: f64,
    /// Infinite where there is no cap.
    pub max_spin: f64,
    /// A cap on the angle in one step. `None` for the engine's own.
    pub max_rotation: Option<f64>,
    pub max_bounces: u32,
    pub continuous: bool,
    pub can_sleep: bool,
    /// In the engine's own unit. `None` for its default.
    pub sleep_threshold: Option<f64>,
    pub sleep_time: Option<f64>,
    /// It is a body of Godot's 2D engine.
    pub godot_2d: bool,
    /// The layers that it hits.
    pub layers: u32,
}

#[derive(Clone)]
pub struct Rules {
    pub model: Model,
    pub ball: Ball,
    pub radius: f64,
    pub time_step: f64,
    /// The spin that a unit of torque gives to a unit of mass.
    pub turning: f64,
    /// The lower of the ball's two caps, in radians a second.
    pub max_spin: f64,
    /// How the engine damps spin.
    pub spin_step: Option<Step>,
    /// The deepest that a ball rests in a surface.
    pub slop: f64,
    /// The speed that gravity gives in one step.
    pub fall: f64,
}

impl Rules {
    pub fn new(model: Model, ball: Ball) -> Self {
        let physics = model.physics;
        let time_step = model.time_step();
        let wells = model.forces.as_ref().map_or(0.0, Forces::surface_gravity);
        let radius = ball.radius.max(MIN_RADIUS);
        let most_damping = if physics.engine == Engine::Bullet { 1.0 } else { f64::INFINITY };
        let max_rotation = ball.max_rotation.unwrap_or(physics.engine.max_rotation());
        // A point has the friction of a small ball. A cap on its spin would make it slip for ever.
        let max_spin =
            if ball.radius > 0.0 { ball.max_spin.min(max_rotation / time_step) } else { f64::INFINITY };
        Self {
            radius,
            time_step,
            turning: 1.0 / (ball.inertia * radius * radius),
            max_spin,
            spin_step: Step::new(&Physics { damping: ball.angular_damping.min(most_damping), ..physics }),
            slop: engines::slop(physics.engine, &ball).min(0.5 * radius),
            fall: (physics.gravity.length() + wells) * time_step,
            model,
            ball,
        }
    }

    /// How many steps a time is. A time that is a whole number of them but for its rounding counts as that number.
    pub fn steps_in(&self, time: f64) -> f64 {
        let steps = time / self.time_step;
        let whole = libm::round(steps);
        if (steps - whole).abs() <= 3e-7 * whole { whole } else { steps }
    }

    pub fn max_steps(&self) -> u32 {
        MAX_SUB_STEPS / self.model.physics.sub_steps
    }

    /// The spin after some time in the air.
    pub fn spin_after(&self, spin: DVec3, time: f64) -> DVec3 {
        let kept = match self.spin_step {
            Some(step) => {
                let per_step = libm::pow(step.before * step.after, step.sub_steps.into()) * step.last;
                libm::pow(per_step, time / self.time_step)
            }
            None => libm::exp(-self.ball.angular_damping * time),
        };
        spin.clamp_length_max(self.max_spin) * if kept > 1e-30 { kept } else { 0.0 }
    }

    /// A gap that the game's next cast will see, in spite of rounding.
    pub fn clearance(&self, position: DVec3) -> f64 {
        (0.005 * self.ball.radius).max(1e-6 * position.abs().max_element()).max(1e-4)
    }
}
