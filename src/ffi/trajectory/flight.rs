//! Physics engines and free flight.

use super::BolideWell;
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::trajectory::{
    Engine, Flight, MAX_TIME, Model, Motion, Physics, Preset, sample, sample_any_flight, to_floats,
};
use glam::Vec3;

/// Engine: the textbook parabola, with no steps and continuous damping.
pub const BOLIDE_ENGINE_IDEAL: u32 = 0;
/// Engine: PhysX, which is Unity's 3D physics.
pub const BOLIDE_ENGINE_PHYSX: u32 = 1;
/// Engine: Box2D 2, which is Unity's 2D physics.
pub const BOLIDE_ENGINE_BOX2D_2: u32 = 2;
/// Engine: Box2D 3.
pub const BOLIDE_ENGINE_BOX2D_3: u32 = 3;
/// Engine: Godot Physics, which is Godot 4's own engine in 2D and 3D.
pub const BOLIDE_ENGINE_GODOT: u32 = 4;
/// Engine: Jolt, outside Godot.
pub const BOLIDE_ENGINE_JOLT: u32 = 5;
/// Engine: Bullet.
pub const BOLIDE_ENGINE_BULLET: u32 = 6;
/// Engine: Rapier.
pub const BOLIDE_ENGINE_RAPIER: u32 = 7;
/// Engine: Jolt Physics in Godot 4. It steps like Godot Physics, but caps speed and spin.
pub const BOLIDE_ENGINE_GODOT_JOLT: u32 = 8;

/// How the game's engine moves a body. Fill it with `bolide_physics_init`, then copy in the game's settings.
///
/// The fields from `drag` on are forces that your game adds in each step: see `bolide_physics_acceleration`. All are 0
/// by default. With any of them, a flight is stepped, for up to a million sub-steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolidePhysics {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_ENGINE_*`.
    pub engine: u32,
    /// Any acceleration. It can be zero.
    pub gravity: BolideVec3,
    /// The seconds in one physics step, from 1e-6 to 1000. The ideal parabola doesn't use it, and also allows
    /// 0.
    pub time_step: f32,
    /// The body's linear damping: 0 or more, and at most 1 in Bullet. In Godot, use the project's
    /// damping plus the body's.
    pub damping: f32,
    /// The number of parts in a step, 1 to 256: Box2D 3's sub-steps, Jolt's collision steps or Rapier's
    /// solver iterations.
    pub sub_steps: u32,
    /// The speed cap, or 0 for none. The ideal parabola has none.
    pub max_speed: f32,
    /// A cap on the distance moved in one step, as in Box2D 2, or 0 for none. If both caps are set, the lower
    /// one applies.
    pub max_translation: f32,
    /// Quadratic drag, per unit of distance: 0 to 1e9. It adds -drag * |v - wind| * (v - wind), with v as it is at the
    /// step's start.
    pub drag: f32,
    /// The air's velocity. It acts through `drag` and `lift`.
    pub wind: BolideVec3,
    /// Lift from spin: -1e9 to 1e9. It adds lift * (spin x (v - wind)).
    pub lift: f32,
    /// The angular velocity that gives the lift, at the launch. A bounce doesn't change it.
    pub spin: BolideVec3,
    /// That spin is multiplied by exp(-spin_damping * t), t seconds after the launch. 0 or more.
    pub spin_damping: f32,
    /// An acceleration along the body's velocity, as of a rocket: -1e9 to 1e9.
    pub thrust: f32,
    /// For how many seconds after the launch the thrust lasts, or 0 for ever.
    pub thrust_time: f32,
    /// How many of the wells below pull the body. `bolide_physics_set_wells` sets it, and them.
    pub well_count: u32,
    /// Well 0.
    pub well0: BolideWell,
    /// Well 1.
    pub well1: BolideWell,
    /// Well 2.
    pub well2: BolideWell,
    /// Well 3.
    pub well3: BolideWell,
    /// Well 4.
    pub well4: BolideWell,
    /// Well 5.
    pub well5: BolideWell,
    /// Well 6.
    pub well6: BolideWell,
    /// Well 7.
    pub well7: BolideWell,
}

