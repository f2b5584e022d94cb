//! Curved tracer fire.

use crate::check;
use crate::curve::Jags;
use crate::curve::sweep::MAX_WIDTH;
use crate::curve::tracer::{MAX_SEGMENTS, Phase, Tracer, TracerStyle};
use crate::error::{Result, fail};
use crate::ffi::mesh::{self, tile};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BOLIDE_FACE_POINT, BolideCubic, BolideMesh, BolideStatus, BolideVec3};
use glam::{DVec3, Vec3};

/// Tracer phase: the head has not reached the target.
pub const BOLIDE_TRACER_FLYING: u32 = 0;
/// Tracer phase: the head has hit, and the tail is still on its way.
pub const BOLIDE_TRACER_ARRIVED: u32 = 1;
/// Tracer phase: the tail has arrived too, so you can remove the tracer.
pub const BOLIDE_TRACER_DONE: u32 = 2;

/// How a weapon's tracers fly and look. Fill it with `bolide_tracer_style_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideTracerStyle {
    /// Set by the init call.
    pub struct_size: u32,
    /// How far a curve may go from the straight line, as a fraction of that line's length: 0 to 4.
    pub swing: f32,
    /// Curves stay in the plane with this normal, such as (0, 0, 1) in a 2D game. With zero, they swing in
    /// any direction.
    pub plane_normal: BolideVec3,
    /// The speed of the head and the tail along the curve, in units per second. Above 0.
    pub speed: f32,
    /// The distance from tail to head along the curve: 1e-9 to 1e18.
    pub length: f32,
    /// 0 to 1e18.
    pub head_width: f32,
    /// 0 to 1e18.
    pub tail_width: f32,
    /// 0xAABBGGRR.
    pub head_color: u32,
    /// 0xAABBGGRR. An alpha of 0 fades the tail out.
    pub tail_color: u32,
    /// The length of one repeat of the texture, or 0 to stretch it once. u is 0 at the tail.
    pub tile_length: f32,
    /// The number of quads in each tracer: 1 to 127.
    pub segments: u32,
    /// One of `BOLIDE_FACE_*`. `BOLIDE_FACE_NORMALS` faces `plane_normal`, which must then be set.
    pub facing: u32,
    /// The point or the direction to face, depending on `facing`.
    pub camera: BolideVec3,
    /// For lightning: how far the mesh may zigzag from the curve, as a fraction of the streak's length, from 0 to 1. The
    /// head and the tail stay on the curve.
    pub jaggedness: f32,
    /// How many times a second the zigzag changes: 0 to 1000.
    pub flicker: f32,
}

/// The directions in which one tracer leaves and arrives. Each can have any length, and with zero the seed chooses.
/// If the style has a plane, only their parts in that plane count.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideTracerGuide {
    /// The barrel's direction when it was fired.
    pub leaving: BolideVec3,
    /// The direction of flight at the target, such as straight down.
    pub arriving: BolideVec3,
}

/// One shot. You store it and increase its age. The library stores nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideTracer {
    /// Chooses the curve.
    pub seed: u64,
    /// Where it was fired from. Each coordinate of this and of `target` must be from -1e30 to 1e30.
    pub start: BolideVec3,
    /// The exact point that it will hit. Move it as the enemy moves.
    pub target: BolideVec3,
    /// Set this to `target` minus `start` when you fire, and don't change it afterwards. The curve then keeps
    /// its shape and turns smoothly as the target moves, unless the target passes exactly opposite this
    /// direction. Zero means +z. It is not used if the style has a plane.
    pub heading: BolideVec3,
    /// Seconds since it was fired. The tracer is invisible until this is above 0.
    pub age: f32,
    /// Multiplies the style's colours: 0xFFFFFFFF leaves them as they are.
    pub tint: u32,
    /// Multiplies the style's widths: 0 to 1e18.
    pub scale: f32,
}

/// Where a tracer's head is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideTracerHead {
    /// The head's position. After it arrives, this is exactly the target.
    pub position: BolideVec3,
    /// The direction of flight, with length 1.
    pub direction: BolideVec3,
    /// How far it still has to go along the curve; 0 once it has arrived.
    pub remaining: f32,
    /// One of the `BOLIDE_TRACER_*` phases.
    pub phase: u32,
}

