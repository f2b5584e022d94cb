//! What is kept of one changed rock, and the sums over those of a sector.

use crate::field::extras::Extras;
use crate::field::geometry::Sector;
use crate::field::level::{Level, Marks};
use crate::field::rock::{Id, MOVED, RESIZED, Rock, TAGGED, digest};

/// A stamp is a reading of a field's clock, which counts changes. It stops here.
pub const MAX_STAMP: u64 = 1 << 63;

/// Files hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// Edited or added.
    Present = 0,
    Destroyed = 1,
    /// It has left the sector that it was last known in, and no word of its new place has come.
    Away = 2,
    /// Made as the level has it again, by a field whose server may still have a change.
    Restored = 3,
    /// There is no change. Only memory and messages hold such a record.
    Void = 4,
}

/// Files hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The game received it.
    Heard = 0,
    /// The game changed the rock.
    Changed = 1,
    /// The game added the rock, and no server has told of it.
    Made = 2,
    /// It was in a file of version 1. A client's cache of that file cannot tell it from the player's own change, and
    /// only a later record takes its place there. So the rock keeps a record, even a blank one.
    Inherited = 3,
}

#[derive(Clone)]
pub struct Record {
    /// Unless it is present, only the id is sure. A radius of 0 says that the rest is not known. Its style is the
    /// level's key for it.
    pub rock: Rock,
    pub extras: Extras,
    /// The sector in which the rock started.
    pub home: Sector,
    /// When it was changed.
    pub stamp: u64,
    pub state: State,
    pub origin: Origin,
    pub marks: Marks,
}

impl Record {
    pub fn void(id: Id, home: Sector, stamp: u64) -> Self {
        let rock = Rock { id, ..Rock::default() };
        let (extras, marks) = Default::default();
        Self { rock, extras, home, stamp, state: State::Void, origin: Origin::Heard, marks }
    }

    pub fn id(&self) -> Id {
        self.rock.id
    }

    pub fn is_own(&self) -> bool {
        self.origin != Origin::Heard
    }

    pub fn present(&self) -> Option<&Rock> {
        (self.state == State::Present).then_some(&self.rock)
    }

    /// Whether the field would be the same without it.
    #[inline]
    pub fn is_blank(&self) -> bool {
        match self.state {
            State::Present | State::Away => false,
            State::Destroyed => self.id().kind() == Id::ADDED,
            State::Restored | State::Void => true,
        }
    }

    /// Whether a file keeps it. In a cache, a blank may hide the server's change.
    pub fn is_filed(&self, in_cache: bool) -> bool {
        if in_cache || self.origin == Origin::Inherited {
            self.state != State::Void
        } else {
            !self.is_blank()
        }
    }

    /// The record stands in the files of these two: its home, and the sector that the rock is in.
    pub fn sectors(&self, side: f64) -> [Sector; 2] {
        [self.home, self.present().map_or(self.home, |rock| Sector::of(rock.position, side))]
    }

    /// Of what the record does to the field. It is 0 for a blank, and else odd and below 2^63.
    pub fn hash(&self) -> u64 {
        if self.is_blank() {
            return 0;
        }
        let hash = digest(self.state as u64, &[self.id().high, self.id().low]);
        (self.present().map_or(hash, |rock| rock.digest(hash)) >> 1) | 1
    }

    /// Whether an edit to the level has moved its placed rock to another sector.
    pub fn is_displaced(&self, level: &Level) -> bool {
        self.id().kind() == Id::PLACED && level.home(self.id()).is_some_and(|home| home != self.home)
    }

    /// A placed rock gets its present id, and takes from the level all that the game has not changed.
    pub fn fit_to(&mut self, level: &Level) {
        if self.id().kind() != Id::PLACED {
            return;
        }
        // A record of version 1 has no marks, but it has its rock.
        if self.marks == Marks::default() && self.rock.radius > 0.0 && self.rock.flags & MOVED == 0 {
            self.marks = level.placed.marks_of(&self.rock);
        }
        let id = level.placed.follow(self.id(), self.marks);
        (self.rock.id, self.marks) = (id, level.placed.marks(id).unwrap_or(self.marks));
        if let Some(original) = level.placed.get(id).filter(|_| self.state == State::Present) {
            let source = |flag: u32| if self.rock.flags & flag != 0 { self.rock } else { original };
            let Rock { position, rotation, orientation, .. } = source(MOVED);
            let (radius, tag, style) =
                (source(RESIZED).radius, source(TAGGED).tag, level.style_key(original.style));
            let Rock { flags, revision, .. } = self.rock;
            self.rock =
                Rock { position, rotation, orientation, radius, tag, style, flags, revision, ..original };
        }
    }
}

/// What a manifest says of a sector.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Summary {
    pub stamp: u64,
    /// The sum of the records' hashes.
    pub checksum: u64,
    /// No changed rock in the sector has a larger radius.
    pub reach: f32,
    /// The hash of the placed rocks that its records were fitted to. 0 if it has none of them, and 1 if unknown.
    pub placed: u32,
}

impl Summary {
    /// Whether it may hold the change of a placed rock that the level now has elsewhere.
    pub fn is_outdated(&self, level: &Level) -> bool {
        self.placed != 0 && self.placed != level.placed.hash
    }
}

/// Sums over the records of a sector, without the blanks.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u32,
    /// What they take in a file.
    pub bytes: u64,
    pub checksum: u64,
    /// It doesn't shrink while any record is left.
    pub reach: f32,
    placed: u32,
    displaced: u32,
}

impl Tally {
    /// `sign` is 1 to add a record, or -1 to take it away.
    pub fn add(&mut self, sign: i32, record: &Record, sector: Sector, level: &Level) {
        if record.is_blank() {
            return;
        }
        let step =
            |count: &mut u32, applies: bool| *count = count.wrapping_add_signed(sign * i32::from(applies));
        step(&mut self.count, true);
        step(&mut self.placed, record.id().kind() == Id::PLACED);
        step(&mut self.displaced, record.is_displaced(level));
        self.bytes = self.bytes.wrapping_add_signed(i64::from(sign) * record.size() as i64);
        self.checksum = self.checksum.wrapping_add(record.hash().wrapping_mul(i64::from(sign) as u64));
        if self.count == 0 {
            self.reach = 0.0;
        } else if let Some(rock) =
            record.present().filter(|it| Sector::of(it.position, level.sector_size) == sector)
        {
            self.reach = self.reach.max(rock.radius);
        }
    }

    pub fn of<'a>(records: impl IntoIterator<Item = &'a Record>, sector: Sector, level: &Level) -> Self {
        let mut tally = Self::default();
        records.into_iter().for_each(|record| tally.add(1, record, sector, level));
        tally
    }

    pub fn summary(&self, stamp: u64, level: &Level) -> Summary {
        let placed = if self.displaced > 0 { 1 } else { level.placed.hash * self.placed.min(1) };
        Summary { stamp, checksum: self.checksum, reach: self.reach, placed }
    }
}
