//! Flights under forces, shots past obstacles, and grenades.

use super::curves::path_of;
use super::flights::{aiming, launch, legs};
use super::scenes::yard;
use super::*;
use crate::support::physics;

pub fn calls() -> Vec<Call> {
    [flights(), aiming(windy()), legs(windy()), clear_shots(), grenades()].into_iter().flatten().collect()
}

/// With long steps, so that the searches are quick.
fn windy() -> BolidePhysics {
    BolidePhysics { time_step: 0.1, drag: 0.005, wind: v3(1.0, 0.5, -2.0), ..physics(BOLIDE_ENGINE_PHYSX) }
}

fn wells() -> [BolideWell; BOLIDE_PHYSICS_MAX_WELLS as usize] {
    std::array::from_fn(|index| BolideWell {
        position: v3(9.0, 20.0, index as f32),
        strength: 30.0,
        radius: 2.0,
    })
}

fn every_force(well_count: u32) -> BolidePhysics {
    let spinning = BolidePhysics { lift: 0.01, spin: v3(1.0, 2.0, 3.0), spin_damping: 0.5, ..windy() };
    let mut physics = BolidePhysics { thrust: 2.0, thrust_time: 0.5, ..spinning };
    ok(unsafe { bolide_physics_set_wells(&mut physics, wells().as_ptr(), well_count) });
    physics
}

/// The crate is between the muzzle and the target.
fn aim() -> BolideAim {
    let muzzle = BolideMotion { position: v3(4.0, 0.5, 6.0), velocity: v3(0.5, 0.25, 1.0) };
    let target = BolideMotion { position: v3(5.5, 0.5, 16.0), velocity: v3(0.25, 0.125, -0.5) };
    let target_acceleration = v3(0.25, 0.125, 0.5);
    BolideAim {
        muzzle,
        target,
        max_time: 5.0,
        target_acceleration,
        barrel_length: 0.5,
        ..defaults(bolide_aim_init)
    }
}

fn flights() -> Vec<Call> {
    let (all, one_well) = (|| one(every_force(BOLIDE_PHYSICS_MAX_WELLS)), || one(every_force(1)));
    let ball = || one(preset(bolide_ball_init, BOLIDE_ENGINE_PHYSX));
    let (wells, spin) = (many(&wells()).at_most(BOLIDE_PHYSICS_MAX_WELLS), one(v3(1.0, 2.0, 3.0)).optional());
    let mut calls = vec![
        call!(bolide_physics_set_wells, one(windy()).whole(), wells, 2),
        call!(bolide_physics_acceleration, all(), one(launch()), 0.25f32, out()),
        call!(bolide_trajectory_points, all(), one(launch()), 2f32, out(), 11),
        call!(bolide_trajectory_motion, one_well(), one(launch()), 2f32, out()),
        call!(bolide_aim_at_speed, one_well(), one(aim()), 20f32, out(), 5, out()),
        call!(bolide_aim_in_time, one_well(), one(aim()), 2f32, out()),
        call!(bolide_scene_motion, handle(yard), one_well(), ball(), one(launch()), spin, 2f32, out()),
    ];
    for physics in [physics(BOLIDE_ENGINE_IDEAL), windy()] {
        let shot = made(|shot| unsafe { bolide_aim_in_time(&physics, &aim(), 1.0, shot) });
        let plane = one(v3(1.0, 0.25, 0.125)).optional();
        let (scene, wish) = (handle(yard).optional(), one(defaults(bolide_shot_options_init)));
        calls.push(call!(
            bolide_aim_spread,
            scene,
            one(physics),
            one(aim()),
            wish,
            one(shot),
            1f32,
            plane,
            7u64,
            out()
        ));
        calls.push(call!(bolide_aim_launch, one(aim()), one(shot), out()));
    }
    calls
}

fn clear_shots() -> Vec<Call> {
    let (scene, report) = (|| handle(yard).optional(), || out().optional());
    let still = BolidePhysics { time_step: 0.1, ..physics(BOLIDE_ENGINE_PHYSX) };
    let options = BolideShotOptions { target_radius: 0.25, ..defaults(bolide_shot_options_init) };
    let path = path_of(BOLIDE_PATH_CATMULL_ROM, 0, 1.0);
    let leg = made(|leg| unsafe { bolide_leg_first(&windy(), &launch(), 3.0, leg) });
    let (legs, wrap) = (many(&[leg]).at_most(BOLIDE_PREVIEW_MAX_LEGS), BOLIDE_WRAP_PING_PONG);
    let (air, aim, wish) = (|| one(still), || one(aim()), || one(options));
    let mut calls = vec![
        call!(bolide_shot_options_init, out(), size::<BolideShotOptions>()),
        call!(bolide_scene_aim, handle(yard), one(windy()), aim(), 0.1f32, 20f32, out()),
        call!(bolide_aim_at_path, scene(), air(), aim(), wish(), path, wrap, 1.0, 2f32, out(), report()),
        call!(
            bolide_aim_at_legs,
            scene(),
            air(),
            aim(),
            wish(),
            one(windy()),
            legs,
            1,
            0.25f32,
            out(),
            report()
        ),
    ];
    let goals =
        (BOLIDE_GOAL_QUICKEST..=BOLIDE_GOAL_ARRIVAL_TIME).map(|goal| BolideShotOptions { goal, ..options });
    for options in goals.chain([BolideShotOptions { flags: BOLIDE_SHOT_OPTION_FIXED_SPEED, ..options }]) {
        calls.push(call!(bolide_aim_clear, scene(), air(), aim(), one(options), out(), report()));
    }
    calls
}

fn grenades() -> Vec<Call> {
    let (ball, aim) =
        (preset(bolide_ball_init, BOLIDE_ENGINE_PHYSX), BolideAim { barrel_length: 0.0, ..aim() });
    let options = BolideGrenadeOptions { max_throws: 50, ..defaults(bolide_grenade_options_init) };
    let flat = BolideGrenadeOptions { plane_normal: v3(1.0, 0.125, 0.25), ..options };
    let started = |options: BolideGrenadeOptions| {
        handle(move || unsafe {
            let search = made(|search| bolide_grenade_search_new(search));
            ok(bolide_grenade_search_start(search, &windy(), &ball, &aim, &options));
            search
        })
    };
    vec![
        call!(bolide_grenade_options_init, out(), size::<BolideGrenadeOptions>()),
        call!(bolide_grenade_search_new, out()),
        call!(bolide_grenade_search_free, started(options).optional()),
        call!(bolide_grenade_search_start, started(options), one(windy()), one(ball), one(aim), one(flat)),
        call!(bolide_grenade_search_run, started(options), handle(yard), 5, out()),
        call!(bolide_grenade_search_run, started(flat), handle(yard), 5, out()),
    ]
}
