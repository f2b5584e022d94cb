//! The turn that brings the normal to the knots' own up vectors. It is spread from one such knot to the next.

use super::places::Place;
use super::{Frame, Path};
use glam::{DVec3, Vec3};
use std::f64::consts::TAU;

#[derive(Clone, Copy)]
pub struct Lean {
    knot: usize,
    /// Before the knot and after it. They differ at a corner.
    angles: [f64; 2],
}

impl Frame {
    /// The roll that brings the normal nearest to a direction. `None` if that lies along the tangent.
    pub(super) fn roll_towards(&self, up: DVec3) -> Option<f64> {
        let (sin, cos) = (up.dot(self.tangent.cross(self.normal)), up.dot(self.normal));
        (sin * sin + cos * cos > 1e-10 * up.length_squared()).then(|| libm::atan2(sin, cos))
    }
}

/// The angle that points the same way and is nearest to `near`.
pub fn unwound(angle: f64, near: f64) -> f64 {
    near + libm::remainder(angle - near, TAU)
}

impl Path {
    fn find_leans(&self, leans: &mut Vec<Lean>) {
        leans.clear();
        let count = self.segments.len();
        for (knot, up) in
            self.knots.iter().map(|knot| knot.data.up).enumerate().filter(|it| it.1 != Vec3::ZERO)
        {
            let before = if self.closed { Some((knot + count - 1) % count) } else { knot.checked_sub(1) };
            let [arriving, leaving] =
                [(before, 1), ((knot < count).then_some(knot), 0)].map(|(segment, end)| {
                    let segment = segment.filter(|&segment| self.segments[segment].length > 0.0)?;
                    let mut frame = [Frame { distance: self.starts[segment + end], ..Frame::default() }];
                    self.complete(&mut frame, &[Place { segment, t: end as f64 }], false);
                    frame[0].roll_towards(up.as_dvec3())
                });
            if let (Some(arriving), Some(leaving)) = (arriving.or(leaving), leaving.or(arriving)) {
                let arriving = unwound(arriving, leans.last().map_or(0.0, |last| last.angles[1]));
                leans.push(Lean { knot, angles: [arriving, unwound(leaving, arriving)] });
            }
        }
    }

    /// The turn at a distance, and its rate.
    #[inline]
    pub(super) fn lean(&self, segment: usize, distance: f64) -> [f64; 2] {
        if self.has_ups { self.lean_between_ups(segment, distance) } else { [0.0; 2] }
    }

    fn lean_between_ups(&self, segment: usize, distance: f64) -> [f64; 2] {
        let leans = self.leans.get(|leans| self.find_leans(leans));
        let (Some(first), Some(last)) = (leans.first(), leans.last()) else { return [0.0; 2] };
        let next = leans.partition_point(|lean| lean.knot <= segment);
        let at = |lean: &Lean, side: usize, laps: f64| {
            (self.starts[lean.knot] + laps * self.length(), lean.angles[side])
        };
        let (from, to) = match (next.checked_sub(1), leans.get(next)) {
            (Some(before), Some(after)) => (at(&leans[before], 1, 0.0), at(after, 0, 0.0)),
            (None, _) if self.closed => (at(last, 1, -1.0), at(first, 0, 0.0)),
            _ if self.closed => (at(last, 1, 0.0), at(first, 0, 1.0)),
            (None, _) => return [first.angles[0], 0.0],
            _ => return [last.angles[1], 0.0],
        };
        let (span, turn) = ((to.0 - from.0).max(f64::MIN_POSITIVE), unwound(to.1, from.1) - from.1);
        let s = ((distance - from.0) / span).clamp(0.0, 1.0);
        let [share, rate] =
            if self.framing.smooth_roll { [s * s * (3.0 - 2.0 * s), 6.0 * s * (1.0 - s)] } else { [s, 1.0] };
        [from.1 + turn * share, turn * rate / span]
    }
}
