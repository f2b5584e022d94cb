use super::colliders::{Colliders, Reach};
use super::origin::{Origin, Y_UP};
use super::rock::BolideRock3D;
use super::scenery::{Paint, Scenery, aim};
use super::sensor::{BolideSensor3D, sensor};
use crate::fields::field::BolideField;
use crate::fields::field::mining::filtered;
use crate::fields::field::space::point;
use crate::fields::host::announce;
use crate::fields::origin::carry;
use crate::rocks3d::asteroid::BolideAsteroid3D;
use crate::support::display::camera_of;
use crate::support::nodes::add_hidden;
use crate::support::prelude::*;
use godot::classes::Material;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;

field_node! {
    /// An asteroid field from a 3D level file.
    ///
    /// It draws what the camera sees, and gives the rocks near the player colliders. The level's z is up, and its y is
    /// forward, so a belt lies level. Its signals are for the rocks in the range of a [BolideSensor3D].
    BolideField3D: Node3D, INode3D, Node3DNotification, Vector3, BolideRock3D {
        /// The size of the level's metre in the scene.
        #[export(range = (0.001, 100.0, 0.001, or_greater, exp))]
        #[init(val = 1.0)]
        units_per_meter: f64,
        /// The x of the place in the level that is at this node.
        #[export_group(name = "Origin")]
        #[export(range = (-1e14, 1e14, 1.0, hide_slider, suffix = "m"))]
        origin_x: f64,
        /// The y of that place.
        #[export(range = (-1e14, 1e14, 1.0, hide_slider, suffix = "m"))]
        origin_y: f64,
        /// The z of that place.
        #[export(range = (-1e14, 1e14, 1.0, hide_slider, suffix = "m"))]
        origin_z: f64,
        /// The origin moves to the player once that is this many units away. With 0, it stays.
        #[export(range = (0.0, 100000.0, 1.0, or_greater))]
        #[init(val = 1000.0)]
        recenter_distance: f32,
        /// Rocks within this of the player get a [BolideRockBody3D]. There can be at most 10,000.
        #[export_group(name = "Colliders")]
        #[export(range = (0.0, 10000.0, 1.0, or_greater, suffix = "m"))]
        #[init(val = 100.0)]
        collider_range: f64,
        /// The physics layers of those bodies.
        #[export(flags_3d_physics)]
        #[init(val = 1)]
        collision_layer: i64,
        /// What the rocks are drawn with. The vertex colours are sRGB, and have their styles' colours in them.
        #[export_group(name = "Look")]
        #[export]
        material: Option<Gd<Material>>,
        /// Nothing is drawn beyond this, or beyond the camera's far plane.
        #[export(range = (0.0, 100000.0, 1.0, or_greater, exp, suffix = "m"))]
        #[init(val = 20000.0)]
        view_range: f64,
        /// A rock is drawn out to about this many times its radius, and shrinks to nothing there.
        #[export(range = (1.0, 10000.0, 1.0, or_greater, exp))]
        #[init(val = 1000.0)]
        reach: f32,
        /// About the most that an outline moves when a mesh changes. A larger error takes fewer triangles.
        #[export(range = (0.1, 10.0, 0.1, or_greater, suffix = "px"))]
        #[init(val = 1.0)]
        error_pixels: f32,
        /// A rock with this radius on the screen starts to turn into its own shape, which it has at twice that.
        #[export(range = (1.0, 200.0, 1.0, or_greater, suffix = "px"))]
        #[init(val = 16.0)]
        own_pixels: f32,
        /// While more rocks than this are in reach, in all directions, the reach shrinks.
        #[export(range = (1000.0, 4000000.0, 1000.0, exp))]
        #[init(val = 300000)]
        max_rocks: i64,
        /// The most rocks with a mesh of their own.
        #[export(range = (0.0, 4096.0))]
        #[init(val = 256)]
        max_meshes: i64,
        /// The finest detail of those meshes.
        #[export(range = (0.0, 6.0))]
        #[init(val = 5)]
        max_detail: i64,
        /// About how many triangles of those meshes are made in one frame at most.
        #[export(range = (1.0, 200000.0, 1.0, or_greater))]
        #[init(val = 20000)]
        triangle_budget: i64,
        /// Rocks within this of the camera are drawn out of sight too, for their shadows. With 0, no rock casts one.
        #[export(range = (0.0, 10000.0, 1.0, or_greater, suffix = "m"))]
        #[init(val = 200.0)]
        shadow_range: f32,
        /// The rocks' render layers.
        #[export(flags_3d_render)]
        #[init(val = 1)]
        layers: i64,
        shown: Option<Shown>,
        colliders: Colliders,
        /// The parent of the meshes and the bodies.
        holder: NodeRef<Node3D>,
    }
}

