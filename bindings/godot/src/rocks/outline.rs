use super::cut::BolideCut;
use crate::support::call::{check, zeroed};
use crate::support::convert::{column, vec2};
use crate::support::prelude::*;
use godot::classes::ConvexPolygonShape3D;

record!(c::BolideOutlineMeasures {
    area: f64 = area,
    inertia: f64 = inertia,
    centroid: Vector2 = centroid,
    min: Vector2 = min,
    max: Vector2 = max,
    radius: f32 = radius,
    centroid_radius: f32 = centroid_radius,
});
record!(c::BolideOutlineHit {
    position: Vector2 = point,
    normal: Vector2 = normal,
    distance: f32 = distance
});
record!(c::BolideFragment {
    area: f64 = area,
    centroid: Vector2 = centroid,
    mass_share: f32 = mass_share,
    radius: f32 = radius,
});

/// Measures, colliders, meshes, cuts and fragments of any polygon.
///
/// An outline has up to 4,096 points, in either direction, and must not cross itself. To give it a hole, append its
/// first point, the hole's points the other way round, and the first of those again.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideOutline;

#[godot_api]
impl BolideOutline {
    /// For 2D, or for 3D with the front towards +z.
    #[constant]
    const PLANE_XY: u32 = c::BOLIDE_PLANE_XY;
    /// With the front towards -z.
    #[constant]
    const PLANE_XY_BACK: u32 = c::BOLIDE_PLANE_XY_BACK;
    /// On the ground, with the front towards +y.
    #[constant]
    const PLANE_XZ: u32 = c::BOLIDE_PLANE_XZ;

    /// Its `area`, its `centroid`, its `inertia` about that at a density of 1, the corners `min` and `max`, and how far
    /// it reaches from (0, 0) and from the centroid: `radius` and `centroid_radius`.
    #[func]
    fn measure(outline: PackedVector2Array) -> VarDictionary {
        or_report(|| Ok(measure(&outline)?.record()))
    }

    /// The corners of its convex hull.
    #[func]
    fn convex_hull(outline: PackedVector2Array) -> PackedVector2Array {
        or_report(|| {
            let (count, mut points) = (size(&outline)?, Vec::new());
            list!(&mut points, bolide_outline_convex_hull(lend(&outline), count))?;
            Ok(column(&points, |point| point.show()))
        })
    }

    /// Whether a point is inside it or on its edge.
    #[func]
    fn contains(outline: PackedVector2Array, point: Vector2) -> bool {
        or_report(|| get!(bolide_outline_contains(lend(&outline), size(&outline)?, &vec2(point)))) != 0
    }

    /// Where a ray first meets it: the `position`, the `normal` and the `distance`. Empty if the ray misses.
    #[func]
    fn cast_ray(
        outline: PackedVector2Array,
        origin: Vector2,
        direction: Vector2,
        max_distance: f32,
    ) -> VarDictionary {
        or_report(|| {
            let (origin, direction, count) = (vec2(origin), vec2(direction), size(&outline)?);
            Ok(found(get!(bolide_outline_cast_ray(
                lend(&outline),
                count,
                &origin,
                &direction,
                max_distance
            )))?
            .record())
        })
    }

    /// Few convex polygons for colliders, whose boundary is within `tolerance` of the outline.
    #[func]
    fn convex_pieces(outline: PackedVector2Array, tolerance: f32) -> Array<PackedVector2Array> {
        or_report(|| Ok(convex_pieces(&outline, tolerance)?.into_iter().collect()))
    }

    /// The pieces as shapes for a top-down game in 3D. A point (x, y) lies at (x, 0, y), with half of the `thickness`
    /// above it and half below.
    #[func]
    fn convex_shapes_3d(
        outline: PackedVector2Array,
        tolerance: f32,
        thickness: f32,
    ) -> Array<Gd<ConvexPolygonShape3D>> {
        or_report(|| {
            in_range("thickness", thickness, 1e-3, 1e8)?;
            in_range("the outline's radius", measure(&outline)?.radius, 0.0, 1e8)?;
            let shape = |piece: PackedVector2Array| {
                let ends = |point: &Vector2| {
                    [-0.5, 0.5].map(|side| Vector3::new(point.x, side * thickness, point.y))
                };
                let mut shape = ConvexPolygonShape3D::new_gd();
                shape.set_points(&piece.as_slice().iter().flat_map(ends).collect());
                shape
            };
            Ok(convex_pieces(&outline, tolerance)?.into_iter().map(shape).collect())
        })
    }

