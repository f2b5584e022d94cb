//! Shots over walls and under roofs, against a search that tries a thousand flight times.

use super::searches::shot_options;
use super::slow::*;
use super::*;
use glam::DQuat;
use std::ptr::null;
use support::scene::Scene;

const RADIUS: f64 = 0.1;

#[derive(Clone, Copy)]
struct Block {
    center: DVec3,
    half_size: DVec3,
    rotation: DQuat,
}

impl Block {
    fn upright(center: [f64; 3], half_size: [f64; 3]) -> Self {
        Self { center: center.into(), half_size: half_size.into(), rotation: DQuat::IDENTITY }
    }

    fn distance(&self, point: DVec3) -> f64 {
        ((self.rotation.inverse() * (point - self.center)).abs() - self.half_size).max(DVec3::ZERO).length()
    }

    fn add_as_mesh(&self, scene: &Scene) {
        let corner = |bits: u32| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
        let vertices: Vec<_> = (0..8)
            .map(|bits| narrow(self.center + self.rotation * (corner(bits) * self.half_size)))
            .collect();
        let faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        scene.add_mesh(&vertices, faces.map(|[a, b, c, d]| [a, b, c, a, c, d]).as_flattened(), null());
    }
}

fn scene_of(blocks: &[Block]) -> Scene {
    let scene = Scene::new();
    blocks.iter().for_each(|block| _ = scene.add_box(block.center, block.half_size, block.rotation, null()));
    scene
}

const FLOOR: Block =
    Block { center: DVec3::NEG_Y, half_size: DVec3::new(200.0, 1.0, 200.0), rotation: DQuat::IDENTITY };

/// The least gap between the ball and the blocks, looked at every 2 cm.
fn clearance(physics: &BolidePhysics, aim: &BolideAim, shot: &BolideShot, blocks: &[Block]) -> f64 {
    let mut flown = Flown::of_shot(physics, aim, shot);
    *flown.points.last_mut().unwrap() = flown.at(shot.time);
    let gap =
        |point: DVec3| blocks.iter().map(|block| block.distance(point)).fold(f64::MAX, f64::min) - RADIUS;
    let least = |ends: &[DVec3]| {
        let (length, first) = (ends[0].distance(ends[1]), gap(ends[0]));
        let parts = if first > length + 2.0 { 1 } else { (length / 0.02) as u32 + 1 };
        (1..=parts)
            .map(|part| gap(ends[0].lerp(ends[1], f64::from(part) / f64::from(parts))))
            .fold(first, f64::min)
    };
    flown.points.windows(2).map(least).fold(f64::MAX, f64::min)
}

fn clear_shot(
    scene: &Scene,
    physics: &BolidePhysics,
    aim: &BolideAim,
    options: BolideShotOptions,
) -> (Option<BolideShot>, BolideShotReport) {
    let (mut report, mut shot) = (BolideShotReport::default(), None);
    let solve = || {
        shot = answer(|shot| unsafe { bolide_aim_clear(scene.0, physics, aim, &options, shot, &mut report) })
    };
    assert_eq!(allocations(solve), 0);
    (shot, report)
}

