//! Frames at distances along a path. Each depends on its distance alone.

use super::places::{BATCH, Place};
use super::turns::Turns;
use super::{Path, Wrap, twist};
use crate::curve::arc_length::Velocity;
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use glam::{DMat3, DQuat, DVec2, DVec3, Quat, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub position: DVec3,
    pub tangent: DVec3,
    pub normal: DVec3,
    pub curvature: f64,
    pub distance: f64,
    /// The knots' roll, which the normal includes.
    pub roll: f64,
}

impl Frame {
    /// The rotation that turns +z to `forward`, which has length 1, and +y as near to `up` as it can. `None` if
    /// the two are parallel.
    pub fn look_rotation(forward: DVec3, up: DVec3) -> Option<Quat> {
        let side = up.cross(forward).try_normalize()?;
        Some(DQuat::from_mat3(&DMat3::from_cols(side, forward.cross(side), forward)).as_quat())
    }
}

impl Path {
    /// The frames at distances on the path. On a closed path, that at its length is that at 0.
    pub fn frames(&self, mut distances: impl Iterator<Item = f64>) -> impl Iterator<Item = Frame> {
        let (mut frames, mut places) = ([Frame::default(); LANES], [Place::default(); BATCH]);
        let mut ready = 0..0;
        std::iter::from_fn(move || {
            if ready.is_empty() {
                let filled =
                    frames.iter_mut().zip(&mut distances).map(|(frame, distance)| frame.distance = distance);
                ready = 0..filled.count();
                self.complete_from_distances(&mut frames[ready.clone()], &mut places);
            }
            ready.next().map(|index| frames[index])
        })
    }

    /// The frames of followers that may have gone past the ends. On the way back, the tangent is reversed.
    pub fn follow(&self, wrap: Wrap, distances: &[f64]) -> impl Iterator<Item = Frame> {
        let frames = self.frames(distances.iter().map(move |&distance| self.wrap(wrap, distance).0));
        frames.zip(distances).map(move |(frame, &distance)| {
            let returning = wrap == Wrap::PingPong && self.wrap(wrap, distance).1;
            if returning { Frame { tangent: -frame.tangent, ..frame } } else { frame }
        })
    }

    fn complete_from_distances(&self, frames: &mut [Frame], places: &mut [Place; BATCH]) {
        if frames.is_empty() {
            return;
        }
        let (mut given, mut distances) = ([0.0; LANES], [0.0; LANES]);
        for (lane, frame) in frames.iter_mut().enumerate() {
            given[lane] = frame.distance;
            distances[lane] =
                if self.closed && frame.distance >= self.length() { 0.0 } else { frame.distance };
            frame.distance = distances[lane];
        }
        self.find_places(&distances[..frames.len()], places[LANES - 1].segment, places);
        self.complete(frames, places, true);
        frames.iter_mut().zip(given).for_each(|(frame, distance)| frame.distance = distance);
    }

    pub(super) fn turns(&self) -> &Turns {
        self.turns.get(|turns| turns.refresh(&self.segments, self.closed, self.framing.up.as_vec3()))
    }

    /// Completes up to eight frames from their distances and places. Unless `with_roll`, the knots don't turn them.
    pub(super) fn complete(&self, frames: &mut [Frame], places: &[Place], with_roll: bool) {
        for (frame, &Place { segment, t }) in frames.iter_mut().zip(places) {
            let segment = &self.segments[segment];
            (frame.position, frame.tangent) = (segment.cubic.position(t), segment.cubic.tangent(t));
            frame.curvature = if segment.straight { 0.0 } else { segment.cubic.curvature(t) };
        }
        // Upright frames don't need the twist, which an edit changes all along the path.
        let (carried, turns, closing_roll) =
            if frames.iter().all(|frame| self.upright_side(frame.tangent).is_some()) {
                ([Vec3::X; LANES], [DVec2::X; LANES], 0.0)
            } else {
                self.least_twist(frames, places)
            };
        for (lane, frame) in frames.iter_mut().enumerate() {
            let least_twist = (carried[lane].as_dvec3(), turns[lane], closing_roll);
            let (segment, mut lean) = (places[lane].segment, 0.0);
            if with_roll {
                (frame.roll, lean) =
                    (self.roll(segment, frame.distance)[0], self.lean(segment, frame.distance)[0]);
            }
            frame.normal = self.normal(frame.roll + lean, frame.distance, frame.tangent, least_twist);
        }
    }

    /// Going straight up or down, nothing is upright, and the least-twist normal stands in.
    #[inline]
    fn upright_side(&self, tangent: DVec3) -> Option<DVec3> {
        self.framing
            .upright
            .then(|| self.framing.up.cross(tangent))
            .filter(|side| side.length_squared() > 1e-12)
    }

