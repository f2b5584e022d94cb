//! What both Box2Ds and Rapier do alike with a contact, from one step to the next and within one.

use crate::trajectory::ball::solver::Solver;
use crate::trajectory::ball::surroundings::{Collider, Contact};
use glam::DVec3;
use std::cmp::Reverse;

impl Contact {
    /// Takes over an earlier contact's impulses. In 2D, friction keeps its size as the normal turns.
    pub(super) fn inherit(&mut self, earlier: &Self) {
        let axis = earlier.normal.cross(earlier.drag);
        (self.push, self.drag) = (earlier.push, axis.cross(self.normal));
    }

    /// Each segment of a chain has a contact of its own, and two share the corner between them.
    fn is_pair_of(&self, earlier: &Self) -> bool {
        self.continues(earlier)
            && (self.collider != Collider::Chain
                || self.piece == earlier.piece
                || !self.flat
                || !earlier.flat)
    }
}

impl Solver<'_> {
    /// Gives `goes_on` each contact that is kept from the last step, and puts them in the order of solving. A contact
    /// takes the lowest free slot when it starts to act, and holds it. Those that don't act come last.
    #[inline]
    pub(super) fn arrange(
        &self,
        contacts: &mut [Contact],
        acts: impl Fn(&Contact) -> bool,
        goes_on: impl Fn(&mut Contact, &Contact),
    ) {
        let mut taken = 1u32;
        for contact in &mut *contacts {
            if let Some(earlier) = self.body.kept.iter().find(|earlier| contact.is_pair_of(earlier)) {
                goes_on(contact, earlier);
                contact.slot = if acts(contact) && taken >> earlier.slot & 1 == 0 { earlier.slot } else { 0 };
                taken |= 1 << contact.slot;
            }
        }
        for contact in contacts.iter_mut().filter(|contact| contact.slot == 0 && acts(contact)) {
            contact.slot = taken.trailing_ones() as u8;
            taken |= 1 << contact.slot;
        }
        contacts.sort_unstable_by_key(|contact| Reverse(contact.slot));
    }

    pub(super) fn keep(&mut self, contacts: &[Contact]) {
        self.body.kept.clear();
        contacts.iter().for_each(|&contact| self.body.kept.push(contact));
    }

    /// The arm to the middle of a gap. A point keeps its own, as the gap would be many times its size.
    pub(super) fn midway(&self, normal: DVec3, gap: f64) -> DVec3 {
        normal * -(self.rules.radius + if self.rules.ball.radius > 0.0 { 0.5 * gap } else { 0.0 })
    }

    /// As `press`, for an arm along the normal. It gives only a share of a rigid contact's impulse.
    #[inline]
    pub(super) fn spring(&mut self, contact: &mut Contact, speed: f64, firmness: f64) {
        let push = firmness * (contact.push + speed - self.body.velocity.dot(contact.normal)).max(0.0);
        self.body.velocity += contact.normal * (push - contact.push);
        contact.push = push;
    }

    /// As `rub`, for an arm along the normal, which has the same mass in each direction.
    #[inline]
    pub(super) fn grip(&mut self, contact: &mut Contact) {
        let mass = 1.0 / (1.0 + contact.arm.length_squared() * self.rules.turning);
        let slip = self.velocity_at(contact).reject_from_normalized(contact.normal);
        let drag = (contact.drag - slip * mass).clamp_length_max(contact.grip.friction * contact.push);
        self.apply(contact, drag - contact.drag);
        contact.drag = drag;
    }

    /// Applies the impulses that the contact has so far.
    pub(super) fn warm_start(&mut self, contact: &Contact) {
        self.apply(contact, contact.normal * contact.push + contact.drag);
    }
}
