//! Asteroids in 3D: styles and meshes.

mod physics;
pub use physics::*;

mod fracture;
pub use fracture::*;

use super::options::{self, Options};
use super::pointer::{inputs, list};
use super::status::guard;
use super::{BolideMesh, BolideStatus};
use crate::asteroid3d::{Errors, MAX_DETAIL, Shape, Style, worst_errors};
use crate::check;
use crate::error::Result;

/// Preset: a battered rock, with fracture faces, craters and boulders.
pub const BOLIDE_ASTEROID3D_ROCKY: u32 = 0;
/// Preset: an old, rounded rock under dust, with many craters. It is often long, or has two lobes.
pub const BOLIDE_ASTEROID3D_SMOOTH: u32 = 1;
/// Preset: a fresh splinter, with flat faces and sharp edges.
pub const BOLIDE_ASTEROID3D_SHARD: u32 = 2;
/// Preset: a rock of 320 uneven facets, with flat shading. Draw it at detail 2.
pub const BOLIDE_ASTEROID3D_LOW_POLY: u32 = 3;

/// The finest detail of a 3D rock. It has 81,920 triangles.
pub const BOLIDE_ASTEROID3D_MAX_DETAIL: u32 = 6;
const _: () = assert!(BOLIDE_ASTEROID3D_MAX_DETAIL == MAX_DETAIL);

/// The most seeds for `bolide_asteroid3d_errors`.
pub const BOLIDE_ASTEROID3D_MAX_SEEDS: u32 = 256;

/// The largest radius of a rock, and the largest coordinate of a solid.
const MAX_SIZE: f32 = 1e12;

/// The look of a family of 3D rocks. Start from a preset with `bolide_asteroid3d_style_init`, then change what you
/// like.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideAsteroid3DStyle {
    /// Set by the init call.
    pub struct_size: u32,
    /// The version of the generator: 1. Save it with the style. The rocks of one version never change.
    pub generator: u32,
    /// 1e-12 to 1e12: no point is farther from (0, 0, 0). A rock reaches about nine tenths of it. 1 in every preset.
    pub radius: f32,
    /// 1 to 4: a rock starts as an ellipsoid, and this is its smallest ratio of length to thickness.
    pub min_aspect: f32,
    /// `min_aspect` to 4: the largest ratio of length to thickness.
    pub max_aspect: f32,
    /// 0 to 1: the height of wide bulges and hollows.
    pub lumps: f32,
    /// 0 to 1: the share of rocks that have two lobes and a neck, like Itokawa.
    pub two_lobes: f32,
    /// 0 to 1: the share of rocks that have a ridge around the equator, like Bennu. One with two lobes has none.
    pub equator: f32,
    /// 0 to 24: the number of flat cuts. A deep one may remove a shallow one.
    pub cuts: u32,
    /// 0 to 0.6: the largest depth of a cut, as a fraction of the rock's radius in that direction.
    pub cut_depth: f32,
    /// 0 to 1: the edges of cuts, from worn round to sharp.
    pub sharpness: f32,
    /// 0 to 64: the number of large craters. Small ones come with them.
    pub craters: u32,
    /// 0.05 to 1: the radius of the largest crater, as a fraction of the rock's mean radius. Four times as many are
    /// above half of any size.
    pub crater_size: f32,
    /// 0 to 1: the depth of craters and the height of their rims.
    pub crater_depth: f32,
    /// 0 to 1: the height of the boulders that lie on the rock.
    pub boulders: f32,
    /// 0 to 1: the height of ridges, and the depth of the scoops between them.
    pub ridges: f32,
    /// 0 to 1: the height of the fine roughness.
    pub grain: f32,
    /// 0 to 1: how much the vertex colours darken hollows. They are greys, and at 0 they are white.
    pub darkening: f32,
    /// 0, or 1 to 3 for a rock of uneven facets: the detail that shows them all. A finer one only divides them.
    pub facets: u32,
    /// 0 for smooth normals. 1 for flat ones: each triangle has its own three vertices.
    pub flat: u32,
}

/// Copies the fields that the two structs share.
macro_rules! convert {
    ($from:expr => $to:ident { $($rest:tt)* }) => {
        convert!($from => $to { $($rest)* } generator min_aspect max_aspect lumps two_lobes equator cuts cut_depth
            sharpness craters crater_size crater_depth boulders ridges grain darkening facets flat)
    };
    ($from:expr => $to:ident { $($rest:tt)* } $($field:ident)+) => {
        $to { $($field: $from.$field,)+ $($rest)* }
    };
}

