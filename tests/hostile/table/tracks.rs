//! Path edits, lanes and bent meshes.

use super::curves::{path_of, points};
use super::*;

pub fn calls() -> Vec<Call> {
    let mut calls = vec![
        call!(bolide_offset_init, out(), size::<BolideOffset>()),
        call!(bolide_bend_init, out(), size::<BolideBend>()),
    ];
    calls.extend([edits(), lanes(), bends()].into_iter().flatten());
    calls
}

fn smooth() -> Argument {
    path_of(BOLIDE_PATH_CATMULL_ROM, 0, 1.0)
}

fn empty() -> Argument {
    handle(|| made(|path| unsafe { bolide_path_new(path) }))
}

fn data() -> BolideKnotData {
    let values = BolideVec4 { x: 1.0, y: 2.0, z: 3.0, w: 4.0 };
    BolideKnotData {
        width: 1.5,
        up: v3(0.5, 1.0, 0.25),
        values,
        roll_rate: 0.1,
        flags: BOLIDE_KNOT_ROLL_RATE,
    }
}

/// A closed polyline with upright frames, smooth roll and a knot that has data.
fn road() -> Argument {
    handle(|| unsafe {
        let path = made(|path| bolide_path_new(path));
        ok(bolide_path_set(path, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, points().as_ptr(), 4));
        ok(bolide_path_set_frame_mode(path, BOLIDE_FRAMES_UPRIGHT, &v3(0.0, 1.0, 0.0)));
        ok(bolide_path_set_roll_mode(path, BOLIDE_ROLL_SMOOTH));
        ok(bolide_path_set_knot_data(path, 1, &data(), 1));
        path
    })
}

/// Paths that are huge, tiny and a single point.
fn odd_paths() -> [Argument; 3] {
    [1e30, 1e-30, 0.0].map(|scale| path_of(BOLIDE_PATH_CATMULL_ROM, 0, scale))
}

fn edits() -> Vec<Call> {
    let [position, _, _, scale] = points().map(|point| one(point).optional());
    let rotation = one(BolideQuat { x: 0.5, y: 0.5, z: 0.5, w: 0.5 }).optional();
    let stroke: Vec<_> =
        (0..24).map(|i| v3(i as f32, (i * (12 - i)).max(i - 12) as f32 / 8.0, 0.5)).collect();
    let mut calls = vec![
        call!(bolide_path_set_roll_mode, smooth(), BOLIDE_ROLL_SMOOTH),
        call!(bolide_path_info, road(), out()),
        call!(bolide_path_set_knot_data, smooth(), 1, many(&[data(); 2]), 2),
        call!(bolide_path_knot_data, road(), out(), 8, out()),
        call!(
            bolide_path_data_at,
            road(),
            BOLIDE_WRAP_LOOP,
            many(&[1.0, 40.0, -3.0]).at_most(BOLIDE_MAX_HEAVY_COUNT),
            3,
            out()
        ),
        call!(bolide_path_copy, smooth(), road()),
        call!(bolide_path_clear, road()),
    ];
    for flags in [0, BOLIDE_PATH_CLOSED] {
        let stroke = many(&stroke).at_most(BOLIDE_PATH_MAX_FIT_POINTS);
        calls.push(call!(bolide_path_fit, smooth(), flags, stroke, 24, 0.1f32));
    }
    for (path, handles) in [(empty(), BOLIDE_HANDLES_AUTOMATIC), (smooth(), BOLIDE_HANDLES_LINEAR)] {
        calls.push(call!(bolide_path_append, path, handles, many(&points()), 4));
    }
    let plain = [smooth(), road(), path_of(BOLIDE_PATH_SINGLE_BEZIER, 0, 1.0)].map(|path| (path, 2.0));
    for (path, distance) in plain.into_iter().chain(odd_paths().map(|path| (path, 0.0))) {
        let path = || path.clone();
        calls.extend([
            call!(bolide_path_insert_knot, path(), distance, out().optional()),
            call!(bolide_path_remove_knot, path(), 1),
            call!(bolide_path_trim, path(), distance, 5.0),
            call!(bolide_path_split, path(), distance, empty()),
            call!(bolide_path_reverse, path()),
            call!(bolide_path_transform, path(), position.clone(), rotation.clone(), scale.clone()),
        ]);
    }
    for other in odd_paths().into_iter().chain([smooth(), path_of(BOLIDE_PATH_SINGLE_BEZIER, 0, 1.0)]) {
        calls.push(call!(bolide_path_join, smooth(), other));
    }
    calls
}

