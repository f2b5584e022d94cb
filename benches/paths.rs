//! Paths and tracers.

mod support;

use bolide::*;
use glam::{DQuat, DVec3};
use kurbo::ParamCurveNearest;
use lyon_algorithms::measure::{PathMeasurements, SampleType};
use std::hint::black_box;
use support::path::{Path, tracer_style};
use support::*;

/// A path in a plane, which is all that lyon and kurbo handle: steps of 5 to 15 that turn by up to 90°.
fn wander(segments: usize) -> Vec<BolideVec3> {
    let (mut rng, mut place, mut heading) = (Rng::new(1), DVec3::ZERO, DVec3::X);
    let step = |_| {
        heading = DQuat::from_rotation_z(rng.between(-90.0, 90.0).to_radians()) * heading;
        place += heading * rng.between(5.0, 15.0);
        narrow(place)
    };
    (0..=segments).map(step).collect()
}

fn set(path: &Path, points: &[BolideVec3]) {
    abi!(bolide_path_set(path.0, BOLIDE_PATH_CATMULL_ROM, 0, points.as_ptr(), points.len() as u32));
    // The first question measures it.
    black_box(path.length());
}

/// The rivals are handed the same curve, ready made.
fn cubics(path: &Path) -> Vec<[DVec3; 4]> {
    let cubic = |pair: &[BolideKnot]| {
        let (from, to) = (wide(pair[0].position), wide(pair[1].position));
        [from, from + wide(pair[0].handle_out), to + wide(pair[1].handle_in), to]
    };
    path.knots().windows(2).map(cubic).collect()
}

fn build_and_sample(name: &str, kind: u32, knots: &[BolideVec3]) {
    const POINTS: usize = 1000;
    let path = Path::empty();
    let build = || abi!(bolide_path_set(path.0, kind, 0, knots.as_ptr(), knots.len() as u32));
    build();
    let cubics: Vec<_> = cubics(&path)
        .iter()
        .map(|cubic| cubic.map(|p| lyon_algorithms::math::point(p.x as f32, p.y as f32)))
        .collect();
    let with_lyon = |tolerance: f64, measure: &mut PathMeasurements, row: &mut [BolideVec3; POINTS]| {
        let mut builder =
            lyon_algorithms::path::path::BuilderImpl::with_capacity(cubics.len() + 1, 2 * cubics.len());
        use lyon_algorithms::path::builder::PathBuilder;
        builder.begin(cubics[0][0], &[]);
        for cubic in &cubics {
            builder.cubic_bezier_to(cubic[1], cubic[2], cubic[3], &[]);
        }
        builder.end(false);
        let built = lyon_algorithms::path::builder::Build::build(builder);
        measure.initialize_with_path(&built, tolerance as f32);
        let mut sampler = measure.create_sampler(&built, SampleType::Normalized);
        for (index, point) in row.iter_mut().enumerate() {
            let position = sampler.sample(index as f32 / (POINTS - 1) as f32).position();
            *point = BolideVec3 { x: position.x, y: position.y, z: 0.0 };
        }
    };
    let ([mut ours, mut fine, mut coarse], length) = ([[BolideVec3::default(); POINTS]; 3], path.length());
    let [mut plain, mut rough] = [[BolideVec3::default(); POINTS]; 2];
    let (mut fine_measure, mut coarse_measure) = (PathMeasurements::empty(), PathMeasurements::empty());
    let [rough_time, time, fine_time, coarse_time, floor] = race([
        &mut || {
            build();
            abi!(bolide_path_rough_points(path.0, rough.as_mut_ptr(), POINTS as u32));
        },
        &mut || {
            build();
            abi!(bolide_path_even_points(path.0, ours.as_mut_ptr(), POINTS as u32));
        },
        &mut || with_lyon(1e-4 * length / 100.0, &mut fine_measure, &mut fine),
        &mut || with_lyon(1e-4 * length, &mut coarse_measure, &mut coarse),
        &mut || abi!(bolide_cubic_points(&BolideCubic::default(), plain.as_mut_ptr(), POINTS as u32)),
    ]);
    let job = &format!("building 100 {name} segments and taking 1,000 even points");
    report(job, time, "lyon at 1e-4 of a segment's length", fine_time, Target::Floor);
    report(job, time, "lyon at 1e-4 of the whole length", coarse_time, Target::Floor);
    report(job, time, "as many points at equal t on one cubic", floor, Target::Floor);
    report(
        "the same with rough points",
        rough_time,
        "lyon at 1e-4 of the whole length",
        coarse_time,
        Target::Faster(3.0),
    );
    let gap = |row: &[BolideVec3]| {
        row.iter().zip(&ours).map(|(&a, &b)| wide(a).distance(wide(b)) / length).fold(0.0, f64::max)
    };
    println!(
        "of the whole length, lyon's points are off by up to {:.1e} and {:.1e}, and the rough ones by {:.1e}",
        gap(&fine),
        gap(&coarse),
        gap(&rough)
    );
}

