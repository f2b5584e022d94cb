//! A flight's positions at equal times.
//!
//! Eight lanes of P and Q move on by d ticks with P(n + d) = P(d) + e^−λd·P(n) and
//! Q(n + d) = Q(n) + Q(d) + P(n)·P(d). No term cancels, so `f32` is enough.

use super::engine::{Motion, Physics};
use super::flight::{Flight, to_floats};
use super::model::Model;
use crate::error::Result;
use crate::math::simd::*;
use glam::Vec3;
use std::mem::MaybeUninit;

/// P and Q are found anew after this many points, before their rounding adds up.
const RUN: usize = 8 * LANES;
/// The heaviest damping in one step for which the series for its sag holds.
const MAX_STEP_RATE: f64 = 0.2;

/// Fills two or more positions of a flight with no forces. The usual flight needs only part of a [`Model`], so it never stores one.
#[inline(always)]
pub fn sample(physics: Physics, launch: Motion, duration: f64, points: &mut [MaybeUninit<Vec3>]) -> Result {
    if physics.is_far_below_cap(launch.velocity, duration)
        && fill_in_lanes(&Model::new(physics), &launch, duration, points)
    {
        return Ok(());
    }
    sample_any_flight(&Model::new(physics), launch, duration, points)
}

pub fn sample_any_flight(
    model: &Model,
    launch: Motion,
    duration: f64,
    points: &mut [MaybeUninit<Vec3>],
) -> Result {
    let mut flight = Flight::new(model, launch, duration);
    if !(flight.free && fill_in_lanes(model, &flight.launch, duration, points)) {
        let gaps = (points.len() - 1) as f64;
        for (index, point) in points.iter_mut().enumerate() {
            point.write(to_floats(flight.position(duration * (index as f64 / gaps))?)?);
        }
    }
    Ok(())
}

/// For a flight below the cap. Declines one whose numbers would strain an `f32`.
#[inline(always)]
fn fill_in_lanes(model: &Model, launch: &Motion, duration: f64, points: &mut [MaybeUninit<Vec3>]) -> bool {
    let (formula, gravity) = (&model.formula, model.physics.gravity);
    let (ticks, stepped) = (duration / formula.tick, formula.first_step.is_some());
    let size = (launch.position.abs() + launch.velocity.abs() + gravity.abs()).element_sum();
    let moderate = (1e-3..1e6).contains(&ticks) && (1e-9..1e15).contains(&size) && points.len() < 1 << 24;
    if !moderate || formula.rate * ticks > 256.0 || (stepped && formula.rate > MAX_STEP_RATE) {
        return false;
    }
    let sampler = Sampler {
        start: launch.position.as_vec3(),
        velocity: (launch.velocity * formula.drift).as_vec3(),
        gravity: gravity.as_vec3(),
        fall: formula.fall as f32,
        lead: formula.lead as f32,
        rate: if formula.rate > 1e-12 { formula.rate as f32 } else { 0.0 },
        stride: ticks as f32 / (points.len() - 1) as i32 as f32,
        stepped,
    };
    sampler.fill(points);
    true
}

/// A free flight in `f32`, with the names of [`Formula`](super::formula::Formula).
#[derive(Clone, Copy)]
struct Sampler {
    start: Vec3,
    /// Times the formula's drift.
    velocity: Vec3,
    gravity: Vec3,
    fall: f32,
    lead: f32,
    rate: f32,
    /// Ticks from one point to the next.
    stride: f32,
    stepped: bool,
}

impl Sampler {
    fn fill(&self, points: &mut [MaybeUninit<Vec3>]) {
        with_simd!(simd => self.fill_with(simd, points));
        points[0].write(self.start);
    }

    #[inline(always)]
    fn fill_with<S: Simd>(self, simd: S, points: &mut [MaybeUninit<Vec3>]) {
        let Self { start, velocity, gravity, fall, lead, rate, stride, stepped } = self;
        // At a share s of a step, the chord's Q is above the curve's by e^−λn·s·(1 − s) times this quadratic in s.
        let sag = match stepped {
            true => [
                0.5 - rate * (1.0 / 6.0 - rate * (1.0 / 24.0)),
                rate * (1.0 / 3.0 - rate * 0.125),
                rate * rate * 0.125,
            ],
            false => [0.0; 3],
        };
        let leap = LANES as f32 * stride;
        let [p_on, q_on] = sums(f32x8::splat(simd, leap), leap, rate);
        let (kept_on, drop_on, drop_by_p) = (p_on * -rate + 1.0, q_on * fall + leap * lead, p_on * fall);
        let (mut index, mut furthest) = (ramp(simd), leap);
        for run in points.chunks_mut(RUN) {
            let [mut p, q] = sums(index * stride, furthest, rate);
            let mut drop = q * fall + index * (stride * lead);
            for slots in run.chunks_mut(LANES) {
                let n = index * stride;
                let (share, kept) = (n - n.to_int::<i32x8<S>>().to_float::<f32x8<S>>(), p * -rate + 1.0);
                let above = (share - share * share) * ((share * sag[2] + sag[1]) * share + sag[0]) * kept;
                let (carry, fallen) = (p - above * rate, drop + above * fall);
                (p, drop, index) =
                    (p * kept_on + p_on, drop + (drop_on + p * drop_by_p), index + LANES as f32);
                let x = carry * velocity.x + (fallen * gravity.x + start.x);
                let y = carry * velocity.y + (fallen * gravity.y + start.y);
                let z = carry * velocity.z + (fallen * gravity.z + start.z);
                write_points([x, y, z], slots);
            }
            furthest += RUN as f32 * stride;
        }
    }
}

/// P and Q at ticks up to `last`: a series at a fraction of the time, which is then doubled back.
#[inline(always)]
fn sums<S: Simd>(mut n: f32x8<S>, last: f32, rate: f32) -> [f32x8<S>; 2] {
    let (mut doublings, mut reach) = (0, last * rate);
    while reach > 0.5 {
        (doublings, reach, n) = (doublings + 1, reach * 0.5, n * 0.5);
    }
    let x = n * rate;
    let xx = x * x;
    // The last weight also stands in for the terms after it.
    let e2 = ((x * (-1.0 / 6.0) + 0.5) + xx * (x * (-1.0 / 120.0) + 1.0 / 24.0))
        + (xx * xx) * ((x * (-1.0 / 5040.0) + 1.0 / 720.0) + xx * (1.0 / 42_400.0));
    let (mut p, mut q) = (n - (n * x) * e2, (n * n) * e2);
    for _ in 0..doublings {
        let square = p * p;
        (p, q) = ((p + p) - square * rate, (q + q) + square);
    }
    [p, q]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sums_in_lanes_match_their_closed_form() {
        for rate in [1e-4, 0.01, 0.2, 3.0] {
            let [p, q] =
                with_simd!(simd => sums((ramp(simd) + 1.0) * 6.0, 48.0, rate).map(|lanes| lanes.to_array()));
            for lane in 0..LANES {
                let (n, rate) = (6.0 * (lane + 1) as f64, f64::from(rate));
                let true_p = -libm::expm1(-rate * n) / rate;
                assert!((f64::from(p[lane]) / true_p - 1.0).abs() < 1e-6, "{rate} {n}");
                assert!((f64::from(q[lane]) * rate / (n - true_p) - 1.0).abs() < 1e-6, "{rate} {n}");
            }
        }
    }
}
