//! The input is a sequence of calls on one batch. A twin has no cache, and gets only the calls that succeed.
//! Since neither a cache nor a failed call changes anything, the two must draw the same.

#![no_main]

use bolide::*;
use bolide_fuzz::*;
use std::ptr::{null, null_mut};

struct Batch(*mut BolideBatch);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let (batch, twin) = (Batch::new(input.pick(&[4096, 100, 1500, 20_000, 200_000])), Batch::new(0));
    // Every shape that there has been, and whether it is still there.
    let mut shapes: Vec<(u32, bool)> = Vec::new();
    let mut rocks = Vec::new();
    for _ in 0..24 {
        match input.below(8) {
            _ if input.is_empty() => break,
            0 | 1 if shapes.len() < 5 => {
                let add = adder(input);
                if let Some(shape) = add(&batch) {
                    assert_eq!(add(&twin), Some(shape));
                    assert!(shapes.iter().all(|known| known.0 != shape), "shape {shape} was given before");
                    shapes.push((shape, true));
                }
            }
            2 => {
                let shape = any_shape(&shapes, input);
                let known = shapes.iter_mut().find(|known| **known == (shape, true));
                let status = call!(bolide_batch_remove(batch.0, shape));
                assert_eq!(status, if known.is_some() { BOLIDE_OK } else { BOLIDE_NOT_FOUND });
                if let Some(known) = known {
                    ok!(bolide_batch_remove(twin.0, shape));
                    known.1 = false;
                }
            }
            3 | 4 => {
                let (first, copies) = (rock(&shapes, input), input.below(20));
                rocks.truncate(input.below(48) as usize);
                rocks.extend(
                    (0..=copies).map(|copy| BolideBatchRock { seed: first.seed ^ u64::from(copy), ..first }),
                );
            }
            5 if input.flag() => {
                let (shape, lod) = (any_shape(&shapes, input), input.choice(6));
                if call!(bolide_batch_limit_lod(batch.0, shape, lod)) == BOLIDE_OK {
                    ok!(bolide_batch_limit_lod(twin.0, shape, lod));
                }
            }
            _ => draw(&batch, &twin, &rocks, input),
        }
    }
});

fn any_shape(shapes: &[(u32, bool)], input: &mut Input) -> u32 {
    let choice = input.choice(shapes.len().max(1) as u32);
    shapes.get(choice as usize).map_or(choice, |known| known.0)
}

fn adder(input: &mut Input) -> impl Fn(&Batch) -> Option<u32> + use<> {
    let source = if input.flag() { Ok(style(input)) } else { Err(outline(input)) };
    let circle = input.flag().then(|| BolideUvCircle { center: input.vec2(1.0), radius: input.size(2.0) });
    move |batch| {
        let (mut shape, circle) = (u32::MAX, circle.as_ref().map_or(null(), std::ptr::from_ref));
        let status = match &source {
            Ok(style) => call!(bolide_batch_add_style(batch.0, style, &mut shape)),
            Err(ring) => {
                call!(bolide_batch_add_outline(batch.0, ring.as_ptr(), ring.len() as u32, circle, &mut shape))
            }
        };
        (status == BOLIDE_OK).then_some(shape)
    }
}

fn rock(shapes: &[(u32, bool)], input: &mut Input) -> BolideBatchRock {
    BolideBatchRock {
        seed: input.byte().into(),
        position: input.vec2(64.0),
        rotation: input.float(8.0),
        radius: input.size(16.0),
        color: input.byte().into(),
        shape: any_shape(shapes, input),
    }
}

fn draw(batch: &Batch, twin: &Batch, rocks: &[BolideBatchRock], input: &mut Input) {
    let mut camera: BolideBatchCamera = init!(bolide_batch_camera_init);
    camera.plane = input.choice(3);
    input.vary(&mut camera.dome, 4.0);
    if input.flag() {
        (camera.min, camera.max) = (input.vec2(64.0), input.vec2(64.0));
    }
    for value in [
        &mut camera.pixels_per_unit,
        &mut camera.max_error,
        &mut camera.dot_pixels,
        &mut camera.stroke_pixels,
    ] {
        input.vary(value, 16.0);
    }
    let (layout, count, before) = (Layout::new(input), rocks.len() as u32, batch.stats());
    let draw = |batch: &Batch, mesh| call!(bolide_batch_draw(batch.0, &camera, rocks.as_ptr(), count, mesh));
    let mesh = match input.below(4) {
        3 if !rocks.is_empty() => match draw(batch, &mut init!(bolide_mesh_init)) {
            BOLIDE_OK => return assert_eq!(draw(twin, &mut init!(bolide_mesh_init)), BOLIDE_OK),
            status => Err(status),
        },
        _ => layout.mesh(|mesh| draw(batch, mesh)),
    };
    let after = batch.stats();
    if mesh.is_ok() {
        assert!(layout.mesh(|mesh| draw(twin, mesh)) == mesh, "the twin draws another mesh");
        assert_eq!(after.full + after.medium + after.coarse + after.dots + after.culled, count);
        assert!((0.0..=1.0).contains(&after.cache_load), "{after:?}");
    } else {
        assert_eq!(before, after, "a call that failed changed the batch");
    }
}

impl Batch {
    fn new(cache_bytes: u32) -> Self {
        let (mut handle, options) =
            (null_mut(), BolideBatchOptions { cache_bytes, ..init!(bolide_batch_options_init) });
        ok!(bolide_batch_new(&options, &mut handle));
        Self(handle)
    }

    fn stats(&self) -> BolideBatchStats {
        let mut stats = BolideBatchStats::default();
        ok!(bolide_batch_stats(self.0, &mut stats, size_of::<BolideBatchStats>() as u32));
        stats
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        unsafe { bolide_batch_free(self.0) }
    }
}
