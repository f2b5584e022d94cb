use super::*;
use crate::support::style;

pub fn calls() -> Vec<Call> {
    [asteroids(), outlines(), cuts(), batches()].into_iter().flatten().collect()
}

/// Concave, so that no fan fills it.
fn corners() -> [BolideVec2; 6] {
    [v2(1.0, 1.0), v2(5.0, 1.5), v2(5.0, 3.0), v2(3.0, 2.5), v2(3.5, 5.0), v2(0.5, 4.5)]
}

fn outline() -> Argument {
    many(&corners())
}

fn looks() -> [Argument; 4] {
    let uv_circle = BolideUvCircle { center: v2(0.5, 0.25), radius: 3.0 };
    let filled = BolideOutlineMeshOptions {
        uv_circle,
        dot_size: 0.5,
        dome: 1.0,
        ..defaults(bolide_outline_mesh_options_init)
    };
    let stroked = BolideOutlineMeshOptions { stroke_width: 0.1, ..filled };
    let solid = BolideOutlineMeshOptions { thickness: 2.0, ..filled };
    [filled, solid, stroked, BolideOutlineMeshOptions { join: BOLIDE_JOIN_ROUND, ..stroked }].map(one)
}

fn asteroids() -> Vec<Call> {
    let rocky = || one(style(BOLIDE_ASTEROID_ROCKY));
    let limits = BolideLodLimits { medium: 40.0, coarse: 10.0, dot: 2.0 };
    let mut calls = vec![
        call!(bolide_asteroid_style_init, out(), size::<BolideAsteroidStyle>(), BOLIDE_ASTEROID_ROCKY),
        call!(bolide_outline_mesh_options_init, out(), size::<BolideOutlineMeshOptions>()),
        call!(
            bolide_asteroid_outline,
            one(style(BOLIDE_ASTEROID_CLASSIC)),
            7u64,
            BOLIDE_LOD_FULL,
            out(),
            512,
            out()
        ),
        call!(bolide_asteroid_outline, rocky(), 7u64, BOLIDE_LOD_COARSE, out(), 512, out()),
        call!(bolide_asteroid_sized_outline, rocky(), 7u64, BOLIDE_LOD_MEDIUM, 2f32, out(), 512, out()),
        call!(bolide_asteroid_sized_outline, rocky(), 7u64, BOLIDE_LOD_FINE, 2f32, out(), 512, out()),
        call!(bolide_asteroid_lod_limits, rocky(), 1f32, out()),
        call!(bolide_lod_choose, one(limits), 9f32, BOLIDE_LOD_MEDIUM, out()),
        call!(bolide_asteroid_mesh, rocky(), 7u64, BOLIDE_LOD_DOT, looks()[0].clone(), mesh()),
    ];
    calls.extend(
        looks().map(|look| call!(bolide_asteroid_mesh, rocky(), 7u64, BOLIDE_LOD_MEDIUM, look, mesh())),
    );
    calls
}

fn polygons() -> Argument {
    one(BolidePolygons { point_capacity: 256, polygon_capacity: 32, ..Default::default() })
}

fn blow() -> Argument {
    one(BolideBreakOptions { flags: BOLIDE_BREAK_CENTERED, ..defaults(bolide_break_options_init) })
}

fn outlines() -> Vec<Call> {
    let fragments = || out().optional();
    let (point, direction) = (|| one(v2(2.0, 2.0)), || one(v2(1.0, 0.5)));
    let collider = one(defaults(bolide_collider_options_init));
    let mut calls = vec![
        call!(bolide_outline_measure, outline(), 6, out()),
        call!(bolide_outline_convex_hull, many(&corners()), 6, out(), 8, out()),
        call!(bolide_outline_contains, outline(), 6, point(), out()),
        call!(
            bolide_outline_cast_ray,
            outline(),
            6,
            point(),
            direction(),
            Argument::from(9f32).or_infinite(),
            out()
        ),
        call!(bolide_collider_options_init, out(), size::<BolideColliderOptions>()),
        call!(bolide_outline_convex_pieces, outline(), 6, collider, polygons()),
        call!(bolide_break_options_init, out(), size::<BolideBreakOptions>()),
        call!(bolide_outline_shatter, outline(), 6, point(), 7u64, blow(), polygons(), fragments()),
        call!(bolide_outline_slice, outline(), 6, point(), direction(), blow(), polygons(), fragments()),
    ];
    calls.extend(looks().map(|look| call!(bolide_outline_mesh, outline(), 6, look, mesh())));
    calls
}

