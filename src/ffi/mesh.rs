//! The one struct through which all meshes leave.

use super::options::{self, Options};
use super::pointer::{outputs, usable};
use super::status::guard;
use super::{BolideBounds, BolideStatus, BolideVec3};
use crate::check;
use crate::error::{Result, fail};
use crate::mesh::ribbon::Facing;
use crate::mesh::strip::{Join, Joins, MITRE_LIMIT};
use crate::mesh::{Attribute, Indices, Mesh, Part};
use std::ffi::c_void;

/// Mesh flag: indices are `uint16_t`, not `uint32_t`. This allows up to 65,535 vertices.
pub const BOLIDE_MESH_16_BIT_INDICES: u32 = 1;
/// Mesh flag: swaps the last two corners of each triangle. Without it, (b - a) x (c - a) points out of the
/// triangle's front, as in Unity and OpenGL. Godot and Unreal need this flag.
pub const BOLIDE_MESH_FLIP_WINDING: u32 = 2;

/// The most vertices that one call writes. For a larger mesh, the call returns `BOLIDE_LIMIT_EXCEEDED`.
pub const BOLIDE_MESH_MAX_VERTICES: u32 = 33_554_432;
const _: () = assert!(BOLIDE_MESH_MAX_VERTICES == crate::mesh::MAX_VERTICES);

/// Facing: a ribbon lies flat, and its front faces along the normals of its line.
pub const BOLIDE_FACE_NORMALS: u32 = 0;
/// Facing: a ribbon faces a perspective camera. `camera` is the camera's position.
pub const BOLIDE_FACE_POINT: u32 = 1;
/// Facing: a ribbon faces the direction in `camera`. For an orthographic camera, give the opposite of its
/// forward direction.
pub const BOLIDE_FACE_DIRECTION: u32 = 2;

/// Join: both legs go on until their outer edges meet in a point. A mitre that is longer than its limit is
/// bevelled.
pub const BOLIDE_JOIN_MITER: u32 = 0;
/// Join: both legs end at the corner, and a flat face closes the gap.
pub const BOLIDE_JOIN_BEVEL: u32 = 1;
/// Join: both legs end at the corner, and an arc closes the gap.
pub const BOLIDE_JOIN_ROUND: u32 = 2;

/// Reads the `join` and `miter_limit` fields of the struct called `owner`.
pub(super) fn joins(owner: &str, join: u32, limit: f32) -> Result<Joins> {
    let kinds = [
        (BOLIDE_JOIN_MITER, Join::Mitre),
        (BOLIDE_JOIN_BEVEL, Join::Bevel),
        (BOLIDE_JOIN_ROUND, Join::Round),
    ];
    let limit = if limit == 0.0 { MITRE_LIMIT } else { limit };
    Ok(Joins {
        kind: check::choice(format_args!("{owner}.join"), join, "BOLIDE_JOIN_*", &kinds)?,
        mitre_limit: check::range(format_args!("{owner}.miter_limit"), limit, 1.0..=1000.0)?.into(),
        ..Joins::MITRES
    })
}

/// Reads the length of a texture's repeat, where 0 means that it is stretched once.
pub(super) fn tile(name: &str, length: f32) -> Result<Option<f64>> {
    match length {
        0.0 => Ok(None),
        1e-8..=f32::MAX => Ok(Some(length.into())),
        _ => fail!(Invalid, "{name} is {length:?}; it must be 0, or finite and at least 1e-8"),
    }
}

/// Reads the `facing` and `camera` fields of the struct called `owner`.
pub(super) fn facing(owner: &str, facing: u32, camera: BolideVec3) -> Result<Facing> {
    let name = format_args!("{owner}.camera");
    match facing {
        BOLIDE_FACE_NORMALS => Ok(Facing::Normal),
        BOLIDE_FACE_POINT => Ok(Facing::Point(check::vector(name, camera)?)),
        BOLIDE_FACE_DIRECTION => Ok(Facing::Direction(check::direction(name, camera)?.as_vec3())),
        _ => fail!(Invalid, "{owner}.facing is {facing}; it must be one of BOLIDE_FACE_*"),
    }
}

