//! Bodies for the rocks near the player. A stream says which those are.

use super::origin::{Origin, Y_UP};
use super::rock::BolideRock3D;
use super::sensor::sensor;
use crate::fields::field::BolideField;
use crate::fields::stream::Stream;
use crate::rocks3d::asteroid::LEAST_RADIUS;
use crate::rocks3d::style::hull;
use crate::support::prelude::*;
use godot::classes::{ConvexPolygonShape3D, StaticBody3D};
use std::collections::BTreeMap;

/// Each body is a node, so a slip of the range must not make millions.
const MAX_BODIES: usize = 10_000;

/// A hull takes time, so after a jump the nearest rocks get theirs first.
const EVENTS_IN_A_STEP: u32 = 16;

const HULL_POINTS: u32 = 64;

/// The collider of one of a 3D field's rocks.
///
/// A [BolideField3D] makes these near its player. Each is the convex hull of its rock.
#[derive(GodotClass)]
#[class(init, tool, base = StaticBody3D)]
pub struct BolideRockBody3D {
    rock: c::BolideRock3D,
}

#[godot_api]
impl BolideRockBody3D {
    /// The rock that it stands for.
    #[func]
    fn get_rock(&self) -> Gd<BolideRock3D> {
        BolideRock3D::of(&self.rock)
    }
}

pub struct Reach {
    /// Without one, there are no bodies.
    pub center: Option<c::BolidePoint3D>,
    pub range: f64,
    pub min_radius: f32,
    pub layer: u32,
    pub origin: Origin,
    pub time: f64,
}

#[derive(Default)]
pub struct Colliders {
    /// With the least radius, the scale and the layer that it was made for.
    stream: Option<(Stream, (f32, f64, u32))>,
    events: Vec<c::BolideStreamEvent3D>,
    bodies: BTreeMap<c::BolideRockId, NodeRef<BolideRockBody3D>>,
    origin: Origin,
    /// The range and the least radius that took in too many rocks.
    refused: Option<(f64, f32)>,
}

impl Colliders {
    pub fn update(&mut self, holder: &mut Gd<Node3D>, field: &BolideField, reach: &Reach) -> Result {
        let search = (reach.range, reach.min_radius);
        if self.bodies.len() > MAX_BODIES || self.refused == Some(search) {
            self.clear();
            self.refused = Some(search);
            return Err(Failure::new(format!(
                "over {MAX_BODIES} rocks are near; lower collider_range, or raise min_radius"
            )));
        }
        self.follow(holder, field, reach).inspect_err(|_| self.clear())?;
        let has_moved = std::mem::replace(&mut self.origin, reach.origin) != reach.origin;
        for mut body in self.bodies.values().filter_map(NodeRef::get) {
            let rock = body.bind().rock;
            if has_moved || rock.spin != Default::default() {
                body.set_transform(reach.origin.pose(&rock, reach.time));
            }
        }
        Ok(())
    }

    fn follow(&mut self, holder: &mut Gd<Node3D>, field: &BolideField, reach: &Reach) -> Result {
        let Some(center) = reach.center.filter(|_| reach.range != 0.0) else {
            self.clear();
            return Ok(());
        };
        in_range("collider_range", reach.range, 0.0, crate::fields::field::EDGE)?;
        reach.origin.check()?;
        let min_radius = reach.min_radius.max(LEAST_RADIUS / reach.origin.units(1.0));
        let settings = (min_radius, reach.origin.units_per_meter, reach.layer);
        let kept = self.stream.take().filter(|(_, made_for)| *made_for == settings);
        let stream = match kept {
            Some((stream, _)) => stream,
            None => Stream::of(field, min_radius, 1024).inspect(|_| self.clear())?,
        };
        let (stream, _) = self.stream.insert((stream, settings));
        stream.update(field, &[sensor(center, reach.range)], EVENTS_IN_A_STEP, &mut self.events)?;
        for event in self.events.iter().filter(|event| event.rock.id != Default::default()) {
            let rock = &event.rock;
            // A pending rock may have been destroyed in an earlier game, and must not be hit.
            let is_solid =
                event.kind != c::BOLIDE_EVENT_ROCK_LEFT && rock.flags & c::BOLIDE_ROCK_PENDING == 0;
            let mut kept = self.bodies.remove(&rock.id).and_then(|body| body.get());
            kept.take_if(|body| !is_solid || body.bind().rock.radius != rock.radius)
                .into_iter()
                .for_each(retire);
            if is_solid {
                let mut body = kept.map_or_else(|| make(field, rock, reach), Ok)?;
                body.bind_mut().rock = *rock;
                body.set_transform(reach.origin.pose(rock, reach.time));
                body.set_constant_angular_velocity(
                    holder.get_global_basis().orthonormalized() * Y_UP * rock.spin.show(),
                );
                self.bodies.insert(rock.id, NodeRef::to(Some(&body)));
                if !body.is_inside_tree() {
                    holder.add_child(&body);
                }
            }
        }
        Ok(())
    }

    pub fn clear(&mut self) {
        std::mem::take(self).bodies.values().filter_map(NodeRef::get).for_each(retire);
    }
}

fn retire(mut body: Gd<BolideRockBody3D>) {
    body.set_collision_layer(0);
    body.queue_free();
}

fn make(field: &BolideField, rock: &c::BolideRock3D, reach: &Reach) -> Result<Gd<BolideRockBody3D>> {
    let style =
        c::BolideAsteroid3DStyle { radius: reach.origin.units(rock.radius), ..field.style_3d(rock.style)? };
    let mut shape = ConvexPolygonShape3D::new_gd();
    shape.set_points(&hull(&style, rock.seed as i64, HULL_POINTS)?);
    let body = BolideRockBody3D::new_alloc();
    let mut base = body.clone().upcast::<StaticBody3D>();
    let owner = base.create_shape_owner(&body);
    base.shape_owner_add_shape(owner, &shape);
    base.set_collision_layer(reach.layer);
    base.set_collision_mask(0);
    Ok(body)
}
