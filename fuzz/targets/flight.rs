//! The input is an engine's settings and forces, and flights, aims and previews under them.

#![no_main]

use bolide::*;
use bolide_fuzz::*;
use std::ptr::null;

const SIZE: f32 = 32.0;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let physics = &physics(input);
    for _ in 0..4 {
        match input.below(7) {
            _ if input.is_empty() => break,
            0 => fly(physics, input),
            1 => preview(physics, input),
            2 => throw(physics, input),
            3 => aim_otherwise(physics, input),
            _ => aim_at_speed(physics, input),
        }
    }
});

fn physics(input: &mut Input) -> BolidePhysics {
    let mut physics: BolidePhysics = init!(bolide_physics_init, input.below(9));
    if input.flag() {
        physics.gravity = input.vec3(16.0);
    }
    input.vary(&mut physics.time_step, 0.1);
    input.vary(&mut physics.damping, 2.0);
    input.vary(&mut physics.max_speed, 2.0 * SIZE);
    if input.below(4) == 1 {
        (physics.wind, physics.spin) = (input.vec3(16.0), input.vec3(16.0));
        input.vary(&mut physics.drag, 0.05);
        input.vary(&mut physics.lift, 0.05);
        input.vary(&mut physics.thrust, 16.0);
        input.vary(&mut physics.thrust_time, 2.0);
        let wells = input.several(3, |input| BolideWell {
            position: input.vec3(SIZE),
            strength: input.float(1024.0),
            radius: input.size(4.0),
        });
        call!(bolide_physics_set_wells(&mut physics, wells.as_ptr(), wells.len() as u32));
    }
    physics
}

fn motion(input: &mut Input) -> BolideMotion {
    let velocity = if input.flag() { input.vec3(SIZE) } else { BolideVec3::default() };
    BolideMotion { position: input.vec3(SIZE), velocity }
}

fn aim(input: &mut Input) -> BolideAim {
    let mut aim = BolideAim { muzzle: motion(input), target: motion(input), ..init!(bolide_aim_init) };
    input.vary(&mut aim.max_time, 16.0);
    if input.below(4) == 1 {
        (aim.target_acceleration, aim.barrel_length) = (input.vec3(8.0), input.size(4.0));
    }
    aim
}

fn fly(physics: &BolidePhysics, input: &mut Input) {
    let (launch, duration, count) = (motion(input), input.size(8.0), input.below(100));
    let mut points = Buffer::new(count);
    if call!(bolide_trajectory_points(physics, &launch, duration, points.pointer(), count)) == BOLIDE_OK {
        let points = points.first(count);
        assert!(points[0] == launch.position && points.into_iter().all(is_finite));
    }
    let (mut body, mut push) = (BolideMotion::default(), BolideVec3::default());
    call!(bolide_trajectory_motion(physics, &launch, duration, &mut body));
    call!(bolide_physics_acceleration(physics, &body, duration, &mut push));
    assert!([body.position, body.velocity, push].into_iter().all(is_finite));
}

fn preview(physics: &BolidePhysics, input: &mut Input) {
    let (launch, time, mut leg) = (motion(input), input.size(8.0), BolideLeg::default());
    let status = if input.flag() {
        let plane = BolidePlane { point: input.vec3(SIZE), normal: input.vec3(1.0) };
        call!(bolide_leg_to_plane(physics, &launch, input.size(1.0), &plane, time, &mut leg))
    } else {
        call!(bolide_leg_first(physics, &launch, time, &mut leg))
    };
    if status != BOLIDE_OK {
        return;
    }
    let mut sampling: BolideSampling = init!(bolide_sampling_init, input.below(5));
    (sampling.spacing, sampling.tolerance) = (input.double(4.0).abs(), input.size(1.0));
    sampling.count = input.choice(100);
    let line = list(64, |out, room, count| {
        call!(bolide_preview_points(physics, &leg, 1, &sampling, out, room, count))
    });
    let Ok(points) = line else { return };
    assert!(points[0] == leg.start && points.iter().copied().all(is_finite), "{points:?}");
    let taper = BolideTaper { join: input.choice(3), camera: input.vec3(1.0), ..init!(bolide_taper_init) };
    let count = points.len() as u32;
    _ = Layout::new(input).mesh(|mesh| call!(bolide_preview_ribbon(&taper, points.as_ptr(), count, mesh)));
}

