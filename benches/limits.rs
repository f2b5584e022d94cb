//! The slowest calls, at their limits and at a tenth of them.

#[path = "../tests/fields/handles.rs"]
mod handles;
mod support;

use bolide::*;
use glam::{DQuat, DVec3};
use std::ptr::{null, null_mut};
use std::time::Instant;
use support::path::{Path, sweep, tracer_style};
use support::scene::{Course, Scene, course_options};
use support::*;

/// A struct of options, with its defaults.
macro_rules! init {
    ($function:ident $(, $choice:expr)?) => {{
        let mut options = Default::default();
        let size = size_of_val(&options) as u32;
        abi!($function(&raw mut options, size $(, $choice)?));
        options
    }};
}

/// The time of one call, and its message if it stopped at a limit on work.
fn timed(call: impl FnOnce() -> BolideStatus) -> String {
    let (start, status) = (Instant::now(), call());
    let time = show(start.elapsed().as_secs_f64());
    assert!(status == BOLIDE_OK || status == BOLIDE_LIMIT_EXCEEDED, "{}", last_error());
    if status == BOLIDE_OK { time } else { format!("{time}, and then \"{}\"", last_error()) }
}

/// Runs a job once at each size. Words on the command line choose jobs by their names.
fn measure(name: &str, limit: u32, job: impl Fn(u32) -> String) {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if !wanted.is_empty() && !wanted.iter().any(|word| name.contains(word)) {
        return;
    }
    let [tenth, whole] = [limit / 10, limit].map(job);
    println!("{name}, {limit}: {whole}; a tenth: {tenth}");
}

fn room<T: Default + Clone>(count: u32) -> Vec<T> {
    vec![T::default(); count as usize]
}

/// Steps of 10 that turn by up to 40°, and climb a little.
fn wander(count: u32) -> Vec<DVec3> {
    let (mut rng, mut place, mut heading) = (Rng::new(1), DVec3::ZERO, DVec3::X);
    let step = |_| {
        heading = DQuat::from_rotation_y(rng.between(-0.7, 0.7)) * heading;
        place += heading * 10.0 + DVec3::Y * rng.between(-1.0, 1.0);
        place
    };
    (0..count).map(step).collect()
}

fn road(knots: u32) -> Path {
    Path::new(BOLIDE_PATH_CATMULL_ROM, false, &wander(knots))
}

/// Positions, normals and indices.
fn with_mesh(vertices: u32, call: impl Fn(*mut BolideMesh) -> BolideStatus) -> String {
    let (mut points, mut indices) = (room::<[BolideVec3; 2]>(vertices), room::<[u32; 6]>(vertices));
    timed(|| {
        let mut mesh =
            BolideMesh { vertex_capacity: vertices, index_capacity: 6 * vertices, ..init!(bolide_mesh_init) };
        (mesh.positions, mesh.normals) =
            (points.as_mut_ptr().cast(), points[0].as_mut_ptr().wrapping_add(1).cast());
        (mesh.position_stride, mesh.normal_stride, mesh.indices) = (24, 24, indices.as_mut_ptr().cast());
        call(&mut mesh)
    })
}

