//! Places, sectors and rocks at the boundary.

use crate::check;
use crate::error::{Result, fail};
use crate::ffi::BolideField;
use crate::ffi::pointer::input;
use crate::field::{self, Field, Id, Rect, Rock, Sector, WORLD};
use glam::{DVec2, DVec3, Vec3};
use std::ops::Deref;

/// Rock flag: it has been moved.
pub const BOLIDE_ROCK_MOVED: u32 = 1;
/// Rock flag: it has been resized.
pub const BOLIDE_ROCK_RESIZED: u32 = 2;
/// Rock flag: the game added it.
pub const BOLIDE_ROCK_ADDED: u32 = 4;
/// Rock flag: the level places it by hand.
pub const BOLIDE_ROCK_PLACED: u32 = 8;
/// Rock flag: its sector's changes have not arrived, so it may yet turn out to be changed or gone.
pub const BOLIDE_ROCK_PENDING: u32 = 16;
/// Rock flag: it was destroyed. Only a stream's events and `bolide_field_conflicts` give such a rock.
pub const BOLIDE_ROCK_DESTROYED: u32 = 32;
/// Rock flag: it has been carved, or broke off a rock that was. Its seed no longer gives its outline.
pub const BOLIDE_ROCK_CARVED: u32 = 64;
/// Rock flag: the game has set its tag.
pub const BOLIDE_ROCK_TAGGED: u32 = 128;
/// Rock flag: it carries bytes of the game's own.
pub const BOLIDE_ROCK_HAS_DATA: u32 = 256;
const _: () = assert!(
    BOLIDE_ROCK_MOVED == field::MOVED
        && BOLIDE_ROCK_RESIZED == field::RESIZED
        && BOLIDE_ROCK_ADDED == field::ADDED
        && BOLIDE_ROCK_PLACED == field::PLACED
        && BOLIDE_ROCK_PENDING == field::PENDING
        && BOLIDE_ROCK_DESTROYED == field::DESTROYED
        && BOLIDE_ROCK_CARVED == field::CARVED
        && BOLIDE_ROCK_TAGGED == field::TAGGED
        && BOLIDE_ROCK_HAS_DATA == field::HAS_DATA
);

/// A place in a field, in metres. Each part must be within 1e14 (668 AU) of zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolidePoint {
    pub x: f64,
    pub y: f64,
}

/// An area of a field, in metres. No minimum may be above its maximum. Calls about sectors take one in a 3D field too.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct BolideRect {
    pub min_x: f64,
    pub min_y: f64,
    pub max_x: f64,
    pub max_y: f64,
}

/// A square of the grid by which changes are stored. The sector of a place is floor(x / sector_size),
/// floor(y / sector_size). In a 3D field, a sector is all that is above and below its square.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct BolideSector {
    pub x: i64,
    pub y: i64,
}

/// The id of one rock of a level. It never changes, even if the rock is moved. No rock's id is all zeros.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct BolideRockId {
    pub high: u64,
    pub low: u64,
}

/// A rock of a field. `bolide_field_rock_outline` gives its shape.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideRock {
    /// Unique in the level.
    pub id: BolideRockId,
    /// The seed of its shape.
    pub seed: u64,
    /// Its centre, in metres.
    pub x: f64,
    /// Its centre, in metres.
    pub y: f64,
    /// Of its bounding circle, from 0.001 to 1e10.
    pub radius: f32,
    /// Counter-clockwise. After t seconds it has turned to `rotation + spin * t`.
    pub rotation: f32,
    /// In radians a second.
    pub spin: f32,
    /// One of the level's styles: see `bolide_field_style`.
    pub style: u32,
    /// Made of `BOLIDE_ROCK_*`.
    pub flags: u32,
    /// The game's own number, from the level or from `bolide_field_tag_rock`. Otherwise 0.
    pub tag: u32,
}

