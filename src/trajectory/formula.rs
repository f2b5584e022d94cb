//! Flight below the speed cap, in closed form.
//!
//! There every engine is linear: a step turns velocity v into k·v + α·g and moves the body by β·v + γ·g.
//! With λ = −ln k, the geometric sums over n steps can be written with E₁(x) = (1 − e⁻ˣ)/x and
//! E₂(x) = (1 − E₁(x))/x, which have series that don't cancel when the damping is tiny:
//!
//! - Σ kⁱ = q·n·E₁(λn), where q = 1/E₁(λ);
//! - the sum of those sums is q²·(n²·E₂(λn) − n·E₂(λ)).
//!
//! The ideal parabola with continuous damping has the same form, with time in place of n.

use super::engine::{Motion, Step};
use glam::DVec3;

/// After n ticks, with x = `rate`·n, P = n·E₁(x) and Q = n²·E₂(x), the body has moved by `drift`·P times its
/// first velocity, plus (`fall`·Q + `lead`·n) times gravity. Its velocity is e⁻ˣ times the first, plus
/// `gain`·P times gravity.
#[derive(Clone, Copy, Debug)]
pub struct Formula {
    /// Seconds in a tick: the engine's step, or 1 for the ideal parabola.
    pub tick: f64,
    /// P and Q after one step. `None` for the ideal parabola.
    pub first_step: Option<[f64; 2]>,
    pub rate: f64,
    per_rate: f64,
    pub drift: f64,
    pub fall: f64,
    pub lead: f64,
    gain: f64,
}

/// The functions of time of which every flight is a sum, and their slopes, after `n` ticks.
#[derive(Clone, Copy, Debug)]
pub struct Basis {
    pub n: f64,
    pub p: f64,
    pub q: f64,
    pub p_slope: f64,
    pub q_slope: f64,
}

impl Formula {
    pub fn ideal(damping: f64) -> Self {
        let (rate, per_rate) = (damping, 1.0 / damping);
        Self { tick: 1.0, first_step: None, rate, per_rate, drift: 1.0, fall: 1.0, lead: 0.0, gain: 1.0 }
    }

    #[inline(always)]
    pub fn stepped(step: &Step, tick: f64) -> Self {
        let [k, alpha, beta, gamma] = step.factors();
        // Damping that stops the body dead would make the rate infinite.
        let k = k.max(1e-60);
        let lost = 1.0 - k;
        // q = λ/(1 − k) = 1 + (1 − k)·r, and E₂(λ) = r/q². The series for r is that of the logarithm.
        let r = if lost < 0.03 {
            let square = lost * lost;
            let pair = |first: f64| 1.0 / first + lost * (1.0 / (first + 1.0));
            (pair(2.0) + square * pair(4.0))
                + square * square * (pair(6.0) + square * (pair(8.0) + square * 0.1))
        } else {
            (-libm::log(k) / lost - 1.0) / lost
        };
        let q = 1.0 + lost * r;
        let (rate, e1) = (lost * q, 1.0 / q);
        Self {
            tick,
            first_step: Some([e1, r * e1 * e1]),
            rate,
            per_rate: 1.0 / rate,
            drift: beta * q,
            fall: alpha * beta * q * q,
            lead: gamma - alpha * beta * r,
            gain: alpha * q,
        }
    }

    /// `n` must be whole in a stepped engine.
    pub fn advance(&self, from: &Motion, gravity: DVec3, n: f64) -> Motion {
        let Basis { p, q, p_slope: kept, .. } = self.smooth(n);
        let moved = from.velocity * (self.drift * p) + gravity * (self.fall * q + self.lead * n);
        Motion { position: from.position + moved, velocity: from.velocity * kept + gravity * (self.gain * p) }
    }

    /// The smooth curve through the body's place at each whole step.
    #[inline]
    pub fn smooth(&self, n: f64) -> Basis {
        let x = self.rate * n;
        if x < 0.01 {
            let e2 = 0.5
                - x * (1.0 / 6.0
                    - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0 - x * (1.0 / 5040.0)))));
            let e1 = 1.0 - x * e2;
            return Basis { n, p: n * e1, q: n * n * e2, p_slope: 1.0 - x * e1, q_slope: n * e1 };
        }
        // Beyond 200 it is nothing, and would lead to subnormals.
        let kept = if x < 200.0 { exp_neg(x) } else { 0.0 };
        let p = (1.0 - kept) * self.per_rate;
        Basis { n, p, q: (n - p) * self.per_rate, p_slope: kept, q_slope: p }
    }

    /// The body's real path, which is straight between steps. At a whole step the slopes are the next step's.
    pub fn exact(&self, n: f64) -> Basis {
        let knot = self.smooth(if self.first_step.is_some() { round_down(n) } else { n });
        self.within_step(&knot, n - knot.n)
    }

    /// The real path at a `share` of the step that starts at `knot`. The ideal parabola stays at `knot`.
    #[inline(always)]
    pub fn within_step(&self, knot: &Basis, share: f64) -> Basis {
        let Some([p1, q1]) = self.first_step else { return *knot };
        let (p_slope, q_slope) = (knot.p_slope * p1, q1 + knot.p * p1);
        if share == 0.0 {
            return Basis { p_slope, q_slope, ..*knot };
        }
        Basis {
            n: knot.n + share,
            p: knot.p + share * p_slope,
            q: knot.q + share * q_slope,
            p_slope,
            q_slope,
        }
    }

    /// The n at which P reaches `p`, or infinity.
    pub fn ticks_until(&self, p: f64) -> f64 {
        match self.rate * p {
            x if x < 1e-12 => p,
            x if x < 1.0 => -libm::log1p(-x) * self.per_rate,
            _ => f64::INFINITY,
        }
    }
}

