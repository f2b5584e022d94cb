pub mod curve;
mod edits;
pub mod knots;
pub mod lanes;

use super::bend::{BolideBendStyle, Piece};
use super::cubic::points;
use super::sampling::BolideSampling;
use super::sweep::{BolideSweepStyle, Shape};
use crate::support::call::zeroed;
use crate::support::convert::{column, vec3};
use crate::support::mesh::corners;
use crate::support::prelude::*;
use crate::support::spatial::looking;
use curve::{of_curve, of_curve_2d};
use godot::classes::{Curve2D, Curve3D};

/// Past the end of any path.
pub const FAR: f64 = 1e30;

record!(c::BolideNearest {
    position: Vector3 = position,
    gap: f32 = gap,
    distance: f64 = distance,
    ray_distance: f64 = ray_distance,
});

/// A curve that you can query by distance, and edit.
///
/// It is a copy, so make it again when your [Curve3D] changes. That is fast. If its input is bad, the path is empty,
/// and its queries give empty results. An edit that fails leaves it as it was. Beside the path, `side` is to the right of
/// something that looks along it, and `height` is along its normal.
#[derive(GodotClass)]
#[class(init, tool)]
pub struct BolidePath {
    path: Option<Handle<c::BolidePath>>,
}

#[godot_api]
impl BolidePath {
    /// A smooth curve through every point.
    #[constant]
    const KIND_CATMULL_ROM: u32 = c::BOLIDE_PATH_CATMULL_ROM;
    /// Cubic Bezier curves joined end to end: point, handle, handle, point, and so on.
    #[constant]
    const KIND_BEZIER_CHAIN: u32 = c::BOLIDE_PATH_BEZIER_CHAIN;
    /// Straight lines through every point.
    #[constant]
    const KIND_POLYLINE: u32 = c::BOLIDE_PATH_POLYLINE;
    /// One Bezier curve with 2 to 256 control points.
    #[constant]
    const KIND_SINGLE_BEZIER: u32 = c::BOLIDE_PATH_SINGLE_BEZIER;
    /// Past the ends: stop at the end.
    #[constant]
    const WRAP_CLAMP: u32 = c::BOLIDE_WRAP_CLAMP;
    /// Past the ends: continue from the other end.
    #[constant]
    const WRAP_LOOP: u32 = c::BOLIDE_WRAP_LOOP;
    /// Past the ends: turn back.
    #[constant]
    const WRAP_PING_PONG: u32 = c::BOLIDE_WRAP_PING_PONG;
    /// A knot's handles are made smooth.
    #[constant]
    const HANDLES_AUTOMATIC: u32 = c::BOLIDE_HANDLES_AUTOMATIC;
    /// A knot's handles point at its neighbours.
    #[constant]
    const HANDLES_LINEAR: u32 = c::BOLIDE_HANDLES_LINEAR;
    /// A knot's handles are opposite, and have one length.
    #[constant]
    const HANDLES_MIRRORED: u32 = c::BOLIDE_HANDLES_MIRRORED;
    /// A knot's handles are opposite, and each has its own length.
    #[constant]
    const HANDLES_ALIGNED: u32 = c::BOLIDE_HANDLES_ALIGNED;
    /// A knot's handles are used as you give them.
    #[constant]
    const HANDLES_FREE: u32 = c::BOLIDE_HANDLES_FREE;

    /// The same curve, with its tilts. It is closed if the curve is.
    #[func]
    fn from_curve(curve: Option<Gd<Curve3D>>) -> Gd<Self> {
        Self::of(required("curve", curve).and_then(|curve| of_curve(&curve)))
    }

    /// The same curve, in the plane z = 0. Its normals are +z.
    #[func]
    fn from_curve_2d(curve: Option<Gd<Curve2D>>) -> Gd<Self> {
        Self::of(required("curve", curve).and_then(|curve| of_curve_2d(&curve)))
    }

    /// A path from 2 or more points. `kind` is one of the `KIND_` constants.
    #[func]
    fn from_points(
        points: PackedVector3Array,
        #[opt(default = 0)] kind: i64,
        #[opt(default = false)] closed: bool,
    ) -> Gd<Self> {
        Self::of(new_path().and_then(|path| {
            let (kind, count) = (u32::take("kind", kind)?, count("the number of points", points.len())?);
            call!(bolide_path_set(path.raw, kind, flags(closed), lend(&points), count)).map(|()| path)
        }))
    }

    /// Whether it has no shape, as after bad input.
    #[func]
    fn is_empty(&self) -> bool {
        self.path.as_ref().is_none_or(|path| info(path).is_ok_and(|info| info.knot_count == 0))
    }

    /// If `upright` is true, every normal is as close to `up` as it can be, as on a road. If not, only the first one
    /// is, and the others twist as little as they can. That is the default.
    #[func]
    fn set_up(&mut self, up: Vector3, upright: bool) {
        or_report(|| set_up(self.started()?, up, upright));
    }

