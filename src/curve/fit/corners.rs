//! Tells the corners of a row of points from its bends and its noise.
//!
//! Round a point, each side is fitted with a parabola. At a corner their directions differ, and in a bend they don't. The
//! reach of the fit grows until the noise can't explain what it shows.

use super::hinge::{Hinge, hinge};
use super::row::{Around, Row, chords, walk};
use crate::error::Result;
use crate::memory::{collect, push, reserved};
use glam::DVec3;

/// The least turn that is a corner: 25°.
const MIN_TURN: f64 = 0.436;
/// In tolerances: how far apart two corners must be.
const REACH: f64 = 6.0;

/// The indices of the corners, in order. One that falls between two points is added to them, and one on a shaky point is
/// moved, by less than the tolerance, to where its legs meet.
pub fn find(points: &mut Vec<DVec3>, is_closed: bool, tolerance: f64) -> Result<Vec<usize>> {
    let noise = noise(points, tolerance)?;
    *points = Search { row: Row { points, is_closed }, tolerance, noise }.with_tips()?;
    let search = Search { row: Row { points, is_closed }, tolerance, noise };
    let mut found = search.candidates()?;
    // A corner spoils the fits beside it. So each is tried again, with only the points up to the sharper ones.
    let all = collect(found.iter().copied())?;
    found.retain(|&(index, own)| {
        let is_sharper = |it: &&(usize, Hinge)| (it.1.turn, it.0) > (own.turn, index);
        let at = all.partition_point(|it| it.0 < index);
        let mut others = [1, all.len() - 1]
            .map(|by| all.get((at + by) % all.len()).filter(is_sharper).map_or(index, |it| it.0));
        others.sort_unstable();
        search.corner_near(index, [0; 2], &others).is_some()
    });
    // A closed row that starts this near to a corner starts at it.
    let is_first = |index: usize| {
        let mut between = if 2 * index < points.len() { 0..index + 1 } else { index..points.len() };
        is_closed
            && between.all(|it| points[it].distance(points[0]) <= 2.0 * tolerance)
            && points[index].distance(points[0]) <= tolerance
    };
    found.iter_mut().filter(|it| is_first(it.0)).for_each(|it| it.0 = 0);
    found.sort_unstable_by_key(|it| it.0);
    found.dedup_by_key(|it| it.0);
    for &(index, Hinge { position, .. }) in found.iter().filter(|it| it.0 > 0) {
        let shift = (position - points[index]).clamp_length_max((2.0 * noise).min(0.7 * tolerance));
        points[index] += shift;
    }
    collect(found.iter().map(|it| it.0))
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

struct Search<'a> {
    row: Row<'a>,
    tolerance: f64,
    noise: f64,
}

