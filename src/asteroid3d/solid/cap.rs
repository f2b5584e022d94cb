//! The triangles that close a cut.

use super::{Map, edges, remember, unmatched};
use crate::error::Result;
use crate::memory::{collect, headroom, push};
use glam::DVec2;

/// Joins edges into rings. Each point starts as many edges as it ends.
fn rings(mut edges: Vec<[u32; 2]>) -> Result<Vec<Vec<u32>>> {
    edges.sort_unstable();
    // For the first edge from each point, how many of that point's edges are taken.
    let (mut taken, mut rings) = (collect(edges.iter().map(|_| 0))?, Vec::new());
    for &[start, _] in &edges {
        let (mut ring, mut point) = (Vec::new(), start);
        while ring.is_empty() || point != start {
            let first = edges.partition_point(|edge| edge[0] < point);
            let Some(edge) =
                taken.get(first).and_then(|it| edges.get(first + it)).filter(|it| it[0] == point)
            else {
                break;
            };
            push(&mut ring, point)?;
            (taken[first], point) = (taken[first] + 1, edge[1]);
        }
        if ring.len() >= 3 {
            push(&mut rings, ring)?;
        }
    }
    Ok(rings)
}

/// A ring without the points that lie on a straight line between others.
struct Loop {
    corners: Vec<u32>,
    area: f64,
}

struct Cap<'a> {
    places: &'a [DVec2],
    tolerance: f64,
    /// For an edge between two corners, the points that were left out of it.
    skipped: Map<[u32; 2], &'a [u32]>,
    triangles: Vec<[u32; 3]>,
}

impl<'a> Cap<'a> {
    fn place(&self, point: u32) -> DVec2 {
        self.places[point as usize]
    }

    fn sides(&self, ring: &'a [u32]) -> impl Iterator<Item = [DVec2; 2]> {
        (0..ring.len()).map(|at| [self.place(ring[at]), self.place(ring[(at + 1) % ring.len()])])
    }

    /// A cut across an older cut leaves points in a row, which would become triangles with no area.
    fn straighten(&mut self, ring: &'a [u32]) -> Result<Loop> {
        let (mut corners, mut last) = (collect([ring[0]])?, 0);
        for at in 1..=ring.len() {
            if at < ring.len() {
                let [a, b, c] = [last, at, (at + 1) % ring.len()].map(|at| self.place(ring[at]));
                if (b - a).perp_dot(c - a).abs() <= self.tolerance * a.distance(c) && (b - a).dot(c - b) > 0.0
                {
                    continue;
                }
                push(&mut corners, ring[at])?;
            }
            if at > last + 1 {
                remember(&mut self.skipped, [ring[last], ring[at % ring.len()]], || Ok(&ring[last + 1..at]))?;
            }
            last = at;
        }
        Ok(Loop { corners, area: self.sides(ring).map(|[a, b]| a.perp_dot(b) / 2.0).sum() })
    }

    fn surrounds(&self, ring: &[u32], point: DVec2) -> bool {
        let crosses = |&[a, b]: &[DVec2; 2]| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.sides(ring).filter(crosses).count() % 2 == 1
    }

    fn fill(&mut self, outer: &Loop, holes: impl Iterator<Item = &'a Loop>) -> Result {
        let (mut points, mut starts) = (collect(outer.corners.iter().copied())?, Vec::new());
        for hole in holes {
            push(&mut starts, points.len() as u32)?;
            hole.corners.iter().try_for_each(|&corner| push(&mut points, corner))?;
        }
        headroom(512 * points.len())?;
        let mut found: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(points.iter().map(|&it| self.place(it).to_array()), &starts, &mut found);
        let mut open = collect(found.as_chunks::<3>().0.iter().map(|it| it.map(|at| points[at as usize])))?;
        // The points that were left out come back as a fan from the opposite corner.
        while let Some(triangle) = open.pop() {
            let mut sides = edges(triangle).into_iter().zip([triangle[2], triangle[0], triangle[1]]);
            match sides.find_map(|(edge, tip)| Some((edge, tip, self.skipped.remove(&edge)?))) {
                None => push(&mut self.triangles, triangle)?,
                Some(([mut from, to], tip, between)) => {
                    for &next in between.iter().chain([&to]) {
                        push(&mut open, [std::mem::replace(&mut from, next), next, tip])?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Triangles whose boundary is exactly `boundary`, which runs counter-clockwise around what is solid. Its numbers
/// name `places`, which are uncertain by `tolerance`.
pub fn triangulate(places: &[DVec2], boundary: Vec<[u32; 2]>, tolerance: f64) -> Result<Vec<[u32; 3]>> {
    let mut all = rings(collect(boundary.iter().copied())?)?;
    for ring in &mut all {
        // The farthest point from any other is a true corner.
        let distance = |at: usize| places[ring[at] as usize].distance_squared(places[ring[0] as usize]);
        let corner =
            (0..ring.len()).fold(0, |best, at| if distance(at) > distance(best) { at } else { best });
        ring.rotate_left(corner);
    }
    let mut loops = Vec::new();
    let mut cap = Cap { places, tolerance, skipped: Map::default(), triangles: Vec::new() };
    for ring in &all {
        push(&mut loops, cap.straighten(ring)?)?;
    }
    let outers = || loops.iter().enumerate().filter(|(_, it)| it.area > 0.0);
    let owners = collect(loops.iter().map(|hole| {
        let around = outers()
            .filter(|(_, it)| hole.area < 0.0 && cap.surrounds(&it.corners, cap.place(hole.corners[0])));
        around.min_by(|a, b| a.1.area.total_cmp(&b.1.area)).map(|(index, _)| index)
    }))?;
    for (index, outer) in outers() {
        cap.fill(
            outer,
            loops.iter().zip(&owners).filter(|(_, owner)| **owner == Some(index)).map(|it| it.0),
        )?;
    }
    // Rounding can tangle a ring. Whatever is still open is closed by fans, which leaves the volume right.
    let mut triangles = cap.triangles;
    let filled = triangles.iter().flat_map(|&[a, b, c]| edges([c, b, a]));
    for ring in rings(unmatched(boundary.into_iter().chain(filled))?)? {
        ring[1..].windows(2).try_for_each(|pair| push(&mut triangles, [ring[0], pair[0], pair[1]]))?;
    }
    Ok(triangles)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_with_an_island_and_points_in_a_row_is_covered_once() {
        let frame = [[1, 0], [2, 0], [9, 0], [9, 4], [9, 9], [0, 9], [0, 0]];
        let (hole, island) = ([[2, 2], [2, 5], [2, 7], [7, 7], [7, 2]], [[4, 4], [5, 4], [5, 5], [4, 5]]);
        let (mut places, mut boundary) = (Vec::new(), Vec::new());
        for ring in [&hole[..], &frame, &island] {
            let (first, count) = (places.len() as u32, ring.len() as u32);
            places.extend(ring.iter().map(|point| DVec2::from(point.map(f64::from))));
            boundary.extend((0..count).map(|at| [first + at, first + (at + 1) % count]));
        }
        let triangles = triangulate(&places, boundary, 1e-9).unwrap();
        let areas = triangles
            .iter()
            .map(|it| it.map(|at| places[at as usize]))
            .map(|[a, b, c]| (b - a).perp_dot(c - a));
        assert!(triangles.len() == 14 && areas.clone().all(|area| area > 0.0));
        assert_eq!(areas.sum::<f64>() / 2.0, 81.0 - 25.0 + 1.0);
    }
}
