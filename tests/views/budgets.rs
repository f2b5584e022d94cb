//! Time and memory.

use crate::eye::*;
use crate::support::allocations::{allocations, live_bytes};
use bolide::*;
use glam::DVec3;
use std::collections::HashMap;

#[test]
fn a_frame_changes_meshes_only_within_its_budget() {
    let mut eye = Eye::new("rocky", 400_000);
    (eye.camera.triangle_budget, eye.camera.max_meshes, eye.camera.reach) = (3000, 40, 100.0);
    let (mut keys, mut total) = (HashMap::new(), 0);
    for _ in 0..200 {
        eye.fly(DVec3::X * 2.0);
        eye.frame();
        let own: Vec<_> = eye.groups.iter().filter(|group| group.kind == BOLIDE_GROUP_OWN).collect();
        let made = own.iter().filter(|group| keys.insert(group.mesh, group.key) != Some(group.key));
        let made: Vec<u32> = made.map(|group| 20 << (2 * group.detail)).collect();
        // The last mesh may overrun it.
        assert!(made.iter().sum::<u32>() - made.iter().max().unwrap_or(&0) < 3000 && own.len() <= 40);
        total += made.len();
    }
    assert!(total > 200 && keys.len() <= 40, "{total}");
    eye.camera.max_meshes = 0;
    eye.settle();
    assert!(eye.groups.iter().all(|group| group.kind != BOLIDE_GROUP_OWN));
}

#[test]
fn the_ranges_shrink_to_fit_max_rocks_and_grow_back() {
    let mut eye = Eye::new("smooth", 30_000);
    eye.camera.keep_range = f32::MAX;
    let mut count = |max_rocks| {
        eye.camera.max_rocks = max_rocks;
        eye.settle();
        eye.drawn().count()
    };
    let [all, few, again] = [300_000, 2000, 300_000].map(&mut count);
    assert!(all > 6000 && (1200..=2000).contains(&few) && again == all, "{all} {few} {again}");
}

#[test]
fn a_warm_flight_allocates_nothing_and_a_long_one_keeps_its_memory_flat() {
    let mut eye = Eye::new("smooth", 10_000);
    eye.floats.reserve(1 << 20);
    eye.groups.reserve(1000);
    let lap = |eye: &mut Eye| {
        for frame in 0..200 {
            eye.fly(DVec3::X * if frame < 100 { 3.0 } else { -3.0 });
            eye.camera.time += 0.5;
            eye.frame();
        }
    };
    (0..3).for_each(|_| lap(&mut eye));
    assert_eq!(allocations(|| lap(&mut eye)), 0);

    let mut bytes_after = |frames| {
        for _ in 0..frames {
            eye.fly(DVec3::Y * 100.0);
            eye.camera.origin = eye.camera.position;
            eye.frame();
        }
        live_bytes()
    };
    let (early, late) = (bytes_after(100), bytes_after(600));
    assert!(late - early < 1 << 20, "{early} {late}");
}
