//! Whether a ring of points meets itself. The answers are exact, and nothing is allocated.

use super::{edges, key, orientation};
use glam::Vec2;

/// 1 or −1 if the ring goes once round the origin, always left or always right. Then it is simple, and a
/// fan from the origin fills it.
pub fn fan_winding(points: &[Vec2]) -> Option<i32> {
    let (mut left, mut right, mut rises) = (false, false, 0);
    for [from, to] in edges(points).filter(|[from, to]| from != to) {
        // Products of two `f32` are exact in an `f64`.
        let side = from.as_dvec2().perp_dot(to.as_dvec2());
        (left, right) = (left | (side >= 0.0), right | (side <= 0.0));
        if left && right {
            return None;
        }
        rises += u32::from(from.y < 0.0 && to.y >= 0.0);
    }
    (left != right && rises == 1).then_some(if left { 1 } else { -1 })
}

/// Two edges that cross, touch or double back, each named by its first point, the lower first.
pub fn crossing(points: &[Vec2]) -> Option<[usize; 2]> {
    find_pair(points, |first, second| meet(points, first, second))
}

/// The first two edges whose boxes overlap and that pass a test, the lower first. It may leave out edges that only
/// follow each other.
pub fn find_pair(points: &[Vec2], mut test: impl FnMut(usize, usize) -> bool) -> Option<[usize; 2]> {
    // Runs of edges share a box, which rules out most pairs.
    const MAX_RUNS: usize = 128;
    let count = points.len();
    let length = count.div_ceil(MAX_RUNS).max(8);
    let runs = count.div_ceil(length);
    let run = |run: usize| run * length..count.min((run + 1) * length);
    let edge_box = |index: usize| edge_box(points, index);
    // So do the ways in which all of a run's edges go: right, up, left or down.
    let (mut boxes, mut ways) = ([[Vec2::MAX, Vec2::MIN]; MAX_RUNS], [0b1111; MAX_RUNS]);
    for (index, (whole, way)) in boxes[..runs].iter_mut().zip(&mut ways).enumerate() {
        *whole = [points[index * length]; 2];
        for [from, to] in run(index).map(|index| edge(points, index)) {
            *whole = [whole[0].min(to), whole[1].max(to)];
            *way &= (to.cmpgt(from).bitmask() | to.cmplt(from).bitmask() << 2) as u8;
        }
    }

    for low in 0..runs {
        let goes_on = |high: usize| high <= low + 1 && ways[low] & ways[high] != 0;
        for high in (low..runs).filter(|&high| overlap(boxes[low], boxes[high]) && !goes_on(high)) {
            for first in run(low).filter(|&first| overlap(edge_box(first), boxes[high])) {
                let near = |&second: &usize| second > first && overlap(edge_box(first), edge_box(second));
                if let Some(second) = run(high).filter(near).find(|&second| test(first, second)) {
                    return Some([first, second]);
                }
            }
        }
    }
    None
}

/// The edges of a ring that meet a line, but for those that share an end with it.
#[inline]
pub fn blockers(ring: &[Vec2], [a, b]: [Vec2; 2]) -> impl Iterator<Item = [Vec2; 2]> {
    let own = [a.min(b), a.max(b)];
    edges(ring).filter(move |&[c, d]| {
        overlap(own, [c.min(d), c.max(d)])
            && c != a
            && c != b
            && d != a
            && d != b
            && intersect([a, b], [c, d])
    })
}

/// Whether one edge crosses, touches or doubles back on any other.
pub fn touches_another_edge(points: &[Vec2], index: usize) -> bool {
    let own = edge_box(points, index);
    (0..points.len()).any(|other| {
        other != index
            && overlap(own, edge_box(points, other))
            && meet(points, index.min(other), index.max(other))
    })
}

#[inline]
pub fn edge(points: &[Vec2], index: usize) -> [Vec2; 2] {
    [points[index], *points.get(index + 1).unwrap_or(&points[0])]
}

fn edge_box(points: &[Vec2], index: usize) -> [Vec2; 2] {
    let [from, to] = edge(points, index);
    [from.min(to), from.max(to)]
}

/// For edges whose boxes overlap, which settles it for those on one line. `first` is the lower.
fn meet(points: &[Vec2], first: usize, second: usize) -> bool {
    let (one, other) = (edge(points, first), edge(points, second));
    one[0] != one[1]
        && other[0] != other[1]
        && joint(points, first, second).unwrap_or_else(|| intersect(one, other))
}

/// If one edge follows the other, whether it doubles back. `first` is the lower.
#[inline]
pub fn joint(points: &[Vec2], first: usize, second: usize) -> Option<bool> {
    let ([a, b], [c, d]) = (edge(points, first), edge(points, second));
    if b == c && points[first + 1..second].iter().all(|&point| point == b) {
        Some(doubles_back(a, b, d))
    } else if d == a && points[second + 1..].iter().chain(&points[..first]).all(|&point| point == a) {
        Some(doubles_back(c, a, b))
    } else {
        None
    }
}

