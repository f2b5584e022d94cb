//! The craters that are large enough to be listed. `grain` adds the small ones.

use super::body::{Body, fillet, transform};
use super::shape::Patch;
use super::style::{MAX_CRATERS, Style};
use crate::math::lanes3::Lanes3;
use crate::math::random::Random;
use crate::math::simd::*;

/// Where the ejecta end, in radii of the bowl.
const APRON: f32 = 1.6;

#[derive(Clone)]
pub struct Craters {
    centres: [[f32; MAX_CRATERS]; 3],
    /// The squared distance at which each ends. It is negative for those that are left out.
    reaches: [f32; MAX_CRATERS],
    depths: [f32; MAX_CRATERS],
    count: usize,
}

/// A bowl of depth 1 with a rim. `square` is the squared distance from the middle. From 1 on, this is exactly 0.
#[inline(always)]
pub fn profile<S: Simd>(square: f32x8<S>) -> f32x8<S> {
    let outer = (-square + 1.0).max(0.0);
    let (bowl, apron) = (square * (APRON * APRON * 1.2) - 1.0, outer * outer * outer * 1.1);
    bowl.min(apron) - fillet((bowl - apron).abs(), 0.28)
}

impl Craters {
    /// `girth` is the body's mean radius.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, style: &Style, body: &Body, girth: f32, random: &mut Random) -> Self {
        let count = style.craters as usize;
        let mut craters = Self { centres: [[0.0; _]; 3], reaches: [-1.0; _], depths: [0.0; _], count };
        for first in (0..count).step_by(LANES) {
            let z = random.units(simd) * 2.0 - 1.0;
            let ([cos, sin], ring) = (cos_sin(random.units(simd)), (-(z * z) + 1.0).sqrt());
            let directions = Lanes3([cos * ring, sin * ring, z]);
            (transform(&body.stretch, directions) * body.radius(directions)[0])
                .store(&mut craters.centres, first);
            // The number of craters above a size goes as one over its square, as on a saturated surface.
            let rank = ramp(simd) + first as f32;
            let radius = (rank + random.units(simd) + 0.7).sqrt().recip() * (style.crater_size * girth);
            let reach = radius * radius * (APRON * APRON);
            store(
                rank.simd_lt(count as f32).select(reach, f32x8::splat(simd, -1.0)),
                &mut craters.reaches,
                first,
            );
            let freshness = random.units(simd) * 0.55 + 0.45;
            store(radius * freshness * (0.7 * style.crater_depth), &mut craters.depths, first);
        }
        craters
    }

    /// Skipping a crater that is out of reach changes no bit, so a point has one height in any patch.
    #[inline(always)]
    pub fn dig<S: Simd>(&self, simd: S, patch: &mut Patch<S>) {
        if self.count == 0 {
            return;
        }
        let (mut low, mut high) = (patch.spots[0].place.0, patch.spots[0].place.0);
        for spot in patch.spots() {
            for axis in 0..3 {
                (low[axis], high[axis]) =
                    (low[axis].min(spot.place.0[axis]), high[axis].max(spot.place.0[axis]));
            }
        }
        let low = [low[0].reduce_min(), low[1].reduce_min(), low[2].reduce_min()];
        let high = [high[0].reduce_max(), high[1].reduce_max(), high[2].reduce_max()];
        let mut near = 0u64;
        for first in (0..self.count).step_by(LANES) {
            let mut gap = Lanes3::load(simd, &self.centres, first);
            for axis in 0..3 {
                gap.0[axis] -= gap.0[axis].max(low[axis]).min(high[axis]);
            }
            near |= gap.dot(gap).simd_lt(load(simd, &self.reaches, first) * 1.001).to_bitmask() << first;
        }
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            near &= near - 1;
            let centre = [self.centres[0][index], self.centres[1][index], self.centres[2][index]];
            let (centre, scale) = (Lanes3::splat(simd, centre.into()), 1.0 / self.reaches[index]);
            let depth = self.depths[index];
            for spot in patch.spots() {
                let offset = spot.place - centre;
                let height = profile(offset.dot(offset) * scale);
                spot.height += height * depth;
                spot.relief += height * (depth * scale.sqrt() * 2.4);
            }
        }
    }
}
