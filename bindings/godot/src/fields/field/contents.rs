//! A level's styles and placed rocks.

use super::*;
use crate::rocks3d::style::BolideAsteroid3DStyle;
use std::ffi::c_char;

type Find<T> =
    unsafe extern "C" fn(*const c::BolideField, *const c_char, u32, *mut T, u32, *mut u32) -> c::BolideStatus;

#[godot_api(secondary)]
impl BolideField {
    /// One of a 3D level's styles.
    #[func]
    pub fn get_style_3d(&self, index: i64) -> Option<Gd<BolideAsteroid3DStyle>> {
        or_report(|| {
            let style = self.style_3d(u32::take("index", index)?)?;
            Ok(Some(Gd::from_object(BolideAsteroid3DStyle::showing(&style))))
        })
    }

    /// The colour of one of the level's styles. It is white if the level gives none.
    #[func]
    pub fn get_style_color(&self, index: i64) -> Color {
        let color: u32 =
            or_report(|| get!(bolide_field_style_color(self.field.raw, u32::take("index", index)?)));
        color.show()
    }

    /// The indices of the level's styles that have this name and this tag. An empty name is any name, and 0 is any tag.
    #[func]
    fn find_styles(&self, name: GString, #[opt(default = 0)] tag: i64) -> PackedInt32Array {
        let indices = or_report(|| self.find(c::bolide_field_find_styles, &name, tag));
        indices.into_iter().map(|index| index as i32).collect()
    }

    /// Like [method find_styles], for the ids of the rocks that the level places by hand. It finds destroyed ones too.
    #[func]
    fn find_placed_rocks(&self, name: GString, #[opt(default = 0)] tag: i64) -> Array<Vector4i> {
        or_report(|| self.find(c::bolide_field_find_placed_rocks, &name, tag))
            .into_iter()
            .map(Mirror::show)
            .collect()
    }
}

impl BolideField {
    pub fn style_3d(&self, index: u32) -> Result<c::BolideAsteroid3DStyle> {
        let mut style = c::BolideAsteroid3DStyle::default();
        let size = size_of_val(&style) as u32;
        call!(bolide_field_style_3d(self.field.raw, index, &mut style, size)).map(|()| style)
    }

    fn find<T>(&self, export: Find<T>, name: &GString, tag: i64) -> Result<Vec<T>> {
        let (name, tag, mut found) = (text("name", name)?, u32::take("tag", tag)?, Vec::new());
        let name = if name.is_empty() { std::ptr::null() } else { name.as_ptr() };
        let fill = |buffer, capacity, count: &mut u32| unsafe {
            export(self.field.raw, name, tag, buffer, capacity, count)
        };
        crate::support::call::fill(&mut found, fill).map(|()| found)
    }
}