fn probes(knots: &[BolideVec3]) -> [BolideVec3; 64] {
    let mut rng = Rng::new(2);
    [(); 64].map(|()| narrow(wide(rng.pick(knots)) + rng.vector(30.0).with_z(0.0)))
}

fn find_nearest(path: &Path, probes: &[BolideVec3]) {
    probes.iter().for_each(|probe| abi!(bolide_path_nearest(path.0, probe, &mut BolideNearest::default())));
}

fn nearest() {
    let (knots, path) = (wander(1000), Path::empty());
    set(&path, &knots);
    let cubics: Vec<_> = cubics(&path)
        .iter()
        .map(|cubic| cubic.map(|p| (p.x, p.y)))
        .map(|[a, b, c, d]| kurbo::CubicBez::new(a, b, c, d))
        .collect();
    let probes = probes(&knots);
    let [ours, kurbo] = race([&mut || find_nearest(&path, &probes), &mut || {
        for probe in probes.map(|probe| kurbo::Point::new(probe.x.into(), probe.y.into())) {
            black_box(
                cubics.iter().map(|cubic| cubic.nearest(probe, 1e-4).distance_sq).fold(f64::MAX, f64::min),
            );
        }
    }]);
    report(
        "the nearest point on 1,000 segments",
        ours / 64.0,
        "kurbo on every segment",
        kurbo / 64.0,
        Target::Faster(20.0),
    );
}

fn growth() {
    let (few, many, small, large) = (wander(1000), wander(10_000), Path::empty(), Path::empty());
    let (near_few, near_many) = (probes(&few), probes(&many));
    let knot = BolideKnot { position: many[5000], ..Default::default() };
    let [build_small, build_large, near_small, near_large, edit, framed] = race([
        &mut || set(&small, &few),
        &mut || set(&large, &many),
        &mut || find_nearest(&small, &near_few),
        &mut || find_nearest(&large, &near_many),
        &mut || abi!(bolide_path_set_knot(large.0, 5000, &knot)),
        &mut || {
            set(&small, &few);
            black_box(small.frame(BOLIDE_WRAP_CLAMP, 0.0));
        },
    ]);
    report("building 10,000 segments", build_large, "1,000", build_small, Target::Floor);
    report(
        "the nearest point on 10,000 segments",
        near_large / 64.0,
        "on 1,000",
        near_small / 64.0,
        Target::Floor,
    );
    report(
        "building 1,000 segments and asking for a frame",
        framed,
        "only building",
        build_small,
        Target::Floor,
    );
    report("moving the middle knot of 10,000", edit, "building them", build_large, Target::Floor);
}

fn tracers() {
    const VERTICES: usize = 1000 * 66;
    const INDICES: usize = 1000 * 192;
    let (mut rng, style) =
        (Rng::new(3), BolideTracerStyle { camera: narrow(DVec3::new(0.0, 5.0, -10.0)), ..tracer_style() });
    let fire = |seed| {
        let (start, target) = (rng.vector(5.0), rng.vector(30.0) + DVec3::Z * 70.0);
        let age = rng.between(0.01, 0.7) as f32;
        BolideTracer {
            seed,
            start: narrow(start),
            target: narrow(target),
            heading: narrow(target - start),
            age,
            tint: u32::MAX,
            scale: 1.0,
        }
    };
    let tracers: Vec<_> = (0..1000).map(fire).collect();
    let [mut words, source, mut copy] = [(); 3].map(|()| vec![1u32; 6 * VERTICES + INDICES]);
    let mut mesh = BolideMesh::default();
    abi!(bolide_mesh_init(&mut mesh, size_of::<BolideMesh>() as u32));
    let first = words.as_mut_ptr();
    [mesh.positions, mesh.colors, mesh.uvs, mesh.indices] =
        [0, 3, 4, 6 * VERTICES].map(|word| first.wrapping_add(word).cast());
    [mesh.position_stride, mesh.color_stride, mesh.uv_stride] = [24; 3];
    (mesh.vertex_capacity, mesh.index_capacity) = (VERTICES as u32, INDICES as u32);
    let [ours, memcpy] =
        race([&mut || abi!(bolide_tracer_mesh(&style, tracers.as_ptr(), 1000, &mut mesh)), &mut || {
            black_box(&mut copy).copy_from_slice(black_box(&source))
        }]);
    report("1,000 tracers of 32 segments", ours, "a memcpy of their mesh", memcpy, Target::Within(5.0));
    let frames = median_and_worst(60, || {
        let mut tracers = tracers.clone();
        move |_| {
            tracers.iter_mut().for_each(|tracer| tracer.age += 1.0 / 60.0);
            abi!(bolide_tracer_mesh(&style, tracers.as_ptr(), 1000, &mut { mesh }));
        }
    });
    report_frames("  a second of their flight", frames);
}

