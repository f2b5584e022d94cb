//! Loading a field, and what its level says.

use crate::check;
use crate::error::{Result, fail};
use crate::ffi::options::{self, Options};
use crate::ffi::pointer::{input, inputs, list, usable};
use crate::ffi::status::guard;
use crate::ffi::{BolideRect, BolideStatus, handle};
use crate::field::{Field, Layout, Level, Limits, Pixels, Rect, Source, Storage, picture_names};
use glam::DVec3;
use std::ffi::{CStr, c_char};

/// A level, and the changes to it that are in memory.
pub struct BolideField {
    pub(super) inner: Field,
}

/// Field flag: any sector may have changes elsewhere, as on a server. Each is pending until it is received or
/// read from the cache folder. Without this flag, only sectors with an unread file in that folder are pending.
pub const BOLIDE_FIELD_REMOTE_CHANGES: u32 = 1;
/// Field flag: take sector files of version 1 that were made before the level was edited, even if nothing in them
/// shows that they are this world's. Files that are clearly another world's are still refused.
pub const BOLIDE_FIELD_ADOPT_SAVES: u32 = 2;

/// Limits, and where changes are kept. Passing a limit gives `BOLIDE_LIMIT_EXCEEDED`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct BolideFieldOptions {
    /// Set by the init call.
    pub struct_size: u32,
    /// Made of `BOLIDE_FIELD_*`.
    pub flags: u32,
    /// The size of the level file, and that of its picture files together: 64 MiB.
    pub max_file_bytes: u32,
    /// Regions in the level, pictures included: 100,000.
    pub max_regions: u32,
    /// Rocks that the level places by hand: 1,000,000.
    pub max_placed_rocks: u32,
    /// Pixels in the level's pictures together: 4096 * 4096.
    pub max_pixels: u32,
    /// About how many rocks one query may scan: 10,000,000.
    pub max_query_rocks: u32,
    /// Changed rocks in memory at once: 4,000,000.
    pub max_changes: u32,
    /// The folder of this world's saved changes, in UTF-8, or null for none. The first save makes it. Unless a
    /// server has the changes too, it holds the only copy, so don't choose a folder that the system empties.
    pub cache_folder: *const c_char,
}

impl Default for BolideFieldOptions {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            flags: 0,
            max_file_bytes: 64 << 20,
            max_regions: 100_000,
            max_placed_rocks: 1_000_000,
            max_pixels: 4096 * 4096,
            max_query_rocks: 10_000_000,
            max_changes: 4_000_000,
            cache_folder: std::ptr::null(),
        }
    }
}

unsafe impl Options for BolideFieldOptions {
    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

/// Picture format: the bytes of a PNG file, which has its own size and row order.
pub const BOLIDE_PICTURE_PNG: u32 = 0;
/// Picture format: one byte a pixel.
pub const BOLIDE_PICTURE_GRAY8: u32 = 1;
/// Picture format: one `uint16_t` a pixel.
pub const BOLIDE_PICTURE_GRAY16: u32 = 2;
/// Picture format: a byte each of red, green and blue.
pub const BOLIDE_PICTURE_RGB8: u32 = 3;
/// Picture format: a byte each of red, green, blue and alpha.
pub const BOLIDE_PICTURE_RGBA8: u32 = 4;

/// Row order: the top row, at +y, comes first, as in most picture files.
pub const BOLIDE_ROWS_TOP_FIRST: u32 = 1;
/// Row order: the bottom row comes first, as in Unity and OpenGL.
pub const BOLIDE_ROWS_BOTTOM_FIRST: u32 = 2;

/// A picture for a level that is loaded from memory. For a PNG file, the last four fields are ignored.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct BolidePicture {
    /// As the level's `file` attribute has it, in UTF-8.
    pub name: *const c_char,
    /// Not needed once the call has returned.
    pub bytes: *const u8,
    /// How many bytes there are.
    pub size: u32,
    /// One of `BOLIDE_PICTURE_*`.
    pub format: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Bytes from one row to the next, or 0 if they are packed.
    pub row_stride: u32,
    /// One of `BOLIDE_ROWS_*`.
    pub row_order: u32,
}