/// For edges whose boxes overlap.
fn intersect([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> bool {
    straddle(orientation(a, b, c), orientation(a, b, d))
        && straddle(orientation(c, d, a), orientation(c, d, b))
}

pub enum Contact {
    Apart,
    /// At an end of one or both.
    Touch(Vec2),
    /// Or they run along each other.
    Crossing,
}

/// For edges that have a length, and whose boxes overlap.
pub fn contact([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Contact {
    if !intersect([a, b], [c, d]) {
        return Contact::Apart;
    }
    let is_on = |point: Vec2, from: Vec2, to: Vec2| {
        overlap([point; 2], [from.min(to), from.max(to)]) && orientation(from, to, point) == 0.0
    };
    // By index and key: Rust 1.93's x86 back end lost the y of a point that was both compared and returned here.
    let (ends, shared) = ([a, b, c, d], [is_on(a, c, d), is_on(b, c, d), is_on(c, a, b), is_on(d, a, b)]);
    let is_only = |first: usize| (first..4).all(|end| !shared[end] || key(ends[end]) == key(ends[first]));
    match shared.iter().position(|&is_shared| is_shared) {
        Some(first) if is_only(first) => Contact::Touch(ends[first]),
        _ => Contact::Crossing,
    }
}

#[inline]
fn overlap(a: [Vec2; 2], b: [Vec2; 2]) -> bool {
    (a[0].cmple(b[1]) & b[0].cmple(a[1])).all()
}

fn straddle(a: f64, b: f64) -> bool {
    !(a > 0.0 && b > 0.0 || a < 0.0 && b < 0.0)
}

fn doubles_back(before: Vec2, corner: Vec2, after: Vec2) -> bool {
    let away = |point: Vec2| point.as_dvec2() - corner.as_dvec2();
    away(before).dot(away(after)) > 0.0 && orientation(before, corner, after) == 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{ring, star};
    use crate::math::random::Random;

    /// For ends on a grid of 5 by 5: solves for the meeting point, or on one line looks for a shared half step.
    fn share_a_point([a, b]: [Vec2; 2], [c, d]: [Vec2; 2], except: Option<Vec2>) -> bool {
        let across = (b - a).perp_dot(d - c);
        if across != 0.0 {
            let shares = [d - c, b - a].map(|edge| (c - a).perp_dot(edge) / across);
            return except.is_none() && shares.iter().all(|share| (0.0..=1.0).contains(share));
        }
        let is_on = |point: Vec2, from: Vec2, to: Vec2| {
            (from - point).perp_dot(to - point) == 0.0 && (from - point).dot(to - point) <= 0.0
        };
        let mut grid = (0..81).map(|index| Vec2::new((index % 9) as f32, (index / 9) as f32) / 2.0);
        grid.any(|point| Some(point) != except && is_on(point, a, b) && is_on(point, c, d))
    }

    #[test]
    fn crossings_on_a_small_grid_match_a_search_of_all_pairs() {
        let (mut random, mut answers) = (Random::new(1, 0), [0; 2]);
        for _ in 0..3000 {
            let points = [(); 5].map(|()| (Vec2::new(random.unit(), random.unit()) * 5.0).floor());
            let sides: Vec<_> = edges(&points).collect();
            if sides.iter().any(|[from, to]| from == to) {
                continue;
            }
            let touches = |i: usize| {
                (1..5).any(|step| {
                    let joint = match step {
                        1 => Some(sides[i][1]),
                        4 => Some(sides[i][0]),
                        _ => None,
                    };
                    share_a_point(sides[i], sides[(i + step) % 5], joint)
                })
            };
            assert!((0..5).all(|i| touches_another_edge(&points, i) == touches(i)), "{points:?}");
            assert_eq!(crossing(&points).is_some(), (0..5).any(touches), "{points:?}");
            answers[usize::from(crossing(&points).is_some())] += 1;
        }
        assert!(answers.iter().all(|&count| count > 200));
    }

    #[test]
    fn a_crossing_is_found_anywhere_in_a_long_ring() {
        let circle: Vec<Vec2> = star(0, 100).into_iter().map(Vec2::normalize).collect();
        assert_eq!(crossing(&circle), None);
        for first in 0..98 {
            let mut twisted = circle.clone();
            twisted.swap(first + 1, first + 2);
            assert_eq!(crossing(&twisted), Some([first, first + 2]));
        }
    }

    #[test]
    fn a_fan_goes_round_the_origin_exactly_once() {
        let pentagon = star(0, 5);
        assert_eq!(fan_winding(&pentagon), Some(1));
        assert_eq!(fan_winding(&[4, 3, 2, 1, 0].map(|index| pentagon[index])), Some(-1));
        assert_eq!(fan_winding(&[0, 2, 4, 1, 3].map(|index| pentagon[index])), None);
        assert_eq!(fan_winding(&ring(&[[1, -1], [3, 0], [1, 1]])), None);
    }
}
