//! Few convex pieces, cut along diagonals.
//!
//! This is dynamic programming over chords, after Keil: the piece that rests on a chord is a fan from the
//! chord's start, so it is a triangle, or a piece on a shorter chord with one triangle more. No chord needs a
//! test of visibility, because counter-clockwise triangles that add up to an outline cannot overlap.

use super::PieceRules;
use crate::asteroid::polygon::rings::corner;
use crate::asteroid::polygon::{blockers, is_in_wedge, orientation, radius, to_f64, triangulate};
use crate::error::Result;
use crate::memory::{collect, push};
use glam::Vec2;

/// The work is cubic, so a polygon with more points is first cut in two.
const MAX_POINTS: usize = 64;
/// The best cuts may take off one spike at a time. Once polygons with this many points in all have been cut, each
/// half gets at least a quarter, which bounds the time.
const FREE_CUTS: usize = 16_384;
/// A chord remembers its cheapest piece with 3 vertices, with 4, and so on; the last stands for all the rest.
const SIZES: usize = 6;
/// A piece costs 1, and each corner that must be trimmed at least this.
const THIN_CORNER_COST: f32 = 3.0;

/// Adds strictly convex pieces that tile a counter-clockwise outline whose bridges lie inside it.
pub fn partition(outline: Vec<Vec2>, rules: PieceRules, pieces: &mut Vec<Vec<Vec2>>) -> Result {
    let (mut pending, mut points_split) = (collect([outline])?, 0);
    while let Some(ring) = pending.pop() {
        if ring.len() <= if rules.is_hasty { MAX_POINTS / 2 } else { MAX_POINTS } {
            Table::new(&ring, rules)?.pieces(pieces)?;
        } else {
            points_split += ring.len();
            let least = if points_split > FREE_CUTS { ring.len() / 4 } else { 0 };
            split_in_two(&ring, least, rules)?
                .into_iter()
                .flatten()
                .try_for_each(|half| push(&mut pending, half))?;
        }
    }
    Ok(())
}

/// Cuts along a short diagonal that parts the points evenly and leaves no thin corner. If it can, it gives each half
/// `least` edges or more.
fn split_in_two(ring: &[Vec2], least: usize, rules: PieceRules) -> Result<Option<[Vec<Vec2>; 2]>> {
    const SAMPLES: usize = 32;
    let count = ring.len();
    let is_chord = |&[from, to]: &[usize; 2]| from + 1 < to && to - from < count - 1;
    let is_even =
        |&[from, to]: &[usize; 2]| is_chord(&[from, to]) && (least..=count - least).contains(&(to - from));
    let is_open = |&[from, to]: &[usize; 2]| points_inward(ring, from, to) && points_inward(ring, to, from);
    let cost_of = |&[from, to]: &[usize; 2]| {
        let corners =
            [[from + count - 1, from, to], [from, to, to + 1], [to - 1, to, from], [to, from, from + 1]];
        let too_thin =
            corners.iter().any(|corner| rules.is_too_thin(corner.map(|index| ring[index % count])));
        let smaller = (to - from).min(count - (to - from)) as f64;
        ring[from].as_dvec2().distance(ring[to].as_dvec2()) / (smaller * smaller)
            * if too_thin { 100.0 } else { 1.0 }
    };
    let order = |a: &(f64, [usize; 2]), b: &(f64, [usize; 2])| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));

    // The best chords from a few points may be blocked. A triangulation's are not, but they are often long.
    let best_from = |from: usize| {
        (0..count)
            .map(|to| [from.min(to), from.max(to)])
            .filter(|chord| is_even(chord) && is_open(chord))
            .map(|chord| (cost_of(&chord), chord))
            .min_by(order)
    };
    let sides = triangulate(ring)?.into_iter().flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]);
    let sides = sides.map(|side| side.map(usize::from)).filter(is_even).map(|chord| (cost_of(&chord), chord));
    let mut likely =
        collect((0..SAMPLES).filter_map(|sample| best_from(sample * count / SAMPLES)).chain(sides))?;
    likely.sort_unstable_by(order);
    // The triangulation is not exact, so every other chord stands behind these. One of them is a diagonal.
    let rest = (2..count).flat_map(|span| (0..count - span).map(move |from| [from, from + span]));
    for [from, to] in likely
        .into_iter()
        .map(|costed| costed.1)
        .chain(rest.filter(|chord| is_chord(chord) && is_open(chord)))
    {
        if is_open(&[from, to]) && blockers(ring, [ring[from], ring[to]]).next().is_none() {
            return Ok(Some([
                collect(ring[from..=to].iter().copied())?,
                collect(ring[to..].iter().chain(&ring[..=from]).copied())?,
            ]));
        }
    }
    Ok(None)
}

