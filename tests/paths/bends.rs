//! A game's own mesh, bent along a path.

use crate::reference::*;
use crate::support::allocations::allocations;
use crate::support::path::*;
use crate::support::*;
use crate::surfaces::*;
use bolide::*;
use glam::{DVec3, Vec4};

const RINGS: usize = 17;

/// An open box along z, 2 long.
fn piece() -> Mesh {
    let look = BolideSweep { flags: BOLIDE_SWEEP_HARD_EDGES | BOLIDE_SWEEP_NO_CAPS, ..sweep() };
    extruded(
        &polyline(false, &[[0, 0, -1], [0, 0, 1]]),
        count(RINGS as u32),
        look,
        &[[-0.5, 0.0], [0.5, 0.0], [0.3, 1.0], [-0.5, 1.0]],
    )
}

fn bent(path: &Path, piece: &Mesh, mode: u32, forward: u32) -> Mesh {
    let (mut bend, mut given) = (BolideBend::default(), BolideMesh::default());
    ok(unsafe { bolide_bend_init(&mut bend, size_of_val(&bend) as u32) });
    ok(unsafe { bolide_mesh_init(&mut given, size_of_val(&given) as u32) });
    let first = piece.vertices.as_ptr().cast_mut().cast::<std::ffi::c_void>();
    [given.positions, given.normals, given.tangents, given.uvs] =
        [0, 12, 24, 40].map(|at| first.wrapping_add(at));
    [given.position_stride, given.normal_stride, given.tangent_stride, given.uv_stride] =
        [size_of::<Vertex>() as u32; 4];
    given.indices = piece.triangles.as_ptr().cast_mut().cast();
    (given.vertex_count, given.index_count) = (piece.vertices.len() as u32, 3 * piece.triangles.len() as u32);
    Mesh::new(|mesh| {
        let (bend, mut status) = (BolideBend { mode, forward, ..bend }, BOLIDE_OK);
        assert_eq!(allocations(|| status = unsafe { bolide_path_bend(path.0, &bend, &given, mesh) }), 0);
        status
    })
}

fn ring(rng: &mut Rng, kind: u32) -> Path {
    let knot = |index: i32| {
        let round = glam::DVec2::from_angle(f64::from(index) * 1.25) * 15.0;
        let handles =
            if kind == BOLIDE_PATH_POLYLINE { BOLIDE_HANDLES_LINEAR } else { BOLIDE_HANDLES_AUTOMATIC };
        let position = narrow(DVec3::new(round.x, 0.0, round.y) + rng.vector(2.0));
        BolideKnot { position, roll: rng.between(-0.6, 0.6) as f32, handles, ..Default::default() }
    };
    let knots: Vec<_> = (0..5).map(knot).collect();
    Path::from_knots(true, &knots).framed(rng.pick(&FRAMES))
}

#[test]
fn each_vertex_goes_to_its_place_beside_the_path() {
    each_seed(10, |rng| {
        let (path, piece, mode) = (ring(rng, BOLIDE_PATH_CATMULL_ROM), piece(), rng.below(2));
        let (mesh, each) = (bent(&path, &piece, mode, BOLIDE_FORWARD_Z), piece.vertices.len());
        let copies = if mode == BOLIDE_BEND_REPEAT { (path.length() / 2.0).round() } else { 1.0 };
        ensure!(mesh.vertices.len() == each * copies as usize, "{} vertices", mesh.vertices.len());
        for (index, vertex) in mesh.vertices.iter().enumerate() {
            let own = piece.position(index % each);
            let frame = path.at(path.length() * ((index / each) as f64 + (own.z + 1.0) / 2.0) / copies);
            let truth = wide(frame.position)
                + wide(frame.normal).cross(wide(frame.tangent)) * own.x
                + wide(frame.normal) * own.y;
            ensure!(
                wide(vertex.position).distance(truth) < 1e-3 && vertex.uv == piece.vertices[index % each].uv,
                "{vertex:?}"
            );
        }
        Ok(())
    });
}

