//! Where a path crosses a plane.

use super::Path;
use super::places::Place;
use crate::math::polynomial::roots;
use glam::DVec3;

impl Path {
    /// Calls `found` with each distance at which the path passes through a plane, or starts or ends on it, in order. A path
    /// that runs along the plane for a while crosses it where it leaves.
    pub fn cross_plane(&self, point: DVec3, normal: DVec3, mut found: impl FnMut(f64)) {
        let height = |position: DVec3| (position - point).dot(normal);
        // Each part of a segment that is off the plane: where it starts, and whether it is in front.
        let parts = |segment: usize| {
            let cubic = &self.segments[segment].cubic;
            let [a, b, c] = cubic.terms().map(|term| term.dot(normal));
            let (turns, count) = roots([height(cubic.0[0]), a, b, c]);
            let edge = move |index: usize| {
                if index > count { 1.0 } else { index.checked_sub(1).map_or(0.0, |it| turns[it]) }
            };
            (0..=count).filter_map(move |part| {
                let (from, to) = (edge(part), edge(part + 1));
                let middle = height(cubic.position(0.5 * (from + to)));
                (to - from > 1e-6 && middle != 0.0).then_some((Place { segment, t: from }, middle > 0.0))
            })
        };
        let count = self.segments.len();
        let Some((_, last_side)) = (0..count).rev().find_map(|segment| parts(segment).next_back()) else {
            return;
        };
        let mut side = self.closed.then_some(last_side);
        for (place, in_front) in (0..count).flat_map(parts) {
            if side
                .replace(in_front)
                .map_or(height(self.segments[0].cubic.0[0]) == 0.0, |before| before != in_front)
            {
                found(self.distance_to(place));
            }
        }
        if !self.closed && height(self.segments[count - 1].cubic.0[3]) == 0.0 {
            found(self.length());
        }
    }
}
