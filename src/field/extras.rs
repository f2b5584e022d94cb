//! What only some changed rocks have: a carved outline, and the game's own bytes.

use super::rock::{CARVED, HAS_DATA, Rock, digest};
use crate::asteroid::polygon::{Polygon, radius};
use crate::check;
use crate::error::Result;
use crate::memory::{collect, shared};
use glam::{DVec2, Vec2};
use std::sync::Arc;

pub const MAX_DATA: u32 = 256;

/// An outline before its rock is turned. Its unit is the radius of the whole rock that it was first cut from. It is
/// never scaled, because rounding could make two of its edges cross.
pub struct Carving {
    pub outline: Vec<Vec2>,
    /// The length that stands for its rock's radius.
    pub reach: f32,
    /// Where that whole rock had its centre. The texture fits the unit circle around it.
    pub texture: Vec2,
    /// Of its farthest point.
    pub radius: f32,
    hash: u64,
}

impl Carving {
    /// What passes here can be saved and read again. With no `reach`, the outline just fits its rock's radius.
    pub fn new(outline: Vec<Vec2>, reach: Option<f32>, texture: Vec2) -> Result<Arc<Self>> {
        let radius = radius(Polygon::new(&outline)?.points_f64(), DVec2::ZERO) as f32;
        let reach = check::range("its reach", reach.unwrap_or(radius), radius * 0.999..=4.0)?;
        check::range("the distance to its texture", texture.length(), 0.0..=4.0)?;
        let hash = outline.iter().chain([&texture]).fold(reach.to_bits().into(), |hash, point| {
            digest(hash, &[u64::from(point.x.to_bits()) | u64::from(point.y.to_bits()) << 32])
        });
        shared(Self { outline, reach, texture, radius, hash })
    }

    /// The metres in one of its units.
    pub fn scale(&self, rock: &Rock) -> f64 {
        f64::from(rock.radius) / f64::from(self.reach)
    }
}

/// Copies share the memory, so a save's copy of a record costs no more for them.
#[derive(Clone, Default)]
pub struct Extras {
    pub carving: Option<Arc<Carving>>,
    /// Never empty.
    data: Option<Arc<Vec<u8>>>,
}

impl Extras {
    pub fn carved(carving: Arc<Carving>) -> Self {
        Self { carving: Some(carving), data: None }
    }

    pub fn data(&self) -> &[u8] {
        self.data.as_deref().map_or(&[], Vec::as_slice)
    }

    pub fn set_data(&mut self, data: &[u8]) -> Result {
        check::at_most("size", data.len() as u64, MAX_DATA)?;
        self.data = (!data.is_empty()).then(|| shared(collect(data.iter().copied())?)).transpose()?;
        Ok(())
    }

    /// The rock with the flags and the revision that go with these.
    pub fn mark(&self, rock: Rock) -> Rock {
        let flags =
            (CARVED * u32::from(self.carving.is_some())) | (HAS_DATA * u32::from(self.data.is_some()));
        let start = self.carving.as_ref().map_or(1, |carving| carving.hash);
        let hash = self.data().iter().fold(start, |hash, &byte| digest(hash, &[byte.into()]));
        let revision = if flags == 0 { 0 } else { hash | 1 };
        Rock { flags: rock.flags & !(CARVED | HAS_DATA) | flags, revision, ..rock }
    }
}
