//! The fewest points whose chords stay within a tolerance of a path. From each point, the next is the
//! farthest whose chord still fits, which may be many segments on.

use super::Path;
use super::places::{BATCH, Place};
use crate::curve::Cubic;
use crate::error::{Result, fail};
use glam::DVec3;

/// About a second's work.
const MAX_POINTS: f64 = 1e6;

/// Yields distances. Inside, a place is a segment's number plus t, counted on through a second lap.
#[derive(Clone)]
pub struct Simplifier<'a> {
    path: &'a Path,
    tolerance: f64,
    longest: f64,
    /// The place and the distance of the next point, and of the last.
    next: Option<(f64, f64)>,
    end: (f64, f64),
}

impl<'a> Simplifier<'a> {
    pub fn new(path: &'a Path, from: f64, to: f64, tolerance: f64, longest: f64) -> Result<Self> {
        let mut simplifier = Self { path, tolerance, longest, next: None, end: (0.0, 0.0) };
        let start = simplifier.place_at(from);
        (simplifier.next, simplifier.end) = (Some((start, from)), (simplifier.place_at(to).max(start), to));
        let bends: f64 = simplifier
            .spans(start, simplifier.end.0)
            .map(|(index, from, to)| (to - from) / simplifier.safe_step(index).min(1e9))
            .sum();
        if bends + (to - from) / longest > MAX_POINTS {
            return fail!(
                Limit,
                "sampling.tolerance is {:?}; with sampling.spacing it may need over {MAX_POINTS} points",
                tolerance as f32
            );
        }
        Ok(simplifier)
    }

    fn place_at(&self, distance: f64) -> f64 {
        let (length, mut places) = (self.path.length(), [Place::default(); BATCH]);
        let lap = usize::from(distance > length);
        self.path.find_places(&[(distance - lap as f64 * length).min(length)], 0, &mut places);
        (lap * self.path.segments.len() + places[0].segment) as f64 + places[0].t
    }

    fn distance_at(&self, place: f64) -> f64 {
        let (count, index) = (self.path.segments.len(), place as usize);
        let within = self.path.distance_to(Place { segment: index % count, t: place - index as f64 });
        (index / count) as f64 * self.path.length() + within
    }

    fn cubic(&self, index: usize) -> &Cubic {
        &self.path.segments[index % self.path.segments.len()].cubic
    }

    fn position(&self, place: f64) -> DVec3 {
        let index = (libm::ceil(place) as usize).max(1) - 1;
        self.cubic(index).position(place - index as f64)
    }

    /// Each segment between two places, with the range of t that lies between them.
    fn spans(&self, from: f64, to: f64) -> impl DoubleEndedIterator<Item = (usize, f64, f64)> + use<> {
        (from as usize..libm::ceil(to) as usize)
            .map(move |index| (index, (from - index as f64).max(0.0), (to - index as f64).min(1.0)))
    }

    /// A step of t that fits anywhere on a segment: a chord strays by at most step² × acceleration / 8.
    fn safe_step(&self, index: usize) -> f64 {
        let [a, b, c] = self.cubic(index).legs();
        (8.0 * self.tolerance / (6.0 * a.distance(b).max(b.distance(c)))).sqrt()
    }

    fn fits(&self, from: f64, to: f64) -> bool {
        let (start, end) = (self.position(from), self.position(to));
        let chord = end - start;
        let inverse = 1.0 / chord.length_squared().max(f64::MIN_POSITIVE);
        let is_near = |point: DVec3| {
            let offset = point - start;
            (offset - chord * (offset.dot(chord) * inverse).clamp(0.0, 1.0)).length_squared()
                <= self.tolerance * self.tolerance
        };
        self.spans(from, to).all(|(index, from, to)| all_near(&self.cubic(index).part(from, to), &is_near, 6))
    }

    /// The farthest place from `from`, up to `limit`, whose chord fits.
    fn reach(&self, from: f64, limit: f64) -> f64 {
        let index = from as usize;
        // The floor keeps it moving where the tolerance is below what a place can tell apart.
        let step = self.safe_step(index).max(1e-9);
        let mut good = (from + step).min(index as f64 + 1.0).min(limit);
        let mut stride = step.min(1.0);
        let mut bad = loop {
            let further = (good + stride).min(limit);
            if good == limit || !self.fits(from, further) {
                break further;
            }
            (good, stride) = (further, 2.0 * stride);
        };
        while bad - good > (0.005 * (good - from).min(1.0)).max(1e-9) {
            let middle = 0.5 * (good + bad);
            if self.fits(from, middle) { good = middle } else { bad = middle }
        }
        // Stop on a corner, rather than just past it.
        let knot = good as usize;
        let is_corner = || self.cubic(knot - 1).tangent(1.0).dot(self.cubic(knot).tangent(0.0)) < 1.0 - 1e-6;
        if good < limit && knot > index && is_corner() && self.fits(from, knot as f64) {
            knot as f64
        } else {
            good
        }
    }
}

impl Iterator for Simplifier<'_> {
    type Item = f64;

    fn next(&mut self) -> Option<f64> {
        let (place, distance) = self.next?;
        self.next = (distance < self.end.1).then(|| {
            let farthest = (distance + self.longest).max(distance.next_up());
            let limit = if farthest < self.end.1 { (self.place_at(farthest), farthest) } else { self.end };
            let reach = if place < limit.0 { self.reach(place, limit.0) } else { limit.0 };
            if reach < limit.0 { (reach, self.distance_at(reach).clamp(distance, limit.1)) } else { limit }
        });
        Some(distance)
    }
}

/// Whether a whole cubic lies in a convex region. It does if its control points do; if only a handle is
/// outside, its halves decide.
fn all_near(cubic: &Cubic, is_near: &impl Fn(DVec3) -> bool, depth: u32) -> bool {
    let [start, first, second, end] = cubic.0;
    is_near(start)
        && is_near(end)
        && ((is_near(first) && is_near(second))
            || (depth > 0 && cubic.split(0.5).iter().all(|half| all_near(half, is_near, depth - 1))))
}
