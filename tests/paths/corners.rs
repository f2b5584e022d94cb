//! Tubes and walls at corners, and what a mesh shows of keys, roll and width.

use crate::reference::*;
use crate::support::allocations::allocations;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// The nearest that the sides of a tube of diameter 1 may be to its middle: 0.5 cos 15°.
const FLATS: f64 = 0.4829;

fn every_way(check: impl Fn(u32, BolideSampling, u32)) {
    for frames in FRAMES {
        for sampling in samplings() {
            JOINS.into_iter().for_each(|join| check(frames, sampling, join));
        }
    }
}

#[track_caller]
fn check_radius(path: &Path, sampling: BolideSampling, join: u32, distances: &[f64]) {
    let mesh = tube(path, sampling, sized(1.0, join));
    assert!(is_watertight(&mesh));
    for &distance in distances {
        let point = wide(path.at(distance).position);
        let (gap, turns) = (gap_to_mesh(&mesh, point), winding(&mesh, point));
        let case = format!("at {distance}, join {join}, {sampling:?}, {:?}", path.info());
        assert!((FLATS - 0.01..0.501).contains(&gap) && turns > 0.99, "{gap} and {turns} {case}");
    }
}

#[test]
fn a_tube_keeps_its_radius_before_a_sharp_corner() {
    every_way(|frames, sampling, join| {
        check_radius(
            &polyline(false, &[[0, 0, 0], [10, 0, 0], [0, 0, 2]]).framed(frames),
            sampling,
            join,
            &[1.0, 4.9, 15.2],
        );
    });
}

#[test]
fn a_tube_keeps_its_radius_where_its_frames_turn_over() {
    every_way(|frames, sampling, join| {
        let path = polyline(false, &[[0, 0, 0], [5, 0, 0], [5, 5, 0], [1, 5, 0]]).framed(frames);
        check_radius(&path, sampling, join, &[2.5, 4.4, 5.6, 7.5, 9.4, 10.6, 12.0]);
    });
    for depth in [0.0, 1e-4, 0.02, 0.5] {
        let row = [(0.0, 0.0, 0.0), (6.0, 1.0, 0.0), (9.0, 6.0, depth), (6.0, 11.0, 0.0), (0.0, 12.0, 0.0)];
        let path =
            Path::new(BOLIDE_PATH_CATMULL_ROM, false, &row.map(DVec3::from)).framed(BOLIDE_FRAMES_UPRIGHT);
        let distances: Vec<_> = (10..190).map(|step| path.length() * f64::from(step) / 200.0).collect();
        for sampling in [within(0.005), count(100)] {
            check_radius(&path, sampling, BOLIDE_JOIN_MITER, &distances);
        }
    }
}

#[test]
fn a_closed_path_of_two_knots_gives_a_round_tube() {
    every_way(|frames, sampling, join| {
        check_radius(
            &polyline(true, &[[0, 0, 0], [10, 0, 0]]).framed(frames),
            sampling,
            join,
            &[1.0, 5.0, 9.0],
        );
        let smooth = Path::new(BOLIDE_PATH_CATMULL_ROM, true, &points(&[[0, 0, 0], [10, 0, 0]]));
        check_radius(&smooth.framed(frames), sampling, join, &[1.0, 5.0, 9.0]);
    });
}

#[test]
fn a_handle_that_is_a_hair_off_its_knot_leaves_a_pipe_round() {
    every_way(|frames, sampling, join| {
        for hair in [DVec3::NEG_Z, DVec3::X, DVec3::new(0.3, 0.5, -0.8)] {
            for size in [0.0, 1e-6, 1e-3] {
                let row = [DVec3::ZERO, hair * size, DVec3::Z * 10.0 - hair * size, DVec3::Z * 10.0];
                let path = Path::new(BOLIDE_PATH_BEZIER_CHAIN, false, &row).framed(frames);
                check_radius(&path, sampling, join, &[0.6, 5.0, 9.4]);
            }
        }
    });
}

#[test]
fn a_cusp_is_a_corner() {
    for join in JOINS {
        let path = Path::new(
            BOLIDE_PATH_BEZIER_CHAIN,
            false,
            &points(&[[0, 0, 0], [40, 0, 40], [0, 0, 40], [40, 0, 0]]),
        );
        check_radius(&path, within(0.005), join, &[5.0, 20.0, path.length() - 20.0]);
    }
}

