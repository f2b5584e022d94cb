//! A flock's rocks as rows of eight, and the pass that chooses their meshes.

use super::Camera;
use super::meshes::POOLED_DETAILS;
use crate::error::Result;
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use crate::memory::reserve;
use glam::{Vec2, Vec3};

/// The mesh of a rock that is not drawn.
pub const HIDDEN: i32 = -1;

/// Passes take this many blocks at a time, whose lanes have a bit each in a word.
pub const RUN: usize = 8;

/// Rocks shrink to nothing over this last share of their range.
const EDGE: f32 = 0.25;

/// A rock that was placed late gains this share of its size in each frame.
const GROWTH: f32 = 1.0 / 32.0;

/// The camera, as seen from the origin in the scene's axes.
#[derive(Clone, Copy)]
pub struct Lens {
    position: Vec3,
    /// Forward, up and to the side. The last two are scaled so that the view's sides have normals of length 1.
    axes: [Vec3; 3],
    /// The part of those normals that is along the first axis.
    slopes: Vec2,
    /// The pixels of a metre that is a metre away.
    focal: f32,
    keep_range: f32,
    min_radius: f32,
    own_pixels: f32,
    /// The radius on the screen from which each detail of the pool is used.
    least_pixels: [f32; POOLED_DETAILS],
}

impl Lens {
    /// `least_pixels` is for an error of one pixel.
    pub fn new(camera: &Camera, least_pixels: [f32; POOLED_DETAILS]) -> Self {
        let (turn, spread) = (camera.scene_rotation.as_dquat(), camera.spread);
        let axes = glam::DMat3::from_quat(turn) * camera.axes;
        let cosines = spread.map(|tangent| 1.0 / (1.0 + tangent * tangent).sqrt());
        Self {
            position: (turn * (camera.position - camera.origin)).as_vec3(),
            axes: [axes.z_axis, axes.y_axis * cosines.y, axes.x_axis * cosines.x].map(|axis| axis.as_vec3()),
            slopes: (spread * cosines).as_vec2(),
            focal: (f64::from(camera.height_pixels) / (2.0 * spread.y)) as f32,
            keep_range: camera.keep_range,
            min_radius: camera.min_radius,
            own_pixels: camera.own_pixels,
            least_pixels: least_pixels.map(|pixels| pixels * camera.error_pixels),
        }
    }

    #[inline(always)]
    fn sees<S: Simd>(&self, simd: S, offset: Lanes3<S>, radius: f32x8<S>) -> mask32x8<S> {
        let depth = offset.dot(Lanes3::splat(simd, self.axes[0]));
        let above = offset.dot(Lanes3::splat(simd, self.axes[1])).abs() - depth * self.slopes.y;
        let beside = offset.dot(Lanes3::splat(simd, self.axes[2])).abs() - depth * self.slopes.x;
        above.simd_le(radius) & beside.simd_le(radius) & (-depth).simd_le(radius)
    }
}

/// How a rock tumbles, in the scene's axes.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    /// At no turn and at half a turn. Any other is the first times a cosine, plus the second times a sine.
    pub quaternions: [[f32; 4]; 2],
    /// Turns in a second.
    pub rate: f32,
    /// Turns at the epoch, from 0 to 1.
    pub phase: f32,
}

/// How large a rock is on the screen.
#[derive(Clone, Copy)]
pub struct Sight {
    /// Its radius, once it is grown.
    pub pixels: f32,
    /// Its radius as it is drawn.
    pub drawn_pixels: f32,
    pub is_seen: bool,
    pub is_growing: bool,
}

type Row = [f32; LANES];

/// A lane without a rock has no radius.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spots {
    pub position: [Row; 3],
    radius: Row,
    growth: Row,
    pub size: Row,
    pub mesh: [i32; LANES],
}

#[derive(Default)]
pub struct Lanes {
    pub spots: Vec<Spots>,
    pub turns: Vec<Turn>,
}

impl Lanes {
    pub fn reserve(&mut self, rocks: usize) -> Result {
        reserve(&mut self.spots, rocks.div_ceil(LANES))?;
        reserve(&mut self.turns, rocks)
    }

    fn at(&mut self, index: usize) -> (&mut Spots, usize) {
        (&mut self.spots[index / LANES], index % LANES)
    }

    /// `index` is the number of rocks so far.
    pub fn add(&mut self, index: usize, growth: f32) {
        self.spots.resize(index / LANES + 1, Spots::default());
        self.turns.push(Turn::default());
        let (spots, lane) = self.at(index);
        (spots.growth[lane], spots.mesh[lane]) = (growth, HIDDEN);
    }

    /// The position is from the origin, in the scene's axes.
    #[inline]
    pub fn set(&mut self, index: usize, (position, radius, turn): (Vec3, f32, Turn)) {
        self.turns[index] = turn;
        let (spots, lane) = self.at(index);
        spots.radius[lane] = radius;
        spots.position.iter_mut().zip(position.to_array()).for_each(|(row, part)| row[lane] = part);
    }

    /// Moves the last rock into another's place.
    pub fn swap_remove(&mut self, index: usize) {
        let last = self.turns.len() - 1;
        let (&mut from, source) = self.at(last);
        self.set(index, (from.position.map(|row| row[source]).into(), from.radius[source], self.turns[last]));
        let (spots, lane) = self.at(index);
        (spots.growth[lane], spots.mesh[lane]) = (from.growth[source], from.mesh[source]);
        self.at(last).0.radius[source] = 0.0;
        self.spots.truncate(last.div_ceil(LANES));
        self.turns.pop();
    }

