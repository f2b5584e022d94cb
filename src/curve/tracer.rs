//! Tracers: streaks that fly along seeded curves to their targets.

use super::arc_length::{Cells, FEW_ROWS, UnitCubic};
use super::even::BLOCK;
use super::{Cubic, Jags};
use crate::math::lanes3::Lanes3;
use crate::math::random::Random;
use crate::math::simd::*;
use crate::mesh::ribbon::{self, Facing, Ribbon};
use crate::mesh::{Mesh, color};
use glam::{DVec3, Vec2, Vec3};

/// A tracer's points are found, and written, as one block.
pub const MAX_SEGMENTS: usize = BLOCK - 1;
const _: () = assert!(BLOCK <= ribbon::BLOCK);

/// `BolideTracerStyle` describes the fields. Pairs are for the tail, then the head.
pub struct TracerStyle {
    pub swing: f32,
    pub plane: Option<DVec3>,
    pub speed: f64,
    pub length: f64,
    pub widths: [f32; 2],
    pub colors: [u32; 2],
    pub tile: Option<f64>,
    pub segments: usize,
    /// A point or a direction: a tracer has no normals of its own.
    pub facing: Facing,
    pub jags: Option<Jags>,
}

#[derive(Clone, Copy, Default)]
pub struct Tracer {
    pub seed: u64,
    pub start: Vec3,
    pub target: Vec3,
    pub heading: Vec3,
    pub age: f32,
    pub tint: u32,
    pub scale: f32,
    /// The directions in which it leaves and arrives, or zero where the seed chooses.
    pub guides: [Vec3; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Flying,
    /// The head is at the target, and the tail is not.
    Arrived,
    Done,
}

pub struct Head {
    pub position: Vec3,
    pub direction: Vec3,
    pub remaining: f32,
    pub phase: Phase,
}

/// A random point in the ring between two radii, the larger of which is 1.
fn in_ring(random: &mut Random, inner: f32) -> Vec2 {
    loop {
        let point = Vec2::new(random.between(-1.0, 1.0), random.between(-1.0, 1.0));
        if (inner * inner..=1.0).contains(&point.length_squared()) {
            return point;
        }
    }
}

impl TracerStyle {
    /// Each handle stands a seeded way along the chord and out from it, in shares of the chord, so the curve
    /// only turns and scales as the target moves.
    pub fn curve(&self, tracer: &Tracer) -> Cubic {
        /// Keeps tracers' numbers apart from those of the rock with the same seed.
        const PURPOSE: u64 = 100;
        let (start, target) = (tracer.start.as_dvec3(), tracer.target.as_dvec3());
        let (chord, mut random) = (target - start, Random::new(tracer.seed, PURPOSE));
        let shares = [random.between(0.15, 0.4), random.between(0.6, 0.85)].map(f64::from);
        // A curve reaches at most three quarters of the way out to its handles.
        let reach = self.swing / 0.75;
        let outs = match self.plane {
            Some(normal) => {
                let first = random.between(-0.6, 0.6);
                let side = normal.cross(chord) * f64::from(reach);
                [
                    side * f64::from(first + 0.4f32.copysign(first)),
                    side * f64::from(random.between(-0.7, 1.0) * first.signum()),
                ]
            }
            None => {
                let first = in_ring(&mut random, 0.4);
                let second =
                    first * 0.3 + Vec2::new(random.between(-0.49, 0.49), random.between(-0.49, 0.49));
                let [x, y] = sides(tracer.heading.as_dvec3(), chord);
                [first, second].map(|out| x * f64::from(out.x * reach) + y * f64::from(out.y * reach))
            }
        };
        let cubic =
            Cubic([start, start + chord * shares[0] + outs[0], start + chord * shares[1] + outs[1], target]);
        if tracer.guides == [Vec3::ZERO; 2] { cubic } else { self.guided(cubic, tracer.guides) }
    }

    /// A handle that has a guide keeps its length, and turns that way.
    #[inline(never)]
    fn guided(&self, Cubic([start, first, second, target]): Cubic, guides: [Vec3; 2]) -> Cubic {
        let turned = |guide: Vec3, handle: DVec3| {
            let guide = guide.as_dvec3().normalize_or_zero();
            let guide = self.plane.map_or(guide, |normal| guide.reject_from_normalized(normal));
            (guide.length_squared() > 1e-12).then(|| guide.normalize() * handle.length())
        };
        let first = turned(guides[0], first - start).map_or(first, |handle| start + handle);
        Cubic([
            start,
            first,
            turned(guides[1], second - target).map_or(second, |handle| target - handle),
            target,
        ])
    }

    pub fn head(&self, tracer: &Tracer) -> Head {
        let (cubic, flown, mut parameters) =
            (self.curve(tracer), self.speed * f64::from(tracer.age), [0.0; BLOCK]);
        let length =
            with_simd!(simd => streak(simd, &UnitCubic::new(simd, &cubic), [flown; 2], 0, &mut parameters));
        let phase = match flown - length {
            ..0.0 => Phase::Flying,
            beyond if beyond < self.length => Phase::Arrived,
            _ => Phase::Done,
        };
        let t = if flown < length { f64::from(parameters[0]) } else { 1.0 };
        Head {
            position: cubic.position(t).as_vec3(),
            direction: cubic.tangent(t).as_vec3(),
            remaining: if flown < length { (length - flown.max(0.0)) as f32 } else { 0.0 },
            phase,
        }
    }

