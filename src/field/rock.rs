//! A rock of a field.

use super::geometry::{Rect, position};
pub use super::id::Id;
use super::index::Located;
use super::table::Key;
use crate::check;
use crate::error::Result;
use crate::math::random::mix;
use glam::{DVec3, Quat, Vec3};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

pub const MOVED: u32 = 1;
pub const RESIZED: u32 = 2;
pub const ADDED: u32 = 4;
pub const PLACED: u32 = 8;
pub const PENDING: u32 = 16;
/// Only the rock of a conflict has this.
pub const DESTROYED: u32 = 32;

pub const RADII: RangeInclusive<f32> = 1e-3..=1e10;
pub const MAX_SECONDS: f64 = 1e15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rock {
    pub id: Id,
    pub seed: u64,
    pub position: DVec3,
    pub radius: f32,
    /// At time 0, in a flat field. It is 0 in 3D.
    pub rotation: f32,
    /// At time 0, in 3D. It is the identity in a flat field.
    pub orientation: Quat,
    /// Along the field's axis about which it turns, and as long as its radians a second. In a flat field that is z.
    pub spin: Vec3,
    pub style: u32,
    pub flags: u32,
    pub tag: u32,
}

impl Rock {
    pub fn bounds(&self) -> Rect {
        Rect::around(self.position, self.radius.into())
    }

    /// From a point to the bounding circle: negative inside it.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.position.distance(point) - f64::from(self.radius)
    }

    /// Within one turn of zero.
    #[inline]
    pub fn rotation_at(&self, seconds: f64) -> f32 {
        let turns = (f64::from(self.rotation) + f64::from(self.spin.z) * seconds) / TAU;
        // A cast is the quick way to truncate. Where it saturates, no fraction of a turn is left anyway.
        let fraction = turns - turns as i64 as f64;
        if fraction.abs() < 1.0 { (fraction * TAU) as f32 } else { 0.0 }
    }

    /// The message starts after the rock's name.
    #[inline]
    pub fn check_pose(&self) -> Result {
        position("", self.position)?;
        check::range(".radius", self.radius, RADII)?;
        check::finite(".rotation", self.rotation)?;
        check::finite(".spin", self.spin.z)?;
        Ok(())
    }

    pub fn check(&self, styles: usize) -> Result {
        self.check_pose().map_err(|error| error.within("rock"))?;
        check::range("rock.style", self.style, 0..=styles as u32 - 1)?;
        Ok(())
    }

    /// Everything but the id, as words that are the same on every platform.
    pub fn words(&self) -> [u64; 6] {
        let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        [
            self.seed,
            self.position.x.to_bits(),
            self.position.y.to_bits(),
            pair(self.radius.to_bits(), self.rotation.to_bits()),
            pair(self.spin.z.to_bits(), self.style),
            pair(self.flags, self.tag),
        ]
    }

    pub fn from_words(id: Id, [seed, x, y, shape, motion, marks]: [u64; 6]) -> Self {
        Self {
            id,
            seed,
            position: DVec3::new(f64::from_bits(x), f64::from_bits(y), 0.0),
            radius: f32::from_bits(shape as u32),
            rotation: f32::from_bits((shape >> 32) as u32),
            spin: Vec3::new(0.0, 0.0, f32::from_bits(motion as u32)),
            style: (motion >> 32) as u32,
            flags: marks as u32,
            tag: (marks >> 32) as u32,
            ..Self::default()
        }
    }
}

impl Located for Rock {
    fn centre(&self) -> DVec3 {
        self.position
    }

    fn bounds(&self) -> Rect {
        Rock::bounds(self)
    }

    fn size(&self) -> f32 {
        self.radius
    }

    fn name(&self) -> u64 {
        digest(0, &self.id.words())
    }
}

/// Folds words into a hash.
pub fn digest(hash: u64, words: &[u64]) -> u64 {
    words.iter().fold(hash, |hash, &word| mix(hash ^ word))
}
