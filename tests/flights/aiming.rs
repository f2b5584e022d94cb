//! Aiming, against a search that tries every flight time, and by flying each answer.

use super::slow::target_at;
use super::*;
use std::f32::consts::FRAC_PI_2;

fn any_aim(rng: &mut Rng) -> BolideAim {
    let (muzzle, reach) = (rng.vector(10.0), rng.pick(&[0.3, 5.0, 20.0, 60.0]));
    let mut velocity = || rng.vector(1.0) * rng.pick(&[0.0, 0.0, 3.0, 25.0]);
    let velocities = [velocity(), velocity()];
    let problem = aim(moving(muzzle, velocities[0]), moving(muzzle + rng.vector(reach), velocities[1]));
    BolideAim { max_time: rng.pick(&[2.0, 8.0]), ..problem }
}

fn launch_of(aim: &BolideAim, shot: &BolideShot) -> BolideMotion {
    BolideMotion { velocity: shot.velocity, ..aim.muzzle }
}

fn relative(aim: &BolideAim, shot: &BolideShot) -> DVec3 {
    wide(shot.velocity) - wide(aim.muzzle.velocity)
}

#[track_caller]
fn assert_hits(physics: &BolidePhysics, aim: &BolideAim, shot: &BolideShot) {
    let (body, target) =
        (motion(physics, &launch_of(aim, shot), shot.time.into()), target_at(aim, shot.time));
    // The shot's time is a float, which counts for more in a long flight.
    let closing = wide(body.velocity).length() + wide(aim.target.velocity).length();
    let (body, allowed) =
        (wide(body.position), 1e-4 + 3e-7 * target.length() + 1e-7 * closing * f64::from(shot.time));
    assert!(
        body.distance(target) < allowed && wide(shot.impact).distance(target) < allowed,
        "{shot:?} {aim:?} {physics:?}"
    );
    assert!(shot.flags == 0 && shot.time <= aim.max_time);
}

/// At 2,000 times: the gap from a body that is only let go to the target, and how far a unit of speed carries.
fn gaps_and_carries(physics: &BolidePhysics, aim: &BolideAim) -> Vec<(f64, f64, f64)> {
    let row = |physics: &BolidePhysics, launch: &BolideMotion| {
        let mut points = vec![BolideVec3::default(); 2001];
        ok(unsafe { bolide_trajectory_points(physics, launch, aim.max_time, points.as_mut_ptr(), 2001) });
        points
    };
    let weightless = BolidePhysics { gravity: BolideVec3::default(), ..*physics };
    let rows = row(physics, &aim.muzzle).into_iter().zip(row(&weightless, &moving(DVec3::ZERO, DVec3::X)));
    let sample = |(index, (dropped, carried)): (usize, (BolideVec3, BolideVec3))| {
        let time = f64::from(aim.max_time) * index as f64 / 2000.0;
        (time, target_at(aim, time).distance(wide(dropped)), f64::from(carried.x))
    };
    rows.enumerate().map(sample).collect()
}

#[test]
fn every_arc_at_a_speed_is_found_and_hits() {
    let (mut rng, mut counts) = (Rng::new(1), [0; 6]);
    for _ in 0..cases(6000) {
        let (physics, aim, speed) =
            (any_physics(&mut rng), any_aim(&mut rng), rng.magnitude(0.3, 2.2) as f32);
        let heavier =
            if physics.engine == BOLIDE_ENGINE_BULLET { 1.0 } else { rng.pick(&[1.0, 1.0, 6.0, 50.0]) };
        let physics = BolidePhysics { damping: physics.damping * heavier, ..physics };
        let aim = BolideAim { max_time: rng.pick(&[aim.max_time, 60.0]), ..aim };
        let shots = at_speed(&physics, &aim, speed);
        counts[shots.len()] += 1;
        for shot in &shots {
            assert_hits(&physics, &aim, shot);
            assert!(
                (relative(&aim, shot).length() / f64::from(speed) - 1.0).abs() < 1e-5,
                "{shot:?} {aim:?} {physics:?}"
            );
        }
        assert!(shots.is_sorted_by(|a, b| a.time <= b.time));
        // The low arc has a quicker way of its own.
        let low = answer(|shot| unsafe { bolide_aim_one_at_speed(&physics, &aim, speed, 0, shot) });
        assert_eq!(low.as_ref(), shots.first(), "{speed} {aim:?} {physics:?}");
        // Wherever the target clearly passes into or out of reach, there must be a shot.
        let mut before = (0.0, true);
        for (time, gap, carry) in gaps_and_carries(&physics, &aim) {
            let excess = gap - carry * f64::from(speed);
            if excess.abs() > 1e-3 + 1e-5 * gap {
                let found = shots.iter().any(|shot| (before.0..=time).contains(&f64::from(shot.time)));
                assert!(
                    found || (excess > 0.0) == before.1,
                    "none near {time} s at {speed}: {aim:?} {physics:?}"
                );
                before = (time, excess > 0.0);
            }
        }
    }
    assert!(counts[..3].iter().all(|&count| count > 1000), "{counts:?}");
}

