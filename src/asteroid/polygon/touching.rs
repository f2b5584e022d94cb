//! Outlines that meet themselves without crossing: those with holes, and those with vertices that touch.
//!
//! Two edges that join the same points in opposite directions are a bridge, and no part of the boundary. The
//! other edges must go once round all that they enclose. The answers are exact, and nothing is allocated.

use super::crossing::{Contact, contact, edge, find_pair, joint};
use super::{MAX_POLYGON_POINTS, key, orientation, rings};
use arrayvec::ArrayVec;
use glam::Vec2;

/// Some edges of an outline, each named by its first point.
#[derive(Clone, Copy)]
pub struct EdgeSet([u64; MAX_POLYGON_POINTS / 64]);

impl EdgeSet {
    pub const EMPTY: Self = Self([0; _]);

    #[inline]
    pub fn has(&self, edge: usize) -> bool {
        self.0[edge / 64] >> (edge % 64) & 1 != 0
    }

    fn add(&mut self, edge: usize) {
        self.0[edge / 64] |= 1 << (edge % 64);
    }
}

#[inline(never)] // Keeps its list out of the callers' stack frames.
pub fn bridges(points: &[Vec2]) -> EdgeSet {
    let ends = |index: u16| edge(points, index.into()).map(key);
    let line = |index: u16| rings::line(edge(points, index.into()));
    let is_backward = |index: u16| ends(index)[0] > ends(index)[1];
    let mut order: ArrayVec<u16, MAX_POLYGON_POINTS> = (0..points.len() as u16).collect();
    order.sort_unstable_by_key(|&index| (line(index), is_backward(index), index));
    let mut bridges = EdgeSet::EMPTY;
    for same in order.chunk_by(|&a, &b| line(a) == line(b)) {
        let (forward, backward) = same.split_at(same.partition_point(|&index| !is_backward(index)));
        for (&there, &back) in forward.iter().zip(backward) {
            bridges.add(there.into());
            bridges.add(back.into());
        }
    }
    bridges
}

pub enum Fault {
    /// It is all bridges.
    Empty,
    Crossing([usize; 2]),
    /// Beside the edge from this point, it goes round twice or the wrong way.
    Overlap(usize),
}

pub fn is_clockwise(points: &[Vec2], bridges: &EdgeSet) -> Result<bool, Fault> {
    let is_boundary = |index: usize| !bridges.has(index) && points[index] != edge(points, index)[1];
    // The winding number beside the boundary can change only where that is touched or left by a bridge.
    let (mut starts, mut is_new) = (EdgeSet::EMPTY, true);
    for index in 0..points.len() {
        if is_boundary(index) && std::mem::take(&mut is_new) {
            starts.add(index);
        }
        is_new |= bridges.has(index);
    }
    let Some(first) = (0..points.len()).find(|&index| starts.has(index)) else {
        return Err(Fault::Empty);
    };
    let winding = winding_on_right(points, edge(points, first));

    let crossing = find_pair(points, |first, second| {
        if !is_boundary(first) || !is_boundary(second) {
            return false;
        }
        if let Some(doubles_back) = joint(points, first, second) {
            return doubles_back;
        }
        match contact(edge(points, first), edge(points, second)) {
            Contact::Apart => false,
            Contact::Crossing => true,
            Contact::Touch(point) => [first, second].into_iter().any(|index| {
                let [from, to] = edge(points, index);
                if point == from {
                    starts.add(index);
                }
                point != from && point != to && winding_on_right(points, [point, to]) != winding
            }),
        }
    });
    if let Some(edges) = crossing {
        return Err(Fault::Crossing(edges));
    }
    let differs =
        |&index: &usize| starts.has(index) && winding_on_right(points, edge(points, index)) != winding;
    match (first + 1..points.len()).find(differs).or((!matches!(winding, -1 | 0)).then_some(first)) {
        None => Ok(winding == -1),
        Some(index) => Err(Fault::Overlap(index)),
    }
}

/// The winding number just after the start of a line, and by still less to its right.
fn winding_on_right(points: &[Vec2], [start, end]: [Vec2; 2]) -> i32 {
    let falls = if end.y == start.y { end.x > start.x } else { end.y < start.y };
    let is_above = |point: Vec2| point.y > start.y || falls && point.y == start.y;
    let (mut winding, mut from) = (0, points[points.len() - 1]);
    for &to in points {
        if is_above(from) != is_above(to) {
            let along = || (to.as_dvec2() - from.as_dvec2()).dot(start.as_dvec2() - end.as_dvec2());
            let side =
                [start, end].into_iter().map(|point| orientation(from, to, point)).find(|&side| side != 0.0);
            if (side.unwrap_or_else(along) > 0.0) == is_above(to) {
                winding += if is_above(to) { 1 } else { -1 };
            }
        }
        from = to;
    }
    winding
}

#[cfg(test)]
mod tests {
    use crate::asteroid::polygon::{Polygon, edges};
    use crate::math::random::Random;
    use glam::{DVec2, Vec2};

    /// The sum of the angles under which a point sees the edges, in turns.
    fn winding(points: &[Vec2], point: DVec2) -> i32 {
        let angles =
            edges(points).map(|edge| edge.map(|end| end.as_dvec2() - point)).map(|[a, b]| a.angle_to(b));
        (angles.sum::<f64>() / std::f64::consts::TAU).round() as i32
    }

    #[test]
    fn what_passes_on_a_small_grid_goes_once_round_its_inside() {
        let (mut random, mut touching) = (Random::new(2, 0), 0);
        for _ in 0..40_000 {
            let points = [(); 7].map(|()| (Vec2::new(random.unit(), random.unit()) * 3.0).floor());
            let Ok(polygon) = Polygon::new(&points) else { continue };
            touching += usize::from(!polygon.is_simple());
            let walk = polygon.to_vec().unwrap();
            for index in 0..100 {
                let point = DVec2::new(f64::from(index % 10) + 0.31, f64::from(index / 10) + 0.57) / 5.0;
                assert_eq!(winding(&walk, point), polygon.contains(point.as_vec2()).into(), "{points:?}");
            }
        }
        assert!(touching > 1000);
    }
}
