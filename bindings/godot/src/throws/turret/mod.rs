//! The nodes that lead a target and fire at it.

mod gunner;
mod target;

use super::forces::BolideForces;
use super::projectile::Launch;
use crate::support::convert::column;
use crate::support::nodes::process_late;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{RigidBody2D, RigidBody3D};
use gunner::{Gun, Gunner, Solution};
use target::Prediction;

/// Half a degree.
const ON_TARGET: f32 = 0.0087;

macro_rules! turret {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $body:ident, $vector:ident, $points:ident,
     $unit:tt, $speed_unit:tt, $meter:tt) => {
        $(#[doc = $doc])*
        ///
        /// Put it at the barrel's pivot, with the barrel as its child. A shot meets the target where `prediction` has it, under
        /// the project's physics settings and the projectile's own. Shots pass through the bodies that carry this node.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// What is fired: a scene whose root is a rigid body.
            #[export]
            projectile: Option<Gd<PackedScene>>,
            /// Drag, wind, lift and thrust. Without them, the air is empty.
            #[export]
            forces: Option<Gd<BolideForces>>,
            /// What to hit. Unless it is a rigid body, its velocity is measured from step to step.
            #[export]
            target: NodeRef<$node>,
            /// Where the target will be: one of the `PREDICT_` constants.
            #[export(enum = (Velocity, Acceleration, Flight, Path))]
            prediction: i64,
            /// The launch speed, or the highest one if `fixed_speed` is off.
            #[export(range = (0.01, 100.0 * $meter, 0.01, or_greater, suffix = $speed_unit))]
            #[init(val = if $meter > 1.0 { 1200.0 } else { 30.0 })]
            speed: f32,
            /// Lobs the shot, like a mortar. It is short for a `goal` of [constant BolideShotOptions.GOAL_HIGH_ARC].
            #[var(get = get_high_arc, set = set_high_arc)]
            high_arc: PhantomVar<bool>,
            /// Adds the velocity of the body that carries this node.
            #[export]
            #[init(val = true)]
            inherit_velocity: bool,
            /// From the pivot to where shots start.
            #[export(range = (0.0, 5.0 * $meter, 0.01, or_greater, suffix = $unit))]
            barrel_length: f32,
            /// How far it turns in a second, or 0 to turn at once.
            #[export(range = (0.0, 720.0, 0.1, or_greater, radians_as_degrees, suffix = "°/s"))]
            turn_speed: f32,
            /// The longest flight to consider.
            #[export(range = (0.01, 60.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 10.0)]
            max_time: f32,
            /// The time between shots while it is on target, or 0 to fire only when you call `fire`.
            #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 1.0)]
            reload_time: f64,
            /// The time after which a shot is freed, or 0 to keep it.
            #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 10.0)]
            lifetime: f64,
            /// Which shot it takes: one of the `GOAL_` constants of [BolideShotOptions].
            #[export_group(name = "Shot")]
            #[export(enum = (Quickest, HighArc, Clearest, ArrivalAngle, ArrivalTime))]
            goal: i64,
            /// Fires at exactly `speed`, as a gun does. Turn it off for more shots to choose from. An arrival angle or time
            /// chooses its own speed.
            #[export]
            #[init(val = true)]
            fixed_speed: bool,
            /// Takes only shots that touch none of the colliders in the projectile's mask, except the target's.
            #[export]
            avoid_obstacles: bool,
            /// Once a shot is this near to the target, it may touch things. A target on the ground needs it.
            #[export(range = (0.0, 5.0 * $meter, 0.01, or_greater, suffix = $unit))]
            #[init(val = 0.5 * $meter)]
            target_radius: f32,
            /// For the clearest shot: the gap round the projectile that is enough.
            #[export(range = (0.0, 5.0 * $meter, 0.01, or_greater, suffix = $unit))]
            #[init(val = $meter)]
            clearance: f32,
            /// For that goal: how steeply the shot comes down.
            #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
            #[init(val = std::f32::consts::FRAC_PI_4)]
            arrival_angle: f32,
            /// For that goal: how long the shot flies.
            #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 2.0)]
            arrival_time: f32,
            /// Each shot passes a seeded point within this distance of the target. It may then touch an obstacle.
            #[export(range = (0.0, 5.0 * $meter, 0.01, or_greater, suffix = $unit))]
            spread: f32,
            /// The seed of the next shot's spread. Each shot adds 1.
            #[export]
            seed: i64,
            gunner: Gunner,
            reloading: f64,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => {
                        process_late(&mut self.base_mut());
                        self.base_mut().set_process_internal(false);
                        self.base_mut().set_physics_process_internal(true);
                        let node = Spatial::from(self.base().clone());
                        or_report(|| self.gunner.enter_world(&node));
                    }
                    $notification::INTERNAL_PHYSICS_PROCESS => {
                        let seconds = self.base().get_physics_process_delta_time();
                        self.gunner.tracker.watch(self.target.placed().map(Spatial::from), seconds as f32);
                        self.aim(seconds as f32);
                        self.reloading -= seconds;
                        if self.reload_time > 0.0 && self.reloading < 1e-6 && self.is_on_target() && !in_editor() {
                            self.shoot();
                        }
                    }
                    _ => {}
                });
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.problem.warnings()
            }
        }

        #[godot_api]
        impl $class {
            /// The target keeps its velocity.
            #[constant]
            const PREDICT_VELOCITY: i64 = Prediction::Velocity as i64;
            /// The target keeps its acceleration, which is measured over up to 16 steps.
            #[constant]
            const PREDICT_ACCELERATION: i64 = Prediction::Acceleration as i64;
            /// The target is a rigid body, and falls, bounces and rolls as a ball does.
            #[constant]
            const PREDICT_FLIGHT: i64 = Prediction::Flight as i64;
            /// The target is one of Bolide's path followers, or is carried by one. That keeps its speed.
            #[constant]
            const PREDICT_PATH: i64 = Prediction::Path as i64;

            /// This body has been fired.
            #[signal]
            fn fired(body: Gd<$body>);

            /// Adds a projectile to the current scene, launches it, and returns it. It gives null unless it is on target.
            #[func]
            fn fire(&mut self) -> Option<Gd<$body>> {
                self.aim(0.0);
                self.shoot()
            }

            /// Whether a shot can reach the target. If not, `get_report` says why.
            #[func]
            fn is_in_reach(&self) -> bool {
                self.gunner.solution.is_some_and(|solution| solution.shot.flags == 0)
            }

            /// Whether the target is in reach, and the barrel has caught up with it.
            #[func]
            fn is_on_target(&self) -> bool {
                let forward = || Spatial::from(self.base().clone()).forward();
                let is_lined_up = |solution: Solution| self.base().is_inside_tree() && forward().angle_to(solution.barrel) <= ON_TARGET;
                self.is_in_reach() && self.gunner.solution.is_some_and(is_lined_up)
            }

            /// The global position at which a shot would meet the target.
            #[func]
            fn get_impact(&self) -> $vector {
                $vector::lower(self.gunner.solution.map_or(Vector3::ZERO, |solution| solution.shot.impact.show()))
            }

            /// The seconds that the shot would fly.
            #[func]
            fn get_flight_time(&self) -> f32 {
                self.gunner.solution.map_or(0.0, |solution| solution.shot.time)
            }

            /// `count` points of the shot's line, at equal times and in global coordinates. Empty if there is no shot.
            #[func]
            fn get_points(&self, #[opt(default = 64)] count: i64) -> $points {
                column(&or_report(|| self.gunner.points(count)), |point| $vector::lower(point.show()))
            }

            /// Why there is no shot: the `reason`, as in [BolideShotOptions], and the `collider` that is in the way or null, with
            /// its `position` and `normal`. For a shot, `clearance` is the gap round it. Empty until it has seen a target.
            #[func]
            fn get_report(&self) -> VarDictionary {
                self.gunner.report(&Spatial::from(self.base().clone()))
            }

            #[func]
            fn get_high_arc(&self) -> bool {
                self.goal == i64::from(c::BOLIDE_GOAL_HIGH_ARC)
            }

            #[func]
            fn set_high_arc(&mut self, high_arc: bool) {
                if high_arc != self.get_high_arc() {
                    self.goal = if high_arc { c::BOLIDE_GOAL_HIGH_ARC } else { c::BOLIDE_GOAL_QUICKEST }.into();
                }
            }
        }

        impl $class {
            fn shoot(&mut self) -> Option<Gd<$body>> {
                let (solution, node) = (self.gunner.solution.filter(|_| self.is_on_target())?, Spatial::from(self.base().clone()));
                self.reloading = self.reload_time;
                let motion = or_report(|| self.gunner.launch(&node, &solution, self.spread, self.seed))?;
                self.seed = self.seed.wrapping_add(1);
                let launch = Launch { scene: self.projectile.clone(), motion, lifetime: self.lifetime };
                let orders = self.gunner.orders(&node, &solution);
                let _reentry = self.base_mut();
                launch.from(&node, "fired", |body| orders.give_to(body))
            }

            fn gun(&self) -> Result<Gun> {
                in_range("spread", self.spread, 0.0, 1e9)?;
                let goal = u32::take("goal", self.goal)?;
                let is_fixed = self.fixed_speed && goal < c::BOLIDE_GOAL_ARRIVAL_ANGLE;
                let Self { target_radius, clearance, arrival_angle, arrival_time, .. } = *self;
                Ok(Gun {
                    projectile: self.projectile.clone(),
                    forces: self.forces.clone(),
                    prediction: Prediction::of(self.prediction)?,
                    options: c::BolideShotOptions {
                        goal,
                        flags: if is_fixed { c::BOLIDE_SHOT_OPTION_FIXED_SPEED } else { 0 },
                        max_speed: self.speed,
                        target_radius,
                        clearance,
                        arrival_angle,
                        arrival_time,
                        ..init!(bolide_shot_options_init())?
                    },
                    avoid_obstacles: self.avoid_obstacles,
                    inherit_velocity: self.inherit_velocity,
                    barrel_length: self.barrel_length,
                    max_time: self.max_time,
                })
            }

            fn aim(&mut self, seconds: f32) {
                let node = Spatial::from(self.base().clone());
                let solved = self.gun().and_then(|gun| self.gunner.solve(&node, &gun, self.target.placed().map(Spatial::from)));
                self.gunner.solution = self.problem.note(&mut node.node(), solved).flatten();
                if let Some(solution) = self.gunner.solution {
                    let most = if self.turn_speed > 0.0 && !in_editor() { self.turn_speed * seconds } else { f32::INFINITY };
                    let _reentry = self.base_mut();
                    turn(node, &solution, most);
                }
            }
        }
    };
}

turret!(
    /// Turns its -z to lead a target, and fires.
    BolideTurret3D, Node3D, INode3D, Node3DNotification, RigidBody3D, Vector3, PackedVector3Array, "m", "m/s", 1.0
);
turret!(
    /// Turns its +x to lead a target, and fires.
    BolideTurret2D, Node2D, INode2D, CanvasItemNotification, RigidBody2D, Vector2, PackedVector2Array, "px", "px/s", 100.0
);

fn turn(mut node: Spatial, solution: &Solution, most: f32) {
    let (from, to) = (node.forward(), solution.barrel);
    let angle = from.angle_to(to);
    if angle > 1e-5 && most > 0.0 {
        let about = from.cross(to).try_normalized().unwrap_or(if node.is_flat() {
            Vector3::BACK
        } else {
            solution.up
        });
        node.point(if angle <= most { to } else { from.rotated(about, most) }, solution.up);
    }
}
