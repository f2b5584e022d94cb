//! The nodes that move along their parent's curve.

use super::parent::ParentPath;
use super::path::frame_at;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};

macro_rules! follower {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $unit:tt, $speed_unit:tt, $speed:tt) => {
        $(#[doc = $doc])*
        ///
        /// It moves its children with it. In the editor it stands at `distance`.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// How far along the path it is. A script or an animation can set it too.
            #[export(range = (0.0, 100.0, 0.001, or_greater, or_less, suffix = $unit))]
            distance: f64,
            /// A negative speed goes backwards.
            #[export(range = (-100.0, 100.0, 0.001, or_greater, or_less, suffix = $speed_unit))]
            #[init(val = $speed)]
            speed: f64,
            /// What happens past the ends: one of the `WRAP_` constants of [BolidePath].
            #[export(enum = (Clamp, Loop, PingPong))]
            #[init(val = 1)]
            wrap: i64,
            /// Turns it to look along the path.
            #[export]
            #[init(val = true)]
            rotates: bool,
            /// In 3D, keeps it level, as on a road. Turn it off for a path with vertical loops.
            #[export]
            #[init(val = true)]
            upright: bool,
            /// Moves it in physics steps, and not in each drawn frame. Use this if it carries a physics body.
            #[export]
            in_physics: bool,
            parent: ParentPath,
            placed: Option<(c::BolideFrame, bool)>,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => {
                        self.base_mut().set_process_internal(true);
                        self.base_mut().set_physics_process_internal(true);
                    }
                    $notification::READY => self.advance(0.0),
                    $notification::INTERNAL_PROCESS if in_editor() => self.advance(0.0),
                    $notification::INTERNAL_PROCESS if !self.in_physics => {
                        let delta = self.base().get_process_delta_time();
                        self.advance(delta);
                    }
                    $notification::INTERNAL_PHYSICS_PROCESS if self.in_physics && !in_editor() => {
                        let delta = self.base().get_physics_process_delta_time();
                        self.advance(delta);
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
            /// It has come to an end of the path: it has stopped, looped or turned back.
            #[signal]
            fn end_reached();

            /// Moves it as if `seconds` had passed. With 0, it goes to `distance` at once.
            #[func]
            fn advance(&mut self, seconds: f64) {
                let mut node = Spatial::from(self.base().clone());
                let moved = self.parent.update(&node, self.upright).and_then(|path| {
                    path.map(|path| step(path, &mut self.distance, self.speed * seconds, self.wrap)).transpose()
                });
                let Some((frame, at_end)) = self.problem.note(&mut node.node(), moved).flatten() else { return };
                if self.placed.replace((frame, self.rotates)) != Some((frame, self.rotates)) {
                    let heading = self.rotates.then(|| (frame.tangent.show(), frame.normal.show()));
                    let _reentry = self.base_mut();
                    node.place(frame.position.show(), heading);
                }
                if at_end {
                    self.base_mut().emit_signal("end_reached", &[]);
                }
            }
        }

        impl $class {
            fn route(&self) -> Option<Route<'_>> {
                let Self { distance, speed, wrap, in_physics, .. } = *self;
                Some(Route { path: self.parent.path()?, revision: self.parent.revision, distance, speed, wrap, in_physics })
            }
        }
    };
}

follower!(
    /// Moves along its parent [Path3D] at a truly constant speed.
    BolidePathFollow3D, Node3D, INode3D, Node3DNotification, "m", "m/s", 1.0
);
follower!(
    /// Moves along its parent [Path2D] at a truly constant speed.
    BolidePathFollow2D, Node2D, INode2D, CanvasItemNotification, "px", "px/s", 100.0
);

/// Where a follower is going. The path is in its parent's space.
pub struct Route<'a> {
    pub path: &'a Handle<c::BolidePath>,
    pub revision: u64,
    pub distance: f64,
    pub speed: f64,
    pub wrap: i64,
    pub in_physics: bool,
}

/// None unless the node is a follower that has a path.
pub fn with_route<T>(node: &Gd<Node>, read: impl FnOnce(Route) -> T) -> Option<T> {
    match node.clone().try_cast::<BolidePathFollow3D>() {
        Ok(follower) => follower.bind().route().map(read),
        Err(node) => node.try_cast::<BolidePathFollow2D>().ok()?.bind().route().map(read),
    }
}

/// Moves `distance` on. Gives the frame there, and whether it came to an end.
fn step(
    path: &Handle<c::BolidePath>,
    distance: &mut f64,
    by: f64,
    wrap: i64,
) -> Result<(c::BolideFrame, bool)> {
    let (length, from) = (get!(bolide_path_length(path.raw))?, *distance);
    let frame = frame_at(path, from + by, wrap)?;
    if by == 0.0 || length == 0.0 {
        return Ok((frame, false));
    }
    if wrap == c::BOLIDE_WRAP_CLAMP.into() {
        // Waiting at an end must not store up distance, or turning back would be late.
        *distance = (from + by).clamp(0.0, length);
        return Ok((frame, *distance != from && (*distance == 0.0 || *distance == length)));
    }
    *distance += by;
    let lap = |distance: f64| (by.signum() * distance / length).floor();
    Ok((frame, lap(from) != lap(*distance)))
}
