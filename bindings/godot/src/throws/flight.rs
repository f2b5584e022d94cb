use super::ball::BolideBall;
use super::physics::BolidePhysics;
use super::scene::BolideScene;
use super::throw::BolideThrow;
use super::trace::{Trace, contact_limit};
use crate::curves::sampling::BolideSampling;
use crate::support::convert::{column, entry, motion, vec3};
use crate::support::prelude::*;

record!(c::BolideLeg {
    start: Vector3 = start,
    start_time: f32 = start_time,
    launch: Vector3 = launch.position,
    launch_velocity: Vector3 = launch.velocity,
    launch_time: f32 = launch_time,
    spin: Vector3 = spin,
    end: Vector3 = end.position,
    end_velocity: Vector3 = end.velocity,
    end_time: f32 = end_time,
    normal: Vector3 = normal,
    bounces: i64 = bounces,
    ending: i64 = ending,
});

record!(c::BolideContact {
    position: Vector3 = position,
    time: f32 = time,
    normal: Vector3 = normal,
    speed: f32 = speed,
    surface: i64 = surface,
    leg: i64 = leg,
});

record!(c::BolideCourseEnd {
    position: Vector3 = motion.position,
    velocity: Vector3 = motion.velocity,
    spin: Vector3 = spin,
    time: f32 = time,
    ending: i64 = ending,
    surface: i64 = surface,
    normal: Vector3 = normal,
    spread: f32 = spread,
    sure_time: f32 = sure_time,
    sure_distance: f32 = sure_distance,
});

/// A ball's line through every bounce, slide and roll, to the end of its fuse.
///
/// It finds the surfaces in a [BolideScene], or with casts of your own. For Godot's colliders, [BolideThrower3D] and
/// [BolideThrower2D] do all this. Set the properties, and call `follow` or `throw` as often as you like.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct BolideFlight {
    /// The seconds from the launch to the end.
    #[var]
    #[init(val = 3.0)]
    fuse_time: f32,
    /// How far the line of a ball that rolls, and the casts, may be from its true path.
    #[var]
    #[init(val = 0.01)]
    tolerance: f32,
    /// After this many contacts, the next one ends the line. Use 0 for a grenade that goes off on impact, and -1 for no limit.
    #[var]
    #[init(val = -1)]
    max_contacts: i64,
    /// For a throw at the crosshair: how far the player sees.
    #[var]
    #[init(val = 500.0)]
    sight_range: f32,
    /// The ball's first angular velocity.
    #[var]
    spin: Vector3,
    pub trace: Trace,
    base: Base<RefCounted>,
}

enum Start {
    Launch(c::BolideMotion),
    Throw(Option<Gd<BolideThrow>>),
}

enum Among {
    Scene(Option<Gd<BolideScene>>),
    Casts(Callable),
}

#[godot_api]
impl BolideFlight {
    /// The ball still moves when the fuse time is over.
    #[constant]
    const ENDING_FUSE: u32 = c::BOLIDE_LEG_FUSE;
    /// It bounces, and another leg follows.
    #[constant]
    const ENDING_BOUNCE: u32 = c::BOLIDE_LEG_BOUNCE;
    /// It hits a surface, and has no bounces left.
    #[constant]
    const ENDING_STOP: u32 = c::BOLIDE_LEG_STOP;
    /// It slides or rolls, and another leg follows.
    #[constant]
    const ENDING_ROLL: u32 = c::BOLIDE_LEG_ROLL;
    /// It has come to rest, and stays there until the fuse time is over.
    #[constant]
    const ENDING_REST: u32 = c::BOLIDE_LEG_REST;

    /// Follows a ball from its launch. False if there is no line, as when the ball starts inside a surface.
    #[func]
    fn follow(
        &mut self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        position: Vector3,
        velocity: Vector3,
    ) -> bool {
        self.run(Among::Scene(scene), physics, ball, Start::Launch(motion(position, velocity)))
    }

