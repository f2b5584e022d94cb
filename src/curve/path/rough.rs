//! Roughly even points, straight from the knots. The path need not be measured.
//!
//! Eight segments are taken at once, one in each lane. Simpson's rule measures eight cells of t in each, and within a cell, t is
//! a parabola in the distance.

use super::Path;
use crate::curve::arc_length::Velocity;
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use arrayvec::ArrayVec;
use fearless_simd::f64x4;
use glam::{DVec3, Vec3};
use std::mem::MaybeUninit;

const CELLS: usize = 8;
const WIDTH: f32 = 1.0 / CELLS as f32;
/// How many groups are kept on the stack. Later ones are measured twice.
const KEPT: usize = 16;
/// How many points are given their cells at once.
const BLOCK: usize = 128;

struct Group<S: Simd> {
    count: usize,
    /// The factors of 1, t, t² and t³, for each segment.
    terms: [[f32x4<S>; LANES]; 4],
    /// At the cells' edges, in units of `scales`.
    speeds: [f32x8<S>; CELLS + 1],
    distances: [f32x8<S>; CELLS + 1],
    scales: f32x8<S>,
}

impl Path {
    /// A segment's start, its first leg, its chord and its last leg.
    #[inline(always)]
    fn outline(&self, segment: usize) -> [DVec3; 4] {
        match self.knots.get(segment..segment + 2) {
            Some([from, to]) if !self.single_bezier => {
                [from.position, from.handle_out, to.position - from.position, -to.handle_in]
            }
            _ => {
                let cubic = self.curve_of(segment).0;
                [cubic.0[0], cubic.legs()[0], cubic.0[3] - cubic.0[0], cubic.legs()[2]]
            }
        }
    }

    #[inline(always)]
    fn group<S: Simd>(&self, simd: S, number: usize) -> Group<S> {
        let (count, mut terms) =
            (LANES.min(self.segments.len() - number * LANES), [[f32x4::splat(simd, 0.0); LANES]; 4]);
        for lane in 0..count {
            let mut narrow = [f32x4::splat(simd, 0.0); 4];
            for (narrow, vector) in narrow.iter_mut().zip(self.outline(number * LANES + lane)) {
                let wide = f64x4::load_array(simd, [vector.x, vector.y, vector.z, 0.0]);
                *narrow = wide.narrow(wide).split().0;
            }
            let [start, a, chord, c] = narrow;
            let b = chord - a - c;
            for (terms, term) in terms.iter_mut().zip([start, a * 3.0, (b - a) * 3.0, (c - b) - (b - a)]) {
                terms[lane] = term;
            }
        }
        let (zero, mut velocity) = (f32x8::splat(simd, 0.0), Velocity([Lanes3::splat(simd, Vec3::ZERO); 3]));
        let mut scales = zero + 1e-37;
        for (term, records) in velocity.0.iter_mut().zip(&terms[1..]) {
            let [x, y, z, _] = from_records(*records);
            (*term, scales) = (Lanes3([x, y, z]), scales.max(x.abs()).max(y.abs().max(z.abs())));
        }
        let shrink = scales.recip();
        for (term, power) in velocity.0.iter_mut().zip([1.0, 2.0, 3.0]) {
            *term = *term * (shrink * power);
        }
        let [mut speeds, mut distances] = [[zero; CELLS + 1]; 2];
        for (edge, speed) in speeds.iter_mut().enumerate() {
            let velocity = velocity.at(zero + edge as f32 * WIDTH);
            *speed = (velocity.dot(velocity) + 1e-20).sqrt();
        }
        for edge in (0..CELLS).step_by(2) {
            let (entry, middle, exit) = (speeds[edge], speeds[edge + 1], speeds[edge + 2]);
            let (half, lean) =
                ((entry + exit + middle * 4.0) * (WIDTH / 6.0), (exit - entry) * (WIDTH / 4.0));
            distances[edge + 1] = distances[edge] + (half - lean.max(-half).min(half));
            distances[edge + 2] = distances[edge] + (half + half);
        }
        Group { count, terms, speeds, distances, scales }
    }

