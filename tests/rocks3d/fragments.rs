use super::physics::check_hull;
use super::*;
use glam::{DVec3, Vec3};

struct Piece {
    mesh: Solid,
    hull: Solid,
    facts: BolideFragment3D,
}

/// Its buffers have `room` times the sizes that the header promises to be enough for a rock.
fn shatter(solid: &mut Solid, impact: DVec3, seed: u64, count: u32, focus: f32, room: u32) -> Vec<Piece> {
    let mut options = BolideBreakOptions::default();
    ok(unsafe { bolide_break_options_init(&mut options, size_of_val(&options) as u32) });
    let options =
        BolideBreakOptions { flags: BOLIDE_BREAK_CENTERED, fragment_count: count, focus, ..options };
    let (mut meshes, mut hulls, mut made) = (Solid::default(), Solid::default(), 0);
    let (vertices, items) = (4 * solid.triangles.len() as u32 + 400 * count, 2 * count + 8);
    meshes.resize(room * vertices, room * 2 * vertices);
    hulls.resize(32 * items, 192 * items);
    let mut facts = vec![BolideFragment3D::default(); items as usize];
    ok(unsafe {
        let (meshes, hulls, facts) = (&mut meshes.lend(), &mut hulls.lend(), facts.as_mut_ptr());
        bolide_mesh_shatter(
            &solid.lend(),
            &narrow(impact),
            seed,
            &options,
            32,
            meshes,
            hulls,
            facts,
            items,
            &mut made,
        )
    });
    let piece = |&facts: &BolideFragment3D| Piece {
        mesh: meshes.part(facts.mesh),
        hull: hulls.part(facts.hull),
        facts,
    };
    facts[..made as usize].iter().map(piece).collect()
}

fn check(whole: &Solid, pieces: &[Piece]) -> Result<(), String> {
    let (volume, total) = (whole.volume().abs(), pieces.iter().map(|piece| piece.mesh.volume()).sum::<f64>());
    ensure!((total / volume - 1.0).abs() < 1e-4, "the volume went from {volume} to {total}");
    for Piece { mesh, hull, facts } in pieces {
        ensure!(mesh.is_closed(), "a fragment is open");
        ensure!((mesh.volume() / volume - f64::from(facts.mass_share)).abs() < 1e-4, "a share is wrong");
        ensure!(mesh.normals.iter().all(|normal| normal.is_normalized()), "a normal is not a unit");
        check_hull(hull, 32)?;
        ensure!(hull.volume() > 0.75 * mesh.volume(), "a hull is too small");
    }
    Ok(())
}

#[test]
fn fragments_are_closed_and_keep_the_volume_through_generations() {
    each_seed(40, |random| {
        let (style, detail) = (style_3d(random.below(4)), random.pick(&[0, 1, 2, 2, 3, 3, 4]));
        let radius = random.pick(&[1.0, 1e-9, 3e4, 1e11]);
        let mut solid = Solid::rock(&BolideAsteroid3DStyle { radius, ..style }, random.bits(), detail);
        for room in [1, 4, 4, 4] {
            let (impact, count) = (random.vector(radius.into()), random.pick(&[1, 2, 5, 8, 8, 20]));
            let mut pieces =
                shatter(&mut solid, impact, random.bits(), count, random.between(0.0, 1.0) as f32, room);
            ensure!(
                (count..count + 3).contains(&(pieces.len() as u32)),
                "{} fragments, not {count}",
                pieces.len()
            );
            check(&solid, &pieces)?;
            solid = pieces.swap_remove(random.below(pieces.len() as u32) as usize).mesh;
        }
        Ok(())
    });
}

