//! Where a path crosses another, or itself.

use super::Path;
use super::places::Place;
use super::tree::Nodes;
use crate::curve::Cubic;
use crate::error::{Result, fail};
use crate::memory::push;
use glam::{DVec2, DVec3};

pub const MAX_CROSSINGS: usize = 1_000_000;
/// Curves that meet at a smaller angle run along each other.
const MIN_ANGLE: f64 = 1e-4;
const MAX_DEPTH: u32 = 14;

#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// On the first path.
    pub position: DVec3,
    /// From there to the second, along the view.
    pub height: f64,
    pub distances: [f64; 2],
}

impl Path {
    /// The crossings with another path or, with none, with itself, as they are seen along a unit direction.
    pub fn crossings(&self, other: Option<&Self>, view: DVec3) -> Result<Vec<Crossing>> {
        let paths = [self, other.unwrap_or(self)];
        let work = 20_000_000 + 200 * (paths[0].segments.len() + paths[1].segments.len()) as u64;
        let (x, y) = view.any_orthonormal_pair();
        let mut search =
            Search { paths, is_one: other.is_none(), axes: [x, y, view], work, found: Vec::new() };
        let [first, second] = paths.map(|path| {
            let mut nodes = Nodes::new();
            path.tree.cover(0..path.segments.len(), &mut nodes);
            nodes
        });
        for (index, &node) in first.iter().enumerate() {
            let others = &second[if search.is_one { index } else { 0 }..];
            others.iter().try_for_each(|&other| search.nodes([node, other]))?;
        }
        Ok(search.in_order())
    }
}

struct Search<'a> {
    paths: [&'a Path; 2],
    is_one: bool,
    axes: [DVec3; 3],
    work: u64,
    found: Vec<Crossing>,
}

/// A range of t in a segment, as it is seen.
#[derive(Clone, Copy)]
struct Piece {
    segment: usize,
    range: [f64; 2],
    cubic: Cubic,
}

impl Piece {
    fn halves(&self) -> [Self; 2] {
        let ([from, to], [first, second]) = (self.range, self.cubic.split(0.5));
        let middle = 0.5 * (from + to);
        [
            Self { range: [from, middle], cubic: first, ..*self },
            Self { range: [middle, to], cubic: second, ..*self },
        ]
    }

    fn bounds(&self) -> [DVec2; 2] {
        let [a, b, c, d] = self.cubic.0.map(DVec3::truncate);
        [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))]
    }

    fn is_last(&self) -> bool {
        self.range[1] - self.range[0] <= 1.0 / f64::from(1 << MAX_DEPTH)
    }

    /// Whether it is nearly a line at a constant speed.
    fn is_plain(&self) -> bool {
        let [a, b, c] = self.cubic.legs();
        self.is_last() || a.distance(b).max(b.distance(c)) <= 0.01 * b.length()
    }
}

fn overlap([first, second]: [[DVec2; 2]; 2]) -> bool {
    let margin = 1e-9 * ((first[1] - first[0]) + (second[1] - second[0])).max_element();
    (first[0] - margin).cmple(second[1]).all() && (second[0] - margin).cmple(first[1]).all()
}

