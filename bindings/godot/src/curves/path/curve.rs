//! Between paths and Godot's curves.

use super::knots::{data, knots};
use super::{flags, info, new_path, set_up};
use crate::support::convert::vec3;
use crate::support::prelude::*;
use crate::support::spatial::looking;
use godot::classes::{Curve2D, Curve3D};

fn set_knots(
    path: &Handle<c::BolidePath>,
    closed: bool,
    knots: impl Iterator<Item = ([Vector3; 3], f32)>,
) -> Result {
    let knot = |(points, roll): ([Vector3; 3], f32)| {
        let [position, handle_in, handle_out] = points.map(vec3);
        c::BolideKnot { position, handle_in, handle_out, roll, handles: c::BOLIDE_HANDLES_FREE }
    };
    let knots: Vec<_> = knots.map(knot).collect();
    call!(bolide_path_set_knots(path.raw, flags(closed), knots.as_ptr(), knots.len() as u32))
}

pub fn of_curve(curve: &Gd<Curve3D>) -> Result<Handle<c::BolidePath>> {
    // Curves can be closed since Godot 4.4, which is newer than the API that this is built against.
    let closed = curve.get("closed").booleanize();
    let knot = |i| {
        (
            [curve.get_point_position(i), curve.get_point_in(i), curve.get_point_out(i)],
            curve.get_point_tilt(i),
        )
    };
    let path = new_path()?;
    set_knots(&path, closed, (0..curve.get_point_count()).map(knot)).map(|()| path)
}

pub fn of_curve_2d(curve: &Gd<Curve2D>) -> Result<Handle<c::BolidePath>> {
    let knot = |i| {
        ([curve.get_point_position(i), curve.get_point_in(i), curve.get_point_out(i)].map(Vector::lift), 0.0)
    };
    let path = new_path()?;
    set_up(&path, Vector3::BACK, true)?;
    set_knots(&path, false, (0..curve.get_point_count()).map(knot)).map(|()| path)
}

/// The knots as a chain of cubics, and whether that is closed.
pub fn chain(path: &Handle<c::BolidePath>) -> Result<(Vec<c::BolideKnot>, bool)> {
    let info = info(path)?;
    if info.kind == c::BOLIDE_PATH_SINGLE_BEZIER {
        return Err(Failure::new("the path is a single Bezier curve; insert a knot to make it a chain"));
    }
    Ok((knots(path)?, info.flags & c::BOLIDE_PATH_CLOSED != 0))
}

/// A curve has no up vectors, so they are added to its tilts.
pub fn to_curve(path: &Handle<c::BolidePath>) -> Result<Gd<Curve3D>> {
    let (mut knots, closed) = chain(path)?;
    for (knot, data) in knots.iter_mut().zip(data(path)?) {
        let (out, back): (Vector3, Vector3) = (knot.handle_out.show(), knot.handle_in.show());
        if let Some(tangent) = out.try_normalized().or((-back).try_normalized()) {
            let (level, up): (Basis, Vector3) = (looking(tangent, Vector3::UP), data.up.show());
            if up != Vector3::ZERO {
                knot.roll += up.dot(level.col_a()).atan2(up.dot(level.col_b()));
            }
        }
    }
    let mut curve = Curve3D::new_gd();
    write(&mut curve, &knots, closed);
    Ok(curve)
}

pub fn to_curve_2d(path: &Handle<c::BolidePath>) -> Result<Gd<Curve2D>> {
    let ((knots, closed), mut curve) = (chain(path)?, Curve2D::new_gd());
    for knot in with_seam(&knots, closed) {
        let [at, back, out] =
            [knot.position, knot.handle_in, knot.handle_out].map(|it| Vector2::lower(it.show()));
        curve.add_point_ex(at).in_(back).out(out).done();
    }
    Ok(curve)
}

pub fn write(curve: &mut Gd<Curve3D>, knots: &[c::BolideKnot], closed: bool) {
    let can_close = !curve.get("closed").is_nil();
    for (index, knot) in with_seam(knots, closed && !can_close).enumerate() {
        curve
            .add_point_ex(knot.position.show())
            .in_(knot.handle_in.show())
            .out(knot.handle_out.show())
            .done();
        curve.set_point_tilt(index as i32, knot.roll);
    }
    curve.set("closed", &closed.to_variant());
}

/// A curve that can't be closed ends with its first point.
pub fn with_seam<T>(items: &[T], repeats: bool) -> impl Iterator<Item = &T> {
    items.iter().chain(items.first().filter(|_| repeats))
}
