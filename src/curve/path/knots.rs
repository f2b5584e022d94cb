//! Knots, and the rules that give them their handles.

use super::Path;
use glam::{DVec3, Vec3};
use std::ops::Range;

/// A chord that is this much shorter than those beside it joins two clicks on one point.
pub const REPEAT: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handles {
    /// Centripetal Catmull-Rom.
    Automatic,
    Linear,
    Mirrored,
    Aligned,
    Free,
}

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    pub position: DVec3,
    /// From the knot to the control point before it, and to the one after it.
    pub handle_in: DVec3,
    pub handle_out: DVec3,
    pub roll: f64,
    pub handles: Handles,
    pub data: KnotData,
}

/// `BolideKnotData` describes the fields.
#[derive(Clone, Copy, Debug)]
pub struct KnotData {
    pub width: f32,
    pub up: Vec3,
    pub values: [f32; 4],
    pub roll_rate: Option<f32>,
}

impl KnotData {
    pub const PLAIN: Self = Self { width: 1.0, up: Vec3::ZERO, values: [0.0; 4], roll_rate: None };

    /// The width and the values, a share of the way to another knot's.
    pub fn blend(&self, next: &Self, share: f64) -> Self {
        let blend = |from: f32, to: f32| (f64::from(from) * (1.0 - share) + f64::from(to) * share) as f32;
        let values = std::array::from_fn(|index| blend(self.values[index], next.values[index]));
        Self { width: blend(self.width, next.width), values, ..Self::PLAIN }
    }
}

impl Knot {
    pub fn at(position: DVec3, handles: Handles) -> Self {
        Self {
            position,
            handle_in: DVec3::ZERO,
            handle_out: DVec3::ZERO,
            roll: 0.0,
            handles,
            data: KnotData::PLAIN,
        }
    }

    /// Makes one of two mirrored or aligned handles follow the other.
    pub(super) fn with_linked_handles(mut self, in_leads: bool) -> Self {
        let (leader, follower) = if in_leads {
            (self.handle_in, &mut self.handle_out)
        } else {
            (self.handle_out, &mut self.handle_in)
        };
        match (self.handles, leader.try_normalize()) {
            (Handles::Mirrored, _) => *follower = -leader,
            (Handles::Aligned, Some(direction)) => *follower = -direction * follower.length(),
            _ => {}
        }
        self
    }

    /// Sets automatic and linear handles. At an open end, the missing chord is zero.
    #[inline(always)]
    fn set_automatic_handles(&mut self, arriving: &Chord, leaving: &Chord) {
        const THIRD: f64 = 1.0 / 3.0;
        match self.handles {
            Handles::Automatic if arriving.time > 0.0 && leaving.time > 0.0 => {
                let (time_in, time_out) = (arriving.time, leaving.time);
                let sum = arriving.vector * (time_out * time_out) + leaving.vector * (time_in * time_in);
                let velocity = sum * (THIRD / (time_in * time_out * (time_in + time_out)));
                (self.handle_in, self.handle_out) = (velocity * -time_in, velocity * time_out);
            }
            Handles::Automatic | Handles::Linear => {
                (self.handle_in, self.handle_out) = (arriving.vector * -THIRD, leaving.vector * THIRD)
            }
            _ => {}
        }
    }
}

/// The straight line from one knot to the next.
struct Chord {
    vector: DVec3,
    /// The square root of its length. With such times no segment has a loop or a cusp (Yuksel, Schaefer and
    /// Keyser, "Parameterization and applications of Catmull-Rom curves", 2011).
    time: f64,
}

impl Chord {
    #[inline(always)]
    fn new(from: &Knot, to: &Knot) -> Self {
        let vector = to.position - from.position;
        Self { vector, time: vector.length().sqrt() }
    }
}

impl Path {
    /// The knots on either side. At an open end, the knot itself stands in.
    #[inline]
    pub(super) fn neighbours(&self, knot: usize) -> [usize; 2] {
        neighbours(knot, self.knots.len(), self.closed)
    }

