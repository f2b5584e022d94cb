//! Reading how Godot will move a body.

use super::forces::pushes;
use super::surface::Material;
use crate::support::convert::{number, vec3};
use crate::support::prelude::*;
use crate::support::spatial::any_vector;
use godot::classes::{Engine, PhysicsServer2D, PhysicsServer3D, ProjectSettings, Viewport};
use godot::obj::EngineEnum;

/// `DampMode.DAMP_MODE_REPLACE`, in 2D and 3D.
const REPLACE: i64 = 1;

/// `AreaParameter`, in 2D and 3D. A space has the parameters of an area.
const GRAVITY: i32 = 1;
const GRAVITY_VECTOR: i32 = 2;
const LINEAR_DAMP: i32 = 6;
const ANGULAR_DAMP: i32 = 8;

fn setting(name: &str) -> Variant {
    ProjectSettings::singleton().get_setting_with_override(name)
}

/// Godot falls back to its own physics if it has no Jolt.
pub fn uses_jolt() -> bool {
    setting("physics/3d/physics_engine").stringify() == GString::from("Jolt Physics")
        && ProjectSettings::singleton().has_setting("physics/jolt_physics_3d/limits/max_linear_velocity")
}

fn jolt_setting(name: &str) -> f32 {
    number(setting(&format!("physics/jolt_physics_3d/{name}")))
}

/// Whether the physics can be asked about its colliders only during a physics step.
pub fn is_threaded(flat: bool) -> bool {
    setting(if flat { "physics/2d/run_on_separate_thread" } else { "physics/3d/run_on_separate_thread" })
        .booleanize()
}

/// What a world does to the bodies in it. Areas are not looked at.
pub struct World {
    engine: u32,
    gravity: Vector3,
    damping: f32,
    angular_damping: f32,
}

impl World {
    /// The world of a viewport, which a script may have changed. Without one, the project's settings.
    pub fn of(flat: bool, viewport: Option<Gd<Viewport>>) -> Self {
        let space = viewport.filter(|_| !in_editor()).and_then(|viewport| match flat {
            true => viewport.find_world_2d().map(|world| world.get_space()),
            false => viewport.find_world_3d().map(|world| world.get_space()),
        });
        let read = |parameter: i32, name: &str| match space {
            Some(space) if flat => {
                PhysicsServer2D::singleton().area_get_param(space, EngineEnum::from_ord(parameter))
            }
            Some(space) => {
                PhysicsServer3D::singleton().area_get_param(space, EngineEnum::from_ord(parameter))
            }
            None => setting(&format!("physics/{}/default_{name}", if flat { "2d" } else { "3d" })),
        };
        Self {
            engine: if !flat && uses_jolt() { c::BOLIDE_ENGINE_GODOT_JOLT } else { c::BOLIDE_ENGINE_GODOT },
            gravity: any_vector(&read(GRAVITY_VECTOR, "gravity_vector")).unwrap_or_default()
                * number(read(GRAVITY, "gravity")),
            damping: number(read(LINEAR_DAMP, "linear_damp")),
            angular_damping: number(read(ANGULAR_DAMP, "angular_damp")),
        }
    }

    /// Against gravity, or up the screen if there is none.
    pub fn up(&self, flat: bool) -> Vector3 {
        (-self.gravity).try_normalized().unwrap_or(if flat { Vector3::DOWN } else { Vector3::UP })
    }
}

/// A body's own part of a damping.
#[derive(Clone, Copy)]
struct Damp {
    amount: f32,
    replaces: bool,
}

impl Damp {
    fn read(body: &Gd<Node>, name: &str) -> Self {
        Self {
            amount: number(body.get(name)),
            replaces: body.get(&format!("{name}_mode")) == REPLACE.to_variant(),
        }
    }

    fn with(self, world: f32) -> f32 {
        if self.replaces { self.amount } else { self.amount + world }
    }
}

/// The settings of a `RigidBody3D` or a `RigidBody2D`.
#[derive(Clone, Copy)]
pub struct Body {
    pub flat: bool,
    material: Material,
    pub mask: u32,
    /// Of its first shape, if that is a sphere or a circle.
    pub radius: f32,
    /// The angular velocity that it starts with.
    pub spin: Vector3,
    gravity_scale: f32,
    /// From its constant force.
    acceleration: Vector3,
    damping: Damp,
    angular_damping: Damp,
    /// Divided by (mass x radius squared).
    inertia: f32,
    can_sleep: bool,
    continuous: bool,
}

impl Body {
    pub fn read(body: &Gd<Node>) -> Result<Self> {
        let flat = body.is_class("RigidBody2D");
        if !flat && !body.is_class("RigidBody3D") {
            return Err(Failure::new(format!("the body is a {}; it must be a rigid body", body.get_class())));
        }
        let shape = body
            .get_children()
            .iter_shared()
            .find_map(|child| child.get("shape").try_to::<Gd<Resource>>().ok());
        let round = shape.filter(|shape| shape.is_class("SphereShape3D") || shape.is_class("CircleShape2D"));
        let radius = round.map_or(0.0, |shape| number(shape.get("radius")));
        let spin = body.get("angular_velocity");
        Ok(Self {
            flat,
            material: Material::of(body.get("physics_material_override").try_to().ok()),
            mask: body.get("collision_mask").to(),
            radius,
            spin: any_vector(&spin).unwrap_or(Vector3::BACK * number(spin)),
            gravity_scale: number(body.get("gravity_scale")),
            acceleration: any_vector(&body.get("constant_force")).unwrap_or_default()
                / number(body.get("mass")),
            damping: Damp::read(body, "linear_damp"),
            angular_damping: Damp::read(body, "angular_damp"),
            inertia: inertia(body, flat, radius),
            can_sleep: body.get("can_sleep").booleanize(),
            continuous: body.get("continuous_cd").booleanize(),
        })
    }

