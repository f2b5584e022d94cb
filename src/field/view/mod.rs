//! What a camera sees of a 3D field, as groups of transforms that each share a mesh.
//!
//! Nothing may pop. So every change of a rock's look is either smaller than the camera's error in pixels, or spread over
//! many frames: it grows from nothing at the edge of its reach, is dust, then a shape of the pool at ever finer details,
//! and last turns into its own shape.

mod band;
mod lanes;
mod meshes;
mod near;
mod transforms;

pub use meshes::{Kind, Recipe};
pub use transforms::Layout;

use super::Field;
use crate::error::{Result, fail};
use crate::memory::{collect, push};
use crate::mesh::Mesh;
use band::{Band, Moment};
use glam::{DMat3, DVec2, DVec3, Quat, Vec3};
use lanes::Lens;
use meshes::{Pool, pooled_meshes};
use near::{Home, Near};
use std::mem::MaybeUninit;
use transforms::Placement;

/// The most bands of generated rocks. Each has a stream.
const MAX_BANDS: u32 = 12;

/// `BolideViewCamera` describes the fields.
pub struct Camera {
    pub position: DVec3,
    /// To the side, up and forward.
    pub axes: DMat3,
    /// Half the view's width and height at a depth of 1.
    pub spread: DVec2,
    pub height_pixels: f32,
    pub origin: DVec3,
    pub time: f64,
    pub range: f64,
    pub reach: f32,
    pub keep_range: f32,
    pub min_radius: f32,
    pub error_pixels: f32,
    pub own_pixels: f32,
    pub scene_position: Vec3,
    pub scene_rotation: Quat,
    pub scene_scale: f32,
    pub budget: u32,
    pub triangle_budget: u32,
    pub max_rocks: u32,
    pub max_meshes: u32,
    pub max_detail: u32,
}

/// Transforms that follow each other and have one mesh.
pub struct Group {
    pub mesh: u32,
    pub recipe: Recipe,
    pub first: u32,
    pub count: u32,
}

pub struct View {
    level: u64,
    pool: Pool,
    /// The largest rocks come first.
    bands: Vec<Band>,
    near: Near,
    /// The share of the camera's reach that is used. It is below 1 where all of that would hold too many rocks.
    squeeze: f64,
    placement: Placement,
    /// For each mesh: its rocks, and in a draw, where the next of them goes.
    counts: Vec<u32>,
    groups: Vec<Group>,
}

impl View {
    pub fn new(field: &Field) -> Result<Self> {
        let pool = Pool::new(&field.level)?;
        Ok(Self {
            level: field.level.content_hash,
            bands: bands(field, pool.flocks())?,
            pool,
            near: Near::default(),
            squeeze: 1.0,
            placement: Placement::default(),
            counts: Vec::new(),
            groups: Vec::new(),
        })
    }

    /// Returns whether a budget has left work for the next update.
    pub fn update(&mut self, field: &Field, camera: &Camera) -> Result<bool> {
        if field.level.content_hash != self.level {
            return fail!(Invalid, "field has another level than the one that the view was made for");
        }
        self.groups.clear();
        let result = self.sort(field, camera);
        result.inspect_err(|_| self.groups.clear())
    }

    fn sort(&mut self, field: &Field, camera: &Camera) -> Result<bool> {
        let (moment, lens) =
            (Moment::of(camera), Lens::new(camera, self.pool.least_pixels(camera.max_detail)));
        let (mut budget, mut is_behind) = (camera.budget, self.fit_reach(camera.max_rocks));
        for band in &mut self.bands {
            band.follow(field, camera, self.squeeze, moment, budget.div_ceil(2))?;
            budget -= if band.is_behind { budget / 2 } else { 0 };
            is_behind |= band.is_behind;
        }

        let meshes = self.pool.len() + self.near.slots().max(camera.max_meshes as usize);
        self.counts.clear();
        self.counts.try_reserve(meshes)?;
        self.counts.resize(meshes, 0);
        self.near.start();
        for (band, Band { flocks, range, .. }) in self.bands.iter_mut().enumerate() {
            for (flock, held) in flocks.iter_mut().enumerate().filter(|(_, held)| !held.rocks.is_empty()) {
                let found =
                    &mut |index, was_shown| self.near.consider(Home { band, flock }, index, was_shown);
                is_behind |= held.lanes.sort(
                    (&lens, *range as f32, self.pool.weight(flock)),
                    pooled_meshes(flock),
                    &mut self.counts,
                    found,
                )?;
            }
        }
        is_behind |= self.near.update(&mut self.bands, &self.pool, camera, &lens, &mut self.counts)?;

        let mut first = 0;
        for (mesh, &count) in (0..).zip(&self.counts) {
            // A near rock is listed out of sight too, so that its mesh is made while there is time.
            if (count > 0 || mesh as usize >= self.pool.len())
                && let Some(recipe) = self.recipe(mesh)
            {
                push(&mut self.groups, Group { mesh, recipe, first, count })?;
                first += count;
            }
        }
        self.placement = Placement {
            position: camera.scene_position,
            scale: camera.scene_scale,
            seconds: (camera.time - moment.epoch) as f32,
        };
        Ok(is_behind)
    }

