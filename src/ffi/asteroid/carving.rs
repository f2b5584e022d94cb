//! Carving an outline.

use super::fracture::fill;
use super::{BolideBreakOptions, BolideFragment, BolidePolygons, polygon};
use crate::asteroid::carve::{Cut, MAX_CROSSINGS, POINTS_PER_HOLE, PartLimits, Tool};
use crate::asteroid::fracture::carve;
use crate::asteroid::polygon::MAX_POLYGON_POINTS;
use crate::check;
use crate::error::Result;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::output;
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec2};

/// Cut: a circle of `radius` around `from`.
pub const BOLIDE_CUT_CIRCLE: u32 = 0;
/// Cut: all that is within `radius` of the line from `from` to `to`, as a drill or a beam takes it.
pub const BOLIDE_CUT_CAPSULE: u32 = 1;
/// Cut: a slit from `from` to `to`, with square ends and twice `radius` wide. With a radius of 0 it is as thin as floats
/// allow: a few millionths of the outline's size.
pub const BOLIDE_CUT_BLADE: u32 = 2;
/// Cut: the outline in `points`.
pub const BOLIDE_CUT_POLYGON: u32 = 3;

/// The most times that a cut's edge may cross the edge of an outline.
pub const BOLIDE_CUT_MAX_CROSSINGS: u32 = 4096;
const _: () = assert!(BOLIDE_CUT_MAX_CROSSINGS as usize == MAX_CROSSINGS && POINTS_PER_HOLE == 8);

/// What to take out of a rock. Start from `bolide_cut_init`. A field that the kind does not use is ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCut {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_CUT_*`.
    pub kind: u32,
    /// A polygon's corners: any outline, with or without holes.
    pub points: *const BolideVec2,
    /// How many points `points` holds.
    pub point_count: u32,
    /// A circle's centre, or where a capsule or a blade starts.
    pub from: BolideVec2,
    /// Where a capsule or a blade ends.
    pub to: BolideVec2,
    /// 0 to 1e37, and 0 by default.
    pub radius: f32,
    /// 4 to 1024, and 32 by default: a circle is cut as a polygon of the same area with this many sides. A capsule has half
    /// of them at each end. An odd number is rounded up.
    pub sides: u32,
    /// 16 to `BOLIDE_OUTLINE_MAX_POINTS`, and 1024 by default: no part gets more points than this, or than the outline had
    /// if that is more. Beyond it, the smallest details are smoothed away, which keeps the area. Such a part may have one
    /// hole for every 8 points.
    pub max_points: u32,
    /// 0 or more, and 0 by default: a part with less area crumbles, and counts as removed. That holds for the last part too.
    pub min_area: f32,
    /// The same for a part that is thinner than this. Thickness is twice the area over the perimeter: a strip's width, or a
    /// disc's radius.
    pub min_thickness: f32,
}

unsafe impl Options for BolideCut {
    fn defaults(given: &Self) -> Result<Self> {
        let (kind, max_points) = (given.kind, Cut::DEFAULT_MAX_POINTS as u32);
        Ok(Self { kind, sides: Cut::DEFAULT_SIDES, max_points, ..Self::default() })
    }
}

impl BolideCut {
    pub(in crate::ffi) unsafe fn read<'a>(name: &str, cut: *const Self) -> Result<Cut<'a>> {
        let given = unsafe { options::read(name, cut) }?;
        unsafe { given.checked() }.map_err(|error| error.within(format_args!("{name}.")))
    }

    unsafe fn checked<'a>(&self) -> Result<Cut<'a>> {
        let tool = if kind(self.kind)? == BOLIDE_CUT_POLYGON {
            let polygon = unsafe { polygon(self.points, self.point_count) };
            Tool::Polygon(polygon.map_err(|error| error.within("points: "))?.given())
        } else {
            let from = check::vector2("from", self.from)?;
            let to = if self.kind == BOLIDE_CUT_CIRCLE { from } else { check::vector2("to", self.to)? };
            let ends = [from.as_dvec2(), to.as_dvec2()];
            let radius = check::range("radius", self.radius, 0.0..=check::MAX_COORDINATE)?.into();
            match self.kind {
                BOLIDE_CUT_BLADE => Tool::Blade { ends, radius },
                _ => Tool::Capsule { ends, radius, sides: check::range("sides", self.sides, 4..=1024)? },
            }
        };
        let parts = PartLimits {
            max_points: check::range("max_points", self.max_points, 16..=MAX_POLYGON_POINTS as u32)? as usize,
            min_area: check::not_negative("min_area", self.min_area)?.into(),
            min_thickness: check::not_negative("min_thickness", self.min_thickness)?.into(),
        };
        Ok(Cut::new(tool, parts))
    }
}

fn kind(kind: u32) -> Result<u32> {
    let kinds = [BOLIDE_CUT_CIRCLE, BOLIDE_CUT_CAPSULE, BOLIDE_CUT_BLADE, BOLIDE_CUT_POLYGON];
    check::choice("kind", kind, "BOLIDE_CUT_*", &kinds.map(|kind| (kind, kind)))
}

/// Fills in a cut of one of the kinds `BOLIDE_CUT_*`. It has no size yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_cut_init(cut: *mut BolideCut, struct_size: u32, kind: u32) -> BolideStatus {
    guard(|| unsafe {
        let given = BolideCut { kind: self::kind(kind)?, ..Default::default() };
        options::write("cut", cut, struct_size, Options::defaults(&given)?)
    })
}

/// Takes a cut out of an outline, and writes the parts that are left, the largest first. There may be none, and they
/// may have holes. `removed_area` is what the cut took, and may be null. If it is 0, the cut took nothing,
/// and the outline is the only part. The same cut takes nothing a second time. A crumb too thin to see counts as
/// removed. The output is otherwise as for `bolide_outline_shatter`.
///
/// A cut that parts nothing needs room for 1 polygon and `cut.max_points` points, or `count` if that is more. Returns
/// `BOLIDE_LIMIT_EXCEEDED` past `BOLIDE_CUT_MAX_CROSSINGS`, or if a part has too many holes for `cut.max_points`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_carve(
    outline: *const BolideVec2,
    count: u32,
    cut: *const BolideCut,
    options: *const BolideBreakOptions,
    polygons: *mut BolidePolygons,
    fragments: *mut BolideFragment,
    removed_area: *mut f64,
) -> BolideStatus {
    guard(|| unsafe {
        fill(options, polygons, fragments, |_, settings| {
            let slot =
                if removed_area.is_null() { None } else { Some(output("removed_area", removed_area)?) };
            let (parts, removed) = carve(polygon(outline, count)?, &BolideCut::read("cut", cut)?, settings)?;
            if let Some(slot) = slot {
                slot.write(removed);
            }
            Ok(parts)
        })
    })
}

/// Writes an outline's boundary without its bridges, for edge colliders and lines: the outer ring counter-clockwise,
/// and then each hole clockwise. A hole that touches another ring becomes a part of it. If the outline has islands, all
/// outer rings come first. `count` polygons and 2 * `count` points are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_rings(
    outline: *const BolideVec2,
    count: u32,
    rings: *mut BolidePolygons,
) -> BolideStatus {
    guard(|| unsafe { BolidePolygons::fill("rings", rings, |_| polygon(outline, count)?.rings()) })
}
