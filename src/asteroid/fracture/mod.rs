//! Breaking a polygon into fragments that tile it.

mod sites;

use super::carve::{self, mend};
use super::polygon::clip::{Line, Ring, round};
use super::polygon::{MAX_POLYGON_POINTS, Polygon, area, centroid, radius, to_f64};
use crate::error::{Result, fail};
use crate::memory::{collect, push, reserved};
use glam::{DVec2, Vec2};
use sites::sites;

pub const MAX_FRAGMENTS: u32 = 1024;

/// Each cell may cut every tooth of a comb, so one impact could make millions of fragments.
const MAX_PARTS: usize = 16 * MAX_FRAGMENTS as usize;

/// A slice passes through corners that it misses by less than this share of their distance from the origin.
const SLICE_MARGIN: f64 = 4e-7;

/// Other cuts pass through corners that they miss by less than this share of the polygon's size.
const MARGIN: f64 = 1e-12;

pub const DEFAULT_FRAGMENTS: u32 = 8;
pub const DEFAULT_FOCUS: f32 = 0.85;

/// How fragments are handed back, from slicing or from shattering.
#[derive(Clone, Copy)]
pub struct FragmentOptions {
    /// Each one's points are given from its own centroid.
    pub centred: bool,
    /// One with less area is dust.
    pub dust_area: f64,
}

pub struct Fragment {
    pub points: Vec<Vec2>,
    /// In the parent's coordinates.
    pub centroid: Vec2,
    pub area: f64,
    pub mass_share: f64,
    /// Of the bounding circle about the centroid.
    pub radius: f64,
    /// Too small to be worth a body.
    pub is_dust: bool,
}

/// The parts to the left of the line, then those to its right.
pub fn slice(
    polygon: Polygon,
    point: Vec2,
    direction: Vec2,
    output: FragmentOptions,
) -> Result<Vec<Fragment>> {
    let ring = collect(polygon.walk_f64())?;
    let (margin, mut point, direction) =
        (MARGIN * radius(polygon.points_f64(), ring[0]), point.as_dvec2(), direction.as_dvec2());
    // Heights above the line keep their digits only if it is known by a point nearby.
    if point.distance(ring[0]) * 1e-15 > margin {
        point =
            ring[0] + direction.perp() * (direction.perp_dot(point - ring[0]) / direction.length_squared());
    }
    // An earlier cut along this line left corners as far from it as floats are apart, there or where it was centred.
    let margin = SLICE_MARGIN * radius(polygon.points_f64(), DVec2::ZERO);
    let mut fragments = Fragments::new(&polygon, output);
    for direction in [direction, -direction] {
        let mut parts = Vec::new();
        Line { point, direction }.keep_left(collect(ring.iter().copied())?, margin, &mut parts)?;
        fragments.add_cell(&mut parts)?;
    }
    fragments.finish()
}

pub struct ShatterOptions {
    pub impact: Vec2,
    pub seed: u64,
    pub fragments: usize,
    /// From 0 for fragments of one size, to 1 for much smaller ones at the impact.
    pub focus: f64,
}

/// The polygon's share of each cell of a Voronoi diagram. A concave polygon may have several in one cell.
pub fn shatter(polygon: Polygon, options: &ShatterOptions, output: FragmentOptions) -> Result<Vec<Fragment>> {
    let sites = sites(&polygon, options)?;
    let margin = MARGIN * radius(polygon.points_f64(), sites.points[0]);
    let (ring, mut others) = (collect(polygon.walk_f64())?, reserved(sites.points.len())?);
    let (mut fragments, mut cell, mut kept) =
        (Fragments::new(&polygon, output), Vec::<Ring>::new(), Vec::new());
    for &site in &sites.points {
        push(&mut cell, collect(ring.iter().copied())?)?;
        // The nearest sites cut first. One that is twice as far away as the cell's farthest corner cuts nothing.
        let (mut done, mut reach, mut farthest) = (0.0, 2.0 * sites.side, f64::INFINITY);
        while done < 2.0 * farthest {
            others.clear();
            sites.visit(site, reach, |other| {
                let distance = sites.points[other].distance(site);
                others.extend((distance > done && distance <= reach).then_some((distance, other)));
            });
            others.sort_unstable_by(|a: &(f64, usize), b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            farthest = radius(cell.iter().flatten().copied(), site);
            for &(distance, other) in &others {
                if distance > 2.0 * farthest {
                    break;
                }
                let other = sites.points[other];
                let border = Line { point: (site + other) / 2.0, direction: (other - site).perp() };
                cell.drain(..).try_for_each(|part| border.keep_left(part, margin, &mut kept))?;
                std::mem::swap(&mut cell, &mut kept);
                farthest = radius(cell.iter().flatten().copied(), site);
            }
            (done, reach) = (reach, 2.0 * reach);
        }
        fragments.add_cell(&mut cell)?;
        if fragments.list.len() > MAX_PARTS {
            return fail!(
                Limit,
                "options.fragment_count is {}, which breaks this outline into over {MAX_PARTS} fragments",
                options.fragments
            );
        }
    }
    fragments.finish()
}

/// What is left of an outline after a cut, and the area that was removed. If that is none, the outline is the only part.
pub fn carve(polygon: Polygon, cut: &carve::Cut, output: FragmentOptions) -> Result<(Vec<Fragment>, f64)> {
    let mut fragments = Fragments::new(&polygon, output);
    let Some(carved) = carve::carve(polygon.given(), cut)? else {
        match output.centred {
            true => fragments.add_cell(&mut collect([collect(polygon.walk_f64())?])?)?,
            false => fragments.add(polygon.to_vec()?, DVec2::ZERO)?,
        }
        return Ok((fragments.finish()?, 0.0));
    };
    carved.parts.into_iter().try_for_each(|part| fragments.add_exact(part))?;
    Ok((fragments.share_out(carved.removed_area), carved.removed_area))
}

struct Fragments<'a> {
    parent: &'a Polygon<'a>,
    output: FragmentOptions,
    list: Vec<Fragment>,
}

