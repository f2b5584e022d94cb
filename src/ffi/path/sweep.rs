//! Meshes along a path.

use super::BolidePath;
use crate::check;
use crate::curve::sweep::{Key, Keys, MAX_WIDTH, Sweep};
use crate::error::{Result, fail};
use crate::ffi::BolideSampling;
use crate::ffi::mesh::{self, tile};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::inputs;
use crate::ffi::status::guard;
use crate::ffi::{BolideMesh, BolideStatus, BolideVec2, BolideVec3};
use crate::mesh::Mesh;
use crate::mesh::strip::{Crease, Form, MAX_PROFILE_POINTS, MITRE_LIMIT, Profile};
use glam::Vec2;

/// Sweep flag: v is in world units, with one tile for each `tile_length` (or for each unit, if that is 0).
/// Without it, v goes from 0 to 1 across the mesh. Use it so that the texture doesn't zigzag on a ribbon that
/// gets narrower.
pub const BOLIDE_SWEEP_WORLD_ACROSS: u32 = 1;
/// Sweep flag: a tube or an extrusion is left open at its ends.
pub const BOLIDE_SWEEP_NO_CAPS: u32 = 2;
/// Sweep flag: each side of a tube or an extrusion has its own normals, so the edges look sharp, whatever
/// `crease_angle` is.
pub const BOLIDE_SWEEP_HARD_EDGES: u32 = 4;
/// Sweep flag: an extrusion's profile is an open line: its last point is not joined to its first. The front
/// is on your right as you go along the line, so a road's profile runs from +x to -x.
pub const BOLIDE_SWEEP_OPEN_PROFILE: u32 = 8;

/// The most sides of a tube, and the most points of a profile.
pub const BOLIDE_SWEEP_MAX_SIDES: u32 = 256;
const _: () = assert!(BOLIDE_SWEEP_MAX_SIDES as usize == MAX_PROFILE_POINTS);

/// With room for the rounding of 180 degrees.
pub(super) const HALF_TURN: f32 = std::f32::consts::PI + 1e-5;

/// The width and the colour at one place along a mesh. Between keys, both change linearly. Each key gets
/// vertices of its own, and two keys at one place make a step.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideSweepKey {
    /// From 0 at the start of the mesh to 1 at its end. It must not be less than in the key before.
    pub at: f32,
    /// 0 to 1e18.
    pub width: f32,
    /// 0xAABBGGRR.
    pub color: u32,
}

/// How a mesh along a path looks. Fill it with `bolide_sweep_init`. The texture's u follows the distance
/// along the path, and its v runs across the path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct BolideSweep {
    /// Set by the init call.
    pub struct_size: u32,
    /// Any of `BOLIDE_SWEEP_*`.
    pub flags: u32,
    /// If `key_count` is above 0, these replace the start and end widths and colours.
    pub keys: *const BolideSweepKey,
    /// How many `keys` there are.
    pub key_count: u32,
    /// At the start: a ribbon's width, a tube's diameter, or a profile's scale. 0 to 1e18.
    pub start_width: f32,
    /// The same at the end.
    pub end_width: f32,
    /// The colour at the start, as 0xAABBGGRR.
    pub start_color: u32,
    /// The same at the end.
    pub end_color: u32,
    /// The length of one repeat of the texture, or 0 to stretch it once. On a full lap of a closed path, it
    /// is adjusted so that the tiles meet.
    pub tile_length: f32,
    /// Added to u. Change it with time to scroll the texture.
    pub u_offset: f32,
    /// For ribbons, one of `BOLIDE_FACE_*`.
    pub facing: u32,
    /// The point or the direction to face, depending on `facing`.
    pub camera: BolideVec3,
    /// For tubes: 3 to `BOLIDE_SWEEP_MAX_SIDES`.
    pub sides: u32,
    /// One of `BOLIDE_JOIN_*`, for the outside of corners. The default is the mitre.
    pub join: u32,
    /// The longest mitre, in half-widths from the corner: 1 to 1000, or 0 for the default. That is 4, which serves
    /// corners down to 29 degrees.
    pub miter_limit: f32,
    /// An edge of the profile or a corner of the path is hard if it turns by more than this, up to pi, and smooth if it
    /// doesn't. With 0, the default, the profile's edges are smooth and the path's corners are hard.
    pub crease_angle: f32,
    /// Must be 0.
    pub reserved: u32,
}

