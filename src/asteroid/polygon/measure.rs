//! What physics asks of a polygon.

use super::sweep::encloses;
use super::{Polygon, orientation};
use crate::error::Result;
use crate::memory::{collect, reserved};
use glam::{DVec2, Vec2};

/// The triangles from a ring's first point, with that as their origin so that a distant ring loses no digits.
fn fan(mut ring: impl Iterator<Item = DVec2>) -> (DVec2, impl Iterator<Item = [DVec2; 2]>) {
    let origin = ring.next().unwrap_or_default();
    let pair = move |last: &mut DVec2, point: DVec2| Some([std::mem::replace(last, point - origin), *last]);
    (origin, ring.scan(DVec2::ZERO, pair))
}

fn area_of(triangles: impl Iterator<Item = [DVec2; 2]>) -> f64 {
    triangles.fold(0.0, |sum, [a, b]| sum + a.perp_dot(b)) / 2.0
}

fn centroid_of(
    origin: DVec2,
    triangles: impl Iterator<Item = [DVec2; 2]>,
    area: f64,
    [low, high]: [DVec2; 2],
) -> DVec2 {
    let moment = triangles.fold(DVec2::ZERO, |sum, [a, b]| sum + (a + b) * a.perp_dot(b));
    // Rounding can swallow all of a sliver's area, or most of it.
    if area > 0.0 { (origin + moment / (6.0 * area)).clamp(low, high) } else { low.midpoint(high) }
}

/// Negative if the ring is clockwise.
pub fn area(ring: impl Iterator<Item = DVec2>) -> f64 {
    area_of(fan(ring).1)
}

pub fn centroid(ring: impl Iterator<Item = DVec2> + Clone) -> DVec2 {
    let (origin, triangles) = fan(ring.clone());
    centroid_of(origin, triangles, area(ring.clone()), bounds(ring))
}

pub fn bounds(ring: impl Iterator<Item = DVec2>) -> [DVec2; 2] {
    let corners = ring.fold([DVec2::MAX, DVec2::MIN], |[low, high], point| [low.min(point), high.max(point)]);
    // Adding zero turns −0 into +0.
    corners.map(|corner| corner + 0.0)
}

/// The distance from `centre` to the farthest point.
pub fn radius(ring: impl Iterator<Item = DVec2>, centre: DVec2) -> f64 {
    ring.map(|point| point.distance_squared(centre)).fold(0.0, f64::max).sqrt()
}

pub(super) fn nearest_on_edge(point: DVec2, [from, to]: [DVec2; 2]) -> DVec2 {
    let along = (point - from).dot(to - from);
    if along <= 0.0 { from } else { from + (to - from) * (along / from.distance_squared(to)).min(1.0) }
}

pub fn distance_to_edge(point: DVec2, edge: [DVec2; 2]) -> f64 {
    point.distance(nearest_on_edge(point, edge))
}

/// The cross product of `f32` values, exactly: the nearest `f64` and the rest, by Knuth's two-sum.
fn cross(a: DVec2, b: DVec2) -> DVec2 {
    let (first, second) = (a.x * b.y, -a.y * b.x);
    let sum = first + second;
    let taken = sum - first;
    DVec2::new(sum, (first - (sum - taken)) + (second - taken))
}

/// `BolideOutlineMeasures` describes the fields.
pub struct Measures {
    pub area: f64,
    pub inertia: f64,
    pub centroid: DVec2,
    pub bounds: [DVec2; 2],
    pub radius: f64,
    pub centroid_radius: f64,
}

pub struct Hit {
    pub distance: f64,
    pub point: DVec2,
    /// Out of the polygon.
    pub normal: DVec2,
}

