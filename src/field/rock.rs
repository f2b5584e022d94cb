//! A rock of a field.

use super::geometry::{Rect, position};
pub use super::id::Id;
use super::index::Located;
use super::table::Key;
use crate::check;
use crate::error::Result;
use crate::math::random::mix;
use glam::{DQuat, DVec3, Quat, Vec3};
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

pub const MOVED: u32 = 1;
pub const RESIZED: u32 = 2;
pub const ADDED: u32 = 4;
pub const PLACED: u32 = 8;
pub const PENDING: u32 = 16;
/// Only the rock of a conflict or of a stream's event has this.
pub const DESTROYED: u32 = 32;
pub const CARVED: u32 = 64;
pub const TAGGED: u32 = 128;
pub const HAS_DATA: u32 = 256;

/// The flags that say how a rock differs from what the level or the game first made it.
pub const EDITED: u32 = MOVED | RESIZED | CARVED | TAGGED | HAS_DATA;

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
    /// The hash of its `Extras`.
    pub revision: u64,
}

impl Rock {
    pub fn bounds(&self) -> Rect {
        Rect::around(self.position, self.radius.into())
    }

    /// From a point to the bounding circle or sphere: negative inside it.
    #[inline]
    pub fn distance(&self, point: DVec3) -> f64 {
        self.position.distance(point) - f64::from(self.radius)
    }

    /// In a flat field. It is within one turn of zero.
    #[inline]
    pub fn rotation_at(&self, seconds: f64) -> f32 {
        within_a_turn(f64::from(self.rotation) + f64::from(self.spin.z) * seconds) as f32
    }

    /// In 3D.
    pub fn orientation_at(&self, seconds: f64) -> DQuat {
        let (axis, rate) = self.spin.as_dvec3().normalize_and_length();
        (DQuat::from_axis_angle(axis, within_a_turn(rate * seconds)) * self.orientation.as_dquat())
            .normalize()
    }

    /// The message starts after the rock's name.
    #[inline]
    pub fn check_pose(&self) -> Result {
        position("", self.position)?;
        check::range(".radius", self.radius, RADII)?;
        check::finite(".rotation", self.rotation)?;
        self.spin.to_array().into_iter().try_for_each(|part| check::finite(".spin", part).map(drop))?;
        Ok(())
    }

    pub fn check(&self, styles: usize) -> Result {
        self.check_pose().map_err(|error| error.within("rock"))?;
        check::range("rock.style", self.style, 0..=styles as u32 - 1)?;
        Ok(())
    }

    /// All that a flat field needs but the id and the revision, as words that are the same on every platform.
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

    /// What 3D adds to those, unless the rock could be in a flat field.
    pub fn depth_words(&self) -> Option<[u64; 4]> {
        let words = |Self { position, orientation, spin, .. }: &Self| {
            let pair = |low: f32, high: f32| u64::from(low.to_bits()) | u64::from(high.to_bits()) << 32;
            let [x, y, z, w] = orientation.to_array();
            [position.z.to_bits(), pair(x, y), pair(z, w), pair(spin.x, spin.y)]
        };
        Some(words(self)).filter(|own| *own != words(&Self::default()))
    }

    pub fn set_depth_words(&mut self, [z, words @ ..]: [u64; 4]) {
        let [xy, zw, spin] = words.map(|word| [word as u32, (word >> 32) as u32].map(f32::from_bits));
        self.position.z = f64::from_bits(z);
        self.orientation = Quat::from_xyzw(xy[0], xy[1], zw[0], zw[1]);
        [self.spin.x, self.spin.y] = spin;
    }

    /// Folds everything but the id into a hash. Saves hold such hashes.
    pub fn digest(&self, hash: u64) -> u64 {
        let hash = digest(hash, &self.words());
        let hash = self.depth_words().map_or(hash, |words| digest(hash, &words));
        if self.revision == 0 { hash } else { digest(hash, &[self.revision]) }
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

#[inline]
fn within_a_turn(radians: f64) -> f64 {
    let turns = radians / TAU;
    // A cast is the quick way to truncate. Where it saturates, no fraction of a turn is left anyway.
    let fraction = turns - turns as i64 as f64;
    if fraction.abs() < 1.0 { fraction * TAU } else { 0.0 }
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
