//! A ball's course to the end of its fuse: in a scene, or among a game's colliders. The game can't be called from
//! here, so a course asks it for one cast at a time.

mod casts;
mod doubt;
mod flown;
mod line;
mod recent;

pub use casts::Answer;
pub use flown::{Flown, motion_in, refuse_inside};
pub use line::{MAX_LEGS, Options};

use super::ball::{Body, InScene, Planes, Rules, Surroundings};
use super::engine::Motion;
use super::flight::{Flight, to_floats};
use super::leg::Ending;
use super::throw::{Landing, Plan, Style};
use crate::error::Result;
use crate::scene::{Patch, Scene};
use casts::Casts;
use glam::DVec3;
use line::{End, Line, Stride, Touch};

/// A surface is a floor if the cosine of its slope is above this.
const MIN_FLOOR_COSINE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Done,
    Blocked,
    Overlap { center: DVec3, radius: f64 },
    Sweep { ends: [DVec3; 2], radius: f64 },
}

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "a course must not allocate")]
enum Stage {
    #[default]
    Done,
    Blocked,
    /// Is the muzzle in a wall?
    Muzzle,
    /// Is it behind one, as seen from the eye?
    Reach,
    /// What is under the crosshair?
    Sight,
    /// The ball has been launched.
    Launched,
    Flight(Casts),
}

/// A ball on its way.
struct Run {
    rules: Rules,
    options: Options,
    /// The fuse time, in steps.
    steps: f64,
    body: Body,
}

#[derive(Default)]
pub struct Course {
    run: Option<Run>,
    /// It stays until the throw has been solved for the floor that it hits.
    plan: Option<Plan>,
    landing: Option<(Landing, DVec3)>,
    is_at_crosshair: bool,
    stage: Stage,
    /// Whether the game has the stage's cast, and what it found.
    asked: Option<Option<Answer>>,
    line: Line,
}

impl Run {
    fn new(rules: Rules, options: Options, launch: Motion) -> Self {
        Self {
            body: Body::new(&rules, launch, options.spin),
            steps: rules.steps_in(options.fuse_time),
            rules,
            options,
        }
    }

    fn step(&mut self, line: &mut Line, world: &dyn Surroundings, shown: Option<DVec3>) -> Result {
        let (rules, options) = (&self.rules, &self.options);
        let mut after = self.body.step_until(rules, world, self.steps);
        if f64::from(self.body.steps) >= self.steps {
            after.time = options.fuse_time;
        }
        line.add(options, &Stride { rules, world, report: &self.body.report, after, shown })?;
        self.finish_if_over(line, world)
    }

    fn finish_if_over(&self, line: &mut Line, world: &dyn Surroundings) -> Result {
        let (rules, steps) = (&self.rules, self.body.steps);
        let ending = match () {
            _ if f64::from(steps) >= self.steps => Ending::Fuse,
            _ if self.body.asleep => Ending::Rest,
            _ if steps >= rules.max_steps() || line.is_full() || !self.body.position.is_finite() => {
                Ending::Stop
            }
            _ => return Ok(()),
        };
        line.finish(rules, world, ending)
    }
}

impl Course {
    pub fn clear(&mut self) {
        (self.run, self.plan, self.landing, self.asked, self.stage) = (None, None, None, None, Stage::Done);
        self.line.clear();
    }

    pub fn follow(
        &mut self,
        scene: Option<&Scene>,
        rules: Rules,
        options: Options,
        launch: Motion,
    ) -> Result {
        self.clear();
        scene.map_or(Ok(()), |scene| refuse_inside(scene, &rules, launch.position))?;
        self.run = Some(Run::new(rules, options, launch));
        self.stage = Stage::Launched;
        self.go_on(scene).inspect_err(|_| self.clear())
    }

    pub fn throw(&mut self, scene: Option<&Scene>, rules: Rules, options: Options, mut plan: Plan) -> Result {
        self.clear();
        plan.throw.radius = rules.ball.radius;
        self.is_at_crosshair = matches!(plan.style, Style::Crosshair { .. });
        self.landing = plan.solve(&rules.model).ok().map(|landing| (landing, plan.throw.up));
        self.run = Some(Run::new(rules, options, plan.throw.muzzle));
        (self.plan, self.stage) = (Some(plan), Stage::Muzzle);
        self.go_on(scene).inspect_err(|_| self.clear())
    }

