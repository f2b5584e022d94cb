//! Edits that keep a path's shape and frames, as far as they can. A call that fails has changed nothing.

use super::leans::unwound;
use super::{Framing, Handles, Knot, Node, Path, Spot, Stretch};
use crate::check;
use crate::curve::Cubic;
use crate::curve::fit::{Fit, find_corners, merged_handles};
use crate::error::{Result, fail};
use crate::memory::{collect, reserve};
use glam::{DAffine3, DVec3, Vec3};

impl Path {
    /// The spot at which a part starts (1) or ends (0). Within rounding of a knot, it is that knot: a shorter segment
    /// would have any direction once its knots were stored as floats.
    fn cut_at(&self, distance: f64, side: usize) -> Spot {
        let spot = self.spot(distance);
        let size = self.segments[self.in_lap(spot.segment).0].cubic.position(spot.t).abs().max_element();
        let near = (5e-7 * size).clamp(1e-9 * self.length(), 1e-4 * self.length());
        let beside = self.spot(if side == 1 { distance + near } else { distance - near });
        let mut knots = [1 - side, side].into_iter().map(|end| self.spot_in(beside.segment, end as f64));
        knots.find(|knot| (knot.distance - distance).abs() <= 2.0 * near).unwrap_or(spot)
    }

    /// Splits a segment in the chain of the whole path.
    fn insert_node(&self, chain: &mut Vec<Node>, spot: &Spot) {
        let index = spot.segment as usize + 1;
        let [before, after] = self.segments[index - 1].cubic.split(spot.t);
        chain[index - 1].knot.handle_out = before.legs()[0];
        if let Some(next) = chain.get_mut(index) {
            next.knot.handle_in = -after.legs()[2];
        }
        chain.insert(index, self.node_at(spot));
    }

    /// `distance` is on the path. Returns the new knot's index.
    pub fn insert_knot(&mut self, distance: f64) -> Result<usize> {
        let spot = Some(self.cut_at(distance, 1)).filter(|spot| spot.distance < self.length());
        let spot = spot.unwrap_or(self.spot_in(self.last as i64, 1.0));
        self.edit(|path, chain| {
            path.read_whole(chain)?;
            path.insert_node(chain, &spot);
            Ok((path.closed, path.framing_as_chain()))
        })?;
        Ok(spot.segment as usize + 1)
    }

    pub fn remove_knot(&mut self, index: usize) -> Result {
        let (count, least) = (self.knots.len(), if self.closed && !self.single_bezier { 1 } else { 2 });
        if count <= least {
            return fail!(Invalid, "path has only {count} knots; it must keep {least}");
        }
        if self.single_bezier {
            let knots = collect((0..count).filter(|&it| it != index).map(|it| self.knots[it]))?;
            return self.replace(self.closed, true, knots.into_iter());
        }
        self.edit(|path, chain| {
            // A closed path that loses its first knot starts at the next.
            let turned = usize::from(path.closed && index == 0);
            let last = (path.segments.len() + turned) as i64 - 1;
            path.read_chain([path.spot_in(turned as i64, 0.0), path.spot_in(last, 1.0)], chain)?;
            let at = if turned == 1 { count - 1 } else { index };
            let removed = chain.remove(at).knot;
            if at > 0 && at < chain.len() {
                let [before, after] = [at - 1, at].map(|it| chain[it].knot);
                (chain[at - 1].knot.handle_out, chain[at].knot.handle_in) = bridge(&before, &removed, &after);
                chain[at - 1].forget(1);
                chain[at].forget(0);
            }
            Ok((path.closed, path.framing))
        })
    }

    /// Replaces the path with few segments that pass within `tolerance` of two or more points.
    pub fn fit(&mut self, is_closed: bool, given: &[Vec3], tolerance: f64) -> Result {
        let mut points = collect(given.iter().map(|point| point.as_dvec3()))?;
        points.dedup();
        if is_closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let corners = &find_corners(&mut points, is_closed, tolerance)?;
        let knots = Fit { points: &points, is_closed, tolerance, corners, follows_chords: false }.knots()?;
        self.edit(|path, chain| {
            *chain = collect(knots.iter().map(|&(knot, _)| Node::new(knot)))?;
            Ok((is_closed, path.framing))
        })
    }

