//! Many rocks in one mesh.
//!
//! A frame goes over the rocks twice. The first pass checks and counts, and changes nothing; the second,
//! which cannot fail, writes.

mod cache;
mod shapes;

pub use shapes::{MAX_SHAPES, Shape};

use super::canvas::{Canvas, Faces, Plane, Pose, dot_side};
use super::fine::Fine;
use super::lod::{DOT_PIXELS, HYSTERESIS, LodLimits};
use super::stroke::Stroke;
use super::{Detail, MAX_POINTS, Outline, Style};
use crate::check;
use crate::error::Result;
use crate::math::simd::*;
use crate::mesh::Mesh;
use crate::mesh::strip::{Joins, MITRE_LIMIT};
use cache::{Cache, Key};
use glam::Vec2;
use shapes::{Level, Shapes, Source};

/// Laid out like `BolideBatchRock`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Rock {
    pub seed: u64,
    pub position: Vec2,
    pub rotation: f32,
    pub radius: f32,
    pub color: u32,
    pub shape: u32,
}

impl Rock {
    #[inline(always)]
    fn check(&self) -> Result {
        check::vector2("position", self.position)?;
        check::finite("rotation", self.rotation)?;
        check::range("radius", self.radius, 0.0..=check::MAX_COORDINATE).map(drop)
    }

    #[inline(always)]
    fn pose(&self) -> Pose {
        let (sin, cos) = libm::sincosf(self.rotation);
        Pose {
            position: self.position,
            direction: Vec2::new(cos, sin),
            scale: self.radius,
            color: self.color,
        }
    }

    #[inline(always)]
    fn key(&self, detail: Detail) -> Key {
        // The fine levels are worked out from the full one.
        Key { seed: self.seed, shape: self.shape, detail: detail.max(Detail::Full) }
    }
}

/// `BolideBatchCamera` describes the fields.
pub struct Camera {
    pub plane: Plane,
    pub min: Vec2,
    pub max: Vec2,
    pub pixels_per_unit: f32,
    pub max_error: f32,
    pub dot_pixels: f32,
    pub stroke_pixels: f32,
    pub dome: f32,
    pub max_new_outlines: u32,
}

impl Camera {
    /// It sees everything at one pixel for each unit, and fills the rocks.
    pub const DEFAULT: Self = Self {
        plane: Plane::Xy,
        min: Vec2::splat(-check::MAX_COORDINATE),
        max: Vec2::splat(check::MAX_COORDINATE),
        pixels_per_unit: 1.0,
        max_error: 1.0,
        dot_pixels: DOT_PIXELS,
        stroke_pixels: 0.0,
        dome: 0.0,
        max_new_outlines: 0,
    };
}

/// What the last frame did.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    /// The rocks that were drawn, for each `Detail`. The fine ones count as full.
    pub drawn: [u32; Detail::ALL.len()],
    pub culled: u32,
    pub generated: u32,
    pub waiting: u32,
}

impl Stats {
    fn check(&self) -> Result {
        let outlines: u32 = self.drawn[..Detail::Dot as usize].iter().sum();
        check::at_most("the count of rocks that are drawn as outlines", outlines.into(), MAX_OUTLINES)
            .map(drop)
    }
}

/// The most rocks that one frame draws as more than a dot. Each may need a new outline.
pub const MAX_OUTLINES: u32 = 1 << 20;

/// Enough for 100,000 rocks.
pub const DEFAULT_CACHE_BYTES: u32 = 32 << 20;

pub struct Batch {
    shapes: Shapes,
    cache: Cache,
    /// The pixels per unit that choose the detail. It follows the camera in at once, and out with some slack. That
    /// gives every rock hysteresis with no state for each, so rocks may come, go and change their order.
    zoom: f32,
    stats: Stats,
}

impl Batch {
    pub fn new(cache_bytes: usize) -> Result<Self> {
        Ok(Self {
            shapes: Shapes::default(),
            cache: Cache::new(cache_bytes)?,
            zoom: 0.0,
            stats: Stats::default(),
        })
    }

    pub fn add(&mut self, shape: Shape) -> Result<u32> {
        self.shapes.add(shape)
    }

    pub fn remove(&mut self, id: u32) -> Result {
        if let Source::Style(..) = self.shapes.remove(id)?.source {
            self.cache.remove_shape(id);
        }
        Ok(())
    }

    /// From now on, the shape is never drawn in more detail than `finest`.
    pub fn limit_detail(&mut self, id: u32, finest: Detail) -> Result {
        self.shapes.get_mut(id)?.finest = finest;
        Ok(())
    }

    /// With the share of the cache that is taken.
    pub fn stats(&self) -> (Stats, f32) {
        (self.stats, self.cache.load())
    }