fn rolled(turn: f64) -> Path {
    let knot = |z: f64, roll: f64| BolideKnot {
        position: narrow(DVec3::Z * z),
        roll: roll as f32,
        ..Default::default()
    };
    Path::from_knots(false, &[knot(0.0, 0.0), knot(10.0, turn)])
}

#[test]
fn roll_shows_and_flattens_nothing() {
    for turn in [PI, 2.0 * PI, -5.0 * PI] {
        every_way(|frames, sampling, join| {
            check_radius(&rolled(turn).framed(frames), sampling, join, &[1.0, 5.0, 7.3])
        });
        let mesh = ribbon(&rolled(turn), within(0.01), sweep());
        for z in (0..=50).map(|step| f64::from(step) / 5.0) {
            let edge = (DVec2::from_angle(turn * z / 10.0) * 0.5).extend(z);
            assert!(gap_to_mesh(&mesh, edge) < 0.01, "{turn} {z}");
        }
    }
}

#[test]
fn the_tolerance_holds_for_the_surface_under_roll_and_width() {
    each_seed(40, |rng| {
        let knots: Vec<_> = (0..2 + rng.below(3))
            .map(|index| BolideKnot {
                position: narrow(DVec3::X * 14.0 * f64::from(index) + rng.vector(3.0)),
                roll: (rng.between(-4.0, 4.0) * rng.pick(&[0.0, 1.0])) as f32,
                ..Default::default()
            })
            .collect();
        let path = Path::from_knots(false, &knots).framed(rng.pick(&FRAMES));
        ok(unsafe { bolide_path_set_roll_mode(path.0, rng.below(2)) });
        let (tolerance, widths) = (rng.pick(&[0.003, 0.01, 0.1]), [(); 2].map(|()| rng.between(0.2, 4.0)));
        let look = BolideSweep { start_width: widths[0] as f32, end_width: widths[1] as f32, ..sweep() };
        let profile = [[-0.5, -0.1], [0.5, -0.1], [0.5, 0.3], [-0.5, 0.3]];
        let solid = extruded(&path, within(tolerance), look, &profile);
        for (mesh, y) in [(ribbon(&path, within(tolerance), look), 0.0), (solid, 0.3)] {
            for _ in 0..60 {
                let (share, x) = (rng.between(0.0, 1.0), rng.pick(&[-0.5, 0.0, 0.2, 0.5]));
                let frame = path.at(share * path.length());
                let offset = wide(frame.normal).cross(wide(frame.tangent)) * x + wide(frame.normal) * y;
                let gap = gap_to_mesh(
                    &mesh,
                    wide(frame.position) + offset * (widths[0] + (widths[1] - widths[0]) * share),
                );
                ensure!(gap <= tolerance, "{gap} is over {tolerance} at {share}, ({x}, {y})");
            }
        }
        Ok(())
    });
}

fn random_polyline(rng: &mut Rng, closed: bool, rise: f64) -> (Path, Vec<DVec3>) {
    let count = 3 + rng.below(3);
    let row: Vec<_> = (0..count)
        .map(|index| {
            let round =
                DVec2::from_angle(2.0 * PI * (f64::from(index) + rng.between(-0.2, 0.2)) / f64::from(count));
            DVec3::new(round.x, rng.between(-rise, rise), round.y) * rng.between(12.0, 20.0)
        })
        .collect();
    (Path::new(BOLIDE_PATH_POLYLINE, closed, &row), row)
}

