//! Launches that hit a target.

use super::flight::{elevation, time_limit};
use super::{BolideMotion, BolidePhysics};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::trajectory::aim::{Aim, Choice, Job, MAX_SHOTS, NoShot, Shot, aim_many, barrel_tip};
use crate::trajectory::{MAX_TIME, Model, Motion};
use glam::DVec3;

/// The most shots that `bolide_aim_at_speed` gives. If there are more, it gives the quickest.
pub const BOLIDE_AIM_MAX_SHOTS: u32 = 5;
const _: () = assert!(BOLIDE_AIM_MAX_SHOTS as usize == MAX_SHOTS);

/// The most requests in one call of `bolide_aim_many`.
pub const BOLIDE_AIM_MAX_REQUESTS: u32 = 1_048_576;

const MAX_BATCH_STEPS: u32 = 100_000_000;

/// Aim flag: choose the shot with the longest flight (the high arc), not the one with the shortest. If that
/// takes longer than `max_time`, there is no shot.
pub const BOLIDE_AIM_HIGH_ARC: u32 = 1;
/// Aim flag: if the target is out of reach, give the shot that comes closest. It is marked
/// `BOLIDE_SHOT_MISSES`.
pub const BOLIDE_AIM_CLOSEST: u32 = 2;

/// Shot flag: the target is out of reach, and this shot comes closest. Its `time` and `impact` say when and
/// where the body is nearest to the target.
pub const BOLIDE_SHOT_MISSES: u32 = 1;
/// Shot flag, in a batch only: there is no shot, and the other fields are zero.
pub const BOLIDE_SHOT_NO_SHOT: u32 = 2;

/// What to hit, and from where. Fill it with `bolide_aim_init`.
///
/// Every aiming call returns `BOLIDE_NO_SOLUTION` if no shot hits within `max_time`. The message says why.
/// Under forces or at the speed cap, a call searches by flying shots. It looks no further than 100,000 sub-steps ahead,
/// and stops after 4 million in all.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideAim {
    /// Set by the init call.
    pub struct_size: u32,
    /// Where the body starts. The shot inherits this velocity. Leave the velocity at zero if your shots
    /// don't.
    pub muzzle: BolideMotion,
    /// The target at the moment of the launch.
    pub target: BolideMotion,
    /// The longest flight to consider, in seconds.
    pub max_time: f32,
    /// The up direction for angles and heights. Zero means opposite to gravity, or +y if there is no gravity.
    pub up: BolideVec3,
    /// After t seconds, the target is at position + velocity * t + target_acceleration * t * t / 2.
    pub target_acceleration: BolideVec3,
    /// 0 to 1e9. The barrel turns about `muzzle`, and the body starts at its tip. `bolide_aim_launch` gives that place.
    pub barrel_length: f32,
}

/// A launch, and where it hits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideShot {
    /// The velocity to give the body. It includes the muzzle's.
    pub velocity: BolideVec3,
    /// Seconds of flight.
    pub time: f32,
    /// Where the body meets the target.
    pub impact: BolideVec3,
    /// Any of `BOLIDE_SHOT_*`.
    pub flags: u32,
}

/// One shot of a batch.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideAimRequest {
    /// As in `BolideAim`.
    pub muzzle: BolideMotion,
    /// As in `BolideAim`.
    pub target: BolideMotion,
    /// The launch speed, relative to the muzzle.
    pub speed: f32,
    /// The longest flight to consider, in seconds.
    pub max_time: f32,
    /// Any of `BOLIDE_AIM_HIGH_ARC` and `BOLIDE_AIM_CLOSEST`.
    pub flags: u32,
}

unsafe impl Options for BolideAim {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, target_acceleration);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { max_time: 60.0, ..Self::default() })
    }
}

impl BolideAim {
    #[inline]
    fn barrel(&self) -> Result<f64> {
        check::range("aim.barrel_length", self.barrel_length, 0.0..=1e9).map(f64::from)
    }

