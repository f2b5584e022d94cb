//! Impacts and bounces.

use super::flight::time_limit;
use super::{BolideBall, BolideMotion, BolidePhysics};
use crate::check;
use crate::error::Result;
use crate::ffi::pointer::{input, list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::trajectory::{Ending, Leg, Segment, to_floats};

/// A leg's ending: the fuse time is over.
pub const BOLIDE_LEG_FUSE: u32 = 0;
/// A leg's ending: the ball bounces, and another leg follows.
pub const BOLIDE_LEG_BOUNCE: u32 = 1;
/// A leg's ending: the ball hits a surface and has no bounces left, or a course has reached one of its limits.
pub const BOLIDE_LEG_STOP: u32 = 2;
/// A leg's ending: the ball lands too slowly to bounce, or is sliding or rolling. In a course, another leg follows.
/// `bolide_leg_hit` ends the throw here.
pub const BOLIDE_LEG_ROLL: u32 = 3;
/// A leg's ending, in a course: the ball has come to rest, and stays there until the fuse time is over.
pub const BOLIDE_LEG_REST: u32 = 4;

const ENDINGS: [(u32, Ending); 5] = [
    (BOLIDE_LEG_FUSE, Ending::Fuse),
    (BOLIDE_LEG_BOUNCE, Ending::Bounce),
    (BOLIDE_LEG_STOP, Ending::Stop),
    (BOLIDE_LEG_ROLL, Ending::Roll),
    (BOLIDE_LEG_REST, Ending::Rest),
];

pub(super) fn ending_number(ending: Ending) -> u32 {
    ENDINGS.iter().find(|known| known.1 == ending).map_or(0, |known| known.0)
}

/// One part of a ball's flight: from the launch or a bounce, to the next hit or the end of the fuse.
/// Where a course rolls, its legs are short and straight. Positions are those of the ball's centre.
/// Times are seconds since the throw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideLeg {
    /// The muzzle, or a point just off the surface of the last bounce.
    pub start: BolideVec3,
    /// When the ball is at `start`.
    pub start_time: f32,
    /// The ball when it begins to fly freely. A bounce takes the engine one step or more, so a leg runs
    /// straight from `start` to here.
    pub launch: BolideMotion,
    /// When the ball is at `launch`.
    pub launch_time: f32,
    /// The angular velocity at `launch`. Set it in the first leg if you throw with spin.
    pub spin: BolideVec3,
    /// The ball at the end of the leg.
    pub end: BolideMotion,
    /// When the ball is at `end`.
    pub end_time: f32,
    /// The unit normal of the surface that it hits, or zero.
    pub normal: BolideVec3,
    /// How many bounces came before this leg.
    pub bounces: u32,
    /// One of `BOLIDE_LEG_*`.
    pub ending: u32,
}

/// A straight part of a leg, along which you cast the ball.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSegment {
    /// The ball's centre at `start_time`.
    pub start: BolideVec3,
    /// Seconds since the throw.
    pub start_time: f32,
    /// The ball's centre at `end_time`.
    pub end: BolideVec3,
    /// Seconds since the throw.
    pub end_time: f32,
}

/// An infinite flat surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolidePlane {
    /// Any point on it.
    pub point: BolideVec3,
    /// Points out of its front. It can have any length except zero.
    pub normal: BolideVec3,
}

impl BolideLeg {
    pub(super) fn new(leg: &Leg) -> Result<Self> {
        Ok(Self {
            start: to_floats(leg.start)?.into(),
            start_time: leg.start_time as f32,
            launch: BolideMotion::new(leg.launch)?,
            launch_time: leg.launch_time as f32,
            spin: to_floats(leg.spin)?.into(),
            end: BolideMotion::new(leg.end)?,
            end_time: leg.end_time as f32,
            normal: to_floats(leg.normal)?.into(),
            bounces: leg.bounces,
            ending: ending_number(leg.ending),
        })
    }

    pub(super) fn checked(&self) -> Result<Leg> {
        let start_time = check::not_negative("start_time", self.start_time)?;
        Ok(Leg {
            start: check::vector("start", self.start)?.as_dvec3(),
            start_time: start_time.into(),
            launch: self.launch.checked("launch")?,
            launch_time: check::range("launch_time", self.launch_time, start_time..=f32::MAX)?.into(),
            spin: check::vector("spin", self.spin)?.as_dvec3(),
            end: self.end.checked("end")?,
            end_time: check::range("end_time", self.end_time, start_time..=f32::MAX)?.into(),
            normal: check::vector("normal", self.normal)?.as_dvec3(),
            bounces: self.bounces,
            ending: check::choice("ending", self.ending, "BOLIDE_LEG_*", &ENDINGS)?,
        })
    }

    pub(super) unsafe fn read(leg: *const Self) -> Result<Leg> {
        unsafe { input("leg", leg) }?.checked().map_err(|error| error.within("leg."))
    }
}

impl BolideSegment {
    fn new(Segment { ends, times }: Segment) -> Result<Self> {
        let [start_time, end_time] = times.map(|time| time as f32);
        Ok(Self { start: to_floats(ends[0])?.into(), start_time, end: to_floats(ends[1])?.into(), end_time })
    }

