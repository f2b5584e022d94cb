//! Dots that stand for the rocks in a view too wide to place them.
//!
//! Each box of a tree holds a few hashed points, whose ranks run from 1 to 4 over its area or volume, and is cut
//! into four. A point shows where its rank is below the dots wanted in a square or cubic metre. So a dot never moves,
//! and asking for more dots only adds to them.
//!
//! A flat level has a tree over the world for each population. In 3D each region has its own, in its own frame,
//! because the world's boxes would hardly ever put a point inside a thin, tilted belt.

use super::Field;
use super::density::{Density, Region, Span};
use super::geometry::{Rect, SLACK};
use super::population::{Cell, Population, units};
use super::query::Area;
use super::rock::{Rock, digest};
use super::work::Work;
use glam::DVec3;
use std::ops::Range;

/// The side of the four squares that meet at the origin and cover the world.
const ROOT: f64 = (1u64 << 48) as f64;

/// Keeps the dots' hashes apart from the rocks'.
const PURPOSE: u64 = 0xd075;

/// A scale is kept while it fills this share of the budget or more.
const KEEP: f64 = 0.3;

/// A new scale aims at this share of the budget, which leaves room to pan.
const AIM: f64 = 0.75;

const MAX_PASSES: usize = 24;

/// One tree.
#[derive(Clone, Copy)]
struct Layer<'a> {
    density: &'a Density,
    population: &'a Population,
    /// In 3D.
    region: Option<&'a Region>,
    area: &'a Area,
    /// Its bounds.
    view: &'a Rect,
    work: &'a Work,
}

struct Pass<'a> {
    layer: Layer<'a>,
    seed: u64,
    /// The corner of the box numbered 0.
    origin: DVec3,
    /// Dots in a square or cubic metre at density 1.
    rate: f64,
    out: &'a mut dyn FnMut(DVec3),
}

impl Layer<'_> {
    /// Over a box of the tree.
    fn over(&self, part: &Rect) -> Span {
        let Span { low, high } = match self.region {
            None => self.density.over(self.population.plan.index, part, self.work),
            Some(region) => {
                let (reach, pictures) = (part.size() * 0.5 + SLACK, &self.density.pictures);
                let weights =
                    region.weights_around(part.centre(), reach, reach.length(), pictures, self.work);
                Span { low: 0.0, high: weights.high * region.density }
            }
        };
        Span { low: low.min(self.population.full), high: high.min(self.population.full) }
    }

    fn at(&self, dot: DVec3) -> f64 {
        let (index, full) = (self.population.plan.index, self.population.full);
        let Some(region) = self.region else { return self.density.of(index, dot, self.work).min(full) };
        let added = region.density * region.weight(dot, &self.density.pictures, self.work);
        if added > 0.0 { added * self.density.kept(index, dot, full, self.work) } else { 0.0 }
    }

    /// About the most rocks that it has in view.
    fn most_rocks(&self) -> f64 {
        let (size, peak) = match self.region {
            None => (self.view.size(), self.over(self.view).high),
            Some(region) => {
                let weight = region.weights(self.view, &self.density.pictures, self.work).high;
                (self.view.size().min(region.extent().size()), weight * region.density)
            }
        };
        self.population.plan.recipe.rate * peak * self.population.plan.kind.measure(size)
    }

    /// `scale` is the rocks for each dot.
    fn draw(self, scale: f64, out: &mut dyn FnMut(DVec3)) {
        let (plan, any) = (&self.population.plan, Span { low: 0.0, high: f64::MAX });
        let seed = digest(PURPOSE + u64::from(plan.key), &[plan.level_seed]);
        let mut pass = Pass { layer: self, seed, origin: DVec3::ZERO, rate: plan.recipe.rate / scale, out };
        let Some(region) = self.region else {
            for [x, y] in [[-1.0, -1.0], [0.0, -1.0], [-1.0, 0.0], [0.0, 0.0]] {
                pass.descend(DVec3::new(x, y, 0.0), DVec3::new(ROOT, ROOT, 0.0), any);
            }
            return;
        };
        let extent = region.extent();
        let marks = [region.centre, region.axes.x_axis, region.axes.z_axis, extent.min, extent.max];
        pass.seed = marks.iter().fold(seed, |seed, mark| digest(seed, &mark.to_array().map(f64::to_bits)));
        // The ranks below those of the root are missing, so the root is much larger than the region.
        pass.origin = extent.min;
        pass.descend(DVec3::ZERO, extent.size() * 4.0, any);
    }
}

