//! A grenadier's search among Godot's colliders.

use crate::curves::sampling::within;
use crate::support::convert::motion;
use crate::support::prelude::*;
use crate::throws::colliders::Scout;
use crate::throws::escort::{Orders, Pilot};
use crate::throws::forces::BolideForces;
use crate::throws::grenade::Search;
use crate::throws::projectile::Projectile;
use crate::throws::settings::World;
use crate::throws::trace::Trace;

/// In metres: how far beyond the hand and the target colliders are looked for at first.
const MARGIN: f32 = 5.0;

/// In metres: how far the hand may move before a throw, and how far a line may be from the ball's path.
const REACH: f32 = 0.5;
const TOLERANCE: f32 = 0.005;

/// A search starts again if its throw meets colliders that it didn't know, or that have moved. It does so this often.
const MAX_RESTARTS: u32 = 3;

pub struct Wish {
    pub projectile: Option<Gd<PackedScene>>,
    pub forces: Option<Gd<BolideForces>>,
    pub options: c::BolideGrenadeOptions,
    pub place: Vector3,
    pub target: Option<Spatial>,
}

struct Plan {
    scene: Option<Gd<PackedScene>>,
    physics: c::BolidePhysics,
    ball: c::BolideBall,
    aim: c::BolideAim,
    options: c::BolideGrenadeOptions,
    mask: u32,
}

#[derive(Default)]
pub struct Hunt {
    pub scout: Scout,
    pub projectile: Projectile,
    search: Search,
    plan: Option<Plan>,
    /// While it searches: how often it has started again.
    restarts: Option<u32>,
    best: Option<c::BolideGrenade>,
    trace: Trace,
}

impl Hunt {
    pub fn begin(&mut self, hand: &Spatial, wish: Wish) -> Result {
        (self.restarts, self.best) = (None, None);
        if !hand.node().is_inside_tree() {
            return Err(Failure::new("the node is not in the scene tree"));
        }
        let body = self.projectile.body(&wish.projectile, hand.is_flat())?;
        let world = World::of(body.flat, hand.node().get_viewport());
        let physics = BolideForces::add(wish.forces.as_ref(), hand, body.physics(&world)?)?;
        let (muzzle, target) =
            (motion(hand.global_position(), Vector3::ZERO), motion(wish.place, Vector3::ZERO));
        let (ball, aim) = (
            body.ball_under(&world, &physics)?,
            c::BolideAim { muzzle, target, ..init!(bolide_aim_init())? },
        );
        self.search.start(&physics, &ball, &aim, &wish.options)?;
        self.scout.forget();
        self.scout.ignored.set_carriers_of(hand);
        wish.target.inspect(|target| self.scout.ignored.add_target(target));
        self.plan =
            Some(Plan { scene: wish.projectile, physics, ball, aim, options: wish.options, mask: body.mask });
        self.restarts = Some(0);
        Ok(())
    }

    /// True if the search has now ended.
    pub fn run(&mut self, hand: &Spatial, throws: i64) -> Result<bool> {
        let (Some(restarts), Some(plan)) = (self.restarts.take(), &self.plan) else { return Ok(false) };
        let Plan { physics, ball, aim, options, .. } = plan;
        let (from, to, meter): (Vector3, Vector3, _) =
            (aim.muzzle.position.show(), aim.target.position.show(), hand.meter());
        let mut survey = self.scout.survey(hand, plan.mask)?;
        survey.look_around((from + to) / 2.0, from.distance_to(to) / 2.0, MARGIN * meter)?;
        let Some(best) = self.search.run(survey.scene(), throws)? else { return Ok(true) };
        if best.flags & c::BOLIDE_GRENADE_DONE == 0 {
            self.restarts = Some(restarts);
            return Ok(false);
        }

        let course = c::BolideCourseOptions {
            fuse_time: options.fuse_time,
            tolerance: TOLERANCE * meter,
            max_contacts: u32::MAX,
            ..init!(bolide_course_options_init())?
        };
        let launch = c::BolideMotion { velocity: best.velocity, ..aim.muzzle };
        let follow = |scene, trace: &mut Trace| trace.launch(scene, (physics, ball), &launch, &course);
        follow(survey.scene(), &mut self.trace)?;
        survey.take_change();
        survey.settle(&mut self.trace, ball.radius, follow)?;
        let Some(end) = self.trace.end.map(|end| end.motion.position) else { return Ok(true) };
        if Vector3::distance_to(end.show(), best.position.show()) <= TOLERANCE * meter {
            self.best = Some(best);
        } else if restarts < MAX_RESTARTS {
            self.search.start(physics, ball, aim, options)?;
            self.restarts = Some(restarts + 1);
        } else {
            // Whether that end is in sight is not known, so it is not near enough.
            self.best = Some(c::BolideGrenade {
                position: end,
                gap: to.distance_to(end.show()),
                flags: c::BOLIDE_GRENADE_DONE,
                ..best
            });
        }
        Ok(self.restarts.is_none())
    }

    pub fn is_searching(&self) -> bool {
        self.restarts.is_some()
    }

    pub fn is_near_enough(&self) -> bool {
        self.best.is_some_and(|best| best.flags & c::BOLIDE_GRENADE_NEAR_ENOUGH != 0)
    }

    pub fn result(&self, hand: &Spatial) -> VarDictionary {
        let mut result = self.best.record();
        if let Some(best) = self.best {
            result.set("velocity", hand.vector(best.velocity.show()));
            result.set("position", hand.vector(best.position.show()));
            result.remove("done");
        }
        result
    }

    pub fn points(&self, meter: f32) -> Result<Vec<c::BolideVec3>> {
        let mut points = Vec::new();
        if self.best.is_some() {
            self.trace.points(&within(TOLERANCE * meter)?, &mut points)?;
        }
        Ok(points)
    }

    /// The projectile that the search was for.
    pub fn scene(&self) -> Option<Gd<PackedScene>> {
        self.plan.as_ref()?.scene.clone()
    }

    pub fn launch(&self, hand: &Spatial, follow_line: bool) -> Result<Option<(c::BolideMotion, Orders)>> {
        let (Some(best), Some(Plan { physics, ball, aim, options, mask, .. })) = (self.best, &self.plan)
        else {
            return Ok(None);
        };
        if !hand.node().is_inside_tree()
            || hand.global_position().distance_to(aim.muzzle.position.show()) > REACH * hand.meter()
        {
            return Ok(None);
        }
        let (launch, lookout) =
            (c::BolideMotion { velocity: best.velocity, ..aim.muzzle }, self.scout.lookout.as_ref());
        let pilot = follow_line
            .then(|| Pilot::new((physics, ball), &launch, c::BolideVec3::default(), *mask, lookout));
        let orders = Orders::new(hand, physics, &self.scout.ignored).with_fuse(options.fuse_time);
        Ok(Some((launch, Orders { pilot: pilot.transpose()?, ..orders })))
    }
}
