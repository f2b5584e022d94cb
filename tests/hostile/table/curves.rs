use super::*;

pub fn calls() -> Vec<Call> {
    [cubics(), paths(), sweeps(), tracers()].into_iter().flatten().collect()
}

pub fn points() -> [BolideVec3; 4] {
    [v3(0.5, 0.25, 1.0), v3(6.0, 0.0, 0.0), v3(6.0, 4.0, 0.0), v3(3.0, 4.0, 5.0)]
}

pub fn path_of(kind: u32, flags: u32, scale: f32) -> Argument {
    let points = points().map(|point| v3(point.x * scale, point.y * scale, point.z * scale));
    handle(move || {
        let path = made(|path| unsafe { bolide_path_new(path) });
        ok(unsafe { bolide_path_set(path, kind, flags, points.as_ptr(), 4) });
        path
    })
}

fn path() -> Argument {
    path_of(BOLIDE_PATH_CATMULL_ROM, 0, 1.0)
}

fn cubics() -> Vec<Call> {
    let [p0, p1, p2, p3] = points();
    let cubic = BolideCubic { p0, p1, p2, p3 };
    let cubics = || many(&[cubic; 3]);
    vec![
        call!(bolide_cubic_position, one(cubic), 0.3f32, out()),
        call!(bolide_cubic_tangent, one(cubic), 0.3f32, out()),
        call!(bolide_cubic_split, one(cubic), 0.3f32, out(), out()),
        call!(bolide_cubic_bounds, one(cubic), out()),
        call!(bolide_cubic_length, one(cubic), out()),
        call!(bolide_cubic_points, one(cubic), out(), 11),
        call!(bolide_cubic_even_points, one(cubic), out(), 11),
        call!(bolide_cubic_points_many, cubics(), 3, out(), 11),
        call!(bolide_cubic_even_points_many, cubics(), 3, out(), 11),
    ]
}

fn paths() -> Vec<Call> {
    let [point, handle_in, handle_out, _] = points();
    let knot = |position, handles| BolideKnot { position, handle_in, handle_out, roll: 0.5, handles };
    let frame = BolideFrame { tangent: v3(0.6, 0.8, 0.0), normal: v3(0.0, 0.0, 1.0), ..Default::default() };
    let mut calls = vec![
        call!(bolide_path_new, out()),
        call!(bolide_path_free, path().optional()),
        call!(bolide_path_set_frame_mode, path(), BOLIDE_FRAMES_UPRIGHT, one(point)),
        call!(bolide_path_knot, path(), 1, out()),
        call!(bolide_path_knots, path(), out(), 8, out()),
        call!(bolide_frame_rotations, many(&[frame; 2]), 2, out()),
        call!(bolide_sampling_init, out(), size::<BolideSampling>(), BOLIDE_SAMPLE_COUNT),
    ];
    for kind in
        [BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_BEZIER_CHAIN, BOLIDE_PATH_POLYLINE, BOLIDE_PATH_SINGLE_BEZIER]
    {
        calls.push(call!(bolide_path_set, path(), kind, 0, many(&points()), 4));
        calls.push(call!(
            bolide_path_set_knot,
            path_of(kind, 0, 1.0),
            1,
            one(knot(point, BOLIDE_HANDLES_ALIGNED))
        ));
    }
    for handles in [BOLIDE_HANDLES_AUTOMATIC, BOLIDE_HANDLES_ALIGNED, BOLIDE_HANDLES_FREE] {
        let knots = many(&points().map(|position| knot(position, handles)));
        calls.push(call!(bolide_path_set_knots, path(), 0, knots, 4));
    }
    for (kind, flags, scale) in [
        (BOLIDE_PATH_CATMULL_ROM, 0, 1.0),
        (BOLIDE_PATH_SINGLE_BEZIER, BOLIDE_PATH_CLOSED, 1e30),
        (BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_CLOSED, 1e-30),
        (BOLIDE_PATH_CATMULL_ROM, 0, 1e-42),
        (BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, 0.0),
    ] {
        let (path, distances) = (|| path_of(kind, flags, scale), || many(&[1.0, 40.0, -3.0]));
        calls.extend([
            call!(bolide_path_length, path(), out()),
            call!(bolide_path_bounds, path(), out()),
            call!(
                bolide_path_points_at,
                path(),
                BOLIDE_WRAP_LOOP,
                distances().at_most(BOLIDE_MAX_HEAVY_COUNT),
                3,
                out()
            ),
            call!(
                bolide_path_frames_at,
                path(),
                BOLIDE_WRAP_PING_PONG,
                distances().at_most(BOLIDE_MAX_HEAVY_COUNT),
                3,
                out()
            ),
            call!(bolide_path_parameter, path(), 2.0, out()),
            call!(bolide_path_distance, path(), 0.5, out()),
            call!(bolide_path_nearest, path(), one(handle_in), out()),
            call!(bolide_path_nearest_to_ray, path(), one(handle_in), one(point), out()),
            call!(bolide_path_even_points, path(), out(), 11),
            call!(bolide_path_rough_points, path(), out(), 11),
            call!(bolide_path_even_frames, path(), out().at_most(BOLIDE_MAX_HEAVY_COUNT), 11),
        ]);
        for mode in BOLIDE_SAMPLE_COUNT..=BOLIDE_SAMPLE_TOLERANCE {
            calls.push(call!(bolide_path_points, path(), sampling(mode), out(), 64, out()));
            calls.push(call!(bolide_path_frames, path(), sampling(mode), out(), 64, out()));
        }
    }
    calls
}

