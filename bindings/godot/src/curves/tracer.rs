use super::cubic::BolideCubic;
use crate::support::call::zeroed;
use crate::support::convert::{entry, rgba8, vec3};
use crate::support::prelude::*;

record!(c::BolideTracerHead {
    position: Vector3 = position,
    direction: Vector3 = direction,
    remaining: f32 = remaining,
    phase: i64 = phase,
});

/// How a weapon's tracers fly and look.
///
/// [BolideTracers3D] and [BolideTracers2D] fire them. Lengths are in metres in 3D, and in pixels in 2D.
///
/// To keep the shots yourself, describe each with a dictionary: its `seed`, `start`, `target` and `age` in seconds, and
/// if you like a `tint` and a `scale`. If the target moves, keep `heading` at what `target - start` was at first. With a
/// direction as `leaving` or `arriving`, the shot leaves or arrives along it.
#[derive(GodotClass)]
#[class(tool, base = Resource)]
pub struct BolideTracerStyle {
    /// How far a curve may go from the straight line, as a fraction of that line's length.
    #[export(range = (0.0, 4.0, 0.001))]
    swing: f32,
    /// Curves stay in the plane with this normal. With zero, they swing in any direction. 2D ignores it.
    #[export]
    plane_normal: Vector3,
    /// The speed along the curve, for each second.
    #[export(range = (0.1, 2000.0, 0.1, or_greater, exp))]
    speed: f32,
    /// The distance from tail to head.
    #[export(range = (0.01, 500.0, 0.01, or_greater, exp))]
    length: f32,
    /// The width at the head.
    #[export(range = (0.0, 20.0, 0.001, or_greater))]
    head_width: f32,
    /// The width at the tail.
    #[export(range = (0.0, 20.0, 0.001, or_greater))]
    tail_width: f32,
    /// The colour at the head.
    #[export]
    head_color: Color,
    /// The colour at the tail. An alpha of 0 fades it out.
    #[export]
    tail_color: Color,
    /// The length of one repeat of the texture, or 0 to stretch it once.
    #[export(range = (0.0, 100.0, 0.001, or_greater))]
    tile_length: f32,
    /// The number of quads in each tracer.
    #[export(range = (1.0, 127.0))]
    segments: i64,
    /// For lightning: how far the streak may zigzag from its curve, as a fraction of its length.
    #[export(range = (0.0, 1.0, 0.001))]
    jaggedness: f32,
    /// How many times in a second the zigzag changes.
    #[export(range = (0.0, 1000.0, 0.1, suffix = "/s"))]
    flicker: f32,
}

mirror!(
    BolideTracerStyle,
    c::BolideTracerStyle {
        swing,
        plane_normal,
        speed,
        length,
        head_width,
        tail_width,
        head_color,
        tail_color,
        tile_length,
        segments,
        jaggedness,
        flicker
    }
);

#[godot_api]
impl IResource for BolideTracerStyle {
    fn init(_: Base<Resource>) -> Self {
        Self::showing(&or_report(|| init!(bolide_tracer_style_init())))
    }
}

#[godot_api]
impl BolideTracerStyle {
    /// The head has not reached the target.
    #[constant]
    const PHASE_FLYING: u32 = c::BOLIDE_TRACER_FLYING;
    /// The head has hit, and the tail is on its way.
    #[constant]
    const PHASE_ARRIVED: u32 = c::BOLIDE_TRACER_ARRIVED;
    /// The tail has arrived too.
    #[constant]
    const PHASE_DONE: u32 = c::BOLIDE_TRACER_DONE;

    /// The whole curve that a shot follows.
    #[func]
    fn curve(&self, shot: VarDictionary) -> Option<Gd<BolideCubic>> {
        or_report(|| {
            let (style, tracer, guide) = (self.read()?, tracer(&shot)?, guide(&shot)?);
            Ok(Some(BolideCubic::of(get!(bolide_tracer_guided_curve(&style, &tracer, &guide))?)))
        })
    }

    /// For each shot, its head's `position`, `direction`, `remaining` distance and `phase`.
    #[func]
    fn heads(&self, shots: Array<VarDictionary>) -> Array<VarDictionary> {
        or_report(|| {
            let (style, (tracers, guides)) = (self.read()?, tracers(&shots)?);
            let (mut heads, count) = (zeroed::<c::BolideTracerHead>(tracers.len())?, tracers.len() as u32);
            call!(bolide_tracer_guided_heads(
                &style,
                guides.as_ptr(),
                count,
                tracers.as_ptr(),
                count,
                heads.as_mut_ptr()
            ))?;
            Ok(heads.iter().map(Record::record).collect())
        })
    }

    /// Ribbons that face a camera at this point.
    #[func]
    fn mesh(&self, shots: Array<VarDictionary>, camera: Vector3) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let (style, (tracers, guides)) =
                (c::BolideTracerStyle { camera: vec3(camera), ..self.read()? }, tracers(&shots)?);
            let count = tracers.len() as u32;
            mesh!(true, bolide_tracer_guided_mesh(&style, guides.as_ptr(), count, tracers.as_ptr(), count))
        })
    }
}

impl BolideTracerStyle {
    pub fn read(&self) -> Result<c::BolideTracerStyle> {
        self.fill(init!(bolide_tracer_style_init())?)
    }
}

fn tracers(shots: &Array<VarDictionary>) -> Result<(Vec<c::BolideTracer>, Vec<c::BolideTracerGuide>)> {
    shots.iter_shared().map(|shot| Ok((tracer(&shot)?, guide(&shot)?))).collect()
}

fn guide(shot: &VarDictionary) -> Result<c::BolideTracerGuide> {
    let direction = |key| Ok(vec3(entry(shot, key)?.unwrap_or_default()));
    Ok(c::BolideTracerGuide { leaving: direction("leaving")?, arriving: direction("arriving")? })
}

fn tracer(shot: &VarDictionary) -> Result<c::BolideTracer> {
    let start: Vector3 = required("start", entry(shot, "start")?)?;
    let target: Vector3 = required("target", entry(shot, "target")?)?;
    Ok(c::BolideTracer {
        seed: entry::<i64>(shot, "seed")?.unwrap_or(0) as u64,
        start: vec3(start),
        target: vec3(target),
        heading: vec3(entry(shot, "heading")?.unwrap_or(target - start)),
        age: entry(shot, "age")?.unwrap_or(0.0),
        tint: rgba8(entry(shot, "tint")?.unwrap_or(Color::WHITE)),
        scale: entry(shot, "scale")?.unwrap_or(1.0),
    })
}
