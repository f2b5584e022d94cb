//! A frame of many rocks against copying its mesh, a rock's mesh against triangulating it, and the cost of
//! colliders, bites and fragments.

#[allow(dead_code)]
#[path = "../tests/rocks/calls.rs"]
mod calls;
mod support;

use bolide::*;
use calls::{Batch, circle, defaults, lod_limits, narrow2, sized_outline};
use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::single::SingleFloatOverlay;
use std::hint::black_box;
use support::*;

/// Position, colour and UV, and 32-bit indices.
struct Buffers {
    words: Vec<u32>,
    mesh: BolideMesh,
}

impl Buffers {
    fn new(vertices: u32, indices: u32, interleaved: bool) -> Self {
        let mut words = vec![1u32; (6 * vertices + indices) as usize];
        let first = words.as_mut_ptr();
        let at = |word: u32| first.wrapping_add(word as usize).cast();
        let (step, stride) = if interleaved { (1, 24) } else { (vertices, 0) };
        let mesh = BolideMesh {
            positions: at(0),
            colors: at(3 * step),
            uvs: at(4 * step),
            indices: at(6 * vertices),
            position_stride: stride,
            color_stride: stride,
            uv_stride: stride,
            vertex_capacity: vertices,
            index_capacity: indices,
            ..defaults(bolide_mesh_init)
        };
        Self { words, mesh }
    }
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    (1..items.len()).for_each(|index| items.swap(index, rng.below(index as u32 + 1) as usize));
}

/// ROCKY rocks with a seed each, in no order: 1%, 9%, 30% and 60% at the four levels.
fn scene(count: usize, rng: &mut Rng) -> Vec<BolideBatchRock> {
    let limits = lod_limits(&style(BOLIDE_ASTEROID_ROCKY), 1.0);
    let rock = |index: usize| BolideBatchRock {
        seed: rng.bits(),
        position: narrow2(rng.vector(1000.0).truncate()),
        rotation: rng.between(0.0, 6.3) as f32,
        radius: match index % 100 {
            0 => limits.medium * 2.0,
            1..10 => limits.medium * 0.9,
            10..40 => limits.coarse * 0.9,
            _ => limits.dot * 0.4,
        },
        color: rng.bits() as u32,
        shape: BOLIDE_ASTEROID_ROCKY,
    };
    let mut rocks: Vec<_> = (0..count).map(rock).collect();
    shuffle(&mut rocks, rng);
    rocks
}

fn frames(count: usize, interleaved: bool) {
    let (mut rng, camera) = (Rng::new(1), defaults(bolide_batch_camera_init));
    let (rocks, batch) = (scene(count, &mut rng), Batch::new(BolideBatchOptions::default().cache_bytes));
    let mut sizes = defaults(bolide_mesh_init);
    assert_eq!(batch.try_draw(&camera, &rocks, &mut sizes), BOLIDE_BUFFER_TOO_SMALL);
    let buffers = Buffers::new(sizes.vertex_count, sizes.index_count, interleaved);
    let draw = |batch: &Batch, rocks: &[BolideBatchRock]| {
        let mut mesh = buffers.mesh;
        abi!(bolide_batch_draw(batch.0, &camera, rocks.as_ptr(), rocks.len() as u32, &mut mesh));
    };
    draw(&batch, &rocks);

    // Moving the rocks is timed with the frame.
    let (mut steady, mut shuffled) = (rocks.clone(), rocks.clone());
    shuffle(&mut shuffled, &mut rng);
    let advance = |rocks: &mut [BolideBatchRock]| {
        for rock in rocks.iter_mut() {
            (rock.position.x, rock.rotation) = (rock.position.x + 0.1, rock.rotation + 0.01);
        }
        draw(&batch, rocks);
    };
    let (source, mut target) = (buffers.words.clone(), buffers.words.clone());
    let [warm, reordered, copy] =
        race([&mut || advance(&mut steady), &mut || advance(&mut shuffled), &mut || {
            black_box(&mut target).copy_from_slice(black_box(&source))
        }]);
    let stats = batch.stats();
    assert_eq!(
        [stats.full, stats.medium, stats.coarse, stats.dots, stats.generated],
        [1, 9, 30, 60, 0].map(|share| share * count as u32 / 100)
    );

    let job = format!("{count} rocks, {}", if interleaved { "interleaved" } else { "separate arrays" });
    let rival = format!("memcpy of its {:.1} MB", size_of_val(&source[..]) as f64 / 1e6);
    let target = |most: f64| if count == 100_000 { Target::Within(most) } else { Target::Floor };
    report(&format!("a warm frame of {job}"), warm, &rival, copy, target(4.0));
    report("  in another order than they were cached", reordered, &rival, copy, target(4.0));
    let moving = median_and_worst(30, || {
        let mut rocks = rocks.clone();
        move |_| advance(&mut rocks)
    });
    report_frames("  30 warm frames", moving);
    if interleaved {
        let [cold] = race([&mut || draw(&Batch::new(BolideBatchOptions::default().cache_bytes), &rocks)]);
        report("  with a new batch and a cold cache", cold, "warm", warm, Target::Floor);
        let (limited, rocks) =
            (&BolideBatchCamera { max_new_outlines: count as u32 / 100, ..camera }, &rocks);
        let [median, worst] = median_and_worst(40, || {
            let (batch, mut mesh) = (Batch::new(BolideBatchOptions::default().cache_bytes), buffers.mesh);
            move |frame| {
                ok(batch.try_draw(limited, rocks, &mut mesh));
                assert!(frame < 39 || batch.stats().waiting == 0);
            }
        });
        report("  the 40 frames that fill it on a budget: the median", median, "warm", warm, Target::Floor);
        report("  the worst", worst, "warm", warm, target(2.0));
    }
}

