//! Moves a spline's knots and handles until it is near its samples.
//!
//! It is the Levenberg-Marquardt method, on each sample's distance across the curve. So a sample doesn't hold the curve back
//! along its length, and knots slide to where they are needed. Samples near the tolerance count for much more than the rest.

use super::spline::{Joint, MAX_SEGMENTS, Sample, Spline};
use crate::math::banded::Banded;
use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

/// Each joint's position, its turn, and the lengths of its handles. All are lengths.
const EACH: usize = 8;
const UNKNOWNS: usize = EACH * (MAX_SEGMENTS + 1);
const MAX_ROUNDS: u32 = 40;
/// Beyond this share of the tolerance, an error has this much more weight.
const NEAR_LIMIT: f64 = 0.85;
const PENALTY: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Score {
    pub cost: f64,
    pub fits: bool,
}

/// For one segment: the sums that make the normal equations for its four control points.
#[derive(Clone, Copy)]
struct Sums {
    /// The weights, and the weighted tangents' outer products, of each pair.
    weights: [[f64; 4]; 4],
    along: [[DMat3; 4]; 4],
    pulls: [DVec3; 4],
}

type AllSums = ArrayVec<Sums, MAX_SEGMENTS>;

/// Uses every `stride`th sample. Leaves the best spline that it found, with the samples' places on it.
pub fn improve(
    spline: &mut Spline,
    samples: &mut [Sample],
    stride: usize,
    tolerance: f64,
    work: &mut u64,
) -> Score {
    let per_segment = (samples.len().div_ceil(stride) as f64 / spline.segments() as f64).max(1.0);
    let mut sums = AllSums::new();
    let mut best = measure(spline, samples, stride, tolerance, &mut sums);
    let mut system = System::new(spline, &sums);
    let (mut damping, mut idle, mut is_stale) = (1e-3, 0, false);
    for _ in 0..MAX_ROUNDS {
        *work = work.saturating_sub((samples.len() / stride + 100 * spline.segments()) as u64);
        let Some(next) = system.step(spline, damping * per_segment) else { break };
        let score = measure(&next, samples, stride, tolerance, &mut sums);
        is_stale = !(score.cost < best.cost && (score.fits || !best.fits));
        // Sliding gains little until the damping has come down.
        let is_gain = score.cost < 0.97 * best.cost && !(best.fits && score.cost > 0.7 * best.cost);
        idle = if is_gain { 0 } else { idle + 1 };
        if is_stale {
            damping *= 6.0;
        } else {
            (best, damping, *spline) = (score, (damping / 8.0).max(1e-12), next);
            system = System::new(spline, &sums);
        }
        if idle >= if best.fits { 1 } else { 5 } {
            break;
        }
    }
    if is_stale { measure(spline, samples, stride, tolerance, &mut sums) } else { best }
}

/// Moves each sample's place to the nearest one around it.
fn measure(
    spline: &Spline,
    samples: &mut [Sample],
    stride: usize,
    tolerance: f64,
    sums: &mut AllSums,
) -> Score {
    let count = spline.segments();
    let cubics: ArrayVec<_, MAX_SEGMENTS> =
        (0..count).map(|it| (spline.joints[it].position, spline.cubic(it).terms())).collect();
    sums.clear();
    sums.extend((0..count).map(|_| Sums {
        weights: [[0.0; 4]; 4],
        along: [[DMat3::ZERO; 4]; 4],
        pulls: [DVec3::ZERO; 4],
    }));
    let (mut cost, mut worst) = (0.0, 0f64);
    for sample in samples.iter_mut().step_by(stride) {
        let (mut segment, mut t) = spline.locate(sample.at);
        let (mut gap, mut velocity) = (DVec3::ZERO, DVec3::X);
        for round in 0..10 {
            let (start, [a, b, c]) = cubics[segment];
            (gap, velocity) =
                (sample.point - start - ((c * t + b) * t + a) * t, (c * (3.0 * t) + b * 2.0) * t + a);
            let (ahead, square) = (gap.dot(velocity), velocity.length_squared());
            let near = 1e-3 * gap.length_squared().min(tolerance * tolerance) + 1e-6 * tolerance * tolerance;
            if ahead * ahead <= near * square || round == 9 {
                break;
            }
            let curving = (square - gap.dot(c * (6.0 * t) + b * 2.0)).max(0.5 * square);
            match (t, ahead > 0.0) {
                (1.0, true) if segment + 1 < count => (segment, t) = (segment + 1, 0.0),
                (0.0, false) if segment > 0 => (segment, t) = (segment - 1, 1.0),
                (1.0, true) | (0.0, false) => break,
                _ => t = (t + (ahead / curving).clamp(-0.3, 0.3)).clamp(0.0, 1.0),
            }
        }
        sample.at = segment as f64 + t;
        let (error, tangent) = (gap.length(), velocity.normalize_or_zero());
        let excess = (error - NEAR_LIMIT * tolerance).max(0.0);
        (cost, worst) = (cost + error * error + PENALTY * excess * excess, worst.max(error));
        let (weight, pull) =
            if excess > 0.0 { (1.0 + PENALTY, 1.0 + PENALTY * excess / error) } else { (1.0, 1.0) };
        let (s, sums) = (1.0 - t, &mut sums[segment]);
        let (basis, along) = ([s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t], outer(tangent));
        for row in 0..4 {
            sums.pulls[row] += gap * (pull * basis[row]);
            for column in 0..=row {
                let weight = weight * basis[row] * basis[column];
                sums.weights[row][column] += weight;
                sums.along[row][column] += along * weight;
            }
        }
    }
    Score { cost, fits: worst <= tolerance }
}

