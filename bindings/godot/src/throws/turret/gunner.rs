//! Solving a turret's shot.

use super::target::{Prediction, Tracker};
use crate::support::call::zeroed;
use crate::support::convert::{motion, plane_normal};
use crate::support::prelude::*;
use crate::throws::aim::{Miss, flags, from_tip};
use crate::throws::clear::Route;
use crate::throws::colliders::{MAX_ROUNDS, Scout, Survey};
use crate::throws::escort::Orders;
use crate::throws::forces::BolideForces;
use crate::throws::projectile::{Projectile, carried_velocity};
use crate::throws::settings::World;

pub struct Gun {
    pub projectile: Option<Gd<PackedScene>>,
    pub forces: Option<Gd<BolideForces>>,
    pub prediction: Prediction,
    pub options: c::BolideShotOptions,
    pub avoid_obstacles: bool,
    pub inherit_velocity: bool,
    pub barrel_length: f32,
    pub max_time: f32,
}

#[derive(Clone, Copy)]
pub struct Solution {
    pub shot: c::BolideShot,
    pub barrel: Vector3,
    pub up: Vector3,
    physics: c::BolidePhysics,
    aim: c::BolideAim,
    options: c::BolideShotOptions,
    /// The layers that it avoids, if it does.
    mask: Option<u32>,
}

#[derive(Default)]
pub struct Gunner {
    pub tracker: Tracker,
    pub solution: Option<Solution>,
    report: Option<c::BolideShotReport>,
    projectile: Projectile,
    scout: Scout,
}

impl Gunner {
    pub fn enter_world(&mut self, node: &Spatial) -> Result {
        self.scout.enter_world(node)?;
        self.tracker.enter_world(self.scout.lookout.as_ref());
        Ok(())
    }

    pub fn solve(&mut self, node: &Spatial, gun: &Gun, target: Option<Spatial>) -> Result<Option<Solution>> {
        self.report = None;
        let (body, viewport) =
            (self.projectile.body(&gun.projectile, node.is_flat())?, node.node().get_viewport());
        let Some(target) = target.filter(|_| viewport.is_some()) else { return Ok(None) };
        let world = World::of(body.flat, viewport);
        let physics = BolideForces::add(gun.forces.as_ref(), node, body.physics(&world)?)?;
        let inherited = if gun.inherit_velocity { carried_velocity(node) } else { Vector3::ZERO };
        let mut aim = c::BolideAim {
            muzzle: motion(node.global_position(), inherited),
            max_time: gun.max_time,
            barrel_length: gun.barrel_length,
            ..init!(bolide_aim_init())?
        };
        let Some(route) = self.tracker.predict(&target, gun.prediction, physics.time_step, &mut aim)? else {
            return Ok(None);
        };
        let options = c::BolideShotOptions { radius: body.radius, ..gun.options };
        let request = Request { physics, aim, options, route };
        let (shot, report) = if gun.avoid_obstacles {
            self.scout.ignored.set_carriers_of(node);
            self.scout.ignored.add_target(&target);
            self.scout.forget_now_and_then();
            request.among(&mut self.scout.survey(node, body.mask)?)?
        } else {
            request.in_the_open()?
        };
        self.report = Some(report);
        Ok(shot.and_then(|shot| {
            let barrel = (Mirror::<Vector3>::show(shot.velocity) - inherited).try_normalized()?;
            let mask = gun.avoid_obstacles.then_some(body.mask);
            Some(Solution { shot, barrel, up: world.up(body.flat), physics, aim, options, mask })
        }))
    }

