//! Previews, against a dense row of points on the flight.

use super::*;

fn sampled(physics: &BolidePhysics, legs: &[BolideLeg], sampling: BolideSampling) -> Vec<DVec3> {
    let points = listed(|points, room, count| unsafe {
        bolide_preview_points(physics, legs.as_ptr(), legs.len() as u32, &sampling, points, room, count)
    });
    points.into_iter().map(wide).collect()
}

fn preview(physics: &BolidePhysics, legs: &[BolideLeg], mode: u32, amount: f64) -> Vec<DVec3> {
    let points = sampled(physics, legs, sampling_by(mode, amount));
    assert!(
        points[0] == wide(legs[0].start)
            && points[points.len() - 1] == wide(legs[legs.len() - 1].end.position)
    );
    points
}

/// Any flight, now and then straight up or at the speed cap, and 4,000 points on it.
fn any_flight(rng: &mut Rng) -> (BolidePhysics, BolideLeg, Vec<DVec3>) {
    let mut physics = any_physics(rng);
    if physics.engine != BOLIDE_ENGINE_IDEAL {
        physics.max_speed = rng.pick(&[0.0, 0.0, 12.0]);
    }
    let velocity = rng.vector(15.0) * rng.pick(&[0.0, 0.02, 1.0, 1.0]) + up_of(&physics) * 8.0;
    let leg = first_leg(&physics, &moving(rng.vector(5.0), velocity), rng.between(0.1, 4.0) as f32);
    let mut dense = vec![BolideVec3::default(); 4001];
    ok(unsafe { bolide_trajectory_points(&physics, &leg.launch, leg.end_time, dense.as_mut_ptr(), 4001) });
    (physics, leg, dense.into_iter().map(wide).collect())
}

fn distance_to_segment(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-30);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

#[test]
fn a_tolerance_is_kept_with_the_fewest_points() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(300) {
        let ((physics, leg, dense), tolerance) = (any_flight(&mut rng), rng.pick(&[0.003, 0.02, 0.3]));
        let points = preview(&physics, &[leg], BOLIDE_SAMPLE_TOLERANCE, tolerance);
        for &point in dense.iter().step_by(7) {
            let near = |ends: &[DVec3]| distance_to_segment(point, ends[0], ends[1]) < tolerance + 3e-5;
            assert!(points.windows(2).any(near), "{tolerance} {leg:?} {physics:?}");
        }
        // Brute force: from each corner, go on for as long as every dense point keeps within the tolerance.
        let (mut from, mut fewest) = (0, 1);
        while from < 4000 {
            let fits = |&to: &usize| {
                dense[from..to]
                    .iter()
                    .all(|&point| distance_to_segment(point, dense[from], dense[to]) <= tolerance)
            };
            let ends: Vec<usize> = (from + 1..=4000).collect();
            (from, fewest) = (from + ends.partition_point(fits), fewest + 1);
        }
        assert!(
            points.len() <= fewest + 1 + fewest / 50,
            "{} > {fewest}: {tolerance} {leg:?} {physics:?}",
            points.len()
        );
    }
}

#[test]
fn dots_are_at_equal_distances_or_equal_times() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(300) {
        let (physics, leg, dense) = any_flight(&mut rng);
        let (dots, mut travelled, mut passed) =
            (preview(&physics, &[leg], BOLIDE_SAMPLE_SPACING_AND_END, 0.5), 0.0, 1);
        for ends in dense.windows(2) {
            let length = ends[0].distance(ends[1]);
            while passed < dots.len() - 1 && travelled + length >= 0.5 * passed as f64 {
                let truth = ends[0].lerp(ends[1], (0.5 * passed as f64 - travelled) / length);
                assert!(dots[passed].distance(truth) < 2e-3, "{passed} {leg:?} {physics:?}");
                passed += 1;
            }
            travelled += length;
        }
        assert!(passed == dots.len() - 1 && travelled < 0.5 * passed as f64 + 2e-3);

        let points = preview(&physics, &[leg], BOLIDE_SAMPLE_TIME, 0.125);
        assert_eq!(points.len() - 1, (f64::from(leg.end_time) * 8.0 * (1.0 - 1e-6)).ceil() as usize);
        for (index, point) in points[..points.len() - 1].iter().enumerate() {
            assert!(point.distance(place(&physics, &leg.launch, index as f64 * 0.125)) < 1e-5);
        }
    }
}

