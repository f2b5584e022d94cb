use super::colliders::{Colliders, Reach};
use super::field::BolideField;
use super::field::mining::filtered;
use super::host::announce;
use super::origin::{Origin, carry};
use super::rock::BolideRock;
use super::sensor::BolideSensor2D;
use super::view::{Look, View};
use crate::rocks::batch::{add_to, camera, stats, view_of};
use crate::rocks::cut::BolideCut;
use crate::support::convert::rgba8;
use crate::support::prelude::*;
use crate::support::spatial::inverse;
use godot::classes::Texture2D;
use godot::classes::notify::CanvasItemNotification;

field_node! {
    /// An asteroid field from a level file.
    ///
    /// It draws what each [BolideSensor2D] sees as one mesh, and gives the rocks near the player colliders. The level's +y
    /// is up on the screen.
    BolideField2D: Node2D, INode2D, CanvasItemNotification, Vector2, BolideRock {
        /// The size of the level's metre in the scene.
        #[export(range = (0.001, 100.0, 0.001, or_greater, exp, suffix = "px"))]
        #[init(val = 1.0)]
        pixels_per_meter: f64,
        /// The x of the place in the level that is at this node.
        #[export_group(name = "Origin")]
        #[export(range = (-1e14, 1e14, 1.0, hide_slider, suffix = "m"))]
        origin_x: f64,
        /// The y of that place.
        #[export(range = (-1e14, 1e14, 1.0, hide_slider, suffix = "m"))]
        origin_y: f64,
        /// The origin moves to the player once that is this far away. With 0, it stays.
        #[export(range = (0.0, 100000.0, 1.0, or_greater, suffix = "px"))]
        #[init(val = 8192.0)]
        recenter_distance: f32,
        /// Rocks within this of the player get a [BolideRockBody2D]. There can be at most 10,000.
        #[export_group(name = "Colliders")]
        #[export(range = (0.0, 10000.0, 1.0, or_greater, suffix = "m"))]
        #[init(val = 500.0)]
        collider_range: f64,
        /// The physics layers of those bodies.
        #[export(flags_2d_physics)]
        #[init(val = 1)]
        collision_layer: i64,
        /// Multiplies the colours of the level's styles.
        #[export_group(name = "Look")]
        #[export]
        #[init(val = Color::from_rgb(0.55, 0.52, 0.48))]
        color: Color,
        /// The colour of rocks whose changes have not been read yet, and of density dots.
        #[export]
        #[init(val = Color::from_rgb(0.3, 0.35, 0.45))]
        pending_color: Color,
        /// Lies on each rock's bounding circle.
        #[export]
        texture: Option<Gd<Texture2D>>,
        /// How round the rocks look to a [Light2D]: the slope at their edge. With a material of your own, take the
        /// normal from `CUSTOM0.xyz`.
        #[export(range = (0.0, 4.0, 0.01))]
        dome: f32,
        /// The width of the rocks' edges on the screen, for the vector look. 0 fills them.
        #[export(range = (0.0, 10.0, 0.1, suffix = "px"))]
        stroke_pixels: f32,
        /// The most dots that show the level's density in the whole view, for a map.
        #[export(range = (0.0, 50000.0, 1.0, or_greater))]
        density_dots: i64,
        shown: Option<Shown>,
        colliders: Colliders,
    }
}

struct Shown {
    view: View,
    /// What the editor last drew.
    drawn: Option<Look>,
    events: Vec<c::BolideStreamEvent>,
}

#[godot_api(secondary)]
impl BolideField2D {
    /// The global position of a place in the level.
    #[func]
    fn to_scene(&self, x: f64, y: f64) -> Vector2 {
        self.base().to_global(self.origin().to_local(c::BolidePoint { x, y }))
    }

    /// The x and the y in the level of a global position.
    #[func]
    fn to_level(&self, position: Vector2) -> PackedFloat64Array {
        let place = self.place_of(position);
        [place.x, place.y].into()
    }

    /// Puts the player at any place in the level, by moving the origin and nothing in the scene.
    #[func]
    fn jump_to(&mut self, x: f64, y: f64) {
        let local = self
            .player
            .placed()
            .map_or(Vector2::ZERO, |player| self.base().to_local(player.get_global_position()));
        let place = Origin { place: c::BolidePoint { x, y }, ..self.origin() }.to_level(-local);
        (self.origin_x, self.origin_y) = (place.x, place.y);
    }

    /// A rock's outline as it is drawn now, in pixels from its centre. Give it to [BolideOutline], or to the `fragment`
    /// of a [BolideAsteroid2D] that takes the rock's place. Ask before you destroy the rock.
    #[func]
    fn get_rock_outline(&mut self, rock: Option<Gd<BolideRock>>) -> PackedVector2Array {
        let field = self.get_field();
        or_report(|| {
            required("the field", field)?.bind().outline(
                &BolideRock::read(rock)?,
                self.time,
                self.origin().scale(),
            )
        })
    }

