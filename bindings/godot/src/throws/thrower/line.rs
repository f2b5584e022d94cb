//! Drawing a thrower's line.

use crate::curves::sampling::within;
use crate::support::convert::vec3;
use crate::support::display::{Overlay, Skin, facing};
use crate::support::mesh::Room;
use crate::support::prelude::*;
use crate::throws::trace::Trace;

/// In metres: how far the line may be from the flight, and the length over which it fades.
const TOLERANCE: f32 = 0.001;
const FADE_LENGTH: f32 = 1.0;

#[derive(Default)]
pub struct Line {
    pub points: Vec<c::BolideVec3>,
    pub overlay: Option<Overlay>,
    /// What the mesh shows.
    drawn: (c::BolideTaper, Vec<c::BolideVec3>),
    room: Room,
}

impl Line {
    pub fn draw(&mut self, hand: &Spatial, trace: &Trace, taper: c::BolideTaper, skin: Skin) -> Result {
        trace.points(&within(TOLERANCE * hand.meter())?, &mut self.points)?;
        let (facing, camera) = facing(hand);
        let mut taper = c::BolideTaper { facing, camera: vec3(camera), ..taper };
        if let Some(end) = trace.end.filter(|end| end.sure_time < end.time) {
            (taper.fade_start, taper.fade_length) = (end.sure_distance, FADE_LENGTH * hand.meter());
        }
        let Some(overlay) = &mut self.overlay else { return Ok(()) };
        if (&taper, &self.points) != (&self.drawn.0, &self.drawn.1) || overlay.skin != skin {
            let (points, count) = (self.points.as_ptr(), self.points.len() as u32);
            let mesh = mesh!(false, self.room, bolide_preview_ribbon(&taper, points, count))?;
            overlay.show(&mesh, skin);
            self.room = mesh.room();
            self.drawn.0 = taper;
            self.drawn.1.clone_from(&self.points);
        }
        Ok(())
    }
}
