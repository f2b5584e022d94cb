//! Convex pieces that a physics engine accepts: simplify the outline, partition it, and trim what is too thin.

mod partition;
mod repair;

use super::polygon::rings::faces;
use super::polygon::{MANY_POINTS, Polygon, bounds, edges, is_simple_ccw, orientation, simplify, to_f64};
use crate::error::Result;
use crate::memory::{collect, push};
use glam::{DVec2, Vec2};
use partition::partition;
use repair::{fit_error, subdivide, thicken};

/// `BolideColliderOptions` describes the fields.
pub struct Options {
    pub max_vertices: usize,
    pub tolerance: f64,
    pub min_edge: f64,
}

impl Options {
    /// For Box2D 2 and 3, in metres. Box2D takes 8 vertices, and welds points within 0.02.
    pub const BOX2D: Self = Self { max_vertices: 8, tolerance: 0.03, min_edge: 0.021 };
}

/// What an engine asks of a piece.
#[derive(Clone, Copy)]
struct PieceRules {
    max_vertices: usize,
    min_edge: f64,
    /// How far each corner must stand out from the line through its neighbours.
    min_height: f64,
    /// The outline has many points, and is probably carved again soon. So the search cares less for plump pieces.
    is_hasty: bool,
}

impl PieceRules {
    /// Whether a convex corner is too flat, or its next edge too short.
    #[inline]
    fn is_too_thin(&self, [before, corner, after]: [Vec2; 3]) -> bool {
        let [before, corner, after] = [before, corner, after].map(|point| point.as_dvec2());
        let twice_area = (corner - before).perp_dot(after - before);
        twice_area * twice_area < self.min_height * self.min_height * before.distance_squared(after)
            || corner.distance_squared(after) < self.min_edge * self.min_edge
    }

    /// Drops the corners that an engine would, the least first. What is left may be no polygon.
    fn trim(&self, piece: &mut Vec<Vec2>) {
        while piece.len() >= 3 {
            let count = piece.len();
            let corner = |index: usize| [count - 1, 0, 1].map(|step| piece[(index + step) % count]);
            let loss = |index: &usize| {
                let [a, b, c] = corner(*index);
                orientation(a, b, c)
            };
            // Either end of a short edge may go.
            let too_thin = (0..count).filter(|&index| {
                let [a, b, c] = corner(index);
                self.is_too_thin([a, b, c]) || self.is_too_thin([c, b, a])
            });
            let Some(least) = too_thin.min_by(|a, b| loss(a).total_cmp(&loss(b))) else { return };
            piece.remove(least);
        }
    }
}

/// The share by which the pieces' area may differ from the outline's before a finer outline is tried.
const AREA_ERROR: f64 = 0.04;

pub fn convex_pieces(polygon: Polygon, options: &Options) -> Result<Vec<Vec<Vec2>>> {
    let [low, high] = bounds(polygon.points_f64());
    // An engine measures in `f32`, and must come to the same verdict.
    let slack = if options.min_edge > 0.0 { 1e-6 * (options.min_edge + low.distance(high)) } else { 0.0 };
    let rules = PieceRules {
        max_vertices: options.max_vertices,
        min_edge: options.min_edge + slack,
        min_height: options.min_edge / 2.0 + slack,
        is_hasty: polygon.given().len() > MANY_POINTS,
    };

    let is_tiny = low.distance(high) < rules.min_edge;
    let mut pieces = if is_tiny { Vec::new() } else { search(&polygon.rings()?, options.tolerance, rules)? };
    if pieces.is_empty() {
        fallback_box(polygon, rules)?.into_iter().try_for_each(|piece| push(&mut pieces, piece))?;
    }
    Ok(pieces)
}

/// Nearly always the first outline's pieces need no trimming. Where they do, others may lose less: finer ones,
/// ones with more points to cut to, and ones that spend the rest of the tolerance on thickening thin places.
fn search(rings: &[Vec<Vec2>], tolerance: f64, rules: PieceRules) -> Result<Vec<Vec<Vec2>>> {
    const THICKENINGS: u32 = 3;
    /// The search ends once it has partitioned this many points, which bounds its time.
    const BUDGET: usize = 4000;
    let (mut best, mut spent) = ((f64::INFINITY, Vec::new()), 0);
    let shares = [1.0, 0.8, 0.6, 0.4, 0.2].into_iter().flat_map(|share| [(share, false), (share, true)]);
    for (share, subdivided) in shares {
        let mut outline = simplify(rings, tolerance * share * (1.0 - 1e-6), AREA_ERROR, rules.min_edge)?;
        if subdivided {
            outline = subdivide(outline, rules)?;
        }
        let step = (0.99 * tolerance * (1.0 - share)).min(rules.min_edge) / f64::from(THICKENINGS);
        for round in 0..=THICKENINGS {
            let (mut pieces, mut thin) = (Vec::new(), Vec::new());
            for face in faces(&outline)? {
                partition(face.outline, rules, &mut pieces)?;
            }
            for piece in &mut pieces {
                let whole = collect(piece.iter().copied())?;
                rules.trim(piece);
                if piece.len() < whole.len() {
                    whole.into_iter().try_for_each(|point| push(&mut thin, point))?;
                }
            }
            if thin.is_empty() && round == 0 {
                return Ok(pieces);
            }
            pieces.retain(|piece| piece.len() >= 3);
            let error = fit_error(rings, &pieces, tolerance, rules)?;
            if error < best.0 {
                best = (error, pieces);
            }
            spent += outline.iter().map(Vec::len).sum::<usize>();
            if error == 0.0 || subdivided && (spent > BUDGET || tolerance == 0.0) {
                return Ok(best.1);
            }
            if thin.is_empty() || step == 0.0 || round == THICKENINGS || spent > BUDGET {
                break;
            }
            thicken(&mut outline, &thin, step);
        }
    }
    Ok(best.1)
}

/// For a speck or a splinter that holds no piece: the thinnest box around it, grown until it is accepted, or
/// for three vertices a triangle as long and as wide. A body with no collider would fall through the world.
fn fallback_box(polygon: Polygon, rules: PieceRules) -> Result<Option<Vec<Vec2>>> {
    let hull = polygon.hull()?;
    let origin = hull[0].as_dvec2();
    // A few hundred directions are plenty.
    let boxes = edges(&hull).step_by(hull.len().div_ceil(256)).map(|[from, to]| {
        let axis = (to.as_dvec2() - from.as_dvec2()).normalize();
        let [low, high] =
            bounds(to_f64(&hull).map(|point| (axis * DVec2::new(1.0, -1.0)).rotate(point - origin)));
        (axis, origin + axis.rotate(low.midpoint(high)), high - low)
    });
    let Some((axis, centre, size)) = boxes.min_by(|a, b| a.2.y.total_cmp(&b.2.y)) else { return Ok(None) };
    let corners: &[[f64; 2]] = match rules.max_vertices {
        3 => &[[-0.5, -0.5], [0.5, -0.5], [0.0, 0.5]],
        _ => &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
    };
    // Far from the origin, rounding may take back some of the growth.
    for growth in [1.01, 1.1, 1.5, 3.0] {
        let size = size.max(DVec2::splat(rules.min_edge * growth));
        let mut piece = collect(
            corners.iter().map(|&corner| (centre + axis.rotate(size * DVec2::from(corner))).as_vec2()),
        )?;
        rules.trim(&mut piece);
        if piece.len() == corners.len() && edges(&piece).all(|[from, to]| from != to) && is_simple_ccw(&piece)
        {
            return Ok(Some(piece));
        }
    }
    Ok(None)
}
