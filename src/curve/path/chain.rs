//! A path as a row of knots that can be cut and spliced, and the way back to a path with the same shape and frames.
//!
//! An edit changes what automatic handles, least-twist normals and smooth roll would give. So each knot brings what it had.
//! A rule that no longer gives that is replaced by the values themselves, and the normals are put back by roll.

use super::leans::unwound;
use super::places::Place;
use super::{Frame, Framing, Handles, Knot, MAX_KNOTS, Path, Spot};
use crate::check;
use crate::error::Result;
use crate::memory::reserve;
use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub knot: Knot,
    /// The normals to keep, before the knot and after it.
    pub normals: [Option<DVec3>; 2],
    /// The part of their angles that is not the knots' roll. It tells how many whole turns a segment makes.
    pub angles: [Option<f64>; 2],
    /// With smooth roll, how fast the normal turns here.
    pub rate: Option<f64>,
}

impl Node {
    pub fn new(knot: Knot) -> Self {
        Self { knot, normals: [None; 2], angles: [None; 2], rate: None }
    }

    /// The segment on that side is new.
    pub fn forget(&mut self, side: usize) {
        (self.normals[side], self.angles[side]) = (None, None);
    }
}

impl Path {
    fn frame_at(&self, place: Place, distance: f64) -> Frame {
        let mut frame = [Frame { distance, ..Frame::default() }];
        self.complete(&mut frame, &[place], true);
        frame[0]
    }

    /// The part of the normal's angle that is not the knots' roll, and its rate.
    fn other_turn(&self, segment: usize, distance: f64) -> [f64; 2] {
        let closing = if self.framing.upright { 0.0 } else { self.turns().closing_roll / self.length() };
        let [lean, rate] = self.lean(segment, distance);
        [closing * distance + lean, closing + rate]
    }

    /// A single Bézier curve's roll is linear along each of its many pieces, whatever its mode is.
    pub(super) fn framing_as_chain(&self) -> Framing {
        let is_linear = self.single_bezier && self.segments.iter().any(|it| it.roll[0] != it.roll[1]);
        Framing { smooth_roll: self.framing.smooth_roll && !is_linear, ..self.framing }
    }

    /// Gives a node the frame on one of its sides.
    fn remember(&self, node: &mut Node, side: usize, spot: &Spot) {
        let (place @ Place { segment, .. }, distance) = self.place(spot);
        if self.segments[segment].length == 0.0 {
            return;
        }
        let frame = self.frame_at(place, distance);
        // Where nothing is upright, a roll would spoil the parts on each side.
        let is_vertical =
            self.framing.upright && self.framing.up.cross(frame.tangent).length_squared() < 1e-6;
        node.normals[side] = (!is_vertical).then_some(frame.normal);
        let [angle, rate] = self.other_turn(segment, distance);
        node.angles[side] = Some(angle);
        node.rate = self.framing.smooth_roll.then(|| self.roll(segment, distance)[1] + rate);
    }

    /// The knot at the start of a segment, or after the last one.
    fn knot_before(&self, segment: i64) -> Knot {
        let count = self.segments.len();
        let (index, lap) = if self.closed { self.in_lap(segment) } else { (segment as usize, 0.0) };
        let knot = if self.single_bezier {
            let (before, after) = (index.checked_sub(1), self.segments.get(index));
            let before = before.or(self.closed.then(|| count - 1)).map(|before| &self.segments[before]);
            let end = &self.segments[count - 1];
            let (position, roll) =
                after.map_or((end.cubic.0[3], end.roll[1]), |it| (it.cubic.0[0], it.roll[0]));
            let handle_in = before.map_or(DVec3::ZERO, |it| -it.cubic.legs()[2]);
            let handle_out = after.map_or(DVec3::ZERO, |it| it.cubic.legs()[0]);
            Knot { handle_in, handle_out, roll, ..Knot::at(position, Handles::Aligned) }
        } else {
            self.knots[index.min(self.knots.len() - 1)]
        };
        Knot { roll: knot.roll + lap * self.roll_in_lap(), ..knot }
    }

    /// A knot that changes nothing, with the handles of the two halves of its segment.
    pub(super) fn node_at(&self, spot: &Spot) -> Node {
        let (Place { segment, t }, distance) = self.place(spot);
        let ([before, after], [from, to]) =
            (self.segments[segment].cubic.split(t), self.data_around(segment));
        let is_line =
            [0, 1].iter().all(|end| self.knot_before(spot.segment + end).handles == Handles::Linear);
        let mut node = Node::new(Knot {
            position: after.0[0],
            handle_in: -before.legs()[2],
            handle_out: after.legs()[0],
            roll: self.roll(segment, distance)[0] + self.in_lap(spot.segment).1 * self.roll_in_lap(),
            handles: if is_line { Handles::Linear } else { Handles::Aligned },
            data: from.blend(to, self.share(segment, distance)),
        });
        (0..2).for_each(|side| self.remember(&mut node, side, spot));
        node
    }

    /// Adds the nodes from one spot to a later one, with room for one more.
    pub(super) fn read_chain(&self, [from, to]: [Spot; 2], chain: &mut Vec<Node>) -> Result {
        let first = chain.len();
        reserve(chain, first + (to.segment - from.segment) as usize + 3)?;
        chain.push(if from.t == 0.0 {
            Node::new(self.knot_before(from.segment))
        } else {
            self.node_at(&from)
        });
        for segment in from.segment..=to.segment {
            let start = if segment == from.segment { from } else { self.spot_in(segment, 0.0) };
            let end = if segment == to.segment { to } else { self.spot_in(segment, 1.0) };
            let mut next =
                if end.t == 1.0 { Node::new(self.knot_before(segment + 1)) } else { self.node_at(&end) };
            let last = chain.len() - 1;
            if (start.t, end.t) != (0.0, 1.0) {
                let [leaving, _, arriving] =
                    self.segments[self.in_lap(segment).0].cubic.part(start.t, end.t).legs();
                (chain[last].knot.handle_out, next.knot.handle_in) = (leaving, -arriving);
            }
            self.remember(&mut chain[last], 1, &start);
            self.remember(&mut next, 0, &end);
            chain.push(next);
        }
        if self.knots.len() == 1 && !self.closed {
            chain.truncate(first + 1);
        }
        Ok(())
    }

