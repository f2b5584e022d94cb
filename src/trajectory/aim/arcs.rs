//! The two arcs to a target, quickly or not at all.
//!
//! Each round solves the quadratic that fits f = |R|² − (speed·A)² at the last guess, which triples the correct
//! digits. Within one step of an engine f is a quadratic, so the last round is exact.

use super::cone::{Cone, product};
use crate::trajectory::formula::{Basis, Formula, round_down};
use glam::DVec3;

/// Nearly every arc takes three or four.
const MAX_ROUNDS: usize = 8;

/// The time of the low arc, and that of the high one if it was asked for.
pub type Arcs = (Basis, Option<Basis>);

/// The arcs to a still target at `offset`. `None` if one wasn't found, which doesn't mean that there is none.
#[inline]
pub fn to_still_target(
    formula: &Formula,
    gravity: DVec3,
    offset: DVec3,
    speed: f64,
    with_high: bool,
) -> Option<Arcs> {
    let pull = gravity.length();
    let per_pull = 1.0 / pull;
    let (rise, horizontal_squared) =
        (-offset.dot(gravity) * per_pull, offset.cross(gravity).length_squared() * per_pull * per_pull);
    let (fall, lead, carry) = (pull * formula.fall, pull * formula.lead, speed * formula.drift);
    low_and_high(formula, [offset.length(), fall, carry], with_high, |at| {
        let (height, height_slope) = (rise + lead * at.n + fall * at.q, lead + fall * at.q_slope);
        let (reach, reach_slope) = (carry * at.p, carry * at.p_slope);
        [
            horizontal_squared + (height - reach) * (height + reach),
            height * height_slope - reach * reach_slope,
            height_slope * height_slope - reach_slope * reach_slope,
            height * fall + reach * (carry * formula.rate),
        ]
    })
}

/// A time at which any track enters its cone, and a later one at which it leaves.
#[inline]
pub fn through(Cone { formula, track, .. }: &Cone, with_high: bool) -> Option<Arcs> {
    let bend = track.bend(formula);
    low_and_high(formula, [track.start.length(), track.q.length(), track.p.w], with_high, |at| {
        let (value, slope) = (track.value(at), track.slope(at));
        [product(value, value), product(value, slope), product(slope, slope), product(value, bend)]
    })
}

/// `terms` gives the cone's products of value and value, value and slope, slope and slope, and value and bend.
#[inline(always)]
fn low_and_high(
    formula: &Formula,
    [distance, fall, carry]: [f64; 3],
    with_high: bool,
    terms: impl Fn(&Basis) -> [f64; 4],
) -> Option<Arcs> {
    let stepped = formula.first_step.is_some();

    // `sign` is that of f's slope at the root. Gives the root, or else the next guess.
    let round = |tick: f64, sign: f64| {
        let knot = formula.smooth(if stepped { round_down(tick) } else { tick });
        let at = formula.within_step(&knot, 0.0);
        let [f, half_slope, square, bend] = terms(&at);
        let bend = knot.p_slope * bend;
        let solve = |square: f64, half_slope: f64| {
            -f / (half_slope + sign * (half_slope * half_slope - square * f).sqrt())
        };
        let ahead = solve(square + bend, if stepped { half_slope - 0.5 * bend } else { half_slope });
        if stepped && (0.0..=1.0).contains(&ahead) {
            let share = solve(square, half_slope);
            if (0.0..=1.0).contains(&share) {
                return Ok(formula.within_step(&knot, share));
            }
        } else if !stepped && ahead.abs() < 1e-5 * tick {
            return Ok(formula.smooth(tick + ahead));
        }
        // Where the quadratic has no root, Newton's step still leads the right way.
        Err(at.n + if ahead.is_nan() { -0.5 * f / half_slope } else { ahead })
    };

    // Straight at the target, and straight up and down again; both roughly allow for damping.
    let (straight, up_and_down) = (distance / carry, 2.0 * carry / fall);
    let (lost, slowed) = (formula.rate * straight, formula.rate * up_and_down);
    let mut arcs = [
        Err(straight * (1.0 + lost * (0.5 + 0.6 * lost))),
        Err(up_and_down * (1.0 + slowed / 6.0) / (1.0 + slowed / 3.0)),
    ];
    for _ in 0..MAX_ROUNDS {
        for (arc, sign) in arcs.iter_mut().zip([-1.0, 1.0]).take(1 + usize::from(with_high)) {
            match *arc {
                Err(tick) if tick > 0.0 => *arc = round(tick, sign),
                Err(_) => return None,
                Ok(_) => {}
            }
        }
        match arcs {
            [Ok(low), Ok(high)] => return (low.n < high.n).then_some((low, Some(high))),
            [Ok(low), _] if !with_high => return Some((low, None)),
            _ => {}
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_the_longest_range_is_hit_at_15_and_75_degrees() {
        let arcs = |range: f64| {
            to_still_target(&Formula::ideal(0.0), DVec3::NEG_Y * 10.0, DVec3::X * range, 20.0, true)
        };
        let (low, high) = arcs(20.0).unwrap();
        for (arc, degrees) in [low, high.unwrap()].into_iter().zip([15.0, 75.0]) {
            assert!((arc.n - 4.0 * libm::sin(f64::to_radians(degrees))).abs() < 1e-12, "{degrees}");
        }
        assert!(arcs(40.1).is_none());
    }
}
