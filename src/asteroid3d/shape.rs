//! One rock: the surface point for each point of the grid.

use super::body::{Body, fillet, spiral, transform};
use super::craters::Craters;
use super::grain::Grain;
use super::grid::{Diamond, Point, coarse_triangle};
use super::style::{MAX_FACETS, Style};
use crate::math::lanes3::Lanes3;
use crate::math::random::Random;
use crate::math::simd::*;
use glam::{Vec3, Vec4};

/// Keeps a seed's numbers apart from those of other jobs.
const PURPOSE: u64 = 0x3d_0001;
/// How far the body reaches, which leaves room for what stands on it.
const REACH: f32 = 0.95;
/// No vertex is nearer to the centre than this share of the body there.
const FLOOR: f32 = 0.4;

/// The most points that are worked out together.
pub const PATCH: usize = 8 * LANES;

/// Eight points on their way from the ball to the surface.
#[derive(Clone, Copy)]
pub struct Spot<S: Simd> {
    pub body: Lanes3<S>,
    /// Where features are looked up: near the point on the body.
    pub place: Lanes3<S>,
    /// Above the body, away from the centre.
    pub height: f32x8<S>,
    /// Below 0 in a hollow, and above it on a crest.
    pub relief: f32x8<S>,
}

/// Points that are close together, so that few craters reach any of them.
pub struct Patch<S: Simd> {
    pub spots: [Spot<S>; PATCH / LANES],
    count: usize,
}

impl<S: Simd> Patch<S> {
    #[inline(always)]
    pub fn spots(&mut self) -> &mut [Spot<S>] {
        &mut self.spots[..self.count]
    }
}

/// Points as rows of x, y, z and brightness.
pub struct Points<const N: usize>(pub [[f32; N]; 4]);

impl<const N: usize> Points<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([[0.0; N]; 4])
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Vec4 {
        Vec4::new(self.0[0][index], self.0[1][index], self.0[2][index], self.0[3][index])
    }

    #[inline(always)]
    pub fn position(&self, index: usize) -> Vec3 {
        self.get(index).truncate()
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Vec4) {
        [self.0[0][index], self.0[1][index], self.0[2][index], self.0[3][index]] = value.to_array();
    }

    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, first: usize) -> Lanes3<S> {
        Lanes3([load(simd, &self.0[0], first), load(simd, &self.0[1], first), load(simd, &self.0[2], first)])
    }

    #[inline(always)]
    pub fn set_lanes<S: Simd>(&mut self, first: usize, Lanes3([x, y, z]): Lanes3<S>) {
        store(x, &mut self.0[0], first);
        store(y, &mut self.0[1], first);
        store(z, &mut self.0[2], first);
    }

    /// Each row from `first` on.
    #[inline(always)]
    pub fn from(&mut self, first: usize) -> [&mut [f32]; 4] {
        let [x, y, z, brightness] = &mut self.0;
        [&mut x[first..], &mut y[first..], &mut z[first..], &mut brightness[first..]]
    }
}

#[derive(Clone)]
pub struct Shape {
    pub(super) body: Body,
    craters: Craters,
    grain: Grain,
    darkening: f32,
    /// The detail beyond which triangles are only divided. 0 is none.
    pub(super) facets: u32,
    pub(super) flat: bool,
    salt: u32,
    pub(super) radius: f32,
}

impl Shape {
    /// The style must have passed its check. The rock is within 1 of the origin.
    pub fn new(style: &Style, seed: u64) -> Self {
        with_simd!(simd => Self::with(simd, style, seed))
    }

    #[inline(always)]
    fn with<S: Simd>(simd: S, style: &Style, seed: u64) -> Self {
        const SAMPLES: usize = 96;
        let mut body = Body::new(simd, style, &mut Random::new(seed, PURPOSE));
        let (mut farthest, mut sum) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
        for first in (0..SAMPLES).step_by(LANES) {
            let directions = spiral(ramp(simd) + first as f32, SAMPLES as f32);
            let points = transform(&body.stretch, directions) * body.radius(directions)[0];
            let distances = points.dot(points).sqrt();
            (farthest, sum) = (farthest.max(distances), sum + distances);
        }
        // The samples miss the tips of a sharp rock by more.
        let scale = (REACH - 0.03 * style.sharpness) / farthest.reduce_max();
        let girth = sum.to_array().iter().sum::<f32>() * scale / SAMPLES as f32;
        body.stretch *= scale;
        let mut random = Random::new(seed, PURPOSE + 1);
        Self {
            grain: Grain::new(style, girth, &mut random),
            salt: random.unit().to_bits(),
            craters: Craters::new(simd, style, &body, girth, &mut random),
            body,
            darkening: style.darkening,
            facets: style.facets,
            flat: style.flat != 0,
            radius: 1.0,
        }
    }

