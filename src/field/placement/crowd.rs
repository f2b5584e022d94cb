//! Settles the conflicts among a tile's candidates, on the stack.
//!
//! Each candidate marks its box in a bitmap of the tile. Most share no bit with another, and only the rest are
//! compared in pairs.

use crate::field::geometry::Rect;
use crate::field::population::Candidate;
use crate::field::work::Work;

const CAPACITY: usize = 448;

/// Bits along each side of the bitmap.
const SIDE: usize = 64;

pub struct Crowd {
    candidates: [Candidate; CAPACITY],
    count: usize,
}

/// A box in the bitmap.
#[derive(Clone, Copy, Default)]
struct Mark {
    first: [u8; 2],
    last: [u8; 2],
}

impl Mark {
    fn columns(self) -> u64 {
        (u64::MAX << self.first[0]) & (u64::MAX >> (SIDE as u8 - 1 - self.last[0]))
    }

    fn rows(self) -> std::ops::Range<usize> {
        self.first[1].into()..usize::from(self.last[1]) + 1
    }
}

impl Crowd {
    #[inline]
    pub fn new() -> Self {
        Self { candidates: [Candidate::default(); CAPACITY], count: 0 }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// False if there is no room.
    #[inline]
    pub fn add(&mut self, candidate: Candidate) -> bool {
        let Some(slot) = self.candidates.get_mut(self.count) else { return false };
        *slot = candidate;
        self.count += 1;
        true
    }

    /// Gives the candidates that no other beats.
    #[inline]
    pub fn settle(&self, tile: &Rect, gap: f64, work: &Work, mut give: impl FnMut(&Candidate)) {
        let candidates = &self.candidates[..self.count];
        let scale = SIDE as f64 / (tile.size() + 1.0);
        let (mut once, mut twice, mut marks) = ([0; SIDE], [0; SIDE], [Mark::default(); CAPACITY]);
        for (candidate, mark) in candidates.iter().zip(&mut marks) {
            // The extra reach covers the rounding of these few steps.
            let (offset, reach) =
                (candidate.position - tile.min, (f64::from(candidate.radius) + gap / 2.0) * 1.01);
            let bit = |at: glam::DVec3| {
                (at * scale).truncate().to_array().map(|part| (part as u8).min(SIDE as u8 - 1))
            };
            *mark = Mark { first: bit(offset - reach), last: bit(offset + reach) };
            let columns = mark.columns();
            for row in mark.rows() {
                twice[row] |= once[row] & columns;
                once[row] |= columns;
            }
        }

        let (mut suspects, mut count) = ([0u16; CAPACITY], 0);
        for (index, mark) in marks[..candidates.len()].iter().enumerate() {
            if twice[mark.rows()].iter().fold(0, |all, row| all | row) & mark.columns() == 0 {
                give(&candidates[index]);
            } else {
                suspects[count] = index as u16;
                count += 1;
            }
        }
        work.spend((count * count / 16) as i64);
        let suspects = || suspects[..count].iter().map(|&index| &candidates[usize::from(index)]);
        suspects().filter(|suspect| !suspects().any(|rival| rival.beats(suspect, gap))).for_each(give);
    }
}