unsafe impl Options for BolideTracerStyle {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, jaggedness);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self {
            swing: 0.2,
            speed: 60.0,
            length: 12.0,
            head_width: 0.2,
            tail_width: 0.05,
            head_color: 0xffc0_f0ff,
            tail_color: 0x0020_70ff,
            segments: 32,
            flicker: 20.0,
            facing: BOLIDE_FACE_POINT,
            ..Self::default()
        })
    }
}

impl BolideTracerStyle {
    unsafe fn read(style: *const Self) -> Result<TracerStyle> {
        let given = unsafe { options::read("style", style) }?;
        let plane = check::vector("style.plane_normal", given.plane_normal)?.as_dvec3().try_normalize();
        let width = |name: &str, width: f32| check::range(name, width, 0.0..=MAX_WIDTH);
        let size = check::range("style.jaggedness", given.jaggedness, 0.0..=1.0)?;
        let flicker = check::range("style.flicker", given.flicker, 0.0..=1000.0)?.into();
        Ok(TracerStyle {
            jags: (size > 0.0).then_some(Jags { size, flicker }),
            swing: check::range("style.swing", given.swing, 0.0..=4.0)?,
            plane,
            speed: check::positive("style.speed", given.speed)?.into(),
            length: check::range("style.length", given.length, 1e-9..=MAX_WIDTH)?.into(),
            widths: [
                width("style.tail_width", given.tail_width)?,
                width("style.head_width", given.head_width)?,
            ],
            colors: [given.tail_color, given.head_color],
            tile: tile("style.tile_length", given.tile_length)?,
            segments: check::range("style.segments", given.segments as usize, 1..=MAX_SEGMENTS)?,
            facing: match mesh::facing("style", given.facing, given.camera)?
                .or_plane(plane.map(DVec3::as_vec3))
            {
                Some(facing) => facing,
                None => {
                    return fail!(
                        Invalid,
                        "style.facing is BOLIDE_FACE_NORMALS, which needs a style.plane_normal"
                    );
                }
            },
        })
    }
}

impl BolideTracer {
    #[inline]
    fn check(&self) -> Result {
        // Leaves room for the widest swing.
        const REACH: f32 = 1e30;
        check::vector_within("start", self.start, REACH)?;
        check::vector_within("target", self.target, REACH)?;
        check::vector("heading", self.heading)?;
        check::finite("age", self.age)?;
        check::range("scale", self.scale, 0.0..=MAX_WIDTH).map(drop)
    }

    #[inline]
    fn tracer(&self, guide: Option<&BolideTracerGuide>) -> Tracer {
        let Self { seed, start, target, heading, age, tint, scale } = *self;
        let guides = guide.map_or([Vec3::ZERO; 2], |guide| [guide.leaving.into(), guide.arriving.into()]);
        Tracer {
            seed,
            start: start.into(),
            target: target.into(),
            heading: heading.into(),
            age,
            tint,
            scale,
            guides,
        }
    }
}

impl BolideTracerGuide {
    fn check(&self) -> Result {
        check::vector("leaving", self.leaving)
            .and_then(|_| check::vector("arriving", self.arriving))
            .map(drop)
    }
}

unsafe fn read_all(
    (tracers, count): (*const BolideTracer, u32),
    (guides, guide_count): (*const BolideTracerGuide, u32),
) -> Result<impl ExactSizeIterator<Item = Tracer>> {
    if guide_count != count && guide_count != 0 {
        return fail!(Invalid, "guide_count is {guide_count}; it must be 0 or count, which is {count}");
    }
    let (tracers, guides) = unsafe {
        (
            inputs("tracers", tracers, check::heavy_count("count", count)?)?,
            inputs("guides", guides, guide_count)?,
        )
    };
    for (index, tracer) in tracers.iter().enumerate() {
        tracer.check().map_err(|error| error.within(format_args!("tracers[{index}].")))?;
    }
    for (index, guide) in guides.iter().enumerate() {
        guide.check().map_err(|error| error.within(format_args!("guides[{index}].")))?;
    }
    Ok(tracers.iter().enumerate().map(|(index, tracer)| tracer.tracer(guides.get(index))))
}

