//! A shot and a few that differ from it by a hair, flown together. They show how its place depends on its launch.

use super::MAX_SEARCH_STEPS;
use super::lanes::{Kernel, Lanes, advance};
use crate::trajectory::formula::round_down;
use crate::trajectory::{Model, Motion};
use glam::DVec3;
use std::cell::RefCell;

pub struct Fan<'a> {
    model: &'a Model,
    kernel: Option<Kernel>,
    shared: Option<&'a RefCell<Lanes>>,
    launches: [Motion; 4],
    count: usize,
    /// The bodies after `steps`: in `lanes` if they can be, or else in `bodies`.
    steps: u32,
    lanes: Option<Lanes>,
    bodies: [Motion; 4],
    /// The sub-steps that it may still take.
    work: u32,
}

/// The bodies at one time.
pub struct Snapshot {
    /// Each velocity is that of the body's real path, which is straight within a step.
    pub bodies: [Motion; 4],
    /// The first body's.
    pub acceleration: DVec3,
}

impl<'a> Fan<'a> {
    pub fn new(model: &'a Model, shared: Option<&'a RefCell<Lanes>>) -> Self {
        let (kernel, bodies) =
            (Kernel::new(model), [Motion { position: DVec3::ZERO, velocity: DVec3::ZERO }; 4]);
        Self {
            model,
            kernel,
            shared,
            launches: bodies,
            count: 0,
            steps: 0,
            lanes: None,
            bodies,
            work: MAX_SEARCH_STEPS,
        }
    }

    /// One to four bodies.
    pub fn launch(&mut self, bodies: &[Motion]) {
        self.launches = std::array::from_fn(|index| {
            self.model.physics.cap_launch(*bodies.get(index).unwrap_or(&bodies[0]))
        });
        self.count = bodies.len();
        self.restart();
    }

    fn restart(&mut self) {
        let is_below_cap = |kernel: &&Kernel| self.launches[0].velocity.length() < kernel.fastest;
        self.lanes = self.kernel.as_ref().filter(is_below_cap).map(|kernel| kernel.launch(&self.launches));
        (self.steps, self.bodies) = (0, self.launches);
    }

    pub fn is_spent(&self) -> bool {
        self.work == 0
    }

    /// Counts work that was done elsewhere, in steps. False if there is none left.
    pub fn spend(&mut self, steps: u32) -> bool {
        self.work = self.work.saturating_sub(steps.saturating_mul(self.model.physics.sub_steps));
        self.work > 0
    }

    /// `None` if the work has run out. An earlier time than the last starts the steps anew.
    pub async fn at(&mut self, time: f64) -> Option<Snapshot> {
        let (model, h) = (self.model, self.model.time_step());
        if model.is_closed_form(self.launches[0].velocity, time) {
            return self.spend(1).then(|| self.in_closed_form(time));
        }
        let steps = round_down(time / h) as u32;
        if steps < self.steps {
            self.restart();
        }
        let (from, within) = (std::mem::replace(&mut self.steps, steps), time - f64::from(steps) * h);
        if !self.spend((steps - from).saturating_add(1)) {
            return None;
        }
        let mut snapshot = Snapshot { bodies: self.bodies, acceleration: DVec3::ZERO };
        if let (Some(kernel), Some(lanes)) = (&self.kernel, &mut self.lanes) {
            lanes.left = steps - from;
            advance(kernel, lanes, self.shared).await;
            let per_step = 1.0 / h;
            for lane in (0..self.count).rev() {
                let (body, [next, moved]) = kernel.read(lanes, lane, &self.launches[lane], steps);
                let velocity = moved * per_step;
                snapshot.bodies[lane] = Motion { position: body.position + velocity * within, velocity };
                snapshot.acceleration = (next - body.velocity) * per_step;
            }
            return Some(snapshot);
        }
        for done in from..steps {
            self.bodies[..self.count].iter_mut().for_each(|body| model.take(body, f64::from(done) * h));
        }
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
        Some(snapshot)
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