    /// The shot with its spread. None if that gives a point that can't be reached.
    pub fn launch(
        &mut self,
        node: &Spatial,
        solution: &Solution,
        radius: f32,
        seed: i64,
    ) -> Result<Option<c::BolideMotion>> {
        let Solution { shot, physics, aim, options, mask, .. } = solution;
        let miss = Miss { radius, plane: plane_normal(node.is_flat()), seed };
        let Some(mask) = mask.filter(|_| radius > 0.0) else {
            return found(
                miss.of(std::ptr::null(), physics, aim, options, shot).and_then(|miss| from_tip(aim, &miss)),
            );
        };
        let missed = until_nothing_is_new(&mut self.scout.survey(node, mask)?, |survey| {
            let missed = miss.of(survey.scene(), physics, aim, options, shot)?;
            survey.look_along_flight(physics, &from_tip(aim, &missed)?, missed.time, options.radius)?;
            Ok(missed)
        })?;
        from_tip(aim, &missed.unwrap_or(*shot)).map(Some)
    }

    pub fn orders(&self, node: &Spatial, solution: &Solution) -> Orders {
        Orders::new(node, &solution.physics, &self.scout.ignored)
    }

    pub fn points(&self, size: i64) -> Result<Vec<c::BolideVec3>> {
        let Some(Solution { shot, physics, aim, .. }) = &self.solution else { return Ok(Vec::new()) };
        let size = count("count", size)?;
        let mut points = zeroed(size as usize)?;
        call!(bolide_trajectory_points(physics, &from_tip(aim, shot)?, shot.time, points.as_mut_ptr(), size))
            .map(|()| points)
    }

    pub fn report(&self, node: &Spatial) -> VarDictionary {
        let Some(report) = self.report else { return VarDictionary::new() };
        vdict! {
            "reason": report.reason,
            "collider": self.scout.lookout.as_ref().and_then(|lookout| lookout.collider(report.surface)),
            "position": node.vector(report.position.show()),
            "normal": node.vector(report.normal.show()),
            "clearance": report.clearance,
        }
    }
}

type Answer = (Option<c::BolideShot>, c::BolideShotReport);

struct Request<'a> {
    physics: c::BolidePhysics,
    aim: c::BolideAim,
    options: c::BolideShotOptions,
    route: Route<'a>,
}

impl Request<'_> {
    /// A plain gun whose target is out of reach gets the closest attempt, for its barrel to follow.
    fn in_the_open(&self) -> Result<Answer> {
        let Self { physics, aim, options, route } = self;
        if matches!(route, Route::None) && options.flags != 0 && options.goal <= c::BOLIDE_GOAL_HIGH_ARC {
            let flags = flags(options.goal == c::BOLIDE_GOAL_HIGH_ARC, true);
            if let Some(shot) =
                found::<c::BolideShot>(get!(bolide_aim_one_at_speed(physics, aim, options.max_speed, flags)))?
            {
                let reason =
                    if shot.flags == 0 { c::BOLIDE_REASON_NONE } else { c::BOLIDE_REASON_OUT_OF_REACH };
                return Ok((Some(shot), c::BolideShotReport { reason, ..Default::default() }));
            }
        }
        route.shot(std::ptr::null(), physics, aim, options)
    }

    fn among(&self, survey: &mut Survey) -> Result<Answer> {
        let Self { physics, aim, options, route } = self;
        let room = if options.goal == c::BOLIDE_GOAL_CLEAREST { options.clearance } else { 0.0 };
        let answer = until_nothing_is_new(survey, |survey| {
            let answer = route.shot(survey.scene(), physics, aim, options)?;
            if let Some(shot) = &answer.0 {
                survey.look_along_flight(physics, &from_tip(aim, shot)?, shot.time, options.radius + room)?;
            }
            Ok(answer)
        })?;
        Ok(answer.unwrap_or((
            None,
            c::BolideShotReport { reason: c::BOLIDE_REASON_GAVE_UP, ..Default::default() },
        )))
    }
}

/// Repeats `round`, which aims and looks along its shot, until it finds no new collider. None if it always does.
fn until_nothing_is_new<T>(
    survey: &mut Survey,
    round: impl Fn(&mut Survey) -> Result<T>,
) -> Result<Option<T>> {
    for _ in 0..MAX_ROUNDS {
        survey.take_change();
        let answer = round(survey)?;
        if !survey.take_change() {
            return Ok(Some(answer));
        }
    }
    Ok(None)
}
