//! The nodes that leave a ribbon behind them.

use super::path::{BolidePath, FAR, copy, new_path};
use super::sampling::within;
use super::sweep::{BolideSweepStyle, Shape, Sweep};
use crate::support::convert::vec3;
use crate::support::display::{Overlay, Skin, facing};
use crate::support::mesh::Room;
use crate::support::nodes::process_late;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Material, Texture2D};
use std::collections::VecDeque;

/// In metres: how far the ribbon may be from the trail, its width without a style, and the shortest move that adds a point.
const TOLERANCE: f32 = 0.005;
const WIDTH: f32 = 0.2;
const LEAST_MOVE: f32 = 0.01;

macro_rules! trail {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident,
     $skin:ident: $skin_class:ident => $skin_kind:ident, $unit:tt, $length:tt) => {
        $(#[doc = $doc])*
        ///
        /// Put it on what moves. The trail is a smooth curve through where it was in each frame.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// Widths, colours and tiling, from the tail to the head. Without one, it is white and tapers to its tail.
            #[export]
            style: Option<Gd<BolideSweepStyle>>,
            /// What the trail is drawn with. Without one, it has the style's plain colours.
            #[export]
            $skin: Option<Gd<$skin_class>>,
            /// The longest that it gets.
            #[export(range = (0.0, 10.0 * $length, 0.001, or_greater, suffix = $unit))]
            #[init(val = $length)]
            length: f64,
            /// How long each part of it stays, or 0 for no limit.
            #[export(range = (0.0, 10.0, 0.001, or_greater, suffix = "s"))]
            #[init(val = 1.0)]
            lifetime: f64,
            /// While this is off, the trail doesn't grow. It starts anew when you turn it on.
            #[export]
            #[init(val = true)]
            emitting: bool,
            trail: Trail,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => {
                        process_late(&mut self.base_mut());
                        if self.trail.overlay.is_none() {
                            let overlay = Overlay::under(&mut self.base_mut());
                            self.trail.overlay = Some(overlay);
                        }
                    }
                    $notification::INTERNAL_PROCESS => self.update(),
                    _ => {}
                });
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.problem.warnings()
            }
        }

        #[godot_api]
        impl $class {
            /// A copy of the trail in global coordinates, from its tail to its head.
            #[func]
            fn read_path(&self) -> Gd<BolidePath> {
                self.trail.path.as_ref().map_or_else(BolidePath::new_gd, |path| BolidePath::of(copy(path)))
            }

            /// Removes the trail. Call it when the node jumps to another place.
            #[func]
            fn clear(&mut self) {
                self.trail.clear();
            }
        }

        impl $class {
            fn update(&mut self) {
                let node = Spatial::from(self.base().clone());
                let seconds = self.base().get_process_delta_time();
                let drawn = (|| {
                    self.trail.grow(&node, self.emitting, seconds)?;
                    self.trail.shrink(self.length, self.lifetime)?;
                    self.trail.draw(&node, self.style.as_ref(), Skin::$skin_kind(self.$skin.clone()))
                })();
                self.problem.note(&mut node.node(), drawn);
            }
        }
    };
}

trail!(
    /// Leaves a ribbon behind it, which faces the camera.
    BolideTrail3D, Node3D, INode3D, Node3DNotification, material: Material => Solid, "m", 10.0
);
trail!(
    /// Leaves a ribbon behind it.
    BolideTrail2D, Node2D, INode2D, CanvasItemNotification, texture: Texture2D => Flat, "px", 500.0
);

#[derive(Default)]
struct Trail {
    path: Option<Handle<c::BolidePath>>,
    /// The last point, or none while it is not emitting.
    head: Option<Vector3>,
    /// The time of each point, and how far the head had come by then.
    history: VecDeque<(f64, f64)>,
    time: f64,
    /// What the mesh shows, unless the path has changed.
    drawn: Option<Sweep>,
    room: Room,
    overlay: Option<Overlay>,
}

