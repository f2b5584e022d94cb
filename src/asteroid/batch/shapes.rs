//! The styles and outlines that are registered with a batch.

use super::unit_fan;
use crate::asteroid::canvas::{DOT_SIZE, UvMapping, fan_size};
use crate::asteroid::drawing::{Triangulated, texture};
use crate::asteroid::fine::{pixel_limit, splits};
use crate::asteroid::lod::LodErrors;
use crate::asteroid::polygon::{Polygon, radius};
use crate::asteroid::{Detail, Style};
use crate::error::{Result, fail};
use crate::math::random::mix;
use crate::memory::push;
use glam::{DVec2, Vec2};
use hashbrown::HashTable;

pub const MAX_SHAPES: usize = 1 << 20;

/// Ids are never reused, and they fit the signed integers of languages such as C#.
const MAX_ID: u32 = i32::MAX as u32;

#[expect(clippy::large_enum_variant, reason = "a box cannot be allocated fallibly")]
pub enum Source {
    Style(Style, StandIns),
    /// Full, medium and coarse, all scaled by what gives the full one a radius of 1.
    Outline([Level; 3]),
}

/// One rock of a style, as a medium and a coarse fan, for rocks that wait for their own.
pub struct StandIns([[Vec2; Detail::Medium.max_points() + 1]; 2]);

impl StandIns {
    fn new(style: &Style) -> Self {
        Self([Detail::Medium, Detail::Coarse].map(|detail| {
            let mut fan = [Vec2::ZERO; _];
            unit_fan(style, 0, detail, &mut fan);
            fan
        }))
    }

    #[inline(always)]
    pub fn fan(&self, detail: Detail) -> &[Vec2] {
        &self.0[usize::from(detail == Detail::Coarse)][..=detail.max_points()]
    }
}

pub struct Level {
    pub filled: Triangulated,
    /// For strokes.
    pub rings: Vec<Vec<Vec2>>,
}

impl Level {
    fn new(mut rings: Vec<Vec<Vec2>>, radius: f64) -> Result<Self> {
        let mut filled = Triangulated::new(&rings)?;
        // Scaling comes last, because its rounding may make a narrow neck touch.
        for point in filled.points.iter_mut().chain(rings.iter_mut().flatten()) {
            *point = (point.as_dvec2() / radius).as_vec2();
        }
        Ok(Self { filled, rings })
    }
}

pub struct Shape {
    pub source: Source,
    pub errors: LodErrors,
    /// It is never drawn in more detail.
    pub finest: Detail,
    pub texture: UvMapping,
    /// The largest radius, in pixels, that the full and the fine outline may each show.
    pub fine_limits: [f32; 2],
    /// For each `Detail`, from the finest.
    sizes: [[u32; 2]; 6],
}

impl Shape {
    /// Its vertices and triangles, if it is filled.
    #[inline(always)]
    pub fn size(&self, detail: Detail) -> [u32; 2] {
        self.sizes[(detail as isize - Detail::Finest as isize) as usize]
    }

    pub fn from_style(style: Style) -> Self {
        let full = style.spokes as usize * style.curve_points();
        let [a, b, c] = [full, Detail::Medium.max_points(), Detail::Coarse.max_points()];
        let [finest, fine] = [Detail::Finest, Detail::Fine].map(|detail| full * splits(detail, full));
        let sizes = [fan_size(finest), fan_size(fine), fan_size(a), fan_size(b), fan_size(c), DOT_SIZE];
        Self {
            errors: LodErrors::of(&style),
            finest: Detail::Finest,
            fine_limits: [full, fine].map(pixel_limit),
            source: Source::Style(style, StandIns::new(&style)),
            texture: UvMapping::UNIT,
            sizes,
        }
    }

    pub fn from_polygon(polygon: Polygon, uv_circle: Option<(Vec2, f32)>) -> Result<Self> {
        let (rings, radius) = (polygon.rings()?, radius(polygon.points_f64(), DVec2::ZERO));
        let texture = texture("uv_circle", uv_circle, radius as f32)?;
        let [medium, coarse] = [Detail::Medium, Detail::Coarse].map(|detail| detail.of_rings(&rings, radius));
        let outlines =
            [Level::new(rings, radius)?, Level::new(medium?, radius)?, Level::new(coarse?, radius)?];
        let [full, medium, coarse] = [0, 1, 2].map(|level| outlines[level].filled.size());
        let sizes = [full, full, full, medium, coarse, DOT_SIZE];
        let texture = UvMapping { scale: texture.scale * radius as f32, ..texture };
        Ok(Self {
            source: Source::Outline(outlines),
            errors: LodErrors::OUTLINE,
            finest: Detail::Full,
            fine_limits: [f32::INFINITY; 2],
            texture,
            sizes,
        })
    }
}

#[derive(Default)]
pub struct Shapes {
    shapes: Vec<Shape>,
    /// The id of each shape.
    ids: Vec<u32>,
    /// Ids, each with its index in the two lists.
    table: HashTable<(u32, u32)>,
    next_id: u32,
}

#[inline(always)]
fn hash(id: u32) -> u64 {
    mix(id.into())
}

impl Shapes {
    pub fn add(&mut self, shape: Shape) -> Result<u32> {
        let (id, index) = (self.next_id, self.shapes.len());
        if index == MAX_SHAPES {
            return fail!(Limit, "batch holds {MAX_SHAPES} shapes, which is the most that it can");
        }
        if id > MAX_ID {
            return fail!(Limit, "batch has used all {id} of its shape numbers; make a new batch");
        }
        if self.table.try_reserve(1, |entry| hash(entry.0)).is_err() {
            return fail!(OutOfMemory, "memory ran out");
        }
        self.ids.try_reserve(1)?;
        push(&mut self.shapes, shape)?;
        self.ids.push(id);
        self.table.insert_unique(hash(id), (id, index as u32), |entry| hash(entry.0));
        self.next_id += 1;
        Ok(id)
    }

    #[inline(always)]
    fn index(&self, id: u32) -> Result<usize> {
        match self.table.find(hash(id), |entry| entry.0 == id) {
            Some(entry) => Ok(entry.1 as usize),
            None => fail!(NotFound, "shape is {id}; it was never added to this batch, or has been removed"),
        }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Result<&Shape> {
        Ok(&self.shapes[self.index(id)?])
    }

    pub fn get_mut(&mut self, id: u32) -> Result<&mut Shape> {
        let index = self.index(id)?;
        Ok(&mut self.shapes[index])
    }

    pub fn remove(&mut self, id: u32) -> Result<Shape> {
        let (index, last) = (self.index(id)?, self.ids[self.ids.len() - 1]);
        if let Some(moved) = self.table.find_mut(hash(last), |entry| entry.0 == last) {
            moved.1 = index as u32;
        }
        if let Ok(entry) = self.table.find_entry(hash(id), |entry| entry.0 == id) {
            entry.remove();
        }
        self.ids.swap_remove(index);
        Ok(self.shapes.swap_remove(index))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;

    #[test]
    fn the_last_id_fits_a_signed_integer_and_none_comes_after_it() {
        let mut shapes = Shapes { next_id: 2_147_483_647, ..Shapes::default() };
        let last = shapes.add(Shape::from_style(Style::CLASSIC)).unwrap();
        assert_eq!(i32::try_from(last), Ok(i32::MAX));
        shapes.remove(last).unwrap();
        assert!(matches!(shapes.add(Shape::from_style(Style::CLASSIC)), Err(Error::Limit)));
    }
}
