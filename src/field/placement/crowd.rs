//! Settles the conflicts among a tile's candidates, on the stack.
//!
//! The tile is cut into slices along each axis. Sets of bits say which candidates start up to each slice, and which
//! end from it on. Their intersection is the few whose boxes meet a candidate's.

use super::rivals::{Judge, Known};
use crate::field::geometry::Rect;
use crate::field::level::Level;
use crate::field::population::Candidate;
use arrayvec::ArrayVec;

const WORDS: usize = 6;
const CAPACITY: usize = 64 * WORDS;
const SLICES: usize = 64;

pub type Candidates = ArrayVec<Candidate, CAPACITY>;

/// So few are simply all compared.
const FEW: usize = 12;

/// A bit for each candidate.
type Set = [u64; WORDS];

pub struct Slices {
    /// For each axis and slice, those that start in it or before it, and those that end in it or after it.
    started: [[Set; SLICES]; 3],
    unended: [[Set; SLICES]; 3],
    /// For each candidate and axis, the first and the last slice of its box.
    marks: [[[u8; 2]; 3]; CAPACITY],
}

pub struct Crowd<'a> {
    judge: &'a Judge<'a>,
    candidates: &'a [Candidate],
    /// Where all the real candidates of a class are among these.
    known: Known<'a>,
    /// Whether placed rocks are near.
    by_hand: bool,
    slices: Option<&'a Slices>,
}

impl Slices {
    const EMPTY: Self = Self {
        started: [[[0; WORDS]; SLICES]; 3],
        unended: [[[0; WORDS]; SLICES]; 3],
        marks: [[[0; 2]; 3]; CAPACITY],
    };

    #[inline(always)]
    fn fill<const AXES: usize>(&mut self, level: &Level, candidates: &[Candidate], tile: &Rect) {
        // Adding this leaves the nearest whole number in the lowest bits.
        const WHOLE: f64 = (1u64 << 52) as f64;
        let scale = (SLICES - 1) as f64 / (tile.size() + 1.0);
        for (index, (candidate, mark)) in candidates.iter().zip(&mut self.marks).enumerate() {
            // The extra reach covers the rounding of these few steps.
            let gap = level.population_of(candidate).plan.recipe.gap;
            let (offset, reach) =
                (candidate.position - tile.min, (f64::from(candidate.radius) + gap / 2.0) * 1.01);
            for axis in 0..AXES {
                let slice = |at: f64| {
                    ((at * scale[axis]).clamp(0.0, (SLICES - 1) as f64) + WHOLE).to_bits() as usize % SLICES
                };
                let (first, last) = (slice(offset[axis] - reach), slice(offset[axis] + reach));
                self.started[axis][first][index / 64] |= 1 << (index % 64);
                self.unended[axis][last][index / 64] |= 1 << (index % 64);
                mark[axis] = [first as u8, last as u8];
            }
        }
        let add = |sum: Set, set: &mut Set| {
            *set = std::array::from_fn(|word| sum[word] | set[word]);
            *set
        };
        for axis in 0..AXES {
            self.started[axis].iter_mut().fold([0; WORDS], add);
            self.unended[axis].iter_mut().rfold([0; WORDS], add);
        }
    }

    /// Takes from a set those whose boxes miss a candidate's along an axis.
    #[inline(always)]
    fn narrow(&self, near: &mut Set, index: usize, axis: usize) {
        let [first, last] = self.marks[index][axis].map(|slice| usize::from(slice) % SLICES);
        *near = std::array::from_fn(|word| {
            near[word] & self.started[axis][last][word] & self.unended[axis][first][word]
        });
    }
}

impl<'a> Crowd<'a> {
    #[inline(always)]
    pub fn new(
        judge: &'a Judge<'a>,
        candidates: &'a [Candidate],
        known: Known<'a>,
        by_hand: bool,
        tile: &Rect,
        room: &'a mut Option<Slices>,
    ) -> Self {
        let slices = (candidates.len() > FEW).then(|| {
            let slices = room.insert(Slices::EMPTY);
            match judge.level.is_3d {
                false => slices.fill::<2>(judge.level, candidates, tile),
                true => slices.fill::<3>(judge.level, candidates, tile),
            }
            &*slices
        });
        Self { judge, candidates, known, by_hand, slices }
    }

    /// Whether a candidate is a rock. `is_inner` if all that can beat it are in the crowd.
    #[inline(always)]
    pub fn stands(&self, index: usize, is_inner: bool) -> bool {
        let candidate = &self.candidates[index];
        let mut near: Set = std::array::from_fn(|word| !(u64::from(word == index / 64) << (index % 64)));
        if let Some(slices) = self.slices {
            slices.narrow(&mut near, index, 0);
            slices.narrow(&mut near, index, 1);
            if self.judge.level.is_3d {
                slices.narrow(&mut near, index, 2);
            }
        } else {
            near = std::array::from_fn(
                |word| if word == 0 { near[0] % (1 << self.candidates.len()) } else { 0 },
            );
        }
        !(near.iter().fold(0, |any, word| any | word) != 0 && self.is_beaten(candidate, near)
            || self.by_hand && self.judge.meets_placed(candidate)
            || !is_inner && self.judge.is_beaten(candidate, self.known))
    }

    /// By one of the crowd that is in this set.
    #[inline(never)]
    fn is_beaten(&self, candidate: &Candidate, mut near: Set) -> bool {
        // The larger ones come later, and are the more likely to stand.
        for (word, bits) in near.iter_mut().enumerate().rev() {
            while let Some(bit) = bits.checked_ilog2() {
                *bits ^= 1 << bit;
                self.judge.work.spend(1);
                let index = 64 * word + bit as usize;
                let (rival, stands) = (&self.candidates[index], || self.stands(index, false));
                if rival.beats(candidate, self.judge.gap(rival, candidate))
                    && self.judge.takes_room(rival, stands)
                {
                    return true;
                }
            }
        }
        false
    }
}
