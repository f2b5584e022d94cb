//! The real shape of a field's rock: its style's and seed's, or what carving has left of that.

use super::Field;
use super::cast::{Ray, Touch};
use super::changes::State;
use super::extras::Carving;
use super::rock::{CARVED, Rock};
use super::work::Work;
use crate::asteroid::{Detail, Outline, polygon};
use crate::asteroid3d::{MAX_DETAIL, Shape};
use crate::error::{Result, fail};
use crate::list::List;
use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};
use std::sync::Arc;

/// The steps of [`Work`] that casting against a shape takes.
const OUTLINE_STEPS: i64 = 256;
const MESH_STEPS: i64 = 1024;

pub type WholeOutline = ArrayVec<Vec2, { Detail::Full.max_points() }>;

impl Field {
    /// As the field has it now, whatever the rock's flags say.
    pub(super) fn carving(&self, rock: &Rock) -> Option<&Arc<Carving>> {
        self.changes.latest(rock.id).filter(|latest| latest.0 == State::Present)?;
        self.changes.extras(rock.id)?.carving.as_ref()
    }

    /// The same, but a carved rock whose outline is no longer known is an error.
    fn known_carving(&self, rock: &Rock) -> Result<Option<&Arc<Carving>>> {
        match self.carving(rock) {
            None if rock.flags & CARVED != 0 && self.present(rock.id)?.is_none() => {
                fail!(NotFound, "rock is carved, but its outline has gone from the field with it")
            }
            carving => Ok(carving),
        }
    }

    /// The outline of a rock that is not carved, at a radius of 1 and not turned.
    pub(super) fn whole_outline(&self, rock: &Rock, points: &mut WholeOutline) {
        let mut outline = Outline::empty();
        let shrink = 1.0 / outline.generate_at(self.level.flat_style(rock.style), rock.seed, Detail::Full);
        points.extend(outline.points().map(|point| point * shrink));
    }

    /// In metres from the rock's centre, and turned as it is after `time` seconds.
    pub fn outline(&self, rock: &Rock, detail: Detail, time: f64, points: &mut List<Vec2>) -> Result {
        let rotation = rock.rotation_at(time);
        let Some(carving) = self.known_carving(rock)? else {
            detail.sized_outline(self.level.flat_style(rock.style), rock.seed, rock.radius, rotation, points);
            return Ok(());
        };
        let turn = DVec2::from_angle(rotation.into()) * carving.scale(rock);
        let simpler = (detail > Detail::Full).then(|| detail.of_outline(&carving.outline)).transpose()?;
        let outline = simpler.as_ref().unwrap_or(&carving.outline);
        points.extend(outline.iter().map(|point| turn.rotate(point.as_dvec2()).as_vec2()));
        Ok(())
    }

    /// The circle that its texture fits, in metres from its centre, after `time` seconds.
    pub fn uv_circle(&self, rock: &Rock, time: f64) -> Result<(Vec2, f32)> {
        Ok(self.known_carving(rock)?.map_or((Vec2::ZERO, rock.radius), |carving| {
            let scale = carving.scale(rock) as f32;
            (Vec2::from_angle(rock.rotation_at(time)).rotate(carving.texture) * scale, scale)
        }))
    }

    /// The ray's origin and the point are measured from the rock's centre.
    pub(super) fn touch(&self, rock: &Rock, ray: &Ray, time: f64, work: &Work) -> Option<Touch> {
        if self.level.is_3d {
            self.touch_mesh(rock, ray, time, work)
        } else {
            self.touch_outline(rock, ray, time, work)
        }
    }

    /// For a ray with no radius.
    #[inline(never)]
    fn touch_mesh(&self, rock: &Rock, ray: &Ray, time: f64, work: &Work) -> Option<Touch> {
        work.spend(MESH_STEPS);
        let shape = Shape::new(self.level.solid_style(rock.style), rock.seed);
        let (turn, scale) = (rock.orientation_at(time), f64::from(rock.radius));
        let (origin, direction) = (turn.inverse() * ray.origin / scale, turn.inverse() * ray.direction);
        if origin.length() < 1.0 && shape.contains(MAX_DETAIL, origin) {
            return Some(Touch { distance: 0.0, point: ray.origin, normal: -ray.direction });
        }
        let hit = shape.cast(MAX_DETAIL, origin, direction, ray.max_distance / scale)?;
        let distance = hit.distance * scale;
        Some(Touch { distance, point: ray.origin + ray.direction * distance, normal: turn * hit.normal })
    }

    #[inline(never)]
    fn touch_outline(&self, rock: &Rock, ray: &Ray, time: f64, work: &Work) -> Option<Touch> {
        let (mut whole, carving) =
            (WholeOutline::new(), (rock.flags & CARVED != 0).then(|| self.carving(rock)));
        let (outline, scale) = match carving.flatten() {
            Some(carving) => (&carving.outline[..], carving.scale(rock)),
            None => {
                self.whole_outline(rock, &mut whole);
                (&whole[..], rock.radius.into())
            }
        };
        work.spend(OUTLINE_STEPS + outline.len() as i64);
        let turn = DVec2::from_angle(rock.rotation_at(time).into());
        let local = |vector: glam::DVec3| DVec2::new(turn.x, -turn.y).rotate(vector.truncate());
        let (origin, direction) = (local(ray.origin) / scale, local(ray.direction));
        let hit = polygon::sweep(outline, origin, direction, ray.radius / scale, ray.max_distance / scale)?;
        let [point, normal] = [hit.point * scale, hit.normal].map(|it| turn.rotate(it).extend(0.0));
        Some(Touch { distance: hit.distance * scale, point, normal })
    }
}
