//! Solving a thrower's line among the colliders.

use super::marker::Spot;
use crate::support::convert::{motion, vec3};
use crate::support::prelude::*;
use crate::throws::colliders::{Ignored, Lookout, Survey};
use crate::throws::escort::{Orders, Pilot};
use crate::throws::forces::BolideForces;
use crate::throws::projectile::{Projectile, carried_velocity};
use crate::throws::settings::World;
use crate::throws::trace::{Trace, contact_limit};

/// In metres: how far a line that rolls may be from the ball's path, and how far the crosshair sees.
const TOLERANCE: f32 = 0.005;
const SIGHT_RANGE: f32 = 500.0;

pub struct Settings {
    pub projectile: Option<Gd<PackedScene>>,
    pub forces: Option<Gd<BolideForces>>,
    pub head: Spatial,
    pub mode: i64,
    pub speed: f32,
    pub inherit_velocity: bool,
    pub pitch_bias: f32,
    pub fuse_time: f32,
    pub max_contacts: i64,
}

impl Settings {
    fn setup(&self, hand: &Spatial, up: Vector3) -> Result<c::BolideThrow> {
        let (eye, look) = (self.head.global_position(), self.head.forward());
        let level = look - up * look.dot(up);
        let forward = match &self.head {
            _ if level.length() > 1e-3 => level.normalized(),
            // Straight up or down gives no heading, but the head's right does.
            Spatial::Solid(head) => up.cross(head.get_global_basis().col_a()),
            Spatial::Flat(_) => Vector3::BACK.cross(up),
        };
        let inherited = if self.inherit_velocity { carried_velocity(hand) } else { Vector3::ZERO };
        let muzzle = hand.global_position();
        Ok(c::BolideThrow {
            mode: u32::take("mode", self.mode)?,
            position: vec3(eye),
            eye: vec3(eye),
            forward: vec3(forward),
            up: vec3(up),
            pitch: look.dot(up).atan2(look.dot(forward)),
            pitch_bias: self.pitch_bias,
            muzzle: motion(muzzle, inherited),
            speed: self.speed,
            // A first guess, until the line has found the floor.
            ground_height: muzzle.dot(up) - 1.5 * hand.meter(),
            ..init!(bolide_throw_init())?
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Plan {
    physics: c::BolidePhysics,
    ball: c::BolideBall,
    setup: c::BolideThrow,
    options: c::BolideCourseOptions,
    mask: u32,
}

#[derive(Default)]
pub struct Aim {
    pub trace: Trace,
    plan: Plan,
    projectile: Projectile,
    lookout: Option<Lookout>,
    ignored: Ignored,
}

impl Aim {
    pub fn solve(&mut self, hand: &Spatial, settings: &Settings) -> Result {
        self.try_to_solve(hand, settings).inspect_err(|_| self.trace.clear())
    }

    fn try_to_solve(&mut self, hand: &Spatial, settings: &Settings) -> Result {
        if !hand.node().is_inside_tree() {
            return Err(Failure::new("the node is not in the scene tree"));
        }
        let (flat, meter) = (hand.is_flat(), hand.meter());
        let (body, world) =
            (self.projectile.body(&settings.projectile, flat)?, World::of(flat, hand.node().get_viewport()));
        let options = c::BolideCourseOptions {
            fuse_time: settings.fuse_time,
            tolerance: TOLERANCE * meter,
            max_contacts: contact_limit(settings.max_contacts)?,
            sight_range: SIGHT_RANGE * meter,
            spin: vec3(body.spin),
            ..init!(bolide_course_options_init())?
        };
        let physics = BolideForces::add(settings.forces.as_ref(), hand, body.physics(&world)?)?;
        let (ball, setup) = (body.ball_under(&world, &physics)?, settings.setup(hand, world.up(flat))?);
        self.plan = Plan { physics, ball, setup, options, mask: body.mask };
        self.ignored.set_carriers_of(hand);

        let mut survey = Lookout::of(hand, &mut self.lookout)?.survey(body.mask, &self.ignored)?;
        // The library checks the plan before Godot gets any of it.
        self.plan.follow(survey.scene(), &mut self.trace)?;
        self.plan.look_from_eye(&mut survey, settings.head.forward(), meter)?;
        survey.settle(&mut self.trace, ball.radius, |scene, trace| self.plan.follow(scene, trace))
    }

    /// Physics on its own thread needs a moment to make the shape for the queries.
    pub fn enter_world(&mut self, hand: &Spatial) -> Result {
        Lookout::of(hand, &mut self.lookout).map(drop)
    }

    pub fn forget_colliders(&mut self) -> Result {
        self.lookout.as_ref().map_or(Ok(()), Lookout::forget)
    }

    /// What goes along with a body that is thrown now.
    pub fn orders(
        &self,
        hand: &Spatial,
        launch: &c::BolideMotion,
        follow_line: bool,
    ) -> Result<Option<Orders>> {
        let Plan { physics, ball, options, mask, .. } = self.plan;
        let pilot = follow_line
            .then(|| Pilot::new((&physics, &ball), launch, options.spin, mask, self.lookout.as_ref()));
        Ok(Some(Orders {
            pilot: pilot.transpose()?,
            ..Orders::new(hand, &physics, &self.ignored).with_fuse(options.fuse_time)
        }))
    }

    pub fn impacts(&self, hand: &Spatial) -> Array<VarDictionary> {
        let Some(lookout) = &self.lookout else { return Array::new() };
        self.trace.contacts.iter().map(|contact| lookout.impact(hand, contact)).collect()
    }

    pub fn end(&self, hand: &Spatial) -> VarDictionary {
        let (Some(end), Some(lookout)) = (self.trace.end, &self.lookout) else { return VarDictionary::new() };
        vdict! {
            "position": hand.vector(end.motion.position.show()),
            "velocity": hand.vector(end.motion.velocity.show()),
            "normal": hand.vector(end.normal.show()),
            "time": end.time,
            "ending": end.ending,
            "collider": lookout.collider(end.surface),
            "spread": end.spread,
            "sure_time": end.sure_time,
        }
    }

    pub fn first_spot(&self) -> Option<Spot> {
        self.trace.contacts.first().map(|contact| self.spot(contact.position, contact.normal))
    }

    /// Under the ball at the line's end. In the air it stands upright.
    pub fn last_spot(&self) -> Option<Spot> {
        let end = self.trace.end?;
        Some(self.spot(end.motion.position, if end.surface == 0 { self.plan.setup.up } else { end.normal }))
    }

    fn spot(&self, center: c::BolideVec3, normal: c::BolideVec3) -> Spot {
        let (center, normal): (Vector3, Vector3) = (center.show(), normal.show());
        Spot { point: center - normal * self.plan.ball.radius, normal }
    }
}

impl Plan {
    fn follow(&self, scene: *const c::BolideScene, trace: &mut Trace) -> Result {
        let Self { physics, ball, setup, options, .. } = self;
        let start = |course| call!(bolide_course_throw(course, scene, physics, ball, setup, options));
        trace.follow(physics, start, |_| Ok(None))
    }

    /// Finds what may block the muzzle, and what is under the crosshair.
    fn look_from_eye(&self, survey: &mut Survey, sight: Vector3, meter: f32) -> Result {
        let (eye, muzzle): (Vector3, Vector3) = (self.setup.eye.show(), self.setup.muzzle.position.show());
        survey.look_around(muzzle, self.ball.radius, meter)?;
        survey.look_at(eye, muzzle)?;
        if self.setup.mode != c::BOLIDE_THROW_AHEAD {
            survey.look_at(eye, eye + sight * self.options.sight_range)?;
        }
        Ok(())
    }
}
