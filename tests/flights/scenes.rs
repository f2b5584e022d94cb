//! Scenes, and the three ways to follow a ball in one: to a time, as a line, and a step at a time.

use super::*;
use crate::support::scene::{Course, Scene, added, course_options, quat};
use glam::DQuat;
use std::ptr::{null, null_mut};

const ORIGIN: BolideVec3 = BolideVec3 { x: 0.0, y: 0.0, z: 0.0 };

fn all_engines() -> impl Iterator<Item = (BolidePhysics, BolideBall)> {
    (BOLIDE_ENGINE_IDEAL..=BOLIDE_ENGINE_GODOT_JOLT).map(|engine| (physics(engine), ball(engine)))
}

fn follow(course: &Course, scene: &Scene, physics: &BolidePhysics, ball: &BolideBall, launch: &BolideMotion) {
    ok(unsafe { bolide_course_follow(course.0, scene.0, physics, ball, launch, &course_options(3.0)) });
}

pub fn contacts_of(course: &Course) -> Vec<BolideContact> {
    listed(|contacts, room, count| unsafe { bolide_course_contacts(course.0, contacts, room, count) })
}

/// A floor with walls, and crates and spheres at random.
pub fn yard(rng: &mut Rng) -> Scene {
    let scene = Scene::of_planes(&[(DVec3::Y, 0.0), (DVec3::X, -6.0), (-DVec3::X, -6.0)]);
    for _ in 0..12 {
        let [center, other] = [(); 2].map(|()| rng.vector(5.0).with_y(0.2));
        scene.add_box(center, DVec3::splat(0.5), DQuat::from_scaled_axis(rng.vector(1.0)), null());
        added(|id| unsafe { bolide_scene_add_sphere(scene.0, &narrow(other), 0.4, null(), id) });
    }
    scene
}

pub fn lob(rng: &mut Rng) -> BolideMotion {
    moving(DVec3::Y * 2.0, rng.vector(8.0))
}

#[test]
fn an_ideal_ball_slides_and_rolls_as_the_textbook_says() {
    let physics = physics(BOLIDE_ENGINE_IDEAL);
    let ball = BolideBall { restitution: 0.0, ..ball(physics.engine) };
    // It slides until it has 5/7 of its speed, which takes 2 v / (7 friction g).
    let (floor, sliding) = (Scene::of_planes(&[(DVec3::Y, 0.0)]), 2.0 / (0.5 * 9.81));
    let end = floor.motion(&physics, &ball, &moving(DVec3::Y * 0.1, DVec3::X * 7.0), DVec3::ZERO, 2.0);
    assert!(wide(end.velocity).distance(DVec3::X * 5.0) < 1e-5, "{end:?}");
    assert!(
        wide(end.position).distance(DVec3::new(6.0 * sliding + 5.0 * (2.0 - sliding), 0.1, 0.0)) < 1e-3,
        "{end:?}"
    );
    // On a slope it gains 5/7 of what a body that slides would.
    let (normal, down) = (DVec3::new(0.6, 0.8, 0.0), DVec3::new(0.8, -0.6, 0.0));
    let end =
        Scene::of_planes(&[(normal, -0.1)]).motion(&physics, &ball, &Default::default(), DVec3::ZERO, 2.0);
    assert!(wide(end.position).distance(down * (5.0 / 7.0 * 9.81 * 0.6 * 2.0)) < 1e-3, "{end:?}");
}

