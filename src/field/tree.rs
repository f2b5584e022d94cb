//! A bounding volume hierarchy, split at medians and stored in order in one array.

use super::geometry::{Rect, SLACK};
use crate::error::Result;
use crate::memory::reserve;
use glam::DVec3;
use std::ops::Range;

/// A box with a round hole in its middle, so that rings around a place are no burden on it.
#[derive(Clone, Copy)]
pub struct Bound {
    pub rect: Rect,
    pub hole: f64,
}

impl Bound {
    pub fn solid(rect: Rect) -> Self {
        Self { rect, hole: 0.0 }
    }

    #[inline]
    pub fn touches(&self, area: &Rect) -> bool {
        self.rect.touches(area) && (self.hole <= 0.0 || self.farthest(area) >= self.hole)
    }

    fn farthest(&self, area: &Rect) -> f64 {
        let centre = self.rect.centre();
        (area.max - centre).max(centre - area.min).length()
    }

    fn union(&self, other: &Self) -> Self {
        let rect = self.rect.union(&other.rect);
        let hole = |part: &Self| part.hole - part.rect.centre().distance(rect.centre()) - SLACK;
        Self { rect, hole: hole(self).min(hole(other)) }
    }

    /// What nodes may be split by.
    fn keys(&self) -> [f64; 4] {
        let DVec3 { x, y, z } = self.rect.centre();
        [x, y, z, self.rect.size().max_element() * 0.5]
    }
}

struct Node {
    /// Of this node's item and all below it.
    bound: Bound,
    item: u32,
}

#[derive(Default)]
pub struct Tree(Vec<Node>);

impl Tree {
    /// After this, setting so many items cannot fail.
    pub fn reserve(&mut self, count: usize) -> Result {
        reserve(&mut self.0, count)
    }

    /// Replaces the items, which are numbered from 0.
    pub fn set(&mut self, bounds: impl ExactSizeIterator<Item = Bound>) -> Result {
        self.reserve(bounds.len())?;
        self.0.clear();
        let node = |(bound, item): (Bound, u32)| Node {
            bound: Bound { rect: bound.rect.grown(SLACK), hole: bound.hole - SLACK },
            item,
        };
        self.0.extend(bounds.zip(0..).map(node));
        build(&mut self.0);
        Ok(())
    }

    /// Visits at least the items whose bounds `enter` accepts.
    #[inline]
    pub fn visit(&self, enter: impl Fn(&Bound) -> bool, mut item: impl FnMut(usize)) {
        visit(&self.0, &enter, &mut item);
    }

    /// Visits at least the items that touch `area`, from the node `start` on, until `item` returns false. Then it
    /// returns the node to go on from.
    pub fn resume(&self, start: usize, area: &Rect, item: &mut dyn FnMut(usize) -> bool) -> Option<usize> {
        self.resume_in(0..self.0.len(), start, area, item)
    }

    fn resume_in(
        &self,
        nodes: Range<usize>,
        start: usize,
        area: &Rect,
        item: &mut dyn FnMut(usize) -> bool,
    ) -> Option<usize> {
        let middle = nodes.start + nodes.len() / 2;
        if nodes.is_empty() || nodes.end <= start || !self.0[middle].bound.touches(area) {
            return None;
        }
        self.resume_in(nodes.start..middle, start, area, item)
            .or_else(|| (middle >= start && !item(self.0[middle].item as usize)).then_some(middle + 1))
            .or_else(|| self.resume_in(middle + 1..nodes.end, start, area, item))
    }
}

fn build(nodes: &mut [Node]) -> Option<Bound> {
    if nodes.len() < 2 {
        return nodes.first().map(|node| node.bound);
    }
    let (mut least, mut most) = ([f64::MAX; 4], [f64::MIN; 4]);
    for node in &*nodes {
        for (axis, key) in node.bound.keys().into_iter().enumerate() {
            (least[axis], most[axis]) = (least[axis].min(key), most[axis].max(key));
        }
    }
    let spread = |axis: usize| most[axis] - least[axis];
    let axis = (1..4).fold(0, |best, axis| if spread(axis) > spread(best) { axis } else { best });
    // No two nodes are equal in this order, so the tree doesn't depend on how the median is found.
    let (below, node, above) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        a.bound.keys()[axis].total_cmp(&b.bound.keys()[axis]).then(a.item.cmp(&b.item))
    });
    for part in [build(below), build(above)].into_iter().flatten() {
        node.bound = node.bound.union(&part);
    }
    Some(node.bound)
}

fn visit(mut nodes: &[Node], enter: &impl Fn(&Bound) -> bool, item: &mut impl FnMut(usize)) {
    while let Some(node) = nodes.get(nodes.len() / 2)
        && enter(&node.bound)
    {
        item(node.item as usize);
        let middle = nodes.len() / 2;
        if middle > 0 {
            visit(&nodes[..middle], enter, item);
        }
        nodes = &nodes[middle + 1..];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::population::units;
    use crate::math::random::mix;

    #[test]
    fn it_finds_what_a_scan_finds_and_looks_at_little_else() {
        let square = |seed: u64, reach: f64| Rect::around(units(mix(seed)).extend(0.0) * 1e4, reach);
        let (items, mut tree) = (Vec::from_iter((0..2000).map(|seed| square(seed, 30.0))), Tree::default());
        tree.set(items.iter().copied().map(Bound::solid)).unwrap();
        for area in (5000..5100).map(|seed| square(seed, 200.0)) {
            let mut visited = Vec::new();
            tree.visit(|bound| bound.touches(&area), |item| visited.push(item));
            assert!((0..2000).all(|item| !items[item].touches(&area) || visited.contains(&item)));
            assert!(visited.len() < 100, "{}", visited.len());
        }
    }

    #[test]
    fn the_hole_of_a_ring_is_not_entered() {
        let ring = Bound { rect: Rect::around(DVec3::ZERO, 100.0), hole: 90.0 };
        assert!(!ring.touches(&Rect::around(DVec3::ZERO, 63.0).flat()));
        assert!(ring.touches(&Rect::around(DVec3::ZERO, 64.0).flat()));
    }
}
