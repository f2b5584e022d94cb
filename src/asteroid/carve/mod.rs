//! Taking a shape out of an outline. `i_overlay` does the clipping, in whole numbers.

mod cut;
mod grid;
mod shave;

pub use cut::{Cut, PartLimits, Tool};

use super::polygon::rings::{all_edges, faces, trace};
use super::polygon::{area, blockers, bounds, centroid, contains, edges, key, to_f64};
use crate::error::{Result, fail};
use crate::memory::{collect, headroom, push};
use glam::{DVec2, Vec2};
use grid::Grid;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_shape::flat::buffer::FlatContoursBuffer;
use shave::shave;

/// The most times that a cut's edge may cross the outline's, which bounds the time and the memory.
pub const MAX_CROSSINGS: usize = 4096;

/// A part that has too many points may keep a hole for each of this many. More holes would leave no points for its shape.
pub const POINTS_PER_HOLE: usize = 8;

/// A crumb is dropped if the cut's width and the outline's thickness are both this many times its own thickness.
const SLIVER: f64 = 1024.0;

pub struct Carved {
    /// Counter-clockwise outlines whose bridges lie inside them, the largest first.
    pub parts: Vec<Vec<Vec2>>,
    /// What the cut covered, and the crumbs that were dropped. Rounding moves the rest of the edge too, and on a large
    /// rock that would swamp a small bite, so this is not the difference of the areas.
    pub removed_area: f64,
}

/// `None` if the cut takes nothing. `outline` is known to be good.
pub fn carve(outline: &[Vec2], cut: &Cut) -> Result<Option<Carved>> {
    let [low, high] = bounds(to_f64(outline));
    let grid = Grid::holding([low, high]);
    let (kerf, (centre, radius)) = (2.0 * grid.hair(), cut.bounding_circle());
    let reach = radius + 2.0 * kerf;
    let is_near = |edge: &[Vec2; 2]| {
        let [from, to] = edge.map(|end| end.as_dvec2());
        (from.min(to).cmple(centre + reach) & from.max(to).cmpge(centre - reach)).all()
    };
    let is_inside = || centre.clamp(low, high) == centre && contains(outline, centre.as_vec2());
    if !edges(outline).any(|edge| is_near(&edge)) && !is_inside() {
        return Ok(None);
    }

    let margin = (high - low).max_element() + 4.0 * kerf;
    let cropped = cut::crop(cut.ring(kerf)?, [low - margin, high + margin])?;
    let tool = collect(cropped.iter().map(|&point| point.as_vec2()))?;
    let crossings = edges(outline).filter(is_near).try_fold(0, |sum, edge| {
        Some(sum + blockers(&tool, edge).count()).filter(|&sum| sum <= MAX_CROSSINGS)
    });
    let Some(crossings) = crossings else {
        return fail!(
            Limit,
            "cut crosses the outline's edge more than {MAX_CROSSINGS} times, which is the limit"
        );
    };

    let count = outline.len() + cropped.len();
    let (mut rest, mut taken) = (FlatContoursBuffer::default(), FlatContoursBuffer::default());
    let mut overlay = overlay(count, crossings)?;
    overlay.add_path_iter(to_f64(outline).map(|point| grid.cell(point)), ShapeType::Subject);
    overlay.add_path_iter(cropped.iter().map(|&point| grid.cell(point)), ShapeType::Clip);
    if let Some(graph) = overlay.build_graph_view(FillRule::NonZero) {
        let mut buffer = Default::default();
        graph.extract_contours_into(OverlayRule::Difference, &mut buffer, &mut rest);
        graph.extract_contours_into(OverlayRule::Intersect, &mut buffer, &mut taken);
    }
    drop(overlay);
    // The same cut again finds only what rounding left.
    let taken = rings_of(&taken, grid)?;
    if taken.iter().all(|ring| thickness(ring) < grid.hair()) {
        return Ok(None);
    }
    let sliver = (thickness(outline).abs().min(2.0 * radius) / SLIVER).max(grid.hair());
    let limits = PartLimits {
        max_points: cut.parts.max_points.max(outline.len()),
        min_thickness: cut.parts.min_thickness.max(sliver),
        ..cut.parts
    };
    let mut carved = parts(rings_of(&rest, grid)?, grid, limits)?;
    carved.removed_area += taken.iter().map(|ring| area(to_f64(ring))).sum::<f64>();
    Ok(Some(carved))
}

