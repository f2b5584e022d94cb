//! A preview's line, which narrows and fades along its length.

use crate::mesh::Mesh;
use crate::mesh::color::blend;
use crate::mesh::strip::{Band, Joins, Look};
use glam::Vec3;

/// The cosine of 30°. A gentler turn is taken to be part of an arc, and a sharper one gets a join.
const CORNER: f64 = 0.866;

/// Each pair is for the start and the end.
pub struct Taper {
    pub widths: [f32; 2],
    pub colors: [u32; 2],
    pub joins: Joins,
    /// The texture's size along and across the line, or `None` to stretch it to fit.
    pub texture: [Option<f32>; 2],
    pub fade: Fade,
}

pub struct Fade {
    pub start: f64,
    /// 0 for none.
    pub length: f64,
    pub opacity: f64,
}

impl Fade {
    fn apply(&self, color: u32, distance: f64) -> u32 {
        if self.length == 0.0 || distance <= self.start {
            return color;
        }
        let lost = ((distance - self.start) / self.length).min(1.0) * (1.0 - self.opacity);
        blend(color, color & 0x00ff_ffff, lost as f32)
    }
}

impl Taper {
    pub fn widths(&self, points: &[Vec3]) -> impl Iterator<Item = f32> {
        distances(points).map(|(_, share)| self.width(share))
    }

    pub fn ribbon(&self, points: &[Vec3], mesh: &mut Mesh) {
        if points.len() < 2 {
            return;
        }
        let length = distances(points).last().map_or(0.0, |last| last.0);
        let per_length = if length > 0.0 { 1.0 / length } else { 0.0 };
        let u_per_unit = self.texture[0].map_or(per_length, |tile| 1.0 / f64::from(tile));
        let look = |distance: f64| {
            let share = (distance * per_length).min(1.0);
            let color = self.fade.apply(blend(self.colors[0], self.colors[1], share as f32), distance);
            Look { width: self.width(share).into(), u: (distance * u_per_unit).min(1e37), color }
        };
        let band = Band {
            count: points.len(),
            point: &|index| points[index].as_dvec3(),
            is_closed: false,
            joins: self.joins,
            shared_from: CORNER,
            is_mirrored: false,
            look: &look,
            u_per_unit,
            v_per_unit: self.texture[1].map(|tile| 1.0 / f64::from(tile)),
        };
        band.write(mesh);
    }

    fn width(&self, share: f64) -> f32 {
        (f64::from(self.widths[0]) * (1.0 - share) + f64::from(self.widths[1]) * share) as f32
    }
}

/// Each point's distance along the line, and its share of the whole.
fn distances(points: &[Vec3]) -> impl Iterator<Item = (f64, f64)> {
    let run = move || {
        points.iter().enumerate().scan(0.0, |distance, (index, point)| {
            *distance += point.as_dvec3().distance(points[index.saturating_sub(1)].as_dvec3());
            Some(*distance)
        })
    };
    let length = run().last().unwrap_or(0.0);
    run().map(move |distance| (distance, if length > 0.0 { distance / length } else { 0.0 }))
}
