//! Bodies for the rocks near the player.

use super::field::{BolideField, EDGE};
use super::origin::Origin;
use super::rock::BolideRock;
use crate::rocks::asteroid::{LEAST_RADIUS, add_pieces};
use crate::support::convert::column;
use crate::support::nodes::add_hidden;
use crate::support::prelude::*;
use std::collections::BTreeMap;

/// A body stays until its rock is this many times the range away.
const HYSTERESIS: f64 = 1.25;

/// A carved rock has shafts to keep open, so its collider is this many times closer to its outline.
const CARVED_FINENESS: f32 = 5.0;

/// Each body is a node, so a slip of the range must not make millions.
const MAX_BODIES: usize = 10_000;

/// Counting too many rocks is slow too, so it is done again only after this many steps.
const STEPS_BETWEEN_TRIES: u64 = 300;

/// The collider of one of a field's rocks.
///
/// A [BolideField2D] makes these near its player. Your rays and bodies report them as what they hit.
#[derive(GodotClass)]
#[class(init, tool, base = StaticBody2D)]
pub struct BolideRockBody2D {
    rock: c::BolideRock,
    /// What its shapes were made from: in metres, and not turned.
    outline: Vec<c::BolideVec2>,
}

#[godot_api]
impl BolideRockBody2D {
    /// The rock that it stands for.
    #[func]
    fn get_rock(&self) -> Gd<BolideRock> {
        BolideRock::of(&self.rock)
    }
}

pub struct Reach {
    pub center: c::BolidePoint,
    /// With 0, there are no bodies.
    pub range: f64,
    pub min_radius: f32,
    pub layer: u32,
    pub origin: Origin,
    pub time: f64,
}

struct Placed {
    body: NodeRef<BolideRockBody2D>,
    rock: c::BolideRock,
    origin: Origin,
    layer: u32,
    round: u64,
}

#[derive(Default)]
pub struct Colliders {
    placed: BTreeMap<c::BolideRockId, Placed>,
    near: Vec<c::BolideRock>,
    outline: Vec<c::BolideVec2>,
    round: u64,
    /// The range and the least radius that found too many rocks, and the round until which that stands.
    refused: Option<((f64, f32), u64)>,
}

impl Colliders {
    pub fn update(&mut self, owner: &mut Gd<Node>, field: &BolideField, reach: &Reach) -> Result {
        self.round += 1;
        self.find(field, reach).inspect_err(|_| self.clear())?;
        for rock in &self.near {
            // A pending rock may have been destroyed in an earlier game, and must not be hit.
            let gap = (rock.x - reach.center.x).hypot(rock.y - reach.center.y) - f64::from(rock.radius);
            if rock.flags & c::BOLIDE_ROCK_PENDING != 0
                || (gap > reach.range && !self.placed.contains_key(&rock.id))
            {
                continue;
            }
            let fits = |placed: &Placed| {
                (placed.rock.radius, placed.origin.pixels_per_meter, placed.layer)
                    == (rock.radius, reach.origin.pixels_per_meter, reach.layer)
            };
            let kept = self.placed.get(&rock.id).filter(|placed| fits(placed));
            let is_still = kept.is_some_and(|placed| (placed.rock, placed.origin) == (*rock, reach.origin))
                && rock.spin == 0.0;
            // Nothing in a rock tells one carving from the next, so its outline is compared.
            let may_differ =
                kept.is_some_and(|placed| (placed.rock.flags | rock.flags) & c::BOLIDE_ROCK_CARVED != 0);
            let kept = kept.and_then(|placed| placed.body.get());
            let is_new = kept.is_none();
            if is_new || may_differ {
                let unturned = c::BolideRock { rotation: 0.0, ..*rock };
                list!(
                    &mut self.outline,
                    bolide_field_rock_outline(field.field.raw, &unturned, c::BOLIDE_LOD_FULL, 0.0)
                )?;
            }
            let mut body = kept.unwrap_or_else(|| make(rock, reach));
            if is_new || (may_differ && body.bind().outline != self.outline) {
                shape(&mut body, rock, &self.outline, reach).inspect_err(|_| body.queue_free())?;
            }
            if is_new || !is_still {
                body.bind_mut().rock = *rock;
                let pose: c::BolideBatchRock =
                    get!(bolide_rock_poses(rock, 1, &reach.origin.place, reach.time, 0))?;
                let position = reach.origin.to_local(c::BolidePoint { x: rock.x, y: rock.y });
                body.set_transform(Transform2D::from_angle_origin(-pose.rotation, position));
            }
            let placed = Placed {
                body: NodeRef::to(Some(&body)),
                rock: *rock,
                origin: reach.origin,
                layer: reach.layer,
                round: self.round,
            };
            let replaced = self.placed.insert(rock.id, placed);
            if is_new {
                replaced.inspect(Placed::retire);
                add_hidden(owner, &body.upcast());
            }
        }
        self.placed
            .extract_if(.., |_, placed| placed.round != self.round)
            .for_each(|(_, placed)| placed.retire());
        Ok(())
    }

