//! The input is an outline and cuts. After each cut, one of the parts is the outline.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let mut ring = outline(input);
    for _ in 0..=input.below(12) {
        let Some(whole) = measure(&ring) else { return };
        let parts = carve(&ring, &whole, input).unwrap_or_default();
        if parts.is_empty() {
            return;
        }
        ring = parts[if input.flag() { 0 } else { usize::from(input.byte()) % parts.len() }].clone();
    }
    covers(&ring);
});

fn carve(ring: &[BolideVec2], whole: &BolideOutlineMeasures, input: &mut Input) -> Option<Vec<Ring>> {
    let mut cut: BolideCut = init!(bolide_cut_init, input.below(4));
    (cut.from, cut.to) = (place(ring, whole, input), place(ring, whole, input));
    input.vary(&mut cut.radius, whole.centroid_radius / 2.0);
    let corners = match (cut.kind, input.flag()) {
        (BOLIDE_CUT_POLYGON, true) => outline(input),
        (BOLIDE_CUT_POLYGON, false) => input.several(7, |input| place(ring, whole, input)),
        _ => Vec::new(),
    };
    (cut.points, cut.point_count) = (corners.as_ptr(), corners.len() as u32);
    (cut.sides, cut.max_points) = (input.choice(40).wrapping_add(4), input.choice(250).wrapping_add(16));
    input.vary(&mut cut.min_area, whole.area as f32 / 8.0);
    input.vary(&mut cut.min_thickness, whole.centroid_radius / 8.0);
    let options = BolideBreakOptions { flags: input.below(2), ..init!(bolide_break_options_init) };
    let (count, mut removed) = (ring.len() as u32, f64::NAN);
    let (parts, facts) = polygons([4, count], false, &mut |out, fragments| {
        call!(bolide_outline_carve(ring.as_ptr(), count, &cut, &options, out, fragments, &mut removed))
    })?;

    for part in &parts {
        // Centring may take a point beyond the range of an argument.
        assert!(whole.radius > 1e36 || measure(part).is_some(), "{part:?}: {}", last_error());
        assert!(removed == 0.0 || part.len() as u32 <= cut.max_points.max(count));
    }
    let left: f64 = facts.iter().map(|part| part.area).sum();
    let slack = rounding_area(whole, count + cut.max_points);
    assert!(
        removed >= 0.0 && (left + removed - whole.area).abs() <= slack,
        "{left} and {removed} of {}",
        whole.area
    );
    Some(parts)
}

fn area(ring: &[BolideVec2]) -> f64 {
    ring.windows(2).map(|pair| turn([ring[0], pair[0], pair[1]]) / 2.0).sum()
}

/// The rings, the mesh and the exact convex pieces each have the outline's area.
fn covers(ring: &[BolideVec2]) {
    let Some(whole) = measure(ring) else { return };
    let (points, count) = (ring.as_ptr(), ring.len() as u32);
    let check = |what: &str, parts: &[Ring]| {
        let sum: f64 = parts.iter().map(|part| area(part)).sum();
        assert!(
            (sum - whole.area).abs() <= 1e-4 * rounding_area(&whole, count),
            "{what} have {sum} of {}: {ring:?}",
            whole.area
        );
    };
    check("the rings", &rings(ring).expect("one call refuses an outline that another takes"));

    let exact =
        BolideColliderOptions { tolerance: 0.0, min_edge: 0.0, ..init!(bolide_collider_options_init) };
    let pieces = polygons([2 * count, 6 * count], true, &mut |out, _| {
        call!(bolide_outline_convex_pieces(points, count, &exact, out))
    });
    check("the pieces", &pieces.expect("one call refuses an outline that another takes").0);

    let (mut positions, mut indices) =
        (vec![BolideVec3::default(); 2 * ring.len() + 1], vec![0u32; 6 * ring.len()]);
    let mut mesh: BolideMesh = init!(bolide_mesh_init);
    (mesh.positions, mesh.vertex_capacity) = (positions.as_mut_ptr().cast(), 2 * count + 1);
    (mesh.indices, mesh.index_capacity) = (indices.as_mut_ptr().cast(), 6 * count);
    if call!(bolide_outline_mesh(points, count, &init!(bolide_outline_mesh_options_init), &mut mesh))
        == BOLIDE_OK
    {
        let corner =
            |&index: &u32| BolideVec2 { x: positions[index as usize].x, y: positions[index as usize].y };
        let triangles = indices[..mesh.index_count as usize]
            .chunks(3)
            .map(|corners| corners.iter().map(corner).collect());
        check("the triangles", &triangles.collect::<Vec<Ring>>());
    }
}
