//! The levels of detail beyond the full one, for a rock that fills much of the screen.
//!
//! They split each edge of the full outline evenly, and move the new points along their rays from the centre. Each
//! point is worked out by itself, so these outlines take no memory.

use super::polygon::MAX_POLYGON_POINTS;
use super::{Detail, Style};
use crate::math::random::mix;
use glam::{DVec2, Vec2};

/// An edge's middle moves by up to this many times the style's grain. Each halving of the edge keeps `FADE` of that.
const HEIGHT: f64 = 0.3;
const FADE: f64 = 0.6;

/// Parts of a full outline's edge that a place on it is counted in. The smallest outline has that many at its finest.
const PARTS: usize = 32;

/// How many edges a detail makes of each of a full outline's `count`.
pub fn splits(detail: Detail, count: usize) -> usize {
    match detail {
        Detail::Finest => 1 << (MAX_POLYGON_POINTS / count).ilog2(),
        Detail::Fine => 4,
        _ => 1,
    }
}

/// The largest radius in pixels at which an outline with this many points shows no corners: its edges are 10 px long.
pub fn pixel_limit(count: usize) -> f32 {
    1.6 * count as f32
}

pub struct Fine<'a> {
    full: &'a [Vec2],
    splits: usize,
    seed: u64,
    grain: f64,
    /// The full outline's least and greatest radius, which no new point passes.
    band: [f64; 2],
}

impl<'a> Fine<'a> {
    /// `full` is the rock's full outline, at any scale.
    pub fn new(style: &Style, seed: u64, detail: Detail, full: &'a [Vec2]) -> Self {
        const PURPOSE: u64 = 7;
        /// Keeps rounding from carrying a point out of the band.
        const MARGIN: f64 = 2e-7;
        let squares = full.iter().map(|point| point.as_dvec2().length_squared());
        let (least, most) =
            squares.fold((f64::MAX, 0f64), |(least, most), square| (least.min(square), most.max(square)));
        Self {
            full,
            splits: splits(detail, full.len()),
            seed: mix(mix(seed) ^ PURPOSE),
            grain: style.grain.into(),
            band: [least.sqrt() * (1.0 + MARGIN), most.sqrt() * (1.0 - MARGIN)],
        }
    }

    pub fn count(&self) -> usize {
        self.full.len() * self.splits
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> {
        (0..self.count()).map(|index| self.point(index))
    }

    pub fn point(&self, index: usize) -> Vec2 {
        let (edge, part, count) =
            (index / self.splits, index % self.splits * (PARTS / self.splits), self.full.len());
        if part == 0 {
            return self.full[edge];
        }
        let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| self.full[(edge + step) % count].as_dvec2());
        let (share, along) = (part as f64 / PARTS as f64, c - b);
        let point = b + along * share;
        let (radius, length) = (point.length(), along.length());

        // The edge bends as the gentler of its two corners does, so curves get rounder and flat faces stay flat.
        let turn =
            |from: DVec2, to: DVec2| from.perp_dot(to) / (from.length_squared() * to.length_squared()).sqrt();
        let [first, second] = [turn(b - a, along), turn(along, d - c)];
        let bend = if first * second > 0.0 { first.abs().min(second.abs()).copysign(first) } else { 0.0 };
        let slant = (point.perp_dot(along) / (radius * length)).max(0.5);
        let bulge = bend * length / 2.0 * share * (1.0 - share) / slant;

        let moved = (radius + bulge) * (1.0 + self.grain * self.noise(edge, part));
        (point * (moved.max(self.band[0]).min(self.band[1]) / radius)).as_vec2()
    }

    /// Midpoint displacement: a tent of seeded height on the edge, on each half of it, and so on.
    fn noise(&self, edge: usize, part: usize) -> f64 {
        let (mut sum, mut height, mut half) = (0.0, HEIGHT, PARTS / 2);
        while !part.is_multiple_of(2 * half) {
            let middle = part / (2 * half) * (2 * half) + half;
            let bits = mix(self.seed.wrapping_add((edge * PARTS + middle) as u64)) as i32;
            sum += height * f64::from(bits) / f64::from(i32::MAX)
                * (1.0 - part.abs_diff(middle) as f64 / half as f64);
            if half == 1 {
                break;
            }
            (height, half) = (height * FADE, half / 2);
        }
        sum
    }
}