/// e⁻ˣ for x from 0 to 200, to 1e-15. It has no branch and no division, and takes half the time of `libm::exp`.
#[inline(always)]
fn exp_neg(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves that in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// ln 2, with a first part so short that its multiples are exact.
    const LN_2: [f64; 2] = [2_977_044_471.0 / 4_294_967_296.0, 1.908_214_929_270_587_7e-10];
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut index) = ([1.0; 14], 2);
        while index < terms.len() {
            terms[index] = terms[index - 1] / index as f64;
            index += 1;
        }
        terms
    };
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let halvings = rounded - ROUNDER;
    let r = (halvings * LN_2[0] - x) + halvings * LN_2[1];
    let (r2, pair) = (r * r, |first: usize| TAYLOR[first] + r * TAYLOR[first + 1]);
    let (r4, four) = (r2 * r2, |first: usize| pair(first) + r2 * pair(first + 2));
    let series = (four(0) + r4 * four(4)) + (r4 * r4) * (four(8) + r4 * pair(12));
    series * f64::from_bits((1023 - (rounded.to_bits() & 0x3ff)) << 52)
}

/// Rounds down a number that isn't negative. Without SSE4 this is much quicker than `floor`.
#[inline(always)]
pub fn round_down(n: f64) -> f64 {
    if n < 4e15 { n as i64 as f64 } else { n }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trajectory::{Engine, Model};

    #[test]
    fn exp_neg_matches_libm() {
        for x in (0..20_000).map(|step| f64::from(step) / 100.0) {
            assert!((exp_neg(x) / libm::exp(-x) - 1.0).abs() < 1e-15, "{x}");
        }
    }

    const LAUNCH: Motion = Motion { position: DVec3::Y, velocity: DVec3::new(8.0, 9.0, -2.0) };

    #[test]
    fn the_geometric_sums_match_taking_each_step() {
        use Engine::*;
        for (engine, sub_steps) in
            [(PhysX, 1), (Box2d2, 1), (Box2d3, 4), (Godot, 1), (Jolt, 3), (Bullet, 1), (Rapier, 4)]
        {
            // These lie on both sides of each switch between a series and a closed form.
            for damping in [0.0, 1e-5, 0.01, 0.7, 0.9, 1.4, 1.6, 20.0] {
                let model = Model::for_test(
                    engine,
                    if engine == Bullet { f64::min(damping, 0.9) } else { damping },
                    sub_steps,
                );
                let mut body = LAUNCH;
                for n in (1..=300).map(f64::from) {
                    let before = body.position;
                    model.step.unwrap().take(&model.physics, &mut body);
                    let found = model.formula.advance(&LAUNCH, model.physics.gravity, n);
                    let between = model.track(&LAUNCH).value(&model.formula.exact(n - 0.75));
                    assert!(found.position.distance(body.position) < 1e-9, "{engine:?} {damping} {n}");
                    assert!(found.velocity.distance(body.velocity) < 1e-9, "{engine:?} {damping} {n}");
                    assert!(
                        between.distance(before.lerp(body.position, 0.25)) < 1e-9,
                        "{engine:?} {damping} {n}"
                    );
                }
            }
        }
    }

    #[test]
    fn the_ideal_flight_matches_the_textbook() {
        let gravity = DVec3::NEG_Y * 10.0;
        for (damping, time) in [(0.5, 0.01), (0.5, 3.0), (100.0, 3.0)] {
            let terminal = gravity / damping;
            let moved =
                terminal * time - (LAUNCH.velocity - terminal) * (libm::expm1(-damping * time) / damping);
            let found = Formula::ideal(damping).advance(&LAUNCH, gravity, time);
            assert!(found.position.distance(LAUNCH.position + moved) < 1e-12, "{damping} {time}");
        }
    }

    #[test]
    fn a_damped_body_goes_half_of_its_way_in_one_half_life() {
        let formula = Formula::ideal(0.5);
        assert!((formula.ticks_until(1.0) - 2.0 * std::f64::consts::LN_2).abs() < 1e-14);
        assert_eq!(formula.ticks_until(2.0), f64::INFINITY);
    }
}
