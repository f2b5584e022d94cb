//! Your own meshes, bent along a path.

use super::{BolidePath, HALF_TURN, ends};
use crate::check;
use crate::curve::bend::{Bend, Piece};
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::usable;
use crate::ffi::status::guard;
use crate::ffi::{BOLIDE_MESH_16_BIT_INDICES, BolideMesh, BolideStatus};
use crate::mesh::Vertex;
use glam::{Vec2, Vec3, Vec4};
use std::ffi::c_void;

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

/// One of a piece's buffers, with `N` words for each item.
struct Source<const N: usize> {
    first: *const u32,
    stride: usize,
}

impl<const N: usize> Source<N> {
    fn new(name: &str, pointer: *mut c_void, stride: u32, count: u32) -> Result<Option<Self>> {
        if pointer.is_null() || count == 0 {
            return Ok(None);
        }
        let step = if stride == 0 { N } else { stride as usize / 4 };
        if !stride.is_multiple_of(4) || step < N {
            return fail!(
                Invalid,
                "piece.{name}_stride is {stride}; it must be 0, or a multiple of 4 from {}",
                4 * N
            );
        }
        usable(
            "a buffer of piece",
            pointer.cast::<u32>(),
            (count as usize - 1).saturating_mul(step).saturating_add(N),
        )?;
        Ok(Some(Self { first: pointer.cast(), stride: step }))
    }

    unsafe fn floats(&self, index: usize) -> [f32; N] {
        unsafe { self.first.add(index * self.stride).cast::<[f32; N]>().read() }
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
    let count = check::at_most("piece.vertex_count", piece.vertex_count.into(), check::MAX_COUNT)?;
    let Some(positions) = Source::<3>::new("position", piece.positions, piece.position_stride, count)? else {
        return if count == 0 { Ok(()) } else { fail!(Null, "piece.positions is null") };
    };
    let normals = Source::<3>::new("normal", piece.normals, piece.normal_stride, count)?;
    let tangents = Source::<4>::new("tangent", piece.tangents, piece.tangent_stride, count)?;
    let uvs = Source::<2>::new("uv", piece.uvs, piece.uv_stride, count)?;
    let colors = Source::<1>::new("color", piece.colors, piece.color_stride, count)?;
    let vertex = |index: usize| unsafe {
        let tangent = tangents.as_ref().map_or(Vec4::new(1.0, 0.0, 0.0, 1.0), |it| it.floats(index).into());
        Vertex {
            position: turn(positions.floats(index).into()),
            normal: normals.as_ref().map_or(Vec3::Y, |it| turn(it.floats(index).into())),
            tangent: turn(tangent.truncate()).extend(if tangent.w < 0.0 { -1.0 } else { 1.0 }),
            uv: uvs.as_ref().map_or(Vec2::ZERO, |it| it.floats(index).into()),
            color: colors.as_ref().map_or(u32::MAX, |it| it.first.add(index * it.stride).read()),
        }
    };
    let mut bounds = [Vec3::MAX, Vec3::MIN];
    for (index, Vertex { position, normal, tangent, uv, .. }) in (0..count as usize).map(vertex).enumerate() {
        check::vector_within(
            format_args!("piece.positions[{index}]"),
            Vec3::from(unsafe { positions.floats(index) }),
            1e9,
        )?;
        check::vector(format_args!("piece.normals[{index}]"), normal)?;
        check::vector(format_args!("piece.tangents[{index}]"), tangent.truncate())?;
        if let Some(tangents) = &tangents {
            check::finite(format_args!("piece.tangents[{index}].w"), unsafe { tangents.floats(index) }[3])?;
        }
        check::vector2(format_args!("piece.uvs[{index}]"), uv)?;
        bounds = [bounds[0].min(position), bounds[1].max(position)];
    }
    let (index, triangle_count) = unsafe { indices(piece) }?;
    let triangle = |triangle: usize| [0, 1, 2].map(|corner| index(3 * triangle + corner));
    then(Piece {
        vertex_count: count as usize,
        vertex: &vertex,
        triangle_count,
        triangle: &triangle,
        ends: piece_ends(bend, bounds)?,
        bounds,
    })
}

/// Each index without the base vertex, and the number of triangles.
unsafe fn indices(piece: &BolideMesh) -> Result<(impl Fn(usize) -> u32, usize)> {
    let count = if piece.indices.is_null() {
        0
    } else {
        check::at_most("piece.index_count", piece.index_count.into(), check::MAX_COUNT)? as usize
    };
    if !count.is_multiple_of(3) {
        return fail!(Invalid, "piece.index_count is {count}; it must be a multiple of 3");
    }
    let (first, base, is_short) =
        (piece.indices, piece.base_vertex, piece.flags & BOLIDE_MESH_16_BIT_INDICES != 0);
    match (count, is_short) {
        (0, _) => {}
        (_, true) => usable("piece.indices", first.cast::<u16>(), count)?,
        (_, false) => usable("piece.indices", first.cast::<u32>(), count)?,
    }
    let given = move |at: usize| unsafe {
        if is_short { first.cast::<u16>().add(at).read().into() } else { first.cast::<u32>().add(at).read() }
    };
    for at in 0..count {
        check::range(
            format_args!("piece.indices[{at}]"),
            given(at),
            base..=base.saturating_add(piece.vertex_count - 1),
        )?;
    }
    Ok((move |at| given(at) - base, count / 3))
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
