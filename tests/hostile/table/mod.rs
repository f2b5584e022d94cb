//! A good call of every export, and another for each mode that reads other fields or runs other code.

mod curves;
mod fields;
mod flights;
mod forces;
mod levels;
mod mining;
mod rocks;
mod rocks3d;
mod scenes;
mod space;
mod tracks;
mod views;

use crate::call::*;
use crate::support::ok;
use bolide::*;

/// Fields of structs that are passed in, which no call reads.
pub const UNREAD_FIELDS: &[&str] =
    &["BolideFrame.curvature", "BolideFrame.distance", "BolideFrame.position", "BolideMesh.bounds"];

pub fn calls() -> Vec<Call> {
    let mut calls = vec![
        call!(bolide_last_error),
        call!(bolide_status_name, BOLIDE_OK),
        call!(bolide_version),
        call!(bolide_mesh_init, out(), size::<BolideMesh>()),
    ];
    calls.extend(
        [
            curves::calls(),
            tracks::calls(),
            rocks::calls(),
            rocks3d::calls(),
            fields::calls(),
            levels::calls(),
            mining::calls(),
            space::calls(),
            views::calls(),
            flights::calls(),
            forces::calls(),
            scenes::calls(),
        ]
        .into_iter()
        .flatten(),
    );
    calls
}

fn size<T>() -> u32 {
    size_of::<T>() as u32
}

/// What a call writes to its one output.
fn made<T>(fill: impl FnOnce(*mut T) -> BolideStatus) -> T {
    let mut value = std::mem::MaybeUninit::zeroed();
    ok(fill(value.as_mut_ptr()));
    unsafe { value.assume_init() }
}

fn defaults<T>(init: unsafe extern "C" fn(*mut T, u32) -> BolideStatus) -> T {
    made(|value| unsafe { init(value, size::<T>()) })
}

fn preset<T>(init: unsafe extern "C" fn(*mut T, u32, u32) -> BolideStatus, choice: u32) -> T {
    made(|value| unsafe { init(value, size::<T>(), choice) })
}

fn v2(x: f32, y: f32) -> BolideVec2 {
    BolideVec2 { x, y }
}

fn v3(x: f32, y: f32, z: f32) -> BolideVec3 {
    BolideVec3 { x, y, z }
}

/// A mesh with every buffer.
fn mesh() -> Argument {
    mesh_named("mesh.flags")
}

/// The same for an argument of another name. `flags` is that of its flags.
fn mesh_named(flags: &'static str) -> Argument {
    let attribute = |item| Argument { item: Some(item), ..out() }.optional();
    let indices =
        Argument { halved_by: Some((flags, BOLIDE_MESH_16_BIT_INDICES)), ..attribute(("uint32_t", 1)) };
    one(BolideMesh {
        vertex_capacity: 600,
        index_capacity: 2400,
        uv_stride: 20,
        ..defaults(bolide_mesh_init)
    })
    .with("positions", attribute(("float", 3)))
    .with("normals", attribute(("float", 3)))
    .with("tangents", attribute(("float", 4)))
    .with("uvs", attribute(("float", 2)))
    .with("colors", attribute(("uint32_t", 1)))
    .with("indices", indices)
}

fn sampling(mode: u32) -> Argument {
    let defaults = preset(bolide_sampling_init, mode);
    one(BolideSampling { start: 0.25, end: 15.0, spacing: 1.5, tolerance: 0.1, count: 9, ..defaults })
}