impl Pass<'_> {
    /// `number` is whole: it counts boxes of this size from the origin.
    fn descend(&mut self, number: DVec3, size: DVec3, outer: Span) {
        let Some(density) = self.fill(number, size, outer).filter(|_| size.max_element() > SLACK) else {
            return;
        };
        // The two longest axes are halved.
        let kept = if size.z <= size.x.min(size.y) { 2 } else { usize::from(size.y < size.x) };
        let [first, second] = [[1, 2], [0, 2], [0, 1]][kept].map(|axis| DVec3::AXES[axis]);
        let factor = first + second + 1.0;
        for quarter in 0..4 {
            let number = number * factor + first * f64::from(quarter % 2) + second * f64::from(quarter / 2);
            self.descend(number, size / factor, density);
        }
    }

    /// Gives the dots of one box. Returns its density, unless no box inside it has a dot. Out of line, to keep the
    /// frames of the recursion small.
    #[inline(never)]
    fn fill(&mut self, number: DVec3, size: DVec3, outer: Span) -> Option<Span> {
        let (layer, kind) = (&self.layer, self.layer.population.plan.kind);
        let (min, least_rank) = (self.origin + number * size, 1.0 / kind.measure(size));
        let part = Rect { min, max: min + size };
        let is_seen = || {
            let part = layer.region.map_or(part, |region| region.place(&part).grown(SLACK));
            part.touches(layer.view) && layer.area.may_have(&part, SLACK)
        };
        if least_rank >= self.rate * outer.high || !is_seen() || layer.work.is_spent() {
            return None;
        }
        layer.work.spend(4);
        // A box with no dots below it has so few that each is quicker to test than the box.
        let is_last = |density: Span| 4.0 * least_rank >= self.rate * density.high;
        let density = if outer.low == outer.high || is_last(outer) { outer } else { layer.over(&part) };
        let seed = digest(self.seed, &[size.x.to_bits()]);
        let seed =
            if kind.is_3d() { digest(seed, &[size.y.to_bits(), number.z as i64 as u64]) } else { seed };
        let cell = Cell::new(seed, [number.x as i64, number.y as i64]);
        for slot in 0..cell.count() {
            let (_, within, more) = cell.point(slot, kind.is_3d());
            let (dot, rank) = (min + within * size, least_rank * (1.0 + 3.0 * units(more).x));
            let dot = layer.region.map_or(dot, |region| region.centre + region.axes * dot);
            if rank < self.rate * density.high
                && layer.view.holds(dot)
                && layer.area.has(&Rock { position: dot, ..Rock::default() })
                && (rank < self.rate * density.low || rank < self.rate * layer.at(dot))
            {
                (self.out)(dot);
            }
        }
        (!is_last(density)).then_some(density)
    }
}

impl Field {
    fn each_layer(&self, area: &Area, work: &Work, visit: &mut dyn FnMut(Layer)) {
        let (density, view) = (&self.level.density, &area.bounds());
        for population in self.level.populations_near(view, work) {
            let layer = Layer { density, population, region: None, area, view, work };
            if self.level.is_3d {
                density.near(1 << population.plan.index, view, work, &mut |region| {
                    if !region.clears && !work.is_spent() {
                        visit(Layer { region: Some(region), ..layer });
                    }
                });
            } else {
                visit(layer);
            }
        }
    }

    /// Puts dots at the `places` of the list, and gives its length, which may be more. `None` if it took too long, as it
    /// does for too many dots, or for those of a very thin region.
    fn add_dots(
        &self,
        view: &Area,
        scale: f64,
        places: Range<usize>,
        put: &mut dyn FnMut(usize, DVec3),
    ) -> Option<usize> {
        let (work, mut count) = (Work::new((1 << 20) + 256 * places.end as i64), places.start);
        self.each_layer(view, &work, &mut |layer| {
            layer.draw(scale, &mut |dot| {
                if count < places.end {
                    put(count, dot);
                }
                count += 1;
            });
        });
        Some(count).filter(|_| !work.is_spent())
    }

    /// Like [`Self::dots`], where the list starts with the `kept` dots of the `last` view that are in this one.
    pub fn pan_dots(
        &self,
        [last, view]: [&Rect; 2],
        scale: f64,
        Range { start: kept, end: budget }: Range<usize>,
        put: &mut dyn FnMut(usize, DVec3),
    ) -> (usize, f64) {
        let (min, max) = (last.min.clamp(view.min, view.max), last.max.clamp(view.min, view.max));
        let strips = [
            Rect { max: view.max.with_x(min.x), ..*view },
            Rect { min: view.min.with_x(max.x), ..*view },
            Rect { min: view.min.with_x(min.x), max: view.max.with_x(max.x).with_y(min.y) },
            Rect { min: view.min.with_x(min.x).with_y(max.y), max: view.max.with_x(max.x) },
        ];
        let mut strips = strips.into_iter().filter(|strip| strip.size().truncate().min_element() > 0.0);
        let add = |count: usize, strip: Rect| self.add_dots(&Area::Rect(strip), scale, count..budget, put);
        let count = (scale >= 1.0).then(|| strips.try_fold(kept, add)).flatten();
        self.rescaled(&Area::Rect(*view), (count, scale), budget, put)
    }

    /// The number of dots, and the rocks that each stands for. `scale` is the last such answer, or 0.
    /// `put` gets a dot's place in the list, which is below `budget`. It may get each more than once.
    pub fn dots(
        &self,
        view: &Area,
        scale: f64,
        budget: usize,
        put: &mut dyn FnMut(usize, DVec3),
    ) -> (usize, f64) {
        let count =
            (scale >= 1.0 && budget > 0).then(|| self.add_dots(view, scale, 0..budget, put)).flatten();
        self.rescaled(view, (count, scale), budget, put)
    }

    /// Keeps the `last` count of dots, which were put at that scale, or puts others if those don't suit the budget.
    fn rescaled(
        &self,
        view: &Area,
        (last, scale): (Option<usize>, f64),
        budget: usize,
        put: &mut dyn FnMut(usize, DVec3),
    ) -> (usize, f64) {
        let is_enough =
            |count: usize, scale: f64, share: f64| count as f64 >= share * budget as f64 || scale == 1.0;
        if let Some(count) = last.filter(|&count| count <= budget && is_enough(count, scale, KEEP)) {
            return (count, scale);
        }
        let mut rocks = 0.0;
        self.each_layer(view, &self.work(1), &mut |layer| rocks += layer.most_rocks());
        if budget == 0 || rocks == 0.0 {
            return (0, scale.max(1.0));
        }

        // Enough dots at the last scale tell the rocks in view better than the densest place does.
        let rocks = last.filter(|&count| count >= 32).map_or(rocks, |count| count as f64 * scale);
        let aim = AIM * budget as f64;
        let (mut scale, mut overshot) = ((rocks / aim).max(1.0), false);
        for _ in 0..MAX_PASSES {
            match self.add_dots(view, scale, 0..budget, put) {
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