/// Your buffers for a triangle mesh, and what was written to them. Fill it with `bolide_mesh_init`.
///
/// Set a buffer to null if you don't need it. A stride is the number of bytes from one vertex to the next: a
/// multiple of 4, or 0 for tightly packed. Attributes can be interleaved in one buffer. The bytes between
/// them are not changed.
///
/// If a capacity is too small, the call returns `BOLIDE_BUFFER_TOO_SMALL` and sets both counts to what is
/// needed. So to get the sizes, pass the mesh as the init call left it. That is fast, except for a mesh along a
/// line that has corners or keys, or is sampled by tolerance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct BolideMesh {
    /// Set by the init call.
    pub struct_size: u32,
    /// Any of `BOLIDE_MESH_*`.
    pub flags: u32,
    /// 3 floats for each vertex.
    pub positions: *mut c_void,
    /// 3 floats for each vertex: a vector of length 1.
    pub normals: *mut c_void,
    /// 4 floats for each vertex. The first three are the direction in which u grows. The fourth is 1 or -1:
    /// normal x tangent, times this, is the direction in which v grows.
    pub tangents: *mut c_void,
    /// 2 floats for each vertex.
    pub uvs: *mut c_void,
    /// 4 bytes for each vertex, aligned to 4: red, green, blue, alpha. As a `uint32_t` that is 0xAABBGGRR.
    pub colors: *mut c_void,
    /// 3 indices for each triangle.
    pub indices: *mut c_void,
    /// The stride of `positions`.
    pub position_stride: u32,
    /// The stride of `normals`.
    pub normal_stride: u32,
    /// The stride of `tangents`.
    pub tangent_stride: u32,
    /// The stride of `uvs`.
    pub uv_stride: u32,
    /// The stride of `colors`.
    pub color_stride: u32,
    /// Added to every index, for a mesh that follows others in one buffer. It doesn't change where the
    /// vertices are written.
    pub base_vertex: u32,
    /// How many vertices each attribute's buffer holds.
    pub vertex_capacity: u32,
    /// How many indices `indices` holds. Not used if that is null.
    pub index_capacity: u32,
    /// Output: how many vertices were written, or are needed.
    pub vertex_count: u32,
    /// Output: how many indices were written, or are needed.
    pub index_count: u32,
    /// Output: a box that holds every vertex.
    pub bounds: BolideBounds,
}

unsafe impl Options for BolideMesh {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

unsafe fn attribute<'a, const N: usize>(
    [name, stride_name]: [&str; 2],
    pointer: *mut c_void,
    stride: u32,
    capacity: u32,
) -> Result<Option<Attribute<'a, N>>> {
    if pointer.is_null() {
        return Ok(None);
    }
    let step = if stride == 0 { N } else { stride as usize / 4 };
    if !stride.is_multiple_of(4) || step < N {
        return fail!(Invalid, "{stride_name} is {stride}; it must be 0, or a multiple of 4 from {}", 4 * N);
    }
    // The last vertex's stride may run past the end of the buffer.
    let words =
        (capacity as usize).checked_sub(1).map_or(0, |last| last.saturating_mul(step).saturating_add(N));
    usable(name, pointer.cast::<u32>(), words)?;
    Ok(Some(Attribute::new(unsafe { std::slice::from_raw_parts(pointer.cast(), words) }, step)))
}

