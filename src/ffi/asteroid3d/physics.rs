//! Hulls, measures and queries of a 3D rock.

use super::{BolideAsteroid3DStyle, known_detail, shape};
use crate::asteroid3d::Hit;
use crate::asteroid3d::solid::{MAX_HULL_POINTS, Measures};
use crate::check;
use crate::error::{Result, fail};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideQuat, BolideStatus, BolideVec3};

/// The size and mass of a rock or a fragment, if it is equally dense throughout.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSolidMeasures {
    /// Multiply it by the density to get the mass.
    pub volume: f64,
    /// The centre of mass.
    pub center: BolideVec3,
    /// The distance from (0, 0, 0) to the mesh's farthest point.
    pub radius: f32,
    /// The principal moments of inertia about the centre of mass, at a mass of 1.
    pub inertia: BolideVec3,
    /// Turns x, y and z to the axes of those moments, like Unity's `inertiaTensorRotation`.
    pub inertia_rotation: BolideQuat,
    /// The area of the surface.
    pub area: f32,
}

impl From<Measures> for BolideSolidMeasures {
    fn from(measures: Measures) -> Self {
        let [x, y, z, w] = measures.axes.as_quat().to_array();
        Self {
            volume: measures.volume,
            center: measures.centre.as_vec3().into(),
            radius: measures.radius as f32,
            inertia: measures.inertia.as_vec3().into(),
            inertia_rotation: BolideQuat { x, y, z, w },
            area: measures.area as f32,
        }
    }
}

/// Where a ray meets a 3D rock.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideAsteroid3DHit {
    /// On the surface.
    pub point: BolideVec3,
    /// The triangle's unit normal. It points out of the rock, even for a ray that started inside.
    pub normal: BolideVec3,
    /// From the ray's origin.
    pub distance: f32,
}

pub(super) fn hull_points(name: &str, max_points: u32) -> Result<usize> {
    Ok(check::at_least(name, max_points, 4)?.min(MAX_HULL_POINTS) as usize)
}

/// Writes a closed convex mesh for a collider, with at most `max_points` vertices (4 or more) and twice as many
/// triangles. With 64, a preset's rock stands out of it by at most 6% of its radius. Its vertices are vertices of the
/// rock, or just above them where a round rock needs that. Unity takes up to 128. A limit above 1,024 counts as 1,024.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_hull(
    style: *const BolideAsteroid3DStyle,
    seed: u64,
    max_points: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            shape(style, seed)?.hull(hull_points("max_points", max_points)?)?.write(mesh);
            Ok(())
        })
    })
}

/// Finds the volume, centre of mass and inertia of a rock's mesh of `detail`. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_measure(
    style: *const BolideAsteroid3DStyle,
    seed: u64,
    detail: u32,
    measures: *mut BolideSolidMeasures,
) -> BolideStatus {
    guard(|| unsafe {
        output("measures", measures)?.write(shape(style, seed)?.measures(known_detail(detail)?).into());
        Ok(())
    })
}

/// Sets `inside` to 1 if `point` is inside a rock's mesh of `detail`, and to 0 if not. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_contains(
    style: *const BolideAsteroid3DStyle,
    seed: u64,
    detail: u32,
    point: *const BolideVec3,
    inside: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let point = check::vector("point", *input("point", point)?)?.as_dvec3();
        output("inside", inside)?.write(shape(style, seed)?.contains(known_detail(detail)?, point).into());
        Ok(())
    })
}

/// Finds exactly where a ray first hits a rock's mesh of `detail`, from outside or inside, without making the mesh.
/// `direction` may have any length except 0, and `max_distance` may be infinite. Returns `BOLIDE_NOT_FOUND` if the ray
/// misses. It allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_cast_ray(
    style: *const BolideAsteroid3DStyle,
    seed: u64,
    detail: u32,
    origin: *const BolideVec3,
    direction: *const BolideVec3,
    max_distance: f32,
    hit: *mut BolideAsteroid3DHit,
) -> BolideStatus {
    guard(|| unsafe {
        let origin = check::vector("origin", *input("origin", origin)?)?.as_dvec3();
        let direction = check::direction("direction", *input("direction", direction)?)?;
        let max_distance = check::range("max_distance", max_distance, 0.0..=f32::INFINITY)?.into();
        let (hit, detail) = (output("hit", hit)?, known_detail(detail)?);
        let Some(Hit { distance, normal }) =
            shape(style, seed)?.cast(detail, origin, direction, max_distance)
        else {
            return fail!(NotFound, "the ray misses the rock");
        };
        let [point, normal] = [origin + direction * distance, normal].map(|vector| vector.as_vec3().into());
        hit.write(BolideAsteroid3DHit { point, normal, distance: distance as f32 });
        Ok(())
    })
}
