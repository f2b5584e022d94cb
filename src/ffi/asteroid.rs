//! Asteroid styles and outlines.

mod drawing;
pub use drawing::*;

mod batch;
pub use batch::*;

mod physics;
pub use physics::*;

mod fracture;
pub use fracture::*;

mod carving;
pub use carving::*;

use super::options::{self, Options};
use super::pointer::{inputs, list};
use super::status::guard;
use super::{BolideStatus, BolideVec2};
use crate::asteroid::polygon::{MAX_POLYGON_POINTS, Polygon};
use crate::asteroid::{Detail, MAX_POINTS, Style};
use crate::check;
use crate::error::Result;

/// Preset: a chunky arcade rock on 9 spokes.
pub const BOLIDE_ASTEROID_CLASSIC: u32 = 0;
/// Preset: a rounded, lumpy rock on 32 spokes.
pub const BOLIDE_ASTEROID_SMOOTH: u32 = 1;
/// Preset: a realistic rock, with flat faces, craters and a rough edge.
pub const BOLIDE_ASTEROID_ROCKY: u32 = 2;

/// Level of detail: the full outline, of over 100 points.
pub const BOLIDE_LOD_FULL: u32 = 0;
/// Level of detail: 32 of the full outline's points.
pub const BOLIDE_LOD_MEDIUM: u32 = 1;
/// Level of detail: 12 of the medium outline's points.
pub const BOLIDE_LOD_COARSE: u32 = 2;
/// Level of detail: one point, the centre.
pub const BOLIDE_LOD_DOT: u32 = 3;
/// Level of detail: finer than the full outline, for a rock that is large on screen. It has the full outline's points,
/// and three more on each edge.
pub const BOLIDE_LOD_FINE: u32 = 4;
/// Level of detail: the fine outline's points and more, from 2049 to `BOLIDE_OUTLINE_MAX_POINTS` in all.
pub const BOLIDE_LOD_FINEST: u32 = 5;

/// No asteroid's full outline has more points than this.
pub const BOLIDE_ASTEROID_MAX_POINTS: u32 = 512;
const _: () = assert!(BOLIDE_ASTEROID_MAX_POINTS as usize == MAX_POINTS);

/// The most points in an outline that you pass in.
///
/// Where a call takes `outline` and `count`, the outline may be any polygon that does not cross itself. It may be
/// clockwise, and may touch itself at points. A point may equal the one before it, and the last may equal the first.
///
/// A hole goes the other way round, and is joined to the rest by a bridge: an edge that is walked once each way. So to
/// add a hole to an outline, append the outline's first point, the hole's points, and the hole's first point again.
/// A bridge is no part of the boundary, and may cross anything.
///
/// The call returns `BOLIDE_INVALID_ARGUMENT` if the outline crosses or overlaps itself, has fewer than 3 points, has
/// no area, or contains a NaN.
pub const BOLIDE_OUTLINE_MAX_POINTS: u32 = 4096;
const _: () = assert!(BOLIDE_OUTLINE_MAX_POINTS as usize == MAX_POLYGON_POINTS);

/// The look of a family of rocks. Start from a preset with `bolide_asteroid_style_init`, then change what you like.
/// Some fields are fractions of the radius. They apply before the rock is scaled to fit between `min_radius` and
/// `max_radius`. RMS means root mean square.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideAsteroidStyle {
    /// Set by the init call.
    pub struct_size: u32,
    /// The version of the generator: 1. Save it with the style. The rocks of one version never change.
    pub generator: u32,
    /// No point is nearer to the centre. From 0 to `max_radius`.
    pub min_radius: f32,
    /// No point is farther from the centre. From 1e-30 to 1e37.
    pub max_radius: f32,
    /// 0 to 1. At 0, every rock reaches `max_radius`. At 1, its farthest point may be anywhere between the two
    /// radii.
    pub size_variation: f32,
    /// 3 to 64: the number of points at equal angles that each get a random radius. The first is on the +x axis.
    pub spokes: u32,
    /// 1 to 512 / `spokes`: the number of points from one spoke up to the next. More are used if the full outline
    /// would otherwise have 100 points or fewer.
    pub points_per_curve: u32,
    /// 0 to 0.5: how much the spokes differ in length, as an RMS fraction of the radius.
    pub roughness: f32,
    /// 0 to 1: how much a spoke is averaged with its neighbours. This turns spikes into lumps.
    pub blending: f32,
    /// 0 to 1: the length of the Bezier handles, from sharp corners to fully round.
    pub roundness: f32,
    /// 1 to `max_aspect`: a rock starts as an ellipse, and this is its smallest ratio of length to width.
    pub min_aspect: f32,
    /// 1 to 4: the largest ratio of length to width.
    pub max_aspect: f32,
    /// 0 to 0.3: the height of two to four wide bulges, as an RMS fraction of the radius.
    pub lobes: f32,
    /// 0 to 12: the average number of flat cuts.
    pub cuts: f32,
    /// 0 to `max_cut_depth`: the smallest depth of a cut, as a fraction of the rock's radius in that direction.
    pub min_cut_depth: f32,
    /// 0 to 0.6: the largest depth of a cut.
    pub max_cut_depth: f32,
    /// 0 to 6: the average number of craters in the edge.
    pub craters: f32,
    /// 0.01 to 1: half the width of the largest crater, as a fraction of the radius. Most craters are smaller.
    pub crater_size: f32,
    /// 0 to 0.1: small bumps along the edge, as an RMS fraction of the radius.
    pub grain: f32,
}