    /// The path's length.
    #[func]
    fn length(&self) -> f64 {
        or_report(|| get!(bolide_path_length(self.path()?.raw)))
    }

    /// The lowest and the highest corner of the smallest box around the path.
    #[func]
    fn corners(&self) -> PackedVector3Array {
        or_report(|| get!(bolide_path_bounds(self.path()?.raw)).map(corners))
    }

    /// `count` points (2 or more) at equal distances, from the start to the end.
    #[func]
    fn even_points(&self, count: i64) -> PackedVector3Array {
        points(count, |points, count| call!(bolide_path_even_points(self.path()?.raw, points, count)))
    }

    /// Like `even_points`, without z.
    #[func]
    fn even_points_2d(&self, count: i64) -> PackedVector2Array {
        column(self.even_points(count).as_slice(), |point| Vector2::lower(*point))
    }

    /// Like `even_points`, but quicker and less even: for drawing a path that is set anew in each frame.
    #[func]
    fn rough_points(&self, count: i64) -> PackedVector3Array {
        points(count, |points, count| call!(bolide_path_rough_points(self.path()?.raw, points, count)))
    }

    /// Like `rough_points`, without z.
    #[func]
    fn rough_points_2d(&self, count: i64) -> PackedVector2Array {
        column(self.rough_points(count).as_slice(), |point| Vector2::lower(*point))
    }

    /// The points that `sampling` asks for.
    #[func]
    fn points(&self, sampling: Option<Gd<BolideSampling>>) -> PackedVector3Array {
        or_report(|| {
            let (path, sampling, mut points) =
                (self.path()?, BolideSampling::read(sampling)?, Vec::with_capacity(1024));
            list!(&mut points, bolide_path_points(path.raw, &sampling))?;
            Ok(column(&points, |point| point.show()))
        })
    }

    /// The point at each distance. `wrap` is one of the `WRAP_` constants.
    #[func]
    fn points_at(&self, distances: PackedFloat64Array, #[opt(default = 0)] wrap: i64) -> PackedVector3Array {
        points(distances.len() as i64, |points, count| {
            let (path, wrap) = (self.path()?, u32::take("wrap", wrap)?);
            call!(bolide_path_points_at(path.raw, wrap, distances.as_slice().as_ptr(), count, points))
        })
    }

    /// The place at a distance, with -z along the path and +y along its normal.
    #[func]
    fn transform_at(&self, distance: f64, #[opt(default = 0)] wrap: i64) -> Transform3D {
        or_report(|| {
            let frame = frame_at(self.path()?, distance, wrap)?;
            Ok(Transform3D::new(looking(frame.tangent.show(), frame.normal.show()), frame.position.show()))
        })
    }

    /// `count` frames at equal distances. The dictionary has the packed arrays `positions`, `tangents`, `normals`,
    /// `curvatures`, `distances` and `rotations`. A rotation has the parts of the quaternion that turns -z to the
    /// tangent and +y to the normal.
    #[func]
    fn even_frames(&self, count: i64) -> VarDictionary {
        or_report(|| {
            let count = self::count("count", count)?;
            let mut frames = zeroed(count as usize)?;
            call!(bolide_path_even_frames(self.path()?.raw, frames.as_mut_ptr(), count))?;
            frame_columns(&frames)
        })
    }

    /// Like `even_frames`, at the points that `sampling` asks for.
    #[func]
    fn frames(&self, sampling: Option<Gd<BolideSampling>>) -> VarDictionary {
        or_report(|| {
            let (path, sampling, mut frames) =
                (self.path()?, BolideSampling::read(sampling)?, Vec::with_capacity(1024));
            list!(&mut frames, bolide_path_frames(path.raw, &sampling))?;
            frame_columns(&frames)
        })
    }

    /// The path's nearest point: its `position`, its `distance` along the path, and its `gap` to `point`.
    #[func]
    fn nearest(&self, point: Vector3) -> VarDictionary {
        or_report(|| Ok(get!(bolide_path_nearest(self.path()?.raw, &vec3(point)))?.record()))
    }

    /// Like `nearest`, between two distances. Search a little way round a car's last distance, so that it keeps its place
    /// where the track crosses itself. On a closed path, the distances wrap.
    #[func]
    fn nearest_between(&self, point: Vector3, start: f64, end: f64) -> VarDictionary {
        or_report(|| {
            Ok(get!(bolide_path_nearest_between(self.path()?.raw, &vec3(point), start, end))?.record())
        })
    }

    /// Like `nearest`, for a ray, as when picking with the mouse. `ray_distance` is how far along the ray it is.
    #[func]
    fn nearest_to_ray(&self, origin: Vector3, direction: Vector3) -> VarDictionary {
        or_report(|| {
            Ok(get!(bolide_path_nearest_to_ray(self.path()?.raw, &vec3(origin), &vec3(direction)))?.record())
        })
    }