/// Facts about a field's level.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BolideLevelInfo {
    /// Set by the call.
    pub struct_size: u32,
    /// 1 or more.
    pub style_count: u32,
    /// The level's seed.
    pub seed: u64,
    /// A hash of all the level's values. With a `save-key`, it changes only with the key or `world_id`.
    pub level_id: u64,
    /// The side of a sector.
    pub sector_size: f64,
    /// Rocks in a square kilometre at density 1, or in 3D in a cubic one, of the level's first `<rocks>`.
    pub per_km2: f64,
    /// None of the level's rocks is larger.
    pub max_radius: f64,
    /// Holds the centres of the level's rocks. All zeros if the level is empty.
    pub bounds: BolideRect,
    /// A hash of the version, the dimensions, the seed and the sector size, and in version 1 of `<rocks>` less
    /// `max-spin`. Levels that have the same one can use the same saves, unless they have two different values of
    /// `save-key`.
    pub world_id: u64,
    /// The level's version: 1 or 2.
    pub version: u32,
    /// 2 or 3.
    pub dimensions: u32,
    /// With `max_z`, what `bounds` is in the third dimension. 0 in a 2D level.
    pub min_z: f64,
    /// See `min_z`.
    pub max_z: f64,
}

unsafe impl Options for BolideLevelInfo {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, world_id);

    fn defaults(_: &Self) -> Result<Self> {
        Ok(Self::default())
    }
}

pub(super) unsafe fn text<'a>(name: &str, text: *const c_char) -> Result<&'a str> {
    usable(name, text, 1)?;
    match unsafe { CStr::from_ptr(text) }.to_str() {
        Ok("") => fail!(Invalid, "{name} is empty"),
        Ok(text) => Ok(text),
        Err(_) => fail!(Invalid, "{name} is not UTF-8"),
    }
}

impl BolidePicture {
    /// A failure's message starts with the field's name.
    unsafe fn source<'a>(&self) -> Result<Source<'a>> {
        let bytes = unsafe { inputs("bytes", self.bytes, self.size) }?;
        let layout =
            |channels, wide| Some(Layout { channels, wide, big_endian: cfg!(target_endian = "big") });
        let formats = [
            (BOLIDE_PICTURE_PNG, None),
            (BOLIDE_PICTURE_GRAY8, layout(1, false)),
            (BOLIDE_PICTURE_GRAY16, layout(1, true)),
            (BOLIDE_PICTURE_RGB8, layout(3, false)),
            (BOLIDE_PICTURE_RGBA8, layout(4, false)),
        ];
        let Some(layout) = check::choice("format", self.format, "BOLIDE_PICTURE_*", &formats)? else {
            return Ok(Source::Png(bytes));
        };
        let orders = [(BOLIDE_ROWS_TOP_FIRST, true), (BOLIDE_ROWS_BOTTOM_FIRST, false)];
        let top_first = check::choice("row_order", self.row_order, "BOLIDE_ROWS_*", &orders)?;
        let (width, height) =
            (check::at_least("width", self.width, 1)?, check::at_least("height", self.height, 1)?);
        let row = u64::from(width) * layout.bytes() as u64;
        let stride = if self.row_stride == 0 { row } else { self.row_stride.into() };
        if stride < row {
            return fail!(Invalid, "row_stride is {stride}; it must be 0, or at least a row's {row} bytes");
        }
        let needed = stride.saturating_mul(u64::from(height - 1)).saturating_add(row);
        if u64::from(self.size) < needed {
            return fail!(Invalid, "size is {}; {width} by {height} pixels need {needed} bytes", self.size);
        }
        Ok(Source::Pixels(Pixels { bytes, layout, width, height, stride: stride as usize, top_first }))
    }
}

impl BolideField {
    pub(super) unsafe fn read<'a>(field: *const Self) -> Result<&'a Field> {
        Ok(&unsafe { input("field", field) }?.inner)
    }

    pub(super) unsafe fn change<'a>(field: *mut Self) -> Result<&'a mut Field> {
        Ok(&mut unsafe { handle::change("field", field) }?.inner)
    }