/// Copies the fields that the two structs share.
macro_rules! convert {
    ($from:expr => $to:ident { $($rest:tt)* }) => {
        convert!($from => $to { $($rest)* } generator min_radius max_radius size_variation spokes points_per_curve
            roughness blending roundness min_aspect max_aspect lobes cuts min_cut_depth max_cut_depth craters
            crater_size grain)
    };
    ($from:expr => $to:ident { $($rest:tt)* } $($field:ident)+) => {
        $to { $($field: $from.$field,)+ $($rest)* }
    };
}

impl BolideAsteroidStyle {
    pub(super) fn new(style: &Style) -> Self {
        convert!(style => Self { struct_size: size_of::<Self>() as u32 })
    }

    pub(super) unsafe fn read(style: *const Self) -> Result<Style> {
        let given = unsafe { options::read("style", style) }?;
        let style = convert!(given => Style {});
        style.check().map_err(|error| error.within("style."))?;
        Ok(style)
    }
}

unsafe impl Options for BolideAsteroidStyle {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::new(&Style::CLASSIC))
    }
}

pub(super) fn detail(lod: u32) -> Result<Detail> {
    use Detail::*;
    Ok([Full, Medium, Coarse, Dot, Fine, Finest]
        [check::range("lod", lod, BOLIDE_LOD_FULL..=BOLIDE_LOD_FINEST)? as usize])
}

unsafe fn polygon<'a>(outline: *const BolideVec2, count: u32) -> Result<Polygon<'a>> {
    Polygon::new(unsafe { inputs("outline", outline.cast(), count) }?)
}

/// Fills a style from a preset: `BOLIDE_ASTEROID_CLASSIC`, `_SMOOTH` or `_ROCKY`. Each has radii from 0.25 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid_style_init(
    style: *mut BolideAsteroidStyle,
    struct_size: u32,
    preset: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let presets = [
            (BOLIDE_ASTEROID_CLASSIC, &Style::CLASSIC),
            (BOLIDE_ASTEROID_SMOOTH, &Style::SMOOTH),
            (BOLIDE_ASTEROID_ROCKY, &Style::ROCKY),
        ];
        let preset =
            check::choice("preset", preset, "BOLIDE_ASTEROID_CLASSIC, _SMOOTH and _ROCKY", &presets)?;
        options::write("style", style, struct_size, BolideAsteroidStyle::new(preset))
    })
}

/// Writes a rock's outline: a simple, counter-clockwise polygon around (0, 0). All of it is visible from the
/// centre, and every point lies between the style's two radii. The first point is not repeated at the end. `lod` is
/// one of `BOLIDE_LOD_*`. A capacity of `BOLIDE_ASTEROID_MAX_POINTS` is enough up to `BOLIDE_LOD_FULL`, and one of
/// `BOLIDE_OUTLINE_MAX_POINTS` for the two finer levels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid_outline(
    style: *const BolideAsteroidStyle,
    seed: u64,
    lod: u32,
    points: *mut BolideVec2,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("points", points.cast(), capacity, count, |points| {
            detail(lod)?.outline(&BolideAsteroidStyle::read(style)?, seed, points);
            Ok(())
        })
    })
}

/// Like `bolide_asteroid_outline`, but scaled so that the full outline just fits in a circle of `radius` (1e-30
/// to 1e37) around (0, 0). This is the shape that a batch draws for a rock of that radius.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid_sized_outline(
    style: *const BolideAsteroidStyle,
    seed: u64,
    lod: u32,
    radius: f32,
    points: *mut BolideVec2,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("points", points.cast(), capacity, count, |points| {
            let radius = check::range("radius", radius, 1e-30..=check::MAX_COORDINATE)?;
            detail(lod)?.sized_outline(&BolideAsteroidStyle::read(style)?, seed, radius, 0.0, points);
            Ok(())
        })
    })
}
