//! One step of a ball, and the parts that all engines' solvers share.

use super::rules::{MIN_RADIUS, Rules};
use super::surroundings::{Contact, Contacts, MAX_CONTACTS, Surroundings};
use super::{Body, Place, Rest, engines};
use crate::scene::Grip;
use crate::trajectory::engine::Motion;
use arrayvec::ArrayVec;
use glam::DVec3;

/// A surface that pushed the ball.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub surface: u32,
    pub normal: DVec3,
    pub flat: bool,
    pub grip: Grip,
    /// When the ball touched, where its centre was, and the velocity that it came with.
    pub time: f64,
    pub center: DVec3,
    pub velocity: DVec3,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Nothing but gravity, forces and damping moved the ball.
    pub free: bool,
    /// In order of time.
    pub hits: ArrayVec<Hit, MAX_CONTACTS>,
}

pub struct Solver<'a> {
    pub rules: &'a Rules,
    pub world: &'a dyn Surroundings,
    pub body: &'a mut Body,
    /// The step's length.
    pub time: f64,
    /// The seconds since the throw at its start, and its gravity with the forces.
    pub age: f64,
    pub gravity: DVec3,
    start: Motion,
    /// No surface is within this distance of `body.outside`.
    room: f64,
}

impl Hit {
    pub fn speed(&self) -> f64 {
        -self.velocity.dot(self.normal)
    }

    /// With its centre where the game is told that it is. The ball came `from` there.
    pub fn shown(&self, world: &dyn Surroundings, from: Place) -> Self {
        Self { center: world.touch(from, self.center), ..*self }
    }