    fn checked(&self, leg: &Leg) -> Result<Segment> {
        let in_leg = |name: &str, time: f32, least: f32| {
            check::range(name, time, least..=leg.end_time as f32)
                .map_err(|error| error.within("in this leg, "))
        };
        let first = in_leg("segment.start_time", self.start_time, leg.start_time as f32)?;
        let last = in_leg("segment.end_time", self.end_time, first)?;
        let ends = [check::vector("segment.start", self.start)?, check::vector("segment.end", self.end)?];
        Ok(Segment { ends: ends.map(|end| end.as_dvec3()), times: [first.into(), last.into()] })
    }
}

/// The flight of a ball of `radius` (0 or more) until it first hits the front of a plane. The hit is the
/// leg's `end`. From behind, the ball passes through the plane. If the ball starts partly inside the plane
/// and never gets out, it hits as soon as it is deeper than at the start. The speed cap is taken into
/// account. Returns `BOLIDE_NO_SOLUTION` if there is no hit within `max_time` seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_leg_to_plane(
    physics: *const BolidePhysics,
    launch: *const BolideMotion,
    radius: f32,
    plane: *const BolidePlane,
    max_time: f32,
    leg: *mut BolideLeg,
) -> BolideStatus {
    guard(|| unsafe {
        let (model, launch) = (BolidePhysics::read(physics)?, input("launch", launch)?.checked("launch")?);
        let (plane, leg) = (input("plane", plane)?, output("leg", leg)?);
        let plane = [
            check::vector("plane.point", plane.point)?.as_dvec3(),
            check::direction("plane.normal", plane.normal)?,
        ];
        let (radius, max_time) =
            (check::not_negative("radius", radius)?.into(), time_limit("max_time", max_time)?);
        leg.write(BolideLeg::new(&Leg::to_plane(&model, launch, radius, plane, max_time)?)?);
        Ok(())
    })
}

/// The first leg of a throw. The whole throw, with its bounces, ends after `fuse_time` seconds (0 or more).
/// You can preview the leg as it is, or test it against your colliders: cast the ball along each segment from
/// `bolide_leg_segments` in order, give the first hit to `bolide_leg_hit`, and repeat with the next leg.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_leg_first(
    physics: *const BolidePhysics,
    launch: *const BolideMotion,
    fuse_time: f32,
    leg: *mut BolideLeg,
) -> BolideStatus {
    guard(|| unsafe {
        let (model, launch) = (BolidePhysics::read(physics)?, input("launch", launch)?.checked("launch")?);
        let (fuse_time, leg) = (check::not_negative("fuse_time", fuse_time)?.into(), output("leg", leg)?);
        leg.write(BolideLeg::new(&Leg::first(&model, launch, fuse_time)?)?);
        Ok(())
    })
}

/// The fewest straight segments that stay within `tolerance` (above 0) of the leg, in order. With Earth's
/// gravity, a tolerance of 1 cm gives at most 12 segments for each second. Returns `BOLIDE_LIMIT_EXCEEDED`
/// for more than 100,000 segments, or for a leg that has forces or reaches the speed cap, and lasts more than 100,000
/// sub-steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_leg_segments(
    physics: *const BolidePhysics,
    leg: *const BolideLeg,
    tolerance: f32,
    segments: *mut BolideSegment,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("segments", segments, capacity, count, |segments| {
            let (model, leg) = (BolidePhysics::read(physics)?, BolideLeg::read(leg)?);
            leg.segments(&model, check::positive("tolerance", tolerance)?.into(), &mut |segment| {
                BolideSegment::new(segment).map(|segment| segments.push(segment))
            })
        })
    })
}

/// Ends `leg` at a hit that your cast along `segment` found. `fraction` (0 to 1) is how far along the segment
/// the ball touched the surface, and `normal` points out of that surface. The contact is moved along the
/// surface, from the segment towards the true flight, by less than the ball's radius.
///
/// If the leg's `ending` is then `BOLIDE_LEG_BOUNCE`, `next` is set to the leg after it. Otherwise `next`
/// doesn't change. `next` may be the same pointer as `leg`, if you don't need the leg that ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_leg_hit(
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    segment: *const BolideSegment,
    fraction: f32,
    normal: *const BolideVec3,
    leg: *mut BolideLeg,
    next: *mut BolideLeg,
) -> BolideStatus {
    guard(|| unsafe {
        let (rules, mut ended) = (BolideBall::rules(physics, ball)?, BolideLeg::read(leg)?);
        let segment = input("segment", segment)?.checked(&ended)?;
        let fraction = check::range("fraction", fraction, 0.0..=1.0)?.into();
        let normal = check::direction("normal", *input("normal", normal)?)?;
        output("next", next)?;
        let following = ended.hit(&rules, &segment, fraction, normal)?;
        let following = following.as_ref().map(BolideLeg::new).transpose()?;
        output("leg", leg)?.write(BolideLeg::new(&ended)?);
        if let Some(following) = following {
            output("next", next)?.write(following);
        }
        Ok(())
    })
}
