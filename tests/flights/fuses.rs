//! A body whose fuse ends its flight.

use super::scenes::{lob, yard};
use super::*;
use crate::support::scene::{Scene, course_options};
use std::ptr::null;

#[test]
fn a_body_goes_off_where_its_line_ends_also_within_a_step() {
    let (mut rng, mut body, course) = (Rng::new(5), std::ptr::null_mut(), Course::new());
    ok(unsafe { bolide_body_new(&mut body) });
    for (_, engine) in ENGINES.repeat(4) {
        let (physics, ball, scene, launch) = (physics(engine), ball(engine), yard(&mut rng), lob(&mut rng));
        let (fuse_time, mut state) = (rng.between(0.001, 3.0) as f32, BolideBodyState::default());
        ok(unsafe {
            bolide_course_follow(course.0, scene.0, &physics, &ball, &launch, &course_options(fuse_time))
        });
        ok(unsafe { bolide_body_launch(body, &physics, &ball, &launch, null(), fuse_time) });
        for _ in 0..400 {
            ok(unsafe { bolide_body_step(body, scene.0, &mut state) });
            assert_eq!(state.flags & BOLIDE_BODY_FUSE_ENDED != 0, state.time == fuse_time, "{state:?}");
        }
        assert_eq!(
            (state.time, state.motion, state.flags & BOLIDE_BODY_CONTACT),
            (fuse_time, course.end().motion, 0)
        );
    }
    unsafe { bolide_body_free(body) }
}

#[test]
fn a_body_touches_nothing_after_its_fuse() {
    let (floor, mut body) = (Scene::of_planes(&[(DVec3::Y, 0.0)]), std::ptr::null_mut());
    ok(unsafe { bolide_body_new(&mut body) });
    for (_, engine) in ENGINES {
        let (physics, ball, drop) = (physics(engine), ball(engine), moving(DVec3::Y, DVec3::ZERO));
        let first_contact = |fuse_time: f32| {
            ok(unsafe { bolide_body_launch(body, &physics, &ball, &drop, null(), fuse_time) });
            let mut states =
                (0..100).map(|_| answer(|state| unsafe { bolide_body_step(body, floor.0, state) }).unwrap());
            states.find(|state| state.flags & BOLIDE_BODY_CONTACT != 0).map(|state| state.contact.time)
        };
        let time = first_contact(0.0).unwrap();
        assert!(first_contact(time - 1e-4).is_none() && first_contact(time + 0.05) == Some(time), "{engine}");
    }
    unsafe { bolide_body_free(body) }
}
