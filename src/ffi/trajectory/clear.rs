//! Aiming past obstacles, at targets on a path or in flight, and to miss.

use super::course::scene_or_none;
use super::flight::elevation;
use super::scene::REACH;
use super::{
    BOLIDE_PREVIEW_MAX_LEGS, BOLIDE_SHOT_MISSES, BolideAim, BolideLeg, BolidePhysics, BolideScene, BolideShot,
};
use crate::check;
use crate::curve::path::Wrap;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::path::wrap_mode;
use crate::ffi::pointer::{input, inputs, output};
use crate::ffi::status::guard;
use crate::ffi::{BolidePath, BolideStatus, BolideVec3};
use crate::trajectory::Motion;
use crate::trajectory::aim::{Goal, NoShot, Refusal, Route, Shot, Spread, Wish, on_legs};
use glam::{DVec3, Vec3};

/// Goal: the clear shot with the shortest flight.
pub const BOLIDE_GOAL_QUICKEST: u32 = 0;
/// Goal: the high arc at `max_speed`, if it is clear.
pub const BOLIDE_GOAL_HIGH_ARC: u32 = 1;
/// Goal: the shot with the most room round it, up to `clearance`. Among equals it is the quickest.
pub const BOLIDE_GOAL_CLEAREST: u32 = 2;
/// Goal: the quickest clear shot that comes down at `arrival_angle`.
pub const BOLIDE_GOAL_ARRIVAL_ANGLE: u32 = 3;
/// Goal: the shot that takes `arrival_time`, if it is clear.
pub const BOLIDE_GOAL_ARRIVAL_TIME: u32 = 4;

/// Shot option: the launch has exactly `max_speed`, as from a gun. A shot that arrives at a given angle or time can't.
pub const BOLIDE_SHOT_OPTION_FIXED_SPEED: u32 = 1;

/// Reason: there is a shot.
pub const BOLIDE_REASON_NONE: u32 = 0;
/// Reason: no such shot gets there at `max_speed` within `max_time`, even with nothing in the way.
pub const BOLIDE_REASON_OUT_OF_REACH: u32 = 1;
/// Reason: something is in the way of every such shot.
pub const BOLIDE_REASON_BLOCKED: u32 = 2;
/// Reason: the ball would start in a surface.
pub const BOLIDE_REASON_MUZZLE_BLOCKED: u32 = 3;
/// Reason: the ball would be in a surface at the target. If that is the ground, aim higher or set `target_radius`.
pub const BOLIDE_REASON_TARGET_BLOCKED: u32 = 4;
/// Reason: the high arc takes longer than `max_time`.
pub const BOLIDE_REASON_TOO_LONG: u32 = 5;
/// Reason: the search reached its limit on work, or stepped past 1,024 pieces of surfaces.
pub const BOLIDE_REASON_GAVE_UP: u32 = 6;

/// Which shot to look for. Fill it with `bolide_shot_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideShotOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_GOAL_*`.
    pub goal: u32,
    /// Any of `BOLIDE_SHOT_OPTION_*`.
    pub flags: u32,
    /// The highest launch speed, relative to the muzzle. Above 0.
    pub max_speed: f32,
    /// The ball's radius: 0 or more. A shot also keeps the engine's contact distance from every surface.
    pub radius: f32,
    /// Once the ball's centre is this near to the target, it may touch things. 0 or more.
    pub target_radius: f32,
    /// For `BOLIDE_GOAL_CLEAREST`: the gap round the ball that is enough. 0 or more. Near a muzzle or a target that is
    /// closer to a surface, the gap that counts grows from there by a quarter of the distance.
    pub clearance: f32,
    /// For `BOLIDE_GOAL_ARRIVAL_ANGLE`: below the horizontal, from -pi/2 to pi/2.
    pub arrival_angle: f32,
    /// For `BOLIDE_GOAL_ARRIVAL_TIME`: seconds, above 0.
    pub arrival_time: f32,
    /// As in `BolideBall`. Put the shooter's and the target's own surfaces on such a layer.
    pub ignored_layers: u32,
}