unsafe impl Options for BolideSweep {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, join);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self {
            start_width: 1.0,
            end_width: 1.0,
            start_color: u32::MAX,
            end_color: u32::MAX,
            sides: 12,
            miter_limit: MITRE_LIMIT,
            ..Self::default()
        })
    }
}

impl BolideSweep {
    fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// For the profile's edges, and for the path's corners.
    fn creases(&self) -> Result<[Crease; 2]> {
        Ok(match check::range("sweep.crease_angle", self.crease_angle, 0.0..=HALF_TURN)? {
            _ if self.has(BOLIDE_SWEEP_HARD_EDGES) => [Crease::ALL; 2],
            0.0 => [Crease::NONE, Crease::ALL],
            angle => [Crease::beyond(angle.into()); 2],
        })
    }

    /// Only a closed profile on a stretch with ends gets caps.
    fn extrude(&self, sweep: &Sweep, profile: &Profile, mesh: &mut Mesh) -> Result {
        let caps = !self.has(BOLIDE_SWEEP_NO_CAPS) && profile.closed && !sweep.stretch.whole_loop;
        sweep.write(Form::Solid { profile, caps }, mesh)
    }

    unsafe fn keys<'a>(&self, ends: &'a mut [Key; 2]) -> Result<&'a [Key]> {
        if self.key_count == 0 {
            let start = check::range("sweep.start_width", self.start_width, 0.0..=MAX_WIDTH)?;
            let end = check::range("sweep.end_width", self.end_width, 0.0..=MAX_WIDTH)?;
            *ends = [
                Key { at: 0.0, width: start, color: self.start_color },
                Key { at: 1.0, width: end, color: self.end_color },
            ];
            return Ok(ends);
        }
        let (keys, mut least): (&[Key], _) =
            (unsafe { inputs("sweep.keys", self.keys.cast(), self.key_count) }?, 0.0);
        for (index, key) in keys.iter().enumerate() {
            least = check::range(format_args!("sweep.keys[{index}].at"), key.at, least..=1.0)?;
            check::range(format_args!("sweep.keys[{index}].width"), key.width, 0.0..=MAX_WIDTH)?;
        }
        Ok(keys)
    }
}

/// Serves the three calls that make a mesh.
unsafe fn fill(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    sweep: *const BolideSweep,
    mesh: *mut BolideMesh,
    build: impl FnOnce(&BolideSweep, Sweep, &mut Mesh) -> Result,
) -> Result {
    const FLAGS: u32 = BOLIDE_SWEEP_WORLD_ACROSS
        | BOLIDE_SWEEP_NO_CAPS
        | BOLIDE_SWEEP_HARD_EDGES
        | BOLIDE_SWEEP_OPEN_PROFILE;
    unsafe {
        BolideMesh::fill(mesh, |mesh| {
            let (given, mut ends) = (options::read("sweep", sweep)?, [Key::default(); 2]);
            check::flags("sweep.flags", given.flags, "BOLIDE_SWEEP_*", FLAGS)?;
            check::range("sweep.reserved", given.reserved, 0..=0)?;
            let (stretch, spacing) = BolideSampling::on_path(sampling, path)?;
            let sweep = Sweep {
                keys: Keys(given.keys(&mut ends)?),
                tile: tile("sweep.tile_length", given.tile_length)?,
                offset: check::range("sweep.u_offset", given.u_offset, -MAX_WIDTH..=MAX_WIDTH)?.into(),
                world_across: given.has(BOLIDE_SWEEP_WORLD_ACROSS),
                joins: mesh::joins("sweep", given.join, given.miter_limit)?,
                crease: given.creases()?[1],
                stretch,
                spacing,
            };
            if sweep.tiles() > check::MAX_COORDINATE.into() {
                return fail!(
                    Limit,
                    "sweep.tile_length is {:?}; it takes u beyond the range of a float",
                    given.tile_length
                );
            }
            build(&given, sweep, mesh)
        })
    }
}