const ROCKS: u64 = 256;

fn single_meshes() {
    let (style, options) = (style(BOLIDE_ASTEROID_ROCKY), defaults(bolide_outline_mesh_options_init));
    let outlines: Vec<_> = (0..ROCKS).map(|seed| outline(&style, seed, BOLIDE_LOD_FULL)).collect();
    let (mut earcut, mut triangles) = (earcut::Earcut::new(), Vec::<u32>::new());
    let [mut interleaved, mut separate] =
        [true, false].map(|interleaved| Buffers::new(129, 384, interleaved));
    let make = |buffers: &mut Buffers| {
        (0..ROCKS).for_each(|seed| {
            abi!(bolide_asteroid_mesh(&style, seed, BOLIDE_LOD_FULL, &options, &mut buffers.mesh))
        })
    };
    let times = race([&mut || make(&mut interleaved), &mut || make(&mut separate), &mut || {
        for outline in &outlines {
            earcut.earcut(outline.iter().map(|point| [point.x, point.y]), &[], &mut triangles);
            black_box(&triangles);
        }
    }]);
    let [interleaved, separate, rival] = times.map(|time| time / ROCKS as f64);
    for (layout, time) in [("interleaved", interleaved), ("separate arrays", separate)] {
        let job = format!("making and meshing a full ROCKY rock, {layout}");
        report(&job, time, "earcut triangulating it", rival, Target::Faster(4.0));
    }
}

/// Buffers that last as long as the program.
fn room() -> BolidePolygons {
    BolidePolygons {
        points: vec![BolideVec2::default(); 16_384].leak().as_mut_ptr(),
        point_capacity: 16_384,
        sizes: vec![0; 2048].leak().as_mut_ptr(),
        polygon_capacity: 2048,
        ..Default::default()
    }
}

fn colliders_and_fragments() {
    let outlines: Vec<_> =
        (0..ROCKS).map(|seed| sized_outline(&style(BOLIDE_ASTEROID_ROCKY), seed, 0, 10.0)).collect();
    let rules = BolideColliderOptions { tolerance: 0.2, ..defaults(bolide_collider_options_init) };
    let blow = defaults(bolide_break_options_init);
    let polygons = room();
    let times = race([
        &mut || {
            for ring in &outlines {
                abi!(bolide_outline_convex_pieces(ring.as_ptr(), ring.len() as u32, &rules, &mut {
                    polygons
                }));
            }
        },
        &mut || {
            for (seed, ring) in (0..).zip(&outlines) {
                let (count, none) = (ring.len() as u32, std::ptr::null_mut());
                abi!(bolide_outline_shatter(
                    ring.as_ptr(),
                    count,
                    &ring[0],
                    seed,
                    &blow,
                    &mut { polygons },
                    none
                ));
            }
        },
    ]);
    let [pieces, shards] = times.map(|time| show(time / ROCKS as f64));
    println!("a full ROCKY rock's convex pieces: {pieces}; shattering it into 8: {shards}");
}

