use crate::support::prelude::*;
use std::f64::consts::TAU;

/// A rock of a 3D field, as it was when you asked.
///
/// It is a copy: to change the rock, give its `id` to the [BolideField]. Places and directions are the level's own, in
/// metres with z up. [method BolideField3D.get_rock_transform] converts them.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct BolideRock3D {
    /// Unique in the level. It never changes.
    #[var]
    id: Vector4i,
    /// The seed of its shape.
    #[var]
    seed: i64,
    /// Its centre.
    #[var]
    x: f64,
    /// Its centre.
    #[var]
    y: f64,
    /// Its centre.
    #[var]
    z: f64,
    /// The radius of its bounding sphere.
    #[var]
    radius: f32,
    /// How it is turned at time 0.
    #[var]
    rotation: Quaternion,
    /// It tumbles about this axis, by as many radians a second as the vector is long.
    #[var]
    spin: Vector3,
    /// The number of one of the level's styles.
    #[var]
    style: i64,
    /// Any of the `FLAG_` constants of [BolideRock].
    #[var]
    flags: i64,
    /// Your own number.
    #[var]
    tag: i64,
}

mirror!(
    BolideRock3D,
    c::BolideRock3D { id, seed, x = position.x, y = position.y, z = position.z, radius, rotation, spin, style, flags, tag }
);

impl BolideRock3D {
    pub fn of(rock: &c::BolideRock3D) -> Gd<Self> {
        Gd::from_object(Self::showing(rock))
    }

    pub fn all(query: impl FnOnce(&mut Vec<c::BolideRock3D>) -> Result) -> Array<Gd<Self>> {
        crate::fields::field::queries::listed(Self::of, query)
    }

    pub fn read(rock: Option<Gd<Self>>) -> Result<c::BolideRock3D> {
        required("rock", rock)?.bind().fill(Default::default())
    }
}

pub fn rotation_at(rock: &c::BolideRock3D, time: f64) -> Basis {
    let [x, y, z] = [rock.spin.x, rock.spin.y, rock.spin.z].map(f64::from);
    let rate = (x * x + y * y + z * z).sqrt();
    let (sin, cos) = (rate * time % TAU / 2.0).sin_cos();
    let [x, y, z] = [x, y, z].map(|part| (part * sin / rate.max(f64::MIN_POSITIVE)) as f32);
    let turned = Quaternion::new(x, y, z, cos as f32) * rock.rotation.show();
    if turned.length().is_normal() { Basis::from_quaternion(turned.normalized()) } else { Basis::IDENTITY }
}
