//! A throw's whole line.

use super::ball::grip;
use super::leg::ending_number;
use super::{
    BOLIDE_PREVIEW_MAX_LEGS, BolideBall, BolideLanding, BolideLeg, BolideMotion, BolidePhysics, BolideScene,
    BolideThrow,
};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, list, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, handle};
use crate::scene::Scene;
use crate::trajectory::ball::Hit;
use crate::trajectory::course::{self, Answer, Course, MAX_LEGS, Request};
use crate::trajectory::to_floats;

const _: () = assert!(BOLIDE_PREVIEW_MAX_LEGS as usize == MAX_LEGS);

/// Cast: there is none left. The course's legs are ready.
pub const BOLIDE_CAST_DONE: u32 = 0;
/// Cast: there is none left, and there are no legs. The muzzle is in a wall, or behind one as seen from the eye.
pub const BOLIDE_CAST_BLOCKED: u32 = 1;
/// Cast: move a ball from `start` to `end`, and report the first surface that it touches. With a radius of 0 it is a ray.
pub const BOLIDE_CAST_SWEEP: u32 = 2;
/// Cast: report a hit, with any fraction and normal, if a ball at `start` is in something.
pub const BOLIDE_CAST_OVERLAP: u32 = 3;

/// A ball's line through every bounce, slide and roll, to the end of its fuse. It finds the surfaces in a scene, or by
/// asking you for one cast at a time. Reuse it: once warm it allocates nothing.
pub struct BolideCourse(Course);

/// A question for your engine's colliders. Leave out the thrower's own.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCast {
    /// One of `BOLIDE_CAST_*`.
    pub kind: u32,
    /// The ball's radius.
    pub radius: f32,
    /// The ball's centre.
    pub start: BolideVec3,
    /// Where the centre moves to.
    pub end: BolideVec3,
}

/// How far and how finely a course is followed. Fill it with `bolide_course_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCourseOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// Seconds from the launch to the end: 0 or more.
    pub fuse_time: f32,
    /// How far the legs of a ball that rolls, and the casts, may be from its true path: above 0.
    pub tolerance: f32,
    /// After this many contacts, the next one ends the line. Use 0 for a grenade that goes off on impact.
    pub max_contacts: u32,
    /// For a throw at the crosshair: how far the line of sight is cast. Above 0.
    pub sight_range: f32,
    /// The ball's first angular velocity.
    pub spin: BolideVec3,
}

/// What your cast hit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCastHit {
    /// How far along the cast the ball touched: 0 to 1.
    pub fraction: f32,
    /// Points out of the surface.
    pub normal: BolideVec3,
    /// From 0 to 1: the ball's value and the surface's, combined as your engine does.
    pub restitution: f32,
    /// 0 or more, combined in the same way.
    pub friction: f32,
    /// As in `BolideBall`, combined in the same way.
    pub static_friction: f32,
    /// Any number by which you know the collider. Its contacts get it.
    pub surface: u32,
}

/// Where a ball meets a surface that it was not on.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideContact {
    /// The ball's centre. It touches the surface a radius from there, against the normal.
    pub position: BolideVec3,
    /// Seconds since the throw.
    pub time: f32,
    /// The unit normal, out of the surface.
    pub normal: BolideVec3,
    /// How fast the ball came towards the surface.
    pub speed: f32,
    /// The surface's id.
    pub surface: u32,
    /// The index of the leg that ends here.
    pub leg: u32,
}

/// How a course ends.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCourseEnd {
    /// The ball at the end of its line.
    pub motion: BolideMotion,
    /// Its angular velocity.
    pub spin: BolideVec3,
    /// When it gets there. That is before the fuse time if it stops or comes to rest.
    pub time: f32,
    /// `BOLIDE_LEG_FUSE`, `BOLIDE_LEG_REST` or `BOLIDE_LEG_STOP`.
    pub ending: u32,
    /// The id of the surface that it is on, or 0 in the air.
    pub surface: u32,
    /// That surface's unit normal, or zero.
    pub normal: BolideVec3,
    /// An estimate of how far from here an engine's ball may end. Edges and round surfaces make it grow. Draw a ring of
    /// this radius. Your own casts don't show edges, so with them it is too low.
    pub spread: f32,
    /// The line is chaotic after this time, because the spread has outgrown the ball. It equals `time` if the
    /// whole line is sure.
    pub sure_time: f32,
    /// The length of the line up to `sure_time`. Use it as a taper's `fade_start`.
    pub sure_distance: f32,
}

