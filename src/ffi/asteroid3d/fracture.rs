//! Shattering in 3D.

use super::physics::hull_points;
use super::{BolideSolidMeasures, MAX_SIZE};
use crate::asteroid3d::solid::{Blow, MAX_SOLID_TRIANGLES, Pool};
use crate::check;
use crate::error::{Error, Result, fail};
use crate::ffi::mesh_input::MeshInput;
use crate::ffi::options;
use crate::ffi::pointer::{input, list};
use crate::ffi::status::guard;
use crate::ffi::{BOLIDE_BREAK_CENTERED, BOLIDE_FRAGMENT_DUST, BOLIDE_SHATTER_MAX_FRAGMENTS};
use crate::ffi::{BolideBreakOptions, BolideMesh, BolideStatus, BolideVec3};
use crate::list::List;
use crate::memory::collect;
use crate::mesh::Mesh;

/// The most triangles in a mesh that is shattered. It may have three times as many vertices.
pub const BOLIDE_SOLID_MAX_TRIANGLES: u32 = 131_072;
const _: () = assert!(BOLIDE_SOLID_MAX_TRIANGLES == MAX_SOLID_TRIANGLES);

/// A part of a mesh. Its indices count from the start of the whole mesh, so subtract `first_vertex` to use it alone.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideMeshRange {
    /// Where its vertices start.
    pub first_vertex: u32,
    /// How many vertices it has.
    pub vertex_count: u32,
    /// Where its indices start.
    pub first_index: u32,
    /// How many indices it has.
    pub index_count: u32,
}

/// Facts about one fragment of a solid.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideFragment3D {
    /// Its centre of mass is in the parent's coordinates, even if the fragment is centred.
    pub measures: BolideSolidMeasures,
    /// Its fraction of the parent's volume. The fractions of all fragments, including dust, add up to 1.
    pub mass_share: f32,
    /// 0 or `BOLIDE_FRAGMENT_DUST`.
    pub flags: u32,
    /// Its closed mesh, in `meshes`.
    pub mesh: BolideMeshRange,
    /// Its convex hull, in `hulls`.
    pub hull: BolideMeshRange,
}

/// What `write` adds to a mesh.
fn added(mesh: &mut Mesh, write: impl FnOnce(&mut Mesh)) -> BolideMeshRange {
    let [first_vertex, first_index] = mesh.count().map(|count| count as u32);
    write(mesh);
    let [vertices, indices] = mesh.count().map(|count| count as u32);
    BolideMeshRange {
        first_vertex,
        vertex_count: vertices - first_vertex,
        first_index,
        index_count: indices - first_index,
    }
}

unsafe fn read_solid(solid: &BolideMesh) -> Result<(Pool, Vec<[u32; 3]>)> {
    check::at_most("solid.vertex_count", solid.vertex_count.into(), 3 * MAX_SOLID_TRIANGLES)?;
    check::at_most("solid.index_count", solid.index_count.into(), 3 * MAX_SOLID_TRIANGLES)?;
    if solid.indices.is_null() && solid.index_count != 0 {
        return fail!(Null, "solid.indices is null");
    }
    let Some(input) = unsafe { MeshInput::read("solid", solid, MAX_SIZE) }? else {
        return fail!(Invalid, "solid.vertex_count is 0; a solid has at least 4 vertices");
    };
    let vertices = collect((0..input.vertex_count).map(|index| input.vertex(index)))?;
    Pool::new(vertices, (0..input.triangle_count).map(|index| input.triangle(index)))
        .map_err(|error| if error == Error::Invalid { error.within("solid") } else { error })
}

/// Serves one output of several. If that one is short, the call goes on, so that each learns the size that it needs.
fn go_on_if_short(result: Result, is_short: &mut bool) -> Result {
    *is_short |= result == Err(Error::ShortBuffer);
    if result == Err(Error::ShortBuffer) { Ok(()) } else { result }
}

/// Shatters a closed mesh into closed fragments that fill it with no gaps or overlaps, largest first. They are smaller
/// near `impact`. `solid` is a rock's mesh, a fragment, or a mesh of your own with either winding, and is read like the
/// piece of `bolide_path_bend`. Vertices at equal positions count as one, and coordinates are within 1e12. Returns
/// `BOLIDE_INVALID_ARGUMENT` if it is not closed or has no volume.
///
/// The fragments' meshes follow each other in `meshes`. They keep the solid's attributes, and the new faces are flat, in
/// its brightest colour. Their hulls, of up to `hull_points` vertices each (4 or more), follow each other in `hulls`,
/// which may be null. `options.dust_area` is compared with a fragment's surface.
///
/// If one of the three outputs is short, all get the counts that they need. For n fragments of a preset's rock with t
/// triangles, 2n + 8 items, 4t + 400n vertices and twice as many indices are enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_mesh_shatter(
    solid: *const BolideMesh,
    impact: *const BolideVec3,
    seed: u64,
    options: *const BolideBreakOptions,
    hull_points: u32,
    meshes: *mut BolideMesh,
    hulls: *mut BolideMesh,
    fragments: *mut BolideFragment3D,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let solid = options::read("solid", solid);
        let make = |list: &mut List<BolideFragment3D>, meshes: &mut Mesh, mut hulls: Option<&mut Mesh>| {
            let (solid, given) = (solid?, options::read("options", options)?);
            check::flags("options.flags", given.flags, "BOLIDE_BREAK_*", BOLIDE_BREAK_CENTERED)?;
            let dust_area = f64::from(check::not_negative("options.dust_area", given.dust_area)?);
            let most = BOLIDE_SHATTER_MAX_FRAGMENTS;
            let blow = Blow {
                impact: check::vector("impact", *input("impact", impact)?)?,
                seed,
                fragments: check::range("options.fragment_count", given.fragment_count, 1..=most)? as usize,
                focus: check::range("options.focus", given.focus, 0.0..=1.0)?.into(),
            };
            let max_points = if hulls.is_some() { self::hull_points("hull_points", hull_points)? } else { 0 };
            let (pool, whole) = read_solid(&solid)?;
            let made = pool.shatter(whole, &blow, given.flags & BOLIDE_BREAK_CENTERED != 0)?;
            let volume: f64 = made.iter().map(|fragment| fragment.measures.volume).sum();
            for fragment in made {
                let hull = match &mut hulls {
                    Some(hulls) => {
                        fragment.hull(max_points).map(|hull| added(hulls, |mesh| hull.write(mesh)))?
                    }
                    None => BolideMeshRange::default(),
                };
                list.push(BolideFragment3D {
                    measures: fragment.measures.into(),
                    mass_share: (fragment.measures.volume / volume) as f32,
                    flags: if fragment.measures.area < dust_area { BOLIDE_FRAGMENT_DUST } else { 0 },
                    mesh: added(meshes, |mesh| fragment.write(mesh)),
                    hull,
                });
            }
            Ok(())
        };
        let mut is_short = false;
        list("fragments", fragments, capacity, count, |list| {
            let filled = BolideMesh::fill_named("meshes", meshes, |meshes| {
                if hulls.is_null() {
                    return make(list, meshes, None);
                }
                let filled = BolideMesh::fill_named("hulls", hulls, |hulls| make(list, meshes, Some(hulls)));
                go_on_if_short(filled, &mut is_short)
            });
            go_on_if_short(filled, &mut is_short)
        })?;
        if is_short { Err(Error::ShortBuffer) } else { Ok(()) }
    })
}
