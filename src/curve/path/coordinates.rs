//! Points by their distance along a path, and their place beside it.

use super::{Path, Stretch, Wrap};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Coordinates {
    /// Past the end of an open path, it runs on along the tangent.
    pub distance: f64,
    /// Along normal × tangent, and along the normal.
    pub side: f64,
    pub height: f64,
}

impl Path {
    pub fn to_world(&self, all: impl Iterator<Item = Coordinates> + Clone) -> impl Iterator<Item = DVec3> {
        let wrap = if self.closed { Wrap::Loop } else { Wrap::Clamp };
        let frames = self.frames(all.clone().map(move |it| self.wrap(wrap, it.distance).0));
        frames.zip(all).map(|(frame, Coordinates { distance, side, height })| {
            let beyond = if self.closed { 0.0 } else { distance - frame.distance };
            frame.position
                + frame.tangent * beyond
                + frame.normal.cross(frame.tangent) * side
                + frame.normal * height
        })
    }
}

impl Stretch<'_> {
    pub fn coordinates(&self, point: DVec3) -> Coordinates {
        let (path, nearest) = (self.path, self.nearest(point));
        // At a corner, the point is beside neither leg. The mean of their frames tells its side.
        let near = 1e-9 * path.length();
        let wrap = if path.closed { Wrap::Loop } else { Wrap::Clamp };
        let mut frames =
            path.frames([-near, near].map(|by| path.wrap(wrap, nearest.distance + by).0).into_iter());
        let [before, after] = [(); 2].map(|()| frames.next().unwrap_or_default());
        let normal = (before.normal + after.normal).normalize_or(after.normal);
        let tangent = (before.tangent + after.tangent).normalize_or(after.tangent);
        let (offset, side) = (point - nearest.position, normal.cross(tangent));
        let (along, height) = (offset.dot(tangent), offset.dot(normal));
        if before.tangent.dot(after.tangent) < 1.0 - 1e-6 {
            let side = offset.reject_from_normalized(normal).length().copysign(offset.dot(side));
            return Coordinates { distance: nearest.distance, side, height };
        }
        let is_past =
            if along < 0.0 { nearest.distance <= near } else { nearest.distance >= path.length() - near };
        let distance = nearest.distance + if is_past && !path.closed { along } else { 0.0 };
        Coordinates { distance, side: offset.dot(side), height }
    }
}