#[test]
fn the_shots_that_a_dense_search_finds_are_found() {
    let (mut rng, mut possible, mut found, mut quick, mut blocked) = (Rng::new(1), 0, 0, 0, 0);
    for round in 0..cases(300) {
        let physics = if round % 2 == 0 {
            BolidePhysics { drag: rng.between(0.0, 0.02) as f32, ..windy(&mut rng) }
        } else {
            physics(rng.pick(&ENGINES).1)
        };
        let range = rng.between(8.0, 25.0);
        let mut blocks = vec![FLOOR];
        for _ in 0..1 + rng.below(3) {
            let wall = Block::upright(
                [range * rng.between(0.15, 0.85), 0.0, 0.0],
                [0.2, rng.between(1.0, 6.0), 8.0],
            );
            blocks.push(Block { rotation: DQuat::from_rotation_y(rng.between(-0.1, 0.1)), ..wall });
        }
        for _ in 0..rng.below(3) {
            blocks.push(Block::upright(
                [range * rng.between(0.0, 1.0), rng.between(3.0, 9.0), 0.0],
                [rng.between(1.0, 5.0), 0.15, 8.0],
            ));
        }
        let scene = if round % 3 == 0 { Scene::new() } else { scene_of(&blocks) };
        blocks.iter().filter(|_| round % 3 == 0).for_each(|block| block.add_as_mesh(&scene));
        let target =
            moving(DVec3::new(range, rng.pick(&[RADIUS, 0.5, 1.0]), 0.0), DVec3::Z * rng.pick(&[0.0, 1.5]));
        let (problem, speed) =
            (aim(moving(DVec3::Y * 1.5, DVec3::ZERO), target), rng.between(15.0, 30.0) as f32);
        let dense = (1..1000).find_map(|step| {
            let shot: BolideShot =
                answer(|shot| unsafe { bolide_aim_in_time(&physics, &problem, step as f32 * 0.006, shot) })?;
            (wide(shot.velocity).length() <= speed.into()
                && clearance(&physics, &problem, &shot, &blocks) > -1e-4)
                .then_some(shot)
        });
        let ours = answer(|shot| unsafe {
            bolide_scene_aim(scene.0, &physics, &problem, RADIUS as f32, speed, shot)
        });
        if let Some(shot) = &ours {
            assert!(clearance(&physics, &problem, shot, &blocks) > -1e-4, "round {round}");
            assert!(
                miss(&physics, &problem, shot) < 2e-3 && wide(shot.velocity).length() <= speed.into(),
                "round {round}"
            );
        }
        possible += u32::from(dense.is_some());
        blocked += u32::from(dense.is_none());
        found += u32::from(dense.is_some() && ours.is_some());
        quick += u32::from(dense.zip(ours).is_some_and(|(dense, ours)| ours.time <= 1.02 * dense.time));
    }
    println!(
        "a dense search finds {possible} shots, and none for {blocked}; {found} are found, and {quick} are within 2% as quick"
    );
    assert!(100 * found >= 97 * possible && 100 * quick >= 95 * possible && blocked > 10);
}

#[test]
fn each_goal_is_met() {
    let blocks = [
        FLOOR,
        Block::upright([10.0, 0.0, 0.0], [0.2, 4.0, 8.0]),
        Block::upright([10.0, 7.0, 0.0], [0.2, 0.2, 8.0]),
    ];
    let (scene, problem) = (
        scene_of(&blocks),
        aim(moving(DVec3::Y * 1.5, DVec3::ZERO), moving(DVec3::new(20.0, 1.5, 0.0), DVec3::ZERO)),
    );
    for drag in [0.0, 0.004] {
        let physics = BolidePhysics { drag, ..physics(BOLIDE_ENGINE_PHYSX) };
        let solve = |options: BolideShotOptions| {
            let (shot, report) = clear_shot(&scene, &physics, &problem, options);
            let gap = clearance(&physics, &problem, &shot.unwrap(), &blocks);
            assert!(
                miss(&physics, &problem, &shot.unwrap()) < 1e-3
                    && gap >= f64::from(report.clearance) - 1e-3
                    && report.reason == 0,
                "{gap} {report:?} {options:?}"
            );
            (shot.unwrap(), gap)
        };
        let with = |goal: u32, max_speed: f32| BolideShotOptions { goal, ..shot_options(max_speed) };
        assert!(solve(with(BOLIDE_GOAL_QUICKEST, 25.0)).1 < 0.03);
        // With no time to go over the beam, it goes midway between that and the wall.
        let hurried = BolideAim { max_time: 2.2, ..problem };
        let (shot, report) = clear_shot(
            &scene,
            &physics,
            &hurried,
            BolideShotOptions { clearance: 5.0, ..with(BOLIDE_GOAL_CLEAREST, 25.0) },
        );
        let gap = clearance(&physics, &problem, &shot.unwrap(), &blocks);
        assert!(
            (gap - 1.3).abs() < 0.02 && (gap - f64::from(report.clearance)).abs() < 0.005,
            "{gap} {report:?}"
        );
        assert!((solve(with(BOLIDE_GOAL_CLEAREST, 25.0)).1 - 1.0).abs() < 0.01);
        assert_eq!(
            solve(BolideShotOptions { arrival_time: 3.0, ..with(BOLIDE_GOAL_ARRIVAL_TIME, 25.0) }).0.time,
            3.0
        );
        let steep =
            solve(BolideShotOptions { arrival_angle: 1.1, ..with(BOLIDE_GOAL_ARRIVAL_ANGLE, 25.0) }).0;
        let arrival = wide(
            motion(&physics, &BolideMotion { velocity: steep.velocity, ..problem.muzzle }, steep.time.into())
                .velocity,
        );
        assert!((libm::atan2(-arrival.y, arrival.x) - 1.1).abs() < 1e-4);
        // A gun's low arc hits the wall, which leaves its lob.
        let lob = solve(BolideShotOptions {
            flags: BOLIDE_SHOT_OPTION_FIXED_SPEED,
            ..with(BOLIDE_GOAL_QUICKEST, 25.0)
        })
        .0;
        assert!(
            (lob.time - solve(with(BOLIDE_GOAL_HIGH_ARC, 25.0)).0.time).abs() < 1e-4
                && (wide(lob.velocity).length() - 25.0).abs() < 1e-5
        );
    }
}

