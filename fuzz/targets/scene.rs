//! The input is a scene's surfaces, and balls that are thrown and shot among them. A closed room stands round them.

#![no_main]

use bolide::*;
use bolide_fuzz::*;
use std::ptr::{null, null_mut};

/// Half of the room's side. Its walls have no thickness.
const ROOM: f32 = 16.0;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (input, mut scene, mut course) = (&mut Input(data), null_mut(), null_mut());
    ok!(bolide_scene_new(&mut scene));
    ok!(bolide_course_new(&mut course));
    let side = |corner: u32, bit: u32| if corner & bit == 0 { -ROOM } else { ROOM };
    let corners: Vec<_> =
        (0..8).map(|at| BolideVec3 { x: side(at, 1), y: side(at, 2), z: side(at, 4) }).collect();
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let (indices, origin) = (faces.map(|[a, b, c, d]| [a, b, c, a, c, d]).concat(), BolideVec3::default());
    ok!(bolide_scene_add_mesh(
        scene,
        corners.as_ptr(),
        8,
        indices.as_ptr(),
        36,
        &origin,
        null(),
        null(),
        null_mut()
    ));
    for _ in 0..32 {
        match input.below(5) {
            _ if input.is_empty() => break,
            0 => throw(scene, course, input),
            4 => shoot(scene, input),
            _ => edit(scene, input),
        }
    }
    unsafe { (bolide_scene_free(scene), bolide_course_free(course)) };
});

fn edit(scene: *mut BolideScene, input: &mut Input) {
    let mut surface: BolideSurface = init!(bolide_surface_init, input.below(9));
    surface.flags = input.choice(4);
    input.vary(&mut surface.restitution, 1.0);
    input.vary(&mut surface.friction, 2.0);
    (surface.restitution_combine, surface.friction_combine) = (input.choice(7), input.choice(7));
    let BolideVec3 { x, y, z } = input.vec3(1.0);
    let (at, turn, radius) =
        (&input.vec3(4.0), &BolideQuat { x, y, z, w: input.float(1.0) }, input.size(2.0));
    let (points, id, surface) = (input.several(16, |input| input.vec3(4.0)), 2 + input.below(16), &surface);
    let flat: Vec<_> = points.iter().map(|point| BolideVec2 { x: point.x, y: point.y }).collect();
    let (count, new) = (points.len() as u32, null_mut());
    match input.below(13) {
        0 => call!(bolide_scene_add_plane(
            scene,
            &BolidePlane { point: *at, normal: input.vec3(1.0) },
            surface,
            new
        )),
        1 => {
            let half_size = BolideVec3 { x: radius, y: input.size(4.0), z: input.size(4.0) };
            call!(bolide_scene_add_box(scene, at, &half_size, turn, surface, new))
        }
        2 => call!(bolide_scene_add_capsule(scene, at, input.size(2.0), radius, turn, surface, new)),
        3 => call!(bolide_scene_add_hull(scene, points.as_ptr(), count, at, turn, surface, new)),
        4 => {
            let indices = input.several(24, |input| [(); 3].map(|()| input.choice(count.max(1)))).concat();
            let (indices, index_count) = (indices.as_ptr(), indices.len() as u32);
            call!(bolide_scene_add_mesh(
                scene,
                points.as_ptr(),
                count,
                indices,
                index_count,
                at,
                turn,
                surface,
                new
            ))
        }
        5 => {
            let (columns, rows, flags) = (input.below(8), input.below(8), input.choice(2));
            let heights: Vec<_> = (0..columns * rows).map(|_| input.float(1.0)).collect();
            let (holes, scale) = (
                input.several(4, |input| input.choice(16)),
                BolideVec3 { x: radius, y: 1.0, z: input.size(2.0) },
            );
            let (heights, count, holes, hole_count) =
                (heights.as_ptr(), columns * rows, holes.as_ptr(), holes.len() as u32);
            call!(bolide_scene_add_height_field(
                scene, flags, heights, count, columns, &scale, holes, hole_count, at, turn, surface, new
            ))
        }
        6 => call!(bolide_scene_add_circle(scene, at, radius, surface, new)),
        7 => call!(bolide_scene_add_segments(scene, flat.as_ptr(), count, radius, at, turn, surface, new)),
        8 => call!(bolide_scene_add_polygon(scene, flat.as_ptr(), count, radius, at, turn, surface, new)),
        9 => call!(bolide_scene_move(scene, id, at, turn)),
        11 => call!(bolide_scene_add_cylinder(scene, at, input.size(2.0), radius, turn, surface, new)),
        10 => call!(bolide_scene_set_surface(scene, id, surface)),
        _ => call!(bolide_scene_remove(scene, id)),
    };
}

