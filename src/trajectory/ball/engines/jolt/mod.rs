//! Jolt, alone or in Godot. It acts on a surface from 2 cm away, and undoes overlaps by moving the ball.

mod mesh;

pub use mesh::hides_in_godot;

use crate::trajectory::ball::Rest;
use crate::trajectory::ball::solver::Solver;
use crate::trajectory::ball::surroundings::{Contact, Contacts, MAX_CONTACTS};
use crate::trajectory::engine::Engine;
use glam::{DQuat, DVec3};

const VELOCITY_ROUNDS: u32 = 10;
const POSITION_ROUNDS: u32 = 2;
/// The widest gap that makes a contact.
const MARGIN: f64 = 0.02;
/// The overlap that is left alone.
const SLOP: f64 = 0.02;
/// The share of an overlap that is undone in a round, and the most overlap that counts.
const BIAS: f64 = 0.2;
const MAX_OVERLAP: f64 = 0.2;
/// A contact starts with its last impulses if its points have moved less than this.
const KEEP_DISTANCE: f64 = 0.01;
const SLEEP_SPEED: f64 = 0.03;
const SLEEP_TIME: f64 = 0.5;

pub fn step(solver: &mut Solver) {
    let (h, count) = solver.sub_steps();
    let start = solver.body.position;
    for index in 0..count {
        collision_step(solver, h, f64::from(index) * h);
    }
    // Jolt watches three points of the ball, and sleeps if they all stay in small spheres. Where two of them are
    // depends on how the ball is turned, so they count here as an average point.
    let (rules, rest) = (solver.rules, &mut solver.body.rest);
    rest.moved += solver.body.position - start;
    rest.turned += solver.body.spin * (solver.time * rules.radius);
    let width =
        2.0 * rules.ball.sleep_time.unwrap_or(SLEEP_TIME) * rules.ball.sleep_threshold.unwrap_or(SLEEP_SPEED);
    let stays = rest.moved.length_squared() + rest.turned.length_squared() <= width * width;
    if !stays {
        *rest = Rest::default();
    }
    solver.sleep_after(stays, SLEEP_TIME);
}

fn collision_step(solver: &mut Solver, h: f64, elapsed: f64) {
    let turned = solver.body.spin * h;
    solver.accelerate();
    let mut contacts = Contacts::new();
    solver.find(MARGIN, &mut contacts);
    if !contacts.is_empty() {
        if contacts.len() > 1 && solver.rules.model.physics.engine == Engine::Jolt {
            mesh::smooth_seams(&mut contacts, solver.rules.radius);
        }
        solve_velocity(solver, &mut contacts, turned, h);
        solver.hits(&contacts, elapsed);
        solver.cap(1.0);
    }
    let turn = solver.body.spin * h;
    advance(solver, &contacts, h, elapsed);
    solve_position(solver, &contacts, turn);
    solver.keep(&contacts);
}

/// Where impulses act, as a share of the way from the ball's point to the surface's. Godot has an older Jolt.
fn arm_share(solver: &Solver) -> f64 {
    if solver.rules.model.physics.engine == Engine::GodotJolt && solver.rules.ball.radius > 0.0 {
        0.5
    } else {
        0.0
    }
}

/// `turned` is the ball's turn in the last step.
fn solve_velocity(solver: &mut Solver, contacts: &mut [Contact], turned: DVec3, h: f64) {
    let patches = mesh::merge(contacts);
    let (mut speeds, mut twists) = ([0.0; MAX_CONTACTS], [0.0; MAX_CONTACTS]);
    for (contact, speed) in contacts.iter_mut().zip(&mut speeds) {
        contact.arm -= contact.normal * (arm_share(solver) * contact.gap);
        *speed = leaving_speed(solver, contact, h);
    }
    if let [contact] = contacts {
        // More rounds would not change a lone contact.
        solver.spring(contact, speeds[0], 1.0);
        return solver.grip(contact);
    }
    contacts.iter_mut().for_each(|contact| warm_start(solver, contact, turned));
    for _ in 0..VELOCITY_ROUNDS {
        for index in 0..contacts.len() {
            if patches[index] == index {
                let members = contacts.iter().zip(&patches).filter(|&(_, &first)| first == index);
                contacts[index].drag =
                    rub(solver, contacts[index], members.map(|member| member.0), &mut twists[index]);
            }
            solver.press(&mut contacts[index], speeds[index]);
        }
    }
}

