use super::forces::BolideForces;
use super::settings::body_and_world;
use crate::support::convert::{entry, motion, vec3};
use crate::support::prelude::*;

record!(c::BolideMotion { position: Vector3 = position, velocity: Vector3 = velocity });
record!(c::BolideRange { distance: f32 = distance, angle: f32 = angle, time: f32 = time });

/// How a physics engine moves a body in free flight.
///
/// Get it with `for_body`. In 2D, use vectors whose z is 0.
///
/// The properties from `drag` on are as in [BolideForces]. Godot doesn't apply them: add `acceleration` to the body in each step.
#[derive(GodotClass)]
#[class(tool)]
pub struct BolidePhysics {
    /// One of the `ENGINE_` constants.
    #[var]
    engine: i64,
    /// The body's acceleration.
    #[var]
    gravity: Vector3,
    /// The seconds in a physics step.
    #[var]
    time_step: f32,
    /// The body's whole linear damping.
    #[var]
    damping: f32,
    /// The number of parts in a step.
    #[var]
    sub_steps: i64,
    /// The speed cap, or 0 for none.
    #[var]
    max_speed: f32,
    /// The cap on the distance moved in a step, or 0 for none.
    #[var]
    max_translation: f32,
    /// Quadratic drag.
    #[var]
    drag: f32,
    /// The air's velocity.
    #[var]
    wind: Vector3,
    /// Lift from spin.
    #[var]
    lift: f32,
    /// The angular velocity that gives the lift.
    #[var]
    spin: Vector3,
    /// How quickly that spin fades.
    #[var]
    spin_damping: f32,
    /// An acceleration along the body's velocity.
    #[var]
    thrust: f32,
    /// How long the thrust lasts, or 0 for ever.
    #[var]
    thrust_time: f32,
    wells: Vec<c::BolideWell>,
}

mirror!(
    BolidePhysics,
    c::BolidePhysics { engine, gravity, time_step, damping, sub_steps, max_speed, max_translation,
        drag, wind, lift, spin, spin_damping, thrust, thrust_time; wells }
);

#[godot_api]
impl IRefCounted for BolidePhysics {
    fn init(_: Base<RefCounted>) -> Self {
        Self::showing(&or_report(|| init!(bolide_physics_init(c::BOLIDE_ENGINE_GODOT))))
    }
}

#[godot_api]
impl BolidePhysics {
    /// The textbook parabola, with no steps.
    #[constant]
    const ENGINE_IDEAL: u32 = c::BOLIDE_ENGINE_IDEAL;
    /// Godot Physics, in 2D or 3D.
    #[constant]
    const ENGINE_GODOT: u32 = c::BOLIDE_ENGINE_GODOT;
    /// Godot's Jolt Physics.
    #[constant]
    const ENGINE_GODOT_JOLT: u32 = c::BOLIDE_ENGINE_GODOT_JOLT;

    /// How Godot will move this [RigidBody3D] or [RigidBody2D], with the project's settings and the body's own.
    #[func]
    fn for_body(body: Option<Gd<Node>>) -> Option<Gd<BolidePhysics>> {
        or_report(|| {
            let (body, world) = body_and_world(body)?;
            Ok(Some(Gd::from_object(Self::showing(&body.physics(&world)?))))
        })
    }

    /// An engine's defaults, in metres. It takes the `ENGINE_` constants, and the C library's numbers for other engines.
    #[func]
    fn for_engine(engine: i64) -> Option<Gd<BolidePhysics>> {
        or_report(|| {
            let engine = u32::take("engine", engine)?;
            Ok(Some(Gd::from_object(Self::showing(&init!(bolide_physics_init(engine))?))))
        })
    }

