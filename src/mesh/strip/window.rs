//! The stretch of a line that lies just ahead, thinned to the sections that give it its shape.

use super::{Axes, Corner, MAX_PROFILE_POINTS, Section};
use arrayvec::ArrayVec;
use std::ops::{Index, IndexMut};

/// A loop is found if it takes up to half of these on each side of its start.
pub const CAPACITY: usize = 128;

#[derive(Clone, Copy)]
pub struct Entry {
    pub axes: Axes,
    pub distance: f64,
    /// Twice its station's number, and one more if it leaves a joint.
    pub number: i64,
    /// The corner between this entry and the next.
    pub corner: Option<Corner>,
    /// A bit for each rail whose piece from here to the next entry is inside a loop.
    cut: [u64; MAX_PROFILE_POINTS / 64],
}

impl Entry {
    pub fn is_cut(&self, rail: usize) -> bool {
        self.cut[rail / 64] >> (rail % 64) & 1 != 0
    }

    pub fn cut(&mut self, rail: usize) {
        self.cut[rail / 64] |= 1 << (rail % 64);
    }
}

#[derive(Default)]
pub struct Window {
    entries: ArrayVec<Entry, CAPACITY>,
    front: usize,
    count: usize,
    /// The last section that must stay, and the one after it, which a later one may replace.
    kept: Section,
    loose: Option<Section>,
}

impl Window {
    pub fn len(&self) -> usize {
        self.count
    }

    pub fn pop(&mut self) {
        (self.front, self.count) = ((self.front + 1) % CAPACITY, self.count - 1);
    }

    /// `radius` is the profile's. There must be room.
    pub fn push(
        &mut self,
        section: &Section,
        number: i64,
        corner: Option<Corner>,
        must_stay: bool,
        radius: f64,
    ) {
        if let Some(loose) = self.loose {
            if self.is_straight_to(&loose, radius) && self.is_straight_to(section, radius) {
                self.count -= 1;
            } else {
                self.kept = loose;
            }
        }
        let entry = Entry { axes: section.axes(), distance: section.distance, number, corner, cut: [0; _] };
        match self.entries.get_mut((self.front + self.count) % CAPACITY) {
            Some(slot) => *slot = entry,
            None => self.entries.push(entry),
        }
        self.count += 1;
        self.loose = (!must_stay).then_some(*section);
        if must_stay {
            self.kept = *section;
        }
    }

    /// Whether the rails turn by under 5° on the way there, and sag by under a 400th of their reach.
    fn is_straight_to(&self, section: &Section, radius: f64) -> bool {
        let kept = &self.kept;
        let turn = kept.tangent.distance(section.tangent).max(kept.normal.distance(section.normal));
        turn < 0.087
            && turn * (section.distance - kept.distance) <= 0.02 * radius * section.width
            && (kept.shift, kept.stretch) == (section.shift, section.stretch)
            && (kept.flare - section.flare).abs() < 1e-3
    }
}

impl Index<usize> for Window {
    type Output = Entry;

    #[inline]
    fn index(&self, index: usize) -> &Entry {
        &self.entries[(self.front + index) % CAPACITY]
    }
}

impl IndexMut<usize> for Window {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Entry {
        &mut self.entries[(self.front + index) % CAPACITY]
    }
}
