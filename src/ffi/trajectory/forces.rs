//! Drag, wind, lift, thrust and gravity wells.

use super::{BolideMotion, BolidePhysics};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options;
use crate::ffi::pointer::{input, inputs, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::trajectory::{Forces, MAX_WELLS, Well, to_floats};
use glam::{DVec3, Vec3};

/// The most gravity wells in one `BolidePhysics`.
pub const BOLIDE_PHYSICS_MAX_WELLS: u32 = 8;
const _: () = assert!(BOLIDE_PHYSICS_MAX_WELLS as usize == MAX_WELLS);

/// A point that pulls by the inverse square, such as a planet. It isn't solid: add a sphere to a scene for that.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideWell {
    /// Its centre.
    pub position: BolideVec3,
    /// The acceleration at a distance of 1: the surface gravity times the radius squared. A negative one pushes.
    pub strength: f32,
    /// 0 or more. Inside it, the pull falls evenly to nothing at the centre. It counts as at least the cube root of
    /// (strength * time step squared), so that a body is not flung out of the centre.
    pub radius: f32,
}

impl BolideWell {
    fn check(&self) -> Result {
        check::vector("position", self.position)?;
        check::finite("strength", self.strength)?;
        check::not_negative("radius", self.radius).map(drop)
    }
}

impl BolidePhysics {
    /// False if every force is left as the init call set it.
    #[inline(always)]
    pub(super) fn has_forces(&self) -> bool {
        let Self { drag, wind, lift, spin, spin_damping, thrust, thrust_time, well_count, .. } = *self;
        let numbers =
            [drag, wind.x, wind.y, wind.z, lift, spin.x, spin.y, spin.z, spin_damping, thrust, thrust_time];
        numbers.iter().fold(well_count, |bits, number| bits | number.to_bits()) != 0
    }

    fn wells(&mut self) -> [&mut BolideWell; MAX_WELLS] {
        let Self { well0, well1, well2, well3, well4, well5, well6, well7, .. } = self;
        [well0, well1, well2, well3, well4, well5, well6, well7]
    }

    #[inline(never)] // Keeps a flight with no forces quick.
    pub(super) unsafe fn forces(physics: *const Self, time_step: f64) -> Result<Option<Forces>> {
        let mut given = unsafe { options::read("physics", physics) }?;
        let signed = |name: &str, value: f32| check::range(name, value, -1e9..=1e9).map(f64::from);
        let thrust_time = f64::from(check::not_negative("physics.thrust_time", given.thrust_time)?);
        let mut forces = Forces {
            drag: check::range("physics.drag", given.drag, 0.0..=1e9)?.into(),
            wind: check::vector("physics.wind", given.wind)?.as_dvec3(),
            lift: check::vector("physics.spin", given.spin)?.as_dvec3() * signed("physics.lift", given.lift)?,
            spin_damping: check::not_negative("physics.spin_damping", given.spin_damping)?.into(),
            thrust: signed("physics.thrust", given.thrust)?,
            thrust_time: if thrust_time == 0.0 { f64::INFINITY } else { thrust_time },
            ..Forces::default()
        };
        let count = check::at_most("physics.well_count", given.well_count.into(), BOLIDE_PHYSICS_MAX_WELLS)?;
        for (index, well) in given.wells().into_iter().take(count as usize).enumerate() {
            well.check().map_err(|error| error.within(format_args!("physics.well{index}.")))?;
            let position = Vec3::from(well.position).as_dvec3();
            forces.wells.extend(
                (well.strength != 0.0)
                    .then(|| Well::new(position, well.strength.into(), well.radius.into(), time_step)),
            );
        }
        Ok((!forces.are_none()).then_some(forces))
    }
}

/// Replaces the wells of `physics` with `count` others, up to `BOLIDE_PHYSICS_MAX_WELLS`. If your world has more, give
/// those that pull hardest near the flight.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_physics_set_wells(
    physics: *mut BolidePhysics,
    wells: *const BolideWell,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let mut given = options::read("physics", physics)?;
        if (given.struct_size as usize) < size_of::<BolidePhysics>() {
            return fail!(
                Invalid,
                "physics.struct_size is {}, which has no room for wells",
                given.struct_size
            );
        }
        given.well_count = check::at_most("count", count.into(), BOLIDE_PHYSICS_MAX_WELLS)?;
        let wells = inputs("wells", wells, count)?;
        for (index, slot) in given.wells().into_iter().enumerate() {
            *slot = wells.get(index).copied().unwrap_or_default();
            slot.check().map_err(|error| error.within(format_args!("wells[{index}].")))?;
        }
        options::write("physics", physics, given.struct_size, given)
    })
}

/// The acceleration that your game must add to a body in this step, so that it follows its line. Call it before each physics
/// step, and apply it as a force times the body's mass. It leaves out gravity and damping, which the engine adds. `time` is
/// the seconds since the launch, at the step's start. Leave a body alone once it has fallen asleep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_physics_acceleration(
    physics: *const BolidePhysics,
    body: *const BolideMotion,
    time: f32,
    acceleration: *mut BolideVec3,
) -> BolideStatus {
    guard(|| unsafe {
        let (model, body) = (BolidePhysics::read(physics)?, input("body", body)?.checked("body")?);
        let age = check::not_negative("time", time)?.into();
        let sum = model
            .forces
            .as_ref()
            .map_or(DVec3::ZERO, |forces| forces.acceleration(&body, age, model.time_step()));
        output("acceleration", acceleration)?.write(to_floats(sum + 0.0)?.into());
        Ok(())
    })
}