    /// The same rock within `radius` of the origin.
    pub fn scaled(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Turns `count` directions in the grid into points of the rock at radius 1, with their brightness. The rows
    /// must be filled with directions up to a whole number of lanes.
    #[inline(never)]
    pub(super) fn lift(&self, rows: [&mut [f32]; 4], count: usize) {
        with_simd!(simd => self.lift_with(simd, rows, count));
    }

    #[inline(always)]
    fn lift_with<S: Simd>(&self, simd: S, [x, y, z, brightness]: [&mut [f32]; 4], count: usize) {
        let (zero, nowhere) = (f32x8::splat(simd, 0.0), Lanes3::splat(simd, Vec3::ZERO));
        let blank = Spot { body: nowhere, place: nowhere, height: zero, relief: zero };
        let mut patch = Patch { spots: [blank; _], count: 0 };
        for start in (0..count).step_by(PATCH) {
            patch.count = (count - start).min(PATCH).div_ceil(LANES);
            for (spot, first) in patch.spots().iter_mut().zip((start..).step_by(LANES)) {
                let directions = Lanes3([load(simd, x, first), load(simd, y, first), load(simd, z, first)]);
                spot.body = directions * directions.dot(directions).sqrt().recip();
                if self.facets != 0 {
                    spot.body = self.scatter(spot.body);
                }
            }
            for spot in patch.spots() {
                let [radius, relief] = self.body.radius(spot.body);
                let body = transform(&self.body.stretch, spot.body) * radius;
                *spot = Spot { body, place: body, height: zero, relief };
            }
            self.grain.roughen(simd, &mut patch);
            self.craters.dig(simd, &mut patch);
            for (spot, first) in patch.spots().iter().zip((start..).step_by(LANES)) {
                let distance = spot.body.dot(spot.body).sqrt();
                let raised = (distance + spot.height).max(distance * FLOOR);
                let kept = raised.min(0.9999) - fillet((raised - 0.9999).abs(), 0.04);
                let point = spot.body * (kept / distance);
                store(point.0[0], x, first);
                store(point.0[1], y, first);
                store(point.0[2], z, first);
                let hollow = (-spot.relief + 0.35).max(0.0).min(1.0);
                store(hollow * -self.darkening + 1.0, brightness, first);
            }
        }
    }

    /// Moves the corners of facets off the grid, by too little to turn a triangle over.
    #[inline(always)]
    fn scatter<S: Simd>(&self, directions: Lanes3<S>) -> Lanes3<S> {
        let [x, y, z] = directions.0;
        let bits =
            (x * 371.0 + y * 5113.0 + z * 70_001.0).to_int::<i32x8<S>>().bitcast::<u32x8<S>>() + self.salt;
        let bits = (bits ^ (bits >> 16)) * 0x7feb_352d;
        let bits = (bits ^ (bits >> 15)) * 0x846c_a68b;
        let mut shift = directions;
        for axis in 0..3 {
            let part = (bits >> (2 + 10 * axis as u32)) & 1023;
            shift.0[axis] = part.bitcast::<i32x8<S>>().to_float::<f32x8<S>>() - 511.5;
        }
        let step = f32x8::splat(x.simd, 0.33 / (1 << self.facets) as f32);
        (directions + shift.normalize() * step).normalize()
    }

    /// Writes the points of a diamond's rows, from `first_row` on, until there are `count`.
    pub(super) fn rows(
        &self,
        diamond: Diamond,
        detail: u32,
        first_row: u32,
        count: usize,
        out: [&mut [f32]; 4],
    ) {
        if self.facets != 0 && detail > self.facets {
            return self.divided_rows(diamond, detail, first_row, count, out);
        }
        let cells = (1 << detail) as f32;
        let [x, y, z, brightness] = out;
        with_simd!(simd => {
            for first in (0..count).step_by(LANES) {
                let index = (ramp(simd) + first as i32 as f32).min((count - 1) as f32);
                let rows: f32x8<_> = ((index + 0.5) * (1.0 / (cells + 1.0))).to_int::<i32x8<_>>().to_float();
                let directions = diamond.directions(cells, rows + first_row as f32, index - rows * (cells + 1.0));
                store(directions.0[0], x, first);
                store(directions.0[1], y, first);
                store(directions.0[2], z, first);
            }
        });
        self.lift([x, y, z, brightness], count);
    }

    /// The same for a detail that only divides the facets.
    #[inline(never)]
    fn divided_rows(
        &self,
        diamond: Diamond,
        detail: u32,
        first_row: u32,
        count: usize,
        mut out: [&mut [f32]; 4],
    ) {
        let (facets, width) = (self.facet_corners(diamond), (1 << detail) + 1);
        for index in 0..count {
            let point = [first_row + index as u32 / width, index as u32 % width];
            let (corners, weights) = coarse_triangle(1 << self.facets, detail - self.facets, point);
            let [a, b, c] = [0, 1, 2].map(|at| facets.get(slot(self.facets, corners[at])) * weights[at]);
            for (row, value) in out.iter_mut().zip((a + b + c).to_array()) {
                row[index] = value;
            }
        }
    }

    pub(super) fn facet_corners(&self, diamond: Diamond) -> Points<{ grid_points(MAX_FACETS) + LANES }> {
        let mut points = Points::new();
        self.rows(diamond, self.facets, 0, grid_points(self.facets), points.from(0));
        points
    }
}

/// How many points a diamond has.
pub const fn grid_points(detail: u32) -> usize {
    ((1 << detail) + 1) * ((1 << detail) + 1)
}

/// A point's number in its diamond.
#[inline(always)]
pub fn slot(detail: u32, [row, column]: Point) -> usize {
    ((row << detail) + row + column) as usize
}
