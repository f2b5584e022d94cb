//! A ball and its material.

use super::BOLIDE_ENGINE_IDEAL;
use super::flight::engine;
use crate::check;
use crate::error::Result;
use crate::ffi::BolideStatus;
use crate::ffi::options::{self, Options};
use crate::ffi::status::guard;
use crate::scene::{Combine, Grip, Material};
use crate::trajectory::ball::{Ball, Rules};

/// Ball flag: the engine uses continuous collision detection for it.
pub const BOLIDE_BALL_CONTINUOUS: u32 = 1;
/// Ball flag: the engine never puts it to sleep.
pub const BOLIDE_BALL_NEVER_SLEEPS: u32 = 2;
/// Ball flag: it is a `RigidBody2D` of Godot, and lengths are pixels. Only `BOLIDE_ENGINE_GODOT` uses this.
pub const BOLIDE_BALL_GODOT_2D: u32 = 4;

/// Combine mode: the engine's own. For friction and restitution, that is the average of each in PhysX and Rapier; the
/// geometric mean and the larger in Box2D and Jolt; the smaller and the sum in Godot; and the product in Bullet.
pub const BOLIDE_COMBINE_DEFAULT: u32 = 0;
/// Combine mode: (a + b) / 2.
pub const BOLIDE_COMBINE_AVERAGE: u32 = 1;
/// Combine mode: the square root of a x b.
pub const BOLIDE_COMBINE_GEOMETRIC_MEAN: u32 = 2;
/// Combine mode: a x b.
pub const BOLIDE_COMBINE_MULTIPLY: u32 = 3;
/// Combine mode: the smaller value.
pub const BOLIDE_COMBINE_MINIMUM: u32 = 4;
/// Combine mode: the larger value. In Godot it means "rough": this material's value counts, or the larger if both are rough.
pub const BOLIDE_COMBINE_MAXIMUM: u32 = 5;
/// Combine mode: this material's value is taken away from the other's. It is Godot's "absorbent".
pub const BOLIDE_COMBINE_SUBTRACT: u32 = 6;

/// A ball or a disc, and how it bounces and rolls. Fill it with `bolide_ball_init`.
///
/// In a scene, its material is combined with each surface's. With your own casts, you combine the two as your engine
/// does. You can change the ball between calls of `bolide_leg_hit`, to match each surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBall {
    /// Set by the init call.
    pub struct_size: u32,
    /// Any of `BOLIDE_BALL_*`.
    pub flags: u32,
    /// 0 or more.
    pub radius: f32,
    /// Bounciness, from 0 to 1.
    pub restitution: f32,
    /// 0 or more.
    pub friction: f32,
    /// The ball bounces only if it moves towards the surface faster than this.
    pub bounce_threshold: f32,
    /// In PhysX, each shape's contact offset. In Box2D 2, a polygon's skin. Other engines don't use it.
    pub contact_offset: f32,
    /// The moment of inertia, divided by (mass x radius squared): 0.001 to 1e9. Use 0.4 for a solid ball, 0.5
    /// for a disc, and 1e9 for a body that cannot turn.
    pub inertia: f32,
    /// How fast the spin slows down: 0 or more.
    pub angular_damping: f32,
    /// The cap on spin in radians per second, or 0 for none.
    pub max_spin: f32,
    /// For `bolide_leg_hit`: after this many bounces, the next hit ends the throw. With 0, the first hit ends it.
    pub max_bounces: u32,
    /// A second cap on spin, in radians per step. 0 means the engine's own: a quarter turn in Box2D 2 and Bullet, an
    /// eighth in Box2D 3 and Rapier, and none in the others.
    pub max_rotation: f32,
    /// The friction before the ball slips. Only PhysX uses it, and only if it is above `friction`.
    pub static_friction: f32,
    /// One of `BOLIDE_COMBINE_*`. If the ball and a surface differ, the engine's order of modes decides.
    pub restitution_combine: u32,
    /// One of `BOLIDE_COMBINE_*`.
    pub friction_combine: u32,
    /// The engine's setting for how slow a body must be to fall asleep, or 0 for its default. It is an energy for each
    /// unit of mass in PhysX, and a speed in the other engines.
    pub sleep_threshold: f32,
    /// For how many seconds it must be that slow, or 0 for the engine's default.
    pub sleep_time: f32,
    /// A bit for each layer that the ball passes through. It hits a surface that has any other layer.
    pub ignored_layers: u32,
}

