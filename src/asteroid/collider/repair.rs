//! Changes to an outline whose pieces had to be trimmed, and a measure of what trimming lost.

use super::{AREA_ERROR, PieceRules};
use crate::asteroid::polygon::rings::{all_edges, corner, is_hole};
use crate::asteroid::polygon::{
    area, blockers, distance_to_edge, edges, is_outline, to_f64, touches_another_edge,
};
use crate::error::Result;
use crate::memory::{collect, reserved};
use glam::Vec2;

/// Puts more points on the long edges, at most doubling them. Cuts from many corners to the two ends of one long
/// edge would make slivers.
pub fn subdivide(rings: Vec<Vec<Vec2>>, rules: PieceRules) -> Result<Vec<Vec<Vec2>>> {
    let wide = |edge: [Vec2; 2]| edge.map(|end| end.as_dvec2());
    let perimeter: f64 = all_edges(&rings).map(wide).map(|[from, to]| from.distance(to)).sum();
    let spacing = (perimeter / all_edges(&rings).count() as f64).max(4.0 * rules.min_edge);
    let mut finer = reserved(rings.len())?;
    for ring in &rings {
        let mut points = collect(edges(ring).map(wide).flat_map(|[from, to]| {
            let steps = (from.distance(to) / spacing) as u32 + 1;
            (0..steps).map(move |step| (from + (to - from) * (f64::from(step) / f64::from(steps))).as_vec2())
        }))?;
        points.dedup();
        finer.push(points);
    }
    Ok(if finer.iter().all(|ring| ring.first() != ring.last()) && is_outline(&finer)? {
        finer
    } else {
        rings
    })
}

/// Moves those of the points that are `thin` outwards by `step`, each only if its edges then meet no others.
pub fn thicken(rings: &mut [Vec<Vec2>], thin: &[Vec2], step: f64) {
    for own in 0..rings.len() {
        let (count, was_hole) = (rings[own].len(), is_hole(&rings[own]));
        for index in 0..count {
            let [before, old, after] = corner(&rings[own], index);
            if !thin.contains(&old) {
                continue;
            }
            let [from, middle, to] = [before, old, after].map(|point| point.as_dvec2());
            let along = (middle - from).normalize() + (to - middle).normalize();
            let new = (middle - along.perp().normalize_or_zero() * step).as_vec2();
            rings[own][index] = new;
            let meets = |(other, ring): (usize, &Vec<Vec2>)| match other == own {
                true => [(index + count - 1) % count, index]
                    .into_iter()
                    .any(|edge| touches_another_edge(ring, edge)),
                false => {
                    ring.contains(&new)
                        || [before, after].into_iter().any(|end| blockers(ring, [end, new]).next().is_some())
                }
            };
            if new == before
                || new == after
                || rings.iter().enumerate().any(meets)
                || is_hole(&rings[own]) != was_hole
            {
                rings[own][index] = old;
            }
        }
    }
}

/// 0 if the pieces keep the rings' area and boundary, and more the less they do.
pub fn fit_error(
    rings: &[Vec<Vec2>],
    pieces: &[Vec<Vec2>],
    tolerance: f64,
    rules: PieceRules,
) -> Result<f64> {
    if pieces.is_empty() {
        return Ok(f64::INFINITY);
    }
    let total = |rings: &[Vec<Vec2>]| rings.iter().map(|ring| area(to_f64(ring))).sum::<f64>();
    let kept = total(pieces) / total(rings);
    let excess = ((kept - 1.0).abs() / AREA_ERROR - 1.0).max(0.0);

    // An edge that two pieces share is no boundary.
    let key = |edge: &[Vec2; 2]| edge.map(|end| end.to_array().map(f32::to_bits));
    let mut all = collect(all_edges(pieces))?;
    all.sort_unstable_by_key(key);
    let outer =
        collect(all.iter().copied().filter(|&[a, b]| all.binary_search_by_key(&key(&[b, a]), key).is_err()))?;
    let own = collect(all_edges(rings))?;
    let deviation = farthest(&outer, &own, farthest(&own, &outer, tolerance)) - tolerance;
    Ok(8.0 * excess * excess + deviation / (tolerance + rules.min_edge))
}

/// How far some edges get from the nearest of some others, but no less than `worst`. Long lists are sampled.
fn farthest(from: &[[Vec2; 2]], to: &[[Vec2; 2]], mut worst: f64) -> f64 {
    let mut last = 0;
    let sample =
        from.iter().step_by(from.len().div_ceil(1024).max(1)).map(|edge| edge.map(|end| end.as_dvec2()));
    for point in sample.flat_map(|[a, b]| [0.0, 0.25, 0.5, 0.75].map(|share| a + (b - a) * share)) {
        let mut nearest = f64::INFINITY;
        // The edge that served the last point usually serves this one.
        for index in (last..to.len()).chain(0..last) {
            nearest = nearest.min(distance_to_edge(point, to[index].map(|end| end.as_dvec2())));
            if nearest <= worst {
                last = index;
                break;
            }
        }
        worst = worst.max(nearest);
    }
    worst
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::ring;

    const RULES: PieceRules = PieceRules { max_vertices: 8, min_edge: 0.0, min_height: 0.0, is_hasty: false };

    #[test]
    fn only_edges_above_the_mean_length_are_divided() {
        let finer = subdivide(vec![ring(&[[0, 0], [8, 0], [8, 2], [0, 2]])], RULES).unwrap().remove(0);
        assert_eq!(finer, ring(&[[0, 0], [4, 0], [8, 0], [8, 2], [4, 2], [0, 2]]));
    }

    #[test]
    fn a_thin_corner_moves_out_along_its_bisector() {
        let mut square = [ring(&[[0, 0], [4, 0], [4, 4], [0, 4]])];
        thicken(&mut square, &[Vec2::splat(4.0)], 2f64.sqrt());
        assert_eq!(square[0], ring(&[[0, 0], [4, 0], [5, 5], [0, 4]]));
    }

    #[test]
    fn the_error_ignores_shared_edges_and_measures_a_lost_strip() {
        let square = [ring(&[[0, 0], [100, 0], [100, 100], [0, 100]])];
        let halves = [ring(&[[0, 0], [100, 0], [100, 100]]), ring(&[[0, 0], [100, 100], [0, 100]])];
        assert_eq!(fit_error(&square, &halves, 1.0, RULES), Ok(0.0));
        // The strip is 3 wide, which is 2 past the tolerance. Its area is within `AREA_ERROR`.
        let error = fit_error(&square, &[ring(&[[0, 0], [97, 0], [97, 100], [0, 100]])], 1.0, RULES).unwrap();
        assert!((error - 2.0).abs() < 1e-9);
    }
}
