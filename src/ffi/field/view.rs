//! Drawing a 3D field. A view follows a camera, and gives groups of transforms that each share a mesh.

use super::{BolideField, BolidePoint3D, BolideRock3D, RockView, checked_time, view_axes};
use crate::asteroid3d::MAX_DETAIL;
use crate::check;
use crate::error::{Error, Result};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, list, output, outputs};
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideQuat, BolideStatus, BolideVec3, handle};
use crate::field;
use crate::field::view::{Camera, Kind, Layout, View};
use glam::{DVec2, Vec3};

/// Layout: 12 floats, as three rows of four. It is that of Godot's `MultiMesh`.
pub const BOLIDE_LAYOUT_ROWS: u32 = 0;
/// Layout: 16 floats, as four columns. It is that of Unity's `Matrix4x4`, and of OpenGL.
pub const BOLIDE_LAYOUT_COLUMNS: u32 = 1;

/// Group: rocks of a pixel or two, with a mesh of 8 triangles. They are not turned.
pub const BOLIDE_GROUP_DUST: u32 = 0;
/// Group: rocks that share one of their style's pool of shapes.
pub const BOLIDE_GROUP_POOLED: u32 = 1;
/// Group: one near rock with a mesh of its own. Out of sight its count is 0, and its mesh should still be made.
pub const BOLIDE_GROUP_OWN: u32 = 2;

/// The rocks around a camera in a 3D field.
pub struct BolideView {
    inner: View,
}

/// A perspective camera in a 3D field, and how finely it draws. Start from `bolide_view_camera_init`. Any field may change
/// from frame to frame. Pixels are measured in the middle of the view.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BolideViewCamera {
    /// Set by the init call.
    pub struct_size: u32,
    /// An update does about as much work as it takes to place this many rocks, from 1 to 1,048,576: 4096.
    pub budget: u32,
    /// Where it is in the field.
    pub position: BolidePoint3D,
    /// The floating origin, from which transforms count. Keep it near `position`, but don't move it in every frame.
    pub origin: BolidePoint3D,
    /// The rocks are turned as they are after this many seconds, within 1e15 of zero: 0.
    pub time: f64,
    /// Nothing is drawn beyond this many metres: 20,000.
    pub range: f64,
    /// Where it looks, in the field's axes: +x.
    pub forward: BolideVec3,
    /// Roughly the top of the view: +z. It must not be along `forward`.
    pub up: BolideVec3,
    /// The view's whole angle from bottom to top, from 0.0001 to 3.1 radians: 1.
    pub field_of_view: f32,
    /// The view's width over its height, up to 1000: 16 / 9.
    pub aspect: f32,
    /// The view's height, from 1 to 100,000: 1080.
    pub height_pixels: f32,
    /// About the most that an outline moves when a mesh changes, from 0.01 to 1000: 1.
    pub error_pixels: f32,
    /// A rock with this radius on the screen starts to turn into its own shape, which it has at twice that. From 1 to
    /// 100,000: 16.
    pub own_pixels: f32,
    /// A rock is drawn out to about this many times its radius, and shrinks to nothing there. From 1 to 1e6: 1000.
    pub reach: f32,
    /// Smaller rocks are not drawn: 0.
    pub min_radius: f32,
    /// Rocks within this many metres are drawn out of sight too, for their shadows: 0.
    pub keep_range: f32,
    /// Where `origin` is in your scene: 0.
    pub scene_position: BolideVec3,
    /// Turns the field's axes into your scene's: none. A change takes time, as one of `origin` does.
    pub scene_rotation: BolideQuat,
    /// Your scene's units in a metre, from 1e-15 to 1e6: 1.
    pub scene_scale: f32,
    /// While the view holds more rocks than this, in all directions, its ranges shrink. From 1 to 4,194,304: 300,000.
    pub max_rocks: u32,
    /// The most rocks with a mesh of their own, up to 4096: 256. The largest on the screen get them.
    pub max_meshes: u32,
    /// The finest detail of any mesh, up to 6: 5.
    pub max_detail: u32,
    /// An update changes the meshes of near rocks until they have this many triangles, at least 1: 20,000.
    pub triangle_budget: u32,
}

