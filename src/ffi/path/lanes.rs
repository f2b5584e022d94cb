//! Lanes, crossings and places beside a path.

use super::{BolidePath, different, ends};
use crate::check;
use crate::curve::offset::Offset;
use crate::curve::path::{Coordinates, Crossing, MAX_CROSSINGS};
use crate::error::Result;
use crate::ffi::mesh::joins;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, handle};
use crate::mesh::strip::MITRE_LIMIT;
use glam::Vec2;

/// The most crossings that one call finds.
pub const BOLIDE_PATH_MAX_CROSSINGS: u32 = 1000000;
const _: () = assert!(BOLIDE_PATH_MAX_CROSSINGS as usize == MAX_CROSSINGS);

/// A point, by where it is along a path and beside it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolidePathPoint {
    /// Along the path. A closed path wraps it. Past the ends of an open path, it runs on along the tangent.
    pub distance: f64,
    /// Along normal x tangent. That is to the right in Unity, and to the left in Godot.
    pub side: f32,
    /// Along the normal.
    pub height: f32,
}

/// Where two paths cross, or two parts of one.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideCrossing {
    /// The point on the first path.
    pub position: BolideVec3,
    /// How far above that the other path is: 0 at a junction, and not 0 at a bridge.
    pub height: f32,
    /// The distance along the first path.
    pub distance: f64,
    /// The distance along the other. If a path crosses itself, this is the greater of the two.
    pub other_distance: f64,
}

/// A lane or a kerb beside a path. Fill it with `bolide_offset_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideOffset {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_JOIN_*`, for the outside of corners.
    pub join: u32,
    /// The distance to start at, as in `BolideSampling`.
    pub start: f64,
    /// The distance to end at. A full lap of a closed path gives a closed lane.
    pub end: f64,
    /// As in `BolidePathPoint`, from -1e9 to 1e9. The knots' widths multiply this and `height`.
    pub side: f32,
    /// As in `BolidePathPoint`, from -1e9 to 1e9.
    pub height: f32,
    /// How far the lane may be from its true place. Above 0.
    pub tolerance: f32,
    /// As in `BolideSweep`.
    pub miter_limit: f32,
}

unsafe impl Options for BolideOffset {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { end: f64::MAX, tolerance: 0.01, miter_limit: MITRE_LIMIT, ..Self::default() })
    }
}

impl BolidePathPoint {
    fn check(&self) -> Result {
        check::range("distance", self.distance, -1e37..=1e37)?;
        check::range("side", self.side, -1e37..=1e37)?;
        check::range("height", self.height, -1e37..=1e37).map(drop)
    }
}

/// Fills in an offset of 0 for the whole path, with mitres and a tolerance of 0.01.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_offset_init(offset: *mut BolideOffset, struct_size: u32) -> BolideStatus {
    guard(|| unsafe {
        options::write("offset", offset, struct_size, BolideOffset::defaults(&Default::default())?)
    })
}

/// Makes `lane`, which is another path, run beside `path`. It has its own length and even spacing, and at its knots it has
/// the normals and the values of `path`. On the inside of a corner or a tight bend, it gets a corner and no loop. Returns
/// `BOLIDE_NO_SOLUTION` if nothing is left, as inside a circle that is smaller than the offset. It allocates, and
/// takes a millisecond or two for each bend. Over about 10,000 bends at the default tolerance give `BOLIDE_LIMIT_EXCEEDED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_offset(
    path: *const BolidePath,
    offset: *const BolideOffset,
    lane: *mut BolidePath,
) -> BolideStatus {
    guard(|| unsafe {
        different("lane", path, lane)?;
        let (path, given) = (BolidePath::read(path)?, options::read("offset", offset)?);
        ends("offset.", given.start, given.end)?;
        let offset = Offset {
            stretch: path.stretch(given.start, given.end),
            place: Vec2::new(
                check::range("offset.side", given.side, -1e9..=1e9)?,
                check::range("offset.height", given.height, -1e9..=1e9)?,
            ),
            joins: joins("offset", given.join, given.miter_limit)?,
            tolerance: check::positive("offset.tolerance", given.tolerance)?.into(),
        };
        offset.make(handle::change("lane", lane)?.0.get_mut())
    })
}

/// The points in space of `count` places along and beside the path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_to_world(
    path: *const BolidePath,
    places: *const BolidePathPoint,
    count: u32,
    points: *mut BolideVec3,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, places) =
            (BolidePath::read(path)?, inputs("places", places, check::heavy_count("count", count)?)?);
        for (index, place) in places.iter().enumerate() {
            place.check().map_err(|error| error.within(format_args!("places[{index}].")))?;
        }
        let all = places.iter().map(|it| Coordinates {
            distance: it.distance,
            side: it.side.into(),
            height: it.height.into(),
        });
        for (slot, point) in outputs("points", points, count)?.iter_mut().zip(path.to_world(all)) {
            slot.write(point.as_vec3().into());
        }
        Ok(())
    })
}

/// The inverse of `bolide_path_to_world`, by the nearest point between `start` and `end`. Those are read as in
/// `BolideSampling`: give 0 and `DBL_MAX` for the whole path. Outside a corner, a point is beside neither leg. It gets
/// the corner's distance, and its own distance from the corner as its side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_from_world(
    path: *const BolidePath,
    point: *const BolideVec3,
    start: f64,
    end: f64,
    place: *mut BolidePathPoint,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, point) = (BolidePath::read(path)?, check::vector("point", *input("point", point)?)?);
        ends("", start, end)?;
        let Coordinates { distance, side, height } = path.stretch(start, end).coordinates(point.as_dvec3());
        output("place", place)?.write(BolidePathPoint { distance, side: side as f32, height: height as f32 });
        Ok(())
    })
}

/// Where `path` crosses `other`, as seen from above, in order along `path`. If `other` is null or the same path, it is where
/// the path crosses itself. `up` can have any length except zero: use (0, 0, 1) in a 2D game. Paths that only graze or run
/// along each other don't cross. It allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_crossings(
    path: *const BolidePath,
    other: *const BolidePath,
    up: *const BolideVec3,
    crossings: *mut BolideCrossing,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("crossings", crossings, capacity, count, |crossings| {
            let other = (!other.is_null() && other != path)
                .then(|| BolidePath::read_as("other", other))
                .transpose()?;
            let found =
                BolidePath::read(path)?.crossings(other, check::direction("up", *input("up", up)?)?)?;
            crossings.extend(found.iter().map(
                |&Crossing { position, height, distances: [distance, other_distance] }| BolideCrossing {
                    position: position.as_vec3().into(),
                    height: height as f32,
                    distance,
                    other_distance,
                },
            ));
            Ok(())
        })
    })
}

/// The distances at which the path passes through the plane with this `point` and `normal`, in order. An end of an open path
/// that lies exactly on the plane counts too. A path that only touches the plane, or lies in it, doesn't cross it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_plane_crossings(
    path: *const BolidePath,
    point: *const BolideVec3,
    normal: *const BolideVec3,
    distances: *mut f64,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("distances", distances, capacity, count, |distances| {
            let (path, point) = (BolidePath::read(path)?, check::vector("point", *input("point", point)?)?);
            let normal = check::direction("normal", *input("normal", normal)?)?;
            path.cross_plane(point.as_dvec3(), normal, |distance| distances.push(distance));
            Ok(())
        })
    })
}