impl Trail {
    fn clear(&mut self) {
        if let Some(path) = &self.path {
            or_report(|| call!(bolide_path_clear(path.raw)));
        }
        self.history.clear();
        (self.head, self.drawn) = (None, None);
    }

    fn length(&self) -> Result<f64> {
        let path = self.path.as_ref().filter(|_| !self.history.is_empty());
        path.map_or(Ok(0.0), |path| get!(bolide_path_length(path.raw)))
    }

    fn grow(&mut self, node: &Spatial, emitting: bool, seconds: f64) -> Result {
        self.time += seconds;
        let place = node.global_position();
        match self.head {
            _ if !emitting => self.head = None,
            None => {
                self.clear();
                self.append(place, self.time)?;
            }
            Some(head) if head.distance_to(place) < LEAST_MOVE * node.meter() => {}
            Some(head) => {
                // After a rest, all of the trail may have gone.
                if self.history.is_empty() {
                    self.append(head, self.time - seconds)?;
                }
                self.append(place, self.time)?;
            }
        }
        Ok(())
    }

    fn append(&mut self, place: Vector3, time: f64) -> Result {
        let (before, travelled) = (self.length()?, self.history.back().map_or(0.0, |last| last.1));
        let path = self.path.take().map_or_else(new_path, Ok)?;
        let path = self.path.insert(path).raw;
        call!(bolide_path_append(path, c::BOLIDE_HANDLES_AUTOMATIC, &vec3(place), 1))?;
        self.history.push_back((time, travelled + get!(bolide_path_length(path))? - before));
        (self.head, self.drawn) = (Some(place), None);
        Ok(())
    }

    fn shrink(&mut self, longest: f64, lifetime: f64) -> Result {
        in_range("length", longest, 0.0, FAR)?;
        in_range("lifetime", lifetime, 0.0, FAR)?;
        let (Some(path), Some(&(newest, travelled))) = (&self.path, self.history.back()) else {
            return Ok(());
        };
        let (path, oldest) = (path.raw, if lifetime > 0.0 { self.time - lifetime } else { f64::MIN });
        if newest <= oldest || longest == 0.0 {
            let head = self.head;
            self.clear();
            self.head = head;
            return Ok(());
        }
        while self
            .history
            .get(1)
            .is_some_and(|&(time, distance)| time <= oldest || travelled - distance >= longest)
        {
            self.history.pop_front();
        }
        let (first, length) = (self.history[0], self.length()?);
        let next = self.history.get(1).filter(|_| first.0 < oldest);
        let gone = next.map_or(0.0, |next| (next.1 - first.1) * (oldest - first.0) / (next.0 - first.0));
        let kept = (travelled - first.1 - gone).min(longest);
        // A trail that rests at its full length must not be cut by rounding in each frame.
        if kept > 0.0 && length > kept * 1.000_01 {
            call!(bolide_path_trim(path, length - kept, FAR))?;
            self.drawn = None;
        }
        Ok(())
    }

    fn draw(&mut self, node: &Spatial, style: Option<&Gd<BolideSweepStyle>>, skin: Skin) -> Result {
        let (mut sweep, (facing, camera), length) =
            (BolideSweepStyle::read(style)?, facing(node), self.length()?);
        (sweep.options.facing, sweep.options.camera) = (facing, vec3(camera));
        if style.is_none() {
            (sweep.options.start_width, sweep.options.end_width) = (0.0, WIDTH * node.meter());
        }
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        if self.drawn.as_ref() != Some(&sweep) || overlay.skin != skin {
            let mesh = match self.path.as_ref().filter(|_| length > 0.0) {
                Some(path) => {
                    sweep.mesh(path, Shape::Ribbon, &within(TOLERANCE * node.meter())?, self.room)?
                }
                None => BolideMesh::default(),
            };
            overlay.show(&mesh, skin);
            (self.drawn, self.room) = (Some(sweep), mesh.room());
        }
        Ok(())
    }
}