impl Default for BolideViewCamera {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            budget: 4096,
            position: BolidePoint3D::default(),
            origin: BolidePoint3D::default(),
            time: 0.0,
            range: 20_000.0,
            forward: Vec3::X.into(),
            up: Vec3::Z.into(),
            field_of_view: 1.0,
            aspect: 16.0 / 9.0,
            height_pixels: 1080.0,
            error_pixels: 1.0,
            own_pixels: 16.0,
            reach: 1000.0,
            min_radius: 0.0,
            keep_range: 0.0,
            scene_position: Vec3::ZERO.into(),
            scene_rotation: BolideQuat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 },
            scene_scale: 1.0,
            max_rocks: 300_000,
            max_meshes: 256,
            max_detail: 5,
            triangle_budget: 20_000,
        }
    }
}

unsafe impl Options for BolideViewCamera {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

impl BolideViewCamera {
    unsafe fn read(camera: *const Self) -> Result<Camera> {
        let given = unsafe { options::read("camera", camera) }?;
        let angle = check::range("camera.field_of_view", given.field_of_view, 1e-4..=3.1)?;
        let aspect = check::range("camera.aspect", given.aspect, 0.0..=1000.0)?;
        let rotation = unsafe { BolideQuat::read(&given.scene_rotation) }
            .map_err(|error| error.within("camera.scene_"))?;
        Ok(Camera {
            position: field::position("camera.position", given.position.into())?,
            axes: view_axes(given.forward, given.up, "camera")?,
            spread: DVec2::new(aspect.into(), 1.0) * libm::tan(f64::from(angle) / 2.0),
            height_pixels: check::range("camera.height_pixels", given.height_pixels, 1.0..=1e5)?,
            origin: field::position("camera.origin", given.origin.into())?,
            time: checked_time("camera.time", given.time)?,
            range: field::distance("camera.range", given.range)?.min(field::WORLD),
            reach: check::range("camera.reach", given.reach, 1.0..=1e6)?,
            keep_range: check::not_negative("camera.keep_range", given.keep_range)?,
            min_radius: check::not_negative("camera.min_radius", given.min_radius)?,
            error_pixels: check::range("camera.error_pixels", given.error_pixels, 0.01..=1000.0)?,
            own_pixels: check::range("camera.own_pixels", given.own_pixels, 1.0..=1e5)?,
            scene_position: check::vector("camera.scene_position", given.scene_position)?,
            scene_rotation: rotation.as_quat(),
            scene_scale: check::range("camera.scene_scale", given.scene_scale, 1e-15..=1e6)?,
            budget: check::range("camera.budget", given.budget, 1..=1 << 20)?,
            triangle_budget: check::at_least("camera.triangle_budget", given.triangle_budget, 1)?,
            max_rocks: check::range("camera.max_rocks", given.max_rocks, 1..=1 << 22)?,
            max_meshes: check::range("camera.max_meshes", given.max_meshes, 0..=4096)?,
            max_detail: check::range("camera.max_detail", given.max_detail, 0..=MAX_DETAIL)?,
        })
    }
}

/// Transforms that follow each other, and the mesh to draw at each.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideViewGroup {
    /// Changes whenever the mesh of this number does, and is never 0. Then make the mesh again.
    pub key: u64,
    /// The mesh's number. These are small, so that you can keep your meshes in an array.
    pub mesh: u32,
    /// One of `BOLIDE_GROUP_*`.
    pub kind: u32,
    /// One of the level's styles.
    pub style: u32,
    /// The mesh's detail. It is 0 for dust.
    pub detail: u32,
    /// The number of its first transform.
    pub first: u32,
    /// How many transforms it has.
    pub count: u32,
}

