use crate::reference::*;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::{DVec2, DVec3};

fn extrusion(path: &Path, sweep: BolideSweep, profile: &[[f32; 2]]) -> Mesh {
    extruded(path, count(4), sweep, profile)
}

fn line() -> Path {
    Path::new(BOLIDE_PATH_POLYLINE, false, &points(&[[0, 0, 0], [0, 0, 10]]))
}

/// Triangles face the way of their normals, and tangents follow the texture.
fn check_shading(mesh: &Mesh) {
    for ([a, b, c], area) in mesh.faces() {
        let (edges, steps) = (
            [b, c].map(|v| wide(v.position) - wide(a.position)),
            [b, c].map(|v| (glam::Vec2::from(v.uv) - glam::Vec2::from(a.uv)).as_dvec2()),
        );
        let sign = steps[0].perp_dot(steps[1]).signum();
        let (along_u, along_v) = (
            (edges[0] * steps[1].y - edges[1] * steps[0].y) * sign,
            (edges[1] * steps[0].x - edges[0] * steps[1].x) * sign,
        );
        let (normal, tangent) = (wide(a.normal), glam::Vec4::from(a.tangent).as_dvec4());
        assert!(area.dot(normal) > 0.0 && along_u.dot(tangent.truncate()) > 0.0);
        assert!(along_v.dot(normal.cross(tangent.truncate()) * tangent.w) > 0.0);
    }
}

#[test]
fn the_texture_runs_by_true_distance() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(100) {
        let kind = rng.pick(&KINDS);
        let points = random_points(&mut rng, kind, false);
        let (path, twin) = (Path::new(kind, false, &points), Twin::new(kind, false, &points));
        let sampling =
            rng.pick(&[count(300), BolideSampling { tolerance: 1e-3, ..sampling(BOLIDE_SAMPLE_TOLERANCE) }]);
        let tile_length = rng.pick(&[0.0, twin.length() as f32 / 7.3]);
        let thin =
            BolideSweep { tile_length, u_offset: 0.25, ..sized(1e-6 * twin.length(), BOLIDE_JOIN_MITER) };
        for vertex in ribbon(&path, sampling, thin).vertices {
            let tile = if tile_length > 0.0 { tile_length.into() } else { twin.length() };
            let truth = twin.at((f64::from(vertex.uv[0]) - 0.25) * tile);
            assert!(
                wide(vertex.position).distance(truth) < 1.2e-5 * twin.length() + 2e-6,
                "{vertex:?} {truth}"
            );
        }
    }
}

#[test]
fn tiles_meet_round_a_closed_path() {
    let path = Path::new(
        BOLIDE_PATH_CATMULL_ROM,
        true,
        &points(&[[0, 0, 0], [6, 0, 0], [6, 4, 0], [3, 4, 5], [0, -2, 2]]),
    );
    for (start, stations) in [(0.0, 200), (7.3, 200), (7.3, 2), (-1.0, 129)] {
        let mesh = ribbon(
            &path,
            BolideSampling { start, ..count(stations) },
            BolideSweep { tile_length: 2.5, ..sweep() },
        );
        let last = mesh.vertices.len() - 2;
        assert_eq!((mesh.position(0), mesh.position(1)), (mesh.position(last), mesh.position(last + 1)));
        for (index, vertex) in mesh.vertices.iter().enumerate() {
            assert!(
                (f64::from(vertex.uv[0]) - (path.length() / 2.5).round() * (index & !1) as f64 / last as f64)
                    .abs()
                    < 1e-5
            );
        }
    }
}

#[test]
fn a_taper_in_world_units_has_no_kink() {
    let taper = BolideSweep {
        start_width: 2.0,
        end_width: 0.2,
        tile_length: 0.5,
        flags: BOLIDE_SWEEP_WORLD_ACROSS,
        ..sweep()
    };
    let mesh = ribbon(&line(), count(3), taper);
    // One affine map from the world to the texture serves every vertex, and so every triangle.
    assert!(mesh.vertices.iter().all(|v| (v.uv[0] - v.position.z * 2.0).abs() + (v.uv[1] - 0.5 - v.position.x * 2.0).abs() < 1e-5));
    assert_eq!((mesh.position(1).x, mesh.vertices[5].position.x), (1.0, 0.1));
    check_shading(&mesh);
}