unsafe impl Options for BolideCourseOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self {
            fuse_time: 3.0,
            tolerance: 0.01,
            max_contacts: u32::MAX,
            sight_range: 500.0,
            ..Self::default()
        })
    }
}

impl BolideCourseOptions {
    unsafe fn read(options: *const Self) -> Result<course::Options> {
        let given = unsafe { options::read("options", options) }?;
        Ok(course::Options {
            fuse_time: check::not_negative("options.fuse_time", given.fuse_time)?.into(),
            tolerance: check::positive("options.tolerance", given.tolerance)?.into(),
            max_contacts: given.max_contacts,
            sight_range: check::positive("options.sight_range", given.sight_range)?.into(),
            spin: check::vector("options.spin", given.spin)?.as_dvec3(),
        })
    }
}

impl BolideContact {
    pub(super) fn new(hit: &Hit, leg: u32) -> Result<Self> {
        let (position, normal) = (to_floats(hit.center)?.into(), to_floats(hit.normal)?.into());
        let speed = hit.speed().clamp(0.0, f32::MAX.into()) as f32;
        Ok(Self { position, time: hit.time as f32, normal, speed, surface: hit.surface, leg })
    }
}

pub(super) unsafe fn scene_or_none<'a>(scene: *const BolideScene) -> Result<Option<&'a Scene>> {
    if scene.is_null() { Ok(None) } else { Ok(Some(&unsafe { input("scene", scene) }?.0)) }
}

/// Fills in a fuse of 3 s, a tolerance of 0.01, no limit on contacts, a sight range of 500 and no spin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_options_init(
    options: *mut BolideCourseOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("options", options, struct_size, BolideCourseOptions::defaults(&Default::default())?)
    })
}

/// Makes a course that is done, and has no legs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_new(course: *mut *mut BolideCourse) -> BolideStatus {
    guard(|| unsafe { handle::new("course", course, || Ok(BolideCourse(Course::default()))) })
}

/// Frees a course. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_free(course: *mut BolideCourse) {
    unsafe { handle::free(course) }
}

/// Follows a ball from its launch. With a `scene`, the course is done when this returns. With null, call
/// `bolide_course_next` until it is. A course stops after `BOLIDE_PREVIEW_MAX_LEGS` legs or a million sub-steps.
/// Returns `BOLIDE_NO_SOLUTION` if the ball's centre starts inside one of the scene's surfaces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_follow(
    course: *mut BolideCourse,
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    launch: *const BolideMotion,
    options: *const BolideCourseOptions,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, rules) = (handle::change("course", course)?, BolideBall::rules(physics, ball)?);
        let launch = input("launch", launch)?.checked("launch")?;
        course.0.follow(scene_or_none(scene)?, rules, BolideCourseOptions::read(options)?, launch)
    })
}

/// Like `bolide_course_follow`, for a player's throw. The ball gives its radius. The surfaces show whether the muzzle is
/// blocked, and what is under the crosshair. A throw ahead is solved for `setup.ground_height` first, and then again for
/// the floor that it hits. `bolide_course_landing` gives the result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_throw(
    course: *mut BolideCourse,
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    setup: *const BolideThrow,
    options: *const BolideCourseOptions,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, rules) = (handle::change("course", course)?, BolideBall::rules(physics, ball)?);
        let plan = options::read("setup", setup)?.checked(&rules.model)?;
        course.0.throw(scene_or_none(scene)?, rules, BolideCourseOptions::read(options)?, plan)
    })
}