    /// Solves a player's throw among the surfaces, and follows it. They show whether the muzzle is blocked, what is under
    /// the crosshair, and how high the floor is. False if it is blocked, or if a high arc takes too long.
    #[func]
    fn throw(
        &mut self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        setup: Option<Gd<BolideThrow>>,
    ) -> bool {
        self.run(Among::Scene(scene), physics, ball, Start::Throw(setup))
    }

    /// Like `follow`, among colliders of your own. It calls `cast(from, to, radius)`, about twice for each step of a ball
    /// that rolls. Return an empty dictionary for a miss. For a hit, return the `fraction` of the way and the `normal`. You
    /// can add the contact's `restitution`, `friction` and `static_friction`, and a number for the `surface`.
    #[func]
    fn follow_casts(
        &mut self,
        cast: Callable,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        position: Vector3,
        velocity: Vector3,
    ) -> bool {
        self.run(Among::Casts(cast), physics, ball, Start::Launch(motion(position, velocity)))
    }

    /// Like `throw`, with the casts of `follow_casts`. A radius of 0 asks for a ray. If `from` equals `to`, report any
    /// hit if a ball there is in something.
    #[func]
    fn throw_casts(
        &mut self,
        cast: Callable,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        setup: Option<Gd<BolideThrow>>,
    ) -> bool {
        self.run(Among::Casts(cast), physics, ball, Start::Throw(setup))
    }

    /// Whether there is no line because the ball would start in a wall, or behind one as seen from the eye.
    #[func]
    fn is_blocked(&self) -> bool {
        self.trace.is_blocked
    }

    /// Where the ball meets a surface that it was not on. Each has the `position` of its centre, the `time`, the `normal`,
    /// the `speed` towards the surface, the id of the `surface`, and the index of the `leg` that ends there.
    #[func]
    fn get_contacts(&self) -> Array<VarDictionary> {
        self.trace.contacts.iter().map(Record::record).collect()
    }

    /// The ball's `position`, `velocity`, `spin` and `time` at the end of its line, the `ending`, and the `surface` that it
    /// is on with its `normal`, or 0. A real body may end about `spread` from there. After `sure_time`, which is
    /// `sure_distance` along it, the line is chaotic.
    #[func]
    fn get_end(&self) -> VarDictionary {
        self.trace.end.record()
    }

    /// After a throw: what [method BolideThrow.solve] gives, with the first contact as its `impact`.
    #[func]
    fn get_landing(&self) -> VarDictionary {
        self.trace.landing.record()
    }

    /// The parts between bounces, and short straight ones where it rolls. Each has a `start`, a `launch` at which the ball flies freely, and an `end`, with
    /// `start_time`, `launch_time`, `end_time`, `launch_velocity` and `end_velocity`. It also has the ball's `spin`, the
    /// `normal` that it hits, the number of `bounces` before it, and its `ending`.
    #[func]
    fn get_legs(&self) -> Array<VarDictionary> {
        self.trace.legs.iter().map(Record::record).collect()
    }

    /// The points that `sampling` asks for. The spacing continues across bounces.
    #[func]
    fn points(&self, sampling: Option<Gd<BolideSampling>>) -> PackedVector3Array {
        or_report(|| {
            let mut points = Vec::new();
            self.trace.points(&BolideSampling::read(sampling)?, &mut points)?;
            Ok(column(&points, |point| point.show()))
        })
    }

    /// The width at each point of a line that tapers with distance. Use it for the sizes of dots.
    #[func]
    fn widths(points: PackedVector3Array, start_width: f32, end_width: f32) -> PackedFloat32Array {
        or_report(|| {
            let taper = c::BolideTaper { start_width, end_width, ..init!(bolide_taper_init())? };
            let count = count("the number of points", points.len())?;
            let mut widths = packed::<f32>(count)?;
            call!(bolide_preview_widths(&taper, lend(&points), count, widths.as_mut_slice().as_mut_ptr()))?;
            Ok(widths)
        })
    }