    /// A closed path's first knot comes again at the end.
    pub(super) fn read_whole(&self, chain: &mut Vec<Node>) -> Result {
        self.read_chain([self.spot_in(0, 0.0), self.spot_in(self.segments.len() as i64 - 1, 1.0)], chain)
    }

    /// Runs an edit that fills a chain, and returns whether it is closed and its framing. If it fails, nothing has changed.
    pub fn edit(&mut self, fill: impl FnOnce(&Self, &mut Vec<Node>) -> Result<(bool, Framing)>) -> Result {
        let mut chain = std::mem::take(&mut self.chain);
        chain.clear();
        let result =
            fill(self, &mut chain).and_then(|(closed, framing)| self.adopt(&mut chain, closed, framing));
        self.chain = chain;
        result
    }

    fn adopt(&mut self, chain: &mut Vec<Node>, closed: bool, framing: Framing) -> Result {
        if let Some(seam) = closed.then(|| chain.pop()).flatten() {
            (chain[0].knot.handle_in, chain[0].normals[0]) = (seam.knot.handle_in, seam.normals[0]);
        }
        check::at_most("the number of knots", chain.len() as u64, MAX_KNOTS as u32)?;
        for point in chain.iter().flat_map(|it| [it.knot.position, it.knot.handle_in, it.knot.handle_out]) {
            check::vector("a point of the new path", point.as_vec3())?;
        }
        let has_ups = chain.iter().any(|node| node.knot.data.up != Vec3::ZERO);
        reserve(self.leans.invalidate(), if has_ups { chain.len() } else { 0 })?;
        self.load(closed, false, chain.iter().map(|node| node.knot))?;
        (self.has_ups, self.framing) = (has_ups, framing);
        self.keep_handles(chain);
        self.rebuild();
        self.keep_normals(chain);
        if framing.smooth_roll {
            self.keep_rates(chain);
        }
        Ok(())
    }

    fn keep_handles(&mut self, chain: &[Node]) {
        self.find_handles(0..chain.len());
        for (index, wanted) in chain.iter().map(|node| node.knot).enumerate() {
            let is_used = self.neighbours(index).map(|other| self.closed || other != index);
            let keeps = |knot: &Knot| {
                let pairs = [(knot.handle_in, wanted.handle_in), (knot.handle_out, wanted.handle_out)];
                pairs.iter().zip(is_used).all(|((found, wanted), is_used)| {
                    !is_used || found.distance(*wanted) <= 1e-7 * wanted.length()
                })
            };
            if !keeps(&self.knots[index].with_linked_handles(false)) {
                let aligned = Knot { handles: Handles::Aligned, ..wanted };
                let is_smooth =
                    wanted.handles != Handles::Linear && keeps(&aligned.with_linked_handles(false));
                self.knots[index] =
                    if is_smooth { aligned } else { Knot { handles: Handles::Free, ..wanted } };
            }
        }
    }

    /// The segment on one side of a knot, if it has length.
    fn beside(&self, knot: usize, side: usize) -> Option<(Place, f64)> {
        let segment = if side == 1 {
            knot
        } else {
            Some(self.neighbours(knot)[0]).filter(|&it| self.closed || it != knot)?
        };
        (self.segments.get(segment)?.length > 0.0)
            .then(|| (Place { segment, t: (1 - side) as f64 }, self.starts[segment + 1 - side]))
    }

    /// How much less the normal now turns along the segment before a knot, apart from the roll.
    fn lost_turn(&self, chain: &[Node], knot: usize) -> Option<f64> {
        let segment = knot.checked_sub(1).filter(|&segment| self.segments[segment].length > 0.0)?;
        let [from, to] = [segment, knot].map(|end| self.other_turn(segment, self.starts[end])[0]);
        Some(chain[knot].angles[0]? - chain[segment].angles[1]? - (to - from))
    }

    fn keep_normals(&mut self, chain: &[Node]) {
        let mut change = 0.0;
        for (knot, node) in chain.iter().enumerate() {
            let needed = (0..2).rev().find_map(|side| {
                let (wanted, (place, distance)) = (node.normals[side]?, self.beside(knot, side)?);
                self.frame_at(place, distance).roll_towards(wanted)
            });
            change += self.lost_turn(chain, knot).unwrap_or(0.0);
            change = needed.map_or(change, |needed| unwound(needed, change));
            // Less than this is the rounding of the frames.
            if change.abs() > 2e-5 {
                self.knots[knot].roll += change;
            }
        }
        (0..self.segments.len()).for_each(|segment| self.segments[segment].roll = self.curve_of(segment).1);
    }

    fn keep_rates(&mut self, chain: &[Node]) {
        for (knot, node) in chain.iter().enumerate() {
            let lost = [1, 0].into_iter().find_map(|side| {
                let (Place { segment, t }, distance) = self.beside(knot, side)?;
                let wanted = node.rate? - self.other_turn(segment, distance)[1];
                let error = (wanted - self.roll_rate(segment, t as usize)) * self.segments[segment].length;
                (error.abs() > 2e-5).then_some(wanted)
            });
            if let Some(rate) = lost {
                self.knots[knot].data.roll_rate = Some(rate.clamp(-1e30, 1e30) as f32);
            }
        }
    }
}
