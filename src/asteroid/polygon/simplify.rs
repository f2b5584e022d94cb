//! Fewer points within a tolerance: the cheapest way round by shortcuts (Imai and Iri), each found with a
//! narrowing cone of directions (Chan and Chin).

use super::rings::{chain, is_hole};
use super::{
    MAX_POLYGON_POINTS, area, bounds, centroid, contains, distance_to_edge, is_simple_ccw, to_f64, touching,
};
use crate::error::Result;
use crate::memory::{collect, push, reserved};
use glam::{DVec2, Vec2};

/// An edge costs 1, and these are added. Each inward corner takes a cut between convex pieces.
const INWARD_CORNER: f64 = 1.0;
const SHORT_EDGE: f64 = 8.0;
/// For cutting off or adding a whole polygon's area.
const AREA: f64 = 40.0;
/// The most points that one shortcut passes, which bounds the time.
const MAX_SKIP: usize = 1024;
/// On a ring with more points than this, most of them start no shortcut. It takes a few more edges in far less time.
pub const MANY_POINTS: usize = 128;

/// Some of the points of an outline's rings, which make another outline. The two boundaries are within `tolerance`
/// of each other, and the areas within the share `area_error`, but holes that are smaller than the tolerance are filled.
/// Edges under `min_edge` are avoided where that can be done.
pub fn simplify(
    rings: &[Vec<Vec2>],
    tolerance: f64,
    area_error: f64,
    min_edge: f64,
) -> Result<Vec<Vec<Vec2>>> {
    // A filled hole would cover an island in it.
    let has_islands = rings.len() > 1 && rings.iter().filter(|ring| !is_hole(ring)).count() > 1;
    let mut paths = reserved(rings.len())?;
    for ring in rings {
        let [low, high] = bounds(to_f64(ring));
        if low.distance(high) > tolerance || has_islands || !is_hole(ring) {
            paths.push(Path::new(ring, tolerance)?);
        }
    }
    let whole: f64 = paths.iter().map(|path| path.area).sum();
    for attempt in 0..10 {
        for path in &mut paths {
            path.kept = shortcuts(
                &path.points,
                path.tolerance,
                min_edge,
                AREA / whole.max(f64::MIN_POSITIVE.sqrt()),
            )?;
            path.tolerance *= if attempt < 4 { 0.75 } else { 0.3 };
        }
        let mut fewer = kept_rings(&paths)?;
        if !matches!(&fewer[..], [ring] if is_simple_ccw(ring)) {
            untangle(&mut paths)?;
            fewer = kept_rings(&paths)?;
            if !is_outline(&fewer)? {
                continue;
            }
        }
        if (fewer.iter().map(|ring| area(to_f64(ring))).sum::<f64>() - whole).abs() <= area_error * whole {
            return Ok(fewer);
        }
    }
    let mut copies = reserved(rings.len())?;
    for ring in rings {
        copies.push(collect(ring.iter().copied())?);
    }
    Ok(copies)
}

/// Whether rings still make a counter-clockwise outline.
pub fn is_outline(rings: &[Vec<Vec2>]) -> Result<bool> {
    if let [ring] = rings
        && is_simple_ccw(ring)
    {
        return Ok(true);
    }
    let walk = chain(rings)?;
    if walk.len() > MAX_POLYGON_POINTS {
        return Ok(false);
    }
    // Edges that have come to lie on each other would pass for a bridge.
    let bridges = touching::bridges(&walk);
    let is_whole = (0..walk.len()).filter(|&edge| bridges.has(edge)).count() == 2 * (rings.len() - 1);
    Ok(is_whole && matches!(touching::is_clockwise(&walk, &bridges), Ok(false)))
}

/// A ring that ends where it starts.
struct Path {
    points: Vec<Vec2>,
    area: f64,
    tolerance: f64,
    /// In their order, with the first and the last.
    kept: Vec<usize>,
}