/// A cap that covered a hole, or lay on another, would have triangles that face against their normals.
#[test]
fn a_ring_of_either_winding_gets_caps_that_face_outwards() {
    const SIDES: u32 = 12;
    each_seed(30, |random| {
        let mut ring = Solid::default();
        ring.resize(SIDES * SIDES, 0);
        for (around, tube) in (0..SIDES).flat_map(|around| (0..SIDES).map(move |tube| (around, tube))) {
            let [(a, b), (c, d)] =
                [around, tube].map(|it| libm::sincosf(it as f32 * std::f32::consts::TAU / SIDES as f32));
            let at = |i: u32, j: u32| (around + i) % SIDES * SIDES + (tube + j) % SIDES;
            ring.positions[at(0, 0) as usize] = Vec3::new(b * (1.0 + 0.5 * d), a * (1.0 + 0.5 * d), 4.0 * c);
            ring.triangles.extend([[at(0, 0), at(1, 0), at(1, 1)], [at(0, 0), at(1, 1), at(0, 1)]]);
        }
        if random.below(2) == 0 {
            ring.triangles.iter_mut().for_each(|triangle| triangle.swap(0, 1));
        }
        ring.normals.fill(Vec3::Y);
        ring.tangents.fill([1.0, 0.0, 0.0, 1.0]);
        ring.uvs.fill(glam::Vec2::ZERO);
        let pieces = shatter(&mut ring, random.vector(2.0), random.bits(), 2 + random.below(4), 0.0, 4);
        check(&ring, &pieces)?;
        for Piece { mesh, .. } in &pieces {
            for (triangle, [a, b, c]) in mesh.triangles.iter().zip(mesh.corners()) {
                let normal = mesh.normals[triangle[0] as usize];
                ensure!(
                    normal == Vec3::Y || (b - a).cross(c - a).dot(normal.as_dvec3()) > -1e-6,
                    "a cap is folded"
                );
            }
        }
        Ok(())
    });
}

#[test]
fn fragments_are_smaller_near_the_impact() {
    let (mut near, mut far) = (0.0, 0.0);
    for seed in 0..10 {
        let mut rock = Solid::rock(&style_3d(BOLIDE_ASTEROID3D_ROCKY), seed, 2);
        let impact = rock.positions[0].as_dvec3();
        let mut pieces = shatter(&mut rock, impact, seed, 16, 0.85, 1);
        let distance = |piece: &Piece| wide(piece.facts.measures.center).distance(impact);
        pieces.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        (near, far) = (near + pieces[0].facts.mass_share, far + pieces[15].facts.mass_share);
    }
    assert!(far > 3.0 * near, "{near} {far}");
}

/// It crosses itself, and has points that coincide, flat parts and parts that are inside out.
#[test]
fn a_tangled_mesh_gives_closed_fragments() {
    each_seed(300, |random| {
        let mut solid = Solid::rock(&style_3d(0), random.bits(), 1);
        for _ in 0..random.below(60) {
            let (from, anywhere) = (random.pick(&solid.positions), random.vector(2.0).as_vec3());
            let to = random.pick(&[anywhere, anywhere.round(), from.with_x(0.0)]) + 0.0;
            solid.positions.iter_mut().filter(|point| **point == from).for_each(|point| *point = to);
        }
        let size = size_of::<BolideBreakOptions>() as u32;
        let options = BolideBreakOptions { struct_size: size, fragment_count: 6, ..Default::default() };
        let (mut meshes, mut facts, mut count) = (Solid::default(), [BolideFragment3D::default(); 64], 0);
        meshes.resize(9000, 18_000);
        let (source, impact, no_hulls) = (solid.lend(), narrow(random.vector(1.0)), std::ptr::null_mut());
        ok(unsafe {
            bolide_mesh_shatter(
                &source,
                &impact,
                1,
                &options,
                0,
                &mut meshes.lend(),
                no_hulls,
                facts.as_mut_ptr(),
                64,
                &mut count,
            )
        });
        for fragment in &facts[..count as usize] {
            let (part, measures) = (meshes.part(fragment.mesh), fragment.measures);
            ensure!(
                part.is_closed() && measures.volume > 0.0 && wide(measures.inertia).is_finite(),
                "{measures:?}"
            );
        }
        Ok(())
    });
}