#[test]
fn a_ball_comes_to_rest_between_two_or_three_slopes() {
    for (physics, ball) in all_engines() {
        for sides in [2, 3] {
            let turn = |side: u32| {
                DQuat::from_rotation_y(std::f64::consts::TAU * f64::from(side) / f64::from(sides))
            };
            let planes: Vec<_> =
                (0..sides).map(|side| (turn(side) * DVec3::new(0.8, 0.6, 0.0), 0.0)).collect();
            let (scene, course) = (Scene::of_planes(&planes), Course::new());
            let ball = BolideBall { restitution: 0.0, angular_damping: 0.9, ..ball };
            let launch = moving(DVec3::new(0.1, 0.5, 0.0), DVec3::ZERO);
            ok(unsafe {
                bolide_course_follow(course.0, scene.0, &physics, &ball, &launch, &course_options(1e9))
            });
            let end = course.end();
            assert!(end.ending == BOLIDE_LEG_REST && end.motion.velocity == ORIGIN, "{physics:?} {end:?}");
            assert!(
                wide(end.motion.position).distance(DVec3::Y * (0.1 / 0.6)) < 0.035,
                "{physics:?} {end:?}"
            );
        }
    }
}

#[test]
fn every_kind_of_floor_is_the_same_floor_and_has_no_seams() {
    let at = |x: u32, z: u32| narrow(DVec3::new(f64::from(x) * 0.3 - 3.0, 0.0, f64::from(z) * 0.3 - 3.0));
    let cells = (0..60 * 60).flat_map(|cell| {
        [[0, 0], [1, 0], [1, 1], [1, 1], [0, 1], [0, 0]].map(|[x, z]| at(cell % 60 + x, cell / 60 + z))
    });
    // Each triangle has its own vertices. The last ones have no area.
    let vertices: Vec<_> =
        cells.chain([at(11, 11), at(12, 12), at(20, 20), at(15, 15), at(15, 15), at(15, 15)]).collect();
    let corners = [[-9, -1, -9], [0, -5, 0], [40, 0, -9], [-9, 0, 40], [-9, 0, -9], [0, -1, 0]]
        .map(|at| narrow(DVec3::from(at.map(f64::from))));
    let polygon = [[-9.0, 0.0], [1.0, 0.0], [40.0, 0.0], [0.0, -3.0]].map(|[x, y]| BolideVec2 { x, y });
    let scenes = [(); 6].map(|()| Scene::new());
    scenes[0].add_box(-DVec3::Y, DVec3::new(40.0, 1.0, 40.0), DQuat::from_rotation_y(0.3), null());
    scenes[1].add_mesh(&vertices, &(0..vertices.len() as u32).collect::<Vec<_>>(), null());
    unsafe {
        let (heights, scale, no_id) = (vec![0.0; 61 * 61], narrow(DVec3::splat(0.3)), null_mut());
        ok(bolide_scene_add_height_field(
            scenes[2].0,
            0,
            heights.as_ptr(),
            61 * 61,
            61,
            &scale,
            null(),
            0,
            &at(0, 0),
            null(),
            null(),
            no_id,
        ));
        ok(bolide_scene_add_hull(scenes[3].0, corners.as_ptr(), 6, &ORIGIN, null(), null(), no_id));
        ok(bolide_scene_add_polygon(scenes[4].0, polygon.as_ptr(), 4, 0.0, &ORIGIN, null(), null(), no_id));
        ok(bolide_scene_add_segments(scenes[5].0, polygon.as_ptr(), 3, 0.0, &ORIGIN, null(), null(), no_id));
    }
    let (physics, launch) = (physics(BOLIDE_ENGINE_IDEAL), moving(DVec3::Y, DVec3::new(3.0, 1.0, 2.0)));
    let end = |scene: &Scene| {
        wide(scene.motion(&physics, &ball(physics.engine), &launch, DVec3::ZERO, 3.0).position)
    };
    let truth = end(&Scene::of_planes(&[(DVec3::Y, 0.0)]));
    assert!((truth.y - 0.1).abs() < 1e-4 && truth.x > 5.0);
    for (index, scene) in scenes.iter().enumerate() {
        assert!(end(scene).distance(truth) < 1e-3, "{index}: {} {truth}", end(scene));
    }
}