#[test]
fn a_preview_runs_on_through_bounces() {
    let physics = physics(BOLIDE_ENGINE_PHYSX);
    let first = first_leg(&physics, &moving(DVec3::Y, DVec3::new(6.0, 9.0, 0.0)), 10.0);
    let legs =
        bounce(&physics, &BolideBall { restitution: 0.7, ..ball(physics.engine) }, first, &[(DVec3::Y, 0.0)]);
    let line = preview(&physics, &legs, BOLIDE_SAMPLE_TOLERANCE, 1e-4);
    assert!(legs.len() == 4 && legs.iter().all(|leg| line.contains(&wide(leg.end.position))));
    let length: f64 = line.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let dots = preview(&physics, &legs, BOLIDE_SAMPLE_SPACING_AND_END, 0.05);
    let beats = preview(&physics, &legs, BOLIDE_SAMPLE_TIME, 0.01);
    assert_eq!(
        [dots.len(), beats.len()],
        [length / 0.05, f64::from(legs[3].end_time) / 0.01].map(|gaps| gaps.ceil() as usize + 1)
    );
    for &point in dots.iter().chain(&beats) {
        assert!(line.windows(2).any(|ends| distance_to_segment(point, ends[0], ends[1]) < 1e-3));
    }

    let taper: BolideTaper = filled(|taper, size| unsafe { bolide_taper_init(taper, size) });
    let (points, mut widths) = (line.iter().copied().map(narrow).collect::<Vec<_>>(), vec![0.0; line.len()]);
    let (count, mut vertices) = (line.len() as u32, vec![BolideVec3::default(); 3 * line.len()]);
    let mut mesh: BolideMesh = filled(|mesh, size| unsafe { bolide_mesh_init(mesh, size) });
    (mesh.positions, mesh.vertex_capacity) = (vertices.as_mut_ptr().cast(), 3 * count);
    let sampling = sampling_by(BOLIDE_SAMPLE_TOLERANCE, 0.01);
    let frame = || unsafe {
        ok(bolide_preview_widths(&taper, points.as_ptr(), count, widths.as_mut_ptr()));
        ok(bolide_preview_ribbon(&taper, points.as_ptr(), count, &mut mesh));
        bolide_preview_points(&physics, legs.as_ptr(), 4, &sampling, std::ptr::null_mut(), 0, &mut 0);
    };
    assert_eq!(allocations(frame), 0);
    let mut travelled = 0.0;
    for (index, &point) in line.iter().enumerate() {
        travelled += point.distance(line[index.saturating_sub(1)]);
        let half = DVec3::Z * (0.1 - 0.08 * travelled / length) / 2.0;
        assert!((f64::from(widths[index]) - 2.0 * half.z).abs() < 1e-6);
        let is_here = |pair: &[BolideVec3]| {
            wide(pair[0]).distance(point + half) + wide(pair[1]).distance(point - half) < 2e-5
        };
        assert!(vertices.windows(2).any(is_here), "{index}");
    }
}

#[test]
fn any_stretch_can_be_sampled_in_any_mode() {
    let physics = physics(BOLIDE_ENGINE_PHYSX);
    let first = first_leg(&physics, &moving(DVec3::Y, DVec3::new(6.0, 9.0, 0.0)), 10.0);
    let legs =
        bounce(&physics, &BolideBall { restitution: 0.7, ..ball(physics.engine) }, first, &[(DVec3::Y, 0.0)]);
    let part = |mode, amount, start, end| {
        sampled(&physics, &legs, BolideSampling { start, end, ..sampling_by(mode, amount) })
    };
    let same = |found: &[DVec3], expected: &[DVec3]| {
        assert_eq!(found.len(), expected.len());
        assert!(found.iter().zip(expected).all(|(a, b)| a.distance(*b) < 1e-5), "{found:?} {expected:?}");
    };
    // The first bounce is within both stretches.
    let dots = preview(&physics, &legs, BOLIDE_SAMPLE_SPACING_AND_END, 0.5);
    same(&part(BOLIDE_SAMPLE_COUNT, 37.0, 2.0, 20.0), &dots[4..=40]);
    same(&part(BOLIDE_SAMPLE_SPACING_AND_END, 0.5, 2.0, 20.0), &dots[4..=40]);
    same(&part(BOLIDE_SAMPLE_SPACING, 0.5, 2.0, 20.4), &dots[4..=40]);
    let beats = preview(&physics, &legs, BOLIDE_SAMPLE_TIME, 0.125);
    same(&part(BOLIDE_SAMPLE_TIME, 0.125, 0.5, 2.5), &beats[4..=20]);
    let line = BolideSampling {
        start: 2.0,
        end: 20.0,
        spacing: 0.25,
        ..sampling_by(BOLIDE_SAMPLE_TOLERANCE, 0.001)
    };
    let line = sampled(&physics, &legs, line);
    assert!(line[0].distance(dots[4]) < 0.01 && line[line.len() - 1].distance(dots[40]) < 0.01);
    assert!(line.contains(&wide(legs[0].end.position)));
    assert!(line.windows(2).all(|ends| ends[0].distance(ends[1]) < 0.2501));

    for mode in BOLIDE_SAMPLE_SPACING..=BOLIDE_SAMPLE_TIME {
        same(&part(mode, 1.0, 1e3, 1e4), &[wide(legs[3].end.position)]);
        same(&part(mode, 1.0, -2.0, -1.0), &[wide(legs[0].start)]);
    }
    same(&part(BOLIDE_SAMPLE_COUNT, 3.0, 2.0, 2.0), &[dots[4]; 3]);
}