impl BolideMesh {
    /// A failure's message is to follow the mesh's name.
    unsafe fn buffers<'a>(&self) -> Result<Part<'a>> {
        check::flags(
            ".flags",
            self.flags,
            "BOLIDE_MESH_*",
            BOLIDE_MESH_16_BIT_INDICES | BOLIDE_MESH_FLIP_WINDING,
        )?;
        let (room, short) = (self.vertex_capacity, self.flags & BOLIDE_MESH_16_BIT_INDICES != 0);
        unsafe {
            Ok(Part {
                positions: attribute(
                    [".positions", ".position_stride"],
                    self.positions,
                    self.position_stride,
                    room,
                )?,
                normals: attribute([".normals", ".normal_stride"], self.normals, self.normal_stride, room)?,
                tangents: attribute(
                    [".tangents", ".tangent_stride"],
                    self.tangents,
                    self.tangent_stride,
                    room,
                )?,
                uvs: attribute([".uvs", ".uv_stride"], self.uvs, self.uv_stride, room)?,
                colors: attribute([".colors", ".color_stride"], self.colors, self.color_stride, room)?,
                indices: match self.indices.is_null() {
                    true => Indices::None,
                    false if short => {
                        Indices::Short(outputs(".indices", self.indices.cast(), self.index_capacity)?)
                    }
                    false => Indices::Long(outputs(".indices", self.indices.cast(), self.index_capacity)?),
                },
                base_vertex: self.base_vertex,
                flip: self.flags & BOLIDE_MESH_FLIP_WINDING != 0,
            })
        }
    }

    /// Serves a call that ends in `mesh`. If `build` fails, the counts are 0.
    pub(super) unsafe fn fill(mesh: *mut Self, build: impl FnOnce(&mut Mesh) -> Result) -> Result {
        unsafe { Self::fill_named("mesh", mesh, build) }
    }

    /// The same for a mesh that is called `name`.
    pub(super) unsafe fn fill_named(
        name: &str,
        mesh: *mut Self,
        build: impl FnOnce(&mut Mesh) -> Result,
    ) -> Result {
        let given = unsafe { options::read(name, mesh) }?;
        let report = |[vertex_count, index_count]: [u32; 2], bounds: BolideBounds| unsafe {
            options::write(name, mesh, given.struct_size, Self { vertex_count, index_count, bounds, ..given })
        };
        report([0; 2], BolideBounds::default())?;

        let bits = if given.flags & BOLIDE_MESH_16_BIT_INDICES != 0 { 16 } else { 32 };
        let reach = Indices::max_vertices(bits, given.base_vertex);
        let index_room = if given.indices.is_null() { u32::MAX } else { given.index_capacity };
        let mut writer = Mesh::new(
            unsafe { given.buffers() }.map_err(|error| error.within(name))?,
            [reach.min(given.vertex_capacity.min(BOLIDE_MESH_MAX_VERTICES).into()), index_room.into()],
        );
        build(&mut writer)?;

        let ([vertices, indices], [min, max]) = (writer.count(), writer.bounds());
        if vertices > reach || indices > u32::MAX.into() {
            return fail!(
                Limit,
                "the mesh has {vertices} vertices after {name}.base_vertex {}, and {indices} indices: too many for {bits}-bit indices",
                given.base_vertex
            );
        }
        check::at_most("the mesh's count of vertices", vertices, BOLIDE_MESH_MAX_VERTICES)?;
        if !(min.is_finite() && max.is_finite()) {
            return fail!(Limit, "the mesh reaches beyond the range of a float");
        }
        report([vertices as u32, indices as u32], BolideBounds { min: min.into(), max: max.into() })?;
        if vertices > given.vertex_capacity.into() || indices > index_room.into() {
            return fail!(
                ShortBuffer,
                "{name}.vertex_capacity is {} and {name}.index_capacity is {}; the mesh needs {vertices} and {indices}",
                given.vertex_capacity,
                given.index_capacity
            );
        }
        Ok(())
    }
}

/// Fills in a mesh with no buffers, 32-bit indices and a base vertex of 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_mesh_init(mesh: *mut BolideMesh, struct_size: u32) -> BolideStatus {
    guard(|| unsafe { options::write("mesh", mesh, struct_size, BolideMesh::default()) })
}
