//! Where a path turns in no distance, or nearly none: at corners, at cusps, and beside a handle that is a hair off its knot.

use super::knots::{REPEAT, neighbours};
use super::segment::Segment;
use super::{Path, Spot, Stretch};
use crate::curve::arc_length::CELLS;
use crate::math::polynomial::roots;
use arrayvec::ArrayVec;
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Kink {
    pub sides: [Spot; 2],
    /// The frames differ on its two sides. Otherwise only the width's slope does.
    pub is_sharp: bool,
}

/// A range of t in which a segment all but stops, and turns. Its middle is 0 or 1 if it reaches that end.
#[derive(Clone, Copy)]
struct Halt {
    from: f64,
    middle: f64,
    to: f64,
}

impl Segment {
    fn halts(&self) -> ArrayVec<Halt, 6> {
        let mut halts = ArrayVec::<Halt, 6>::new();
        if self.straight || self.table.cells() < CELLS {
            return halts;
        }
        let ([a, b, c], legs) = (self.cubic.terms(), self.cubic.legs());
        let (b, c, size) = (b * 2.0, c * 3.0, legs.map(DVec3::length).into_iter().fold(0.0, f64::max));
        let (turns, count) = roots([a.dot(b), 2.0 * a.dot(c) + b.dot(b), 3.0 * b.dot(c), 2.0 * c.dot(c)]);
        for &t in [0.0].iter().chain(&turns[..count]).chain(&[1.0]) {
            let speed = ((c * t + b) * t + a).length();
            if speed > 0.01 * size {
                continue;
            }
            // That far on, the direction has settled to half a degree. Any nearer, and distances can't tell the sides apart.
            let half = (100.0 * speed / (c * (2.0 * t) + b).length().max(1e-3 * size)).clamp(3e-3, 0.03);
            let (from, to) = ((t - half).max(0.0), (t + half).min(1.0));
            if self.cubic.tangent(from).dot(self.cubic.tangent(to)) > 0.985 {
                continue;
            }
            let earlier =
                if halts.last().is_some_and(|earlier| earlier.to >= from) { halts.pop() } else { None };
            let (from, to) =
                earlier.map_or((from, to), |earlier| (earlier.from.min(from), earlier.to.max(to)));
            halts.push(Halt {
                from,
                middle: if from == 0.0 {
                    0.0
                } else if to == 1.0 {
                    1.0
                } else {
                    t
                },
                to,
            });
        }
        halts
    }

    /// The nearest t that is in no halt, on the same side of the halt's middle.
    #[inline]
    pub(super) fn steady(&self, t: f64) -> f64 {
        if self.is_gentle() {
            return t;
        }
        let halt = self.halts().into_iter().find(|halt| (halt.from..=halt.to).contains(&t));
        halt.map_or(t, |halt| if t < halt.middle || halt.middle == 1.0 { halt.from } else { halt.to })
    }
}

impl Path {
    /// False for a segment that only joins two clicks on one point.
    fn has_direction(&self, segment: usize) -> bool {
        let beside =
            neighbours(segment, self.segments.len(), self.closed).into_iter().filter(|&it| it != segment);
        let shortest = beside.map(|other| self.segments[other].length).reduce(f64::min);
        self.segments[segment].length > REPEAT * shortest.unwrap_or(0.0)
    }

    /// At the start of a segment that has a direction.
    fn kink_before(&self, segment: i64) -> Option<Kink> {
        let lowest = if self.closed { segment - self.segments.len() as i64 } else { 0 };
        let earlier = (lowest..segment).rev().find(|&earlier| self.has_direction(self.in_lap(earlier).0))?;
        let [before, after] = [earlier, segment].map(|it| &self.segments[self.in_lap(it).0]);
        let (leaving, sides) =
            (after.cubic.tangent(0.0), [self.spot_in(earlier, 1.0), self.spot_in(segment, 0.0)]);
        let turns =
            |other: &Segment| other.length > 0.0 && other.cubic.tangent(1.0).dot(leaving) < 1.0 - 1e-6;
        let [[first, slope], [second, next_slope]] = sides.map(|side| self.width(&side));
        let is_sharp = (earlier..segment).any(|it| turns(&self.segments[self.in_lap(it).0]))
            || before.steady(1.0) != 1.0
            || after.steady(0.0) != 0.0
            || (earlier + 1 < segment
                && ((first - second).abs() > 1e-6 * first || !is_same_angle(before.roll[1], after.roll[0])));
        let bends = (slope - next_slope).abs() * before.length.min(after.length) > 1e-6 * first.max(1e-3);
        (is_sharp || bends).then_some(Kink { sides, is_sharp })
    }
}

fn is_same_angle(first: f64, second: f64) -> bool {
    libm::remainder(first - second, std::f64::consts::TAU).abs() < 1e-4
}

impl<'a> Stretch<'a> {
    /// Things that are this near to each other are at one place. A key's place is a float.
    pub fn slack(&self) -> f64 {
        1e-6 * self.length() + 1e-12 * self.path.length()
    }

    /// In order, with those at its ends.
    pub fn kinks(&self) -> impl Iterator<Item = Kink> + Clone + use<'a> {
        let (path, from, to) = (self.path, self.from - self.slack(), self.to + self.slack());
        let in_segment = move |segment: i64| {
            let halts = path.segments[path.in_lap(segment).0].halts().into_iter();
            let cusps = halts.filter(|halt| 0.0 < halt.middle && halt.middle < 1.0).map(move |halt| {
                let after = path.spot_in(segment, halt.middle);
                Kink { sides: [Spot { t: halt.middle - 1e-6, ..after }, after], is_sharp: true }
            });
            path.kink_before(segment).into_iter().chain(cusps)
        };
        // The knot after a repeat may lie a little past the end.
        let last = (path.spot(to).segment + 1).min(if path.closed {
            i64::MAX
        } else {
            path.segments.len() as i64 - 1
        });
        (path.spot(from).segment..=last)
            .filter(move |&segment| path.has_direction(path.in_lap(segment).0))
            .flat_map(in_segment)
            .filter(move |kink| kink.sides[1].distance >= from && kink.sides[0].distance <= to)
    }
}
