//! Questions about a field's rocks.

use super::{RockView, direction_of};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, inputs, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{
    BolideField, BolidePoint, BolideRect, BolideRock, BolideRockId, BolideSector, BolideStatus,
};
use crate::field::{self, Area, Field, Ray, Rock, Targets};
use glam::DVec3;

/// Serves a call that ends in `min_radius, rocks, capacity, count`.
pub(super) unsafe fn collect<R: RockView>(
    field: *const BolideField,
    min_radius: f32,
    (rocks, capacity, count): (*mut R, u32, *mut u32),
    area: impl FnOnce(&Field) -> Result<Area>,
) -> BolideStatus {
    guard(|| unsafe {
        list("rocks", rocks, capacity, count, |rocks| {
            check::not_negative("min_radius", min_radius)?;
            let field = R::field(field)?;
            field.rocks_in(area(field)?, min_radius, &mut |rock| rocks.push(R::new(rock)))
        })
    })
}

/// Serves a call that ends in `max_distance, min_radius, rock, distance`.
pub(super) unsafe fn search<R: RockView>(
    field: *const BolideField,
    (max_distance, min_radius): (f64, f32),
    (rock, distance): (*mut R, *mut f64),
    query: impl FnOnce(&Field, f64) -> Result<(Rock, f64)>,
) -> BolideStatus {
    guard(|| unsafe {
        let (rock, distance) = (output("rock", rock)?, output("distance", distance)?);
        check::not_negative("min_radius", min_radius)?;
        let found = query(R::field(field)?, field::distance("max_distance", max_distance)?)?;
        rock.write(R::new(&found.0));
        distance.write(found.1);
        Ok(())
    })
}

/// Serves a call that ends in `id, rock`.
pub(super) unsafe fn find<R: RockView>(
    field: *const BolideField,
    id: *const BolideRockId,
    rock: *mut R,
) -> BolideStatus {
    guard(|| unsafe {
        let (rock, field, id) = (output("rock", rock)?, R::field(field)?, BolideRockId::read(id)?);
        let found = field.present(id)?;
        rock.write(R::new(&found.unwrap_or_default()));
        if found.is_some() { field.check_known(id) } else { field.missing(id) }
    })
}

/// Every rock of at least `min_radius` whose bounding circle touches `area`, in no useful order. Smaller rocks
/// cost no time. `BOLIDE_LIMIT_EXCEEDED` if there are more than about `max_query_rocks` to scan.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rocks_in_rect(
    field: *const BolideField,
    area: *const BolideRect,
    min_radius: f32,
    rocks: *mut BolideRock,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe {
        collect(field, min_radius, (rocks, capacity, count), |_| {
            BolideRect::read("area", area).map(Area::Rect)
        })
    }
}

/// Like `bolide_field_rocks_in_rect`, for the rocks whose bounding circles touch a circle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rocks_in_circle(
    field: *const BolideField,
    center: *const BolidePoint,
    radius: f64,
    min_radius: f32,
    rocks: *mut BolideRock,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe {
        collect(field, min_radius, (rocks, capacity, count), |_| {
            Ok(Area::Ball(BolidePoint::read("center", center)?, field::distance("radius", radius)?))
        })
    }
}

/// Like `bolide_field_rocks_in_rect`, for the rocks whose centres are in a sector. Each rock is in one sector.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rocks_in_sector(
    field: *const BolideField,
    sector: *const BolideSector,
    min_radius: f32,
    rocks: *mut BolideRock,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    unsafe {
        collect(field, min_radius, (rocks, capacity, count), |field| {
            let side = field.level.sector_size;
            Ok(Area::Sector(BolideSector::read(sector)?.check(side)?, side))
        })
    }
}

/// The rock that has an id. `BOLIDE_NOT_FOUND` if there is none, or it is destroyed. `BOLIDE_PENDING` if that is not
/// known yet: read or fetch its `bolide_field_rock_sector`. `rock` then gets the rock as far as it is known, or zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_rock(
    field: *const BolideField,
    id: *const BolideRockId,
    rock: *mut BolideRock,
) -> BolideStatus {
    unsafe { find(field, id, rock) }
}

/// The rock of at least `min_radius` whose bounding circle is nearest to `point`, and the distance to that
/// circle, which is 0 inside it. `BOLIDE_NOT_FOUND` if none is within `max_distance`. `BOLIDE_LIMIT_EXCEEDED`
/// if too many are almost as near, as from the middle of a ring.
///
/// If a pending sector may hold a nearer rock, the rock has `BOLIDE_ROCK_PENDING`, and no rock gives `BOLIDE_PENDING`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_nearest_rock(
    field: *const BolideField,
    point: *const BolidePoint,
    max_distance: f64,
    min_radius: f32,
    rock: *mut BolideRock,
    distance: *mut f64,
) -> BolideStatus {
    unsafe {
        search(field, (max_distance, min_radius), (rock, distance), |field, max_distance| {
            field.nearest(BolidePoint::read("point", point)?, max_distance, min_radius)
        })
    }
}

