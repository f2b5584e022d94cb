//! The input is a style of tracers, and some shots.

#![no_main]

use bolide::*;
use bolide_fuzz::*;

const SIZE: f32 = 32.0;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let input = &mut Input(data);
    let (style, layout) = (&style(input), Layout::new(input));
    let tracers = input.several(20, tracer);
    let guides: Vec<_> = (0..if input.flag() { tracers.len() } else { 0 })
        .map(|_| BolideTracerGuide { leaving: input.vec3(1.0), arriving: input.vec3(1.0) })
        .collect();
    let (count, guide_count) = (tracers.len() as u32, guides.len() as u32);

    let mesh = layout.mesh(|mesh| {
        call!(bolide_tracer_guided_mesh(style, guides.as_ptr(), guide_count, tracers.as_ptr(), count, mesh))
    });
    if let Ok(mesh) = mesh {
        let sizes = (2 * (style.segments + 1) * count, 6 * style.segments * count);
        assert_eq!((mesh.vertex_count, mesh.index_count), sizes);
    }

    let mut heads = Buffer::new(count);
    let (guide_list, tracer_list) = (guides.as_ptr(), tracers.as_ptr());
    if call!(bolide_tracer_guided_heads(style, guide_list, guide_count, tracer_list, count, heads.pointer()))
        != BOLIDE_OK
    {
        return;
    }
    for (index, (tracer, head)) in tracers.iter().zip(heads.first(count)).enumerate() {
        let (guide, mut curve) =
            (guides.get(index).map_or(std::ptr::null(), |it| it), BolideCubic::default());
        ok!(bolide_tracer_guided_curve(style, tracer, guide, &mut curve));
        assert!(
            curve.p0 == tracer.start
                && curve.p3 == tracer.target
                && is_finite(curve.p1)
                && is_finite(curve.p2)
        );
        check_unit(head.direction);
        assert!(is_finite(head.position) && (0.0..=f32::MAX).contains(&head.remaining), "{head:?}");
        let has_arrived = head.position == tracer.target && head.remaining == 0.0;
        assert!(head.phase == BOLIDE_TRACER_FLYING || has_arrived, "{head:?}");
    }
});

fn style(input: &mut Input) -> BolideTracerStyle {
    let mut style: BolideTracerStyle = init!(bolide_tracer_style_init);
    for (value, size) in [
        (&mut style.swing, 4.0),
        (&mut style.speed, SIZE),
        (&mut style.length, SIZE),
        (&mut style.head_width, 2.0),
        (&mut style.tail_width, 2.0),
        (&mut style.tile_length, 4.0),
        (&mut style.jaggedness, 1.0),
        (&mut style.flicker, 100.0),
    ] {
        input.vary(value, size);
    }
    if input.flag() {
        style.plane_normal = input.vec3(1.0);
    }
    BolideTracerStyle {
        segments: input.choice(128),
        facing: input.choice(3),
        camera: input.vec3(SIZE),
        ..style
    }
}

fn tracer(input: &mut Input) -> BolideTracer {
    let [start, target, heading] = [(); 3].map(|()| input.vec3(SIZE));
    let (age, scale) = (input.float(4.0), input.size(2.0));
    BolideTracer { seed: input.seed(), start, target, heading, age, tint: input.word(), scale }
}