    /// The circle that the rock's texture fits, for the `uv_circle` of a [BolideAsteroid2D] that has its outline.
    #[func]
    fn get_rock_uv_circle(&mut self, rock: Option<Gd<BolideRock>>) -> Vector3 {
        let field = self.get_field();
        or_report(|| {
            required("the field", field)?.bind().uv_circle(
                &BolideRock::read(rock)?,
                self.time,
                self.origin().scale(),
            )
        })
    }

    /// Like [method BolideField.carve_rock], with a cut in global coordinates, and the rock as it is drawn now. The
    /// `removed_area` is still in the level's square metres.
    #[func]
    fn carve_rock(&mut self, id: Vector4i, cut: Option<Gd<BolideCut>>) -> VarDictionary {
        let field = self.get_field();
        or_report(|| {
            let cut = required("cut", cut)?.bind().transformed(self.to_meters()?);
            required("the field", field)?.bind_mut().carve(id, &cut, self.origin().place, self.time)
        })
    }

    /// The first rock that a ray, or a circle of some `radius`, touches on its way between two global positions. It
    /// meets the rocks as they are drawn now, and needs no colliders. If `to` is `from`, it finds the rock at that point.
    /// The other arguments are as in [method BolideField.cast].
    ///
    /// It gives the global `position`, `normal` and `distance`, and the rock's `id`, `style`, `flags` and `tag`. It is
    /// empty for a miss.
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn cast(
        &mut self,
        from: Vector2,
        to: Vector2,
        #[opt(default = 0.0)] radius: f32,
        #[opt(default = Vector4i::ZERO)] ignored: Vector4i,
        #[opt(default = 0)] tag_mask: i64,
        #[opt(default = 0)] tag: i64,
        #[opt(default = -1)] style: i64,
    ) -> VarDictionary {
        let field = self.get_field();
        or_report(|| {
            let (to_meters, start) = (self.to_meters()?, self.place_of(from));
            let (way, scale) = (to_meters.basis_xform(to - from), f64::from(to_meters.a.length()));
            let (x, y) = (f64::from(way.x), f64::from(way.y));
            let cast = c::BolideRockCast {
                origin: c::BolidePoint3D { x: start.x, y: start.y, z: 0.0 },
                direction: c::BolidePoint3D { x: if way == Vector2::ZERO { 1.0 } else { x }, y, z: 0.0 },
                max_distance: x.hypot(y),
                radius: f64::from(radius) * scale,
                time: self.time,
                min_radius: self.min_radius,
                ..filtered(ignored, tag_mask, tag, style)?
            };
            let hit = required("the field", field)?.bind().first_hit(&cast)?;
            Ok(hit.map_or_else(VarDictionary::new, |hit| {
                let normal = Vector2::new(hit.normal.x, -hit.normal.y);
                vdict! {
                    "position": self.to_scene(hit.point.x, hit.point.y),
                    "normal": self.base().get_global_transform().basis_xform(normal).normalized_or_zero(),
                    "distance": hit.distance / scale,
                    "id": hit.id.show(), "style": hit.style, "flags": hit.flags, "tag": hit.tag,
                }
            }))
        })
    }

    /// Whether every rock in the sensors' ranges has been placed.
    #[func]
    fn is_settled(&self) -> bool {
        self.host.stream().is_some_and(|stream| stream.is_finished)
    }

    /// What the last frame drew, as in [method BolideBatch.get_stats].
    #[func]
    fn get_stats(&self) -> VarDictionary {
        self.shown.as_ref().map(|shown| or_report(|| stats(shown.view.batch.raw))).unwrap_or_default()
    }
}

impl BolideField2D {
    fn origin(&self) -> Origin {
        Origin {
            place: c::BolidePoint { x: self.origin_x, y: self.origin_y },
            pixels_per_meter: self.pixels_per_meter,
        }
    }

    /// From global coordinates to metres from the origin.
    fn to_meters(&self) -> Result<Transform2D> {
        self.origin().check()?;
        let to_global = self.base().get_global_transform() * self.origin().transform();
        inverse(to_global).ok_or_else(|| Failure::new("the field is scaled to nothing"))
    }

    fn place_of(&self, position: Vector2) -> c::BolidePoint {
        self.origin().to_level(self.base().to_local(position))
    }

    fn show(&mut self, field: &BolideField) -> Result<Shown> {
        if field.is_3d() {
            return Err(Failure::new("the level is 3D; use a BolideField3D"));
        }
        Ok(Shown { view: View::of(field)?, drawn: None, events: Vec::new() })
    }

