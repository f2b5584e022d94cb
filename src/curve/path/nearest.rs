//! The nearest point of a path, and its bounds, by way of the tree of boxes.

use super::places::Place;
use super::tree::{MAX_NODES, Nodes};
use super::{Path, Stretch};
use crate::math::polynomial::roots;
use arrayvec::ArrayVec;
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    pub position: DVec3,
    /// From there to the point or the ray.
    pub gap: f64,
    /// Along the path, and along the ray.
    pub distance: f64,
    pub ray_distance: f64,
}

impl Stretch<'_> {
    pub fn nearest(&self, point: DVec3) -> Nearest {
        let path = self.path;
        if self.whole_loop {
            return path.nearest(point, DVec3::ZERO);
        }
        let [first, last] = [self.from, self.to].map(|distance| path.spot(distance));
        let ((start, _), (end, _), mut nodes) =
            (path.in_lap(first.segment), path.in_lap(last.segment), Nodes::new());
        let same = first.segment == last.segment;
        if path.in_lap(first.segment).1 == path.in_lap(last.segment).1 {
            path.tree.cover(start + 1..end, &mut nodes);
        } else {
            path.tree.cover(start + 1..path.segments.len(), &mut nodes);
            path.tree.cover(0..end, &mut nodes);
        }
        let parts = [(start, [first.t, if same { last.t } else { 1.0 }]), (end, [0.0, last.t])];
        let found = path.nearest_in(point, DVec3::ZERO, &parts[..2 - usize::from(same)], &nodes);
        // Distances and places convert with a small error, which must not lead out of the stretch.
        let outside = |distance: f64| (self.from - distance).max(distance - self.to);
        let later = found.distance + path.length();
        let distance = match path.closed && outside(later) < outside(found.distance) {
            true => (later.clamp(self.from, self.to) - path.length()).clamp(0.0, path.length()),
            false => found.distance.clamp(self.from, self.to),
        };
        Nearest { distance, ..found }
    }
}

impl Path {
    /// The nearest point to a ray with a unit `direction`, or with a zero one to the point `origin`.
    pub fn nearest(&self, origin: DVec3, direction: DVec3) -> Nearest {
        let mut nodes = Nodes::new();
        self.tree.cover(0..self.segments.len(), &mut nodes);
        self.nearest_in(origin, direction, &[], &nodes)
    }

    /// Among some ranges of t in segments, and some nodes of the tree.
    fn nearest_in(
        &self,
        origin: DVec3,
        direction: DVec3,
        parts: &[(usize, [f64; 2])],
        nodes: &[usize],
    ) -> Nearest {
        let is_ray = direction != DVec3::ZERO;
        let along =
            |point: DVec3| Some((point - origin).dot(direction)).filter(|&along| along > 0.0).unwrap_or(0.0);
        let gap_squared = |point: DVec3| (point - origin - direction * along(point)).length_squared();
        // No point in the node's box is nearer than this.
        let floor = |node: usize| {
            let [low, high] = self.tree.bounds(node);
            if !is_ray {
                return (node, gap_squared(origin.clamp(low, high)));
            }
            // The plane through the ray's nearest point to the box's centre, square to the gap, has the ray behind it.
            let centre = (low + high) * 0.5;
            let gap = centre - origin - direction * along(centre);
            let clear = (gap.length_squared() - gap.abs().dot(high - centre)).max(0.0);
            (node, clear * (clear / gap.length_squared().max(f64::MIN_POSITIVE)))
        };

        let search = |segment: usize, [from, to]: [f64; 2], found: &mut (Place, f64)| {
            let cubic = &self.segments[segment].cubic;
            let mut consider = |t: f64| {
                let square = gap_squared(cubic.position(t));
                if square < found.1 && from <= t && t <= to.max(from) {
                    *found = (Place { segment, t }, square);
                }
            };
            // The gap is least at an end, or where it stops changing: to the origin, or to the ray's line.
            let [a, b, c] = cubic.terms();
            let terms = [cubic.0[0] - origin, a, b, c];
            consider(from);
            turning_points(terms).for_each(&mut consider);
            if is_ray {
                turning_points(terms.map(|term| term - direction * term.dot(direction)))
                    .for_each(&mut consider);
            }
            consider(to);
        };

        let mut found = (Place::default(), f64::INFINITY);
        parts.iter().for_each(|&(segment, range)| search(segment, range, &mut found));
        // Each step down leaves one node waiting.
        let mut waiting: ArrayVec<_, MAX_NODES> = nodes.iter().map(|&node| floor(node)).collect();
        waiting.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
        while let Some((node, node_floor)) = waiting.pop() {
            match self.tree.segment(node) {
                _ if node_floor >= found.1 => {}
                Some(segment) => search(segment, [0.0, 1.0], &mut found),
                None => {
                    let (left, right) = (floor(2 * node), floor(2 * node + 1));
                    waiting.extend(if left.1 <= right.1 { [right, left] } else { [left, right] });
                }
            }
        }
        let (best, least) = found;
        let position = self.segments[best.segment].cubic.position(best.t);
        Nearest {
            position,
            gap: least.sqrt(),
            distance: self.distance_to(best),
            ray_distance: along(position),
        }
    }

    /// The lowest and the highest corner of the smallest box around the path.
    pub fn bounds(&self) -> [DVec3; 2] {
        let mut bounds = [self.segments[0].cubic.0[0]; 2];
        for (segment, node) in self.segments.iter().zip(self.tree.leaves()..) {
            let [low, high] = self.tree.bounds(node);
            if low.cmplt(bounds[0]).any() || high.cmpgt(bounds[1]).any() {
                let [low, high] = segment.cubic.bounds();
                bounds = [bounds[0].min(low), bounds[1].max(high)];
            }
        }
        bounds.map(|corner| corner + 0.0)
    }
}

/// Where the length of a vector with these factors of 1, t, t² and t³ stops changing.
fn turning_points(terms: [DVec3; 4]) -> impl Iterator<Item = f64> {
    let mut factors = [0.0; 6];
    for (i, term) in terms.iter().enumerate() {
        for j in 1..4 {
            factors[i + j - 1] += term.dot(terms[j]) * j as f64;
        }
    }
    let (found, count) = roots(factors);
    found.into_iter().take(count)
}
