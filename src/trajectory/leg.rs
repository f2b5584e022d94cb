//! A flight from one contact to the next.

use super::ball::{Plane, Rules};
use super::engine::Motion;
use super::flight::Flight;
use super::model::Model;
use super::rebound::rebound;
use crate::error::{Result, fail};
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Fuse,
    Bounce,
    Stop,
    Roll,
    Rest,
}

/// Times count from the throw. An engine takes a step or more over a bounce, so a leg runs straight from
/// `start` to where the ball is free again, and flies from there.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub start: DVec3,
    pub start_time: f64,
    pub launch: Motion,
    pub launch_time: f64,
    pub spin: DVec3,
    pub end: Motion,
    pub end_time: f64,
    pub normal: DVec3,
    pub bounces: u32,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub ends: [DVec3; 2],
    pub times: [f64; 2],
}

impl Leg {
    pub fn first(model: &Model, launch: Motion, fuse_time: f64) -> Result<Self> {
        let (start, zero) = (launch.position, DVec3::ZERO);
        let (start_time, launch_time, ending) = (0.0, 0.0, Ending::Fuse);
        Self {
            start,
            start_time,
            launch,
            launch_time,
            spin: zero,
            end: launch,
            end_time: 0.0,
            normal: zero,
            bounces: 0,
            ending,
        }
        .until(model, fuse_time)
    }

    /// The flight of a ball to a plane. It passes through the plane from behind.
    pub fn to_plane(
        model: &Model,
        launch: Motion,
        radius: f64,
        [point, normal]: [DVec3; 2],
        max_time: f64,
    ) -> Result<Self> {
        let mut flight = Flight::new(model, launch, max_time);
        let mut time = flight.crossing(point + normal * radius, normal, [0.0, max_time])?;
        if time.is_none() && (0.0..radius).contains(&(launch.position - point).dot(normal)) {
            // It starts partly sunk and never gets clear, so it hits as soon as it sinks further.
            time = flight.crossing(launch.position, normal, [0.0, max_time])?;
        }
        let Some(time) = time else {
            return fail!(NoSolution, "the ball does not come to the plane's front within max_time");
        };
        Ok(Self { normal, ending: Ending::Stop, ..Self::first(model, launch, time)? })
    }

    /// Its times count from `launch_time`.
    pub fn flight<'a>(&self, model: &'a Model) -> Flight<'a> {
        let mut flight = Flight::new(model, self.launch, self.flight_time());
        flight.age = self.launch_time;
        flight
    }

    pub fn flight_time(&self) -> f64 {
        if self.end_time > self.launch_time { self.end_time - self.launch_time } else { 0.0 }
    }

    /// `flight` is this leg's.
    pub fn motion(&self, flight: &mut Flight, time: f64) -> Result<Motion> {
        if time >= self.launch_time {
            return flight.motion(time - self.launch_time);
        }
        let share = (time - self.start_time).max(0.0) / (self.launch_time - self.start_time).max(1e-30);
        Ok(Motion { position: self.start + (self.launch.position - self.start) * share, ..self.launch })
    }

    /// Calls `each` with straight lines that follow the leg within `tolerance`, from start to end.
    pub fn segments(&self, model: &Model, tolerance: f64, each: &mut dyn FnMut(Segment) -> Result) -> Result {
        let mut last = (self.start_time, self.start);
        let mut corner = |time: f64, position: DVec3| {
            let from = std::mem::replace(&mut last, (time, position));
            if from.1 == position {
                Ok(())
            } else {
                each(Segment { ends: [from.1, position], times: [from.0, time] })
            }
        };
        let duration = self.flight_time();
        if duration > 0.0 {
            corner(self.launch_time, self.launch.position)?;
            self.flight(model).chords(duration, tolerance, &mut |time, position| {
                if time < duration { corner(self.launch_time + time, position) } else { Ok(()) }
            })?;
        }
        corner(self.end_time, self.end.position)
    }

    /// Ends the leg where the ball, swept along `segment`, met a surface. Returns the leg after the bounce.
    pub fn hit(
        &mut self,
        rules: &Rules,
        segment: &Segment,
        fraction: f64,
        normal: DVec3,
    ) -> Result<Option<Self>> {
        let (model, ball) = (&rules.model, &rules.ball);
        let (fuse_time, mut flight) = (self.end_time, self.flight(model));
        let (center, [first, last]) = (segment.ends[0].lerp(segment.ends[1], fraction), segment.times);
        let mut time = first + (last - first) * fraction;
        let in_flight = last > self.launch_time;
        if in_flight {
            // The segment's ends lie on the flight and on both sides of the surface, so the flight crosses it too.
            let crossing =
                flight.crossing(center, normal, [first - self.launch_time, last - self.launch_time])?;
            time = crossing.map_or(time, |time| self.launch_time + time);
        }
        *self = Self { normal, ending: Ending::Stop, ..self.until(model, time)? };
        // Only the cast's own point is known to be clear. Less than a radius from it, no other wall can be crossed.
        let freedom = if in_flight { 0.9 * ball.radius } else { 0.0 };
        self.end.position = center + (self.end.position - center).clamp_length_max(freedom);
        if self.bounces >= ball.max_bounces {
            return Ok(None);
        }
        let plane = Plane { center, normal, grip: ball.material.grip, surface: 0 };
        let Some(free) = rebound(rules, plane, &mut flight, self.end_time - self.launch_time, self.spin)?
        else {
            self.ending = Ending::Roll;
            return Ok(None);
        };
        // A cast ignores a surface that it starts on. So the next leg starts a little way back along this cast, where
        // the ball is clear of every side of a corner. After a short cast it starts where that did, or it would creep in.
        let (height, clearance) = (plane.gap(segment.ends[0]), rules.clearance(center));
        let next = Self {
            start: if height > clearance && center.distance(segment.ends[0]) > 20.0 * clearance {
                center.lerp(segment.ends[0], clearance / height)
            } else {
                segment.ends[0]
            },
            start_time: self.end_time,
            launch: free.motion,
            launch_time: f64::from((self.launch_time + free.time) as f32).max(self.end_time),
            spin: free.spin,
            normal: DVec3::ZERO,
            bounces: self.bounces + 1,
            ending: Ending::Fuse,
            ..*self
        };
        self.ending = Ending::Bounce;
        Ok(Some(next.until(model, fuse_time)?))
    }

    /// The time is rounded as the caller will get it, so that asking for that time gives the same end.
    fn until(mut self, model: &Model, time: f64) -> Result<Self> {
        self.end_time = f64::from(time as f32);
        self.end = self.motion(&mut self.flight(model), self.end_time)?;
        Ok(self)
    }
}
