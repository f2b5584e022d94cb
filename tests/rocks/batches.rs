use crate::calls::*;
use crate::shapes::*;
use crate::support::allocations::{allocations, live_bytes};
use crate::support::*;
use bolide::*;
use glam::{DVec2, Vec2};

fn camera(pixels_per_unit: f32) -> BolideBatchCamera {
    BolideBatchCamera { pixels_per_unit, ..defaults(bolide_batch_camera_init) }
}

/// Rocks of the three presets, at every level for one pixel a unit.
fn scatter(rng: &mut Rng, count: usize) -> Vec<BolideBatchRock> {
    let mut rock = || BolideBatchRock {
        seed: rng.bits(),
        position: narrow2(rng.vector(500.0).truncate()),
        rotation: rng.between(-50.0, 50.0) as f32,
        radius: rng.magnitude(-0.5, 2.0) as f32,
        color: rng.bits() as u32,
        shape: rng.below(3),
    };
    (0..count).map(|_| rock()).collect()
}

fn lod_counts(batch: &Batch) -> [u32; 4] {
    let stats = batch.stats();
    [stats.full, stats.medium, stats.coarse, stats.dots]
}

#[test]
fn a_frame_is_each_rock_at_its_level_and_in_its_place() {
    let (mut rng, batch) = (Rng::new(1), Batch::new(1 << 20));
    let limits = PRESETS.map(|preset| lod_limits(&style(preset), 1.0));
    for _ in 0..cases(2) {
        let (rocks, (mut first, mut counts, mut covered)) = (scatter(&mut rng, 500), (0, [0; 4], 0.0));
        let mesh = batch.draw(&camera(1.0), &rocks);
        for rock in &rocks {
            let mut lod = 0;
            ok(unsafe {
                bolide_lod_choose(&limits[rock.shape as usize], rock.radius, BOLIDE_LOD_DOT, &mut lod)
            });
            counts[lod as usize] += 1;
            let half = f64::from(rock.radius * 0.7).max(0.5);
            let (points, turn) = match lod {
                BOLIDE_LOD_DOT => (ring(&[[-half, -half], [half, -half], [half, half], [-half, half]]), 0.0),
                _ => (sized_outline(&style(rock.shape), rock.seed, lod, rock.radius), rock.rotation),
            };
            for (index, &point) in (first..).zip(&points) {
                let placed = DVec2::from_angle(turn.into()).rotate(wide2(point)) + wide2(rock.position);
                assert!(
                    mesh.positions[index].as_dvec3().distance(placed.extend(0.0)) < 1e-4
                        && mesh.colors[index] == rock.color
                );
                assert!(
                    lod == BOLIDE_LOD_DOT
                        || mesh.uvs[index].distance(Vec2::from(point) / rock.radius / 2.0 + 0.5) < 1e-6
                );
                assert!(lod == BOLIDE_LOD_DOT || wide2(point).length() <= rock.radius.into());
            }
            (first, covered) =
                (first + points.len() + usize::from(lod != BOLIDE_LOD_DOT), covered + area(&points));
        }
        assert!(first == mesh.positions.len() && counts == lod_counts(&batch) && !counts.contains(&0));
        assert!(
            mesh.areas().all(|area| area > 0.0) && (mesh.areas().sum::<f64>() / covered - 1.0).abs() < 1e-5
        );
    }
}

#[test]
fn a_stroke_in_a_batch_is_that_of_the_outline() {
    let (mut rng, batch) = (Rng::new(9), Batch::new(1 << 20));
    let options =
        BolideOutlineMeshOptions { stroke_width: 3.0, ..defaults(bolide_outline_mesh_options_init) };
    for rock in scatter(&mut rng, 100) {
        let rock = BolideBatchRock { radius: 50.0, ..rock };
        let alone =
            outline_mesh(&sized_outline(&style(rock.shape), rock.seed, BOLIDE_LOD_FULL, 50.0), &options);
        let drawn =
            batch.draw(&BolideBatchCamera { stroke_pixels: 3.0, max_error: 0.0, ..camera(1.0) }, &[rock]);
        assert!((drawn.areas().sum::<f64>() / alone.areas().sum::<f64>() - 1.0).abs() < 1e-4, "{rock:?}");
    }
}

