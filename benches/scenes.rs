//! A grenade's line in a large level, against stepping the same ball in Rapier.

mod support;

use bolide::*;
use glam::{DQuat, DVec3};
use std::fmt::Write;
use std::ptr::null;
use std::time::Instant;
use support::scene::{Course, Scene, course_options};
use support::*;

const THROWS: usize = 16;

/// Hills of about this many triangles, in cells of this size.
fn hills(triangles: u32, cell: f64) -> (Vec<BolideVec3>, Vec<u32>) {
    let cells = f64::from(triangles / 2).sqrt().ceil() as u32;
    let point = |index: u32| {
        let [x, z] = [index % (cells + 1), index / (cells + 1)]
            .map(|at| (f64::from(at) - f64::from(cells) / 2.0) * cell);
        narrow(DVec3::new(
            x,
            0.6 * libm::sin(0.3 * x) * libm::cos(0.23 * z) + 0.1 * libm::sin(1.1 * x + z),
            z,
        ))
    };
    let corners =
        |cell: u32| [0, cells + 1, cells + 2, 0, cells + 2, 1].map(|offset| cell + cell / cells + offset);
    ((0..(cells + 1) * (cells + 1)).map(point).collect(), (0..cells * cells).flat_map(corners).collect())
}

/// The mean seconds for each throw in Rapier, by its recorder.
fn in_rapier((vertices, indices): &(Vec<BolideVec3>, Vec<u32>), launches: &[BolideMotion]) -> f64 {
    let words = |BolideVec3 { x, y, z }: BolideVec3| format!("{x} {y} {z} ");
    let mut requests = format!("mesh {} {} ", vertices.len(), indices.len() / 3);
    requests
        .extend(vertices.iter().copied().map(words).chain(indices.iter().map(|index| format!("{index} "))));
    requests += "0.5 0.5\n";
    for BolideMotion { position, velocity } in launches {
        writeln!(requests, "time {}{}0 0 0 0.1 0.5 0.5 0 0 0 180 180", words(*position), words(*velocity))
            .unwrap();
    }
    let replies = xtask::record::ask("rapier", &requests).unwrap();
    let seconds: Vec<f64> =
        replies.lines().filter_map(|line| line.strip_prefix("seconds ")?.parse().ok()).collect();
    assert_eq!(seconds.len(), launches.len(), "{replies}");
    seconds.iter().sum::<f64>() / seconds.len() as f64
}

fn ball_of(engine: u32) -> BolideBall {
    let mut ball = BolideBall::default();
    abi!(bolide_ball_init(&mut ball, size_of_val(&ball) as u32, engine));
    ball
}

fn main() {
    let mut rng = Rng::new(1);
    let launches: Vec<_> = (0..THROWS)
        .map(|_| BolideMotion {
            position: narrow(rng.vector(10.0).with_y(2.0)),
            velocity: narrow(rng.vector(8.0).with_y(rng.between(-2.0, 6.0))),
        })
        .collect();
    let levels = [hills(100_000, 0.5), hills(1_000_000, 0.5), hills(1_000_000, 0.5 / 10f64.sqrt())];
    let scenes = levels.each_ref().map(|(vertices, indices)| {
        let (scene, start) = (Scene::new(), Instant::now());
        scene.add_mesh(vertices, indices, null());
        println!("Adding {} triangles: {}", indices.len() / 3, show(start.elapsed().as_secs_f64()));
        scene
    });
    let lines = |scene: &Scene, engine: u32| {
        let (physics, ball, course, options) =
            (physics(engine), ball_of(engine), Course::new(), course_options(3.0));
        let (scene, launches, mut legs) = (scene.0, &launches, [BolideLeg::default(); 256]);
        move || {
            let course = &course;
            for launch in launches {
                abi!(bolide_course_follow(course.0, scene, &physics, &ball, launch, &options));
                abi!(bolide_course_legs(course.0, legs.as_mut_ptr(), 256, &mut 0));
            }
        }
    };
    let [mut usual, mut wider, mut finer] = scenes.each_ref().map(|scene| lines(scene, BOLIDE_ENGINE_RAPIER));
    let [usual, wider, finer] = race([&mut usual, &mut wider, &mut finer]).map(|time| time / THROWS as f64);
    report(
        "A line of 3 s among 100,000 triangles",
        usual,
        "Rapier",
        in_rapier(&levels[0], &launches),
        Target::Faster(10.0),
    );
    report("Among 1,000,000, in a larger level", wider, "100,000", usual, Target::Within(1.5));
    report("Among 1,000,000, in the same area", finer, "100,000", usual, Target::Within(1.5));
    let frames = median_and_worst(launches.len(), || {
        let (physics, ball, course) =
            (physics(BOLIDE_ENGINE_RAPIER), ball_of(BOLIDE_ENGINE_RAPIER), Course::new());
        let (scene, launches, options) = (scenes[0].0, &launches, course_options(3.0));
        move |frame| {
            let course = &course;
            abi!(bolide_course_follow(course.0, scene, &physics, &ball, &launches[frame], &options));
        }
    });
    report_frames("One of those lines among 100,000 in each frame", frames);
    for (name, engine) in [
        ("PhysX", BOLIDE_ENGINE_PHYSX),
        ("Box2D 2", BOLIDE_ENGINE_BOX2D_2),
        ("Box2D 3", BOLIDE_ENGINE_BOX2D_3),
        ("Jolt", BOLIDE_ENGINE_JOLT),
        ("Godot Physics", BOLIDE_ENGINE_GODOT),
    ] {
        let [time] = race([&mut lines(&scenes[0], engine)]);
        report(&format!("The line of {name}"), time / THROWS as f64, "Rapier's", usual, Target::Floor);
    }

    let crates = [1000, 10_000].map(|count| {
        let scene = Scene::new();
        (0..count).for_each(|_| _ = scene.add_box(rng.vector(100.0), DVec3::ONE, DQuat::IDENTITY, null()));
        scene
    });
    let [mut few, mut many] = crates.each_ref().map(|scene| {
        let mut rng = Rng::new(2);
        move || abi!(bolide_scene_move(scene.0, 1 + rng.below(1000), &narrow(rng.vector(100.0)), null()))
    });
    let [few, many] = race([&mut few, &mut many]);
    report("Moving one of 10,000 surfaces", many, "one of 1,000", few, Target::Floor);
}
