//! The library's meshes, as Godot's arrays.

use super::call::{check, zeroed};
use super::convert::resize;
use super::prelude::*;
use godot::classes::ArrayMesh;
use godot::classes::mesh::ArrayType;
use godot::obj::IndexEnum;

/// Triangles that Bolide has made.
///
/// It is empty after bad input.
#[derive(GodotClass, Default)]
#[class(init, tool)]
pub struct BolideMesh {
    /// The arrays for [method ArrayMesh.add_surface_from_arrays]. Empty if there are no triangles.
    #[var(get)]
    pub arrays: VarArray,
    bounds: c::BolideBounds,
    size: Room,
}

#[godot_api]
impl BolideMesh {
    /// A new mesh with these triangles.
    #[func]
    fn to_array_mesh(&self) -> Gd<ArrayMesh> {
        let mut mesh = ArrayMesh::new_gd();
        super::display::replace_surface(&mut mesh, &self.arrays, None);
        mesh
    }

    /// Whether it has no triangles.
    #[func]
    fn is_empty(&self) -> bool {
        self.arrays.is_empty()
    }

    /// The lowest and the highest corner of a box that holds every vertex.
    #[func]
    fn corners(&self) -> PackedVector3Array {
        corners(self.bounds)
    }
}

impl BolideMesh {
    pub fn or_report(job: impl FnOnce() -> Result<Self>) -> Gd<Self> {
        Gd::from_object(or_report(job))
    }

    /// One of the meshes that follow each other in this lit one.
    pub fn part(&self, range: c::BolideMeshRange) -> Self {
        fn cut<T: godot::meta::PackedArrayElement>(
            arrays: &mut VarArray,
            slot: ArrayType,
            first: u32,
            count: u32,
        ) -> PackedArray<T> {
            let all: PackedArray<T> = arrays.at(slot.to_index()).to();
            let part = all.subarray(first as usize..(first + count) as usize);
            arrays.set(slot.to_index(), &part.to_variant());
            part
        }
        let (mut arrays, first, count) =
            (self.arrays.duplicate_shallow(), range.first_vertex, range.vertex_count);
        let positions = cut::<Vector3>(&mut arrays, ArrayType::VERTEX, first, count);
        cut::<Vector3>(&mut arrays, ArrayType::NORMAL, first, count);
        cut::<f32>(&mut arrays, ArrayType::TANGENT, 4 * first, 4 * count);
        cut::<Color>(&mut arrays, ArrayType::COLOR, first, count);
        cut::<Vector2>(&mut arrays, ArrayType::TEX_UV, first, count);
        let mut indices = cut::<i32>(&mut arrays, ArrayType::INDEX, range.first_index, range.index_count);
        indices.as_mut_slice().iter_mut().for_each(|index| *index -= first as i32);
        arrays.set(ArrayType::INDEX.to_index(), &indices.to_variant());
        let [min, max] = [Vector3::coord_min, Vector3::coord_max].map(|pick| {
            super::convert::vec3(positions.as_slice().iter().copied().reduce(pick).unwrap_or_default())
        });
        Self { arrays, bounds: c::BolideBounds { min, max }, size: (count, range.index_count) }
    }

    /// For the next mesh of the same thing. Counting takes as long as writing, so this leaves room to grow.
    pub fn room(&self) -> Room {
        (self.size.0 + self.size.0 / 4, self.size.1 + self.size.1 / 4)
    }
}

pub fn corners(bounds: c::BolideBounds) -> PackedVector3Array {
    [bounds.min.show(), bounds.max.show()].into()
}

/// The vertices and the indices that a mesh is expected to have. If they are enough, the export runs only once.
pub type Room = (u32, u32);

/// Runs an export that writes a mesh. Only a `lit` mesh has normals and tangents.
pub fn write(
    lit: bool,
    room: Room,
    mut export: impl FnMut(&mut c::BolideMesh) -> c::BolideStatus,
) -> Result<BolideMesh> {
    let mut mesh: c::BolideMesh = init!(bolide_mesh_init())?;
    (mesh.flags, mesh.vertex_count, mesh.index_count) = (c::BOLIDE_MESH_FLIP_WINDING, room.0, room.1);
    let (mut positions, mut normals) = (PackedVector3Array::new(), PackedVector3Array::new());
    let (mut uvs, mut tangents, mut indices) =
        (PackedVector2Array::new(), PackedFloat32Array::new(), PackedInt32Array::new());
    let (mut colors, mut is_written) = (Vec::<u32>::new(), false);
    loop {
        // The last round only trims the arrays to what was written.
        let vertices = count("the number of vertices", mesh.vertex_count)? as usize;
        let with_normals = if lit { vertices } else { 0 };
        resize(&mut positions, vertices)?;
        resize(&mut uvs, vertices)?;
        resize(&mut normals, with_normals)?;
        resize(&mut tangents, 4 * with_normals)?;
        resize(&mut indices, mesh.index_count as usize)?;
        if is_written {
            colors.truncate(vertices);
            break;
        }
        if vertices > 0 {
            colors = zeroed(vertices)?;
            (mesh.vertex_capacity, mesh.index_capacity) = (mesh.vertex_count, mesh.index_count);
            (mesh.positions, mesh.uvs) = (lend_mut(&mut positions).cast(), lend_mut(&mut uvs).cast());
            (mesh.colors, mesh.indices) =
                (colors.as_mut_ptr().cast(), indices.as_mut_slice().as_mut_ptr().cast());
        }
        if with_normals > 0 {
            (mesh.normals, mesh.tangents) =
                (lend_mut(&mut normals).cast(), tangents.as_mut_slice().as_mut_ptr().cast());
        }
        match export(&mut mesh) {
            c::BOLIDE_BUFFER_TOO_SMALL => {}
            status => is_written = check(status).map(|()| true)?,
        }
    }
    if mesh.index_count == 0 {
        return Ok(BolideMesh::default());
    }
    // Godot's binormal points up the texture, where v shrinks.
    tangents.as_mut_slice().chunks_exact_mut(4).for_each(|tangent| tangent[3] = -tangent[3]);
    let colors = super::convert::column(&colors, |color| {
        let [r, g, b, a] = color.to_le_bytes().map(|part| f32::from(part) / 255.0);
        Color { r, g, b, a }
    });

    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
    let mut put = |slot: ArrayType, array: Variant| arrays.set(slot.to_index(), &array);
    put(ArrayType::VERTEX, positions.to_variant());
    put(ArrayType::COLOR, colors.to_variant());
    put(ArrayType::TEX_UV, uvs.to_variant());
    put(ArrayType::INDEX, indices.to_variant());
    if lit {
        put(ArrayType::NORMAL, normals.to_variant());
        put(ArrayType::TANGENT, tangents.to_variant());
    }
    Ok(BolideMesh { arrays, bounds: mesh.bounds, size: (mesh.vertex_count, mesh.index_count) })
}

/// `write` for an export whose last argument is the mesh.
macro_rules! mesh {
    ($lit:expr, $export:ident($($argument:expr),* $(,)?)) => {
        mesh!($lit, (0, 0), $export($($argument),*))
    };
    ($lit:expr, $room:expr, $export:ident($($argument:expr),* $(,)?)) => {
        $crate::support::mesh::write($lit, $room, |mesh| unsafe { bolide::$export($($argument,)* mesh) })
    };
}
