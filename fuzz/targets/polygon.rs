//! The input is an outline and calls on it. After a call that gives polygons, one of those is the outline.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let mut ring = outline(input);
    for _ in 0..=input.below(3) {
        let Some(measures) = measure(&ring) else {
            return assert_eq!(hull(&ring), None, "one call refuses an outline that another takes");
        };
        let mut parts = Vec::new();
        match input.below(6) {
            0 => parts.push(hull(&ring).expect("one call refuses an outline that another takes")),
            1 => parts = pieces(&ring, &measures, input).unwrap_or_default(),
            2 | 3 => parts = fragments(&ring, &measures, input).unwrap_or_default(),
            4 => mesh(&ring, input),
            _ => cast(&ring, &measures, input),
        }
        if !parts.is_empty() {
            ring = parts[usize::from(input.byte()) % parts.len()].clone();
        }
    }
});

fn corners(ring: &[BolideVec2]) -> impl Iterator<Item = [BolideVec2; 3]> {
    (0..ring.len()).map(|index| [0, 1, 2].map(|ahead| ring[(index + ahead) % ring.len()]))
}

fn hull(ring: &[BolideVec2]) -> Option<Ring> {
    let size = ring.len() as u32;
    let hull = list(size, |out, room, count| {
        let status = call!(bolide_outline_convex_hull(ring.as_ptr(), size, out, room, count));
        assert_ne!(status, BOLIDE_BUFFER_TOO_SMALL);
        status
    });
    let hull = hull.ok()?;
    assert!(hull.len() >= 3 && corners(&hull).all(|corner| turn(corner) > 0.0));
    let boundary = boundary(ring);
    assert!(corners(&hull).all(|[a, b, _]| boundary.iter().all(|&point| turn([a, b, point]) >= 0.0)));
    Some(hull)
}

fn cast(ring: &[BolideVec2], measures: &BolideOutlineMeasures, input: &mut Input) {
    let (origin, way, reach) = (place(ring, measures, input), input.vec2(1.0), input.size(4.0));
    let (points, count, reach) = (ring.as_ptr(), ring.len() as u32, input.pick(&[f32::INFINITY, reach]));
    let (mut inside, mut hit) = (u32::MAX, BolideOutlineHit::default());
    if call!(bolide_outline_contains(points, count, &origin, &mut inside)) == BOLIDE_OK {
        assert!(inside == 1 || inside == 0 && !boundary(ring).contains(&origin));
    }
    let status = call!(bolide_outline_cast_ray(points, count, &origin, &way, reach, &mut hit));
    if status == BOLIDE_OK {
        assert!(is_finite_2d(hit.point) && hit.distance.is_finite() && (0.0..=reach).contains(&hit.distance));
        check_unit(BolideVec3 { x: hit.normal.x, y: hit.normal.y, z: 0.0 });
    }
    assert!(
        status != BOLIDE_NOT_FOUND || inside == 0 || reach.is_finite(),
        "{origin:?} {way:?} gets out of {ring:?}"
    );
}

fn mesh(ring: &[BolideVec2], input: &mut Input) {
    let mut options: BolideOutlineMeshOptions = init!(bolide_outline_mesh_options_init);
    (options.plane, options.uv_circle.center) = (input.choice(3), input.vec2(1.0));
    input.vary(&mut options.stroke_width, 1.0);
    input.vary(&mut options.uv_circle.radius, 2.0);
    input.vary(&mut options.dome, 4.0);
    let count = ring.len() as u32;
    let mesh =
        Layout::new(input).mesh(|mesh| call!(bolide_outline_mesh(ring.as_ptr(), count, &options, mesh)));
    // A corner that touches an edge splits it, and the rings show that.
    if let (Ok(mesh), Some(rings)) = (mesh, rings(ring))
        // A stroke has more for each bevel.
        && options.stroke_width == 0.0
    {
        let count = count.max(rings.iter().map(|ring| ring.len() as u32 + 2).sum::<u32>() - 2);
        assert!(mesh.vertex_count <= count + 1 && mesh.index_count <= 3 * count);
    }
}

fn pieces(ring: &[BolideVec2], measures: &BolideOutlineMeasures, input: &mut Input) -> Option<Vec<Ring>> {
    let mut options: BolideColliderOptions = init!(bolide_collider_options_init);
    options.max_vertices = input.choice(12).wrapping_add(3);
    input.vary(&mut options.tolerance, measures.centroid_radius / 4.0);
    input.vary(&mut options.min_edge, measures.centroid_radius / 4.0);
    let count = ring.len() as u32;
    let (pieces, _) = polygons([2 * count, 6 * count], true, &mut |out, _| {
        call!(bolide_outline_convex_pieces(ring.as_ptr(), count, &options, out))
    })?;
    for piece in &pieces {
        assert!(piece.len() as u32 <= options.max_vertices);
        for [a, b, c] in corners(piece) {
            let [from, to] = [a, b].map(|end| BolidePoint { x: end.x.into(), y: end.y.into() });
            assert!(turn([a, b, c]) > 0.0, "{piece:?} is not convex");
            assert!(apart(from, to) >= options.min_edge.into(), "{piece:?} has a short edge");
        }
    }
    Some(pieces)
}

fn fragments(ring: &[BolideVec2], whole: &BolideOutlineMeasures, input: &mut Input) -> Option<Vec<Ring>> {
    let mut options: BolideBreakOptions = init!(bolide_break_options_init);
    (options.flags, options.fragment_count) = (input.choice(2), input.choice(40));
    input.vary(&mut options.dust_area, 0.1);
    input.vary(&mut options.focus, 1.0);
    let (points, count, point) = (ring.as_ptr(), ring.len() as u32, place(ring, whole, input));
    let (rings, fragments) = if input.flag() {
        let seed = input.seed();
        polygons([48, count + 200], false, &mut |out, fragments| {
            call!(bolide_outline_shatter(points, count, &point, seed, &options, out, fragments))
        })?
    } else {
        let towards = place(ring, whole, input);
        let way = BolideVec2 { x: towards.x - point.x, y: towards.y - point.y };
        polygons([2 * count, 6 * count], true, &mut |out, fragments| {
            call!(bolide_outline_slice(points, count, &point, &way, &options, out, fragments))
        })?
    };

    let (mut first_point, mut shares, mut area) = (0, 0.0, 0.0);
    for (ring, fragment) in rings.iter().zip(&fragments) {
        assert!(is_finite_2d(fragment.centroid) && fragment.radius.is_finite(), "{fragment:?}");
        assert_eq!(fragment.first_point, first_point);
        // Centring may take a point beyond the range of an argument.
        if whole.radius < 1e36 {
            assert!(measure(ring).is_some(), "{ring:?}: {}", last_error());
        }
        first_point += ring.len() as u32;
        shares += f64::from(fragment.mass_share);
        area += fragment.area;
    }
    assert!((shares - 1.0).abs() < 1e-5, "the shares add up to {shares}");
    let slack = rounding_area(whole, first_point.max(count));
    assert!((area - whole.area).abs() <= slack, "fragments of {} have an area of {area}", whole.area);
    Some(rings)
}
