use crate::fields::field::BolideField;
use crate::support::call::{check, no_memory};
use crate::support::convert::update;
use crate::support::mesh::Room;
use crate::support::prelude::*;

record!(c::BolideViewGroup {
    key: i64 = key,
    mesh: i64 = mesh,
    kind: i64 = kind,
    style: i64 = style,
    detail: i64 = detail,
    first: i64 = first,
    count: i64 = count,
});

/// What a camera sees of a 3D field, as groups of transforms that each share a mesh.
///
/// A [BolideField3D] has one of its own. Use this to draw the rocks in your own way.
#[derive(GodotClass)]
#[class(no_init, tool)]
pub struct BolideView {
    view: View,
    field: Gd<BolideField>,
}

#[godot_api]
impl BolideView {
    /// Rocks of a pixel or two.
    #[constant]
    const GROUP_DUST: u32 = c::BOLIDE_GROUP_DUST;
    /// Rocks that share one of their style's pool of shapes.
    #[constant]
    const GROUP_POOLED: u32 = c::BOLIDE_GROUP_POOLED;
    /// One near rock with a mesh of its own. Out of sight, its count is 0.
    #[constant]
    const GROUP_OWN: u32 = c::BOLIDE_GROUP_OWN;

    /// A view that has seen nothing, or null.
    #[func]
    fn open(field: Option<Gd<BolideField>>) -> Option<Gd<BolideView>> {
        or_report(|| {
            let field = required("field", field)?;
            let view = View::of(&field.bind())?;
            Ok(Some(Gd::from_object(Self { view, field })))
        })
    }

    /// Moves the camera. Its keys are the fields of the C API's `BolideViewCamera`, with `x`, `y` and `z` for the
    /// position, and `origin_x`, `origin_y` and `origin_z`. Each may be left out.
    ///
    /// It gives the `transforms`, as for [member MultiMesh.buffer], and their `groups`. A group has its `first` transform
    /// and their `count`, its `kind`, `style` and `detail`, the number of its `mesh`, and a `key` that changes whenever
    /// that mesh does.
    #[func]
    fn update(&mut self, camera: VarDictionary) -> VarDictionary {
        or_report(|| {
            self.view.update(&self.field.bind(), &camera_of(&camera)?)?;
            let groups: Array<VarDictionary> = self.view.groups.iter().map(Record::record).collect();
            Ok(vdict! { "transforms": PackedFloat32Array::from(&self.view.floats[..]), "groups": groups })
        })
    }

    /// Whether another update with the same camera would show the same.
    #[func]
    fn is_finished(&self) -> bool {
        self.view.is_finished
    }

    /// The mesh of one of the last update's groups.
    #[func]
    fn get_mesh(&self, number: i64) -> Gd<BolideMesh> {
        BolideMesh::or_report(|| self.view.mesh(u32::take("number", number)?, (0, 0)))
    }
}

fn camera_of(given: &VarDictionary) -> Result<c::BolideViewCamera> {
    let mut camera: c::BolideViewCamera = init!(bolide_view_camera_init())?;
    let mut keys = Vec::new();
    macro_rules! read {
        ($($godot:ty: $($key:ident $(= $($field:ident).+)?),+;)+) => {$($(
            keys.push(stringify!($key));
            update::<$godot, _>(&mut mirror!(@at camera, $key $($($field)+)?), given, stringify!($key))?;
        )+)+};
    }
    read! {
        f64: x = position.x, y = position.y, z = position.z, origin_x = origin.x, origin_y = origin.y, origin_z = origin.z;
        f64: time, range;
        f32: field_of_view, aspect, height_pixels, error_pixels, own_pixels, reach, min_radius, keep_range, scene_scale;
        i64: budget, max_rocks, max_meshes, max_detail, triangle_budget;
        Vector3: forward, up, scene_position;
        Quaternion: scene_rotation;
    }
    match given.keys_shared().find(|key| !keys.contains(&key.to_string().as_str())) {
        Some(key) => Err(Failure::new(format!("camera has the key {key}; its keys are: {}", keys.join(" ")))),
        None => Ok(camera),
    }
}

pub struct View {
    handle: Handle<c::BolideView>,
    /// Those of the last update.
    pub floats: Vec<f32>,
    pub groups: Vec<c::BolideViewGroup>,
    pub is_finished: bool,
}

impl View {
    pub fn of(field: &BolideField) -> Result<Self> {
        let handle = handle!(bolide_view_new(field.field.raw), bolide_view_free)?;
        Ok(Self { handle, floats: Vec::new(), groups: Vec::new(), is_finished: false })
    }

    pub fn update(&mut self, field: &BolideField, camera: &c::BolideViewCamera) -> Result {
        let Self { handle, floats, groups, is_finished } = self;
        floats.clear();
        groups.clear();
        *is_finished =
            get!(bolide_view_update(handle.raw, field.field.raw, camera)).map(|left: u32| left == 0)?;
        loop {
            let (mut float_count, mut group_count) = (0, 0);
            let status = unsafe {
                c::bolide_view_draw(
                    handle.raw,
                    c::BOLIDE_LAYOUT_ROWS,
                    floats.as_mut_ptr(),
                    floats.capacity() as u32,
                    &mut float_count,
                    groups.as_mut_ptr(),
                    groups.capacity() as u32,
                    &mut group_count,
                )
            };
            let (float_count, group_count) = (float_count as usize, group_count as usize);
            if status != c::BOLIDE_BUFFER_TOO_SMALL {
                // The library has written that many.
                return check(status).map(|()| unsafe {
                    floats.set_len(float_count);
                    groups.set_len(group_count);
                });
            }
            floats
                .try_reserve(float_count)
                .and(groups.try_reserve(group_count))
                .map_err(|_| no_memory(float_count))?;
        }
    }

    pub fn mesh(&self, number: u32, room: Room) -> Result<BolideMesh> {
        mesh!(true, room, bolide_view_mesh(self.handle.raw, number))
    }
}
