//! Editing and fitting paths.

use super::*;
use crate::support::convert::quat;

#[godot_api(secondary)]
impl BolidePath {
    /// Few smooth segments that pass within `tolerance` of each point, as of a recorded drive. Real corners are kept. Choose
    /// a tolerance a little above the points' noise.
    #[func]
    fn fit(points: PackedVector3Array, tolerance: f32, #[opt(default = false)] closed: bool) -> Gd<Self> {
        Self::of(fit(&points, tolerance, closed))
    }

    /// Like `fit`, in the plane z = 0, as for a mouse stroke. Its normals are +z.
    #[func]
    fn fit_2d(points: PackedVector2Array, tolerance: f32, #[opt(default = false)] closed: bool) -> Gd<Self> {
        let path = fit(&column(points.as_slice(), |point| point.lift()), tolerance, closed);
        Self::of(path.and_then(|path| set_up(&path, Vector3::BACK, true).map(|()| path)))
    }

    /// Another path that is the same, for example to undo an edit.
    #[func]
    fn duplicate(&self) -> Gd<Self> {
        Self::of(self.path().and_then(copy))
    }

    /// Adds a knot at a distance, and keeps the shape and the frames. It gives the knot's index, or -1 after bad input.
    #[func]
    fn insert_knot(&mut self, distance: f64) -> i64 {
        or_report(|| get!(bolide_path_insert_knot(self.path()?.raw, distance)).map(Some))
            .map_or(-1, i64::from)
    }

    /// Removes a knot, with the least change to the shape. Like the other edits, it gives false after bad input.
    #[func]
    fn remove_knot(&mut self, index: i64) -> bool {
        self.edit(|path| call!(bolide_path_remove_knot(path.raw, u32::take("index", index)?)))
    }

    /// Keeps only the part between two distances. The path is then open.
    #[func]
    fn trim(&mut self, start: f64, end: f64) -> bool {
        self.edit(|path| call!(bolide_path_trim(path.raw, start, end)))
    }

    /// Keeps the part before a distance, and gives the part after it. Both have the frames that the whole had.
    #[func]
    fn split(&mut self, distance: f64) -> Gd<Self> {
        Self::of(
            new_path().and_then(|rest| {
                call!(bolide_path_split(self.path()?.raw, distance, rest.raw)).map(|()| rest)
            }),
        )
    }

    /// Adds a copy of an open path to the end of this one. Ends that don't meet get a segment between them.
    #[func(gd_self)]
    fn join(mut this: Gd<Self>, other: Option<Gd<Self>>) -> bool {
        // The other path may be this one.
        let other = required("other", other).and_then(|other| copy(other.bind().path()?));
        this.bind_mut().edit(|path| {
            let other = other?;
            call!(bolide_path_join(path.raw, other.raw))
        })
    }

    /// Makes it run the other way, with the same normals.
    #[func]
    fn reverse(&mut self) -> bool {
        self.edit(|path| call!(bolide_path_reverse(path.raw)))
    }

    /// Scales it about the origin, then rotates it, then moves it. A negative scale mirrors it.
    #[func]
    fn transform(&mut self, position: Vector3, rotation: Quaternion, scale: Vector3) -> bool {
        self.edit(|path| {
            call!(bolide_path_transform(path.raw, &vec3(position), &quat(rotation), &vec3(scale)))
        })
    }

    /// Adds points to the end of an open or an empty path, as for a trail. Only the end is measured again.
    #[func]
    fn append(&mut self, points: PackedVector3Array, #[opt(default = true)] smooth: bool) -> bool {
        or_report(|| {
            let handles = if smooth { c::BOLIDE_HANDLES_AUTOMATIC } else { c::BOLIDE_HANDLES_LINEAR };
            let count = count("the number of points", points.len())?;
            call!(bolide_path_append(self.started()?.raw, handles, lend(&points), count)).map(|()| true)
        })
    }

    /// Removes every point. It keeps its up and its kind of roll.
    #[func]
    fn clear(&mut self) {
        or_report(|| call!(bolide_path_clear(self.started()?.raw)));
    }
}

impl BolidePath {
    pub(super) fn edit(&mut self, change: impl FnOnce(&Handle<c::BolidePath>) -> Result) -> bool {
        or_report(|| change(self.path()?).map(|()| true))
    }
}

fn fit(points: &PackedVector3Array, tolerance: f32, closed: bool) -> Result<Handle<c::BolidePath>> {
    let (path, count) = (new_path()?, count("the number of points", points.len())?);
    call!(bolide_path_fit(path.raw, flags(closed), lend(points), count, tolerance)).map(|()| path)
}
