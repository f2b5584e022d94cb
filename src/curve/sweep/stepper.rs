//! The longest steps along a path for which a mesh stays within a tolerance of its true surface.

use crate::curve::path::{Frame, Path, Spot};
use crate::math::gap_to_chord;
use crate::math::simd::LANES;
use crate::mesh::strip::carry;
use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};

/// The most that the profile twists in a step, however thin it is.
pub const MAX_TWIST: f64 = 0.3;
/// In segments. A step this short goes over a jump in the frames.
const SHORTEST: f64 = 1e-7;
/// The true surface may be further out between the probes than at them.
const MARGIN: f64 = 0.9;

/// What the tolerance must hold for.
#[derive(Clone, Default)]
pub struct Outline {
    /// The profile's outermost points. A ribbon that faces a viewer has none, as it may lie any way round.
    points: ArrayVec<DVec2, 8>,
    pub radius: f64,
    /// The widest face.
    pub edge: f64,
}

impl Outline {
    pub fn of(rails: &[Vec2], is_closed: bool) -> Self {
        let all = || rails.iter().map(|point| point.as_dvec2());
        let mut points = ArrayVec::new();
        for way in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let way = DVec2::new(way.0.into(), way.1.into());
            let outermost = all().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)));
            points.extend(outermost.filter(|point| !points.contains(point)));
        }
        let edges = all().zip(all().skip(1).chain(all().take(usize::from(is_closed))));
        let (radius, edge) = (
            all().map(DVec2::length).fold(0.0, f64::max),
            edges.map(|(a, b)| a.distance(b)).fold(0.0, f64::max),
        );
        Self { points, radius, edge }
    }

    pub fn facing() -> Self {
        Self { radius: 0.5, ..Self::default() }
    }
}

#[derive(Clone)]
pub struct Stepper<'a> {
    path: &'a Path,
    outline: Outline,
    /// If it is infinite, steps are only added where the frames turn over.
    tolerance: f64,
    longest: f64,
    stride: f64,
    is_turning_over: bool,
}

fn twist(from: &Frame, to: &Frame) -> f64 {
    carry(from.normal, from.tangent, to.tangent).distance(to.normal)
}

impl<'a> Stepper<'a> {
    pub fn new(path: &'a Path, outline: Outline, tolerance: f64, longest: f64) -> Self {
        Self { path, outline, tolerance, longest, stride: 1.0, is_turning_over: false }
    }

    /// Where the step from `from` ends, if that is before `limit`.
    pub fn step(&mut self, from: &Spot, mut limit: Spot, width: &dyn Fn(&Spot) -> f64) -> Option<Spot> {
        if self.tolerance == f64::INFINITY && !self.is_turning_over {
            let mut ends = [Frame::default(); 2];
            self.path.steady_frames(&[*from, limit], &mut ends);
            if twist(&ends[0], &ends[1]) - (ends[1].roll - ends[0].roll).abs() < std::f64::consts::SQRT_2 {
                return None;
            }
        }
        let is_capped = limit.distance - from.distance > self.longest * (1.0 + 1e-9);
        if is_capped {
            limit = self.path.spot(from.distance + self.longest);
        }
        let whole = (limit.segment - from.segment) as f64 + (limit.t - from.t);
        let after = |stride: f64| {
            let (passed, t) = (libm::floor(from.t + stride), from.t + stride);
            if stride < whole { self.path.spot_in(from.segment + passed as i64, t - passed) } else { limit }
        };
        let (mut stride, mut good, mut bad) = (self.stride, 0.0, f64::INFINITY);
        while good < whole && good <= 0.9 * bad && bad > SHORTEST {
            stride = stride.min(whole);
            let error = self.error(from, &after(stride), width);
            *(if error <= 1.0 { &mut good } else { &mut bad }) = stride;
            if (0.8..=1.0).contains(&error) {
                break;
            }
            // Most of the error grows with the square of the step.
            let guess = stride * (0.92 / error).sqrt().clamp(0.1, 4.0);
            let margin = if bad.is_finite() && good > 0.0 { 0.25 * (bad - good) } else { 0.0 };
            stride = guess.max(good + margin).min(bad - margin);
        }
        let step = good.max(SHORTEST);
        let next = (step < whole || is_capped).then(|| after(step));
        self.is_turning_over = next.is_some();
        self.stride = if step < whole { step } else { self.stride.max(step) };
        next
    }

