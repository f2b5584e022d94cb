//! A rock's large form: a lumpy ball, or two of them, with flat faces cut off, and then stretched.

use super::style::{MAX_CUTS, Style};
use crate::math::lanes3::Lanes3;
use crate::math::random::Random;
use crate::math::simd::*;
use glam::{Mat3, Quat, Vec3, Vec4};

const WAVES: usize = 5;

#[derive(Clone)]
pub struct Body {
    /// From the ball to the rock.
    pub stretch: Mat3,
    /// The ball's direction that becomes the longest axis.
    pub long_axis: Vec3,
    /// How far each ball's centre is along the long axis, and its squared radius less the square of that.
    lobes: Option<[[f32; 2]; 2]>,
    /// The pole of a ridge around the equator, as long as the ridge is steep.
    pole: Vec3,
    /// Each has its turns per unit along each axis, its phase and its height.
    waves: [(Vec3, f32, f32); WAVES],
    /// Each plane's normal, over its distance from the centre.
    cuts: [Vec3; MAX_CUTS],
    cut_count: usize,
    /// The width over which two faces blend.
    bevel: f32,
}

/// Uniform over the sphere (Marsaglia, 1972).
pub fn direction(random: &mut Random) -> Vec3 {
    loop {
        let (x, y) = (random.between(-1.0, 1.0), random.between(-1.0, 1.0));
        let square = x * x + y * y;
        if square < 1.0 {
            let scale = 2.0 * (1.0 - square).sqrt();
            return Vec3::new(x * scale, y * scale, 1.0 - 2.0 * square);
        }
    }
}

pub fn rotation(random: &mut Random) -> Mat3 {
    let (axis, real) = (direction(random), random.between(-0.9, 0.9));
    Mat3::from_quat(Quat::from_vec4(Vec4::from((axis * (1.0 - real * real).sqrt(), real))))
}

/// Point `index` of `count` that are spread evenly over the sphere, on a Fibonacci spiral.
#[inline(always)]
pub fn spiral<S: Simd>(index: f32x8<S>, count: f32) -> Lanes3<S> {
    let z = ((index + 0.5) * (2.0 / count) - 1.0).min(1.0);
    let ([cos, sin], ring) = (cos_sin(index * 0.381_966), (-(z * z) + 1.0).sqrt());
    Lanes3([cos * ring, sin * ring, z])
}

#[inline(always)]
pub fn along<S: Simd>(vectors: Lanes3<S>, axis: Vec3) -> f32x8<S> {
    vectors.0[0] * axis.x + vectors.0[1] * axis.y + vectors.0[2] * axis.z
}

#[inline(always)]
pub fn transform<S: Simd>(matrix: &Mat3, vectors: Lanes3<S>) -> Lanes3<S> {
    Lanes3([along(vectors, matrix.row(0)), along(vectors, matrix.row(1)), along(vectors, matrix.row(2))])
}

/// Adding this to a small number rounds it, and leaves the whole number in the lowest bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// How much the larger of two numbers that are `gap` apart must grow for their corner to be round.
#[inline(always)]
pub fn fillet<S: Simd>(gap: f32x8<S>, width: f32) -> f32x8<S> {
    let near = (-gap + width).max(0.0);
    near * near * (0.25 / width)
}

impl Body {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, style: &Style, random: &mut Random) -> Self {
        let (axes, turn) = (rotation(random), rotation(random));
        let mut aspect = random.between(style.min_aspect, style.max_aspect);
        let (kind, head, neck) = (random.unit(), random.between(0.62, 0.9), random.between(0.66, 0.82));
        let lobes = (kind < style.two_lobes).then(|| {
            // Two balls are long already.
            aspect = (aspect / 1.6).max(1.0);
            [[neck * head * 0.95, 1.0], [-(neck + 0.1) * head, head]]
                .map(|[centre, radius]| [centre, radius * radius - centre * centre])
        });
        let is_top = lobes.is_none() && 1.0 - kind <= style.equator;
        if is_top {
            aspect = style.min_aspect;
        }
        let middle = 1.0 + (aspect - 1.0) * random.between(0.0, 0.45);
        let sides = Vec3::new(aspect, if is_top { aspect } else { middle }, 1.0);
        let calm = if is_top {
            0.4
        } else if lobes.is_some() {
            0.7
        } else {
            1.0
        };

