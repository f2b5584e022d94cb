use crate::calls::*;
use crate::shapes::*;
use crate::support::allocations::allocations;
use crate::support::*;
use bolide::*;
use glam::{DVec2, Vec2, Vec3};

const PLANES: [(u32, Vec3); 3] =
    [(BOLIDE_PLANE_XY, Vec3::Z), (BOLIDE_PLANE_XY_BACK, Vec3::NEG_Z), (BOLIDE_PLANE_XZ, Vec3::Y)];

fn options() -> BolideOutlineMeshOptions {
    defaults(bolide_outline_mesh_options_init)
}

fn rock_mesh(style: &BolideAsteroidStyle, seed: u64, lod: u32, options: &BolideOutlineMeshOptions) -> Drawn {
    Drawn::by(|mesh| unsafe { bolide_asteroid_mesh(style, seed, lod, options, mesh) })
}

#[test]
fn a_filled_rock_is_its_outline_at_every_level() {
    let mut rng = Rng::new(1);
    for _ in 0..cases(1000) {
        let (style, seed, lod, (plane, normal)) = (rng.style(), rng.bits(), rng.below(3), rng.pick(&PLANES));
        let options = BolideOutlineMeshOptions { plane, color: 0x8040_2010, ..options() };
        let (mesh, ring) = (rock_mesh(&style, seed, lod, &options), outline(&style, seed, lod));
        let radius = measure(&outline(&style, seed, 0)).radius;
        assert!(
            mesh.areas().all(|area| area > 0.0)
                && (mesh.areas().sum::<f64>() / area(&ring) - 1.0).abs() < 1e-9
        );
        assert_eq!((mesh.positions.len(), mesh.indices.len()), (ring.len() + 1, 3 * ring.len()));
        let up = if plane == BOLIDE_PLANE_XZ { Vec3::Z } else { Vec3::Y };
        for (index, &point) in ring.iter().enumerate() {
            assert_eq!(mesh.positions[index], Vec3::X * point.x + up * point.y);
            assert!(mesh.uvs[index].distance(Vec2::from(point) / radius / 2.0 + 0.5) < 1e-6);
            let tangent = mesh.tangents[index];
            assert_eq!((mesh.normals[index], mesh.colors[index]), (normal, 0x8040_2010));
            assert_eq!((tangent.truncate(), normal.cross(tangent.truncate()) * tangent.w), (Vec3::X, up));
        }
    }
}

#[test]
fn any_polygon_is_filled_once() {
    let mut rng = Rng::new(2);
    for _ in 0..cases(1000) {
        let ring = any_polygon(&mut rng);
        let uv_circle = BolideUvCircle { center: BolideVec2 { x: 1.0, y: -2.0 }, radius: 4.0 };
        let mesh =
            outline_mesh(&untidy(&ring, &mut rng), &BolideOutlineMeshOptions { uv_circle, ..options() });
        assert!(
            mesh.areas().all(|area| area >= 0.0)
                && (mesh.areas().sum::<f64>() / area(&ring) - 1.0).abs() < 1e-9
        );
        let point = near(&ring, &mut rng) + 1e-9;
        assert_eq!(mesh.layers(point), usize::from(inside(&ring, point)));
        let uv = |position: &Vec3| (position.truncate() - Vec2::new(1.0, -2.0)) / 8.0 + 0.5;
        assert!(
            mesh.positions
                .iter()
                .zip(&mesh.uvs)
                .all(|(position, found)| uv(position).distance(*found) < 1e-5)
        );
    }
}