#[test]
fn a_tube_is_full_up_to_each_corner_and_no_wider() {
    each_seed(150, |rng| {
        let (closed, join, sampling) = (rng.below(2) == 0, rng.pick(&JOINS), rng.pick(&samplings()));
        let rise = rng.pick(&[0.0, 0.3, 2.0]);
        let (path, row) = random_polyline(rng, closed, rise);
        let (path, sides) = (path.framed(rng.pick(&FRAMES)), rng.pick(&[8, 12, 32]));
        let mesh = tube(&path, sampling, BolideSweep { sides, ..sized(1.0, join) });
        let flats = 0.5 * libm::cos(PI / f64::from(sides));
        ensure!(is_watertight(&mesh), "it leaks");
        for leg in 0..row.len() - usize::from(!closed) {
            let (from, to) = (row[leg], row[(leg + 1) % row.len()]);
            for share in [0.002, 0.03, 0.5, 0.97, 0.998] {
                let out = rng.vector(1.0).reject_from(to - from).normalize();
                let turns = winding(&mesh, from.lerp(to, share) + out * (0.98 * flats));
                ensure!((turns - 1.0).abs() < 0.01, "{turns} layers at {share} of leg {leg}, join {join}");
            }
        }
        let most = if join == BOLIDE_JOIN_MITER { 2.0 } else { 0.5 };
        let reach = mesh.vertices.iter().map(|it| path.gap(wide(it.position))).fold(0.0, f64::max);
        ensure!(reach < most + 1e-3, "it reaches {reach}, join {join}");
        Ok(())
    });
}

#[test]
fn an_upright_wall_stays_upright_on_slopes() {
    each_seed(150, |rng| {
        let (closed, join, rise) = (rng.below(2) == 0, rng.pick(&JOINS), rng.pick(&[0.0, 0.1, 0.3]));
        let (path, row) = random_polyline(rng, closed, rise);
        let look = BolideSweep { flags: BOLIDE_SWEEP_HARD_EDGES, ..sized(1.0, join) };
        let mesh = extruded(&path.framed(BOLIDE_FRAMES_UPRIGHT), rng.pick(&samplings()), look, &WALL);
        ensure!(is_watertight(&mesh), "it leaks");
        for leg in 0..row.len() - usize::from(!closed) {
            let (from, to) = (row[leg], row[(leg + 1) % row.len()]);
            let side = DVec3::Y.cross(to - from).normalize();
            for (share, height, x) in
                [(0.15, 2.9, 0.15), (0.5, 1.5, -0.15), (0.85, 2.9, -0.15), (0.85, 0.1, 0.15)]
            {
                let point = from.lerp(to, share) + (to - from).normalize().cross(side) * height + side * x;
                let gap = gap_to_mesh(&mesh, point);
                ensure!(gap < 1e-3, "it leans by {gap} at {share} of leg {leg}, join {join}, rise {rise}");
            }
        }
        for corner in &row[usize::from(!closed)..row.len() - usize::from(!closed)] {
            let turns = winding(&mesh, *corner + DVec3::Y * 2.7);
            ensure!((turns - 1.0).abs() < 0.01, "{turns} layers over a corner, join {join}, rise {rise}");
        }
        Ok(())
    });
}

/// The most that a vertex's normal differs from its face's.
fn worst_normal(mesh: &Mesh) -> f64 {
    let off =
        |(corners, area): ([Vertex; 3], DVec3)| corners.map(|it| wide(it.normal).distance(area.normalize()));
    mesh.faces().filter(|face| face.1.length() > 1e-5).flat_map(off).fold(0.0, f64::max)
}

#[test]
fn flat_faces_have_flat_normals_and_the_crease_angle_chooses_the_hard_edges() {
    let square = || polyline(true, &[[0, 0, 0], [10, 0, 0], [10, 0, 10], [0, 0, 10]]);
    every_way(|frames, sampling, join| {
        let wall = |flags, crease_angle| {
            let look = BolideSweep { flags, crease_angle, ..sized(1.0, join) };
            worst_normal(&extruded(&square().framed(frames), sampling, look, &WALL))
        };
        let most = if join == BOLIDE_JOIN_ROUND { 0.2 } else { 1e-4 };
        assert!(
            wall(BOLIDE_SWEEP_HARD_EDGES, 0.0) < most && wall(0, 1.5) < most && wall(0, 1.6) > 0.5,
            "{join} {sampling:?}"
        );
    });
    // The tube's edges turn by 30°, and its corners by 90°.
    let pipe =
        |crease_angle| worst_normal(&tube(&square(), within(0.01), BolideSweep { crease_angle, ..sweep() }));
    assert!(
        pipe(0.5) < 1e-4 && (pipe(0.6) - 0.261).abs() < 0.001 && pipe(0.0) == pipe(0.6) && pipe(1.6) > 0.7
    );
}

