//! Fewer points for rings, with the same area: two corners become one, as in Kronenfeld's segment collapse. No ring
//! comes to meet another, so holes stay open.

use super::grid::Grid;
use crate::asteroid::polygon::rings::corner;
use crate::asteroid::polygon::{blockers, contains, orientation, radius, to_f64};
use crate::error::Result;
use crate::memory::{collect, reserved};
use arrayvec::ArrayVec;
use glam::{DVec2, Vec2};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Whether a corner is the tip or the side of a needle, or as good as flat.
#[inline]
fn is_hair(corner: [Vec2; 3], grid: Grid) -> bool {
    let [a, b, c] = corner.map(|point| point.as_dvec2());
    let twice_area = (b - a).perp_dot(c - a);
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    twice_area >= 0.0 && twice_area * twice_area < grid.hair() * grid.hair() * longest
}

/// Takes off the hairs, and then merges the corners that move the least area, until at most `limit` points are left or none
/// can go. The points lie on the grid. Returns the area of the corners, other than hairs, that were cut off.
pub fn shave(rings: &mut [Vec<Vec2>], grid: Grid, limit: usize) -> Result<f64> {
    let mut count: usize = rings.iter().map(Vec::len).sum();
    let has_hair = |ring: &Vec<Vec2>| (0..ring.len()).any(|index| is_hair(corner(ring, index), grid));
    if count <= limit && !rings.iter().any(has_hair) {
        return Ok(0.0);
    }
    let mut mesh = Corners::new(rings, grid)?;
    let (only_hairs, mut lost) = (count <= limit, 0.0);
    let offer = |mesh: &Corners, index: usize| {
        let step = mesh.step(index).filter(|step| step.is_hair || !only_hairs)?;
        Some(Reverse((!step.is_hair, step.cost.to_bits(), index)))
    };
    let mut queue = BinaryHeap::from(collect((0..count).filter_map(|index| offer(&mesh, index)))?);
    while let Some(next @ Reverse((is_plain, _, index))) = queue.pop() {
        if is_plain && count <= limit {
            break;
        }
        if offer(&mesh, index) == Some(next)
            && let Some(cut_off) = mesh.take(index)
        {
            count -= 1;
            lost += if is_plain { cut_off } else { 0.0 };
            let before = mesh.corners[index].before;
            let after = mesh.corners[before].after;
            queue.try_reserve(4)?;
            let changed = [mesh.corners[before].before, before, after, mesh.corners[after].after];
            queue.extend(changed.into_iter().filter_map(|index| offer(&mesh, index)));
        }
    }
    let mut corners = mesh.corners.iter();
    for ring in rings {
        ring.retain_mut(|point| {
            corners.next().inspect(|corner| *point = corner.point).is_some_and(|corner| corner.is_left)
        });
    }
    Ok(lost)
}

#[derive(Clone, Copy)]
struct Corner {
    point: Vec2,
    before: usize,
    after: usize,
    is_left: bool,
}

/// A corner and the next become one. Without that, the corner is cut off.
struct Step {
    merged: Option<Vec2>,
    cost: f64,
    is_hair: bool,
}

struct Corners {
    corners: Vec<Corner>,
    grid: Grid,
    /// No point goes farther from the origin, so that the rock keeps within its circle.
    radius: f64,
}

impl Corners {
    fn new(rings: &[Vec<Vec2>], grid: Grid) -> Result<Self> {
        let mut corners = reserved(rings.iter().map(Vec::len).sum())?;
        for ring in rings {
            let (first, count) = (corners.len(), ring.len());
            corners.extend(ring.iter().enumerate().map(|(index, &point)| Corner {
                point,
                before: first + (index + count - 1) % count,
                after: first + (index + 1) % count,
                is_left: true,
            }));
        }
        Ok(Self { corners, grid, radius: radius(rings.iter().flat_map(|ring| to_f64(ring)), DVec2::ZERO) })
    }

    /// The corner before this one, itself and the next two.
    fn around(&self, index: usize) -> [usize; 4] {
        let Corner { before, after, .. } = self.corners[index];
        [before, index, after, self.corners[after].after]
    }

    fn step(&self, index: usize) -> Option<Step> {
        let around = self.around(index);
        let [a, b, c, d] = around.map(|index| self.corners[index].point);
        if !self.corners[index].is_left || around[0] == around[3] {
            return None;
        }
        let turn = orientation(a, b, c);
        if is_hair([a, b, c], self.grid) && turn >= 0.0 {
            return Some(Step { merged: None, cost: turn + 0.0, is_hair: true });
        }
        let merges = [[a, b, c, d], [d, c, b, a]].into_iter().filter_map(|corners| self.merge(corners));
        // Cutting a corner off loses area, so it comes late.
        let cut = (turn >= 0.0).then_some(Step { merged: None, cost: 64.0 * turn + 0.0, is_hair: false });
        merges.chain(cut).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// Slides the third corner, which keeps its triangle's area, until the second is in line and can go.
    fn merge(&self, corners: [Vec2; 4]) -> Option<Step> {
        let [a, b, c, d] = corners.map(|point| point.as_dvec2());
        let (edge, base) = (b - a, d - b);
        let slide = (c - b).perp_dot(edge) / edge.perp_dot(base);
        let point = c + base * slide;
        // A point that slides far would be a spike.
        let is_good = slide.abs() < 2.0
            && (point - a).dot(edge) > 0.0
            && point.length() <= self.radius - self.grid.step;
        let cost = base.perp_dot(c - b).abs() * slide.abs() / (1.0 + slide.abs());
        (is_good && self.grid.holds(point)).then(|| Step {
            merged: Some(self.grid.snap(point)),
            cost,
            is_hair: false,
        })
    }

    /// Takes a corner's step, unless another part of the boundary is in the way. Returns the area that it cuts off.
    fn take(&mut self, index: usize) -> Option<f64> {
        let merged = self.step(index)?.merged;
        let around = self.around(index);
        let own = &around[..3 + usize::from(merged.is_some())];
        // The old corners and then the new one go round what changes.
        let patch: ArrayVec<Vec2, 5> =
            own.iter().map(|&index| self.corners[index].point).chain(merged).collect();
        let (first, last) = (patch[0], patch[own.len() - 1]);
        let new_edges = [[first, merged.unwrap_or(last)], [merged.unwrap_or(first), last]];
        if let Some(point) = merged
            && orientation(first, point, last) == 0.0
        {
            return None;
        }
        let (low, high) =
            patch.iter().fold((first, first), |(low, high), &point| (low.min(point), high.max(point)));
        let is_blocked = self.corners.iter().enumerate().any(|(other, corner)| {
            let edge = [corner.point, self.corners[corner.after].point];
            let is_near = (edge[0].min(edge[1]).cmple(high) & edge[0].max(edge[1]).cmpge(low)).all();
            is_near
                && corner.is_left
                && !own[..own.len() - 1].contains(&other)
                && (edge[0] != first && edge[0] != last && contains(&patch, edge[0])
                    || new_edges.iter().any(|&new| blockers(&edge, new).next().is_some()))
        });
        if !is_blocked {
            let [before, _, after, _] = around;
            (self.corners[before].after, self.corners[after].before) = (after, before);
            self.corners[after].point = merged.unwrap_or(self.corners[after].point);
            self.corners[index].is_left = false;
        }
        (!is_blocked).then(|| if merged.is_some() { 0.0 } else { orientation(first, patch[1], last) / 2.0 })
    }
}