#[test]
fn no_rock_that_reaches_the_view_is_culled() {
    let (rocks, batch) = (scatter(&mut Rng::new(2), 1000), Batch::new(1 << 20));
    for stroke_pixels in [0.0, 6.0] {
        let all = BolideBatchCamera { stroke_pixels, ..camera(1.0) };
        let part = BolideBatchCamera {
            min: narrow2(DVec2::new(-100.0, 0.0)),
            max: narrow2(DVec2::new(200.0, 150.0)),
            ..all
        };
        let seen = |mesh: Drawn| -> Vec<_> {
            let inside =
                |point: Vec2| point.cmpge(part.min.into()).all() && point.cmple(part.max.into()).all();
            mesh.positions.into_iter().filter(|point| inside(point.truncate())).collect()
        };
        assert_eq!(seen(batch.draw(&all, &rocks)), seen(batch.draw(&part, &rocks)));
        assert!((900..970).contains(&batch.stats().culled));
    }
}

#[test]
fn the_smallest_rock_covers_a_pixel() {
    let (mut rng, batch) = (Rng::new(3), Batch::new(0));
    for mut rock in scatter(&mut rng, 1000) {
        let zoom = rng.magnitude(-2.0, 1.0);
        rock.radius = (rng.pick(&[0.0, 1e-6, 0.3, 0.99]) / zoom) as f32;
        let mesh = batch
            .draw(&BolideBatchCamera { max_error: rng.pick(&[0.0, 1.0]), ..camera(zoom as f32) }, &[rock]);
        assert!(mesh.layers((wide2(rock.position) * zoom).round() / zoom) > 0);
    }
}

#[test]
fn a_cold_a_warm_and_an_overflowing_cache_give_the_same_mesh() {
    let (mut rng, batches) = (Rng::new(4), [0, 300, 5_000, 60_000, 1 << 22].map(Batch::new));
    let mut rocks = scatter(&mut rng, 300);
    for frame in 0..cases(30) {
        rocks.splice(..30, []);
        rocks.extend(scatter(&mut rng, 25));
        rocks.extend_from_within(290..);
        let camera = BolideBatchCamera {
            stroke_pixels: (frame % 3 / 2) as f32,
            plane: rng.below(3),
            ..camera(rng.between(0.7, 1.4) as f32)
        };
        let meshes = batches.each_ref().map(|batch| batch.draw(&camera, &rocks));
        assert!(meshes.iter().all(|mesh| *mesh == meshes[0]) && meshes[0].areas().all(|area| area > -1e-3));
    }
}

#[test]
fn the_cache_keeps_to_its_cap_and_follows_the_scene() {
    let mut rng = Rng::new(5);
    for cap in [0, 100, 1000, 123_456, 32 << 20] {
        let (before, mut batch) = (live_bytes(), Batch(std::ptr::null_mut()));
        ok(unsafe { bolide_batch_new(&with_cache(cap), &mut batch.0) });
        assert!(live_bytes() - before <= cap as isize + 512);
    }
    let batch = Batch::new(200_000);
    let generated = |rocks: &[BolideBatchRock]| {
        batch.draw(&camera(1.0), rocks);
        batch.stats().generated
    };
    for _ in 0..5 {
        let rocks = scatter(&mut rng, 300);
        let [cold, _, warm] = [(); 3].map(|()| generated(&rocks));
        assert!(cold > 150 && warm == 0);
    }
    // A scene that is too large still hits with the part that fits.
    let rocks = scatter(&mut rng, 900);
    let [cold, _, warm, again] = [(); 4].map(|()| generated(&rocks));
    assert!(warm > 0 && warm < cold * 2 / 3 && again == warm && batch.stats().cache_load > 0.99);
}

#[test]
fn a_budget_spreads_new_outlines_over_frames_and_ends_with_the_same_mesh() {
    let (rocks, limited) =
        (scatter(&mut Rng::new(9), 600), BolideBatchCamera { max_new_outlines: 20, ..camera(1.0) });
    let wanted = Batch::new(0).draw(&camera(1.0), &rocks);
    for cache_bytes in [1 << 20, 30_000, 0] {
        let batch = Batch::new(cache_bytes);
        let (first, stats) = (batch.draw(&limited, &rocks), batch.stats());
        assert!(first != wanted && stats.waiting > 100 && stats.generated <= 20 + stats.full, "{stats:?}");
        assert_eq!(stats.generated + stats.waiting, stats.full + stats.medium + stats.coarse);
        let frames =
            (0..30).position(|_| batch.draw(&limited, &rocks) == wanted && batch.stats().waiting == 0);
        assert!(frames.is_some_and(|frames| frames > 5 || cache_bytes < 1 << 20), "{frames:?}");
    }
    let stroked =
        |camera| Batch::new(1 << 20).draw(&BolideBatchCamera { stroke_pixels: 2.0, ..camera }, &rocks);
    assert!(stroked(limited) == stroked(camera(1.0)));
}

