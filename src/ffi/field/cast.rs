//! Rays and swept circles against the real shapes of a field's rocks, in 2D and 3D.

use super::{BolideField, BolidePoint3D, BolideRockId, checked_time};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::output;
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3};
use crate::field::{self, Id, Ray, Targets};
use glam::DVec3;

/// For a cast's `style`: rocks of every style are hit.
pub const BOLIDE_ANY_STYLE: u32 = 4294967295;

/// A ray, or in 2D a circle that moves along one, and which rocks it can hit. Start from `bolide_rock_cast_init`. In a
/// 2D field, each z must be 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BolideRockCast {
    /// Set by the init call.
    pub struct_size: u32,
    /// Smaller rocks are not hit, and cost no time: 0.
    pub min_radius: f32,
    /// Where it starts.
    pub origin: BolidePoint3D,
    /// Of any length but zero: +x.
    pub direction: BolidePoint3D,
    /// With 0, the default, the cast finds the rock at `origin`.
    pub max_distance: f64,
    /// Of the circle. 0, the default, casts a ray. In 3D it must be 0.
    pub radius: f64,
    /// The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.
    pub time: f64,
    /// This rock is not hit. All zeros, the default, is no rock.
    pub ignored: BolideRockId,
    /// Only rocks whose tags equal `tag` in these bits are hit. With 0, the default, all do.
    pub tag_mask: u32,
    /// See `tag_mask`.
    pub tag: u32,
    /// Only rocks of this style are hit: `BOLIDE_ANY_STYLE`.
    pub style: u32,
    /// It must be 0.
    pub reserved: u32,
}

impl Default for BolideRockCast {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            min_radius: 0.0,
            origin: BolidePoint3D::default(),
            direction: DVec3::X.into(),
            max_distance: 0.0,
            radius: 0.0,
            time: 0.0,
            ignored: BolideRockId::default(),
            tag_mask: 0,
            tag: 0,
            style: BOLIDE_ANY_STYLE,
            reserved: 0,
        }
    }
}

unsafe impl Options for BolideRockCast {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

/// What a cast has hit.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideRockHit {
    /// The rock's.
    pub id: BolideRockId,
    /// How far the cast went. It is 0 if it starts in the rock or touching it.
    pub distance: f64,
    /// Where it touches the rock.
    pub point: BolidePoint3D,
    /// Of length 1, and out of the rock.
    pub normal: BolideVec3,
    /// The rock's.
    pub style: u32,
    /// The rock's. `BOLIDE_ROCK_PENDING` says that a pending sector may hold an earlier hit.
    pub flags: u32,
    /// The rock's.
    pub tag: u32,
}

/// Any finite vector but zero, made a unit one.
pub(super) fn direction_of(name: &str, vector: DVec3) -> Result<DVec3> {
    let DVec3 { x, y, z } = vector;
    (vector / vector.abs().max_element())
        .try_normalize()
        .map_or_else(|| fail!(Invalid, "{name} is ({x:?}, {y:?}, {z:?}); it must be finite and not zero"), Ok)
}

/// Fills in the defaults, which ask for the rock at (0, 0, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_rock_cast_init(cast: *mut BolideRockCast, struct_size: u32) -> BolideStatus {
    guard(|| unsafe { options::write("cast", cast, struct_size, BolideRockCast::default()) })
}

/// The first rock that a cast touches, by its real shape, carved and turned. In 3D that is its mesh of detail 6.
/// It allocates nothing.
/// `BOLIDE_NOT_FOUND` if there is none, or `BOLIDE_PENDING` if a pending sector on the way may hold one.
/// `BOLIDE_LIMIT_EXCEEDED` if it would scan more than about `max_query_rocks`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_cast(
    field: *const BolideField,
    cast: *const BolideRockCast,
    hit: *mut BolideRockHit,
) -> BolideStatus {
    guard(|| unsafe {
        let (hit, field, cast) =
            (output("hit", hit)?, BolideField::read(field)?, options::read("cast", cast)?);
        let ray = Ray {
            origin: field::position("cast.origin", cast.origin.into())?,
            direction: direction_of("cast.direction", cast.direction.into())?,
            radius: field::distance("cast.radius", cast.radius)?,
            max_distance: field::distance("cast.max_distance", cast.max_distance)?,
        };
        if !field.level.is_3d && (cast.origin.z, cast.direction.z) != (0.0, 0.0) {
            return fail!(Invalid, "field is 2D, so cast.origin.z and cast.direction.z must be 0");
        }
        if field.level.is_3d && ray.radius > 0.0 {
            return fail!(Invalid, "cast.radius is {:?}; it must be 0, because field is 3D", cast.radius);
        }
        check::range("cast.reserved", cast.reserved, 0..=0)?;
        let styles = 0..=field.level.style_count() as u32 - 1;
        let style = Some(cast.style).filter(|&style| style != BOLIDE_ANY_STYLE);
        let targets = Targets {
            min_radius: check::not_negative("cast.min_radius", cast.min_radius)?,
            ignored: Id { high: cast.ignored.high, low: cast.ignored.low },
            style: style.map(|style| check::range("cast.style", style, styles)).transpose()?,
            tag_mask: cast.tag_mask,
            tag: cast.tag,
        };
        let (rock, touch) = field.cast(ray, &targets, checked_time("cast.time", cast.time)?)?;
        hit.write(BolideRockHit {
            id: BolideRockId::new(rock.id),
            distance: touch.distance,
            point: touch.point.into(),
            normal: touch.normal.as_vec3().into(),
            style: rock.style,
            flags: rock.flags,
            tag: rock.tag,
        });
        Ok(())
    })
}