/// Where a body is and how it moves.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideMotion {
    /// In your units.
    pub position: BolideVec3,
    /// In your units per second.
    pub velocity: BolideVec3,
}

#[inline]
pub(super) fn engine(name: &str, engine: u32) -> Result<Engine> {
    const ENGINES: [(u32, Engine); 9] = [
        (BOLIDE_ENGINE_IDEAL, Engine::Ideal),
        (BOLIDE_ENGINE_PHYSX, Engine::PhysX),
        (BOLIDE_ENGINE_BOX2D_2, Engine::Box2d2),
        (BOLIDE_ENGINE_BOX2D_3, Engine::Box2d3),
        (BOLIDE_ENGINE_GODOT, Engine::Godot),
        (BOLIDE_ENGINE_JOLT, Engine::Jolt),
        (BOLIDE_ENGINE_BULLET, Engine::Bullet),
        (BOLIDE_ENGINE_RAPIER, Engine::Rapier),
        (BOLIDE_ENGINE_GODOT_JOLT, Engine::GodotJolt),
    ];
    check::choice(name, engine, "BOLIDE_ENGINE_*", &ENGINES)
}

impl BolidePhysics {
    fn of_engine(name: &str, number: u32) -> Result<Self> {
        let Preset { gravity, time_step, damping, sub_steps, max_speed, max_translation } =
            Preset::of_engine(engine(name, number)?);
        let gravity = gravity.into();
        Ok(Self {
            struct_size: 0,
            engine: number,
            gravity,
            time_step,
            damping,
            sub_steps,
            max_speed,
            max_translation,
            ..Self::default()
        })
    }

    #[inline]
    pub(super) unsafe fn read(physics: *const Self) -> Result<Model> {
        let given = unsafe { options::read("physics", physics) }?;
        let mut model = Model::new(given.settings()?);
        if given.has_forces() {
            model.forces = unsafe { Self::forces(physics, model.time_step()) }?;
        }
        Ok(model)
    }

    #[inline(always)]
    fn settings(&self) -> Result<Physics> {
        let engine = engine("physics.engine", self.engine)?;
        let shortest = if engine == Engine::Ideal { 0.0 } else { 1e-6 };
        let time_step = f64::from(check::range("physics.time_step", self.time_step, shortest..=1000.0)?);
        let damping = check::not_negative("physics.damping", self.damping)?;
        if engine == Engine::Bullet && damping > 1.0 {
            return fail!(Invalid, "physics.damping is {damping:?}; in Bullet it must be from 0 to 1");
        }
        let max_translation = cap("physics.max_translation", self.max_translation, engine)?;
        Ok(Physics {
            engine,
            gravity: check::vector("physics.gravity", self.gravity)?.as_dvec3(),
            time_step,
            damping: damping.into(),
            sub_steps: check::range("physics.sub_steps", self.sub_steps, 1..=256)?,
            max_speed: Physics::speed_cap(
                cap("physics.max_speed", self.max_speed, engine)?,
                max_translation,
                time_step,
            ),
        })
    }
}

/// Reads a cap, where 0 means none.
#[inline]
fn cap(name: &str, cap: f32, engine: Engine) -> Result<f64> {
    if check::not_negative(name, cap)? == 0.0 {
        return Ok(f64::INFINITY);
    }
    if engine == Engine::Ideal {
        return fail!(Invalid, "{name} is {cap:?}; the ideal parabola has no cap, so it must be 0");
    }
    Ok(cap.into())
}

unsafe impl Options for BolidePhysics {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, drag);

    fn defaults(given: &Self) -> Result<Self> {
        Self::of_engine("physics.engine", given.engine)
    }
}