#[test]
fn keys_set_the_width_and_the_colour() {
    let keys = [(0.2, 1.0, 0xff00_0000), (0.6, 3.0, 0x0000_00c8), (0.6, 5.0, 7), (0.8, 5.0, 7)]
        .map(|(at, width, color)| BolideSweepKey { at, width, color });
    for (keys, widths) in [(&keys[..], [1.0, 1.0, 1.25, 2.5, 5.0, 5.0, 5.0]), (&keys[1..2], [3.0; 7])] {
        let mesh = ribbon(
            &line(),
            count(21),
            BolideSweep { keys: keys.as_ptr(), key_count: keys.len() as u32, ..sweep() },
        );
        for (station, width) in [0, 3, 5, 10, 13, 16, 20].into_iter().zip(widths) {
            assert!(
                (mesh.position(2 * station).distance(mesh.position(2 * station + 1)) - width).abs() < 1e-6,
                "{station}"
            );
        }
        assert_eq!(mesh.vertices[20].color, if keys.len() == 1 { 0xc8 } else { 0x4000_0096 });
    }
}

/// No quad is twisted, and no triangle faces away. `front` gives the way to the viewer from a vertex.
pub fn check_unflipped(mesh: &Mesh, stations: usize, scale: f64, front: impl Fn(usize) -> DVec3) {
    let side = |vertex: usize| (mesh.position(vertex + 1) - mesh.position(vertex)) / scale;
    for (index, (_, area)) in mesh.faces().enumerate() {
        let vertex = 2 * (index / 2 + index / 2 / (stations - 1));
        assert!(side(vertex).dot(side(vertex + 2)) > -1e-5, "quad {} is twisted", index / 2);
        assert!(
            area.dot(front(vertex + 2 * (index % 2)).normalize_or_zero()) / (scale * scale) > -2e-4,
            "triangle {index} faces away: {:?}",
            &mesh.vertices[vertex..][..4]
        );
    }
}

#[test]
fn no_ribbon_flips() {
    let mut rng = Rng::new(2);
    let cusp = || {
        (
            Path::new(
                BOLIDE_PATH_BEZIER_CHAIN,
                false,
                &points(&[[0, 0, 0], [4, 4, 0], [0, 4, 0], [4, 0, 0]]),
            ),
            1.0,
        )
    };
    for round in 0..cases(1500) {
        let (path, scale) = if round % 10 == 0 { cusp() } else { degenerate_path(&mut rng) };
        let (scale, stations) = (scale, rng.pick(&[2, 9, 33, 128, 129, 300]));
        let on_the_line = path.frame(0, rng.between(0.0, path.length()));
        let anywhere = rng.vector(3.0 * scale);
        let camera = narrow(rng.pick(&[
            wide(on_the_line.position),
            wide(on_the_line.position) + wide(on_the_line.tangent) * scale,
            anywhere,
        ]));
        let (facing, width) = (rng.below(2), (scale * rng.pick(&[0.1, 3.0])).min(1e18) as f32);
        let mesh = ribbon(
            &path,
            count(stations),
            BolideSweep { facing, camera, start_width: width, end_width: width, ..sweep() },
        );
        let front = |vertex: &Vertex| match facing {
            BOLIDE_FACE_POINT => Some(wide(camera) - wide(vertex.position))
                .filter(|view| view.length() > 2.01 * f64::from(width))
                .map_or(DVec3::ZERO, DVec3::normalize),
            _ => wide(vertex.normal),
        };
        for (corners, area) in mesh.faces() {
            assert!(
                corners.iter().any(|it| area.dot(front(it)) / (scale * scale) > -2e-4),
                "round {round}: {corners:?}"
            );
        }
        // With no corner and no tight bend, it is a plain row of quads.
        let is_full = |pair: &[Vertex]| {
            (wide(pair[0].position).distance(wide(pair[1].position)) / f64::from(width) - 1.0).abs() < 1e-5
        };
        if mesh.vertices.len() == 2 * stations as usize && mesh.vertices.chunks(2).all(is_full) {
            check_unflipped(&mesh, stations as usize, scale, |vertex| front(&mesh.vertices[vertex]));
        }
    }
}

