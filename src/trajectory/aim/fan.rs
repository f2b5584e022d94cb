//! A shot and a few that differ from it by a hair, flown together. They show how its place depends on its launch.

use super::lanes::{Kernel, Lanes, Seat};
use super::{Aim, MAX_SEARCH_STEPS};
use crate::trajectory::formula::round_down;
use crate::trajectory::{Model, Motion};
use glam::DVec3;
use std::cell::Cell;

pub struct Fan<'a> {
    model: &'a Model,
    kernel: Option<Kernel>,
    seat: Option<Seat<'a>>,
    launches: [Motion; 4],
    count: usize,
    /// The bodies after `steps`. They are at the seat or in `lanes` if they can be, or else in `bodies`.
    steps: u32,
    in_lanes: bool,
    lanes: [Lanes; 1],
    bodies: [Motion; 4],
    /// The sub-steps that it may still take.
    work: u32,
    tally: Option<&'a Cell<u32>>,
}

/// The bodies at one time.
pub struct Snapshot {
    /// Each velocity is that of the body's real path, which is straight within a step.
    pub bodies: [Motion; 4],
    /// The first body's.
    pub acceleration: DVec3,
}

/// A look at the bodies takes as long as this many steps.
const LOOK: u32 = 16;

/// In sub-steps. The ideal flight finds the forces four times in each.
pub fn step_cost(model: &Model) -> u32 {
    if model.step.is_some() { model.physics.sub_steps } else { 4 }
}

impl<'a> Fan<'a> {
    pub fn new(&Aim { model, tally, .. }: &Aim<'a>, seat: Option<Seat<'a>>) -> Self {
        let (kernel, bodies) =
            (Kernel::new(model), [Motion { position: DVec3::ZERO, velocity: DVec3::ZERO }; 4]);
        Self {
            model,
            kernel,
            seat,
            launches: bodies,
            count: 0,
            steps: 0,
            in_lanes: false,
            lanes: Default::default(),
            bodies,
            work: MAX_SEARCH_STEPS,
            tally,
        }
    }

    /// Three or four bodies. A seat has room for three.
    #[inline]
    pub fn launch<const N: usize>(&mut self, bodies: [Motion; N]) {
        for (launch, body) in self.launches.iter_mut().zip(bodies) {
            *launch = self.model.physics.cap_launch(body);
        }
        self.count = N;
        self.restart();
    }

    fn restart(&mut self) {
        let speed_squared = self.launches[0].velocity.length_squared();
        let kernel =
            self.kernel.as_ref().filter(|kernel| speed_squared < kernel.fastest * kernel.fastest.abs());
        (self.steps, self.in_lanes) = (0, kernel.is_some());
        let Some(kernel) = kernel else { return self.bodies = self.launches };
        for (body, launch) in self.launches[..self.count].iter().enumerate() {
            match self.seat {
                Some(seat) => kernel.launch(&mut seat.lanes.borrow_mut(), seat.first + body, launch),
                None => kernel.launch(&mut self.lanes, body, launch),
            }
        }
    }

    /// Leaves some steps of its work to others.
    pub fn give_up(&mut self, steps: u32) {
        self.work -= steps * step_cost(self.model);
    }

    pub fn is_spent(&self) -> bool {
        self.work == 0
    }

    /// Counts work that was done elsewhere, in steps. False if there is none left.
    pub fn spend(&mut self, steps: u32) -> bool {
        let cost = steps.saturating_mul(step_cost(self.model)).min(self.work);
        self.work -= cost;
        self.tally.inspect(|tally| tally.set(tally.get().saturating_add(cost)));
        self.work > 0
    }

    /// Flies the bodies to a time. False if the work has run out. An earlier time than the last starts the steps anew.
    #[inline]
    pub async fn fly_to(&mut self, time: f64) -> bool {
        let steps = self.begin(time);
        if let (Some(seat), Some(steps), true) = (&self.seat, steps, self.in_lanes) {
            seat.wait_for(steps).await;
        }
        steps.is_some()
    }

    /// Takes the steps that it can by itself, and returns how many are needed.
    fn begin(&mut self, time: f64) -> Option<u32> {
        let (model, h) = (self.model, self.model.time_step());
        if model.is_closed_form(self.launches[0].velocity, time) {
            return self.spend(LOOK).then_some(0);
        }
        let steps = round_down(time / h) as u32;
        if steps < self.steps {
            self.restart();
        }
        let from = std::mem::replace(&mut self.steps, steps);
        if !self.spend((steps - from).saturating_add(LOOK)) {
            return None;
        }
        match (&self.kernel, self.in_lanes) {
            (Some(_), true) if self.seat.is_some() => {}
            (Some(kernel), true) => kernel.run(&mut self.lanes, steps - from),
            _ => (from..steps).for_each(|done| {
                self.bodies[..self.count].iter_mut().for_each(|body| model.take(body, f64::from(done) * h));
            }),
        }
        Some(steps - from)
    }

    /// Both, for a fan with no seat.
    pub fn at(&mut self, time: f64) -> Option<Snapshot> {
        self.begin(time).map(|_| self.snapshot(time))
    }

    /// At the time that they were flown to.
    #[inline]
    pub fn snapshot(&self, time: f64) -> Snapshot {
        let (Some(kernel), true) = (&self.kernel, self.in_lanes) else { return self.without_lanes(time) };
        let (h, shared) = (self.model.time_step(), self.seat.map(|seat| (seat.lanes.borrow(), seat.first)));
        let (all, first) = shared.as_ref().map_or((&self.lanes[..], 0), |(lanes, first)| (&**lanes, *first));
        let (within, per_step) = (time - f64::from(self.steps) * h, 1.0 / h);
        let read = |index: usize| {
            let (body, [next, moved]) = kernel.read(all, first + index, &self.launches[index], self.steps);
            let velocity = moved * per_step;
            (
                Motion { position: body.position + velocity * within, velocity },
                (next - body.velocity) * per_step,
            )
        };
        let (body, acceleration) = read(0);
        Snapshot {
            bodies: [body, read(1).0, read(2).0, if self.count > 3 { read(3).0 } else { body }],
            acceleration,
        }
    }

    #[inline(never)]
    fn without_lanes(&self, time: f64) -> Snapshot {
        let (model, h, steps) = (self.model, self.model.time_step(), self.steps);
        if model.is_closed_form(self.launches[0].velocity, time) {
            return self.in_closed_form(time);
        }
        let (mut snapshot, within) =
            (Snapshot { bodies: self.bodies, acceleration: DVec3::ZERO }, time - f64::from(steps) * h);
        for (body, seen) in self.bodies[..self.count].iter().zip(&mut snapshot.bodies).rev() {
            let (age, mut next) = (f64::from(steps) * h, *body);
            model.take(&mut next, age);
            let velocity = (next.position - body.position) / h;
            *seen = match model.step {
                Some(_) => Motion { position: body.position + velocity * within, velocity },
                None => model.glide(body, age, within),
            };
            snapshot.acceleration = (next.velocity - body.velocity) / h;
        }
        snapshot
    }

    fn in_closed_form(&self, time: f64) -> Snapshot {
        let (formula, physics) = (&self.model.formula, &self.model.physics);
        let at = formula.exact(time / formula.tick);
        let bodies = self.launches.map(|launch| {
            let track = self.model.track(&launch);
            Motion { position: track.value(&at), velocity: track.slope(&at) / formula.tick }
        });
        Snapshot {
            bodies,
            acceleration: physics.gravity - bodies[0].velocity * (formula.rate / formula.tick),
        }
    }
}
