//! The path nodes that run beside their parent.

use super::parent::{ParentPath, stretch};
use super::path::curve::{to_curve, to_curve_2d};
use super::path::lanes::lane;
use super::path::{BolidePath, copy};
use crate::support::nodes::{keep_fresh, leave_unsaved};
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{IPath2D, IPath3D, Path2D, Path3D};
use godot::meta::PropertyInfo;

macro_rules! lane {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $space:ident, $virtuals:ident, $notification:ident, $to_curve:ident,
     $unit:tt, $side:tt, $tolerance:tt) => {
        $(#[doc = $doc])*
        ///
        /// It has its own length, and no loops in tight bends. Give it children as you would any path: a mesh, a fence or a
        /// follower. Its curve follows its parent's, and is not saved in the scene.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// How far it is to the right of something that looks along the parent.
            #[export(range = (-100.0, 100.0, 0.001, or_greater, or_less, suffix = $unit))]
            #[init(val = $side)]
            side: f32,
            /// In 3D, how far it is above the parent, along the normal.
            #[export(range = (-100.0, 100.0, 0.001, or_greater, or_less, suffix = $unit))]
            height: f32,
            /// The distance along the parent at which it starts.
            #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = $unit))]
            start: f64,
            /// How much of the parent it runs beside, or 0 for all.
            #[export(range = (0.0, 100.0, 0.001, or_greater, suffix = $unit))]
            length: f64,
            /// The outside of a corner: one of the `JOIN_` constants of [BolideSweepStyle].
            #[export(enum = (Miter, Bevel, Round))]
            join: i64,
            /// A mitre that is longer than this many times `side` is bevelled.
            #[export(range = (1.0, 1000.0, 0.01, exp))]
            #[init(val = 4.0)]
            miter_limit: f32,
            /// How far it may be from its true place.
            #[export(range = (0.001, 1.0, 0.001, or_greater, exp, suffix = $unit))]
            #[init(val = $tolerance)]
            tolerance: f32,
            /// In 3D, takes the parent as level, like a road. Its children have its normals, whatever their own `upright` is.
            #[export]
            #[init(val = true)]
            upright: bool,
            lane: Lane,
            shown: Option<u64>,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                keep_fresh(self, what.into(), Self::refresh);
            }

            fn validate_property(&self, property: &mut PropertyInfo) {
                leave_unsaved(property, "curve");
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.problem.warnings()
            }
        }

        #[godot_api]
        impl $class {
            /// The curve has been made again.
            #[signal]
            fn rebuilt();

            /// A copy of the lane, with the parent's normals and values. It is empty if there is no lane.
            #[func]
            fn read_path(&mut self) -> Gd<BolidePath> {
                self.current().path.as_ref().map_or_else(BolidePath::new_gd, |path| BolidePath::of(copy(path)))
            }

            /// Brings the curve up to date now, and not at the end of the frame.
            #[func]
            fn refresh(&mut self) {
                let revision = self.current().revision;
                if self.shown.replace(revision) == Some(revision) {
                    return;
                }
                let curve = match self.lane.failure.take() {
                    Some(failure) => Err(failure),
                    None => self.lane.path.as_ref().map($to_curve).transpose(),
                };
                let curve = self.problem.note(&mut self.base().clone().upcast(), curve).flatten();
                self.base_mut().set_curve(&curve.unwrap_or_default());
                self.base_mut().emit_signal("rebuilt", &[]);
            }
        }

        impl $class {
            /// Children call this, so it must not run any script.
            pub fn current(&mut self) -> &Lane {
                let node = Spatial::from(self.base().clone().upcast::<$space>());
                let offset = stretch(self.start, self.length).and_then(|(start, end)| {
                    Ok(c::BolideOffset {
                        // With y down, the right of the screen's paths is the library's left.
                        side: if node.is_flat() { -self.side } else { self.side },
                        height: if node.is_flat() { 0.0 } else { self.height },
                        join: u32::take("join", self.join)?,
                        miter_limit: self.miter_limit,
                        tolerance: self.tolerance,
                        start,
                        end,
                        ..init!(bolide_offset_init())?
                    })
                });
                self.lane.update(&node, self.upright, offset);
                &self.lane
            }
        }
    };
}

lane!(
    /// A lane or a kerb beside its parent [Path3D].
    BolideLane3D, Path3D, Node3D, IPath3D, Node3DNotification, to_curve, "m", 1.0, 0.01
);
lane!(
    /// A lane or a kerb beside its parent [Path2D].
    BolideLane2D, Path2D, Node2D, IPath2D, CanvasItemNotification, to_curve_2d, "px", 20.0, 0.1
);

#[derive(Default)]
pub struct Lane {
    pub path: Option<Handle<c::BolidePath>>,
    /// Goes up each time that the path is made.
    pub revision: u64,
    parent: ParentPath,
    made_from: Option<Result<(u64, c::BolideOffset)>>,
    failure: Option<Failure>,
}

impl Lane {
    fn update(&mut self, node: &Spatial, upright: bool, offset: Result<c::BolideOffset>) {
        let wanted = self
            .parent
            .update(node, upright)
            .map(drop)
            .and(offset)
            .map(|offset| (self.parent.revision, offset));
        if self.made_from.as_ref() == Some(&wanted) {
            return;
        }
        let made = match (&wanted, self.parent.path()) {
            (Err(failure), _) => Err(Failure::new(&failure.message)),
            (Ok((_, offset)), Some(path)) => lane(path, *offset).and_then(|lane| {
                lane.map(Some).ok_or_else(|| {
                    Failure::new("nothing is left of the lane; the path's bends are tighter than side")
                })
            }),
            (Ok(_), None) => Ok(None),
        };
        (self.path, self.failure) = made.map_or_else(|failure| (None, Some(failure)), |path| (path, None));
        (self.made_from, self.revision) = (Some(wanted), self.revision + 1);
    }
}
