//! What is drawn, against the field's own queries.

use crate::eye::*;
use crate::support::*;
use bolide::*;
use glam::{DMat4, DQuat, DVec3, Mat4, Quat, Vec3};

fn wide_quat(BolideQuat { x, y, z, w }: BolideQuat) -> DQuat {
    Quat::from_xyzw(x, y, z, w).as_dquat()
}

#[test]
fn each_rock_in_view_has_one_transform_that_matches_a_slow_one() {
    let mut eye = Eye::new("rocky", 30_000);
    let turn = DQuat::from_xyzw(0.1, -0.5, 0.3, 0.8).normalize();
    let [x, y, z, w] = turn.as_quat().to_array();
    let scene = DMat4::from_scale_rotation_translation(DVec3::splat(0.5), turn, DVec3::new(7.0, 8.0, 9.0));
    (eye.camera.scene_rotation, eye.camera.scene_scale) = (BolideQuat { x, y, z, w }, 0.5);
    (eye.camera.scene_position, eye.camera.forward) =
        (Vec3::new(7.0, 8.0, 9.0).into(), Vec3::new(1.0, 2.0, 0.3).into());
    for (time, step) in [(0.0, 0.0), (63.9, 170.0), (-1e9, 0.0), (3e9 + 17.25, 900.0)] {
        eye.fly(DVec3::new(step, step, 0.0));
        (eye.camera.time, eye.camera.origin) = (time, point(place(eye.camera.position) + 50.0));
        eye.settle();
        let drawn: Vec<_> = eye.drawn().map(|(group, matrix)| (*group, matrix.as_dmat4())).collect();
        let (mut shown, mut whole) = (0, 0);
        for rock in eye.rocks(BOLIDE_VOLUME_FRUSTUM, 1600.0) {
            let (axis, rate) = wide(rock.spin).normalize_and_length();
            let (rotation, radius) = (
                DQuat::from_axis_angle(axis, rate * time) * wide_quat(rock.rotation),
                f64::from(rock.radius),
            );
            let offset = place(rock.position) - place(eye.camera.origin);
            let wanted =
                scene * DMat4::from_scale_rotation_translation(DVec3::splat(radius), rotation, offset);
            let found: Vec<_> =
                drawn.iter().filter(|(_, matrix)| matrix.w_axis.distance(wanted.w_axis) < 1e-3).collect();
            shown += found.len();
            // No band's range is below 0.7 of its rocks' reach, and rocks shrink in the last quarter of it.
            if place(rock.position).distance(place(eye.camera.position))
                < 0.75 * (0.7 * 300.0 * radius).min(1500.0)
            {
                let [(group, matrix)] = found[..] else { panic!("{found:?}") };
                let unturned = DMat4::from_translation(wanted.w_axis.truncate())
                    * DMat4::from_scale(DVec3::splat(0.5 * radius));
                let wanted = if group.kind == BOLIDE_GROUP_DUST { unturned } else { wanted };
                assert!(
                    group.style == rock.style && matrix.abs_diff_eq(wanted, 2e-4 * radius),
                    "{matrix} {wanted}"
                );
                whole += 1;
            }
        }
        assert!(whole > 200 && shown == drawn.len(), "{whole} whole, and {shown} of {} in view", drawn.len());

        let columns = eye.floats.clone();
        eye.draw(BOLIDE_LAYOUT_ROWS);
        let rows = columns.chunks(16).flat_map(|matrix| {
            Mat4::from_cols_slice(matrix).transpose().to_cols_array().into_iter().take(12)
        });
        assert!(rows.eq(eye.floats.iter().copied()));
    }
}

