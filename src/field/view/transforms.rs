//! The pass that writes a flock's transforms.

use super::lanes::{HIDDEN, Lanes, RUN, Turn, bits};
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use glam::Vec3;
use std::mem::MaybeUninit;

/// In turns a second. No frame rate could show more, and the whole turns of an epoch fit an integer.
const MAX_RATE: f32 = 1e4;

/// Rocks that tumble are gathered until there are this many.
const BATCH: usize = RUN * LANES;

#[derive(Clone, Copy)]
pub enum Layout {
    Rows,
    Columns,
}

impl Layout {
    pub fn floats(self) -> usize {
        match self {
            Self::Rows => 12,
            Self::Columns => 16,
        }
    }
}

/// Where the origin is in the scene, the scene's units in a metre, and the seconds since the epoch.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub position: Vec3,
    pub scale: f32,
    pub seconds: f32,
}

type Transform<const N: usize> = [[MaybeUninit<f32>; 4]; N];

/// Rocks that wait for their transforms.
struct Batch {
    /// Each one's position in the scene, and its size.
    spots: [[f32; 4]; 2 * BATCH],
    /// Its index in the flock, and the number of its transform.
    numbers: [[u32; 2]; 2 * BATCH],
    count: usize,
}

impl Lanes {
    /// `dust` is the mesh of their dust. `next` has, for each mesh, the number of its next transform.
    pub fn write(
        &self,
        placement: Placement,
        layout: Layout,
        dust: u32,
        next: &mut [u32],
        floats: &mut [MaybeUninit<f32>],
    ) {
        let rows = floats.as_chunks_mut::<4>().0;
        match layout {
            Layout::Rows => {
                with_simd!(simd => self.write_with::<_, 3>(simd, placement, dust, next, rows.as_chunks_mut().0))
            }
            Layout::Columns => {
                with_simd!(simd => self.write_with::<_, 4>(simd, placement, dust, next, rows.as_chunks_mut().0))
            }
        }
    }

    /// Dust is not turned: that would only make it twinkle.
    #[inline(always)]
    fn write_with<S: Simd, const N: usize>(
        &self,
        simd: S,
        placement: Placement,
        dust: u32,
        next: &mut [u32],
        transforms: &mut [Transform<N>],
    ) {
        let (scale, at) = (f32x8::splat(simd, placement.scale), Lanes3::splat(simd, placement.position));
        let mut batch = Batch { spots: [[0.0; 4]; _], numbers: [[0; 2]; _], count: 0 };
        let (mut spots, mut next_dust) = ([[[0.0; 4]; LANES]; RUN], next[dust as usize] as usize);
        for (run, blocks) in self.spots.chunks(RUN).enumerate() {
            let (mut drawn, mut is_dust) = (0, 0);
            for (number, (block, spots)) in blocks.iter().zip(&mut spots).enumerate() {
                let mesh = i32x8::load_array(simd, block.mesh);
                drawn |= mesh.simd_gt(HIDDEN).to_bitmask() << (LANES * number);
                is_dust |= mesh.simd_eq(dust as i32).to_bitmask() << (LANES * number);
                let Lanes3([x, y, z]) = block.positions(simd) * scale + at;
                for (spot, record) in
                    spots.iter_mut().zip(to_records([x, y, z, f32x8::load_array(simd, block.size) * scale]))
                {
                    *spot = record.to_array();
                }
            }
            let (spots, count) = (spots.as_flattened(), is_dust.count_ones() as usize);
            for (transform, lane) in transforms[next_dust..][..count].iter_mut().zip(bits(is_dust)) {
                let [x, y, z, size] = spots[lane];
                let rows = [[size, 0.0, 0.0, x], [0.0, size, 0.0, y], [0.0, 0.0, size, z], [0.0; 4]];
                let columns =
                    [[size, 0.0, 0.0, 0.0], [0.0, size, 0.0, 0.0], [0.0, 0.0, size, 0.0], [x, y, z, 1.0]];
                for (slot, part) in transform.iter_mut().zip(if N == 3 { rows } else { columns }) {
                    *slot = part.map(MaybeUninit::new);
                }
            }
            next_dust += count;
            for lane in bits(drawn & !is_dust) {
                let (next, slot) =
                    (&mut next[blocks[lane / LANES].mesh[lane % LANES] as usize], batch.count % (2 * BATCH));
                (batch.spots[slot], batch.numbers[slot]) =
                    (spots[lane], [(run * BATCH + lane) as u32, *next]);
                (*next, batch.count) = (*next + 1, batch.count + 1);
            }
            if batch.count >= BATCH || (run + 1) * RUN >= self.spots.len() {
                batch.write(simd, &self.turns, placement.seconds, transforms);
            }
        }
        next[dust as usize] = next_dust as u32;
    }
}

