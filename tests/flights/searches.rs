//! Aiming under forces, at the cap, from a barrel and at targets that turn. Each answer is flown by `slow`.

use super::slow::*;
use super::*;
use std::ptr::{null, null_mut};
use support::path::Path;

/// A shot, and an aim whose target it hits.
fn known_shot(rng: &mut Rng, physics: &BolidePhysics, barrel_length: f32) -> (BolideAim, BolideShot, f32) {
    let (speed, time) = (rng.pick(&[10.0, 30.0, 80.0]) * rng.between(0.7, 1.5), rng.between(0.1, 6.0));
    let direction = any_direction(rng);
    let direction = direction.with_y(if direction.y < -0.3 { -direction.y } else { direction.y });
    let muzzle = moving(rng.vector(20.0), rng.vector(5.0) * rng.pick(&[0.0, 0.0, 1.0]));
    let shot = BolideShot {
        velocity: narrow(wide(muzzle.velocity) + direction * speed),
        time: time as f32,
        ..Default::default()
    };
    let pull = any_direction(rng) * rng.between(0.0, 8.0) * rng.pick(&[0.0, 1.0, 1.0]);
    let target = moving(DVec3::ZERO, rng.vector(10.0) * rng.pick(&[0.0, 1.0, 1.0]));
    let mut problem = BolideAim { target_acceleration: narrow(pull), barrel_length, ..aim(muzzle, target) };
    problem.target.position =
        narrow(Flown::of_shot(physics, &problem, &shot).at(shot.time) - target_at(&problem, shot.time));
    (problem, shot, speed as f32)
}

fn one(physics: &BolidePhysics, aim: &BolideAim, speed: f32, flags: u32) -> Option<BolideShot> {
    answer(|shot| unsafe { bolide_aim_one_at_speed(physics, aim, speed, flags, shot) })
}

fn speed_of(aim: &BolideAim, shot: &BolideShot) -> f64 {
    wide(shot.velocity).distance(wide(aim.muzzle.velocity))
}

/// The shares of known shots for which a shot that is no slower is found, and that are among all the shots found.
fn solve_known(count: u64, barrel_length: f32, mut any: impl FnMut(&mut Rng) -> BolidePhysics) -> [f64; 2] {
    let (mut rng, mut solved, mut listed, mut worst) = (Rng::new(1), 0, 0, 0f64);
    for _ in 0..count {
        let physics = any(&mut rng);
        let (aim, known, speed) = known_shot(&mut rng, &physics, barrel_length);
        let all = at_speed(&physics, &aim, speed);
        let is_listed = all.iter().any(|shot| (shot.time - known.time).abs() < 0.01)
            || all.get(4).is_some_and(|it| it.time < known.time);
        assert!(all.is_sorted_by(|a, b| a.time < b.time));
        assert_eq!(all.first().copied(), one(&physics, &aim, speed, 0));
        for shot in all.iter().filter(|shot| shot.time < 10.0) {
            worst = worst.max(miss(&physics, &aim, shot));
            assert!(
                worst < 2e-3 && (speed_of(&aim, shot) / f64::from(speed) - 1.0).abs() < 1e-6,
                "{worst} {shot:?} {aim:?} {physics:?}"
            );
        }
        let is_solved = all.first().is_some_and(|shot| shot.time < known.time + 0.01);
        (solved, listed) = (solved + u32::from(is_solved), listed + u32::from(is_listed));
    }
    println!(
        "of {count}: {solved} solved as quickly, {listed} listed; the worst miss is {:.3} mm",
        worst * 1e3
    );
    [solved, listed].map(|found| f64::from(found) / count as f64)
}

#[test]
fn known_shots_in_wind_are_found() {
    let [solved, listed] = solve_known(cases(10_000), 0.0, windy);
    assert!(solved >= 0.995 && listed >= 0.99);
}

#[test]
fn known_shots_with_lift_thrust_and_a_barrel_are_found() {
    let [solved, listed] = solve_known(cases(400), 1.5, stormy);
    assert!(solved >= 0.98 && listed >= 0.95);
}

#[test]
fn known_shots_with_no_force_are_all_found() {
    assert_eq!(solve_known(cases(1000), 3.0, |rng| physics(any_engine(rng))), [1.0; 2]);
}

