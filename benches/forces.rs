//! Aiming under drag, against flying the shots that it finds; and clear shots, against their previews.

mod support;

use bolide::*;
use glam::{DQuat, DVec3};
use std::hint::black_box;
use std::ptr::null;
use support::scene::{Course, Scene, course_options};
use support::*;

const SPEED: f32 = 45.0;

fn aim(muzzle: BolideMotion, target: BolideMotion) -> BolideAim {
    BolideAim {
        struct_size: size_of::<BolideAim>() as u32,
        muzzle,
        target,
        max_time: 60.0,
        ..Default::default()
    }
}

fn windy() -> BolidePhysics {
    BolidePhysics { drag: 0.01, wind: narrow(DVec3::new(6.0, 0.0, -3.0)), ..physics(BOLIDE_ENGINE_PHYSX) }
}

/// 1,000 turrets, each with a moving target in reach, in a box 160 m wide and 20 m high.
fn turrets(flags: u32) {
    let (physics, mut rng) = (windy(), Rng::new(1));
    let any = std::iter::repeat_with(|| {
        let position = narrow(rng.vector(1.0) * DVec3::new(80.0, 10.0, 80.0));
        let target = BolideMotion { position, velocity: narrow(rng.vector(5.0)) };
        let (request, mut shot) = (
            BolideAimRequest { target, speed: SPEED, max_time: 60.0, flags, ..Default::default() },
            BolideShot::default(),
        );
        abi!(bolide_aim_many(&physics, &request, 1, &mut shot));
        (request, shot)
    });
    let (requests, shots): (Vec<_>, Vec<_>) = any.filter(|(_, shot)| shot.flags == 0).take(1000).unzip();
    let mut found = shots.clone();
    let [flights, singly, together] = race([
        &mut || {
            for shot in &shots {
                let (launch, mut end) =
                    (BolideMotion { velocity: shot.velocity, ..Default::default() }, BolideMotion::default());
                abi!(bolide_trajectory_motion(&physics, &launch, shot.time, &mut end));
            }
        },
        &mut || {
            for request in &requests {
                abi!(bolide_aim_one_at_speed(
                    &physics,
                    &aim(request.muzzle, request.target),
                    SPEED,
                    flags,
                    black_box(&mut BolideShot::default())
                ));
            }
        },
        &mut || abi!(bolide_aim_many(&physics, requests.as_ptr(), 1000, found.as_mut_ptr())),
    ])
    .map(|time| time / 1000.0);
    assert_eq!(found, shots);
    let arc = if flags == 0 { "the quickest shot" } else { "the high arc" };
    report(
        &format!("{arc} under drag"),
        singly,
        "a stepped flight of that shot",
        flights,
        Target::Within(10.0),
    );
    report(&format!("{arc}, in a batch of 1,000"), together, "single calls", singly, Target::Faster(3.0));
}

/// Throws across a town of 400 houses, each of whose quickest shots is blocked.
fn clear_shots(name: &str, physics: BolidePhysics) {
    let (scene, course, mut rng) = (Scene::of_planes(&[(DVec3::Y, 0.0)]), Course::new(), Rng::new(2));
    for house in 0..400 {
        let center = DVec3::new(f64::from(house % 20) * 12.0, 0.0, f64::from(house / 20) * 12.0);
        scene.add_box(
            center,
            DVec3::new(3.0, rng.between(2.0, 7.0), 3.0),
            DQuat::from_rotation_y(rng.between(0.0, 1.5)),
            null(),
        );
    }
    let (mut ball, options) = (BolideBall::default(), course_options(1.0));
    abi!(bolide_ball_init(&mut ball, size_of::<BolideBall>() as u32, physics.engine));
    let any = std::iter::repeat_with(|| {
        let from = DVec3::new(rng.between(30.0, 200.0), 1.5, rng.between(30.0, 200.0));
        let [muzzle, target] = [from, (from + rng.vector(25.0)).with_y(1.0)]
            .map(|at| BolideMotion { position: narrow(at), ..Default::default() });
        let (problem, [mut clear, mut direct]) = (aim(muzzle, target), [BolideShot::default(); 2]);
        let status =
            unsafe { call!(bolide_scene_aim(scene.0, &physics, &problem, ball.radius, 25.0, &mut clear)) };
        unsafe { call!(bolide_aim_one_at_speed(&physics, &problem, 25.0, 0, &mut direct)) };
        (status == BOLIDE_OK && clear.time > 1.001 * direct.time).then_some((problem, clear))
    });
    let cases: Vec<_> = any.flatten().take(100).collect();
    let draw = |legs: &[BolideLeg]| {
        let (sampling, mut points) =
            (sampling_by(BOLIDE_SAMPLE_TOLERANCE, 0.01), [BolideVec3::default(); 256]);
        abi!(bolide_preview_points(
            &physics,
            legs.as_ptr(),
            legs.len() as u32,
            &sampling,
            points.as_mut_ptr(),
            256,
            &mut 0
        ));
    };
    let launch = |(problem, shot): &(BolideAim, BolideShot)| BolideMotion {
        velocity: shot.velocity,
        ..problem.muzzle
    };
    let [ours, in_scene, in_air] = race([
        &mut || {
            cases.iter().for_each(|case| {
                abi!(bolide_scene_aim(
                    scene.0,
                    &physics,
                    &case.0,
                    ball.radius,
                    25.0,
                    &mut BolideShot::default()
                ))
            })
        },
        &mut || {
            for case in &cases {
                let (options, mut legs, mut count) =
                    (BolideCourseOptions { fuse_time: case.1.time, ..options }, [BolideLeg::default(); 8], 0);
                abi!(bolide_course_follow(course.0, scene.0, &physics, &ball, &launch(case), &options));
                abi!(bolide_course_legs(course.0, legs.as_mut_ptr(), 8, &mut count));
                draw(&legs[..count as usize]);
            }
        },
        &mut || {
            for case in &cases {
                let mut leg = BolideLeg::default();
                abi!(bolide_leg_first(&physics, &launch(case), case.1.time, &mut leg));
                draw(&[leg]);
            }
        },
    ])
    .map(|time| time / 100.0);
    report(&format!("a clear shot {name}"), ours, "its preview in the scene", in_scene, Target::Within(30.0));
    report(&format!("a clear shot {name}"), ours, "its preview with no scene", in_air, Target::Floor);
}

fn main() {
    turrets(0);
    turrets(BOLIDE_AIM_HIGH_ARC);
    clear_shots("in still air", physics(BOLIDE_ENGINE_PHYSX));
    clear_shots("under drag", windy());
}