    /// The last cast has missed, unless `report` was called. If memory runs out, nothing changes.
    pub fn next(&mut self) -> Result<Request> {
        if self.asked.is_some() {
            self.line.make_room()?;
        }
        if let Some(answer) = self.asked.take() {
            self.advance(answer).and_then(|()| self.go_on(None)).inspect_err(|_| self.clear())?;
        }
        let request = self.request();
        self.asked = (!matches!(request, Request::Done | Request::Blocked)).then_some(None);
        Ok(request)
    }

    /// False if no cast waits for its answer.
    pub fn report(&mut self, found: Answer) -> bool {
        self.asked.as_mut().map(|answer| *answer = Some(found)).is_some()
    }

    /// There is none until the course is done.
    pub fn line(&self) -> Option<(&Line, End)> {
        self.line.end.filter(|_| matches!(self.stage, Stage::Done)).map(|end| (&self.line, end))
    }

    pub fn why_no_line(&self) -> &'static str {
        match (&self.stage, &self.run) {
            (_, None) => "it has not been started",
            (Stage::Blocked, _) => "the muzzle is blocked",
            (Stage::Done, _) => "no such throw was found within setup.max_time",
            _ => "it waits for a cast",
        }
    }

    /// The throw, which lands at its first contact once the course is done.
    pub fn landing(&self) -> Result<Option<Landing>> {
        let (Some((solved, up)), Some(run), Some((line, end))) = (self.landing, &self.run, self.line())
        else {
            return Ok(self
                .landing
                .filter(|_| !matches!(self.stage, Stage::Blocked))
                .map(|(landing, _)| landing));
        };
        let first = line.touches.first().map(|touch| (touch.hit.time, touch.hit.center));
        let ((time, position), model) = (first.unwrap_or((end.time, end.motion.position)), &run.rules.model);
        let mut flight = Flight::new(model, line.legs[0].launch, time);
        let apex = flight.apex(up, time).and_then(|top| flight.position(top))?;
        // An engine may report the surface that was aimed at a little early.
        let is_short = time + 2.0 * run.rules.time_step < solved.time
            && position.distance(solved.position) > 2.0 * run.rules.ball.radius;
        let blocked = self.is_at_crosshair && !solved.out_of_reach && first.is_some() && is_short;
        Ok(Some(Landing { time, position, apex, airborne: first.is_none(), blocked, ..solved }))
    }

    fn request(&self) -> Request {
        let Some(Run { rules, options, .. }) = &self.run else { return Request::Done };
        let radius = rules.ball.radius;
        match (&self.stage, &self.plan) {
            (Stage::Flight(casts), _) => Request::Sweep { ends: casts.ends, radius },
            (Stage::Muzzle, Some(plan)) => Request::Overlap { center: plan.throw.muzzle.position, radius },
            (Stage::Reach, Some(plan)) => {
                Request::Sweep { ends: [plan.eye, plan.throw.muzzle.position], radius: 0.0 }
            }
            (Stage::Sight, Some(plan)) => {
                let (sin, cos) = libm::sincos(plan.throw.pitch);
                let sight = plan.throw.forward * cos + plan.throw.up * sin;
                Request::Sweep { ends: [plan.eye, plan.eye + sight * options.sight_range], radius: 0.0 }
            }
            (Stage::Blocked, _) => Request::Blocked,
            _ => Request::Done,
        }
    }

    /// Does all that needs no answer from the game. With a scene, that is everything.
    fn go_on(&mut self, scene: Option<&Scene>) -> Result {
        while let Some(run) = &mut self.run {
            match (&self.stage, scene) {
                (Stage::Launched, _) => {
                    self.line.start(run.body.moment(&run.rules));
                    run.finish_if_over(&mut self.line, &Planes::new(&run.rules, []))?;
                    match scene {
                        Some(scene) => self.fly_in(scene)?,
                        None => self.stage = Stage::Flight(Casts::new(run)),
                    }
                }
                (Stage::Flight(_), _) => {
                    if !self.settle()? {
                        break;
                    }
                }
                (Stage::Done | Stage::Blocked, _) | (_, None) => break,
                (_, Some(scene)) => {
                    let layers = run.rules.ball.layers;
                    self.advance(answer(scene, self.request(), layers))?;
                }
            }
        }
        Ok(())
    }

    fn fly_in(&mut self, scene: &Scene) -> Result {
        while !self.settle()? {
            let Some(run) = &mut self.run else { break };
            let rules = run.rules.clone();
            let world = InScene::new(scene, &rules);
            let touches = if self.plan.is_some() { 1 } else { usize::MAX };
            while self.line.end.is_none() && self.line.touches.len() < touches {
                run.step(&mut self.line, &world, None)?;
            }
        }
        Ok(())
    }

    fn advance(&mut self, answer: Option<Answer>) -> Result {
        let Some(run) = &mut self.run else { return Ok(()) };
        if let Stage::Flight(casts) = &mut self.stage {
            return casts.advance(run, &mut self.line, answer);
        }
        let Some(plan) = &mut self.plan else { return Ok(()) };
        self.stage = match (&self.stage, plan.style) {
            (Stage::Sight, _) => {
                // The ball's centre arrives a radius off the surface.
                plan.eye += answer.map_or(DVec3::ZERO, |hit| hit.normal * run.rules.ball.radius);
                plan.sight_distance =
                    Some((answer.map_or(1.0, |hit| hit.fraction) * run.options.sight_range).max(1e-6));
                self.landing = plan.solve(&run.rules.model).ok().map(|landing| (landing, plan.throw.up));
                return self.launch();
            }
            _ if answer.is_some() => Stage::Blocked,
            (Stage::Muzzle, _) if plan.eye != plan.throw.muzzle.position => Stage::Reach,
            (_, Style::Crosshair { .. }) => Stage::Sight,
            (_, Style::Ahead { .. }) => return self.launch(),
        };
        Ok(())
    }

    fn launch(&mut self) -> Result {
        self.stage = Stage::Done;
        if let (Some(run), Some(plan), Some((landing, _))) = (&mut self.run, &self.plan, self.landing) {
            // The game gets the velocity as floats.
            let launch = Motion { velocity: to_floats(landing.velocity)?.as_dvec3(), ..plan.throw.muzzle };
            (run.body, self.stage) = (Body::new(&run.rules, launch, run.options.spin), Stage::Launched);
        }
        Ok(())
    }

    /// True if the flight is over, or must start again: a throw ahead is solved for a floor at a guessed height, and
    /// once more if it hits another.
    fn settle(&mut self) -> Result<bool> {
        if let (Some(run), Some(Touch { hit, .. }), Some(plan)) =
            (&self.run, self.line.touches.first(), &mut self.plan)
        {
            let throw = &mut plan.throw;
            let rise = hit.center.dot(throw.up) - throw.radius - throw.ground_height;
            let is_other_floor =
                hit.normal.dot(throw.up) > MIN_FLOOR_COSINE && rise.abs() > run.options.tolerance;
            throw.ground_height += rise;
            let again = is_other_floor && matches!(plan.style, Style::Ahead { .. });
            let solved = if again { plan.solve(&run.rules.model).ok() } else { None };
            if let Some(landing) = solved {
                self.landing = Some((landing, plan.throw.up));
                self.launch()?;
            }
            self.plan = None;
            if solved.is_some() {
                return Ok(true);
            }
        }
        if self.line.end.is_some() {
            self.stage = Stage::Done;
        }
        Ok(self.line.end.is_some())
    }
}

/// A scene's answer to what a throw asks before its launch.
fn answer(scene: &Scene, request: Request, layers: u32) -> Option<Answer> {
    let (fraction, normal, surface) = match request {
        Request::Overlap { center, radius } => {
            (0.0, DVec3::Y, Patch::new(scene, layers).overlap(center, radius.max(1e-9))?)
        }
        Request::Sweep { ends, radius } => {
            let (fraction, near) =
                Patch::new(scene, layers).cast(ends, radius.max(1e-5), Default::default())?;
            (fraction, near.normal, near.surface.id)
        }
        Request::Done | Request::Blocked => return None,
    };
    Some(Answer { fraction, normal, grip: Default::default(), surface })
}
