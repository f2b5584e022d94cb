//! Valid input of any magnitude gets a finite answer or a refusal.

use super::*;

#[track_caller]
fn survives<T: Default + std::fmt::Debug>(call: impl FnOnce(&mut T) -> BolideStatus) -> Option<T> {
    let mut output = T::default();
    let status = call(&mut output);
    let printed = format!("{output:?}");
    assert!(status != BOLIDE_INTERNAL_ERROR, "{}", last_error());
    assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");
    (status == BOLIDE_OK).then_some(output)
}

fn size(rng: &mut Rng) -> f64 {
    let (wild, tame) = (rng.magnitude(-37.0, 36.0), rng.magnitude(-2.0, 2.0));
    rng.pick(&[0.0, wild, tame, tame])
}

#[test]
fn no_magnitude_breaks_a_call() {
    let (mut rng, mut bounces) = (Rng::new(1), 0);
    for _ in 0..cases(1500) {
        let rng = &mut rng;
        let vector = |rng: &mut Rng| rng.vector(1.0) * size(rng);
        let mut physics = BolidePhysics {
            gravity: narrow(vector(rng)),
            damping: size(rng) as f32,
            ..physics(any_engine(rng))
        };
        physics.time_step = rng.pick(&[1e-6, 0.02, 0.02, 1000.0]);
        // Stepping at the cap up to its limit is slow, so only a few cases have one.
        if rng.below(40) > 0 {
            (physics.max_speed, physics.max_translation) = (0.0, 0.0);
        }
        let [muzzle, target] = [(); 2].map(|()| moving(vector(rng), vector(rng)));
        let [a, b, time, max_time] = [(); 4].map(|()| size(rng) as f32);
        let (aim, angle, physics) =
            (BolideAim { max_time, ..aim(muzzle, target) }, rng.between(-1.57, 1.57) as f32, &physics);
        let plane = BolidePlane { point: target.position, normal: narrow(rng.vector(1.0)) };
        let setup = BolideThrow {
            mode: rng.below(3),
            muzzle,
            speed: a,
            pitch: b,
            max_time,
            eye: target.position,
            ..player()
        };
        let mut count = 0;
        unsafe {
            survives(|shots: &mut [_; 5]| {
                bolide_aim_at_speed(physics, &aim, a, shots.as_mut_ptr(), 5, &mut count)
            });
            assert!(count <= BOLIDE_AIM_MAX_SHOTS);
            survives(|shot| bolide_aim_one_at_speed(physics, &aim, a, BOLIDE_AIM_CLOSEST, shot));
            survives(|shot| bolide_aim_in_time(physics, &aim, time, shot));
            survives(|shot| bolide_aim_with_apex(physics, &aim, a, shot));
            survives(|shot| bolide_aim_at_angle(physics, &aim, angle, shot));
            survives(|shot| bolide_aim_slowest(physics, &aim, shot));
            survives(|range| bolide_range_at_angle(physics, a, angle, b, range));
            survives(|range| bolide_range_longest(physics, a, b, range));
            survives(|landing| bolide_throw_solve(physics, &setup, landing));
            survives(|points: &mut [_; 9]| {
                bolide_trajectory_points(physics, &muzzle, time, points.as_mut_ptr(), 9)
            });
            survives(|leg| bolide_leg_to_plane(physics, &muzzle, a, &plane, max_time, leg));
            let Some(leg) = survives(|leg| bolide_leg_first(physics, &muzzle, time, leg)) else { continue };
            let (spacing, extent) = (rng.below(5), wide(leg.start).distance(wide(leg.end.position)) as f32);
            let amount = if spacing == BOLIDE_SAMPLE_TIME { time } else { extent } * 0.1;
            let sampling =
                sampling_by(spacing, if spacing == BOLIDE_SAMPLE_COUNT { 9.0 } else { amount.into() });
            survives(|points: &mut [_; 32]| {
                bolide_preview_points(physics, &leg, 1, &sampling, points.as_mut_ptr(), 32, &mut count)
            });
            let segment = BolideSegment {
                start: leg.start,
                start_time: 0.0,
                end: leg.end.position,
                end_time: leg.end_time,
            };
            let ball = BolideBall {
                radius: a,
                friction: b,
                contact_offset: size(rng) as f32,
                ..ball(physics.engine)
            };
            bounces += u32::from(
                survives(|[ended, next]: &mut [_; 2]| {
                    *ended = leg;
                    bolide_leg_hit(physics, &ball, &segment, 0.5, &plane.normal, ended, next)
                })
                .is_some(),
            );
        }
    }
    assert!(bounces > 500);
}

