//! The random numbers of one hashed cell.

use crate::field::rock::digest;
use crate::math::random::mix;
use glam::{DVec2, DVec3};

/// The mean number of points in a cell.
pub const MEAN: f64 = 3.0;

/// The chance of at most 0, 1, 2 … points in a cell, in parts of 2^32.
const AT_MOST: [u32; 16] = {
    // e^-MEAN
    let (mut term, mut sum, mut count, mut table) = (0.049787068367863944, 0.0, 0, [0; 16]);
    while count < table.len() {
        sum += term;
        table[count] = (sum * 4294967296.0) as u32;
        count += 1;
        term *= MEAN / count as f64;
    }
    table
};

/// The exponential distribution at 256 equal steps of chance. The last step keeps the mean of the tail.
const WAITS: [f32; 257] = {
    let (mut table, mut sum, mut step) = ([0.0; 257], 0.0, 1);
    while step < 256 {
        // The logarithm of (257 − step) / (256 − step), by the series of its inverse hyperbolic tangent.
        let x = 1.0 / (513 - 2 * step) as f64;
        sum += 2.0 * x * (1.0 + x * x * (1.0 / 3.0 + x * x / 5.0));
        table[step] = sum as f32;
        step += 1;
    }
    table[256] = table[255] + 2.0;
    table
};

/// An exponential time with a mean of 1.
#[inline]
pub fn wait(bits: u32) -> f32 {
    let (step, share) = ((bits >> 24) as usize, (bits & 0xff_ffff) as f32 / (1 << 24) as f32);
    WAITS[step] + (WAITS[step + 1] - WAITS[step]) * share
}

/// A cell's hash, from which its points follow.
#[derive(Clone, Copy, Default)]
pub struct Cell(pub u64);

impl Cell {
    #[inline]
    pub fn new(seed: u64, [x, y]: [i64; 2]) -> Self {
        Self(digest(seed, &[y as u64, x as u64]))
    }

    #[inline]
    pub fn count(self) -> u64 {
        AT_MOST.iter().map(|&chance| u32::from(self.0 as u32 >= chance)).sum::<u32>().into()
    }

    /// A point's own hash, its place in the cell from 0 to 1, and 64 more random bits.
    #[inline]
    pub fn point(self, slot: u64, is_3d: bool) -> (u64, DVec3, u64) {
        let key = mix(self.0.wrapping_add(slot));
        let more = mix(key);
        (key, units(key).extend(if is_3d { units(mix(more)).x } else { 0.0 }), more)
    }
}

/// Two numbers from 0 up to 1.
#[inline]
pub fn units(bits: u64) -> DVec2 {
    DVec2::new(f64::from(bits as u32), f64::from((bits >> 32) as u32)) * (1.0 / 4294967296.0)
}
