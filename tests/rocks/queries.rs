use crate::calls::*;
use crate::shapes::*;
use crate::support::allocations::allocations;
use crate::support::*;
use bolide::*;
use glam::DVec2;
use kurbo::{ParamCurveMoments, Shape};

fn contains(ring: &[BolideVec2], point: DVec2) -> bool {
    let mut inside = 2;
    ok(unsafe { bolide_outline_contains(ring.as_ptr(), ring.len() as u32, &narrow2(point), &mut inside) });
    inside == 1
}

fn cast(ring: &[BolideVec2], origin: DVec2, direction: DVec2, reach: f32) -> Option<BolideOutlineHit> {
    let (mut hit, [origin, direction]) = (BolideOutlineHit::default(), [origin, direction].map(narrow2));
    let status = unsafe {
        bolide_outline_cast_ray(ring.as_ptr(), ring.len() as u32, &origin, &direction, reach, &mut hit)
    };
    (status != BOLIDE_NOT_FOUND).then(|| ok(status)).map(|()| hit)
}

#[test]
fn simple_polygons_are_accepted_and_crossed_ones_refused() {
    let (mut rng, mut accepted) = (Rng::new(1), 0);
    for _ in 0..cases(20_000) {
        let given: Ring =
            (0..3 + rng.below(6)).map(|_| narrow2(rng.vector(2.4).truncate().round())).collect();
        let mut tidy = given.clone();
        tidy.dedup();
        if tidy.first() == tidy.last() {
            tidy.pop();
        }
        let mut measures = BolideOutlineMeasures::default();
        let status = unsafe { bolide_outline_measure(given.as_ptr(), given.len() as u32, &mut measures) };
        if is_simple(&tidy) {
            ok(status);
            assert_eq!(measures.area, area(&tidy).abs());
            accepted += 1;
        } else if status == BOLIDE_OK {
            let real: Vec<_> = rings(&given).iter().flat_map(|ring| edges(ring)).collect();
            let parts = |[a, b]: [DVec2; 2], [c, d]: [DVec2; 2]| side(a, b, c) * side(a, b, d) < 0.0;
            assert!(
                real.iter().all(|&one| real.iter().all(|&other| !(parts(one, other) && parts(other, one))))
            );
            assert_eq!(measures.area, area(&tidy).abs());
        } else {
            assert_eq!(status, BOLIDE_INVALID_ARGUMENT, "{given:?}");
            assert!(
                ["crosses itself", "at least 3 points", "no area", "no width"]
                    .iter()
                    .any(|why| last_error().contains(why))
            );
        }
    }
    assert!(accepted > cases(2000));
}

#[test]
fn one_crossing_is_found_in_a_long_outline() {
    let (mut rng, sound) = (Rng::new(2), spiral(9.0, BOLIDE_OUTLINE_MAX_POINTS));
    measure(&sound);
    for _ in 0..20 {
        let (mut ring, index) = (sound.clone(), 250 + rng.below(1750) as usize);
        ring[index] = narrow2(wide2(ring[index]) - wide2(ring[index]).normalize() * 0.6);
        let status =
            unsafe { bolide_outline_measure(ring.as_ptr(), ring.len() as u32, &mut Default::default()) };
        assert!(status == BOLIDE_INVALID_ARGUMENT && last_error().contains("crosses itself"));
    }
}

#[test]
fn measures_match_kurbo() {
    let mut rng = Rng::new(3);
    for _ in 0..cases(1000) {
        let ring = any_polygon(&mut rng);
        let (found, path) = (measure(&untidy(&ring, &mut rng)), path(&ring));
        let (moments, bounds) = (path.moments(), path.bounding_box());
        let centroid = DVec2::new(moments.moment_x, moments.moment_y) / path.area();
        let inertia = moments.moment_xx + moments.moment_yy - path.area() * centroid.length_squared();
        assert!(
            (found.area / path.area() - 1.0).abs() < 1e-9 && (found.inertia / inertia - 1.0).abs() < 1e-7
        );
        assert!(wide2(found.centroid).distance(centroid) < 1e-5);
        assert_eq!(
            [found.min, found.max].to_vec(),
            crate::shapes::ring(&[[bounds.x0, bounds.y0], [bounds.x1, bounds.y1]])
        );
        for (radius, centre) in [(found.radius, DVec2::ZERO), (found.centroid_radius, centroid)] {
            let farthest = ring.iter().map(|&point| wide2(point).distance(centre)).fold(0.0, f64::max);
            assert!((f64::from(radius) - farthest).abs() < 1e-5);
        }
    }
}