impl Path {
    fn new(ring: &[Vec2], tolerance: f64) -> Result<Self> {
        let centre = centroid(to_f64(ring));
        // The farthest point is a corner worth keeping.
        let reach = |index: &usize| ring[*index].as_dvec2().distance_squared(centre);
        let start = (0..ring.len()).max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(0);
        Ok(Self {
            points: collect(ring[start..].iter().chain(&ring[..=start]).copied())?,
            area: area(to_f64(ring)),
            tolerance: tolerance.min(reach(&start).sqrt() / 4.0),
            kept: Vec::new(),
        })
    }
}

fn kept_rings(paths: &[Path]) -> Result<Vec<Vec<Vec2>>> {
    let mut rings = reserved(paths.len())?;
    for path in paths {
        rings.push(collect(path.kept[..path.kept.len() - 1].iter().map(|&index| path.points[index]))?);
    }
    Ok(rings)
}

/// Splits each shortcut that passes on the wrong side of a point that is kept, until none does (Saalfeld).
fn untangle(paths: &mut [Path]) -> Result {
    // The rounds that it takes grow with the logarithm of the points, but for a spiral.
    for _ in 0..32 {
        let mut corners =
            collect(paths.iter().flat_map(|path| path.kept[1..].iter().map(|&index| path.points[index])))?;
        corners.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
        let mut is_done = true;
        for path in &mut *paths {
            let mut restored = Vec::new();
            for pair in path.kept.windows(2).filter(|pair| pair[1] > pair[0] + 1) {
                let skipped = &path.points[pair[0]..=pair[1]];
                let ends = [skipped[0], skipped[skipped.len() - 1]];
                let [low, high] = bounds(to_f64(skipped)).map(|corner| corner.as_vec2());
                let near = corners[corners.partition_point(|point| point.x < low.x)..]
                    .iter()
                    .take_while(|point| point.x <= high.x);
                let mut near =
                    near.filter(|point| (low.y..=high.y).contains(&point.y) && !ends.contains(point));
                if path.kept.len() < 4 || ends[0] == ends[1] || near.any(|&point| contains(skipped, point)) {
                    let gap = |index: &usize| {
                        distance_to_edge(path.points[*index].as_dvec2(), ends.map(|end| end.as_dvec2()))
                    };
                    let farthest = (pair[0] + 1..pair[1]).max_by(|a, b| gap(a).total_cmp(&gap(b)));
                    push(&mut restored, farthest.unwrap_or(pair[0] + 1))?;
                }
            }
            is_done &= restored.is_empty();
            path.kept.try_reserve(restored.len())?;
            path.kept.append(&mut restored);
            path.kept.sort_unstable();
        }
        if is_done {
            break;
        }
    }
    Ok(())
}

/// The points to keep of a path that ends where it starts.
fn shortcuts(path: &[Vec2], tolerance: f64, min_edge: f64, area_cost: f64) -> Result<Vec<usize>> {
    let path = collect(to_f64(path))?;
    // The least cost of reaching each point, and from where.
    let mut best = collect((0..path.len()).map(|index| (if index == 0 { 0.0 } else { f64::INFINITY }, 0)))?;
    for (from, &origin) in path.iter().enumerate() {
        let (cost_here, arrival) = (best[from].0, origin - path[best[from].1]);
        // A point is worth trying if the next one takes an edge more to reach.
        let is_passed = best.get(from + 1).is_some_and(|next| next.0 < cost_here + 0.5);
        if path.len() > MANY_POINTS + 1 && from % 16 != 0 && is_passed {
            continue;
        }
        let (mut cone, mut farthest, mut cut_off) = (Cone::default(), 0.0, 0.0);
        for to in (from + 1..path.len()).take(MAX_SKIP) {
            let step = path[to] - origin;
            let squared = step.length_squared();
            cut_off += (path[to - 1] - origin).perp_dot(step) / 2.0;
            // A skipped point beyond the shortcut's end would be near its line, but not near it.
            if cost_here + 1.0 < best[to].0 && squared >= farthest && cone.holds(step) {
                let inward = if arrival.perp_dot(step) < 0.0 { INWARD_CORNER } else { 0.0 };
                let short = if squared < min_edge * min_edge { SHORT_EDGE } else { 0.0 };
                let cost = cost_here + 1.0 + inward + short + cut_off.abs() * area_cost;
                if cost < best[to].0 {
                    best[to] = (cost, from);
                }
            }
            if squared > tolerance * tolerance {
                farthest = squared.max(farthest);
                if !cone.narrow(step, tolerance) {
                    break;
                }
            }
        }
    }
    let back = std::iter::successors(Some(path.len() - 1), |&index| (index > 0).then(|| best[index].1));
    let mut kept = collect(back)?;
    kept.reverse();
    Ok(kept)
}

