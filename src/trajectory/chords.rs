//! The fewest straight lines that follow a flight within a tolerance.

use super::flight::Flight;
use super::formula::round_down;
use crate::error::{Result, fail};
use glam::DVec3;

/// The most chords in a flight, and the most sub-steps in one that is stepped.
const MAX_CHORDS: u32 = 100_000;

impl Flight<'_> {
    /// Calls `corner` with the time and the position of each chord's end. Each is as long as it can be.
    pub fn chords(
        &mut self,
        duration: f64,
        tolerance: f64,
        corner: &mut dyn FnMut(f64, DVec3) -> Result,
    ) -> Result {
        if !self.free
            && duration / self.model.time_step() * f64::from(self.model.physics.sub_steps) > MAX_CHORDS.into()
        {
            return fail!(
                Limit,
                "the flight has forces or touches physics.max_speed, and lasts over {MAX_CHORDS} sub-steps; ask for a shorter one"
            );
        }
        // The first try is the chord that sags by the tolerance at the top of a parabola.
        let mut span = (8.0 * tolerance / self.model.physics.gravity.length()).sqrt();
        let (mut time, mut from) = (0.0, self.position(0.0)?);
        for _ in 0..MAX_CHORDS {
            let (mut fits, mut strays) = (0.0, f64::INFINITY);
            for _ in 0..64 {
                span = span.min(duration - time);
                let error = self.chord_error(from, [time, time + span])?;
                *(if error <= tolerance { &mut fits } else { &mut strays }) = span;
                if fits == duration - time
                    || (fits == span && error > 0.97 * tolerance)
                    || fits > 0.995 * strays
                {
                    break;
                }
                // The error grows with the square of the span, except at a corner.
                let guess = span * (0.985 * tolerance / error).sqrt().min(4.0);
                let margin = if strays.is_finite() && fits > 0.0 { 0.1 * (strays - fits) } else { 0.0 };
                span = guess.max(fits + margin).min(strays - margin);
            }
            if fits == duration - time {
                return corner(duration, self.position(duration)?);
            }
            if time + fits == time {
                break;
            }
            (time, span) = (time + fits, fits);
            from = self.position(time)?;
            corner(time, from)?;
        }
        fail!(Limit, "the flight needs over {MAX_CHORDS} segments at a tolerance of {:?}", tolerance as f32)
    }

    /// How far the flight strays from its chord between two times, at the first of which it is at `from`.
    fn chord_error(&self, from: DVec3, times: [f64; 2]) -> Result<f64> {
        let formula = &self.model.formula;
        let [first, last] = times.map(|time| time / formula.tick);
        let track = self.model.track(&self.launch).from(from);
        let chord = if !self.free {
            self.clone().position(times[1])? - from
        } else {
            track.value(&formula.exact(last))
        };
        let (along, length) = (chord.normalize_or(track.bend(formula).normalize_or_zero()), chord.length());
        let overshoot = |point: DVec3| (-point.dot(along)).max(point.dot(along) - length).max(0.0);
        let (mut aside, mut beyond) = (0f64, 0f64);
        let mut measure = |point: DVec3| {
            aside = aside.max(point.reject_from_normalized(along).length_squared());
            beyond = beyond.max(overshoot(point));
        };
        if !self.free {
            let mut flight = self.clone();
            let h = self.model.time_step();
            for step in round_down(times[0] / h) as u32 + 1..=round_down(times[1] / h) as u32 {
                measure(flight.position(f64::from(step) * h)? - from);
            }
        } else {
            // A free flight bends one way, so it is furthest out where it turns round, across or along.
            for direction in [track.bend(formula).reject_from_normalized(along), along] {
                let turn = track.along(direction).turn(formula);
                if turn > first && turn < last {
                    measure(track.value(&formula.exact(turn)));
                }
            }
        }
        Ok((aside + beyond * beyond).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trajectory::{Engine, Model, Motion};

    #[test]
    fn a_chord_over_the_apex_is_off_by_the_height_of_the_arc() {
        let model = Model::for_test(Engine::Ideal, 0.0, 1);
        let flight =
            Flight::new(&model, Motion { position: DVec3::ZERO, velocity: DVec3::new(3.0, 10.0, 0.0) }, 2.0);
        assert!((flight.chord_error(DVec3::ZERO, [0.0, 2.0]).unwrap() - 5.0).abs() < 1e-12);
    }
}