    unsafe fn new(given: *const BolideFieldOptions, load: &dyn Fn(&Limits) -> Result<Level>) -> Result<Self> {
        let given =
            if given.is_null() { Default::default() } else { unsafe { options::read("options", given) }? };
        let known = BOLIDE_FIELD_REMOTE_CHANGES | BOLIDE_FIELD_ADOPT_SAVES;
        let flags = check::flags("options.flags", given.flags, "BOLIDE_FIELD_*", known)?;
        let folder = Some(given.cache_folder).filter(|folder| !folder.is_null());
        let folder = folder.map(|folder| unsafe { text("options.cache_folder", folder) }).transpose()?;
        let level = load(&Limits {
            file_bytes: given.max_file_bytes as usize,
            regions: given.max_regions as usize,
            placed_rocks: given.max_placed_rocks as usize,
            pixels: given.max_pixels as usize,
        })?;
        let [is_remote, adopts] =
            [BOLIDE_FIELD_REMOTE_CHANGES, BOLIDE_FIELD_ADOPT_SAVES].map(|flag| flags & flag != 0);
        let storage = Storage { folder, is_remote, adopts, max_changes: given.max_changes };
        Ok(Self { inner: Field::new(level, &storage, given.max_query_rocks)? })
    }
}

/// Fills in the default limits, with no cache folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_options_init(
    options: *mut BolideFieldOptions,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe { options::write("options", options, struct_size, BolideFieldOptions::default()) })
}

/// Loads a level file, and the pictures that it names from its folder. `options` may be null.
/// `BOLIDE_IO_ERROR` if the file cannot be read. `BOLIDE_BAD_FILE` if it or a picture is wrong, or a picture is
/// missing; the message has the file, the line and the cause. `BOLIDE_BAD_FILE` too if the cache folder holds the
/// saves of another world; the message says what differs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_load(
    level_path_utf8: *const c_char,
    options: *const BolideFieldOptions,
    field: *mut *mut BolideField,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("field", field, || {
            let path = text("level_path_utf8", level_path_utf8)?;
            BolideField::new(options, &|limits| Level::load(path, limits))
        })
    })
}

/// Like `bolide_field_load`, from the bytes of a level file and the pictures that it names. `name_utf8` stands
/// for the file in messages, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_load_memory(
    name_utf8: *const c_char,
    level: *const u8,
    level_size: u32,
    pictures: *const BolidePicture,
    picture_count: u32,
    options: *const BolideFieldOptions,
    field: *mut *mut BolideField,
) -> BolideStatus {
    guard(|| unsafe {
        handle::new("field", field, || {
            let name = if name_utf8.is_null() { "level" } else { text("name_utf8", name_utf8)? };
            let (level, mut sources) = (inputs("level", level, level_size)?, Vec::new());
            let pictures = inputs("pictures", pictures, picture_count)?;
            sources.try_reserve_exact(pictures.len())?;
            for (index, picture) in pictures.iter().enumerate() {
                let source = text("name", picture.name).and_then(|name| Ok((name, picture.source()?)));
                sources.push(source.map_err(|error| error.within(format_args!("pictures[{index}].")))?);
            }
            BolideField::new(options, &|limits| Level::from_memory(name, level, limits, &sources))
        })
    })
}

/// The names of the pictures that a level needs, so that they can be fetched before it is loaded. They are
/// UTF-8, back to back, and each ends in a zero. `count` is in bytes. `BOLIDE_LIMIT_EXCEEDED` for a level of over
/// 1 GiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_level_picture_names(
    level: *const u8,
    level_size: u32,
    names: *mut c_char,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("names", names.cast::<u8>(), capacity, count, |names| {
            check::at_most("level_size", level_size.into(), 1 << 30)?;
            for name in picture_names(inputs("level", level, level_size)?)? {
                names.extend(name.bytes());
                names.push(0);
            }
            Ok(())
        })
    })
}

/// Frees a field without saving it. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_free(field: *mut BolideField) {
    unsafe { handle::free(field) }
}

/// Fills `info`, whose size is `struct_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_info(
    field: *const BolideField,
    info: *mut BolideLevelInfo,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let level = &BolideField::read(field)?.level;
        let Rect { min, max } =
            if level.bounds == Rect::EMPTY { Rect::around(DVec3::ZERO, 0.0) } else { level.bounds };
        let rate = level.populations.first().map_or(0.0, |population| population.plan.recipe.rate);
        let facts = BolideLevelInfo {
            struct_size,
            style_count: level.style_count() as u32,
            seed: level.seed,
            level_id: level.id,
            world_id: level.world.id(),
            sector_size: level.sector_size,
            per_km2: rate * if level.is_3d { 1e9 } else { 1e6 },
            max_radius: level.max_radius.into(),
            bounds: BolideRect { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y },
            version: level.version(),
            dimensions: if level.is_3d { 3 } else { 2 },
            min_z: min.z + 0.0,
            max_z: max.z,
        };
        options::write("info", info, struct_size, facts)
    })
}