#[derive(Default)]
struct Shown {
    /// It is made when a camera first looks, so a server has none.
    scenery: Option<Scenery>,
    events: Vec<c::BolideStreamEvent3D>,
}

#[godot_api(secondary)]
impl BolideField3D {
    /// The global position of a place in the level.
    #[func]
    fn to_scene(&self, x: f64, y: f64, z: f64) -> Vector3 {
        self.pose() * self.origin().to_local(point([x, y, z]))
    }

    /// The x, y and z in the level of a global position.
    #[func]
    fn to_level(&self, position: Vector3) -> PackedFloat64Array {
        let place = self.place_of(position);
        [place.x, place.y, place.z].into()
    }

    /// Puts the player at any place in the level, by moving the origin and nothing in the scene.
    #[func]
    fn jump_to(&mut self, x: f64, y: f64, z: f64) {
        let local =
            self.player.placed().map_or(Vector3::ZERO, |player| self.local(player.get_global_position()));
        self.move_origin(Origin { place: point([x, y, z]), ..self.origin() }.to_level(-local));
    }

    /// A rock's global transform as it is drawn now, without its size.
    #[func]
    fn get_rock_transform(&self, rock: Option<Gd<BolideRock3D>>) -> Transform3D {
        or_report(|| Ok(self.pose() * self.origin().pose(&BolideRock3D::read(rock)?, self.time)))
    }

    /// Gives a body in the scene a rock's shape, colour, place and spin. Destroy the rock, and the body has taken its
    /// place, to be pushed or shattered.
    #[func]
    fn dress(&mut self, body: Option<Gd<BolideAsteroid3D>>, rock: Option<Gd<BolideRock3D>>) {
        let field = self.load();
        or_report(|| {
            let (field, rock) = (required("the field", field)?, BolideRock3D::read(rock)?);
            let body = NodeRef::to(Some(&required("body", body)?)).placed();
            let mut body = body.ok_or_else(|| Failure::new("body is not in the scene tree"))?;
            let pose = self.pose() * self.origin().pose(&rock, self.time);
            if !(pose.is_finite() && pose.basis.determinant().is_normal() && rock.spin.show().is_finite()) {
                return Err(Failure::new("the rock has no finite place in the scene"));
            }
            {
                let (mut body, field) = (body.bind_mut(), field.bind());
                (body.color, body.style) =
                    (field.get_style_color(rock.style.into()), field.get_style_3d(rock.style.into()));
                (body.seed, body.radius) = (rock.seed as i64, self.origin().units(rock.radius));
            }
            body.set_global_transform(pose);
            body.set_angular_velocity(self.pose().basis.orthonormalized() * Y_UP * rock.spin.show());
            Ok(())
        });
    }

    /// The first rock between two global positions, by its real shape as it is turned now. It needs no collider, and
    /// works at any distance. The filters are those of [method BolideField.cast]; a `style` of -1 is any.
    ///
    /// It gives the global `position` and `normal` of the touch, the `distance` to that, and the rock's `id`, `style`,
    /// `flags` and `tag`. It is empty for a miss.
    #[func]
    fn cast(
        &mut self,
        from: Vector3,
        to: Vector3,
        #[opt(default = Vector4i::ZERO)] ignored: Vector4i,
        #[opt(default = 0)] tag_mask: i64,
        #[opt(default = 0)] tag: i64,
        #[opt(default = -1)] style: i64,
    ) -> VarDictionary {
        let field = self.load();
        or_report(|| {
            let way = Origin { place: Default::default(), ..self.origin() }
                .to_level(self.local(to) - self.local(from));
            let mut cast = c::BolideRockCast {
                origin: self.place_of(from),
                max_distance: way.x.hypot(way.y).hypot(way.z),
                min_radius: self.min_radius,
                time: self.time,
                ..filtered(ignored, tag_mask, tag, style)?
            };
            cast.direction = if cast.max_distance == 0.0 { cast.direction } else { way };
            let hit = required("the field", field)?.bind().first_hit(&cast)?;
            Ok(hit.map_or_else(VarDictionary::new, |hit| {
                let position = self.pose() * self.origin().to_local(hit.point);
                let normal = (self.pose().basis * Y_UP * hit.normal.show()).normalized_or_zero();
                vdict! {
                    "position": position, "normal": normal, "distance": from.distance_to(position),
                    "id": Mirror::<Vector4i>::show(hit.id), "style": hit.style, "flags": hit.flags, "tag": hit.tag,
                }
            }))
        })
    }

