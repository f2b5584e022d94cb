//! Awkward polygons, and slow, plain geometry to judge answers by.

use crate::calls::*;
use crate::support::*;
use bolide::*;
use glam::DVec2;
use kurbo::Shape;

pub fn ring(points: &[[f64; 2]]) -> Ring {
    points.iter().map(|&point| narrow2(point.into())).collect()
}

pub fn edges(ring: &[BolideVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    (0..ring.len()).map(|index| [ring[index], ring[(index + 1) % ring.len()]].map(wide2))
}

pub fn area(ring: &[BolideVec2]) -> f64 {
    edges(ring).map(|[a, b]| (a - wide2(ring[0])).perp_dot(b - wide2(ring[0])) / 2.0).sum()
}

pub fn path(ring: &[BolideVec2]) -> kurbo::BezPath {
    let point = |point: &BolideVec2| kurbo::Point::new(point.x.into(), point.y.into());
    let mut path = kurbo::BezPath::new();
    path.move_to(point(&ring[0]));
    ring[1..].iter().for_each(|next| path.line_to(point(next)));
    path.close_path();
    path
}

pub fn inside(ring: &[BolideVec2], point: DVec2) -> bool {
    path(ring).winding((point.x, point.y).into()) != 0
}

pub fn gap_to_edge(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

/// The distance to the boundary.
pub fn gap(ring: &[BolideVec2], point: DVec2) -> f64 {
    edges(ring).map(|edge| gap_to_edge(point, edge)).fold(f64::MAX, f64::min)
}

/// Exact.
pub fn side(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|DVec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

/// Two edges that cross, or of which one holds a corner that is not its own.
fn fault(ring: &[BolideVec2]) -> Option<[usize; 2]> {
    let (count, edges): (_, Vec<_>) = (ring.len(), edges(ring).collect());
    (0..count).flat_map(|i| (0..count).map(move |j| [i, j])).find(|&[i, j]| {
        let ([a, b], [c, d]) = (edges[i], edges[j]);
        if i == j || a.min(b).cmpgt(c.max(d)).any() || c.min(d).cmpgt(a.max(b)).any() {
            return false;
        }
        let holds = j != (i + 1) % count && side(a, b, c) == 0.0 && (c - a).dot(c - b) <= 0.0;
        let parts = |a: f64, b: f64| a.min(b) < 0.0 && a.max(b) > 0.0;
        holds || parts(side(a, b, c), side(a, b, d)) && parts(side(c, d, a), side(c, d, b))
    })
}

pub fn is_simple(ring: &[BolideVec2]) -> bool {
    ring.len() >= 3 && fault(ring).is_none()
}

/// Teeth that point up from a bar. It is 1 wide for each tooth and gap, and 4 high.
pub fn comb(teeth: u32) -> Ring {
    let tooth = |x: f64| [[x + 1.0, 1.0], [x + 1.0, 4.0], [x, 4.0], [x, 1.0]];
    let mut points = vec![[0.0, 0.0], [f64::from(2 * teeth - 1), 0.0]];
    points.extend((0..teeth).rev().flat_map(|index| tooth(f64::from(2 * index))));
    ring(&points)
}

/// An arm 0.5 wide.
pub fn spiral(turns: f64, points: u32) -> Ring {
    let arm = |step: u32, out: f64| {
        let turn = turns * f64::from(step) / f64::from(points / 2);
        narrow2(DVec2::from_angle(turn * std::f64::consts::TAU) * (1.0 + turn + out))
    };
    (0..points / 2)
        .map(|step| arm(step, 0.5))
        .chain((0..points / 2).rev().map(|step| arm(step, 0.0)))
        .collect()
}

/// Random points joined up so that they don't cross. On a grid, many are in line with each other.
fn tangle(rng: &mut Rng, grid: bool) -> Ring {
    loop {
        let mut ring: Ring = (0..3 + rng.below(22))
            .map(|_| rng.vector(5.0).truncate())
            .map(|point| narrow2(if grid { point.round() } else { point }))
            .collect();
        for _ in 0..100 {
            let Some([i, j]) = fault(&ring) else {
                if area(&ring) < 0.0 {
                    ring.reverse();
                }
                return ring;
            };
            ring[i.min(j) + 1..=i.max(j)].reverse();
            if grid && ring.len() > 3 && rng.below(8) == 0 {
                ring.remove(j);
            }
        }
    }
}

/// A simple counter-clockwise polygon, some units across.
pub fn any_polygon(rng: &mut Rng) -> Ring {
    match rng.below(8) {
        0 => comb(1 + rng.below(20)),
        1 => spiral(rng.between(0.5, 3.0), 80 + rng.below(100)),
        2 => sized_outline(&rng.style(), rng.bits(), rng.below(3), 5.0),
        3 => sized_outline(&style(rng.pick(&PRESETS)), rng.bits(), rng.below(3), 5.0),
        kind => tangle(rng, kind < 6),
    }
}

/// Adds a counter-clockwise ring as a hole, in the way that the header says.
pub fn with_hole(outline: &[BolideVec2], hole: &[BolideVec2]) -> Ring {
    outline.iter().chain(&outline[..1]).chain(hole.iter().rev()).chain(hole.last()).copied().collect()
}

/// A cut of any kind, often through the outline's corners. A polygon's points are kept in `corners`.
pub fn any_cut(outline: &[BolideVec2], corners: &mut Ring, rng: &mut Rng) -> BolideCut {
    let [from, to] =
        [(); 2].map(|()| if rng.below(3) == 0 { wide2(rng.pick(outline)) } else { near(outline, rng) });
    match rng.below(5) {
        4 => cut(BOLIDE_CUT_BLADE, from, to, 0.0),
        BOLIDE_CUT_POLYGON => {
            let (scale, shift) = rng.pick(&[(1.0, from.round()), (0.5, from.round()), (0.25, from)]);
            let place = |point: &BolideVec2| narrow2(wide2(*point) * scale + shift);
            *corners = std::iter::repeat_with(|| tangle(rng, true).iter().map(place).collect())
                .find(|corners: &Ring| is_simple(corners))
                .unwrap();
            polygon_cut(corners)
        }
        kind => cut(kind, from, if from == to { to + 1.0 } else { to }, rng.between(0.05, 1.0)),
    }
}

/// The same polygon as a user might give it: either way round, with points repeated.
pub fn untidy(ring: &[BolideVec2], rng: &mut Rng) -> Ring {
    let mut points: Ring = ring.iter().flat_map(|&point| vec![point; rng.pick(&[1, 1, 1, 2, 3])]).collect();
    points.extend(&ring[..rng.below(2) as usize]);
    if rng.below(2) == 0 {
        points.reverse();
    }
    points
}

/// A point in or near the polygon's bounds.
pub fn near(ring: &[BolideVec2], rng: &mut Rng) -> DVec2 {
    let bounds = path(ring).bounding_box();
    let (middle, size) = (bounds.center(), DVec2::new(bounds.width(), bounds.height()));
    wide2(narrow2(DVec2::new(middle.x, middle.y) + size * rng.vector(0.6).truncate()))
}