        let waves = [0.3, 0.42, 0.55, 0.7, 0.9].map(|turns: f32| {
            let height = style.lumps * calm * 0.06 / turns * random.between(0.5, 1.0);
            (direction(random) * turns, random.unit(), height)
        });
        let body = Self {
            stretch: turn * Mat3::from_diagonal(sides) * axes.transpose(),
            long_axis: axes.x_axis,
            lobes,
            pole: if is_top { axes.z_axis } else { Vec3::ZERO },
            waves,
            cuts: [Vec3::ZERO; MAX_CUTS],
            cut_count: 0,
            bevel: 0.02 + 0.4 * (1.0 - style.sharpness) * (1.0 - style.sharpness),
        };

        let (spin, count) = (rotation(random), style.cuts as usize);
        let mut cuts = body.cuts;
        for first in (0..count).step_by(LANES) {
            let even = transform(&spin, spiral(ramp(simd) + first as f32, count as f32));
            let stray = Lanes3([random.noise(simd), random.noise(simd), random.noise(simd)]);
            let normal =
                (even + stray * f32x8::splat(simd, (0.8 / (count as f32).sqrt()).min(0.3))).normalize();
            let depth = (random.units(simd) * 0.8 + 0.2) * (style.cut_depth * calm);
            let planes = normal * (body.support(normal) * (-depth + 1.0)).recip();
            for lane in 0..LANES {
                cuts[first + lane] = planes.lane(lane);
            }
        }
        Self { cuts, cut_count: count, ..body }
    }

    /// About how far the uncut ball reaches along unit vectors.
    #[inline(always)]
    fn support<S: Simd>(&self, normals: Lanes3<S>) -> f32x8<S> {
        let Some([[a, a_rest], [b, b_rest]]) = self.lobes else {
            return f32x8::splat(normals.0[0].simd, 1.0);
        };
        let x = along(normals, self.long_axis);
        (x * a + (a_rest + a * a).sqrt()).max(x * b + (b_rest + b * b).sqrt())
    }

    /// For unit vectors: the ball's radius there, and how far that stands out of the rock around it.
    #[inline(always)]
    pub fn radius<S: Simd>(&self, directions: Lanes3<S>) -> [f32x8<S>; 2] {
        let simd = directions.0[0].simd;
        let (mut radius, mut relief) = (f32x8::splat(simd, 1.0), f32x8::splat(simd, 0.0));
        if let Some([[a, a_rest], [b, b_rest]]) = self.lobes {
            let x = along(directions, self.long_axis);
            let (a, b) = (x * a, x * b);
            let (a, b) = (a + (a * a + a_rest).sqrt(), b + (b * b + b_rest).sqrt());
            let filled = fillet((a - b).abs(), 0.7);
            (radius, relief) = (a.max(b) + filled, filled * -1.2);
        } else if self.pole != Vec3::ZERO {
            let height = along(directions, self.pole);
            let square = height * height;
            radius = ((square + 0.004).sqrt() * 0.62 - square * 0.52 + 0.88).recip();
        }
        let mut swell = f32x8::splat(simd, 1.0);
        for &(turns, phase, height) in &self.waves {
            let phase = along(directions, turns) + phase;
            let phase = phase - (phase + ROUNDER - ROUNDER);
            swell += phase * (phase.abs() * (-16.0 * height) + 8.0 * height);
        }
        // A plane is linear in the reciprocal of the radius. The nearest surface wins, and blends with the next.
        let (mut first, mut second) = ((radius * swell).recip(), f32x8::splat(simd, 0.0));
        for &cut in &self.cuts[..self.cut_count] {
            let nearness = along(directions, cut);
            (first, second) = (first.max(nearness), second.max(first.min(nearness)));
        }
        let gap = first - second;
        let edge = (gap * -8.0 + 1.0).max(0.0);
        [(first + fillet(gap, self.bevel)).recip(), relief + edge * edge * (0.004 / self.bevel).min(0.2)]
    }
}