    fn chord_after(&self, knot: usize) -> Chord {
        Chord::new(&self.knots[knot], &self.knots[self.neighbours(knot)[1]])
    }

    /// Whether the next knot only repeats this one.
    pub(super) fn is_repeated(&self, knot: usize) -> bool {
        let [before, after] = self.neighbours(knot);
        let beside =
            [(before != knot).then_some(before), (self.neighbours(after)[1] != after).then_some(after)];
        let shortest =
            beside.into_iter().flatten().map(|other| self.chord_after(other).time).reduce(f64::min);
        after != knot && self.chord_after(knot).time <= REPEAT.sqrt() * shortest.unwrap_or(0.0)
    }

    pub(super) fn find_handles(&mut self, knots: Range<usize>) {
        let mut last_chord = None;
        for knot in knots {
            let before = self.neighbours(knot)[0];
            let arriving = last_chord.unwrap_or_else(|| Chord::new(&self.knots[before], &self.knots[knot]));
            let leaving = self.chord_after(knot);
            self.knots[knot].set_automatic_handles(&arriving, &leaving);
            let is_uneven =
                arriving.time.min(leaving.time) <= REPEAT.sqrt() * arriving.time.max(leaving.time);
            if is_uneven && self.knots[knot].handles == Handles::Automatic {
                self.pass_over_repeats(knot);
            }
            last_chord = Some(leaving);
        }
    }

    /// The first of a run of repeats gets the in handle that one knot would have, and the last gets the out handle.
    #[cold]
    fn pass_over_repeats(&mut self, knot: usize) {
        let repeat_beside = |knot: usize, side: usize| {
            let other = self.neighbours(knot)[side];
            (other != knot && self.is_repeated([other, knot][side])).then_some(other)
        };
        let is_inner = [0, 1].map(|side| repeat_beside(knot, side).is_some());
        let [first, last] = [0, 1].map(|side| {
            let run = std::iter::successors(Some(knot), |&knot| repeat_beside(knot, side));
            run.take(if is_inner[1 - side] { 1 } else { self.knots.len() }).last().unwrap_or(knot)
        });
        let arriving = Chord::new(&self.knots[self.neighbours(first)[0]], &self.knots[first]);
        let (leaving, knot) = (self.chord_after(last), &mut self.knots[knot]);
        knot.set_automatic_handles(&arriving, &leaving);
        for (handle, is_inner) in [&mut knot.handle_in, &mut knot.handle_out].into_iter().zip(is_inner) {
            *handle = if is_inner { DVec3::ZERO } else { *handle };
        }
    }
}

/// The indices on either side. At an open end, the index itself stands in.
#[inline]
pub fn neighbours(index: usize, count: usize, closed: bool) -> [usize; 2] {
    let (first, last) = if closed { (count - 1, 0) } else { (0, count - 1) };
    [if index == 0 { first } else { index - 1 }, if index == count - 1 { last } else { index + 1 }]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn automatic_handles_follow_the_parabola_through_three_knots() {
        // The chords are 4 and 9 long, so the knots are at times −2, 0 and 3.
        let points = [DVec3::new(-4.0, 0.0, 0.0), DVec3::ZERO, DVec3::new(0.0, 9.0, 0.0)];
        let lagrange = |t: f64| points[0] * (t * (t - 3.0) / 10.0) + points[2] * (t * (t + 2.0) / 15.0);
        let velocity = (lagrange(1.0) - lagrange(-1.0)) / 2.0;
        let [before, mut knot, after] = points.map(|point| Knot::at(point, Handles::Automatic));
        knot.set_automatic_handles(&Chord::new(&before, &knot), &Chord::new(&knot, &after));
        assert!(
            knot.handle_in.distance(velocity * (-2.0 / 3.0)) < 1e-12
                && knot.handle_out.distance(velocity) < 1e-12
        );
    }
}
