//! Places and rocks in 3D fields.

use super::{BolideRockId, RockView};
use crate::error::Result;
use crate::ffi::pointer::input;
use crate::ffi::{BolideQuat, BolideVec3};
use crate::field::{self, Id, Rock};
use glam::{DVec3, Quat};

/// A place in a 3D field, in metres. Each part must be within 1e14 (668 AU) of zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolidePoint3D {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rock of a 3D field. Its shape is that of its style and seed, scaled by its radius.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideRock3D {
    /// Unique in the level.
    pub id: BolideRockId,
    /// The seed of its shape.
    pub seed: u64,
    /// Its centre.
    pub position: BolidePoint3D,
    /// How it is turned at time 0.
    pub rotation: BolideQuat,
    /// It tumbles about this axis of the field, by as many radians a second as the vector is long.
    pub spin: BolideVec3,
    /// Of its bounding sphere, from 0.001 to 1e10.
    pub radius: f32,
    /// One of the level's styles.
    pub style: u32,
    /// Made of `BOLIDE_ROCK_*`.
    pub flags: u32,
    /// The game's own number, from the level or from `bolide_field_tag_rock`. Otherwise 0.
    pub tag: u32,
    /// The library writes 0, and never reads it.
    pub reserved: u32,
}

impl From<DVec3> for BolidePoint3D {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<BolidePoint3D> for DVec3 {
    fn from(BolidePoint3D { x, y, z }: BolidePoint3D) -> Self {
        Self { x, y, z }
    }
}

impl BolidePoint3D {
    pub(super) unsafe fn read(name: &str, point: *const Self) -> Result<DVec3> {
        field::position(name, (*unsafe { input(name, point) }?).into())
    }
}

/// Like `BolideQuat::read`, but one that the library gave keeps its bits.
pub(super) unsafe fn orientation(rotation: *const BolideQuat) -> Result<Quat> {
    let unit = unsafe { BolideQuat::read(rotation) }?.as_quat();
    let given = unsafe { rotation.as_ref() }.map(|&BolideQuat { x, y, z, w }| Quat::from_xyzw(x, y, z, w));
    Ok(given.filter(|given| given.abs_diff_eq(unit, 1e-6)).unwrap_or(unit))
}

impl RockView for BolideRock3D {
    const IS_3D: bool = true;

    #[inline]
    fn new(rock: &Rock) -> Self {
        let &Rock { id, seed, position, radius, orientation, spin, style, flags, tag, .. } = rock;
        let [x, y, z, w] = orientation.to_array();
        let (id, position, rotation) = (BolideRockId::new(id), position.into(), BolideQuat { x, y, z, w });
        Self { id, seed, position, rotation, spin: spin.into(), radius, style, flags, tag, reserved: 0 }
    }
}

impl BolideRock3D {
    pub(super) unsafe fn read(rock: *const Self) -> Result<Rock> {
        let Self {
            id: BolideRockId { high, low },
            seed,
            position,
            rotation,
            spin,
            radius,
            style,
            flags,
            tag,
            ..
        } = *unsafe { input("rock", rock) }?;
        let orientation = unsafe { orientation(&rotation) }.map_err(|error| error.within("rock."))?;
        let (id, position, spin) =
            (Id { high, low }, field::position("rock.position", position.into())?, spin.into());
        Ok(Rock { id, seed, position, radius, orientation, spin, style, flags, tag, ..Rock::default() })
    }
}
