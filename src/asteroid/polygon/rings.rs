//! From an outline to its rings, and back.
//!
//! A ring has the inside on its left, so a hole is clockwise. Rings touch only at points that both have, and each
//! corner spans a wedge of the inside that no other edge enters. So a hole that touches its outer ring is a part of it.

use super::crossing::{Contact, blockers, contact, edge, find_pair};
use super::{Polygon, edges, is_in_wedge, key, orientation};
use crate::error::Result;
use crate::memory::{collect, push, reserved};
use glam::Vec2;

impl Polygon<'_> {
    /// The outer rings come first.
    pub fn rings(&self) -> Result<Vec<Vec<Vec2>>> {
        if self.is_simple() {
            return collect([self.to_vec()?]);
        }
        let mut outer = trace(&self.split_edges()?)?;
        let mut holes = reserved(outer.len())?;
        holes.extend(outer.extract_if(.., |ring| is_hole(ring)));
        outer.append(&mut holes);
        Ok(outer)
    }

    /// The boundary, with each edge split where a corner touches it.
    fn split_edges(&self) -> Result<Vec<[Vec2; 2]>> {
        let (mut splits, mut result) = (Vec::new(), Ok(()));
        find_pair(self.points, |first, second| {
            let pair = [first, second].map(|index| edge(self.points, index));
            let is_real =
                !self.bridges.has(first) && !self.bridges.has(second) && pair.iter().all(|[a, b]| a != b);
            if is_real
                && pair[0][1] != pair[1][0]
                && let Contact::Touch(point) = contact(pair[0], pair[1])
                && let Some(split) = pair.into_iter().find(|edge| !edge.contains(&point))
            {
                result = push(&mut splits, (line(split), key(point), point));
            }
            result.is_err()
        });
        result?;
        splits.sort_unstable_by_key(|split| (split.0, split.1));
        splits.dedup_by_key(|split| (split.0, split.1));
        let mut all = reserved(self.points.len() + splits.len())?;
        for [mut from, to] in self.edges() {
            let own = line([from, to]);
            let within = &splits[splits.partition_point(|split| split.0 < own)..];
            let within = &within[..within.partition_point(|split| split.0 == own)];
            let is_forward = key(from) < key(to);
            for step in 0..within.len() {
                let point = within[if is_forward { step } else { within.len() - 1 - step }].2;
                all.push([std::mem::replace(&mut from, point), point]);
            }
            all.push([from, to]);
        }
        Ok(all)
    }
}

/// The same for an edge and its reverse.
pub(super) fn line(edge: [Vec2; 2]) -> [u64; 2] {
    let [from, to] = edge.map(key);
    [from.min(to), from.max(to)]
}

/// Joins the edges of a boundary, which meet only at their ends, into rings.
pub fn trace(edges: &[[Vec2; 2]]) -> Result<Vec<Vec<Vec2>>> {
    const DONE: usize = usize::MAX;
    let sorted_by = |end: usize| -> Result<_> {
        let mut order = collect(edges.iter().map(|edge| key(edge[end])).zip(0..edges.len()))?;
        order.sort_unstable();
        Ok(order)
    };
    let (leaving, arriving) = (sorted_by(0)?, sorted_by(1)?);
    let mut next = collect(edges.iter().map(|_| DONE))?;
    for (exits, entries) in leaving.chunk_by(|a, b| a.0 == b.0).zip(arriving.chunk_by(|a, b| a.0 == b.0)) {
        for &(_, entry) in entries {
            let [before, corner] = edges[entry];
            next[entry] = exits[1..].iter().fold(exits[0].1, |best, &(_, exit)| {
                if is_in_wedge([before, corner, edges[best][1]], edges[exit][1]) { exit } else { best }
            });
        }
    }
    let mut rings = Vec::new();
    for mut index in 0..edges.len() {
        let mut ring = Vec::new();
        while next[index] != DONE {
            push(&mut ring, edges[index][0])?;
            index = std::mem::replace(&mut next[index], DONE);
        }
        if ring.len() >= 3 {
            push(&mut rings, ring)?;
        }
    }
    Ok(rings)
}

pub fn corner(ring: &[Vec2], index: usize) -> [Vec2; 3] {
    [
        ring[index.checked_sub(1).unwrap_or(ring.len() - 1)],
        ring[index],
        *ring.get(index + 1).unwrap_or(&ring[0]),
    ]
}

