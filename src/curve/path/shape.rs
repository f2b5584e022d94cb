//! Setting a path and its knots, and measuring it. A call that fails has changed nothing.

use super::knots::neighbours;
use super::segment::Segment;
use super::{Framing, Handles, Knot, KnotData, MAX_CONTROL_POINTS, Path, single_bezier};
use crate::curve::Cubic;
use crate::error::{Result, fail};
use crate::math::simd::*;
use crate::memory::reserve;
use glam::{DVec3, Vec3};
use std::f64::consts::TAU;
use std::ops::Range;

/// Callers keep to this.
pub const MAX_KNOTS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    CatmullRom,
    BezierChain,
    Polyline,
    SingleBezier,
}

impl Path {
    /// This and [`Self::set_knots`] leave the path for [`Self::finish`].
    pub fn set_points(&mut self, kind: Kind, closed: bool, points: &[Vec3]) -> Result {
        let count = points.len();
        let point = |index: usize| points[index].as_dvec3();
        let plain = |handles: Handles| (0..count).map(move |index| Knot::at(point(index), handles));
        match kind {
            _ if count < 2 => fail!(Invalid, "count is {count}; a path needs at least 2 points"),
            Kind::CatmullRom => self.draft(closed, false, plain(Handles::Automatic)),
            Kind::Polyline => self.draft(closed, false, plain(Handles::Linear)),
            Kind::SingleBezier if count > MAX_CONTROL_POINTS => {
                fail!(
                    Limit,
                    "count is {count}; a single Bézier curve has at most {MAX_CONTROL_POINTS} points"
                )
            }
            Kind::SingleBezier => self.draft(closed, true, plain(Handles::Free)),
            Kind::BezierChain if closed && !count.is_multiple_of(3) => {
                fail!(
                    Invalid,
                    "count is {count}; with BOLIDE_PATH_CLOSED in flags, a Bézier chain has 3 points for each segment"
                )
            }
            Kind::BezierChain if !closed && count % 3 != 1 => {
                fail!(
                    Invalid,
                    "count is {count}; an open Bézier chain has 3 points for each segment, and 1 more"
                )
            }
            Kind::BezierChain => {
                let knots = (0..count).step_by(3).map(|index| {
                    let [before, after] = neighbours(index, count, closed);
                    let position = point(index);
                    let (handle_in, handle_out) = (point(before) - position, point(after) - position);
                    Knot { handle_in, handle_out, ..Knot::at(position, Handles::Free) }
                });
                self.draft(closed, false, knots)
            }
        }
    }

    pub fn set_knots(&mut self, closed: bool, knots: impl ExactSizeIterator<Item = Knot>) -> Result {
        if knots.len() < if closed { 1 } else { 2 } {
            return fail!(
                Invalid,
                "count is {}; a path needs at least 2 knots, or 1 if it is closed",
                knots.len()
            );
        }
        self.draft(closed, false, knots.map(|knot| knot.with_linked_handles(false)))
    }

    /// Of two linked handles, the out handle leads, unless only the in handle was changed. The knot keeps its data.
    pub fn set_knot(&mut self, index: usize, mut knot: Knot) {
        let (old, was_near_repeat) = (self.knots[index], self.is_near_repeat(index));
        let roll_rate = old.data.roll_rate.filter(|_| knot.roll as f32 == old.roll as f32);
        knot.data = KnotData { roll_rate, ..old.data };
        let same = |new: DVec3, old: DVec3| new.as_vec3() == old.as_vec3();
        self.knots[index] = knot.with_linked_handles(
            same(knot.handle_out, old.handle_out) && !same(knot.handle_in, old.handle_in),
        );

        // The neighbours' handles may follow, so two segments on each side can change.
        let (knots, segments) = (self.knots.len(), self.segments.len());
        if self.single_bezier || segments <= 4 || was_near_repeat || self.is_near_repeat(index) {
            return self.rebuild();
        }
        // From `behind` before the knot to `ahead` after it: one range, and another across the seam.
        let closed = self.closed;
        let around = |behind: usize, ahead: usize, count: usize| {
            let (first, end) = (index + count - behind, index + ahead + 1);
            let across = if first < count { first..count } else { 0..end.saturating_sub(count) };
            [index.saturating_sub(behind)..end.min(count), if closed { across } else { 0..0 }]
        };
        around(1, 1, knots).into_iter().for_each(|knots| self.find_handles(knots));
        let changed = around(2, 1, segments);
        changed.iter().for_each(|segments| self.measure(segments.clone()));
        changed.iter().cloned().flatten().for_each(|segment| self.tree.update(&self.segments, segment));
        self.sum_lengths(changed.into_iter().flatten().min().unwrap_or(0));
    }

    /// Handles look past a run of repeats, however long it is.
    fn is_near_repeat(&self, index: usize) -> bool {
        let first = (0..2).fold(index, |knot, _| self.neighbours(knot)[0]);
        std::iter::successors(Some(first), |&knot| Some(self.neighbours(knot)[1]))
            .take(4)
            .any(|knot| self.is_repeated(knot))
    }