impl<'a> Fragments<'a> {
    fn new(parent: &'a Polygon<'a>, output: FragmentOptions) -> Self {
        Self { parent, output, list: Vec::new() }
    }

    /// `origin` is where the points' own origin lies in the parent.
    fn add(&mut self, points: Vec<Vec2>, origin: DVec2) -> Result {
        let area = area(to_f64(&points)).abs();
        let middle = if self.output.centred { DVec2::ZERO } else { centroid(to_f64(&points)) };
        let centroid = if self.output.centred { origin } else { middle }.as_vec2();
        let (radius, is_dust) = (radius(to_f64(&points), middle), area < self.output.dust_area);
        push(&mut self.list, Fragment { points, centroid, area, mass_share: 1.0, radius, is_dust })
    }

    /// Adds a part that carving has made.
    fn add_exact(&mut self, mut part: Vec<Vec2>) -> Result {
        let origin = if self.output.centred { carve::centred(&mut part) } else { Vec2::ZERO };
        self.add(part, origin.as_dvec2())
    }

    /// Takes the rings that straight cuts have left.
    fn add_cell(&mut self, rings: &mut Vec<Ring>) -> Result {
        if !self.parent.is_simple() {
            // The rings have been parted at bridges too.
            let parts = mend(&std::mem::take(rings), MAX_POLYGON_POINTS)?;
            return parts.into_iter().try_for_each(|part| self.add_exact(part));
        }
        let centred = self.output.centred;
        let mut pending = collect(rings.drain(..).rev().map(|part| (part, centred)))?;
        while let Some((part, may_move)) = pending.pop() {
            // Centring comes before rounding, so a small fragment keeps all its digits.
            let origin =
                if centred { centroid(part.iter().copied()).as_vec2().as_dvec2() } else { DVec2::ZERO };
            let loops = round(part.iter().map(|&point| point - origin))?;
            if may_move && loops.len() > 1 {
                // Rounding has parted it, and each part needs a centre of its own.
                for ring in loops {
                    push(&mut pending, (collect(to_f64(&ring).map(|point| point + origin))?, false))?;
                }
                continue;
            }
            loops.into_iter().try_for_each(|points| self.add(points, origin))?;
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Fragment>> {
        if self.list.is_empty() {
            // The parent is so thin that no part of it survives rounding.
            self.add(self.parent.to_vec()?, DVec2::ZERO)?;
        }
        Ok(self.share_out(0.0))
    }

    fn share_out(mut self, removed_area: f64) -> Vec<Fragment> {
        let total = self.list.iter().fold(removed_area, |sum, fragment| sum + fragment.area);
        if total > 0.0 {
            self.list.iter_mut().for_each(|fragment| fragment.mass_share = fragment.area / total);
        }
        self.list
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{letter_u, star};

    #[test]
    fn a_slice_gives_each_part_its_mass_and_marks_the_dust() {
        let (corners, output) = (letter_u(), FragmentOptions { centred: true, dust_area: 1.5 });
        let parts = slice(Polygon::new(&corners).unwrap(), Vec2::new(0.0, 2.0), Vec2::X, output).unwrap();
        let mut found: Vec<_> =
            parts.iter().map(|part| (part.centroid.x, part.centroid.y, part.is_dust)).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(found, [(0.5, 2.5, true), (1.5, 0.9, false), (2.5, 2.5, true)]);
        assert!(
            parts.iter().zip([1.0, 1.0, 5.0]).all(|(part, area)| (part.mass_share - area / 7.0).abs() < 1e-6)
        );
    }

    #[test]
    fn each_fragment_is_the_region_nearest_to_its_site() {
        let corners: Vec<Vec2> = star(0, 12).into_iter().map(Vec2::normalize).collect();
        let polygon = Polygon::new(&corners).unwrap();
        for seed in 0..10 {
            let options = ShatterOptions { impact: Vec2::X, seed, fragments: 15, focus: 0.8 };
            let sites = sites(&polygon, &options).unwrap().points;
            let parts =
                shatter(polygon, &options, FragmentOptions { centred: false, dust_area: 0.0 }).unwrap();
            for (part, site) in parts.iter().zip(&sites) {
                let is_nearest = |point: DVec2| {
                    sites.iter().all(|other| site.distance(point) < other.distance(point) + 1e-6)
                };
                assert!(to_f64(&part.points).all(is_nearest));
            }
            // A regular polygon of 12 corners and radius 1 has an area of 3.
            assert!(
                parts.len() == 15 && (parts.iter().map(|part| part.area).sum::<f64>() - 3.0).abs() < 1e-5
            );
        }
    }
}
