//! One ball among still surfaces, moved by its engine's own steps.
//!
//! An engine lets a fast ball sink into a surface, and pushes it out later. That is followed here, but the ball is
//! never let through: `Place::outside` trails the centre and cannot cross a surface, and all contacts are found from there.

mod combine;
mod engines;
mod rules;
mod solver;
mod surroundings;

pub use rules::{Ball, Rules};
pub use solver::{Hit, Report};
pub use surroundings::{InScene, MAX_CONTACTS, Plane, Planes, Surroundings};

use super::engine::{Engine, Motion};
use glam::DVec3;
use solver::Solver;
use surroundings::Contacts;

#[derive(Clone, Copy, Debug)]
pub struct Place {
    /// Where the engine has the centre.
    pub position: DVec3,
    /// The same, or the point on a surface that the centre has sunk behind.
    pub outside: DVec3,
}

/// What an engine adds up to decide that a ball may sleep. Each engine uses the parts that it needs.
#[derive(Clone, Copy, Debug, Default)]
struct Rest {
    time: f64,
    moved: DVec3,
    turned: DVec3,
}

/// All that decides a ball's next step.
#[derive(Clone, Debug)]
pub struct Body {
    pub position: DVec3,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub steps: u32,
    /// The seconds since the throw, before its first step.
    pub first_age: f64,
    pub asleep: bool,
    /// What happened in the last step.
    pub report: Report,
    outside: DVec3,
    /// The mean velocity over the last step.
    arrival: DVec3,
    rest: Rest,
    /// The contacts that the engine keeps from the last step.
    kept: Contacts,
    /// What was close when it fell asleep. It wakes if that changes.
    supports: u64,
}

/// The ball between two steps, as a line needs it.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub place: Place,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub time: f64,
}

impl Body {
    pub fn new(rules: &Rules, launch: Motion, spin: DVec3) -> Self {
        let Motion { position, velocity } = rules.model.physics.cap_launch(launch);
        let (rest, kept) = (Rest::default(), Contacts::new());
        Self {
            position,
            velocity,
            spin,
            steps: 0,
            first_age: 0.0,
            asleep: false,
            report: Report::default(),
            outside: position,
            arrival: DVec3::ZERO,
            rest,
            kept,
            supports: 0,
        }
    }

    pub fn place(&self) -> Place {
        Place { position: self.position, outside: self.outside }
    }

    pub fn motion(&self) -> Motion {
        Motion { position: self.position, velocity: self.velocity }
    }

    pub fn moment(&self, rules: &Rules) -> Moment {
        let time = f64::from(self.steps) * rules.time_step;
        Moment { place: self.place(), velocity: self.velocity, spin: self.spin, time }
    }

    pub fn step(&mut self, rules: &Rules, world: &dyn Surroundings) {
        Solver::new(rules, world, self, rules.time_step).step()
    }

    /// The bounce of a ball that touches a plane, in no time.
    pub fn bounce(&mut self, rules: &Rules, plane: Plane) {
        let world = Planes::new(rules, [Plane { center: self.position, ..plane }]);
        let mut solver = Solver::new(rules, &world, self, 0.0);
        let mut contacts = solver.contacts(0.0);
        engines::bounce(&mut solver, &mut contacts);
    }

    /// Takes the next step, and gives the ball at its end, or after `end` steps if that is within it.
    #[inline]
    pub fn step_until(&mut self, rules: &Rules, world: &dyn Surroundings, end: f64) -> Moment {
        let before = self.moment(rules);
        let share = (end - f64::from(self.steps)).min(1.0);
        // The ideal flight has no steps, so its last one can be cut short.
        let is_exact = share == 1.0 || rules.model.physics.engine == Engine::Ideal;
        Solver::new(rules, world, self, rules.time_step * if is_exact { share } else { 1.0 }).step();
        let after = Moment { time: before.time + share * rules.time_step, ..self.moment(rules) };
        if is_exact {
            return after;
        }
        let place = before.place.toward(world, before.place.position.lerp(self.position, share));
        // Half of a bounce is no velocity that the ball ever has.
        let share = if self.report.free { share } else { 1.0 };
        let (velocity, spin) =
            (before.velocity.lerp(after.velocity, share), before.spin.lerp(after.spin, share));
        Moment { place, velocity, spin, time: after.time }
    }
}

impl Place {
    pub fn at(position: DVec3) -> Self {
        Self { position, outside: position }
    }

    pub fn toward(self, world: &dyn Surroundings, position: DVec3) -> Self {
        Self { position, outside: surroundings::slide(world, self.outside, position) }
    }

    /// Where the game is told that the ball is: no deeper in any surface than the engine lets it rest.
    pub fn shown(mut self, rules: &Rules, world: &dyn Surroundings) -> DVec3 {
        for _ in 0..4 {
            let mut contacts = Contacts::new();
            // In a corner, the way out of one surface must not lead deeper into the others.
            self.find(rules, world, 0.0, &mut contacts);
            if contacts.iter().all(|contact| contact.gap > -rules.slop) {
                break;
            }
            // A little further than needed, so that the next round finds nothing.
            let planes = contacts.iter().map(|contact| (contact.normal, contact.gap + rules.slop - 1e-7));
            self = Self::at(self.toward(world, self.position + surroundings::way_out(planes)).outside);
        }
        self.outside
    }

    /// The surfaces that the ball is within `margin` of.
    fn find(self, rules: &Rules, world: &dyn Surroundings, margin: f64, contacts: &mut Contacts) {
        contacts.clear();
        world.contacts(self.outside, rules.radius + margin, contacts);
        for contact in contacts {
            contact.gap += (self.position - self.outside).dot(contact.normal);
        }
    }
}