    /// Replaces the data of the knots from `first` on.
    pub fn set_knot_data(&mut self, first: usize, data: impl Iterator<Item = KnotData> + Clone) -> Result {
        if self.single_bezier {
            return fail!(Invalid, "path is a single Bézier curve, whose control points have no data");
        }
        if data.clone().any(|data| data.up != Vec3::ZERO) {
            reserve(self.leans.invalidate(), self.knots.len())?;
            self.has_ups = true;
        }
        self.leans.invalidate();
        self.knots[first..].iter_mut().zip(data).for_each(|(knot, data)| knot.data = data);
        Ok(())
    }

    pub fn set_framing(&mut self, framing: Framing) {
        if std::mem::replace(&mut self.framing, framing).up != framing.up {
            self.turns.invalidate().mark(self.segments.len(), 0..self.segments.len());
        }
        self.leans.invalidate();
    }

    pub fn copy(&mut self, source: &Self) -> Result {
        if source.knots.is_empty() {
            self.clear();
        } else {
            reserve(self.leans.invalidate(), if source.has_ups { source.knots.len() } else { 0 })?;
            self.replace(source.closed, source.single_bezier, source.knots.iter().copied())?;
        }
        self.has_ups = source.has_ups;
        self.set_framing(source.framing);
        Ok(())
    }

    fn draft(
        &mut self,
        closed: bool,
        single_bezier: bool,
        knots: impl ExactSizeIterator<Item = Knot>,
    ) -> Result {
        self.load(closed, single_bezier, knots)?;
        self.find_handles(0..self.knots.len());
        self.is_draft = true;
        Ok(())
    }

    /// Measures the path, if it has been set since the last time.
    pub(super) fn finish(&mut self) {
        if std::mem::take(&mut self.is_draft) {
            self.measure_all();
        }
    }

    pub(super) fn replace(
        &mut self,
        closed: bool,
        single_bezier: bool,
        knots: impl ExactSizeIterator<Item = Knot>,
    ) -> Result {
        self.load(closed, single_bezier, knots)?;
        self.rebuild();
        Ok(())
    }

    /// Takes the knots, with no up vectors, and leaves them to be measured.
    pub(super) fn load(
        &mut self,
        closed: bool,
        single_bezier: bool,
        knots: impl ExactSizeIterator<Item = Knot>,
    ) -> Result {
        // A trail of one knot has a segment of no length.
        let spans = (knots.len() - usize::from(!closed)).max(1);
        let count = if single_bezier { single_bezier::pieces(spans) } else { spans };
        self.reserve(knots.len(), count)?;
        self.tree.reserve(count)?;

        (self.closed, self.single_bezier, self.has_ups) = (closed, single_bezier, false);
        self.knots.clear();
        self.knots.extend(knots);
        self.resize(count);
        Ok(())
    }

    pub(super) fn reserve(&mut self, knots: usize, segments: usize) -> Result {
        reserve(&mut self.knots, knots)?;
        reserve(&mut self.segments, segments)?;
        reserve(&mut self.starts, segments + 1)?;
        self.turns.invalidate().reserve(segments)
    }

    pub(super) fn resize(&mut self, segments: usize) {
        self.segments.resize_with(segments, Segment::new);
        self.starts.resize(segments + 1, 0.0);
    }

    pub(super) fn rebuild(&mut self) {
        self.find_handles(0..self.knots.len());
        self.measure_all();
    }

    fn measure_all(&mut self) {
        let count = self.segments.len();
        self.measure(0..count);
        self.tree.build(&self.segments, count);
        self.sum_lengths(0);
    }

    pub(super) fn measure(&mut self, segments: Range<usize>) {
        /// Few enough that the second pass finds them in the cache.
        const AT_ONCE: usize = 16;
        self.turns.invalidate().mark(self.segments.len(), segments.clone());
        self.leans.invalidate();
        with_simd!(simd => for first in segments.clone().step_by(AT_ONCE) {
            let some = first..segments.end.min(first + AT_ONCE);
            for index in some.clone() {
                let (cubic, roll) = self.curve_of(index);
                self.segments[index].set(simd, cubic, roll);
            }
            for segment in &mut self.segments[some] {
                segment.measure(simd);
            }
        });
    }

    /// A segment's cubic, and the roll at its ends.
    #[inline(always)]
    pub(super) fn curve_of(&self, segment: usize) -> (Cubic, [f64; 2]) {
        if self.single_bezier {
            return single_bezier::piece(&self.knots, self.knots.len() - usize::from(!self.closed), segment);
        }
        let next = neighbours(segment, self.knots.len(), true)[1];
        let (from, to) = (&self.knots[segment], &self.knots[next]);
        // The way back to the first knot doesn't unwind whole turns, so a loop may hold a barrel roll.
        let turns = if next == 0 { libm::round((from.roll - to.roll) / TAU) } else { 0.0 };
        if next == 0 && !self.closed {
            return (Cubic([from.position; 4]), [from.roll; 2]);
        }
        let points =
            [from.position, from.position + from.handle_out, to.position + to.handle_in, to.position];
        (Cubic(points), [from.roll, to.roll + turns * TAU])
    }

    /// Sums the lengths from segment `first` on.
    pub(super) fn sum_lengths(&mut self, first: usize) {
        let mut distance = self.starts[first];
        for (segment, end) in self.segments[first..].iter().zip(&mut self.starts[first + 1..]) {
            distance += segment.length;
            *end = distance;
        }
        self.last = self.segments.iter().rposition(|segment| segment.length > 0.0).unwrap_or(0);
    }
}