    /// Whether the ball comes off the surface again, by more than a tremble.
    pub fn bounces(&self, rules: &Rules) -> bool {
        self.speed() > rules.ball.bounce_threshold && self.speed() * self.grip.restitution > rules.fall
    }
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, world: &'a dyn Surroundings, body: &'a mut Body, time: f64) -> Self {
        let (start, age) = (body.motion(), body.first_age + f64::from(body.steps) * rules.time_step);
        Self { rules, world, start, body, time, age, gravity: rules.model.pull(&start, age), room: 0.0 }
    }

    /// Where the step ends if nothing is in the way. The ideal flight has no steps.
    fn free(&self) -> Option<Motion> {
        let (model, mut free) = (&self.rules.model, self.start);
        model.step?.take_under(self.gravity, &model.physics, &mut free);
        Some(free)
    }

    pub fn step(mut self) {
        self.body.report.hits.clear();
        self.body.report.free = false;
        if self.body.asleep && self.supports() != self.body.supports {
            (self.body.asleep, self.body.rest) = (false, Rest::default());
        }
        if !self.body.asleep {
            engines::step(&mut self);
            self.catch_up();
            self.body.arrival = (self.body.position - self.start.position) * self.rules.time_step.recip();
            let is_end = |free: Motion| {
                let rounding = 1e-12 * (free.position.abs() + free.velocity.abs()).max_element();
                free.position.abs_diff_eq(self.body.position, rounding)
                    && free.velocity.abs_diff_eq(self.body.velocity, rounding)
            };
            self.body.report.free =
                self.body.report.hits.is_empty() && !self.body.asleep && self.free().is_none_or(is_end);
            self.body.report.hits.sort_unstable_by(|a, b| a.time.total_cmp(&b.time));
            if self.body.asleep {
                (self.body.velocity, self.body.spin) = (DVec3::ZERO, DVec3::ZERO);
                self.body.supports = self.supports();
            }
            // Damping would lead to subnormals, which a host may flush.
            for vector in [&mut self.body.velocity, &mut self.body.spin] {
                *vector = DVec3::select(vector.abs().cmplt(DVec3::splat(1e-30)), DVec3::ZERO, *vector);
            }
        }
        self.body.steps = self.body.steps.saturating_add(1);
    }

    /// A checksum of the surfaces that are close.
    fn supports(&mut self) -> u64 {
        let contacts = self.contacts(0.5 * self.rules.radius + 2.0 * self.rules.ball.contact_offset);
        let numbers = contacts.iter().flat_map(|contact| contact.normal.extend(contact.gap).to_array());
        numbers.fold(0, |sum, number| {
            (sum ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32)
        })
    }

    pub fn catch_up(&mut self) {
        let Place { position, outside } = self.body.place();
        if position != outside {
            let is_clear = position.distance_squared(outside) < self.room * self.room;
            self.body.outside =
                if is_clear { position } else { self.body.place().toward(self.world, position).outside };
            self.room = 0.0;
        }
    }

    /// The surfaces that the ball is now within `margin` of. Each one's arm ends on the ball's own surface.
    pub fn contacts(&mut self, margin: f64) -> Contacts {
        let mut contacts = Contacts::new();
        self.find(margin, &mut contacts);
        contacts
    }

    /// The same, in place of the list's contacts. It saves a copy of the whole list.
    pub fn find(&mut self, margin: f64, contacts: &mut Contacts) {
        self.catch_up();
        self.body.place().find(self.rules, self.world, margin, contacts);
        let nearest = contacts.iter().fold(margin, |least, contact| least.min(contact.gap));
        if self.body.position == self.body.outside {
            // Casts see a box's sharp corners, which reach further than the rounded ones.
            let corners = engines::rounding(self.rules.model.physics.engine).most;
            self.room = (nearest + self.rules.radius - MIN_RADIUS - corners).max(0.0);
        }
        contacts.iter_mut().for_each(|contact| self.meet(contact));
    }

    /// Moves the ball straight towards `to`, and stops it where it is `depth` deep in a surface. Returns the share of
    /// the way that it went, and that contact.
    pub fn sweep(&mut self, to: DVec3, depth: f64) -> Option<(f64, Contact)> {
        self.catch_up();
        let from = self.body.position;
        let mut hit = self.world.cast([from, to], (self.rules.radius - depth).max(MIN_RADIUS));
        self.body.position = hit.map_or(to, |(share, _)| from.lerp(to, share));
        hit.iter_mut().for_each(|(_, contact)| self.meet(contact));
        hit
    }

    /// A sweep that the surfaces which the ball is already in do not stop, unless it goes deeper.
    pub fn sweep_past(&mut self, contacts: &[Contact], to: DVec3) -> Option<(f64, Contact)> {
        self.sweep(to, contacts.iter().fold(0.0, |most, contact| (1e-4 - contact.gap).max(most)))
    }

    fn meet(&self, contact: &mut Contact) {
        (contact.center, contact.velocity) = (self.body.position, self.body.velocity);
        contact.arm = contact.normal * -self.rules.radius;
    }

    /// Reports that a contact, which was found `elapsed` into the step, pushed the ball.
    pub fn hit(&mut self, contact: &Contact, elapsed: f64) {
        let Contact { surface, normal, flat, grip, velocity, .. } = *contact;
        let mut hits = self.body.report.hits.iter_mut();
        if let Some(same) = hits.find(|hit| hit.surface == surface && hit.normal.dot(normal) > 0.99) {
            same.flat &= flat;
            return;
        }
        // The engine acts a little before the touch, or after it.
        let way = match self.rules.model.step {
            Some(_) if elapsed == 0.0 && contact.gap < 0.0 => self.body.arrival,
            // A ball that only leans on a surface needs no exact time.
            Some(_) if elapsed == 0.0 && contact.approach() > self.rules.fall => {
                self.free().map_or(velocity, |free| (free.position - contact.center) / self.time)
            }
            _ => velocity,
        };
        let approach = -way.dot(normal);
        // Deep in a round surface, the normal is not the one that the ball touched, so the time may seem over a step.
        let is_moving = 2.0 * approach * self.time > contact.gap.abs();
        let wait = if is_moving { (contact.gap / approach).clamp(-self.time, self.time) } else { 0.0 };
        let time = f64::from(self.body.steps) * self.rules.time_step + elapsed + wait;
        let center = contact.center + way * wait;
        // A report with one hit too few still says that the step was not free.
        _ = self.body.report.hits.try_push(Hit { surface, normal, flat, grip, time, center, velocity });
    }

    /// Reports each of the contacts that has pushed.
    pub fn hits(&mut self, contacts: &[Contact], elapsed: f64) {
        contacts.iter().filter(|contact| contact.push > 0.0).for_each(|contact| self.hit(contact, elapsed));
    }

    /// The length of a sub-step, and how many there are.
    pub fn sub_steps(&self) -> (f64, u32) {
        self.rules.model.step.map_or((self.time, 1), |step| (step.time, step.sub_steps))
    }

    /// A sub-step's gravity, damping and caps, in the engine's order.
    pub fn accelerate(&mut self) {
        self.pull();
        self.cap(1.0);
    }

    /// A sub-step's gravity and damping. The caps come after the contacts.
    pub fn pull(&mut self) {
        let (gravity, body) = (self.gravity, &mut *self.body);
        if let (Some(step), Some(spin_step)) = (self.rules.model.step, self.rules.spin_step) {
            body.velocity = (body.velocity * step.before + gravity * step.time) * step.after;
            body.spin *= spin_step.before * spin_step.after;
        }
    }

    pub fn cap(&mut self, scale: f64) {
        self.body.velocity = self.body.velocity.clamp_length_max(self.rules.model.physics.max_speed * scale);
        self.body.spin = self.body.spin.clamp_length_max(self.rules.max_spin * scale);
    }

    /// The velocity of the ball's point at the contact.
    pub fn velocity_at(&self, contact: &Contact) -> DVec3 {
        self.body.velocity + self.body.spin.cross(contact.arm)
    }

    pub fn apply(&mut self, contact: &Contact, impulse: DVec3) {
        self.body.velocity += impulse;
        self.body.spin += contact.arm.cross(impulse) * self.rules.turning;
    }

    /// The impulse that changes the contact's speed by 1 in a direction.
    pub fn mass(&self, contact: &Contact, direction: DVec3) -> f64 {
        1.0 / (1.0 + contact.arm.cross(direction).length_squared() * self.rules.turning)
    }

    /// Changes the contact's push so that the ball leaves at `speed` or more. A push never pulls.
    pub fn press(&mut self, contact: &mut Contact, speed: f64) {
        let change =
            (speed - self.velocity_at(contact).dot(contact.normal)) * self.mass(contact, contact.normal);
        let push = (contact.push + change).max(0.0);
        self.apply(contact, contact.normal * (push - contact.push));
        contact.push = push;
    }

    /// Changes the contact's friction so as to stop the slip, as far as its push allows.
    pub fn rub(&mut self, contact: &mut Contact) {
        let slip = self.velocity_at(contact).reject_from_normalized(contact.normal);
        let stop = slip * -self.mass(contact, slip.normalize_or_zero());
        let drag = (contact.drag + stop).clamp_length_max(contact.grip.friction * contact.push);
        self.apply(contact, drag - contact.drag);
        contact.drag = drag;
    }

    /// The ball sleeps once it has been slow for `seconds`, which is the engine's default.
    pub fn sleep_after(&mut self, is_slow: bool, seconds: f64) {
        let rest = &mut self.body.rest.time;
        *rest = if is_slow { *rest + self.time } else { 0.0 };
        self.body.asleep =
            self.rules.ball.can_sleep && *rest >= self.rules.ball.sleep_time.unwrap_or(seconds);
    }
}