/// The directions of the rays that pass near every point so far: its right and left sides, once it has any.
#[derive(Default)]
struct Cone(Option<[DVec2; 2]>);

impl Cone {
    fn holds(&self, direction: DVec2) -> bool {
        self.0.is_none_or(|[right, left]| {
            right.perp_dot(direction) >= 0.0
                && direction.perp_dot(left) >= 0.0
                && (direction.dot(right) > 0.0 || direction.dot(left) > 0.0)
        })
    }

    /// Keeps the rays that pass within `tolerance` of `point`, which is farther than that. False if none do.
    fn narrow(&mut self, point: DVec2, tolerance: f64) -> bool {
        let ahead = point * (point.length_squared() - tolerance * tolerance).sqrt();
        let new = [ahead - point.perp() * tolerance, ahead + point.perp() * tolerance];
        let old = self.0.unwrap_or(new);
        // Two cones meet if the right side that is further left lies in the other cone.
        let (right, other) = if old[0].perp_dot(new[0]) >= 0.0 { (new[0], old) } else { (old[0], new) };
        let left = if new[1].perp_dot(old[1]) >= 0.0 { new[1] } else { old[1] };
        self.0 = Self(Some(other)).holds(right).then_some([right, left]);
        self.0.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::edges;
    use crate::asteroid::polygon::samples::{letter_u, star};

    #[test]
    fn points_along_straight_edges_go_and_corners_stay() {
        let corners = letter_u();
        let dense: Vec<Vec2> =
            edges(&corners).flat_map(|[a, b]| [0.0, 0.25, 0.5].map(|t| a.lerp(b, t))).collect();
        let fewer = simplify(&[dense], 0.01, 0.01, 0.0).unwrap().remove(0);
        assert!(fewer.len() == 8 && corners.iter().all(|corner| fewer.contains(corner)));
    }

    #[test]
    fn no_point_is_left_beyond_the_tolerance() {
        for seed in 0..20 {
            let ring: Vec<Vec2> =
                star(seed, 200).iter().map(|point| point.normalize() + point * 0.04).collect();
            let fewer = simplify(std::slice::from_ref(&ring), 0.05, 0.1, 0.0).unwrap().remove(0);
            let is_near = |point| {
                edges(&fewer).any(|edge| distance_to_edge(point, edge.map(|end| end.as_dvec2())) <= 0.05)
            };
            assert!(fewer.len() < 30 && to_f64(&ring).all(is_near));
        }
    }

    #[test]
    fn a_cone_holds_the_rays_that_pass_near_its_point() {
        // A circle of radius 3 at a distance of 5 is touched by slopes of 3/4 either way.
        let mut cone = Cone::default();
        assert!(cone.narrow(DVec2::new(5.0, 0.0), 3.0));
        assert_eq!(
            [-0.76, -0.74, 0.74, 0.76].map(|y| cone.holds(DVec2::new(1.0, y))),
            [false, true, true, false]
        );
        assert!(!cone.holds(DVec2::NEG_X) && !cone.narrow(DVec2::new(0.0, 50.0), 3.0));
    }
}