    /// Fills 2 or more slots.
    pub(super) fn rough_points(&self, points: &mut [MaybeUninit<Vec3>]) {
        let (groups, last) = (self.segments.len().div_ceil(LANES), points.len() - 1);
        with_simd!(simd => {
            let (mut kept, mut length) = (ArrayVec::<_, KEPT>::new(), 0.0);
            for number in 0..groups {
                let group = self.group(simd, number);
                length += group.starts()[LANES];
                if number < KEPT {
                    kept.push(group);
                }
            }
            let (density, mut first, mut gone) = (last as f64 / length, 1, 0.0);
            for number in 0..groups {
                let group = match kept.get(number) {
                    Some(group) => group,
                    None => &self.group(simd, number),
                };
                let from = gone * density - first as f64;
                gone += group.starts()[LANES];
                let end = ((gone * density) as usize + 1).min(last);
                group.write(from, density, &mut points[first..end]);
                first = end;
            }
        });
        points[0].write(self.curve_of(0).0.0[0].as_vec3());
        points[last].write(self.curve_of(self.segments.len() - 1).0.0[3].as_vec3());
    }
}

impl<S: Simd> Group<S> {
    /// The distance to each segment, and to the group's end.
    #[inline(always)]
    fn starts(&self) -> [f64; LANES + 1] {
        let mut starts = [0.0; _];
        for lane in 0..LANES {
            starts[lane + 1] =
                starts[lane] + f64::from(self.distances[CELLS][lane]) * f64::from(self.scales[lane]);
        }
        starts
    }

    /// Distances are counted in points here, `density` to the unit. The first slot is at 0, and the group starts at `from`.
    #[inline(always)]
    fn write(&self, from: f64, density: f64, slots: &mut [MaybeUninit<Vec3>]) {
        let (simd, starts) = (self.scales.simd, self.starts());
        let starts = f32x8::from_fn(simd, |lane| (from + starts[lane] * density) as f32);
        let scales = f32x8::from_fn(simd, |lane| (f64::from(self.scales[lane]) * density) as f32);
        // For each cell: where it starts, the inverse of its length, its first t and the parabola's bend.
        let (zero, mut records, mut edges) =
            (f32x8::splat(simd, 0.0), [[f32x4::splat(simd, 0.0); LANES]; CELLS], [starts; CELLS]);
        for cell in 0..CELLS {
            let (entry, exit) = (self.speeds[cell], self.speeds[cell + 1]);
            let (length, sum) =
                ((self.distances[cell + 1] - self.distances[cell]) * scales + 1e-9, entry + exit);
            let inverse = (length * sum).recip();
            edges[cell] += self.distances[cell] * scales;
            let bend = (exit - entry) * WIDTH * (length * inverse);
            records[cell] = to_records([edges[cell], sum * inverse, zero + cell as f32 * WIDTH, bend]);
        }
        let (records, mut owner, mut parameters) = (records.as_flattened(), 0, [0.0; BLOCK]);
        for (block, slots) in slots.chunks_mut(BLOCK).enumerate() {
            // Each cell marks its first point, and the greatest mark so far owns a point.
            let (first, mut firsts, mut marks) =
                ((block * BLOCK) as i32 as f32, [[0; LANES]; CELLS], [0u16; BLOCK + 1]);
            for (&edge, firsts) in edges.iter().zip(&mut firsts) {
                (edge + (1.0 - first)).max(0.0).min(BLOCK as f32).to_int::<i32x8<S>>().store_slice(firsts);
            }
            for lane in 0..self.count.min(LANES) {
                for (cell, firsts) in firsts.iter().enumerate() {
                    marks[(firsts[lane] as usize).min(BLOCK)] = ((lane * CELLS + cell) * LANES + lane) as u16;
                }
            }
            // Separate passes, because one long chain for each point would stall the CPU.
            let mut point = ramp(simd) + first;
            for (run, marks) in
                marks.as_chunks_mut::<LANES>().0[..slots.len().div_ceil(LANES)].iter_mut().enumerate()
            {
                let mut found = [records[0]; LANES];
                for (mark, found) in marks.iter_mut().zip(&mut found) {
                    owner = owner.max(usize::from(*mark));
                    (*mark, *found) = (owner as u16, records[owner % records.len()]);
                }
                let [edge, inverse, t, bend] = from_records(found);
                let share = ((point - edge) * inverse).max(0.0).min(1.0);
                store(t + share * ((bend + WIDTH) - share * bend), &mut parameters, run * LANES);
                point += LANES as f32;
            }
            for ((slot, mark), &t) in slots.iter_mut().zip(&marks).zip(&parameters) {
                let ([start, a, b, c], lane) = (&self.terms, usize::from(*mark) % LANES);
                slot.write(Vec3::from_slice(
                    (((c[lane] * t + b[lane]) * t + a[lane]) * t + start[lane]).as_slice(),
                ));
            }
        }
    }
}
