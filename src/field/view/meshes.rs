//! The meshes of a view: for each style its dust and a pool of shapes, and then those of the near rocks.

use crate::asteroid3d::{Errors, Look, Shape, Style};
use crate::error::Result;
use crate::field::level::Level;
use crate::field::rock::digest;
use crate::math::random::mix;
use crate::memory::collect;
use crate::mesh::{Mesh, Vertex, color};
use glam::{Vec2, Vec3};

/// Each one is a draw call for each detail. At the sizes at which they are shown, and turned at random, a few will do.
const SHAPES: u32 = 8;

pub const POOLED_DETAILS: usize = 6;

const EACH_STYLE: u32 = 1 + SHAPES * POOLED_DETAILS as u32;

/// The radius of dust, whose outline then covers as much as a rock's at the coarsest detail. Long rocks are
/// thin, and their dust is smaller.
const DUST_RADIUS: f32 = 0.78;

/// About the farthest that dust is from the outline of that detail, as a share of the radius.
const DUST_ERROR: f32 = 0.5;

/// A style's errors are those of the deepest hollow in its roughest rock. From one detail to the next, an outline moves by
/// no more than about these shares of that, unless it has sharp edges.
const OUTLINE_SHARES: Errors = [0.85, 0.7, 0.65, 0.6, 0.6, 0.6, 0.6];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Dust,
    Pooled,
    Own,
}

/// All that decides a mesh. Its radius is 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Recipe {
    pub kind: Kind,
    pub style: u32,
    /// That of the rock, or of the pool's shape.
    pub seed: u64,
    pub detail: u32,
    /// How far a rock has turned from its shape in the pool into its own, from 0 to 1.
    pub blend: f32,
}

fn shape_of(seed: u64) -> u32 {
    (mix(seed) % u64::from(SHAPES)) as u32
}

pub fn flock_of(style: u32, seed: u64) -> usize {
    (style * SHAPES + shape_of(seed)) as usize
}

/// The numbers of a flock's dust, and of the coarsest detail of its shape. The finer ones follow that.
pub fn pooled_meshes(flock: usize) -> [u32; 2] {
    let (style, shape) = (flock as u32 / SHAPES, flock as u32 % SHAPES);
    [0, 1 + shape * POOLED_DETAILS as u32].map(|place| style * EACH_STYLE + place)
}

impl Recipe {
    pub fn pooled(mesh: u32) -> Self {
        let (style, details) = (mesh / EACH_STYLE, POOLED_DETAILS as u32);
        let (kind, place) =
            (mesh % EACH_STYLE).checked_sub(1).map_or((Kind::Dust, 0), |place| (Kind::Pooled, place));
        Self { kind, style, seed: (place / details).into(), detail: place % details, blend: 1.0 }
    }

    /// Never 0.
    pub fn key(&self, level: u64) -> u64 {
        let (what, blend) =
            (u64::from(self.style) << 16 | (self.kind as u64) << 8, self.blend.to_bits().into());
        digest(level, &[self.seed, what | u64::from(self.detail), blend]) | 1
    }
}

struct Entry {
    style: Style,
    errors: Errors,
    color: u32,
}

pub struct Pool(Vec<Entry>);

impl Pool {
    pub fn new(level: &Level) -> Result<Self> {
        let entry = |number| {
            let style = *level.solid_style(number);
            let deepest = style.errors();
            Entry {
                style,
                errors: std::array::from_fn(|detail| {
                    deepest[detail] * OUTLINE_SHARES[detail].max(style.sharpness)
                }),
                color: level.style_color(number),
            }
        };
        collect((0..level.style_count() as u32).map(entry)).map(Self)
    }

    /// The number of its meshes.
    pub fn len(&self) -> usize {
        self.0.len() * EACH_STYLE as usize
    }

    pub fn flocks(&self) -> usize {
        self.0.len() * SHAPES as usize
    }

    /// How many times its size a flock's rock counts as for a mesh of its own. Facets cannot turn into others by steps, so
    /// such rocks leave the pool while theirs are small.
    pub fn weight(&self, flock: usize) -> f32 {
        if self.0[flock / SHAPES as usize].style.facets == 0 { 1.0 } else { 2.0 }
    }

    pub fn errors(&self, style: u32) -> &Errors {
        &self.0[style as usize].errors
    }

    /// For each detail, the radius on the screen at which the one before it is a pixel off, in the roughest style.
    pub fn least_pixels(&self, max_detail: u32) -> [f32; POOLED_DETAILS] {
        let worst = |detail: usize| self.0.iter().map(|entry| entry.errors[detail]).fold(1e-6, f32::max);
        let mut least = 0.0;
        std::array::from_fn(|detail| {
            let error = detail.checked_sub(1).map_or(DUST_ERROR, worst);
            least = if detail as u32 > max_detail { 1e9 } else { error.recip().max(least) };
            least
        })
    }

    pub fn write(&self, recipe: &Recipe, mesh: &mut Mesh) {
        let Entry { style, color, .. } = &self.0[recipe.style as usize];
        if recipe.kind == Kind::Dust {
            let radius = DUST_RADIUS.min((2.0 / (style.min_aspect + style.max_aspect)).sqrt());
            return write_dust(
                radius,
                color::blend(*color, *color & 0xff00_0000, 0.35 * style.darkening),
                mesh,
            );
        }
        let pooled = (recipe.blend < 1.0).then(|| Shape::new(style, shape_of(recipe.seed).into()));
        let look = Look { tint: *color, toward: pooled.as_ref().map(|pooled| (pooled, 1.0 - recipe.blend)) };
        Shape::new(style, recipe.seed).write_mesh_as(recipe.detail, look, mesh);
    }
}

/// An octahedron.
fn write_dust(radius: f32, color: u32, mesh: &mut Mesh) {
    for (axis, normal) in Vec3::AXES.into_iter().flat_map(|axis| [axis, Vec3::ZERO - axis]).enumerate() {
        let (position, tangent) = (normal * radius, Vec3::AXES[(axis / 2 + 1) % 3].extend(1.0));
        mesh.push_vertex(&Vertex { position, normal, tangent, uv: Vec2::splat(0.5), color });
    }
    for signs in 0..8u32 {
        let [x, y, z] = [0, 1, 2].map(|axis| 2 * axis + (signs >> axis & 1));
        mesh.push_triangle(if signs.count_ones() % 2 == 0 { [x, y, z] } else { [x, z, y] });
    }
}
