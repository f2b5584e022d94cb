//! Domes, the fine levels of detail and slabs.

use crate::calls::*;
use crate::shapes::*;
use crate::support::allocations::allocations;
use crate::support::*;
use bolide::*;
use glam::{DVec2, Vec2, Vec3};

const PLANES: [(u32, Vec3); 3] =
    [(BOLIDE_PLANE_XY, Vec3::Z), (BOLIDE_PLANE_XY_BACK, Vec3::NEG_Z), (BOLIDE_PLANE_XZ, Vec3::Y)];

fn bitten(rock: &Ring) -> Ring {
    let holed = carve(rock, &circle(DVec2::ZERO, 1.0), 0).0.remove(0).0;
    carve(&holed, &circle(wide2(rock[0]), 2.0), 0).0.remove(0).0
}

/// Checks normals and tangents against a paraboloid of this slope at this radius.
fn check_dome(mesh: &Drawn, front: Vec3, slope: f32, radius: f32) {
    for ((&position, &normal), tangent) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.tangents) {
        assert!(
            normal.distance((front + position * slope / radius).normalize()) < 1e-5,
            "{normal} at {position}"
        );
        assert!(tangent.truncate().is_normalized() && tangent.truncate().dot(normal).abs() < 1e-6);
    }
}

#[test]
fn a_carved_rock_keeps_its_parents_dome_and_texture() {
    let rock = sized_outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0, 10.0);
    let (carved, batch) = (bitten(&rock), Batch::new(0));
    let uv_circle = BolideUvCircle { radius: 10.0, ..Default::default() };
    let shape = batch.add_outline(&carved, Some(&uv_circle));
    for (plane, front) in PLANES {
        let look =
            BolideOutlineMeshOptions { plane, dome: 1.5, ..defaults(bolide_outline_mesh_options_init) };
        check_dome(&outline_mesh(&rock, &look), front, 1.5, 10.0);
        let single = outline_mesh(&carved, &BolideOutlineMeshOptions { uv_circle, ..look });
        check_dome(&single, front, 1.5, 10.0);

        let camera = BolideBatchCamera {
            plane,
            dome: 1.5,
            pixels_per_unit: 50.0,
            ..defaults(bolide_batch_camera_init)
        };
        let turned = BolideBatchRock { seed: 1, rotation: 2.0, ..Default::default() };
        let drawn =
            batch.draw(&camera, &[BolideBatchRock { shape, radius: measure(&carved).radius, ..turned }]);
        check_dome(&drawn, front, 1.5, 10.0);
        assert!(drawn.uvs.iter().zip(&single.uvs).all(|(a, b)| a.distance(*b) < 1e-6));
        check_dome(
            &batch.draw(&camera, &[BolideBatchRock { shape: 2, radius: 10.0, ..turned }]),
            front,
            1.5,
            10.0,
        );
    }
}

#[test]
fn the_fine_levels_add_points_and_keep_the_rock() {
    let mut rng = Rng::new(1);
    for case in 0..cases(150) {
        let (style, seed) = (if case % 2 == 0 { rng.style() } else { style(rng.pick(&PRESETS)) }, rng.bits());
        let [full, fine, finest] = [BOLIDE_LOD_FULL, BOLIDE_LOD_FINE, BOLIDE_LOD_FINEST]
            .map(|lod| sized_outline(&style, seed, lod, 7.0));
        assert!(fine.len() == 4 * full.len() && (2049..=4096).contains(&finest.len()));
        assert!(
            fine.iter().step_by(4).eq(&full) && finest.iter().step_by(finest.len() / fine.len()).eq(&fine)
        );
        // It goes round the centre without turning back, and within the full outline's radii.
        assert!(edges(&finest).all(|[a, b]| a.perp_dot(b) > 0.0), "seed {seed} of {style:?}");
        let least = full.iter().map(|&point| wide2(point).length()).fold(f64::MAX, f64::min);
        assert!(finest.iter().all(|&point| (0.999_999 * least..=7.0).contains(&wide2(point).length())));
        assert!((area(&finest) / area(&full) - 1.0).abs() < 0.02);
        if style.grain > 0.01 && case % 2 == 1 {
            assert!(
                (0.01..0.1).contains(&fine.iter().map(|&point| gap(&full, wide2(point))).fold(0.0, f64::max))
            );
        }
    }
}

