use super::*;
use glam::{DVec3, Vec3};
use std::collections::HashMap;

/// If every triangle faces away from the centre and together they go round it once, the mesh can't cross itself.
fn check_star(mesh: &Solid, radius: f32) -> Result<(), String> {
    let mut sphere = 0.0;
    for [a, b, c] in mesh.corners().map(|corners| corners.map(DVec3::normalize)) {
        let turn = a.dot(b.cross(c));
        ensure!(turn > 0.0, "a triangle faces the centre");
        sphere += 2.0 * libm::atan2(turn, 1.0 + a.dot(b) + b.dot(c) + c.dot(a));
    }
    ensure!((sphere / std::f64::consts::PI - 4.0).abs() < 1e-6, "it covers {sphere} steradians");
    for (position, normal) in mesh.positions.iter().zip(&mesh.normals) {
        ensure!((0.005..=1.0).contains(&(position / radius).length()), "{position} is out of reach");
        ensure!(normal.is_normalized() && normal.dot(position / radius) > 0.0, "a normal is {normal}");
    }
    Ok(())
}

/// With `BOLIDE_TEST_SCALE=500` these are the first million seeds.
#[test]
fn every_seed_gives_a_valid_mesh() {
    for seed in 0..cases(2000) {
        let mesh = Solid::rock(&style_3d((seed % 4) as u32), seed, 2);
        assert_eq!(check_star(&mesh, 1.0), Ok(()), "seed {seed}");
    }
}

#[test]
fn any_style_gives_a_closed_star_with_sound_attributes() {
    each_seed(120, |random| {
        let ((style, seed), detail) = (any_rock(random), random.pick(&[0, 1, 2, 2, 3, 3, 3, 4, 4]));
        check_mesh(&style, seed, detail)
    });
    for (preset, detail) in
        [(BOLIDE_ASTEROID3D_ROCKY, 6), (BOLIDE_ASTEROID3D_LOW_POLY, 6), (BOLIDE_ASTEROID3D_SHARD, 5)]
    {
        assert_eq!(check_mesh(&style_3d(preset), 1, detail), Ok(()));
    }
}

fn check_mesh(style: &BolideAsteroid3DStyle, seed: u64, detail: u32) -> Result<(), String> {
    let mesh = Solid::rock(style, seed, detail);
    check_star(&mesh, style.radius)?;
    ensure!(mesh.triangles.len() == 20 << (2 * detail) && mesh.is_closed(), "it is not closed");
    let [min, max] =
        [Vec3::min, Vec3::max].map(|pick| mesh.positions.iter().copied().reduce(pick).unwrap().into());
    ensure!(mesh.bounds == BolideBounds { min, max }, "the bounds are {:?}", mesh.bounds);

    let key = |vertex: u32| mesh.positions[vertex as usize].to_array().map(f32::to_bits);
    let mut around = HashMap::<_, DVec3>::new();
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        triangle.iter().for_each(|&vertex| *around.entry(key(vertex)).or_default() += (b - a).cross(c - a));
    }
    ensure!(around.len() == 2 + (10 << (2 * detail)), "it has {} different points", around.len());
    let mut agreement = 0.0;
    for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
        let [p, q, r] = triangle.map(|vertex| mesh.uvs[vertex as usize].as_dvec2());
        let sides =
            [p.distance(q), q.distance(r), r.distance(p)].map(|side| side * 5.5 * f64::from(1 << detail));
        ensure!(
            sides.iter().all(|side| (side - 1.0).abs() < 1e-3),
            "a triangle's UVs are stretched: {sides:?}"
        );
        ensure!((q - p).perp_dot(r - p) > 0.0 && p.min_element() >= 0.0 && p.max_element() <= 1.0, "bad UVs");
        let along_u = ((b - a) * (r - p).y - (c - a) * (q - p).y).normalize();
        for &vertex in triangle {
            let (normal, [x, y, z, w]) = (mesh.normals[vertex as usize], mesh.tangents[vertex as usize]);
            let wanted =
                if style.flat == 1 { (b - a).cross(c - a) } else { around[&key(vertex)] }.normalize();
            ensure!(normal.as_dvec3().distance(wanted) < 2e-3, "a normal is {normal}, not {wanted}");
            let tangent = Vec3::new(x, y, z);
            ensure!(
                tangent.is_normalized() && tangent.dot(normal).abs() < 1e-3 && w == 1.0,
                "a tangent is {tangent}"
            );
            agreement += tangent.as_dvec3().dot(along_u) / (3 * mesh.triangles.len()) as f64;
        }
    }
    ensure!(agreement > 0.6, "tangents don't follow u: {agreement}");
    Ok(())
}

