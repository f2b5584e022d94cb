//! Writing many vertices or triangles at once.

use super::{Attribute, Indices, Part};
use crate::math::simd::*;
use std::mem::MaybeUninit;

impl<const N: usize> Attribute<'_, N> {
    /// Sets vertices from number `first` on.
    #[inline(always)]
    pub fn fill_bits(&self, first: usize, values: impl ExactSizeIterator<Item = [u32; N]>) {
        let rest = self.from(first);
        values.enumerate().for_each(|(vertex, bits)| rest.set_bits(vertex, bits));
    }

    #[inline(always)]
    pub fn fill(&self, first: usize, values: impl ExactSizeIterator<Item = impl Into<[f32; N]>>) {
        self.fill_bits(first, values.map(|value| value.into().map(f32::to_bits)));
    }

    /// Sets `count` vertices, eight at most, from a row of lanes for each word.
    #[inline(always)]
    pub fn set_lanes<S: Simd>(&self, first: usize, count: usize, rows: [f32x8<S>; N]) {
        let mut fields = [rows[0]; 4];
        fields[..N].copy_from_slice(&rows);
        let (records, rest) = (to_records(fields), self.from(first));
        for (vertex, record) in records.into_iter().enumerate() {
            if vertex < count {
                let record = record.to_array();
                rest.set(vertex, std::array::from_fn::<f32, N, _>(|word| record[word]));
            }
        }
    }
}

impl Part<'_> {
    /// Whether the caller wants normals or tangents.
    #[inline(always)]
    pub fn is_shaded(&self) -> bool {
        self.normals.is_some() || self.tangents.is_some()
    }

    /// Writes `copies` runs of `count` triangles. In each run, the corners are `step` higher than in the one before.
    #[inline(never)]
    pub fn repeat_triangles(
        &mut self,
        count: usize,
        triangle: impl Fn(usize) -> [u32; 3],
        copies: usize,
        step: u32,
    ) {
        const AT_ONCE: usize = 512;
        #[inline(always)]
        fn fill<T>(slots: &mut [MaybeUninit<T>], corners: &[u32], index: impl Fn(u32) -> T) {
            for (slot, &corner) in slots.iter_mut().zip(corners) {
                slot.write(index(corner));
            }
        }
        if matches!(self.indices, Indices::None) {
            return;
        }
        let mut block = [[0; 3]; AT_ONCE];
        for first in (0..count).step_by(AT_ONCE) {
            let block = &mut block[..AT_ONCE.min(count - first)];
            for (at, corners) in block.iter_mut().enumerate() {
                let [a, b, c] = triangle(first + at);
                *corners = if self.flip { [a, c, b] } else { [a, b, c] };
            }
            for copy in 0..copies {
                let (at, base) = (3 * (copy * count + first), self.base_vertex + copy as u32 * step);
                match &mut self.indices {
                    Indices::None => {}
                    Indices::Short(slots) => {
                        fill(&mut slots[at..], block.as_flattened(), |it| (base + it) as u16)
                    }
                    Indices::Long(slots) => fill(&mut slots[at..], block.as_flattened(), |it| base + it),
                }
            }
        }
    }

    /// From triangle number `first` on, joins a ring of `count` vertices, which starts at `vertex`, to the
    /// vertex that follows it.
    #[inline(always)]
    pub fn set_fan(&mut self, first: usize, vertex: u32, count: usize) {
        let (base, flip) = (self.base_vertex + vertex, self.flip);
        match &mut self.indices {
            Indices::None => {}
            Indices::Short(slots) => fan(&mut slots[3 * first..][..3 * count], base, flip, |at| at as u16),
            Indices::Long(slots) => fan(&mut slots[3 * first..][..3 * count], base, flip, |at| at),
        }
    }
}

/// Four triangles at a time, which the compiler turns into three vectors.
#[inline(always)]
fn fan<T>(slots: &mut [MaybeUninit<T>], base: u32, flip: bool, index: impl Fn(u32) -> T) {
    const ON_RING: [u32; 12] = [0, !0, !0, 0, !0, !0, 0, !0, !0, 0, !0, !0];
    const STEPS: [[u32; 12]; 2] =
        [[0, 0, 1, 0, 1, 2, 0, 2, 3, 0, 3, 4], [0, 1, 0, 0, 2, 1, 0, 3, 2, 0, 4, 3]];
    let (length, steps) = (slots.len(), &STEPS[usize::from(flip)]);
    let centre = base + (length / 3) as u32;
    let mut corners: [u32; 12] =
        std::array::from_fn(|at| (base.wrapping_add(steps[at]) & ON_RING[at]) | (centre & !ON_RING[at]));
    let (groups, rest) = slots.as_chunks_mut::<12>();
    for group in groups {
        *group = std::array::from_fn(|at| MaybeUninit::new(index(corners[at])));
        corners = std::array::from_fn(|at| corners[at].wrapping_add(ON_RING[at] & 4));
    }
    for (slot, corner) in rest.iter_mut().zip(corners) {
        slot.write(index(corner));
    }
    slots[length - 1 - usize::from(flip)].write(index(base));
}

#[cfg(test)]
mod tests {
    use crate::mesh::test_mesh::written;

    #[test]
    fn a_fan_of_any_size_joins_each_edge_to_the_centre() {
        for (count, flip) in (3..14).flat_map(|count| [(count, false), (count, true)]) {
            let (_, found) = written(100, flip, |mesh| {
                mesh.add((count + 1).into(), count.into()).unwrap().set_fan(0, 0, count as usize);
            });
            let wanted = (0..count).map(|edge| {
                let (centre, from, to) = (100 + count, 100 + edge, 100 + (edge + 1) % count);
                if flip { [centre, to, from] } else { [centre, from, to] }
            });
            assert_eq!(found, wanted.collect::<Vec<_>>());
        }
    }
}