/// The next cast to make. If it hits, call `bolide_course_hit` before you call this again. A ball that rolls takes
/// about two casts for each step. If memory runs out, you can call it again. After any other failure the course has no legs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_next(
    course: *mut BolideCourse,
    cast: *mut BolideCast,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, cast) = (&mut handle::change("course", course)?.0, output("cast", cast)?);
        let (kind, radius, ends) = match course.next()? {
            Request::Done => (BOLIDE_CAST_DONE, 0.0, Default::default()),
            Request::Blocked => (BOLIDE_CAST_BLOCKED, 0.0, Default::default()),
            Request::Sweep { ends, radius } => (BOLIDE_CAST_SWEEP, radius, ends),
            Request::Overlap { center, radius } => (BOLIDE_CAST_OVERLAP, radius, [center; 2]),
        };
        let [start, end] = ends.map(|end| to_floats(end).inspect_err(|_| course.clear()));
        cast.write(BolideCast { kind, radius: radius as f32, start: start?.into(), end: end?.into() });
        Ok(())
    })
}

/// Says that the last cast hit something. `BOLIDE_NOT_FOUND` if no cast is open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_hit(
    course: *mut BolideCourse,
    hit: *const BolideCastHit,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, given) = (handle::change("course", course)?, input("hit", hit)?);
        let hit = Answer {
            fraction: check::range("hit.fraction", given.fraction, 0.0..=1.0)?.into(),
            normal: check::direction("hit.normal", given.normal)?,
            grip: grip("hit.", [given.restitution, given.friction, given.static_friction])?,
            surface: given.surface,
        };
        if course.0.report(hit) {
            Ok(())
        } else {
            fail!(NotFound, "course has no open cast: call bolide_course_next first")
        }
    })
}

/// The legs of a course that is done, for `bolide_preview_points`. The first one's `launch` is what to give the body.
/// There are none if the muzzle is blocked, or no such throw is found within `setup.max_time`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_legs(
    course: *const BolideCourse,
    legs: *mut BolideLeg,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("legs", legs, capacity, count, |legs| {
            let found = input("course", course)?.0.line().map_or(&[][..], |(line, _)| &line.legs);
            found.iter().try_for_each(|leg| BolideLeg::new(leg).map(|leg| legs.push(leg)))
        })
    })
}

/// The contacts of a course that is done, in order. There are no more than its legs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_contacts(
    course: *const BolideCourse,
    contacts: *mut BolideContact,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("contacts", contacts, capacity, count, |contacts| {
            let found = input("course", course)?.0.line().map_or(&[][..], |(line, _)| &line.touches);
            found
                .iter()
                .try_for_each(|touch| BolideContact::new(&touch.hit, touch.leg).map(|it| contacts.push(it)))
        })
    })
}

/// Where the ball is when its line ends, and how sure that is. `BOLIDE_NO_SOLUTION` if the course has no legs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_end(
    course: *const BolideCourse,
    end: *mut BolideCourseEnd,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, end) = (input("course", course)?, output("end", end)?);
        let Some((line, found)) = course.0.line() else {
            return fail!(NoSolution, "course has no line: {}", course.0.why_no_line());
        };
        end.write(BolideCourseEnd {
            motion: BolideMotion::new(found.motion)?,
            spin: to_floats(found.spin)?.into(),
            time: found.time as f32,
            ending: ending_number(found.ending),
            surface: found.on.map_or(0, |hit| hit.surface),
            normal: to_floats(found.on.map_or_else(Default::default, |hit| hit.normal))?.into(),
            spread: line.doubt.distance.min(f32::MAX.into()) as f32,
            sure_time: line.doubt.sure_time.min(found.time) as f32,
            sure_distance: line.doubt.sure_distance.min(f32::MAX.into()) as f32,
        });
        Ok(())
    })
}

/// The player's throw. Once the course is done, its `impact` and `time` are those of the first contact. With no contact
/// they are the line's end, and it has `BOLIDE_LANDING_NO_LANDING`. Returns `BOLIDE_NO_SOLUTION` if the course is not a
/// throw, the muzzle is blocked, or no such throw is found. `bolide_course_next` tells a blocked muzzle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_course_landing(
    course: *const BolideCourse,
    landing: *mut BolideLanding,
) -> BolideStatus {
    guard(|| unsafe {
        let (course, landing) = (input("course", course)?, output("landing", landing)?);
        let Some(found) = course.0.landing()? else {
            let why = if course.0.line().is_some() { "it follows a launch" } else { course.0.why_no_line() };
            return fail!(NoSolution, "course has no throw: {why}");
        };
        landing.write(BolideLanding::new(&found)?);
        Ok(())
    })
}
