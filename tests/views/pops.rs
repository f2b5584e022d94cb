//! Nothing pops. These measure, in pixels, how far each outline jumps from one frame to the next.

use crate::eye::*;
use crate::support::*;
use bolide::*;
use glam::{DVec3, Vec2, Vec3};
use std::collections::{BTreeMap, HashMap};

const RAYS: usize = 64;

type Outline = [Vec2; RAYS];

/// Where a mesh's shadow along z ends in each direction. A rock is star-shaped, so that is its outline.
fn outline((positions, _, indices): (Vec<Vec3>, Vec<u32>, Vec<u32>)) -> Outline {
    let step = std::f32::consts::TAU / RAYS as f32;
    let rays: Outline = std::array::from_fn(|ray| Vec2::from_angle((ray as f32 + 0.3) * step));
    let next_ray = |it: &Vec3| (it.truncate().to_angle() / step + 0.7 + RAYS as f32) as usize % RAYS;
    let (next_rays, mut reaches): (Vec<_>, _) = (positions.iter().map(next_ray).collect(), [0f32; RAYS]);
    for [from, to] in indices
        .chunks(3)
        .flat_map(|corners| [0, 1, 2].map(|at| [at, (at + 1) % 3].map(|at| corners[at] as usize)))
    {
        let (a, b) = (positions[from].truncate(), positions[to].truncate());
        for ray in (next_rays[from]..)
            .map(|ray| ray % RAYS)
            .take_while(|&ray| ray != next_rays[to] && a.perp_dot(b) > 1e-6)
        {
            reaches[ray] = reaches[ray].max(a.perp_dot(b) / rays[ray].perp_dot(b - a));
        }
    }
    std::array::from_fn(|ray| rays[ray] * reaches[ray])
}

/// The farthest that a point of one is from the other.
fn apart(a: &Outline, b: &Outline) -> f32 {
    let gap = |point: Vec2, from: Vec2, to: Vec2| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)),
        )
    };
    let from = |a: &Outline, b: &Outline| {
        let nearest = |ray: usize| {
            (ray + RAYS - 3..ray + RAYS + 3)
                .map(|at| gap(a[ray], b[at % RAYS], b[(at + 1) % RAYS]))
                .fold(f32::MAX, f32::min)
        };
        (0..RAYS).map(nearest).fold(0.0, f32::max)
    };
    from(a, b).max(from(b, a))
}

#[derive(Clone, Copy)]
struct Look {
    key: u64,
    kind: u32,
    size: f32,
    /// The pixels of a metre at the rock.
    scale: f32,
    is_near_an_edge: bool,
}

#[derive(Default, Debug)]
struct Jumps {
    /// Of changes of mesh.
    worst: f32,
    changes: usize,
    over_a_pixel: usize,
    /// Those by the kinds of group before and after.
    by_kinds: BTreeMap<[u32; 2], usize>,
    /// Of the radius, with rocks that come and go.
    worst_growth: f32,
    comings_and_goings: usize,
    /// The largest difference between a rock's shape in the pool and its own, at the size at which it leaves the pool.
    hard_swap: f32,
}

#[derive(Default)]
struct Watcher {
    outlines: HashMap<u64, Outline>,
    last: HashMap<[u32; 3], Look>,
    left_pool: HashMap<[u32; 3], Look>,
    jumps: Jumps,
}

