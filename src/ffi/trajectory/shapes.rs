//! A scene's shapes.
//!
//! In these calls, `rotation`, `surface` and `id` may be null. Points are in the shape's own space, which is turned by
//! `rotation` and then moved to `position`. A shape that is refused leaves the scene as it was.

use super::scene::{REACH, point, pose};
use super::{BolidePlane, BolideScene, BolideSurface};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, inputs, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideQuat, BolideStatus, BolideVec2, BolideVec3, handle};
use crate::memory::collect;
use crate::scene::{Grid, Heights, Pose, Shape};
use glam::{DVec3, Vec3};
use std::ptr::null;

/// The most points of a convex hull.
pub const BOLIDE_HULL_MAX_POINTS: u32 = 65_536;

/// Flag of a height field: each cell is split along the diagonal that does not pass through its first height, as in Godot.
pub const BOLIDE_HEIGHTS_OTHER_DIAGONAL: u32 = 1;

unsafe fn add(
    scene: *mut BolideScene,
    surface: *const BolideSurface,
    id: *mut u32,
    make: impl FnOnce() -> Result<(Pose, Shape)>,
) -> BolideStatus {
    guard(|| unsafe {
        let id = if id.is_null() { None } else { Some(output("id", id)?.write(0)) };
        let (scene, properties) = (handle::change("scene", scene)?, BolideSurface::read(surface)?);
        let (pose, shape) = make()?;
        let added = scene.0.add(shape, pose, properties)?;
        id.into_iter().for_each(|id| *id = added);
        Ok(())
    })
}

fn size(name: &str, size: f32) -> Result<f64> {
    check::range(name, size, 0.0..=REACH).map(f64::from)
}

fn within_reach(name: &str, points: impl Iterator<Item = Vec3>) -> Result {
    for (index, point) in points.enumerate() {
        check::vector_within(format_args!("{name}[{index}]"), point, REACH)?;
    }
    Ok(())
}

unsafe fn line(points: *const BolideVec2, count: u32, radius: f32, solid: bool) -> Result<Shape> {
    let least = if solid { 3 } else { 2 };
    let points = unsafe {
        inputs(
            "points",
            points.cast::<glam::Vec2>(),
            check::heavy_count("count", check::at_least("count", count, least)?)?,
        )
    }?;
    within_reach("points", points.iter().map(|point| point.extend(0.0)))?;
    Shape::line(points.iter().map(|point| point.as_dvec2()), size("radius", radius)?, solid)
}

/// Adds an endless plane. All that is behind it is solid. Its position is `plane.point`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_plane(
    scene: *mut BolideScene,
    plane: *const BolidePlane,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let plane = input("plane", plane)?;
            Ok((
                pose("plane.point", &plane.point, null())?,
                Shape::Plane(check::direction("plane.normal", plane.normal)?),
            ))
        })
    }
}

/// Adds a solid box. No part of `half_size` may be negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_box(
    scene: *mut BolideScene,
    center: *const BolideVec3,
    half_size: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let BolideVec3 { x, y, z } = *input("half_size", half_size)?;
            let half_size =
                DVec3::new(size("half_size.x", x)?, size("half_size.y", y)?, size("half_size.z", z)?);
            Ok((pose("center", center, rotation)?, Shape::Box(half_size)))
        })
    }
}

/// Adds a solid sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_sphere(
    scene: *mut BolideScene,
    center: *const BolideVec3,
    radius: f32,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe { bolide_scene_add_capsule(scene, center, 0.0, radius, null(), surface, id) }
}

/// Adds a solid capsule along its own y axis. The centres of its round ends are `half_length` from `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_capsule(
    scene: *mut BolideScene,
    center: *const BolideVec3,
    half_length: f32,
    radius: f32,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let (half_length, radius) = (size("half_length", half_length)?, size("radius", radius)?);
            Ok((pose("center", center, rotation)?, Shape::Capsule { half_length, radius }))
        })
    }
}

/// Adds a solid cylinder along its own y axis. Its flat ends are `half_length` from `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_cylinder(
    scene: *mut BolideScene,
    center: *const BolideVec3,
    half_length: f32,
    radius: f32,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let (half_length, radius) = (size("half_length", half_length)?, size("radius", radius)?);
            Ok((pose("center", center, rotation)?, Shape::Cylinder { half_length, radius }))
        })
    }
}

/// Adds the solid convex hull of 1 to `BOLIDE_HULL_MAX_POINTS` points. They may repeat, or lie inside it or in a plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_hull(
    scene: *mut BolideScene,
    points: *const BolideVec3,
    count: u32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            check::at_most("count", check::at_least("count", count, 1)?.into(), BOLIDE_HULL_MAX_POINTS)?;
            let points = inputs("points", points.cast::<Vec3>(), count)?;
            within_reach("points", points.iter().copied())?;
            Ok((
                pose("position", position, rotation)?,
                Shape::Hull(collect(points.iter().map(|point| point.as_dvec3()))?),
            ))
        })
    }
}