    /// How far the mesh between two spots is from the surface, as a share of what is allowed.
    fn error(&self, from: &Spot, to: &Spot, width: &dyn Fn(&Spot) -> f64) -> f64 {
        let probes = (from.segment..=to.segment).flat_map(|segment| {
            let first = if segment == from.segment { from.t } else { 0.0 };
            let (span, each) =
                (if segment == to.segment { to.t } else { 1.0 } - first, self.path.probes(segment));
            let count = if span > 0.0 && each > 0.0 { libm::ceil(each * span).max(4.0) } else { 0.0 };
            let inner = 1..count as u32 + u32::from(segment < to.segment);
            inner.map(move |probe| self.path.spot_in(segment, first + span * (f64::from(probe) / count)))
        });
        let mut spots = [*from, *to].into_iter().chain(probes);
        let (mut frames, mut ends) = ([Frame::default(); LANES], None);
        let (mut sag, mut most_twist) = (0f64, 0f64);
        loop {
            let some: ArrayVec<Spot, LANES> = spots.by_ref().take(LANES).collect();
            self.path.steady_frames(&some, &mut frames);
            let ends = ends.get_or_insert_with(|| [0, 1].map(|end| (frames[end], width(&some[end]))));
            for (spot, frame) in some.iter().zip(&frames) {
                sag = sag.max(self.sag(ends, (frame, width(spot))));
                most_twist =
                    most_twist.max(twist(&ends[0].0, frame)).max((frame.roll - ends[0].0.roll).abs());
            }
            let twist = if self.outline.points.is_empty() { 0.0 } else { most_twist };
            // The diagonal of a twisted quad stands off its surface.
            let warp = 0.25 * twist * self.outline.edge * ends[0].1.max(ends[1].1);
            let error = ((sag + warp) / (MARGIN * self.tolerance)).max(twist / MAX_TWIST);
            if !some.is_full() || error > 100.0 {
                return error;
            }
        }
    }

    #[inline]
    fn sag(&self, ends: &[(Frame, f64); 2], (frame, width): (&Frame, f64)) -> f64 {
        let chord = ends.each_ref().map(|end| end.0.position);
        if self.outline.points.is_empty() {
            let along = (chord[1] - chord[0]).normalize_or(frame.tangent);
            let share = (frame.distance - ends[0].0.distance)
                / (ends[1].0.distance - ends[0].0.distance).max(f64::MIN_POSITIVE);
            let bulge = (ends[0].1 + (ends[1].1 - ends[0].1) * share.clamp(0.0, 1.0) - width).abs();
            let turn = ends
                .iter()
                .map(|end| 1.0 - end.0.tangent.dot(along))
                .fold(1.0 - frame.tangent.dot(along), f64::max);
            return gap_to_chord(frame.position, chord).length()
                + self.outline.radius * (width * turn + bulge);
        }
        let axes =
            [(&ends[0].0, ends[0].1), (&ends[1].0, ends[1].1), (frame, width)].map(|(frame, width)| {
                [frame.position, frame.normal.cross(frame.tangent) * width, frame.normal * width]
            });
        let squares = self.outline.points.iter().map(|point| {
            let [from, to, here] = axes.map(|[origin, x, y]| origin + x * point.x + y * point.y);
            gap_to_chord(here, [from, to]).length_squared()
        });
        squares.fold(0.0, f64::max).sqrt()
    }
}
