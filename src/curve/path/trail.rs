//! A path that grows at its end.

use super::{Handles, Knot, KnotData, MAX_KNOTS, Path};
use crate::check;
use crate::error::{Result, fail};
use glam::{DVec3, Vec3};

impl Path {
    /// It keeps its memory and its framing.
    pub fn clear(&mut self) {
        self.knots.clear();
        self.segments.clear();
        (self.closed, self.single_bezier, self.has_ups) = (false, false, false);
    }

    /// Each new knot has the roll, the width and the values of the one before. Only the end is measured again.
    pub fn append(&mut self, handles: Handles, points: &[Vec3]) -> Result {
        if self.closed || self.single_bezier {
            return fail!(Invalid, "path is closed, or a single Bézier curve, so it has no end to add to");
        }
        let (old, most) = (self.knots.len(), self.knots.len() + points.len());
        check::at_most("the number of knots", most as u64, MAX_KNOTS as u32)?;
        let leaves = if old == 0 || most > self.tree.leaves() + 1 { 2 * most } else { self.tree.leaves() };
        self.reserve(most, most)?;
        self.tree.reserve(leaves)?;
        for position in points.iter().map(|point| point.as_dvec3()) {
            self.push(Knot::at(position, handles));
        }
        if self.knots.len() == old {
            return Ok(());
        }
        // The old end may have become a repeat, and handles look past a run of those.
        let mut first = old.saturating_sub(2);
        while first > 0 && self.is_repeated(first - 1) {
            first -= 1;
        }
        let changed = first.saturating_sub(1)..(self.knots.len() - 1).max(1);
        self.resize(changed.end);
        self.find_handles(first..self.knots.len());
        self.measure(changed.clone());
        if leaves == self.tree.leaves() {
            changed.clone().for_each(|segment| self.tree.update(&self.segments, segment));
        } else {
            self.tree.build(&self.segments, leaves);
        }
        self.sum_lengths(changed.start);
        Ok(())
    }

    fn push(&mut self, mut knot: Knot) {
        if let Some(last) = self.knots.last_mut() {
            if last.position.as_vec3() == knot.position.as_vec3() {
                return;
            }
            if !matches!(last.handles, Handles::Automatic | Handles::Linear) {
                let third = (knot.position - last.position) / 3.0;
                let onward = (-last.handle_in).try_normalize().filter(|_| knot.handles == Handles::Automatic);
                last.handle_out = onward.map_or(third, |onward: DVec3| onward * third.length());
                last.handles = if onward.is_some() { Handles::Aligned } else { Handles::Free };
            }
            (knot.roll, knot.data) = (last.roll, KnotData { up: Vec3::ZERO, roll_rate: None, ..last.data });
        }
        self.knots.push(knot);
    }
}
