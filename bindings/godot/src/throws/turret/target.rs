//! Working out how a turret's target moves.
//!
//! All of it is for the start of the next physics step, which is when a shot begins to move.

use crate::curves::follow::with_route;
use crate::curves::path::copy;
use crate::support::convert::{motion, quat, vec3};
use crate::support::prelude::*;
use crate::throws::clear::Route;
use crate::throws::colliders::{Ignored, Lookout, lift};
use crate::throws::escort::BolideEscort;
use crate::throws::projectile::simulated;
use crate::throws::settings::body_and_world;
use crate::throws::trace::Trace;
use godot::classes::Engine;
use std::collections::VecDeque;

/// An acceleration is measured over twice this many steps. Over fewer, the rounding of positions would show in a long shot.
const SPAN: usize = 8;

/// In metres: how far the line of a target that rolls may be from its path.
const TOLERANCE: f32 = 0.001;

#[derive(Clone, Copy, PartialEq)]
pub enum Prediction {
    Velocity,
    Acceleration,
    Flight,
    Path,
}

impl Prediction {
    pub fn of(number: i64) -> Result<Self> {
        let wrong =
            || Failure::new(format!("prediction is {number}; it must be one of the PREDICT_ constants"));
        [Self::Velocity, Self::Acceleration, Self::Flight, Self::Path]
            .into_iter()
            .find(|it| *it as i64 == number)
            .ok_or_else(wrong)
    }
}

#[derive(Default)]
pub struct Tracker {
    /// The target, and the physics frame in which it was last seen.
    seen: Option<(InstanceId, u64)>,
    /// From the newest: where it was after the scripts of each step had moved it.
    positions: VecDeque<Vector3>,
    /// The same for a rigid body's velocity.
    velocities: VecDeque<Vector3>,
    seconds: f32,
    /// The distance of its follower at the last sighting.
    distance: Option<f64>,
    /// That follower's path in global coordinates, and what it was made from.
    path: Option<(Handle<c::BolidePath>, (InstanceId, u64, Transform3D))>,
    trace: Trace,
    lookout: Option<Lookout>,
    ignored: Ignored,
}

impl Tracker {
    pub fn enter_world(&mut self, lookout: Option<&Lookout>) {
        self.lookout = lookout.map(Lookout::beside);
    }

    pub fn watch(&mut self, target: Option<Spatial>, seconds: f32) {
        let id = target.as_ref().map(|target| target.node().instance_id());
        let is_same = self.seen.map(|seen| seen.0) == id && seconds > 0.0;
        // Steps of another length would spoil the acceleration.
        let kept = if !is_same {
            0
        } else if seconds == self.seconds {
            2 * SPAN
        } else {
            1
        };
        self.positions.truncate(kept);
        self.velocities.truncate(kept);
        (self.seen, self.seconds) = (id.map(|id| (id, Engine::singleton().get_physics_frames())), seconds);
        let Some(target) = target else { return };
        self.positions.push_front(target.global_position());
        match simulated(&target).filter(|_| !in_editor()) {
            Some((_, velocity)) => self.velocities.push_front(velocity),
            None => self.velocities.clear(),
        }
        self.distance = lineage(&target).find_map(|node| with_route(&node, |route| route.distance));
    }