#[test]
fn corners_are_mitred() {
    let square =
        Path::new(BOLIDE_PATH_POLYLINE, true, &points(&[[0, 0, 0], [10, 0, 0], [10, 0, 10], [0, 0, 10]]));
    for start in [0.0, 3.3] {
        let corners = BolideSampling { start, ..sampling(BOLIDE_SAMPLE_TOLERANCE) };
        assert!(
            (ribbon(&square, corners, sweep()).faces().map(|face| face.1.y / 2.0).sum::<f64>() - 40.0).abs()
                < 1e-4
        );
        assert!((volume(&tube(&square, corners, BolideSweep { sides: 4, ..sweep() })) - 20.0).abs() < 1e-4);
    }
    let one_side = ribbon(&square, BolideSampling { start: 10.0, end: 20.0, ..count(2) }, sweep());
    assert!((0..4).all(|vertex| ((one_side.position(vertex).x - 10.0).abs() - 0.5).abs() < 1e-6));
}

#[test]
fn tubes_are_watertight() {
    let mut rng = Rng::new(3);
    for _ in 0..cases(400) {
        let path = if rng.below(2) == 0 {
            degenerate_path(&mut rng).0
        } else {
            Path::new(0, true, &random_points(&mut rng, 0, true))
        };
        let look = BolideSweep {
            sides: rng.pick(&[3, 4, 7, 12, 256]),
            flags: rng.pick(&[0, BOLIDE_SWEEP_HARD_EDGES]),
            ..sweep()
        };
        let start = rng.pick(&[0.0, 0.4]) * path.length();
        assert!(is_watertight(&tube(&path, BolideSampling { start, ..count(5) }, look)));
    }
    assert!(!is_watertight(&tube(&line(), count(3), BolideSweep { flags: BOLIDE_SWEEP_NO_CAPS, ..sweep() })));
}

#[test]
fn a_cone_has_its_volume_and_its_normals() {
    let mesh =
        tube(&line(), count(5), BolideSweep { start_width: 8.0, end_width: 2.0, sides: 256, ..sweep() });
    assert!((volume(&mesh) / (std::f64::consts::PI * 70.0) - 1.0).abs() < 2e-4);
    assert!(mesh.faces().all(|(corners, area)| area.normalize().distance(wide(corners[0].normal)) < 0.02));
    check_shading(&mesh);
}

#[test]
fn a_concave_profile_is_capped_in_either_winding() {
    let mut comb = vec![
        [0., 0.],
        [2., 0.],
        [5., 0.],
        [5., 3.],
        [4., 3.],
        [4., 1.],
        [3., 1.],
        [3., 3.],
        [2., 3.],
        [2., 1.],
        [1., 1.],
        [1., 3.],
        [1., 3.],
        [0., 3.],
        [0., 0.],
    ];
    for _ in 0..2 {
        let mesh = extrusion(&line(), BolideSweep { flags: BOLIDE_SWEEP_HARD_EDGES, ..sweep() }, &comb);
        assert!(is_watertight(&mesh) && (volume(&mesh) - 110.0).abs() < 1e-4);
        check_shading(&mesh);
        comb.reverse();
    }
    let mut rng = Rng::new(4);
    let star: Vec<_> = (0..256)
        .map(|k| (DVec2::from_angle(f64::from(k) / 40.75) * rng.between(0.2, 1.0)).as_vec2().to_array())
        .collect();
    check_shading(&extrusion(&line(), BolideSweep { flags: BOLIDE_SWEEP_HARD_EDGES, ..sweep() }, &star));
    assert!(is_watertight(&extrusion(&line(), sweep(), &[[0., 0.], [1., 1.], [1., 0.], [0., 1.], [2., 2.]])));
}

#[test]
fn an_open_profile_makes_a_road() {
    let mesh = extrusion(
        &line(),
        BolideSweep { flags: BOLIDE_SWEEP_OPEN_PROFILE, ..sweep() },
        &[[2., 0.], [0., 0.], [-2., 0.]],
    );
    assert!(
        (mesh.faces().map(|face| face.1.y / 2.0).sum::<f64>() - 40.0).abs() < 1e-5
            && mesh.vertices.len() == 12
    );
    check_shading(&mesh);
}
