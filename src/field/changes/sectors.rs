//! Which sectors' changes are in memory, and what is known of the others.

use super::record::Summary;
use crate::error::Result;
use crate::field::geometry::{Cells, OVERHANG, Rect, SLACK, Sector};
use crate::field::index::{Index, Located};
use crate::field::rock::digest;
use crate::field::table::{Key, Shards};
use crate::memory::collect;
use glam::DVec3;
use std::cell::Cell;

/// How far a client has followed a server.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub time: u64,
    /// A hash of the rest, and of the server's history.
    pub check: u64,
    pub area: Cells,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Known {
    pub has_arrived: bool,
    /// Memory holds all that the sector had elsewhere at this stamp.
    pub heard: u64,
}

impl Known {
    /// Whether memory has a copy of the sector, even a stale one.
    pub fn is_loaded(self) -> bool {
        self != Self::default()
    }
}

/// Where a sector has changes outside memory.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Listing {
    /// Its file in the cache folder.
    pub file: Option<Summary>,
    /// That file is not in memory.
    pub is_unread: bool,
    /// What it holds is wrong.
    pub is_bad: bool,
    /// How often in a row it could not be read.
    pub failures: u32,
    /// Its line in the manifest that the game received.
    pub server: Option<Summary>,
    /// What it had when it was released, if it has no file.
    pub released: Option<Summary>,
}

impl Listing {
    /// The latest first.
    pub fn summaries(&self) -> impl Iterator<Item = Summary> + use<> {
        [self.released, self.server, self.file].into_iter().flatten()
    }
}

/// A pending sector that is listed.
#[derive(Clone, Copy, PartialEq)]
struct Missing {
    sector: Sector,
    /// Holds its changed rocks.
    bounds: Rect,
}

impl Located for Missing {
    fn centre(&self) -> DVec3 {
        self.bounds.centre()
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn size(&self) -> f32 {
        0.0
    }

    fn name(&self) -> u64 {
        digest(0, &self.sector.words())
    }
}

pub struct Sectors {
    side: f64,
    is_remote: bool,
    /// Only where it is not what the listing implies.
    known: Shards<Sector, Known>,
    listed: Shards<Sector, Listing>,
    missing: Index<Missing>,
    /// At this stamp, the sectors that are not listed had no changes elsewhere.
    floor: Option<u64>,
    /// Every change in its area has been received, up to its time.
    followed: Option<Cursor>,
}

impl Sectors {
    pub fn new(side: f64, is_remote: bool) -> Result<Self> {
        let (known, listed, missing) = (Shards::new()?, Shards::new()?, Index::new());
        Ok(Self { side, is_remote, known, listed, missing, floor: None, followed: None })
    }

    /// Whether any sector may have changes, listed or not.
    pub fn is_blind(&self) -> bool {
        self.is_remote && self.floor.is_none()
    }

    #[inline]
    pub fn may_be_pending(&self) -> bool {
        self.is_blind() || self.listed.len() > 0
    }

    pub fn followed(&self) -> Option<Cursor> {
        self.followed
    }

    pub fn is_followed(&self, sector: Sector) -> bool {
        self.followed.is_some_and(|cursor| cursor.area.holds(sector))
    }

    fn implied(&self, is_listed: bool) -> Known {
        match is_listed || self.is_blind() {
            true => Known::default(),
            false => Known { has_arrived: true, heard: self.floor.unwrap_or(0) },
        }
    }

    pub fn known(&self, sector: Sector) -> Known {
        let known = self.known.get(sector).copied();
        let known = known.unwrap_or_else(|| self.implied(self.listed.get(sector).is_some()));
        let followed =
            self.followed.filter(|cursor| cursor.area.holds(sector)).map_or(0, |cursor| cursor.time);
        Known { heard: known.heard.max(followed), ..known }
    }

    #[inline]
    pub fn is_pending(&self, sector: Sector) -> bool {
        self.may_be_pending() && !self.known(sector).has_arrived
    }

    pub fn heard(&self, sector: Sector) -> u64 {
        self.known(sector).heard
    }

    pub fn listing(&self, sector: Sector) -> Listing {
        self.listed.get(sector).copied().unwrap_or_default()
    }

    /// How far the changed rocks that are listed for a sector reach beyond it.
    pub fn reach(&self, sector: Sector) -> f64 {
        self.listing(sector).summaries().map(|it| it.reach).fold(0.0, f32::max).into()
    }

    pub fn listed(&self) -> impl Iterator<Item = (Sector, &Listing)> {
        self.listed.iter()
    }