fn paths() {
    let long = &road(BOLIDE_PATH_MAX_KNOTS);
    measure("a path's knots, and its first frame", BOLIDE_PATH_MAX_KNOTS, |count| {
        let (path, mut frames) = (road(count), room(2));
        timed(|| unsafe { call!(bolide_path_even_frames(path.0, frames.as_mut_ptr(), 2)) })
    });
    measure("even frames on the longest path", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let mut frames = room(count);
        timed(|| unsafe { call!(bolide_path_even_frames(long.0, frames.as_mut_ptr(), count)) })
    });
    measure("frames at random distances on it", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let (mut rng, length, mut frames) = (Rng::new(2), long.length(), room(count));
        let distances: Vec<_> = (0..count).map(|_| rng.between(0.0, length)).collect();
        timed(|| unsafe {
            call!(bolide_path_frames_at(long.0, 0, distances.as_ptr(), count, frames.as_mut_ptr()))
        })
    });
    measure("fitting shaky points", BOLIDE_PATH_MAX_FIT_POINTS, |count| {
        let (mut rng, path) = (Rng::new(3), road(count / 20 + 2));
        let shake = |frame: &BolideFrame| narrow(wide(frame.position) + rng.vector(0.05));
        let points: Vec<_> = path.even_frames(count as usize).iter().map(shake).collect();
        timed(|| unsafe { call!(bolide_path_fit(path.0, 0, points.as_ptr(), count, 0.2)) })
    });
    // About the most that the default tolerance allows.
    measure("a lane beside knots", 10_000, |count| {
        let (path, lane, offset) =
            (road(count), Path::empty(), BolideOffset { side: 2.0, ..init!(bolide_offset_init) });
        timed(|| unsafe { call!(bolide_path_offset(path.0, &offset, lane.0)) })
    });
    measure("the crossings of knots", BOLIDE_PATH_MAX_KNOTS, |count| {
        let (path, mut crossings, up) = (road(count), room(BOLIDE_PATH_MAX_CROSSINGS), narrow(DVec3::Y));
        let capacity = BOLIDE_PATH_MAX_CROSSINGS;
        timed(|| unsafe {
            call!(bolide_path_crossings(path.0, null(), &up, crossings.as_mut_ptr(), capacity, &mut 0))
        })
    });
    measure("a ribbon's rings", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let sampling = sampling_by(BOLIDE_SAMPLE_COUNT, count.into());
        with_mesh(3 * count, |mesh| unsafe { call!(bolide_path_ribbon(long.0, &sampling, &sweep(), mesh)) })
    });
    measure("a tube's vertices", BOLIDE_MESH_MAX_VERTICES, |count| {
        let (sampling, sweep) =
            (sampling_by(BOLIDE_SAMPLE_COUNT, (count / 10).into()), BolideSweep { sides: 8, ..sweep() });
        with_mesh(count, |mesh| unsafe { call!(bolide_path_tube(long.0, &sampling, &sweep, mesh)) })
    });
    measure("a tube by tolerance, round knots", 400_000, |count| {
        let (path, sampling) = (road(count), sampling_by(BOLIDE_SAMPLE_TOLERANCE, 0.2));
        with_mesh(count * 30, |mesh| unsafe {
            call!(bolide_path_tube(path.0, &sampling, &BolideSweep { sides: 4, ..sweep() }, mesh))
        })
    });
    measure("the heads of tracers", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let (target, mut heads) = (narrow(DVec3::Z * 50.0), room(count));
        let tracers: Vec<_> = (0..count.into())
            .map(|seed| BolideTracer { seed, target, age: 0.3, ..Default::default() })
            .collect();
        timed(|| unsafe {
            call!(bolide_tracer_heads(&tracer_style(), tracers.as_ptr(), count, heads.as_mut_ptr()))
        })
    });
    measure("a preview's ribbon", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let points: Vec<_> = (0..count).map(|index| narrow(DVec3::new(f64::from(index), 0.0, 9.0))).collect();
        let taper: BolideTaper = init!(bolide_taper_init);
        with_mesh(2 * count, |mesh| unsafe {
            call!(bolide_preview_ribbon(&taper, points.as_ptr(), count, mesh))
        })
    });
}

fn rocks() {
    measure("new coarse rocks in a batch", BOLIDE_BATCH_MAX_OUTLINES, |count| {
        let (mut batch, mut shape) = (null_mut(), 0);
        abi!(bolide_batch_new(null(), &mut batch));
        abi!(bolide_batch_add_style(batch, &style(BOLIDE_ASTEROID_ROCKY), &mut shape));
        let rocks: Vec<_> = (0..count.into())
            .map(|seed| BolideBatchRock { seed, shape, radius: 4.0, ..Default::default() })
            .collect();
        let camera: BolideBatchCamera = init!(bolide_batch_camera_init);
        with_mesh(13 * count, |mesh| unsafe {
            let status = call!(bolide_batch_draw(batch, &camera, rocks.as_ptr(), count, mesh));
            call!(bolide_batch_free(batch));
            status
        })
    });
    measure("dots of the solar system", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let (field, mut dots) = (handles::Field::load("levels/solar-system.xml").unwrap(), room(count));
        let view = handles::square(0.0, 0.0, 80.0 * handles::AU);
        timed(|| unsafe {
            call!(bolide_field_dots(field.0, &view, &mut 0.0, dots.as_mut_ptr(), count, &mut 0))
        })
    });
}

