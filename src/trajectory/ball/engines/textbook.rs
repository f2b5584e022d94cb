//! A ball that bounces at the moment of touching, and rolls with Coulomb's friction.

use crate::trajectory::ball::solver::Solver;
use crate::trajectory::ball::surroundings::Contact;
use crate::trajectory::engine::Motion;

/// The most bounces in one step. After that the ball waits for the next.
const MAX_BOUNCES: u32 = 8;
const ROUNDS: u32 = 8;
/// A gap that counts as touching.
const TOUCH: f64 = 2e-5;
/// The ball sleeps once no point of it has been faster than this for half a second.
const SLEEP_SPEED: f64 = 0.01;

pub fn step(solver: &mut Solver) {
    let (rules, mut elapsed) = (solver.rules, 0.0);
    for _ in 0..MAX_BOUNCES {
        let mut contacts = solver.contacts(TOUCH);
        bounce(solver, &mut contacts);
        solver.hits(&contacts, elapsed);

        let (start, left) = (solver.body.motion(), solver.time - elapsed);
        let mut end = fly(solver, start, elapsed, left);
        let spin = solver.body.spin;
        solver.body.spin = rules.spin_after(spin, left);
        let rests = contacts.iter().any(|contact| (end.position - start.position).dot(contact.normal) < 0.0);
        if rests {
            solver.body.velocity = end.velocity;
            contacts.iter_mut().for_each(|contact| (contact.push, contact.drag) = Default::default());
            settle(solver, &mut contacts, |_| 0.0);
            solver.hits(&contacts, elapsed);
            end.velocity = solver.body.velocity;
            end.position = start.position + (start.velocity + end.velocity) * (0.5 * left);
            end.position +=
                contacts.iter().map(|contact| contact.normal * -contact.gap.min(0.0)).sum::<glam::DVec3>();
        }
        // A ball that rolls must not be stopped by the surface that it is on.
        let Some((mut share, contact)) = solver.sweep(end.position, if rests { TOUCH } else { 0.0 }) else {
            solver.body.velocity = end.velocity;
            break;
        };
        let mut touch =
            Motion { position: solver.body.position, velocity: start.velocity.lerp(end.velocity, share) };
        if !rests && rules.model.step.is_none() {
            // The sweep took a straight line, and the flight is a little above it.
            for _ in 0..3 {
                touch = fly(solver, start, elapsed, share * left);
                let (gap, approach) = (
                    (touch.position - contact.center).dot(contact.normal),
                    -touch.velocity.dot(contact.normal),
                );
                share =
                    if approach > 0.0 { (share + gap / (approach * left)).clamp(0.0, 1.0) } else { share };
            }
        }
        (solver.body.position, solver.body.velocity) = (touch.position, touch.velocity);
        solver.body.spin = spin.lerp(solver.body.spin, share);
        elapsed += share * left;
        if elapsed >= solver.time {
            break;
        }
    }
    let speed = solver.body.velocity.length() + solver.body.spin.length() * rules.radius;
    solver.sleep_after(speed < rules.ball.sleep_threshold.unwrap_or(SLEEP_SPEED), 0.5);
}

/// The impulses of the moment of touching. They take no time.
pub fn bounce(solver: &mut Solver, contacts: &mut [Contact]) {
    let (threshold, fall) = (solver.rules.ball.bounce_threshold, solver.rules.fall);
    settle(solver, contacts, |contact| {
        let rebound = contact.approach() * contact.grip.restitution;
        if contact.approach() > threshold && rebound > fall { rebound } else { 0.0 }
    });
}

fn settle(solver: &mut Solver, contacts: &mut [Contact], speed: impl Fn(&Contact) -> f64) {
    for _ in 0..if contacts.len() > 1 { ROUNDS } else { 1 } {
        for contact in &mut *contacts {
            solver.press(contact, speed(contact));
            solver.rub(contact);
        }
    }
    solver.body.spin = solver.body.spin.clamp_length_max(solver.rules.max_spin);
}

fn fly(solver: &Solver, start: Motion, elapsed: f64, time: f64) -> Motion {
    let (model, mut end) = (&solver.rules.model, start);
    let Some(step) = &model.step else { return model.glide(&start, solver.age + elapsed, time) };
    step.take_under(solver.gravity, &model.physics, &mut end);
    let share = time / solver.rules.time_step;
    Motion {
        position: start.position.lerp(end.position, share),
        velocity: start.velocity.lerp(end.velocity, share),
    }
}
