//! Your own meshes, bent along a path.

use super::{BolidePath, HALF_TURN, ends};
use crate::check;
use crate::curve::bend::{Bend, Piece};
use crate::error::{Result, fail};
use crate::ffi::mesh_input::MeshInput;
use crate::ffi::options::{self, Options};
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideStatus};
use crate::mesh::Vertex;
use glam::Vec3;

/// Bend mode: each leg gets the whole number of copies that fits it best, and they are stretched a little to fill it.
pub const BOLIDE_BEND_REPEAT: u32 = 0;
/// Bend mode: one copy is stretched over each leg.
pub const BOLIDE_BEND_STRETCH: u32 = 1;

/// The axis of a piece that follows the path: +z. Its +y follows the normal.
pub const BOLIDE_FORWARD_Z: u32 = 0;
/// The axis of a piece that follows the path: +x.
pub const BOLIDE_FORWARD_X: u32 = 1;
/// The axis of a piece that follows the path: -z, as in Godot.
pub const BOLIDE_FORWARD_MINUS_Z: u32 = 2;

/// How to bend a mesh along a path. Fill it with `bolide_bend_init`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideBend {
    /// Set by the init call.
    pub struct_size: u32,
    /// One of `BOLIDE_BEND_*`.
    pub mode: u32,
    /// The distance to start at, as in `BolideSampling`.
    pub start: f64,
    /// The distance to end at.
    pub end: f64,
    /// One of `BOLIDE_FORWARD_*`.
    pub forward: u32,
    /// Where along that axis the piece meets the copy before it. If this and `piece_end` are 0, they are the piece's own
    /// ends. Set them for a piece with parts that overhang, such as a fence's post.
    pub piece_start: f32,
    /// Where it meets the copy after it.
    pub piece_end: f32,
    /// A corner that turns by more than this (0 to pi) ends a leg, and the copies on its two sides meet in a mitre. The
    /// piece bends through a smaller one.
    pub corner_angle: f32,
}

unsafe impl Options for BolideBend {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self { end: f64::MAX, corner_angle: std::f32::consts::PI / 12.0, ..Self::default() })
    }
}

/// Fills in a bend that repeats a piece along its +z, over the whole path, with corners from 15 degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_bend_init(bend: *mut BolideBend, struct_size: u32) -> BolideStatus {
    guard(|| unsafe { options::write("bend", bend, struct_size, BolideBend::defaults(&Default::default())?) })
}

/// Copies of `piece` along the path, with no gaps between them. `piece` points to your mesh as a call would have left it:
/// its buffers, strides, `base_vertex`, `vertex_count`, `index_count` and `BOLIDE_MESH_16_BIT_INDICES` are read. It needs
/// positions, from -1e9 to 1e9, and is otherwise white, with normals along +y. Its winding is kept.
///
/// Only vertices move, so a piece needs some along its length to follow a bend. The knots' widths scale it sideways.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_bend(
    path: *const BolidePath,
    bend: *const BolideBend,
    piece: *const BolideMesh,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        let piece = options::read("piece", piece);
        BolideMesh::fill(mesh, |mesh| {
            let (piece, path, given) = (piece?, BolidePath::read(path)?, options::read("bend", bend)?);
            ends("bend.", given.start, given.end)?;
            let modes = [(BOLIDE_BEND_REPEAT, true), (BOLIDE_BEND_STRETCH, false)];
            let repeats = check::choice("bend.mode", given.mode, "BOLIDE_BEND_*", &modes)?;
            let angle = check::range("bend.corner_angle", given.corner_angle, 0.0..=HALF_TURN)?;
            with_piece(&piece, &given, |piece| {
                Bend {
                    stretch: path.stretch(given.start, given.end),
                    piece,
                    repeats,
                    corner: libm::cos(angle.into()),
                }
                .write(mesh)
            })
        })
    })
}

/// Checks a piece, and turns it to lie along z.
unsafe fn with_piece(piece: &BolideMesh, bend: &BolideBend, then: impl FnOnce(Piece) -> Result) -> Result {
    type Turn = fn(Vec3) -> Vec3;
    let turns: [(u32, Turn); 3] = [
        (BOLIDE_FORWARD_Z, |it| it),
        (BOLIDE_FORWARD_X, |it| Vec3::new(-it.z, it.y, it.x)),
        (BOLIDE_FORWARD_MINUS_Z, |it| Vec3::new(-it.x, it.y, -it.z)),
    ];
    let turn = check::choice("bend.forward", bend.forward, "BOLIDE_FORWARD_*", &turns)?;
    let Some(source) = unsafe { MeshInput::read("piece", piece, 1e9) }? else { return Ok(()) };
    let vertex = |index: usize| {
        let Vertex { position, normal, tangent, uv, color } = source.vertex(index);
        let normal = if piece.normals.is_null() { normal } else { turn(normal) };
        Vertex {
            position: turn(position),
            normal,
            tangent: turn(tangent.truncate()).extend(tangent.w),
            uv,
            color,
        }
    };
    let positions = (0..source.vertex_count).map(|index| vertex(index).position);
    let bounds = positions.fold([Vec3::MAX, Vec3::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    then(Piece {
        vertex_count: source.vertex_count,
        vertex: &vertex,
        triangle_count: source.triangle_count,
        triangle: &|index| source.triangle(index),
        ends: piece_ends(bend, bounds)?,
        bounds,
    })
}

fn piece_ends(bend: &BolideBend, [low, high]: [Vec3; 2]) -> Result<[f64; 2]> {
    let start = check::range("bend.piece_start", bend.piece_start, -1e9..=1e9)?;
    let end = check::range("bend.piece_end", bend.piece_end, start..=1e9)?;
    match [start, end] {
        [0.0, 0.0] if high.z > low.z => Ok([low.z.into(), high.z.into()]),
        [0.0, 0.0] => fail!(Invalid, "piece has no length along bend.forward"),
        _ if start == end => fail!(Invalid, "bend.piece_end is {end:?}; it must be above bend.piece_start"),
        _ => Ok([start.into(), end.into()]),
    }
}