    pub fn draw(&mut self, camera: &Camera, rocks: &[Rock], mesh: &mut Mesh) -> Result {
        let zoom = self.zoom.clamp(camera.pixels_per_unit, camera.pixels_per_unit * HYSTERESIS);
        let mut frame = Frame::new(camera, zoom, &self.shapes);
        let ([vertices, triangles], stats) = frame.count(rocks, &self.cache, mesh)?;
        let Some(part) = mesh.add(vertices, triangles) else { return Ok(()) };
        self.cache.begin_frame();
        let mut canvas = Canvas::new(part, camera.plane, camera.dome);
        let [generated, waiting] = with_simd!(_simd => frame.write(rocks, &mut self.cache, &mut canvas))?;
        (self.zoom, self.stats) = (zoom, Stats { generated, waiting, ..stats });
        Ok(())
    }
}

struct Frame<'a> {
    camera: &'a Camera,
    shapes: &'a Shapes,
    zoom: f32,
    /// In the world's units.
    min_dot_side: f32,
    stroke_width: f32,
    /// An error under a pixel would only multiply the vertices of the fine levels.
    fine_error: f32,
    /// Shapes that this frame has met, each at its id modulo the length.
    recent: [Option<(u32, &'a Shape, LodLimits)>; 16],
}

impl<'a> Frame<'a> {
    fn new(camera: &'a Camera, zoom: f32, shapes: &'a Shapes) -> Self {
        let [min_dot_side, stroke_width] =
            [camera.dot_pixels.max(camera.stroke_pixels), camera.stroke_pixels]
                .map(|pixels| pixels / camera.pixels_per_unit);
        let fine_error = camera.max_error.max(1.0);
        Self { camera, shapes, zoom, min_dot_side, stroke_width, fine_error, recent: [None; _] }
    }

    /// A box that holds the rock's vertices in any detail.
    #[inline(always)]
    fn bounds(&self, rock: &Rock) -> [Vec2; 2] {
        let (outline, dot) = (rock.radius + self.stroke_width * (MITRE_LIMIT / 2.0), self.min_dot_side / 2.0);
        // Rounding may carry a vertex a little farther.
        let reach =
            if outline > dot { outline } else { dot } * (1.0 + 8.0 * f32::EPSILON) + f32::MIN_POSITIVE;
        [rock.position - reach, rock.position + reach]
    }

    /// The rock's shape, and its detail unless it is culled.
    #[inline(always)]
    fn choose(&mut self, rock: &Rock) -> Result<(&'a Shape, Option<Detail>)> {
        let recent = &mut self.recent[rock.shape as usize % 16];
        let (_, shape, limits) = match *recent {
            Some(known) if known.0 == rock.shape => known,
            _ => {
                let shape = self.shapes.get(rock.shape)?;
                *recent.insert((
                    rock.shape,
                    shape,
                    shape.errors.limits(self.camera.max_error, self.camera.dot_pixels),
                ))
            }
        };
        let [low, high] = self.bounds(rock);
        let seen = (low.cmple(self.camera.max) & high.cmpge(self.camera.min)).all();
        let pixels = rock.radius * self.zoom;
        let detail = match shape.fine_limits.map(|limit| pixels > limit * self.fine_error) {
            [true, is_finest] if pixels > limits.0[0] => {
                if is_finest {
                    Detail::Finest
                } else {
                    Detail::Fine
                }
            }
            _ => limits.detail(pixels),
        };
        Ok((shape, seen.then_some(detail.max(shape.finest))))
    }

    /// The mesh's vertices and triangles, and the counts of rocks. It also sets the mesh's bounds.
    fn count(&mut self, rocks: &[Rock], cache: &Cache, mesh: &mut Mesh) -> Result<([u64; 2], Stats)> {
        let (mut size, mut stats, mut all) = ([0; 2], Stats::default(), [Vec2::MAX, Vec2::MIN]);
        for (index, rock) in rocks.iter().enumerate() {
            let chosen = rock.check().and_then(|()| self.choose(rock));
            let (shape, detail) = chosen.map_err(|error| error.within(format_args!("rocks[{index}].")))?;
            let Some(detail) = detail else {
                stats.culled += 1;
                continue;
            };
            stats.drawn[detail.max(Detail::Full) as usize] += 1;
            let [vertices, triangles] = match self.stroke_width > 0.0 && detail != Detail::Dot {
                true => stats.check().map(|()| self.stroke_size(rock, shape, detail, cache))?,
                false => shape.size(detail),
            };
            size = [size[0] + u64::from(vertices), size[1] + u64::from(triangles)];
            let [low, high] = self.bounds(rock);
            all = [all[0].min(low), all[1].max(high)];
        }
        if size[0] > 0 {
            mesh.cover(self.camera.plane.place(all[0] + 0.0), self.camera.plane.place(all[1] + 0.0));
        }
        stats.check().map(|()| (size, stats))
    }

    /// Returns how many outlines it had to make, and how many rocks wait for theirs.
    #[inline(always)]
    fn write(&mut self, rocks: &[Rock], cache: &mut Cache, canvas: &mut Canvas) -> Result<[u32; 2]> {
        const RUN: usize = 128;
        let (mut fresh, mut generated, mut waiting) = ([Vec2::ZERO; MAX_POINTS + 1], 0, 0);
        // A stroke's size has been counted from its own outline. And a rock that can't be cached would wait for ever.
        let may_wait = self.camera.max_new_outlines > 0 && self.stroke_width == 0.0 && !cache.is_too_small;
        let budget = if may_wait { self.camera.max_new_outlines } else { u32::MAX };
        let mut keys = [Key { seed: 0, shape: 0, detail: Detail::Full }; RUN];
        let (mut choices, mut found) = ([None; RUN], [None; RUN]);
        for run in rocks.chunks(RUN) {
            let mut wanted = 0;
            for (rock, choice) in run.iter().zip(&mut choices) {
                let (shape, detail) = self.choose(rock)?;
                *choice = detail.map(|detail| (shape, detail));
                let detail = detail.unwrap_or(Detail::Dot);
                keys[wanted] = rock.key(detail);
                wanted += usize::from((detail != Detail::Dot) & matches!(shape.source, Source::Style(..)));
            }
            cache.find_many(&keys[..wanted], &mut found);
            let mut found = found.iter().copied();
            for (rock, &choice) in run.iter().zip(&choices) {
                let Some((shape, detail)) = choice else { continue };
                if detail == Detail::Dot {
                    canvas.dot(
                        rock.position,
                        dot_side(rock.radius, self.min_dot_side),
                        rock.color,
                        shape.texture,
                    );
                    continue;
                }
                let (pose, is_stroked) = (rock.pose(), self.stroke_width > 0.0);
                let (style, stand_ins) = match &shape.source {
                    Source::Style(style, stand_ins) => (style, stand_ins),
                    Source::Outline(levels) => {
                        let Level { filled, rings } = &levels[detail as usize];
                        match is_stroked {
                            true => canvas.stroke(|mesh| self.stroke_rings(rings, rock, mesh)),
                            false => canvas.fill(&filled.points, filled.faces(), pose, shape.texture),
                        }
                        continue;
                    }
                };
                // An earlier rock of this run may have brought the outline in.
                let fan = match found.next().flatten().or_else(|| cache.find(rock.key(detail))) {
                    Some(entry) => cache.points(entry),
                    None if generated >= budget && detail > Detail::Full => {
                        waiting += 1;
                        stand_ins.fan(detail)
                    }
                    None => {
                        let fan = unit_fan(style, rock.seed, detail, &mut fresh);
                        cache.insert(rock.key(detail), fan);
                        generated += 1;
                        fan
                    }
                };
                if is_stroked {
                    canvas.stroke(|mesh| self.stroke_fan(style, detail, fan, rock, mesh));
                } else if detail < Detail::Full {
                    canvas.fill_fine(
                        &Fine::new(style, rock.seed, detail, &fan[..fan.len() - 1]),
                        pose,
                        shape.texture,
                    );
                } else {
                    canvas.fill(fan, Faces::Fan, pose, shape.texture);
                }
            }
        }
        Ok([generated, waiting])
    }

    fn stroke(&self) -> Stroke {
        Stroke { plane: self.camera.plane, width: self.stroke_width, joins: Joins::MITRES }
    }

    fn stroke_rings(&self, rings: &[Vec<Vec2>], rock: &Rock, mesh: &mut Mesh) {
        rings.iter().for_each(|ring| self.stroke().write(ring, rock.pose(), mesh));
    }

    fn stroke_fan(&self, style: &Style, detail: Detail, fan: &[Vec2], rock: &Rock, mesh: &mut Mesh) {
        let ring = &fan[..fan.len() - 1];
        if detail >= Detail::Full {
            return self.stroke().write(ring, rock.pose(), mesh);
        }
        let fine = Fine::new(style, rock.seed, detail, ring);
        self.stroke().write_points(fine.count(), &|index| fine.point(index), rock.pose(), mesh);
    }

    /// A stroke's size depends on its corners, so it takes the outline to find it.
    #[inline(never)]
    fn stroke_size(&self, rock: &Rock, shape: &Shape, detail: Detail, cache: &Cache) -> [u32; 2] {
        let counter = &mut Mesh::counter();
        match (&shape.source, cache.find(rock.key(detail))) {
            (Source::Outline(levels), _) => self.stroke_rings(&levels[detail as usize].rings, rock, counter),
            (Source::Style(style, _), Some(entry)) => {
                self.stroke_fan(style, detail, cache.peek(entry), rock, counter)
            }
            (Source::Style(style, _), None) => {
                let fresh = &mut [Vec2::ZERO; MAX_POINTS + 1];
                self.stroke_fan(style, detail, unit_fan(style, rock.seed, detail, fresh), rock, counter);
            }
        }
        let [vertices, indices] = counter.count();
        [vertices as u32, (indices / 3) as u32]
    }
}

/// A rock's outline with a radius of 1, and then its centre.
fn unit_fan<'a>(style: &Style, seed: u64, detail: Detail, points: &'a mut [Vec2]) -> &'a [Vec2] {
    let mut outline = Outline::empty();
    let shrink = 1.0 / outline.generate_at(style, seed, detail);
    points.iter_mut().zip(outline.points()).for_each(|(slot, point)| *slot = point * shrink);
    points[outline.count] = Vec2::ZERO;
    &points[..=outline.count]
}
