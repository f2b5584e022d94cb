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
    /// From a place to each layer's cells.
    lattices: [(Mat3, Vec3); 5],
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

    /// The size of the cube with cut corners that has the point on its surface.
    #[inline(always)]
    fn blocks(self) -> f32x8<S> {
        let [x, y, z] = self.apart.0;
        x.max(y).max(z).max((x + y + z) * 0.55)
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
    /// `girth` is the body's mean radius.
    pub fn new(style: &Style, girth: f32, random: &mut Random) -> Self {
        let lattices = [0.8, 1.9, 3.7, 6.1, 11.0].map(|cells: f32| {
            let shift = Vec3::new(random.unit(), random.unit(), random.unit()) * 64.0;
            (rotation(random) * (cells / girth), shift)
        });
        let pits = style.crater_depth * (style.craters as f32 / 32.0).min(1.0);
        Self { lattices, ridges: style.ridges, grain: style.grain, pits, boulders: style.boulders, girth }
    }

    #[inline(always)]
    fn cells<S: Simd>(&self, layer: usize, place: Lanes3<S>, bend: Lanes3<S>, by: f32) -> Cells<S> {
        let ((matrix, shift), simd) = (&self.lattices[layer], place.0[0].simd);
        Cells::new(transform(matrix, place) + Lanes3::splat(simd, *shift) + bend * f32x8::splat(simd, by))
    }

    #[inline(always)]
    pub fn roughen<S: Simd>(&self, simd: S, patch: &mut Patch<S>) {
        for spot in patch.spots() {
            let broad = self.cells(0, spot.place, spot.place, 0.0);
            let middle = self.cells(1, spot.place, broad.apart, 0.6);
            let small = self.cells(2, spot.place, middle.apart, 0.3);
            let fine = self.cells(3, spot.place, middle.apart, -0.7);
            let finest = self.cells(4, spot.place, fine.apart, 0.5);

            // Some regions are rubble, and others are ponds of dust.
            let rough = (broad.apart.0[0] + middle.apart.0[1]) * 2.0;
            let ridges =
                (broad.scoops() * 0.75 + middle.scoops() * (broad.apart.0[1] * 0.5 + 0.1)) * self.ridges;
            let grain =
                (small.scoops() * 0.1 + (fine.scoops() * 0.04 - finest.scoops() * 0.03) * rough) * self.grain;

            // A crater or a boulder is a solid in the middle of a cell, of a size that the cell's chance gives.
            let size = (small.chance() * 0.4 - 0.15).max(0.001);
            let mut pits = profile(small.square / size) * size * 0.3;
            let size = (finest.chance() * 0.5 - 0.25).max(0.001);
            pits += profile(finest.square / size) * size * 0.1;
            let size = (fine.chance() * (rough * 0.45 + 0.85) - 0.78).max(0.0).min(0.48);
            let stones = (size - fine.blocks()).max(0.0).min(size * 0.42) * (0.5 * self.boulders);

            spot.height += (ridges + grain + pits * self.pits + stones) * self.girth;
            spot.relief += ridges * 3.5 + grain * 16.0 + pits * (9.0 * self.pits) + stones * 7.0;
            // This keeps the large craters from being circles.
            let stray = middle.apart - Lanes3::splat(simd, Vec3::splat(0.25));
            spot.place = spot.place + stray * f32x8::splat(simd, 0.14 * self.girth * self.ridges);
        }
    }
}