    /// Slowly, so that the farthest rocks shrink and grow as they do in flight. Returns whether the reach has changed.
    fn fit_reach(&mut self, max_rocks: u32) -> bool {
        let share = self.bands.iter().map(Band::len).sum::<usize>() as f64 / f64::from(max_rocks);
        let has_room = share < 0.8 && self.bands.iter().all(|band| !band.is_behind);
        let factor = if share > 1.0 { 0.97 } else { 1.0 + 0.005 * f64::from(u8::from(has_room)) };
        let before = self.squeeze;
        self.squeeze = (before * factor).clamp(1e-3, 1.0);
        self.squeeze != before
    }

    fn recipe(&self, mesh: u32) -> Option<Recipe> {
        match (mesh as usize).checked_sub(self.pool.len()) {
            None => Some(Recipe::pooled(mesh)),
            Some(slot) => self.near.recipe(slot),
        }
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn rock_count(&self) -> usize {
        self.groups.last().map_or(0, |group| (group.first + group.count) as usize)
    }

    pub fn key(&self, recipe: &Recipe) -> u64 {
        recipe.key(self.level)
    }

    /// `floats` has room for exactly the rocks of the last update.
    pub fn write_transforms(&mut self, layout: Layout, floats: &mut [MaybeUninit<f32>]) {
        if self.rock_count() > 0 {
            self.groups.iter().for_each(|group| self.counts[group.mesh as usize] = group.first);
            let flocks = self.bands.iter().flat_map(|band| band.flocks.iter().enumerate());
            for (number, flock) in flocks.filter(|(_, flock)| !flock.rocks.is_empty()) {
                flock.lanes.write(self.placement, layout, pooled_meshes(number)[0], &mut self.counts, floats);
            }
        }
    }

    pub fn write_mesh(&self, number: u32, mesh: &mut Mesh) -> Result {
        match self.recipe(number) {
            Some(recipe) => self.pool.write(&recipe, mesh),
            None => {
                return fail!(Invalid, "number is {number}; it must be the mesh of one of the view's groups");
            }
        }
        Ok(())
    }
}

/// A band for each octave of the generated radii, and one for all larger rocks.
fn bands(field: &Field, flocks: usize) -> Result<Vec<Band>> {
    let level = &field.level;
    let least = level.populations.iter().map(|population| population.plan.recipe.min_radius).reduce(f32::min);
    let least = f64::from(least.unwrap_or(1.0));
    let most = f64::from(level.max_generated_radius()).max(least);
    let octaves = libm::log2(most / least) as u32 + 1;
    let (count, ratio) = (octaves.div_ceil(octaves.div_ceil(MAX_BANDS)), 1u32 << octaves.div_ceil(MAX_BANDS));
    let edges = collect(
        std::iter::successors(Some(least), |edge| Some(edge * f64::from(ratio))).take(count as usize + 1),
    )?;
    let mut bands = Vec::new();
    push(&mut bands, Band::new(field, edges[count as usize] as f32..f32::INFINITY, f64::INFINITY, flocks)?)?;
    for (index, pair) in edges.windows(2).enumerate().rev() {
        let radii = if index == 0 { 0.0 } else { pair[0] as f32 }..pair[1] as f32;
        push(&mut bands, Band::new(field, radii, (pair[0] * pair[1]).sqrt(), flocks)?)?;
    }
    Ok(bands)
}
