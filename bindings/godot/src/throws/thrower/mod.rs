//! The nodes that show where a throw will go, and throw.

mod aim;
mod line;
mod marker;

use super::forces::BolideForces;
use super::projectile::Launch;
use super::settings::is_threaded;
use crate::support::convert::{column, rgba8};
use crate::support::display::{Overlay, Skin};
use crate::support::nodes::process_late;
use crate::support::prelude::*;
use aim::{Aim, Settings};
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Material, RigidBody2D, RigidBody3D, Texture2D};
use line::Line;
use marker::Spot;

macro_rules! thrower {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $body:ident, $vector:ident,
     $points:ident, $skin:ident: $skin_class:ident => $skin_kind:ident, $unit:tt, $speed_unit:tt, $meter:tt, $bias:tt) => {
        $(#[doc = $doc])*
        ///
        /// Put it at the hand. Its line follows the project's physics settings and the projectile's own. It bounces and
        /// rolls among the colliders in the projectile's mask, until the fuse ends. It leaves out the bodies that carry
        /// this node, and its own throws. Hide it to hide the line.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// What is thrown: a scene whose root is a rigid body. A round shape gives the radius.
            #[export]
            projectile: Option<Gd<PackedScene>>,
            /// Drag, wind, lift and thrust. Without them, the air is empty.
            #[export]
            forces: Option<Gd<BolideForces>>,
            /// The camera or the head, which gives the direction. Without one, this node does.
            #[export]
            head: NodeRef<$node>,
            /// Where it lands: one of the `MODE_` constants of [BolideThrow].
            #[export(enum = (Ahead, Crosshair, CrosshairHighArc))]
            mode: i64,
            /// The launch speed.
            #[export(range = (0.0, 50.0 * $meter, 0.01, or_greater, suffix = $speed_unit))]
            #[init(val = if $meter > 1.0 { 800.0 } else { 15.0 })]
            speed: f32,
            /// Adds the velocity of the body that carries this node.
            #[export]
            inherit_velocity: bool,
            /// Added to the head's pitch.
            #[export(range = (-90.0, 90.0, 0.1, radians_as_degrees))]
            #[init(val = f32::to_radians($bias))]
            pitch_bias: f32,
            /// The time from a throw to `fuse_ended`. The line ends then.
            #[export(range = (0.0, 30.0, 0.01, suffix = "s"))]
            #[init(val = 3.0)]
            fuse_time: f32,
            /// The time after which a thrown body is freed, or 0 to keep it.
            #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
            lifetime: f64,
            /// The library moves a thrown body, so it follows its line exactly. The body is frozen, so nothing pushes
            /// it, and it bounces off other bodies as if they stood still. Unfreeze it to give it back to the physics.
            #[export]
            follow_line: bool,
            /// Stands where the projectile goes off, with its up along the surface's normal. It is hidden if there is no line.
            #[export_group(name = "Line")]
            #[export]
            marker: NodeRef<$node>,
            /// Puts the marker on the first surface that is hit, and hides it if there is none.
            #[export]
            mark_first_impact: bool,
            /// After this many impacts, the next one ends the line. Use 0 for a projectile that goes off on impact, and -1
            /// for no limit.
            #[export(range = (-1.0, 16.0, or_greater))]
            #[init(val = -1)]
            max_contacts: i64,
            /// The line's width at the hand.
            #[export(range = (0.0, 0.5 * $meter, 0.001, or_greater, suffix = $unit))]
            #[init(val = 0.05 * $meter)]
            start_width: f32,
            /// The line's width at its end.
            #[export(range = (0.0, 0.5 * $meter, 0.001, or_greater, suffix = $unit))]
            #[init(val = 0.02 * $meter)]
            end_width: f32,
            /// The line's colour at the hand.
            #[export]
            #[init(val = Color::WHITE)]
            start_color: Color,
            /// The line's colour at its end.
            #[export]
            #[init(val = Color::WHITE)]
            end_color: Color,
            /// The line fades to this where it is chaotic, and a real body may go another way.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 0.25)]
            fade_opacity: f32,
            /// What the line is drawn with. Without one, it has its plain colours.
            #[export]
            $skin: Option<Gd<$skin_class>>,
            /// The length of one repeat of the line's texture, or 0 to stretch it once.
            #[export(range = (0.0, 5.0 * $meter, 0.001, or_greater, suffix = $unit))]
            tile_length: f32,
            /// The line's corners, as at a bounce: one of the `JOIN_` constants of [BolideSweepStyle].
            #[export(enum = (Miter, Bevel, Round))]
            join: i64,
            /// A mitre that is longer than this many half-widths is bevelled.
            #[export(range = (1.0, 1000.0, 0.01, exp))]
            #[init(val = 4.0)]
            miter_limit: f32,
            aim: Aim,
            line: Line,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => {
                        if self.line.overlay.is_none() {
                            let overlay = Overlay::under(&mut self.base_mut());
                            self.line.overlay = Some(overlay);
                        }
                        let node = Spatial::from(self.base().clone());
                        or_report(|| self.aim.enter_world(&node));
                        let threaded = is_threaded($meter > 1.0);
                        process_late(&mut self.base_mut());
                        self.base_mut().set_process_internal(!threaded);
                        self.base_mut().set_physics_process_internal(threaded);
                    }
                    $notification::INTERNAL_PROCESS | $notification::INTERNAL_PHYSICS_PROCESS => {
                        if self.base().is_visible_in_tree() {
                            self.refresh();
                        } else {
                            self.mark(None);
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
            /// This body has been thrown.
            #[signal]
            fn thrown(body: Gd<$body>);

            /// `fuse_time` has passed since this body was thrown. It is now where the marker was.
            #[signal]
            fn fuse_ended(body: Gd<$body>);

            /// With `follow_line`: this body has hit a surface. The impact is like one of `get_impacts`.
            #[signal]
            fn bounced(body: Gd<$body>, impact: VarDictionary);

            /// Adds a projectile to the current scene, launches it along the line, and returns it. It gives null if the
            /// hand is in or behind a wall, or if a high arc would take too long.
            #[func]
            fn throw(&mut self) -> Option<Gd<$body>> {
                self.refresh();
                let (motion, node) = (self.aim.trace.legs.first()?.launch, Spatial::from(self.base().clone()));
                let launch = Launch { scene: self.projectile.clone(), motion, lifetime: self.lifetime };
                let orders = or_report(|| self.aim.orders(&node, &motion, self.follow_line))?;
                let _reentry = self.base_mut();
                launch.from(&node, "thrown", |body| orders.give_to(body))
            }

            /// Whether it could throw when the line was last made.
            #[func]
            fn can_throw(&self) -> bool {
                !self.aim.trace.legs.is_empty()
            }

            /// The velocity that a throw gets.
            #[func]
            fn get_launch_velocity(&self) -> $vector {
                $vector::lower(self.aim.trace.legs.first().map_or(Vector3::ZERO, |leg| leg.launch.velocity.show()))
            }

            /// The line's points, in global coordinates.
            #[func]
            fn get_points(&self) -> $points {
                column(&self.line.points, |point| $vector::lower(point.show()))
            }

            /// Each hit on the line: the `position` of the projectile's centre, the surface's `normal`, the `time`, the `speed`
            /// towards the surface, and the `collider`.
            #[func]
            fn get_impacts(&self) -> Array<VarDictionary> {
                self.aim.impacts(&Spatial::from(self.base().clone()))
            }

            /// The `position` of the projectile's centre at the line's end, its `velocity`, the `time`, the `ending` as in
            /// [BolideFlight], and the `collider` that it is on with its `normal`, or null. A real body may end about `spread`
            /// from there. After `sure_time` the line is chaotic. Empty if there is no line.
            #[func]
            fn get_end(&self) -> VarDictionary {
                self.aim.end(&Spatial::from(self.base().clone()))
            }

            /// Reads the colliders anew. You need it only in Godot Physics, after you have changed the triangles of a large
            /// concave shape that belongs to a [GridMap], or that you made in the physics server.
            #[func]
            fn forget_colliders(&mut self) {
                or_report(|| self.aim.forget_colliders());
            }

            /// Makes the line now, and not at the end of the frame.
            #[func]
            fn refresh(&mut self) {
                let node = Spatial::from(self.base().clone());
                let settings = Settings {
                    projectile: self.projectile.clone(),
                    forces: self.forces.clone(),
                    head: self.head.placed().map_or(node.clone(), Spatial::from),
                    mode: self.mode,
                    speed: self.speed,
                    inherit_velocity: self.inherit_velocity,
                    pitch_bias: self.pitch_bias,
                    fuse_time: self.fuse_time,
                    max_contacts: self.max_contacts,
                };
                let solved = self.aim.solve(&node, &settings);
                let taper = init!(bolide_taper_init()).and_then(|plain| Ok(c::BolideTaper {
                    start_width: self.start_width,
                    end_width: self.end_width,
                    start_color: rgba8(self.start_color),
                    end_color: rgba8(self.end_color),
                    tile_length: self.tile_length,
                    fade_opacity: if self.follow_line { 1.0 } else { self.fade_opacity },
                    join: u32::take("join", self.join)?,
                    miter_limit: self.miter_limit,
                    ..plain
                }));
                let drawn = taper.and_then(|taper| self.line.draw(&node, &self.aim.trace, taper, Skin::$skin_kind(self.$skin.clone())));
                self.problem.note(&mut node.node(), solved.and(drawn));
                self.mark(if self.mark_first_impact { self.aim.first_spot() } else { self.aim.last_spot() });
            }
        }

        impl $class {
            fn mark(&mut self, spot: Option<Spot>) {
                let Some(marker) = self.marker.placed() else { return };
                // Moving or hiding what carries the thrower would chase the line for ever.
                let base = self.base().clone();
                if marker != base && !marker.is_ancestor_of(&base) {
                    let _reentry = self.base_mut();
                    marker::place(marker.into(), spot);
                }
            }
        }
    };
}

thrower!(
    /// Shows where a throw will go, and throws. It looks along -z.
    BolideThrower3D, Node3D, INode3D, Node3DNotification, RigidBody3D, Vector3, PackedVector3Array,
    line_material: Material => Solid, "m", "m/s", 1.0, 30.0
);
thrower!(
    /// Shows where a throw will go, and throws. It looks along +x.
    BolideThrower2D, Node2D, INode2D, CanvasItemNotification, RigidBody2D, Vector2, PackedVector2Array,
    line_texture: Texture2D => Flat, "px", "px/s", 100.0, 0.0
);