/// Why there is no shot, or how much room a shot has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideShotReport {
    /// One of `BOLIDE_REASON_*`.
    pub reason: u32,
    /// The surface that is in the way of the quickest such shot, or 0.
    pub surface: u32,
    /// Where on that surface.
    pub position: BolideVec3,
    /// Its unit normal there.
    pub normal: BolideVec3,
    /// For a shot: the gap round the ball is at least this, except near a muzzle or a target that has less.
    pub clearance: f32,
}

unsafe impl Options for BolideShotOptions {
    fn defaults(_: &Self) -> Result<Self> {
        let arrival_angle = std::f32::consts::FRAC_PI_4;
        Ok(Self {
            max_speed: 20.0,
            radius: 0.1,
            clearance: 1.0,
            arrival_angle,
            arrival_time: 2.0,
            ..Self::default()
        })
    }
}

impl BolideShotOptions {
    /// `owner` comes before the names of the fields.
    fn wish(&self, owner: &str, up: DVec3) -> Result<Wish> {
        let size = |name: &str, size: f32| {
            check::range(format_args!("{owner}{name}"), size, 0.0..=REACH).map(f64::from)
        };
        let goal =
            match check::range("options.goal", self.goal, BOLIDE_GOAL_QUICKEST..=BOLIDE_GOAL_ARRIVAL_TIME)? {
                BOLIDE_GOAL_QUICKEST => Goal::Quickest,
                BOLIDE_GOAL_HIGH_ARC => Goal::HighArc,
                BOLIDE_GOAL_CLEAREST => Goal::Clearest(size("clearance", self.clearance)?),
                BOLIDE_GOAL_ARRIVAL_ANGLE => {
                    Goal::ArrivalAngle(elevation("options.arrival_angle", self.arrival_angle)?)
                }
                _ => Goal::ArrivalTime(check::positive("options.arrival_time", self.arrival_time)?.into()),
            };
        let is_fixed_speed = check::flags(
            "options.flags",
            self.flags,
            "BOLIDE_SHOT_OPTION_*",
            BOLIDE_SHOT_OPTION_FIXED_SPEED,
        )? != 0;
        if is_fixed_speed && self.goal >= BOLIDE_GOAL_ARRIVAL_ANGLE {
            return fail!(
                Invalid,
                "options.flags has BOLIDE_SHOT_OPTION_FIXED_SPEED, but options.goal decides the speed"
            );
        }
        Ok(Wish {
            goal,
            speed: check::positive(format_args!("{owner}max_speed"), self.max_speed)?.into(),
            is_fixed_speed,
            radius: size("radius", self.radius)?,
            target_radius: size("target_radius", self.target_radius)?,
            layers: !self.ignored_layers,
            up,
        })
    }
}

impl BolideShotReport {
    /// With the error that says the same.
    fn of(refusal: Refusal) -> (Self, Result) {
        let (reason, block, what) = match refusal {
            Refusal::NoShot(miss) => {
                let reason = match miss {
                    NoShot::OutOfReach | NoShot::Capped => BOLIDE_REASON_OUT_OF_REACH,
                    NoShot::LobTooLong => BOLIDE_REASON_TOO_LONG,
                    NoShot::GaveUp => BOLIDE_REASON_GAVE_UP,
                };
                return (Self { reason, ..Self::default() }, Err(miss.into()));
            }
            Refusal::Blocked(block) => {
                (BOLIDE_REASON_BLOCKED, block, "every shot is blocked, the quickest by")
            }
            Refusal::MuzzleBlocked(block) => {
                (BOLIDE_REASON_MUZZLE_BLOCKED, block, "at the muzzle, the ball is in")
            }
            Refusal::TargetBlocked(block) => {
                (BOLIDE_REASON_TARGET_BLOCKED, block, "at the target, the ball is in")
            }
        };
        let (surface, position @ Vec3 { x, y, z }) = (block.surface, block.position.as_vec3());
        let report = Self {
            reason,
            surface,
            position: position.into(),
            normal: block.normal.as_vec3().into(),
            clearance: 0.0,
        };
        (report, fail!(NoSolution, "{what} the scene's surface {surface}, at ({x:?}, {y:?}, {z:?})"))
    }
}

