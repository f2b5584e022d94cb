//! Finds things that come, go and move, by their place.
//!
//! It is a crit-bit tree over the Z-order of their x and y, with a few things in each leaf. So its depth doesn't
//! depend on the order of changes, and it is never rebuilt. A hash of each thing's name parts those at one place.

use super::geometry::Rect;
use crate::error::Result;
use crate::memory::{reserve, reserved};
use glam::DVec3;
use std::mem::{replace, take};

const LEAF: usize = 16;

/// One insertion makes at most this many leaves, and as many forks.
const NEEDED: usize = 2;

/// So many freed nodes are kept, so that things that only move allocate nothing.
const SPARES: usize = 64;

pub trait Located: Copy + PartialEq {
    fn centre(&self) -> DVec3;
    fn bounds(&self) -> Rect;
    /// A search can leave out the small things at no cost.
    fn size(&self) -> f32;
    /// A hash that tells it from others.
    fn name(&self) -> u64;
}

/// A place in the order of the things.
pub type Order = u128;

fn order_of(thing: &impl Located) -> Order {
    fn step<const BY: u32>(bits: u128) -> u128 {
        (bits | (bits << BY)) & const { u128::MAX / ((1 << BY) + 1) }
    }
    let spread = |part: f64| {
        let whole = ((part / 2.0 + (1u64 << 47) as f64) as u64).min((1 << 48) - 1);
        step::<1>(step::<2>(step::<4>(step::<8>(step::<16>(step::<32>(whole.into()))))))
    };
    let DVec3 { x, y, .. } = thing.centre();
    (spread(y) << 33) | (spread(x) << 32) | u128::from(thing.name() as u32)
}

fn half_of(order: Order, bit: u32) -> usize {
    (order >> bit) as usize & 1
}

/// A leaf has things, and a fork has two halves.
struct Node<T> {
    bounds: Rect,
    size: f32,
    /// All below a fork agree with `order` above `bit`, and that bit picks the half.
    order: Order,
    bit: u32,
    things: Vec<T>,
    halves: Vec<Node<T>>,
}

struct Spares<T> {
    leaves: Vec<Vec<T>>,
    forks: Vec<Vec<Node<T>>>,
}

pub struct Index<T> {
    root: Node<T>,
    spares: Spares<T>,
}

fn stock<T>(spares: &mut Vec<Vec<T>>, capacity: usize) -> Result {
    reserve(spares, SPARES)?;
    while spares.len() < NEEDED {
        spares.push(reserved(capacity)?);
    }
    Ok(())
}

fn recycle<T>(spares: &mut Vec<Vec<T>>, empty: Vec<T>) {
    if spares.len() < spares.capacity() {
        spares.push(empty);
    }
}

impl<T: Located> Index<T> {
    pub fn new() -> Self {
        Self { root: Node::leaf(Vec::new()), spares: Spares { leaves: Vec::new(), forks: Vec::new() } }
    }

    /// Must come before each insertion, which then cannot fail.
    pub fn reserve(&mut self) -> Result {
        if self.root.is_leaf() {
            reserve(&mut self.root.things, LEAF)?;
        }
        stock(&mut self.spares.leaves, LEAF)?;
        stock(&mut self.spares.forks, 2)
    }

    pub fn insert(&mut self, thing: T) {
        let (order, spares, mut node) = (order_of(&thing), &mut self.spares, &mut self.root);
        loop {
            if node.things.len() >= LEAF {
                node.split(spares);
            }
            if !node.is_leaf() && (order ^ node.order) >> node.bit > 1 {
                let (bit, new) =
                    ((order ^ node.order).ilog2(), Node::leaf(spares.leaves.pop().unwrap_or_default()));
                let old = replace(node, Node::leaf(Vec::new()));
                *node = Node::fork(
                    order,
                    bit,
                    if half_of(order, bit) == 0 { [new, old] } else { [old, new] },
                    spares,
                );
            }
            (node.bounds, node.size) = (node.bounds.union(&thing.bounds()), node.size.max(thing.size()));
            if node.is_leaf() {
                return node.things.push(thing);
            }
            node = &mut node.halves[half_of(order, node.bit)];
        }
    }

    pub fn remove(&mut self, thing: &T) {
        self.root.remove(thing, order_of(thing), &mut self.spares);
    }

    /// Visits at least the things of `min_size` or more for whose boxes `rank` has a value, the lower ranks first.
    pub fn visit(&self, min_size: f32, rank: &dyn Fn(&Rect) -> Option<f64>, out: &mut dyn FnMut(&T)) {
        if self.root.rank(min_size, rank).is_some() {
            self.root.visit(min_size, rank, out);
        }
    }

    /// Visits at least the things that touch `area`, from `start` on, until soon after `out` returns false. Then it
    /// returns where to go on from. Things may come and go in between.
    pub fn resume(
        &self,
        start: Order,
        area: &Rect,
        min_size: f32,
        out: &mut dyn FnMut(&T) -> bool,
    ) -> Option<Order> {
        self.root.resume(start, area, min_size, out)?.checked_add(1)
    }
}

impl<T: Located> Node<T> {
    fn leaf(things: Vec<T>) -> Self {
        Self { bounds: Rect::EMPTY, size: -1.0, order: 0, bit: 0, things, halves: Vec::new() }.fitted()
    }

    fn fork(order: Order, bit: u32, pair: [Self; 2], spares: &mut Spares<T>) -> Self {
        let mut halves = spares.forks.pop().unwrap_or_default();
        halves.extend(pair);
        Self { order, bit, halves, ..Self::leaf(Vec::new()) }.fitted()
    }

    fn is_leaf(&self) -> bool {
        self.halves.is_empty()
    }