#[test]
fn a_distant_or_huge_box_keeps_its_inertia() {
    for (corner, size) in [(1e6, 1.0), (0.0, libm::ldexp(1.0, 120)), (0.0, libm::ldexp(1.0, -100))] {
        let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [0.0, 2.0]];
        let found = measure(&ring(&corners.map(|point| point.map(|part| corner + part * size))));
        assert_eq!((found.area / size / size, found.inertia / size / size / size / size), (6.0, 6.5));
    }
}

#[test]
fn the_hull_is_convex_and_holds_every_point() {
    let mut rng = Rng::new(4);
    for _ in 0..cases(1000) {
        let ring = untidy(&any_polygon(&mut rng), &mut rng);
        let (mut hull, room, mut count) = (ring.clone(), ring.len() as u32, 0);
        ok(unsafe { bolide_outline_convex_hull(ring.as_ptr(), room, hull.as_mut_ptr(), room, &mut count) });
        hull.truncate(count as usize);
        assert!(count >= 3 && hull.iter().all(|point| ring.contains(point)));
        for [a, b] in edges(&hull) {
            assert!(ring.iter().all(|&point| side(a, b, wide2(point)) >= 0.0));
            assert_eq!(hull.iter().filter(|&&point| side(a, b, wide2(point)) == 0.0).count(), 2);
        }
    }
}

#[test]
fn inside_agrees_with_the_winding_number() {
    let mut rng = Rng::new(5);
    for _ in 0..cases(1000) {
        let ring = any_polygon(&mut rng);
        let given = untidy(&ring, &mut rng);
        assert!(contains(&given, wide2(rng.pick(&ring))));
        for point in [near(&ring, &mut rng), near(&ring, &mut rng).round(), near(&ring, &mut rng).round()] {
            let on_edge =
                edges(&ring).any(|[a, b]| side(a, b, point) == 0.0 && (point - a).dot(point - b) <= 0.0);
            assert_eq!(contains(&given, point), on_edge || inside(&ring, point), "{point} in {ring:?}");
        }
    }
}

#[test]
fn a_ray_stops_at_the_first_edge() {
    let mut rng = Rng::new(6);
    for _ in 0..cases(1000) {
        let ring = any_polygon(&mut rng);
        let (given, origin) = (untidy(&ring, &mut rng), near(&ring, &mut rng));
        let direction = wide2(narrow2(rng.vector(3.0).truncate()));
        let end = origin + direction.normalize() * 200.0;
        let line = kurbo::Line::new((origin.x, origin.y), (end.x, end.y));
        let first = path(&ring)
            .segments()
            .flat_map(|edge| edge.intersect_line(line))
            .map(|hit| hit.line_t * 200.0)
            .reduce(f64::min);
        let hit = cast(&given, origin, direction, f32::INFINITY);
        assert_eq!(hit.is_some(), first.is_some());
        let Some((hit, first)) = hit.zip(first) else { continue };
        let (point, normal) = (wide2(hit.point), wide2(hit.normal));
        assert!(
            (f64::from(hit.distance) - first).abs() < 1e-4
                && point.distance(origin.move_towards(end, first)) < 1e-4
        );
        assert!(
            edges(&ring).any(|[a, b]| gap_to_edge(point, [a, b]) < 1e-5
                && (a - b).perp().normalize().distance(normal) < 1e-6)
        );
        assert_eq!(normal.dot(direction) > 0.0, inside(&ring, origin));
        assert_eq!(cast(&given, origin, direction, hit.distance), Some(hit));
        assert_eq!(cast(&given, origin, direction, hit.distance * 0.999), None);
    }
}

#[test]
fn no_ray_slips_through_a_corner() {
    let rock = outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0);
    for &corner in &rock {
        assert_eq!(cast(&rock, DVec2::ZERO, wide2(corner), 2.0).map(|hit| hit.point), Some(corner));
    }
    let along_the_bar = cast(&comb(2), DVec2::new(-2.0, 0.0), DVec2::X, 9.0).unwrap();
    assert_eq!((along_the_bar.distance, wide2(along_the_bar.normal)), (2.0, DVec2::NEG_X));
}

#[test]
fn a_ray_along_a_sliver_stops_at_its_tip() {
    let sliver = ring(&[[0.0, 2e-9], [-1e37, -1e37], [0.0, -0.7]]);
    let [tip, base] =
        [-1.0, 1.0].map(|way| cast(&sliver, DVec2::splat(-6e36), DVec2::splat(way), f32::INFINITY));
    assert_eq!(tip.unwrap().point, sliver[1]);
    assert!(wide2(base.unwrap().point).length() < 1e-15);
}

#[test]
fn queries_allocate_nothing() {
    let ring = spiral(2.0, 300);
    let queries = || {
        assert!(measure(&ring).area > 0.0 && !contains(&ring, DVec2::ZERO));
        assert!(cast(&ring, DVec2::ZERO, DVec2::Y, 9.0).is_some());
    };
    assert_eq!(allocations(queries), 0);
}