/// Fills in a sweep that is white, has a width of 1, lies flat, stretches its texture once, and has 12 sides and
/// mitres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_sweep_init(sweep: *mut BolideSweep, struct_size: u32) -> BolideStatus {
    guard(|| unsafe {
        options::write("sweep", sweep, struct_size, BolideSweep::defaults(&BolideSweep::default())?)
    })
}

/// A ribbon with 2 vertices at each point of `sampling`, and 6 indices between two points. Corners and keys add more, and
/// a tolerance holds for the edges too, so with any of those, ask for the sizes. Every triangle faces front. In a bend that
/// is tighter than half the width, the inner edge stops at one point and doesn't fold over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_ribbon(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    sweep: *const BolideSweep,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        fill(path, sampling, sweep, mesh, |given, mut sweep, mesh| {
            sweep.joins.facing = mesh::facing("sweep", given.facing, given.camera)?;
            sweep.write(Form::Ribbon, mesh)
        })
    })
}

/// A tube with `sides` + 1 vertices at each point of `sampling` (2 * `sides` with hard edges), and `sides`
/// more in each cap. As with a ribbon, corners, keys and a tolerance add more. It is watertight: the vertices on a seam have equal positions. On a full lap of a closed
/// path it has no caps, and its ends meet if their widths are equal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_tube(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    sweep: *const BolideSweep,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        fill(path, sampling, sweep, mesh, |given, sweep, mesh| {
            let sides = check::range("sweep.sides", given.sides, 3..=BOLIDE_SWEEP_MAX_SIDES)?;
            let mut profile = Profile::EMPTY;
            profile.fill_circle(sides as usize, given.creases()?[0]);
            given.extrude(&sweep, &profile, mesh)
        })
    })
}

/// Like `bolide_path_tube`, but with your own profile. The profile has up to `BOLIDE_SWEEP_MAX_SIDES` points,
/// with coordinates from -1e9 to 1e9. It can be concave, and can have either winding. Its y axis is the
/// frame's normal, and its x axis is normal x tangent. Where upright frames turn over, it gets more rings, as at a corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_path_extrusion(
    path: *const BolidePath,
    sampling: *const BolideSampling,
    sweep: *const BolideSweep,
    profile: *const BolideVec2,
    profile_count: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        fill(path, sampling, sweep, mesh, |given, sweep, mesh| {
            let closed = !given.has(BOLIDE_SWEEP_OPEN_PROFILE);
            let least = if closed { 3 } else { 2 };
            let count = check::range("profile_count", profile_count, least..=BOLIDE_SWEEP_MAX_SIDES)?;
            let points: &[Vec2] = inputs("profile", profile.cast(), count)?;
            for (index, point) in points.iter().enumerate() {
                check::range(format_args!("profile[{index}].x"), point.x, -1e9..=1e9)?;
                check::range(format_args!("profile[{index}].y"), point.y, -1e9..=1e9)?;
            }
            let mut profile = Profile::EMPTY;
            profile.fill(points.iter().copied(), closed, given.creases()?[0]);
            if profile.points().len() < least as usize {
                return fail!(
                    Invalid,
                    "profile has {} different points; it needs {least}",
                    profile.points().len()
                );
            }
            given.extrude(&sweep, &profile, mesh)
        })
    })
}