fn leaving_speed(solver: &Solver, contact: &Contact, h: f64) -> f64 {
    let (approach, restitution) =
        (-solver.velocity_at(contact).dot(contact.normal), contact.grip.restitution);
    let closing = contact.gap.max(0.0) / h;
    if restitution > 0.0 && approach > solver.rules.ball.bounce_threshold.max(closing) {
        // The step's gravity is taken out of a bounce.
        restitution * (approach + h * solver.gravity.dot(contact.normal).min(0.0))
    } else {
        -closing
    }
}

fn warm_start(solver: &mut Solver, contact: &mut Contact, turned: DVec3) {
    let is_near = |way: DVec3| way.length_squared() <= KEEP_DISTANCE * KEEP_DISTANCE;
    let is_same = |old: &&Contact| {
        contact.continues(old)
            && contact.piece == old.piece
            && is_near((contact.center - old.center).reject_from_normalized(contact.normal))
            && is_near(old.arm + turned.cross(old.arm) - contact.arm)
    };
    if let Some(old) = solver.body.kept.iter().find(is_same) {
        (contact.push, contact.drag) = (old.push, old.drag.reject_from_normalized(contact.normal));
        solver.warm_start(contact);
    }
}

/// Friction at the middle of a patch, and against spin about its normal. Returns the patch's new drag.
fn rub<'a>(
    solver: &mut Solver,
    mut patch: Contact,
    members: impl Iterator<Item = &'a Contact> + Clone,
    twist: &mut f64,
) -> DVec3 {
    let count = members.clone().count();
    patch.arm = members.clone().map(|member| member.arm).sum::<DVec3>() / count as f64;
    patch.push = members.clone().map(|member| member.push).sum();
    solver.rub(&mut patch);
    if count > 1 {
        let lever = |member: &Contact| (member.arm - patch.arm).cross(patch.normal).length();
        let most = patch.grip.friction * members.map(|member| member.push * lever(member)).sum::<f64>();
        let total = (*twist - solver.body.spin.dot(patch.normal) / solver.rules.turning).max(-most).min(most);
        solver.body.spin += patch.normal * ((total - *twist) * solver.rules.turning);
        *twist = total;
    }
    patch.drag
}

/// With continuous collision, a fast ball stops a little inside the first surface, bounces, and loses the step's rest.
fn advance(solver: &mut Solver, contacts: &[Contact], h: f64, elapsed: f64) {
    let (rules, from, way) = (solver.rules, solver.body.position, solver.body.velocity * h);
    let mut share = 1.0;
    if rules.ball.continuous && way.length() > 0.75 * rules.radius {
        let depth = SLOP.min(0.25 * rules.radius);
        if let Some((found, mut contact)) = solver.sweep_past(contacts, from + way) {
            let inward = -way.dot(contact.normal);
            let stop = (found + contact.gap / inward).max(0.0) + depth / inward;
            if inward > depth && stop < 1.0 {
                let bounces = contact.approach() > rules.ball.bounce_threshold;
                let speed = if bounces { contact.approach() * contact.grip.restitution } else { 0.0 };
                solver.spring(&mut contact, speed, 1.0);
                solver.grip(&mut contact);
                solver.hit(&contact, elapsed + found * h);
                solver.cap(1.0);
                share = stop;
            }
        }
    }
    solver.body.position = from + way * share;
}

/// The contacts' points are fixed to the ball, which has since turned by `turn`.
fn solve_position(solver: &mut Solver, contacts: &[Contact], turn: DVec3) {
    let (share, turning) = (arm_share(solver), solver.rules.turning);
    let mut rotation = None;
    for _ in 0..POSITION_ROUNDS {
        for &Contact { normal, center, gap, arm, .. } in contacts {
            let point = arm + normal * (share * gap);
            let to_surface = center + point - normal * gap - solver.body.position;
            if to_surface.dot(normal) + solver.rules.radius <= SLOP {
                continue;
            }
            let rotation = rotation.get_or_insert_with(|| DQuat::from_scaled_axis(turn));
            let point = *rotation * point;
            let overlap = ((to_surface - point).dot(normal) - SLOP).min(MAX_OVERLAP);
            if overlap > 0.0 {
                let lever = point.lerp(to_surface, share).cross(normal);
                let push = BIAS * overlap / (1.0 + lever.length_squared() * turning);
                solver.body.position += normal * push;
                *rotation = DQuat::from_scaled_axis(lever * (push * turning)) * *rotation;
            }
        }
    }
}
