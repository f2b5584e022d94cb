//! Boxes round a path's segments, and round runs of them.

use super::segment::Segment;
use crate::error::Result;
use crate::memory::reserve;
use arrayvec::ArrayVec;
use glam::DVec3;
use std::ops::Range;

/// Enough for two ranges of a tree with 22 levels, and for a walk down from them.
pub const MAX_NODES: usize = 112;
pub type Nodes = ArrayVec<usize, MAX_NODES>;

/// Node 1 is the root, node i has the children 2i and 2i + 1, and the second half are the segments' own. A trail's
/// tree has spare leaves.
#[derive(Default)]
pub struct Tree {
    boxes: Vec<[DVec3; 2]>,
}

impl Tree {
    pub fn leaves(&self) -> usize {
        self.boxes.len() / 2
    }

    pub fn reserve(&mut self, leaves: usize) -> Result {
        reserve(&mut self.boxes, 2 * leaves)
    }

    pub fn build(&mut self, segments: &[Segment], leaves: usize) {
        self.boxes.resize(2 * leaves, [DVec3::ZERO; 2]);
        (1..leaves + segments.len()).rev().for_each(|node| self.find_box(segments, node));
    }

    pub fn update(&mut self, segments: &[Segment], changed: usize) {
        let mut node = self.leaves() + changed;
        while node > 0 {
            self.find_box(segments, node);
            node /= 2;
        }
    }

    #[inline(always)]
    fn find_box(&mut self, segments: &[Segment], node: usize) {
        self.boxes[node] = match self.segment(node) {
            Some(segment) => {
                let [a, b, c, d] = segments[segment].cubic.0;
                [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
            }
            None => {
                let ([a, b], [c, d]) = (self.boxes[2 * node], self.boxes[2 * node + 1]);
                [a.min(c), b.max(d)]
            }
        };
    }

    #[inline]
    pub fn bounds(&self, node: usize) -> [DVec3; 2] {
        self.boxes[node]
    }

    /// A leaf's segment.
    #[inline]
    pub fn segment(&self, node: usize) -> Option<usize> {
        node.checked_sub(self.leaves())
    }

    /// Adds the few nodes that hold just these segments.
    pub fn cover(&self, segments: Range<usize>, nodes: &mut Nodes) {
        if segments == (0..self.leaves()) {
            return nodes.push(1);
        }
        let (mut low, mut high) = (self.leaves() + segments.start, self.leaves() + segments.end);
        while low < high {
            nodes.extend((low % 2 == 1).then_some(low));
            nodes.extend((high % 2 == 1).then(|| high - 1));
            (low, high) = (low.div_ceil(2), high / 2);
        }
    }
}
