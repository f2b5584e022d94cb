//! Every time at which a track (x, y, z, w) meets the cone |x, y, z| = w. Aiming comes down to this.
//!
//! On the smooth curve, f = x² + y² + z² − w² is a sum of 1, n, n², e^−λn, n·e^−λn and e^−2λn. Its third
//! derivative is e^−λn·h, and h′ is monotonic. By Rolle's theorem the roots of each of h′, h, f″ and f′
//! bracket those of the next, so no root is lost, and f has at most five. A stepped engine's path is the
//! smooth curve's chords, which only matters near the turning points of f.

use crate::math::roots::root_between;
use crate::trajectory::formula::{Formula, round_down};
use crate::trajectory::track::Track;
use glam::DVec4;

pub struct Cone<'a> {
    pub formula: &'a Formula,
    pub track: Track<DVec4>,
    /// The last tick of the search.
    pub last: f64,
}

/// Rising ticks, from 0.
pub struct Ticks<const N: usize> {
    ticks: [f64; N],
    count: usize,
}

impl<const N: usize> Ticks<N> {
    fn new() -> Self {
        Self { ticks: [0.0; N], count: 1 }
    }

    fn push(&mut self, tick: f64) {
        if tick > self.ticks[self.count - 1] {
            self.ticks[self.count] = tick;
            self.count += 1;
        }
    }

    pub fn all(&self) -> &[f64] {
        &self.ticks[..self.count]
    }
}

#[inline(always)]
pub fn product(a: DVec4, b: DVec4) -> f64 {
    a.truncate().dot(b.truncate()) - a.w * b.w
}

/// Calls `found` with each root of a function that has at most one between any two of `ticks`.
#[inline(always)]
fn each_root(function: impl Fn(f64) -> [f64; 2], ticks: &[f64], mut found: impl FnMut(f64)) {
    let Some((&first, rest)) = ticks.split_first() else { return };
    let mut before = (first, function(first));
    for &tick in rest {
        let here = function(tick);
        root_between(&function, [before.0, tick], [before.1, here]).map(&mut found);
        before = (tick, here);
    }
}