impl BolideAsteroid3DStyle {
    /// With a radius of 1.
    pub(super) fn new(style: &Style) -> Self {
        convert!(style => Self { struct_size: size_of::<Self>() as u32, radius: 1.0 })
    }

    /// Also returns the radius.
    pub(super) unsafe fn read(style: *const Self) -> Result<(Style, f32)> {
        let given = unsafe { options::read("style", style) }?;
        let style = convert!(given => Style {});
        style.check().map_err(|error| error.within("style."))?;
        Ok((style, check::range("style.radius", given.radius, 1e-12..=MAX_SIZE)?))
    }
}

unsafe impl Options for BolideAsteroid3DStyle {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::new(&Style::ROCKY))
    }
}

unsafe fn shape(style: *const BolideAsteroid3DStyle, seed: u64) -> Result<Shape> {
    let (style, radius) = unsafe { BolideAsteroid3DStyle::read(style) }?;
    Ok(Shape::new(&style, seed).scaled(radius))
}

fn known_detail(detail: u32) -> Result<u32> {
    check::range("detail", detail, 0..=MAX_DETAIL)
}

/// Fills a style from a preset: `BOLIDE_ASTEROID3D_ROCKY`, `_SMOOTH`, `_SHARD` or `_LOW_POLY`. Each has a radius of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_style_init(
    style: *mut BolideAsteroid3DStyle,
    struct_size: u32,
    preset: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (_, preset) =
            Style::PRESETS[check::range("preset", preset, 0..=BOLIDE_ASTEROID3D_LOW_POLY)? as usize];
        options::write("style", style, struct_size, BolideAsteroid3DStyle::new(&preset))
    })
}

/// Writes a rock's closed mesh, of 20 * 4^`detail` triangles. `detail` is 0 to `BOLIDE_ASTEROID3D_MAX_DETAIL`. All of the
/// surface is visible from (0, 0, 0), and each vertex of one detail is a vertex of the next. It allocates nothing.
///
/// With smooth normals there are 10 * (2^`detail` + 1)^2 vertices, so 16-bit indices are always enough. Those on a seam
/// of the UVs are repeated, with the same position and normal. The UVs are the unfolded icosahedron, within 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_mesh(
    style: *const BolideAsteroid3DStyle,
    seed: u64,
    detail: u32,
    mesh: *mut BolideMesh,
) -> BolideStatus {
    guard(|| unsafe {
        BolideMesh::fill(mesh, |mesh| {
            let ((style, radius), detail) = (BolideAsteroid3DStyle::read(style)?, known_detail(detail)?);
            match style.mesh_size(detail) {
                [vertices, triangles] if !mesh.has_room(vertices, triangles) => {
                    mesh.skip(vertices, triangles)
                }
                _ => Shape::new(&style, seed).scaled(radius).write_mesh(detail, mesh),
            }
            Ok(())
        })
    })
}

/// Writes an error for each of the 7 details: how far its surface is from the finest, at most, as a fraction of
/// `style.radius`. Multiply it by a rock's radius in pixels, and take the first detail whose error you can accept.
///
/// The errors are the worst among the rocks of `seeds`, of which there may be `BOLIDE_ASTEROID3D_MAX_SEEDS`. With no
/// seeds, 16 fixed ones stand for the style. Each takes a few milliseconds, so call it once for a style. It allocates
/// nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_asteroid3d_errors(
    style: *const BolideAsteroid3DStyle,
    seeds: *const u64,
    seed_count: u32,
    errors: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("errors", errors, capacity, count, |errors| {
            let (style, _) = BolideAsteroid3DStyle::read(style)?;
            check::at_most("the count of seeds", seed_count.into(), BOLIDE_ASTEROID3D_MAX_SEEDS)?;
            let found: Errors = match inputs("seeds", seeds, seed_count)? {
                _ if capacity == 0 => Errors::default(),
                [] => style.errors(),
                seeds => worst_errors(seeds.iter().map(|&seed| Shape::new(&style, seed))),
            };
            errors.extend(found.into_iter());
            Ok(())
        })
    })
}
