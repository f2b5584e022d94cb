//! Breaking an outline.

use super::physics::{self, point};
use super::{BolidePolygons, polygon};
use crate::asteroid::fracture::{DEFAULT_FOCUS, DEFAULT_FRAGMENTS, MAX_FRAGMENTS, ShatterOptions};
use crate::asteroid::fracture::{Fragment, FragmentOptions, shatter, slice};
use crate::check;
use crate::error::Result;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::outputs;
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec2};
use crate::list::List;
use crate::memory::collect;

/// Break flag: each fragment's points are relative to its own centroid, ready to use as a body's shape.
pub const BOLIDE_BREAK_CENTERED: u32 = 1;
/// Fragment flag: its area is less than `dust_area`. Draw some dust, and make no body for it.
pub const BOLIDE_FRAGMENT_DUST: u32 = 1;
/// The largest `fragment_count`.
pub const BOLIDE_SHATTER_MAX_FRAGMENTS: u32 = 1024;
const _: () = assert!(BOLIDE_SHATTER_MAX_FRAGMENTS == MAX_FRAGMENTS);

/// How to shatter, slice or carve. Start from `bolide_break_options_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBreakOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// 0, the default, or `BOLIDE_BREAK_CENTERED`.
    pub flags: u32,
    /// Fragments with less area are flagged as dust. 0 by default.
    pub dust_area: f32,
    /// For shattering: about how many fragments to make, from 1 to `BOLIDE_SHATTER_MAX_FRAGMENTS`; 8 by default. A
    /// concave outline may give more, because a gap in it can split a fragment in two.
    pub fragment_count: u32,
    /// For shattering: 0 gives fragments of similar size, and 1 gives much smaller ones near the impact. 0.85 by
    /// default.
    pub focus: f32,
}

unsafe impl Options for BolideBreakOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { fragment_count: DEFAULT_FRAGMENTS, focus: DEFAULT_FOCUS, ..Self::default() })
    }
}

/// Facts about one fragment. Its points are in a `BolidePolygons`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideFragment {
    /// In the outline's units, squared.
    pub area: f64,
    /// Its centre of mass, in the parent's coordinates.
    pub centroid: BolideVec2,
    /// Its fraction of the parent's area. The fractions of all fragments, including dust, add up to 1, less what a
    /// cut removed.
    pub mass_share: f32,
    /// The distance from the centroid to its farthest point. Use it as the radius of a centred fragment in a batch.
    pub radius: f32,
    /// 0 or `BOLIDE_FRAGMENT_DUST`.
    pub flags: u32,
    /// Where its points start in `polygons.points`.
    pub first_point: u32,
}

/// Serves a call that ends in `options, polygons, fragments`.
pub(super) unsafe fn fill(
    options: *const BolideBreakOptions,
    polygons: *mut BolidePolygons,
    fragments: *mut BolideFragment,
    make: impl FnOnce(&BolideBreakOptions, FragmentOptions) -> Result<Vec<Fragment>>,
) -> Result {
    let serve = |capacity: u32| {
        let given = unsafe { options::read("options", options) }?;
        check::flags("options.flags", given.flags, "BOLIDE_BREAK_*", BOLIDE_BREAK_CENTERED)?;
        let dust_area = f64::from(check::not_negative("options.dust_area", given.dust_area)?);
        let output = FragmentOptions { centred: given.flags & BOLIDE_BREAK_CENTERED != 0, dust_area };
        let capacity = if fragments.is_null() { 0 } else { capacity };
        let (mut list, mut first_point) =
            (List::new(unsafe { outputs("fragments", fragments, capacity) }?), 0);
        collect(make(&given, output)?.into_iter().map(|fragment| {
            list.push(BolideFragment {
                area: fragment.area,
                centroid: fragment.centroid.into(),
                mass_share: fragment.mass_share as f32,
                radius: fragment.radius as f32,
                flags: if fragment.is_dust { BOLIDE_FRAGMENT_DUST } else { 0 },
                first_point,
            });
            first_point += fragment.points.len() as u32;
            fragment.points
        }))
    };
    unsafe { BolidePolygons::fill("polygons", polygons, serve) }
}

/// Fills in the defaults: about 8 fragments, in the parent's coordinates, and no dust.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_break_options_init(
    options: *mut BolideBreakOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        options::write("options", options, struct_size, Options::defaults(&Default::default())?)
    })
}

/// Shatters an outline into counter-clockwise fragments that cover it with no gaps or overlaps. They are
/// smaller near `impact`. An impact outside the outline is moved to the outline's nearest point. `fragments` is
/// null, or has room for `polygons.polygon_capacity` items.
///
/// For a preset's rock and n fragments, 2n + 8 polygons and `count` + 12n points are enough. An outline with many
/// bends may need more. Returns `BOLIDE_LIMIT_EXCEEDED` if there would be more than 16,384 fragments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_shatter(
    outline: *const BolideVec2,
    count: u32,
    impact: *const BolideVec2,
    seed: u64,
    options: *const BolideBreakOptions,
    polygons: *mut BolidePolygons,
    fragments: *mut BolideFragment,
) -> BolideStatus {
    guard(|| unsafe {
        fill(options, polygons, fragments, |given, output| {
            let settings = ShatterOptions {
                impact: point("impact", impact)?,
                seed,
                fragments: check::range("options.fragment_count", given.fragment_count, 1..=MAX_FRAGMENTS)?
                    as usize,
                focus: check::range("options.focus", given.focus, 0.0..=1.0)?.into(),
            };
            shatter(polygon(outline, count)?, &settings, output)
        })
    })
}

/// Cuts an outline along the infinite line through `point`. A concave outline may give more than two parts. The
/// parts to the left of `direction` come first, then those to the right. If the line misses, the whole outline is
/// the only part. So it is if the line only grazes it by a rounding error, as the same line does a second time. The
/// output is as for `bolide_outline_shatter`. 2 * `count` polygons and 6 * `count` points are always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_outline_slice(
    outline: *const BolideVec2,
    count: u32,
    point: *const BolideVec2,
    direction: *const BolideVec2,
    options: *const BolideBreakOptions,
    polygons: *mut BolidePolygons,
    fragments: *mut BolideFragment,
) -> BolideStatus {
    guard(|| unsafe {
        fill(options, polygons, fragments, |_, output| {
            slice(
                polygon(outline, count)?,
                physics::point("point", point)?,
                physics::direction(direction)?,
                output,
            )
        })
    })
}