/// The arguments that these calls share.
#[derive(Clone, Copy)]
struct Call {
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    shot: *mut BolideShot,
    report: *mut BolideShotReport,
}

impl Call {
    unsafe fn solve(self, (owner, options): (&str, BolideShotOptions), route: Option<Route>) -> Result {
        unsafe {
            let model = BolidePhysics::read(self.physics)?;
            let ((mut aim, up), shot) = (BolideAim::read(self.aim, &model)?, output("shot", self.shot)?);
            let scene = scene_or_none(self.scene)?;
            let report = (!self.report.is_null()).then(|| output("report", self.report)).transpose()?;
            aim.target.route = route;
            let (found, result) = match aim.clear_shot(scene, &options.wish(owner, model.up(up))?) {
                Ok((found, clearance)) => {
                    shot.write(found.into());
                    (BolideShotReport { clearance: clearance as f32, ..Default::default() }, Ok(()))
                }
                Err(refusal) => BolideShotReport::of(refusal),
            };
            report.map(|report| report.write(found));
            result
        }
    }
}

/// Fills in the quickest shot at a speed of up to 20, for a radius of 0.1. The `clearance` is 1, the `arrival_angle` is 45
/// degrees and the `arrival_time` is 2 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_shot_options_init(
    options: *mut BolideShotOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("options", options, struct_size, BolideShotOptions::defaults(&Default::default())?)
    })
}

/// The quickest shot, at no more than `max_speed`, on which a ball of `radius` touches nothing before the target. If there is
/// none, it returns `BOLIDE_NO_SOLUTION`, and the message says what is in the way. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_aim(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    radius: f32,
    max_speed: f32,
    shot: *mut BolideShot,
) -> BolideStatus {
    guard(|| unsafe {
        input("scene", scene)?;
        let call = Call { scene, physics, aim, shot, report: std::ptr::null_mut() };
        call.solve(("", BolideShotOptions { radius, max_speed, ..Default::default() }), None)
    })
}

/// Like `bolide_scene_aim`, with options. With a null `scene`, nothing is in the way. `report` may be null. It is also set
/// when the call returns `BOLIDE_NO_SOLUTION`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_clear(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    options: *const BolideShotOptions,
    shot: *mut BolideShot,
    report: *mut BolideShotReport,
) -> BolideStatus {
    guard(|| unsafe {
        Call { scene, physics, aim, shot, report }
            .solve(("options.", options::read("options", options)?), None)
    })
}

/// Like `bolide_aim_clear`, at a target that is `distance` along a path and follows it at `speed`, which may be negative.
/// `wrap` is one of `BOLIDE_WRAP_*`. `aim.target` is added to its place, so set that to zero or to an offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_at_path(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    options: *const BolideShotOptions,
    path: *const BolidePath,
    wrap: u32,
    distance: f64,
    speed: f32,
    shot: *mut BolideShot,
    report: *mut BolideShotReport,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, wrap) = (BolidePath::read(path)?, wrap_mode(wrap)?);
        let (distance, speed) =
            (check::range("distance", distance, -1e37..=1e37)?, f64::from(check::finite("speed", speed)?));
        let at = &|time: f64| {
            let along = distance + speed * time;
            let frame = path.follow(wrap, &[along]).next().unwrap_or_default();
            let is_stopped = wrap == Wrap::Clamp && frame.distance != along;
            Motion {
                position: frame.position,
                velocity: frame.tangent * if is_stopped { 0.0 } else { speed },
            }
        };
        let route = Route { at, pull: 0.0, end: f64::MAX };
        Call { scene, physics, aim, shot, report }
            .solve(("options.", options::read("options", options)?), Some(route))
    })
}