#[inline]
fn outer(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

struct System {
    matrix: Banded<UNKNOWNS, { 2 * EACH }>,
    pulls: [f64; UNKNOWNS],
}

/// A turn is measured this far from its joint.
fn arm(joint: &Joint) -> f64 {
    joint.lengths[0].max(joint.lengths[1]).max(f64::MIN_POSITIVE)
}

impl System {
    fn new(spline: &Spline, all: &AllSums) -> Self {
        let mut system = Self { matrix: Banded::new(EACH * spline.joints.len()), pulls: [0.0; _] };
        for (segment, sums) in all.iter().enumerate() {
            // Each unknown that is free, and how it moves the joint's own control point and its handle's.
            let mut unknowns = ArrayVec::<(usize, [usize; 2], [DVec3; 2]), 14>::new();
            for (end, points) in [[0, 1], [3, 2]].into_iter().enumerate() {
                let (index, side) = (segment + end, 1 - end);
                let (joint, first, sign) =
                    (&spline.joints[index], EACH * index, if side == 1 { 1.0 } else { -1.0 });
                let is_inner = 0 < index && index < spline.segments();
                if is_inner {
                    unknowns.extend((0..3).map(|axis| (first + axis, points, [DVec3::AXES[axis]; 2])));
                }
                if is_inner || spline.turning_ends[end] {
                    let turn = |axis: usize| {
                        DVec3::AXES[axis].reject_from_normalized(joint.direction)
                            * (sign * joint.lengths[side] / arm(joint))
                    };
                    unknowns.extend((0..3).map(|axis| (first + 3 + axis, points, [DVec3::ZERO, turn(axis)])));
                }
                unknowns.push((first + 6 + side, points, [DVec3::ZERO, joint.direction * sign]));
            }
            for (number, &(row, points, moves)) in unknowns.iter().enumerate() {
                system.pulls[row] +=
                    sums.pulls[points[0]].dot(moves[0]) + sums.pulls[points[1]].dot(moves[1]);
                let forces: [DVec3; 4] = std::array::from_fn(|other| {
                    let force = |which: usize| {
                        let (high, low) = (points[which].max(other), points[which].min(other));
                        moves[which] * sums.weights[high][low] - sums.along[high][low] * moves[which]
                    };
                    force(0) + force(1)
                });
                for &(column, points, moves) in &unknowns[..=number] {
                    system.matrix.add(
                        row,
                        column,
                        forces[points[0]].dot(moves[0]) + forces[points[1]].dot(moves[1]),
                    );
                }
            }
        }
        system
    }

    fn step(&self, spline: &Spline, damping: f64) -> Option<Spline> {
        let (mut matrix, mut steps, mut next) = (self.matrix.clone(), self.pulls, spline.clone());
        (0..EACH * spline.joints.len()).for_each(|row| matrix.add(row, row, damping));
        matrix.factor()?.solve(&mut steps);
        for (joint, step) in next.joints.iter_mut().zip(steps.chunks(EACH)) {
            joint.position += DVec3::from_slice(step);
            if step[3..6] != [0.0; 3] {
                joint.direction =
                    (joint.direction + DVec3::from_slice(&step[3..]) / arm(joint)).try_normalize()?;
            }
            joint.lengths = [joint.lengths[0] + step[6], joint.lengths[1] + step[7]];
        }
        // A short handle makes a hook, or a corner in all but name.
        for segment in 0..next.segments() {
            let least = 0.05 * next.joints[segment].position.distance(next.joints[segment + 1].position);
            for (joint, side) in [(segment, 1), (segment + 1, 0)] {
                next.joints[joint].lengths[side] = next.joints[joint].lengths[side].max(least);
            }
        }
        Some(next)
    }
}
