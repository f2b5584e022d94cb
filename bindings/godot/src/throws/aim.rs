use super::clear::{BolideShotOptions, Route};
use super::flight::BolideFlight;
use super::physics::BolidePhysics;
use super::scene::BolideScene;
use crate::curves::path::BolidePath;
use crate::support::convert::{entry, vec3};
use crate::support::prelude::*;

impl Record for c::BolideShot {
    fn record(&self) -> VarDictionary {
        let (velocity, impact): (Vector3, Vector3) = (self.velocity.show(), self.impact.show());
        vdict! { "velocity": velocity, "time": self.time, "impact": impact, "hits": self.flags & c::BOLIDE_SHOT_MISSES == 0 }
    }
}

/// Finds the launch that hits a target.
///
/// A shot is a dictionary: the `velocity` to give the body, the `time` of flight, the point of `impact`, and whether it
/// `hits`. It is empty if there is no such shot. In 2D, use vectors whose z is 0.
#[derive(GodotClass)]
#[class(tool)]
pub struct BolideAim {
    /// Where the body starts.
    #[var]
    muzzle: Vector3,
    /// The velocity that the shot inherits.
    #[var]
    muzzle_velocity: Vector3,
    /// Where the target is at the launch.
    #[var]
    target: Vector3,
    /// The target's velocity at the launch.
    #[var]
    target_velocity: Vector3,
    /// The longest flight to consider, in seconds.
    #[var]
    max_time: f32,
    /// Up, for angles and heights. Zero means against gravity.
    #[var]
    up: Vector3,
    /// The target keeps this acceleration.
    #[var]
    target_acceleration: Vector3,
    /// The barrel turns about `muzzle`. Start the body this far from there, along the shot's velocity minus the muzzle's.
    #[var]
    barrel_length: f32,
    report: c::BolideShotReport,
}

mirror!(
    BolideAim,
    c::BolideAim {
        muzzle = muzzle.position, muzzle_velocity = muzzle.velocity,
        target = target.position, target_velocity = target.velocity, max_time, up,
        target_acceleration, barrel_length; report
    }
);

#[godot_api]
impl IRefCounted for BolideAim {
    fn init(_: Base<RefCounted>) -> Self {
        Self::showing(&or_report(|| init!(bolide_aim_init())))
    }
}

#[godot_api]
impl BolideAim {
    /// The quickest shot at `speed`, or with `high_arc` the lob, if that takes at most `max_time`.
    /// With `closest`, a target that is out of reach gives
    /// the shot that comes nearest.
    #[func]
    fn at_speed(
        &self,
        physics: Option<Gd<BolidePhysics>>,
        speed: f32,
        #[opt(default = false)] high_arc: bool,
        #[opt(default = false)] closest: bool,
    ) -> VarDictionary {
        self.solve(physics, |physics, aim| {
            get!(bolide_aim_one_at_speed(physics, aim, speed, flags(high_arc, closest)))
        })
    }

    /// Every shot at `speed`, with the quickest first.
    #[func]
    fn all_at_speed(&self, physics: Option<Gd<BolidePhysics>>, speed: f32) -> Array<VarDictionary> {
        or_report(|| {
            let (physics, aim) = (BolidePhysics::read(physics)?, self.options()?);
            let mut shots = Vec::with_capacity(c::BOLIDE_AIM_MAX_SHOTS as usize);
            found(list!(&mut shots, bolide_aim_at_speed(&physics, &aim, speed)))?;
            Ok(shots.iter().map(Record::record).collect())
        })
    }

    /// The shot that hits after `time` seconds.
    #[func]
    fn in_time(&self, physics: Option<Gd<BolidePhysics>>, time: f32) -> VarDictionary {
        self.solve(physics, |physics, aim| get!(bolide_aim_in_time(physics, aim, time)))
    }

    /// The shot whose highest point is `height` above the muzzle.
    #[func]
    fn with_apex(&self, physics: Option<Gd<BolidePhysics>>, height: f32) -> VarDictionary {
        self.solve(physics, |physics, aim| get!(bolide_aim_with_apex(physics, aim, height)))
    }

    /// The shot that leaves at `angle` radians above the horizontal.
    #[func]
    fn at_angle(&self, physics: Option<Gd<BolidePhysics>>, angle: f32) -> VarDictionary {
        self.solve(physics, |physics, aim| get!(bolide_aim_at_angle(physics, aim, angle)))
    }

    /// The shot with the lowest speed.
    #[func]
    fn slowest(&self, physics: Option<Gd<BolidePhysics>>) -> VarDictionary {
        self.solve(physics, |physics, aim| get!(bolide_aim_slowest(physics, aim)))
    }

    /// A shot that touches nothing in the scene before the target. If there is none, `get_report` says why. `scene` and
    /// `options` may be null.
    #[func]
    fn clear(
        &mut self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        options: Option<Gd<BolideShotOptions>>,
    ) -> VarDictionary {
        or_report(|| self.along(Route::None, scene, physics, options))
    }

