//! Points that show a throw's path.

use super::flight::to_floats;
use super::leg::Leg;
use super::model::Model;
use crate::error::{Result, fail};
use crate::list::List;
use crate::math::spacing::{EvenSteps, Spacing};
use glam::{DVec3, Vec3};

const MAX_POINTS: usize = 1_000_000;
/// Distance is summed over at most this many pieces of a leg.
const MAX_PIECES: f64 = 65_536.0;

/// A stretch of one or more legs that follow each other.
pub struct Preview<'a> {
    pub model: &'a Model,
    pub leg_count: usize,
    pub leg: &'a dyn Fn(usize) -> Result<Leg>,
    /// Whether `start`, `end` and a [`Spacing::Gap`] are seconds, and not distances.
    pub in_seconds: bool,
    /// From the first leg's start.
    pub start: f64,
    pub end: f64,
}

/// The caller's list.
struct Points<'a, 'b>(&'a mut List<'b, Vec3>);

impl Points<'_, '_> {
    /// Whether a point may have this index.
    #[inline(always)]
    fn allow(index: usize) -> Result {
        if index >= MAX_POINTS {
            return fail!(Limit, "sampling asks for over {MAX_POINTS} points");
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, point: DVec3) -> Result {
        Self::allow(self.0.count())?;
        self.0.push(to_floats(point)?);
        Ok(())
    }
}

/// Takes straight pieces of a line: their corners, and their lengths, which may be 0.
type Visit<'a> = &'a mut dyn FnMut(&[DVec3], &[f64]) -> Result;

/// Pieces are handed over up to this many at a time, which saves a call for each.
const RUN: usize = 32;

/// Measures a line as it grows, and hands over what lies between two distances.
struct Chords<'a> {
    visit: Visit<'a>,
    stretch: [f64; 2],
    /// The first is where the line has got to.
    corners: [DVec3; RUN + 1],
    lengths: [f64; RUN],
    travelled: f64,
    /// The end of what has been handed over.
    end: DVec3,
}

impl Chords<'_> {
    /// Corners are made and measured in one loop, so that the square roots fill the waits of a flight's formula.
    #[inline(always)]
    fn add(&mut self, count: usize, mut corners: impl Iterator<Item = DVec3>) -> Result {
        for first in (0..count).step_by(RUN) {
            let (size, mut last, mut reached) = (RUN.min(count - first), self.corners[0], self.travelled);
            let slots = self.corners[1..].iter_mut().zip(&mut self.lengths[..size]);
            for ((corner, length), next) in slots.zip(&mut corners) {
                (*corner, *length) = (next, last.distance(next));
                (last, reached) = (next, reached + *length);
            }
            self.hand_over(size, reached)?;
        }
        Ok(())
    }

    fn add_one(&mut self, corner: DVec3) -> Result {
        self.add(1, [corner].into_iter())
    }

    fn hand_over(&mut self, size: usize, reached: f64) -> Result {
        let (line, lengths) = (&self.corners[..=size], &self.lengths[..size]);
        if self.stretch[0] <= self.travelled && reached <= self.stretch[1] {
            (self.visit)(line, lengths)?;
            (self.end, self.travelled) = (line[size], reached);
        } else {
            for (ends, &length) in line.windows(2).zip(lengths) {
                let [near, far] = self.stretch.map(|at| (at - self.travelled).clamp(0.0, length));
                let place = |at: f64| match at {
                    0.0 => ends[0],
                    _ if at == length => ends[1],
                    _ => ends[0].lerp(ends[1], at / length),
                };
                if far > 0.0 {
                    self.end = place(far);
                }
                (self.visit)(&[place(near), self.end], &[far - near])?;
                self.travelled += length;
            }
        }
        self.corners[0] = line[size];
        Ok(())
    }
}