    /// Takes the forces, and the wells that pull a body that starts at `node`, as a turret there would. `forces` may be null.
    #[func]
    fn use_forces(&mut self, forces: Option<Gd<BolideForces>>, node: Option<Gd<Node>>) {
        or_report(|| {
            let node = Spatial::of(required("node", node)?)
                .ok_or_else(|| Failure::new("node must be a Node2D or a Node3D"))?;
            let all = BolideForces::add(forces.as_ref(), &node, self.options()?)?;
            let wells =
                [all.well0, all.well1, all.well2, all.well3, all.well4, all.well5, all.well6, all.well7];
            *self = Self { wells: wells[..all.well_count as usize].to_vec(), ..Self::showing(&all) };
            Ok(())
        });
    }

    /// Replaces the gravity wells with up to 8 others. Each has a `position`, a `strength`, which is its acceleration at a
    /// distance of 1, and may have a `radius`, within which the pull fades.
    #[func]
    fn set_wells(&mut self, wells: Array<VarDictionary>) {
        let well = |given: VarDictionary| {
            Ok(c::BolideWell {
                position: vec3(required("position", entry(&given, "position")?)?),
                strength: required("strength", entry(&given, "strength")?)?,
                radius: entry(&given, "radius")?.unwrap_or(0.0),
            })
        };
        or_report(|| {
            let wells = wells.iter_shared().map(well).collect::<Result<Vec<_>>>()?;
            with_wells(&wells)?;
            self.wells = wells;
            Ok(())
        });
    }

    /// What the forces and the wells add in the step that starts `time` seconds after the launch. Apply it as a central force,
    /// times the body's mass, and the body follows its line.
    #[func]
    fn acceleration(&self, position: Vector3, velocity: Vector3, time: f32) -> Vector3 {
        or_report(|| {
            get!(bolide_physics_acceleration(&self.options()?, &motion(position, velocity), time))
                .map(Mirror::show)
        })
    }

    /// The body's position at `count` evenly spaced times, from 0 to `duration` seconds.
    #[func]
    fn points(&self, position: Vector3, velocity: Vector3, duration: f32, count: i64) -> PackedVector3Array {
        or_report(|| {
            let (launch, count) = (motion(position, velocity), self::count("count", count)?);
            let mut points = packed::<Vector3>(count)?;
            call!(bolide_trajectory_points(
                &self.options()?,
                &launch,
                duration,
                lend_mut(&mut points),
                count
            ))?;
            Ok(points)
        })
    }

    /// The body's `position` and `velocity` after `time` seconds.
    #[func]
    fn motion_at(&self, position: Vector3, velocity: Vector3, time: f32) -> VarDictionary {
        or_report(|| {
            Ok(get!(bolide_trajectory_motion(&self.options()?, &motion(position, velocity), time))?.record())
        })
    }

    /// How far a throw from `height` carries over flat ground: its `distance`, `angle` and `time`. Empty if it never lands.
    #[func]
    fn range_at_angle(&self, speed: f32, angle: f32, height: f32) -> VarDictionary {
        or_report(|| Ok(found(get!(bolide_range_at_angle(&self.options()?, speed, angle, height)))?.record()))
    }

    /// Like `range_at_angle`, for the angle that carries farthest.
    #[func]
    fn longest_range(&self, speed: f32, height: f32) -> VarDictionary {
        or_report(|| Ok(found(get!(bolide_range_longest(&self.options()?, speed, height)))?.record()))
    }
}

impl BolidePhysics {
    fn options(&self) -> Result<c::BolidePhysics> {
        self.fill(with_wells(&self.wells)?)
    }

    pub fn read(physics: Option<Gd<Self>>) -> Result<c::BolidePhysics> {
        required("physics", physics)?.bind().options()
    }
}

fn with_wells(wells: &[c::BolideWell]) -> Result<c::BolidePhysics> {
    let (mut physics, count) =
        (init!(bolide_physics_init(c::BOLIDE_ENGINE_GODOT))?, count("the number of wells", wells.len())?);
    call!(bolide_physics_set_wells(&mut physics, wells.as_ptr(), count)).map(|()| physics)
}