    /// Fills in the aim's target. None until it has been seen often enough.
    pub fn predict(
        &mut self,
        target: &Spatial,
        how: Prediction,
        step: f32,
        aim: &mut c::BolideAim,
    ) -> Result<Option<Route<'_>>> {
        if in_editor() {
            aim.target = motion(target.global_position(), Vector3::ZERO);
            return Ok(Some(Route::None));
        }
        match how {
            Prediction::Flight => self.flight(target, aim).map(Some),
            Prediction::Path => self.path(target, step, aim),
            _ => Ok(self.motion(target, how == Prediction::Acceleration, step).map(
                |(motion, acceleration)| {
                    (aim.target, aim.target_acceleration) = (motion, vec3(acceleration));
                    Route::None
                },
            )),
        }
    }

    fn has_seen(&self, target: &Spatial) -> bool {
        self.seen.is_some_and(|seen| seen.0 == target.node().instance_id())
    }

    /// Whether a script had already moved the target to where it will be after this step.
    fn is_ahead(&self) -> bool {
        let engine = Engine::singleton();
        engine.is_in_physics_frame() && self.seen.is_some_and(|seen| seen.1 == engine.get_physics_frames())
    }

    /// A step's velocity is that of the step's middle, so it is moved on by half a step.
    fn motion(&self, target: &Spatial, accelerates: bool, step: f32) -> Option<(c::BolideMotion, Vector3)> {
        let (positions, velocities) = (&self.positions, &self.velocities);
        if let Some((position, velocity)) = simulated(target) {
            let acceleration = match velocities.len().saturating_sub(1).min(SPAN) {
                _ if !accelerates => Vector3::ZERO,
                span if span > 0 && self.has_seen(target) => {
                    (velocities[0] - velocities[span]) / (span as f32 * self.seconds)
                }
                _ => return None,
            };
            return Some((motion(position, velocity + acceleration * step / 2.0), acceleration));
        }
        let velocity =
            (*positions.front()? - *positions.get(1).filter(|_| self.has_seen(target))?) / self.seconds;
        let acceleration = match (positions.len() - 1) / 2 {
            _ if !accelerates => Vector3::ZERO,
            0 => return None,
            span => {
                let change = (positions[0] - positions[span]) - (positions[span] - positions[2 * span]);
                change / (span as f32 * self.seconds).powi(2)
            }
        };
        let (position, half) =
            if self.is_ahead() { (positions[1], -step / 2.0) } else { (positions[0], step / 2.0) };
        Some((motion(position, velocity + acceleration * half), acceleration))
    }

    /// A body that is asleep or frozen stays where it is. One that is stuck in a collider keeps its velocity.
    fn flight(&mut self, target: &Spatial, aim: &mut c::BolideAim) -> Result<Route<'_>> {
        let node = target.node();
        let (body, world) = body_and_world(Some(node.clone()))
            .map_err(|_| Failure::new("for PREDICT_FLIGHT, the target must be a rigid body"))?;
        let Some((position, velocity)) = simulated(target).filter(|_| !node.get("sleeping").booleanize())
        else {
            aim.target = motion(target.global_position(), Vector3::ZERO);
            return Ok(Route::None);
        };
        let physics = BolideEscort::physics_of(&node).map_or_else(|| body.physics(&world), Ok)?;
        let (ball, launch) = (body.ball_under(&world, &physics)?, motion(position, velocity));
        let options = c::BolideCourseOptions {
            fuse_time: aim.max_time,
            tolerance: TOLERANCE * target.meter(),
            max_contacts: u32::MAX,
            spin: vec3(body.spin),
            ..init!(bolide_course_options_init())?
        };
        self.ignored.set_carriers_of(target);
        let follow = |scene, trace: &mut Trace| trace.launch(scene, (&physics, &ball), &launch, &options);
        let mut survey = Lookout::of(target, &mut self.lookout)?.survey(body.mask, &self.ignored)?;
        follow(survey.scene(), &mut self.trace)?;
        survey.look_around(position, ball.radius, target.meter())?;
        survey.settle(&mut self.trace, ball.radius, follow)?;
        if self.trace.legs.is_empty() {
            aim.target = launch;
            return Ok(Route::None);
        }
        Ok(Route::Legs { physics: &self.trace.physics, legs: &self.trace.legs, time: 0.0 })
    }

    fn path(&mut self, target: &Spatial, step: f32, aim: &mut c::BolideAim) -> Result<Option<Route<'_>>> {
        let follower = lineage(target).find(|node| with_route(node, |_| ()).is_some());
        let follower = follower.ok_or_else(|| {
            Failure::new("for PREDICT_PATH, the target must be on a path follower that has a path")
        })?;
        let pose = match required("the follower's parent", follower.get_parent().and_then(Spatial::of))? {
            Spatial::Flat(path) => lift(path.get_global_transform()),
            Spatial::Solid(path) => path.get_global_transform(),
        };
        let scale = even_scale(pose.basis, target.is_flat())?;
        let (sighted, is_ahead) = (self.distance.filter(|_| self.has_seen(target)), self.is_ahead());
        let read = with_route(&follower, |route| {
            let source = (follower.instance_id(), route.revision, pose);
            if self.path.as_ref().is_none_or(|known| known.1 != source) {
                self.path = Some((placed(route.path, pose, scale)?, source));
            }
            let distance = match route.in_physics {
                true => sighted
                    .map(|distance| distance - if is_ahead { route.speed * f64::from(step) } else { 0.0 }),
                false => Some(route.distance),
            };
            Ok((distance, route.speed as f32, u32::take("wrap", route.wrap)?))
        });
        let (Some((Some(distance), speed, wrap)), Some((path, _))) = (read.transpose()?, &self.path) else {
            return Ok(None);
        };
        let carrier = required("the follower", Spatial::of(follower))?.global_position();
        aim.target = motion(target.global_position() - carrier, Vector3::ZERO);
        Ok(Some(Route::Path { path, wrap, distance: distance * f64::from(scale), speed: speed * scale }))
    }
}

fn lineage(node: &Spatial) -> impl Iterator<Item = Gd<Node>> {
    std::iter::successors(Some(node.node()), |node| node.get_parent())
}

/// Under any other scale, a follower's speed in the world is not constant.
fn even_scale(basis: Basis, flat: bool) -> Result<f32> {
    let [x, y, z] = basis.to_cols().map(Vector3::length);
    let is_even = x.is_normal() && (x - y).abs() <= 1e-3 * x && (flat || (x - z).abs() <= 1e-3 * x);
    is_even
        .then_some(x)
        .ok_or_else(|| Failure::new("for PREDICT_PATH, the path must have the same scale on all axes"))
}

fn placed(path: &Handle<c::BolidePath>, pose: Transform3D, scale: f32) -> Result<Handle<c::BolidePath>> {
    let [x, y, _] = pose.basis.to_cols().map(Vector3::normalized_or_zero);
    let z = x.cross(y).try_normalized().ok_or_else(|| Failure::new("the path's transform is flattened"))?;
    let scale = Vector3::new(scale, scale, scale.copysign(pose.basis.determinant()));
    let (path, rotation) = (copy(path)?, Basis::from_cols(x, z.cross(x), z).get_quaternion());
    call!(bolide_path_transform(path.raw, &vec3(pose.origin), &quat(rotation), &vec3(scale))).map(|()| path)
}
