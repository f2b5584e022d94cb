//! Calls that take outlines and give polygons.

use crate::{Buffer, Input, call, last_error};
use bolide::*;

pub type Ring = Vec<BolideVec2>;

pub fn is_finite_2d(point: BolideVec2) -> bool {
    point.x.is_finite() && point.y.is_finite()
}

pub fn measure(ring: &[BolideVec2]) -> Option<BolideOutlineMeasures> {
    let mut found = BolideOutlineMeasures::default();
    (call!(bolide_outline_measure(ring.as_ptr(), ring.len() as u32, &mut found)) == BOLIDE_OK).then(|| {
        let BolideOutlineMeasures { area, inertia, centroid, min, max, radius, centroid_radius } = found;
        let sizes = [area, inertia, radius.into(), centroid_radius.into()];
        assert!(sizes.iter().all(|size| size.is_finite() && *size >= 0.0), "{found:?}");
        let holds =
            |point: &BolideVec2| (min.x..=max.x).contains(&point.x) && (min.y..=max.y).contains(&point.y);
        assert!(is_finite_2d(min) && is_finite_2d(max) && holds(&centroid), "{found:?}");
        assert!(ring.iter().all(holds) || boundary(ring).iter().all(holds), "{ring:?} has {found:?}");
        found
    })
}

/// A spike with no width is a bridge to nothing, so its tip is in none of them.
pub fn rings(outline: &[BolideVec2]) -> Option<Vec<Ring>> {
    let count = outline.len() as u32;
    polygons([count, 2 * count], true, &mut |out, _| {
        call!(bolide_outline_rings(outline.as_ptr(), count, out))
    })
    .map(|found| found.0)
}

/// The points of a good outline's rings.
pub fn boundary(outline: &[BolideVec2]) -> Ring {
    rings(outline).expect("one call refuses an outline that another takes").concat()
}

/// One of the outline's own points, or any near it.
pub fn place(ring: &[BolideVec2], measures: &BolideOutlineMeasures, input: &mut Input) -> BolideVec2 {
    let (own, offset) = (input.pick(ring), input.vec2(2.0 * measures.centroid_radius));
    input.pick(&[own, offset, BolideVec2 { x: own.x + offset.x, y: own.y + offset.y }])
}

/// If `is_enough`, the header promises that these capacities do. Otherwise those that the call asks for must.
pub fn polygons(
    [polygon_capacity, point_capacity]: [u32; 2],
    is_enough: bool,
    call: &mut dyn FnMut(*mut BolidePolygons, *mut BolideFragment) -> BolideStatus,
) -> Option<(Vec<Ring>, Vec<BolideFragment>)> {
    let (mut points, mut sizes) = (Buffer::new(point_capacity), Buffer::new(polygon_capacity));
    let mut fragments = Buffer::new(polygon_capacity);
    let mut out = BolidePolygons { point_capacity, polygon_capacity, ..Default::default() };
    (out.points, out.sizes) = (points.pointer(), sizes.pointer());
    let status = call(&mut out, fragments.pointer());
    let (polygon_count, point_count) = (out.polygon_count, out.point_count);
    let kept = polygon_count.min(polygon_capacity);
    let (points, sizes, fragments) =
        (points.first(point_count.min(point_capacity)), sizes.first(kept), fragments.first(kept));
    if status == BOLIDE_BUFFER_TOO_SMALL {
        assert!(!is_enough, "{}", last_error());
        return polygons([polygon_count, point_count], true, call);
    }
    (status == BOLIDE_OK).then(|| {
        assert!(sizes.iter().all(|&size| size >= 3) && sizes.iter().sum::<u32>() == point_count);
        assert!(points.iter().all(|&point| is_finite_2d(point)), "a point is not finite");
        let mut points = points.into_iter();
        (sizes.iter().map(|&size| points.by_ref().take(size as usize).collect()).collect(), fragments)
    })
}

/// The area that this many edges may gain or lose, if each is moved by the rounding of its ends.
pub fn rounding_area(whole: &BolideOutlineMeasures, edges: u32) -> f64 {
    // Carving's steps are never subnormal.
    let step = (f64::from(whole.radius) * f64::from(f32::EPSILON) * 2.0).max(f32::MIN_POSITIVE.into());
    4.0 * f64::from(edges) * step * (f64::from(whole.centroid_radius) + step)
}
