//! Meshes along paths.

mod support;

use bolide::*;
use glam::{DQuat, DVec3};
use std::hint::black_box;
use support::path::{Path, sampling, sweep};
use support::*;

/// A hilly road: steps of 10 to 30 that turn by up to 45°.
fn road(knots: usize) -> Vec<BolideVec3> {
    let (mut rng, mut place, mut heading) = (Rng::new(1), DVec3::ZERO, DVec3::X);
    let step = |_| {
        heading = DQuat::from_rotation_y(rng.between(-45.0, 45.0).to_radians()) * heading;
        place += heading * rng.between(10.0, 30.0) + DVec3::Y * rng.between(-1.0, 1.0);
        narrow(place)
    };
    (0..knots).map(step).collect()
}

fn set(path: &Path, points: &[BolideVec3]) {
    abi!(bolide_path_set(path.0, BOLIDE_PATH_CATMULL_ROM, 0, points.as_ptr(), points.len() as u32));
}

/// Positions, normals, tangents, UVs and indices, one after the other in `words`.
struct Buffers {
    mesh: BolideMesh,
    words: Vec<u32>,
}

impl Buffers {
    /// Filled by `call`, with no room to spare.
    fn new(call: impl Fn(&mut BolideMesh) -> BolideStatus) -> Self {
        let mut mesh = BolideMesh::default();
        abi!(bolide_mesh_init(&mut mesh, size_of::<BolideMesh>() as u32));
        assert_eq!(call(&mut mesh), BOLIDE_BUFFER_TOO_SMALL);
        let vertices = mesh.vertex_count as usize;
        let mut words = vec![0u32; 12 * vertices + mesh.index_count as usize];
        let first = words.as_mut_ptr();
        [mesh.positions, mesh.normals, mesh.tangents, mesh.uvs, mesh.indices] =
            [0, 3, 6, 10, 12].map(|before| first.wrapping_add(before * vertices).cast());
        (mesh.vertex_capacity, mesh.index_capacity) = (mesh.vertex_count, mesh.index_count);
        ok(call(&mut mesh));
        Self { mesh, words }
    }
}

fn bending() {
    // A rail, 4 long, with 9 rings of 32 vertices.
    let (straight, path) = (Path::empty(), Path::empty());
    set(&straight, &[DVec3::ZERO, DVec3::Z * 4.0].map(narrow));
    let rings = sampling_by(BOLIDE_SAMPLE_COUNT, 9.0);
    let look = BolideSweep { sides: 16, flags: BOLIDE_SWEEP_HARD_EDGES | BOLIDE_SWEEP_NO_CAPS, ..sweep() };
    let piece = Buffers::new(|mesh| unsafe { call!(bolide_path_tube(straight.0, &rings, &look, mesh)) });

    set(&path, &road(70));
    let mut bend = BolideBend::default();
    abi!(bolide_bend_init(&mut bend, size_of::<BolideBend>() as u32));
    let lay = |mesh: &mut BolideMesh| unsafe { call!(bolide_path_bend(path.0, &bend, &piece.mesh, mesh)) };
    let mut bent = Buffers::new(lay);
    let (source, mut copy) = (bent.words.clone(), bent.words.clone());
    let [ours, memcpy] = race([&mut || ok(lay(&mut bent.mesh)), &mut || {
        black_box(&mut copy).copy_from_slice(black_box(&source));
    }]);
    let job =
        format!("bending a piece of {} vertices into {}", piece.mesh.vertex_count, bent.mesh.vertex_count);
    report(&job, ours, "a memcpy of the output", memcpy, Target::Within(5.0));
}

fn editing(name: &str, frames: u32) {
    const MOVED: u32 = 5000;
    let (points, look, all) = (road(10_000), sweep(), sampling(BOLIDE_SAMPLE_TOLERANCE));
    let [edited, rebuilt] = [(); 2].map(|()| Path::empty().framed(frames));
    set(&edited, &points);
    set(&rebuilt, &points);
    let tube = |path: &Path, sampling: &BolideSampling, mesh: &mut BolideMesh| unsafe {
        call!(bolide_path_tube(path.0, sampling, &look, mesh))
    };
    let mut whole = Buffers::new(|mesh| tube(&rebuilt, &all, mesh));
    let (mut part, mut knot, mut shift) = (whole.mesh, edited.knots()[MOVED as usize], 1.0);
    let [edit, everything] = race([
        &mut || {
            (knot.position.x, shift) = (knot.position.x + shift, -shift);
            abi!(bolide_path_set_knot(edited.0, MOVED, &knot));
            let mut changed = all;
            abi!(bolide_path_distance(edited.0, f64::from(MOVED - 2), &mut changed.start));
            abi!(bolide_path_distance(edited.0, f64::from(MOVED + 2), &mut changed.end));
            ok(tube(&edited, &changed, &mut part));
        },
        &mut || {
            set(&rebuilt, &points);
            ok(tube(&rebuilt, &all, &mut whole.mesh));
        },
    ]);
    let job =
        format!("moving one knot of 10,000 and meshing {} vertices, with {name} frames", part.vertex_count);
    let rival = format!("building the path and all {}", whole.mesh.vertex_count);
    report(&job, edit, &rival, everything, Target::Within(0.01));
}

fn main() {
    bending();
    editing("upright", BOLIDE_FRAMES_UPRIGHT);
    editing("least-twist", BOLIDE_FRAMES_LEAST_TWIST);
}
