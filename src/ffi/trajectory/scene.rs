//! Scenes: a level's still surfaces.

use super::ball::material;
use super::flight::engine;
use super::{BOLIDE_ENGINE_IDEAL, BolideBall, BolideMotion, BolidePhysics};
use crate::check;
use crate::error::Result;
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, output};
use crate::ffi::status::guard;
use crate::ffi::{BolideQuat, BolideStatus, BolideVec3, handle};
use crate::scene::{Material, Pose, Properties, Scene};
use crate::trajectory::course::motion_in;
use glam::DVec3;

/// The largest coordinate or size in a scene.
pub const BOLIDE_SCENE_MAX_COORDINATE: u32 = 10_000_000;

/// Surface flag: it has no material. The ball's restitution and friction count as they are.
pub const BOLIDE_SURFACE_NO_MATERIAL: u32 = 1;
/// Surface flag: a ball passes through its triangles and segments from behind. (b - a) x (c - a) points out of a
/// triangle's front, +y out of a height field's, and a segment's front is towards +y if it runs along +x.
pub const BOLIDE_SURFACE_ONE_SIDED: u32 = 2;

/// A level's still surfaces, among which a ball bounces and rolls. Each has an id: the first is 1, and none is used
/// twice. The scene copies all that you give it.
pub struct BolideScene(pub(super) Scene);

/// What a surface is made of. Fill it with `bolide_surface_init`. Where a call takes a null `surface`, the surface is
/// on the first layer and has no material.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSurface {
    /// Set by the init call.
    pub struct_size: u32,
    /// Any of `BOLIDE_SURFACE_*`.
    pub flags: u32,
    /// Bounciness, from 0 to 1.
    pub restitution: f32,
    /// 0 or more.
    pub friction: f32,
    /// As in `BolideBall`.
    pub static_friction: f32,
    /// One of `BOLIDE_COMBINE_*`.
    pub restitution_combine: u32,
    /// One of `BOLIDE_COMBINE_*`.
    pub friction_combine: u32,
    /// A bit for each layer that it is on. With none, no ball hits it.
    pub layers: u32,
}

impl BolideSurface {
    fn of_engine(number: u32) -> Result<Self> {
        let grip = Material::of_engine(engine("engine", number)?).grip;
        Ok(Self {
            restitution: grip.restitution as f32,
            friction: grip.friction as f32,
            layers: 1,
            ..Self::default()
        })
    }

    pub(super) unsafe fn read(surface: *const Self) -> Result<Properties> {
        if surface.is_null() {
            return Ok(Properties { material: None, layers: 1, one_sided: false });
        }
        let given = unsafe { options::read("surface", surface) }?;
        let flags = check::flags(
            "surface.flags",
            given.flags,
            "BOLIDE_SURFACE_*",
            BOLIDE_SURFACE_NO_MATERIAL | BOLIDE_SURFACE_ONE_SIDED,
        )?;
        let values = [given.restitution, given.friction, given.static_friction];
        let material = material("surface.", values, [given.restitution_combine, given.friction_combine])?;
        let material = (flags & BOLIDE_SURFACE_NO_MATERIAL == 0).then_some(material);
        Ok(Properties { material, layers: given.layers, one_sided: flags & BOLIDE_SURFACE_ONE_SIDED != 0 })
    }
}

unsafe impl Options for BolideSurface {
    fn defaults(_: &Self) -> Result<Self> {
        Self::of_engine(BOLIDE_ENGINE_IDEAL)
    }
}

pub(super) const REACH: f32 = BOLIDE_SCENE_MAX_COORDINATE as f32;

pub(super) unsafe fn point(name: &str, point: *const BolideVec3) -> Result<DVec3> {
    Ok(check::vector_within(name, *unsafe { input(name, point) }?, REACH)?.as_dvec3())
}

/// `name` is that of the position.
pub(super) unsafe fn pose(
    name: &str,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
) -> Result<Pose> {
    unsafe { Ok(Pose::new(point(name, position)?, BolideQuat::read(rotation)?)) }
}

/// A null `spin` is none.
pub(super) unsafe fn spin_or_zero(spin: *const BolideVec3) -> Result<DVec3> {
    if spin.is_null() {
        return Ok(DVec3::ZERO);
    }
    Ok(check::vector("spin", *unsafe { input("spin", spin) }?)?.as_dvec3())
}

/// Fills in what a collider of `engine` is made of if you set nothing, on the first layer. PhysX gets Unity's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_surface_init(
    surface: *mut BolideSurface,
    struct_size: u32,
    engine: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("surface", surface, struct_size, BolideSurface::of_engine(engine)?) })
}

/// Makes an empty scene.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_new(scene: *mut *mut BolideScene) -> BolideStatus {
    guard(|| unsafe { handle::new("scene", scene, || Ok(BolideScene(Scene::default()))) })
}

/// Frees a scene. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_free(scene: *mut BolideScene) {
    unsafe { handle::free(scene) }
}

/// Gives a surface another position and rotation, in place of those that it was added with. A null `rotation` is none.
/// It takes the same short time for any shape. The surface has no velocity, so it doesn't carry or kick a ball.
/// `BOLIDE_NOT_FOUND` if the scene has no such id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_move(
    scene: *mut BolideScene,
    id: u32,
    position: *const BolideVec3,
    rotation: *const BolideQuat,
) -> BolideStatus {
    guard(|| unsafe { handle::change("scene", scene)?.0.place(id, pose("position", position, rotation)?) })
}

/// Gives a surface another material and other layers. `BOLIDE_NOT_FOUND` if the scene has no such id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_set_surface(
    scene: *mut BolideScene,
    id: u32,
    surface: *const BolideSurface,
) -> BolideStatus {
    guard(|| unsafe { handle::change("scene", scene)?.0.set_properties(id, BolideSurface::read(surface)?) })
}

/// Removes a surface. `BOLIDE_NOT_FOUND` if the scene has no such id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_remove(scene: *mut BolideScene, id: u32) -> BolideStatus {
    guard(|| unsafe { handle::change("scene", scene)?.0.remove(id) })
}

/// Where the engine has the ball `time` seconds after its launch, through every bounce, slide and roll. `spin` is its
/// first angular velocity, and may be null. The ball never passes through a surface, and is never shown deeper in one
/// than the engine lets it rest.
///
/// Returns `BOLIDE_NO_SOLUTION` if the ball's centre starts inside a surface, and `BOLIDE_LIMIT_EXCEEDED` for a time
/// of over a million sub-steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_scene_motion(
    scene: *const BolideScene,
    physics: *const BolidePhysics,
    ball: *const BolideBall,
    launch: *const BolideMotion,
    spin: *const BolideVec3,
    time: f32,
    motion: *mut BolideMotion,
) -> BolideStatus {
    guard(|| unsafe {
        let (scene, rules) = (input("scene", scene)?, BolideBall::rules(physics, ball)?);
        let (launch, spin) = (input("launch", launch)?.checked("launch")?, spin_or_zero(spin)?);
        let (time, motion) = (check::not_negative("time", time)?.into(), output("motion", motion)?);
        motion.write(BolideMotion::new(motion_in(&scene.0, &rules, launch, spin, time)?)?);
        Ok(())
    })
}
