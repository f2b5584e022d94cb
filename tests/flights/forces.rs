//! Every call that takes a `BolidePhysics`, under forces.

use super::slow::*;
use super::*;
use support::scene::{Scene, course_options};

fn with_wells(rng: &mut Rng) -> BolidePhysics {
    let (mut physics, count) = (stormy(rng), rng.below(3));
    let wells =
        [(); 2].map(|()| BolideWell { position: narrow(rng.vector(30.0)), strength: 600.0, radius: 8.0 });
    ok(unsafe { bolide_physics_set_wells(&mut physics, wells.as_ptr(), count) });
    physics
}

fn gap_to_line(flown: &Flown, point: BolideVec3) -> f64 {
    let gap = |ends: &[DVec3]| {
        let (offset, way) = (wide(point) - ends[0], ends[1] - ends[0]);
        offset.distance(way * (offset.dot(way) / way.length_squared()).clamp(0.0, 1.0))
    };
    flown.points.windows(2).map(gap).fold(f64::MAX, f64::min)
}

#[test]
fn flights_points_legs_and_previews_follow_the_forces() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(300) {
        let (physics, launch, time) =
            (with_wells(&mut rng), moving(rng.vector(5.0), rng.vector(25.0)), rng.between(0.1, 4.0) as f32);
        let (flown, allowed) = (
            Flown::new(&physics, &launch, time.into()),
            if physics.engine == BOLIDE_ENGINE_IDEAL { 2e-3 } else { 3e-5 },
        );
        let mut points = [BolideVec3::default(); 9];
        ok(unsafe { bolide_trajectory_points(&physics, &launch, time, points.as_mut_ptr(), 9) });
        for (point, eighths) in points.into_iter().zip(0..) {
            assert!(
                wide(point).distance(flown.at(f64::from(time) * f64::from(eighths) / 8.0)) < allowed,
                "{physics:?}"
            );
        }
        let leg = first_leg(&physics, &launch, time);
        for end in [place(&physics, &launch, time), wide(leg.end.position)] {
            assert!(end.distance(flown.at(time)) < allowed, "{physics:?}");
        }
        let sampling =
            sampling_by(rng.below(5), rng.pick(&[0.3, 3.0]) + 2.0 * f64::from(u8::from(rng.below(2) == 0)));
        let sampling = BolideSampling { count: 7, tolerance: 0.01, ..sampling };
        let line = listed(|out, room, count| unsafe {
            bolide_preview_points(&physics, &leg, 1, &sampling, out, room, count)
        });
        assert!(
            !line.is_empty() && line.iter().all(|&point| gap_to_line(&flown, point) < allowed + 2e-4),
            "{physics:?}"
        );
        for segment in
            listed(|out, room, count| unsafe { bolide_leg_segments(&physics, &leg, 0.01, out, room, count) })
        {
            assert!(
                gap_to_line(&flown, narrow(wide(segment.start).midpoint(wide(segment.end))))
                    < 0.011 + allowed
            );
        }
    }
}

#[test]
fn a_body_that_adds_the_acceleration_follows_its_line() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(200) {
        let (physics, launch) = (with_wells(&mut rng), moving(rng.vector(5.0), rng.vector(25.0)));
        if physics.engine != BOLIDE_ENGINE_IDEAL {
            let (mut position, mut velocity) = (wide(launch.position), wide(launch.velocity));
            for step in 0..150 {
                let (body, time) = (moving(position, velocity), step as f32 * physics.time_step);
                let added =
                    answer(|out| unsafe { bolide_physics_acceleration(&physics, &body, time, out) }).unwrap();
                step_slowly(&physics, wide(physics.gravity) + wide(added), &mut position, &mut velocity);
            }
            assert!(
                position.distance(place(&physics, &launch, 150.0 * physics.time_step)) < 1e-4,
                "{physics:?}"
            );
        }
    }
}