impl BolideMotion {
    pub(super) fn new(motion: Motion) -> Result<Self> {
        Ok(Self {
            position: to_floats(motion.position)?.into(),
            velocity: to_floats(motion.velocity)?.into(),
        })
    }

    #[inline]
    pub(super) fn motion(&self) -> Motion {
        Motion {
            position: Vec3::from(self.position).as_dvec3(),
            velocity: Vec3::from(self.velocity).as_dvec3(),
        }
    }

    #[inline]
    pub(super) fn checked(&self, name: &str) -> Result<Motion> {
        Ok(Motion {
            position: check::vector(format_args!("{name}.position"), self.position)?.as_dvec3(),
            velocity: check::vector(format_args!("{name}.velocity"), self.velocity)?.as_dvec3(),
        })
    }
}

/// How far ahead a search may look.
#[inline]
pub(super) fn time_limit(name: &str, max_time: f32) -> Result<f64> {
    Ok(f64::from(check::positive(name, max_time)?).min(MAX_TIME))
}

/// A little over, to allow for the rounding of degrees into radians.
pub(super) const RIGHT_ANGLE: f32 = std::f32::consts::FRAC_PI_2 + 1e-6;

/// An angle above the horizontal.
pub(super) fn elevation(name: &str, angle: f32) -> Result<f64> {
    let limit = std::f64::consts::FRAC_PI_2;
    Ok(f64::from(check::range(name, angle, -RIGHT_ANGLE..=RIGHT_ANGLE)?).clamp(-limit, limit))
}

/// Fills in the defaults of `engine`, which is one of `BOLIDE_ENGINE_*`: its gravity, time step, damping,
/// sub-steps and speed cap. Gravity points along -y. It is 9.8 in both of Godot's engines, 10 in Box2D 3 and
/// Bullet, and 9.81 in the others. PhysX gets Unity's step of 0.02 s, and the other engines get 1/60 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_physics_init(
    physics: *mut BolidePhysics,
    struct_size: u32,
    engine: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("physics", physics, struct_size, BolidePhysics::of_engine("engine", engine)?)
    })
}

/// The body's position at `count` (2 or more) evenly spaced times, from 0 to `duration` seconds. Between two
/// physics steps, the body moves in a straight line. With no forces and below the speed cap, a long flight costs no
/// more than a short one. Returns `BOLIDE_LIMIT_EXCEEDED` if the body must be stepped for more than a million sub-steps, or
/// if it leaves the range of a float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_trajectory_points(
    physics: *const BolidePhysics,
    launch: *const BolideMotion,
    duration: f32,
    points: *mut BolideVec3,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let given = options::read("physics", physics)?;
        let (settings, launch) = (given.settings()?, input("launch", launch)?.checked("launch")?);
        let duration = check::not_negative("duration", duration)?.into();
        let points = outputs("points", points.cast(), check::point_count("count", count)?)?;
        if given.has_forces() {
            return sample_any_flight(&BolidePhysics::read(physics)?, launch, duration, points);
        }
        sample(settings, launch, duration, points)
    })
}

/// The body's position and velocity `time` seconds (0 or more) after the launch. After a whole number of
/// steps, they are the engine's own values. Between steps, both are interpolated linearly. The limits of
/// `bolide_trajectory_points` apply. `motion` may be the same pointer as `launch`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_trajectory_motion(
    physics: *const BolidePhysics,
    launch: *const BolideMotion,
    time: f32,
    motion: *mut BolideMotion,
) -> BolideStatus {
    guard(|| unsafe {
        let (physics, launch) = (BolidePhysics::read(physics)?, input("launch", launch)?.checked("launch")?);
        let (time, motion) = (check::not_negative("time", time)?.into(), output("motion", motion)?);
        motion.write(BolideMotion::new(Flight::new(&physics, launch, time).motion(time)?)?);
        Ok(())
    })
}