    /// A white ribbon through the points, which faces a camera at this point. `join` and `miter_limit` are as in
    /// [BolideSweepStyle].
    #[func]
    fn ribbon(
        points: PackedVector3Array,
        start_width: f32,
        end_width: f32,
        camera: Vector3,
        #[opt(default = 0)] join: i64,
        #[opt(default = 4.0)] miter_limit: f32,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let taper = c::BolideTaper {
                start_width,
                end_width,
                start_color: u32::MAX,
                end_color: u32::MAX,
                facing: c::BOLIDE_FACE_POINT,
                camera: vec3(camera),
                join: u32::take("join", join)?,
                miter_limit,
                ..init!(bolide_taper_init())?
            };
            let count = count("the number of points", points.len())?;
            mesh!(true, bolide_preview_ribbon(&taper, lend(&points), count))
        })
    }
}

impl BolideFlight {
    fn run(
        &mut self,
        among: Among,
        physics: Option<Gd<BolidePhysics>>,
        ball: Option<Gd<BolideBall>>,
        start: Start,
    ) -> bool {
        let (mut trace, options) = (std::mem::take(&mut self.trace), self.options());
        trace.clear();
        // The script's casts may use this object.
        let reentry = self.base_mut();
        or_report(|| {
            let (physics, ball, options) = (BolidePhysics::read(physics)?, BolideBall::read(ball)?, options?);
            let (scene, script) = match among {
                Among::Scene(scene) => (Some(required("scene", scene)?), Callable::invalid()),
                Among::Casts(script) => (None, script),
            };
            let scene = scene.as_ref().map(Gd::bind);
            let scene = scene.as_ref().map_or(std::ptr::null_mut(), |scene| scene.raw());
            let start = |course| match start {
                Start::Launch(launch) => {
                    call!(bolide_course_follow(course, scene, &physics, &ball, &launch, &options))
                }
                Start::Throw(setup) => {
                    call!(bolide_course_throw(
                        course,
                        scene,
                        &physics,
                        &ball,
                        &BolideThrow::read(setup)?,
                        &options
                    ))
                }
            };
            trace.follow(&physics, start, |cast| ask(&script, cast, &ball))
        });
        drop(reentry);
        self.trace = trace;
        self.trace.end.is_some()
    }

    fn options(&self) -> Result<c::BolideCourseOptions> {
        Ok(c::BolideCourseOptions {
            fuse_time: self.fuse_time,
            tolerance: self.tolerance,
            max_contacts: contact_limit(self.max_contacts)?,
            sight_range: self.sight_range,
            spin: vec3(self.spin),
            ..init!(bolide_course_options_init())?
        })
    }
}

fn ask(script: &Callable, cast: &c::BolideCast, ball: &c::BolideBall) -> Result<Option<c::BolideCastHit>> {
    let (from, to): (Vector3, Vector3) = (cast.start.show(), cast.end.show());
    let answer = script.is_valid().then(|| script.call(vslice![from, to, cast.radius]));
    let hit = answer.and_then(|answer| answer.try_to::<VarDictionary>().ok());
    let hit = hit.ok_or_else(|| Failure::new("cast must be a function that returns a dictionary"))?;
    if hit.is_empty() {
        return Ok(None);
    }
    Ok(Some(c::BolideCastHit {
        fraction: required("fraction", entry(&hit, "fraction")?)?,
        normal: vec3(required("normal", entry(&hit, "normal")?)?),
        restitution: entry(&hit, "restitution")?.unwrap_or(ball.restitution),
        friction: entry(&hit, "friction")?.unwrap_or(ball.friction),
        static_friction: entry(&hit, "static_friction")?.unwrap_or(ball.static_friction),
        surface: u32::take("surface", entry::<i64>(&hit, "surface")?.unwrap_or(0))?,
    }))
}
