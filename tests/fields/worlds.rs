//! Levels of version 2, in two or three dimensions behind one face. The benchmark uses these too.
#![allow(dead_code)]

use crate::handles::*;
use crate::support::{call, ok};
use bolide::*;
use glam::DVec3;
use std::ffi::CString;
use std::path::Path;

pub type Rock = BolideRock3D;

pub struct World {
    pub field: Field,
    pub is_3d: bool,
}

/// `per-km` and `THICK` in the body become what the dimensions need.
pub fn level2(dimensions: u32, body: &str) -> String {
    let body = body.replace("per-km=", &format!("per-km{dimensions}="));
    let body = body.replace("THICK", if dimensions == 3 { "thickness='100km'" } else { "" });
    format!("<level version='2' dimensions='{dimensions}' seed='5' sector-size='1km'>\n{body}\n</level>")
}

pub fn centre(rock: &Rock) -> DVec3 {
    DVec3::new(rock.position.x, rock.position.y, rock.position.z)
}

pub fn place(DVec3 { x, y, z }: DVec3) -> BolidePoint3D {
    BolidePoint3D { x, y, z }
}

/// The room between two rocks.
pub fn room(one: &Rock, other: &Rock) -> f64 {
    centre(one).distance(centre(other)) - f64::from(one.radius) - f64::from(other.radius)
}

pub fn cuboid(middle: DVec3, half: DVec3) -> BolideVolume {
    BolideVolume {
        kind: BOLIDE_VOLUME_BOX,
        center: place(middle),
        half_size: place(half),
        ..Default::default()
    }
}

fn lifted(BolideRock { id, seed, x, y, radius, style, flags, tag, .. }: BolideRock) -> Rock {
    Rock {
        id,
        seed,
        position: BolidePoint3D { x, y, z: 0.0 },
        radius,
        style,
        flags,
        tag,
        ..Default::default()
    }
}

impl World {
    pub fn new(field: Field) -> Self {
        Self { is_3d: field.info().dimensions == 3, field }
    }

    pub fn of(dimensions: u32, body: &str) -> Self {
        Self::new(Field::stored(&level2(dimensions, body), None, 0))
    }

    /// With all its saves read.
    pub fn saved(dimensions: u32, body: &str, folder: &Path) -> Self {
        let field = Field::stored(&level2(dimensions, body), Some(folder), 0);
        ok(unsafe { call!(bolide_field_read_area(field.0, &square(0.0, 0.0, 1e14))) });
        Self::new(field)
    }

    /// Those that touch a box, in the order of their ids.
    pub fn try_within(&self, middle: DVec3, half: DVec3, least: f32) -> Outcome<Vec<Rock>> {
        let mut rocks = if self.is_3d {
            let volume = cuboid(middle, half);
            all(|rocks, room, count| unsafe {
                call!(bolide_field_rocks_3d(self.field.0, &volume, least, rocks, room, count))
            })?
        } else {
            let (min, max) = (middle - half, middle + half);
            let area = BolideRect { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y };
            self.field.try_rect(area, least)?.into_iter().map(lifted).collect()
        };
        rocks.sort_by_key(|rock| rock.id);
        Ok(rocks)
    }

    pub fn around(&self, middle: DVec3, half: f64) -> Vec<Rock> {
        self.try_within(middle, DVec3::splat(half), 0.0).unwrap()
    }

    /// Those whose centres are in a square or a cube around the origin.
    pub fn inside(&self, half: f64) -> Vec<Rock> {
        let mut rocks = self.around(DVec3::ZERO, half);
        rocks.retain(|rock| centre(rock).abs().max_element() < half);
        rocks
    }

    pub fn rock(&self, id: BolideRockId) -> Outcome<Rock> {
        if !self.is_3d {
            return self.field.rock(id).map(lifted);
        }
        let mut rock = Rock::default();
        outcome(unsafe { call!(bolide_field_rock_3d(self.field.0, &id, &mut rock)) }).map(|()| rock)
    }

    pub fn density(&self, at: DVec3) -> f64 {
        if !self.is_3d {
            return self.field.density(at.x, at.y);
        }
        let mut density = 0.0;
        ok(unsafe { call!(bolide_field_density_3d(self.field.0, &place(at), &mut density)) });
        density
    }

    pub fn dots(&self, middle: DVec3, half: f64, scale: &mut f64, budget: u32) -> Vec<DVec3> {
        if !self.is_3d {
            let dots = self.field.dots(square(middle.x, middle.y, half), scale, budget);
            return dots.iter().map(|dot| DVec3::new(dot.x, dot.y, 0.0)).collect();
        }
        let (mut dots, mut count) = (vec![BolidePoint3D::default(); budget as usize], 0);
        let volume = cuboid(middle, DVec3::splat(half));
        ok(unsafe {
            call!(bolide_field_dots_3d(self.field.0, &volume, scale, dots.as_mut_ptr(), budget, &mut count))
        });
        dots[..count as usize].iter().map(|dot| DVec3::new(dot.x, dot.y, dot.z)).collect()
    }

    fn find<T: Default + Clone>(
        &self,
        find: unsafe extern "C" fn(
            *const BolideField,
            *const std::ffi::c_char,
            u32,
            *mut T,
            u32,
            *mut u32,
        ) -> BolideStatus,
        name: Option<&str>,
        tag: u32,
    ) -> Vec<T> {
        let name = name.map(|name| CString::new(name).unwrap());
        let name = name.as_ref().map_or(std::ptr::null(), |name| name.as_ptr());
        all(|found, room, count| unsafe { find(self.field.0, name, tag, found, room, count) }).unwrap()
    }

    pub fn styles(&self, name: Option<&str>, tag: u32) -> Vec<u32> {
        self.find(bolide_field_find_styles, name, tag)
    }

    pub fn placed(&self, name: Option<&str>, tag: u32) -> Vec<BolideRockId> {
        self.find(bolide_field_find_placed_rocks, name, tag)
    }

    pub fn style(&self, name: &str) -> u32 {
        self.styles(Some(name), 0)[0]
    }

    pub fn color(&self, style: u32) -> u32 {
        let mut color = 0;
        ok(unsafe { call!(bolide_field_style_color(self.field.0, style, &mut color)) });
        color
    }
}