/// Refuses a call that is for the other number of dimensions.
pub(super) fn check_space(name: &str, is_3d: bool, wants_3d: bool) -> Result {
    match (is_3d, wants_3d) {
        (true, false) => {
            fail!(Invalid, "{name} is 3D, and this call is for 2D fields; use one that ends in _3d")
        }
        (false, true) => fail!(Invalid, "{name} is 2D, and this call is for 3D fields"),
        _ => Ok(()),
    }
}

pub(super) fn in_space<F: Deref<Target = Field>>(field: F, is_3d: bool) -> Result<F> {
    check_space("field", field.level.is_3d, is_3d).map(|()| field)
}

/// A rock as the calls for one number of dimensions have it.
pub(super) trait RockView: Copy {
    const IS_3D: bool;

    fn new(rock: &Rock) -> Self;

    /// For the field of a call that takes or gives such rocks.
    unsafe fn field<'a>(field: *const BolideField) -> Result<&'a Field> {
        in_space(unsafe { BolideField::read(field) }?, Self::IS_3D)
    }

    unsafe fn field_to_change<'a>(field: *mut BolideField) -> Result<&'a mut Field> {
        in_space(unsafe { BolideField::change(field) }?, Self::IS_3D)
    }
}

impl BolidePoint {
    pub(super) unsafe fn read(name: &str, point: *const Self) -> Result<DVec3> {
        let &Self { x, y } = unsafe { input(name, point) }?;
        field::position(name, DVec3::new(x, y, 0.0))
    }
}

impl BolideRect {
    /// Any finite rectangle is taken, and cut down to one that still covers the world.
    pub(super) unsafe fn read(name: &str, rect: *const Self) -> Result<Rect> {
        let &Self { min_x, min_y, max_x, max_y } = unsafe { input(name, rect) }?;
        for (axis, min, max) in [('x', min_x, max_x), ('y', min_y, max_y)] {
            check::finite(format_args!("{name}.min_{axis}"), min)?;
            check::finite(format_args!("{name}.max_{axis}"), max)?;
            if min > max {
                return fail!(
                    Invalid,
                    "{name}.min_{axis} is {min:?}; it must not be above max_{axis}, which is {max:?}"
                );
            }
        }
        let corner =
            |x: f64, y: f64| DVec2::new(x, y).clamp(DVec2::splat(-2.0 * WORLD), DVec2::splat(2.0 * WORLD));
        Ok(Rect::column(corner(min_x, min_y), corner(max_x, max_y)))
    }
}

impl BolideSector {
    pub(super) fn new(Sector([x, y]): Sector) -> Self {
        Self { x, y }
    }

    pub(super) unsafe fn read(sector: *const Self) -> Result<Sector> {
        unsafe { input("sector", sector) }.map(|sector| Sector([sector.x, sector.y]))
    }
}

impl BolideRockId {
    pub(super) fn new(Id { high, low }: Id) -> Self {
        Self { high, low }
    }

    pub(super) unsafe fn read(id: *const Self) -> Result<Id> {
        unsafe { input("id", id) }.map(|&Self { high, low }| Id { high, low })
    }
}

impl RockView for BolideRock {
    const IS_3D: bool = false;

    #[inline]
    fn new(rock: &Rock) -> Self {
        let &Rock {
            id, seed, position: DVec3 { x, y, .. }, radius, rotation, spin, style, flags, tag, ..
        } = rock;
        Self { id: BolideRockId::new(id), seed, x, y, radius, rotation, spin: spin.z, style, flags, tag }
    }
}

impl BolideRock {
    pub(super) unsafe fn read(rock: *const Self) -> Result<Rock> {
        unsafe { input("rock", rock) }.map(Self::unchecked)
    }

    #[inline]
    pub(super) fn unchecked(&self) -> Rock {
        let &Self { id: BolideRockId { high, low }, seed, x, y, radius, rotation, spin, style, flags, tag } =
            self;
        let (position, spin) = (DVec3::new(x, y, 0.0), Vec3::new(0.0, 0.0, spin));
        Rock {
            id: Id { high, low },
            seed,
            position,
            radius,
            rotation,
            spin,
            style,
            flags,
            tag,
            ..Rock::default()
        }
    }
}