#[test]
fn known_flights_come_out() {
    // A falling body settles at the root of g / drag, and an orbit at the root of strength / radius closes.
    let falling = BolidePhysics { drag: 0.02, ..physics(BOLIDE_ENGINE_IDEAL) };
    let settled = f64::sqrt(9.81 / 0.02);
    let fallen = libm::log(libm::cosh(9.81 * 5.0 / settled)) / 0.02;
    assert!((place(&falling, &moving(DVec3::ZERO, DVec3::ZERO), 5.0).y + fallen).abs() < 1e-4);
    let well0 = BolideWell { strength: 4000.0, ..Default::default() };
    let orbit =
        BolidePhysics { gravity: Default::default(), well0, well_count: 1, ..physics(BOLIDE_ENGINE_IDEAL) };
    let end = place(&orbit, &moving(DVec3::X * 10.0, DVec3::Y * 20.0), std::f64::consts::PI);
    assert!(end.distance(DVec3::X * 10.0) < 1e-4, "{end}");
}

#[test]
fn a_body_falls_through_the_centre_of_a_well_and_back() {
    for engine in 0..=ENGINES.len() as u32 {
        let well0 = BolideWell { strength: 1000.0, ..Default::default() };
        let physics = BolidePhysics { gravity: Default::default(), well0, well_count: 1, ..physics(engine) };
        assert_eq!(place(&physics, &moving(DVec3::ZERO, DVec3::ZERO), 3.0), DVec3::ZERO);
        assert!(place(&physics, &moving(DVec3::X * 10.0, DVec3::ZERO), 3.0).length() < 100.0, "{engine}");
    }
}

#[test]
fn bad_forces_are_named() {
    let (plain, launch) = (physics(BOLIDE_ENGINE_PHYSX), moving(DVec3::ZERO, DVec3::X * 1e6));
    let nowhere = BolideWell { radius: -1.0, ..Default::default() };
    for (physics, status, words) in [
        (BolidePhysics { drag: -0.01, ..plain }, BOLIDE_INVALID_ARGUMENT, "physics.drag"),
        (BolidePhysics { wind: narrow(DVec3::NAN), ..plain }, BOLIDE_INVALID_ARGUMENT, "physics.wind"),
        (BolidePhysics { well_count: 9, ..plain }, BOLIDE_LIMIT_EXCEEDED, "physics.well_count"),
        (
            BolidePhysics { well_count: 2, well1: nowhere, ..plain },
            BOLIDE_INVALID_ARGUMENT,
            "physics.well1.radius",
        ),
        (BolidePhysics { drag: 1.0, ..plain }, BOLIDE_LIMIT_EXCEEDED, "range of a float"),
    ] {
        assert_eq!(
            unsafe { bolide_trajectory_motion(&physics, &launch, 3.0, &mut Default::default()) },
            status
        );
        assert!(last_error().contains(words), "{}", last_error());
    }
}