#[test]
fn a_refusal_says_why_and_what_is_in_the_way() {
    let blocks = [FLOOR, Block::upright([10.0, 0.0, 0.0], [0.2, 60.0, 8.0])];
    let (scene, physics) = (scene_of(&blocks), physics(BOLIDE_ENGINE_GODOT));
    let why = |from: [f64; 3], to: [f64; 3], options: BolideShotOptions| {
        let problem = BolideAim {
            max_time: 3.0,
            ..aim(moving(from.into(), DVec3::ZERO), moving(to.into(), DVec3::ZERO))
        };
        let (shot, report) = clear_shot(&scene, &physics, &problem, options);
        assert_eq!(shot.is_some(), report.reason == BOLIDE_REASON_NONE);
        report
    };
    let (hand, plain) = ([0.0, 1.5, 0.0], shot_options(25.0));
    let wall = why(hand, [20.0, 1.0, 0.0], plain);
    assert!((wall.reason, wall.surface) == (BOLIDE_REASON_BLOCKED, 2) && last_error().contains("surface 2"));
    assert!((wall.position.x - 9.8).abs() < 1e-4 && wide(wall.normal) == DVec3::NEG_X);
    let reasons = [
        why(hand, [-200.0, 1.0, 0.0], plain),
        why([9.85, 1.0, 0.0], [0.0, 1.0, 0.0], plain),
        why(hand, [5.0, 0.0, 0.0], plain),
        why(hand, [5.0, 0.0, 0.0], BolideShotOptions { target_radius: 0.6, ..plain }),
        why(hand, [5.0, 1.0, 0.0], BolideShotOptions { goal: BOLIDE_GOAL_HIGH_ARC, ..plain }),
        why(hand, [20.0, 1.0, 0.0], BolideShotOptions { ignored_layers: 1, ..plain }),
    ];
    let wanted = [
        (BOLIDE_REASON_OUT_OF_REACH, 0),
        (BOLIDE_REASON_MUZZLE_BLOCKED, 2),
        (BOLIDE_REASON_TARGET_BLOCKED, 1),
        (BOLIDE_REASON_NONE, 0),
        (BOLIDE_REASON_TOO_LONG, 0),
        (BOLIDE_REASON_NONE, 0),
    ];
    assert_eq!(reasons.map(|report| (report.reason, report.surface)), wanted);
}

