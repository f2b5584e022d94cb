//! A path that runs beside another, as a lane or a kerb does: one rail of a sweep, fitted with cubics.

use super::fit::{Fit, MAX_POINTS};
use super::path::{Knot, Node, Path, Stretch, Wrap};
use super::sweep::{Key, Keys, Outline, Sweep, refuse_if};
use crate::error::{Error, Result, fail};
use crate::math::spacing::Spacing;
use crate::memory::{collect, push};
use crate::mesh::strip::{Crease, Join, Joins, Place, Step, Symmetry, Walk};
use glam::{DVec3, Vec2};
use std::cell::Cell;

/// The share of the tolerance that the rail's chords may take. The fit has the rest.
const CHORDS: f64 = 0.1;

pub struct Offset<'a> {
    pub stretch: Stretch<'a>,
    /// As a point of a profile.
    pub place: Vec2,
    pub joins: Joins,
    pub tolerance: f64,
}

#[derive(Clone, Copy)]
struct Point {
    position: DVec3,
    /// Along the source, and from it.
    distance: f64,
    reach: f64,
    is_corner: bool,
}

impl Offset<'_> {
    pub fn make(&self, result: &mut Path) -> Result {
        let (source, is_closed) = (self.stretch.path, self.stretch.whole_loop);
        let mut rail = self.without_hidden_parts(&self.rail()?)?;
        rail.dedup_by(|next, kept| {
            let is_same = next.position.distance(kept.position) <= 1e-3 * self.tolerance;
            kept.is_corner |= is_same && next.is_corner;
            is_same
        });
        if is_closed
            && rail.len() > 1
            && rail[0].position.distance(rail[rail.len() - 1].position) <= 1e-3 * self.tolerance
        {
            rail[0].is_corner |= rail.pop().is_some_and(|last| last.is_corner);
        }
        if rail.len() < 2 + usize::from(is_closed) {
            return fail!(
                NoSolution,
                "nothing is left at that offset: the path has no length, or no room on that side"
            );
        }
        let points = &collect(rail.iter().map(|point| point.position))?;
        let corners = &collect((0..rail.len()).filter(|&index| rail[index].is_corner))?;
        let tolerance = (1.0 - CHORDS) * self.tolerance;
        let knots = Fit { points, is_closed, tolerance, corners, follows_chords: true }.knots()?;
        // Each knot gets the normal of the source beside it, and its values.
        let node = |&(mut knot, near): &(Knot, usize)| {
            let [from, to] = [near.saturating_sub(1), near]
                .map(|index| rail.get(index).map_or(self.stretch.to, |it| it.distance));
            let distance = source.stretch(from, to.max(from)).nearest(knot.position).distance;
            knot.data.values = source.data_at(Wrap::Clamp, distance).values;
            let normal = source.frames([distance].into_iter()).next().map(|frame| frame.normal);
            Node { normals: [normal; 2], ..Node::new(knot) }
        };
        result.edit(|_, chain| {
            *chain = collect(knots.iter().map(node))?;
            Ok((is_closed, source.framing()))
        })
    }

    fn rail(&self) -> Result<Vec<Point>> {
        // Fitting is slow, so a rail may have half as many points as a line.
        if self.stretch.check_tolerance(CHORDS * self.tolerance / 4.0, f64::INFINITY) == Err(Error::Limit) {
            let tolerance = self.tolerance as f32;
            return fail!(
                Limit,
                "offset.tolerance is {tolerance:?}, too fine for so long a lane; raise it, or make the lane in parts"
            );
        }
        let sweep = Sweep {
            stretch: self.stretch,
            spacing: Spacing::Tolerance { tolerance: CHORDS * self.tolerance, longest: f64::INFINITY },
            keys: Keys(&[Key { at: 0.0, width: 1.0, color: 0 }]),
            tile: None,
            offset: 0.0,
            world_across: false,
            joins: self.joins,
            crease: Crease::ALL,
        };
        let (overflowed, rails, mut points, mut result) =
            (Cell::new(false), &[self.place], Vec::new(), Ok(()));
        let Some(line) = sweep.line(Outline::of(rails, false), Symmetry::None, &overflowed)? else {
            return Ok(points);
        };
        let walk = Walk { rails, joins: &line.joins, is_closed: line.is_closed, may_loop: line.may_loop };
        walk.run(line.stations, &mut |step| {
            result =
                self.add(step, &line.joins, &mut points).and_then(|()| refuse_if(points.len() > MAX_POINTS));
            result.is_ok()
        });
        result.and_then(|()| refuse_if(overflowed.get())).map(|()| points)
    }

    fn add(&self, step: &Step, joins: &Joins, points: &mut Vec<Point>) -> Result {
        let (station, [arriving, leaving]) = (step.station, step.rings.map(|ring| ring[0]));
        let (section, reach) = (&station.arriving, self.place.as_dvec2().length() * station.arriving.width);
        let offset = section.spread(self.place);
        let arc = step.corner.filter(|corner| {
            corner.kind == Join::Round && corner.reach(0, offset) > 0.0 && arriving.place.is_free()
        });
        let is_turn = station.is_joint && (step.corner.is_some() || arriving.position != leaving.position);
        let is_corner = arriving.place == Place::Crossing || (is_turn && arc.is_none());
        let at = |position: DVec3| Point { position, distance: section.distance, reach, is_corner };
        if !step.before.is_empty() && arriving.place != Place::Held {
            push(points, at(arriving.position))?;
            if let Some(turn) = arc.map(|corner| corner.turn(station, &[self.place], joins)) {
                let ends = [arriving.position, leaving.position];
                let turned =
                    |done: u32| turn.along(section.position, ends, f64::from(done) / f64::from(turn.steps));
                (1..turn.steps).try_for_each(|done| push(points, at(turned(done))))?;
            }
        }
        if step.before.is_empty() || station.is_joint { push(points, at(leaving.position)) } else { Ok(()) }
    }

    /// A turn may be so narrow that the rail never crosses itself. It then runs too near to the other side of the turn.
    fn without_hidden_parts(&self, rail: &[Point]) -> Result<Vec<Point>> {
        let is_clear = |point: &Point| {
            let around = self
                .stretch
                .path
                .stretch(point.distance - 4.0 * point.reach, point.distance + 4.0 * point.reach);
            around.nearest(point.position).gap >= 0.98 * point.reach - self.tolerance
        };
        let between = |from: &Point, to: &Point, share: f64| Point {
            position: from.position.lerp(to.position, share),
            distance: from.distance + (to.distance - from.distance) * share,
            reach: from.reach + (to.reach - from.reach) * share,
            is_corner: false,
        };
        // The fit needs points along a long line too. A bevel has none, as it passes close to its corner.
        let inner = rail.windows(2).flat_map(|ends| {
            let shares = [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| ends[0].distance < ends[1].distance);
            shares.map(|share| between(&ends[0], &ends[1], share)).chain([ends[1]])
        });
        let (mut kept, mut last) = (Vec::new(), None::<(Point, bool)>);
        for point in rail.first().copied().into_iter().chain(inner) {
            let clear = is_clear(&point);
            if let Some((before, _)) = last.replace((point, clear)).filter(|last| last.1 != clear) {
                let (mut inside, mut outside) = if clear { (point, before) } else { (before, point) };
                for _ in 0..24 {
                    let middle = between(&inside, &outside, 0.5);
                    *(if is_clear(&middle) { &mut inside } else { &mut outside }) = middle;
                }
                push(&mut kept, Point { is_corner: true, ..inside })?;
            }
            if clear {
                push(&mut kept, point)?;
            }
        }
        Ok(kept)
    }
}