#[test]
fn a_frame_allocates_nothing() {
    let (mut rng, batch) = (Rng::new(6), Batch::new(50_000));
    let (fragment, mut indices) = (batch.add_outline(&comb(3), None), vec![0u32; 200_000]);
    for stroke_pixels in [0.0, 0.0, 2.0] {
        let mut rocks = scatter(&mut rng, 500);
        rocks[0].shape = fragment;
        let camera = BolideBatchCamera { stroke_pixels, ..camera(1.0) };
        let mut mesh = defaults(bolide_mesh_init);
        (mesh.indices, mesh.index_capacity, mesh.vertex_capacity) =
            (indices.as_mut_ptr().cast(), 200_000, 100_000);
        assert_eq!(allocations(|| ok(batch.try_draw(&camera, &rocks, &mut mesh))), 0);
    }
}

#[test]
fn a_trembling_zoom_changes_no_level() {
    let (mut rng, batch) = (Rng::new(7), Batch::new(1 << 22));
    let mut rocks = scatter(&mut rng, 500);
    let mut frame = |zoom: f64| {
        rocks.rotate_left(7);
        batch.draw(&camera(zoom as f32), &rocks);
        lod_counts(&batch)
    };
    let (far, near) = (frame(1.0), frame(1.2));
    assert!(far != near && (0..20).all(|_| frame(rng.between(1.0, 1.2)) == near));
    assert_eq!(frame(0.8), far);
}

#[test]
fn a_failed_frame_changes_nothing() {
    let (mut rocks, batch) = (scatter(&mut Rng::new(8), 300), Batch::new(1 << 20));
    let (before, stats) = (batch.draw(&camera(1.0), &rocks), batch.stats());
    let mut mesh =
        BolideMesh { vertex_capacity: before.positions.len() as u32, ..defaults(bolide_mesh_init) };
    assert_eq!(batch.try_draw(&camera(1.2), &rocks, &mut mesh), BOLIDE_BUFFER_TOO_SMALL);
    (mesh.flags, mesh.vertex_capacity) = (BOLIDE_MESH_16_BIT_INDICES, u32::MAX);
    assert_eq!(batch.try_draw(&camera(1.2), &rocks.repeat(20), &mut mesh), BOLIDE_LIMIT_EXCEEDED);
    rocks.push(BolideBatchRock { radius: f32::NAN, ..rocks[0] });
    assert_eq!(batch.try_draw(&camera(1.2), &rocks, &mut mesh), BOLIDE_INVALID_ARGUMENT);
    assert!(last_error().starts_with("rocks[300].radius"));
    assert!(batch.stats() == stats && batch.draw(&camera(1.0), &rocks[..300]) == before);
}

#[test]
fn a_registered_outline_is_drawn_within_the_error() {
    let mut rng = Rng::new(9);
    let batch = Batch::new(0);
    for _ in 0..cases(300) {
        let ring = any_polygon(&mut rng);
        let circle = BolideUvCircle { center: BolideVec2 { x: 2.0, y: 0.0 }, radius: 10.0 };
        let (shape, radius) =
            (batch.add_outline(&untidy(&ring, &mut rng), Some(&circle)), measure(&ring).radius);
        for (lod, pixels) in [(2, 5.0), (1, 20.0), (0, 100.0)] {
            batch.draw(&camera(1e-9), &[]);
            let mesh = batch
                .draw(&camera(pixels / radius), &[BolideBatchRock { shape, radius, ..Default::default() }]);
            let point = near(&ring, &mut rng);
            assert!(
                lod_counts(&batch)[lod] == 1 && (mesh.areas().sum::<f64>() / area(&ring) - 1.0).abs() < 0.16
            );
            assert!(
                mesh.layers(point) == usize::from(inside(&ring, point))
                    || gap(&ring, point) < f64::from(radius / pixels)
            );
            assert!(mesh.uvs[0].distance((mesh.positions[0].truncate() - Vec2::X * 2.0) / 20.0 + 0.5) < 1e-5);
        }
        ok(unsafe { bolide_batch_remove(batch.0, shape) });
    }
}