    fn find(&mut self, field: &BolideField, reach: &Reach) -> Result {
        self.near.clear();
        if reach.range == 0.0 {
            return Ok(());
        }
        in_range("collider_range", reach.range, 0.0, EDGE)?;
        let min_radius = reach.min_radius.max((2.0 * LEAST_RADIUS / reach.origin.pixels_per_meter) as f32);
        let (search, radius) = ((reach.range, min_radius), reach.range * HYSTERESIS);
        if self.refused.is_none_or(|(refused, until)| refused != search || self.round >= until) {
            let (rocks, mut count) = (&mut self.near, 0);
            self.refused = None;
            rocks.reserve(MAX_BODIES);
            let (raw, start, room) = (field.field.raw, rocks.as_mut_ptr(), MAX_BODIES as u32);
            match call!(bolide_field_rocks_in_circle(
                raw,
                &reach.center,
                radius,
                min_radius,
                start,
                room,
                &mut count
            )) {
                Err(Failure { status: c::BOLIDE_BUFFER_TOO_SMALL | c::BOLIDE_LIMIT_EXCEEDED, .. }) => {
                    self.refused = Some((search, self.round + STEPS_BETWEEN_TRIES));
                }
                // The library has written that many.
                found => return found.map(|()| unsafe { rocks.set_len(count as usize) }),
            }
        }
        Err(Failure::new(format!(
            "over {MAX_BODIES} rocks are near; lower collider_range, or raise min_radius"
        )))
    }

    pub fn clear(&mut self) {
        std::mem::take(&mut self.placed).values().for_each(Placed::retire);
    }
}

impl Placed {
    fn retire(&self) {
        if let Some(mut body) = self.body.get() {
            body.set_collision_layer(0);
            body.queue_free();
        }
    }
}

fn make(rock: &c::BolideRock, reach: &Reach) -> Gd<BolideRockBody2D> {
    let mut body = BolideRockBody2D::new_alloc();
    body.clone().create_shape_owner(&body);
    body.set_collision_layer(reach.layer);
    body.set_collision_mask(0);
    body.set_constant_angular_velocity(-rock.spin);
    body
}

fn shape(
    body: &mut Gd<BolideRockBody2D>,
    rock: &c::BolideRock,
    outline: &[c::BolideVec2],
    reach: &Reach,
) -> Result {
    let (scale, owner) = (reach.origin.scale(), body.get_shape_owners()[0] as u32);
    let fineness = if rock.flags & c::BOLIDE_ROCK_CARVED != 0 { CARVED_FINENESS } else { 1.0 };
    let pixels = column(outline, |point| Vector2::new(point.x, point.y) * scale);
    body.bind_mut().outline = outline.into();
    body.shape_owner_clear_shapes(owner);
    add_pieces(body.upcast_mut(), owner, &pixels, rock.radius * scale.x / fineness)
}