    pub fn physics(&self, world: &World) -> Result<c::BolidePhysics> {
        let mut physics: c::BolidePhysics = init!(bolide_physics_init(world.engine))?;
        let mut engine = Engine::singleton();
        let ticks = match in_editor() {
            true => number(setting("physics/common/physics_ticks_per_second")).into(),
            false => f64::from(engine.get_physics_ticks_per_second()),
        };
        // A game that has stopped time will go on at its usual pace.
        let scale = Some(engine.get_time_scale()).filter(|scale| *scale > 1e-3).unwrap_or(1.0);
        physics.time_step = (scale / ticks) as f32;
        physics.gravity = vec3(world.gravity * self.gravity_scale + self.acceleration);
        physics.damping = self.damping.with(world.damping);
        if world.engine == c::BOLIDE_ENGINE_GODOT_JOLT {
            physics.max_speed = jolt_setting("limits/max_linear_velocity");
        }
        Ok(physics)
    }

    /// In Godot's Jolt, each push resets the time for sleep.
    pub fn ball_under(&self, world: &World, physics: &c::BolidePhysics) -> Result<c::BolideBall> {
        let stays_awake = pushes(physics) && world.engine == c::BOLIDE_ENGINE_GODOT_JOLT;
        Self { can_sleep: self.can_sleep && !stays_awake, ..*self }.ball(world)
    }

    pub fn ball(&self, world: &World) -> Result<c::BolideBall> {
        let mut ball: c::BolideBall = init!(bolide_ball_init(world.engine))?;
        let mut can_sleep = self.can_sleep;
        if world.engine == c::BOLIDE_ENGINE_GODOT_JOLT {
            ball.max_spin = jolt_setting("limits/max_angular_velocity");
            ball.bounce_threshold = jolt_setting("simulation/bounce_velocity_threshold");
            ball.sleep_threshold = jolt_setting("simulation/sleep_velocity_threshold");
            ball.sleep_time = jolt_setting("simulation/sleep_time_threshold");
            can_sleep &= setting("physics/jolt_physics_3d/simulation/allow_sleep").booleanize();
        } else {
            let own =
                |name| number(setting(&format!("physics/{}/{name}", if self.flat { "2d" } else { "3d" })));
            (ball.sleep_threshold, ball.sleep_time) =
                (own("sleep_threshold_linear"), own("time_before_sleep"));
        }
        let surface = self.material.surface()?;
        Ok(c::BolideBall {
            flags: u32::from(self.continuous) * c::BOLIDE_BALL_CONTINUOUS
                + u32::from(!can_sleep || ball.sleep_threshold <= 0.0) * c::BOLIDE_BALL_NEVER_SLEEPS
                + u32::from(self.flat) * c::BOLIDE_BALL_GODOT_2D,
            radius: self.radius,
            restitution: surface.restitution,
            friction: surface.friction,
            restitution_combine: surface.restitution_combine,
            friction_combine: surface.friction_combine,
            inertia: self.inertia,
            angular_damping: self.angular_damping.with(world.angular_damping),
            sleep_threshold: ball.sleep_threshold.max(0.0),
            // To the library, 0 is the engine's default.
            sleep_time: ball.sleep_time.max(f32::MIN_POSITIVE),
            ..ball
        })
    }
}

/// A ball has one inertia, so a body's three count by their mean. Godot works out each one that is 0.
fn inertia(body: &Gd<Node>, flat: bool, radius: f32) -> f32 {
    const LOCKED: f32 = 1e9;
    let is_locked = |axis| body.get(&format!("axis_lock_angular_{axis}")).booleanize();
    if body.get("lock_rotation").booleanize() || ["x", "y", "z"].into_iter().all(is_locked) {
        return LOCKED;
    }
    let (given, unit) = (body.get("inertia"), number(body.get("mass")) * radius * radius);
    let given = any_vector(&given).unwrap_or(Vector3::splat(number(given))).to_array();
    let solid = if flat { 0.5 } else { 0.4 };
    let shares = given.map(|inertia| if inertia > 0.0 && unit > 0.0 { inertia / unit } else { solid });
    ((shares.map(f64::from).iter().sum::<f64>() / 3.0) as f32).clamp(1e-3, LOCKED)
}

/// A body that a script gave, and its world.
pub fn body_and_world(body: Option<Gd<Node>>) -> Result<(Body, World)> {
    let node = required("body", body)?;
    let body = Body::read(&node)?;
    Ok((body, World::of(body.flat, node.get_viewport())))
}