#[test]
fn a_barrel_does_not_fire_from_the_far_side_of_a_wall() {
    let scene = scene_of(&[FLOOR, Block::upright([0.7, 0.0, 0.0], [0.1, 2.0, 8.0])]);
    let shoot = |x: f64, flags: u32| {
        let [muzzle, target] = [x, 12.0].map(|x| moving(DVec3::new(x, 1.5, 0.0), DVec3::ZERO));
        let problem = BolideAim { barrel_length: 1.5, max_time: 2.0, ..aim(muzzle, target) };
        clear_shot(
            &scene,
            &physics(BOLIDE_ENGINE_GODOT),
            &problem,
            BolideShotOptions { flags, ..shot_options(25.0) },
        )
    };
    let (shot, report) = shoot(0.0, BOLIDE_SHOT_OPTION_FIXED_SPEED);
    assert_eq!((shot, report.reason, report.surface), (None, BOLIDE_REASON_BLOCKED, 2));
    let BolideVec3 { x, y, .. } = shoot(0.0, 0).0.unwrap().velocity;
    assert!(y / x >= 0.5 / 0.6, "the barrel must point over the wall");
    assert!(shoot(0.7, BOLIDE_SHOT_OPTION_FIXED_SPEED).0.is_some(), "a gun may be mounted in the wall");
}

#[test]
fn a_shot_swings_round_a_planet_that_is_in_the_way() {
    let (scene, well0) = (Scene::new(), BolideWell { strength: 4000.0, radius: 10.0, ..Default::default() });
    support::scene::added(|id| unsafe {
        bolide_scene_add_sphere(scene.0, &well0.position, 10.0, null(), id)
    });
    let physics =
        BolidePhysics { gravity: Default::default(), well0, well_count: 1, ..physics(BOLIDE_ENGINE_PHYSX) };
    let problem = BolideAim {
        max_time: 10.0,
        ..aim(moving(DVec3::X * -30.0, DVec3::ZERO), moving(DVec3::new(25.0, 2.0, 0.0), DVec3::ZERO))
    };
    for flags in [0, BOLIDE_SHOT_OPTION_FIXED_SPEED] {
        let shot = clear_shot(&scene, &physics, &problem, BolideShotOptions { flags, ..shot_options(14.0) })
            .0
            .unwrap();
        let nearest = Flown::of_shot(&physics, &problem, &shot)
            .points
            .iter()
            .fold(f64::MAX, |least, it| least.min(it.length()));
        assert!(
            nearest > 10.1 && miss(&physics, &problem, &shot) < 2e-3 && shot.velocity.z == 0.0,
            "{nearest} {shot:?}"
        );
    }
}

#[test]
fn a_miss_in_a_scene_clears_the_cover_that_its_shot_cleared() {
    for (cover, range) in [(2.0, 5.0), (3.0, 20.0)] {
        let (physics, wall) =
            (physics(BOLIDE_ENGINE_PHYSX), Block::upright([cover, 0.0, 0.0], [0.2, 3.0, 8.0]));
        let [muzzle, target] = [0.0, range].map(|x| moving(DVec3::new(x, 1.0, 0.0), DVec3::ZERO));
        let (scene, aim, options) = (scene_of(&[FLOOR, wall]), aim(muzzle, target), shot_options(20.0));
        let shot = clear_shot(&scene, &physics, &aim, options).0.unwrap();
        let misses = |scene: *const BolideScene| -> Vec<BolideShot> {
            let miss = |seed| {
                answer(|miss| unsafe {
                    bolide_aim_spread(scene, &physics, &aim, &options, &shot, 1.5, null(), seed, miss)
                })
            };
            (0..200).map(|seed| miss(seed).unwrap()).collect()
        };
        let hits = |misses: &[BolideShot]| {
            misses.iter().filter(|miss| clearance(&physics, &aim, miss, &[wall]) < 0.0).count()
        };
        let (careless, careful) = (misses(null()), misses(scene.0));
        assert!(hits(&careless) > 10, "{}", hits(&careless));
        assert_eq!(hits(&careful), 0);
        let wide_ones =
            careful.iter().filter(|miss| wide(miss.impact).distance(wide(shot.impact)) > 0.75).count();
        assert!(wide_ones > 120, "{wide_ones} at {range}");
        let is_fair = |miss: &BolideShot| {
            wide(miss.impact).distance(wide(shot.impact)) < 1.501 && miss.time <= 1.25 * shot.time
        };
        assert!(careful.iter().all(is_fair));
    }
}