/// The parts that counter-clockwise rings cover together, though they touch, or cross by a rounding error.
pub fn mend(rings: &[Vec<DVec2>], max_points: usize) -> Result<Vec<Vec<Vec2>>> {
    if rings.is_empty() {
        return Ok(Vec::new());
    }
    let grid = Grid::holding(bounds(rings.iter().flatten().copied()));
    let (mut overlay, mut all) =
        (overlay(rings.iter().map(Vec::len).sum(), 0)?, FlatContoursBuffer::default());
    for ring in rings {
        overlay.add_path_iter(ring.iter().map(|&point| grid.cell(point)), ShapeType::Subject);
    }
    overlay.overlay_into(OverlayRule::Subject, FillRule::Positive, &mut all);
    drop(overlay);
    let limits = PartLimits { max_points, min_area: 0.0, min_thickness: grid.hair() };
    parts(rings_of(&all, grid)?, grid, limits).map(|carved| carved.parts)
}

/// Moves a part so that its centroid is the origin, with no rounding of its points. Returns where that was.
pub fn centred(part: &mut [Vec2]) -> Vec2 {
    let centre = Grid::holding(bounds(to_f64(part))).snap(centroid(to_f64(part)));
    part.iter_mut().for_each(|point| *point -= centre);
    centre
}

fn overlay(points: usize, crossings: usize) -> Result<Overlay<i32>> {
    headroom(640 * (points + 4 * crossings))?;
    // A point on a straight edge stays, because another may touch it, or a bridge end there.
    Ok(Overlay::new_custom(points + 2 * crossings, IntOverlayOptions::keep_all_points(), Solver::AUTO))
}

fn rings_of(contours: &FlatContoursBuffer<i32>, grid: Grid) -> Result<Vec<Vec<Vec2>>> {
    let mut rings = Vec::new();
    for range in &contours.ranges {
        push(&mut rings, collect(contours.points[range.clone()].iter().map(|&cell| grid.point(cell)))?)?;
    }
    Ok(rings)
}

/// A thin strip's width, or a disc's radius. It is negative for a clockwise ring.
fn thickness(ring: &[Vec2]) -> f64 {
    2.0 * area(to_f64(ring)) / perimeter(ring)
}

fn perimeter(ring: &[Vec2]) -> f64 {
    edges(ring).map(|[from, to]| from.as_dvec2().distance(to.as_dvec2())).sum()
}

fn parts(mut rings: Vec<Vec<Vec2>>, grid: Grid, limits: PartLimits) -> Result<Carved> {
    let PartLimits { max_points, min_area, min_thickness } = limits;
    let mut keys = collect(rings.iter().flatten().map(|&point| key(point)))?;
    keys.sort_unstable();
    if keys.windows(2).any(|pair| pair[0] == pair[1]) {
        rings = trace(&collect(all_edges(&rings))?)?;
    }
    shave(&mut rings, grid, usize::MAX)?;
    let (mut parts, mut removed_area) = (Vec::new(), 0.0);
    for mut face in faces(&rings)? {
        // Bridges are no part of the perimeter.
        let (size, perimeter) = (
            area(to_f64(&face.outline)),
            face.rings.iter().map(|&ring| perimeter(&rings[ring])).sum::<f64>(),
        );
        if size < min_area || 2.0 * size / perimeter < min_thickness {
            removed_area += size;
            continue;
        }
        if face.outline.len() > max_points {
            let holes = face.rings.len() - 1;
            if holes <= max_points / POINTS_PER_HOLE {
                let mut own = collect(face.rings.iter().map(|&ring| std::mem::take(&mut rings[ring])))?;
                removed_area += shave(&mut own, grid, max_points - 2 * holes)?;
                face = faces(&own)?.pop().unwrap_or(face);
            }
            if face.outline.len() > max_points {
                return fail!(
                    Limit,
                    "the cut would leave a part with {holes} holes, whose shape does not fit in {max_points} points"
                );
            }
        }
        let order = (area(to_f64(&face.outline)), parts.len());
        push(&mut parts, (order, face.outline))?;
    }
    parts.sort_unstable_by(|(a, _), (b, _)| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    Ok(Carved { parts: collect(parts.into_iter().map(|part| part.1))?, removed_area })
}
