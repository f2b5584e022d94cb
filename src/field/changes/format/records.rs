//! A record of version 2. It starts with its size, and ends with any number of parts that have a tag and a size.

use super::super::record::{Origin, Record, State};
use super::Format;
use super::frame::{Reader, Writer};
use crate::asteroid::polygon::MAX_POLYGON_POINTS;
use crate::error::{Result, fail};
use crate::field::extras::Carving;
use crate::field::geometry::Cells;
use crate::field::level::{Marks, blame_file};
use crate::field::rock::{ADDED, EDITED, Id, PLACED, Rock};
use crate::field::table::Key;
use crate::memory::{push, reserved};
use glam::Vec2;
use std::sync::Arc;

/// The tags of the parts.
const MARKS: u8 = 1;
const DEPTH: u8 = 2;
const CARVING: u8 = 3;
const DATA: u8 = 4;

// A record has its size in two bytes.
const _: () = assert!(8 * MAX_POLYGON_POINTS < 60_000);

impl Record {
    /// The tag and the size of each part that it has.
    fn parts(&self) -> impl Iterator<Item = (u8, usize)> {
        let (rock, Self { extras, .. }) = (self.present(), self);
        let carving = rock.and(extras.carving.as_ref());
        let sizes = [
            (MARKS, 20 * usize::from(self.marks != Marks::default())),
            (DEPTH, rock.and_then(Rock::depth_words).map_or(0, |_| 32)),
            (CARVING, carving.map_or(0, |carving| 12 + 8 * carving.outline.len())),
            (DATA, rock.map_or(0, |_| extras.data().len())),
        ];
        sizes.into_iter().filter(|part| part.1 > 0)
    }

    /// Its bytes in a file.
    pub fn size(&self) -> usize {
        43 + 48 * usize::from(self.present().is_some()) + self.parts().map(|part| 3 + part.1).sum::<usize>()
    }
}

impl Writer<'_> {
    pub fn record(&mut self, record: &Record) {
        let Record { rock, extras, marks, .. } = record;
        self.bytes(&(record.size() as u16 - 2).to_le_bytes());
        self.bytes(&[record.state as u8 | (record.origin as u8) << 4]);
        self.words(&record.id().words());
        self.words(&[record.stamp]);
        self.words(&record.home.words());
        record.present().into_iter().for_each(|rock| self.words(&rock.words()));
        for (tag, size) in record.parts() {
            self.bytes(&[tag]);
            self.bytes(&(size as u16).to_le_bytes());
            match (tag, &extras.carving) {
                (MARKS, _) => self.halves([marks.before, marks.own, marks.after, marks.count, marks.looks]),
                (DEPTH, _) => self.words(&rock.depth_words().unwrap_or_default()),
                (CARVING, Some(carving)) => {
                    let points = [carving.texture].into_iter().chain(carving.outline.iter().copied());
                    self.halves([carving.reach.to_bits()]);
                    self.halves(points.flat_map(|point| point.to_array().map(f32::to_bits)));
                }
                _ => self.bytes(extras.data()),
            }
        }
    }

    fn halves(&mut self, halves: impl IntoIterator<Item = u32>) {
        halves.into_iter().for_each(|half| self.bytes(&half.to_le_bytes()));
    }
}

