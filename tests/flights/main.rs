//! Trajectories: free flight, aiming, throws, bounces and previews.

#[path = "../support/mod.rs"]
mod support;

mod aiming;
mod bounces;
mod clear;
mod extremes;
mod forces;
mod free;
mod fuses;
mod grenades;
mod landings;
mod previews;
mod scenes;
mod searches;
mod shots;
mod slow;
mod throws;
mod walls;

use bolide::*;
use glam::DVec3;
use support::allocations::{Counting, allocations};
use support::scene::Course;
use support::*;

#[global_allocator]
static HEAP: Counting = Counting;

/// Each real engine's name in `tests/engines`.
const ENGINES: [(&str, u32); 8] = [
    ("physx", BOLIDE_ENGINE_PHYSX),
    ("box2d2", BOLIDE_ENGINE_BOX2D_2),
    ("box2d3", BOLIDE_ENGINE_BOX2D_3),
    ("godot", BOLIDE_ENGINE_GODOT),
    ("godot-jolt", BOLIDE_ENGINE_GODOT_JOLT),
    ("jolt", BOLIDE_ENGINE_JOLT),
    ("bullet", BOLIDE_ENGINE_BULLET),
    ("rapier", BOLIDE_ENGINE_RAPIER),
];

fn motion(physics: &BolidePhysics, launch: &BolideMotion, time: f64) -> BolideMotion {
    let mut body = BolideMotion::default();
    ok(unsafe { bolide_trajectory_motion(physics, launch, time as f32, &mut body) });
    body
}

fn place(physics: &BolidePhysics, launch: &BolideMotion, time: impl Into<f64>) -> DVec3 {
    wide(motion(physics, launch, time.into()).position)
}

fn moving(position: DVec3, velocity: DVec3) -> BolideMotion {
    BolideMotion { position: narrow(position), velocity: narrow(velocity) }
}

/// A real engine, or the ideal parabola.
fn any_engine(rng: &mut Rng) -> u32 {
    rng.below(ENGINES.len() as u32 + 1)
}

/// Any engine, gravity, step and damping, without a cap.
fn any_physics(rng: &mut Rng) -> BolidePhysics {
    let mut physics = BolidePhysics { max_speed: 0.0, max_translation: 0.0, ..physics(any_engine(rng)) };
    physics.gravity = narrow(rng.vector(1.0).normalize() * rng.pick(&[0.0, 1.6, 9.81, 9.81, 9.81, 30.0]));
    physics.time_step = rng.pick(&[0.005, 1.0 / 60.0, 0.02, 0.1]);
    physics.damping = rng.pick(&[0.0, 0.0, 1e-7, 1e-4, 0.05, 0.5, 0.9, 3.0, 8.0]);
    if physics.engine == BOLIDE_ENGINE_BULLET {
        physics.damping = physics.damping.min(0.99);
    }
    physics
}

fn up_of(physics: &BolidePhysics) -> DVec3 {
    (-wide(physics.gravity)).normalize_or(DVec3::Y)
}

/// Fills a struct of options by its init call.
fn filled<T: Default>(init: impl FnOnce(&mut T, u32) -> BolideStatus) -> T {
    let mut options = T::default();
    ok(init(&mut options, size_of::<T>() as u32));
    options
}

fn aim(muzzle: BolideMotion, target: BolideMotion) -> BolideAim {
    BolideAim { muzzle, target, ..filled(|aim, size| unsafe { bolide_aim_init(aim, size) }) }
}

fn player() -> BolideThrow {
    filled(|setup, size| unsafe { bolide_throw_init(setup, size) })
}

fn ball(engine: u32) -> BolideBall {
    filled(|ball, size| unsafe { bolide_ball_init(ball, size, engine) })
}

/// The output of a call that may have no solution.
#[track_caller]
fn answer<T: Default>(call: impl FnOnce(&mut T) -> BolideStatus) -> Option<T> {
    let mut output = T::default();
    let status = call(&mut output);
    if status == BOLIDE_NO_SOLUTION {
        return None;
    }
    ok(status);
    Some(output)
}

