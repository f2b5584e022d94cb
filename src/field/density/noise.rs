//! Seeded clouds: octaves of value noise. Users store levels, so nothing here may change a result.

use super::Span;
use super::region::{ROUNDING, smooth};
use crate::field::geometry::step_of;
use crate::math::random::mix;
use glam::{DMat3, DVec3};

pub const MAX_OCTAVES: u64 = 8;

/// Each octave's lattice is turned by this once more. So none lies along the axes, and a flat field is an oblique
/// slice of each, in which no rows show.
const TURN: DMat3 = DMat3::from_cols_array(&[0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6]);

/// An octave changes by at most 1.5 along each axis of its lattice, for each step of it.
const SLOPE: f64 = 2.6;

#[derive(Clone, Copy)]
pub struct Noise {
    pub seed: u64,
    /// The step of the first octave.
    pub size: f64,
    pub octaves: u64,
    /// The value at which the weight is a half, and the range of values over which it rises from 0 to 1.
    pub threshold: f64,
    pub softness: f64,
}

/// From 0 to 1.
fn octave(seed: u64, place: DVec3) -> f64 {
    let cell = place.to_array().map(|part| step_of(part, 1.0));
    let [x, y, z] = [0, 1, 2].map(|axis| smooth(place[axis] - cell[axis] as f64));
    let blend = |[from, to]: [f64; 2], share: f64| from + (to - from) * share;
    let next = |hash: u64, axis: usize| [0, 1].map(|step| mix(hash ^ (cell[axis] + step) as u64));
    let row = |hash: u64| blend(next(hash, 0).map(|corner| f64::from(corner as u32)), x);
    blend(next(seed, 2).map(|layer| blend(next(layer, 1).map(row), y)), z) / 4294967296.0
}

impl Noise {
    /// The weights within `reach` of a place. With a reach of 0, both are the weight there.
    pub fn around(&self, place: DVec3, reach: f64) -> Span {
        let (mut place, mut change) = (place / self.size, SLOPE * reach / self.size);
        let (mut low, mut high, mut share, mut total) = (0.0, 0.0, 1.0, 0.0);
        let rounding = if reach > 0.0 { ROUNDING } else { 0.0 };
        for number in 0..self.octaves {
            place = TURN * place;
            let value = if change < 1.0 { octave(mix(self.seed ^ number), place + 0.37) } else { 0.5 };
            (low, high) = (low + share * (value - change).max(0.0), high + share * (value + change).min(1.0));
            (total, share, place, change) = (total + share, share / 2.0, place * 2.0, change * 2.0);
        }
        let weight = |value: f64| smooth(((value - self.threshold) / self.softness + 0.5).clamp(0.0, 1.0));
        Span { low: weight(low / total - rounding), high: weight(high / total + rounding) }
    }
}