    /// A flat ribbon. `style` may be null.
    #[func]
    fn ribbon(
        &self,
        sampling: Option<Gd<BolideSampling>>,
        style: Option<Gd<BolideSweepStyle>>,
    ) -> Gd<BolideMesh> {
        self.sweep(Shape::Ribbon, sampling, style)
    }

    /// Like `ribbon`, for a watertight tube.
    #[func]
    fn tube(
        &self,
        sampling: Option<Gd<BolideSampling>>,
        style: Option<Gd<BolideSweepStyle>>,
    ) -> Gd<BolideMesh> {
        self.sweep(Shape::Tube, sampling, style)
    }

    /// Like `tube`, with your own profile of up to 256 points. Looking along the path, +x is right and +y is up.
    #[func]
    fn extrusion(
        &self,
        profile: PackedVector2Array,
        sampling: Option<Gd<BolideSampling>>,
        style: Option<Gd<BolideSweepStyle>>,
    ) -> Gd<BolideMesh> {
        self.sweep(Shape::Profile(profile.as_slice()), sampling, style)
    }

    /// Copies of your own piece along the path, with no gaps. `arrays` is as from [method Mesh.surface_get_arrays], for
    /// triangles. `style` may be null.
    #[func]
    fn bend(
        &self,
        arrays: VarArray,
        style: Option<Gd<BolideBendStyle>>,
        #[opt(default = 0.0)] start: f64,
        #[opt(default = FAR)] end: f64,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let bend = c::BolideBend { start, end, ..BolideBendStyle::read(style.as_ref())? };
            Piece::of(&arrays)?.bend(self.path()?, &bend, (0, 0))
        })
    }
}

impl BolidePath {
    pub fn of(path: Result<Handle<c::BolidePath>>) -> Gd<Self> {
        Gd::from_object(Self { path: or_report(|| path.map(Some)) })
    }

    /// The path, which may have no points yet.
    fn started(&mut self) -> Result<&Handle<c::BolidePath>> {
        let path = self.path.take().map_or_else(new_path, Ok)?;
        Ok(self.path.insert(path))
    }

    pub fn path(&self) -> Result<&Handle<c::BolidePath>> {
        self.path.as_ref().ok_or_else(|| Failure::new("the path is empty"))
    }

    fn sweep(
        &self,
        shape: Shape,
        sampling: Option<Gd<BolideSampling>>,
        style: Option<Gd<BolideSweepStyle>>,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let (path, sampling) = (self.path()?, BolideSampling::read(sampling)?);
            BolideSweepStyle::read(style.as_ref())?.mesh(path, shape, &sampling, (0, 0))
        })
    }
}

pub fn new_path() -> Result<Handle<c::BolidePath>> {
    handle!(bolide_path_new(), bolide_path_free)
}

pub fn copy(source: &Handle<c::BolidePath>) -> Result<Handle<c::BolidePath>> {
    let path = new_path()?;
    call!(bolide_path_copy(path.raw, source.raw)).map(|()| path)
}

pub fn info(path: &Handle<c::BolidePath>) -> Result<c::BolidePathInfo> {
    get!(bolide_path_info(path.raw))
}

fn flags(closed: bool) -> u32 {
    if closed { c::BOLIDE_PATH_CLOSED } else { 0 }
}

pub fn set_up(path: &Handle<c::BolidePath>, up: Vector3, upright: bool) -> Result {
    let mode = if upright { c::BOLIDE_FRAMES_UPRIGHT } else { c::BOLIDE_FRAMES_LEAST_TWIST };
    call!(bolide_path_set_frame_mode(path.raw, mode, &vec3(up)))
}

pub fn frame_at(path: &Handle<c::BolidePath>, distance: f64, wrap: i64) -> Result<c::BolideFrame> {
    get!(bolide_path_frames_at(path.raw, u32::take("wrap", wrap)?, &distance, 1))
}

fn frame_columns(frames: &[c::BolideFrame]) -> Result<VarDictionary> {
    let mut rotations = zeroed::<c::BolideQuat>(frames.len())?;
    call!(bolide_frame_rotations(frames.as_ptr(), frames.len() as u32, rotations.as_mut_ptr()))?;
    Ok(vdict! {
        "positions": column(frames, |frame| frame.position.show()),
        "tangents": column(frames, |frame| frame.tangent.show()),
        "normals": column(frames, |frame| frame.normal.show()),
        "curvatures": column(frames, |frame| frame.curvature),
        "distances": column(frames, |frame| frame.distance),
        // The library's forward is +z, so this adds half a turn about y.
        "rotations": column(&rotations, |q| Vector4::new(-q.z, q.w, q.x, -q.y)),
    })
}
