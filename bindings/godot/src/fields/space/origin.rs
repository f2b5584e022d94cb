//! A 3D field's floating origin.

use super::rock::rotation_at;
use crate::fields::field::space::point;
use crate::support::prelude::*;

/// Turns a level's axes, with z up, into Godot's.
pub const Y_UP: Basis = Basis::from_cols(Vector3::RIGHT, Vector3::FORWARD, Vector3::UP);

/// Between a level's metres and a node's units.
#[derive(Clone, Copy, PartialEq, Default)]
pub struct Origin {
    pub place: c::BolidePoint3D,
    pub units_per_meter: f64,
}

impl Origin {
    pub fn check(self) -> Result {
        in_range("units_per_meter", self.units_per_meter, 1e-15, 1e6)
    }

    pub fn to_local(self, place: c::BolidePoint3D) -> Vector3 {
        let offset = [place.x - self.place.x, place.y - self.place.y, place.z - self.place.z];
        Y_UP * Vector3::from_array(offset.map(|meters| (meters * self.units_per_meter) as f32))
    }

    pub fn to_level(self, local: Vector3) -> c::BolidePoint3D {
        self.stepped(local, |meters| meters)
    }

    /// A whole number of metres away, which a double holds exactly, so that moving there rounds nothing away.
    pub fn near(self, local: Vector3) -> c::BolidePoint3D {
        self.stepped(local, f64::round)
    }

    fn stepped(self, local: Vector3, step: fn(f64) -> f64) -> c::BolidePoint3D {
        let [x, y, z] =
            (Y_UP.transposed() * local).to_array().map(|units| step(f64::from(units) / self.units_per_meter));
        point([self.place.x + x, self.place.y + y, self.place.z + z])
    }

    /// Without its size.
    pub fn pose(self, rock: &c::BolideRock3D, time: f64) -> Transform3D {
        Transform3D::new(Y_UP * rotation_at(rock, time), self.to_local(rock.position))
    }

    pub fn units(self, meters: f32) -> f32 {
        (f64::from(meters) * self.units_per_meter) as f32
    }
}
