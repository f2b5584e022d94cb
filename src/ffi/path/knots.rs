//! Widths, up vectors and your own values at a path's knots.

use super::queries::followers;
use super::{BolidePath, knot_index};
use crate::check;
use crate::curve::path::KnotData;
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, inputs, list, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideStatus, BolideVec3, BolideVec4};
use glam::Vec3;

/// Knot flag: smooth roll uses the knot's `roll_rate`. Edits set it where the roll would otherwise change, and
/// `bolide_path_set_knot` clears it if you change the roll.
pub const BOLIDE_KNOT_ROLL_RATE: u32 = 1;

/// What a knot has besides its shape. A new knot has a width of 1, and zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideKnotData {
    /// Multiplies the width of meshes and the offset of lanes: 0 to 1e9. It changes linearly between knots.
    pub width: f32,
    /// The normal at this knot is as close to this as it can be, before the roll is added. Zero for none. The turn
    /// that this takes is spread from one knot with an up to the next, and stays the same beyond the first and the last.
    pub up: BolideVec3,
    /// Your own, such as a speed limit. They change linearly between knots.
    pub values: BolideVec4,
    /// In radians per unit of distance.
    pub roll_rate: f32,
    /// Any of `BOLIDE_KNOT_*`.
    pub flags: u32,
}

impl BolideKnotData {
    fn check(&self) -> Result {
        check::range("width", self.width, 0.0..=1e9)?;
        check::vector("up", self.up)?;
        for (name, value) in
            ["values.x", "values.y", "values.z", "values.w"].into_iter().zip(self.data().values)
        {
            check::finite(name, value)?;
        }
        check::finite("roll_rate", self.roll_rate)?;
        check::flags("flags", self.flags, "BOLIDE_KNOT_*", BOLIDE_KNOT_ROLL_RATE).map(drop)
    }

    fn data(&self) -> KnotData {
        let (BolideVec4 { x, y, z, w }, has_rate) = (self.values, self.flags & BOLIDE_KNOT_ROLL_RATE != 0);
        KnotData {
            width: self.width,
            up: Vec3::from(self.up),
            values: [x, y, z, w],
            roll_rate: has_rate.then_some(self.roll_rate),
        }
    }

    fn new(KnotData { width, up, values: [x, y, z, w], roll_rate }: KnotData) -> Self {
        let flags = u32::from(roll_rate.is_some()) * BOLIDE_KNOT_ROLL_RATE;
        Self {
            width,
            up: up.into(),
            values: BolideVec4 { x, y, z, w },
            roll_rate: roll_rate.unwrap_or(0.0),
            flags,
        }
    }
}

/// Replaces the data of `count` knots, from knot `index` on. Setting a path's points or knots resets their data,
/// and edits keep it. The control points of a single Bezier curve have none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_set_knot_data(
    path: *mut BolidePath,
    index: u32,
    data: *const BolideKnotData,
    count: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let path = BolidePath::change(path)?;
        let (first, knots) = (knot_index(path, index)?, path.knots().len());
        if count as usize > knots - first {
            return fail!(
                Invalid,
                "count is {count}; from index {index} on, the path has {} knots",
                knots - first
            );
        }
        let data = inputs("data", data, count)?;
        for (index, item) in data.iter().enumerate() {
            item.check().map_err(|error| error.within(format_args!("data[{index}].")))?;
        }
        path.set_knot_data(first, data.iter().map(BolideKnotData::data))
    })
}

/// The data of every knot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_knot_data(
    path: *const BolidePath,
    data: *mut BolideKnotData,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("data", data, capacity, count, |data| {
            data.extend(
                input("path", path)?.0.get().knots().iter().map(|knot| BolideKnotData::new(knot.data)),
            );
            Ok(())
        })
    })
}

/// Like `bolide_path_points_at`, but gives the knots' width and values there. The other fields are zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_data_at(
    path: *const BolidePath,
    wrap: u32,
    distances: *const f64,
    count: u32,
    results: *mut BolideKnotData,
) -> BolideStatus {
    guard(|| unsafe {
        let (path, (wrap, distances)) = (BolidePath::read(path)?, followers(wrap, distances, count)?);
        for (slot, &distance) in outputs("results", results, count)?.iter_mut().zip(distances) {
            slot.write(BolideKnotData::new(path.data_at(wrap, distance)));
        }
        Ok(())
    })
}