    pub fn sight(&self, index: usize, lens: &Lens) -> Sight {
        let (spots, lane) = (&self.spots[index / LANES], index % LANES);
        let (radius, offset) =
            (spots.radius[lane], Vec3::from(spots.position.map(|row| row[lane])) - lens.position);
        let scale = lens.focal / (offset.length() - radius).max(radius / 8.0);
        let is_in_view = with_simd!(simd => lens.sees(simd, Lanes3::splat(simd, offset), f32x8::splat(simd, radius)).any_true());
        Sight {
            pixels: if spots.size[lane] > 0.0 && radius >= lens.min_radius { radius * scale } else { 0.0 },
            drawn_pixels: spots.size[lane] * scale,
            is_seen: is_in_view && spots.mesh[lane] != HIDDEN,
            is_growing: spots.growth[lane] <= GROWTH,
        }
    }

    /// Gives a rock another mesh, if it is drawn.
    pub fn assign(&mut self, index: usize, mesh: i32, counts: &mut [u32]) {
        let (spots, lane) = self.at(index);
        if spots.mesh[lane] != HIDDEN {
            counts[spots.mesh[lane] as usize] -= 1;
            spots.mesh[lane] = mesh;
            counts.get_mut(mesh as usize).into_iter().for_each(|count| *count += 1);
        }
    }

    /// Keeps a rock that has only begun to grow from doing so.
    pub fn hold_back(&mut self, index: usize, counts: &mut [u32]) {
        self.assign(index, HIDDEN, counts);
        let (spots, lane) = self.at(index);
        spots.growth[lane] = 0.0;
    }

    /// Gives each rock its size and a mesh of the pool, and counts it there. `pooled` has the mesh of their dust, and that
    /// of their coarsest detail. `found` gets each rock that is large enough for a mesh of its own, and whether it was
    /// drawn in the frame before. Returns whether any is still growing.
    pub fn sort(
        &mut self,
        (lens, range, weight): (&Lens, f32, f32),
        pooled: [u32; 2],
        counts: &mut [u32],
        found: &mut dyn FnMut(usize, bool) -> Result,
    ) -> Result<bool> {
        let lens = Lens { own_pixels: lens.own_pixels / weight, ..*lens };
        let (at_least, is_growing) = with_simd!(simd => self.sort_with(simd, lens, range, pooled, found))?;
        for (step, count) in at_least.iter().enumerate() {
            let mesh = step.checked_sub(1).map_or(pooled[0] as usize, |detail| pooled[1] as usize + detail);
            counts[mesh] += count - at_least.get(step + 1).unwrap_or(&0);
        }
        Ok(is_growing)
    }

    /// Gives how many rocks are drawn at all, and how many at each detail or a finer one.
    #[inline(always)]
    fn sort_with<S: Simd>(
        &mut self,
        simd: S,
        lens: Lens,
        range: f32,
        [dust, coarsest]: [u32; 2],
        found: &mut dyn FnMut(usize, bool) -> Result,
    ) -> Result<([u32; POOLED_DETAILS + 1], bool)> {
        let (camera, steepness) = (Lanes3::splat(simd, lens.position), 1.0 / (EDGE * range).max(1e-6));
        let (mut at_least, mut growing) = ([0; POOLED_DETAILS + 1], 0);
        let (least_pixels, own_pixels) =
            (lens.least_pixels.map(|pixels| pixels / lens.focal), lens.own_pixels / lens.focal);
        for (run, blocks) in self.spots.chunks_mut(RUN).enumerate() {
            let (mut near, mut was_drawn) = (0, 0);
            for (block, spots) in blocks.iter_mut().enumerate() {
                let (offset, radius) =
                    (spots.positions(simd) - camera, f32x8::load_array(simd, spots.radius));
                let gap = offset.dot(offset).sqrt() - radius;
                let growth = (f32x8::load_array(simd, spots.growth) + GROWTH).min(1.0);
                let size = radius * growth * ((-gap + range) * steepness).min(1.0);
                let exists = size.simd_gt(0.0) & radius.simd_ge(lens.min_radius);
                let is_drawn = exists & (lens.sees(simd, offset, radius) | gap.simd_lt(lens.keep_range));
                growing |= (exists & growth.simd_lt(1.0)).to_bitmask();
                near |= (exists & radius.simd_gt(gap * own_pixels)).to_bitmask() << (LANES * block);
                was_drawn |=
                    i32x8::load_array(simd, spots.mesh).simd_gt(HIDDEN).to_bitmask() << (LANES * block);

                let mut mesh = is_drawn.select(i32x8::splat(simd, dust as i32), i32x8::splat(simd, HIDDEN));
                at_least[0] += is_drawn.to_bitmask().count_ones();
                for (detail, &pixels) in least_pixels.iter().enumerate() {
                    let is_finer = is_drawn & size.simd_gt(gap * pixels);
                    // Few rocks get that far.
                    if detail >= 2 && !is_finer.any_true() {
                        break;
                    }
                    mesh = is_finer.select(i32x8::splat(simd, (coarsest + detail as u32) as i32), mesh);
                    at_least[detail + 1] += is_finer.to_bitmask().count_ones();
                }
                (spots.mesh, spots.size, spots.growth) =
                    (mesh.to_array(), size.to_array(), growth.to_array());
            }
            for lane in bits(near) {
                found(run * RUN * LANES + lane, was_drawn >> lane & 1 != 0)?;
            }
        }
        Ok((at_least, growing != 0))
    }
}

impl Spots {
    #[inline(always)]
    pub fn positions<S: Simd>(&self, simd: S) -> Lanes3<S> {
        let [x, y, z] = self.position;
        Lanes3([f32x8::load_array(simd, x), f32x8::load_array(simd, y), f32x8::load_array(simd, z)])
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let bit = (word != 0).then_some(word.trailing_zeros() as usize % 64);
            word &= word.wrapping_sub(1);
            bit
        },
    )
}