/// Fills in a style: a yellow streak of length 12, with an orange tail that fades out. It flies at a speed of
/// 60, has a swing of 0.2 in 3D, has 32 segments and faces a camera at the origin. It isn't jagged, and its `flicker` is 20.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_style_init(
    style: *mut BolideTracerStyle,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("style", style, struct_size, BolideTracerStyle::defaults(&Default::default())?)
    })
}

/// The whole curve that a tracer follows. It begins exactly at `start` and ends exactly at `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_curve(
    style: *const BolideTracerStyle,
    tracer: *const BolideTracer,
    curve: *mut BolideCubic,
) -> BolideStatus {
    unsafe { bolide_tracer_guided_curve(style, tracer, std::ptr::null(), curve) }
}

/// Like `bolide_tracer_curve`, with a guide, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_guided_curve(
    style: *const BolideTracerStyle,
    tracer: *const BolideTracer,
    guide: *const BolideTracerGuide,
    curve: *mut BolideCubic,
) -> BolideStatus {
    guard(|| unsafe {
        let (style, tracer) = (BolideTracerStyle::read(style)?, input("tracer", tracer)?);
        tracer.check().map_err(|error| error.within("tracer."))?;
        let guide = (!guide.is_null()).then(|| input("guide", guide)).transpose()?;
        guide.map_or(Ok(()), BolideTracerGuide::check).map_err(|error| error.within("guide."))?;
        output("curve", curve)?.write(BolideCubic::new(style.curve(&tracer.tracer(guide))));
        Ok(())
    })
}

/// The heads of `count` tracers. Use them to place lights and sounds, and to see which tracers have hit and
/// which are done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_heads(
    style: *const BolideTracerStyle,
    tracers: *const BolideTracer,
    count: u32,
    heads: *mut BolideTracerHead,
) -> BolideStatus {
    unsafe { bolide_tracer_guided_heads(style, std::ptr::null(), 0, tracers, count, heads) }
}

/// Like `bolide_tracer_heads`, with a guide for each tracer. `guide_count` is `count`, or 0 for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_guided_heads(
    style: *const BolideTracerStyle,
    guides: *const BolideTracerGuide,
    guide_count: u32,
    tracers: *const BolideTracer,
    count: u32,
    heads: *mut BolideTracerHead,
) -> BolideStatus {
    guard(|| unsafe {
        let (style, tracers) =
            (BolideTracerStyle::read(style)?, read_all((tracers, count), (guides, guide_count))?);
        for (slot, head) in
            outputs("heads", heads, count)?.iter_mut().zip(tracers.map(|tracer| style.head(&tracer)))
        {
            let phase = match head.phase {
                Phase::Flying => BOLIDE_TRACER_FLYING,
                Phase::Arrived => BOLIDE_TRACER_ARRIVED,
                Phase::Done => BOLIDE_TRACER_DONE,
            };
            slot.write(BolideTracerHead {
                position: head.position.into(),
                direction: head.direction.into(),
                remaining: head.remaining,
                phase,
            });
        }
        Ok(())
    })
}

/// One mesh of ribbons for `count` tracers. Each tracer has 2 * (`segments` + 1) vertices, from tail to head,
/// and 6 * `segments` indices. A tracer that is not in flight shrinks to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_mesh(
    style: *const BolideTracerStyle,
    tracers: *const BolideTracer,
    count: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    unsafe { bolide_tracer_guided_mesh(style, std::ptr::null(), 0, tracers, count, mesh) }
}

/// Like `bolide_tracer_mesh`, with a guide for each tracer. `guide_count` is `count`, or 0 for none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_tracer_guided_mesh(
    style: *const BolideTracerStyle,
    guides: *const BolideTracerGuide,
    guide_count: u32,
    tracers: *const BolideTracer,
    count: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            BolideTracerStyle::read(style)?.mesh(read_all((tracers, count), (guides, guide_count))?, mesh);
            Ok(())
        })
    })
}
