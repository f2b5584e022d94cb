//! Free flight, against stepping, integration and the real engines.

use super::slow::step_slowly;
use super::*;

#[test]
fn the_closed_form_matches_stepping() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(3000) {
        let mut physics = physics(rng.pick(&ENGINES).1);
        physics.gravity = narrow(rng.vector(12.0) * rng.pick(&[0.0, 1.0, 1.0, 1.0]));
        physics.time_step = rng.between(0.004, 0.05) as f32;
        physics.damping = rng.pick(&[0.0, 1e-7, 1e-4, 0.01, 0.3, 1.0, 5.0, 49.0, 1e4]);
        if physics.engine == BOLIDE_ENGINE_BULLET {
            physics.damping = physics.damping.min(1.0);
        }
        physics.sub_steps = rng.pick(&[1, 1, 3, 4, 8]);
        physics.max_speed = rng.pick(&[0.0, 0.0, 3.0, 15.0, 25.0, 40.0]);
        let launch = BolideMotion { position: narrow(rng.vector(10.0)), velocity: narrow(rng.vector(20.0)) };

        let (mut position, mut velocity) = (wide(launch.position), wide(launch.velocity));
        if matches!(physics.engine, BOLIDE_ENGINE_JOLT | BOLIDE_ENGINE_GODOT_JOLT) && physics.max_speed > 0.0
        {
            velocity = velocity.clamp_length_max(physics.max_speed.into());
        }
        let (duration, h) = (rng.between(0.0, 4.0) as f32, f64::from(physics.time_step));
        let mut steps = vec![(position, velocity)];
        for _ in 0..(f64::from(duration) / h) as usize + 2 {
            step_slowly(&physics, wide(physics.gravity), &mut position, &mut velocity);
            steps.push((position, velocity));
        }
        let truth = |time: f64| {
            let (step, share) = ((time / h) as usize, (time / h).fract());
            (steps[step].0.lerp(steps[step + 1].0, share), steps[step].1.lerp(steps[step + 1].1, share))
        };

        let mut points = vec![BolideVec3::default(); rng.pick(&[2, 5, 64, 500])];
        ok(unsafe {
            bolide_trajectory_points(&physics, &launch, duration, points.as_mut_ptr(), points.len() as u32)
        });
        for (index, &point) in points.iter().enumerate() {
            let time = f64::from(duration) * index as f64 / (points.len() - 1) as f64;
            assert!(wide(point).distance(truth(time).0) < 1e-4, "{time} s of {launch:?} in {physics:?}");
        }
        let (end, truth) = (motion(&physics, &launch, duration.into()), truth(duration.into()));
        assert!(wide(end.position).distance(truth.0) < 1e-4 && wide(end.velocity).distance(truth.1) < 1e-4);
    }
}

#[test]
fn the_ideal_flight_matches_integration() {
    let mut rng = Rng::new(2);
    for damping in [0.0, 1e-30, 1e-7, 1e-4, 0.0024, 0.0026, 0.5, 20.0] {
        let physics =
            BolidePhysics { damping, gravity: narrow(rng.vector(10.0)), ..physics(BOLIDE_ENGINE_IDEAL) };
        let launch = BolideMotion { position: narrow(rng.vector(10.0)), velocity: narrow(rng.vector(20.0)) };
        let (mut position, mut velocity, h) = (wide(launch.position), wide(launch.velocity), 1e-5);
        let pull = |velocity: DVec3| wide(physics.gravity) - velocity * f64::from(damping);
        for _ in 0..400_000 {
            let middle = velocity + pull(velocity) * (h / 2.0);
            (position, velocity) = (position + middle * h, velocity + pull(middle) * h);
        }
        let end = motion(&physics, &launch, 4.0);
        assert!(wide(end.position).distance(position) < 2e-5 && wide(end.velocity).distance(velocity) < 1e-5);
    }
}

