//! Previews and aims, against stepping one damped PhysX flight 150 times in a plain loop.

mod support;

use bolide::*;
use glam::{DVec3, Vec3};
use std::hint::black_box;
use support::*;

const CASES: usize = 256;
const SPEED: f32 = 30.0;

fn main() {
    let physics = BolidePhysics { damping: 0.5, ..physics(BOLIDE_ENGINE_PHYSX) };
    let mut rng = Rng::new(1);
    let launches: Vec<_> = (0..CASES)
        .map(|_| BolideMotion { position: narrow(rng.vector(5.0)), velocity: narrow(rng.vector(20.0)) })
        .collect();
    let still = requests(&physics, &mut rng, 0.0, true);
    let (moving, too_far) =
        (requests(&physics, &mut rng, 5.0, true), requests(&physics, &mut rng, 0.0, false));

    let aim_each = |requests: &[BolideAimRequest]| {
        let (mut shots, mut count) = ([BolideShot::default(); BOLIDE_AIM_MAX_SHOTS as usize], 0);
        for &BolideAimRequest { muzzle, target, max_time, .. } in requests {
            let struct_size = size_of::<BolideAim>() as u32;
            let aim = BolideAim { struct_size, muzzle, target, max_time, ..BolideAim::default() };
            abi!(bolide_aim_at_speed(
                &physics,
                &aim,
                SPEED,
                shots.as_mut_ptr(),
                shots.len() as u32,
                &mut count
            ));
        }
    };
    let aim_all = |requests: &[BolideAimRequest]| {
        let mut shots = [BolideShot::default(); CASES];
        abi!(bolide_aim_many(&physics, requests.as_ptr(), CASES as u32, shots.as_mut_ptr()));
    };
    let line = |mode: u32, amount: f64| {
        let sampling = sampling_by(mode, amount);
        let (mut leg, mut points, mut count) = (BolideLeg::default(), [BolideVec3::default(); 512], 0);
        for launch in &launches {
            abi!(bolide_leg_first(&physics, launch, 3.0, &mut leg));
            abi!(bolide_preview_points(&physics, &leg, 1, &sampling, points.as_mut_ptr(), 512, &mut count));
        }
    };
    let times = race([
        &mut || launches.iter().for_each(|launch| step_plainly(black_box(&physics), launch)),
        &mut || {
            let mut points = [BolideVec3::default(); 64];
            for launch in &launches {
                abi!(bolide_trajectory_points(&physics, launch, 3.0, points.as_mut_ptr(), 64));
            }
        },
        &mut || aim_each(&still),
        &mut || aim_all(&still),
        &mut || aim_each(&moving),
        &mut || aim_all(&too_far),
        &mut || line(BOLIDE_SAMPLE_TOLERANCE, 0.01),
        &mut || line(BOLIDE_SAMPLE_SPACING_AND_END, 0.5),
    ]);
    let jobs = [
        ("a 64-point preview", Target::Within(0.5)),
        ("both arcs to a still target", Target::Within(2.0)),
        ("one shot of a batch", Target::Floor),
        ("every arc to a moving target", Target::Within(3.0)),
        ("finding a target out of reach", Target::Within(3.0)),
        ("the fewest points within 1 cm", Target::Floor),
        ("a dot every 0.5 m", Target::Within(5.0)),
    ];
    for ((job, target), time) in jobs.into_iter().zip(&times[1..]) {
        report(job, time / CASES as f64, "150 plain steps", times[0] / CASES as f64, target);
    }
}

/// What a game would write: `f32`, with the constants worked out once, keeping only the end.
fn step_plainly(physics: &BolidePhysics, launch: &BolideMotion) {
    let (mut position, mut velocity, h) =
        (Vec3::from(launch.position), Vec3::from(launch.velocity), physics.time_step);
    let (pull, kept) = (Vec3::from(physics.gravity) * h, 1.0 - physics.damping * h);
    for _ in 0..black_box(150) {
        velocity = (velocity + pull) * kept;
        position += velocity * h;
    }
    black_box(position);
}

/// Targets spread evenly through a box 100 m wide and 20 m high, of which those in reach or those out of it.
fn requests(
    physics: &BolidePhysics,
    rng: &mut Rng,
    target_speed: f64,
    in_reach: bool,
) -> Vec<BolideAimRequest> {
    let any = std::iter::repeat_with(|| {
        let position = narrow(rng.vector(1.0) * DVec3::new(50.0, 10.0, 50.0));
        let target = BolideMotion { position, velocity: narrow(rng.vector(1.0) * target_speed) };
        BolideAimRequest { target, speed: SPEED, max_time: 60.0, ..BolideAimRequest::default() }
    });
    let wanted = |request: &BolideAimRequest| {
        let mut shot = BolideShot::default();
        abi!(bolide_aim_many(physics, request, 1, &mut shot));
        (shot.flags == 0) == in_reach
    };
    any.filter(wanted).take(CASES).collect()
}
