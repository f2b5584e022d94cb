//! The first-person throw.

use super::flight::{RIGHT_ANGLE, elevation, time_limit};
use super::{BolideMotion, BolidePhysics};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::output;
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::trajectory::{Landing, Model, Plan, Style, Throw, to_floats};
use glam::DVec3;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_6, PI};

/// Throw mode: the pitch sets the arc, and the body lands on the player's forward line.
pub const BOLIDE_THROW_AHEAD: u32 = 0;
/// Throw mode: the body lands on the point under the crosshair, by the low arc.
pub const BOLIDE_THROW_CROSSHAIR: u32 = 1;
/// Throw mode: the body lands on the point under the crosshair, by the high arc.
pub const BOLIDE_THROW_CROSSHAIR_HIGH_ARC: u32 = 2;

/// Landing flag: the throw is too steep to reach the forward line within `max_turn`, and lands beside it.
pub const BOLIDE_LANDING_OFF_LINE: u32 = 1;
/// Landing flag: the point under the crosshair is too far away, or is the sky. The throw passes through the
/// furthest point that it can reach on the line of sight, and lands on the ground.
pub const BOLIDE_LANDING_OUT_OF_REACH: u32 = 2;
/// Landing flag: the body doesn't land on the ground. If the ground is above the flight's highest point,
/// `time` and `impact` are for that point. Otherwise they are for `max_time`.
pub const BOLIDE_LANDING_NO_LANDING: u32 = 4;
/// Landing flag, of a course only: a throw at the crosshair hits something else on its way there.
pub const BOLIDE_LANDING_BLOCKED: u32 = 8;

/// A player who throws. Fill it with `bolide_throw_init`. Positions and directions are in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideThrow {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_THROW_*`.
    pub mode: u32,
    /// The player's position, at any height. The forward line runs through it.
    pub position: BolideVec3,
    /// The direction that the player faces, with any length. Only its horizontal part is used.
    pub forward: BolideVec3,
    /// The up direction. Zero means opposite to gravity, or +y if there is no gravity.
    pub up: BolideVec3,
    /// The head's pitch, positive upwards. Any angle works: 350 degrees is the same as -10.
    pub pitch: f32,
    /// Added to the pitch: -pi to pi. The crosshair modes don't use this, `min_pitch`, `max_pitch` or
    /// `max_turn`.
    pub pitch_bias: f32,
    /// The lowest pitch of a launch, from -pi/2.
    pub min_pitch: f32,
    /// The highest pitch of a launch, up to pi/2.
    pub max_pitch: f32,
    /// How far the launch may turn away from `forward`: 0 to pi/2.
    pub max_turn: f32,
    /// Where the body starts, and the velocity that it inherits.
    pub muzzle: BolideMotion,
    /// The launch speed, relative to the muzzle: 0 or more.
    pub speed: f32,
    /// The height of the flat ground, measured along `up` from the origin.
    pub ground_height: f32,
    /// The body's radius. It lands when its centre is this far above the ground.
    pub radius: f32,
    /// The longest flight to consider, in seconds.
    pub max_time: f32,
    /// The camera's position. It looks along `forward`, tilted by `pitch`. A course is blocked if a surface lies between here
    /// and the muzzle. For a throw ahead, zero leaves out that test.
    pub eye: BolideVec3,
    /// For the crosshair modes: how far along the line of sight the body's centre should arrive. Find it with
    /// your own cast. 0 means the point where that line meets the ground.
    pub sight_distance: f32,
}

/// A throw and where it ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideLanding {
    /// The velocity to give the body. It includes the muzzle's.
    pub velocity: BolideVec3,
    /// Seconds of flight.
    pub time: f32,
    /// The body's centre when it lands.
    pub impact: BolideVec3,
    /// The highest point of the flight.
    pub apex: BolideVec3,
    /// The angle from `forward` to the launch, positive towards up x forward.
    pub turn: f32,
    /// Any of `BOLIDE_LANDING_*`.
    pub flags: u32,
}

unsafe impl Options for BolideThrow {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self {
            forward: BolideVec3 { x: 0.0, y: 0.0, z: 1.0 },
            pitch_bias: FRAC_PI_6,
            min_pitch: -FRAC_PI_2,
            max_pitch: FRAC_PI_2,
            max_turn: PI / 12.0,
            speed: 15.0,
            max_time: 60.0,
            ..Self::default()
        })
    }
}

