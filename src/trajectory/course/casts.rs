//! Following a ball among colliders that only the game can see.
//!
//! The ball takes its steps among the planes that casts have found. A cast then checks the way that it went. If that
//! finds another surface, the steps are taken again with its plane. Each cast starts where an earlier one passed, a
//! little off every known plane, so the line never gets behind a wall.

use super::Run;
use super::line::Line;
use crate::error::Result;
use crate::scene::Grip;
use crate::trajectory::ball::{MAX_CONTACTS, Plane, Planes, Rules};
use arrayvec::ArrayVec;
use glam::DVec3;

const SAME_NORMAL: f64 = 0.999_999;
/// How often one step is taken again. After that the line waits while the ball takes it.
const MAX_TRIES: u32 = 6;

#[derive(Clone, Copy)]
pub struct Answer {
    pub fraction: f64,
    pub normal: DVec3,
    pub grip: Grip,
    pub surface: u32,
}

#[derive(Clone, Copy)]
struct Known {
    plane: Plane,
    /// It counts without a check up to this step, by which the ball has got to it.
    until: u32,
    /// Where the ball was when the plane was last seen.
    seen_from: DVec3,
}

#[derive(Clone, Copy)]
enum Check {
    /// Is the ball launched on the ground? No later cast would see that, because it would start in it.
    Ground,
    /// Is the way clear for this many steps, which end there?
    Way { steps: u32, goal: DVec3 },
    /// Can the ball get to where it touches, in the next step's hit with this index?
    Touch(usize),
    /// Is this plane still under the ball?
    Plane(usize),
}

pub struct Casts {
    known: ArrayVec<Known, MAX_CONTACTS>,
    /// The end of the way that casts have passed.
    safe: DVec3,
    check: Check,
    pub ends: [DVec3; 2],
    tries: u32,
}

impl Casts {
    pub fn new(run: &Run) -> Self {
        let (safe, rules) = (run.body.position, &run.rules);
        let above = rules.model.up(DVec3::ZERO) * (0.5 * rules.ball.radius + 2.0 * rules.clearance(safe));
        Self {
            known: ArrayVec::new(),
            safe,
            check: Check::Ground,
            ends: [safe + above, safe - above],
            tries: 0,
        }
    }

    /// Takes the answer to the cast between `ends`, and plans the next.
    pub fn advance(&mut self, run: &mut Run, line: &mut Line, answer: Option<Answer>) -> Result {
        let found = answer.map(|Answer { fraction, normal, grip, surface }| Plane {
            center: self.ends[0].lerp(self.ends[1], fraction),
            normal,
            grip,
            surface,
        });
        match (self.check, answer.zip(found)) {
            (Check::Way { steps, goal }, None) => {
                self.go(run, line, steps, goal)?;
                self.plan(run, 0);
            }
            (Check::Way { steps, goal }, Some((Answer { fraction, .. }, plane))) => {
                // Engines act on a surface a little before it is reached.
                let touch = (fraction * f64::from(steps)) as u32;
                let (clear, until) = (touch.saturating_sub(2), run.body.steps + touch + 2);
                if clear > 0 {
                    self.go(run, line, clear, self.safe.lerp(goal, f64::from(clear) / f64::from(steps)))?;
                }
                self.try_again(run, line, plane, until)?;
            }
            (Check::Ground, None) => self.plan_way(run, 0),
            (Check::Touch(index), None) => self.plan_way(run, index + 1),
            (Check::Ground | Check::Touch(_), Some((_, plane))) => {
                self.try_again(run, line, plane, run.body.steps + 2)?
            }
            (Check::Plane(index), Some((_, plane))) => {
                // In a corner, the cast may meet the other side first. That says nothing about this plane.
                let known = &mut self.known[index];
                if known.plane.gap(plane.center) <= 0.0 || known.plane.normal.dot(plane.normal) > SAME_NORMAL
                {
                    known.plane = plane;
                }
                known.seen_from = self.safe;
                self.plan(run, index + 1);
            }
            (Check::Plane(index), None) => {
                self.known.remove(index);
                self.plan(run, index);
            }
        }
        Ok(())
    }

