//! Queries for outlines that are known to be good, and whose bridges lie inside them. Nothing is allocated.

use super::measure::{Hit, nearest_on_edge};
use super::{edges, orientation};
use glam::{DVec2, Vec2};

/// The edge counts as inside.
pub fn contains(outline: &[Vec2], point: Vec2) -> bool {
    encloses(edges(outline), point)
}

pub(super) fn encloses(edges: impl Iterator<Item = [Vec2; 2]>, point: Vec2) -> bool {
    let mut inside = false;
    for [from, to] in edges {
        let (low, high) = (from.min(to), from.max(to));
        if (low.y..=high.y).contains(&point.y) {
            let side = orientation(from, to, point);
            if side == 0.0 && (low.x..=high.x).contains(&point.x) {
                return true;
            }
            inside ^= point.y < high.y && (side > 0.0) == (to.y > from.y) && side != 0.0;
        }
    }
    inside
}

/// Where a circle that moves along the unit vector `direction` first touches a counter-clockwise outline. A radius
/// of 0 makes it a ray. One that starts in the outline hits at once, with a normal that points straight back.
pub fn sweep(
    outline: &[Vec2],
    origin: DVec2,
    direction: DVec2,
    radius: f64,
    max_distance: f64,
) -> Option<Hit> {
    // Here the circle starts at zero and moves along x. The touch is at `centre - normal * radius`.
    let local = |point: Vec2| (direction * DVec2::new(1.0, -1.0)).rotate(point.as_dvec2() - origin);
    let (mut first, mut normal, mut inside) = (f64::INFINITY, DVec2::NEG_X, false);
    let mut to = local(*outline.last()?);
    for &point in outline {
        let from = std::mem::replace(&mut to, local(point));
        if from.y > radius && to.y > radius || from.y < -radius && to.y < -radius {
            continue;
        }
        let along = to - from;
        inside ^= (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (along.y > 0.0);
        if radius > 0.0 {
            let nearest = nearest_on_edge(DVec2::ZERO, [from, to]);
            if nearest.length_squared() < radius * radius {
                return Some(Hit {
                    distance: 0.0,
                    point: origin + direction.rotate(nearest),
                    normal: -direction,
                });
            }
            let reach = (radius * radius - to.y * to.y).sqrt();
            if to.x > 0.0 && to.x - reach < first {
                (first, normal) = ((to.x - reach).max(0.0), DVec2::new(-reach, -to.y) / radius);
            }
        }
        if along.y < 0.0 {
            let outward = -along.perp().normalize();
            let [a, b] = [from, to].map(|end| end + outward * radius);
            let distance = a.x + along.x * (a.y / -along.y);
            if a.y >= 0.0 && b.y <= 0.0 && (0.0..first).contains(&distance) {
                (first, normal) = (distance, outward);
            }
        }
    }
    if inside {
        return Some(Hit { distance: 0.0, point: origin, normal: -direction });
    }
    let normal = direction.rotate(normal) + 0.0;
    (first.is_finite() && first <= max_distance).then(|| Hit {
        distance: first,
        point: origin + direction * first - normal * radius,
        normal,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::distance_to_edge;
    use crate::asteroid::polygon::samples::{frame, star};
    use crate::math::random::Random;

    #[test]
    fn a_sweep_stops_where_small_steps_would() {
        let (mut random, mut outcomes) = (Random::new(3, 0), [0; 3]);
        for case in 0..600 {
            let outline = if case % 2 == 0 { star(case, 11) } else { frame() };
            let origin = Vec2::new(random.between(-3.5, 3.5), random.between(-3.5, 3.5)).as_dvec2();
            let direction = DVec2::from_angle(random.between(0.0, 6.3).into());
            let radius = [0.0, 0.1, 0.6][case as usize % 3];
            let gap = |point: DVec2| {
                let gaps =
                    edges(&outline).map(|edge| distance_to_edge(point, edge.map(|end| end.as_dvec2())));
                if contains(&outline, point.as_vec2()) { 0.0 } else { gaps.fold(f64::MAX, f64::min) }
            };
            // No step passes the outline, so they close in on the first touch.
            let walked = (0..3000).fold(0.0, |distance: f64, _| {
                (distance + (gap(origin + direction * distance) - radius).max(0.0)).min(9.0)
            });
            let Some(hit) = sweep(&outline, origin, direction, radius, 8.0) else {
                assert!(walked > 8.0);
                outcomes[0] += 1;
                continue;
            };
            assert!((hit.distance - walked).abs() < 1e-4 && gap(hit.point) < 1e-6);
            if hit.distance > 0.0 {
                assert!((gap(hit.point + hit.normal * (radius + 1e-4)) - radius - 1e-4).abs() < 1e-5);
            }
            outcomes[1 + usize::from(hit.distance > 0.0)] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
    }
}
