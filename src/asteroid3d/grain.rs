//! The surface's texture: ridges, small craters, boulders and grit.
//!
//! Each layer is a lattice in space, finer than the one before, turned against it and bent by it. The surface cuts
//! through its cells at random, so no pattern shows, and no cell needs to know its neighbours.

use super::body::{ROUNDER, rotation, transform};
use super::craters::profile;
use super::shape::Patch;
use super::style::Style;
use crate::math::lanes3::Lanes3;
use crate::math::random::Random;
use crate::math::simd::*;
use glam::{Mat3, Vec3};

#[derive(Clone)]
pub struct Grain {
    lattices: [(Mat3, Vec3); 4],
    ridges: f32,
    grain: f32,
    pits: f32,
    boulders: f32,
    girth: f32,
}

/// Where points are in their cells.
#[derive(Clone, Copy)]
struct Cells<S: Simd> {
    rounded: Lanes3<S>,
    /// The distance from the middle along each axis, up to a half.
    apart: Lanes3<S>,
    square: f32x8<S>,
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn new(points: Lanes3<S>) -> Self {
        let rounder = Lanes3::splat(points.0[0].simd, Vec3::splat(ROUNDER));
        let rounded = points + rounder;
        let [x, y, z] = (points - (rounded - rounder)).0;
        let apart = Lanes3([x.abs(), y.abs(), z.abs()]);
        Self { rounded, apart, square: apart.dot(apart) }
    }

    /// Shallow scoops that meet in sharp crests: the squared distance from the nearest middle or corner of a cell.
    #[inline(always)]
    fn scoops(self) -> f32x8<S> {
        let [x, y, z] = self.apart.0;
        self.square + (-(x + y + z) + 0.75).min(0.0) - 0.15
    }

    /// A number from 0 to 1 for each cell.
    #[inline(always)]
    fn chance(self) -> f32x8<S> {
        let [x, y, z] = self.rounded.0;
        let bits = (x.bitcast::<u32x8<S>>() * 0x8da6_b343)
            ^ (y.bitcast::<u32x8<S>>() * 0xd816_3841)
            ^ (z.bitcast::<u32x8<S>>() * 0xcb1a_b31f);
        ((((bits ^ (bits >> 15)) * 0x846c_a68b) >> 9) | 0x3f80_0000).bitcast::<f32x8<S>>() - 1.0
    }
}

impl Grain {
    pub fn new(style: &Style, girth: f32, random: &mut Random) -> Self {
        let lattices = [1.0, 2.3, 5.2, 11.0].map(|cells: f32| {
            let shift = Vec3::new(random.unit(), random.unit(), random.unit()) * 64.0;
            (rotation(random) * (cells / girth), shift)
        });
        let pits = style.crater_depth * (style.craters as f32 / 32.0).min(1.0);
        Self { lattices, ridges: style.ridges, grain: style.grain, pits, boulders: style.boulders, girth }
    }

    #[inline(always)]
    fn cells<S: Simd>(&self, layer: usize, place: Lanes3<S>) -> Lanes3<S> {
        let (matrix, shift) = &self.lattices[layer];
        transform(matrix, place) + Lanes3::splat(place.0[0].simd, *shift)
    }

    #[inline(always)]
    pub fn roughen<S: Simd>(&self, simd: S, patch: &mut Patch<S>) {
        let k = |v: f32| f32x8::splat(simd, v);
        for spot in patch.spots() {
            let a = Cells::new(self.cells(0, spot.place));
            let b = Cells::new(self.cells(1, spot.place) + a.apart * k(0.7));
            let c = Cells::new(self.cells(2, spot.place) + b.apart * k(0.4));
            let d = Cells::new(self.cells(3, spot.place) + c.apart * k(0.6));
            let rough = (a.apart.0[0] + b.apart.0[1]) * 2.0;
            let ridges = a.scoops() * 0.45 + b.scoops() * 0.2 * (a.apart.0[1] * 3.0 + 0.25);
            let grain = (c.scoops() * 0.09 + d.scoops() * 0.04) * rough;
            let (cc, dc) = (c.chance(), d.chance());
            let size = (cc * 1.6 - 0.6).max(0.01) * 0.25;
            let pit = profile(c.square / size) * size * (0.2 * self.pits);
            let size = (dc * rough * 0.6 - 0.35).min(0.25);
            let stone = (size - d.square).max(0.0).min(size.abs() * 0.7) * (0.35 * self.boulders);
            spot.height += (ridges * self.ridges + grain * self.grain + pit + stone) * self.girth;
            spot.relief +=
                ridges * (self.ridges * 5.0) + grain * (self.grain * 14.0) + pit * 14.0 + stone * 8.0;
            spot.place = spot.place
                + (b.apart - Lanes3::splat(simd, Vec3::splat(0.25))) * k(0.09 * self.girth * self.ridges);
        }
    }
}