#[test]
fn a_target_that_dives_past_the_muzzle_can_be_hit_four_ways() {
    let aim = aim(BolideMotion::default(), moving(DVec3::new(2.0, 12.0, 0.0), DVec3::Y * -40.0));
    for engine in [BOLIDE_ENGINE_IDEAL, BOLIDE_ENGINE_PHYSX] {
        let shots = at_speed(&physics(engine), &aim, 15.0);
        shots.iter().for_each(|shot| assert_hits(&physics(engine), &aim, shot));
        // It is hit as it passes, twice, and twice more when the falling shot catches it up.
        assert!(shots.len() == 4 && shots.is_sorted_by(|a, b| a.time + 0.1 < b.time), "{shots:?}");
    }
}

#[test]
fn the_least_speed_and_the_closest_attempt_beat_every_other_time() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(3000) {
        let (physics, aim) = (any_physics(&mut rng), any_aim(&mut rng));
        let samples = gaps_and_carries(&physics, &aim);
        let gentlest = answer(|shot| unsafe { bolide_aim_slowest(&physics, &aim, shot) }).unwrap();
        assert_hits(&physics, &aim, &gentlest);
        let least = relative(&aim, &gentlest).length();
        assert!(
            samples.iter().all(|(_, gap, carry)| gap + 1e-4 > least * carry * (1.0 - 1e-5)),
            "{aim:?} {physics:?}"
        );
        assert!(!at_speed(&physics, &aim, (least * 1.00001 + 1e-5) as f32).is_empty(), "{aim:?} {physics:?}");

        let speed = (least * rng.between(0.1, 0.999)) as f32;
        assert!(at_speed(&physics, &aim, speed).is_empty(), "{aim:?} {physics:?}");
        let near = answer(|shot| unsafe {
            bolide_aim_one_at_speed(&physics, &aim, speed, BOLIDE_AIM_CLOSEST, shot)
        })
        .unwrap();
        let miss = wide(near.impact).distance(target_at(&aim, near.time));
        assert!(
            near.flags == BOLIDE_SHOT_MISSES
                && (relative(&aim, &near).length() - f64::from(speed)).abs() < 1e-5 * (1.0 + least)
        );
        assert!(place(&physics, &launch_of(&aim, &near), near.time).distance(wide(near.impact)) < 2e-4);
        assert!(
            samples.iter().all(|(_, gap, carry)| gap - carry * f64::from(speed) > miss - 3e-4),
            "{speed} {aim:?} {physics:?}"
        );
    }
}