    /// Whether every rock in the sensors' ranges has been placed, and all that the camera sees is drawn as it will stay.
    #[func]
    fn is_settled(&self) -> bool {
        self.host.stream().is_some_and(|stream| stream.is_finished)
            && self.scenery().is_none_or(|scenery| scenery.view.is_finished)
    }

    /// How many rocks the last frame drew as `dust`, `pooled` and with their `own` mesh, in how many `groups` and with how
    /// many `triangles`. It is empty until a camera looks.
    #[func]
    fn get_stats(&self) -> VarDictionary {
        self.scenery().map(Scenery::stats).unwrap_or_default()
    }
}

impl BolideField3D {
    fn origin(&self) -> Origin {
        Origin {
            place: point([self.origin_x, self.origin_y, self.origin_z]),
            units_per_meter: self.units_per_meter,
        }
    }

    fn move_origin(&mut self, place: c::BolidePoint3D) {
        (self.origin_x, self.origin_y, self.origin_z) = (place.x, place.y, place.z);
    }

    fn pose(&self) -> Transform3D {
        if self.base().is_inside_tree() {
            self.base().get_global_transform()
        } else {
            self.base().get_transform()
        }
    }

    fn local(&self, position: Vector3) -> Vector3 {
        let pose = self.pose();
        if pose.basis.determinant().is_normal() { pose.affine_inverse() * position } else { Vector3::ZERO }
    }

    fn place_of(&self, position: Vector3) -> c::BolidePoint3D {
        self.origin().to_level(self.local(position))
    }

    fn player_place(&self) -> Option<c::BolidePoint3D> {
        self.player.placed().map(|player| self.place_of(player.get_global_position()))
    }

    fn scenery(&self) -> Option<&Scenery> {
        self.shown.as_ref()?.scenery.as_ref()
    }

    fn holder(&mut self) -> Gd<Node3D> {
        self.holder.get().unwrap_or_else(|| {
            let mut holder = Node3D::new_alloc();
            // The rocks are placed anew for each frame.
            holder.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.holder = NodeRef::to(Some(&holder));
            add_hidden(&mut self.base_mut().clone().upcast(), &holder.clone().upcast());
            holder
        })
    }

    fn show(&mut self, field: &BolideField) -> Result<Shown> {
        field.is_3d().then(Shown::default).ok_or_else(|| Failure::new("the level is 2D; use a BolideField2D"))
    }

    fn notice(&mut self, _: Node3DNotification) {}

    fn frame(&mut self) {
        let (mut holder, camera) = (self.holder(), self.camera());
        let Some((field, mut shown)) = self.host.field.clone().zip(self.shown.take()) else { return };
        let followed = self.follow(camera.as_ref().ok().and_then(Option::as_ref), &mut shown.events);
        self.note(1, followed);
        let drawn = self.draw(&field.bind(), camera, &mut shown.scenery, &mut holder);
        self.note(2, drawn);
        let events = std::mem::take(&mut shown.events);
        self.shown = Some(shown);
        announce(&mut self.base_mut(), &events);
        if let Some(shown) = &mut self.shown {
            shown.events = events;
        }
    }

