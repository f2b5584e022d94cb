//! Lanes, crossings and places beside a path. The library's side is to the left in Godot, so it changes its sign here.

use super::*;

record!(c::BolideCrossing {
    position: Vector3 = position,
    height: f32 = height,
    distance: f64 = distance,
    other_distance: f64 = other_distance,
});

#[godot_api(secondary)]
impl BolidePath {
    /// A lane beside the path, with its own length and no loops in tight bends. It is empty if nothing is left, as inside a
    /// small circle. `join` and `miter_limit` are as in [BolideSweepStyle].
    #[func]
    fn offset(
        &self,
        side: f32,
        #[opt(default = 0.0)] height: f32,
        #[opt(default = 0.01)] tolerance: f32,
        #[opt(default = 0)] join: i64,
        #[opt(default = 4.0)] miter_limit: f32,
        #[opt(default = 0.0)] start: f64,
        #[opt(default = FAR)] end: f64,
    ) -> Gd<Self> {
        let path = or_report(|| {
            let (plain, join) = (init!(bolide_offset_init())?, u32::take("join", join)?);
            lane(
                self.path()?,
                c::BolideOffset { side, height, tolerance, join, miter_limit, start, end, ..plain },
            )
        });
        Gd::from_object(Self { path })
    }

    /// The point at a distance along the path, and beside it. Past the ends of an open path, it runs straight on.
    #[func]
    fn to_world(&self, distance: f64, side: f32, #[opt(default = 0.0)] height: f32) -> Vector3 {
        let place = c::BolidePathPoint { distance, side: -side, height };
        or_report(|| get!(bolide_path_to_world(self.path()?.raw, &place, 1)).map(Mirror::show))
    }

    /// The inverse of `to_world`: a point's `distance`, `side` and `height`. It looks between two distances, as
    /// `nearest_between` does.
    #[func]
    #[expect(clippy::wrong_self_convention, reason = "it has the library's name")]
    fn from_world(
        &self,
        point: Vector3,
        #[opt(default = 0.0)] start: f64,
        #[opt(default = FAR)] end: f64,
    ) -> VarDictionary {
        or_report(|| {
            let place: c::BolidePathPoint =
                get!(bolide_path_from_world(self.path()?.raw, &vec3(point), start, end))?;
            Ok(vdict! { "distance": place.distance, "side": -place.side, "height": place.height })
        })
    }

    /// Where it crosses `other`, or itself if that is null, as seen from `up`. Each has the `position` and the `distance` on
    /// this path, the `other_distance`, and the `height` of the other path above this one. In 2D, `up` is `Vector3.BACK`.
    #[func]
    fn crossings(
        &self,
        other: Option<Gd<Self>>,
        #[opt(default = Vector3::UP)] up: Vector3,
    ) -> Array<VarDictionary> {
        or_report(|| {
            let (path, other) = (self.path()?, other.as_ref().map(Gd::bind));
            let other = other.as_ref().map_or(Ok(path), |other| other.path())?;
            let mut crossings = Vec::with_capacity(64);
            list!(&mut crossings, bolide_path_crossings(path.raw, other.raw, &vec3(up)))?;
            Ok(crossings.iter().map(Record::record).collect())
        })
    }

    /// The distances at which it passes through a plane, in order.
    #[func]
    fn plane_crossings(&self, point: Vector3, normal: Vector3) -> PackedFloat64Array {
        or_report(|| {
            let (path, mut distances) = (self.path()?, Vec::with_capacity(64));
            list!(&mut distances, bolide_path_plane_crossings(path.raw, &vec3(point), &vec3(normal)))?;
            Ok(distances.into())
        })
    }
}

/// `offset` has its side to the right. None if nothing is left of the lane.
pub fn lane(path: &Handle<c::BolidePath>, offset: c::BolideOffset) -> Result<Option<Handle<c::BolidePath>>> {
    let (lane, offset) = (new_path()?, c::BolideOffset { side: -offset.side, ..offset });
    found(call!(bolide_path_offset(path.raw, &offset, lane.raw)).map(|()| lane))
}