    fn planes(&self, rules: &Rules) -> Planes {
        Planes::new(rules, self.known.iter().map(|known| known.plane))
    }

    /// Takes steps whose way has been checked.
    fn go(&mut self, run: &mut Run, line: &mut Line, steps: u32, goal: DVec3) -> Result {
        let world = self.planes(&run.rules);
        for _ in 0..steps {
            if line.end.is_none() {
                run.step(line, &world, (steps == 1).then_some(goal))?;
            }
        }
        let (body, reach) = (&run.body, reach(&run.rules));
        self.known.retain(|known| body.steps < known.until || known.plane.gap(body.position) <= reach);
        (self.safe, self.tries) = (goal, 0);
        Ok(())
    }

    /// Adds a plane, in place of one that it repeats or else of the furthest.
    fn try_again(&mut self, run: &mut Run, line: &mut Line, plane: Plane, until: u32) -> Result {
        self.known.retain(|known| known.plane.normal.dot(plane.normal) <= SAME_NORMAL);
        if self.known.is_full() {
            let gap = |known: &Known| known.plane.gap(run.body.position);
            self.known.sort_unstable_by(|a, b| gap(a).total_cmp(&gap(b)));
            self.known.pop();
        }
        self.known.push(Known { plane, until, seen_from: plane.center });
        self.tries += 1;
        if self.tries > MAX_TRIES {
            self.go(run, line, 1, self.safe)?;
        }
        self.plan_way(run, 0);
        Ok(())
    }

    /// Checks the planes from this one on that the ball has moved along, and then the next way.
    fn plan(&mut self, run: &Run, first_plane: usize) {
        let is_due = |known: &Known| {
            run.body.steps >= known.until && known.seen_from.distance(self.safe) > 0.25 * run.rules.radius
        };
        let Some(index) = (first_plane..self.known.len()).find(|&index| is_due(&self.known[index])) else {
            return self.plan_way(run, 0);
        };
        let plane = self.known[index].plane;
        let depth = plane.gap(self.safe).max(0.0) + reach(&run.rules) + run.rules.clearance(self.safe);
        (self.check, self.ends) = (Check::Plane(index), [self.safe, self.safe - plane.normal * depth]);
    }

    /// Checks the next step's touches from this one on, and then its way.
    fn plan_way(&mut self, run: &Run, first_hit: usize) {
        if f64::from(run.body.steps) >= run.steps {
            return;
        }
        let (rules, world, mut body) = (&run.rules, self.planes(&run.rules), run.body.clone());
        let after = body.step_until(rules, &world, run.steps);
        for (index, hit) in body.report.hits.iter().enumerate().skip(first_hit) {
            let touch = world.clear(hit.center, rules.clearance(hit.center));
            if touch.distance(self.safe) > run.options.tolerance.max(2.0 * rules.clearance(touch)) {
                (self.check, self.ends) = (Check::Touch(index), [self.safe, touch]);
                return;
            }
        }
        let (mut end, mut steps) = (after.place.position, 1);
        if self.known.is_empty() {
            // The longest chord that is within the tolerance of the flight. The last step gets its own.
            let change = body.velocity.distance(run.body.velocity) * rules.time_step;
            let left = run.steps - f64::from(run.body.steps) - 1.0;
            steps = ((8.0 * run.options.tolerance / change).sqrt().min(left).min(1024.0) as u32).max(1);
            let far = (1..steps).fold(end, |_, _| body.step_until(rules, &world, run.steps).place.position);
            // So does one in which the ball falls asleep.
            (end, steps) = if body.asleep { (end, 1) } else { (far, steps) };
        }
        let clearance = rules.clearance(end);
        let goal = world.clear(end, clearance);
        // The cast goes a little further, so that the next one doesn't start on a surface and ignore it.
        let beyond = (goal - self.safe).normalize_or_zero() * (0.5 * clearance);
        (self.check, self.ends) = (Check::Way { steps, goal }, [self.safe, goal + beyond]);
    }
}

/// A plane is kept while the ball is this close to it.
fn reach(rules: &Rules) -> f64 {
    2.0 * rules.clearance(DVec3::ZERO) + 0.2 * rules.radius + 2.0 * rules.ball.contact_offset
}