fn throw(physics: &BolidePhysics, input: &mut Input) {
    let mut setup = BolideThrow { mode: input.choice(3), muzzle: motion(input), ..init!(bolide_throw_init) };
    (setup.forward, setup.eye, setup.pitch) = (input.vec3(1.0), input.vec3(4.0), input.float(2.0));
    (setup.speed, setup.ground_height) = (input.size(SIZE), input.float(SIZE));
    let (mut landing, mut range) = (BolideLanding::default(), BolideRange::default());
    call!(bolide_throw_solve(physics, &setup, &mut landing));
    assert!([landing.velocity, landing.impact, landing.apex].into_iter().all(is_finite), "{landing:?}");
    if input.flag() {
        call!(bolide_range_at_angle(physics, setup.speed, setup.pitch, setup.ground_height, &mut range));
    } else {
        call!(bolide_range_longest(physics, setup.speed, setup.ground_height, &mut range));
    }
    assert!((range.distance + range.angle + range.time).is_finite(), "{range:?}");
}

fn aim_at_speed(physics: &BolidePhysics, input: &mut Input) {
    let (aim, speed, flags) = (&aim(input), input.size(2.0 * SIZE), input.choice(4));
    let all = list(BOLIDE_AIM_MAX_SHOTS, |out, room, count| {
        call!(bolide_aim_at_speed(physics, aim, speed, out, room, count))
    });
    let all = all.unwrap_or_default();
    assert!(all.is_sorted_by_key(|shot| shot.time), "{all:?}");
    all.iter().for_each(|shot| check_hit(physics, aim, shot));

    let (mut single, mut of_batch) = (BolideShot::default(), BolideShot::default());
    let status = call!(bolide_aim_one_at_speed(physics, aim, speed, flags, &mut single));
    if status == BOLIDE_OK && aim.barrel_length == 0.0 && aim.target_acceleration == BolideVec3::default() {
        let request =
            BolideAimRequest { muzzle: aim.muzzle, target: aim.target, speed, max_time: aim.max_time, flags };
        ok!(bolide_aim_many(physics, &request, 1, &mut of_batch));
        assert_eq!(single, of_batch);
    }
}

fn aim_otherwise(physics: &BolidePhysics, input: &mut Input) {
    let (aim, mut shot, mut missed) = (&aim(input), BolideShot::default(), BolideShot::default());
    let status = match input.below(4) {
        0 => call!(bolide_aim_in_time(physics, aim, input.size(8.0), &mut shot)),
        1 => call!(bolide_aim_with_apex(physics, aim, input.size(SIZE), &mut shot)),
        2 => call!(bolide_aim_at_angle(physics, aim, input.float(2.0), &mut shot)),
        _ => call!(bolide_aim_slowest(physics, aim, &mut shot)),
    };
    if status == BOLIDE_OK {
        check_hit(physics, aim, &shot);
        call!(bolide_aim_spread(
            null(),
            physics,
            aim,
            null(),
            &shot,
            input.size(4.0),
            null(),
            input.seed(),
            &mut missed
        ));
        assert!(is_finite(missed.velocity) && is_finite(missed.impact), "{missed:?}");
    }
}

/// Flies a shot, unless rounding it to floats could throw it off: near a well, under thrust, or in a long flight.
fn check_hit(physics: &BolidePhysics, aim: &BolideAim, shot: &BolideShot) {
    assert!(
        is_finite(shot.velocity) && is_finite(shot.impact) && (0.0..=f32::MAX).contains(&shot.time),
        "{shot:?}"
    );
    let size = |vector| distance(vector, BolideVec3::default());
    let is_calm =
        physics.well_count == 0 && physics.thrust == 0.0 && physics.lift == 0.0 && physics.drag == 0.0;
    let (launch, mut end) = (BolideMotion { velocity: shot.velocity, ..aim.muzzle }, BolideMotion::default());
    if is_calm
        && aim.barrel_length == 0.0
        && shot.time < 100.0
        && call!(bolide_trajectory_motion(physics, &launch, shot.time, &mut end)) == BOLIDE_OK
    {
        let speeds =
            size(shot.velocity) + size(aim.muzzle.velocity) + size(aim.target.velocity) + size(end.velocity);
        let places = size(aim.muzzle.position) + size(aim.target.position) + size(shot.impact);
        let time = f64::from(shot.time + physics.time_step);
        let scale = places + time * (speeds + time * size(physics.gravity));
        assert!(
            distance(end.position, shot.impact) <= 1e-4 * scale + 1e-3,
            "{shot:?} ends at {end:?}, for {aim:?} in {physics:?}"
        );
    }
}
