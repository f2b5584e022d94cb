//! A ball that the library flies.

use super::scene::spin_or_zero;
use super::{BolideBall, BolideContact, BolideMotion, BolidePhysics, BolideScene};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, handle};
use crate::trajectory::course::Flown;
use crate::trajectory::to_floats;

/// Flag of a body's state: the ball has fallen asleep. It wakes if a surface close to it comes, moves or goes.
pub const BOLIDE_BODY_ASLEEP: u32 = 1;
/// Flag of a body's state: the ball met a surface in this step that it was not on, and `contact` is set.
pub const BOLIDE_BODY_CONTACT: u32 = 2;
/// Flag of a body's state: its fuse has ended. The state is for that very moment, and further steps repeat it.
pub const BOLIDE_BODY_FUSE_ENDED: u32 = 4;

/// A ball that you move through a scene a step at a time, in place of your engine's rigid body. It takes the very
/// steps that its line was made of, with the same bits on every platform. No call allocates but `bolide_body_new`.
pub struct BolideBody(Option<Flown>);

/// A body after a step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBodyState {
    /// What `bolide_scene_motion` gives for `time`, if the scene has not changed.
    pub motion: BolideMotion,
    /// The angular velocity.
    pub spin: BolideVec3,
    /// Seconds since the launch.
    pub time: f32,
    /// Any of `BOLIDE_BODY_*`.
    pub flags: u32,
    /// The step's first new contact, or zeros. Its `leg` is 0.
    pub contact: BolideContact,
}

/// Makes a body that has not been launched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_body_new(body: *mut *mut BolideBody) -> BolideStatus {
    guard(|| unsafe { handle::new("body", body, || Ok(BolideBody(None))) })
}

/// Frees a body. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_body_free(body: *mut BolideBody) {
    unsafe { handle::free(body) }
}

/// Starts the body anew, at time 0. `spin` may be null. `fuse_time` is the seconds until it goes off, or 0 for no fuse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_body_launch(
    body: *mut BolideBody,
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    launch: *const BolideMotion,
    spin: *const BolideVec3,
    fuse_time: f32,
) -> BolideStatus {
    guard(|| unsafe {
        let (body, rules) = (handle::change("body", body)?, BolideBall::rules(physics, ball)?);
        let (launch, spin) = (input("launch", launch)?.checked("launch")?, spin_or_zero(spin)?);
        let has_fuse = check::not_negative("fuse_time", fuse_time)? >= f32::MIN_POSITIVE;
        body.0 =
            Some(Flown::new(rules, launch, spin, if has_fuse { fuse_time.into() } else { f64::INFINITY }));
        Ok(())
    })
}

/// Takes one of the engine's steps. With `BOLIDE_ENGINE_IDEAL`, a step is 1/120 s. Returns `BOLIDE_NO_SOLUTION` if the
/// body has not been launched, or its centre is inside a solid, such as one that you have moved over it. It then stays as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_body_step(
    body: *mut BolideBody,
    scene: *const BolideScene,
    state: *mut BolideBodyState,
) -> BolideStatus {
    guard(|| unsafe {
        let (body, scene, state) =
            (handle::change("body", body)?, input("scene", scene)?, output("state", state)?);
        let Some(flown) = &mut body.0 else {
            return fail!(NoSolution, "body has not been launched: call bolide_body_launch first");
        };
        let step = flown.step(&scene.0)?;
        let contact: Result<_> = step.touch.map(|hit| BolideContact::new(&hit, 0)).transpose();
        state.write(BolideBodyState {
            motion: BolideMotion::new(step.motion)?,
            spin: to_floats(step.spin)?.into(),
            time: step.time as f32,
            flags: u32::from(step.asleep) * BOLIDE_BODY_ASLEEP
                + u32::from(step.touch.is_some()) * BOLIDE_BODY_CONTACT
                + u32::from(step.has_gone_off) * BOLIDE_BODY_FUSE_ENDED,
            contact: contact?.unwrap_or_default(),
        });
        Ok(())
    })
}

/// Makes `body` the same as `source`. Keep a copy to roll a game back to an earlier step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_body_copy(body: *mut BolideBody, source: *const BolideBody) -> BolideStatus {
    guard(|| unsafe {
        let copy = input("source", source)?.0.clone();
        handle::change("body", body)?.0 = copy;
        Ok(())
    })
}