    /// Every tracer takes the same room: one that is not in flight shrinks to a point.
    pub fn mesh(&self, mut tracers: impl ExactSizeIterator<Item = Tracer>, mesh: &mut Mesh) {
        let [vertices, triangles] = Ribbon::size(self.segments as u64 + 1);
        let (mut ribbon, mut parameters) = (Ribbon::new(), [0.0; BLOCK]);
        // Making a curve is one long chain of steps, so several are made in turn, where they overlap.
        let mut batch = [(Tracer::default(), Cubic::default(), UnitCubic::default()); 16];
        with_simd!(simd => while tracers.len() > 0 {
            let size = tracers.len().min(batch.len());
            for ((tracer, cubic, _), next) in batch.iter_mut().zip(&mut tracers) {
                (*tracer, *cubic) = (next, self.curve(&next));
            }
            for (_, cubic, curve) in &mut batch[..size] {
                *curve = UnitCubic::new(simd, cubic);
            }
            for (tracer, _, curve) in &batch[..size] {
                if let Some(mut part) = mesh.add(vertices, triangles) {
                    self.place_points(simd, tracer, curve, &mut parameters, &mut ribbon);
                    let [low, high] = ribbon.write(simd, &mut part, self.segments + 1);
                    mesh.cover(low, high);
                }
            }
        });
    }

    #[inline(always)]
    fn place_points<S: Simd>(
        &self,
        simd: S,
        tracer: &Tracer,
        curve: &UnitCubic,
        parameters: &mut [f32; BLOCK],
        ribbon: &mut Ribbon,
    ) {
        let (head, step) = (self.speed * f64::from(tracer.age), 1.0 / self.segments as i32 as f32);
        let tail = head - self.length;
        let length = streak(simd, curve, [tail, head], self.segments, parameters);

        // The part of the streak that is on the curve, as shares of the streak from its tail.
        let (first, last) = (share(-tail, self.length), share(length - tail, self.length));
        let scale = if head > 0.0 && tail < length { tracer.scale } else { 0.0 };
        let [tail_width, head_width] = self.widths.map(|width| width * scale);
        let [tail_color, head_color] = self.colors.map(|color| color::tint(color, tracer.tint));
        let tiles = self.tile.map_or(1.0, |tile| (self.length / tile) as f32);
        let (velocity, curve, start, facing) = (curve.velocity(simd), *curve, tracer.start, self.facing);
        for group in (0..=self.segments).step_by(LANES) {
            let t = load(simd, parameters, group);
            let position = curve.positions(start, t);
            position.store(&mut ribbon.position, group);
            velocity.tangents(t).store(&mut ribbon.tangent, group);
            let facing = match facing {
                Facing::Point(camera) => Lanes3::splat(simd, camera) - position,
                everywhere => Lanes3::splat(simd, everywhere.seen_from(DVec3::ZERO, DVec3::ZERO).as_vec3()),
            };
            facing.rescale().store(&mut ribbon.facing, group);
            let along = ((ramp(simd) + group as i32 as f32) * ((last - first) * step) + first).min(1.0);
            store(along * (head_width - tail_width) + tail_width, &mut ribbon.width, group);
            store(along * tiles, &mut ribbon.u, group);
            color::blend_lanes(tail_color, head_color, along)
                .store_slice(&mut ribbon.color[group..][..LANES]);
        }
        if head >= length {
            let arrived = if tail >= length { 0 } else { self.segments };
            (arrived..=self.segments).for_each(|point| ribbon.set_position(point, tracer.target));
        }
        if let Some(jags) = self.jags.filter(|_| scale > 0.0) {
            let shown = head.min(length) - tail.max(0.0);
            jags.apply(ribbon, self.segments, shown, self.plane, (tracer.seed, tracer.age));
        }
    }
}

/// Finds the parameters at the ends of `gaps` equal gaps between two distances, which are clamped to the curve,
/// and returns the curve's length.
#[inline(always)]
fn streak<S: Simd>(
    simd: S,
    curve: &UnitCubic,
    ends: [f64; 2],
    gaps: usize,
    parameters: &mut [f32; BLOCK],
) -> f64 {
    let mut few = Cells::<S, FEW_ROWS>::empty(simd);
    if few.try_measure(simd, curve) {
        return streak_in(&few, curve, ends, gaps, parameters);
    }
    let mut all = Cells::empty(simd);
    all.measure_fully(simd, curve);
    streak_in(&all, curve, ends, gaps, parameters)
}

#[inline(always)]
fn streak_in<S: Simd, const N: usize>(
    cells: &Cells<S, N>,
    curve: &UnitCubic,
    ends: [f64; 2],
    gaps: usize,
    parameters: &mut [f32; BLOCK],
) -> f64 {
    let length = cells.whole_length(curve);
    let (from, to) = (share(ends[0], length), share(ends[1], length));
    cells.even_parameters(curve, from, (to - from) / gaps.max(1) as i32 as f32, gaps + 1, parameters);
    length
}

/// From 0 to 1, even of nothing.
#[inline]
fn share(part: f64, whole: f64) -> f32 {
    if part <= 0.0 { 0.0 } else { (part / whole).min(1.0) as f32 }
}

/// Two vectors square to `chord` and as long: those of `heading`, turned the least way. They change smoothly
/// unless the chord comes to point right against the heading.
fn sides(heading: DVec3, chord: DVec3) -> [DVec3; 2] {
    let (heading, length) = (heading.normalize_or(DVec3::Z), chord.length());
    let (x, y) = heading.any_orthonormal_pair();
    let middle = heading * length + chord;
    let square = middle.length_squared();
    let factor = if square > 1e-20 * length * length { 2.0 / square } else { 0.0 };
    [x, y].map(|side| (side - middle * (side.dot(middle) * factor)) * length)
}