#[test]
fn known_shots_at_the_speed_cap_are_found() {
    let capped = |rng: &mut Rng| BolidePhysics {
        max_speed: rng.between(12.0, 50.0) as f32,
        ..physics(rng.pick(&ENGINES).1)
    };
    let [solved, listed] = solve_known(cases(1000), 0.0, capped);
    assert!(solved >= 0.99 && listed >= 0.98);
}

#[test]
fn known_shots_among_planets_are_found() {
    let planets = |rng: &mut Rng| {
        let mut physics = BolidePhysics { gravity: Default::default(), ..physics(rng.pick(&ENGINES).1) };
        let wells = [(); 2].map(|()| BolideWell {
            position: narrow(rng.vector(50.0)),
            strength: 6000.0,
            radius: 10.0,
        });
        ok(unsafe { bolide_physics_set_wells(&mut physics, wells.as_ptr(), 1 + rng.below(2)) });
        physics
    };
    assert!(solve_known(cases(60), 0.0, planets)[0] >= 0.9);
}

#[test]
fn the_high_arc_is_the_lob_or_no_shot() {
    let far = aim(moving(DVec3::ZERO, DVec3::ZERO), moving(DVec3::X * 1000.0, DVec3::ZERO));
    for (drag, drift) in [(0.0, 0.0), (0.0, 1.0), (1e-6, 0.0)] {
        let physics = BolidePhysics { drag, ..physics(BOLIDE_ENGINE_PHYSX) };
        let far = BolideAim { target: moving(DVec3::X * 1000.0, DVec3::Z * drift), ..far };
        for flags in [BOLIDE_AIM_HIGH_ARC, BOLIDE_AIM_HIGH_ARC | BOLIDE_AIM_CLOSEST] {
            assert!(
                one(&physics, &far, 300.0, flags).is_none() && last_error().contains("max_time"),
                "{}",
                last_error()
            );
        }
        let lob = one(&physics, &BolideAim { max_time: 70.0, ..far }, 300.0, BOLIDE_AIM_HIGH_ARC).unwrap();
        assert!((libm::asin(f64::from(lob.velocity.y) / 300.0).to_degrees() - 86.9).abs() < 0.2, "{lob:?}");
    }
    let setup = BolideThrow {
        mode: BOLIDE_THROW_CROSSHAIR_HIGH_ARC,
        sight_distance: 10.0,
        max_time: 2.0,
        ..player()
    };
    assert!(
        answer::<BolideLanding>(|out| unsafe {
            bolide_throw_solve(&physics(BOLIDE_ENGINE_PHYSX), &setup, out)
        })
        .is_none()
    );
}

#[test]
fn each_way_of_aiming_works_under_forces() {
    let (mut rng, mut found) = (Rng::new(2), [0; 4]);
    for _ in 0..cases(300) {
        let physics = if rng.below(4) == 0 { stormy(&mut rng) } else { windy(&mut rng) };
        let (aim, known, speed) = known_shot(&mut rng, &physics, 0.5);
        let aim = BolideAim { max_time: 8.0, ..aim };
        let climb =
            |shot: &BolideShot| (f64::from(shot.velocity.y - aim.muzzle.velocity.y)) / speed_of(&aim, shot);
        let top = |shot: &BolideShot| {
            let flown = Flown::of_shot(&physics, &aim, shot);
            flown.points.iter().rev().skip(1).fold(flown.at(shot.time).y, |top, it| top.max(it.y))
                - f64::from(aim.muzzle.position.y)
        };
        let comes_down = top(&known) > 1.0
            && Flown::of_shot(&physics, &aim, &known).at(known.time).y - f64::from(aim.muzzle.position.y)
                < top(&known) - 0.1;
        let shots: [Option<BolideShot>; 4] = unsafe {
            [
                answer(|shot| bolide_aim_in_time(&physics, &aim, known.time, shot)),
                answer(|shot| bolide_aim_slowest(&physics, &aim, shot)),
                answer(|shot| bolide_aim_at_angle(&physics, &aim, libm::asin(climb(&known)) as f32, shot)),
                answer(|shot| bolide_aim_with_apex(&physics, &aim, top(&known).max(1.0) as f32, shot)),
            ]
        };
        for (way, shot) in shots.iter().enumerate() {
            found[way] += u64::from(shot.is_some() || (way == 3 && !comes_down));
            let Some(shot) = shot else { continue };
            let is_as_asked = [
                shot.time == known.time,
                speed_of(&aim, shot) < f64::from(speed) * 1.001,
                (climb(shot) - climb(&known)).abs() < 1e-4,
                (top(shot) - top(&known).max(1.0)).abs() < 5e-3,
            ];
            assert!(
                miss(&physics, &aim, shot) < 2e-3 && is_as_asked[way],
                "{way} {shot:?} {known:?} {aim:?} {physics:?}"
            );
        }
    }
    println!("found by time, least speed, angle and apex: {found:?}");
    assert!(found.iter().all(|&found| found >= cases(290)), "{found:?}");
}

