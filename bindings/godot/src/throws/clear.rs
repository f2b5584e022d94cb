use crate::support::prelude::*;

record!(c::BolideShotReport {
    reason: i64 = reason,
    surface: i64 = surface,
    position: Vector3 = position,
    normal: Vector3 = normal,
    clearance: f32 = clearance,
});

/// Which shot [method BolideAim.clear] looks for.
#[derive(GodotClass)]
#[class(tool)]
pub struct BolideShotOptions {
    /// One of the `GOAL_` constants.
    #[var]
    goal: i64,
    /// 0 or `FLAG_FIXED_SPEED`.
    #[var]
    flags: i64,
    /// The highest launch speed, relative to the muzzle.
    #[var]
    max_speed: f32,
    /// The ball's radius.
    #[var]
    radius: f32,
    /// Once the ball's centre is this near to the target, it may touch things.
    #[var]
    target_radius: f32,
    /// For `GOAL_CLEAREST`: the gap round the ball that is enough.
    #[var]
    clearance: f32,
    /// For `GOAL_ARRIVAL_ANGLE`: radians below the horizontal.
    #[var]
    arrival_angle: f32,
    /// For `GOAL_ARRIVAL_TIME`: seconds.
    #[var]
    arrival_time: f32,
    /// The layers of surfaces that the ball passes through.
    #[var]
    ignored_layers: i64,
}

mirror!(
    BolideShotOptions,
    c::BolideShotOptions {
        goal,
        flags,
        max_speed,
        radius,
        target_radius,
        clearance,
        arrival_angle,
        arrival_time,
        ignored_layers
    }
);

#[godot_api]
impl IRefCounted for BolideShotOptions {
    fn init(_: Base<RefCounted>) -> Self {
        Self::showing(&or_report(|| init!(bolide_shot_options_init())))
    }
}

#[godot_api]
impl BolideShotOptions {
    /// The clear shot with the shortest flight.
    #[constant]
    const GOAL_QUICKEST: u32 = c::BOLIDE_GOAL_QUICKEST;
    /// The lob at the highest speed, if it is clear.
    #[constant]
    const GOAL_HIGH_ARC: u32 = c::BOLIDE_GOAL_HIGH_ARC;
    /// The shot with the most room round it, up to `clearance`.
    #[constant]
    const GOAL_CLEAREST: u32 = c::BOLIDE_GOAL_CLEAREST;
    /// The quickest clear shot that comes down at `arrival_angle`.
    #[constant]
    const GOAL_ARRIVAL_ANGLE: u32 = c::BOLIDE_GOAL_ARRIVAL_ANGLE;
    /// The shot that takes `arrival_time`, if it is clear.
    #[constant]
    const GOAL_ARRIVAL_TIME: u32 = c::BOLIDE_GOAL_ARRIVAL_TIME;
    /// The launch has exactly `max_speed`, as from a gun. A shot that arrives at a given angle or time can't.
    #[constant]
    const FLAG_FIXED_SPEED: u32 = c::BOLIDE_SHOT_OPTION_FIXED_SPEED;
    /// There is a shot.
    #[constant]
    const REASON_NONE: u32 = c::BOLIDE_REASON_NONE;
    /// No such shot gets there in time, even with nothing in the way.
    #[constant]
    const REASON_OUT_OF_REACH: u32 = c::BOLIDE_REASON_OUT_OF_REACH;
    /// Something is in the way of every such shot.
    #[constant]
    const REASON_BLOCKED: u32 = c::BOLIDE_REASON_BLOCKED;
    /// The ball would start in a surface.
    #[constant]
    const REASON_MUZZLE_BLOCKED: u32 = c::BOLIDE_REASON_MUZZLE_BLOCKED;
    /// The ball would be in a surface at the target. If that is the ground, set `target_radius`.
    #[constant]
    const REASON_TARGET_BLOCKED: u32 = c::BOLIDE_REASON_TARGET_BLOCKED;
    /// The high arc takes longer than `max_time`.
    #[constant]
    const REASON_TOO_LONG: u32 = c::BOLIDE_REASON_TOO_LONG;
    /// The search reached its limit on work.
    #[constant]
    const REASON_GAVE_UP: u32 = c::BOLIDE_REASON_GAVE_UP;
}

impl BolideShotOptions {
    /// Null gives the defaults.
    pub fn read(options: Option<Gd<Self>>) -> Result<c::BolideShotOptions> {
        let plain = init!(bolide_shot_options_init())?;
        options.map_or(Ok(plain), |options| options.bind().fill(plain))
    }
}

/// How a target moves, besides what `aim.target` says.
pub enum Route<'a> {
    None,
    Path { path: &'a Handle<c::BolidePath>, wrap: u32, distance: f64, speed: f32 },
    Legs { physics: &'a c::BolidePhysics, legs: &'a [c::BolideLeg], time: f32 },
}

impl Route<'_> {
    /// With a null scene, nothing is in the way.
    pub fn shot(
        &self,
        scene: *const c::BolideScene,
        physics: &c::BolidePhysics,
        aim: &c::BolideAim,
        options: &c::BolideShotOptions,
    ) -> Result<(Option<c::BolideShot>, c::BolideShotReport)> {
        let (mut shot, mut report) = Default::default();
        let result = match *self {
            Self::None => call!(bolide_aim_clear(scene, physics, aim, options, &mut shot, &mut report)),
            Self::Path { path, wrap, distance, speed } => {
                call!(bolide_aim_at_path(
                    scene,
                    physics,
                    aim,
                    options,
                    path.raw,
                    wrap,
                    distance,
                    speed,
                    &mut shot,
                    &mut report
                ))
            }
            Self::Legs { physics: own, legs, time } => {
                let (count, legs) = (legs.len() as u32, legs.as_ptr());
                call!(bolide_aim_at_legs(
                    scene,
                    physics,
                    aim,
                    options,
                    own,
                    legs,
                    count,
                    time,
                    &mut shot,
                    &mut report
                ))
            }
        };
        Ok((found(result)?.map(|()| shot), report))
    }
}