    /// Like `clear`, at a target that is `distance` along a path, and follows it at `speed`. `target` is an offset from there.
    #[func]
    fn at_path(
        &mut self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        options: Option<Gd<BolideShotOptions>>,
        path: Option<Gd<BolidePath>>,
        distance: f64,
        speed: f32,
        #[opt(default = 0)] wrap: i64,
    ) -> VarDictionary {
        or_report(|| {
            let (path, wrap) = (required("path", path)?, u32::take("wrap", wrap)?);
            self.along(
                Route::Path { path: path.bind().path()?, wrap, distance, speed },
                scene,
                physics,
                options,
            )
        })
    }

    /// Like `clear`, at a ball that is `time` seconds into its own flight. `target` is an offset from it.
    #[func]
    fn at_flight(
        &mut self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        options: Option<Gd<BolideShotOptions>>,
        flight: Option<Gd<BolideFlight>>,
        time: f32,
    ) -> VarDictionary {
        or_report(|| {
            let flight = required("flight", flight)?;
            let trace = &flight.bind().trace;
            if trace.legs.is_empty() {
                return Err(Failure::new("the flight has no line"));
            }
            self.along(
                Route::Legs { physics: &trace.physics, legs: &trace.legs, time },
                scene,
                physics,
                options,
            )
        })
    }

    /// After `clear`, `at_path` or `at_flight`: the `reason`, as in [BolideShotOptions], and the `surface` that is in the way,
    /// with its `position` and `normal`. After a shot, `clearance` is the gap round the ball.
    #[func]
    fn get_report(&self) -> VarDictionary {
        self.report.record()
    }

    /// A fair miss: the shot, changed to pass a seeded point within `radius` of its impact. With the `scene` and the `options` that
    /// the shot was found with, it doesn't hit the cover that the shot cleared. Both may be null. In 2D, `plane_normal` is `Vector3.BACK`.
    #[func]
    fn spread(
        &self,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        options: Option<Gd<BolideShotOptions>>,
        shot: VarDictionary,
        radius: f32,
        seed: i64,
        #[opt(default = Vector3::ZERO)] plane_normal: Vector3,
    ) -> VarDictionary {
        self.solve(physics, |physics, aim| {
            let scene = scene.as_ref().map(Gd::bind);
            let raw = scene.as_ref().map_or(std::ptr::null_mut(), |scene| scene.raw());
            let miss = Miss { radius, plane: vec3(plane_normal), seed };
            miss.of(raw, physics, aim, &BolideShotOptions::read(options)?, &read_shot(&shot)?)
        })
    }

    /// Where the body starts for a shot: at the tip of the barrel.
    #[func]
    fn start_of(&self, shot: VarDictionary) -> Vector3 {
        or_report(|| Ok(from_tip(&self.options()?, &read_shot(&shot)?)?.position.show()))
    }
}

impl BolideAim {
    pub fn options(&self) -> Result<c::BolideAim> {
        self.fill(init!(bolide_aim_init())?)
    }

    fn along(
        &mut self,
        route: Route,
        scene: Option<Gd<BolideScene>>,
        physics: Option<Gd<BolidePhysics>>,
        options: Option<Gd<BolideShotOptions>>,
    ) -> Result<VarDictionary> {
        let scene = scene.as_ref().map(Gd::bind);
        let raw = scene.as_ref().map_or(std::ptr::null_mut(), |scene| scene.raw());
        let shot;
        (shot, self.report) = route.shot(
            raw,
            &BolidePhysics::read(physics)?,
            &self.options()?,
            &BolideShotOptions::read(options)?,
        )?;
        Ok(shot.record())
    }

    fn solve(
        &self,
        physics: Option<Gd<BolidePhysics>>,
        solve: impl FnOnce(&c::BolidePhysics, &c::BolideAim) -> Result<c::BolideShot>,
    ) -> VarDictionary {
        or_report(|| Ok(found(solve(&BolidePhysics::read(physics)?, &self.options()?))?.record()))
    }
}

pub fn flags(high_arc: bool, closest: bool) -> u32 {
    (if high_arc { c::BOLIDE_AIM_HIGH_ARC } else { 0 }) | (if closest { c::BOLIDE_AIM_CLOSEST } else { 0 })
}

fn read_shot(shot: &VarDictionary) -> Result<c::BolideShot> {
    Ok(c::BolideShot {
        velocity: vec3(required("velocity", entry(shot, "velocity")?)?),
        time: required("time", entry(shot, "time")?)?,
        impact: vec3(required("impact", entry(shot, "impact")?)?),
        flags: if entry(shot, "hits")? == Some(false) { c::BOLIDE_SHOT_MISSES } else { 0 },
    })
}

pub fn from_tip(aim: &c::BolideAim, shot: &c::BolideShot) -> Result<c::BolideMotion> {
    get!(bolide_aim_launch(aim, shot))
}

pub struct Miss {
    pub radius: f32,
    /// Zero is 3D.
    pub plane: c::BolideVec3,
    pub seed: i64,
}

impl Miss {
    /// With a null scene, nothing is in the way.
    pub fn of(
        &self,
        scene: *const c::BolideScene,
        physics: &c::BolidePhysics,
        aim: &c::BolideAim,
        options: &c::BolideShotOptions,
        shot: &c::BolideShot,
    ) -> Result<c::BolideShot> {
        let plane =
            if self.plane == c::BolideVec3::default() { std::ptr::null() } else { &raw const self.plane };
        get!(bolide_aim_spread(scene, physics, aim, options, shot, self.radius, plane, self.seed as u64))
    }
}