#[test]
fn a_removed_shape_is_not_confused_with_the_next() {
    let batch = Batch::new(1 << 20);
    let rock = |shape: u32| [BolideBatchRock { shape, radius: 100.0, ..Default::default() }];
    let [classic, smooth] = [0, 1].map(|shape| batch.draw(&camera(1.0), &rock(shape)));
    ok(unsafe { bolide_batch_remove(batch.0, 0) });
    let next = batch.add_style(&style(BOLIDE_ASTEROID_SMOOTH));
    assert!(classic != smooth && batch.draw(&camera(1.0), &rock(next)) == smooth);
    assert!(batch.draw(&camera(1.0), &rock(1)) == smooth && batch.stats().generated == 0);
    assert_eq!(batch.try_draw(&camera(1.0), &rock(0), &mut defaults(bolide_mesh_init)), BOLIDE_NOT_FOUND);
}

#[test]
fn shapes_are_numbered_in_order_and_a_stale_id_names_nothing() {
    let (mut rng, batch) = (Rng::new(10), Batch::new(0));
    // The number of corners tells the shapes apart.
    let teeth = |shape: u32| comb(2 + shape % 5);
    let rock = |shape: u32| [BolideBatchRock { shape, radius: 1000.0, ..Default::default() }];
    let mut live = Vec::new();
    for shape in 3..10_000 {
        assert_eq!(batch.add_outline(&teeth(shape), None), shape);
        live.push(shape);
        if live.len() > 20 {
            let gone = live.swap_remove(rng.below(21) as usize);
            assert_eq!(batch.draw(&camera(1.0), &rock(gone)).positions.len(), teeth(gone).len());
            ok(unsafe { bolide_batch_remove(batch.0, gone) });
        }
    }
    for shape in 3..10_000 {
        let status = unsafe { bolide_batch_remove(batch.0, shape) };
        assert_eq!(status, if live.contains(&shape) { BOLIDE_OK } else { BOLIDE_NOT_FOUND });
    }
}

#[test]
fn a_limit_on_detail_keeps_a_rocks_scale() {
    let batch = Batch::new(1 << 20);
    for lod in [BOLIDE_LOD_COARSE, BOLIDE_LOD_MEDIUM, BOLIDE_LOD_FULL] {
        for (shape, seed) in PRESETS.into_iter().flat_map(|shape| (0..50).map(move |seed| (shape, seed))) {
            ok(unsafe { bolide_batch_limit_lod(batch.0, shape, lod) });
            let rock = BolideBatchRock { shape, seed, radius: 1000.0, ..Default::default() };
            let (mesh, outline) =
                (batch.draw(&camera(1.0), &[rock]), sized_outline(&style(shape), seed, lod, 1000.0));
            assert_eq!(mesh.positions.len(), outline.len() + 1);
            for (drawn, &point) in mesh.positions.iter().zip(&outline) {
                assert!(drawn.truncate().distance(point.into()) < 1e-3);
            }
            // A limit never adds detail.
            batch.draw(&camera(1e-3), &[rock]);
            assert_eq!(batch.stats().dots, 1);
        }
    }
}

#[test]
fn too_many_outlines_in_a_frame_are_refused_and_dots_are_not() {
    let (batch, camera) =
        (Batch::new(BolideBatchOptions::default().cache_bytes), defaults(bolide_batch_camera_init));
    let size = |rocks: &[BolideBatchRock]| batch.try_draw(&camera, rocks, &mut defaults(bolide_mesh_init));
    let mut rocks =
        vec![BolideBatchRock { radius: 4.0, ..Default::default() }; BOLIDE_BATCH_MAX_OUTLINES as usize + 1];
    assert_eq!(size(&rocks), BOLIDE_LIMIT_EXCEEDED);
    assert!(last_error().contains("drawn as outlines is 1048577"), "{}", last_error());
    rocks[0].radius = 0.1;
    assert_eq!(size(&rocks), BOLIDE_BUFFER_TOO_SMALL);
}
