//! The ids of rocks. Users store them, so their layout never changes.

use super::geometry::Sector;
use super::table::Key;
use std::fmt;

/// The top four bits are the kind. What follows them:
///
/// | Kind | High word | Low word |
/// | --- | --- | --- |
/// | generated | 8 bits of grid, 52 of cell x | 12 bits of slot, 52 of cell y |
/// | placed | 0 | its number in the level, from 0 |
/// | placed, but deleted from the level | 0 | 2^62, plus its mark |
/// | added | serial, then the x of its first sector | serial, then the y |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub high: u64,
    pub low: u64,
}

const CELL_BITS: u32 = 52;

impl Id {
    pub const GENERATED: u64 = 1;
    pub const PLACED: u64 = 2;
    pub const ADDED: u64 = 3;

    /// Each word has a coordinate in its lowest `bits`, and its head above that.
    #[inline]
    fn pack(kind: u64, heads: [u64; 2], cell: [i64; 2], bits: u32) -> Self {
        let word = |axis: usize| heads[axis] << bits | cell[axis] as u64 & ((1 << bits) - 1);
        Self { high: kind << 60 | word(0) & (u64::MAX >> 4), low: word(1) }
    }

    fn coordinates(self, bits: u32) -> [i64; 2] {
        [self.high, self.low].map(|word| (word << (64 - bits)) as i64 >> (64 - bits))
    }

    #[inline]
    pub fn generated(grid: u8, cell: [i64; 2], slot: u64) -> Self {
        Self::pack(Self::GENERATED, [grid.into(), slot], cell, CELL_BITS)
    }

    pub fn placed(number: usize) -> Self {
        Self { high: Self::PLACED << 60, low: number as u64 }
    }

    /// The serial gets the bits that sectors of this side leave over: 28 or more.
    pub fn added(home: Sector, side: f64, serial: u64) -> Self {
        Self::pack(Self::ADDED, [serial >> 32, serial], home.0, sector_bits(side))
    }

    pub fn kind(self) -> u64 {
        self.high >> 60
    }

    pub fn cell(self) -> [i64; 2] {
        self.coordinates(CELL_BITS)
    }

    pub fn grid_and_slot(self) -> (u8, u64) {
        ((self.high >> CELL_BITS) as u8, self.low >> CELL_BITS)
    }

    pub fn added_in(self, side: f64) -> Sector {
        Sector(self.coordinates(sector_bits(side)))
    }
}

impl Key for Id {
    fn words(&self) -> [u64; 2] {
        [self.high, self.low]
    }
}

fn sector_bits(side: f64) -> u32 {
    Sector::last(side).ilog2() + 2
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}{:016x}", self.high, self.low)
    }
}