#[test]
fn landings_ranges_and_throws_follow_the_forces() {
    let mut rng = Rng::new(3);
    let mut on_line = 0;
    for _ in 0..cases(200) {
        let physics = BolidePhysics { thrust_time: 0.5, ..stormy(&mut rng) };
        let height = |launch: &BolideMotion, time: f32| Flown::new(&physics, launch, time.into()).at(time).y;
        let (launch, plane) = (
            moving(DVec3::Y * 2.0, rng.vector(15.0)),
            BolidePlane { normal: narrow(DVec3::Y), ..Default::default() },
        );
        let leg: BolideLeg =
            answer(|leg| unsafe { bolide_leg_to_plane(&physics, &launch, 0.1, &plane, 60.0, leg) }).unwrap();
        assert!((height(&launch, leg.end_time) - 0.1).abs() < 1e-3, "{physics:?}");

        let range: BolideRange =
            answer(|range| unsafe { bolide_range_longest(&physics, 20.0, 2.0, range) }).unwrap();
        let launch = moving(DVec3::Y * 2.0, glam::DVec2::from_angle(range.angle.into()).extend(0.0) * 20.0);
        let end = Flown::new(&physics, &launch, range.time.into()).at(range.time);
        assert!(end.y.abs() < 2e-3 && (end.length() - f64::from(range.distance)).abs() < 2e-3, "{physics:?}");

        let (muzzle, eye) = (moving(DVec3::new(0.3, 1.5, 0.0), DVec3::ZERO), narrow(DVec3::Y * 1.7));
        let setup = BolideThrow {
            mode: rng.below(3),
            pitch: rng.between(-0.5, -0.2) as f32,
            muzzle,
            eye,
            ..player()
        };
        let landing: BolideLanding =
            answer(|landing| unsafe { bolide_throw_solve(&physics, &setup, landing) }).unwrap();
        let flown =
            Flown::new(&physics, &BolideMotion { velocity: landing.velocity, ..muzzle }, landing.time.into());
        let top = flown.points.iter().fold(f64::MIN, |top, point| top.max(point.y));
        assert!(
            flown.at(landing.time).distance(wide(landing.impact)) < 2e-3
                && (top - f64::from(landing.apex.y)).abs() < 2e-3
        );
        assert!(
            landing.impact.y.abs() < 1e-3 && (landing.flags != 0 || landing.impact.x.abs() < 1e-3),
            "{landing:?} {physics:?}"
        );
        on_line += u64::from(landing.flags == 0);
    }
    assert!(on_line > cases(170), "{on_line}");
}

#[test]
fn a_ball_in_a_scene_feels_the_forces_and_its_line_shows_them() {
    let (mut rng, floor, course) = (Rng::new(4), [(DVec3::Y, 0.0)], Course::new());
    let scene = Scene::of_planes(&floor);
    for _ in 0..cases(200) {
        let physics = BolidePhysics { drag: 0.02, ..stormy(&mut rng) };
        let (ball, launch) = (ball(physics.engine), moving(DVec3::Y * 2.0, rng.vector(6.0) + DVec3::Y * 6.0));
        let at = |time: f32| wide(scene.motion(&physics, &ball, &launch, DVec3::ZERO, time).position);
        assert!(at(0.4).distance(Flown::new(&physics, &launch, 0.4).at(0.4)) < 1e-3, "{physics:?}");

        ok(unsafe {
            bolide_course_follow(course.0, scene.0, &physics, &ball, &launch, &course_options(4.0))
        });
        let (legs, sampling) = (legs_of(&course), sampling_by(BOLIDE_SAMPLE_TIME, 0.25));
        let line = listed(|out, room, count| unsafe {
            bolide_preview_points(&physics, legs.as_ptr(), legs.len() as u32, &sampling, out, room, count)
        });
        for leg in legs.iter().filter(|leg| leg.end_time - leg.launch_time > 0.3) {
            let index = (leg.launch_time * 4.0) as usize + 1;
            assert!(wide(line[index]).distance(at(index as f32 / 4.0)) < 2e-3, "{leg:?} {physics:?}");
        }
        // The loop over legs has the same first bounce.
        if let [_, second, ..] = bounce(&physics, &ball, first_leg(&physics, &launch, 4.0), &floor)[..] {
            assert!(
                wide(second.launch.position).distance(at(second.launch_time)) < 0.15,
                "{second:?} {physics:?}"
            );
        }
    }
    // The wind rolls a ball that lies still.
    let gale = BolidePhysics { drag: 0.03, wind: narrow(DVec3::X * 12.0), ..physics(BOLIDE_ENGINE_PHYSX) };
    let lying = moving(DVec3::Y * 0.1, DVec3::ZERO);
    assert!(scene.motion(&gale, &ball(gale.engine), &lying, DVec3::ZERO, 2.0).position.x > 3.0);
}
