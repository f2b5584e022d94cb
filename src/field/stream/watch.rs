//! Things near the sensors, each with the travel at which it needs another look.

use super::budget::{Budget, SKIP};
use crate::error::Result;
use crate::field::geometry::Rect;
use crate::field::table::{Key, PARTS, Shards, Spot, part_of};
use crate::memory::collect;
use std::cmp::Reverse;

/// Something at a distance. The nearest is the greatest, so a heap gives it first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Near<T>(Reverse<(u64, T)>);

impl<T: Copy> Near<T> {
    /// The bits of numbers that are not negative are in the numbers' order.
    pub fn new(distance: f64, thing: T) -> Self {
        Self(Reverse((distance.to_bits(), thing)))
    }

    pub fn distance(self) -> f64 {
        f64::from_bits(self.0.0.0)
    }

    pub fn thing(self) -> T {
        self.0.0.1
    }
}

/// A pass over all the things, which can take many updates. It goes backwards, so removing one makes it miss none.
#[derive(Clone, Copy, Default)]
struct Pass {
    parts_left: usize,
    end: usize,
}

impl Pass {
    const START: Self = Self { parts_left: PARTS, end: usize::MAX };

    /// `find` picks the last one that is wanted from what is left of a part.
    fn next(
        &mut self,
        dues: &[Vec<f64>],
        budget: &mut Budget,
        find: impl Fn(&[f64]) -> Option<usize>,
    ) -> Option<Spot> {
        while self.parts_left > 0 && !budget.is_spent() {
            let part = self.parts_left - 1;
            let left = &dues[part][..self.end.min(dues[part].len())];
            let found = find(left);
            budget.spend(SKIP * (1 + (left.len() - found.unwrap_or(0)) as i64 / 16));
            match found {
                Some(index) => {
                    self.end = index;
                    return Some(Spot { part, index });
                }
                None => *self = Self { parts_left: part, ..Self::START },
            }
        }
        None
    }
}

pub struct Watch<K, V> {
    /// Its parts are kept half empty, so the values stand apart, in the same order.
    keys: Shards<K, ()>,
    values: Vec<Vec<V>>,
    dues: Vec<Vec<f64>>,
    /// How many items each part was given room for.
    rooms: [usize; PARTS],
    /// No due is later.
    latest: f64,
    /// The pass over those that are due, and the travel at which it began. That is None if it must be made again.
    round: Pass,
    round_travel: Option<f64>,
    /// The pass over those in an area where the field has changed, that area, and the area of the next such pass.
    review: Pass,
    doubted: [Rect; 2],
}

impl<K: Key, V> Watch<K, V> {
    pub fn new() -> Result<Self> {
        let idle = Pass::default();
        Ok(Self {
            keys: Shards::new()?,
            values: collect((0..PARTS).map(|_| Vec::new()))?,
            dues: collect((0..PARTS).map(|_| Vec::new()))?,
            rooms: [0; _],
            latest: 0.0,
            round: idle,
            round_travel: None,
            review: idle,
            doubted: [Rect::EMPTY; 2],
        })
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline]
    pub fn find(&self, key: K) -> Option<Spot> {
        self.keys.find(key)
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.find(key).map(|spot| &self.values[spot.part][spot.index])
    }

    #[inline]
    pub fn at(&mut self, spot: Spot) -> (K, &mut V) {
        (self.keys.at(spot).0, &mut self.values[spot.part][spot.index])
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.values.iter().flatten()
    }

    /// For a key that it lacks. The thing needs a look at once.
    pub fn insert(&mut self, key: K, value: V) -> Result<Spot> {
        let part = part_of(&key);
        // A table that is over half full grows in some later frame, only because keys have come and gone.
        let len = self.dues[part].len() + 1;
        if 2 * len > self.rooms[part] {
            self.keys.grow(part, 3 * len)?;
            self.rooms[part] = 3 * len;
        }
        self.dues[part].try_reserve(1)?;
        self.values[part].try_reserve(1)?;
        let spot = self.keys.insert(key, ())?;
        self.values[part].push(value);
        self.dues[spot.part].push(0.0);
        Ok(spot)
    }

    pub fn remove(&mut self, spot: Spot) {
        self.keys.remove_at(spot);
        self.values[spot.part].swap_remove(spot.index);
        self.dues[spot.part].swap_remove(spot.index);
    }

    pub fn set_due(&mut self, spot: Spot, travel: f64) {
        self.dues[spot.part][spot.index] = travel;
        self.latest = self.latest.max(travel);
    }

    pub fn latest(&self) -> f64 {
        self.latest
    }

    /// After something was left due.
    pub fn look_again(&mut self) {
        self.round_travel = None;
    }

    /// Whether every thing has had its look.
    pub fn is_current(&self, travel: f64) -> bool {
        self.round.parts_left == 0 && self.round_travel == Some(travel)
    }

    pub fn next_due(&mut self, travel: f64, budget: &mut Budget) -> Option<Spot> {
        while !self.is_current(travel) && !budget.is_spent() {
            if self.round.parts_left == 0 {
                (self.round, self.round_travel) = (Pass::START, Some(travel));
            }
            if let Some(spot) = self.round.next(&self.dues, budget, |dues| last_due(dues, travel)) {
                return Some(spot);
            }
        }
        None
    }

    /// The things in this area may have changed.
    pub fn doubt(&mut self, area: &Rect) {
        self.doubted[1] = self.doubted[1].union(area);
    }

    /// After a thing's review has failed.
    pub fn doubt_again(&mut self) {
        self.doubted[1] = self.doubted[1].union(&self.doubted[0]);
    }

    pub fn has_doubts(&self) -> bool {
        self.review.parts_left > 0 || self.doubted[1] != Rect::EMPTY
    }

    pub fn next_doubted(
        &mut self,
        budget: &mut Budget,
        is_in: impl Fn(K, &V, &Rect) -> bool,
    ) -> Option<Spot> {
        while self.has_doubts() && !budget.is_spent() {
            if self.review.parts_left == 0 {
                (self.review, self.doubted) = (Pass::START, [self.doubted[1], Rect::EMPTY]);
            }
            if let Some(spot) = self.review.next(&self.dues, budget, |dues| dues.len().checked_sub(1)) {
                budget.spend(2 * SKIP);
                if is_in(self.keys.at(spot).0, &self.values[spot.part][spot.index], &self.doubted[0]) {
                    return Some(spot);
                }
            }
        }
        None
    }
}

fn last_due(dues: &[f64], travel: f64) -> Option<usize> {
    let is_due = |due: &f64| *due <= travel;
    if dues.last().is_some_and(is_due) {
        return Some(dues.len() - 1);
    }
    // Whole blocks without a branch, which the compiler turns into SIMD.
    let blocks = dues.as_rchunks::<16>().1.iter().rev();
    let clear = blocks.take_while(|block| !block.iter().fold(false, |any, due| any | is_due(due))).count();
    dues[..dues.len() - 16 * clear].iter().rposition(is_due)
}
