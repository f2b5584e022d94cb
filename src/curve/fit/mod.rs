//! Few smooth segments that pass near a row of points.
//!
//! The row is cut at its corners. Each run is halved until its parts fit one cubic each. Then stretches of those are fitted
//! again with fewer segments, whose knots may leave the points and slide along them, for as long as that succeeds.

mod corners;
mod hinge;
mod row;
mod run;
mod solver;
mod spline;

use super::Cubic;
use super::path::{Handles, Knot};
use crate::error::Result;
use crate::memory::{collect, push};
use glam::DVec3;
use row::{Row, heading};
use run::Run;
use spline::{Joint, Sample, Spline};

pub use corners::find as find_corners;

pub const MAX_POINTS: usize = 1_000_000;

/// The search for fewer segments measures no more samples than this. A row of over 60,000 points may so get more knots.
const MAX_WORK: usize = 25_000_000;

pub struct Fit<'a> {
    /// One or more, and none repeated in a row. A closed row's first isn't repeated at its end.
    pub points: &'a [DVec3],
    pub is_closed: bool,
    pub tolerance: f64,
    /// The indices of the corners, in order.
    pub corners: &'a [usize],
    /// The lines between the points are part of the shape, so the curve must not bulge out from them.
    pub follows_chords: bool,
}

impl Fit<'_> {
    /// The knots, each with the index of a point near it. A closed path's first comes again at the end.
    pub fn knots(&self) -> Result<Vec<(Knot, usize)>> {
        let count = self.points.len();
        let last = if self.is_closed { count } else { count - 1 };
        let seam = (self.is_closed && self.corners.first() != Some(&0)).then(|| {
            heading(
                &Row { points: self.points, is_closed: true }.around(0, self.corners),
                10.0 * self.tolerance,
            )
        });
        // Knots leave as floats.
        let size = self.points.iter().fold(0.0, |most: f64, point| most.max(point.abs().max_element()));
        let tolerance = (self.tolerance - 3e-7 * size).max(0.5 * self.tolerance) * 0.999;
        let (mut knots, mut first) = (collect([(Knot::at(self.points[0], Handles::Aligned), 0)])?, 0);
        let mut work = 2_000_000;
        for end in self.corners.iter().copied().filter(|&corner| 0 < corner && corner < last).chain([last]) {
            let samples = collect(
                (first..=end.max(first + 1)).map(|number| Sample::new(self.points[number % count], number)),
            )?;
            let directions = [seam.filter(|_| first == 0), seam.filter(|_| end == last)];
            work += (MAX_WORK / count).min(400) as u64 * samples.len() as u64;
            let mut run = Run {
                samples,
                joints: Vec::new(),
                directions,
                tolerance,
                follows_chords: self.follows_chords,
                work: &mut work,
            };
            run.fit()?;
            let start = knots.len() - 1;
            knots[start].0.handle_out = run.joints[0].handle(1);
            knots[start].0.handles = if first > 0 || (self.is_closed && seam.is_none()) {
                Handles::Free
            } else {
                Handles::Aligned
            };
            for (index, joint) in run.joints.iter().enumerate().skip(1) {
                let handle_out = if index + 1 < run.joints.len() { joint.handle(1) } else { DVec3::ZERO };
                let knot = Knot {
                    handle_in: joint.handle(0),
                    handle_out,
                    ..Knot::at(joint.position, Handles::Aligned)
                };
                push(
                    &mut knots,
                    (knot, run.samples[joint.first.min(run.samples.len() - 1)].number.min(last)),
                )?;
            }
            first = end;
        }
        Ok(knots)
    }
}

/// The out and in handles of the cubic that is nearest to two, and has their outer ends and directions.
pub fn merged_handles(cubics: [Cubic; 2]) -> (DVec3, DVec3) {
    let ([first, _, arriving], [leaving, _, last]) = (cubics[0].legs(), cubics[1].legs());
    let lengths = cubics.map(|cubic| cubic.length());
    if lengths.contains(&0.0) {
        let [first, _, last] = cubics[usize::from(lengths[0] == 0.0)].legs();
        return (first, -last);
    }
    let length = lengths[0] + lengths[1];
    // If the two came from one by a split, the first guess is that one.
    let split = (arriving.length() / (arriving.length() + leaving.length())).clamp(1e-9, 1.0 - 1e-9);
    let share = lengths[0] / length;
    let undone = |t: f64| (t, [first.length() / t, last.length() / (1.0 - t)]);
    let guesses = [undone(if split.is_nan() { share } else { split }), (share, [length / 3.0; 2])];
    let fits = guesses.map(|(t, handles)| {
        let mut samples: [Sample; 64] = std::array::from_fn(|number| {
            let (half, within) = (number / 32, ((number % 32) as f64 + 0.5) / 32.0);
            let at = if half == 0 { t * within } else { t + (1.0 - t) * within };
            Sample { at, ..Sample::new(cubics[half].position(within), number) }
        });
        let joint = |end: usize| Joint {
            position: cubics[end].0[3 * end],
            direction: cubics[end].tangent(end as f64),
            lengths: [handles[end]; 2],
            first: 0,
        };
        let mut spline = Spline { joints: [0, 1].map(joint).into_iter().collect(), turning_ends: [false; 2] };
        (solver::improve(&mut spline, &mut samples, 1, 1e-7 * length, &mut { u64::MAX }).cost, spline)
    });
    let best = &fits[usize::from(fits[1].0 < fits[0].0)].1.joints;
    (best[0].handle(1), best[1].handle(0))
}