    fn notice(&mut self, what: CanvasItemNotification) {
        match what {
            CanvasItemNotification::DRAW => self.draw_rocks(),
            // The rocks of a level that has gone must go too.
            CanvasItemNotification::INTERNAL_PROCESS if self.shown.is_none() => {
                self.base_mut().queue_redraw()
            }
            _ => {}
        }
    }

    fn step(&mut self) {
        self.recenter();
        self.collide();
    }

    fn frame(&mut self) {
        let mut events =
            self.shown.as_mut().map(|shown| std::mem::take(&mut shown.events)).unwrap_or_default();
        let followed = self.follow(&mut events);
        self.note(1, followed);
        let look = in_editor().then(|| self.look().ok().flatten());
        if self.shown.as_ref().is_some_and(|shown| look != Some(shown.drawn) || !events.is_empty()) {
            self.base_mut().queue_redraw();
        }
        announce(&mut self.base_mut(), &events);
        if let Some(shown) = &mut self.shown {
            shown.events = events;
        }
    }

    fn follow(&mut self, events: &mut Vec<c::BolideStreamEvent>) -> Result {
        events.clear();
        self.origin().check()?;
        let sensors = BolideSensor2D::all_of(&self.base());
        let at = |sensor: &Gd<BolideSensor2D>| sensor.bind().at(self.place_of(sensor.get_global_position()));
        let seeing: Vec<_> = sensors.iter().filter_map(at).collect();
        self.host.follow(&seeing, (self.min_radius, self.budget), events)?;
        if in_editor() && sensors.is_empty() && events.is_empty() {
            return Err(Failure::new("add a BolideSensor2D, or no rock is shown"));
        }
        Ok(())
    }

    fn look(&self) -> Result<Option<Look>> {
        let origin = self.origin();
        let Some((view, zoom)) = view_of(&self.base().clone().upcast(), origin.transform()) else {
            return Ok(None);
        };
        Ok(Some(Look {
            camera: c::BolideBatchCamera {
                // The editor draws only when something changes.
                max_new_outlines: if in_editor() { 0 } else { 1000 },
                ..camera(view, zoom, 1.0, self.stroke_pixels, self.dome)?
            },
            origin: origin.place,
            time: self.time,
            color: rgba8(self.color),
            pending_color: rgba8(self.pending_color),
            max_dots: count("density_dots", self.density_dots)?,
            texture: self.texture.as_ref().map(Gd::instance_id),
        }))
    }

    fn draw_rocks(&mut self) {
        let (look, item, transform) = (self.look(), self.base().clone().upcast(), self.origin().transform());
        let (Some(field), Some(stream), Some(Shown { view, drawn, .. })) =
            (&self.host.field, self.host.stream(), &mut self.shown)
        else {
            return;
        };
        let result = look.and_then(|look| {
            *drawn = look;
            let Some(look) = look else { return Ok(()) };
            view.draw(&field.bind(), stream, &look)?;
            add_to(&item, &mut view.surface, transform, self.texture.clone());
            Ok(())
        });
        self.note(2, result);
    }

    fn collide(&mut self) {
        let player = self.player.placed();
        let reach = Reach {
            center: player
                .as_ref()
                .map(|player| self.place_of(player.get_global_position()))
                .unwrap_or_default(),
            range: if player.is_some() && self.origin().check().is_ok() { self.collider_range } else { 0.0 },
            min_radius: self.min_radius,
            layer: self.collision_layer as u32,
            origin: self.origin(),
            time: self.time,
        };
        let Some(field) = self.get_field() else { return };
        let (mut colliders, mut node) = (std::mem::take(&mut self.colliders), self.base().clone().upcast());
        let result = {
            let _reentry = self.base_mut();
            colliders.update(&mut node, &field.bind(), &reach)
        };
        self.colliders = colliders;
        self.note(3, result);
    }

    fn recenter(&mut self) {
        let (node, origin) = (self.base().clone(), self.origin());
        let Some(player) = self.player.placed().filter(|player| !player.is_ancestor_of(&node)) else {
            return;
        };
        let local = node.to_local(player.get_global_position());
        // A whole number of metres, which a double holds exactly, so that moving there rounds nothing away.
        let step = Origin { place: Default::default(), ..origin }.to_level(local);
        let place = c::BolidePoint { x: origin.place.x + step.x.round(), y: origin.place.y + step.y.round() };
        let shift = -node.get_global_transform().basis_xform(origin.to_local(place));
        if !(self.recenter_distance > 0.0 && local.length() > self.recenter_distance && shift.is_finite()) {
            return;
        }
        (self.origin_x, self.origin_y) = (place.x, place.y);
        let mut base = self.base_mut();
        let sensors = BolideSensor2D::all_of(&node).into_iter().map(Gd::upcast);
        carry(&node.into(), sensors.chain([player.upcast()]), shift.lift());
        base.emit_signal("origin_moved", &[shift.to_variant()]);
    }
}
