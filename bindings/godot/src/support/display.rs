//! Showing meshes that change.

use super::prelude::*;
use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::PrimitiveType;
use godot::classes::{
    ArrayMesh, Camera3D, EditorInterface, Material, MeshInstance2D, MeshInstance3D, StandardMaterial3D,
    Texture2D,
};

pub fn replace_surface(mesh: &mut Gd<ArrayMesh>, arrays: &VarArray, material: Option<&Gd<Material>>) {
    mesh.clear_surfaces();
    if !arrays.is_empty() {
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, arrays);
        mesh.surface_set_material(0, material);
    }
    mesh.emit_changed();
}

/// A material that shows the colours of the vertices.
pub fn stock_material(lit: bool) -> Gd<Material> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    if !lit {
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
    }
    material.upcast()
}

/// The camera that sees a node, which in the editor is the editor's.
pub fn camera_of(node: &Gd<Node3D>) -> Option<Gd<Camera3D>> {
    let editor = || EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast);
    (if in_editor() { editor() } else { node.get_viewport() })?.get_camera_3d()
}

/// One of `BOLIDE_FACE_*` and its vector, for a ribbon that faces the camera that sees `node`.
pub fn facing(node: &Spatial) -> (u32, Vector3) {
    let Spatial::Solid(node) = node else { return (c::BOLIDE_FACE_DIRECTION, Vector3::BACK) };
    let Some(camera) = camera_of(node) else {
        return (c::BOLIDE_FACE_DIRECTION, Vector3::UP);
    };
    let pose = camera.get_global_transform();
    match camera.get_projection() {
        ProjectionType::ORTHOGONAL => (c::BOLIDE_FACE_DIRECTION, pose.basis.col_c()),
        _ => (c::BOLIDE_FACE_POINT, pose.origin),
    }
}

/// What an overlay is drawn with: a material in 3D, and a texture in 2D.
#[derive(Clone, PartialEq)]
pub enum Skin {
    Solid(Option<Gd<Material>>),
    Flat(Option<Gd<Texture2D>>),
}

/// An unlit mesh in global coordinates, in a hidden child of the node that it belongs to.
pub struct Overlay {
    child: Spatial,
    mesh: Gd<ArrayMesh>,
    stock: Option<Gd<Material>>,
    is_empty: bool,
    pub skin: Skin,
}

impl Overlay {
    pub fn under<T: Inherits<Node>>(owner: &mut Gd<T>) -> Self {
        let mut owner = owner.clone().upcast::<Node>();
        let mesh = ArrayMesh::new_gd();
        let (child, stock) = match owner.is_class("Node2D") {
            true => {
                let mut child = MeshInstance2D::new_alloc();
                child.set_mesh(&mesh);
                child.set_as_top_level(true);
                child.set_use_parent_material(true);
                (Spatial::Flat(child.upcast()), None)
            }
            false => {
                let mut child = MeshInstance3D::new_alloc();
                child.set_mesh(&mesh);
                child.set_as_top_level(true);
                child.set_cast_shadows_setting(ShadowCastingSetting::OFF);
                (Spatial::Solid(child.upcast()), Some(stock_material(false)))
            }
        };
        super::nodes::add_hidden(&mut owner, &child.node());
        Self { child, mesh, stock, is_empty: true, skin: Skin::Solid(None) }
    }

    pub fn show(&mut self, mesh: &BolideMesh, skin: Skin) {
        let arrays = &mesh.arrays;
        self.skin = skin.clone();
        if self.is_empty && arrays.is_empty() {
            return;
        }
        self.is_empty = arrays.is_empty();
        match skin {
            Skin::Solid(material) => {
                replace_surface(&mut self.mesh, arrays, material.as_ref().or(self.stock.as_ref()))
            }
            Skin::Flat(texture) => {
                replace_surface(&mut self.mesh, arrays, None);
                let mut child = self.child.node().cast::<MeshInstance2D>();
                child.set_texture(texture.as_ref());
                // A top-level item inherits neither of these.
                if let Some(owner) = child.get_parent().and_then(|owner| owner.try_cast::<Node2D>().ok()) {
                    child.set_z_index(owner.get_z_index());
                    child.set_modulate(owner.get_modulate());
                }
                child.queue_redraw();
            }
        }
    }
}
