//! Tells the corners of a row of points from its bends and its noise.
//!
//! Round a point, each side is fitted with a parabola. At a corner their directions differ, and in a bend they don't. The
//! reach of the fit grows until the noise can't explain what it shows.

use crate::error::Result;
use crate::math::banded::Banded;
use crate::memory::{collect, push};
use arrayvec::ArrayVec;
use glam::DVec3;

/// The least turn that is a corner: 25°.
const MIN_TURN: f64 = 0.436;
/// The most points that are looked at on each side, and that a fit uses.
const MAX_WALK: isize = 4096;
const MAX_USED: usize = 32;

/// The points round one, by how far after it they come.
type Around<'a> = &'a dyn Fn(isize) -> Option<DVec3>;

fn around(points: &[DVec3], index: usize, is_closed: bool) -> impl Fn(isize) -> Option<DVec3> {
    move |offset| match is_closed {
        true if 2 * offset.unsigned_abs() > points.len() => None,
        true => Some(points[(index as isize + offset).rem_euclid(points.len() as isize) as usize]),
        false => points.get(index.checked_add_signed(offset)?).copied(),
    }
}

/// How many points on a side (−1 or 1) it takes to get `reach` away, with at least `least`. Fewer if the row ends.
fn walk(point: Around, side: isize, reach: f64, least: isize) -> isize {
    let centre = point(0).unwrap_or_default();
    let (mut count, mut step) = (0, 1);
    while count < MAX_WALK {
        let Some(next) = point(side * (count + step)) else {
            if step == 1 {
                break;
            } else {
                step = 1
            }
            continue;
        };
        count += step;
        if count >= least && next.distance(centre) >= reach {
            break;
        }
        step = 1 + count / 16;
    }
    count
}

/// From the point `reach` before one to it, and from it to the point `reach` after.
fn chords(point: Around, reach: f64) -> [DVec3; 2] {
    let [before, here, after] =
        [-1, 0, 1].map(|side| point(side * walk(point, side, reach, 1)).unwrap_or_default());
    [here - before, after - here]
}

/// The direction of the parabola through a point and those `reach` away.
pub fn heading(point: Around, reach: f64) -> DVec3 {
    let [before, after] = chords(point, reach);
    let along = before * after.length_squared() + after * before.length_squared();
    along.try_normalize().or(after.try_normalize()).unwrap_or(before.normalize_or(DVec3::X))
}

pub fn direction(points: &[DVec3], index: usize, is_closed: bool, tolerance: f64) -> DVec3 {
    heading(&around(points, index, is_closed), 10.0 * tolerance)
}

struct Hinge {
    turn: f64,
    /// The standard error of the turn, and the mean square of what the fit leaves.
    doubt: f64,
    misfit: f64,
}

/// `noise` is the standard error of a point.
fn hinge(point: Around, counts: [isize; 2], noise: f64) -> Option<Hinge> {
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
    Some(Hinge { turn, doubt, misfit: misfit * size * size })
}

/// The standard error of a point, from the fourth differences. A smooth row has almost none of those.
fn noise(points: &[DVec3], tolerance: f64) -> Result<f64> {
    let mut differences = collect(points.windows(5).map(|p| {
        let fourth = p[0] + p[4] - (p[1] + p[3]) * 4.0 + p[2] * 6.0;
        fourth.reject_from_normalized((p[4] - p[0]).normalize_or_zero()).length()
    }))?;
    let middle = differences.len() / 2;
    let median = if middle < 8 { 0.0 } else { *differences.select_nth_unstable_by(middle, f64::total_cmp).1 };
    Ok((median / (0.6745 * 70f64.sqrt())).min(0.5 * tolerance))
}

/// The indices of the corners, in order.
pub fn find(points: &[DVec3], is_closed: bool, tolerance: f64) -> Result<Vec<usize>> {
    let (reach, noise, count) = (6.0 * tolerance, noise(points, tolerance)?, points.len());
    let at = |index: usize, offset: isize| (index as isize + offset).rem_euclid(count as isize) as usize;
    let turns = collect((0..count).map(|index| {
        let chords = chords(&around(points, index, is_closed), reach);
        let is_clear = chords.iter().all(|chord| chord.length() >= 0.5 * reach);
        if is_clear { chords[0].normalize().distance(chords[1].normalize()) } else { 0.0 }
    }))?;
    let mut corners = Vec::new();
    for index in (0..count).filter(|&index| turns[index] > 0.6 * MIN_TURN) {
        let point = around(points, index, is_closed);
        // A point is a candidate if the row turns more there than anywhere close by.
        let close = [-1, 1].map(|side| walk(&point, side, reach, 1) - 1);
        let is_sharper = |offset: isize| (turns[at(index, offset)], offset) > (turns[index], 0);
        if (1..=close[0].max(close[1]))
            .any(|by| (by <= close[0] && is_sharper(-by)) || (by <= close[1] && is_sharper(by)))
        {
            continue;
        }
        for doublings in 0..4 {
            let counts =
                [-1, 1].map(|side| walk(&point, side, f64::from(4 << doublings) * tolerance, 2 << doublings));
            // The corner is the point near the candidate at which the parabolas fit best.
            let near = [0, 1].map(|side| (close[side] / 2).min(counts[side] / 3));
            let offsets = (-near[0]..=near[1]).filter(|offset| offset % (1 + near[0].max(near[1]) / 8) == 0);
            let hinges = offsets.filter_map(|offset| {
                let counts = [counts[0] + offset, counts[1] - offset];
                Some((
                    hinge(&around(points, at(index, offset), is_closed), counts, noise)?,
                    at(index, offset),
                ))
            });
            let Some((best, corner)) = hinges.min_by(|a, b| a.0.misfit.total_cmp(&b.0.misfit)) else { break };
            if best.turn > MIN_TURN.max(4.5 * best.doubt) {
                // A closed row that starts this near to a corner starts at it.
                let is_seam = is_closed
                    && points[corner].distance(points[0]) <= tolerance
                    && corner.min(count - corner) as isize <= close[0].max(close[1]);
                push(&mut corners, if is_seam { 0 } else { corner })?;
                break;
            }
            if best.doubt < 0.08 {
                break;
            }
        }
    }
    corners.sort_unstable();
    corners.dedup();
    Ok(corners)
}