#[test]
fn copies_leave_no_gap_and_their_normals_and_tangents_follow_their_faces() {
    each_seed(30, |rng| {
        let kind = rng.pick(&[BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_POLYLINE]);
        let mesh = bent(&ring(rng, kind), &piece(), BOLIDE_BEND_REPEAT, BOLIDE_FORWARD_Z);
        ensure!(is_watertight(&mesh) && volume(&mesh) > 0.0, "it has a gap; kind {kind}");
        let mut sum = 0.0;
        for ([a, b, c], area) in mesh.faces() {
            let (from, to) =
                [(a, b), (b, c), (c, a)].into_iter().find(|it| it.0.uv[1] == it.1.uv[1]).unwrap();
            let along = (wide(to.position) - wide(from.position)).normalize()
                * f64::from((to.uv[0] - from.uv[0]).signum());
            let off = wide(from.normal)
                .distance(area.normalize())
                .max(Vec4::from(from.tangent).truncate().as_dvec3().distance(along));
            ensure!(off < 0.5, "a normal or a tangent is {off} off; kind {kind}");
            sum += off;
        }
        let mean = sum / mesh.triangles.len() as f64;
        ensure!(mean < 0.02, "they are {mean} off on average; kind {kind}");
        Ok(())
    });
}

#[test]
fn a_piece_may_lie_along_any_of_the_axes() {
    let path = Path::new(BOLIDE_PATH_CATMULL_ROM, false, &points(&[[0, 0, 0], [5, 1, 2], [9, 0, 8]]));
    let plain = bent(&path, &piece(), BOLIDE_BEND_REPEAT, BOLIDE_FORWARD_Z);
    for (forward, degrees) in [(BOLIDE_FORWARD_X, 90.0f64), (BOLIDE_FORWARD_MINUS_Z, 180.0)] {
        let (mut turned, turn) = (piece(), glam::DQuat::from_rotation_y(degrees.to_radians()));
        for vertex in &mut turned.vertices {
            (vertex.position, vertex.normal) =
                (narrow(turn * wide(vertex.position)), narrow(turn * wide(vertex.normal)));
        }
        for (a, b) in bent(&path, &turned, BOLIDE_BEND_REPEAT, forward).vertices.iter().zip(&plain.vertices) {
            assert!(
                wide(a.position).distance(wide(b.position)) + wide(a.normal).distance(wide(b.normal)) < 1e-4
            );
        }
    }
}

#[test]
fn degenerate_paths_give_finite_meshes_with_no_gap() {
    let piece = piece();
    each_seed(200, |rng| {
        let (path, scale) = degenerate_path(rng);
        let mode = if scale > 1.0 { BOLIDE_BEND_STRETCH } else { rng.below(2) };
        let mesh = bent(&path.copy().framed(rng.pick(&FRAMES)), &piece, mode, BOLIDE_FORWARD_Z);
        ensure!(!path.is_closed() || is_watertight(&mesh), "it has a gap");
        Ok(())
    });
}

#[test]
fn a_large_piece_on_many_legs_bends_as_each_of_its_triangles_does() {
    let zigzag: Vec<_> = (0..12).map(|knot| [3 * knot, 0, 4 * (knot % 2)]).collect();
    let (path, line) = (polyline(false, &zigzag), polyline(false, &[[0, 0, -1], [0, 0, 1]]));
    for (rings, sides) in [(150, 3), (7, 100)] {
        let piece = tube(&line, count(rings), BolideSweep { sides, ..sweep() });
        let (mesh, each) = (bent(&path, &piece, BOLIDE_BEND_REPEAT, BOLIDE_FORWARD_Z), piece.vertices.len());
        for (index, corners) in piece.triangles.iter().enumerate().step_by(37) {
            // The two corners of the piece's box keep its ends and its mitres.
            let extremes = [f64::min, f64::max].map(|pick| {
                let corner = (0..each).map(|it| piece.position(it).to_array());
                let corner = corner.reduce(|a, b| [0, 1, 2].map(|axis| pick(a[axis], b[axis]))).unwrap();
                Vertex { position: narrow(corner.into()), ..piece.vertices[0] }
            });
            let vertices = corners.iter().map(|&it| piece.vertices[it as usize]).chain(extremes).collect();
            let alone = bent(
                &path,
                &Mesh { vertices, triangles: vec![[0, 1, 2]] },
                BOLIDE_BEND_REPEAT,
                BOLIDE_FORWARD_Z,
            );
            assert_eq!(alone.triangles.len() * each, mesh.vertices.len());
            for (copy, wanted) in alone.triangles.iter().enumerate() {
                let found = mesh.triangles[copy * piece.triangles.len() + index];
                for (&found, &wanted) in found.iter().zip(wanted) {
                    let (a, b) = (mesh.vertices[found as usize], alone.vertices[wanted as usize]);
                    assert_eq!(
                        (a.position, a.normal, a.tangent, a.uv),
                        (b.position, b.normal, b.tangent, b.uv)
                    );
                }
            }
        }
    }
}
