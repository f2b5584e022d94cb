//! The style of a generated rock, and how it is turned.

use super::cell::wait;
use crate::math::random::mix;
use glam::{Quat, Vec2, Vec3};

/// One of the styles that a population has.
#[derive(Clone, Copy)]
pub struct Share {
    pub style: u32,
    /// It stays with the style when others are added or removed.
    pub key: u32,
    /// Of the rocks that get it.
    pub tag: u32,
    pub weight: f64,
}

/// As in version 1: the styles lie side by side, as wide as their weights.
#[inline]
pub fn by_place(shares: &[Share], unit: f64) -> &Share {
    let (pick, mut sum) = (unit * shares.iter().map(|share| share.weight).sum::<f64>(), 0.0);
    let passed = shares.iter().filter(|share| {
        sum += share.weight;
        sum <= pick
    });
    &shares[passed.count().min(shares.len() - 1)]
}

/// Each style waits for an exponential time, which its weight shortens, and the first gets the rock (weighted
/// rendezvous hashing). So a new style takes rocks from the others, and moves none between them.
#[inline]
pub fn by_race(shares: &[Share], bits: u64) -> &Share {
    if let [only] = shares {
        return only;
    }
    // The bits of a time order as it does, and the lowest carry the style's place.
    let time = |(share, place): (&Share, u64)| {
        let time = f64::from(wait(mix(bits ^ u64::from(share.key)) as u32)) / share.weight;
        time.to_bits() & !0xff | place
    };
    &shares[shares.iter().zip(0..).map(time).min().unwrap_or(0) as usize & 0xff]
}

/// An orientation and an axis, both uniform, from points in a disc (Marsaglia, 1972).
#[inline]
pub fn tumble(mut bits: u64) -> (Quat, Vec3) {
    let mut in_disc = || loop {
        bits = mix(bits);
        let point = Vec2::new(bits as i32 as f32, (bits >> 32) as i32 as f32) * (1.0 / 2147483648.0);
        let square = point.length_squared();
        if square > 1e-12 && square < 1.0 {
            break (point, square);
        }
    };
    let [(a, of_a), (b, of_b), (c, of_c)] = [in_disc(), in_disc(), in_disc()];
    let b = b * ((1.0 - of_a) / of_b).sqrt();
    (Quat::from_xyzw(a.x, a.y, b.x, b.y), (c * (2.0 * (1.0 - of_c).sqrt())).extend(1.0 - 2.0 * of_c))
}