/// The first rock of at least `min_radius` whose outline a ray meets, and how far along: 0 if the ray starts inside.
/// The rocks are turned as at time 0; `bolide_field_cast` has a time and more. `direction` may have any length but
/// zero. `BOLIDE_NOT_FOUND` if no rock is within `max_distance`. Pending sectors on the way count as for
/// `bolide_field_nearest_rock`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_cast_ray(
    field: *const BolideField,
    origin: *const BolidePoint,
    direction: *const BolidePoint,
    max_distance: f64,
    min_radius: f32,
    rock: *mut BolideRock,
    distance: *mut f64,
) -> BolideStatus {
    unsafe {
        search(field, (max_distance, min_radius), (rock, distance), |field, max_distance| {
            let &BolidePoint { x, y } = input("direction", direction)?;
            let direction = direction_of("direction", [x, y, 0.0].into())?;
            let ray =
                Ray { origin: BolidePoint::read("origin", origin)?, direction, radius: 0.0, max_distance };
            let (rock, touch) = field.cast(ray, &Targets { min_radius, ..Targets::default() }, 0.0)?;
            Ok((rock, touch.distance))
        })
    }
}

/// The level's density at a point, from 0 to 64: the factor on its `per-km2` there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_density(
    field: *const BolideField,
    point: *const BolidePoint,
    density: *mut f64,
) -> BolideStatus {
    guard(|| unsafe {
        output("density", density)?
            .write(BolideRock::field(field)?.density(BolidePoint::read("point", point)?));
        Ok(())
    })
}

/// At most `max_dots` dots that show the level's density in `view`, however wide. They are not rocks.
/// `*rocks_per_dot` is read and written: start it at 0 and pass it back each frame. The call keeps that value while
/// the number of dots in view is between 30% and 100% of `max_dots`. When it picks a new value, which is at least 1,
/// dots appear or disappear. A dot never moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_dots(
    field: *const BolideField,
    view: *const BolideRect,
    rocks_per_dot: *mut f64,
    dots: *mut BolidePoint,
    max_dots: u32,
    count: *mut u32,
) -> BolideStatus {
    let view = || unsafe { Ok((BolideRock::field(field)?, Area::Rect(BolideRect::read("view", view)?))) };
    unsafe {
        fill_dots(view, rocks_per_dot, (dots, max_dots, count), |dot| BolidePoint { x: dot.x, y: dot.y })
    }
}

/// Like `bolide_field_dots`, for a camera that moves. Pass this field's last answer: its view, its dots and their count, and
/// `*rocks_per_dot`. The dots that are still in view are kept, and only the rest of the view is searched. `dots` may be the same
/// pointer as `last_dots`. For the first frame of a field, pass a `*rocks_per_dot` of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_pan_dots(
    field: *const BolideField,
    last_view: *const BolideRect,
    last_dots: *const BolidePoint,
    last_count: u32,
    view: *const BolideRect,
    rocks_per_dot: *mut f64,
    dots: *mut BolidePoint,
    max_dots: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (count, scale, budget) = dot_arguments(rocks_per_dot, max_dots, count)?;
        let field = BolideRock::field(field)?;
        let (last_view, view) = (BolideRect::read("last_view", last_view)?, BolideRect::read("view", view)?);
        let mut last = inputs("last_dots", last_dots, last_count)?.iter();
        if let Some(index) = last.position(|dot| !(dot.x.is_finite() && dot.y.is_finite())) {
            return fail!(Invalid, "last_dots[{index}].x and last_dots[{index}].y must be finite");
        }
        outputs("dots", dots, budget)?;
        // The two lists may be one, so neither is a slice from here on.
        let mut put = |at: usize, dot: DVec3| dots.add(at).write(BolidePoint { x: dot.x, y: dot.y });
        let mut kept = 0;
        for BolidePoint { x, y } in (0..last_count as usize).map(|index| last_dots.add(index).read()) {
            let is_seen = view.holds(DVec3::new(x, y, 0.0));
            if is_seen && kept < budget as usize {
                put(kept, DVec3::new(x, y, 0.0));
            }
            kept += usize::from(is_seen);
        }
        let (found, scale) = field.pan_dots([&last_view, &view], scale, kept..budget as usize, &mut put);
        (*count, *rocks_per_dot) = (found as u32, scale);
        Ok(())
    })
}

/// The count, set to 0, the scale and the budget.
unsafe fn dot_arguments<'a>(
    rocks_per_dot: *mut f64,
    max_dots: u32,
    count: *mut u32,
) -> Result<(&'a mut u32, f64, u32)> {
    let count = unsafe { output("count", count) }?.write(0);
    let scale =
        check::range("rocks_per_dot", *unsafe { input("rocks_per_dot", rocks_per_dot) }?, 0.0..=f64::MAX)?;
    Ok((count, scale, check::heavy_count("max_dots", max_dots)?))
}

/// Serves a call that ends in `rocks_per_dot, dots, max_dots, count`.
pub(super) unsafe fn fill_dots<'a, P>(
    view: impl FnOnce() -> Result<(&'a Field, Area)>,
    rocks_per_dot: *mut f64,
    (dots, max_dots, count): (*mut P, u32, *mut u32),
    convert: fn(DVec3) -> P,
) -> BolideStatus {
    guard(|| unsafe {
        let (count, scale, budget) = dot_arguments(rocks_per_dot, max_dots, count)?;
        let dots = outputs("dots", dots, budget)?;
        let (field, view) = view()?;
        let (found, scale) =
            field.dots(&view, scale, dots.len(), &mut |at, dot| _ = dots[at].write(convert(dot)));
        (*count, *rocks_per_dot) = (found as u32, scale);
        Ok(())
    })
}