fn throw(scene: *const BolideScene, course: *mut BolideCourse, input: &mut Input) {
    let engine = input.below(9);
    let (physics, mut ball): (BolidePhysics, BolideBall) =
        (init!(bolide_physics_init, engine), init!(bolide_ball_init, engine));
    ball.flags = input.choice(8);
    for (value, size) in [
        (&mut ball.radius, 1.0),
        (&mut ball.restitution, 1.0),
        (&mut ball.friction, 2.0),
        (&mut ball.inertia, 1.0),
    ] {
        input.vary(value, size);
    }
    let launch = BolideMotion { position: input.vec3(8.0), velocity: input.vec3(64.0) };
    let (fuse_time, spin) = (input.size(2.0).min(4.0), input.vec3(32.0));
    let options = BolideCourseOptions { fuse_time, spin, ..init!(bolide_course_options_init) };
    if call!(bolide_course_follow(course, scene, &physics, &ball, &launch, &options)) != BOLIDE_OK {
        return;
    }
    let Ok(legs) = list(64, |out, room, count| call!(bolide_course_legs(course, out, room, count))) else {
        return;
    };
    let within = |BolideVec3 { x, y, z }, reach: f32| [x, y, z].iter().all(|part| part.abs() <= reach);
    let reach = if within(launch.position, ROOM - 0.01) { ROOM } else { f32::MAX };
    assert!(legs.iter().all(|leg| within(leg.end.position, reach)), "the ball left the room: {legs:?}");
    assert!(legs.is_sorted_by_key(|leg| leg.end_time));
    let (mut end, mut motion) = (BolideCourseEnd::default(), BolideMotion::default());
    if call!(bolide_course_end(course, &mut end)) == BOLIDE_OK && end.ending != BOLIDE_LEG_STOP {
        ok!(bolide_scene_motion(scene, &physics, &ball, &launch, &spin, fuse_time, &mut motion));
        assert_eq!(motion, end.motion);
        let (mut body, mut state) = (null_mut(), BolideBodyState::default());
        ok!(bolide_body_new(&mut body));
        ok!(bolide_body_launch(body, &physics, &ball, &launch, &spin, fuse_time.max(f32::MIN_POSITIVE)));
        while state.flags & BOLIDE_BODY_FUSE_ENDED == 0
            && call!(bolide_body_step(body, scene, &mut state)) == BOLIDE_OK
        {
            assert!(
                within(state.motion.position, reach)
                    && state.contact.time <= fuse_time.max(f32::MIN_POSITIVE),
                "{state:?}"
            );
        }
        unsafe { bolide_body_free(body) }
    }
}

fn shoot(scene: *const BolideScene, input: &mut Input) {
    let physics: BolidePhysics = init!(bolide_physics_init, input.below(9));
    let [muzzle, target] =
        [(); 2].map(|()| BolideMotion { position: input.vec3(8.0), velocity: input.vec3(2.0) });
    let aim = BolideAim { muzzle, target, max_time: 4.0, ..init!(bolide_aim_init) };
    let mut options: BolideShotOptions = init!(bolide_shot_options_init);
    (options.goal, options.flags) = (input.choice(5), input.choice(2));
    input.vary(&mut options.max_speed, 40.0);
    input.vary(&mut options.radius, 1.0);
    input.vary(&mut options.target_radius, 2.0);
    let (mut shot, mut miss, mut report) = Default::default();
    let status = call!(bolide_aim_clear(scene, &physics, &aim, &options, &mut shot, &mut report));
    assert_eq!(status == BOLIDE_NO_SOLUTION, report.reason != BOLIDE_REASON_NONE, "{report:?}");
    if status == BOLIDE_OK {
        call!(bolide_aim_spread(
            scene,
            &physics,
            &aim,
            &options,
            &shot,
            input.size(2.0),
            null(),
            input.seed(),
            &mut miss
        ));
        assert!(
            [shot, miss].iter().all(|it| is_finite(it.velocity) && is_finite(it.impact)),
            "{shot:?} {miss:?}"
        );
    }
}