#[test]
fn no_magnitude_breaks_a_scene() {
    use crate::support::scene::{Scene, course_options};
    let (mut rng, course, mut lines) = (Rng::new(2), Course::new(), 0);
    for _ in 0..cases(1500) {
        let rng = &mut rng;
        let vector = |rng: &mut Rng| rng.vector(1.0) * size(rng);
        let scene = Scene::of_planes(&[(rng.vector(1.0).normalize(), -size(rng).min(1e6))]);
        let points = [(); 6].map(|()| narrow(vector(rng).clamp_length_max(1e7)));
        let (nothing, id) = (std::ptr::null(), &mut 0);
        scene.add_mesh(&points, &[0, 1, 2, 3, 4, 5, 0, 0, 1], nothing);
        ok(unsafe {
            bolide_scene_add_hull(scene.0, points[2..].as_ptr(), 4, &points[0], std::ptr::null(), nothing, id)
        });
        let mut physics = BolidePhysics {
            gravity: narrow(vector(rng)),
            damping: size(rng) as f32,
            ..physics(any_engine(rng))
        };
        physics.time_step = rng.pick(&[1e-6, 0.02, 0.02, 1000.0]);
        let [radius, friction, contact_offset, angular_damping] = [(); 4].map(|()| size(rng) as f32);
        let ball = BolideBall {
            flags: rng.below(8),
            radius,
            friction,
            contact_offset,
            angular_damping,
            ..ball(physics.engine)
        };
        let fuse_time = if physics.engine == BOLIDE_ENGINE_IDEAL { 0.3 } else { physics.time_step * 30.5 };
        let options = BolideCourseOptions { spin: narrow(vector(rng)), ..course_options(fuse_time) };
        let launch = moving(vector(rng), vector(rng));
        for scene in [scene.0.cast_const(), std::ptr::null()] {
            survives(|(): &mut ()| unsafe {
                bolide_course_follow(course.0, scene, &physics, &ball, &launch, &options)
            });
            while let Some(asked) = survives(|cast| unsafe { bolide_course_next(course.0, cast) })
                && asked.kind == BOLIDE_CAST_SWEEP
            {
                let hit = BolideCastHit {
                    fraction: rng.pick(&[0.0, 0.5, 1.0]),
                    normal: narrow(rng.vector(1.0)),
                    friction,
                    ..Default::default()
                };
                if rng.below(2) == 0 {
                    ok(unsafe { bolide_course_hit(course.0, &hit) });
                }
            }
            lines += u32::from(survives(|end| unsafe { bolide_course_end(course.0, end) }).is_some());
            survives(|legs: &mut [_; 32]| unsafe {
                bolide_course_legs(course.0, legs.as_mut_ptr(), 32, &mut 0)
            });
        }
    }
    assert!(lines > 1500);
}

#[test]
fn no_magnitude_breaks_a_search() {
    let (mut rng, mut shots) = (Rng::new(3), 0);
    let scene = support::scene::Scene::of_planes(&[(DVec3::Y, -5.0), (DVec3::X, -30.0)]);
    for _ in 0..cases(250) {
        let rng = &mut rng;
        let vector = |rng: &mut Rng| narrow(rng.vector(1.0) * size(rng));
        let [drag, lift, thrust] = [(); 3].map(|()| size(rng).min(1e9) as f32 * rng.pick(&[0.0, 0.01, 1.0]));
        let [wind, spin, target_acceleration, position] = [(); 4].map(|()| vector(rng));
        let [strength, radius, speed, barrel_length, spin_damping] =
            [(); 5].map(|()| size(rng).min(1e7) as f32);
        let (well0, well_count) = (BolideWell { position, strength, radius }, u32::from(rng.below(5) == 0));
        let physics = BolidePhysics {
            drag,
            wind,
            lift,
            spin,
            spin_damping,
            thrust,
            well0,
            well_count,
            ..physics(any_engine(rng))
        };
        let [muzzle, target] =
            [(); 2].map(|()| BolideMotion { position: vector(rng), velocity: vector(rng) });
        let aim = BolideAim { max_time: 1.0, target_acceleration, barrel_length, ..aim(muzzle, target) };
        let (physics, flags) = (&physics, rng.below(4));
        let options = BolideShotOptions {
            goal: rng.below(5),
            arrival_time: 0.5,
            radius,
            ..super::searches::shot_options(speed)
        };
        let setup = BolideThrow { mode: rng.below(3), muzzle, speed, max_time: 1.0, ..player() };
        unsafe {
            let found = survives(|shot| bolide_aim_one_at_speed(physics, &aim, speed, flags, shot));
            found.and_then(|shot| {
                survives(|out| {
                    bolide_aim_spread(
                        std::ptr::null(),
                        physics,
                        &aim,
                        std::ptr::null(),
                        &shot,
                        radius,
                        std::ptr::null(),
                        1,
                        out,
                    )
                })
            });
            shots += u32::from(found.is_some());
            survives(|shot| bolide_aim_in_time(physics, &aim, 0.5, shot));
            survives(|shot| bolide_aim_with_apex(physics, &aim, radius, shot));
            survives(|shot| bolide_aim_at_angle(physics, &aim, 0.5, shot));
            survives(|(shot, report): &mut (_, _)| {
                bolide_aim_clear(scene.0, physics, &aim, &options, shot, report)
            });
            survives(|landing| bolide_throw_solve(physics, &setup, landing));
            survives(|out| bolide_physics_acceleration(physics, &muzzle, speed, out));
            survives(|out| {
                bolide_scene_motion(
                    scene.0,
                    physics,
                    &ball(physics.engine),
                    &muzzle,
                    std::ptr::null(),
                    0.5,
                    out,
                )
            });
        }
    }
    assert!(shots > 20, "{shots}");
}