/// Whether a chord leaves its first point into the polygon.
fn points_inward(ring: &[Vec2], from: usize, to: usize) -> bool {
    is_in_wedge(corner(ring, from), ring[to])
}

/// A convex piece on a chord, with all that lies beyond its other edges.
#[derive(Clone, Copy)]
struct Fan {
    cost: f32,
    vertices: u8,
    /// The vertex after the chord's start, and the one before its end.
    second: u8,
    last: u8,
    /// Which of the open fans on the chord to `last` it grew from, unless it is a triangle.
    parent: u8,
}

const NONE: Fan = Fan { cost: f32::INFINITY, vertices: 0, second: 0, last: 0, parent: 0 };

/// Which of a chord's open fans has this many vertices.
fn slot(vertices: u8) -> usize {
    (usize::from(vertices) - 3).min(SIZES - 1)
}

#[derive(Clone, Copy)]
struct Chord {
    /// The best piece that ends at this chord.
    closed: Fan,
    /// Those that may grow past it. They have not paid for the corners at its ends.
    open: [Fan; SIZES],
}

struct Table<'a> {
    ring: &'a [Vec2],
    rules: PieceRules,
    /// The chord from `from` to `to` is at `from * ring.len() + to`.
    chords: Vec<Chord>,
    /// A slight cost for each unit of a cut's length, which prefers plump pieces.
    length_cost: f64,
}

impl<'a> Table<'a> {
    fn new(ring: &'a [Vec2], rules: PieceRules) -> Result<Self> {
        let count = ring.len();
        let chords = collect((0..count * count).map(|_| Chord { closed: NONE, open: [NONE; SIZES] }))?;
        let mut table =
            Self { ring, rules, chords, length_cost: 0.02 / radius(to_f64(ring), ring[0].as_dvec2()) };
        for from in (0..count - 1).rev() {
            table.chords[from * count + from + 1].closed.cost = 0.0;
            for to in from + 2..count {
                if to - from == count - 1 || points_inward(ring, from, to) && points_inward(ring, to, from) {
                    table.chords[from * count + to] = table.solve(from, to);
                }
            }
        }
        Ok(table)
    }

    fn chord(&self, from: usize, to: usize) -> &Chord {
        &self.chords[from * self.ring.len() + to]
    }

    #[inline]
    fn turns_left(&self, [a, b, c]: [usize; 3]) -> bool {
        orientation(self.ring[a], self.ring[b], self.ring[c]) > 0.0
    }

    /// Trimming costs more the longer the sliver that it takes off.
    #[inline]
    fn thin_corner_cost(&self, corner: [usize; 3]) -> f32 {
        let points = corner.map(|index| self.ring[index]);
        if !self.rules.is_too_thin(points) {
            return 0.0;
        }
        THIN_CORNER_COST + (points[0].as_dvec2().distance(points[2].as_dvec2()) / self.rules.min_edge) as f32
    }

    /// The shortest cut often shaves off a thin triangle, which this slight cost discourages.
    fn thinness(&self, corners: [usize; 3]) -> f32 {
        let [a, b, c] = corners.map(|index| self.ring[index].as_dvec2());
        let sides = a.distance_squared(b) + b.distance_squared(c) + c.distance_squared(a);
        (0.005 * sides / (b - a).perp_dot(c - a).abs()).min(0.3) as f32
    }

    /// Keeps a fan if it is a chord's best. `own` is the cost of ending a piece there.
    #[inline(always)]
    fn offer(&self, chord: &mut Chord, [from, to]: [usize; 2], own: f32, fan: Fan) {
        let (open, last) = (&mut chord.open[slot(fan.vertices)], usize::from(fan.last));
        if fan.cost < open.cost && usize::from(fan.vertices) < self.rules.max_vertices {
            *open = fan;
        }
        if fan.cost + own < chord.closed.cost {
            let cost = fan.cost
                + if fan.vertices == 3 { own + self.thinness([from, last, to]) } else { own }
                + self.thin_corner_cost([last, to, from])
                + self.thin_corner_cost([to, from, fan.second.into()]);
            if cost < chord.closed.cost {
                chord.closed = Fan { cost, ..fan };
            }
        }
    }

