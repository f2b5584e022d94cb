//! The input spoils a rock's mesh, which is then shattered. After that, one of the fragments is the solid.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

const ROOM: u32 = 1 << 14;

fn lend(points: &mut [BolideVec3], indices: &mut [u32]) -> BolideMesh {
    let (vertex_count, index_count) = (points.len() as u32, indices.len() as u32);
    let (positions, indices) = (points.as_mut_ptr().cast(), indices.as_mut_ptr().cast());
    let (vertex_capacity, index_capacity) = (vertex_count, index_count);
    BolideMesh {
        positions,
        indices,
        vertex_capacity,
        index_capacity,
        vertex_count,
        index_count,
        ..init!(bolide_mesh_init)
    }
}

fn is_closed(points: &[BolideVec3], indices: &[u32]) -> bool {
    let place = |index: u32| points[index as usize];
    let key =
        |index: u32| [place(index).x, place(index).y, place(index).z].map(|part| (part + 0.0).to_bits());
    let edges = indices.chunks(3).flat_map(|it| [[it[0], it[1]], [it[1], it[2]], [it[2], it[0]]]);
    let mut forward: Vec<_> = edges.map(|edge| edge.map(key)).collect();
    let mut backward: Vec<_> = forward.iter().map(|&[from, to]| [to, from]).collect();
    forward.sort_unstable();
    backward.sort_unstable();
    forward == backward
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let style = BolideAsteroid3DStyle { flat: 0, ..init!(bolide_asteroid3d_style_init, input.below(4)) };
    let (mut points, mut indices) = (vec![BolideVec3::default(); 90], vec![0; 240]);
    ok!(bolide_asteroid3d_mesh(&style, input.seed(), 1, &mut lend(&mut points, &mut indices)));
    for _ in 0..input.below(40) {
        let (from, other, anywhere) = (input.pick(&points), input.pick(&points), input.vec3(2.0));
        let to = input.pick(&[other, anywhere, BolideVec3 { x: 0.0, ..from }]);
        points.iter_mut().filter(|point| **point == from).for_each(|point| *point = to);
    }
    if input.byte() == 1 {
        indices[input.below(240) as usize] = input.choice(90);
    }
    for _ in 0..=input.below(3) {
        let mut options: BolideBreakOptions = init!(bolide_break_options_init);
        (options.flags, options.fragment_count) = (input.choice(2), input.choice(12));
        input.vary(&mut options.focus, 1.0);
        let (mut corners, mut triangles) =
            (vec![BolideVec3::default(); ROOM as usize], vec![0; ROOM as usize]);
        let (mut hull_points, mut fragments, mut count) =
            (corners.clone(), [BolideFragment3D::default(); 64], 0);
        let (solid, mut meshes) = (lend(&mut points, &mut indices), lend(&mut corners, &mut triangles));
        let mut hulls = BolideMesh { indices: std::ptr::null_mut(), ..lend(&mut hull_points, &mut []) };
        let (impact, seed, list) = (input.vec3(2.0), input.seed(), fragments.as_mut_ptr());
        if call!(bolide_mesh_shatter(
            &solid,
            &impact,
            seed,
            &options,
            12,
            &mut meshes,
            &mut hulls,
            list,
            64,
            &mut count
        )) != BOLIDE_OK
        {
            return;
        }
        let fragments = &fragments[..count as usize];
        let own =
            |range: BolideMeshRange| &triangles[range.first_index as usize..][..range.index_count as usize];
        for BolideFragment3D { measures, mesh, hull, .. } in fragments {
            assert!(
                measures.volume > 0.0 && is_finite(measures.center) && is_finite(measures.inertia),
                "{measures:?}"
            );
            assert!(hull.vertex_count <= 12 && is_closed(&corners, own(*mesh)));
        }
        assert!((fragments.iter().map(|it| it.mass_share).sum::<f32>() - 1.0).abs() < 1e-4);
        indices = own(input.pick(fragments).mesh).into();
        points = corners[..meshes.vertex_count as usize].into();
    }
});