    /// Makes this path a part of another or, with none, of itself.
    pub fn keep_part(&mut self, source: Option<&Self>, from: f64, to: f64) -> Result {
        self.edit(|own, chain| {
            let Stretch { path, from, to, .. } = source.unwrap_or(own).stretch(from, to);
            let (start, end) = (path.cut_at(from, 1), path.cut_at(to, 0));
            let is_empty = (end.segment, end.t) < (start.segment, start.t);
            path.read_chain([start, if is_empty { start } else { end }], chain)?;
            Ok((false, path.framing_as_chain()))
        })
    }

    /// This path keeps the part before `distance`, which is on it.
    pub fn split(&mut self, distance: f64, rest: &mut Self) -> Result {
        // With this room, the second step can't fail after the first has been made.
        self.reserve(self.segments.len() + 1, self.segments.len())?;
        reserve(&mut self.chain, self.segments.len() + 3)?;
        reserve(self.leans.invalidate(), if self.has_ups { self.segments.len() + 1 } else { 0 })?;
        rest.keep_part(Some(self), distance, self.length())?;
        self.keep_part(None, 0.0, distance)
    }

    /// Ends that don't meet get a segment between them.
    pub fn join(&mut self, other: &Self) -> Result {
        if self.closed || other.closed {
            return fail!(
                Invalid,
                "{} is closed, so it has no end to join",
                if self.closed { "path" } else { "other" }
            );
        }
        self.edit(|path, chain| {
            path.read_whole(chain)?;
            let seam = chain.len();
            other.read_whole(chain)?;
            let (end, start) = (chain[seam - 1], chain[seam]);
            let gap = start.knot.position - end.knot.position;
            let meets =
                gap.length() <= 1e-6 * (path.length() + other.length()) + 2e-7 * end.knot.position.length();
            let roll = if meets { end.knot.roll } else { unwound(start.knot.roll, end.knot.roll) };
            chain[seam..].iter_mut().for_each(|node| node.knot.roll += roll - start.knot.roll);
            if meets {
                let handles =
                    if end.knot.handles == start.knot.handles { end.knot.handles } else { Handles::Aligned };
                chain[seam - 1].knot = Knot { handle_out: start.knot.handle_out, handles, ..end.knot };
                chain[seam - 1].normals[1] = start.normals[1].filter(|_| end.normals[0].is_none());
                (chain[seam - 1].angles[1], chain[seam - 1].rate) =
                    (start.angles[1], start.rate.or(end.rate));
                chain.remove(seam);
            } else {
                let onward = |knot: &Knot, path: &Self, segment: usize, t: f64| match knot.handles {
                    _ if path.length() == 0.0 => gap / 3.0,
                    Handles::Linear => gap / 3.0,
                    _ => path.segments[segment].cubic.tangent(t) * (gap.length() / 3.0),
                };
                chain[seam - 1].knot.handle_out = onward(&end.knot, path, path.last, 1.0);
                chain[seam].knot.handle_in = -onward(&start.knot, other, other.segment_at(0.0, 0), 0.0);
                chain[seam - 1].forget(1);
                chain[seam].forget(0);
            }
            Ok((false, path.framing))
        })
    }