    fn fitted(mut self) -> Self {
        self.fit();
        self
    }

    fn fit(&mut self) {
        let things = self.things.iter().map(|thing| (thing.bounds(), thing.size()));
        let parts = things.chain(self.halves.iter().map(|half| (half.bounds, half.size)));
        (self.bounds, self.size) =
            parts.fold((Rect::EMPTY, -1.0), |all, it| (all.0.union(&it.0), it.1.max(all.1)));
    }

    fn split(&mut self, spares: &mut Spares<T>) {
        let order = order_of(&self.things[0]);
        let differences = self.things.iter().fold(0u128, |bits, thing| bits | (order_of(thing) ^ order));
        let Some(bit) = differences.checked_ilog2() else { return };
        let (mut low, mut high) = (take(&mut self.things), spares.leaves.pop().unwrap_or_default());
        high.extend(low.extract_if(.., |thing| half_of(order_of(thing), bit) == 1));
        *self = Self::fork(order, bit, [low, high].map(Self::leaf), spares);
    }

    fn remove(&mut self, thing: &T, order: Order, spares: &mut Spares<T>) {
        if let Some(at) = self.things.iter().position(|it| it == thing) {
            self.things.swap_remove(at);
        } else if !self.is_leaf() {
            let side = half_of(order, self.bit);
            self.halves[side].remove(thing, order, spares);
            let (small, other) = (&self.halves[side], &self.halves[1 - side]);
            let fits = other.is_leaf() && small.things.len() + other.things.len() <= LEAF / 2;
            if small.is_leaf() && (small.things.is_empty() || fits) {
                let mut halves = take(&mut self.halves);
                let mut small = halves.swap_remove(side).things;
                *self = halves.swap_remove(0);
                self.things.append(&mut small);
                recycle(&mut spares.leaves, small);
                recycle(&mut spares.forks, halves);
            }
        }
        self.fit();
    }

    fn rank(&self, min_size: f32, rank: &dyn Fn(&Rect) -> Option<f64>) -> Option<f64> {
        if self.size >= min_size { rank(&self.bounds) } else { None }
    }

    fn visit(&self, min_size: f32, rank: &dyn Fn(&Rect) -> Option<f64>, out: &mut dyn FnMut(&T)) {
        let [low, high] = &self.halves[..] else { return self.things.iter().for_each(out) };
        let [first, second] = match [low, high].map(|half| half.rank(min_size, rank)) {
            [None, None] => return,
            [Some(_), None] => return low.visit(min_size, rank, out),
            [None, Some(_)] => return high.visit(min_size, rank, out),
            [of_low, of_high] if of_high < of_low => [high, low],
            _ => [low, high],
        };
        first.visit(min_size, rank, out);
        if second.rank(min_size, rank).is_some() {
            second.visit(min_size, rank, out);
        }
    }

    /// If it stops, it returns the last of the leaf that it stopped in.
    fn resume(
        &self,
        start: Order,
        area: &Rect,
        min_size: f32,
        out: &mut dyn FnMut(&T) -> bool,
    ) -> Option<Order> {
        if self.size < min_size || !self.bounds.touches(area) {
            None
        } else if self.is_leaf() {
            let left = self.things.iter().filter(|thing| start == 0 || order_of(*thing) >= start);
            let refusals = left.filter(|thing| !out(thing)).count();
            self.things.iter().filter(|_| refusals > 0).map(order_of).max()
        } else if ((self.order >> self.bit) | 1) < (start >> self.bit) {
            None
        } else {
            self.halves.iter().find_map(|half| half.resume(start, area, min_size, out))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::field::population::units;
    use crate::field::rock::{Id, Rock};
    use crate::math::random::mix;

    /// A tenth are at one place, and one is huge.
    fn rock(number: u64) -> Rock {
        let position = if number.is_multiple_of(10) {
            DVec3::ZERO
        } else {
            (units(mix(number)) * 2e4 - 1e4).extend(0.0)
        };
        let radius = if number == 7 { 1e6 } else { 5.0 };
        Rock { id: Id { high: 0, low: number }, position, radius, ..Rock::default() }
    }

    fn filled() -> (Index<Rock>, Vec<Rock>) {
        let mut index = Index::new();
        for number in 0..6000 {
            index.reserve().unwrap();
            index.insert(rock(number));
        }
        (0..6000).step_by(3).for_each(|number| index.remove(&rock(number)));
        (index, (0..6000).filter(|number| number % 3 != 0).map(rock).collect())
    }

    #[test]
    fn it_finds_what_a_scan_finds_and_looks_at_little_else() {
        let (index, rocks) = filled();
        for area in (1..100).map(|seed| Rect::around(rock(10_001 + 10 * seed).position, 300.0)) {
            let mut seen = Vec::new();
            index.visit(0.0, &|part| part.touches(&area).then_some(0.0), &mut |rock| seen.push(*rock));
            assert!(rocks.iter().all(|rock| !rock.bounds().touches(&area) || seen.contains(rock)));
            assert!(seen.iter().all(|rock| rock.id.low % 3 != 0));
            assert!(seen.len() < 100 || area.grown(1e3).holds(DVec3::ZERO), "{}", seen.len());
        }
    }

    #[test]
    fn a_visit_in_small_steps_gives_each_thing_once() {
        let ((index, rocks), mut seen, mut start) = (filled(), Vec::new(), Some(0));
        while let Some(from) = start {
            let before = seen.len();
            start = index.resume(from, &Rect::ALL, 0.0, &mut |rock| {
                seen.push(*rock);
                false
            });
            assert!(seen.len() - before <= LEAF);
        }
        seen.sort_by_key(|rock| rock.id);
        assert!(seen == rocks);
    }
}