    fn solve(&self, from: usize, to: usize) -> Chord {
        let mut chord = Chord { closed: NONE, open: [NONE; SIZES] };
        let own =
            1.0 + (self.ring[from].as_dvec2().distance(self.ring[to].as_dvec2()) * self.length_cost) as f32;
        for step in 1..to - from {
            // The best piece most often ends with a short edge, and finding it early rules out more.
            let last = if self.rules.is_hasty { to - step } else { from + step };
            let (before, beyond) = (self.chord(from, last), self.chord(last, to).closed.cost);
            // A fan saves about one piece at most, which does not make up for more.
            let is_wasteful = self.rules.is_hasty && before.closed.cost + beyond > chord.closed.cost + 0.7;
            if (before.closed.cost + beyond).is_infinite()
                || is_wasteful
                || !self.turns_left([from, last, to])
            {
                continue;
            }
            // The other costs only add, so most fans are ruled out before those are worked out.
            let is_hopeless = |chord: &Chord, cost: f32, vertices: u8| {
                cost + own >= chord.closed.cost
                    && (usize::from(vertices) >= self.rules.max_vertices
                        || cost >= chord.open[slot(vertices)].cost)
            };
            if !is_hopeless(&chord, before.closed.cost + beyond, 3) {
                let cost = before.closed.cost + beyond + self.thin_corner_cost([from, last, to]);
                self.offer(
                    &mut chord,
                    [from, to],
                    own,
                    Fan { cost, vertices: 3, second: last as u8, last: last as u8, parent: 0 },
                );
            }
            for (parent, fan) in (0..).zip(&before.open).filter(|(_, fan)| fan.cost.is_finite()) {
                let (corner, vertices) = ([fan.last.into(), last, to], fan.vertices + 1);
                if !is_hopeless(&chord, fan.cost + beyond, vertices)
                    && self.turns_left(corner)
                    && self.turns_left([to, from, fan.second.into()])
                {
                    let cost = fan.cost + beyond + self.thin_corner_cost(corner);
                    self.offer(
                        &mut chord,
                        [from, to],
                        own,
                        Fan { cost, vertices, second: fan.second, last: last as u8, parent },
                    );
                }
            }
        }
        if self.rules.is_hasty {
            // Such a fan saves no piece over ending one at this chord.
            let useless = chord.open.iter_mut().filter(|fan| fan.cost > chord.closed.cost - 0.5);
            useless.for_each(|fan| *fan = NONE);
        }
        chord
    }

    fn pieces(&self, pieces: &mut Vec<Vec<Vec2>>) -> Result {
        let mut pending = collect([(0, self.ring.len() - 1)])?;
        while let Some((from, mut to)) = pending.pop() {
            let mut fan = self.chord(from, to).closed;
            if fan.vertices == 0 {
                continue;
            }
            let mut piece = collect((0..fan.vertices).map(|_| self.ring[from]))?;
            for slot in piece[2..].iter_mut().rev() {
                *slot = self.ring[to];
                push(&mut pending, (fan.last.into(), to))?;
                to = fan.last.into();
                fan = self.chord(from, to).open[usize::from(fan.parent)];
            }
            piece[1] = self.ring[to];
            push(&mut pending, (from, to))?;
            push(pieces, piece)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::asteroid::polygon::samples::{letter_u, ring, star, trapezoid_area};

    fn pieces(ring: &[Vec2], max_vertices: usize) -> Vec<Vec<Vec2>> {
        let mut pieces = Vec::new();
        partition(
            ring.to_vec(),
            PieceRules { max_vertices, min_edge: 0.0, min_height: 0.0, is_hasty: false },
            &mut pieces,
        )
        .unwrap();
        pieces
    }

    #[test]
    fn known_shapes_get_the_fewest_pieces() {
        let letter_l = ring(&[[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]);
        assert_eq!([pieces(&letter_l, 8).len(), pieces(&letter_u(), 8).len()], [2, 3]);
        // A piece of k corners holds k - 2 of a convex polygon's n - 2 triangles.
        let convex: Vec<Vec2> = star(0, 14).into_iter().map(Vec2::normalize).collect();
        assert_eq!([3, 4, 5, 8, 14].map(|most| pieces(&convex, most).len()), [12, 6, 4, 2, 1]);
    }

    #[test]
    fn pieces_are_convex_and_add_up_to_the_area() {
        for count in [5, 20, MAX_POINTS, MAX_POINTS + 1, 150] {
            let ring = star(1, count);
            let pieces = pieces(&ring, 6);
            for piece in &pieces {
                let corner = |index: usize| [0, 1, 2].map(|step| piece[(index + step) % piece.len()]);
                assert!(
                    piece.len() <= 6 && (0..piece.len()).all(|index| trapezoid_area(&corner(index)) > 0.0)
                );
            }
            let total: f64 = pieces.iter().map(|piece| trapezoid_area(piece)).sum();
            assert!((total - trapezoid_area(&ring)).abs() < 1e-12);
        }
    }
}
