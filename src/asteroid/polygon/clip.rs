//! Cutting a polygon along a line, and rounding the parts to `f32` so that they stay simple.

use super::{area, crossing, distance_to_edge, edges, is_clockwise, to_f64};
use crate::error::Result;
use crate::memory::{collect, push};
use glam::{DVec2, Vec2};

/// A counter-clockwise outline.
pub type Ring = Vec<DVec2>;

#[derive(Clone, Copy)]
pub struct Line {
    pub point: DVec2,
    pub direction: DVec2,
}

/// Where the boundary enters or leaves the side that is kept, and the kept point next to that.
#[derive(Clone, Copy)]
struct Crossing {
    point: DVec2,
    index: usize,
}

impl Line {
    /// Adds to `parts` what lies to the left. Points within `margin` of the line count as on it.
    pub fn keep_left(self, ring: Ring, margin: f64, parts: &mut Vec<Ring>) -> Result {
        let margin = margin * self.direction.length();
        let height = |point: DVec2| self.direction.perp_dot(point - self.point);
        if ring.iter().all(|&point| height(point) > margin) {
            return push(parts, ring);
        }
        let (count, mut entries, mut exits) = (ring.len(), Vec::new(), Vec::new());
        let next = |index: usize| if index + 1 == count { 0 } else { index + 1 };
        for (index, [from, to]) in edges(&ring).enumerate() {
            let (a, b) = (height(from), height(to));
            // The same sum for either side of the line and either way along the edge, so that neighbouring parts share
            // the point, and a bridge stays one.
            let meeting = || match () {
                () if a.abs() <= margin => from,
                () if b.abs() <= margin => to,
                () if from.to_array() < to.to_array() => from + (to - from) * (a / (a - b)),
                () => to + (from - to) * (b / (b - a)),
            };
            match (a > margin, b > margin) {
                (false, true) => push(&mut entries, Crossing { point: meeting(), index: next(index) })?,
                (true, false) => push(&mut exits, Crossing { point: meeting(), index })?,
                _ => {}
            }
        }

        // Along the line, the inside runs from the first exit to the first entry, and so on.
        for crossings in [&mut entries, &mut exits] {
            let along = |crossing: &Crossing| self.direction.dot(crossing.point - self.point);
            crossings.sort_unstable_by(|a, b| along(a).total_cmp(&along(b)).then(a.index.cmp(&b.index)));
        }
        let mut exit_at = collect(ring.iter().map(|_| None))?;
        exits.iter().enumerate().for_each(|(order, exit)| exit_at[exit.index] = Some(order));
        let mut used = collect(entries.iter().map(|_| false))?;
        for mut entry in 0..entries.len() {
            let mut part = Vec::new();
            while !std::mem::replace(&mut used[entry], true) {
                push(&mut part, entries[entry].point)?;
                let mut index = entries[entry].index;
                entry = loop {
                    push(&mut part, ring[index])?;
                    match exit_at[index] {
                        Some(exit) => break exit,
                        None => index = next(index),
                    }
                };
                push(&mut part, exits[entry].point)?;
            }
            drop_repeats(&mut part);
            if part.len() >= 3 {
                push(parts, part)?;
            }
        }
        Ok(())
    }
}

fn drop_repeats<T: PartialEq>(ring: &mut Vec<T>) {
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
}

/// Rounds a ring to `f32`, which may close a narrow neck or flatten a sliver. It is parted wherever it then
/// meets itself, and the loops that have no inside are dropped.
pub fn round(ring: impl Iterator<Item = DVec2>) -> Result<Vec<Vec<Vec2>>> {
    let (mut simple, mut pending) = (Vec::new(), collect([collect(ring.map(|point| point.as_vec2()))?])?);
    while let Some(mut ring) = pending.pop() {
        drop_repeats(&mut ring);
        let count = ring.len();
        if count < 3 {
            continue;
        }
        let Some([first, second]) = crossing(&ring) else {
            if !is_clockwise(&ring) && area(to_f64(&ring)) > 0.0 {
                push(&mut simple, ring)?;
            }
            continue;
        };
        // Of the two edges' ends, the one that is nearest to the other edge is where they touch.
        let point = |index: usize| ring[index % count].as_dvec2();
        let gap = |&(corner, edge): &(usize, usize)| {
            distance_to_edge(point(corner), [point(edge), point(edge + 1)])
        };
        let (corner, edge) = [(first, second), (first + 1, second), (second, first), (second + 1, first)]
            .into_iter()
            .filter(|&(corner, edge)| (corner + count - edge) % count > 1)
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .expect("two edges of a ring share at most one end");
        let ahead = (edge + count - corner) % count;
        ring.rotate_left(corner % count);
        push(&mut pending, collect(ring[..1].iter().chain(&ring[ahead + 1..]).copied())?)?;
        ring.truncate(ahead + 1);
        push(&mut pending, ring)?;
    }
    Ok(simple)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{letter_u, star, trapezoid_area};

    /// The areas of the parts, smallest first.
    fn left_areas(ring: &[Vec2], point: [f64; 2], direction: [f64; 2]) -> Vec<f64> {
        let (line, mut parts) = (Line { point: point.into(), direction: direction.into() }, Vec::new());
        line.keep_left(to_f64(ring).collect(), 1e-12, &mut parts).unwrap();
        sorted_areas(parts.iter().map(|part| part.iter().map(|point| point.as_vec2()).collect()))
    }

    fn sorted_areas(rings: impl IntoIterator<Item = Vec<Vec2>>) -> Vec<f64> {
        let mut areas: Vec<f64> = rings.into_iter().map(|ring| trapezoid_area(&ring)).collect();
        areas.sort_by(f64::total_cmp);
        areas
    }

    #[test]
    fn a_line_across_a_u_cuts_off_both_arms() {
        assert_eq!(left_areas(&letter_u(), [0.0, 2.5], [1.0, 0.0]), [0.5, 0.5]);
        assert_eq!(left_areas(&letter_u(), [0.0, 2.5], [-1.0, 0.0]), [6.0]);
    }

    #[test]
    fn a_line_along_an_edge_or_through_corners_leaves_no_sliver() {
        assert_eq!(left_areas(&letter_u(), [0.0, 1.0], [1.0, 0.0]), [2.0, 2.0]);
        assert_eq!(left_areas(&letter_u(), [0.0, 0.0], [1.0, 0.0]), [7.0]);
        assert_eq!(left_areas(&letter_u(), [0.0, 0.0], [-1.0, 0.0]), []);
        assert_eq!(left_areas(&letter_u(), [0.0, 0.0], [1.0, 1.0]), [0.5, 2.5]);
    }

    #[test]
    fn the_two_sides_add_up_to_the_whole() {
        for seed in 0..50 {
            let (ring, point) = (star(seed, 30), [0.0, seed as f64 / 30.0]);
            let sides =
                [[3.0, 1.0], [-3.0, -1.0]].map(|direction| left_areas(&ring, point, direction)).concat();
            assert!((sides.iter().sum::<f64>() - trapezoid_area(&ring)).abs() < 1e-5);
        }
    }

    #[test]
    fn a_neck_that_rounding_closes_gives_two_polygons() {
        let hourglass = [[0.0, 0.0], [2.0, 0.0], [1.0 + 1e-10, 1.0], [2.0, 3.0], [0.0, 3.0], [1.0, 1.0]];
        let parts = round(hourglass.into_iter().map(DVec2::from)).unwrap();
        assert_eq!(sorted_areas(parts), [1.0, 2.0]);
    }
}