    /// Those of which more is known than their listing implies.
    pub fn noted(&self) -> impl Iterator<Item = Sector> {
        self.known.keys()
    }

    fn as_missing(&self, sector: Sector, known: Known, listing: &Listing) -> Option<Missing> {
        let reach = listing.summaries().map(|it| it.reach).reduce(f32::max).filter(|_| !known.has_arrived)?;
        Some(Missing { sector, bounds: sector.rect(self.side).grown(f64::from(reach) + SLACK) })
    }

    /// Nothing changes if this fails.
    pub fn set(&mut self, sector: Sector, known: Known, listing: Listing) -> Result {
        let before = self.as_missing(sector, self.known(sector), &self.listing(sector));
        let (after, is_listed) =
            (self.as_missing(sector, known, &listing), listing.summaries().next().is_some());
        self.known.reserve(sector)?;
        if is_listed {
            self.listed.reserve(sector)?;
        }
        if before != after {
            self.missing.reserve()?;
            after.into_iter().for_each(|it| self.missing.insert(it));
            before.iter().for_each(|it| self.missing.remove(it));
        }
        self.known.set(sector, Some(known).filter(|&known| known != self.implied(is_listed)))?;
        self.listed.set(sector, is_listed.then_some(listing))
    }

    /// Makes a sector what its listing implies.
    pub fn forget(&mut self, sector: Sector, listing: Listing) -> Result {
        self.set(sector, self.implied(listing.summaries().next().is_some()), listing)
    }

    pub fn raise_floor(&mut self, stamp: u64) {
        self.floor = self.floor.max(Some(stamp));
    }

    /// What the last cursor said of the sectors that are left behind is kept.
    pub fn follow(&mut self, cursor: Cursor) -> Result {
        if let Some(old) = self.followed.filter(|old| old.area != cursor.area) {
            let left = match old.area {
                Cells::ALL => collect(self.noted())?,
                area => collect(area.iter().map(Sector).filter(|&sector| !cursor.area.holds(sector)))?,
            };
            left.into_iter()
                .try_for_each(|sector| self.set(sector, self.known(sector), self.listing(sector)))?;
            if old.area == Cells::ALL {
                self.raise_floor(old.time);
            }
        }
        self.followed = Some(cursor);
        Ok(())
    }

    pub fn forget_stamps_beyond(&mut self, time: u64) {
        self.known.values_mut().filter(|known| known.heard > time).for_each(|known| known.heard = 0);
        self.floor = self.floor.map(|floor| if floor > time { 0 } else { floor });
        self.followed = self.followed.filter(|cursor| cursor.time <= time);
    }

    /// Gives the pending sectors whose changed rocks may be in a part of `area` that is wanted, until `out` returns
    /// false. A sector may come twice.
    pub fn each_pending(
        &self,
        area: &Rect,
        wants: &dyn Fn(&Rect) -> bool,
        out: &mut dyn FnMut(Sector) -> bool,
    ) {
        let goes_on = Cell::new(true);
        let wants = |part: &Rect| goes_on.get() && part.touches(area) && wants(part);
        self.each_missing(&wants, &mut |sector| goes_on.set(out(sector)));
        let reach = OVERHANG * self.side + SLACK;
        if self.is_blind()
            && let Some(cells) = area.grown(reach).cells(self.side).overlap(&Cells::world(self.side))
        {
            self.bisect(cells, &|part| wants(&part.grown(reach)), &mut |sector| goes_on.set(out(sector)));
        }
    }

    /// The same, but only those that are listed.
    pub fn each_missing(&self, wants: &dyn Fn(&Rect) -> bool, out: &mut dyn FnMut(Sector)) {
        self.missing.visit(0.0, &|part| wants(part).then_some(0.0), &mut |missing| {
            if wants(&missing.bounds) {
                out(missing.sector);
            }
        });
    }

    fn bisect(&self, cells: Cells, wants: &dyn Fn(&Rect) -> bool, out: &mut dyn FnMut(Sector)) {
        match wants(&cells.rect(self.side)).then(|| cells.halves()) {
            Some(Some(halves)) => halves.into_iter().for_each(|half| self.bisect(half, wants, out)),
            Some(None) if self.is_pending(Sector(cells.first)) => out(Sector(cells.first)),
            _ => {}
        }
    }

    /// One that is in the area, or has a large rock that may reach into it.
    pub fn first_pending(&self, area: Cells) -> Option<Sector> {
        let mut found = None;
        self.each_pending(&area.rect(self.side), &|_| true, &mut |sector| {
            found = Some(sector).filter(|&it| area.holds(it) || self.reach(it) > OVERHANG * self.side);
            found.is_none()
        });
        found
    }
}
