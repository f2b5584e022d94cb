//! Straight pieces from point to point: the edge of a polygon, or the middle of a band.

use crate::error::Result;
use crate::field::geometry::Rect;
use crate::field::tree::{Bound, Tree};
use crate::field::work::Work;
use glam::DVec3;
use std::cell::Cell;

pub struct Line {
    /// Two or more. A closed line ends with its first.
    pub points: Vec<DVec3>,
    pub bounds: Rect,
    tree: Tree,
}

impl Line {
    pub fn new(points: Vec<DVec3>) -> Result<Self> {
        let around = |piece: &[DVec3]| Rect { min: piece[0].min(piece[1]), max: piece[0].max(piece[1]) };
        let mut tree = Tree::default();
        tree.set(points.windows(2).map(|piece| Bound::solid(around(piece))))?;
        let bounds = points.windows(2).fold(Rect::EMPTY, |bounds, piece| bounds.union(&around(piece)));
        Ok(Self { points, bounds, tree })
    }

    /// No more than `most`, beyond which nothing is searched.
    pub fn distance(&self, point: DVec3, most: f64, work: &Work) -> f64 {
        let least = Cell::new(most * most);
        let measure = |piece: usize| {
            work.spend(2);
            let (offset, along) = (point - self.points[piece], self.points[piece + 1] - self.points[piece]);
            let share = if along == DVec3::ZERO { 0.0 } else { offset.dot(along) / along.length_squared() };
            least.set(least.get().min(offset.distance_squared(along * share.clamp(0.0, 1.0))));
        };
        self.tree.visit(|bound| bound.rect.distance_squared(point) <= least.get(), measure);
        least.get().sqrt()
    }

    /// Whether a ray along +x crosses a closed line in the xy plane an odd number of times.
    pub fn encloses(&self, point: DVec3, work: &Work) -> bool {
        let (ray, mut is_inside) = (Rect { min: point, max: point.with_x(f64::INFINITY) }, false);
        let cross = |piece: usize| {
            work.spend(2);
            let [from, to] = [piece, piece + 1].map(|end| self.points[end] - point);
            let is_ahead = (from.truncate().perp_dot((to - from).truncate()) > 0.0) == (to.y > from.y);
            is_inside ^= (from.y > 0.0) != (to.y > 0.0) && is_ahead;
        };
        self.tree.visit(|bound| bound.rect.touches(&ray), cross);
        is_inside
    }
}