#[test]
fn the_closest_shot_in_wind_beats_every_other() {
    let mut rng = Rng::new(3);
    for _ in 0..cases(30) {
        let (physics, place) =
            (windy(&mut rng), any_direction(&mut rng).with_y(rng.between(0.0, 0.5)).normalize() * 90.0);
        let far = aim(moving(DVec3::ZERO, DVec3::ZERO), moving(place, DVec3::ZERO));
        assert!(
            one(&physics, &far, 15.0, 0).is_none() && last_error().contains("out of reach"),
            "{}",
            last_error()
        );
        let shot = one(&physics, &far, 15.0, BOLIDE_AIM_CLOSEST).unwrap();
        let gap = miss(&physics, &far, &shot);
        assert!(shot.flags == BOLIDE_SHOT_MISSES && (wide(shot.impact).distance(place) - gap).abs() < 1e-3);
        for _ in 0..100 {
            let other = (wide(shot.velocity) + rng.vector(5.0)).normalize() * 15.0;
            assert!(
                Flown::new(&physics, &moving(DVec3::ZERO, other), 5.0)
                    .points
                    .iter()
                    .all(|it| it.distance(place) > gap - 0.01)
            );
        }
    }
}

#[test]
fn a_batch_in_wind_has_the_bits_of_single_calls_and_nothing_allocates() {
    let mut rng = Rng::new(4);
    for count in [1, 3, 7, 300] {
        let physics = windy(&mut rng);
        let request = |_| {
            let (aim, _, speed) = known_shot(&mut rng, &physics, 0.0);
            BolideAimRequest {
                muzzle: aim.muzzle,
                target: aim.target,
                speed,
                max_time: 20.0,
                flags: rng.below(4),
            }
        };
        let (requests, mut shots): (Vec<_>, _) =
            ((0..count).map(request).collect(), vec![BolideShot::default(); count]);
        assert_eq!(
            allocations(|| ok(unsafe {
                bolide_aim_many(&physics, requests.as_ptr(), count as u32, shots.as_mut_ptr())
            })),
            0
        );
        for (request, shot) in requests.iter().zip(shots) {
            let (single, mut found) =
                (BolideAim { max_time: 20.0, ..aim(request.muzzle, request.target) }, None);
            assert_eq!(allocations(|| found = one(&physics, &single, request.speed, request.flags)), 0);
            assert_eq!(
                shot,
                found.unwrap_or(BolideShot { flags: BOLIDE_SHOT_NO_SHOT, ..Default::default() })
            );
        }
    }
}

#[test]
fn a_2d_shot_stays_in_its_plane() {
    let physics =
        BolidePhysics { drag: 0.02, wind: narrow(DVec3::X * -6.0), ..physics(BOLIDE_ENGINE_BOX2D_2) };
    let shots = at_speed(
        &physics,
        &aim(moving(DVec3::ZERO, DVec3::ZERO), moving(DVec3::new(20.0, 3.0, 0.0), DVec3::X)),
        30.0,
    );
    assert!(shots.len() == 2 && shots.iter().all(|shot| shot.velocity.z == 0.0), "{shots:?}");
}

pub fn shot_options(max_speed: f32) -> BolideShotOptions {
    BolideShotOptions {
        max_speed,
        ..filled(|options, size| unsafe { bolide_shot_options_init(options, size) })
    }
}