fn cuts() -> Vec<Call> {
    let [a, b, c] = [v2(2.0, 2.0), v2(1.5, 3.0), v2(2.5, 2.5)];
    let holed = || many(&[&corners()[..], &[corners()[0], a, b, c, a]].concat());
    let cut = |kind: u32| BolideCut {
        from: v2(1.0, 2.0),
        to: v2(6.0, 2.5),
        radius: 0.25,
        ..preset(bolide_cut_init, kind)
    };
    let wedge = [v2(3.0, 0.0), v2(4.0, 0.0), v2(3.5, 2.0)];
    let polygon = one(BolideCut { point_count: 3, ..cut(BOLIDE_CUT_POLYGON) }).with("points", many(&wedge));
    let mut calls = vec![
        call!(bolide_cut_init, out(), size::<BolideCut>(), BOLIDE_CUT_BLADE),
        call!(bolide_outline_rings, holed(), 11, polygons()),
    ];
    for cut in [one(cut(BOLIDE_CUT_CAPSULE)), one(cut(BOLIDE_CUT_BLADE)), polygon] {
        calls.push(call!(
            bolide_outline_carve,
            holed(),
            11,
            cut,
            blow(),
            polygons(),
            out().optional(),
            out().optional()
        ));
    }
    calls
}

fn batches() -> Vec<Call> {
    let options = BolideBatchOptions { cache_bytes: 1 << 14, ..defaults(bolide_batch_options_init) };
    let empty = move || made(|batch| unsafe { bolide_batch_new(&options, batch) });
    // A style's levels of detail are measured on 64 rocks, which is quickest with the plainest.
    let plain = style(BOLIDE_ASTEROID_CLASSIC);
    let batch = || {
        handle(move || {
            let batch = empty();
            made(|shape| unsafe {
                bolide_batch_add_outline(batch, corners().as_ptr(), 6, std::ptr::null(), shape)
            });
            made(|shape| unsafe { bolide_batch_add_style(batch, &plain, shape) });
            batch
        })
    };
    let circle = one(BolideUvCircle { center: v2(2.0, 2.0), radius: 4.0 }).optional();
    let rocks = [(1, 9.0), (1, 0.1), (0, 9.0)].map(|(shape, radius)| BolideBatchRock {
        seed: 7,
        position: v2(3.0, 4.0),
        rotation: 1.0,
        radius,
        color: !0,
        shape,
    });
    let filled = BolideBatchCamera {
        min: v2(-50.0, -40.0),
        max: v2(50.0, 40.0),
        dome: 1.0,
        ..defaults(bolide_batch_camera_init)
    };
    let mut calls = vec![
        call!(bolide_batch_camera_init, out(), size::<BolideBatchCamera>()),
        call!(bolide_batch_options_init, out(), size::<BolideBatchOptions>()),
        call!(bolide_batch_new, one(options).optional(), out()),
        call!(bolide_batch_free, batch().optional()),
        call!(bolide_batch_add_style, handle(empty), one(plain), out()),
        call!(bolide_batch_add_outline, handle(empty), outline(), 6, circle, out()),
        call!(bolide_batch_remove, batch(), 1),
        call!(bolide_batch_limit_lod, batch(), 1, BOLIDE_LOD_COARSE),
        call!(bolide_batch_stats, batch(), out(), size::<BolideBatchStats>()),
    ];
    for camera in [filled, BolideBatchCamera { stroke_pixels: 2.0, ..filled }] {
        calls.push(call!(
            bolide_batch_draw,
            batch(),
            one(camera),
            many(&rocks).at_most(BOLIDE_BATCH_MAX_ROCKS),
            3,
            mesh()
        ));
    }
    calls
}