/// A hole's corner at its leftmost point that opens to the left. An outer ring has none.
fn hole_tip(ring: &[Vec2]) -> Option<usize> {
    let least = ring.iter().map(|&point| key(point)).min()?;
    (0..ring.len()).filter(|&index| key(ring[index]) == least).find(|&index| {
        let [before, tip, after] = corner(ring, index);
        orientation(before, tip, after) < 0.0
    })
}

pub fn is_hole(ring: &[Vec2]) -> bool {
    hole_tip(ring).is_some()
}

/// An outer ring with the holes in it.
pub struct Face {
    /// Its bridges lie inside it and cross nothing.
    pub outline: Vec<Vec2>,
    /// Which of the rings it is made of.
    pub rings: Vec<usize>,
}

/// Bridges each hole, from left to right, to the nearest corner that it sees on its left.
pub fn faces(rings: &[Vec<Vec2>]) -> Result<Vec<Face>> {
    let (mut faces, mut holes) = (Vec::new(), Vec::new());
    for (index, ring) in rings.iter().enumerate() {
        match hole_tip(ring) {
            Some(tip) => push(&mut holes, (key(ring[tip]), index, tip))?,
            None => {
                push(&mut faces, Face { outline: collect(ring.iter().copied())?, rings: collect([index])? })?
            }
        }
    }
    holes.sort_unstable();
    let mut candidates = Vec::new();
    for (_, index, tip) in holes {
        let hole = &rings[index];
        let Some((face, at)) = landing(&faces, hole[tip], &mut candidates)? else { continue };
        let Face { outline, rings } = &mut faces[face];
        outline.try_reserve(hole.len() + 2)?;
        let back = outline[at];
        outline.extend(hole[tip..].iter().chain(&hole[..=tip]).chain([&back]));
        outline[at + 1..].rotate_right(hole.len() + 2);
        push(rings, index)?;
    }
    Ok(faces)
}

/// The face and the corner for a bridge from `tip`. `candidates` is only room to work in.
fn landing(
    faces: &[Face],
    tip: Vec2,
    candidates: &mut Vec<(f64, usize, usize)>,
) -> Result<Option<(usize, usize)>> {
    candidates.clear();
    for (number, face) in faces.iter().enumerate() {
        candidates.try_reserve(face.outline.len())?;
        let left = face.outline.iter().enumerate().filter(|(_, point)| key(**point) < key(tip));
        candidates.extend(
            left.map(|(index, point)| (point.as_dvec2().distance_squared(tip.as_dvec2()), number, index)),
        );
    }
    while let Some(nearest) = (0..candidates.len()).min_by_key(|&index| candidates[index].0.to_bits()) {
        let (_, face, index) = candidates.swap_remove(nearest);
        let end = faces[face].outline[index];
        let share = |&[from, to]: &[Vec2; 2]| {
            let [near, far] = [tip, end].map(|point| orientation(from, to, point).abs());
            if near == 0.0 { 0.0 } else { near / (near + far) }
        };
        let walls = faces.iter().flat_map(|face| blockers(&face.outline, [tip, end]));
        // The nearest edge in the way hides the most.
        match walls.min_by(|a, b| share(a).total_cmp(&share(b))) {
            Some(wall) => candidates.retain(|&(_, face, index)| {
                blockers(&wall, [tip, faces[face].outline[index]]).next().is_none()
            }),
            None if is_in_wedge(corner(&faces[face].outline, index), tip) => return Ok(Some((face, index))),
            None => {}
        }
    }
    Ok(None)
}

/// Rings as one outline, with a bridge to each from the first point. These bridges may cross anything.
pub fn chain<'a>(rings: impl IntoIterator<Item = &'a Vec<Vec2>>) -> Result<Vec<Vec2>> {
    let mut outline: Vec<Vec2> = Vec::new();
    for ring in rings {
        outline.try_reserve(ring.len() + 2)?;
        let first = outline.first().copied();
        outline.extend(first.iter().chain(ring).chain(first.map(|_| &ring[0])));
    }
    Ok(outline)
}

pub fn all_edges(rings: &[Vec<Vec2>]) -> impl Iterator<Item = [Vec2; 2]> + Clone {
    rings.iter().flat_map(|ring| edges(ring))
}