    /// Its boundary without the bridges to its holes, for lines: the outer ring, and then each hole the other way round.
    #[func]
    fn rings(outline: PackedVector2Array) -> Array<PackedVector2Array> {
        or_report(|| {
            let count = size(&outline)?;
            let rings = parts(count, |polygons, _| unsafe {
                c::bolide_outline_rings(lend(&outline), count, polygons)
            });
            Ok(rings?.into_iter().map(|(ring, _)| ring).collect())
        })
    }

    /// Takes a cut out of it, and gives the `removed_area` and the `parts` that are left, the largest first. They are like
    /// those of `shatter`, but stay in place unless `centered`. If nothing was removed, the outline is the only part.
    #[func]
    fn carve(
        outline: PackedVector2Array,
        cut: Option<Gd<BolideCut>>,
        #[opt(default = false)] centered: bool,
    ) -> VarDictionary {
        or_report(|| {
            let (parts, removed_area) = carve(&outline, &required("cut", cut)?.bind(), centered)?;
            Ok(vdict! { "parts": records(parts), "removed_area": removed_area })
        })
    }

    /// Breaks it into about `count` fragments, which are smaller near `impact` if `focus` is near 1. Each has its
    /// `outline` around its own `centroid`, and its `area`, `mass_share` and `radius`.
    #[func]
    fn shatter(
        outline: PackedVector2Array,
        impact: Vector2,
        seed: i64,
        #[opt(default = 8)] count: i64,
        #[opt(default = 0.85)] focus: f32,
    ) -> Array<VarDictionary> {
        or_report(|| shatter(&outline, impact, seed, count, focus).map(records))
    }

    /// Cuts it along an endless line. The parts are like those of `shatter`. If the line misses, there is one.
    #[func]
    fn slice(outline: PackedVector2Array, point: Vector2, direction: Vector2) -> Array<VarDictionary> {
        or_report(|| slice(&outline, point, direction).map(records))
    }

    /// Its mesh. A `stroke_width` of 0 fills it, and a
    /// larger one draws its edge. `plane` is one of the `PLANE_` constants. `join` and `miter_limit` are as in [BolideSweepStyle].
    ///
    /// `dome`, from 0 to 4, rounds the normals so that it can be lit. A `thickness` makes it a closed solid. The texture
    /// lies on `uv_circle`, which is x, y and a radius, or else on the bounding circle: give a carved rock its parent's.
    #[func]
    #[allow(clippy::too_many_arguments)]
    fn mesh(
        outline: PackedVector2Array,
        #[opt(default = 0.0)] stroke_width: f32,
        #[opt(default = 0)] plane: i64,
        #[opt(default = 0)] join: i64,
        #[opt(default = 4.0)] miter_limit: f32,
        #[opt(default = 0.0)] dome: f32,
        #[opt(default = 0.0)] thickness: f32,
        #[opt(default = Vector3::ZERO)] uv_circle: Vector3,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| {
            let (plain, uv_circle) =
                (mesh_options(stroke_width, plane, join, miter_limit)?, self::uv_circle(uv_circle));
            mesh(&outline, &c::BolideOutlineMeshOptions { dome, thickness, uv_circle, ..plain }, true)
        })
    }
}

pub type Part = (PackedVector2Array, c::BolideFragment);
pub type Parts = Vec<Part>;

pub fn size(outline: &PackedVector2Array) -> Result<u32> {
    count("the outline's size", outline.len())
}

pub fn measure(outline: &PackedVector2Array) -> Result<c::BolideOutlineMeasures> {
    get!(bolide_outline_measure(lend(outline), size(outline)?))
}

pub fn uv_circle(circle: Vector3) -> c::BolideUvCircle {
    c::BolideUvCircle { center: c::BolideVec2 { x: circle.x, y: circle.y }, radius: circle.z }
}

pub fn mesh_options(
    stroke_width: f32,
    plane: i64,
    join: i64,
    miter_limit: f32,
) -> Result<c::BolideOutlineMeshOptions> {
    let plain = init!(bolide_outline_mesh_options_init())?;
    Ok(c::BolideOutlineMeshOptions {
        stroke_width,
        plane: u32::take("plane", plane)?,
        join: u32::take("join", join)?,
        miter_limit,
        ..plain
    })
}