    /// The problem, and `up` as it was given.
    #[inline]
    pub(super) unsafe fn read(aim: *const Self, model: &Model) -> Result<(Aim<'_>, DVec3)> {
        let given = unsafe { options::read("aim", aim) }?;
        let (muzzle, target) = (given.muzzle.checked("aim.muzzle")?, given.target.checked("aim.target")?);
        let mut aim = Aim::new(model, muzzle, target, time_limit("aim.max_time", given.max_time)?);
        aim.target.acceleration =
            check::vector("aim.target_acceleration", given.target_acceleration)?.as_dvec3();
        aim.barrel = given.barrel()?;
        Ok((aim, check::vector("aim.up", given.up)?.as_dvec3()))
    }
}

impl BolideAimRequest {
    fn check(&self) -> Result {
        check::positive("speed", self.speed)?;
        choice(self.flags)?;
        self.muzzle.checked("muzzle")?;
        self.target.checked("target")?;
        time_limit("max_time", self.max_time).map(drop)
    }

    /// After [`Self::check`].
    #[inline]
    fn job<'a>(&self, model: &'a Model) -> Job<'a> {
        let aim = Aim::new(
            model,
            self.muzzle.motion(),
            self.target.motion(),
            f64::from(self.max_time).min(MAX_TIME),
        );
        Job { aim, speed: self.speed.into(), choice: chosen(self.flags) }
    }
}

impl From<Shot> for BolideShot {
    #[inline]
    fn from(Shot { velocity, time, impact, misses }: Shot) -> Self {
        let flags = if misses { BOLIDE_SHOT_MISSES } else { 0 };
        Self {
            velocity: velocity.as_vec3().into(),
            time: time as f32,
            impact: impact.as_vec3().into(),
            flags,
        }
    }
}

fn choice(flags: u32) -> Result<Choice> {
    const KNOWN: u32 = BOLIDE_AIM_HIGH_ARC | BOLIDE_AIM_CLOSEST;
    check::flags("flags", flags, "BOLIDE_AIM_HIGH_ARC and BOLIDE_AIM_CLOSEST", KNOWN).map(chosen)
}

#[inline]
fn chosen(flags: u32) -> Choice {
    Choice { high_arc: flags & BOLIDE_AIM_HIGH_ARC != 0, or_closest: flags & BOLIDE_AIM_CLOSEST != 0 }
}

/// Serves a call that gives one shot. `solve` is also given the up direction.
unsafe fn one_shot(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    shot: *mut BolideShot,
    solve: impl FnOnce(&Aim, DVec3) -> Result<Shot>,
) -> BolideStatus {
    guard(|| unsafe {
        let model = BolidePhysics::read(physics)?;
        let ((aim, up), shot) = (BolideAim::read(aim, &model)?, output("shot", shot)?);
        shot.write(solve(&aim, model.up(up))?.into());
        Ok(())
    })
}

/// Puts the muzzle and the target at rest at the origin, with a `max_time` of 60 s.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_init(aim: *mut BolideAim, struct_size: u32) -> BolideStatus {
    guard(|| unsafe { options::write("aim", aim, struct_size, BolideAim::defaults(&BolideAim::default())?) })
}

/// Every launch at `speed` that hits the target, with the shortest flight first. `speed` is above 0, and is
/// relative to the muzzle. There are at most `BOLIDE_AIM_MAX_SHOTS`. A target at the muzzle is hit at time 0,
/// by a shot that points opposite to gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_at_speed(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    speed: f32,
    shots: *mut BolideShot,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("shots", shots, capacity, count, |shots| {
            let model = BolidePhysics::read(physics)?;
            let (aim, speed) = (BolideAim::read(aim, &model)?.0, check::positive("speed", speed)?);
            let found = aim.at_speed(speed.into(), MAX_SHOTS);
            found.choose(false)?;
            shots.extend(found.all.iter().map(|&shot| shot.into()));
            Ok(())
        })
    })
}

/// One launch at `speed` that hits: the one with the shortest flight, unless `flags` says otherwise. `flags`
/// is any of `BOLIDE_AIM_HIGH_ARC` and `BOLIDE_AIM_CLOSEST`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_one_at_speed(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    speed: f32,
    flags: u32,
    shot: *mut BolideShot,
) -> BolideStatus {
    let solve = |aim: &Aim, _| Ok(aim.one_at_speed(check::positive("speed", speed)?.into(), choice(flags)?)?);
    unsafe { one_shot(physics, aim, shot, solve) }
}