/// Room for a mesh's positions, normals and indices.
fn with_buffers(words: &mut [u32]) -> BolideMesh {
    let (mut mesh, vertices) = (BolideMesh::default(), words.len() / 12);
    abi!(bolide_mesh_init(&mut mesh, size_of::<BolideMesh>() as u32));
    [mesh.positions, mesh.normals, mesh.indices] =
        [0, 3, 6].map(|word| words.as_mut_ptr().wrapping_add(word * vertices).cast());
    BolideMesh { vertex_capacity: vertices as u32, index_capacity: 6 * vertices as u32, ..mesh }
}

fn tubes() {
    let (row, sweep): (Vec<_>, _) = (wander(100).into_iter().map(wide).collect(), support::path::sweep());
    let [smooth, cornered] =
        [BOLIDE_PATH_CATMULL_ROM, BOLIDE_PATH_POLYLINE].map(|kind| Path::new(kind, false, &row));
    let (sampling, mut words) = (sampling_by(BOLIDE_SAMPLE_COUNT, 1000.0), vec![0; 12 * 20_000]);
    let mesh = with_buffers(&mut words);
    let tube = |path: &Path| abi!(bolide_path_tube(path.0, &sampling, &sweep, &mut { mesh }));
    let [with, without] = race([&mut || tube(&cornered), &mut || tube(&smooth)]);
    report("a tube of 1,000 rings with 99 corners", with, "one with none", without, Target::Floor);
}

fn fitting() {
    let [few, many] = [6, 60].map(|segments| {
        let (path, mut rng) = (Path::empty(), Rng::new(5));
        set(&path, &wander(segments));
        let shake = |frame: &BolideFrame| narrow(wide(frame.position) + rng.vector(0.08).with_z(0.0));
        path.even_frames(100 * segments).iter().map(shake).collect::<Vec<_>>()
    });
    let path = Path::empty();
    let fit = |row: &[BolideVec3]| abi!(bolide_path_fit(path.0, 0, row.as_ptr(), row.len() as u32, 0.2));
    let [small, large] = race([&mut || fit(&few), &mut || fit(&many)]);
    report("fitting 6,000 shaky points", large, "600", small, Target::Floor);
}

fn trails() {
    let (row, trail) = (wander(10_000), Path::empty());
    // A trail can't be put back as cheaply as it grows, so each is grown from nothing.
    let grow = |count: usize| {
        abi!(bolide_path_clear(trail.0));
        row[..count]
            .iter()
            .for_each(|point| abi!(bolide_path_append(trail.0, BOLIDE_HANDLES_AUTOMATIC, point, 1)));
    };
    let [short, long] = race([&mut || grow(100), &mut || grow(10_000)]);
    report(
        "one append, in a trail of 10,000",
        long / 10_000.0,
        "in one of 100",
        short / 100.0,
        Target::Floor,
    );
}

fn main() {
    let mut rng = Rng::new(4);
    build_and_sample("Catmull-Rom", BOLIDE_PATH_CATMULL_ROM, &wander(100));
    build_and_sample(
        "random Bézier",
        BOLIDE_PATH_BEZIER_CHAIN,
        &[(); 301].map(|()| narrow(rng.vector(10.0).with_z(0.0))),
    );
    nearest();
    growth();
    tubes();
    fitting();
    trails();
    tracers();
}