#[test]
fn terrain_has_its_diagonal_and_its_holes() {
    let physics = physics(BOLIDE_ENGINE_IDEAL);
    let ball = BolideBall { radius: 0.0, ..ball(physics.engine) };
    let height = |flags: u32, holes: &[u32]| {
        let (scene, course, heights) = (Scene::new(), Course::new(), [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        let (scale, count) = (narrow(DVec3::new(2.0, 3.0, 4.0)), holes.len() as u32);
        added(|id| unsafe {
            bolide_scene_add_height_field(
                scene.0,
                flags,
                heights.as_ptr(),
                6,
                3,
                &scale,
                holes.as_ptr(),
                count,
                &ORIGIN,
                null(),
                null(),
                id,
            )
        });
        follow(&course, &scene, &physics, &ball, &moving(DVec3::new(3.0, 5.0, 2.0), DVec3::ZERO));
        contacts_of(&course).first().map(|contact| (contact.position.y * 100.0).round())
    };
    assert_eq!(
        [height(0, &[0]), height(BOLIDE_HEIGHTS_OTHER_DIAGONAL, &[]), height(0, &[1])],
        [Some(150.0), Some(0.0), None]
    );
}

#[test]
fn a_contact_that_the_engine_finds_late_is_still_on_the_flight() {
    let (physics, ball, course, scene) =
        (physics(BOLIDE_ENGINE_GODOT), ball(BOLIDE_ENGINE_GODOT), Course::new(), Scene::new());
    added(|id| unsafe { bolide_scene_add_sphere(scene.0, &ORIGIN, 1.5, null(), id) });
    for step in 0..200 {
        follow(
            &course,
            &scene,
            &physics,
            &ball,
            &moving(DVec3::new(0.8, 3.0 + 0.001 * f64::from(step), 0.0), DVec3::NEG_Y * 10.0),
        );
        let touch = contacts_of(&course)[0].position;
        assert!(wide(touch).distance(DVec3::new(0.8, 1.92f64.sqrt(), 0.0)) < 0.005, "{step}: {touch:?}");
    }
}

#[test]
fn a_one_sided_surface_lets_a_ball_up_and_then_holds_it() {
    let physics = physics(BOLIDE_ENGINE_IDEAL);
    let plain = filled(|surface, size| unsafe { bolide_surface_init(surface, size, physics.engine) });
    let (surface, scenes) =
        (&BolideSurface { flags: BOLIDE_SURFACE_ONE_SIDED, ..plain }, [(); 3].map(|()| Scene::new()));
    let corners = [[-1.0, -2.0], [-1.0, 9.0], [9.0, -2.0]].map(|[x, z]| BolideVec3 { x, y: 0.0, z });
    scenes[0].add_mesh(&corners, &[0, 1, 2], surface);
    let (ends, scale, heights) =
        ([-1.0, 1.0].map(|x| BolideVec2 { x, y: 0.0 }), narrow(DVec3::splat(9.0)), [0.0; 4]);
    added(|id| unsafe {
        bolide_scene_add_segments(scenes[1].0, ends.as_ptr(), 2, 0.0, &ORIGIN, null(), surface, id)
    });
    added(|id| unsafe {
        bolide_scene_add_height_field(
            scenes[2].0,
            0,
            heights.as_ptr(),
            4,
            2,
            &scale,
            null(),
            0,
            &corners[0],
            null(),
            surface,
            id,
        )
    });
    for scene in scenes {
        let end = scene.motion(
            &physics,
            &ball(physics.engine),
            &moving(-DVec3::Y, DVec3::Y * 7.0),
            DVec3::ZERO,
            5.0,
        );
        assert!((end.position.y - 0.1).abs() < 1e-3, "{end:?}");
    }
}

#[test]
fn a_line_a_motion_and_a_flown_body_agree() {
    let (mut rng, course, mut body) = (Rng::new(1), Course::new(), null_mut());
    ok(unsafe { bolide_body_new(&mut body) });
    for (physics, ball) in (0..cases(12)).flat_map(|_| all_engines()) {
        let (scene, launch) = (yard(&mut rng), lob(&mut rng));
        follow(&course, &scene, &physics, &ball, &launch);
        let (legs, mut contacts, end) = (legs_of(&course), contacts_of(&course), course.end());
        assert_eq!(end.motion, scene.motion(&physics, &ball, &launch, DVec3::ZERO, 3.0));
        assert!(
            legs.windows(2)
                .all(|pair| pair[0].end_time == pair[1].start_time && pair[0].end.position == pair[1].start)
        );
        assert!(contacts.iter().all(|contact| legs[contact.leg as usize].end.position == contact.position));

        let step = if physics.engine == BOLIDE_ENGINE_IDEAL { 1.0 / 120.0 } else { physics.time_step.into() };
        let sampling = sampling_by(BOLIDE_SAMPLE_TIME, step);
        let dots = listed(|dots, room, count| unsafe {
            bolide_preview_points(&physics, legs.as_ptr(), legs.len() as u32, &sampling, dots, room, count)
        });
        let (mut state, mut far) = (BolideBodyState::default(), 0);
        ok(unsafe { bolide_body_launch(body, &physics, &ball, &launch, null(), 0.0) });
        for index in 1..=(3.0 / step).round() as usize {
            ok(unsafe { bolide_body_step(body, scene.0, &mut state) });
            let off = wide(dots[index.min(dots.len() - 1)]).distance(wide(state.motion.position));
            // In the step of a bounce, the line goes to the touch and the engine's ball may go past it.
            assert!(off < 0.25, "{physics:?} {launch:?} step {index}: {off}");
            far += usize::from(off > 0.0101);
            if state.flags & BOLIDE_BODY_CONTACT != 0 {
                assert!(
                    contacts.iter().any(|contact| contact.position == state.contact.position),
                    "{state:?}"
                );
                contacts.retain(|contact| contact.position != state.contact.position);
            }
        }
        assert!(
            far <= 2 * contacts_of(&course).len(),
            "{far} steps are off the line: {physics:?} {launch:?}"
        );
        assert_eq!(
            (state.motion, state.flags & BOLIDE_BODY_ASLEEP != 0),
            (end.motion, end.ending == BOLIDE_LEG_REST)
        );
    }
    unsafe { bolide_body_free(body) }
}

#[test]
fn casts_give_the_line_that_a_scene_gives() {
    let walls = [(DVec3::Y, 0.0), (-DVec3::X, -4.0), (DVec3::new(0.6, 0.8, 0.0), -2.0)];
    let (mut rng, course, scene) = (Rng::new(2), Course::new(), Scene::of_planes(&walls));
    for (physics, ball) in all_engines() {
        let mut errors: Vec<_> = (0..40)
            .map(|_| {
                let launch = lob(&mut rng);
                ok(unsafe {
                    bolide_course_follow(course.0, null(), &physics, &ball, &launch, &course_options(3.0))
                });
                answer_casts(&course, &ball, &walls);
                wide(course.end().motion.position)
                    .distance(wide(scene.motion(&physics, &ball, &launch, DVec3::ZERO, 3.0).position))
            })
            .collect();
        errors.sort_by(f64::total_cmp);
        assert!(errors[35] < 0.025, "{physics:?} {errors:?}");
    }
}

#[test]
fn surfaces_move_change_and_go() {
    let (physics, ball, scene) = (physics(BOLIDE_ENGINE_PHYSX), ball(BOLIDE_ENGINE_PHYSX), Scene::new());
    let ids: Vec<_> = (0..300)
        .map(|x| scene.add_box(DVec3::X * f64::from(x * 3), DVec3::ONE, DQuat::IDENTITY, null()))
        .collect();
    let (course, drop) = (Course::new(), moving(DVec3::new(30.0, 4.0, 0.0), DVec3::ZERO));
    let first = |ball: &BolideBall| {
        follow(&course, &scene, &physics, ball, &drop);
        contacts_of(&course).first().map(|contact| (contact.surface, (contact.position.y * 1000.0).round()))
    };
    assert_eq!(first(&ball), Some((ids[10], 1100.0)));
    let tilted = quat(DQuat::from_rotation_z(std::f64::consts::FRAC_PI_3));
    ok(unsafe { bolide_scene_move(scene.0, ids[200], &narrow(DVec3::new(30.0, 1.0, 0.0)), &tilted) });
    assert_eq!(first(&ball), Some((ids[200], 2270.0)));
    let on_layer_2 = BolideSurface {
        layers: 2,
        ..filled(|surface, size| unsafe { bolide_surface_init(surface, size, physics.engine) })
    };
    ok(unsafe { bolide_scene_set_surface(scene.0, ids[200], &on_layer_2) });
    assert_eq!(first(&BolideBall { ignored_layers: 2, ..ball }), Some((ids[10], 1100.0)));
    [10, 200].into_iter().for_each(|index| ok(unsafe { bolide_scene_remove(scene.0, ids[index]) }));
    assert_eq!(first(&ball), None);
    assert!(!ids.contains(&scene.add_box(DVec3::ZERO, DVec3::ONE, DQuat::IDENTITY, null())));
}

#[test]
fn a_sleeping_body_follows_its_floor_and_is_refused_inside_a_solid() {
    let mut body = null_mut();
    ok(unsafe { bolide_body_new(&mut body) });
    for (physics, ball) in all_engines() {
        let scene = Scene::new();
        let floor = scene.add_box(DVec3::NEG_Y * 0.1, DVec3::new(9.0, 0.1, 9.0), DQuat::IDENTITY, null());
        let ball = BolideBall { restitution: 0.0, ..ball };
        ok(unsafe {
            bolide_body_launch(body, &physics, &ball, &moving(DVec3::Y * 0.1, DVec3::ZERO), null(), 0.0)
        });
        let step = || answer(|state| unsafe { bolide_body_step(body, scene.0, state) });
        let wait = || [(); 200].map(|()| step().unwrap())[199];
        let lift = |top: f64| {
            ok(unsafe { bolide_scene_move(scene.0, floor, &narrow(DVec3::Y * (top - 0.1)), null()) })
        };
        assert_eq!(wait().flags, BOLIDE_BODY_ASLEEP);
        for height in 1..=200 {
            lift(0.005 * f64::from(height));
            step();
        }
        assert!((wait().motion.position.y - 1.1).abs() < 0.021, "{physics:?}");
        lift(0.96);
        assert!((wait().motion.position.y - 1.06).abs() < 0.021, "{physics:?}");
        let lid = scene.add_box(DVec3::Y, DVec3::ONE, DQuat::IDENTITY, null());
        assert!(step().is_none());
        [lid, floor].into_iter().for_each(|id| ok(unsafe { bolide_scene_remove(scene.0, id) }));
        assert!(wait().motion.position.y < -4.0);
    }
    unsafe { bolide_body_free(body) }
}

#[test]
fn the_order_in_which_surfaces_were_moved_changes_nothing() {
    let (scene, center) =
        (Scene::new(), |tile: u32| DVec3::new((tile % 24).into(), 0.0, (tile / 24).into()) * 0.125 - 0.75);
    (0..288).for_each(|tile| _ = scene.add_box(center(tile), DVec3::splat(0.0625), DQuat::IDENTITY, null()));
    let ends = || {
        let launches =
            (0..6).map(|index| moving(DVec3::Y * f64::from(index) / 4.0, DVec3::X * f64::from(index) / 4.0));
        let throws = all_engines().flat_map(|engine| launches.clone().map(move |launch| (engine, launch)));
        let end = |((physics, ball), launch)| {
            scene.motion(&physics, &BolideBall { radius: 0.5, ..ball }, &launch, DVec3::ZERO, 1.5)
        };
        throws.map(end).collect::<Vec<_>>()
    };
    let before = ends();
    (0..288)
        .rev()
        .for_each(|tile| ok(unsafe { bolide_scene_move(scene.0, tile + 1, &narrow(center(tile)), null()) }));
    assert_eq!(ends(), before);
}

#[test]
fn casts_find_the_ground_that_a_ball_is_launched_on() {
    let course = Course::new();
    for ((physics, ball), height) in all_engines().flat_map(|engine| [(engine, 0.1), (engine, 0.08)]) {
        let launch = moving(DVec3::Y * height, DVec3::X * 3.0);
        ok(unsafe { bolide_course_follow(course.0, null(), &physics, &ball, &launch, &course_options(3.0)) });
        answer_casts(&course, &ball, &[(DVec3::Y, 0.0)]);
        let end = course.end().motion.position;
        assert!((end.y - 0.1).abs() < 0.011 && end.x > 3.0, "{physics:?} {end:?}");
    }
}

#[test]
fn a_ball_that_starts_partly_in_a_wall_comes_out_and_one_inside_is_refused() {
    let (polygon, scene) = (
        [[9.0, -1.0], [12.0, -1.0], [12.0, 1.0], [9.0, 1.0]].map(|[x, y]| BolideVec2 { x, y }),
        Scene::new(),
    );
    scene.add_box(DVec3::ZERO, DVec3::ONE, DQuat::IDENTITY, null());
    added(|id| unsafe {
        bolide_scene_add_polygon(scene.0, polygon.as_ptr(), 4, 0.0, &ORIGIN, null(), null(), id)
    });
    for (physics, ball) in all_engines() {
        let end = scene.motion(&physics, &ball, &moving(DVec3::Y * 1.01, DVec3::ZERO), DVec3::ZERO, 2.0);
        assert!((1.079..1.111).contains(&end.position.y), "{physics:?} {end:?}");
        for (x, id) in [(0.5, 1), (10.0, 2)] {
            let launch = moving(DVec3::X * x, DVec3::Y);
            assert!(
                answer(|end| unsafe {
                    bolide_scene_motion(scene.0, &physics, &ball, &launch, null(), 1.0, end)
                })
                .is_none()
            );
            assert!(last_error().ends_with(&format!("inside the scene's surface {id}")));
        }
    }
}

#[test]
fn a_warm_course_allocates_nothing_and_threads_share_a_scene() {
    let (physics, ball, mut rng) = (physics(BOLIDE_ENGINE_BOX2D_3), ball(BOLIDE_ENGINE_BOX2D_3), Rng::new(3));
    let (scene, launch, course) = (yard(&mut rng), lob(&mut rng), Course::new());
    follow(&course, &scene, &physics, &ball, &launch);
    assert_eq!(allocations(|| follow(&course, &scene, &physics, &ball, &launch)), 0);
    let alone = course.end().motion;
    std::thread::scope(|threads| {
        for _ in 0..4 {
            threads.spawn(|| assert_eq!(scene.motion(&physics, &ball, &launch, DVec3::ZERO, 3.0), alone));
        }
    });
}

#[test]
fn a_line_that_never_ends_stops_at_its_limit() {
    let (scene, course) = (Scene::of_planes(&[(DVec3::X, -1.0), (-DVec3::X, -1.0)]), Course::new());
    let physics = BolidePhysics { gravity: ORIGIN, ..physics(BOLIDE_ENGINE_PHYSX) };
    let (ball, launch) =
        (BolideBall { restitution: 1.0, ..ball(physics.engine) }, moving(DVec3::ZERO, DVec3::X * 20.0));
    ok(unsafe { bolide_course_follow(course.0, scene.0, &physics, &ball, &launch, &course_options(1e9)) });
    assert!(course.end().ending == BOLIDE_LEG_STOP && (4000..=4096).contains(&legs_of(&course).len()));
}
