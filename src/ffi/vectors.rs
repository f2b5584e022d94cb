//! Vectors and boxes at the boundary.

use super::pointer::input;
use crate::error::{Result, fail};
use glam::{DQuat, Vec2, Vec3, Vec4};

/// A 2D vector. It has the same layout as those of Unity and System.Numerics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolideVec2 {
    pub x: f32,
    pub y: f32,
}

/// A 3D vector. It has the same layout as those of Unity and System.Numerics. Each part must be from -1e37 to
/// 1e37.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolideVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// Four numbers. It has the same layout as the 4D vectors of Unity and System.Numerics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolideVec4 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A rotation. It has the same layout as the quaternions of Unity and System.Numerics.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolideQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// An axis-aligned box.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBounds {
    /// The lowest corner.
    pub min: BolideVec3,
    /// The highest corner.
    pub max: BolideVec3,
}

impl BolideQuat {
    /// Reads the argument `rotation`, which may have any length. Null is none.
    pub(super) unsafe fn read(rotation: *const Self) -> Result<DQuat> {
        if rotation.is_null() {
            return Ok(DQuat::IDENTITY);
        }
        let Self { x, y, z, w } = *unsafe { input("rotation", rotation) }?;
        match Vec4::new(x, y, z, w).as_dvec4().try_normalize() {
            Some(unit) => Ok(DQuat::from_vec4(unit)),
            None => {
                fail!(Invalid, "rotation is ({x:?}, {y:?}, {z:?}, {w:?}); it must be finite and not zero")
            }
        }
    }
}

// Buffers of these are handed to the areas as buffers of glam's vectors, by a pointer cast.
const _: () = assert!(size_of::<BolideVec2>() == size_of::<Vec2>() && align_of::<Vec2>() == 4);
const _: () = assert!(size_of::<BolideVec3>() == size_of::<Vec3>() && align_of::<Vec3>() == 4);

impl From<BolideVec2> for Vec2 {
    fn from(BolideVec2 { x, y }: BolideVec2) -> Self {
        Self { x, y }
    }
}

impl From<Vec2> for BolideVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<BolideVec3> for Vec3 {
    fn from(BolideVec3 { x, y, z }: BolideVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for BolideVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}
