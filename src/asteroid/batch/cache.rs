//! Outlines kept from frame to frame, in memory that is reserved once.
//!
//! They lie back to back in the order in which they were first drawn. When the cache is full, new ones are not
//! kept; before the next frame, those that the last one didn't draw are squeezed out. So a scene that is too
//! large keeps hitting with the part that fits, where evicting the oldest would miss every time.

use crate::asteroid::Detail;
use crate::error::{Result, fail};
use crate::math::random::mix;
use crate::memory::reserved;
use glam::Vec2;
use hashbrown::HashTable;

#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub seed: u64,
    /// The style's id.
    pub shape: u32,
    pub detail: Detail,
}

impl Key {
    #[inline(always)]
    fn hash(self) -> u64 {
        let kind = u64::from(self.shape) << 2 | self.detail as u64;
        mix(self.seed ^ kind.wrapping_mul(0xd6e8_feb8_6659_fd93))
    }
}

#[derive(Clone, Copy)]
struct Entry {
    seed: u64,
    shape: u32,
    detail: Detail,
    start: u32,
    length: u16,
    /// The last frame that drew it.
    frame: u32,
}

impl Entry {
    #[inline(always)]
    fn key(&self) -> Key {
        Key { seed: self.seed, shape: self.shape, detail: self.detail }
    }

    #[inline(always)]
    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// The smallest outline, with its centre.
const MIN_POINTS: usize = Detail::Coarse.max_points() + 1;

pub struct Cache {
    /// Numbers of entries.
    table: HashTable<u32>,
    entries: Vec<Entry>,
    points: Vec<Vec2>,
    frame: u32,
    /// The points that this frame has drawn.
    live: usize,
    overflowed: bool,
    /// The last frame's own outlines did not all fit.
    pub is_too_small: bool,
}

impl Cache {
    /// Takes at most `bytes`, now and for good.
    pub fn new(bytes: usize) -> Result<Self> {
        // The table takes 5 bytes a bucket and up to 16/7 buckets an entry, and a little besides.
        const ENTRY_BYTES: usize = size_of::<Entry>() + MIN_POINTS * size_of::<Vec2>() + 12;
        let most = bytes.saturating_sub(128) / ENTRY_BYTES;
        let mut table = HashTable::new();
        if table.try_reserve(most, |_| 0).is_err() {
            return fail!(OutOfMemory, "memory ran out");
        }
        let (entries, points) = (reserved(most)?, reserved(most * MIN_POINTS)?);
        Ok(Self { table, entries, points, frame: 0, live: 0, overflowed: false, is_too_small: false })
    }

    /// The share of the room that is taken.
    pub fn load(&self) -> f32 {
        self.points.len() as f32 / self.points.capacity().max(1) as f32
    }

    pub fn begin_frame(&mut self) {
        // Squeezing moves everything, so it waits until it frees enough.
        let frees_enough = self.points.len() - self.live > self.points.len() / 16;
        self.is_too_small = self.overflowed && !frees_enough;
        if self.overflowed && frees_enough {
            let frame = self.frame;
            self.retain(|entry| entry.frame == frame);
        }
        (self.frame, self.live, self.overflowed) = (self.frame.wrapping_add(1), 0, false);
    }

    pub fn remove_shape(&mut self, shape: u32) {
        self.retain(|entry| entry.shape != shape);
        (self.live, self.overflowed) = (0, false);
    }

    fn retain(&mut self, keep: impl Fn(&Entry) -> bool) {
        self.entries.retain(keep);
        self.table.clear();
        let mut end = 0;
        for index in 0..self.entries.len() {
            let entry = &mut self.entries[index];
            self.points.copy_within(entry.range(), end as usize);
            (entry.start, end) = (end, end + u32::from(entry.length));
            self.add_to_table(index);
        }
        self.points.truncate(end as usize);
    }

    fn add_to_table(&mut self, index: usize) {
        let hash = |index: &u32| self.entries[*index as usize].key().hash();
        self.table.insert_unique(hash(&(index as u32)), index as u32, hash);
    }

    /// An entry's points, without counting it as drawn.
    pub fn peek(&self, entry: u32) -> &[Vec2] {
        &self.points[self.entries[entry as usize].range()]
    }

    /// An entry's number, which holds until the next frame.
    #[inline(always)]
    pub fn find(&self, key: Key) -> Option<u32> {
        self.table.find(key.hash(), |&index| self.entries[index as usize].key() == key).copied()
    }

    /// Like `find` for each key, though it may miss a few. A lookup waits for memory three times. Taking each
    /// step for all the keys together lets those waits overlap.
    #[inline(always)]
    pub fn find_many(&self, keys: &[Key], found: &mut [Option<u32>]) {
        // Rocks often come in the order in which they were cached, and then the table isn't needed.
        let mut next = keys.first().and_then(|&key| self.find(key)).unwrap_or(0);
        for (key, found) in keys.iter().zip(&mut *found) {
            *found = match self.entries.get(next as usize) {
                Some(entry) if entry.key() == *key => {
                    next += 1;
                    Some(next - 1)
                }
                _ => self.table.find(key.hash(), |_| true).copied(),
            };
        }
        for (key, found) in keys.iter().zip(&mut *found) {
            *found = found.filter(|&index| self.entries[index as usize].key() == *key);
        }
        let mut touched = 0;
        for &index in found[..keys.len()].iter().flatten() {
            let points = &self.points[self.entries[index as usize].range()];
            let last = points.len() - 1;
            touched ^= [0, 8, 16.min(last), 24.min(last), last]
                .iter()
                .fold(0, |sum, &at| sum ^ points[at].x.to_bits());
        }
        std::hint::black_box(touched);
    }

    #[inline(always)]
    pub fn points(&mut self, index: u32) -> &[Vec2] {
        let entry = &mut self.entries[index as usize];
        self.live += if entry.frame == self.frame { 0 } else { entry.length as usize };
        entry.frame = self.frame;
        &self.points[entry.range()]
    }

    /// Keeps an outline that isn't here yet, if there is room.
    pub fn insert(&mut self, Key { seed, shape, detail }: Key, points: &[Vec2]) {
        if points.len() > self.points.capacity() - self.points.len() {
            self.overflowed = true;
            return;
        }
        let (start, length) = (self.points.len() as u32, points.len() as u16);
        self.entries.push(Entry { seed, shape, detail, start, length, frame: self.frame });
        self.points.extend_from_slice(points);
        self.live += points.len();
        self.add_to_table(self.entries.len() - 1);
    }
}
