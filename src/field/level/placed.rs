//! The rocks that a level places by hand, and how a saved change finds its rock after the level was edited.
//!
//! A named rock's id comes from its name, and needs no help. Any other's is its number, which shifts when an earlier rock is inserted or deleted. So a saved change also
//! holds marks of where its rock and the two beside it in the list are, and of what its rock is like. Users store
//! those, so their hashes never change.

use crate::error::Result;
use crate::field::geometry::{OVERHANG, Rect};
use crate::field::rock::{Id, Rock, digest};
use crate::field::tree::{Bound, Tree};
use crate::memory::collect;
use std::cell::Cell;

/// In the id of a rock that was deleted from the level.
const DELETED: u64 = 1 << 62;

/// All zeros if they are not known.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Marks {
    pub before: u32,
    pub own: u32,
    pub after: u32,
    /// How many rocks the level placed.
    pub count: u32,
    /// Bits of `NAME`, `SIZE` and `UNIQUE`.
    pub looks: u32,
}

/// A hash of the tag and the seed, or 0 if the level gives neither.
const NAME: u32 = 0xffff_0000;
/// A hash of the radius.
const SIZE: u32 = 0xfffe;
/// No other rock of the level has the same name and size.
const UNIQUE: u32 = 1;

pub struct Placed {
    /// In the order of their ids, so those with names come last.
    rocks: Vec<Rock>,
    unnamed: usize,
    tree: Tree,
    /// The rocks that reach far beyond their sectors, and their tree.
    large: (Vec<Rock>, Tree),
    /// Each rock's mark and number, sorted.
    by_mark: Vec<(u32, u32)>,
    /// The same for their names and sizes.
    by_looks: Vec<(u32, u32)>,
    level_seed: u64,
    /// Of all the rocks. It is 2 or more.
    pub hash: u32,
}

fn tree_of(rocks: &[Rock]) -> Result<Tree> {
    let mut tree = Tree::default();
    tree.set(rocks.iter().map(|rock| Bound::solid(rock.bounds()))).map(|()| tree)
}

pub(super) fn hash_of(rocks: &[Rock]) -> u64 {
    rocks.iter().fold(0, |hash, rock| rock.digest(if rock.id.is_named() { hash ^ rock.id.low } else { hash }))
}

fn mark(rock: &Rock) -> u32 {
    let parts = rock.position.to_array().map(f64::to_bits);
    digest(0, &parts[..if rock.position.z == 0.0 { 2 } else { 3 }]) as u32
}

/// For a rock to which the level gives none.
pub(super) fn default_seed(level_seed: u64, id: Id) -> u64 {
    digest(0, &[level_seed, id.high, id.low])
}

fn looks(rock: &Rock, level_seed: u64) -> u32 {
    let seed = if rock.seed == default_seed(level_seed, rock.id) { 0 } else { rock.seed };
    let name =
        if (rock.tag, seed) == (0, 0) { 0 } else { digest(0, &[rock.tag.into(), seed]) as u32 | 1 << 16 };
    name & NAME | digest(0, &[rock.radius.to_bits().into()]) as u32 & SIZE
}

impl Placed {
    pub(super) fn new(mut rocks: Vec<Rock>, level_seed: u64, sector_size: f64) -> Result<Self> {
        rocks.sort_unstable_by_key(|rock| rock.id);
        let unnamed = rocks.partition_point(|rock| !rock.id.is_named());
        let large =
            collect(rocks.iter().filter(|it| f64::from(it.radius) > OVERHANG * sector_size).copied())?;
        let (tree, of_large) = (tree_of(&rocks)?, tree_of(&large)?);
        let mut by_mark = collect(rocks[..unnamed].iter().map(mark).zip(0..))?;
        by_mark.sort_unstable();
        let mut by_looks = collect(rocks[..unnamed].iter().map(|rock| looks(rock, level_seed)).zip(0..))?;
        by_looks.sort_unstable();
        let hash = hash_of(&rocks) as u32 | 2;
        Ok(Self { rocks, unnamed, tree, large: (large, of_large), by_mark, by_looks, level_seed, hash })
    }

    pub fn get(&self, id: Id) -> Option<Rock> {
        let at = match id.is_named() {
            true => self.rocks.partition_point(|rock| rock.id < id),
            false => usize::try_from(id.low).ok()?,
        };
        self.rocks.get(at).copied().filter(|rock| rock.id == id)
    }

    pub fn all(&self) -> &[Rock] {
        &self.rocks
    }