/// `values` are the restitution, the friction and the static friction, and `modes` say how the first two combine.
pub(super) fn material(owner: &str, values: [f32; 3], modes: [u32; 2]) -> Result<Material> {
    const MODES: [(u32, Combine); 7] = [
        (BOLIDE_COMBINE_DEFAULT, Combine::Default),
        (BOLIDE_COMBINE_AVERAGE, Combine::Average),
        (BOLIDE_COMBINE_GEOMETRIC_MEAN, Combine::GeometricMean),
        (BOLIDE_COMBINE_MULTIPLY, Combine::Multiply),
        (BOLIDE_COMBINE_MINIMUM, Combine::Minimum),
        (BOLIDE_COMBINE_MAXIMUM, Combine::Maximum),
        (BOLIDE_COMBINE_SUBTRACT, Combine::Subtract),
    ];
    let mode = |name: &str, mode: u32| {
        check::choice(format_args!("{owner}{name}"), mode, "BOLIDE_COMBINE_*", &MODES)
    };
    Ok(Material {
        grip: grip(owner, values)?,
        restitution_combine: mode("restitution_combine", modes[0])?,
        friction_combine: mode("friction_combine", modes[1])?,
    })
}

pub(super) fn grip(owner: &str, [restitution, friction, static_friction]: [f32; 3]) -> Result<Grip> {
    let restitution = check::range(format_args!("{owner}restitution"), restitution, 0.0..=1.0)?.into();
    let friction = f64::from(check::not_negative(format_args!("{owner}friction"), friction)?);
    let static_friction = check::not_negative(format_args!("{owner}static_friction"), static_friction)?;
    Ok(Grip { restitution, friction, static_friction: friction.max(static_friction.into()) })
}

impl BolideBall {
    fn of_engine(number: u32) -> Result<Self> {
        let ball = Ball::of_engine(engine("engine", number)?);
        Ok(Self {
            flags: if ball.continuous { BOLIDE_BALL_CONTINUOUS } else { 0 },
            radius: ball.radius as f32,
            restitution: ball.material.grip.restitution as f32,
            friction: ball.material.grip.friction as f32,
            bounce_threshold: ball.bounce_threshold as f32,
            contact_offset: ball.contact_offset as f32,
            inertia: ball.inertia as f32,
            angular_damping: ball.angular_damping as f32,
            max_spin: if ball.max_spin.is_finite() { ball.max_spin as f32 } else { 0.0 },
            max_bounces: ball.max_bounces,
            max_rotation: ball.max_rotation.unwrap_or(0.0) as f32,
            ..Self::default()
        })
    }

    /// The ball in its engine.
    pub(super) unsafe fn rules(physics: *const super::BolidePhysics, ball: *const Self) -> Result<Rules> {
        let (model, given) = unsafe { (super::BolidePhysics::read(physics)?, options::read("ball", ball)?) };
        let amount = |name: &str, value: f32| check::not_negative(name, value).map(f64::from);
        let unless_zero =
            |name: &str, value: f32| amount(name, value).map(|value| (value > 0.0).then_some(value));
        let known = BOLIDE_BALL_CONTINUOUS | BOLIDE_BALL_NEVER_SLEEPS | BOLIDE_BALL_GODOT_2D;
        let flags = check::flags("ball.flags", given.flags, "BOLIDE_BALL_*", known)?;
        let values = [given.restitution, given.friction, given.static_friction];
        let ball = Ball {
            radius: amount("ball.radius", given.radius)?,
            material: material("ball.", values, [given.restitution_combine, given.friction_combine])?,
            bounce_threshold: amount("ball.bounce_threshold", given.bounce_threshold)?,
            contact_offset: amount("ball.contact_offset", given.contact_offset)?,
            inertia: check::range("ball.inertia", given.inertia, 1e-3..=1e9)?.into(),
            angular_damping: amount("ball.angular_damping", given.angular_damping)?,
            max_spin: unless_zero("ball.max_spin", given.max_spin)?.unwrap_or(f64::INFINITY),
            max_rotation: unless_zero("ball.max_rotation", given.max_rotation)?,
            max_bounces: given.max_bounces,
            continuous: flags & BOLIDE_BALL_CONTINUOUS != 0,
            can_sleep: flags & BOLIDE_BALL_NEVER_SLEEPS == 0,
            sleep_threshold: unless_zero("ball.sleep_threshold", given.sleep_threshold)?,
            sleep_time: unless_zero("ball.sleep_time", given.sleep_time)?,
            godot_2d: flags & BOLIDE_BALL_GODOT_2D != 0,
            layers: !given.ignored_layers,
        };
        Ok(Rules::new(model, ball))
    }
}

unsafe impl Options for BolideBall {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, max_rotation);

    fn defaults(_: &Self) -> Result<Self> {
        Self::of_engine(BOLIDE_ENGINE_IDEAL)
    }
}

/// Fills in a solid ball (in Box2D, a disc) with a radius of 0.1, a restitution of 0.5, a friction of 0.5 and a
/// `max_bounces` of 3. All else is the engine's default: its bounce threshold, contact offset, angular damping, cap on
/// spin and continuous collision. PhysX gets Unity's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_ball_init(
    ball: *mut BolideBall,
    struct_size: u32,
    engine: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("ball", ball, struct_size, BolideBall::of_engine(engine)?) })
}
