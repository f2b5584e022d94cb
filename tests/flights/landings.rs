//! Where a first-person throw lands in a scene.

use super::scenes::contacts_of;
use super::*;
use crate::support::scene::{Scene, course_options};
use glam::DQuat;
use std::ptr::null;

#[test]
fn a_throws_impact_is_its_first_contact() {
    let (physics, ball, course) = (physics(BOLIDE_ENGINE_PHYSX), ball(BOLIDE_ENGINE_PHYSX), Course::new());
    let scene = Scene::of_planes(&[(DVec3::Y, -2.0)]);
    let wall = scene.add_box(DVec3::Z * 8.5, DVec3::new(9.0, 9.0, 0.5), DQuat::IDENTITY, null());
    let ahead = BolideThrow {
        muzzle: moving(DVec3::new(0.4, 1.4, 0.5), DVec3::ZERO),
        eye: narrow(DVec3::Y * 1.7),
        ..player()
    };
    let throw = |setup: BolideThrow| {
        ok(unsafe { bolide_course_throw(course.0, scene.0, &physics, &ball, &setup, &course_options(3.0)) });
        answer(|landing| unsafe { bolide_course_landing(course.0, landing) })
    };
    let landing = throw(ahead).unwrap();
    assert!(
        (landing.impact.z - 7.9).abs() < 1e-3
            && landing.apex.z <= 7.9001
            && contacts_of(&course)[0].surface == wall
    );
    let seen = throw(BolideThrow { mode: BOLIDE_THROW_CROSSHAIR, ..ahead }).unwrap();
    assert!(wide(seen.impact).distance(DVec3::new(0.0, 1.7, 7.9)) < 1e-3, "{seen:?}");
    // The floor is 2 m lower than the setup says.
    let short = throw(BolideThrow { speed: 5.0, ..ahead }).unwrap();
    assert!(short.impact.x.abs() < 1e-3 && (short.impact.y + 1.9).abs() < 1e-3, "{short:?}");
    for z in [7.95, 9.5] {
        assert!(throw(BolideThrow { muzzle: moving(DVec3::Z * z, DVec3::ZERO), ..ahead }).is_none());
        assert!(last_error().contains("blocked") && legs_of(&course).is_empty());
    }
}

#[test]
fn a_throw_at_the_crosshair_is_blocked_only_by_what_is_on_its_way() {
    for (_, engine) in ENGINES {
        let (physics, ball, course) = (physics(engine), ball(engine), Course::new());
        let (open, roofed) = (
            Scene::of_planes(&[(DVec3::Y, 0.0)]),
            Scene::of_planes(&[(DVec3::Y, 0.0), (DVec3::NEG_Y, -3.0)]),
        );
        for pitch in [-0.15, -0.3, -0.8, -1.4] {
            let is_blocked = |scene: &Scene, mode: u32| {
                let (muzzle, eye) = (moving(DVec3::new(0.4, 1.4, 0.5), DVec3::ZERO), narrow(DVec3::Y * 1.7));
                let setup = BolideThrow { mode, pitch, muzzle, eye, ..player() };
                ok(unsafe {
                    bolide_course_throw(course.0, scene.0, &physics, &ball, &setup, &course_options(5.0))
                });
                let landing = answer(|landing| unsafe { bolide_course_landing(course.0, landing) });
                landing.unwrap().flags & BOLIDE_LANDING_BLOCKED != 0
            };
            let modes = [BOLIDE_THROW_AHEAD, BOLIDE_THROW_CROSSHAIR, BOLIDE_THROW_CROSSHAIR_HIGH_ARC];
            assert_eq!(modes.map(|mode| is_blocked(&open, mode)), [false; 3], "{engine} {pitch}");
            assert_eq!(modes.map(|mode| is_blocked(&roofed, mode)), [false, false, true], "{engine} {pitch}");
        }
    }
}