#[test]
fn a_shot_is_found_again_from_its_time_its_angle_and_its_apex() {
    let (mut rng, mut lobs, mut angles) = (Rng::new(3), 0, 0);
    for _ in 0..cases(3000) {
        let (physics, aim) = (any_physics(&mut rng), any_aim(&mut rng));
        let (time, up) = (rng.between(0.2, 1.9) as f32, up_of(&physics));
        let timed = answer(|shot| unsafe { bolide_aim_in_time(&physics, &aim, time, shot) }).unwrap();
        assert_hits(&physics, &aim, &timed);
        assert_eq!(timed.time, time);
        if physics.gravity == BolideVec3::default() || physics.damping > 1.0 {
            continue;
        }

        let angle_of = |shot: &BolideShot| libm::asin(relative(&aim, shot).normalize().dot(up));
        let angle = angle_of(&timed) as f32;
        let beside = [time - 0.01, time + 0.01].map(|time| {
            angle_of(&answer(|shot| unsafe { bolide_aim_in_time(&physics, &aim, time, shot) }).unwrap())
        });
        // At the steepest or flattest angle that hits, rounding decides whether there is a shot.
        if (beside[0] - f64::from(angle)) * (beside[1] - f64::from(angle)) < -1e-11 {
            let angled = answer(|shot| unsafe { bolide_aim_at_angle(&physics, &aim, angle, shot) }).unwrap();
            assert_hits(&physics, &aim, &angled);
            assert!((angle_of(&angled) - f64::from(angle)).abs() < 1e-4 && angled.time < time + 0.01);
            angles += 1;
        }

        let apex_of = |shot: &BolideShot| {
            let (launch, mut points) =
                (moving(DVec3::ZERO, wide(shot.velocity)), [BolideVec3::default(); 1601]);
            ok(unsafe { bolide_trajectory_points(&physics, &launch, 2.0, points.as_mut_ptr(), 1601) });
            points.iter().map(|&point| wide(point).dot(up)).fold(0.0, f64::max)
        };
        let fall = wide(motion(&physics, &launch_of(&aim, &timed), time.into()).velocity).dot(up);
        let apex = apex_of(&timed);
        if apex > 0.01 && fall < wide(aim.target.velocity).dot(up).min(0.0) - 3.0 {
            let lob =
                answer(|shot| unsafe { bolide_aim_with_apex(&physics, &aim, apex as f32, shot) }).unwrap();
            assert_hits(&physics, &aim, &lob);
            assert!(
                (apex_of(&lob) - apex).abs() < 1e-3 && (lob.time - time).abs() < 0.01,
                "{lob:?} {timed:?} {physics:?}"
            );
            lobs += 1;
        }
    }
    assert!(lobs > 200 && angles > 1500);
}

#[test]
fn bullets_hit_crossing_targets() {
    for (engine, damping) in
        [(BOLIDE_ENGINE_IDEAL, 0.0), (BOLIDE_ENGINE_PHYSX, 0.0), (BOLIDE_ENGINE_BULLET, 0.5)]
    {
        let physics = BolidePhysics { damping, ..physics(engine) };
        for metres in 10..=100 {
            let aim = aim(BolideMotion::default(), moving(DVec3::X * f64::from(metres), DVec3::Z * 5.0));
            let shot = at_speed(&physics, &aim, 900.0)[0];
            assert_hits(&physics, &aim, &shot);
            assert!(shot.time < 0.12 && (wide(shot.velocity).length() - 900.0).abs() < 1e-3);
        }
    }
}

#[test]
fn straight_up_straight_down_and_at_the_muzzle_work_in_every_way() {
    let mut rng = Rng::new(4);
    for _ in 0..cases(300) {
        let mut physics = any_physics(&mut rng);
        (physics.damping, physics.gravity) =
            (physics.damping.min(0.5), narrow(DVec3::NEG_Z * rng.pick(&[0.0, 9.81])));
        let has_gravity = physics.gravity.z != 0.0;
        for height in [3.0, 0.0, -3.0] {
            let aim = aim(BolideMotion::default(), moving(DVec3::Z * height, DVec3::ZERO));
            let aim = BolideAim { up: narrow(DVec3::Z), ..aim };
            let mut shots = at_speed(&physics, &aim, 20.0);
            assert_eq!(shots.len(), 1 + usize::from(has_gravity), "{height} {physics:?}");
            let angle = FRAC_PI_2.copysign(height as f32);
            shots.push(
                answer(|shot| unsafe { bolide_aim_at_angle(&physics, &aim, angle, shot) })
                    .unwrap_or_else(|| panic!("{height} {physics:?}")),
            );
            shots.push(answer(|shot| unsafe { bolide_aim_slowest(&physics, &aim, shot) }).unwrap());
            shots.push(answer(|shot| unsafe { bolide_aim_in_time(&physics, &aim, 1.0, shot) }).unwrap());
            for apex in [height.max(0.0) as f32, 5.0] {
                let lob = answer(|shot| unsafe { bolide_aim_with_apex(&physics, &aim, apex, shot) });
                assert!(lob.is_some() || !has_gravity, "{height} {apex} {physics:?}");
                shots.extend(lob);
            }
            shots.iter().for_each(|shot| assert_hits(&physics, &aim, shot));
        }
    }
}