impl Watcher {
    fn watch(&mut self, eye: &Eye) {
        let camera = (place(eye.camera.position) - place(eye.camera.origin)).as_vec3();
        let spread = Vec2::new(eye.camera.aspect, 1.0) * libm::tanf(eye.camera.field_of_view / 2.0);
        let mut now = HashMap::new();
        for (group, matrix) in eye.drawn() {
            self.outlines.entry(group.key).or_insert_with(|| outline(eye.mesh(group)));
            let (offset, size) = (matrix.w_axis.truncate() - camera, matrix.x_axis.length());
            let is_near_an_edge =
                (Vec2::new(offset.y, offset.z).abs() + 4.0).cmpgt(spread * (offset.x - 4.0)).any();
            let look = Look {
                key: group.key,
                kind: group.kind,

                size,
                scale: eye.focal() / offset.length(),
                is_near_an_edge,
            };
            now.insert(matrix.w_axis.truncate().to_array().map(f32::to_bits), look);
        }
        let apart = |a: &Look, b: &Look| apart(&self.outlines[&a.key], &self.outlines[&b.key]);
        let jumps = &mut self.jumps;
        for (name, look) in now.iter().chain(self.last.iter().filter(|(name, _)| !now.contains_key(*name))) {
            match (self.last.get(name), now.get(name)) {
                (Some(old), Some(new)) => {
                    jumps.worst_growth = jumps.worst_growth.max((new.size - old.size).abs() * new.scale);
                    if old.key != new.key {
                        // A rock that rushes past must finish in time, in steps of about a hundredth of its radius.
                        let jump = apart(old, new) * (new.size * new.scale).min(90.0);
                        (jumps.worst, jumps.changes) = (jumps.worst.max(jump), jumps.changes + 1);
                        jumps.over_a_pixel += usize::from(jump > 1.0);
                        *jumps.by_kinds.entry([old.kind, new.kind]).or_default() += usize::from(jump > 1.0);
                        if (old.kind, new.kind) == (BOLIDE_GROUP_POOLED, BOLIDE_GROUP_OWN) {
                            self.left_pool.insert(*name, *old);
                        }
                        let swap = self
                            .left_pool
                            .get(name)
                            .map_or(0.0, |pooled| apart(pooled, new) * pooled.size * pooled.scale);
                        jumps.hard_swap = jumps.hard_swap.max(swap);
                    }
                }
                _ if look.is_near_an_edge => {}
                _ => {
                    jumps.worst_growth = jumps.worst_growth.max(look.size * look.scale);
                    jumps.comings_and_goings += 1;
                }
            }
        }
        self.last = now;
    }
}

fn flight(eye: &mut Eye, frames: u64, step: f64) -> Jumps {
    let mut watcher = Watcher::default();
    eye.settle();
    watcher.watch(eye);
    watcher.jumps = Jumps::default();
    for _ in 0..frames {
        eye.fly(DVec3::X * step);
        eye.frame();
        watcher.watch(eye);
    }
    watcher.jumps
}

#[test]
fn in_flight_outlines_change_by_less_than_a_pixel_all_but_always() {
    for (preset, step) in [("rocky", 1.0), ("smooth", -1.0), ("shard", 2.0)] {
        let mut eye = Eye::new(preset, 40_000);
        // At the finest detail, a rock that fills the screen has more than a pixel of error anyway.
        eye.camera.max_detail = 4;
        let jumps = flight(&mut eye, cases(150), step);
        println!("{preset}: {jumps:?}");
        assert!(jumps.changes > 500 && jumps.comings_and_goings > 200, "{jumps:?}");
        assert!(
            jumps.worst < 3.0 && jumps.over_a_pixel * 100 < jumps.changes && jumps.worst_growth < 0.5,
            "{jumps:?}"
        );
        assert!(
            step < 0.0 || jumps.hard_swap > 4.0,
            "the shapes must differ, or this shows nothing: {jumps:?}"
        );
    }
}

#[test]
fn nor_does_one_when_there_are_too_few_meshes() {
    let mut eye = Eye::new("rocky", 100_000);
    (eye.camera.max_meshes, eye.camera.max_detail, eye.camera.triangle_budget) = (24, 4, 5000);
    let jumps = flight(&mut eye, cases(150), 1.0);
    println!("{jumps:?}");
    assert!(jumps.worst < 4.0 && jumps.over_a_pixel * 100 < jumps.changes, "{jumps:?}");
}

#[test]
fn rocks_that_are_placed_late_grow_from_nothing_in_their_own_shape() {
    let (mut eye, mut watcher) = (Eye::new("rocky", 30_000), Watcher::default());
    (eye.camera.budget, eye.camera.max_detail, eye.camera.triangle_budget) = (256, 4, 2000);
    let mut frames = 0;
    while eye.frame() {
        let before = watcher.last.clone();
        watcher.watch(&eye);
        for (name, look) in &watcher.last {
            // No rock is larger than 15.
            assert!(look.size - before.get(name).map_or(0.0, |old| old.size) < 15.0 / 30.0);
        }
        frames += 1;
    }
    assert!(frames > 50 && watcher.jumps.worst < 3.0, "{frames} {:?}", watcher.jumps);
}