pub fn mesh(
    outline: &PackedVector2Array,
    options: &c::BolideOutlineMeshOptions,
    lit: bool,
) -> Result<BolideMesh> {
    let count = size(outline)?;
    mesh!(lit, bolide_outline_mesh(lend(outline), count, options))
}

pub fn convex_pieces(outline: &PackedVector2Array, tolerance: f32) -> Result<Vec<PackedVector2Array>> {
    let (options, count) =
        (c::BolideColliderOptions { tolerance, ..init!(bolide_collider_options_init())? }, size(outline)?);
    let pieces = parts(count, |polygons, _| unsafe {
        c::bolide_outline_convex_pieces(lend(outline), count, &options, polygons)
    });
    Ok(pieces?.into_iter().map(|(piece, _)| piece).collect())
}

fn centered() -> Result<c::BolideBreakOptions> {
    Ok(c::BolideBreakOptions { flags: c::BOLIDE_BREAK_CENTERED, ..init!(bolide_break_options_init())? })
}

pub fn shatter(
    outline: &PackedVector2Array,
    impact: Vector2,
    seed: i64,
    fragments: i64,
    focus: f32,
) -> Result<Parts> {
    let options =
        c::BolideBreakOptions { fragment_count: u32::take("count", fragments)?, focus, ..centered()? };
    let count = size(outline)?;
    parts(count, |polygons, facts| unsafe {
        c::bolide_outline_shatter(lend(outline), count, &vec2(impact), seed as u64, &options, polygons, facts)
    })
}

pub fn slice(outline: &PackedVector2Array, point: Vector2, direction: Vector2) -> Result<Parts> {
    let (options, count) = (centered()?, size(outline)?);
    parts(count, |polygons, facts| unsafe {
        c::bolide_outline_slice(
            lend(outline),
            count,
            &vec2(point),
            &vec2(direction),
            &options,
            polygons,
            facts,
        )
    })
}

/// The parts, and the area that was removed.
pub fn carve(outline: &PackedVector2Array, cut: &BolideCut, is_centered: bool) -> Result<(Parts, f64)> {
    let options = if is_centered { centered()? } else { init!(bolide_break_options_init())? };
    let (cut, count, mut removed) = (cut.raw()?, size(outline)?, 0.0);
    let parts = parts(count, |polygons, facts| unsafe {
        c::bolide_outline_carve(lend(outline), count, &cut, &options, polygons, facts, &mut removed)
    })?;
    Ok((parts, removed))
}

/// Runs an export that writes polygons, with buffers that grow until they are large enough.
fn parts(
    count: u32,
    mut export: impl FnMut(&mut c::BolidePolygons, *mut c::BolideFragment) -> c::BolideStatus,
) -> Result<Parts> {
    let point_count = 2 * count.min(c::BOLIDE_OUTLINE_MAX_POINTS) + 256;
    let mut list = c::BolidePolygons { point_count, polygon_count: 64, ..Default::default() };
    loop {
        (list.point_capacity, list.polygon_capacity) = (list.point_count, list.polygon_count);
        let mut points = zeroed::<c::BolideVec2>(list.point_count as usize)?;
        let (mut sizes, mut facts) =
            (zeroed(list.polygon_count as usize)?, zeroed(list.polygon_count as usize)?);
        (list.points, list.sizes) = (points.as_mut_ptr(), sizes.as_mut_ptr());
        match export(&mut list, facts.as_mut_ptr()) {
            c::BOLIDE_BUFFER_TOO_SMALL => continue,
            status => check(status)?,
        }
        let mut rest = &points[..];
        let polygons = sizes[..list.polygon_count as usize].iter().map(|&size| {
            let own;
            (own, rest) = rest.split_at(size as usize);
            column(own, |point| point.show())
        });
        return Ok(polygons.zip(facts).collect());
    }
}

fn records(parts: Parts) -> Array<VarDictionary> {
    let record = |(outline, facts): (PackedVector2Array, c::BolideFragment)| {
        let mut record = facts.record();
        record.set("outline", outline);
        record
    };
    parts.into_iter().map(record).collect()
}
