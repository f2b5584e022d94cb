//! How far a throw carries.

use super::BolidePhysics;
use super::flight::elevation;
use crate::check;
use crate::error::Result;
use crate::ffi::BolideStatus;
use crate::ffi::pointer::output;
use crate::ffi::status::guard;
use crate::trajectory::{Model, Range, to_floats};
use glam::DVec3;

/// A throw over flat ground. The ground is perpendicular to gravity. Where forces make the place and the heading
/// matter, the ground passes through the origin, and the throw starts above that and heads along +x (or +z, if x is up).
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideRange {
    /// The distance along the ground, from below the muzzle to the landing point.
    pub distance: f32,
    /// The launch angle above the horizontal.
    pub angle: f32,
    /// Seconds of flight.
    pub time: f32,
}

unsafe fn measure(
    physics: *const BolidePhysics,
    [speed, height]: [f32; 2],
    range: *mut BolideRange,
    throw: impl FnOnce(&Model, f64, f64) -> Result<Range>,
) -> BolideStatus {
    guard(|| unsafe {
        let (model, range) = (BolidePhysics::read(physics)?, output("range", range)?);
        let (speed, height) = (check::not_negative("speed", speed)?, check::finite("height", height)?);
        let found = throw(&model, speed.into(), height.into())?;
        let [distance, angle, time] = to_floats(DVec3::new(found.distance, found.angle, found.time))?.into();
        range.write(BolideRange { distance, angle, time });
        Ok(())
    })
}

/// The range of a throw at `speed` and `angle` (-pi/2 to pi/2), from `height` above the ground. Use a
/// negative height to throw up onto a platform. The speed cap is taken into account. Returns
/// `BOLIDE_NO_SOLUTION` if the body never lands on the ground.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_range_at_angle(
    physics: *const BolidePhysics,
    speed: f32,
    angle: f32,
    height: f32,
    range: *mut BolideRange,
) -> BolideStatus {
    let throw =
        |model: &Model, speed, height| Range::of_throw(model, speed, elevation("angle", angle)?, height);
    unsafe { measure(physics, [speed, height], range, throw) }
}

/// The longest range of any throw at `speed` from `height` above the ground, and its angle. Returns
/// `BOLIDE_NO_SOLUTION` if there is no gravity, or if the ground is too high to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_range_longest(
    physics: *const BolidePhysics,
    speed: f32,
    height: f32,
    range: *mut BolideRange,
) -> BolideStatus {
    unsafe { measure(physics, [speed, height], range, Range::longest) }
}