#[test]
fn a_batch_gives_the_same_shots_as_single_calls() {
    let (mut rng, physics) = (Rng::new(6), physics(BOLIDE_ENGINE_GODOT));
    let aims: Vec<_> = (0..200).map(|_| (any_aim(&mut rng), rng.below(4))).collect();
    let request = |&(BolideAim { muzzle, target, max_time, .. }, flags): &(BolideAim, u32)| {
        BolideAimRequest { muzzle, target, speed: 15.0, max_time, flags }
    };
    let (requests, mut shots) = (aims.iter().map(request).collect::<Vec<_>>(), [BolideShot::default(); 200]);
    assert_eq!(
        allocations(|| ok(unsafe { bolide_aim_many(&physics, requests.as_ptr(), 200, shots.as_mut_ptr()) })),
        0
    );
    for ((aim, flags), shot) in aims.iter().zip(shots) {
        let all = at_speed(&physics, aim, 15.0);
        match if flags & BOLIDE_AIM_HIGH_ARC != 0 { all.last() } else { all.first() } {
            // The lob is among the shots of a longer time limit.
            Some(last) if flags & BOLIDE_AIM_HIGH_ARC != 0 && shot.flags == BOLIDE_SHOT_NO_SHOT => {
                let later = at_speed(&physics, &BolideAim { max_time: 1e4, ..*aim }, 15.0);
                assert!(later.last().unwrap().time > last.time.max(aim.max_time));
            }
            Some(&single) => assert_eq!(shot, single),
            None if flags & BOLIDE_AIM_CLOSEST != 0 => assert_eq!(shot.flags, BOLIDE_SHOT_MISSES),
            None => assert_eq!(shot, BolideShot { flags: BOLIDE_SHOT_NO_SHOT, ..BolideShot::default() }),
        }
    }
}

#[test]
fn no_angle_beats_the_longest_range() {
    let mut rng = Rng::new(7);
    for _ in 0..cases(300) {
        let mut physics = any_physics(&mut rng);
        if physics.engine != BOLIDE_ENGINE_IDEAL {
            physics.max_speed = rng.pick(&[0.0, 0.0, 15.0]);
        }
        let (speed, height, up) =
            (rng.between(3.0, 30.0) as f32, rng.pick(&[-4.0, 0.0, 1.5, 30.0]), up_of(&physics));
        let longest = answer(|range| unsafe { bolide_range_longest(&physics, speed, height, range) });
        for degrees in (-90..=90).step_by(3) {
            let angle = (degrees as f32).to_radians();
            let Some(range) =
                answer(|range| unsafe { bolide_range_at_angle(&physics, speed, angle, height, range) })
            else {
                continue;
            };
            let ((sin, cos), ahead) = (libm::sincos(angle.into()), up.any_orthonormal_vector());
            let end = place(
                &physics,
                &moving(up * f64::from(height), (ahead * cos + up * sin) * f64::from(speed)),
                range.time,
            );
            assert!(
                end.distance(ahead * f64::from(range.distance)) < 1e-4 + 1e-6 * end.length(),
                "{range:?} {physics:?}"
            );
            let beaten = longest.is_none_or(|longest| range.distance > longest.distance * 1.00001);
            assert!(
                !beaten || physics.gravity == BolideVec3::default(),
                "{range:?} {longest:?} {speed} {height} {physics:?}"
            );
        }
    }
}