/// The first time, in steps of 10 ms, at which a shot that is no faster than `speed` gets to a place.
fn first_in_reach(
    physics: &BolidePhysics,
    from: BolideMotion,
    speed: f64,
    place: impl Fn(f32) -> DVec3,
) -> Option<f32> {
    (1..300).map(|step| step as f32 / 100.0).find(|&time| {
        let there = aim(from, moving(place(time), DVec3::ZERO));
        answer(|shot| unsafe { bolide_aim_in_time(physics, &there, time, shot) })
            .is_some_and(|shot| speed_of(&there, &shot) <= speed)
    })
}

#[test]
fn targets_on_paths_and_in_flight_are_hit_as_soon_as_they_can_be() {
    let (mut rng, mut hits, course, floor) =
        (Rng::new(5), 0, Course::new(), support::scene::Scene::of_planes(&[(DVec3::Y, 0.0)]));
    for round in 0..cases(200) {
        let own = if round % 4 < 2 { windy(&mut rng) } else { physics(any_engine(&mut rng)) };
        let (muzzle, options) = (moving(rng.vector(20.0), DVec3::ZERO), shot_options(30.0));
        let problem = aim(muzzle, moving(DVec3::Y * 0.5, DVec3::ZERO));
        let (shot, place): (Option<BolideShot>, Box<dyn Fn(f32) -> DVec3>) = if round % 2 == 0 {
            let path = Path::new(rng.pick(&[0, 2]), rng.below(2) == 0, &[(); 6].map(|()| rng.vector(20.0)));
            let (wrap, start, speed) = (
                rng.pick(&[BOLIDE_WRAP_CLAMP, BOLIDE_WRAP_PING_PONG]),
                rng.between(0.0, 150.0),
                rng.between(-15.0, 15.0) as f32,
            );
            let shot = answer(|shot| unsafe {
                bolide_aim_at_path(
                    null(),
                    &own,
                    &problem,
                    &options,
                    path.0,
                    wrap,
                    start,
                    speed,
                    shot,
                    null_mut(),
                )
            });
            (
                shot,
                Box::new(move |time| {
                    wide(path.frame(wrap, start + f64::from(speed) * f64::from(time)).position)
                }),
            )
        } else {
            let (theirs, launch) = (stormy(&mut rng), moving(DVec3::Y * 3.0, rng.vector(8.0)));
            let (ball, floor) = (ball(theirs.engine), &floor);
            ok(unsafe {
                bolide_course_follow(
                    course.0,
                    floor.0,
                    &theirs,
                    &ball,
                    &launch,
                    &support::scene::course_options(4.0),
                )
            });
            let legs = legs_of(&course);
            let (count, now) = (legs.len() as u32, 0.3);
            let shot = answer(|shot| unsafe {
                bolide_aim_at_legs(
                    null(),
                    &own,
                    &problem,
                    &options,
                    &theirs,
                    legs.as_ptr(),
                    count,
                    now,
                    shot,
                    null_mut(),
                )
            });
            let place = move |time: f32| {
                let sampling = BolideSampling {
                    start: f64::from(now) + f64::from(time),
                    ..sampling_by(BOLIDE_SAMPLE_TIME, 9.0)
                };
                wide(
                    listed(|out, room, found| unsafe {
                        bolide_preview_points(&theirs, legs.as_ptr(), count, &sampling, out, room, found)
                    })[0],
                )
            };
            (shot, Box::new(place))
        };
        let place = |time: f32| place(time) + DVec3::Y * 0.5;
        if let Some(soonest) = first_in_reach(&own, muzzle, 29.9, place) {
            let shot = shot.unwrap_or_else(|| panic!("round {round}: {}", last_error()));
            let gap = Flown::of_shot(&own, &problem, &shot).at(shot.time).distance(place(shot.time));
            assert!(gap < 2e-3 && shot.time <= soonest, "round {round}: {gap} {shot:?} {soonest}");
            hits += 1;
        }
    }
    assert!(hits > cases(170), "{hits}");
}