/// Fills in the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_camera_init(
    camera: *mut BolideViewCamera,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("camera", camera, struct_size, BolideViewCamera::default()) })
}

/// Makes a view of a 3D field, which takes about 20 ms for each of the level's styles. It keeps no pointer to `field`, and
/// works with any field of the same level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_new(
    field: *const BolideField,
    view: *mut *mut BolideView,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("view", view, || Ok(BolideView { inner: View::new(BolideRock3D::field(field)?)? }))
    })
}

/// Frees a view. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_free(view: *mut BolideView) {
    unsafe { handle::free(view) }
}

/// Moves the camera, follows the field's changes, and chooses each rock's mesh. Call it once in a frame. It touches no
/// file, and shows pending rocks as far as they are known. `unfinished` is set to 1 if another update with the same
/// camera may show something else, else to 0.
/// `BOLIDE_LIMIT_EXCEEDED` if the ranges hold too much; the view is then empty until they are shorter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_update(
    view: *mut BolideView,
    field: *const BolideField,
    camera: *const BolideViewCamera,
    unfinished: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (unfinished, view) = (output("unfinished", unfinished)?.write(0), handle::change("view", view)?);
        *unfinished =
            view.inner.update(BolideRock3D::field(field)?, &BolideViewCamera::read(camera)?)?.into();
        Ok(())
    })
}

/// The transforms and the groups of the last update. `layout` is one of `BOLIDE_LAYOUT_*`, and `float_count` counts
/// floats. If either buffer is short, both counts are set and no transform is made, so asking for the sizes is cheap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_draw(
    view: *mut BolideView,
    layout: u32,
    floats: *mut f32,
    float_capacity: u32,
    float_count: *mut u32,
    groups: *mut BolideViewGroup,
    group_capacity: u32,
    group_count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        output("float_count", float_count)?.write(0);
        output("group_count", group_count)?.write(0);
        let layouts = [(BOLIDE_LAYOUT_ROWS, Layout::Rows), (BOLIDE_LAYOUT_COLUMNS, Layout::Columns)];
        let (view, layout) = (
            &mut handle::change("view", view)?.inner,
            check::choice("layout", layout, "BOLIDE_LAYOUT_*", &layouts)?,
        );
        outputs("floats", floats, float_capacity)?;
        let name_capacity = |prefix| {
            move |error: Error| if error == Error::ShortBuffer { error.within(prefix) } else { error }
        };
        let listed = list("groups", groups, group_capacity, group_count, |groups| {
            groups.extend(view.groups().iter().map(|group| {
                let (recipe, mesh, first, count) = (&group.recipe, group.mesh, group.first, group.count);
                let kind = match recipe.kind {
                    Kind::Dust => BOLIDE_GROUP_DUST,
                    Kind::Pooled => BOLIDE_GROUP_POOLED,
                    Kind::Own => BOLIDE_GROUP_OWN,
                };
                BolideViewGroup {
                    key: view.key(recipe),
                    mesh,
                    kind,
                    style: recipe.style,
                    detail: recipe.detail,
                    first,
                    count,
                }
            }));
            Ok(())
        })
        .map_err(name_capacity("group_"));
        if listed.is_err_and(|error| error != Error::ShortBuffer) {
            return listed;
        }
        list("floats", floats, float_capacity, float_count, |floats| {
            let needed = view.rock_count() * layout.floats();
            let room = floats.add(needed);
            if room.len() == needed && listed.is_ok() {
                view.write_transforms(layout, room);
            }
            Ok(())
        })
        .map_err(name_capacity("float_"))
        .and(listed)
    })
}

/// The mesh of one of the last update's groups, within 1 of (0, 0, 0). Its colours have the style's colour in them. It
/// allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_view_mesh(
    view: *const BolideView,
    number: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe { BolideMesh::fill(mesh, |mesh| input("view", view)?.inner.write_mesh(number, mesh)) })
}
