//! A frame of rocks, which the library writes straight into the layout of Godot's vertex buffers.

use super::lighting::Lighting;
use crate::support::call::check;
use crate::support::convert::resize;
use crate::support::prelude::*;
use godot::classes::rendering_server::{ArrayCustomFormat, ArrayFormat, PrimitiveType};
use godot::classes::{CanvasItem, RenderingServer};
use godot::obj::EngineBitfield;

/// A position in one buffer, and a colour and a UV in the other, take as much. So does a normal.
const STRIDE: usize = 12;

/// Godot takes the indices of a mesh with no more vertices for 16-bit numbers.
const MOST_FOR_SHORT_INDICES: u32 = 1 << 16;

pub struct Surface {
    pub mesh: Rid,
    positions: PackedByteArray,
    attributes: PackedByteArray,
    indices: PackedByteArray,
    /// The vertices and indices of the last frame.
    counts: (u32, u32),
    has_normals: bool,
    lighting: Lighting,
}

impl Default for Surface {
    fn default() -> Self {
        let (positions, attributes, indices, counts) = Default::default();
        let mesh = RenderingServer::singleton().mesh_create();
        Self {
            mesh,
            positions,
            attributes,
            indices,
            counts,
            has_normals: false,
            lighting: Lighting::default(),
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.mesh);
    }
}

impl Surface {
    pub fn clear(&mut self) {
        RenderingServer::singleton().mesh_clear(self.mesh);
    }

    /// `y_is_up` turns the texture over, for a mesh that will be drawn upside down.
    pub fn draw(
        &mut self,
        batch: &Handle<c::BolideBatch>,
        camera: &c::BolideBatchCamera,
        rocks: &[c::BolideBatchRock],
        y_is_up: bool,
    ) -> Result {
        // This comes first, because it releases Godot's share of the buffers, which would make writing copy them.
        self.clear();
        let mut mesh: c::BolideMesh = init!(bolide_mesh_init())?;
        self.has_normals = camera.dome != 0.0;
        let stride = self.attribute_stride();
        mesh.flags = c::BOLIDE_MESH_FLIP_WINDING;
        [mesh.color_stride, mesh.uv_stride, mesh.normal_stride] = [stride as u32; 3];
        loop {
            // A little more than the last frame, so that the next seldom needs a second try.
            let room = |count: u32| count.saturating_add(count / 32 + 16);
            (mesh.vertex_capacity, mesh.index_capacity) = (room(self.counts.0), room(self.counts.1));
            self.resize(mesh.vertex_capacity, 4 * mesh.index_capacity as usize)?;
            mesh.positions = self.positions.as_mut_slice().as_mut_ptr().cast();
            mesh.colors = self.attributes.as_mut_slice().as_mut_ptr().cast();
            mesh.uvs = mesh.colors.wrapping_byte_add(4);
            if self.has_normals {
                mesh.normals = mesh.colors.wrapping_byte_add(STRIDE);
            }
            mesh.indices = self.indices.as_mut_slice().as_mut_ptr().cast();
            let status = unsafe {
                c::bolide_batch_draw(batch.raw, camera, rocks.as_ptr(), rocks.len() as u32, &mut mesh)
            };
            if status != c::BOLIDE_BUFFER_TOO_SMALL {
                check(status)?;
                break;
            }
            self.counts = (count("the number of vertices", mesh.vertex_count)?, mesh.index_count);
        }
        self.counts = (mesh.vertex_count, mesh.index_count);
        if y_is_up {
            for vertex in self.attributes.as_mut_slice().chunks_exact_mut(stride) {
                let v = &mut vertex.as_chunks_mut::<4>().0[2];
                *v = (1.0 - f32::from_ne_bytes(*v)).to_ne_bytes();
            }
        }
        if mesh.index_count > 0 { self.upload(&mesh) } else { Ok(()) }
    }

    /// Lets lights see the normals, unless the item has a material of its own.
    pub fn light(&mut self, item: &Gd<CanvasItem>) {
        self.lighting.apply(item, self.has_normals);
    }

    fn attribute_stride(&self) -> usize {
        if self.has_normals { 2 * STRIDE } else { STRIDE }
    }

    fn resize(&mut self, vertices: u32, index_bytes: usize) -> Result {
        resize(&mut self.positions, STRIDE * vertices as usize)?;
        let attribute_bytes = self.attribute_stride() * vertices as usize;
        resize(&mut self.attributes, attribute_bytes)?;
        resize(&mut self.indices, index_bytes)
    }

    fn upload(&mut self, mesh: &c::BolideMesh) -> Result {
        let (index_count, is_short) =
            (mesh.index_count as usize, mesh.vertex_count <= MOST_FOR_SHORT_INDICES);
        if is_short {
            let bytes = self.indices.as_mut_slice();
            (0..index_count).for_each(|index| bytes.copy_within(4 * index..4 * index + 2, 2 * index));
        }
        self.resize(mesh.vertex_count, index_count * if is_short { 2 } else { 4 })?;
        let parts = ArrayFormat::VERTEX | ArrayFormat::COLOR | ArrayFormat::TEX_UV | ArrayFormat::INDEX;
        let floats = (ArrayCustomFormat::RGB_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
        let normals = if self.has_normals { ArrayFormat::CUSTOM0.ord() | floats } else { 0 };
        let (min, max): (Vector3, Vector3) = (mesh.bounds.min.show(), mesh.bounds.max.show());
        let surface = vdict! {
            "primitive": PrimitiveType::TRIANGLES,
            "format": ((parts | ArrayFormat::FLAG_FORMAT_VERSION_2).ord() | normals) as i64,
            "vertex_data": self.positions.clone(),
            "attribute_data": self.attributes.clone(),
            "vertex_count": mesh.vertex_count,
            "index_data": self.indices.clone(),
            "index_count": mesh.index_count,
            "aabb": Aabb::new(min, max - min),
        };
        RenderingServer::singleton().mesh_add_surface(self.mesh, &surface);
        Ok(())
    }
}