#[test]
fn a_ball_gets_rounder() {
    let ball = BolideAsteroidStyle {
        roughness: 0.0,
        lobes: 0.0,
        max_aspect: 1.01,
        min_aspect: 1.01,
        ..style(BOLIDE_ASTEROID_SMOOTH)
    };
    let sharpest = |lod: u32| {
        let sides: Vec<DVec2> = edges(&sized_outline(&ball, 1, lod, 1.0)).map(|[a, b]| b - a).collect();
        let mut turns: Vec<f64> = sides.windows(2).map(|pair| pair[0].angle_to(pair[1]).abs()).collect();
        turns.sort_by(f64::total_cmp);
        turns[turns.len() * 9 / 10]
    };
    assert!(sharpest(BOLIDE_LOD_FINE) < 0.3 * sharpest(BOLIDE_LOD_FULL));
}

#[test]
fn a_batch_gives_a_rock_more_outline_as_the_camera_nears() {
    let (batch, rocky) = (Batch::new(1 << 16), style(BOLIDE_ASTEROID_ROCKY));
    let rock = BolideBatchRock { shape: BOLIDE_ASTEROID_ROCKY, seed: 5, radius: 2.0, ..Default::default() };
    let camera = |pixels: f32| BolideBatchCamera {
        pixels_per_unit: pixels / 2.0,
        ..defaults(bolide_batch_camera_init)
    };
    for (pixels, lod) in [
        (200.0, BOLIDE_LOD_FULL),
        (210.0, BOLIDE_LOD_FINE),
        (180.0, BOLIDE_LOD_FINE),
        (900.0, BOLIDE_LOD_FINEST),
    ] {
        let (drawn, outline) = (batch.draw(&camera(pixels), &[rock]), sized_outline(&rocky, 5, lod, 2.0));
        assert!(
            drawn
                .positions
                .iter()
                .map(|point| point.truncate())
                .eq(outline.iter().map(|&point| point.into()).chain([Vec2::ZERO]))
        );
        assert!((drawn.areas().sum::<f64>() / area(&outline) - 1.0).abs() < 1e-9 && batch.stats().full == 1);
        let stroked = batch.draw(&BolideBatchCamera { stroke_pixels: 1.0, ..camera(pixels) }, &[rock]);
        assert!(stroked.positions.len() >= 2 * outline.len() + 2);

        let look = defaults(bolide_outline_mesh_options_init);
        let single = Drawn::by(|mesh| unsafe { bolide_asteroid_mesh(&rocky, 5, lod, &look, mesh) });
        assert!(
            single.indices == drawn.indices
                && single.uvs.iter().zip(&drawn.uvs).all(|(a, b)| a.distance(*b) < 1e-6)
        );
    }
    let mut positions = vec![Vec3::ZERO; 4097];
    let mut mesh = BolideMesh {
        positions: positions.as_mut_ptr().cast(),
        vertex_capacity: 4097,
        index_capacity: 3 * 4096,
        ..defaults(bolide_mesh_init)
    };
    let near = camera(900.0);
    assert_eq!(allocations(|| ok(batch.try_draw(&near, &[rock], &mut mesh))), 0);
    ok(unsafe { bolide_batch_limit_lod(batch.0, rock.shape, BOLIDE_LOD_FULL) });
    assert_eq!(batch.draw(&near, &[rock]).positions.len(), 129);
}

#[test]
fn a_slab_is_closed_and_faces_out() {
    let carved = bitten(&sized_outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0, 10.0));
    for (plane, front) in PLANES {
        let look =
            BolideOutlineMeshOptions { plane, thickness: 3.0, ..defaults(bolide_outline_mesh_options_init) };
        let slab = outline_mesh(&carved, &look);
        assert!(
            slab.areas().all(|area| area > 0.0)
                && slab.positions.iter().all(|point| point.dot(front).abs() == 1.5)
        );
        let triangles = slab
            .indices
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|at| slab.positions[at as usize].as_dvec3()));
        let volume: f64 = triangles.clone().map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((volume / (3.0 * area(&carved)) - 1.0).abs() < 1e-9);
        let sides: Vec<_> = triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
        assert!(sides.iter().all(|&[a, b]| sides.contains(&[b, a])));
    }
}
