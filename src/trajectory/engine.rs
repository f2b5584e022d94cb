//! One step of free flight in each engine.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Ideal,
    PhysX,
    Box2d2,
    Box2d3,
    Godot,
    Jolt,
    Bullet,
    Rapier,
    GodotJolt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub position: DVec3,
    pub velocity: DVec3,
}

#[derive(Clone, Copy, Debug)]
pub struct Physics {
    pub engine: Engine,
    pub gravity: DVec3,
    pub time_step: f64,
    pub damping: f64,
    pub sub_steps: u32,
    /// Infinite where there is no cap.
    pub max_speed: f64,
}

impl Physics {
    /// The lower of a cap on the speed and a cap on the distance moved in one step. Either may be infinite.
    #[inline]
    pub fn speed_cap(max_speed: f64, max_translation: f64, time_step: f64) -> f64 {
        if max_translation.is_finite() { max_speed.min(max_translation / time_step) } else { max_speed }
    }

    /// A quick test that most flights pass. One that fails it may still stay below the cap.
    #[inline(always)]
    pub fn is_far_below_cap(&self, velocity: DVec3, time: f64) -> bool {
        self.max_speed == f64::INFINITY
            || velocity.abs().element_sum() + self.gravity.abs().element_sum() * (time + self.time_step)
                < self.max_speed
    }

    /// The body as the engine takes it: both Jolts cap a velocity when it is set, the others only as they step.
    #[inline]
    pub fn cap_launch(&self, launch: Motion) -> Motion {
        match self.engine {
            Engine::Jolt | Engine::GodotJolt => {
                Motion { velocity: launch.velocity.clamp_length_max(self.max_speed), ..launch }
            }
            _ => launch,
        }
    }
}

/// Every engine's step has this form. Each sub-step damps by `before`, adds gravity, damps by `after`, caps
/// the speed and moves; then the step damps by `last`. An engine uses one of the three, and the others are 1.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub sub_steps: u32,
    /// The length of a sub-step.
    pub time: f64,
    pub before: f64,
    pub after: f64,
    pub last: f64,
}

impl Step {
    /// `None` for the ideal parabola, which has no steps.
    #[inline(always)]
    pub fn new(physics: &Physics) -> Option<Self> {
        let time = match physics.sub_steps {
            1 => physics.time_step,
            parts => physics.time_step / f64::from(parts),
        };
        let plain = Self { sub_steps: physics.sub_steps, time, before: 1.0, after: 1.0, last: 1.0 };
        // The engines round their damping factor to `f32`. Over thousands of steps that moves the body by
        // millimetres, so it is rounded here too.
        let damping = physics.damping as f32;
        let linear = f64::from((1.0 - damping * time as f32).max(0.0));
        let pade = |time: f64| f64::from(1.0 / (1.0 + (damping * time as f32).min(1e30)));
        Some(match physics.engine {
            Engine::Ideal => return None,
            Engine::PhysX | Engine::Jolt => Self { after: linear, ..plain },
            Engine::Box2d2 => Self { after: pade(time), ..plain },
            Engine::Box2d3 => Self { before: pade(time), ..plain },
            Engine::Godot | Engine::GodotJolt => Self { before: linear, ..plain },
            Engine::Bullet => {
                Self { before: f64::from(libm::pow(1.0 - physics.damping, time) as f32), ..plain }
            }
            Engine::Rapier => Self { last: pade(physics.time_step), ..plain },
        })
    }

    /// Below the cap, a step turns velocity v into k·v + α·g and moves the body by β·v + γ·g. These are k, α, β and γ.
    #[inline(always)]
    pub fn factors(&self) -> [f64; 4] {
        let (mut k, mut alpha, mut beta, mut gamma) = (1.0, 0.0, 0.0, 0.0);
        for _ in 0..self.sub_steps {
            k *= self.before * self.after;
            alpha = (alpha * self.before + self.time) * self.after;
            beta += k * self.time;
            gamma += alpha * self.time;
        }
        [k * self.last, alpha * self.last, beta, gamma]
    }

    /// Takes the step, and says whether the speed cap held the body back.
    #[inline]
    pub fn take(&self, physics: &Physics, body: &mut Motion) -> bool {
        self.take_under(physics.gravity, physics, body)
    }

    /// The same, with another acceleration in the place of gravity.
    #[inline(always)]
    pub fn take_under(&self, gravity: DVec3, physics: &Physics, body: &mut Motion) -> bool {
        let mut capped = false;
        for _ in 0..self.sub_steps {
            body.velocity = (body.velocity * self.before + gravity * self.time) * self.after;
            let speed_squared = body.velocity.length_squared();
            if speed_squared > physics.max_speed * physics.max_speed {
                body.velocity *= physics.max_speed / speed_squared.sqrt();
                capped = true;
            }
            body.position += body.velocity * self.time;
        }
        body.velocity *= self.last;
        capped
    }
}
