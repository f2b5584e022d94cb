//! The roll and the data that knots give to the segments between them.

use super::{KnotData, Path, Wrap};

impl Path {
    /// How far a distance is through a segment, from 0 to 1.
    #[inline]
    pub(super) fn share(&self, segment: usize, distance: f64) -> f64 {
        let length = self.segments[segment].length;
        if length > 0.0 { ((distance - self.starts[segment]) / length).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// The knots' roll at a distance, and its rate.
    #[inline]
    pub(super) fn roll(&self, segment: usize, distance: f64) -> [f64; 2] {
        let ([first, last], length) = (self.segments[segment].roll, self.segments[segment].length);
        if length == 0.0 || (first == last && !self.framing.smooth_roll) {
            return [first, 0.0];
        }
        let (s, slope) = (self.share(segment, distance), (last - first) / length);
        if !self.framing.smooth_roll || self.single_bezier {
            return [first + (last - first) * s, slope];
        }
        let [start, end] = [0, 1].map(|end| self.roll_rate(segment, end) - slope);
        let bulge = s * (1.0 - s) * (start * (1.0 - s) - end * s) * length;
        [
            first + (last - first) * s + bulge,
            slope + start * (1.0 - s) * (1.0 - 3.0 * s) - end * s * (2.0 - 3.0 * s),
        ]
    }

    /// At the start (0) or the end (1) of a segment that has length. Unless the knot has a rate of its own, the roll never
    /// overshoots (Fritsch and Butland, "A method for constructing local monotone piecewise cubic interpolants", 1984).
    pub(super) fn roll_rate(&self, segment: usize, end: usize) -> f64 {
        if let Some(rate) = self.knots[(segment + end) % self.knots.len()].data.roll_rate {
            return rate.into();
        }
        let step = |at: &usize| Some(super::knots::neighbours(*at, self.segments.len(), self.closed)[end]);
        let beyond = std::iter::successors(Some(segment), step)
            .skip(1)
            .take(8)
            .find(|&at| self.segments[at].length > 0.0);
        let [(slope, length), (other, other_length)] = [segment, beyond.unwrap_or(segment)].map(|at| {
            let segment = &self.segments[at];
            ((segment.roll[1] - segment.roll[0]) / segment.length, segment.length)
        });
        let weights = [2.0 * other_length + length, other_length + 2.0 * length];
        if slope * other > 0.0 {
            (weights[0] + weights[1]) / (weights[0] / slope + weights[1] / other)
        } else {
            0.0
        }
    }

    /// That of the knots at a segment's ends.
    #[inline]
    pub(super) fn data_around(&self, segment: usize) -> [&KnotData; 2] {
        if self.single_bezier {
            return [&KnotData::PLAIN; 2];
        }
        [segment, self.neighbours(segment)[1]].map(|knot| &self.knots[knot].data)
    }

    /// The width and the values at a distance that may be past the ends.
    pub fn data_at(&self, wrap: Wrap, distance: f64) -> KnotData {
        let distance = self.wrap(wrap, distance).0;
        let segment = self.segment_at(distance, 0);
        let [from, to] = self.data_around(segment);
        from.blend(to, self.share(segment, distance))
    }
}
