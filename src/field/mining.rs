//! Carving a field's rock. Its largest part keeps its id, and each other part becomes a rock.

use super::Field;
use super::extras::{Carving, Extras};
use super::rock::{Id, RADII, Rock};
use super::surface::WholeOutline;
use crate::asteroid::carve::{Cut, carve, centred};
use crate::asteroid::polygon::{area, to_f64};
use crate::error::Result;
use crate::memory::reserved;
use glam::{DVec2, DVec3, Vec2};

#[derive(Default)]
pub struct Yield {
    /// In square metres.
    pub removed_area: f64,
    /// The rocks that broke off, largest first.
    pub parts: Vec<Id>,
}

impl Field {
    /// The cut is measured from `origin`, and meets the rock as that is turned after `time` seconds. Nothing changes if
    /// this fails.
    pub fn carve(&mut self, id: Id, cut: Cut, origin: DVec3, time: f64) -> Result<Yield> {
        let (rock, mut extras) = self.open(id)?;
        let mut whole = WholeOutline::new();
        let (outline, reach, texture) = match &extras.carving {
            Some(carving) => (&carving.outline[..], carving.reach, carving.texture),
            None => {
                self.whole_outline(&self.changes.shown(&rock), &mut whole);
                (&whole[..], 1.0, Vec2::ZERO)
            }
        };
        let (rotation, scale) =
            (f64::from(rock.rotation_at(time)), f64::from(rock.radius) / f64::from(reach));
        let cut = cut.in_frame((rock.position - origin).truncate(), rotation, scale);
        let Some(carved) = carve(outline, &cut)? else { return Ok(Yield::default()) };

        let (mut removed_area, mut parts) = (carved.removed_area, carved.parts.into_iter());
        let rest = parts.next().map(|part| Carving::new(part, Some(reach), texture)).transpose()?;
        let (mut loose, mut ids) = (reserved(parts.len())?, reserved(parts.len())?);
        for mut part in parts {
            let centre = centred(&mut part);
            let carving = Carving::new(part, None, texture - centre)?;
            let offset = DVec2::from_angle(rotation).rotate(centre.as_dvec2()) * scale;
            let radius = (f64::from(carving.reach) * scale) as f32;
            let part = Rock { position: rock.position + offset.extend(0.0), radius, ..rock };
            if radius < *RADII.start() {
                removed_area += area(to_f64(&carving.outline));
            } else {
                part.check_pose().map_err(|error| error.within("a part of the rock"))?;
                loose.push((part, Extras::carved(carving)));
            }
        }

        self.changes.reserve_predictions(loose.len())?;
        let added =
            loose.into_iter().try_for_each(|(part, extras)| self.insert(part, extras).map(|id| ids.push(id)));
        extras.carving = rest;
        added
            .and_then(|()| if extras.carving.is_some() { self.keep(rock, extras) } else { self.destroy(id) })
            .inspect_err(|_| ids.iter().for_each(|&id| self.changes.retract(id)))?;
        self.changes.predict_parts(id, &ids);
        Ok(Yield { removed_area: removed_area * scale * scale, parts: ids })
    }
}
