use super::*;
use glam::{DMat3, DQuat, DVec3};

/// Every distance at which a ray crosses a triangle, with that triangle's normal (Möller and Trumbore).
fn crossings(mesh: &Solid, origin: DVec3, direction: DVec3) -> impl Iterator<Item = (f64, DVec3)> {
    mesh.corners().filter_map(move |[a, b, c]| {
        let (across, back) = (direction.cross(c - a), (origin - a).cross(b - a));
        let [u, v, distance] = [(origin - a).dot(across), direction.dot(back), (c - a).dot(back)]
            .map(|it| it / (b - a).dot(across));
        let is_hit = u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9 && distance >= 0.0;
        is_hit.then(|| (distance, (b - a).cross(c - a).normalize()))
    })
}

fn cast(
    style: &BolideAsteroid3DStyle,
    seed: u64,
    detail: u32,
    from: DVec3,
    along: DVec3,
) -> Option<BolideAsteroid3DHit> {
    let mut hit = BolideAsteroid3DHit::default();
    let status = unsafe {
        bolide_asteroid3d_cast_ray(
            style,
            seed,
            detail,
            &narrow(from),
            &narrow(along),
            f32::INFINITY,
            &mut hit,
        )
    };
    (status != BOLIDE_NOT_FOUND).then(|| ok(status)).map(|()| hit)
}

#[test]
fn a_ray_hits_what_it_would_hit_in_the_mesh() {
    each_seed(60, |random| {
        let ((style, seed), detail) = (any_rock(random), random.pick(&[0, 1, 2, 3, 3, 4, 4, 4, 5, 6]));
        let (mesh, radius) = (Solid::rock(&style, seed, detail), f64::from(style.radius));
        for ray in 0..if detail > 4 { 8 } else { 48 } {
            let vertex = random.pick(&mesh.positions).as_dvec3();
            let (origin, target) = match ray % 6 {
                0 => (vertex * 4.0, DVec3::ZERO),
                1 => (DVec3::ZERO, vertex),
                2 => (vertex * -0.01, vertex),
                3 => (random.vector(0.6 * radius), random.vector(radius)),
                _ => (random.vector(3.0 * radius), random.vector(0.6 * radius)),
            };
            let (origin, along) = (wide(narrow(origin)), wide(narrow(target - origin)));
            let all: Vec<_> = crossings(&mesh, origin, along.normalize()).collect();
            let (wanted, found) =
                (all.iter().min_by(|a, b| a.0.total_cmp(&b.0)), cast(&style, seed, detail, origin, along));
            ensure!(wanted.is_some() == found.is_some(), "ray {ray}: {found:?} is not {wanted:?}");
            if let Some((&(distance, normal), hit)) = wanted.zip(found) {
                // The rounding of the vertices moves a grazing hit farther.
                let slack = 3e-6 * radius / normal.dot(along.normalize()).abs();
                ensure!(
                    (f64::from(hit.distance) - distance).abs() < slack,
                    "ray {ray}: {hit:?} is not at {distance}"
                );
                ensure!(
                    ray % 6 < 3 || wide(hit.normal).distance(normal) < 1e-3,
                    "ray {ray}: {hit:?} lacks {normal}"
                );
            }
            let mut inside = 2;
            ok(unsafe { bolide_asteroid3d_contains(&style, seed, detail, &narrow(origin), &mut inside) });
            ensure!(ray % 6 < 3 || inside as usize == all.len() % 2, "ray {ray}: inside is {inside}");
        }
        Ok(())
    });
}

fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [[a, b], [b, c], [c, a]]);
    if edges.iter().all(|&[from, to]| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |[from, to]: [DVec3; 2]| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)),
        )
    };
    edges.map(to_edge).into_iter().fold(f64::MAX, f64::min)
}

fn distance_to(mesh: &Solid, point: DVec3) -> f64 {
    mesh.corners().map(|corners| distance_to_triangle(point, corners)).fold(f64::MAX, f64::min)
}

#[test]
fn the_errors_bound_each_details_distance_from_the_finest() {
    each_seed(6, |random| {
        let (style, seed, mut errors) = (style_3d(random.below(4)), random.bits(), [0f32; 7]);
        ok(unsafe { bolide_asteroid3d_errors(&style, &seed, 1, errors.as_mut_ptr(), 7, &mut 0) });
        let finest = Solid::rock(&style, seed, if style.facets == 0 { 6 } else { 3 });
        for (detail, error) in (0..4).zip(errors.map(f64::from)) {
            let mesh = Solid::rock(&style, seed, detail);
            let distances = (0..300).map(|_| distance_to(&mesh, random.pick(&finest.positions).as_dvec3()));
            let worst = distances.fold(0.0, f64::max);
            ensure!(
                worst <= error + 1e-6 && worst >= error / 6.0,
                "detail {detail} is {worst} off, not {error}"
            );
        }
        Ok(())
    });
}

