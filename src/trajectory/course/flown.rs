//! A ball in a scene, without a line: at one time, or a step at a time.

use super::recent::Recent;
use crate::error::{Result, fail};
use crate::scene::{Patch, Scene};
use crate::trajectory::ball::{Body, Hit, InScene, Moment, Rules};
use crate::trajectory::engine::Motion;
use glam::DVec3;

#[derive(Clone)]
pub struct Flown {
    rules: Rules,
    body: Body,
    recent: Recent,
    /// Infinite for none.
    fuse_time: f64,
    /// The step in which the fuse ended.
    end: Option<Stepped>,
}

#[derive(Clone, Copy)]
pub struct Stepped {
    pub motion: Motion,
    pub spin: DVec3,
    pub time: f64,
    pub asleep: bool,
    pub has_gone_off: bool,
    pub touch: Option<Hit>,
}

impl Flown {
    pub fn new(rules: Rules, launch: Motion, spin: DVec3, fuse_time: f64) -> Self {
        Self { body: Body::new(&rules, launch, spin), rules, recent: Recent::default(), fuse_time, end: None }
    }

    pub fn step(&mut self, scene: &Scene) -> Result<Stepped> {
        let Self { rules, body, recent, fuse_time, end } = self;
        if let Some(end) = *end {
            return Ok(Stepped { touch: None, ..end });
        }
        refuse_inside(scene, rules, body.place().outside)?;
        let (world, before, steps) =
            (InScene::new(scene, rules), body.moment(rules), rules.steps_in(*fuse_time));
        let after = body.step_until(rules, &world, steps);
        let has_gone_off = f64::from(body.steps) >= steps;
        let time = if has_gone_off { *fuse_time } else { body.moment(rules).time };
        let first = recent.touches(rules, &body.report, time).find(|hit| hit.time <= *fuse_time);
        let touch = first.map(|hit| hit.shown(&world, before.place));
        let motion = Motion { position: after.place.shown(rules, &world), velocity: after.velocity };
        let stepped = Stepped { motion, spin: after.spin, time, asleep: body.asleep, has_gone_off, touch };
        *end = has_gone_off.then_some(stepped);
        Ok(stepped)
    }
}

/// A ball that is partly in a surface is pushed out, as in an engine. From inside, no way out is the right one.
pub fn refuse_inside(scene: &Scene, rules: &Rules, position: DVec3) -> Result {
    match Patch::new(scene, rules.ball.layers).overlap(position, 1e-9) {
        Some(id) => fail!(NoSolution, "the ball is inside the scene's surface {id}"),
        None => Ok(()),
    }
}

/// The ball at a time after its launch, where a line would show it.
pub fn motion_in(scene: &Scene, rules: &Rules, launch: Motion, spin: DVec3, time: f64) -> Result<Motion> {
    let steps = rules.steps_in(time);
    if steps > rules.max_steps().into() {
        return fail!(Limit, "time is {:?}; the most is {} of these steps", time as f32, rules.max_steps());
    }
    refuse_inside(scene, rules, launch.position)?;
    let (world, mut body) = (InScene::new(scene, rules), Body::new(rules, launch, spin));
    let mut last = None::<Moment>;
    while f64::from(body.steps) < steps && !body.asleep && body.position.is_finite() {
        last = Some(body.step_until(rules, &world, steps));
    }
    Ok(last.map_or(body.motion(), |last| Motion {
        position: last.place.shown(rules, &world),
        velocity: last.velocity,
    }))
}