    /// What [`Self::normal`] needs for each frame, from its tangent and its place.
    #[inline]
    fn least_twist(&self, frames: &[Frame], places: &[Place]) -> ([Vec3; LANES], [DVec2; LANES], f64) {
        let path_turns = self.turns();

        // Each normal is carried from the last step that its segment stored.
        let (mut terms, mut tangents) = ([[Vec3::X; LANES]; 3], [Vec3::X; LANES]);
        let (mut spans, mut turns) = ([[0.0; LANES]; 2], [DVec2::X; LANES]);
        for (lane, (frame, &Place { segment: index, t })) in frames.iter().zip(places).enumerate() {
            let segment = &self.segments[index];
            let ([a, b, c], (from, turn)) = (segment.unit.terms, path_turns.twists[index].before(t));
            (terms[0][lane], terms[1][lane], terms[2][lane]) = (a, b * 2.0, c * 3.0);
            (spans[0][lane], spans[1][lane], tangents[lane]) = (from, t as f32, frame.tangent.as_vec3());
            turns[lane] = turn.rotate(path_turns.links[index].turn);
        }
        let carried: [Vec3; LANES] = with_simd!(simd => {
            let [a, b, c] = &terms;
            let velocity = Velocity([Lanes3::from_array(simd, a), Lanes3::from_array(simd, b), Lanes3::from_array(simd, c)]);
            let span = [f32x8::load_array(simd, spans[0]), f32x8::load_array(simd, spans[1])];
            let carried = twist::carry(&velocity, span, Lanes3::from_array(simd, &tangents), self.framing.up.as_vec3()).1;
            std::array::from_fn(|lane| carried.lane(lane))
        });
        (carried, turns, path_turns.closing_roll)
    }

    /// `carried`, turned by `turn` and by its share of `closing_roll`, is the least-twist normal.
    fn normal(
        &self,
        roll: f64,
        distance: f64,
        tangent: DVec3,
        (carried, turn, closing_roll): (DVec3, DVec2, f64),
    ) -> DVec3 {
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let (side, turn, roll) = if let Some(upright) = self.upright_side(tangent) {
            (upright, DVec2::X, roll)
        } else {
            (carried.cross(tangent), turn, roll + closing_roll * share(distance, self.length()))
        };
        let turn = if roll == 0.0 { turn } else { turn.rotate(DVec2::from_angle(roll)) };
        let normal = tangent.cross(side) * turn.x - side * turn.y;
        normal.try_normalize().unwrap_or_else(|| tangent.any_orthonormal_vector())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::curve::path::{Framing, Handles, Knot};

    /// One turn of (cos a, sin a, a / 2), whose curvature is 0.8 and whose torsion is 0.4.
    fn helix() -> Path {
        const STEP: f64 = std::f64::consts::TAU / 64.0;
        let knots = (0..65).map(|index| {
            let angle = f64::from(index) * STEP;
            let around = DVec2::from_angle(angle);
            let handle_out = around.perp().extend(0.5) * (STEP / 3.0);
            Knot { handle_out, ..Knot::at(around.extend(0.5 * angle), Handles::Mirrored) }
        });
        let mut path = Path::default();
        path.set_knots(false, knots).unwrap();
        path.finish();
        path
    }

    fn inward(frame: &Frame) -> DVec3 {
        -frame.position.with_z(0.0).normalize()
    }

    #[test]
    fn on_a_helix_the_least_twist_normal_falls_behind_by_the_torsion() {
        let mut path = helix();
        path.set_framing(Framing { up: DVec3::NEG_X, ..path.framing });
        for frame in path.frames((0..70).map(|step| f64::from(step) / 10.0)) {
            let wanted = DQuat::from_axis_angle(frame.tangent, -0.4 * frame.distance) * inward(&frame);
            assert!(
                frame.normal.distance(wanted) < 1e-4 && (frame.curvature - 0.8).abs() < 2e-3,
                "{frame:?}"
            );
        }
    }

    #[test]
    fn on_a_helix_the_upright_normal_is_the_binormal() {
        let mut path = helix();
        path.set_framing(Framing { up: DVec3::Z, upright: true, smooth_roll: false });
        for frame in path.frames((0..70).map(|step| f64::from(step) / 10.0)) {
            assert!(frame.normal.distance(frame.tangent.cross(inward(&frame))) < 1e-4, "{frame:?}");
        }
    }

    #[test]
    fn a_look_rotation_turns_z_forward_and_y_up() {
        let rotation = Frame::look_rotation(DVec3::X, DVec3::new(0.6, 0.0, 0.8)).unwrap();
        assert!(
            (rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6)
                && (rotation * Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6)
        );
        assert_eq!(Frame::look_rotation(DVec3::X, DVec3::NEG_X), None);
    }
}
