//! The caller's vertex and index buffers.

use std::cell::Cell;
use std::mem::MaybeUninit;

/// One attribute of every vertex, `N` 32-bit words each. Attributes may be interleaved in one buffer, so
/// they share it through cells.
#[derive(Clone, Copy)]
pub struct Attribute<'a, const N: usize> {
    words: &'a [Cell<MaybeUninit<u32>>],
    /// Words from one vertex to the next.
    stride: usize,
}

impl<'a, const N: usize> Attribute<'a, N> {
    pub fn new(words: &'a [Cell<MaybeUninit<u32>>], stride: usize) -> Self {
        Self { words, stride }
    }

    /// The same attribute, counted from vertex `first`.
    #[inline(always)]
    pub(super) fn from(self, first: usize) -> Self {
        Self { words: self.words.get(first * self.stride..).unwrap_or_default(), ..self }
    }

    #[inline(always)]
    pub fn set_bits(&self, vertex: usize, bits: [u32; N]) {
        let first = vertex * self.stride;
        for (word, bits) in self.words[first..first + N].iter().zip(bits) {
            word.set(MaybeUninit::new(bits));
        }
    }

    /// Sets `count` pairs of vertices, with fewer checks than one by one.
    #[inline(always)]
    pub fn set_pairs(&self, count: usize, pair: impl Fn(usize) -> [[u32; N]; 2]) {
        let put = |words: &[Cell<MaybeUninit<u32>>], bits: [u32; N]| {
            words.iter().zip(bits).for_each(|(word, bits)| word.set(MaybeUninit::new(bits)));
        };
        // With a shorter stride there would be no attribute; saying so lets the checks leave the loop.
        let stride = self.stride.clamp(N, usize::MAX / 4);
        let mut pairs = self.words.chunks_exact(2 * stride);
        let mut done = 0;
        for words in pairs.by_ref().take(count) {
            let ([a, b], (near, far)) = (pair(done), words.split_at(stride));
            put(&near[..N], a);
            put(&far[..N], b);
            done += 1;
        }
        // The buffer may end with its last vertex's own words, short of a whole stride.
        if done < count {
            let [a, b] = pair(done);
            self.set_bits(2 * done, a);
            self.set_bits(2 * done + 1, b);
        }
    }

    #[inline(always)]
    pub fn set(&self, vertex: usize, value: impl Into<[f32; N]>) {
        self.set_bits(vertex, value.into().map(f32::to_bits));
    }
}

pub enum Indices<'a> {
    /// The caller wants only vertices.
    None,
    Short(&'a mut [MaybeUninit<u16>]),
    Long(&'a mut [MaybeUninit<u32>]),
}

impl Indices<'_> {
    /// How many vertices indices of 16 or 32 bits can name, from `base_vertex` on. The largest index is left
    /// free: graphics APIs use it to restart a strip.
    pub fn max_vertices(bits: u32, base_vertex: u32) -> u64 {
        ((1u64 << bits) - 1).saturating_sub(base_vertex.into())
    }
}