impl Search<'_> {
    fn with_tips(&self) -> Result<Vec<DVec3>> {
        let mut points = reserved(self.row.points.len())?;
        for (index, &point) in self.row.points.iter().enumerate() {
            push(&mut points, point)?;
            self.tip(&self.row.around(index, &[])).map_or(Ok(()), |tip| push(&mut points, tip))?;
        }
        Ok(points)
    }

    /// Where two smooth legs meet, if the step after a point cuts the corner between them.
    fn tip(&self, point: Around) -> Option<DVec3> {
        let (from, to) = (point(0)?, point(1)?);
        let leg = |[a, b, c]: [isize; 3]| {
            let (far, near) = ((point(b)? - point(a)?).try_normalize()?, point(c)? - point(b)?);
            let (way, step) = (near.try_normalize()?, near.length());
            Some(((way + (way - far) * 0.75).normalize(), way.distance(far), step))
        };
        let (before, after) = (leg([-2, -1, 0])?, leg([3, 2, 1])?);
        let (turn, step, cosine) =
            (before.0.distance(-after.0), before.2.min(after.2), before.0.dot(after.0));
        if turn < MIN_TURN.max(8.0 * before.1.max(after.1))
            || step < (20.0 * self.noise).max(0.5 * self.tolerance)
        {
            return None;
        }
        let [first, second] = [before.0, after.0].map(|way| (to - from).dot(way));
        let reaches =
            [first - cosine * second, cosine * first - second].map(|it| it / (1.0 - cosine * cosine));
        let tips = [from + before.0 * reaches[0], to + after.0 * reaches[1]];
        let is_between = reaches[0].min(reaches[1]) > 0.02 * step && reaches[0] + reaches[1] < 1.5 * step;
        (is_between && tips[0].distance(tips[1]) < 0.1 * step).then(|| tips[0].midpoint(tips[1]))
    }

    /// In order.
    fn candidates(&self) -> Result<Vec<(usize, Hinge)>> {
        let (points, reach) = (self.row.points, REACH * self.tolerance);
        let turns = collect((0..points.len()).map(|index| {
            let chords = chords(&self.row.around(index, &[]), reach);
            let is_clear = chords.iter().all(|chord| chord.length() >= 0.5 * reach);
            if is_clear { chords[0].normalize().distance(chords[1].normalize()) } else { 0.0 }
        }))?;
        let mut found = Vec::new();
        for index in (0..points.len()).filter(|&index| turns[index] > 0.6 * MIN_TURN) {
            // A point is a candidate if the row turns more there than anywhere close by.
            let close = [-1, 1].map(|side| walk(&self.row.around(index, &[]), side, reach, 1) - 1);
            let is_sharper =
                |offset: isize| (turns[self.row.index(index, offset)], offset) > (turns[index], 0);
            let most = close[0].max(close[1]);
            if (1..=most).any(|by| (by <= close[0] && is_sharper(-by)) || (by <= close[1] && is_sharper(by)))
            {
                continue;
            }
            self.corner_near(index, close, &[]).map_or(Ok(()), |corner| push(&mut found, corner))?;
        }
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.doubt.total_cmp(&b.1.doubt)));
        found.dedup_by_key(|it| it.0);
        Ok(found)
    }

    /// The corner within `close` points of one, if there is one. The fits stop at `others`.
    fn corner_near(&self, index: usize, close: [isize; 2], others: &[usize]) -> Option<(usize, Hinge)> {
        let fit = |doublings: i32| {
            let (point, reach) = (self.row.around(index, others), f64::from(4 << doublings) * self.tolerance);
            let counts = [-1, 1].map(|side| walk(&point, side, reach, 2 << doublings));
            // The corner is the point at which the parabolas fit best.
            let near = [0, 1].map(|side| (close[side] / 2).min(counts[side] / 3));
            let offsets = (-near[0]..=near[1]).filter(|offset| offset % (1 + near[0].max(near[1]) / 8) == 0);
            let hinges = offsets.filter_map(|offset| {
                let (at, counts) = (self.row.index(index, offset), [counts[0] + offset, counts[1] - offset]);
                Some((at, hinge(&self.row.around(at, others), counts, self.noise)?))
            });
            hinges.min_by(|a, b| a.1.misfit.total_cmp(&b.1.misfit))
        };
        for doublings in 0..4 {
            let found @ (_, best) = fit(doublings)?;
            // Legs that are too long to be parabolas may seem to meet at an angle.
            let is_bent = best.misfit.sqrt() > (1.5 * self.noise).max(0.5 * self.tolerance);
            if doublings > 0 && is_bent && best.turn < 12.0 * best.doubt {
                break;
            }
            // What noise makes is gone from a wider fit, which is no worse for that.
            let is_noise = |(_, wider): (usize, Hinge)| {
                wider.turn < (0.6 * best.turn).max(MIN_TURN) && wider.misfit < 9.0 * self.noise * self.noise
            };
            if best.turn > (MIN_TURN + 2.0 * best.doubt).max(4.5 * best.doubt)
                && !fit(doublings + 1).is_some_and(is_noise)
            {
                return Some(found);
            }
            if best.doubt < 0.08 {
                break;
            }
        }
        None
    }
}
