//! Reading a mesh that the caller passes in.

use super::pointer::usable;
use super::{BOLIDE_MESH_16_BIT_INDICES, BolideMesh};
use crate::check;
use crate::error::{Result, fail};
use crate::mesh::Vertex;
use glam::{Vec2, Vec3, Vec4};
use std::ffi::c_void;

/// One of a mesh's buffers, with `N` words for each item.
struct Source<const N: usize> {
    first: *const u32,
    stride: usize,
}

impl<const N: usize> Source<N> {
    fn new([owner, name]: [&str; 2], pointer: *mut c_void, stride: u32, count: u32) -> Result<Option<Self>> {
        if pointer.is_null() {
            return Ok(None);
        }
        let step = if stride == 0 { N } else { stride as usize / 4 };
        if !stride.is_multiple_of(4) || step < N {
            return fail!(
                Invalid,
                "{owner}.{name}_stride is {stride}; it must be 0, or a multiple of 4 from {}",
                4 * N
            );
        }
        usable("s", pointer.cast::<u32>(), (count as usize - 1).saturating_mul(step).saturating_add(N))
            .map_err(|error| error.within(format_args!("{owner}.{name}")))?;
        Ok(Some(Self { first: pointer.cast(), stride: step }))
    }

    unsafe fn floats(&self, index: usize) -> [f32; N] {
        unsafe { self.first.add(index * self.stride).cast::<[f32; N]>().read() }
    }
}

/// A mesh whose numbers and indices are checked. What it lacks is white, with normals along +y.
pub(super) struct MeshInput<'a> {
    mesh: &'a BolideMesh,
    positions: Source<3>,
    normals: Option<Source<3>>,
    tangents: Option<Source<4>>,
    uvs: Option<Source<2>>,
    colors: Option<Source<1>>,
    pub vertex_count: usize,
    pub triangle_count: usize,
}

impl<'a> MeshInput<'a> {
    /// `None` if it has no vertices. No coordinate may be beyond `reach`.
    pub unsafe fn read(name: &str, mesh: &'a BolideMesh, reach: f32) -> Result<Option<Self>> {
        let count =
            check::at_most(format_args!("{name}.vertex_count"), mesh.vertex_count.into(), check::MAX_COUNT)?;
        if count == 0 {
            return Ok(None);
        }
        let Some(positions) = Source::new([name, "position"], mesh.positions, mesh.position_stride, count)?
        else {
            return fail!(Null, "{name}.positions is null");
        };
        let mut input = Self {
            mesh,
            positions,
            normals: Source::new([name, "normal"], mesh.normals, mesh.normal_stride, count)?,
            tangents: Source::new([name, "tangent"], mesh.tangents, mesh.tangent_stride, count)?,
            uvs: Source::new([name, "uv"], mesh.uvs, mesh.uv_stride, count)?,
            colors: Source::new([name, "color"], mesh.colors, mesh.color_stride, count)?,
            vertex_count: count as usize,
            triangle_count: 0,
        };
        for index in 0..input.vertex_count {
            let Vertex { position, normal, tangent, uv, .. } = input.vertex(index);
            check::vector_within(format_args!("{name}.positions[{index}]"), position, reach)?;
            check::vector(format_args!("{name}.normals[{index}]"), normal)?;
            check::vector(format_args!("{name}.tangents[{index}]"), tangent.truncate())?;
            if let Some(tangents) = &input.tangents {
                check::finite(
                    format_args!("{name}.tangents[{index}].w"),
                    unsafe { tangents.floats(index) }[3],
                )?;
            }
            check::vector2(format_args!("{name}.uvs[{index}]"), uv)?;
        }
        input.triangle_count = unsafe { input.check_indices(name) }?;
        Ok(Some(input))
    }

    /// Returns the number of triangles.
    unsafe fn check_indices(&self, name: &str) -> Result<usize> {
        let BolideMesh { indices, index_count, base_vertex, vertex_count, .. } = *self.mesh;
        if indices.is_null() || index_count == 0 {
            return Ok(0);
        }
        let count = check::at_most(format_args!("{name}.index_count"), index_count.into(), check::MAX_COUNT)?
            as usize;
        if !count.is_multiple_of(3) {
            return fail!(Invalid, "{name}.index_count is {count}; it must be a multiple of 3");
        }
        match self.is_short() {
            true => usable(".indices", indices.cast::<u16>(), count),
            false => usable(".indices", indices.cast::<u32>(), count),
        }
        .map_err(|error| error.within(name))?;
        for at in 0..count {
            let known = base_vertex..=base_vertex.saturating_add(vertex_count - 1);
            check::range(format_args!("{name}.indices[{at}]"), unsafe { self.index(at) }, known)?;
        }
        Ok(count / 3)
    }

    fn is_short(&self) -> bool {
        self.mesh.flags & BOLIDE_MESH_16_BIT_INDICES != 0
    }

    unsafe fn index(&self, at: usize) -> u32 {
        let first = self.mesh.indices;
        unsafe {
            if self.is_short() {
                first.cast::<u16>().add(at).read().into()
            } else {
                first.cast::<u32>().add(at).read()
            }
        }
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> Vertex {
        assert!(index < self.vertex_count);
        unsafe {
            let tangent =
                self.tangents.as_ref().map_or(Vec4::new(1.0, 0.0, 0.0, 1.0), |it| it.floats(index).into());
            Vertex {
                position: self.positions.floats(index).into(),
                normal: self.normals.as_ref().map_or(Vec3::Y, |it| it.floats(index).into()),
                tangent: tangent.truncate().extend(if tangent.w < 0.0 { -1.0 } else { 1.0 }),
                uv: self.uvs.as_ref().map_or(Vec2::ZERO, |it| it.floats(index).into()),
                color: self.colors.as_ref().map_or(u32::MAX, |it| it.first.add(index * it.stride).read()),
            }
        }
    }

    /// Its corners, without the base vertex.
    #[inline]
    pub fn triangle(&self, index: usize) -> [u32; 3] {
        assert!(index < self.triangle_count);
        [0, 1, 2].map(|corner| unsafe { self.index(3 * index + corner) } - self.mesh.base_vertex)
    }
}