#[test]
fn a_stroke_has_its_width() {
    let frame = outline_mesh(
        &ring(&[[0.0, 0.0], [0.0, 2.0], [3.0, 2.0], [3.0, 0.0]]),
        &BolideOutlineMeshOptions { stroke_width: 0.5, ..options() },
    );
    assert_eq!(frame.areas().sum::<f64>(), 3.5 * 2.5 - 2.5 * 1.5);
    assert_eq!(frame.uvs.iter().step_by(2).map(|uv| uv.x).collect::<Vec<_>>(), [0.0, 0.2, 0.5, 0.7, 1.0]);
    assert_eq!(
        (frame.positions[0], frame.uvs[0].y, frame.tangents[0].w),
        (Vec3::new(3.25, -0.25, 0.0), 0.0, 1.0)
    );

    let mut rng = Rng::new(3);
    for seed in 0..cases(1000) {
        let (style, lod, width) = (style(rng.pick(&PRESETS)), rng.below(3), rng.pick(&[0.002, 0.02, 0.1]));
        let options = BolideOutlineMeshOptions { stroke_width: width as f32, ..options() };
        let (mesh, ring) = (rock_mesh(&style, seed, lod, &options), outline(&style, seed, lod));
        assert!(mesh.areas().all(|area| area > -1e-8) && mesh == outline_mesh(&ring, &options));
        assert!(
            mesh.positions.iter().all(|point| gap(&ring, point.truncate().as_dvec2()) <= 2.0 * width + 1e-6)
        );
        let [a, b] = edges(&ring).nth(rng.below(ring.len() as u32) as usize).unwrap();
        // An edge that is short beside the width is covered by its neighbours' bands, more or less.
        let across =
            (b - a).perp().normalize() * width * if a.distance(b) > 4.0 * width { 0.49 } else { 0.25 };
        assert!(mesh.layers(a.midpoint(b) + across) > 0 && mesh.layers(a.midpoint(b) - across) > 0, "{seed}");
    }
}

#[test]
fn a_stroke_keeps_its_width_up_to_a_sharp_tip_with_each_join() {
    let spike = ring(&[[41.5, 60.0], [41.5, 170.0], [30.0, 170.0]]);
    let joins = [
        (BOLIDE_JOIN_MITER, 4.0, 0),
        (BOLIDE_JOIN_MITER, 50.0, 2),
        (BOLIDE_JOIN_BEVEL, 50.0, 0),
        (BOLIDE_JOIN_ROUND, 4.0, 1),
    ];
    for (join, miter_limit, beyond) in joins {
        let mesh = outline_mesh(
            &spike,
            &BolideOutlineMeshOptions { stroke_width: 3.0, join, miter_limit, ..options() },
        );
        assert_eq!([39.99, 40.01, 42.99, 43.01].map(|x| mesh.layers(DVec2::new(x, 115.0))), [0, 1, 1, 0]);
        assert_eq!([58.6, 50.0].iter().map(|&y| mesh.layers(DVec2::new(41.6, y))).sum::<usize>(), beyond);
        assert!(mesh.areas().all(|area| area > -1e-4));
        let mut rng = Rng::new(1);
        for _ in 0..2000 {
            let point = DVec2::new(rng.between(27.0, 45.0), rng.between(60.1, 168.0));
            let (layers, gap) = (mesh.layers(point), gap(&spike, point));
            assert!(
                (gap - 1.5).abs() < 0.05 || layers == usize::from(gap < 1.5),
                "{layers} at {point}, join {join}"
            );
        }
    }
}

#[test]
fn a_dot_is_never_under_its_least_size() {
    let style = BolideAsteroidStyle { size_variation: 0.0, ..style(BOLIDE_ASTEROID_ROCKY) };
    for (dot_size, side) in [(0.0, 1.4), (5.0, 5.0)] {
        let mesh = rock_mesh(&style, 1, BOLIDE_LOD_DOT, &BolideOutlineMeshOptions { dot_size, ..options() });
        assert!(
            (mesh.areas().sum::<f64>() - side * side).abs() < 1e-4 && mesh.layers(DVec2::new(0.1, 0.2)) == 1
        );
    }
}