impl Preview<'_> {
    pub fn points(&self, spacing: Spacing, points: &mut List<Vec3>) -> Result {
        if self.leg_count == 0 {
            return Ok(());
        }
        let points = &mut Points(points);
        match spacing {
            Spacing::Count(count) => self.by_count(count, points),
            Spacing::Gap { gap, with_end } if self.in_seconds => self.by_time(gap, with_end, points),
            Spacing::Gap { gap, with_end } => {
                self.evenly(gap, &|length| EvenSteps::by_gap(0.0, length, gap, with_end), points)
            }
            Spacing::Tolerance { tolerance, longest } => self.by_tolerance(tolerance, longest, points),
        }
    }

    fn by_count(&self, count: u32, points: &mut Points) -> Result {
        let mut length = 0.0;
        self.chords(None, &mut |_, lengths| {
            length = lengths.iter().fold(length, |sum, chord| sum + chord);
            Ok(())
        })?;
        let steps = EvenSteps::by_count(0.0, length, count);
        self.evenly(steps.gap, &|_| steps, points)
    }

    /// Adds a point every `gap`, in one pass. `steps_for` is given the length, which is known only after that pass.
    fn evenly(&self, gap: f64, steps_for: &dyn Fn(f64) -> EvenSteps, points: &mut Points) -> Result {
        let mut state = (0.0, 0.0);
        let end = self.chords(None, &mut |corners, lengths| {
            let ((mut found, mut length), run) = (state, lengths.iter().sum::<f64>());
            // The checks of `Points::add`, once for all of these.
            to_floats(corners[0].abs() + run)?;
            Points::allow(((length + run) / gap) as usize)?;
            for (ends, &chord) in corners.windows(2).zip(lengths) {
                while found * gap < length + chord {
                    points.0.push(ends[0].lerp(ends[1], (found * gap - length) / chord).as_vec3());
                    found += 1.0;
                }
                length += chord;
            }
            state = (found, length);
            Ok(())
        })?;
        // The end may take the last point's place.
        let steps = steps_for(state.1);
        points.0.truncate(steps.before_end() as usize);
        (points.0.count() as u64..steps.count).try_for_each(|_| points.add(end))
    }

    fn by_tolerance(&self, tolerance: f64, longest: f64, points: &mut Points) -> Result {
        let end = self.chords(Some(tolerance), &mut |corners, lengths| {
            corners.windows(2).zip(lengths).filter(|(_, chord)| **chord > 0.0).try_for_each(
                |(ends, &chord)| {
                    points.add(ends[0])?;
                    let parts = if chord > longest { libm::ceil(chord / longest) } else { 1.0 };
                    (1..parts as u32)
                        .try_for_each(|part| points.add(ends[0].lerp(ends[1], f64::from(part) / parts)))
                },
            )
        })?;
        points.add(end)
    }

    fn by_time(&self, gap: f64, with_end: bool, points: &mut Points) -> Result {
        let total =
            self.legs().try_fold(0.0, |total, leg| leg.map(|leg| total + (leg.end_time - leg.start_time)))?;
        let steps =
            EvenSteps::by_gap(self.start.clamp(0.0, total), self.end.clamp(0.0, total), gap, with_end);
        let (mut times, mut leg_start) = ((0..steps.count).map(|index| steps.at(index)).peekable(), 0.0);
        let mut end = DVec3::ZERO;
        for leg in self.legs() {
            let leg = leg?;
            let (mut flight, leg_end) = (leg.flight(self.model), leg_start + (leg.end_time - leg.start_time));
            while let Some(time) = times.next_if(|&time| time < leg_end) {
                points.add(match time - leg_start {
                    0.0 => leg.start,
                    time => leg.motion(&mut flight, leg.start_time + time)?.position,
                })?;
            }
            (leg_start, end) = (leg_end, leg.end.position);
        }
        times.try_for_each(|_| points.add(end))
    }

    /// Each leg starts where the one before it ended, so the line has no jump at a bounce.
    fn legs(&self) -> impl Iterator<Item = Result<Leg>> {
        let mut reached = None;
        (0..self.leg_count).map(move |index| {
            let leg = (self.leg)(index)?;
            Ok(Leg { start: reached.replace(leg.end.position).unwrap_or(leg.start), ..leg })
        })
    }

    /// Gives the straight pieces of the stretch: the fewest within a tolerance, or else so many that they are the flight.
    /// Returns the stretch's end.
    fn chords(&self, tolerance: Option<f64>, visit: Visit) -> Result<DVec3> {
        let (end, stretch) = ((self.leg)(0)?.start, [self.start, self.end]);
        let mut chords = Chords { visit, stretch, corners: [end; _], lengths: [0.0; _], travelled: 0.0, end };
        for leg in self.legs() {
            let leg = leg?;
            if let Some(tolerance) = tolerance {
                leg.segments(self.model, tolerance, &mut |segment| {
                    let time = segment.times[1];
                    if time > leg.start_time && time < leg.end_time {
                        chords.add_one(segment.ends[1])
                    } else {
                        Ok(())
                    }
                })?;
            } else if leg.flight_time() > 0.0 {
                let (piece, mut flight) = (piece_time(self.model, leg.flight_time()), leg.flight(self.model));
                let count = libm::ceil(leg.flight_time() / piece) as usize;
                if flight.free {
                    chords.add(count, flight.free_positions(piece))?;
                } else {
                    (0..count)
                        .try_for_each(|index| chords.add_one(flight.position(index as f64 * piece)?))?;
                }
            }
            chords.add_one(leg.end.position)?;
        }
        Ok(chords.end)
    }
}

/// Seconds in a piece of a flight that may be taken as straight: whole steps, or 4 ms of the ideal parabola.
fn piece_time(model: &Model, duration: f64) -> f64 {
    match model.step {
        Some(_) => model.formula.tick * libm::ceil(duration / model.formula.tick / MAX_PIECES),
        None => duration / libm::ceil(duration * 250.0).clamp(256.0, MAX_PIECES),
    }
}
