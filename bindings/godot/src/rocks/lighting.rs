//! Lets 2D lights see a rock's normals.

use crate::support::prelude::*;
use godot::classes::mesh::{ArrayCustomFormat, ArrayFormat, ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, CanvasItem, RenderingServer, Shader, ShaderMaterial};
use godot::obj::{EngineBitfield, IndexEnum};

/// A canvas shader gets no normals from a mesh, so they travel as a custom attribute.
const DOME_SHADER: &str = "shader_type canvas_item;
varying vec3 dome;
void vertex() { dome = CUSTOM0.xyz; }
void fragment() { NORMAL = normalize(dome); }";

/// The material is made when it is first needed, and copies share it.
#[derive(Clone, Default)]
pub struct Lighting(Option<Gd<ShaderMaterial>>);

impl Lighting {
    /// An item that has a material of its own keeps it.
    pub fn apply(&mut self, item: &Gd<CanvasItem>, has_normals: bool) {
        if item.get_material().is_some() || (!has_normals && self.0.is_none()) {
            return;
        }
        let material = self.0.get_or_insert_with(|| {
            let (mut shader, mut material) = (Shader::new_gd(), ShaderMaterial::new_gd());
            shader.set_code(DOME_SHADER);
            material.set_shader(&shader);
            material
        });
        let material = if has_normals { material.get_rid() } else { Rid::Invalid };
        RenderingServer::singleton().canvas_item_set_material(item.get_canvas_item(), material);
    }
}

/// A mesh for that shader, from arrays that have normals.
pub fn lit_mesh(mut arrays: VarArray) -> Gd<ArrayMesh> {
    let mut mesh = ArrayMesh::new_gd();
    if !arrays.is_empty() {
        let normals: PackedVector3Array = arrays.at(ArrayType::NORMAL.to_index()).to();
        let floats: PackedFloat32Array =
            normals.as_slice().iter().flat_map(|it| [it.x, it.y, it.z]).collect();
        arrays.set(ArrayType::CUSTOM0.to_index(), &floats.to_variant());
        let format = (ArrayCustomFormat::RGB_FLOAT.ord() as u64) << ArrayFormat::CUSTOM0_SHIFT.ord();
        mesh.add_surface_from_arrays_ex(PrimitiveType::TRIANGLES, &arrays)
            .flags(ArrayFormat::from_ord(format))
            .done();
    }
    mesh
}
