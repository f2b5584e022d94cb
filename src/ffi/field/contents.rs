//! A level's styles, placed rocks and dust.

use super::{fill_dots, in_space, text};
use crate::check;
use crate::error::Result;
use crate::ffi::options;
use crate::ffi::pointer::{list, output};
use crate::ffi::status::guard;
use crate::ffi::{
    BolideAsteroid3DStyle, BolideAsteroidStyle, BolideField, BolidePoint3D, BolideRockId, BolideStatus,
    BolideVolume,
};
use crate::field::Level;
use std::ffi::c_char;

fn style_number(level: &Level, index: u32) -> Result<u32> {
    check::range("index", index, 0..=level.style_count() as u32 - 1)
}

/// What a search is narrowed by.
unsafe fn name_and_tag<'a>(name: *const c_char, tag: u32) -> Result<(Option<&'a str>, Option<u32>)> {
    let name = (!name.is_null()).then(|| unsafe { text("name_utf8", name) }).transpose()?;
    Ok((name, Some(tag).filter(|&tag| tag != 0)))
}

/// Fills `style`, whose size is `struct_size`, with a 2D level's style of that index. Its outlines reach a
/// radius of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_style(
    field: *const BolideField,
    index: u32,
    style: *mut BolideAsteroidStyle,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let level = &in_space(BolideField::read(field)?, false)?.level;
        let found = BolideAsteroidStyle::new(level.flat_style(style_number(level, index)?));
        options::write("style", style, struct_size, found)
    })
}

/// Fills `style`, whose size is `struct_size`, with a 3D level's style of that index. Its radius is 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_style_3d(
    field: *const BolideField,
    index: u32,
    style: *mut BolideAsteroid3DStyle,
    struct_size: u32,
) -> BolideStatus {
    guard(|| unsafe {
        let level = &in_space(BolideField::read(field)?, true)?.level;
        let found = BolideAsteroid3DStyle::new(level.solid_style(style_number(level, index)?));
        options::write("style", style, struct_size, found)
    })
}

/// The colour of the level's style of that index, as 0xAABBGGRR in sRGB. It is white if the level gives none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_style_color(
    field: *const BolideField,
    index: u32,
    color: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        let (color, level) = (output("color", color)?, &BolideField::read(field)?.level);
        color.write(level.style_color(style_number(level, index)?));
        Ok(())
    })
}

/// The indices of the level's styles that have this name and this tag, in rising order. A null `name_utf8` is any
/// name, and a `tag` of 0 is any tag. Names are unique, and their case matters. If none fits, `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_find_styles(
    field: *const BolideField,
    name_utf8: *const c_char,
    tag: u32,
    indices: *mut u32,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("indices", indices, capacity, count, |indices| {
            let (name, tag) = name_and_tag(name_utf8, tag)?;
            BolideField::read(field)?.level.find_styles(name, tag).for_each(|index| indices.push(index));
            Ok(())
        })
    })
}

/// Like `bolide_field_find_styles`, for the ids of the rocks that the level places by hand. It goes by the level
/// alone, so it also finds a rock that was destroyed or given another tag. Without a name, it looks at every placed rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_find_placed_rocks(
    field: *const BolideField,
    name_utf8: *const c_char,
    tag: u32,
    ids: *mut BolideRockId,
    capacity: u32,
    count: *mut u32,
) -> BolideStatus {
    guard(|| unsafe {
        list("ids", ids, capacity, count, |ids| {
            let (name, tag) = name_and_tag(name_utf8, tag)?;
            BolideField::read(field)?
                .level
                .find_placed(name, tag)
                .for_each(|id| ids.push(BolideRockId::new(id)));
            Ok(())
        })
    })
}

/// Like `bolide_field_dots`, in a volume of a 3D field: the dust that stands for rocks too far away to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bolide_field_dots_3d(
    field: *const BolideField,
    volume: *const BolideVolume,
    rocks_per_dot: *mut f64,
    dots: *mut BolidePoint3D,
    max_dots: u32,
    count: *mut u32,
) -> BolideStatus {
    let view = || unsafe { Ok((in_space(BolideField::read(field)?, true)?, BolideVolume::read(volume)?)) };
    unsafe { fill_dots(view, rocks_per_dot, (dots, max_dots, count), BolidePoint3D::from) }
}
