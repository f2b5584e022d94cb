//! Turns a ball's steps into the few legs of its line, and its contacts.

use super::doubt::Doubt;
use super::recent::{Recent, Support};
use crate::error::Result;
use crate::memory::{push, reserve};
use crate::trajectory::ball::{Hit, MAX_CONTACTS, Moment, Place, Report, Rules, Surroundings};
use crate::trajectory::engine::Motion;
use crate::trajectory::leg::{Ending, Leg};
use glam::DVec3;

pub const MAX_LEGS: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub fuse_time: f64,
    pub tolerance: f64,
    pub max_contacts: u32,
    pub sight_range: f64,
    pub spin: DVec3,
}

/// Where the ball meets a surface that it was not on.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub hit: Hit,
    /// The leg that ends here.
    pub leg: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct End {
    pub motion: Motion,
    pub spin: DVec3,
    pub time: f64,
    pub ending: Ending,
    /// The surface that the ball is on.
    pub on: Option<Support>,
}

/// One step of the ball.
pub struct Stride<'a> {
    pub rules: &'a Rules,
    pub world: &'a dyn Surroundings,
    pub report: &'a Report,
    pub after: Moment,
    /// Where the line shows the ball after it, if that is known already.
    pub shown: Option<DVec3>,
}

#[derive(Default)]
pub struct Line {
    pub legs: Vec<Leg>,
    pub touches: Vec<Touch>,
    pub doubt: Doubt,
    pub end: Option<End>,
    open: Option<Open>,
}

/// The leg that is being drawn.
struct Open {
    leg: Leg,
    flying: bool,
    /// In a straight leg, the velocity over its first step.
    heading: Option<DVec3>,
    last: Moment,
    last_shown: Option<DVec3>,
    recent: Recent,
}

impl Line {
    pub fn clear(&mut self) {
        self.legs.clear();
        self.touches.clear();
        (self.doubt, self.end, self.open) = (Doubt::default(), None, None);
    }

    pub fn start(&mut self, launch: Moment) {
        self.clear();
        let motion = Motion { position: launch.place.position, velocity: launch.velocity };
        self.doubt = Doubt::new(launch.velocity);
        self.open = Some(Open {
            leg: straight_leg(motion, launch.spin, 0.0, 0),
            flying: true,
            heading: None,
            last: launch,
            last_shown: Some(motion.position),
            recent: Recent::default(),
        });
    }

    pub fn add(&mut self, options: &Options, stride: &Stride) -> Result {
        let (Some(open), None) = (&mut self.open, &self.end) else { return Ok(()) };
        let Stride { rules, world, report, after, .. } = *stride;
        self.doubt.wait(after.time, after.place.position.distance(open.last.place.position));
        let under = open.recent.under(rules, open.last.time).map_or(DVec3::ZERO, |hit| hit.normal);
        for hit in open.recent.touches(rules, report, after.time).filter(|hit| hit.time <= options.fuse_time)
        {
            let time = hit.time.max(open.leg.start_time).min(after.time);
            let hit = Hit { time, ..hit.shown(world, open.last.place) };
            let ending = match () {
                _ if open.leg.bounces >= options.max_contacts || is_full(&self.legs) => Ending::Stop,
                _ if hit.bounces(rules) => Ending::Bounce,
                _ => Ending::Roll,
            };
            push(&mut self.touches, Touch { hit, leg: self.legs.len() as u32 })?;
            self.doubt.touch(rules, &hit);
            let motion = Motion { position: hit.center, velocity: hit.velocity };
            open.close(&mut self.legs, motion, hit.time, hit.normal, ending)?;
            if ending == Ending::Stop {
                self.end = Some(End {
                    motion,
                    spin: open.last.spin,
                    time: hit.time,
                    ending,
                    on: Some(Support::of(&hit)),
                });
                return Ok(());
            }
            (open.leg.bounces, open.leg.launch.velocity, open.leg.spin) =
                (open.leg.bounces + 1, after.velocity, after.spin);
        }
        report.hits.iter().for_each(|hit| self.doubt.push(rules, hit));
        let last = open.last;
        if !open.flying
            && report.free
            && open.shown(stride).distance(last.place.position) <= rules.clearance(last.place.position)
        {
            open.leg.launch = Motion { position: last.place.position, velocity: last.velocity };
            (open.leg.launch_time, open.leg.spin, open.flying) =
                (last.time.max(open.leg.start_time), last.spin, true);
        } else if if open.flying { !report.free } else { open.strays(&after, options.tolerance) } {
            let motion = Motion { position: open.shown(stride), velocity: last.velocity };
            open.close(&mut self.legs, motion, last.time, under, Ending::Roll)?;
        }
        if !open.flying && open.heading.is_none() && after.time > open.leg.start_time {
            open.heading = Some((after.place.position - open.leg.start) / (after.time - open.leg.start_time));
        }
        (open.last, open.last_shown) = (after, stride.shown);
        Ok(())
    }

    /// For all that the answer to one cast can add.
    pub fn make_room(&mut self) -> Result {
        let room = self.legs.len() + 4 * MAX_CONTACTS;
        reserve(&mut self.legs, room).and_then(|()| reserve(&mut self.touches, room))
    }

    pub fn is_full(&self) -> bool {
        is_full(&self.legs)
    }

    /// Ends the line where the last step ended.
    pub fn finish(&mut self, rules: &Rules, world: &dyn Surroundings, ending: Ending) -> Result {
        let (Some(open), None) = (&mut self.open, &self.end) else { return Ok(()) };
        let Moment { place, velocity, spin, time } = open.last;
        let motion =
            Motion { position: open.last_shown.unwrap_or_else(|| place.shown(rules, world)), velocity };
        let on = open.recent.under(rules, time);
        open.close(&mut self.legs, motion, time, on.map_or(DVec3::ZERO, |hit| hit.normal), ending)?;
        self.end = Some(End { motion, spin, time, ending, on });
        Ok(())
    }
}

/// There is room only for the legs that end the line.
fn is_full(legs: &[Leg]) -> bool {
    legs.len() + 3 >= MAX_LEGS
}

impl Open {
    /// Ends the leg, and opens a straight one there.
    fn close(
        &mut self,
        legs: &mut Vec<Leg>,
        end: Motion,
        time: f64,
        normal: DVec3,
        ending: Ending,
    ) -> Result {
        let end_time = time.max(self.leg.start_time);
        let mut leg = Leg { end, end_time, normal, ending, ..self.leg };
        if !self.flying || leg.launch_time > end_time {
            (leg.launch.position, leg.launch_time) = (end.position, end_time);
        }
        (self.leg, self.flying, self.heading) =
            (straight_leg(end, self.last.spin, end_time, leg.bounces), false, None);
        push(legs, leg)
    }

    fn shown(&self, stride: &Stride) -> DVec3 {
        self.last_shown.unwrap_or_else(|| Place::shown(self.last.place, stride.rules, stride.world))
    }

    /// Points within half the tolerance of the leg's first heading are within the tolerance of its chord.
    fn strays(&self, after: &Moment, tolerance: f64) -> bool {
        self.heading.is_some_and(|heading| {
            let straight = self.leg.start + heading * (after.time - self.leg.start_time);
            straight.distance_squared(after.place.position) > 0.25 * tolerance * tolerance
        })
    }
}

fn straight_leg(start: Motion, spin: DVec3, time: f64, bounces: u32) -> Leg {
    Leg {
        start: start.position,
        start_time: time,
        launch: start,
        launch_time: time,
        spin,
        end: start,
        end_time: time,
        normal: DVec3::ZERO,
        bounces,
        ending: Ending::Fuse,
    }
}