/// Like `bolide_aim_clear`, at a body that is `time` seconds along the `leg_count` (1 or more) legs of its own flight, such as
/// those of a course. `target_physics` is that body's. It is gone when its fuse ends; after any other ending, it stays where it
/// is. `aim.target` is added to its place, so set that to zero or to an offset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_at_legs(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    options: *const BolideShotOptions,
    target_physics: *const BolidePhysics,
    legs: *const BolideLeg,
    leg_count: u32,
    time: f32,
    shot: *mut BolideShot,
    report: *mut BolideShotReport,
) -> BolideStatus {
    guard(|| unsafe {
        let model = BolidePhysics::read(target_physics).map_err(|error| error.within("target_"))?;
        let count = check::at_most(
            "leg_count",
            check::at_least("leg_count", leg_count, 1)?.into(),
            BOLIDE_PREVIEW_MAX_LEGS,
        )?;
        let (legs, options) = (inputs("legs", legs, count)?, options::read("options", options)?);
        let leg = &|index: usize| {
            legs[index].checked().map_err(|error| error.within(format_args!("legs[{index}].")))
        };
        (0..legs.len()).try_for_each(|index| leg(index).map(drop))?;
        on_legs(&model, legs.len(), leg, check::not_negative("time", time)?.into(), |route| {
            Call { scene, physics, aim, shot, report }.solve(("options.", options), Some(route))
        })
    })
}

/// A fair miss: `shot`, changed to pass a seeded point within `radius` (0 or more) of its impact, after the same time. The
/// points are spread evenly over a disc that faces the arriving body. For a 2D game, give the `plane_normal` of your plane;
/// otherwise it is null. The radius counts as at most a quarter of the launch speed times the flight time, so
/// the speed changes only a little. Of `aim`, only the muzzle and the barrel are used. `result` may be the same pointer as `shot`.
///
/// Give the `scene` and the `options` that the shot was found with, and the miss doesn't hit the cover that it cleared. It then
/// touches nothing until it is near its point: within `options.target_radius`, plus twice `radius` or a quarter of the target's
/// distance if that is less. For that it may take another time, up to a quarter longer. If eight points have no such shot, the
/// result is `shot` itself. With a null `scene`, nothing is in the way, and `options` is not used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_spread(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    options: *const BolideShotOptions,
    shot: *const BolideShot,
    radius: f32,
    plane_normal: *const BolideVec3,
    seed: u64,
    result: *mut BolideShot,
) -> BolideStatus {
    guard(|| unsafe {
        let model = BolidePhysics::read(physics)?;
        let ((aim, up), given) = (BolideAim::read(aim, &model)?, *input("shot", shot)?);
        let shot = Shot {
            velocity: check::vector("shot.velocity", given.velocity)?.as_dvec3(),
            time: check::not_negative("shot.time", given.time)?.into(),
            impact: check::vector("shot.impact", given.impact)?.as_dvec3(),
            misses: check::flags("shot.flags", given.flags, "BOLIDE_SHOT_MISSES", BOLIDE_SHOT_MISSES)? != 0,
        };
        let plane = (!plane_normal.is_null())
            .then(|| check::direction("plane_normal", *input("plane_normal", plane_normal)?));
        let spread =
            Spread { radius: check::not_negative("radius", radius)?.into(), plane: plane.transpose()?, seed };
        let cover = match scene_or_none(scene)? {
            Some(scene) => Some((scene, options::read("options", options)?.wish("options.", model.up(up))?)),
            None => None,
        };
        let found = aim.spread(&shot, &spread, cover)?;
        output("result", result)?.write(found.into());
        Ok(())
    })
}
