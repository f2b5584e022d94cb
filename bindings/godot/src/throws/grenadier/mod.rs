//! The nodes that throw grenades over cover.

mod hunt;

use super::forces::BolideForces;
use super::projectile::Launch;
use crate::support::convert::{column, plane_normal};
use crate::support::nodes::process_late;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{RigidBody2D, RigidBody3D};
use hunt::{Hunt, Wish};

macro_rules! grenadier {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $body:ident, $vector:ident,
     $points:ident, $unit:tt, $speed_unit:tt, $meter:tt) => {
        $(#[doc = $doc])*
        ///
        /// Put it at the hand. It looks for a throw that flies, bounces or rolls among the colliders in the projectile's mask, and
        /// goes off near the target. That takes a few physics steps. It leaves out the bodies that carry it, the target's, and
        /// its own throws.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// What is thrown: a scene whose root is a rigid body. A round shape gives the radius.
            #[export]
            projectile: Option<Gd<PackedScene>>,
            /// Drag, wind, lift and thrust. Without them, the air is empty.
            #[export]
            forces: Option<Gd<BolideForces>>,
            /// It throws by itself at the place where this node is when a search begins.
            #[export]
            target: NodeRef<$node>,
            /// The time from one search's end to the next search for `target`, or 0 to search only when you call `aim_at`.
            #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
            #[init(val = 3.0)]
            reload_time: f64,
            /// The highest launch speed.
            #[export(range = (0.01, 50.0 * $meter, 0.01, or_greater, suffix = $speed_unit))]
            #[init(val = 15.0 * $meter)]
            speed: f32,
            /// The time from a throw to `fuse_ended`.
            #[export(range = (0.01, 30.0, 0.01, suffix = "s"))]
            #[init(val = 3.0)]
            fuse_time: f32,
            /// The time after which a thrown body is freed, or 0 to keep it.
            #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
            lifetime: f64,
            /// The library moves a thrown body, as for [BolideThrower3D], so it goes off exactly where it was meant to.
            #[export]
            follow_line: bool,
            /// A search ends at a throw that goes off this near to the target, and in sight of it.
            #[export_group(name = "Search")]
            #[export(range = (0.0, 5.0 * $meter, 0.01, or_greater, suffix = $unit))]
            #[init(val = 0.5 * $meter)]
            near_enough: f32,
            /// A search ends after this many tries.
            #[export(range = (1.0, 100000.0, exp))]
            #[init(val = 1000)]
            max_throws: i64,
            /// The tries in each physics step.
            #[export(range = (1.0, 1000.0, or_greater, exp))]
            #[init(val = 16)]
            throws_per_step: i64,
            /// The seed of the next search. Each search adds 1.
            #[export]
            seed: i64,
            hunt: Hunt,
            /// The search is for `target`, and ends with a throw.
            is_automatic: bool,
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
                        or_report(|| self.hunt.scout.enter_world(&node));
                    }
                    $notification::INTERNAL_PHYSICS_PROCESS => self.step(),
                    _ => {}
                });
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.problem.warnings()
            }
        }

        #[godot_api]
        impl $class {
            /// A search has ended. `result` is what `get_result` gives.
            #[signal]
            fn aimed(result: VarDictionary);

            /// This body has been thrown.
            #[signal]
            fn thrown(body: Gd<$body>);

            /// `fuse_time` has passed since this body was thrown.
            #[signal]
            fn fuse_ended(body: Gd<$body>);

            /// With `follow_line`: this body has hit a surface, as for [BolideThrower3D].
            #[signal]
            fn bounced(body: Gd<$body>, impact: VarDictionary);

            /// Starts a search for a global position. Wait for `aimed`, and then call `throw`.
            #[func]
            fn aim_at(&mut self, position: $vector) {
                or_report(|| self.begin(position.lift(), false));
            }

            /// Whether a search is under way.
            #[func]
            fn is_searching(&self) -> bool {
                self.hunt.is_searching()
            }

            /// The last search's best throw: its `velocity`, the `position` where it goes off, the `gap` to the target, whether it
            /// is `near_enough` or `covered` by a collider, and how many `throws` were tried. Empty during a search, and if the
            /// hand is in a collider.
            #[func]
            fn get_result(&self) -> VarDictionary {
                self.hunt.result(&Spatial::from(self.base().clone()))
            }

            /// The line of that throw, in global coordinates.
            #[func]
            fn get_points(&self) -> $points {
                let meter = Spatial::from(self.base().clone()).meter();
                column(&or_report(|| self.hunt.points(meter)), |point| $vector::lower(point.show()))
            }

            /// Makes that throw, from where the hand was when the search began, even if it is not near enough. It gives null if
            /// there is none, or if the hand has moved by more than half a metre, or 50 px.
            #[func]
            fn throw(&mut self) -> Option<Gd<$body>> {
                let node = Spatial::from(self.base().clone());
                let (motion, orders) = or_report(|| self.hunt.launch(&node, self.follow_line))?;
                let launch = Launch { scene: self.hunt.scene(), motion, lifetime: self.lifetime };
                let _reentry = self.base_mut();
                launch.from(&node, "thrown", |body| {
                    // The search is for a ball with no spin.
                    body.set("angular_velocity", &if node.is_flat() { 0.0.to_variant() } else { Vector3::ZERO.to_variant() });
                    orders.give_to(body);
                })
            }
        }

        impl $class {
            fn begin(&mut self, place: Vector3, is_automatic: bool) -> Result {
                let node = Spatial::from(self.base().clone());
                let options = c::BolideGrenadeOptions {
                    max_throws: u32::take("max_throws", self.max_throws)?,
                    seed: self.seed as u64,
                    max_speed: self.speed,
                    fuse_time: self.fuse_time,
                    near_enough: self.near_enough,
                    plane_normal: plane_normal(node.is_flat()),
                    ..init!(bolide_grenade_options_init())?
                };
                let (projectile, forces) = (self.projectile.clone(), self.forces.clone());
                let target = self.target.placed().map(Spatial::from);
                self.hunt.begin(&node, Wish { projectile, forces, options, place, target })?;
                (self.seed, self.is_automatic) = (self.seed.wrapping_add(1), is_automatic);
                Ok(())
            }

            /// True when a search ends.
            fn search(&mut self, node: &Spatial) -> Result<bool> {
                if in_editor() {
                    return self.hunt.projectile.body(&self.projectile, node.is_flat()).map(|_| false);
                }
                self.reloading -= self.base().get_physics_process_delta_time();
                let is_due = self.reload_time > 0.0 && self.reloading < 1e-6 && !self.is_searching();
                if let Some(target) = self.target.placed().filter(|_| is_due) {
                    self.begin(Spatial::from(target).global_position(), true)?;
                }
                self.hunt.run(node, self.throws_per_step)
            }

            fn step(&mut self) {
                let node = Spatial::from(self.base().clone());
                let searched = self.search(&node);
                if self.problem.note(&mut node.node(), searched) == Some(true) {
                    self.reloading = self.reload_time;
                    let result = self.get_result();
                    self.base_mut().emit_signal("aimed", vslice![result]);
                    if self.is_automatic && self.hunt.is_near_enough() {
                        self.throw();
                    }
                }
            }
        }
    };
}

grenadier!(
    /// Throws grenades over cover and round corners.
    BolideGrenadier3D, Node3D, INode3D, Node3DNotification, RigidBody3D, Vector3, PackedVector3Array, "m", "m/s", 1.0
);
grenadier!(
    /// Throws grenades over cover.
    BolideGrenadier2D, Node2D, INode2D, CanvasItemNotification, RigidBody2D, Vector2, PackedVector2Array, "px", "px/s", 100.0
);
