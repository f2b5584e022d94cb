//! A path's knots and their data, as dictionaries.

use super::curve::{to_curve, to_curve_2d};
use super::*;
use crate::support::convert::{entry, update};

record!(c::BolideKnot {
    position: Vector3 = position,
    handle_in: Vector3 = handle_in,
    handle_out: Vector3 = handle_out,
    roll: f32 = roll,
    handles: i64 = handles,
});

impl Record for c::BolideKnotData {
    fn record(&self) -> VarDictionary {
        let mut record = vdict! { "width": self.width, "up": self.up.show(), "values": self.values.show() };
        if self.flags & c::BOLIDE_KNOT_ROLL_RATE != 0 {
            record.set("roll_rate", self.roll_rate);
        }
        record
    }
}

#[godot_api(secondary)]
impl BolidePath {
    /// A path from 2 or more knots. Each has a `position`, and may have a `handle_in`, a `handle_out`, a `roll`, and one
    /// of the `HANDLES_` constants as `handles`. Without that, a knot is free if it has a handle, and automatic if not.
    #[func]
    fn from_knots(knots: Array<VarDictionary>, #[opt(default = false)] closed: bool) -> Gd<Self> {
        let knot = |given: VarDictionary| {
            required("position", given.get("position"))?;
            changed(c::BolideKnot::default(), &given)
        };
        Self::of(new_path().and_then(|path| {
            let knots = knots.iter_shared().map(knot).collect::<Result<Vec<_>>>()?;
            call!(bolide_path_set_knots(path.raw, flags(closed), knots.as_ptr(), knots.len() as u32))
                .map(|()| path)
        }))
    }

    /// The knots, as for `from_knots`, with the handles that the path uses.
    #[func]
    fn get_knots(&self) -> Array<VarDictionary> {
        or_report(|| Ok(knots(self.path()?)?.iter().map(Record::record).collect()))
    }

    /// Changes what `knot` has keys for, as in `from_knots`. Only the segments that change are measured again.
    #[func]
    fn set_knot(&mut self, index: i64, knot: VarDictionary) -> bool {
        self.edit(|path| {
            let index = u32::take("index", index)?;
            let knot = changed(get!(bolide_path_knot(path.raw, index))?, &knot)?;
            call!(bolide_path_set_knot(path.raw, index, &knot))
        })
    }

    /// For each knot: its `width`, which multiplies that of meshes and the offset of lanes, its `up` vector or zero, and
    /// four `values` of your own. An edit may add a `roll_rate`, to keep a smooth roll as it was.
    #[func]
    fn get_knot_data(&self) -> Array<VarDictionary> {
        or_report(|| Ok(data(self.path()?)?.iter().map(Record::record).collect()))
    }

    /// Replaces the data of the knots from `index` on. A missing key gives a width of 1, or zeros.
    #[func]
    fn set_knot_data(&mut self, index: i64, data: Array<VarDictionary>) -> bool {
        self.edit(|path| {
            let data = data.iter_shared().map(|given| read_data(&given)).collect::<Result<Vec<_>>>()?;
            call!(bolide_path_set_knot_data(
                path.raw,
                u32::take("index", index)?,
                data.as_ptr(),
                data.len() as u32
            ))
        })
    }

    /// The `width` and the `values` at a distance. They change linearly between knots.
    #[func]
    fn data_at(&self, distance: f64, #[opt(default = 0)] wrap: i64) -> VarDictionary {
        or_report(|| {
            let data: c::BolideKnotData =
                get!(bolide_path_data_at(self.path()?.raw, u32::take("wrap", wrap)?, &distance, 1))?;
            Ok(vdict! { "width": data.width, "values": data.values.show() })
        })
    }

    /// Makes the roll change smoothly through the knots. By default it changes linearly between them.
    #[func]
    fn set_smooth_roll(&mut self, smooth: bool) {
        or_report(|| set_smooth_roll(self.started()?, smooth));
    }

    /// The `knot_count`, the `kind`, whether it is `closed`, `upright` and has `smooth_roll`, and its `up`. Edits may change them.
    #[func]
    fn get_info(&self) -> VarDictionary {
        or_report(|| {
            let info = info(self.path()?)?;
            Ok(vdict! {
                "knot_count": info.knot_count,
                "kind": info.kind,
                "closed": info.flags & c::BOLIDE_PATH_CLOSED != 0,
                "upright": info.frame_mode == c::BOLIDE_FRAMES_UPRIGHT,
                "smooth_roll": info.roll_mode == c::BOLIDE_ROLL_SMOOTH,
                "up": info.up.show(),
            })
        })
    }

    /// A curve of the same shape. Its tilts have the rolls and the up vectors. To keep the knots' data too, use
    /// [method BolidePath3D.write_path].
    #[func]
    fn to_curve(&self) -> Option<Gd<Curve3D>> {
        or_report(|| to_curve(self.path()?).map(Some))
    }

    /// Like `to_curve`, without z. A closed path ends with its first point.
    #[func]
    fn to_curve_2d(&self) -> Option<Gd<Curve2D>> {
        or_report(|| to_curve_2d(self.path()?).map(Some))
    }
}

fn changed(mut knot: c::BolideKnot, given: &VarDictionary) -> Result<c::BolideKnot> {
    let has_handle = given.contains_key("handle_in") || given.contains_key("handle_out");
    if has_handle && matches!(knot.handles, c::BOLIDE_HANDLES_AUTOMATIC | c::BOLIDE_HANDLES_LINEAR) {
        knot.handles = c::BOLIDE_HANDLES_FREE;
    }
    update(&mut knot.position, given, "position")?;
    update(&mut knot.handle_in, given, "handle_in")?;
    update(&mut knot.handle_out, given, "handle_out")?;
    update(&mut knot.roll, given, "roll")?;
    update::<i64, _>(&mut knot.handles, given, "handles")?;
    Ok(knot)
}

fn read_data(given: &VarDictionary) -> Result<c::BolideKnotData> {
    let mut data = plain_data(entry(given, "roll_rate")?);
    update(&mut data.width, given, "width")?;
    update(&mut data.up, given, "up")?;
    update(&mut data.values, given, "values")?;
    Ok(data)
}

pub fn plain_data(roll_rate: Option<f32>) -> c::BolideKnotData {
    let flags = if roll_rate.is_some() { c::BOLIDE_KNOT_ROLL_RATE } else { 0 };
    c::BolideKnotData { width: 1.0, roll_rate: roll_rate.unwrap_or(0.0), flags, ..Default::default() }
}

pub fn knots(path: &Handle<c::BolidePath>) -> Result<Vec<c::BolideKnot>> {
    let mut knots = Vec::new();
    list!(&mut knots, bolide_path_knots(path.raw)).map(|()| knots)
}

pub fn data(path: &Handle<c::BolidePath>) -> Result<Vec<c::BolideKnotData>> {
    let mut data = Vec::new();
    list!(&mut data, bolide_path_knot_data(path.raw)).map(|()| data)
}

pub fn set_smooth_roll(path: &Handle<c::BolidePath>, smooth: bool) -> Result {
    call!(bolide_path_set_roll_mode(
        path.raw,
        if smooth { c::BOLIDE_ROLL_SMOOTH } else { c::BOLIDE_ROLL_LINEAR }
    ))
}
