//! The segments of one run of points between two corners.

use super::row::heading;
use super::solver::improve;
use super::spline::{Joint, MAX_BULGE, MAX_SEGMENTS, Sample, Spline};
use crate::error::Result;
use crate::memory::{push, reserved};
use arrayvec::ArrayVec;
use glam::DVec3;

/// A spline is first tried on no more than this many samples for each segment.
const ENOUGH: usize = 48;
const MAX_PASSES: u32 = 16;
/// The solver finds only a fit that is near its first guess. So the last joint to go gets more guesses, in which the
/// others are moved on, and apart, by these shares of a segment.
const SKEWS: [[f64; 2]; 5] = [[0.0, 0.0], [0.35, 0.0], [-0.35, 0.0], [0.0, 0.45], [0.0, -0.45]];

pub struct Run<'a> {
    /// Two or more. Those of a segment are together, in the order in which it passes them.
    pub samples: Vec<Sample>,
    pub joints: Vec<Joint>,
    /// At the two ends, if they aren't free.
    pub directions: [Option<DVec3>; 2],
    pub tolerance: f64,
    pub follows_chords: bool,
    /// What is left for the search for fewer segments, in samples measured.
    pub work: &'a mut u64,
}

impl Run<'_> {
    pub fn fit(&mut self) -> Result {
        // Steps that are no longer than the noise would make the row seem too long.
        let mut anchor = self.samples[0];
        for sample in &mut self.samples {
            sample.along = anchor.along + sample.point.distance(anchor.point);
            if sample.along - anchor.along >= 3.0 * self.tolerance {
                anchor = *sample;
            }
        }
        let last = self.samples.len() - 1;
        // A run that is this short, between a corner and a closed path's start, has no direction of its own.
        if self.samples[last].along < 3.0 * self.tolerance {
            self.directions = [self.directions[0].or(self.directions[1]); 2];
        }
        let ends = [0, 1].map(|end| {
            let joint = self.joint_on(end * last);
            Joint { direction: self.directions[end].unwrap_or(joint.direction), ..joint }
        });
        push(&mut self.joints, ends[0])?;
        self.halve(ends[1])?;

        let (mut idle, mut is_bold) = (0, true);
        for pass in 0..MAX_PASSES {
            let before = self.joints.len();
            self.reduce(pass, is_bold)?;
            (idle, is_bold) =
                (if self.joints.len() < before { 0 } else { idle + 1 }, 5 * self.joints.len() < 4 * before);
            if idle == 2 || before <= MAX_SEGMENTS + 1 {
                break;
            }
        }
        Ok(())
    }

    fn joint_on(&self, first: usize) -> Joint {
        let point = |offset: isize| Some(self.samples.get(first.checked_add_signed(offset)?)?.point);
        Joint {
            position: self.samples[first].point,
            direction: heading(&point, 6.0 * self.tolerance),
            lengths: [0.0; 2],
            first,
        }
    }

    /// Adds joints on samples, up to and with `end`.
    fn halve(&mut self, end: Joint) -> Result {
        let (index, start) = (self.joints.len() - 1, self.joints[self.joints.len() - 1]);
        let (from, to) = (self.samples[start.first].along, self.samples[end.first].along);
        // Nothing is left to fit between two samples in a row, or in a pause.
        let is_near =
            |it: &Sample| [start, end].iter().any(|end| end.position.distance(it.point) <= self.tolerance);
        let is_done = end.first == start.first + 1
            || (start.position.distance(end.position) <= self.tolerance
                && self.samples[start.first..end.first].iter().all(is_near));
        let chord = end.position - start.position;
        let bulge = self.tolerance + if self.follows_chords { 0.0 } else { MAX_BULGE * chord.length() };
        let handle = |joint: Joint| match is_done {
            true => (chord.length() / 3.0).min(bulge / joint.direction.distance(chord.normalize_or_zero())),
            false => (to - from).max(chord.length()) / 3.0,
        };
        let joints = [
            Joint { lengths: [start.lengths[0], handle(start)], ..start },
            Joint { lengths: [handle(end), 0.0], ..end },
        ];
        let is_end = [index == 0, end.first + 1 == self.samples.len()];
        let turning_ends = [0, 1].map(|it| is_end[it] && self.directions[it].is_none());
        let mut spline = Spline { joints: joints.into_iter().collect(), turning_ends };
        for sample in &mut self.samples[start.first..end.first] {
            sample.at = ((sample.along - from) / (to - from).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        }
        if !is_done && !self.try_spline(&mut spline, &mut { u64::MAX }) {
            self.halve(self.joint_on(start.first.midpoint(end.first)))?;
            return self.halve(end);
        }
        self.joints[index] = spline.joints[0];
        push(&mut self.joints, spline.joints[1])
    }

    /// Fits a spline to the samples between its ends, from their places. If it succeeds, they are now its samples.
    fn try_spline(&mut self, spline: &mut Spline, work: &mut u64) -> bool {
        let (first, count) = (spline.joints[0].first, spline.segments());
        let samples = &mut self.samples[first..spline.joints[count].first];
        let stride = samples.len().div_ceil(ENOUGH * count).max(1);
        if stride > 1 {
            if !improve(spline, samples, stride, self.tolerance, work).fits {
                return false;
            }
            for index in (0..samples.len()).filter(|index| index % stride > 0) {
                let known = index - index % stride;
                let (from, to) =
                    (samples[known].at, samples.get(known + stride).map_or(count as f64, |it| it.at));
                samples[index].at =
                    from + (to - from) * ((index - known) as f64 / stride.min(samples.len() - known) as f64);
            }
        }
        if !improve(spline, samples, 1, self.tolerance, work).fits
            || !spline.is_sound(samples, self.tolerance, self.follows_chords)
        {
            return false;
        }
        samples.sort_unstable_by(|a, b| a.at.total_cmp(&b.at).then(a.number.cmp(&b.number)));
        for sample in &mut *samples {
            (sample.t, sample.error) =
                (spline.locate(sample.at).1, sample.point.distance(spline.position(sample.at)));
        }
        for (number, joint) in spline.joints[..count].iter_mut().enumerate() {
            joint.first = first + samples.partition_point(|sample| sample.at < number as f64);
        }
        true
    }

    /// One pass over the run, a stretch at a time. Each pass has the stretches' ends elsewhere.
    fn reduce(&mut self, pass: u32, is_bold: bool) -> Result {
        let (mut joints, count) = (reserved(self.joints.len())?, self.joints.len() - 1);
        joints.push(self.joints[0]);
        let mut start = 0;
        while start < count {
            let is_short = start == 0 && pass % 2 == 1 && count > MAX_SEGMENTS;
            let end = count.min(start + if is_short { MAX_SEGMENTS / 2 } else { MAX_SEGMENTS });
            let own = joints.pop().into_iter().chain(self.joints[start + 1..=end].iter().copied());
            let turning_ends =
                [start == 0 && self.directions[0].is_none(), end == count && self.directions[1].is_none()];
            let mut spline = Spline { joints: own.collect(), turning_ends };
            let mut fewer = if is_bold { spline.segments() / 2 } else { 1 }.min(spline.segments() - 1);
            while fewer > 0 && *self.work > 0 {
                let skews = &SKEWS[..if fewer == 1 && count <= MAX_SEGMENTS && spline.segments() > 2 {
                    SKEWS.len()
                } else {
                    1
                }];
                if let Some(next) = skews.iter().find_map(|&skew| self.with_fewer(&spline, fewer, skew)) {
                    spline = next;
                    fewer = fewer.min(spline.segments() / 2);
                } else {
                    fewer /= 2;
                }
            }
            joints.extend(spline.joints);
            start = end;
        }
        self.joints = joints;
        Ok(())
    }

    fn with_fewer(&mut self, old: &Spline, fewer: usize, skew: [f64; 2]) -> Option<Spline> {
        let (mut next, mut work) = (self.respace(old, old.segments() - fewer, skew), *self.work);
        let fits = self.try_spline(&mut next, &mut work);
        *self.work = work;
        fits.then_some(next)
    }

    /// The same shape, roughly, with fewer joints. They are closest where the spline has least to spare.
    fn respace(&mut self, old: &Spline, count: usize, [shift, spread]: [f64; 2]) -> Spline {
        let mut starts = ArrayVec::<f64, { MAX_SEGMENTS + 1 }>::from_iter([0.0]);
        for ends in old.joints.windows(2) {
            let worst = self.samples[ends[0].first..ends[1].first]
                .iter()
                .fold(0.0, |most: f64, it| most.max(it.error));
            // A segment that is not much longer than the tolerance may only follow noise.
            let size = ends[0].position.distance(ends[1].position) + ends[0].lengths[1] + ends[1].lengths[0];
            let need = (worst / self.tolerance).sqrt().sqrt().clamp(0.3, 1.0);
            starts.push(starts[starts.len() - 1] + need * (size / (60.0 * self.tolerance)).clamp(1e-3, 1.0));
        }
        let each = starts[old.segments()] / count as f64;
        let old_place = |at: f64| {
            let at =
                at + (shift + spread * (2.0 * at / count as f64 - 1.0)) * at.min(count as f64 - at).min(1.0);
            let segment = starts[1..old.segments()].partition_point(|&start| start <= at * each);
            segment as f64 + (at * each - starts[segment]) / (starts[segment + 1] - starts[segment])
        };
        // The distance along the old spline, at each eighth of its segments.
        let mut distances = ArrayVec::<f64, { 8 * MAX_SEGMENTS + 1 }>::from_iter([0.0]);
        for step in 0..8 * old.segments() {
            let [from, to] = [step, step + 1].map(|step| old.position(step as f64 / 8.0));
            distances.push(distances[step] + from.distance(to));
        }
        let distance = |place: f64| {
            let step = ((8.0 * place) as usize).min(distances.len() - 2);
            distances[step] + (distances[step + 1] - distances[step]) * (8.0 * place - step as f64)
        };
        let edges: ArrayVec<f64, { MAX_SEGMENTS + 1 }> =
            (0..=count).map(|joint| distance(old_place(joint as f64))).collect();
        let joint = |number: usize| {
            let third = |segment: usize| (edges[segment + 1] - edges[segment]) / 3.0;
            let (start, end) = (old.joints[0], old.joints[old.segments()]);
            match number {
                0 => Joint { lengths: [start.lengths[0], third(0)], ..start },
                _ if number == count => Joint { lengths: [third(count - 1), end.lengths[1]], ..end },
                _ => {
                    // A short chord smooths over the wiggles of a spline that follows noise.
                    let [before, position, after] =
                        [-0.15, 0.0, 0.15].map(|by| old.position(old_place(number as f64 + by)));
                    let direction = (after - before).normalize_or(start.direction);
                    Joint { position, direction, lengths: [third(number - 1), third(number)], first: 0 }
                }
            }
        };
        for (segment, ends) in old.joints.windows(2).enumerate() {
            for sample in &mut self.samples[ends[0].first..ends[1].first] {
                let along = distance(segment as f64 + sample.t);
                let new = edges[1..count].partition_point(|&edge| edge <= along);
                let share = (along - edges[new]) / (edges[new + 1] - edges[new]).max(f64::MIN_POSITIVE);
                sample.at = new as f64 + share.clamp(0.0, 1.0);
            }
        }
        Spline { joints: (0..=count).map(joint).collect(), ..*old }
    }
}