    /// A closed path keeps its first knot.
    pub fn reverse(&mut self) -> Result {
        let turn_round = |knot: &mut Knot| {
            (knot.handle_in, knot.handle_out, knot.roll) = (knot.handle_out, knot.handle_in, 0.0 - knot.roll);
        };
        if self.single_bezier {
            return self.edit_controls(
                self.framing,
                1.0,
                |normal| normal,
                |knots, closed| {
                    knots[usize::from(closed)..].reverse();
                    knots.iter_mut().for_each(turn_round);
                },
            );
        }
        self.edit(|path, chain| {
            path.read_whole(chain)?;
            // The first segment will close the path, and such a segment can't roll by more than half a turn.
            let (first, turn) =
                (&path.segments[0], (path.segments[0].roll[1] - path.segments[0].roll[0]).abs());
            if path.closed && turn > 3.1 && first.length > 0.0 {
                path.insert_node(chain, &path.spot(first.length / turn));
            }
            chain.reverse();
            for Node { knot, normals, angles, .. } in chain {
                turn_round(knot);
                normals.reverse();
                *angles = [angles[1], angles[0]].map(|angle| Some(-angle?));
            }
            Ok((path.closed, path.framing))
        })
    }

    /// The frames go with the path, and so does its up.
    pub fn transform(&mut self, transform: &DAffine3) -> Result {
        let (linear, mirror) =
            (transform.matrix3, if transform.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 });
        let framing =
            Framing { up: (linear * self.framing.up).normalize_or(self.framing.up), ..self.framing };
        for knot in &self.knots {
            for point in
                [transform.transform_point3(knot.position), linear * knot.handle_in, linear * knot.handle_out]
            {
                check::vector("a point of the path, after scale, rotation and position,", point.as_vec3())?;
            }
        }
        let carry = |knot: &mut Knot| {
            let along = (knot.handle_out - knot.handle_in).normalize_or(DVec3::X);
            let slower = (mirror / (linear * along).length()).clamp(-1e30, 1e30);
            knot.data.roll_rate =
                knot.data.roll_rate.map(|rate| (f64::from(rate) * slower).clamp(-1e30, 1e30) as f32);
            knot.data.up = (linear * knot.data.up.as_dvec3()).normalize_or_zero().as_vec3();
            (knot.handle_in, knot.handle_out) = (linear * knot.handle_in, linear * knot.handle_out);
            (knot.position, knot.roll) =
                (transform.transform_point3(knot.position), knot.roll * mirror + 0.0);
        };
        if self.single_bezier {
            return self.edit_controls(
                framing,
                0.0,
                |normal| linear * normal,
                |knots, _| knots.iter_mut().for_each(carry),
            );
        }
        self.edit(|path, chain| {
            path.read_whole(chain)?;
            for node in chain {
                carry(&mut node.knot);
                (node.normals, node.rate) = (node.normals.map(|normal| Some(linear * normal?)), None);
                node.angles = node.angles.map(|angle| Some(angle? * mirror));
            }
            Ok((path.closed, framing))
        })
    }

    /// Edits the control points of a single Bézier curve. Its new start gets the normal that was a `share` of the way along.
    fn edit_controls(
        &mut self,
        framing: Framing,
        share: f64,
        carry: impl Fn(DVec3) -> DVec3,
        change: impl FnOnce(&mut [Knot], bool),
    ) -> Result {
        let mut knots = collect(self.knots.iter().copied())?;
        change(&mut knots, self.closed);
        let wanted = carry(
            self.frames([(share * self.length()).next_down().max(0.0)].into_iter())
                .next()
                .unwrap_or_default()
                .normal,
        );
        self.replace(self.closed, true, knots.into_iter())?;
        self.set_framing(framing);
        let first = self.frames([0.0].into_iter()).next().unwrap_or_default();
        if let Some(roll) = first.roll_towards(wanted).filter(|roll| roll.abs() > 2e-5 && !framing.upright) {
            self.knots.iter_mut().for_each(|knot| knot.roll += roll);
            self.rebuild();
        }
        Ok(())
    }
}

/// The handles of one segment that stands in for two. A line between corners stays a line.
fn bridge(before: &Knot, removed: &Knot, after: &Knot) -> (DVec3, DVec3) {
    if before.handles == Handles::Linear && after.handles == Handles::Linear {
        let third = (after.position - before.position) / 3.0;
        return (third, -third);
    }
    let cubic = |from: &Knot, to: &Knot| {
        Cubic([from.position, from.position + from.handle_out, to.position + to.handle_in, to.position])
    };
    merged_handles([cubic(before, removed), cubic(removed, after)])
}
