//! Keeps a stream's things in step with the field's changes.

use super::Stream;
use super::budget::{Budget, LOOK, LOOKUP, REPORT, ROCK, SKIP};
use super::things::{Item, Name, Thing};
use crate::error::Result;
use crate::field::Field;
use crate::field::changes::Subject;
use crate::field::geometry::{Rect, SLACK};
use crate::field::level::Level;
use crate::field::rock::{ADDED, EDITED, Id};
use std::sync::{Arc, Weak};

/// Looking a rock up by its id.
const FIND: i64 = 2 * ROCK;

/// A stream's place in a field's journal.
pub struct Bookmark {
    /// Tells the field from another of the same level. Nothing is read through it.
    field: Weak<Level>,
    /// The number of the first note that is unread.
    pub next: u64,
    /// Holds all the stream's chunks, and touches all its things. A change outside it doesn't matter.
    pub area: Rect,
}

impl Bookmark {
    pub fn new(field: &Field, area: Rect) -> Self {
        Self { field: Arc::downgrade(&field.level), next: field.changes.journal.end(), area }
    }
}

impl Stream {
    fn doubt(&mut self, area: &Rect) {
        self.things.watch.doubt(area);
        self.chunks.watch.doubt(area);
    }

    /// With another field than last time, anything may differ.
    pub(super) fn turn_to(&mut self, field: &Field) {
        if self.bookmark.field.as_ptr() != Arc::as_ptr(&field.level) {
            self.bookmark = Bookmark::new(field, self.bookmark.area);
            self.doubt(&Rect::ALL);
        }
    }

    pub(super) fn read_journal(&mut self, field: &Field, budget: &mut Budget) -> Result {
        let (journal, area) = (&field.changes.journal, self.bookmark.area);
        while self.bookmark.next < journal.end() && !budget.is_spent() {
            budget.spend(SKIP);
            let (bounds, end) = journal.run(self.bookmark.next);
            if !bounds.touches(&area) {
                self.bookmark.next = end;
            } else if journal.note(self.bookmark.next).is_none() {
                self.doubt(&bounds);
                self.bookmark.next = end;
            }
            while self.bookmark.next < end
                && !budget.is_spent()
                && let Some(note) = journal.note(self.bookmark.next)
            {
                budget.spend(2 * SKIP);
                match note.subject {
                    Subject::Rock { id, places, radius, .. } => {
                        let [from, to] = places.map(|place| Rect::around(place, f64::from(radius) + SLACK));
                        if from.touches(&area) || to.touches(&area) {
                            self.read_change(field, id, &to, budget)?;
                        }
                    }
                    Subject::Sectors { area: sectors, radius }
                        if field.changes.surroundings(sectors, radius).touches(&area) =>
                    {
                        let rect = sectors.rect(field.level.sector_size).grown(SLACK);
                        self.things.watch.doubt(&rect);
                        if radius > 0.0 {
                            self.chunks.watch.doubt(&rect.grown(radius.into()));
                        }
                    }
                    Subject::Sectors { .. } => {}
                }
                self.bookmark.next += 1;
            }
        }
        Ok(())
    }

    fn read_change(&mut self, field: &Field, id: Id, to: &Rect, budget: &mut Budget) -> Result {
        budget.spend(LOOKUP);
        let matters = match self.things.watch.get(Name::Rock(id)) {
            Some(item) => item.fresh <= self.bookmark.next,
            None => !self.things.may_forget || !self.sensors.is_far(to),
        };
        if matters {
            budget.spend(FIND);
            self.learn(field, id, field.present(id)?)?;
        }
        Ok(())
    }

    /// Looks up again the rocks that are in doubt.
    pub(super) fn review(&mut self, field: &Field, budget: &mut Budget) -> Result {
        let is_in = |_, item: &Item, area: &Rect| item.rock().is_some_and(|rock| area.holds(rock.position));
        let mut filter = field.changes.filter();
        while let Some(spot) = self.things.watch.next_doubted(budget, is_in) {
            let (Name::Rock(id), item) = self.things.watch.at(spot) else { continue };
            // A rock that the level has needs no search while it has no record.
            let unchanged = match item.thing {
                Thing::Rock(rock) if rock.flags & (EDITED | ADDED) == 0 => filter.apply(rock),
                _ => None,
            };
            budget.spend(if unchanged.is_some() { LOOKUP + LOOK } else { FIND });
            let rock = unchanged.map_or_else(|| field.present(id), |rock| Ok(Some(rock)));
            let is_news = rock
                .and_then(|rock| self.learn(field, id, rock))
                .inspect_err(|_| self.things.watch.doubt_again())?;
            budget.spend(REPORT * i64::from(is_news));
        }
        Ok(())
    }
}
