//! The nodes that fire and draw tracers.

use super::tracer::BolideTracerStyle;
use crate::support::convert::vec3;
use crate::support::display::{Overlay, Skin, facing};
use crate::support::nodes::process_late;
use crate::support::prelude::*;
use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{Material, Texture2D};

/// The default style is made for metres. This many times its lengths look right in pixels.
const PIXEL_SCALE: f32 = 15.0;

macro_rules! emitter {
    ($(#[doc = $doc:tt])* $class:ident, $node:ident, $virtuals:ident, $notification:ident, $vector:ident, $points:ident,
     $skin:ident: $skin_class:ident => $skin_kind:ident) => {
        $(#[doc = $doc])*
        ///
        /// Each shot takes its own curve, and ends exactly on its target, even if that moves. All are drawn as one mesh.
        /// The editor shows a volley that stands still.
        #[derive(GodotClass)]
        #[class(init, tool, base = $node)]
        pub struct $class {
            /// How the tracers fly and look. Without one, they are yellow streaks.
            #[export]
            style: Option<Gd<BolideTracerStyle>>,
            /// What the tracers are drawn with. Without one, they have the style's plain colours.
            #[export]
            $skin: Option<Gd<$skin_class>>,
            /// What it fires at by itself, if `rate` is above 0.
            #[export]
            target: NodeRef<$node>,
            /// Shots in each second at `target`.
            #[export(range = (0.0, 100.0, 0.01, suffix = "/s"))]
            rate: f64,
            /// The seed of the next shot. Each shot adds 1.
            #[export]
            seed: i64,
            /// Shots leave in the direction that this node looks in. If not, the seed chooses.
            #[export]
            along_barrel: bool,
            /// The global direction in which shots arrive, such as straight down. With zero, the seed chooses.
            #[export]
            arriving: $vector,
            volley: Volley,
            problem: Problem,
            base: Base<$node>,
        }

        #[godot_api]
        impl $virtuals for $class {
            fn on_notification(&mut self, what: $notification) {
                shielded(|| match what {
                    $notification::ENTER_TREE => {
                        process_late(&mut self.base_mut());
                        if self.volley.overlay.is_none() {
                            let overlay = Overlay::under(&mut self.base_mut());
                            self.volley.overlay = Some(overlay);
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
            /// A shot's head has arrived. `target` is null if it was fired at a point, or if the node is gone.
            #[signal]
            fn hit(position: $vector, target: Option<Gd<$node>>);

            /// Fires from this node at a global position.
            #[func]
            fn fire(&mut self, position: $vector) {
                or_report(|| self.launch(position.lift(), None));
            }

            /// Fires from this node at another, and follows it.
            #[func]
            fn fire_at(&mut self, target: Option<Gd<$node>>) {
                or_report(|| {
                    let target = NodeRef::to(Some(&required("target", target)?)).placed();
                    let target = Spatial::from(target.ok_or_else(|| Failure::new("target is not in the scene tree"))?);
                    self.launch(target.global_position(), Some(target.node()))
                });
            }

            /// The global position of the head of each tracer that is drawn, for lights and sounds.
            #[func]
            fn get_heads(&self) -> $points {
                self.volley.heads.iter().map(|head| $vector::lower(head.position.show())).collect()
            }

            /// Moves the tracers in flight by a global vector. Connect a field's `origin_moved` to this.
            #[func]
            fn shift(&mut self, by: $vector) {
                for tracer in self.volley.tracers.iter_mut().filter(|_| by.is_finite()) {
                    (tracer.start, tracer.target) = [tracer.start, tracer.target].map(|at| vec3(at.show() + by.lift())).into();
                }
            }

            /// Removes all tracers.
            #[func]
            fn clear(&mut self) {
                self.volley.clear();
            }
        }

        impl $class {
            fn launch(&mut self, position: Vector3, target: Option<Gd<Node>>) -> Result {
                if !self.base().is_inside_tree() {
                    return Err(Failure::new("the node is not in the scene tree"));
                }
                let node = Spatial::from(self.base().clone());
                let guide = self.guide(&node);
                self.volley.fire(&node, &style(&node, &self.style)?, (self.seed, guide), position, target)?;
                self.seed = self.seed.wrapping_add(1);
                Ok(())
            }

            fn guide(&self, node: &Spatial) -> c::BolideTracerGuide {
                let leaving = if self.along_barrel { node.forward() } else { Vector3::ZERO };
                c::BolideTracerGuide { leaving: vec3(leaving), arriving: vec3(self.arriving.lift()) }
            }

            fn update(&mut self) {
                let (node, target) = (Spatial::from(self.base().clone()), self.target.placed());
                let seconds = self.base().get_process_delta_time();
                if !in_editor() {
                    for _ in 0..self.volley.due(if target.is_some() { self.rate } else { 0.0 }, seconds) {
                        self.fire_at(target.clone());
                    }
                }
                let guide = self.guide(&node);
                let hits = style(&node, &self.style).and_then(|style| match in_editor() {
                    true => self.volley.pose(&node, style, (self.seed, guide), target.map(Spatial::from)),
                    false => self.volley.advance(style, seconds as f32),
                });
                let drawn = hits.and_then(|hits| self.volley.draw(Skin::$skin_kind(self.$skin.clone())).map(|()| hits));
                for (position, target) in self.problem.note(&mut node.node(), drawn).unwrap_or_default() {
                    self.base_mut().emit_signal("hit", &[node.vector(position), target.get().to_variant()]);
                }
            }
        }
    };
}

emitter!(
    /// Fires curved tracers that face the camera.
    BolideTracers3D, Node3D, INode3D, Node3DNotification, Vector3, PackedVector3Array, material: Material => Solid
);
emitter!(
    /// Fires curved tracers.
    BolideTracers2D, Node2D, INode2D, CanvasItemNotification, Vector2, PackedVector2Array, texture: Texture2D => Flat
);

fn style(node: &Spatial, style: &Option<Gd<BolideTracerStyle>>) -> Result<c::BolideTracerStyle> {
    let mut read: c::BolideTracerStyle = match style {
        Some(style) => style.bind().read()?,
        None => init!(bolide_tracer_style_init())?,
    };
    if node.is_flat() {
        read.plane_normal = vec3(Vector3::BACK);
        if style.is_none() {
            for length in [&mut read.speed, &mut read.length, &mut read.head_width, &mut read.tail_width] {
                *length *= PIXEL_SCALE;
            }
        }
    }
    let (facing, camera) = facing(node);
    Ok(c::BolideTracerStyle { facing, camera: vec3(camera), ..read })
}

type Hits = Vec<(Vector3, NodeRef<Node>)>;

/// The lists have one item for each shot.
#[derive(Default)]
struct Volley {
    tracers: Vec<c::BolideTracer>,
    guides: Vec<c::BolideTracerGuide>,
    heads: Vec<c::BolideTracerHead>,
    targets: Vec<NodeRef<Node>>,
    style: c::BolideTracerStyle,
    /// What the mesh shows.
    drawn: (c::BolideTracerStyle, Vec<c::BolideTracer>, Vec<c::BolideTracerGuide>),
    /// The part of a shot that the rate has stored up.
    charge: f64,
    overlay: Option<Overlay>,
}

impl Volley {
    fn clear(&mut self) {
        self.tracers.clear();
        self.guides.clear();
        self.heads.clear();
        self.targets.clear();
    }

    fn due(&mut self, rate: f64, seconds: f64) -> u32 {
        const MOST_IN_A_FRAME: f64 = 100.0;
        self.charge = if rate > 0.0 { (self.charge + rate * seconds).min(MOST_IN_A_FRAME) } else { 0.0 };
        let due = self.charge.floor();
        self.charge -= due;
        due as u32
    }

    /// A bad shot is refused here, so that it cannot spoil the others.
    fn fire(
        &mut self,
        node: &Spatial,
        style: &c::BolideTracerStyle,
        (seed, guide): (i64, c::BolideTracerGuide),
        at: Vector3,
        target: Option<Gd<Node>>,
    ) -> Result {
        let start = node.global_position();
        let (start, heading) = (vec3(start), vec3(at - start));
        let tracer = c::BolideTracer {
            seed: seed as u64,
            start,
            target: vec3(at),
            heading,
            age: 0.0,
            tint: u32::MAX,
            scale: 1.0,
        };
        self.heads.push(get!(bolide_tracer_guided_heads(style, &guide, 1, &tracer, 1))?);
        self.guides.push(guide);
        self.tracers.push(tracer);
        self.targets.push(NodeRef::to(target.as_ref()));
        Ok(())
    }

    /// Shots that stand at several points of their flights.
    fn pose(
        &mut self,
        node: &Spatial,
        style: c::BolideTracerStyle,
        (seed, guide): (i64, c::BolideTracerGuide),
        target: Option<Spatial>,
    ) -> Result<Hits> {
        let ahead = node.global_position() + node.forward() * 2.0 * style.length;
        let at = target.map_or(ahead, |target| target.global_position());
        self.clear();
        self.style = style;
        for index in 0..5 {
            self.fire(node, &style, (seed.wrapping_add(index as i64), guide), at, None)?;
            self.tracers[index].age = (index + 1) as f32 / 5.0 * self.heads[index].remaining / style.speed;
        }
        Ok(Hits::new())
    }

    fn advance(&mut self, style: c::BolideTracerStyle, seconds: f32) -> Result<Hits> {
        let (mut hits, mut kept) = (Hits::new(), 0);
        self.style = style;
        for index in 0..self.tracers.len() {
            let (tracer, target) = (&mut self.tracers[index], &self.targets[index]);
            let position = target.placed().and_then(Spatial::of).map(|target| target.global_position());
            tracer.target = position.filter(|position| position.is_finite()).map_or(tracer.target, vec3);
            tracer.age += seconds;
            let head: c::BolideTracerHead =
                get!(bolide_tracer_guided_heads(&style, &self.guides[index], 1, tracer, 1))?;
            // A target that runs away can put the head in flight again. It is hit only once.
            let had_hit = self.heads[index].phase != c::BOLIDE_TRACER_FLYING;
            if !had_hit && head.phase != c::BOLIDE_TRACER_FLYING {
                hits.push((head.position.show(), NodeRef::to(target.get().as_ref())));
            }
            self.heads[index] = c::BolideTracerHead { phase: head.phase.max(had_hit.into()), ..head };
            if head.phase != c::BOLIDE_TRACER_DONE {
                self.tracers.swap(kept, index);
                self.guides.swap(kept, index);
                self.heads.swap(kept, index);
                self.targets.swap(kept, index);
                kept += 1;
            }
        }
        self.tracers.truncate(kept);
        self.guides.truncate(kept);
        self.heads.truncate(kept);
        self.targets.truncate(kept);
        Ok(hits)
    }

    fn draw(&mut self, skin: Skin) -> Result {
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        if (&self.style, &self.tracers, &self.guides) != (&self.drawn.0, &self.drawn.1, &self.drawn.2)
            || overlay.skin != skin
        {
            let (guides, tracers, count) =
                (self.guides.as_ptr(), self.tracers.as_ptr(), self.tracers.len() as u32);
            overlay.show(
                &mesh!(false, bolide_tracer_guided_mesh(&self.style, guides, count, tracers, count))?,
                skin,
            );
            self.drawn.2.clone_from(&self.guides);
            self.drawn.0 = self.style;
            self.drawn.1.clone_from(&self.tracers);
        }
        Ok(())
    }
}