#[test]
fn a_smooth_tube_is_smooth_round_its_bevel() {
    let mesh = tube(
        &polyline(false, &[[0, 0, 0], [10, 0, 0], [10, 0, 10]]),
        count(2),
        BolideSweep { sides: 20, ..sized(1.0, BOLIDE_JOIN_BEVEL) },
    );
    let out = DVec3::new(1.0, 0.0, -1.0).normalize();
    let is_bevel =
        |corners: &[Vertex; 3]| corners.iter().all(|it| it.position.x > 9.999 && it.position.z < 0.001);
    let bevel: Vec<_> = mesh.faces().map(|face| face.0).filter(is_bevel).flatten().collect();
    assert!(bevel.len() >= 54);
    for vertex in bevel {
        // The ellipse's axes are 0.5 and 0.5 cos 45°.
        let offset = wide(vertex.position) - DVec3::X * 10.0;
        let normal = (DVec3::Y * offset.y + out * 2.0 * offset.dot(out)).normalize();
        assert!(wide(vertex.normal).distance(normal) < 1e-3, "{vertex:?}");
    }
}

#[test]
fn u_is_the_distance_right_across_a_leg() {
    every_way(|frames, sampling, join| {
        let path = polyline(false, &[[0, 0, 0], [10, 0, 0], [10, 0, 10]]).framed(frames);
        let look = BolideSweep { tile_length: 1.0, ..sized(2.0, join) };
        for mesh in [
            ribbon(&path, sampling, look),
            tube(&path, sampling, BolideSweep { flags: BOLIDE_SWEEP_NO_CAPS, ..look }),
        ] {
            for (corners, _) in mesh.faces().filter(|face| face.1.length() > 1e-6) {
                let middle = corners.iter().map(|it| wide(it.position)).sum::<DVec3>() / 3.0;
                let is_first = middle.x + middle.z < 10.0;
                let slip = |it: &Vertex| {
                    (it.uv[0] - if is_first { it.position.x } else { 10.0 + it.position.z }).abs()
                };
                let is_join = join != BOLIDE_JOIN_MITER && middle.x > 10.0 - 1e-6 && middle.z < 1e-6;
                assert!(
                    is_join || corners.iter().all(|it| slip(it) < 1e-4),
                    "{join} {sampling:?} {corners:?}"
                );
            }
        }
    });
}

#[test]
fn every_key_shows_and_two_make_a_step() {
    let line = polyline(false, &[[0, 0, 0], [0, 0, 10]]);
    let keys = [(0.0, 1.0, 1), (0.31, 1.0, 0xff), (0.85, 1.0, 1), (0.85, 3.0, 2), (1.0, 0.0, 2)]
        .map(|(at, width, color)| BolideSweepKey { at, width, color });
    let look = BolideSweep { keys: keys.as_ptr(), key_count: 5, sides: 4, ..sweep() };
    for sampling in samplings() {
        let arrow = ribbon(&line, sampling, look);
        assert!((arrow.faces().map(|face| face.1.y / 2.0).sum::<f64>() - 10.75).abs() < 1e-4);
        assert!(arrow.vertices.iter().any(|it| it.position.x == 1.5));
        assert!(arrow.vertices.iter().any(|it| it.color == 0xff && (it.position.z - 3.1).abs() < 1e-5));
        let solid = tube(&line, sampling, look);
        assert!(is_watertight(&solid) && (volume(&solid) - 6.5).abs() < 1e-4);
        let mut step = solid
            .faces()
            .flat_map(|face| face.0)
            .filter(|it| it.normal.z < -0.999 && it.position.z > 8.0)
            .peekable();
        assert!(step.peek().is_some() && step.all(|it| it.color == 2));
    }
}

#[test]
fn the_knots_widths_show_under_any_sampling() {
    for sampling in samplings() {
        let path = polyline(false, &[[0, 0, 0], [0, 0, 3], [0, 0, 10]]);
        path.set_data(&[1.0, 4.0, 2.0].map(|width| BolideKnotData { width, ..Default::default() }));
        let area: f64 = ribbon(&path, sampling, sized(2.0, 0)).faces().map(|face| face.1.y / 2.0).sum();
        assert!((area - 57.0).abs() < 1e-4, "{area}");
    }
}

