//! What players do to rocks.

use super::Field;
use super::changes::State;
use super::geometry::{Sector, position};
use super::rock::{ADDED, Id, MOVED, RADII, RESIZED, Rock, digest};
use crate::check;
use crate::error::Result;
use crate::math::random::mix;
use glam::DVec3;

impl Field {
    pub fn destroy(&mut self, id: Id) -> Result {
        let rock = self.open(id)?;
        self.changes.change(rock, State::Destroyed, false)
    }

    pub fn shift(&mut self, id: Id, to: DVec3, rotation: f32) -> Result {
        let (position, rotation) = (position("position", to)?, check::finite("rotation", rotation)?);
        let rock = self.open(id)?;
        self.changes.change(
            Rock { position, rotation, flags: rock.flags | MOVED, ..rock },
            State::Present,
            false,
        )
    }

    pub fn resize(&mut self, id: Id, radius: f32) -> Result {
        check::range("radius", radius, RADII)?;
        let rock = self.open(id)?;
        self.changes.change(Rock { radius, flags: rock.flags | RESIZED, ..rock }, State::Present, false)
    }

    /// The id comes from the rock itself, so that players who add rocks apart don't give two the same.
    pub fn add(&mut self, mut rock: Rock) -> Result<Id> {
        rock.check(self.level.style_count())?;
        rock.flags = ADDED;
        let side = self.level.sector_size;
        let home = Sector::of(rock.position, side);
        self.changes.prepare(home)?;
        let mut serial = digest(0, &rock.words());
        while self.changes.latest(Id::added(home, side, serial)).is_some() {
            serial = mix(serial ^ self.changes.journal.clock());
        }
        rock.id = Id::added(home, side, serial);
        self.changes.change(rock, State::Present, true)?;
        Ok(rock.id)
    }

    pub fn restore(&mut self, id: Id) -> Result {
        self.prepare(id)?;
        let latest = self.changes.latest(id).map(|(state, rock)| (state, *rock));
        match (self.original(id)?, latest) {
            (Some(original), _) => self.changes.change(original, State::Restored, false),
            (None, Some((State::Present | State::Void, rock)))
                if id.kind() == Id::ADDED && rock.radius > 0.0 =>
            {
                self.changes.change(rock, State::Present, false)
            }
            // The level has been edited, and no longer has the rock.
            (None, Some((state, rock))) if id.kind() != Id::ADDED && state != State::Void => {
                self.changes.change(rock, State::Restored, false)
            }
            _ => self.missing(id),
        }
    }

    fn prepare(&mut self, id: Id) -> Result {
        let home = self.changes.sectors.may_be_pending().then(|| self.changes.home(id)).flatten();
        home.map_or(Ok(()), |home| self.changes.prepare(home))
    }

    /// Reads what the folder knows of a rock, and returns it if it is there.
    fn open(&mut self, id: Id) -> Result<Rock> {
        self.prepare(id)?;
        let rock = match self.changes.latest(id) {
            Some((State::Present, rock)) => Some(*rock),
            Some((State::Void, _)) | None => self.original(id)?,
            Some(_) => None,
        };
        rock.map_or_else(|| self.missing(id), Ok)
    }
}