#[test]
fn interleaved_short_flipped_output_holds_the_same_and_allocates_nothing() {
    const UNTOUCHED: u32 = 0xdead_beef;
    for (preset, lod, stride) in [(0, 0, 6), (1, 1, 7), (2, 2, 6), (2, 3, 9), (2, 0, 8)] {
        let (style, options) = (style(preset), options());
        let (mut words, mut indices) = (vec![UNTOUCHED; 200 * stride], vec![0u16; 600]);
        let mut mesh = BolideMesh {
            flags: BOLIDE_MESH_16_BIT_INDICES | BOLIDE_MESH_FLIP_WINDING,
            positions: words.as_mut_ptr().cast(),
            colors: words.as_mut_ptr().wrapping_add(3).cast(),
            uvs: words.as_mut_ptr().wrapping_add(4).cast(),
            indices: indices.as_mut_ptr().cast(),
            position_stride: 4 * stride as u32,
            color_stride: 4 * stride as u32,
            uv_stride: 4 * stride as u32,
            base_vertex: 65_000,
            vertex_capacity: 200,
            index_capacity: 600,
            ..defaults(bolide_mesh_init)
        };
        assert_eq!(
            allocations(|| ok(unsafe { bolide_asteroid_mesh(&style, 7, lod, &options, &mut mesh) })),
            0
        );
        let plain = rock_mesh(&style, 7, lod, &options);
        for (index, vertex) in words.chunks(stride).enumerate() {
            let mut wanted = vec![UNTOUCHED; stride];
            if let Some((Vec3 { x, y, z }, uv)) = plain.positions.get(index).zip(plain.uvs.get(index)) {
                wanted[..6].copy_from_slice(&[
                    x.to_bits(),
                    y.to_bits(),
                    z.to_bits(),
                    u32::MAX,
                    uv.x.to_bits(),
                    uv.y.to_bits(),
                ]);
            }
            assert_eq!(vertex, wanted);
        }
        let flipped =
            plain.indices.chunks(3).flat_map(|at| [at[0], at[2], at[1]]).map(|index| 65_000 + index as u16);
        assert_eq!(indices, flipped.chain(std::iter::repeat(0)).take(600).collect::<Vec<_>>());
    }
}

#[test]
fn a_level_at_its_limit_keeps_within_the_error() {
    for preset in PRESETS {
        let (style, mut errors) = (style(preset), Vec::new());
        let limits = lod_limits(&style, 2.0);
        for seed in 1000..1000 + cases(500) {
            for (lod, pixels) in [(BOLIDE_LOD_MEDIUM, limits.medium), (BOLIDE_LOD_COARSE, limits.coarse)] {
                let [full, fewer] = [0, lod].map(|lod| sized_outline(&style, seed, lod, pixels));
                errors.push(full.iter().map(|&point| gap(&fewer, wide2(point)) / 2.0).fold(0.0, f64::max));
            }
        }
        errors.sort_by(f64::total_cmp);
        let within = errors.partition_point(|&error| error <= 1.0) as f64 / errors.len() as f64;
        let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
        println!(
            "preset {preset}: {limits:.1?}; {within:.3} within the error, median {median:.2}, worst {worst:.2} of it"
        );
        assert!(within > 0.95 && median > 0.4 && worst < 2.5);
    }
}

#[test]
fn a_level_is_gained_at_its_limit_and_lost_well_under_it() {
    let limits = BolideLodLimits { medium: 40.0, coarse: 10.0, dot: 2.0 };
    let mut lod = BOLIDE_LOD_DOT;
    let levels = [0.0, 2.0, 2.1, 1.9, 1.5, 41.0, 39.0, 33.0, 31.0, 39.0, 9.0, 7.0, 1e30, 0.1].map(|pixels| {
        ok(unsafe { bolide_lod_choose(&limits, pixels, lod, &mut lod) });
        lod
    });
    assert_eq!(levels, [3, 3, 2, 2, 3, 0, 0, 0, 1, 1, 1, 2, 0, 3]);
}