fn throws() {
    let physx = physics(BOLIDE_ENGINE_PHYSX);
    let ball: BolideBall = init!(bolide_ball_init, BOLIDE_ENGINE_PHYSX);
    let ball = BolideBall { flags: BOLIDE_BALL_NEVER_SLEEPS, ..ball };
    let mut among_wells = physx;
    let well = BolideWell { position: narrow(DVec3::new(30.0, 40.0, 0.0)), strength: 900.0, radius: 5.0 };
    abi!(bolide_physics_set_wells(&mut among_wells, &well, 1));
    for (name, physics) in
        [("lobs under drag", BolidePhysics { drag: 0.01, ..physx }), ("lobs past a well", among_wells)]
    {
        measure(name, BOLIDE_AIM_MAX_REQUESTS, |count| {
            let (mut rng, mut shots) = (Rng::new(4), room(count));
            let plain = BolideAimRequest {
                speed: 45.0,
                max_time: 60.0,
                flags: BOLIDE_AIM_HIGH_ARC,
                ..Default::default()
            };
            let target = |_| BolideAimRequest {
                target: BolideMotion { position: narrow(rng.vector(40.0)), ..plain.target },
                ..plain
            };
            let requests: Vec<_> = (0..count).map(target).collect();
            timed(|| unsafe {
                call!(bolide_aim_many(&physics, requests.as_ptr(), count, shots.as_mut_ptr()))
            })
        });
    }
    measure("the indices of a scene's mesh", BOLIDE_MAX_COUNT, |count| {
        let (scene, vertices): (_, Vec<_>) =
            (Scene::new(), wander(count / 3 + 2).into_iter().map(narrow).collect());
        let indices: Vec<_> = (0..count / 3).flat_map(|first| [first, first + 1, first + 2]).collect();
        let counts = [vertices.len() as u32, indices.len() as u32];
        timed(|| unsafe {
            let place = BolideVec3::default();
            call!(bolide_scene_add_mesh(
                scene.0,
                vertices.as_ptr(),
                counts[0],
                indices.as_ptr(),
                counts[1],
                &place,
                null(),
                null(),
                null_mut()
            ))
        })
    });
    measure("the points of a scene's segments", BOLIDE_MAX_HEAVY_COUNT, |count| {
        let flat = |point: DVec3| BolideVec2 { x: point.x as f32, y: point.z as f32 };
        let (scene, points): (_, Vec<_>) = (Scene::new(), wander(count).into_iter().map(flat).collect());
        timed(|| unsafe {
            call!(bolide_scene_add_segments(
                scene.0,
                points.as_ptr(),
                count,
                0.1,
                &BolideVec3::default(),
                null(),
                null(),
                null_mut()
            ))
        })
    });
    let floor = &Scene::of_planes(&[(DVec3::Y, 0.0)]);
    let launch = BolideMotion { position: narrow(DVec3::Y), velocity: narrow(DVec3::X) };
    measure("the steps of a course", 1_000_000, |count| {
        let (course, options) = (Course::new(), course_options(count as f32 * physx.time_step));
        timed(|| unsafe { call!(bolide_course_follow(course.0, floor.0, &physx, &ball, &launch, &options)) })
    });
    measure("the throws of a grenade search", BOLIDE_GRENADE_MAX_THROWS, |max_throws| {
        let target = BolideMotion { position: narrow(DVec3::Y * 500.0), ..launch };
        let aim = BolideAim { muzzle: launch, target, ..init!(bolide_aim_init) };
        let options =
            BolideGrenadeOptions { max_throws, fuse_time: 190.0, ..init!(bolide_grenade_options_init) };
        let mut search = null_mut();
        abi!(bolide_grenade_search_new(&mut search));
        abi!(bolide_grenade_search_start(search, &physx, &ball, &aim, &options));
        timed(|| unsafe {
            let status =
                call!(bolide_grenade_search_run(search, floor.0, max_throws, &mut Default::default()));
            call!(bolide_grenade_search_free(search));
            status
        })
    });
}

fn main() {
    paths();
    rocks();
    throws();
}
