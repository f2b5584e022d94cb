use crate::support::call::{check, zeroed};
use crate::support::convert::{column, vec2};
use crate::support::prelude::*;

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

/// Measures, colliders, meshes and fragments of any simple polygon.
///
/// An outline has up to 4,096 points, in either direction, and must not cross itself.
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
    #[func]
    fn mesh(
        outline: PackedVector2Array,
        #[opt(default = 0.0)] stroke_width: f32,
        #[opt(default = 0)] plane: i64,
        #[opt(default = 0)] join: i64,
        #[opt(default = 4.0)] miter_limit: f32,
    ) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| mesh(&outline, &mesh_options(stroke_width, plane, join, miter_limit)?, true))
    }
}

pub type Parts = Vec<(PackedVector2Array, c::BolideFragment)>;

pub fn size(outline: &PackedVector2Array) -> Result<u32> {
    count("the outline's size", outline.len())
}

pub fn measure(outline: &PackedVector2Array) -> Result<c::BolideOutlineMeasures> {
    get!(bolide_outline_measure(lend(outline), size(outline)?))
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

/// Runs an export that writes polygons, with buffers that grow until they are large enough.
fn parts(
    count: u32,
    export: impl Fn(&mut c::BolidePolygons, *mut c::BolideFragment) -> c::BolideStatus,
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