impl Search<'_> {
    fn seen(&self, point: DVec3) -> DVec3 {
        DVec3::new(point.dot(self.axes[0]), point.dot(self.axes[1]), 0.0)
    }

    fn whole(&self, path: usize, segment: usize) -> Piece {
        let cubic = Cubic(self.paths[path].segments[segment].cubic.0.map(|point| self.seen(point)));
        Piece { segment, range: [0.0, 1.0], cubic }
    }

    fn spend(&mut self) -> Result {
        self.work = self.work.saturating_sub(1);
        if self.work == 0 || self.found.len() > MAX_CROSSINGS {
            return fail!(
                Limit,
                "the paths have over {MAX_CROSSINGS} crossings, or run over each other as often"
            );
        }
        Ok(())
    }

    fn nodes(&mut self, nodes: [usize; 2]) -> Result {
        self.spend()?;
        let bounds = [0, 1].map(|path| {
            let [low, high] = self.paths[path].tree.bounds(nodes[path]);
            let half = DVec2::from([0, 1].map(|axis| 0.5 * (high - low).dot(self.axes[axis].abs())));
            [-half, half].map(|half| self.seen(low.midpoint(high)).truncate() + half)
        });
        let [first, second] = nodes;
        let is_same = self.is_one && first == second;
        let sizes = bounds.map(|[low, high]| (high - low).max_element());
        match [0, 1].map(|path| self.paths[path].tree.segment(nodes[path])) {
            _ if !overlap(bounds) => Ok(()),
            [Some(segment), _] if is_same => self.within(&self.whole(0, segment)),
            [Some(one), Some(other)] => self.pieces([&self.whole(0, one), &self.whole(1, other)]),
            _ if is_same => [[0, 0], [0, 1], [1, 1]]
                .into_iter()
                .try_for_each(|[a, b]| self.nodes([2 * first + a, 2 * first + b])),
            [None, other] if other.is_some() || sizes[0] > sizes[1] => {
                (0..2).try_for_each(|half| self.nodes([2 * first + half, second]))
            }
            _ => (0..2).try_for_each(|half| self.nodes([first, 2 * second + half])),
        }
    }

    /// A piece whose legs all go one way can't cross itself.
    fn within(&mut self, piece: &Piece) -> Result {
        let legs @ [a, b, c] = piece.cubic.legs();
        if piece.is_last()
            || legs == [DVec3::ZERO; 3]
            || (a + b + c != DVec3::ZERO && legs.iter().all(|leg| leg.dot(a + b + c) >= 0.0))
        {
            return Ok(());
        }
        let [first, second] = piece.halves();
        self.within(&first)?;
        self.within(&second)?;
        self.pieces([&first, &second])
    }

    fn pieces(&mut self, [first, second]: [&Piece; 2]) -> Result {
        self.spend()?;
        let bounds = [first.bounds(), second.bounds()];
        let sizes = bounds.map(|[low, high]| (high - low).max_element());
        match [first.is_plain(), second.is_plain()] {
            _ if !overlap(bounds) || sizes.contains(&0.0) => Ok(()),
            [true, true] => {
                self.meet([first, second]).map_or(Ok(()), |crossing| push(&mut self.found, crossing))
            }
            [false, other] if other || sizes[0] > sizes[1] => {
                first.halves().iter().try_for_each(|half| self.pieces([half, second]))
            }
            _ => second.halves().iter().try_for_each(|half| self.pieces([first, half])),
        }
    }

    /// By Newton's method.
    fn meet(&self, pieces: [&Piece; 2]) -> Option<Crossing> {
        let cubics = [0, 1].map(|path| self.whole(path, pieces[path].segment).cubic);
        let size =
            cubics.iter().flat_map(|cubic| cubic.legs()).fold(0.0, |most: f64, leg| most.max(leg.length()));
        let near = 1e-10 * size + 1e-14 * cubics[0].0[0].length();
        let mut t = pieces.map(|piece| 0.5 * (piece.range[0] + piece.range[1]));
        for _ in 0..32 {
            let gap = (cubics[1].position(t[1]) - cubics[0].position(t[0])).truncate();
            if gap.length() <= near {
                return self.crossing(pieces.map(|piece| piece.segment), &cubics, t);
            }
            let [first, second] = [0, 1].map(|path| cubics[path].velocity(t[path]).truncate());
            let steps = [second, first].map(|other| gap.perp_dot(other) / first.perp_dot(second));
            let next = [0, 1]
                .map(|path| (t[path] + steps[path]).clamp(pieces[path].range[0], pieces[path].range[1]));
            if next == t || next.iter().any(|t| t.is_nan()) {
                break;
            }
            t = next;
        }
        None
    }

    fn crossing(&self, segments: [usize; 2], seen: &[Cubic; 2], t: [f64; 2]) -> Option<Crossing> {
        let mut ends = [0, 1].map(|index| {
            let (path, place) = (self.paths[index], Place { segment: segments[index], t: t[index] });
            let distance = path.distance_to(place);
            let is_start = path.closed && distance >= path.length() * (1.0 - 1e-7);
            (if is_start { 0.0 } else { distance }, path.segments[place.segment].cubic.position(place.t))
        });
        if self.is_one && ends[0].0 > ends[1].0 {
            ends.swap(0, 1);
        }
        let is_same_place = self.is_one && ends[1].0 - ends[0].0 <= 1e-6 * self.paths[0].length();
        let is_across = seen[0].tangent(t[0]).cross(seen[1].tangent(t[1])).z.abs() > MIN_ANGLE;
        let height = (ends[1].1 - ends[0].1).dot(self.axes[2]);
        (is_across && !is_same_place).then_some(Crossing {
            position: ends[0].1,
            height,
            distances: ends.map(|end| end.0),
        })
    }

    /// A crossing at the end of a piece has been found from each side.
    fn in_order(mut self) -> Vec<Crossing> {
        let key = |it: &Crossing| {
            [it.distances[0], it.distances[1], it.height, it.position.x, it.position.y, it.position.z]
        };
        self.found.sort_unstable_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut count = 0;
        for index in 0..self.found.len() {
            let next = self.found[index];
            let is_near = |other: &Crossing, path: usize| {
                let own = &self.paths[path];
                let length = own.segments[own.segment_at(next.distances[path], 0)].length;
                (other.distances[path] - next.distances[path]).abs() <= 1e-5 * length
            };
            let mut recent = self.found[..count].iter().rev().take(256).take_while(|other| is_near(other, 0));
            if !recent.any(|other| is_near(other, 1)) {
                self.found[count] = next;
                count += 1;
            }
        }
        self.found.truncate(count);
        self.found
    }
}
