//! Path nodes whose points have more than Godot's curves can hold.

use super::path::curve::{chain, of_curve, of_curve_2d, to_curve_2d, with_seam, write};
use super::path::knots::{data, plain_data, set_smooth_roll};
use super::path::{BolidePath, info, set_up};
use crate::support::convert::{column, vec3};
use crate::support::prelude::*;
use godot::classes::{Curve2D, Curve3D, Path2D, Path3D};

/// A [Path3D] whose points have widths, up vectors and values of your own, and whose roll can be smooth.
///
/// Bolide's nodes under it use them. Each array has an item for each of the curve's first points. Godot's own tools
/// don't move the items when they add or remove a point, but `write_path` does.
#[derive(GodotClass)]
#[class(init, tool, base = Path3D)]
pub struct BolidePath3D {
    /// Multiply the width of meshes and the offset of lanes. A point without one has 1.
    #[export]
    widths: PackedFloat32Array,
    /// The normal at a point is as close to this as it can be, before its tilt is added. Zero for none.
    #[export]
    ups: PackedVector3Array,
    /// Your own, such as a speed limit. Read them with [method BolidePath.data_at].
    #[export]
    values: PackedVector4Array,
    /// Makes the tilt change smoothly through the points, and not linearly between them.
    #[export]
    smooth_roll: bool,
    /// What the normals are close to.
    #[export]
    #[init(val = Vector3::UP)]
    up: Vector3,
    /// Where an edit has fixed the rate of a smooth roll. Infinity for none.
    #[export(storage)]
    roll_rates: PackedFloat32Array,
    base: Base<Path3D>,
}

#[godot_api]
impl BolidePath3D {
    /// A copy of the curve with its data, as a child with this `upright` sees it.
    #[func]
    fn read_path(&self, #[opt(default = true)] upright: bool) -> Gd<BolidePath> {
        BolidePath::of(
            required("curve", self.base().get_curve())
                .and_then(|curve| self.extras().path(curve.upcast(), upright)),
        )
    }

    /// Replaces the curve and its data, for example after an edit of what `read_path` gave.
    #[func]
    fn write_path(&mut self, path: Option<Gd<BolidePath>>) {
        let Some(curve) = or_report(|| self.take(required("path", path)?.bind().path()?).map(Some)) else {
            return;
        };
        self.base_mut().set_curve(&curve);
    }
}

impl BolidePath3D {
    pub fn extras(&self) -> Extras {
        Extras {
            widths: self.widths.clone(),
            values: self.values.clone(),
            ups: self.ups.clone(),
            roll_rates: self.roll_rates.clone(),
            smooth_roll: self.smooth_roll,
            up: Some(self.up),
        }
    }

    fn take(&mut self, path: &Handle<c::BolidePath>) -> Result<Gd<Curve3D>> {
        let ((knots, closed), info, data) = (chain(path)?, info(path)?, data(path)?);
        let mut curve = Curve3D::new_gd();
        write(&mut curve, &knots, closed);
        let data: Vec<c::BolideKnotData> =
            with_seam(&data, curve.get_point_count() as usize > knots.len()).copied().collect();
        self.widths = column(&data, |knot| knot.width);
        self.ups = column(&data, |knot| knot.up.show());
        self.values = column(&data, |knot| knot.values.show());
        self.roll_rates = column(&data, |knot| {
            if knot.flags & c::BOLIDE_KNOT_ROLL_RATE == 0 { f32::INFINITY } else { knot.roll_rate }
        });
        (self.smooth_roll, self.up) = (info.roll_mode == c::BOLIDE_ROLL_SMOOTH, info.up.show());
        Ok(curve)
    }
}

/// A [Path2D] whose points have widths and values of your own.
///
/// Bolide's nodes under it use them. Each array has an item for each of the curve's first points. Godot's own tools
/// don't move the items when they add or remove a point, but `write_path` does.
#[derive(GodotClass)]
#[class(init, tool, base = Path2D)]
pub struct BolidePath2D {
    /// Multiply the width of meshes and the offset of lanes. A point without one has 1.
    #[export]
    widths: PackedFloat32Array,
    /// Your own, such as a speed limit. Read them with [method BolidePath.data_at].
    #[export]
    values: PackedVector4Array,
    base: Base<Path2D>,
}

#[godot_api]
impl BolidePath2D {
    /// A copy of the curve with its data.
    #[func]
    fn read_path(&self) -> Gd<BolidePath> {
        BolidePath::of(
            required("curve", self.base().get_curve())
                .and_then(|curve| self.extras().path(curve.upcast(), true)),
        )
    }

    /// Replaces the curve and its data, for example after an edit of what `read_path` gave.
    #[func]
    fn write_path(&mut self, path: Option<Gd<BolidePath>>) {
        let Some(curve) = or_report(|| self.take(required("path", path)?.bind().path()?).map(Some)) else {
            return;
        };
        self.base_mut().set_curve(&curve);
    }
}

impl BolidePath2D {
    pub fn extras(&self) -> Extras {
        Extras { widths: self.widths.clone(), values: self.values.clone(), ..Extras::default() }
    }

    fn take(&mut self, path: &Handle<c::BolidePath>) -> Result<Gd<Curve2D>> {
        let (curve, data) = (to_curve_2d(path)?, data(path)?);
        let data: Vec<c::BolideKnotData> =
            with_seam(&data, curve.get_point_count() as usize > data.len()).copied().collect();
        (self.widths, self.values) =
            (column(&data, |knot| knot.width), column(&data, |knot| knot.values.show()));
        Ok(curve)
    }
}

/// What a node adds to its curve.
#[derive(Clone, Default, PartialEq)]
pub struct Extras {
    widths: PackedFloat32Array,
    ups: PackedVector3Array,
    values: PackedVector4Array,
    roll_rates: PackedFloat32Array,
    smooth_roll: bool,
    up: Option<Vector3>,
}

impl Extras {
    pub fn path(&self, curve: Gd<Resource>, upright: bool) -> Result<Handle<c::BolidePath>> {
        let path = match curve.try_cast::<Curve2D>() {
            Ok(curve) => of_curve_2d(&curve)?,
            Err(curve) => {
                let path = of_curve(&curve.cast())?;
                set_up(&path, self.up.unwrap_or(Vector3::UP), upright).map(|()| path)?
            }
        };
        if self.smooth_roll {
            set_smooth_roll(&path, true)?;
        }
        let longest = self.widths.len().max(self.ups.len()).max(self.values.len()).max(self.roll_rates.len());
        let data = (0..longest.min(info(&path)?.knot_count as usize)).map(|index| self.data(index));
        let data = data.collect::<Result<Vec<_>>>()?;
        if !data.is_empty() {
            call!(bolide_path_set_knot_data(path.raw, 0, data.as_ptr(), data.len() as u32))?;
        }
        Ok(path)
    }

    fn data(&self, index: usize) -> Result<c::BolideKnotData> {
        Ok(c::BolideKnotData {
            width: self.widths.get(index).unwrap_or(1.0),
            up: vec3(self.ups.get(index).unwrap_or_default()),
            values: Mirror::take("values", self.values.get(index).unwrap_or_default())?,
            ..plain_data(self.roll_rates.get(index).filter(|rate| *rate != f32::INFINITY))
        })
    }
}