#[test]
fn a_spread_is_even_over_its_disc_and_follows_its_seed() {
    let mut rng = Rng::new(6);
    for physics in [physics(BOLIDE_ENGINE_PHYSX), windy(&mut rng)] {
        let problem = BolideAim {
            barrel_length: 1.0,
            ..aim(moving(DVec3::ZERO, DVec3::ZERO), moving(DVec3::X * 20.0, DVec3::Z))
        };
        let shot = one(&physics, &problem, 35.0, 0).unwrap();
        let spread = |plane: *const BolideVec3, seed: u64| {
            answer(|out| unsafe {
                bolide_aim_spread(null(), &physics, &problem, null(), &shot, 2.0, plane, seed, out)
            })
            .unwrap()
        };
        let flown = Flown::of_shot(&physics, &problem, &shot);
        let heading = (flown.at(shot.time) - flown.at(shot.time - 0.005)).normalize();
        let aside = |shot: BolideShot| {
            Flown::of_shot(&physics, &problem, &shot).at(shot.time) - target_at(&problem, shot.time)
        };
        let all: Vec<DVec3> = (0..1000).map(|seed| aside(spread(null(), seed))).collect();
        assert!(all.iter().all(|it| it.length() < 2.001 && it.dot(heading).abs() < 0.03));
        assert!((all.iter().sum::<DVec3>() / 1000.0).length() < 0.1);
        assert!((200..300).contains(&all.iter().filter(|it| it.length() < 1.0).count()));
        assert_eq!(spread(null(), 7), spread(null(), 7));
        assert!((0..20).all(|seed| aside(spread(&narrow(DVec3::Z), seed)).z.abs() < 1e-3));
    }
}

#[test]
fn a_spread_at_close_range_keeps_near_the_guns_speed() {
    let physics = physics(BOLIDE_ENGINE_PHYSX);
    for (seed, range) in (0..).zip([1.205, 1.25, 1.5, 3.0, 10.0].repeat(10)) {
        let problem = BolideAim {
            barrel_length: 1.2,
            ..aim(moving(DVec3::ZERO, DVec3::ZERO), moving(DVec3::X * range, DVec3::ZERO))
        };
        let shot = one(&physics, &problem, 30.0, 0).unwrap();
        let missed: BolideShot = answer(|out| unsafe {
            bolide_aim_spread(null(), &physics, &problem, null(), &shot, 1.0, null(), seed, out)
        })
        .unwrap();
        assert!(
            (wide(missed.velocity).length() / 30.0 - 1.0).abs() < 0.04 && missed != shot,
            "{range}: {missed:?}"
        );
    }
}

#[test]
fn a_lob_is_found_beside_a_well() {
    let well0 = BolideWell { position: narrow(DVec3::new(10.0, 40.0, -10.0)), strength: 1000.0, radius: 5.0 };
    let physics = BolidePhysics {
        drag: 0.008,
        wind: narrow(DVec3::Z * 3.0),
        well0,
        well_count: 1,
        ..physics(BOLIDE_ENGINE_JOLT)
    };
    let problem = |max_time| BolideAim {
        max_time,
        ..aim(moving(DVec3::Y, DVec3::ZERO), moving(DVec3::new(20.0, 1.0, 2.0), DVec3::ZERO))
    };
    let lob = one(&physics, &problem(10.0), 30.0, BOLIDE_AIM_HIGH_ARC).unwrap();
    assert!(lob.time > 4.0 && miss(&physics, &problem(10.0), &lob) < 2e-3, "{lob:?}");
    assert_eq!(one(&physics, &problem(3.0), 30.0, BOLIDE_AIM_HIGH_ARC), None);
}

#[test]
fn a_batch_that_takes_too_many_steps_says_how_far_it_got() {
    let physics = BolidePhysics { drag: 0.01, sub_steps: 64, ..physics(BOLIDE_ENGINE_BOX2D_3) };
    let [muzzle, target] = [0.0, 30.0].map(|x| moving(DVec3::X * x, DVec3::ZERO));
    let requests =
        [BolideAimRequest { muzzle, target, speed: 40.0, max_time: 60.0, flags: BOLIDE_AIM_HIGH_ARC }; 5000];
    let mut shots = vec![BolideShot { flags: !0, ..Default::default() }; 5000];
    assert_eq!(
        unsafe { bolide_aim_many(&physics, requests.as_ptr(), 5000, shots.as_mut_ptr()) },
        BOLIDE_LIMIT_EXCEEDED
    );
    let done = shots.iter().take_while(|shot| shot.flags == 0).count();
    assert!(
        done > 100 && last_error().contains(&format!("first {done} requests")),
        "{done}: {}",
        last_error()
    );
    assert!(shots[done..].iter().all(|shot| shot.flags == BOLIDE_SHOT_NO_SHOT));
}