impl BolideThrow {
    pub(super) fn checked(&self, model: &Model) -> Result<Plan> {
        let up = model.up(check::vector("setup.up", self.up)?.as_dvec3());
        let Some(forward) = Throw::heading(check::direction("setup.forward", self.forward)?, up) else {
            let BolideVec3 { x, y, z } = self.forward;
            return fail!(
                Invalid,
                "setup.forward is ({x:?}, {y:?}, {z:?}); it must not be straight up or down, going by setup.up or \
                 else physics.gravity"
            );
        };
        let throw = Throw {
            player: check::vector("setup.position", self.position)?.as_dvec3(),
            forward,
            up,
            pitch: check::finite("setup.pitch", self.pitch)?.into(),
            muzzle: self.muzzle.checked("setup.muzzle")?,
            speed: check::not_negative("setup.speed", self.speed)?.into(),
            ground_height: check::finite("setup.ground_height", self.ground_height)?.into(),
            radius: check::not_negative("setup.radius", self.radius)?.into(),
            max_time: time_limit("setup.max_time", self.max_time)?,
        };
        let bias = check::range("setup.pitch_bias", self.pitch_bias, -PI..=PI)?.into();
        let limits =
            [elevation("setup.min_pitch", self.min_pitch)?, elevation("setup.max_pitch", self.max_pitch)?];
        check::range("setup.max_pitch", self.max_pitch, self.min_pitch..=RIGHT_ANGLE)?;
        let max_turn = check::range("setup.max_turn", self.max_turn, 0.0..=RIGHT_ANGLE)?.into();
        let eye = check::vector("setup.eye", self.eye)?.as_dvec3();
        let distance = f64::from(check::not_negative("setup.sight_distance", self.sight_distance)?);
        let modes = [
            (BOLIDE_THROW_AHEAD, Style::Ahead { bias, limits, max_turn }),
            (BOLIDE_THROW_CROSSHAIR, Style::Crosshair { high: false }),
            (BOLIDE_THROW_CROSSHAIR_HIGH_ARC, Style::Crosshair { high: true }),
        ];
        let style = check::choice("setup.mode", self.mode, "BOLIDE_THROW_*", &modes)?;
        let is_unset = matches!(style, Style::Ahead { .. }) && eye == DVec3::ZERO;
        let eye = if is_unset { throw.muzzle.position } else { eye };
        Ok(Plan { throw, style, eye, sight_distance: (distance > 0.0).then_some(distance) })
    }
}

impl BolideLanding {
    pub(super) fn new(found: &Landing) -> Result<Self> {
        Ok(Self {
            velocity: to_floats(found.velocity)?.into(),
            time: found.time as f32,
            impact: to_floats(found.position)?.into(),
            apex: to_floats(found.apex)?.into(),
            turn: found.turn as f32,
            flags: u32::from(found.off_line) * BOLIDE_LANDING_OFF_LINE
                + u32::from(found.out_of_reach) * BOLIDE_LANDING_OUT_OF_REACH
                + u32::from(found.airborne) * BOLIDE_LANDING_NO_LANDING
                + u32::from(found.blocked) * BOLIDE_LANDING_BLOCKED,
        })
    }
}

/// Fills in a player at the origin who faces +z and throws ahead at a speed of 15. The pitch bias is 30
/// degrees, the pitch limits are -90 and 90 degrees, `max_turn` is 15 degrees, and `max_time` is 60 s. The
/// other fields are zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_throw_init(setup: *mut BolideThrow, struct_size: u32) -> BolideStatus {
    guard(|| unsafe {
        options::write("setup", setup, struct_size, BolideThrow::defaults(&BolideThrow::default())?)
    })
}

/// The velocity that makes a body from the muzzle land straight ahead of the player, or under the crosshair.
/// With `BOLIDE_THROW_AHEAD`, the result never jumps as the pitch changes: where the forward line would need
/// more than `max_turn`, the turn goes smoothly back to 0. The turn makes up for wind and lift too.
/// Returns `BOLIDE_NO_SOLUTION` if the high arc takes longer than `max_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_throw_solve(
    physics: *const BolidePhysics,
    setup: *const BolideThrow,
    landing: *mut BolideLanding,
) -> BolideStatus {
    guard(|| unsafe {
        let (model, landing) = (BolidePhysics::read(physics)?, output("landing", landing)?);
        let found = options::read("setup", setup)?.checked(&model)?.solve(&model)?;
        landing.write(BolideLanding::new(&found)?);
        Ok(())
    })
}