/// `bolide_aim_one_at_speed` for `count` requests. A request that has no shot gets `BOLIDE_SHOT_NO_SHOT`, and
/// the call still succeeds. If any request is invalid, nothing is written. Under drag and wind, it is quicker
/// than single calls, with the same bits.
///
/// Under forces or at the speed cap, a call stops after 100 million sub-steps, which is about 40,000 lobs under drag,
/// or 300 among wells. It then returns `BOLIDE_LIMIT_EXCEEDED`, and the requests that are left get `BOLIDE_SHOT_NO_SHOT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_many(
    physics: *const BolidePhysics,
    requests: *const BolideAimRequest,
    count: u32,
    shots: *mut BolideShot,
) -> BolideStatus {
    guard(|| unsafe {
        let model = BolidePhysics::read(physics)?;
        check::at_most("count", count.into(), BOLIDE_AIM_MAX_REQUESTS)?;
        let (requests, shots) = (inputs("requests", requests, count)?, outputs("shots", shots, count)?);
        for (index, request) in requests.iter().enumerate() {
            request.check().map_err(|error| error.within(format_args!("requests[{index}].")))?;
        }
        let none = BolideShot { flags: BOLIDE_SHOT_NO_SHOT, ..BolideShot::default() };
        let job = |index: usize| requests[index].job(&model);
        let done = aim_many(&model, requests.len(), MAX_BATCH_STEPS, job, |index, answer| {
            _ = shots[index].write(answer.map_or(none, Into::into))
        });
        if done < requests.len() {
            shots[done..].iter_mut().for_each(|shot| _ = shot.write(none));
            return fail!(
                Limit,
                "the first {done} requests took {MAX_BATCH_STEPS} sub-steps; give the others to another call"
            );
        }
        Ok(())
    })
}

/// The launch that hits after `time` seconds (above 0). `max_time` doesn't limit it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_in_time(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    time: f32,
    shot: *mut BolideShot,
) -> BolideStatus {
    unsafe { one_shot(physics, aim, shot, |aim, _| Ok(aim.in_time(check::positive("time", time)?.into())?)) }
}

/// The launch whose highest point is `height` (0 or more) above the muzzle, and which hits the target on the
/// way down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_with_apex(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    height: f32,
    shot: *mut BolideShot,
) -> BolideStatus {
    let solve = |aim: &Aim, up| match aim.with_apex(check::not_negative("height", height)?.into(), up) {
        Err(NoShot::OutOfReach) => {
            fail!(NoSolution, "no flight with an apex of {height:?} comes down on the target")
        }
        answer => Ok(answer?),
    };
    unsafe { one_shot(physics, aim, shot, solve) }
}

/// The launch that leaves the muzzle at `angle` above the horizontal (-pi/2 to pi/2) and hits soonest. If
/// many speeds would hit, as with a target straight above, it gives the lowest speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_at_angle(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    angle: f32,
    shot: *mut BolideShot,
) -> BolideStatus {
    unsafe { one_shot(physics, aim, shot, |aim, up| Ok(aim.at_angle(elevation("angle", angle)?, up)?)) }
}

/// The launch that hits with the lowest speed, relative to the muzzle. Without gravity, any speed reaches a
/// target that doesn't move, so the result is the shot that takes all of `max_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_slowest(
    physics: *const BolidePhysics,
    aim: *const BolideAim,
    shot: *mut BolideShot,
) -> BolideStatus {
    unsafe { one_shot(physics, aim, shot, |aim, _| Ok(aim.at_least_speed()?)) }
}

/// The position and the velocity to give the body for a shot: it starts at the tip of the barrel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_aim_launch(
    aim: *const BolideAim,
    shot: *const BolideShot,
    launch: *mut BolideMotion,
) -> BolideStatus {
    guard(|| unsafe {
        let given = options::read("aim", aim)?;
        let velocity = check::vector("shot.velocity", input("shot", shot)?.velocity)?.as_dvec3();
        let muzzle = given.muzzle.checked("aim.muzzle")?;
        let position = barrel_tip(muzzle.position, given.barrel()?, velocity - muzzle.velocity);
        output("launch", launch)?.write(BolideMotion::new(Motion { position, velocity })?);
        Ok(())
    })
}