impl Batch {
    /// Each step is done for all of them, since a processor can overlap only short ones.
    #[inline(always)]
    fn write<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        turns: &[Turn],
        seconds: f32,
        transforms: &mut [Transform<N>],
    ) {
        let Some(last) = std::mem::take(&mut self.count).checked_sub(1) else { return };
        // The lanes that are left over do the last rock again.
        let (blocks, spot, numbers) = (last / LANES + 1, self.spots[last], self.numbers[last]);
        self.spots[last..blocks * LANES].fill(spot);
        self.numbers[last..blocks * LANES].fill(numbers);
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));
        let (mut quaternions, numbers) =
            ([[zero; 4]; 2 * RUN], &self.numbers.as_chunks::<LANES>().0[..blocks]);
        for (quaternion, numbers) in quaternions.iter_mut().zip(numbers) {
            *quaternion = turned(simd, turns, numbers, seconds);
        }
        for ((quaternion, numbers), spots) in
            quaternions.into_iter().zip(numbers).zip(self.spots.as_chunks::<LANES>().0)
        {
            let mut records = [f32x4::splat(simd, 0.0); LANES];
            for (record, spot) in records.iter_mut().zip(spots) {
                *record = f32x4::load_array(simd, *spot);
            }
            let ([x, y, z], mut parts) = (matrices(from_records(records), quaternion), [records; N]);
            for (part, records) in parts.iter_mut().enumerate() {
                let last = if part == 3 { one } else { zero };
                *records =
                    to_records(if N == 3 { [x, y, z][part] } else { [x[part], y[part], z[part], last] });
            }
            for (lane, [_, number]) in numbers.iter().enumerate() {
                for (slot, records) in transforms[*number as usize].iter_mut().zip(&parts) {
                    *slot = records[lane].to_array().map(MaybeUninit::new);
                }
            }
        }
    }
}

/// Eight rocks' quaternions. One and its negative are the same rotation, so half a period of the sine will do. The
/// polynomials are Chebyshev fits to that, within 1e-6.
#[inline(always)]
fn turned<S: Simd>(simd: S, turns: &[Turn], numbers: &[[u32; 2]; LANES], seconds: f32) -> [f32x8<S>; 4] {
    let mut records = [[f32x4::splat(simd, 0.0); LANES]; 3];
    for (lane, [index, _]) in numbers.iter().enumerate() {
        let Turn { quaternions: [start, half], rate, phase } = turns[*index as usize];
        for (records, part) in records.iter_mut().zip([start, half, [half[2], half[3], rate, phase]]) {
            records[lane] = f32x4::load_array(simd, part);
        }
    }
    let (mut parts, half, [.., rate, phase]) =
        (from_records(records[0]), from_records(records[1]), from_records(records[2]));
    let whole = rate.min(MAX_RATE) * seconds + phase;
    let x = whole - (whole + 0.5).to_int::<i32x8<S>>().to_float::<f32x8<S>>();
    let xx = x * x;
    let sin =
        ((((xx * 0.07765591 - 0.5982904) * xx + 2.550077) * xx - 5.16771) * xx + std::f32::consts::PI) * x;
    let cos = (((xx * 0.2227536 - 1.333313) * xx + 4.058615) * xx - 4.934801) * xx + 1.0;
    for (part, half) in parts.iter_mut().zip(half) {
        *part = *part * cos + half * sin;
    }
    parts
}

/// The three rows of eight rocks' transforms.
#[inline(always)]
fn matrices<S: Simd>(
    [position @ .., size]: [f32x8<S>; 4],
    [x, y, z, w]: [f32x8<S>; 4],
) -> [[f32x8<S>; 4]; 3] {
    let twice = size + size;
    let (tx, ty, tz) = (x * twice, y * twice, z * twice);
    let (xx, yy, zz, xy, xz, yz) = (x * tx, y * ty, z * tz, x * ty, x * tz, y * tz);
    let (wx, wy, wz) = (w * tx, w * ty, w * tz);
    [
        [size - (yy + zz), xy - wz, xz + wy, position[0]],
        [xy + wz, size - (xx + zz), yz - wx, position[1]],
        [xz - wy, yz + wx, size - (xx + yy), position[2]],
    ]
}