#[test]
fn each_vertex_of_a_detail_is_one_of_the_next() {
    each_seed(6, |random| {
        let (style, seed) = any_rock(random);
        let points = |detail| {
            let mesh = Solid::rock(&BolideAsteroid3DStyle { flat: 0, ..style }, seed, detail);
            let mut points: Vec<_> =
                mesh.positions.iter().map(|it| it.to_array().map(f32::to_bits)).collect();
            points.sort_unstable();
            points
        };
        let all: Vec<_> = (0..=BOLIDE_ASTEROID3D_MAX_DETAIL).map(points).collect();
        ensure!(
            all.windows(2).all(|it| it[0].iter().all(|point| it[1].binary_search(point).is_ok())),
            "one is lost"
        );
        Ok(())
    });
}

#[test]
fn a_presets_rocks_differ_in_volume_and_fill_their_radius() {
    for preset in 0..4 {
        let rocks: Vec<_> = (0..100).map(|seed| Solid::rock(&style_3d(preset), seed, 3)).collect();
        let mut volumes: Vec<_> = rocks.iter().map(Solid::volume).collect();
        volumes.sort_by(f64::total_cmp);
        assert!(volumes[90] > 1.5 * volumes[10], "{preset}");
        assert!(rocks.iter().all(|rock| rock.positions.iter().any(|point| point.length() > 0.8)), "{preset}");
    }
}

#[test]
fn hollows_are_darker_than_crests() {
    for seed in 0..8 {
        let mesh = Solid::rock(&style_3d(seed as u32 % 2), seed, 4);
        // How far each vertex's neighbours rise above it.
        let mut rises: Vec<_> = mesh.colors.iter().map(|color| (0.0, f64::from(color & 255))).collect();
        for &[a, b, c] in &mesh.triangles {
            for [from, to] in [[a, b], [b, c], [c, a]].map(|edge| edge.map(|it| it as usize)) {
                rises[from].0 += mesh.normals[from].dot(mesh.positions[to] - mesh.positions[from]);
            }
        }
        rises.sort_by(|a, b| a.0.total_cmp(&b.0));
        let shade = |part: &[(f32, f64)]| part.iter().map(|it| it.1).sum::<f64>() / part.len() as f64;
        assert!(shade(&rises[rises.len() - 200..]) < shade(&rises[..200]) - 20.0, "{seed}");
    }
    let plain = BolideAsteroid3DStyle { darkening: 0.0, ..style_3d(0) };
    assert!(Solid::rock(&plain, 1, 3).colors.iter().all(|&color| color == u32::MAX));
}

#[test]
fn meshes_and_queries_allocate_nothing() {
    for preset in [BOLIDE_ASTEROID3D_ROCKY, BOLIDE_ASTEROID3D_LOW_POLY] {
        let (style, along) = (style_3d(preset), Vec3::X.into());
        let mut solid = Solid::rock(&style, 1, 5);
        let count = allocations::allocations(|| unsafe {
            ok(bolide_asteroid3d_mesh(&style, 2, 5, &mut solid.lend()));
            ok(bolide_asteroid3d_measure(&style, 2, 3, &mut Default::default()));
            ok(bolide_asteroid3d_errors(&style, &2, 1, [0.0; 7].as_mut_ptr(), 7, &mut 0));
            ok(bolide_asteroid3d_contains(&style, 2, 6, &along, &mut 0));
            ok(bolide_asteroid3d_cast_ray(
                &style,
                2,
                6,
                &Vec3::NEG_X.into(),
                &along,
                9.0,
                &mut Default::default(),
            ));
        });
        assert_eq!(count, 0);
    }
}