fn sweeps() -> Vec<Call> {
    let plain =
        BolideSweep { camera: v3(1.0, 9.0, 2.0), tile_length: 2.0, sides: 5, ..defaults(bolide_sweep_init) };
    let keys = [0.25, 0.75].map(|at| BolideSweepKey { at, width: 1.0 + at, color: 0xff00ff00 });
    let keyed =
        BolideSweep { key_count: 2, facing: BOLIDE_FACE_POINT, flags: BOLIDE_SWEEP_WORLD_ACROSS, ..plain };
    let ell = [v2(0.0, 0.0), v2(1.0, 0.0), v2(1.0, 0.5), v2(0.5, 0.5), v2(0.5, 1.0), v2(0.0, 1.0)];
    let mut calls = vec![call!(bolide_sweep_init, out(), size::<BolideSweep>())];
    for (flags, mode, sweep) in [
        (0, BOLIDE_SAMPLE_COUNT, one(plain)),
        (BOLIDE_PATH_CLOSED, BOLIDE_SAMPLE_TOLERANCE, one(keyed).with("keys", many(&keys))),
        (0, BOLIDE_SAMPLE_SPACING, one(BolideSweep { facing: BOLIDE_FACE_DIRECTION, ..plain })),
    ] {
        let (path, profile) = (|| path_of(BOLIDE_PATH_CATMULL_ROM, flags, 1.0), many(&ell));
        calls.extend([
            call!(bolide_path_ribbon, path(), sampling(mode), sweep.clone(), mesh()),
            call!(bolide_path_tube, path(), sampling(mode), sweep.clone(), mesh()),
            call!(bolide_path_extrusion, path(), sampling(mode), sweep, profile, 6, mesh()),
        ]);
    }
    for (join, mode) in [
        (BOLIDE_JOIN_MITER, BOLIDE_SAMPLE_TOLERANCE),
        (BOLIDE_JOIN_BEVEL, BOLIDE_SAMPLE_SPACING),
        (BOLIDE_JOIN_ROUND, BOLIDE_SAMPLE_COUNT),
    ] {
        let path = || path_of(BOLIDE_PATH_POLYLINE, BOLIDE_PATH_CLOSED, 1.0);
        let sweep = || one(BolideSweep { join, crease_angle: 1.3, ..plain });
        calls.extend([
            call!(bolide_path_ribbon, path(), sampling(mode), sweep(), mesh()),
            call!(bolide_path_tube, path(), sampling(mode), sweep(), mesh()),
            call!(bolide_path_extrusion, path(), sampling(mode), sweep(), many(&ell), 6, mesh()),
        ]);
    }
    calls
}

fn tracers() -> Vec<Call> {
    let (start, target) = (v3(1.0, 2.0, 3.0), v3(40.0, 4.0, -2.0));
    let tracer = BolideTracer { seed: 7, start, target, heading: target, age: 0.3, tint: !0, scale: 1.0 };
    let free = BolideTracerStyle { segments: 5, tile_length: 2.0, ..defaults(bolide_tracer_style_init) };
    let flat = BolideTracerStyle { plane_normal: v3(0.0, 0.0, 1.0), facing: BOLIDE_FACE_NORMALS, ..free };
    let mut calls = vec![call!(bolide_tracer_style_init, out(), size::<BolideTracerStyle>())];
    for style in [free, flat] {
        calls.extend([
            call!(bolide_tracer_curve, one(style), one(tracer), out()),
            call!(
                bolide_tracer_heads,
                one(style),
                many(&[tracer; 2]).at_most(BOLIDE_MAX_HEAVY_COUNT),
                2,
                out()
            ),
            call!(
                bolide_tracer_mesh,
                one(style),
                many(&[tracer; 2]).at_most(BOLIDE_MAX_HEAVY_COUNT),
                2,
                mesh()
            ),
        ]);
        let jagged = || one(BolideTracerStyle { jaggedness: 0.2, ..style });
        let guide = BolideTracerGuide { leaving: v3(1.0, 2.0, 0.5), arriving: v3(0.25, -1.0, 0.5) };
        let (guides, tracers) = (|| many(&[guide; 2]), || many(&[tracer; 2]));
        calls.extend([
            call!(bolide_tracer_guided_curve, jagged(), one(tracer), one(guide).optional(), out()),
            call!(bolide_tracer_guided_heads, jagged(), guides(), 2, tracers(), 2, out()),
            call!(bolide_tracer_guided_mesh, jagged(), guides(), 2, tracers(), 2, mesh()),
        ]);
    }
    calls
}
