//! A few smooth segments, and the points that they are fitted to.

use crate::curve::Cubic;
use crate::math::gap_to_chord;
use arrayvec::ArrayVec;
use glam::DVec3;

pub const MAX_SEGMENTS: usize = 12;
/// How far the curve between two sparse points may be from their chord, as a share of its length.
pub const MAX_BULGE: f64 = 0.15;

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub point: DVec3,
    /// Its place in the row as it was given.
    pub number: usize,
    /// Roughly its distance along the row.
    pub along: f64,
    /// Where the spline that is being tried passes it: a segment's number, plus t.
    pub at: f64,
    /// Its t and its distance from the last segment that fitted.
    pub t: f64,
    pub error: f64,
}

impl Sample {
    pub fn new(point: DVec3, number: usize) -> Self {
        Self { point, number, along: 0.0, at: 0.0, t: 0.0, error: 0.0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub position: DVec3,
    pub direction: DVec3,
    /// Of the handles before it and after it.
    pub lengths: [f64; 2],
    /// The first sample of the segment after it.
    pub first: usize,
}

impl Joint {
    pub fn handle(&self, side: usize) -> DVec3 {
        self.direction * if side == 0 { -self.lengths[0] } else { self.lengths[1] }
    }

    pub fn cubic_to(&self, next: &Self) -> Cubic {
        Cubic([self.position, self.position + self.handle(1), next.position + next.handle(0), next.position])
    }
}

/// Its ends stay where they are.
#[derive(Clone)]
pub struct Spline {
    pub joints: ArrayVec<Joint, { MAX_SEGMENTS + 1 }>,
    /// Whether each end's direction may change.
    pub turning_ends: [bool; 2],
}

impl Spline {
    pub fn segments(&self) -> usize {
        self.joints.len() - 1
    }

    pub fn cubic(&self, segment: usize) -> Cubic {
        self.joints[segment].cubic_to(&self.joints[segment + 1])
    }

    #[inline]
    pub fn locate(&self, at: f64) -> (usize, f64) {
        let segment = (at as usize).min(self.segments() - 1);
        (segment, at - segment as f64)
    }

    pub fn position(&self, at: f64) -> DVec3 {
        let (segment, t) = self.locate(at);
        self.cubic(segment).position(t)
    }

    /// Whether it takes the samples in their order, with no detour between two and no cusp.
    pub fn is_sound(&self, samples: &[Sample], tolerance: f64, follows_chords: bool) -> bool {
        let is_smooth = |segment: usize| {
            let cubic = self.cubic(segment);
            let velocity = |step: u32| cubic.velocity(f64::from(step) / 16.0).normalize_or_zero();
            (0..16).all(|step| velocity(step).dot(velocity(step + 1)) > 0.5)
        };
        let (count, last) = (samples.len(), self.segments());
        let stop = |index: usize| match index.checked_sub(1) {
            None => (self.joints[0].position, 0.0),
            Some(index) => {
                samples.get(index).map_or((self.joints[last].position, last as f64), |it| (it.point, it.at))
            }
        };
        let is_direct = |index: usize| {
            let ((from, start), (to, end)) = (stop(index), stop(index + 1));
            if end < start + 1.0 / 32.0 {
                return end >= start || from.distance(to) <= 3.0 * tolerance;
            }
            // Sparse points on a bend stand for an arc, which turns as the row does at both ends of the chord.
            let heading = (to - from).normalize_or_zero();
            let beside = [index.checked_sub(1), (index < count).then_some(index + 1)].into_iter().flatten();
            let turns = beside
                .filter_map(|it| Some((stop(it + 1).0 - stop(it).0).try_normalize()?.distance(heading)));
            let bulge = if follows_chords {
                0.0
            } else {
                (turns.reduce(f64::min).unwrap_or(0.0) / 5.0).min(MAX_BULGE)
            };
            let (reach, probes) = (tolerance + bulge * from.distance(to), libm::ceil(8.0 * (end - start)));
            (0..probes as u32).all(|probe| {
                let at = start + (end - start) * (f64::from(probe) + 0.5) / probes;
                gap_to_chord(self.position(at), [from, to]).length() <= reach
            })
        };
        (0..last).all(is_smooth) && (0..=count).all(is_direct)
    }
}