impl Polygon<'_> {
    pub fn points_f64(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.points().map(|point| point.as_dvec2())
    }

    pub fn walk_f64(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.walk().map(|point| point.as_dvec2())
    }

    /// Of the boundary alone: a bridge could swallow a thin outline's digits.
    pub fn measures(&self) -> Measures {
        let (origin, bounds) = (self.points_f64().next().unwrap_or_default(), bounds(self.points_f64()));
        let triangles = self.edges().map(move |edge| edge.map(|point| point.as_dvec2() - origin));
        let area = area_of(triangles.clone());
        let centroid = centroid_of(origin, triangles, area, bounds);
        Measures {
            area: area.abs(),
            inertia: self.inertia(centroid),
            centroid,
            bounds,
            radius: radius(self.points_f64(), DVec2::ZERO),
            centroid_radius: radius(self.points_f64(), centroid),
        }
    }

    /// The moment of inertia about `centre`, at a density of 1.
    fn inertia(&self, centre: DVec2) -> f64 {
        let edges = self.edges().map(|edge| edge.map(|point| point.as_dvec2() - centre));
        edges.fold(0.0, |sum, [a, b]| sum + a.perp_dot(b) * (a.dot(a) + a.dot(b) + b.dot(b))).abs() / 12.0
    }

    /// The edge counts as inside.
    pub fn contains(&self, point: Vec2) -> bool {
        encloses(self.edges(), point)
    }

    /// `point` itself if it is inside.
    pub fn nearest(&self, point: Vec2) -> DVec2 {
        let wide = point.as_dvec2();
        if self.contains(point) {
            return wide;
        }
        let candidates = self.edges().map(|edge| nearest_on_edge(wide, edge.map(|end| end.as_dvec2())));
        candidates
            .min_by(|a, b| a.distance_squared(wide).total_cmp(&b.distance_squared(wide)))
            .unwrap_or(wide)
    }

    /// Where a ray first meets an edge, from either side. `direction` is not zero.
    pub fn cast(&self, origin: Vec2, direction: Vec2, max_distance: f32) -> Option<Hit> {
        let (origin, direction) = (origin.as_dvec2(), direction.as_dvec2());
        let unit = direction.normalize();
        let base = cross(direction, origin);
        let height = |point: DVec2| (cross(direction, point) - base).element_sum();
        let hits = self.edges().filter_map(|edge| {
            let [from, to] = edge.map(|point| point.as_dvec2());
            // Both edges at a corner see the same number for it, so no ray slips between them.
            let [a, b] = [from, to].map(height);
            if a == b || a.min(b) > 0.0 || a.max(b) < 0.0 {
                return None;
            }
            // Which side of the edge the origin is on says exactly whether the edge lies ahead.
            let side = orientation(edge[0], edge[1], origin.as_vec2());
            let point = if b == 0.0 { to } else { from + (to - from) * (a / (a - b)) };
            let distance = if side == 0.0 { 0.0 } else { (point - origin).dot(unit).abs() };
            (side == 0.0 || (side > 0.0) == (b > a)).then(|| Hit {
                distance,
                point,
                normal: (from - to).perp().normalize() + 0.0,
            })
        });
        // The distance is compared as the caller will see it, so a ray of just that length hits.
        hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
            .filter(|hit| hit.distance as f32 <= max_distance)
    }

    /// Counter-clockwise from the leftmost point, by Andrew's monotone chain.
    pub fn hull(&self) -> Result<Vec<Vec2>> {
        let mut points = collect(self.points())?;
        points.sort_unstable_by(|a, b| (a.x + 0.0).total_cmp(&(b.x + 0.0)).then(a.y.total_cmp(&b.y)));
        let mut hull: Vec<Vec2> = reserved(2 * points.len())?;
        for _ in 0..2 {
            let start = hull.len();
            for &point in &points {
                while matches!(hull[start..], [.., a, b] if orientation(a, b, point) <= 0.0) {
                    hull.pop();
                }
                hull.push(point);
            }
            hull.pop();
            points.reverse();
        }
        Ok(hull)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{letter_u, ring, star};

    #[test]
    fn a_spike_changes_no_measure_of_a_thin_outline() {
        let thin = [[0.0, 0.0], [1e-6, 0.0], [0.0, 3e12]].map(Vec2::from);
        let spiked = [Vec2::new(-1e12, 5e11), thin[0], thin[1], thin[2], thin[0]];
        let [plain, found] = [&thin[..], &spiked].map(|points| Polygon::new(points).unwrap().measures());
        assert_eq!((found.area, found.centroid, found.inertia), (plain.area, plain.centroid, plain.inertia));
    }

    #[test]
    fn a_distant_rectangle_has_the_textbook_measures() {
        let corners = ring(&[[30_000, 4], [30_006, 4], [30_006, 6], [30_000, 6]]);
        let found = Polygon::new(&corners).unwrap().measures();
        // The inertia is w h (w^2 + h^2) / 12.
        assert_eq!((found.area, found.inertia, found.centroid_radius), (12.0, 40.0, 10f64.sqrt()));
        assert_eq!(
            (found.centroid, found.bounds),
            (DVec2::new(30_003.0, 5.0), [corners[0].as_dvec2(), corners[2].as_dvec2()])
        );
    }

    #[test]
    fn a_u_weighs_as_its_seven_squares_do() {
        let squares = [[0, 0], [1, 0], [2, 0], [0, 1], [2, 1], [0, 2], [2, 2]]
            .map(|[x, y]: [i32; 2]| DVec2::new(x.into(), y.into()) + 0.5);
        let centre = squares.iter().sum::<DVec2>() / 7.0;
        let inertia: f64 = squares.iter().map(|square| 1.0 / 6.0 + square.distance_squared(centre)).sum();
        let found = Polygon::new(&letter_u()).unwrap().measures();
        assert!(
            found.area == 7.0
                && found.centroid.distance(centre) < 1e-14
                && (found.inertia - inertia).abs() < 1e-13
        );
    }

    #[test]
    fn a_u_contains_its_square_without_the_gap() {
        let corners = letter_u();
        for index in 0..81 {
            let Vec2 { x, y } = Vec2::new((index % 9) as f32, (index / 9) as f32) / 2.0 - 0.5;
            let inside =
                (0.0..=3.0).contains(&x) && (0.0..=3.0).contains(&y) && !(x > 1.0 && x < 2.0 && y > 1.0);
            assert_eq!(Polygon::new(&corners).unwrap().contains(Vec2::new(x, y)), inside, "{x} {y}");
        }
    }

    #[test]
    fn the_distance_to_an_edge_stops_at_its_ends() {
        let edge = [DVec2::ZERO, DVec2::new(10.0, 0.0)];
        let distances =
            [[-3.0, 4.0], [7.0, -2.0], [22.0, 5.0]].map(|point| distance_to_edge(point.into(), edge));
        assert_eq!(distances, [5.0, 2.0, 13.0]);
    }

    #[test]
    fn a_ray_stops_at_the_first_wall_ahead() {
        let corners = letter_u();
        let cast = |x: f32, range: f32| {
            let hit = Polygon::new(&corners).unwrap().cast(Vec2::new(x, 2.0), Vec2::new(5.0, 0.0), range);
            hit.map(|hit| (hit.distance, hit.normal.x))
        };
        assert_eq!(
            [cast(-2.0, 2.0), cast(0.25, 9.0), cast(1.5, 9.0)],
            [Some((2.0, -1.0)), Some((0.75, 1.0)), Some((0.5, -1.0))]
        );
        assert_eq!([cast(-2.0, 1.9), cast(3.5, 9.0)], [None, None]);
    }

    #[test]
    fn the_hull_has_the_edges_with_all_points_on_their_left() {
        for seed in 0..20 {
            let points = star(seed, 20);
            let is_edge = |a: Vec2, b: Vec2| a != b && points.iter().all(|&c| (b - a).perp_dot(c - a) >= 0.0);
            let hull = Polygon::new(&points).unwrap().hull().unwrap();
            assert_eq!(hull.len(), points.iter().filter(|&&a| points.iter().any(|&b| is_edge(a, b))).count());
            assert!((0..hull.len()).all(|index| is_edge(hull[index], hull[(index + 1) % hull.len()])));
        }
    }
}
