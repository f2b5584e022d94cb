use super::well::wells_near;
use crate::support::convert::vec3;
use crate::support::prelude::*;

/// Drag, wind, lift and thrust for the projectiles of a thrower, a turret or a grenadier.
///
/// The node aims with them, and adds them to each projectile in each physics step. A projectile keeps the forces that it was
/// launched with. In 2D, lengths are pixels, the wind's z is not used, and only the spin's z is.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct BolideForces {
    /// Quadratic drag, for each metre or pixel. A body is slowed by this times its airspeed squared.
    #[export(range = (0.0, 0.1, 0.000001, or_greater))]
    drag: f32,
    /// The air's velocity. It acts through `drag` and `lift`.
    #[export]
    wind: Vector3,
    /// The body is pushed by this times the cross product of `spin` and its velocity through the air.
    #[export(range = (-0.1, 0.1, 0.000001, or_greater, or_less))]
    lift: f32,
    /// The angular velocity that gives the lift. It doesn't turn the body, and a bounce doesn't change it.
    #[export]
    spin: Vector3,
    /// How quickly that spin fades: to 37% in 1 / this seconds.
    #[export(range = (0.0, 10.0, 0.001, or_greater))]
    spin_damping: f32,
    /// An acceleration along the body's velocity, as of a rocket.
    #[export(range = (0.0, 100.0, 0.001, or_greater, or_less))]
    thrust: f32,
    /// How long the thrust lasts, or 0 for ever.
    #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
    thrust_time: f32,
    /// No [BolideWell3D] or [BolideWell2D] pulls the body.
    #[export]
    ignores_wells: bool,
}

impl BolideForces {
    /// `physics` with the forces on a body that starts at `node`. Wells pull it even without `forces`.
    pub fn add(
        forces: Option<&Gd<Self>>,
        node: &Spatial,
        mut physics: c::BolidePhysics,
    ) -> Result<c::BolidePhysics> {
        let forces = forces.map(Gd::bind);
        if let Some(forces) = &forces {
            let Self { drag, mut wind, lift, mut spin, spin_damping, thrust, thrust_time, .. } = **forces;
            if node.is_flat() {
                (wind.z, spin.x, spin.y) = (0.0, 0.0, 0.0);
            }
            let (wind, spin) = (vec3(wind), vec3(spin));
            physics =
                c::BolidePhysics { drag, wind, lift, spin, spin_damping, thrust, thrust_time, ..physics };
        }
        let wells =
            if forces.is_some_and(|forces| forces.ignores_wells) { Vec::new() } else { wells_near(node) };
        call!(bolide_physics_set_wells(&mut physics, wells.as_ptr(), wells.len() as u32)).map(|()| physics)
    }
}

/// Whether a body must be pushed in each step.
pub fn pushes(physics: &c::BolidePhysics) -> bool {
    physics.drag != 0.0 || physics.lift != 0.0 || physics.thrust != 0.0 || physics.well_count > 0
}

/// The physics for the rest of a flight that began `age` seconds ago.
pub fn aged(physics: &c::BolidePhysics, age: f32) -> c::BolidePhysics {
    let spin = vec3(Mirror::<Vector3>::show(physics.spin) * (-physics.spin_damping * age).exp());
    let (thrust, thrust_time) = match physics.thrust_time {
        0.0 => (physics.thrust, 0.0),
        time if time > age => (physics.thrust, time - age),
        _ => (0.0, 0.0),
    };
    c::BolidePhysics { spin, thrust, thrust_time, ..*physics }
}