fn lanes() -> Vec<Call> {
    let (point, normal) = (|| one(v3(4.0, 1.0, 0.5)), || one(v3(1.0, 0.25, 0.125)));
    let places = [1.0, 40.0].map(|distance| BolidePathPoint { distance, side: 0.5, height: -0.25 });
    let mut calls = Vec::new();
    for path in odd_paths().into_iter().chain([smooth(), road()]) {
        calls.extend([
            call!(bolide_path_nearest_between, path.clone(), point(), 1.0, 9.0, out()),
            call!(bolide_path_from_world, path.clone(), point(), 1.0, 9.0, out()),
            call!(bolide_path_to_world, path, many(&places).at_most(BOLIDE_MAX_HEAVY_COUNT), 2, out()),
        ]);
    }
    let offset = BolideOffset { start: 0.5, side: 0.5, height: 0.25, ..defaults(bolide_offset_init) };
    for (path, join) in
        [(smooth(), BOLIDE_JOIN_BEVEL), (road(), BOLIDE_JOIN_MITER), (road(), BOLIDE_JOIN_ROUND)]
    {
        calls.push(call!(bolide_path_offset, path, one(BolideOffset { join, ..offset }), empty()));
    }
    let bow = || {
        handle(|| unsafe {
            let (path, [a, b, c, d]) = (made(|path| bolide_path_new(path)), points());
            ok(bolide_path_set(path, BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, [a, c, b, d].as_ptr(), 4));
            path
        })
    };
    for other in [bow(), path_of(BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, 0.8)] {
        let up = one(v3(0.1, 0.2, 1.0));
        calls.push(call!(bolide_path_crossings, bow(), other.optional(), up, out(), 16, out()));
    }
    for path in [smooth(), road()] {
        calls.push(call!(bolide_path_plane_crossings, path, point(), normal(), out(), 8, out()));
    }
    calls
}

/// One triangle, with every buffer.
fn piece() -> Argument {
    let floats = |values: &[f32], each| Argument { item: Some(("float", each)), ..many(values) };
    let words = |values: &[u32]| Argument { item: Some(("uint32_t", 1)), ..many(values) }.optional();
    let halved_by = Some(("piece.flags", BOLIDE_MESH_16_BIT_INDICES));
    one(BolideMesh { vertex_count: 3, index_count: 3, ..defaults(bolide_mesh_init) })
        .with("positions", floats(&[0.25, 0.5, 0.125, 1.0, 1.0, 2.0, -1.0, 0.5, 3.0], 3))
        .with("normals", floats(&[0.6, 0.0, 0.8].repeat(3), 3).optional())
        .with("tangents", floats(&[0.0, 1.0, 0.0, 1.0].repeat(3), 4).optional())
        .with("uvs", floats(&[0.25, 0.5].repeat(3), 2).optional())
        .with("colors", words(&[0xff00ff00; 3]))
        .with("indices", Argument { halved_by, ..words(&[0, 1, 2]) })
}

fn bends() -> Vec<Call> {
    let repeated = BolideBend { start: 0.5, ..defaults(bolide_bend_init) };
    let overhanging =
        BolideBend { forward: BOLIDE_FORWARD_X, piece_start: -0.5, piece_end: 0.75, ..repeated };
    let stretched = BolideBend { mode: BOLIDE_BEND_STRETCH, forward: BOLIDE_FORWARD_MINUS_Z, ..repeated };
    let cases = [(smooth(), repeated), (road(), overhanging)].into_iter();
    let cases = cases.chain(odd_paths().map(|path| (path, stretched)));
    cases.map(|(path, bend)| call!(bolide_path_bend, path, one(bend), piece(), mesh())).collect()
}