/// Adds a mesh, with three indices for each triangle. A ball hits both sides of a triangle, unless the surface
/// is one-sided. A mesh has no inside. Holes, slivers and repeated vertices are fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_mesh(
    scene: *mut BolideScene,
    vertices: *const BolideVec3,
    vertex_count: u32,
    indices: *const u32,
    index_count: u32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let vertices = inputs("vertices", vertices.cast::<Vec3>(), vertex_count)?;
            let (indices, pose) =
                (inputs("indices", indices, index_count)?, pose("position", position, rotation)?);
            let (triangles, []) = indices.as_chunks() else {
                return fail!(Invalid, "index_count is {index_count}; it must be a multiple of 3");
            };
            if let Some(at) = indices.iter().position(|&index| index >= vertex_count) {
                return fail!(
                    Invalid,
                    "indices[{at}] is {}; it must be below vertex_count ({vertex_count})",
                    indices[at]
                );
            }
            within_reach("vertices", vertices.iter().copied())?;
            Ok((pose, Shape::mesh(collect(vertices.iter().copied())?, collect(triangles.iter().copied())?)?))
        })
    }
}

/// Adds terrain: two or more rows of `columns` heights (2 or more). The height in column c of row r is the point
/// (c, height, r), times `scale`, whose parts must be above 0. Each cell is two triangles, split along the diagonal
/// through its first height, as in Unity. `holes` lists the cells that have none, each by the index of its first height.
/// `flags` is any of `BOLIDE_HEIGHTS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_height_field(
    scene: *mut BolideScene,
    flags: u32,
    heights: *const f32,
    height_count: u32,
    columns: u32,
    scale: *const BolideVec3,
    holes: *const u32,
    hole_count: u32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let other_diagonal =
                check::flags("flags", flags, "BOLIDE_HEIGHTS_*", BOLIDE_HEIGHTS_OTHER_DIAGONAL)? != 0;
            let (heights, holes) =
                (inputs("heights", heights, height_count)?, inputs("holes", holes, hole_count)?);
            let (pose, scale) = (pose("position", position, rotation)?, point("scale", scale)?);
            let rows = height_count / check::at_least("columns", columns, 2)?;
            if rows < 2 || rows * columns != height_count {
                return fail!(
                    Invalid,
                    "height_count is {height_count}; it must be two or more rows of {columns} columns"
                );
            }
            check::positive("the least part of scale", scale.min_element() as f32)?;
            let far = (DVec3::new((columns - 1).into(), 0.0, (rows - 1).into()) * scale).as_vec3();
            check::vector_within("the last cell's corner, by scale,", far, REACH)?;
            let highest = (f64::from(REACH) / scale.y).min(f32::MAX.into()) as f32;
            for (index, &height) in heights.iter().enumerate() {
                check::range(format_args!("heights[{index}]"), height, -highest..=highest)?;
            }
            for (index, &hole) in holes.iter().enumerate() {
                check::range(format_args!("holes[{index}]"), hole, 0..=height_count - 1)?;
            }
            let (heights, mut holes) = (collect(heights.iter().copied())?, collect(holes.iter().copied())?);
            holes.sort_unstable();
            Ok((pose, Shape::Heights(Heights::new(Grid { heights, columns, scale, holes, other_diagonal })?)))
        })
    }
}

/// For 2D: adds a solid circle. A 2D shape is the same at every z of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_circle(
    scene: *mut BolideScene,
    center: *const BolideVec3,
    radius: f32,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            let circle = Shape::line([glam::DVec2::ZERO; 2].into_iter(), size("radius", radius)?, false)?;
            Ok((pose("center", center, null())?, circle))
        })
    }
}

/// For 2D: adds a segment from each of two or more points to the next. They are `radius` thick
/// to each side, so two points can make a capsule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_segments(
    scene: *mut BolideScene,
    points: *const BolideVec2,
    count: u32,
    radius: f32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            Ok((pose("position", position, rotation)?, line(points, count, radius, false)?))
        })
    }
}

/// For 2D: adds a solid polygon of three or more points, in either direction. It need not be convex. It grows by
/// `radius` on all sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_add_polygon(
    scene: *mut BolideScene,
    points: *const BolideVec2,
    count: u32,
    radius: f32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
    surface: *const BolideSurface,
    id: *mut u32,
) -> BolideStatus {
    unsafe {
        add(scene, surface, id, || {
            Ok((pose("position", position, rotation)?, line(points, count, radius, true)?))
        })
    }
}