/// A bite of 15% of the radius, at the edge of a ROCKY rock of 256 points.
fn bites() {
    let style = BolideAsteroidStyle { points_per_curve: 16, ..style(BOLIDE_ASTEROID_ROCKY) };
    let outlines: Vec<_> = (0..ROCKS).map(|seed| sized_outline(&style, seed, 0, 10.0)).collect();
    let centres = outlines.iter().enumerate().map(|(index, ring)| wide2(ring[index]));
    let cuts: Vec<_> = centres.clone().map(|centre| circle(centre, 1.5)).collect();
    let corner = |side: u32| DVec2::from_angle(std::f64::consts::TAU * f64::from(side) / 32.0) * 1.5;
    let clips: Vec<Vec<_>> = centres
        .map(|centre| (0..32).map(|side| (centre + corner(side)).as_vec2().to_array()).collect())
        .collect();
    let subjects: Vec<Vec<_>> =
        outlines.iter().map(|ring| ring.iter().map(|point| [point.x, point.y]).collect()).collect();

    let rules = BolideColliderOptions { tolerance: 0.2, ..defaults(bolide_collider_options_init) };
    let (options, look) = (defaults(bolide_break_options_init), defaults(bolide_outline_mesh_options_init));
    let (parts, pieces, buffers, none) =
        (room(), room(), Buffers::new(512, 1536, true), std::ptr::null_mut());
    let bite = |is_whole_job: bool| {
        for (ring, cut) in outlines.iter().zip(&cuts) {
            let (mut parts, mut first) = (parts, parts.points);
            abi!(bolide_outline_carve(
                ring.as_ptr(),
                256,
                cut,
                &options,
                &mut parts,
                none,
                none.cast::<f64>()
            ));
            for index in (0..parts.polygon_count as usize).filter(|_| is_whole_job) {
                let count = unsafe { *parts.sizes.add(index) };
                abi!(bolide_outline_mesh(first, count, &look, &mut { buffers.mesh }));
                abi!(bolide_outline_convex_pieces(first, count, &rules, &mut { pieces }));
                first = first.wrapping_add(count as usize);
            }
        }
    };
    let times = race([&mut || bite(true), &mut || bite(false), &mut || {
        for (subject, clip) in subjects.iter().zip(&clips) {
            black_box(subject.overlay(clip, OverlayRule::Difference, FillRule::NonZero));
        }
    }]);
    let [whole, alone, rival] = times.map(|time| time / ROCKS as f64);
    let job = "a bite from a rock of 256 points, with its mesh and collider";
    report(job, whole, "i_overlay alone", rival, Target::Within(3.0));
    report("  the bite alone", alone, "i_overlay alone", rival, Target::Floor);
}

fn many_fragments() {
    let (ring, polygons) = (sized_outline(&style(BOLIDE_ASTEROID_ROCKY), 1, 0, 10.0), room());
    let shatter = |fragment_count: u32| {
        let blow = BolideBreakOptions { fragment_count, ..defaults(bolide_break_options_init) };
        abi!(bolide_outline_shatter(
            ring.as_ptr(),
            128,
            &ring[0],
            1,
            &blow,
            &mut { polygons },
            std::ptr::null_mut()
        ));
    };
    let [many, few] = race([&mut || shatter(1024), &mut || shatter(128)]);
    report("shattering a full ROCKY rock into 1024", many, "into 128, 8 times", 8.0 * few, Target::Floor);
}

fn main() {
    frames(10_000, true);
    frames(100_000, true);
    frames(100_000, false);
    single_meshes();
    colliders_and_fragments();
    bites();
    many_fragments();
}