#[test]
fn a_double_click_leaves_a_path_smooth() {
    let [plain, repeated] =
        [&[[0, 0, 0], [5, 3, 0], [10, 0, 0]][..], &[[0, 0, 0], [5, 3, 0], [5, 3, 0], [10, 0, 0]]]
            .map(|row| Path::new(BOLIDE_PATH_CATMULL_ROM, false, &points(row)));
    assert_eq!(plain.even_frames(50), repeated.even_frames(50));
    assert_eq!(tube(&repeated, count(20), sweep()).vertices.len(), 20 * 13 + 24);
}

#[test]
fn a_smooth_path_with_no_keys_has_the_documented_counts() {
    each_seed(300, |rng| {
        let (kind, closed) =
            (rng.pick(&[BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_SINGLE_BEZIER]), rng.below(2) == 0);
        let (closed, scale) = (closed && kind == BOLIDE_PATH_CATMULL_ROM, rng.pick(&[0.1, 1.0, 100.0]));
        let row: Vec<_> = (0..3 + rng.below(8)).map(|_| rng.vector(scale)).collect();
        let (path, rings) = (Path::new(kind, closed, &row).framed(rng.pick(&FRAMES)), rng.pick(&[2, 9, 64]));
        let look = BolideSweep { end_width: rng.pick(&[1.0, 0.0]), ..sized(1.0, rng.pick(&JOINS)) };
        let found = [ribbon(&path, count(rings), look), tube(&path, count(rings), look)]
            .map(|it| it.vertices.len() as u32);
        ensure!(
            found == [2 * rings, 13 * rings + if closed { 0 } else { 24 }],
            "{found:?} for {rings}, kind {kind}"
        );
        Ok(())
    });
}

#[test]
fn solids_are_watertight_with_any_join_frames_and_steps() {
    each_seed(1000, |rng| {
        let path = if rng.below(2) == 0 {
            degenerate_path(rng).0
        } else {
            let (kind, closed) = (rng.pick(&KINDS), rng.below(2) == 0);
            Path::new(kind, closed, &random_points(rng, kind, closed))
        };
        let (path, size) = (path.copy().framed(rng.pick(&FRAMES)), path.length().clamp(1e-20, 1e18));
        let width = (size * rng.pick(&[0.01, 0.3])) as f32;
        let keys = [(0.0, 1.0), (0.5, 1.0), (0.5, rng.pick(&[0.0, 2.0])), (0.7, 1.0)]
            .map(|(at, scale)| BolideSweepKey { at, width: width * scale, color: 0 });
        let look = BolideSweep {
            keys: keys.as_ptr(),
            key_count: rng.pick(&[1, 4]),
            sides: rng.pick(&[3, 8]),
            crease_angle: rng.pick(&[0.0, 0.3, 2.0]),
            ..sized(1.0, rng.pick(&JOINS))
        };
        let samplings = [count(2), count(9), count(100), within(0.003 * path.length().max(size))];
        let sampling =
            BolideSampling { start: rng.pick(&[0.0, 0.4]) * path.length(), ..rng.pick(&samplings) };
        ensure!(
            is_watertight(&tube(&path, sampling, look)),
            "the tube leaks: {:?} {sampling:?}",
            path.info()
        );
        ensure!(
            is_watertight(&extruded(&path, sampling, look, &WALL)),
            "the wall leaks: {:?} {sampling:?}",
            path.info()
        );
        ribbon(&path, sampling, look);
        Ok(())
    });
}

#[test]
fn corners_need_no_heap_and_a_small_stack() {
    let work = |sides| {
        let path = polyline(true, &[[0, 0, 0], [10, 0, 0], [10, 4, 1], [0, 0, 2]]);
        let (look, sampling) = (BolideSweep { sides, ..sized(1.0, BOLIDE_JOIN_ROUND) }, within(0.01));
        let mesh = Mesh::new(|mesh| {
            let mut status = BOLIDE_OK;
            let count = allocations(|| status = unsafe { bolide_path_tube(path.0, &sampling, &look, mesh) });
            assert_eq!(count, 0);
            status
        });
        assert!(is_watertight(&mesh));
    };
    // The tests' build takes more stack than a release does.
    for (sides, kilobytes) in [(32, 96), (256, 144)] {
        let thread = std::thread::Builder::new().stack_size(kilobytes << 10);
        thread.spawn(move || work(sides)).unwrap().join().unwrap();
    }
}
