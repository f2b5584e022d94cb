use super::flights::launch;
use super::*;
use crate::support::physics;
use std::ptr::{null, null_mut};

pub fn calls() -> Vec<Call> {
    [shapes(), balls(), courses()].into_iter().flatten().collect()
}

/// The ground, and a crate where the ball lands.
pub fn yard() -> *mut BolideScene {
    let (scene, ground) = (
        made(|scene| unsafe { bolide_scene_new(scene) }),
        BolidePlane { point: v3(0.0, 0.0, 0.0), normal: v3(0.0, 1.0, 0.0) },
    );
    ok(unsafe { bolide_scene_add_plane(scene, &ground, null(), null_mut()) });
    ok(unsafe {
        bolide_scene_add_box(scene, &v3(5.0, 0.0, 12.0), &v3(1.0, 1.0, 1.0), null(), null(), null_mut())
    });
    scene
}

fn shapes() -> Vec<Call> {
    let (scene, at, id) = (|| handle(yard), || one(v3(1.0, 2.0, 3.0)), || out().optional());
    let turn = || one(BolideQuat { x: 0.5, y: 0.5, z: 0.5, w: 0.5 }).optional();
    let surface = || one(preset(bolide_surface_init, BOLIDE_ENGINE_JOLT)).optional();
    let points = || many(&[v3(1.0, 0.5, 0.25), v3(2.0, 0.5, 1.0), v3(0.5, 1.0, 3.0)]);
    let flat = || many(&[v2(1.0, 0.5), v2(2.0, 0.25), v2(0.5, 3.0)]);
    let plane = BolidePlane { point: v3(1.0, 2.0, 3.0), normal: v3(1.0, 1.0, 0.5) };
    let (heights, holes) = (many(&[1f32, 2.0, 0.5, 3.0]), many(&[1u32]));
    vec![
        call!(bolide_surface_init, out(), size::<BolideSurface>(), BOLIDE_ENGINE_PHYSX),
        call!(bolide_scene_new, out()),
        call!(bolide_scene_free, scene().optional()),
        call!(bolide_scene_move, scene(), 2, at(), turn()),
        call!(bolide_scene_set_surface, scene(), 2, surface()),
        call!(bolide_scene_remove, scene(), 2),
        call!(bolide_scene_add_plane, scene(), one(plane), surface(), id()),
        call!(bolide_scene_add_box, scene(), at(), at(), turn(), surface(), id()),
        call!(bolide_scene_add_sphere, scene(), at(), 1f32, surface(), id()),
        call!(bolide_scene_add_capsule, scene(), at(), 1f32, 1f32, turn(), surface(), id()),
        call!(
            bolide_scene_add_hull,
            scene(),
            points().at_most(BOLIDE_HULL_MAX_POINTS),
            3,
            at(),
            turn(),
            surface(),
            id()
        ),
        call!(
            bolide_scene_add_mesh,
            scene(),
            points(),
            3,
            many(&[0u32, 1, 2]),
            3,
            at(),
            turn(),
            surface(),
            id()
        ),
        call!(
            bolide_scene_add_height_field,
            scene(),
            0,
            heights,
            6,
            3,
            at(),
            holes,
            1,
            at(),
            turn(),
            surface(),
            id()
        ),
        call!(bolide_scene_add_cylinder, scene(), at(), 1f32, 1f32, turn(), surface(), id()),
        call!(bolide_scene_add_circle, scene(), at(), 1f32, surface(), id()),
        call!(
            bolide_scene_add_segments,
            scene(),
            flat().at_most(BOLIDE_MAX_HEAVY_COUNT),
            3,
            0.5f32,
            at(),
            turn(),
            surface(),
            id()
        ),
        call!(bolide_scene_add_polygon, scene(), flat(), 3, 0.5f32, at(), turn(), surface(), id()),
    ]
}

fn balls() -> Vec<Call> {
    let (spin, empty) =
        (|| one(v3(1.0, 2.0, 3.0)).optional(), || made(|body| unsafe { bolide_body_new(body) }));
    let (physx, ball) = (physics(BOLIDE_ENGINE_PHYSX), preset(bolide_ball_init, BOLIDE_ENGINE_PHYSX));
    let launched = move || {
        let body = empty();
        ok(unsafe { bolide_body_launch(body, &physx, &ball, &launch(), null(), 1.0) });
        body
    };
    let mut calls = vec![
        call!(bolide_body_new, out()),
        call!(bolide_body_free, handle(launched).optional()),
        call!(bolide_body_launch, handle(empty), one(physx), one(ball), one(launch()), spin(), 1f32),
        call!(bolide_body_step, handle(launched), handle(yard), out()),
        call!(bolide_body_copy, handle(empty), handle(launched)),
    ];
    // Each engine has its own solver.
    let low = BolideMotion { position: v3(0.5, 0.25, 0.25), velocity: v3(3.0, -6.0, 8.0) };
    for engine in BOLIDE_ENGINE_IDEAL..=BOLIDE_ENGINE_RAPIER {
        let (physics, ball) = (one(physics(engine)), one(preset(bolide_ball_init, engine)));
        calls.push(call!(bolide_scene_motion, handle(yard), physics, ball, one(low), spin(), 0.1f32, out()));
    }
    calls
}

fn courses() -> Vec<Call> {
    let (physics, ball) = (physics(BOLIDE_ENGINE_PHYSX), preset(bolide_ball_init, BOLIDE_ENGINE_PHYSX));
    let setup = BolideThrow { muzzle: launch(), eye: v3(0.0, 1.8, 0.0), ..defaults(bolide_throw_init) };
    let options = BolideCourseOptions { tolerance: 0.05, ..defaults(bolide_course_options_init) };
    let hit = BolideCastHit {
        fraction: 0.5,
        normal: v3(0.0, 1.0, 0.0),
        restitution: 0.5,
        friction: 0.5,
        ..Default::default()
    };
    let (empty, scene) = (|| made(|course| unsafe { bolide_course_new(course) }), || handle(yard).optional());
    let done = move || {
        let (course, scene) = (empty(), yard());
        ok(unsafe { bolide_course_throw(course, scene, &physics, &ball, &setup, &options) });
        unsafe { bolide_scene_free(scene) };
        course
    };
    // A throw after so many casts, of which the tenth hits.
    let after = move |casts: u32| {
        handle(move || unsafe {
            let course = empty();
            ok(bolide_course_throw(course, null(), &physics, &ball, &setup, &options));
            for cast in 1..=casts {
                made(|cast| bolide_course_next(course, cast));
                if cast == 10 {
                    ok(bolide_course_hit(course, &hit));
                }
            }
            course
        })
    };
    vec![
        call!(bolide_course_options_init, out(), size::<BolideCourseOptions>()),
        call!(bolide_course_new, out()),
        call!(bolide_course_free, after(3).optional()),
        call!(
            bolide_course_follow,
            handle(empty),
            scene(),
            one(physics),
            one(ball),
            one(launch()),
            one(options)
        ),
        call!(bolide_course_throw, handle(empty), scene(), one(physics), one(ball), one(setup), one(options)),
        call!(bolide_course_next, after(2), out()),
        call!(bolide_course_next, after(10), out()),
        call!(bolide_course_hit, after(3), one(hit)),
        call!(bolide_course_legs, handle(done), out(), 8, out()),
        call!(bolide_course_contacts, handle(done), out(), 8, out()),
        call!(bolide_course_end, handle(done), out()),
        call!(bolide_course_landing, handle(done), out()),
    ]
}