impl Reader<'_> {
    fn sized(&mut self) -> Result<Self> {
        let size = u16::from_le_bytes(self.array()?);
        self.take(size.into())
    }

    pub fn record(&mut self) -> Result<Record> {
        const STATES: [State; 5] =
            [State::Present, State::Destroyed, State::Away, State::Restored, State::Void];
        const ORIGINS: [Origin; 4] = [Origin::Heard, Origin::Changed, Origin::Made, Origin::Inherited];
        let mut body = self.sized()?;
        let ([kind], [high, low], stamp, home) =
            (body.array()?, body.words()?, body.stamp()?, body.sector()?);
        let (Some(&state), Some(&origin)) =
            (STATES.get(usize::from(kind & 15)), ORIGINS.get(usize::from(kind >> 4)))
        else {
            return fail!(BadFile, "its kind is {kind}");
        };
        let mut record = Record { state, origin, ..Record::void(Id { high, low }, home, stamp) };
        if state == State::Present {
            record.rock = Rock::from_words(record.id(), body.words()?);
        }
        while !body.is_empty() {
            let ([tag], mut part) = (body.array()?, body.sized()?);
            match (tag, part.0.len(), state) {
                (MARKS, 20, _) if record.id().kind() == Id::PLACED => {
                    let mut next = || part.half();
                    record.marks = Marks {
                        before: next()?,
                        own: next()?,
                        after: next()?,
                        count: next()?,
                        looks: next()?,
                    };
                }
                (DEPTH, 32, State::Present) => record.rock.set_depth_words(part.words()?),
                (CARVING, _, State::Present) => record.extras.carving = Some(part.carving()?),
                (DATA, _, State::Present) => record.extras.set_data(part.0)?,
                _ => return fail!(BadFile, "it has a part with tag {tag}, which this library doesn't know"),
            }
        }
        record.rock.revision = record.extras.mark(record.rock).revision;
        Ok(record)
    }

    fn point(&mut self) -> Result<Vec2> {
        Ok(Vec2::new(f32::from_bits(self.half()?), f32::from_bits(self.half()?)))
    }

    fn carving(&mut self) -> Result<Arc<Carving>> {
        let (reach, texture) = (f32::from_bits(self.half()?), self.point()?);
        let mut outline = reserved(self.0.len() / 8)?;
        while !self.is_empty() {
            outline.push(self.point()?);
        }
        Carving::new(outline, Some(reach), texture)
    }

    /// Reads records to the end, and says which one is wrong.
    pub fn records(mut self, mut read: impl FnMut(&mut Self) -> Result<Record>) -> Result<Vec<Record>> {
        let mut records = Vec::new();
        while !self.is_empty() {
            let number = records.len();
            let blame = |error| blame_file(error).within(format_args!("record {number} is corrupt: "));
            push(&mut records, read(&mut self).map_err(blame)?)?;
        }
        Ok(records)
    }
}

impl Format {
    pub(super) fn check_record(&self, record: Record) -> Result<Record> {
        let (id, level) = (record.id(), &self.level);
        if record.rock.radius != 0.0 || record.state == State::Present {
            record.rock.check_pose().map_err(|error| error.within("rock"))?;
        }
        let has_home = match id.kind() {
            Id::PLACED => id.high == Id::placed(0).high && Cells::world(level.sector_size).holds(record.home),
            _ => level.may_start_in(id, record.home),
        };
        let flags = match id.kind() {
            Id::PLACED => PLACED,
            Id::ADDED => ADDED,
            _ => 0,
        };
        // A rock that has a record is never taken for one that is as the level has it.
        let has_flags = record.rock.flags & !EDITED == flags
            && record.rock.flags & !PLACED != 0
            && record.rock.flags == record.extras.mark(record.rock).flags;
        let fits_space = match level.is_3d {
            true => record.extras.carving.is_none() && record.rock.orientation.is_normalized(),
            false => record.rock.depth_words().is_none(),
        };
        if !has_home {
            fail!(BadFile, "no rock with id {id} starts in {}", record.home)
        } else if !fits_space {
            fail!(BadFile, "its rock cannot be in a {} field", if level.is_3d { "3D" } else { "2D" })
        } else if !has_flags
            && (record.state == State::Present || record.rock.radius != 0.0 && flags == ADDED)
        {
            fail!(BadFile, "its flags are {}", record.rock.flags)
        } else {
            Ok(record)
        }
    }

    /// Makes checked records fit the level as it is now, and sorts them.
    pub(super) fn fit(&self, records: &mut [Record]) {
        records.iter_mut().for_each(|record| record.fit_to(&self.level));
        records.sort_unstable_by_key(|record| (record.id(), record.stamp));
    }
}
