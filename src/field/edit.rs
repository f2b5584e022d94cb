//! What players do to rocks.

use super::Field;
use super::changes::State;
use super::extras::Extras;
use super::geometry::{Sector, position};
use super::rock::{ADDED, EDITED, Id, MOVED, RADII, RESIZED, Rock, TAGGED};
use crate::check;
use crate::error::Result;
use crate::math::random::mix;
use glam::{DVec3, Quat};

impl Field {
    pub fn destroy(&mut self, id: Id) -> Result {
        let (rock, extras) = self.open(id)?;
        // Only an added rock can come back with them.
        let extras = if id.kind() == Id::ADDED { extras } else { Extras::default() };
        self.changes.change(rock, extras, State::Destroyed, false)
    }

    pub fn shift(&mut self, id: Id, to: DVec3, rotation: f32, orientation: Quat) -> Result {
        let (position, rotation) = (position("position", to)?, check::finite("rotation", rotation)?);
        let (rock, extras) = self.open(id)?;
        self.keep(Rock { position, rotation, orientation, flags: rock.flags | MOVED, ..rock }, extras)
    }

    pub fn resize(&mut self, id: Id, radius: f32) -> Result {
        check::range("radius", radius, RADII)?;
        let (rock, extras) = self.open(id)?;
        self.keep(Rock { radius, flags: rock.flags | RESIZED, ..rock }, extras)
    }

    pub fn tag(&mut self, id: Id, tag: u32) -> Result {
        let (rock, extras) = self.open(id)?;
        self.keep(Rock { tag, flags: rock.flags | TAGGED, ..rock }, extras)
    }

    pub fn set_data(&mut self, id: Id, data: &[u8]) -> Result {
        let (rock, mut extras) = self.open(id)?;
        extras.set_data(data)?;
        self.keep(rock, extras)
    }

    /// A rock that has lost its last edit is the level's again.
    pub(super) fn keep(&mut self, rock: Rock, extras: Extras) -> Result {
        let is_changed = extras.mark(rock).flags & (EDITED | ADDED) != 0;
        self.changes.change(rock, extras, if is_changed { State::Present } else { State::Restored }, false)
    }

    pub fn add(&mut self, rock: Rock) -> Result<Id> {
        rock.check(self.level.style_count())?;
        self.insert(self.as_saved(rock), Extras::default())
    }

    /// The id comes from the rock itself, so that players who add rocks apart don't give two the same.
    pub(super) fn insert(&mut self, rock: Rock, extras: Extras) -> Result<Id> {
        let mut rock = extras.mark(Rock { flags: ADDED, ..rock });
        let side = self.level.sector_size;
        let home = Sector::of(rock.position, side);
        self.changes.prepare(home)?;
        // Players keep different blanks and clocks, so the id of a part must depend on neither.
        let is_part = extras.carving.is_some();
        let (mut serial, step) = (rock.digest(0), if is_part { 1 } else { self.changes.journal.clock() });
        let is_taken = |(state, _): (State, &Rock)| !is_part || state != State::Void;
        while self.changes.latest(Id::added(home, side, serial)).is_some_and(is_taken) {
            serial = mix(serial ^ step);
        }
        rock.id = Id::added(home, side, serial);
        self.changes.change(rock, extras, State::Present, true)?;
        Ok(rock.id)
    }

    pub fn restore(&mut self, id: Id) -> Result {
        self.prepare(id)?;
        let latest = self.changes.latest(id).map(|(state, rock)| (state, *rock));
        match (self.original(id)?, latest) {
            (Some(original), _) => {
                self.changes.change(self.as_saved(original), Extras::default(), State::Restored, false)
            }
            (None, Some((State::Present | State::Void, rock)))
                if id.kind() == Id::ADDED && rock.radius > 0.0 =>
            {
                self.keep(rock, self.changes.extras(id).cloned().unwrap_or_default())
            }
            // The level has been edited, and no longer has the rock.
            (None, Some((state, rock))) if id.kind() != Id::ADDED && state != State::Void => {
                self.changes.change(rock, Extras::default(), State::Restored, false)
            }
            _ => self.missing(id),
        }
    }

    /// A record names its rock's style by a key, which outlives edits to the level.
    fn as_saved(&self, rock: Rock) -> Rock {
        Rock { style: self.level.style_key(rock.style), ..rock }
    }

    fn prepare(&mut self, id: Id) -> Result {
        let home = self.changes.sectors.may_be_pending().then(|| self.changes.home(id)).flatten();
        home.map_or(Ok(()), |home| self.changes.prepare(home))
    }

    /// Reads what the folder knows of a rock. If the rock is there, returns it as a record has it.
    pub(super) fn open(&mut self, id: Id) -> Result<(Rock, Extras)> {
        self.prepare(id)?;
        let found = match self.changes.latest(id) {
            Some((State::Present, rock)) => self.changes.extras(id).map(|extras| (*rock, extras.clone())),
            Some((State::Void, _)) | None => {
                self.original(id)?.map(|rock| (self.as_saved(rock), Extras::default()))
            }
            Some(_) => None,
        };
        found.map_or_else(|| self.missing(id), Ok)
    }
}
