//! Dots that stand for the rocks in a view too wide to place them.
//!
//! Each square of a quadtree over the world holds a few hashed points, whose ranks run from 1 to 4 over its
//! area. A point shows where its rank is below the dots wanted in a square metre. So a dot never moves, and
//! asking for more dots only adds to them.

use super::Field;
use super::density::Span;
use super::geometry::{Rect, SLACK};
use super::population::{Cell, units};
use super::rock::digest;
use super::work::Work;
use crate::math::random::mix;
use glam::DVec2;
use std::mem::MaybeUninit;

/// The side of the four squares that meet at the origin and cover the world.
const ROOT: f64 = (1u64 << 48) as f64;

/// Keeps the dots' hashes apart from the rocks'.
const PURPOSE: u64 = 0xd075;

/// A scale is kept while it fills this share of the budget or more.
const KEEP: f64 = 0.3;

/// A new scale aims at this share of the budget, which leaves room to pan.
const AIM: f64 = 0.75;

const MAX_PASSES: usize = 24;

struct Pass<'a> {
    field: &'a Field,
    view: Rect,
    /// Dots in a square metre at density 1.
    rate: f64,
    dots: &'a mut [MaybeUninit<DVec2>],
    count: usize,
    work: Work,
}

impl Pass<'_> {
    fn descend(&mut self, square: [i64; 2], side: f64, outer: Span) {
        let (rect, least_rank) = (Rect::cell(square, side), 1.0 / (side * side));
        if least_rank >= self.rate * outer.high || !rect.touches(&self.view) || self.work.is_spent() {
            return;
        }
        self.work.spend(4);
        let level = &self.field.level;
        let density = if outer.low == outer.high { outer } else { level.density.over(&rect, &self.work) };
        let cell = Cell::new(digest(PURPOSE, &[level.seed, side.to_bits()]), square);
        for slot in 0..cell.count() {
            let (key, within) = cell.point(slot);
            let (dot, rank) =
                (rect.min.truncate() + within * side, least_rank * (1.0 + 3.0 * units(mix(key)).x));
            if rank < self.rate * density.high
                && self.view.holds(dot.extend(0.0))
                && (rank < self.rate * density.low
                    || rank < self.rate * level.density.at(dot.extend(0.0), &self.work))
            {
                if let Some(slot) = self.dots.get_mut(self.count) {
                    slot.write(dot);
                }
                self.count += 1;
            }
        }
        if side > SLACK {
            for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
                self.descend([2 * square[0] + x, 2 * square[1] + y], side / 2.0, density);
            }
        }
    }
}

impl Field {
    /// The number of dots, and the rocks that each stands for. `scale` is the last such answer, or 0.
    pub fn dots(&self, view: Rect, scale: f64, dots: &mut [MaybeUninit<DVec2>]) -> (usize, f64) {
        let (budget, rocks) = (dots.len(), self.level.population.recipe.rate);
        let peak = self.level.density.over(&view, &self.work(1)).high;
        if budget == 0 || rocks * peak == 0.0 {
            return (0, scale.max(1.0));
        }
        // None if it took too long, as it does for too many dots, or for those of a very thin region.
        let mut draw = |scale: f64| {
            let work = Work::new((1 << 20) + 256 * budget as i64);
            let mut pass = Pass { field: self, view, rate: rocks / scale, dots, count: 0, work };
            for square in [[-1, -1], [0, -1], [-1, 0], [0, 0]] {
                pass.descend(square, ROOT, Span { low: 0.0, high: f64::MAX });
            }
            Some(pass.count).filter(|_| !pass.work.is_spent())
        };
        let is_enough =
            |count: usize, scale: f64, share: f64| count as f64 >= share * budget as f64 || scale == 1.0;
        if scale >= 1.0
            && let Some(count) = draw(scale)
            && count <= budget
            && is_enough(count, scale, KEEP)
        {
            return (count, scale);
        }

        let aim = AIM * budget as f64;
        let (mut scale, mut overshot) =
            ((rocks * peak * view.size().truncate().element_product() / aim).max(1.0), false);
        for _ in 0..MAX_PASSES {
            match draw(scale) {
                Some(count) if count <= budget && (overshot || is_enough(count, scale, 0.8 * AIM)) => {
                    return (count, scale);
                }
                Some(count) => {
                    overshot = count > budget;
                    scale = (scale * (count as f64 / aim).max(1.0 / 16.0)).max(1.0);
                }
                None => (scale, overshot) = (scale * 16.0, true),
            }
        }
        (0, scale)
    }
}