#[test]
fn a_preview_and_a_path_read_a_sampling_alike() {
    let physics = BolidePhysics { gravity: BolideVec3::default(), ..physics(BOLIDE_ENGINE_IDEAL) };
    let leg = first_leg(&physics, &moving(DVec3::ZERO, DVec3::X * 10.0), 1.0);
    let path = support::path::Path::empty();
    ok(unsafe {
        bolide_path_set(path.0, BOLIDE_PATH_POLYLINE, 0, [leg.start, leg.end.position].as_ptr(), 2)
    });
    for mode in [BOLIDE_SAMPLE_SPACING, BOLIDE_SAMPLE_SPACING_AND_END] {
        for gap in [0.1, 0.1f32.into(), 0.7f32.into(), 3.333, 10.0 / 3.0, 10.0, 50.0] {
            for (start, end) in [(0.0, 10.0), (0.0, 3.0), (0.3, 7.3), (4.0, 4.0)] {
                let sampling = BolideSampling { start, end, ..sampling_by(mode, gap) };
                let along = listed(|points, room, count| unsafe {
                    bolide_path_points(path.0, &sampling, points, room, count)
                });
                let flown = sampled(&physics, &[leg], sampling);
                assert_eq!(flown.len(), along.len(), "{sampling:?}");
                assert!(flown.iter().zip(along).all(|(a, b)| a.distance(wide(b)) < 1e-5), "{sampling:?}");
            }
        }
    }
    assert_eq!(preview(&physics, &[leg], BOLIDE_SAMPLE_TIME, 0.1).len(), 11);
    assert_eq!(preview(&physics, &[leg], BOLIDE_SAMPLE_TIME, 0.3333).len(), 5);
}

#[test]
fn a_ribbon_keeps_its_width_on_both_sides_of_a_bounce() {
    let taper: BolideTaper = filled(|taper, size| unsafe { bolide_taper_init(taper, size) });
    for join in [BOLIDE_JOIN_MITER, BOLIDE_JOIN_BEVEL, BOLIDE_JOIN_ROUND] {
        let taper = BolideTaper { end_width: 0.1, camera: narrow(DVec3::Z), join, ..taper };
        for degrees in [0.0, 29.0, 31.0, 90.0, 119.0, 121.0, 170.0, 180.0f64] {
            let ways = [glam::DVec2::X, glam::DVec2::from_angle(degrees.to_radians())];
            let points = [-ways[0].extend(0.0), DVec3::ZERO, ways[1].extend(0.2)].map(narrow);
            let mesh =
                path::Mesh::new(|mesh| unsafe { bolide_preview_ribbon(&taper, points.as_ptr(), 3, mesh) });
            assert!(mesh.faces().all(|face| face.1.z > -1e-7));
            // A line that turns right back lies on itself.
            let layers = if degrees == 180.0 { 2 } else { 1 };
            for (leg, along, across) in (0..2)
                .flat_map(|leg| [0.011, 0.3, 0.9].map(|along| (leg, along)))
                .flat_map(|(leg, along)| [-0.049, 0.003, 0.049].map(|across| (leg, along, across)))
            {
                let point = ways[leg] * along * [-1.0, 1.0][leg] + ways[leg].perp() * across;
                assert_eq!(mesh.layers([0, 1], point), layers, "{point} at {degrees}°, join {join}");
            }
            assert!(
                [-0.9, 0.9]
                    .iter()
                    .zip(ways)
                    .all(|(along, way)| mesh.layers([0, 1], way * *along + way.perp() * 0.051) == 0)
            );
            if degrees == 90.0 {
                let outside = [0.02, 0.03, 0.045]
                    .iter()
                    .map(|&out| mesh.layers([0, 1], glam::DVec2::new(out, 0.001 - out)));
                assert_eq!(outside.sum::<usize>(), [3, 1, 2][join as usize]);
            }
        }
    }
}
