//! The ends of every range, and memory that runs out.

use crate::calls::*;
use crate::shapes::*;
use crate::support::allocations::{Counting, live_bytes};
use crate::support::*;
use bolide::*;
use glam::DVec2;
use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

thread_local! {
    static CEILING: Cell<isize> = const { Cell::new(isize::MAX) };
}

/// Counts, and refuses to take a thread past its ceiling.
pub struct Limited;

unsafe impl GlobalAlloc for Limited {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if live_bytes() + layout.size() as isize > CEILING.get() {
            return std::ptr::null_mut();
        }
        unsafe { Counting.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { Counting.dealloc(pointer, layout) }
    }
}

#[test]
fn running_out_of_memory_is_a_status() {
    let (ring, batch) = (spiral(3.0, 400), Batch::new(0));
    let (first, count, none) = (ring.as_ptr(), ring.len() as u32, std::ptr::null_mut());
    let (rules, blow) = (defaults(bolide_collider_options_init), defaults(bolide_break_options_init));
    let (look, empty) = (defaults(bolide_outline_mesh_options_init), defaults(bolide_mesh_init));
    let holed = with_hole(&comb(50), &crate::shapes::ring(&[[1.0, 0.2], [2.0, 0.2], [2.0, 0.8]]));
    let (bite, size) = (cut(BOLIDE_CUT_CAPSULE, DVec2::ZERO, DVec2::X * 9.0, 0.3), holed.len() as u32);
    let calls: [&dyn Fn() -> BolideStatus; 10] = unsafe {
        [
            &|| bolide_outline_convex_pieces(first, count, &rules, &mut Default::default()),
            &|| bolide_outline_shatter(first, count, first, 1, &blow, &mut Default::default(), none),
            &|| bolide_outline_slice(first, count, first, first, &blow, &mut Default::default(), none),
            &|| bolide_outline_carve(first, count, &bite, &blow, &mut Default::default(), none, none.cast()),
            &|| bolide_outline_rings(holed.as_ptr(), size, &mut Default::default()),
            &|| bolide_outline_shatter(holed.as_ptr(), size, first, 1, &blow, &mut Default::default(), none),
            &|| bolide_outline_convex_hull(first, count, std::ptr::null_mut(), 0, &mut 0),
            &|| bolide_outline_mesh(first, count, &look, &mut { empty }),
            &|| bolide_batch_add_outline(batch.0, first, count, std::ptr::null(), &mut 0),
            &|| bolide_batch_new(&with_cache(100_000), &mut Batch(std::ptr::null_mut()).0),
        ]
    };
    for call in calls {
        let statuses = (0..80).map(|step| {
            CEILING.set(live_bytes() + libm::pow(1.2, step.into()) as isize);
            let status = call();
            CEILING.set(isize::MAX);
            status
        });
        let last = statuses.enumerate().find(|&(_, status)| status != BOLIDE_OUT_OF_MEMORY);
        assert!(matches!(last, Some((1.., BOLIDE_OK | BOLIDE_BUFFER_TOO_SMALL))), "{last:?}");
    }
}

#[test]
fn every_scale_gives_finite_answers() {
    let (mut rng, batch) = (Rng::new(1), Batch::new(0));
    for _ in 0..cases(200) {
        let (size, squash) = (rng.magnitude(-44.0, 35.0), rng.pick(&[1.0, 1.0, 1e-3, 1e-7, 1e-30]));
        let turn = DVec2::from_angle(rng.pick(&[0.0, 1.0]));
        let place =
            |point: &BolideVec2| narrow2(turn.rotate(wide2(*point) * DVec2::new(size, size * squash)));
        let ring: Ring = any_polygon(&mut rng).iter().map(place).collect();
        if !is_simple(&ring) {
            continue;
        }
        let finite = |ring: &Ring| ring.iter().all(|&point| wide2(point).is_finite());
        let [a, b] = [(); 2].map(|()| rng.pick(&[0.0, 1e-45, 0.03, size as f32, 1e37]));
        let rules =
            BolideColliderOptions { tolerance: a, min_edge: b, ..defaults(bolide_collider_options_init) };
        assert!(pieces(&ring, &rules).iter().all(|piece| finite(piece) && is_simple(piece)));

        let blow = BolideBreakOptions { flags: rng.below(2), ..defaults(bolide_break_options_init) };
        let point = [near(&ring, &mut rng), DVec2::splat(9e36), DVec2::ZERO][rng.below(3) as usize];
        let direction = DVec2::new(rng.pick(&[1e-45, 1.0, 9e36]), rng.pick(&[0.0, 1.0, -9e36]));
        for parts in [shatter(&ring, point, rng.bits(), &blow), slice(&ring, [point, direction], &blow)] {
            assert!(
                parts.iter().all(|(ring, facts)| finite(ring)
                    && is_simple(ring)
                    && wide2(facts.centroid).is_finite())
            );
            assert!((parts.iter().map(|part| part.1.mass_share).sum::<f32>() - 1.0).abs() < 1e-5);
        }

        let look = BolideOutlineMeshOptions { stroke_width: b, ..defaults(bolide_outline_mesh_options_init) };
        assert!(outline_mesh(&ring, &look).tangents.iter().all(|tangent| tangent.truncate().is_normalized()));
        let camera = BolideBatchCamera {
            pixels_per_unit: rng.pick(&[1e-30, 1.0, 1e30]),
            stroke_pixels: rng.pick(&[0.0, 1000.0]),
            max_error: rng.pick(&[0.0, 1000.0]),
            dot_pixels: rng.pick(&[0.0, 1000.0]),
            ..defaults(bolide_batch_camera_init)
        };
        let shape = batch.add_outline(&ring, None);
        batch.draw(
            &camera,
            &[BolideBatchRock {
                shape,
                position: narrow2(point),
                radius: a,
                rotation: b,
                ..Default::default()
            }],
        );
        ok(unsafe { bolide_batch_remove(batch.0, shape) });
    }
}
