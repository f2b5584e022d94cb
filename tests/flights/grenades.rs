//! The search for a throw that goes off out of sight.

use super::*;
use glam::DQuat;
use std::ptr::{null, null_mut};
use support::scene::Scene;

/// A yard, with a roofed room whose only door is in the wall that faces the thrower.
fn yard() -> Scene {
    let scene = Scene::of_planes(&[(DVec3::Y, 0.0)]);
    for (center, half_size) in [
        ([8.0, 1.5, 3.0], [0.2, 1.5, 2.0]),
        ([8.0, 1.5, -3.0], [0.2, 1.5, 2.0]),
        ([14.0, 1.5, 0.0], [0.2, 1.5, 5.0]),
        ([11.0, 1.5, 5.0], [3.0, 1.5, 0.2]),
        ([11.0, 1.5, -5.0], [3.0, 1.5, 0.2]),
        ([11.0, 3.2, 0.0], [3.2, 0.2, 5.2]),
    ] {
        scene.add_box(center.into(), half_size.into(), DQuat::IDENTITY, null());
    }
    scene
}

/// Runs a search to its end, `each` throws at a time.
fn search(
    scene: &Scene,
    physics: &BolidePhysics,
    problem: &BolideAim,
    options: BolideGrenadeOptions,
    each: u32,
) -> BolideGrenade {
    let (mut search, mut best, ball) = (null_mut(), BolideGrenade::default(), ball(physics.engine));
    ok(unsafe { bolide_grenade_search_new(&mut search) });
    let run = || {
        ok(unsafe { bolide_grenade_search_start(search, physics, &ball, problem, &options) });
        while best.flags & BOLIDE_GRENADE_DONE == 0 {
            let before = best.throws;
            ok(unsafe { bolide_grenade_search_run(search, scene.0, each, &mut best) });
            assert!(best.throws <= before + each && best.throws <= options.max_throws);
        }
    };
    assert_eq!(allocations(run), 0);
    unsafe { bolide_grenade_search_free(search) };
    let launch = BolideMotion { velocity: best.velocity, ..problem.muzzle };
    assert_eq!(scene.motion(physics, &ball, &launch, DVec3::ZERO, options.fuse_time).position, best.position);
    assert!(wide(best.velocity).length() <= options.max_speed.into());
    best
}

fn defaults() -> BolideGrenadeOptions {
    filled(|options, size| unsafe { bolide_grenade_options_init(options, size) })
}

#[test]
fn a_grenade_gets_to_where_a_known_one_went_off_out_of_sight() {
    let (mut rng, scene, mut near, mut throws) = (Rng::new(1), yard(), 0, 0);
    let hand = DVec3::new(0.0, 1.5, -2.0);
    for _ in 0..cases(20) {
        let physics = physics(rng.pick(&[BOLIDE_ENGINE_PHYSX, BOLIDE_ENGINE_GODOT_JOLT]));
        let end = |_| {
            let velocity = (DVec3::new(8.0, 1.0, 2.0) + rng.vector(1.5)).normalize() * rng.between(8.0, 15.0);
            wide(
                scene
                    .motion(&physics, &ball(physics.engine), &moving(hand, velocity), DVec3::ZERO, 3.0)
                    .position,
            )
        };
        // It is in the room, and the line to it meets the wall beside the door.
        let is_hidden =
            |end: &DVec3| end.x > 8.3 && end.y < 3.0 && hand.lerp(*end, 8.0 / end.x).z.abs() > 1.2;
        let target = (0..).map(end).find(is_hidden).unwrap();
        let best = search(
            &scene,
            &physics,
            &aim(moving(hand, DVec3::ZERO), moving(target, DVec3::ZERO)),
            defaults(),
            50,
        );
        assert!((wide(best.position).distance(target) - f64::from(best.gap)).abs() < 1e-4);
        assert_eq!(
            best.flags & BOLIDE_GRENADE_NEAR_ENOUGH != 0,
            best.gap <= 0.5 && best.flags & BOLIDE_GRENADE_COVERED == 0
        );
        (near, throws) =
            (near + u64::from(best.flags & BOLIDE_GRENADE_NEAR_ENOUGH != 0), throws + best.throws);
    }
    println!(
        "{near} of {} are within 0.5, after {} throws on average",
        cases(20),
        u64::from(throws) / cases(20)
    );
    assert!(near >= cases(17));
}

#[test]
fn the_budget_of_a_frame_changes_nothing_but_the_wait() {
    let (scene, physics) = (yard(), physics(BOLIDE_ENGINE_PHYSX));
    let problem = aim(moving(DVec3::Y * 1.5, DVec3::ZERO), moving(DVec3::new(12.0, 2.5, 0.0), DVec3::ZERO));
    let options = BolideGrenadeOptions {
        max_throws: 150,
        near_enough: 0.0,
        plane_normal: narrow(DVec3::Z),
        ..defaults()
    };
    let [slowly, at_once] = [7, 1000].map(|each| search(&scene, &physics, &problem, options, each));
    assert!(slowly == at_once && slowly.throws == 150 && slowly.velocity.z == 0.0, "{slowly:?}");
}
