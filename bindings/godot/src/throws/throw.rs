use super::physics::BolidePhysics;
use crate::support::convert::vec3;
use crate::support::prelude::*;

record!(c::BolideLanding {
    velocity: Vector3 = velocity,
    time: f32 = time,
    impact: Vector3 = impact,
    apex: Vector3 = apex,
    turn: f32 = turn,
    flags: i64 = flags,
});

/// A player's throw over flat ground.
///
/// The body leaves a hand that is off to one side, and lands straight ahead or under the crosshair. Angles are in
/// radians. [BolideThrower3D] does this among the scene's colliders.
#[derive(GodotClass)]
#[class(tool)]
pub struct BolideThrow {
    /// One of the `MODE_` constants.
    #[var]
    mode: i64,
    /// The player. The forward line runs through this point.
    #[var]
    position: Vector3,
    /// Where the player faces. Only its horizontal part is used.
    #[var]
    forward: Vector3,
    /// Zero means against gravity.
    #[var]
    up: Vector3,
    /// The head's pitch, positive upwards.
    #[var]
    pitch: f32,
    /// Added to the pitch.
    #[var]
    pitch_bias: f32,
    /// The lowest pitch of a launch.
    #[var]
    min_pitch: f32,
    /// The highest pitch of a launch.
    #[var]
    max_pitch: f32,
    /// How far the launch may turn from `forward`.
    #[var]
    max_turn: f32,
    /// Where the body starts.
    #[var]
    muzzle: Vector3,
    /// The velocity that it inherits.
    #[var]
    muzzle_velocity: Vector3,
    /// The launch speed.
    #[var]
    speed: f32,
    /// The height of the ground.
    #[var]
    ground_height: f32,
    /// The body's radius.
    #[var]
    radius: f32,
    /// The longest flight to consider, in seconds.
    #[var]
    max_time: f32,
    /// For the crosshair modes: the camera's position.
    #[var]
    eye: Vector3,
    /// For the crosshair modes: how far along the line of sight the body should arrive, or 0 for the ground.
    #[var]
    sight_distance: f32,
}

mirror!(
    BolideThrow,
    c::BolideThrow {
        mode, position, forward, up, pitch, pitch_bias, min_pitch, max_pitch, max_turn, muzzle = muzzle.position,
        muzzle_velocity = muzzle.velocity, speed, ground_height, radius, max_time, eye, sight_distance
    }
);

#[godot_api]
impl IRefCounted for BolideThrow {
    fn init(_: Base<RefCounted>) -> Self {
        Self::showing(&c::BolideThrow {
            forward: vec3(Vector3::FORWARD),
            ..or_report(|| init!(bolide_throw_init()))
        })
    }
}

#[godot_api]
impl BolideThrow {
    /// The pitch sets the arc, and the body lands on the forward line.
    #[constant]
    const MODE_AHEAD: u32 = c::BOLIDE_THROW_AHEAD;
    /// The body lands under the crosshair, by the low arc.
    #[constant]
    const MODE_CROSSHAIR: u32 = c::BOLIDE_THROW_CROSSHAIR;
    /// The same, by the high arc.
    #[constant]
    const MODE_CROSSHAIR_HIGH_ARC: u32 = c::BOLIDE_THROW_CROSSHAIR_HIGH_ARC;
    /// The throw is too steep to reach the forward line, and lands beside it.
    #[constant]
    const FLAG_OFF_LINE: u32 = c::BOLIDE_LANDING_OFF_LINE;
    /// The point under the crosshair is too far away.
    #[constant]
    const FLAG_OUT_OF_REACH: u32 = c::BOLIDE_LANDING_OUT_OF_REACH;
    /// The body doesn't land on the ground.
    #[constant]
    const FLAG_NO_LANDING: u32 = c::BOLIDE_LANDING_NO_LANDING;
    /// Among surfaces, a throw at the crosshair hits something else on its way there.
    #[constant]
    const FLAG_BLOCKED: u32 = c::BOLIDE_LANDING_BLOCKED;

    /// The `velocity` to give the body, the `time` of flight, the `impact`, the `apex`, the `turn` from forward, and
    /// `flags`. Empty if a high arc takes longer than `max_time`.
    #[func]
    fn solve(&self, physics: Option<Gd<BolidePhysics>>) -> VarDictionary {
        or_report(|| {
            let (physics, setup) = (BolidePhysics::read(physics)?, self.fill(init!(bolide_throw_init())?)?);
            Ok(found(get!(bolide_throw_solve(&physics, &setup)))?.record())
        })
    }
}

impl BolideThrow {
    pub fn read(setup: Option<Gd<Self>>) -> Result<c::BolideThrow> {
        required("setup", setup)?.bind().fill(init!(bolide_throw_init())?)
    }
}
