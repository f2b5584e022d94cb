//! Drawing a view's groups, each as a MultiMesh.

use super::origin::{Origin, Y_UP};
use super::view::View;
use crate::fields::field::BolideField;
use crate::rocks3d::asteroid::rock_material;
use crate::support::convert::{quat, resize, vec3};
use crate::support::display::replace_surface;
use crate::support::prelude::*;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, Camera3D, Material, MultiMesh, MultiMeshInstance3D};

const FLOATS: usize = 12;

/// What the rocks are drawn with.
#[derive(Clone, PartialEq)]
pub struct Paint {
    pub material: Option<Gd<Material>>,
    pub casts_shadows: bool,
    pub layers: u32,
}

/// One of the view's meshes.
struct Flock {
    node: NodeRef<MultiMeshInstance3D>,
    instances: Gd<MultiMesh>,
    mesh: Gd<ArrayMesh>,
    buffer: PackedFloat32Array,
    key: u64,
    count: usize,
    paint: Option<Paint>,
    round: u64,
}

pub struct Scenery {
    pub view: View,
    flocks: Vec<Option<Flock>>,
    stock: Gd<Material>,
    round: u64,
}

impl Scenery {
    pub fn of(field: &BolideField) -> Result<Self> {
        Ok(Self { view: View::of(field)?, flocks: Vec::new(), stock: rock_material(Color::WHITE), round: 0 })
    }

    /// Shows the view's last update in children of `holder`. `bounds` holds all of the rocks.
    pub fn show(&mut self, holder: &mut Gd<Node3D>, paint: &Paint, bounds: Aabb) -> Result {
        self.round += 1;
        for group in &self.view.groups {
            let number = group.mesh as usize;
            self.flocks.resize_with(self.flocks.len().max(number + 1), || None);
            let flock = self.flocks[number].get_or_insert_with(|| Flock::under(holder));
            let Some(mut node) = flock.node.get() else { continue };
            if flock.key != group.key {
                replace_surface(&mut flock.mesh, &self.view.mesh(group.mesh, (0, 0))?.arrays, None);
                flock.key = group.key;
            }
            if flock.paint.as_ref() != Some(paint) {
                let casts = paint.casts_shadows && group.kind != c::BOLIDE_GROUP_DUST;
                node.set_cast_shadows_setting(if casts {
                    ShadowCastingSetting::ON
                } else {
                    ShadowCastingSetting::OFF
                });
                node.set_material_override(paint.material.as_ref().unwrap_or(&self.stock));
                node.set_layer_mask(paint.layers);
                flock.paint = Some(paint.clone());
            }
            // Without a box, Godot would find one from every transform.
            if group.kind != c::BOLIDE_GROUP_OWN {
                flock.instances.set_custom_aabb(bounds);
            }
            flock
                .place(&self.view.floats[FLOATS * group.first as usize..][..FLOATS * group.count as usize])?;
            flock.round = self.round;
        }
        self.flocks
            .iter_mut()
            .flatten()
            .filter(|flock| flock.round != self.round)
            .try_for_each(|flock| flock.place(&[]))
    }

    pub fn hide(&mut self) {
        self.view.groups.clear();
        self.flocks.clear();
    }

    pub fn stats(&self) -> VarDictionary {
        let groups = || self.view.groups.iter().filter(|group| group.count > 0);
        let rocks = |kind| {
            groups().filter(|group| group.kind == kind).map(|group| i64::from(group.count)).sum::<i64>()
        };
        let each = |group: &c::BolideViewGroup| {
            if group.kind == c::BOLIDE_GROUP_DUST { 8 } else { 20 << (2 * group.detail) }
        };
        vdict! {
            "dust": rocks(c::BOLIDE_GROUP_DUST), "pooled": rocks(c::BOLIDE_GROUP_POOLED), "own": rocks(c::BOLIDE_GROUP_OWN),
            "groups": groups().count() as i64,
            "triangles": groups().map(|group| i64::from(group.count) * each(group)).sum::<i64>(),
        }
    }
}

impl Flock {
    fn under(holder: &mut Gd<Node3D>) -> Self {
        let (mut node, mut instances, mesh) =
            (MultiMeshInstance3D::new_alloc(), MultiMesh::new_gd(), ArrayMesh::new_gd());
        instances.set_transform_format(TransformFormat::TRANSFORM_3D);
        instances.set_mesh(&mesh);
        node.set_multimesh(&instances);
        node.hide();
        holder.add_child(&node);
        let (node, buffer) = (NodeRef::to(Some(&node)), PackedArray::new());
        Self { node, instances, mesh, buffer, key: 0, count: 0, paint: None, round: 0 }
    }

    fn place(&mut self, floats: &[f32]) -> Result {
        let (count, room) = (floats.len() / FLOATS, self.buffer.len() / FLOATS);
        if (count == 0) != (self.count == 0) {
            self.node.get().into_iter().for_each(|mut node| node.set_visible(count > 0));
        }
        self.count = count;
        if count == 0 {
            return Ok(());
        }
        // Godot uploads the whole buffer, and makes a new one for each new size.
        if count > room || count + 16 < room / 2 {
            resize(&mut self.buffer, FLOATS * (count + count / 4))?;
            self.instances.set_visible_instance_count(0);
            self.instances.set_instance_count((count + count / 4) as i32);
        }
        self.buffer.as_mut_slice()[..floats.len()].copy_from_slice(floats);
        self.instances.set_visible_instance_count(count as i32);
        self.instances.set_buffer(&self.buffer);
        Ok(())
    }
}

impl Drop for Flock {
    fn drop(&mut self) {
        if let Some(mut node) = self.node.get() {
            node.hide();
            node.queue_free();
        }
    }
}

/// Gives the settings Godot's camera, as a node with this global transform and origin sees it.
pub fn aim(
    settings: c::BolideViewCamera,
    camera: &Gd<Camera3D>,
    node: Transform3D,
    origin: Origin,
) -> Result<c::BolideViewCamera> {
    in_range("the node's scale", node.basis.determinant().abs(), 1e-18, 1e18)?;
    let (pose, projection) =
        (node.affine_inverse() * camera.get_camera_transform(), camera.get_camera_projection());
    let viewport = required("the camera's viewport", camera.get_viewport())?;
    let height = viewport.get_visible_rect().size.y * viewport.get_final_transform().b.length();
    let (across, upward, axes) =
        (projection.cols[0].x.abs(), projection.cols[1].y.abs(), Y_UP.transposed() * pose.basis);
    let far = f64::from(camera.get_far() * pose.basis.col_c().length()) / origin.units_per_meter;
    // The library knows only an upright perspective, so any other camera gets the rocks all around it.
    let is_upright =
        projection.cols[3].w == 0.0 && projection.cols[2].x == 0.0 && projection.cols[2].y == 0.0;
    Ok(c::BolideViewCamera {
        position: origin.to_level(pose.origin),
        origin: origin.place,
        range: settings.range.min(far),
        forward: vec3(-axes.col_c()),
        up: vec3(axes.col_b()),
        field_of_view: if is_upright { (2.0 * (1.0 / upward).atan()).clamp(1e-4, 3.1) } else { 1.0 },
        aspect: (upward / across).min(1000.0),
        height_pixels: height.clamp(1.0, 1e5),
        keep_range: if is_upright { settings.keep_range } else { f32::MAX },
        scene_rotation: quat(Y_UP.get_quaternion()),
        scene_scale: origin.units_per_meter as f32,
        ..settings
    })
}