    /// At least those whose boxes are wanted.
    pub fn each(&self, wants: &dyn Fn(&Rect) -> bool, out: &mut dyn FnMut(&Rock)) {
        self.tree.visit(|bound| wants(&bound.rect), |index| out(&self.rocks[index]));
    }

    /// The same, but only those that reach far beyond their sectors.
    pub fn each_large(&self, wants: &dyn Fn(&Rect) -> bool, out: &mut dyn FnMut(&Rock)) {
        let (rocks, tree) = &self.large;
        tree.visit(|bound| wants(&bound.rect), |index| out(&rocks[index]));
    }

    /// Like [`Tree::resume`].
    pub fn resume(&self, start: usize, area: &Rect, out: &mut dyn FnMut(&Rock) -> bool) -> Option<usize> {
        self.tree.resume(start, area, &mut |index| out(&self.rocks[index]))
    }

    pub fn has_any_near(&self, area: &Rect) -> bool {
        let found = Cell::new(false);
        self.each(&|bounds| !found.get() && bounds.touches(area), &mut |rock| {
            found.set(found.get() || rock.bounds().touches(area));
        });
        found.get()
    }

    pub fn marks(&self, id: Id) -> Option<Marks> {
        let (rock, number) = (self.get(id).filter(|_| !id.is_named())?, id.low as usize);
        let [before, after] =
            [number.wrapping_sub(1), number + 1].map(|at| self.rocks[..self.unnamed].get(at).map_or(0, mark));
        let own = self.marks_of(&rock);
        let looks = own.looks | if self.only(own.looks).is_some() { UNIQUE } else { 0 };
        Some(Marks { before, after, count: self.unnamed as u32, looks, ..own })
    }

    /// What a rock itself tells, with no level around it.
    pub fn marks_of(&self, rock: &Rock) -> Marks {
        if rock.id.is_named() {
            return Marks::default();
        }
        Marks { own: mark(rock), looks: looks(rock, self.level_seed), ..Marks::default() }
    }

    /// The id that the rock has now, which had this id and these marks.
    pub fn follow(&self, id: Id, marks: Marks) -> Id {
        if marks == Marks::default() || id.is_named() {
            return id;
        }
        let shares = |number: u64, bits: u32| {
            (looks(&self.rocks[number as usize], self.level_seed) ^ marks.looks) & bits == 0
        };
        let in_place = self.find(marks.own, id.low);
        let alike = self.only(marks.looks & !UNIQUE).filter(|_| marks.looks & UNIQUE != 0);
        // A name says more than a place, and a place more than a size.
        let number = match (marks.count, marks.looks & NAME) {
            (0, _) => in_place.filter(|&number| shares(number, NAME)).or(Some(id.low)),
            (_, 0) => in_place.or(alike),
            _ => alike.or(in_place),
        };
        let moved =
            || self.between(id.low, marks).filter(|&number| shares(number, NAME) || shares(number, SIZE));
        Id { low: number.or_else(moved).unwrap_or(DELETED | u64::from(marks.own)), ..id }
    }

    /// The rock that has these looks, if only one has.
    fn only(&self, looks: u32) -> Option<u64> {
        let mut found = self.by_looks[self.by_looks.partition_point(|it| it.0 < looks)..].iter();
        let mut next = || found.next().filter(|it| it.0 == looks);
        next().filter(|_| next().is_none()).map(|it| it.1.into())
    }

    /// Of the rocks that have the mark, the nearest in the list.
    fn find(&self, mark: u32, near: u64) -> Option<u64> {
        let at = self.by_mark.partition_point(|it| (it.0, u64::from(it.1)) < (mark, near));
        let around = [at, at.wrapping_sub(1)].into_iter().filter_map(|at| self.by_mark.get(at));
        around.filter(|it| it.0 == mark).map(|it| u64::from(it.1)).min_by_key(|number| number.abs_diff(near))
    }

    /// For a rock that is no longer at its place. It was moved if another now stands between its neighbours.
    fn between(&self, number: u64, marks: Marks) -> Option<u64> {
        let (count, old_count) = (self.unnamed as u64, u64::from(marks.count));
        if number >= old_count {
            return None;
        }
        let first = if number == 0 { Some(0) } else { self.find(marks.before, number).map(|it| it + 1) };
        let end = if number + 1 == old_count { Some(count) } else { self.find(marks.after, number) };
        let found = match (first, end) {
            (Some(first), Some(end)) if first <= end => (first < end).then(|| number.clamp(first, end - 1)),
            _ if count < old_count => None,
            (Some(first), None) => Some(first),
            (None, Some(end)) => end.checked_sub(1),
            _ => Some(number),
        };
        found.filter(|&found| found < count)
    }
}