impl Cone<'_> {
    /// How far the real path is outside the cone, and the slope of that.
    pub fn distance_outside(&self, tick: f64) -> [f64; 2] {
        let at = self.formula.exact(tick);
        let (value, slope) = (self.track.value(&at), self.track.slope(&at));
        let length = value.truncate().length();
        [length - value.w, value.truncate().dot(slope.truncate()) / length - slope.w]
    }

    /// f, then half of f′, f″, h, h′ and h″; and e^−λn, which makes f‴ of h. `bend` is the track's.
    #[inline(always)]
    fn derivatives(&self, bend: DVec4, tick: f64) -> ([f64; 6], f64) {
        let (rate, at) = (self.formula.rate, self.formula.smooth(tick));
        let (value, slope, kept) = (self.track.value(&at), self.track.slope(&at), at.p_slope);
        let [of_value, of_slope, of_bend] = [value, slope, bend].map(|it| product(it, bend));
        let chain = [
            product(value, value),
            product(value, slope),
            product(slope, slope) + kept * of_value,
            3.0 * of_slope - rate * of_value,
            3.0 * kept * of_bend - rate * of_slope,
            -4.0 * rate * kept * of_bend,
        ];
        (chain, kept)
    }

    /// Whether f surely has one lowest point up to tick `far`, and is above 0 at both ends, so that the path enters the cone
    /// at most once. By Budan and Fourier, f′ has no more roots than f′, f″, h, h′ and h″ lose changes of sign.
    #[inline]
    pub fn has_one_dip(&self, far: f64) -> bool {
        let bend = self.track.bend(self.formula);
        let [first, last] = [0.0, far].map(|tick| {
            let ([f, first, second, h, h_slope, h_bend], _) = self.derivatives(bend, tick);
            // Far out, h″ rounds to 0 but keeps its sign. Without damping there is none.
            let last = if self.formula.rate > 0.0 { h_bend.is_sign_positive() } else { h_slope > 0.0 };
            let signs = [first > 0.0, second > 0.0, h > 0.0, h_slope > 0.0, last];
            (signs.windows(2).filter(|pair| pair[0] != pair[1]).count(), f > 0.0, first > 0.0)
        });
        first.1 && last.1 && last.2 && first.0 <= last.0 + 2
    }

    /// Whether a plane was found that keeps the whole path outside the cone. Beside such a plane, the gap is linear in the
    /// flight, so its least value has a closed form. `guess` is a tick at which the path may be nearest.
    #[inline]
    pub fn is_missed(&self, mut guess: f64) -> bool {
        const TRIES: usize = 3;
        for _ in 0..TRIES {
            let value = self.track.value(&self.formula.smooth(guess));
            let length = value.truncate().length();
            if length <= value.w {
                break;
            }
            let normal = (value.truncate() * (1.0 / length)).extend(-1.0);
            let gap = self.track.map(|it| it.dot(normal));
            let turn = gap.turn(self.formula).min(self.last);
            let is_convex = gap.bend(self.formula) > 0.0;
            if is_convex && gap.start > 0.0 && gap.value(&self.formula.exact(turn)) > 1e-9 * length {
                return true;
            }
            guess = (guess * turn).sqrt();
        }
        false
    }

    /// Calls `found` with each tick after 0 at which the real path enters or leaves the cone, in order.
    pub fn crossings(&self, mut found: impl FnMut(f64)) {
        let key_ticks = self.key_ticks();
        let starts_on_it = self.distance_outside(0.0)[0] == 0.0;
        let mut latest = 0.0;
        each_root(
            |tick| self.distance_outside(tick),
            &key_ticks.all()[usize::from(starts_on_it)..],
            |tick| {
                if tick > latest {
                    found(tick);
                    latest = tick;
                }
            },
        );
    }

    /// Ticks from 0 to the last, with at most one crossing between any two, among which are the path's
    /// deepest and furthest points.
    pub fn key_ticks(&self) -> Ticks<32> {
        let mut key_ticks = Ticks::new();
        for &turn in self.turns().all() {
            if self.formula.first_step.is_none() {
                key_ticks.push(turn);
                continue;
            }
            // The turn's own step and the nearer of its neighbours.
            let knot = round_down(turn + 0.5);
            for step in [knot - 1.0, knot].into_iter().filter(|&step| step >= 0.0 && step < self.last) {
                for tick in [step, step + self.deepest_share(step), step + 1.0] {
                    key_ticks.push(tick.min(self.last));
                }
            }
        }
        key_ticks.push(self.last);
        key_ticks
    }

    /// Where in one step the distance outside, which is convex there, is least; 0 if that is at an end.
    fn deepest_share(&self, step: f64) -> f64 {
        let at = self.formula.exact(step);
        let (from, by) = (self.track.value(&at).truncate(), self.track.slope(&at));
        let lean = from.cross(by.truncate()).length() * by.w / product(by, by).sqrt();
        let share = (lean - from.dot(by.truncate())) / by.truncate().length_squared();
        if share > 0.0 && share < 1.0 { share } else { 0.0 }
    }

    /// 0, the turning points of f, and the last tick.
    fn turns(&self) -> Ticks<6> {
        let bend = self.track.bend(self.formula);
        let derivative = |order: usize, tick: f64| {
            let (chain, kept) = self.derivatives(bend, tick);
            [chain[order], if order == 2 { kept * chain[3] } else { chain[order + 1] }]
        };
        let mut brackets = Ticks::new();
        brackets.push(self.last);
        for order in (1..=4).rev() {
            let mut roots = Ticks::new();
            each_root(|tick| derivative(order, tick), brackets.all(), |root| roots.push(root));
            roots.push(self.last);
            brackets = roots;
        }
        brackets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::Random;
    use crate::trajectory::{Engine, Model, Motion, aim::arcs};
    use glam::DVec3;

    #[test]
    fn the_shortcuts_agree_with_finding_every_crossing() {
        let (mut random, mut taken) = (Random::new(1, 0), [0; 3]);
        for case in 0..40_000 {
            let mut between = |size: f32| f64::from(random.between(-size, size));
            let damping = [0.0, 0.01, 0.5, 3.0][case % 4] * between(1.0).abs();
            let model = Model::for_test([Engine::Ideal, Engine::PhysX, Engine::Jolt][case % 3], damping, 1);
            let [offset, drift, inherited] =
                [[60.0, 2.0][case / 12 % 2], [5.0, 40.0][case / 24 % 2], [0.0, 10.0][case / 48 % 2]]
                    .map(|size| DVec3::new(between(size), between(size), between(size)));
            let (formula, speed) = (&model.formula, 1.0 + between(40.0).abs());
            let dropped = model.track(&Motion { position: -offset, velocity: inherited });
            let mut track = dropped.map(|it| -it.extend(0.0));
            (track.n, track.p.w) = (track.n + drift.extend(0.0) * formula.tick, speed * formula.drift);
            let (cone, mut all) = (Cone { formula, track, last: 1e4 / formula.tick }, Vec::new());
            cone.crossings(|tick| all.push(tick));
            if cone.is_missed(2.0 / formula.tick) {
                assert!(all.is_empty(), "{case}: {all:?}");
                taken[0] += 1;
            }
            for with_high in [false, true] {
                let arcs = arcs::through(&cone, with_high).filter(|_| cone.has_one_dip(cone.last));
                let Some((low, high)) = arcs else { continue };
                let is_near = |(n, tick): (f64, &f64)| (n / tick - 1.0).abs() < 1e-8;
                assert!(all.len() == 2 && high.is_some() == with_high, "{case}: {all:?} {arcs:?}");
                assert!(
                    [low].iter().chain(&high).map(|arc| arc.n).zip(&all).all(is_near),
                    "{case}: {all:?} {arcs:?}"
                );
                taken[1 + usize::from(with_high)] += 1;
            }
        }
        assert!(taken.iter().all(|&count| count > 5000), "{taken:?}");
    }

    #[test]
    fn every_crossing_is_found_in_order() {
        // |(t − 2)(t − 6)| = t
        let [start, p, q] = [DVec4::X * 12.0, DVec4::new(-8.0, 0.0, 0.0, 1.0), DVec4::X * 2.0];
        let track = Track { start, n: DVec4::ZERO, p, q };
        let mut found = Vec::new();
        Cone { formula: &Formula::ideal(0.0), track, last: 100.0 }.crossings(|tick| found.push(tick));
        let wanted = [4.5 - 8.25f64.sqrt(), 3.0, 4.0, 4.5 + 8.25f64.sqrt()];
        assert!(
            found.len() == 4 && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-10),
            "{found:?}"
        );
    }
}