/// The output of a call that ends in `buffer, capacity, count`; empty if it has no solution.
#[track_caller]
fn listed<T: Default + Clone>(call: impl Fn(*mut T, u32, &mut u32) -> BolideStatus) -> Vec<T> {
    let mut count = 0;
    if call(std::ptr::null_mut(), 0, &mut count) == BOLIDE_NO_SOLUTION {
        return Vec::new();
    }
    let mut items = vec![T::default(); count as usize];
    ok(call(items.as_mut_ptr(), count, &mut count));
    items
}

fn at_speed(physics: &BolidePhysics, aim: &BolideAim, speed: f32) -> Vec<BolideShot> {
    listed(|shots, room, count| unsafe { bolide_aim_at_speed(physics, aim, speed, shots, room, count) })
}

fn first_leg(physics: &BolidePhysics, launch: &BolideMotion, fuse_time: f32) -> BolideLeg {
    answer(|leg| unsafe { bolide_leg_first(physics, launch, fuse_time, leg) }).unwrap()
}

/// A game's cast, with planes (a unit normal and an offset) for its colliders. Like Unity's, it ignores a surface that
/// the ball starts on.
fn cast(ends: [BolideVec3; 2], radius: f32, planes: &[(DVec3, f64)]) -> Option<(f32, BolideVec3, u32)> {
    let hits = planes.iter().zip(1..).filter_map(|(&(normal, offset), id)| {
        let [from, to] = ends.map(|end| wide(end).dot(normal) - offset - f64::from(radius));
        (from > 0.0 && to <= 0.0).then_some(((from / (from - to)) as f32, narrow(normal), id))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

fn answer_casts(course: &Course, ball: &BolideBall, planes: &[(DVec3, f64)]) {
    let BolideBall { restitution, friction, .. } = *ball;
    let next = || answer(|asked| unsafe { bolide_course_next(course.0, asked) });
    while let Some(asked) = next().filter(|asked| asked.kind == BOLIDE_CAST_SWEEP) {
        if let Some((fraction, normal, surface)) = cast([asked.start, asked.end], asked.radius, planes) {
            let hit =
                BolideCastHit { fraction, normal, restitution, friction, static_friction: 0.0, surface };
            ok(unsafe { bolide_course_hit(course.0, &hit) });
        }
    }
}

fn legs_of(course: &Course) -> Vec<BolideLeg> {
    listed(|legs, room, count| unsafe { bolide_course_legs(course.0, legs, room, count) })
}

/// The loop over legs that a game runs.
fn bounce(
    physics: &BolidePhysics,
    ball: &BolideBall,
    mut leg: BolideLeg,
    planes: &[(DVec3, f64)],
) -> Vec<BolideLeg> {
    let cast = |segment: &BolideSegment| {
        cast([segment.start, segment.end], ball.radius, planes)
            .map(|(fraction, normal, _)| (*segment, fraction, normal))
    };
    let mut legs = Vec::new();
    loop {
        let segments =
            listed(|out, room, count| unsafe { bolide_leg_segments(physics, &leg, 0.01, out, room, count) });
        let mut next = BolideLeg::default();
        if let Some((segment, fraction, normal)) = segments.iter().find_map(cast) {
            ok(unsafe { bolide_leg_hit(physics, ball, &segment, fraction, &normal, &mut leg, &mut next) });
        }
        legs.push(leg);
        if leg.ending != BOLIDE_LEG_BOUNCE {
            return legs;
        }
        leg = next;
    }
}

/// A request in a recording, with the comment above it and its replies.
struct Recorded {
    heading: String,
    request: Vec<f32>,
    replies: Vec<Vec<f32>>,
}

fn recordings(file: &str) -> Vec<Recorded> {
    let (mut all, mut heading) = (Vec::<Recorded>::new(), String::new());
    for line in xtask::shell::read(format!("tests/engines/recordings/{file}.txt")).unwrap().lines() {
        let Some((kind, rest)) = line.split_once(' ') else { continue };
        let numbers = || rest.split(' ').map(|number| number.parse().unwrap()).collect();
        match kind {
            "#" => heading = rest.into(),
            "fly" | "bounce" | "plain" => {
                all.push(Recorded { heading: heading.clone(), request: numbers(), replies: Vec::new() })
            }
            _ => all.last_mut().unwrap().replies.push(numbers()),
        }
    }
    all
}

fn vector_at(numbers: &[f32], first: usize) -> DVec3 {
    glam::Vec3::from_slice(&numbers[first..]).as_dvec3()
}
