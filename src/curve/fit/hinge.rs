//! Two parabolas that meet, fitted to the points on the two sides of one.

use super::row::Around;
use crate::math::banded::Banded;
use arrayvec::ArrayVec;
use glam::DVec3;

/// The most points that are used on each side.
const MAX_USED: usize = 32;

#[derive(Clone, Copy)]
pub struct Hinge {
    /// Where the parabolas meet.
    pub position: DVec3,
    pub turn: f64,
    /// The standard error of the turn, and the mean square of what the fit leaves.
    pub doubt: f64,
    pub misfit: f64,
}

/// Fits `counts` points before and after. `noise` is the standard error of a point.
pub fn hinge(point: Around, counts: [isize; 2], noise: f64) -> Option<Hinge> {
    let (centre, mut used) = (point(0)?, ArrayVec::<(DVec3, usize), { 2 * MAX_USED + 1 }>::new());
    used.push((DVec3::ZERO, 0));
    for (side, count) in counts.into_iter().enumerate() {
        let offsets = (1..=count).rev().step_by((count as usize).div_ceil(MAX_USED).max(1));
        used.extend(offsets.filter_map(|offset| Some((point([-offset, offset][side])? - centre, side))));
    }
    let size = used.iter().fold(f64::MIN_POSITIVE, |most, it| most.max(it.0.length()));
    let terms = |&(offset, side): &(DVec3, usize)| {
        let (mut terms, s) = ([1.0, 0.0, 0.0, 0.0, 0.0], offset.length() / size);
        (terms[1 + side], terms[3 + side]) = ([-s, s][side], s * s);
        terms
    };
    let (mut matrix, mut sums) = (Banded::<5, 5>::new(5), [[0.0; 5]; 3]);
    for it in &used {
        let terms = terms(it);
        for row in 0..5 {
            (0..=row).for_each(|column| matrix.add(row, column, terms[row] * terms[column]));
            (0..3).for_each(|axis| sums[axis][row] += terms[row] * it.0[axis] / size);
        }
    }
    // A side with one point is a line.
    (0..2).for_each(|side| matrix.add(3 + side, 3 + side, if counts[side] < 2 { 1.0 } else { 1e-12 }));
    let (factor, mut jump) = (matrix.factor()?, [0.0, -1.0, 1.0, 0.0, 0.0]);
    sums.iter_mut().chain([&mut jump]).for_each(|values| factor.solve(values));
    let factors: [DVec3; 5] = std::array::from_fn(|term| sums.map(|axis| axis[term]).into());
    let left = |it: &(DVec3, usize)| {
        terms(it).iter().zip(factors).fold(it.0 / size, |left, (term, factor)| left - factor * *term)
    };
    let misfit = used.iter().map(|it| left(it).length_squared()).sum::<f64>()
        / used.len().saturating_sub(5).max(1) as f64;
    let turn = libm::atan2(factors[1].cross(factors[2]).length(), factors[1].dot(factors[2]));
    let doubt = ((jump[2] - jump[1]) * misfit.max(noise * noise / (size * size))).sqrt();
    Some(Hinge { position: centre + factors[0] * size, turn, doubt, misfit: misfit * size * size })
}