#[test]
fn a_flight_that_leaves_the_cap_may_last_for_years() {
    let physics = BolidePhysics { damping: 0.5, ..physics(BOLIDE_ENGINE_BOX2D_3) };
    let launch = BolideMotion { velocity: narrow(DVec3::X * 900.0), ..Default::default() };
    let (minute, years) = (motion(&physics, &launch, 60.0), motion(&physics, &launch, 1e9));
    assert!(
        (years.position.x - minute.position.x).abs() < 1e-3
            && (years.velocity.y - minute.velocity.y).abs() < 1e-4
    );
}

#[test]
fn flights_match_the_real_engines() {
    for (name, engine) in ENGINES {
        let (flights, mut worst) = (recordings(name), [0f64; 2]);
        for Recorded { request, replies, .. } in &flights {
            let mut physics = physics(engine);
            (physics.gravity, physics.time_step) = (narrow(vector_at(request, 0)), request[3]);
            // Bullet silently clamps its damping, where Bolide refuses.
            physics.damping = if engine == BOLIDE_ENGINE_BULLET { request[4].min(1.0) } else { request[4] };
            physics.sub_steps = request[5] as u32;
            physics.max_speed = if request[6] > 0.0 { request[6] } else { physics.max_speed };
            let launch = moving(vector_at(request, 7), vector_at(request, 10));
            for reply in replies {
                let (time, mut points) = (reply[0] * physics.time_step, [BolideVec3::default(); 3]);
                let body = motion(&physics, &launch, f64::from(reply[0]) * f64::from(physics.time_step));
                ok(unsafe {
                    bolide_trajectory_points(&physics, &launch, 2.0 * time, points.as_mut_ptr(), 3)
                });
                // An engine rounds its velocity to f32 in every sub-step, which no closed form can follow. Past
                // 1,000 of them, which is 4 s at any engine's defaults, that can add up to more than 2 mm.
                let long = usize::from(reply[0] * physics.sub_steps as f32 > 1000.0);
                for position in [body.position, points[1]] {
                    let gap = wide(position).distance(vector_at(reply, 1));
                    assert!(gap < [2e-3, 4e-3][long], "{name}: {gap} m from {reply:?}");
                    worst[long] = worst[long].max(gap * 1000.0);
                }
                assert!(wide(body.velocity).distance(vector_at(reply, 4)) < 5e-3, "{name}: {reply:?}");
            }
        }
        let flights = flights.len();
        println!("{name}: worst gap in {flights} flights, within and past 1,000 sub-steps: {worst:.2?} mm");
        assert!(flights >= 40);
    }
}

#[test]
fn untouched_presets_match_the_real_engines() {
    for (name, engine) in [("godot", BOLIDE_ENGINE_GODOT), ("godot-jolt", BOLIDE_ENGINE_GODOT_JOLT)] {
        let (physics, flights) = (physics(engine), recordings(&format!("{name}-plain")));
        assert!(flights.len() >= 2);
        for Recorded { heading, request, replies } in flights {
            let launch = moving(vector_at(&request, 0), vector_at(&request, 3));
            let gap = |reply: &Vec<f32>| {
                place(&physics, &launch, reply[0] * physics.time_step).distance(vector_at(reply, 1))
            };
            let worst = replies.iter().map(gap).reduce(f64::max).unwrap();
            println!("{name}, all defaults, {heading}: worst gap {:.2} mm", worst * 1000.0);
            assert!(worst < 1e-4, "{name}, {heading}: {worst} m");
        }
    }
}

#[test]
fn a_flight_allocates_nothing() {
    let physics = BolidePhysics { max_speed: 10.0, ..physics(BOLIDE_ENGINE_JOLT) };
    let (launch, mut points) = (BolideMotion::default(), [BolideVec3::default(); 64]);
    let call = || ok(unsafe { bolide_trajectory_points(&physics, &launch, 4.0, points.as_mut_ptr(), 64) });
    assert_eq!(allocations(call), 0);
}
