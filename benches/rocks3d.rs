//! A 3D rock against the usual recipe, and what its hull, a ray and shattering cost beside that.

mod support;

use bolide::*;
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec3;
use std::collections::HashMap;
use std::hint::black_box;
use std::ptr::null_mut;
use support::solid::{Solid, style_3d};
use support::*;

/// A job that works on the next of 16 rocks in each call.
fn in_turn(mut job: impl FnMut(u64)) -> impl FnMut() {
    let mut seed = 0;
    move || {
        seed = (seed + 1) % 16;
        job(seed);
    }
}

/// An icosphere of 2,562 vertices and 5,120 triangles, which is made once.
struct Recipe {
    directions: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
}

impl Recipe {
    fn new() -> Self {
        let smooth = style_3d(BOLIDE_ASTEROID3D_SMOOTH);
        let ball = Solid::rock(
            &BolideAsteroid3DStyle { min_aspect: 1.0, max_aspect: 1.0, two_lobes: 0.0, ..smooth },
            0,
            4,
        );
        let (mut known, mut directions) = (HashMap::new(), Vec::new());
        let mut weld = |corner: u32| {
            let point = ball.positions[corner as usize];
            *known.entry(point.to_array().map(f32::to_bits)).or_insert_with(|| {
                directions.push(point.normalize());
                directions.len() as u32 - 1
            })
        };
        let triangles = ball.triangles.iter().map(|corners| corners.map(&mut weld)).collect();
        assert_eq!(directions.len(), 2562);
        Self { positions: directions.clone(), normals: directions.clone(), directions, triangles }
    }

    /// Five octaves of the crate's default noise, OpenSimplex2.
    fn make(&mut self, seed: u64) {
        let mut noise = FastNoiseLite::with_seed(seed as i32);
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(5));
        noise.set_frequency(Some(1.0));
        for (position, at) in self.positions.iter_mut().zip(&self.directions) {
            *position = at * (1.0 + 0.3 * noise.get_noise_3d(at.x, at.y, at.z));
        }
        self.normals.fill(Vec3::ZERO);
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|corner| self.positions[corner as usize]);
            let normal = (b - a).cross(c - a);
            triangle.iter().for_each(|&corner| self.normals[corner as usize] += normal);
        }
        self.normals.iter_mut().for_each(|normal| *normal = normal.normalize());
        black_box(&self.normals);
    }
}

/// Positions, normals and indices.
fn maker(preset: u32, detail: u32) -> impl FnMut() {
    let style = style_3d(preset);
    let mut solid = Solid::rock(&style, 0, detail);
    in_turn(move |seed| {
        let mut mesh =
            BolideMesh { tangents: null_mut(), uvs: null_mut(), colors: null_mut(), ..solid.lend() };
        abi!(bolide_asteroid3d_mesh(&style, seed, detail, &mut mesh));
    })
}

fn main() {
    let (mut recipe, style) = (Recipe::new(), style_3d(BOLIDE_ASTEROID3D_ROCKY));
    let (mut rock, mut pieces, mut hulls) = (Solid::rock(&style, 0, 4), Solid::default(), Solid::default());
    pieces.resize(30_000, 60_000);
    hulls.resize(1000, 6000);
    let (mut whole, mut hull, mut options) = (rock.clone(), hulls.clone(), BolideBreakOptions::default());
    abi!(bolide_break_options_init(&mut options, size_of_val(&options) as u32));
    let (from, along) = (Vec3::new(-3.0, 0.1, 0.2).into(), Vec3::X.into());
    let times = race([
        &mut in_turn(|seed| recipe.make(seed)),
        &mut maker(BOLIDE_ASTEROID3D_ROCKY, 4),
        &mut maker(BOLIDE_ASTEROID3D_SMOOTH, 4),
        &mut maker(BOLIDE_ASTEROID3D_SHARD, 4),
        &mut maker(BOLIDE_ASTEROID3D_LOW_POLY, 2),
        &mut maker(BOLIDE_ASTEROID3D_ROCKY, 6),
        &mut in_turn(|seed| abi!(bolide_asteroid3d_mesh(&style, seed, 4, &mut whole.lend()))),
        &mut in_turn(|seed| abi!(bolide_asteroid3d_hull(&style, seed, 64, &mut hull.lend()))),
        &mut in_turn(|seed| {
            abi!(bolide_asteroid3d_cast_ray(&style, seed, 6, &from, &along, 9.0, &mut Default::default()))
        }),
        &mut in_turn(|seed| {
            let (solid, meshes, hulls) = (&rock.lend(), &mut pieces.lend(), &mut hulls.lend());
            let mut facts = [BolideFragment3D::default(); 24];
            abi!(bolide_mesh_shatter(
                solid,
                &from,
                seed,
                &options,
                32,
                meshes,
                hulls,
                facts.as_mut_ptr(),
                24,
                &mut 0
            ));
        }),
    ]);
    let [recipe, rocky, smooth, shard, others @ ..] = times;
    for (name, time) in [("ROCKY", rocky), ("SMOOTH", smooth), ("SHARD", shard)] {
        let job = format!("a {name} rock of 5,120 triangles, with normals");
        report(&job, time, "an icosphere and five octaves of fastnoise-lite", recipe, Target::Faster(5.0));
    }
    let names = [
        "a LOW_POLY rock of 320 triangles",
        "a ROCKY rock of 81,920 triangles",
        "5,120 triangles with every attribute",
        "a hull of 64 points",
        "a ray against the finest detail",
        "shattering 5,120 triangles into 8, with hulls",
    ];
    for (job, time) in names.into_iter().zip(others) {
        report(job, time, "the ROCKY rock of 5,120", rocky, Target::Floor);
    }
}