pub fn check_hull(hull: &Solid, max_points: u32) -> Result<(), String> {
    ensure!(
        (4..=max_points as usize).contains(&hull.positions.len()),
        "it has {} points",
        hull.positions.len()
    );
    ensure!(
        hull.is_closed() && hull.triangles.len() == 2 * hull.positions.len() - 4,
        "the hull is not closed"
    );
    for [a, b, c] in hull.corners() {
        let (normal, size) = ((b - a).cross(c - a).normalize(), a.distance(b));
        let is_behind = |point: &glam::Vec3| (point.as_dvec3() - a).dot(normal) <= 1e-6 * size;
        ensure!(hull.positions.iter().all(is_behind), "the hull is not convex");
    }
    Ok(())
}

#[test]
fn a_hull_is_convex_and_within_its_limit() {
    each_seed(60, |random| {
        let ((style, seed), most) = (any_rock(random), random.pick(&[4, 5, 12, 32, 64, 255, u32::MAX]));
        check_hull(
            &Solid::written(|mesh| unsafe { bolide_asteroid3d_hull(&style, seed, most, mesh) }),
            most.min(1024),
        )
    });
}

#[test]
fn a_rock_stands_out_of_64_points_by_6_percent_at_most() {
    each_seed(24, |random| {
        let ball =
            BolideAsteroid3DStyle { min_aspect: 1.0, max_aspect: 1.0, lumps: 0.0, cuts: 0, ..style_3d(1) };
        let (style, seed) =
            (random.pick(&[style_3d(0), style_3d(1), style_3d(2), style_3d(3), ball]), random.bits());
        let hull = Solid::written(|mesh| unsafe { bolide_asteroid3d_hull(&style, seed, 64, mesh) });
        let points = Solid::rock(&style, seed, if style.facets == 0 { 6 } else { 2 }).positions;
        let radius = f64::from(points.iter().map(|point| point.length()).fold(0.0, f32::max));
        let planes: Vec<_> = hull.corners().map(|[a, b, c]| ((b - a).cross(c - a).normalize(), a)).collect();
        for point in points.iter().map(|point| point.as_dvec3()) {
            if planes.iter().any(|(normal, corner)| normal.dot(point - corner) > 0.035 * radius) {
                let out = distance_to(&hull, point) / radius;
                ensure!(out <= 0.06, "it stands out by {out}");
            }
        }
        Ok(())
    });
}

#[test]
fn the_measures_match_a_sum_over_a_grid() {
    for preset in 0..4 {
        let (style, mut found) = (style_3d(preset), BolideSolidMeasures::default());
        ok(unsafe { bolide_asteroid3d_measure(&style, 9, 1, &mut found) });
        let (mesh, step) = (Solid::rock(&style, 9, 1), 0.025);
        let mut cells = Vec::new();
        for [x, y] in
            (-40..40).flat_map(|x| (-40..40).map(move |y| [x, y].map(|it| (f64::from(it) + 0.47) * step)))
        {
            let walls: Vec<_> =
                crossings(&mesh, DVec3::new(x, y, -1.0), DVec3::Z).map(|hit| hit.0 - 1.0).collect();
            let heights = (-40..40).map(|z| (f64::from(z) + 0.5) * step);
            let inside = heights.filter(|z| walls.iter().filter(|&wall| wall < z).count() % 2 == 1);
            cells.extend(inside.map(|z| DVec3::new(x, y, z)));
        }
        let count = cells.len() as f64;
        let centre = cells.iter().sum::<DVec3>() / count;
        assert!(
            (count * step * step * step / found.volume - 1.0).abs() < 0.005
                && centre.distance(wide(found.center)) < 0.002
        );
        let BolideQuat { x, y, z, w } = found.inertia_rotation;
        let axes = DMat3::from_quat(DQuat::from_xyzw(x.into(), y.into(), z.into(), w.into()));
        for axis in [DVec3::X, DVec3::Y, DVec3::Z, DVec3::new(0.6, 0.8, 0.0), DVec3::new(0.0, 0.6, -0.8)] {
            let wanted =
                cells.iter().map(|cell| (cell - centre).cross(axis).length_squared()).sum::<f64>() / count;
            let local = axes.transpose() * axis;
            assert!(
                ((local * local).dot(wide(found.inertia)) / wanted - 1.0).abs() < 0.01,
                "{preset} {axis}"
            );
        }
    }
}