#[test]
fn a_near_rock_has_its_own_shape_in_its_styles_colour() {
    let mut eye = Eye::new("rocky", 100_000);
    eye.camera.max_meshes = 4096;
    eye.settle();
    let mut checked = 0;
    for rock in eye.rocks(BOLIDE_VOLUME_FRUSTUM, 400.0) {
        let gap = place(rock.position).distance(place(eye.camera.position)) as f32 - rock.radius;
        if rock.radius * eye.focal() / gap > 33.0 {
            let ((group, _), mut style) = (eye.at(rock.position).unwrap(), std::mem::MaybeUninit::uninit());
            ok(unsafe {
                bolide_field_style_3d(
                    eye.field,
                    rock.style,
                    style.as_mut_ptr(),
                    size_of::<BolideAsteroid3DStyle>() as u32,
                )
            });
            let wanted = mesh_of(|mesh| unsafe {
                bolide_asteroid3d_mesh(style.as_ptr(), rock.seed, group.detail, mesh)
            });
            let found = eye.mesh(&group);
            assert!(group.kind == BOLIDE_GROUP_OWN && found.0 == wanted.0 && found.2 == wanted.2);
            for (tinted, grey) in found.1.into_iter().zip(wanted.1) {
                let ([red, green, blue, alpha], grey) = (tinted.to_le_bytes(), grey as u8);
                assert!(
                    [red, blue][rock.style as usize] == grey
                        && red.min(blue) == 0
                        && green.abs_diff(grey / 2) <= 1
                        && alpha == 255
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 5, "{checked}");
}

#[test]
fn rocks_within_the_keep_range_are_drawn_out_of_sight_and_small_ones_never() {
    let mut eye = Eye::new("smooth", 100_000);
    (eye.camera.keep_range, eye.camera.min_radius) = (120.0, 2.5);
    eye.settle();
    let around = eye.rocks(BOLIDE_VOLUME_SPHERE, 119.0);
    assert!(around.iter().filter(|rock| rock.radius >= 2.5).count() > 20);
    assert!(around.iter().all(|rock| eye.at(rock.position).is_some() == (rock.radius >= 2.5)));
    assert!(eye.drawn().all(|(_, matrix)| matrix.w_axis.x > 0.0 || matrix.w_axis.length() < 136.0));
}

#[test]
fn a_change_shows_in_the_next_frame() {
    let mut eye = Eye::new("rocky", 5000);
    eye.settle();
    let (here, there) = (point(DVec3::new(FAR + 30.0, 0.0, 0.0)), point(DVec3::new(FAR + 30.0, 9.0, 0.0)));
    let rotation = BolideQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };
    let (rock, mut id) = (
        BolideRock3D { position: here, rotation, radius: 3.0, seed: 9, ..Default::default() },
        Default::default(),
    );
    let sizes = |eye: &mut Eye| {
        eye.frame();
        [here, there]
            .map(|spot| eye.at(spot).map(|(group, matrix)| (group.kind, (matrix.x_axis.x * 100.0).round())))
    };
    ok(unsafe { bolide_field_add_rock_3d(eye.field, &rock, &mut id) });
    assert_eq!(sizes(&mut eye), [Some((BOLIDE_GROUP_OWN, 300.0)), None]);
    ok(unsafe { bolide_field_move_rock_3d(eye.field, &id, &there, &rotation) });
    assert_eq!(sizes(&mut eye), [None, Some((BOLIDE_GROUP_OWN, 300.0))]);
    // Each of these is in another band.
    for radius in [0.75, 20.0, 5.0] {
        ok(unsafe { bolide_field_resize_rock(eye.field, &id, radius) });
        assert_eq!(sizes(&mut eye), [None, Some((BOLIDE_GROUP_OWN, 100.0 * radius))]);
    }
    let before = eye.drawn().count();
    ok(unsafe { bolide_field_destroy_rock(eye.field, &id) });
    assert_eq!((sizes(&mut eye), eye.drawn().count()), ([None; 2], before - 1));
}

#[test]
fn a_saved_rock_that_turns_out_to_have_another_style_is_drawn_once() {
    let folder =
        std::ffi::CString::new(xtask::shell::scratch("views/styles").unwrap().to_str().unwrap()).unwrap();
    let options = BolideFieldOptions { cache_folder: folder.as_ptr(), ..Default::default() };
    let open = |styles: &str| {
        let rocks =
            format!("<rocks min-radius='4' max-radius='9' per-km3='5000'/><sphere x='{FAR}' radius='100'/>");
        let mut eye =
            Eye::of(&format!("<level version='2' dimensions='3'>{styles}{rocks}</level>"), &options);
        eye.camera.keep_range = f32::MAX;
        eye
    };
    let first = open("<style name='a' preset='low-poly'/>");
    let rocks = first.rocks(BOLIDE_VOLUME_SPHERE, 200.0);
    rocks.iter().for_each(|rock| ok(unsafe { bolide_field_set_rock_data(first.field, &rock.id, &1, 1) }));
    ok(unsafe { bolide_field_save(first.field, &mut 0) });

    let mut eye = open("<style name='a' preset='low-poly'/><style name='b' preset='low-poly'/>");
    let styles = |eye: &mut Eye| {
        eye.settle();
        [0, 1].map(|style| eye.drawn().filter(|(group, _)| group.style == style).count())
    };
    assert!(styles(&mut eye)[1] > 0);
    let area = BolideRect { min_x: FAR - 200.0, min_y: -200.0, max_x: FAR + 200.0, max_y: 200.0 };
    ok(unsafe { bolide_field_read_area(eye.field, &area) });
    assert_eq!(styles(&mut eye), [rocks.len(), 0]);
    rocks.iter().for_each(|rock| ok(unsafe { bolide_field_destroy_rock(eye.field, &rock.id) }));
    assert_eq!(styles(&mut eye), [0, 0]);
}