    fn camera(&self) -> Result<Option<c::BolideViewCamera>> {
        self.origin().check()?;
        let Some(camera) = camera_of(&self.base()).filter(|_| self.base().is_visible_in_tree()) else {
            return Ok(None);
        };
        in_range("view_range", self.view_range, 0.0, crate::fields::field::EDGE)?;
        let settings = c::BolideViewCamera {
            time: self.time,
            range: self.view_range,
            reach: self.reach,
            error_pixels: self.error_pixels,
            own_pixels: self.own_pixels,
            min_radius: self.min_radius,
            keep_range: self.shadow_range,
            budget: u32::take("budget", self.budget)?,
            max_rocks: u32::take("max_rocks", self.max_rocks)?,
            max_meshes: u32::take("max_meshes", self.max_meshes)?,
            max_detail: u32::take("max_detail", self.max_detail)?,
            triangle_budget: u32::take("triangle_budget", self.triangle_budget)?,
            ..init!(bolide_view_camera_init())?
        };
        aim(settings, &camera, self.pose(), self.origin()).map(Some)
    }

    fn follow(
        &mut self,
        camera: Option<&c::BolideViewCamera>,
        events: &mut Vec<c::BolideStreamEvent3D>,
    ) -> Result {
        events.clear();
        self.origin().check()?;
        let at = |sensor: &Gd<BolideSensor3D>| sensor.bind().at(self.place_of(sensor.get_global_position()));
        let seeing: Vec<_> = BolideSensor3D::all_of(self.node()).iter().filter_map(at).collect();
        // The sectors of what is drawn and of what is solid are needed too.
        let drawn = camera.map(|camera| sensor(camera.position, camera.range));
        let solid = self.player_place().map(|place| sensor(place, self.collider_range.max(0.0)));
        let all: Vec<_> = seeing.iter().copied().chain(drawn).chain(solid).collect();
        self.host.widen(&all, events)?;
        self.host.follow(&seeing, (self.min_radius, self.budget), events)
    }

    fn draw(
        &self,
        field: &BolideField,
        camera: Result<Option<c::BolideViewCamera>>,
        scenery: &mut Option<Scenery>,
        holder: &mut Gd<Node3D>,
    ) -> Result {
        let Ok(Some(camera)) = camera else {
            scenery.iter_mut().for_each(Scenery::hide);
            return camera.map(drop);
        };
        let scenery = match scenery {
            Some(scenery) => scenery,
            None => scenery.insert(Scenery::of(field)?),
        };
        let updated = scenery.view.update(field, &camera);
        let paint = Paint {
            material: self.material.clone(),
            casts_shadows: self.shadow_range > 0.0,
            layers: self.layers as u32,
        };
        let reach = self.origin().units((camera.range as f32 + 2.0 * field.info()?.max_radius as f32) * 1.1);
        let bounds = Aabb::new(self.origin().to_local(camera.position), Vector3::ZERO).grow(reach);
        scenery.show(holder, &paint, bounds).and(updated)
    }

    fn step(&mut self) {
        self.recenter();
        let Some(field) = self.load() else { return };
        let reach = Reach {
            center: self.player_place(),
            range: self.collider_range,
            min_radius: self.min_radius,
            layer: self.collision_layer as u32,
            origin: self.origin(),
            time: self.time,
        };
        let (mut holder, mut colliders) = (self.holder(), std::mem::take(&mut self.colliders));
        let result = {
            let _reentry = self.base_mut();
            colliders.update(&mut holder, &field.bind(), &reach)
        };
        self.colliders = colliders;
        self.note(3, result);
    }

    fn recenter(&mut self) {
        let (node, origin) = (self.base().clone(), self.origin());
        let Some(player) = self.player.placed().filter(|player| !player.is_ancestor_of(&node)) else {
            return;
        };
        let local = self.local(player.get_global_position());
        let shift = -(self.pose().basis * origin.to_local(origin.near(local)));
        if !(self.recenter_distance > 0.0 && local.length() > self.recenter_distance && shift.is_finite()) {
            return;
        }
        self.move_origin(origin.near(local));
        let sensors = BolideSensor3D::all_of(self.node()).into_iter().map(Gd::upcast);
        let mut base = self.base_mut();
        carry(&node.into(), sensors.chain([player.upcast()]), shift);
        base.emit_signal("origin_moved", &[shift.to_variant()]);
    }
}
