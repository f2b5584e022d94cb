//! The ids of rocks. Users store them, so their layout never changes.

use super::geometry::Sector;
use super::table::Key;
use std::fmt;

/// The top four bits are the kind. What follows them:
///
/// | Kind | High word | Low word |
/// | --- | --- | --- |
/// | generated in version 1 | 8 bits of grid, 52 of cell x | 12 bits of slot, 52 of cell y |
/// | placed | 0 | its number among those with no name, from 0 |
/// | placed, with a name | 0 | 2^63, plus a hash of the name |
/// | placed, but deleted from the level | 0 | 2^62, plus its mark |
/// | added | serial, then the x of its first sector | serial, then the y |
///
/// A rock that version 2 generates has the top bit set. Then come 20 bits of grid, 3 of slot, and 104 for the cell:
/// see `FLAT`, `SLAB` and `CUBE`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id {
    pub high: u64,
    pub low: u64,
}

const CELL_BITS: u32 = 52;

/// The most points in a cell of version 2.
pub const SLOTS: u64 = 8;

/// In the low word of a placed rock that has a name.
const NAMED: u64 = 1 << 63;

/// The bits of each coordinate of a cell in version 2. In 3D the world has more cells than any id could number, so
/// the coordinates wrap around, and a population's regions must not reach that far. A cell whose z fits a slab has
/// more bits for x and y. Any other is marked by `IN_CUBE`.
const FLAT: [u32; 3] = [CELL_BITS, CELL_BITS, 0];
const SLAB: [u32; 3] = [40, 40, 23];
const CUBE: [u32; 3] = [35, 35, 33];
const IN_CUBE: u128 = 1 << 103;

#[inline]
fn is_in_slab(z: i64) -> bool {
    signed(z as u64, SLAB[2]) == z
}

/// The lowest bits of a word, with their sign.
#[inline]
fn signed(word: u64, bits: u32) -> i64 {
    (word << (64 - bits)) as i64 >> (64 - bits)
}

#[inline(always)]
fn joined(cell: [i64; 3], bits: [u32; 3]) -> u128 {
    (0..3).fold(0, |all, axis| all << bits[axis] | u128::from(cell[axis] as u64 & ((1 << bits[axis]) - 1)))
}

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
        [self.high, self.low].map(|word| signed(word, bits))
    }

    #[inline]
    pub fn of_version1(grid: u8, cell: [i64; 2], slot: u64) -> Self {
        Self::pack(Self::GENERATED, [grid.into(), slot], cell, CELL_BITS)
    }

    #[inline]
    pub fn of_version2(grid: u32, cell: [i64; 3], slot: u64, is_3d: bool) -> Self {
        let cell = match is_3d {
            false => joined(cell, FLAT),
            true if is_in_slab(cell[2]) => joined(cell, SLAB),
            true => joined(cell, CUBE) | IN_CUBE,
        };
        Self { high: 1 << 63 | u64::from(grid) << 43 | slot << 40 | (cell >> 64) as u64, low: cell as u64 }
    }

    /// Whether the cells from the first to the last all have different ids in 3D, which their middle tells apart.
    pub fn tells_apart([first, last]: [[i64; 3]; 2]) -> bool {
        let bits = if is_in_slab(first[2]) && is_in_slab(last[2]) { [SLAB[0], SLAB[1], 62] } else { CUBE };
        (0..3).all(|axis| last[axis] - first[axis] < (1 << bits[axis]) - 4)
    }

    pub fn named(hash: u64) -> Self {
        Self { high: Self::PLACED << 60, low: hash | NAMED }
    }

    pub fn is_named(self) -> bool {
        self == Self::named(self.low)
    }

    pub fn placed(number: usize) -> Self {
        Self { high: Self::PLACED << 60, low: number as u64 }
    }

    /// The serial gets the bits that sectors of this side leave over: 28 or more.
    pub fn added(home: Sector, side: f64, serial: u64) -> Self {
        Self::pack(Self::ADDED, [serial >> 32, serial], home.0, sector_bits(side))
    }

    #[inline]
    pub fn kind(self) -> u64 {
        if self.is_of_version2() { Self::GENERATED } else { self.high >> 60 }
    }

    #[inline]
    pub fn is_of_version2(self) -> bool {
        self.high >> 63 == 1
    }

    #[inline]
    pub fn grid(self) -> u32 {
        if self.is_of_version2() {
            (self.high << 1 >> 44) as u32
        } else {
            u32::from((self.high >> CELL_BITS) as u8)
        }
    }

    #[inline]
    pub fn slot(self) -> u64 {
        if self.is_of_version2() { (self.high >> 40) % SLOTS } else { self.low >> CELL_BITS }
    }

    #[inline]
    fn whole(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    #[inline]
    pub fn flat_cell(self) -> [i64; 3] {
        let x = if self.is_of_version2() { (self.whole() >> CELL_BITS) as u64 } else { self.high };
        [signed(x, CELL_BITS), signed(self.low, CELL_BITS), 0]
    }

    /// Of the cells that have this id in 3D, the nearest to another.
    #[inline]
    pub fn deep_cell(self, [x, y, z]: [i64; 3]) -> [i64; 3] {
        let (bits, near) = if self.whole() & IN_CUBE == 0 { (SLAB, [x, y, 0]) } else { (CUBE, [x, y, z]) };
        let part = |axis: usize, shift: u32| ((self.whole() >> shift) as u64).wrapping_sub(near[axis] as u64);
        [(0, bits[1] + bits[2]), (1, bits[2]), (2, 0)]
            .map(|(axis, shift)| near[axis] + signed(part(axis, shift), bits[axis]))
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
