//! A bounce off the one surface that a game's cast has found, for legs that keep no other memory.

use super::ball::{Body, Plane, Planes, Rules};
use super::engine::Motion;
use super::flight::Flight;
use super::formula::round_down;
use crate::error::Result;
use glam::DVec3;

/// A ball that isn't clear after this many steps is taken to stay on the surface.
const MAX_STEPS: u32 = 64;
/// A surface is ground, on which a ball can roll, if the cosine of its slope is above this: up to 80°.
const MIN_GROUND_COSINE: f64 = 0.17;

/// The ball when it is free again.
pub struct Rebound {
    pub motion: Motion,
    pub spin: DVec3,
    /// Since the launch of the flight that led to the contact.
    pub time: f64,
}

/// `None` if the ball stays on the surface and rolls. `touch` counts from the flight's launch, and is negative if the
/// ball met this surface while it was still leaving another.
pub fn rebound(
    rules: &Rules,
    plane: Plane,
    flight: &mut Flight,
    touch: f64,
    spin: DVec3,
) -> Result<Option<Rebound>> {
    let (world, h) = (Planes::new(rules, [plane]), rules.time_step);
    let clearance = rules.clearance(plane.center);
    let (start, motion) = before_touch(rules, &plane, flight, touch)?;
    let mut body = Body::new(rules, motion, rules.spin_after(spin, start.max(0.0)));
    body.first_age = flight.age + start.max(0.0);
    // What presses a ball that lies here.
    let gravity = rules.model.pull(&Motion { position: plane.center, velocity: DVec3::ZERO }, body.first_age);
    let approach = |body: &Body| -body.velocity.dot(plane.normal);
    let pull = (-gravity.dot(plane.normal) * h).max(0.0);
    let (mut time, mut landed) = (start, true);
    if rules.model.step.is_none() {
        landed = approach(&body) > 0.0;
        body.bounce(rules, plane);
        landed &= -approach(&body) <= pull + 1e-9;
    } else {
        for _ in 0..MAX_STEPS {
            body.step(rules, &world);
            let pushed = !body.report.hits.is_empty();
            time += h;
            let stays =
                pushed && (-pull - 1e-9..=rules.ball.bounce_threshold.max(pull)).contains(&approach(&body));
            let leaves = approach(&body) <= 0.0
                && plane.gap(body.position) >= clearance.max(rules.ball.contact_offset);
            if time > touch.max(0.0) && (stays || leaves) {
                landed = stays;
                break;
            }
        }
    }
    if landed && -gravity.dot(plane.normal) > MIN_GROUND_COSINE * gravity.length() {
        return Ok(None);
    }
    // Otherwise it slides on along a wall or a ceiling.
    let velocity = body.velocity + plane.normal * approach(&body).max(0.0);
    let motion = Motion { position: world.clear(body.position, clearance), velocity };
    Ok(Some(Rebound { motion, spin: body.spin.clamp_length_max(rules.max_spin), time: time.max(0.0) }))
}

/// A time at which the engine has not yet acted on the surface, and the ball at that time.
fn before_touch(rules: &Rules, plane: &Plane, flight: &mut Flight, touch: f64) -> Result<(f64, Motion)> {
    let h = rules.time_step;
    if rules.model.step.is_none() {
        return Ok((touch.max(0.0), flight.motion(touch.max(0.0))?));
    }
    // Engines act on a surface a little before it is reached.
    let last_free = round_down(touch.max(0.0) / h);
    let early = last_free >= 1.0 && plane.gap(flight.position((last_free - 1.0) * h)?) > 0.0;
    let mut time = (last_free - f64::from(u8::from(early))) * h;
    let mut motion = flight.motion(time)?;
    // In a corner, the bounce off the first surface has carried the ball into the second. It is taken back out.
    for _ in 0..MAX_STEPS {
        if plane.gap(motion.position) >= 0.0 || motion.velocity.dot(plane.normal) >= 0.0 || time <= touch - h
        {
            break;
        }
        motion.position -= motion.velocity * h;
        motion.velocity -= rules.model.pull(&motion, flight.age) * h;
        time -= h;
    }
    Ok((time, motion))
}
