//! Drawing what a stream has seen.

use super::field::{BolideField, EDGE};
use super::stream::Stream;
use crate::rocks::batch::new_batch;
use crate::rocks::surface::Surface;
use crate::support::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub camera: c::BolideBatchCamera,
    pub origin: c::BolidePoint,
    pub time: f64,
    pub color: u32,
    pub pending_color: u32,
    pub max_dots: u32,
    pub texture: Option<InstanceId>,
}

pub struct View {
    pub batch: Handle<c::BolideBatch>,
    pub surface: Surface,
    dot_shape: u32,
    rocks: Vec<c::BolideRock>,
    poses: Vec<c::BolideBatchRock>,
    dots: Vec<c::BolidePoint>,
    dotted_view: c::BolideRect,
    rocks_per_dot: f64,
}

impl View {
    pub fn of(field: &BolideField) -> Result<Self> {
        let batch = new_batch()?;
        let dot_shape = get!(bolide_batch_add_style(batch.raw, &field.style(0)?))?;
        let (surface, rocks, poses, dots, dotted_view) = Default::default();
        Ok(Self { batch, surface, dot_shape, rocks, poses, dots, dotted_view, rocks_per_dot: 0.0 })
    }

    pub fn draw(&mut self, field: &BolideField, stream: &Stream, look: &Look) -> Result {
        self.poses.clear();
        if look.max_dots > 0 {
            self.add_dots(field, look)?;
        }
        // The finest come last, so they are on top.
        for lod in (c::BOLIDE_LOD_FULL..=c::BOLIDE_LOD_DOT).rev() {
            list!(&mut self.rocks, bolide_stream_rocks(stream.handle.raw, lod, lod))?;
            let (first, count) = (self.poses.len(), self.rocks.len());
            self.poses.resize(first + count, Default::default());
            let poses = &mut self.poses[first..];
            let (rocks, count, first) = (self.rocks.as_ptr(), count as u32, poses.as_mut_ptr());
            call!(bolide_rock_poses(rocks, count, &look.origin, look.time, look.color, first))?;
            call!(bolide_field_dress_poses(field.field.raw, self.batch.raw, rocks, count, lod, first))?;
            for (pose, rock) in poses.iter_mut().zip(&self.rocks) {
                // A batch draws a rock of no size as its smallest dot.
                pose.radius = if lod == c::BOLIDE_LOD_DOT { 0.0 } else { pose.radius };
                pose.color =
                    if rock.flags & c::BOLIDE_ROCK_PENDING != 0 { look.pending_color } else { pose.color };
            }
        }
        self.surface.draw(&self.batch, &look.camera, &self.poses, look.texture.is_some())
    }

    fn add_dots(&mut self, field: &BolideField, look: &Look) -> Result {
        let (origin, camera) = (look.origin, &look.camera);
        let at = |origin: f64, offset: f32| (origin + f64::from(offset)).clamp(-EDGE, EDGE);
        let (min_x, max_x) = (at(origin.x, camera.min.x), at(origin.x, camera.max.x));
        let (min_y, max_y) = (at(origin.y, camera.min.y), at(origin.y, camera.max.y));
        let (view, last_count) = (c::BolideRect { min_x, min_y, max_x, max_y }, self.dots.len() as u32);
        self.dots.resize(look.max_dots.max(last_count) as usize, Default::default());
        let (last, dots, scale) = (&self.dotted_view, self.dots.as_mut_ptr(), &mut self.rocks_per_dot);
        let count = get!(bolide_field_pan_dots(
            field.field.raw,
            last,
            dots,
            last_count,
            &view,
            scale,
            dots,
            look.max_dots
        ));
        self.dots.truncate(*count.as_ref().unwrap_or(&last_count) as usize);
        self.dotted_view = count.map(|_| view)?;
        // Dots are not rocks, so they stop where they would be as many.
        if self.rocks_per_dot > 1.0 {
            self.poses.extend(self.dots.iter().map(|dot| c::BolideBatchRock {
                position: c::BolideVec2 { x: (dot.x - origin.x) as f32, y: (dot.y - origin.y) as f32 },
                color: look.pending_color,
                shape: self.dot_shape,
                ..Default::default()
            }));
        }
        Ok(())
    }
}
