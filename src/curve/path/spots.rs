//! Places on a path that tell the two sides of a corner apart, and are counted on through the laps of a closed path.

use super::places::{BATCH, Place};
use super::segment::Segment;
use super::{Frame, Path, Stretch};
use crate::math::simd::LANES;
use glam::DVec3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Spot {
    pub segment: i64,
    pub t: f64,
    pub distance: f64,
}

impl Path {
    /// A segment's number within its lap, and the lap.
    #[inline]
    pub(super) fn in_lap(&self, segment: i64) -> (usize, f64) {
        let count = self.segments.len() as i64;
        if (0..count).contains(&segment) {
            return (segment as usize, 0.0);
        }
        (segment.rem_euclid(count) as usize, segment.div_euclid(count) as f64)
    }

    /// At a knot, it is the start of the next segment that has length.
    pub fn spot(&self, distance: f64) -> Spot {
        let mut spot = [Spot { distance, ..Spot::default() }];
        self.find_spots(&mut spot);
        spot[0]
    }

    /// Completes up to eight spots from their distances.
    pub fn find_spots(&self, spots: &mut [Spot]) {
        let (length, mut distances, mut places) = (self.length(), [0.0; LANES], [Place::default(); BATCH]);
        let lap =
            |spot: &Spot| if self.closed && length > 0.0 { libm::floor(spot.distance / length) } else { 0.0 };
        for (distance, spot) in distances.iter_mut().zip(&*spots) {
            *distance = (spot.distance - lap(spot) * length).clamp(0.0, length);
        }
        self.find_places(&distances[..spots.len()], 0, &mut places);
        for (spot, place) in spots.iter_mut().zip(places) {
            (spot.segment, spot.t) =
                (place.segment as i64 + lap(spot) as i64 * self.segments.len() as i64, place.t);
        }
    }

    pub fn spot_in(&self, segment: i64, t: f64) -> Spot {
        let (index, lap) = self.in_lap(segment);
        Spot { segment, t, distance: lap * self.length() + self.distance_to(Place { segment: index, t }) }
    }

    /// The place of a spot, and its distance within its lap.
    #[inline]
    pub(super) fn place(&self, spot: &Spot) -> (Place, f64) {
        let (segment, lap) = self.in_lap(spot.segment);
        (Place { segment, t: spot.t }, spot.distance - lap * self.length())
    }

    /// The frames at up to eight spots, as a mesh needs them: a turn in no distance is left out.
    pub fn steady_frames(&self, spots: &[Spot], frames: &mut [Frame]) {
        let (mut places, frames) = ([Place::default(); LANES], &mut frames[..spots.len()]);
        for ((spot, place), frame) in spots.iter().zip(&mut places).zip(&mut *frames) {
            (*place, frame.distance) = self.place(spot);
            place.t = self.segments[place.segment].steady(place.t);
        }
        self.complete(frames, &places, true);
        for ((spot, place), frame) in spots.iter().zip(places).zip(frames) {
            if place.t != spot.t {
                frame.position = self.segments[place.segment].cubic.position(spot.t);
            }
            frame.distance = spot.distance;
            frame.roll += self.in_lap(spot.segment).1 * self.roll_in_lap();
        }
    }

    /// The whole turns that a closed path rolls by.
    pub(super) fn roll_in_lap(&self) -> f64 {
        if self.closed {
            self.segments[self.segments.len() - 1].roll[1] - self.segments[0].roll[0]
        } else {
            0.0
        }
    }

    /// The knots' width, and how fast it grows.
    #[inline]
    pub fn width(&self, spot: &Spot) -> [f64; 2] {
        let (Place { segment, .. }, distance) = self.place(spot);
        let ([from, to], length) =
            (self.data_around(segment).map(|it| f64::from(it.width)), self.segments[segment].length);
        if from == to || length == 0.0 {
            return [from, 0.0];
        }
        [from + (to - from) * self.share(segment, distance), (to - from) / length]
    }

    /// How many points along a whole segment show its shape.
    pub fn probes(&self, segment: i64) -> f64 {
        match &self.segments[self.in_lap(segment).0] {
            Segment { length: 0.0, .. } => 0.0,
            Segment { straight: true, .. } => 4.0,
            segment if segment.is_gentle() => 8.0,
            _ => 24.0,
        }
    }
}

/// Bounds on what the segments of a stretch do. Each may be too high.
#[derive(Clone, Copy, Default)]
pub struct Extremes {
    pub curvature: f64,
    pub width: f64,
    /// In all.
    pub roll: f64,
    /// It comes within 45° of the path's up or down.
    pub is_steep: bool,
}

impl Stretch<'_> {
    pub fn extremes(&self) -> Extremes {
        let (path, mut most) = (self.path, Extremes::default());
        let up = path.framing.up;
        for index in (path.spot(self.from).segment..=path.spot(self.to).segment).map(|it| path.in_lap(it).0) {
            let (segment, data) = (&path.segments[index], path.data_around(index));
            most.width = most.width.max(data[0].width.max(data[1].width).into());
            if segment.length == 0.0 {
                continue;
            }
            let rates =
                data.map(|it| it.roll_rate.filter(|_| path.framing.smooth_roll).map_or(0.0, f32::abs));
            most.roll += (segment.roll[1] - segment.roll[0]).abs()
                + f64::from(rates[0].max(rates[1])) * segment.length;
            // The velocity is a blend of three times the legs.
            let legs @ [a, b, c] = segment.cubic.legs();
            let least_along =
                |way: DVec3| legs.map(|leg| leg.dot(way)).into_iter().fold(f64::MAX, f64::min).max(0.0);
            let chord = a + b + c;
            if !segment.straight {
                let speed = 3.0 * least_along(chord.normalize_or_zero());
                most.curvature = most.curvature.max(6.0 * a.distance(b).max(b.distance(c)) / (speed * speed));
            }
            let level = least_along(chord.reject_from_normalized(up).normalize_or_zero());
            most.is_steep |= legs.iter().any(|leg| leg.dot(up).abs() > level);
        }
        most
    }
}
