//! Finds the loops that rails make on the inside of corners and tight bends.
//!
//! A loop has a piece that runs backwards. From there the search goes out along the rail both ways, until two pieces
//! cross. In 3D they may only pass close by. Legs that don't match, as in a twist, are each cut by their corner's plane.

use super::window::{CAPACITY, Window};
use super::{Corner, Joins, Section, Station};
use glam::{DVec3, Vec2};

/// Rails that pass within this share of their distance from the line meet in one point.
pub const MEETING: f64 = 2e-3;

#[derive(Clone, Copy)]
pub struct Loop {
    /// Where the rail enters it and leaves it, by distance and in space.
    distances: [f64; 2],
    points: [DVec3; 2],
    /// Of the first sections of the two pieces that cross, and of the first that is put on the second point.
    numbers: [i64; 2],
    turn: i64,
}

pub struct Loops<'a> {
    /// The line, over and over.
    ahead: &'a mut dyn Iterator<Item = Station>,
    rails: &'a [Vec2],
    joins: &'a Joins,
    radius: f64,
    window: &'a mut Window,
    /// The next station's number, and how far the laps before it have moved distances and rails.
    station: i64,
    lap: (f64, i32),
    /// How many more times the line's last station will come.
    laps_left: u32,
    first: (f64, i32),
    /// The distance of the last joint that was read.
    last_joint: f64,
    /// How many of the window's pieces have been searched from, and how many are too late to change.
    searched: usize,
    begun: usize,
    /// For each rail, the loop that it is in or comes to next.
    current: &'a mut [Option<Loop>],
}

impl<'a> Loops<'a> {
    pub fn new(
        ahead: &'a mut dyn Iterator<Item = Station>,
        rails: &'a [Vec2],
        joins: &'a Joins,
        window: &'a mut Window,
        current: &'a mut [Option<Loop>],
    ) -> Self {
        Self {
            ahead,
            rails,
            joins,
            radius: rails.iter().fold(0.0, |most: f64, point| most.max(point.as_dvec2().length())),
            window,
            station: 0,
            lap: (0.0, 0),
            laps_left: 1,
            first: (0.0, 0),
            last_joint: f64::MIN,
            searched: 0,
            begun: 0,
            current,
        }
    }

    pub fn start(&mut self, is_closed: bool) {
        if is_closed {
            // A loop may lie across the seam, so the window starts with the end of a lap before the first.
            self.laps_left = 3;
            while self.laps_left == 3 {
                self.read();
                (CAPACITY / 2 - 4..self.window.len()).for_each(|_| self.window.pop());
            }
            let (station, (length, shift)) = (self.station - 1, std::mem::take(&mut self.lap));
            for index in 0..self.window.len() {
                let entry = &mut self.window[index];
                (entry.number, entry.distance) = (entry.number - 2 * station, entry.distance - length);
                entry.axes.shift = entry.axes.shift.wrapping_sub(shift);
            }
            (self.station, self.last_joint) = (1, self.last_joint - length);
        }
        self.fill();
        while self.window[1].number < 0 {
            let next = self.window[1];
            self.advance(next.number);
            (0..self.rails.len()).for_each(|rail| _ = self.crossing(rail, next.number, next.distance));
            self.pop();
        }
    }

    /// Moves on to a section.
    pub fn advance(&mut self, number: i64) {
        while self.window.len() > 2 && self.window[1].number < number {
            self.pop();
        }
    }

    /// Where a rail is put, if the present section is in one of its loops.
    #[inline]
    pub fn crossing(&mut self, rail: usize, number: i64, distance: f64) -> Option<DVec3> {
        if self.current[rail].is_none_or(|it| number > it.numbers[1] && distance >= it.distances[1]) {
            let comes = self.window.len() > 2 && self.window[1].is_cut(rail) && !self.window[0].is_cut(rail);
            let after = comes.then(|| (2..self.window.len() - 1).find(|&at| !self.window[at].is_cut(rail)));
            self.current[rail] = after.flatten().and_then(|after| self.between(rail, [0, after]));
        }
        let it = self.current[rail].as_ref().filter(|it| number > it.numbers[0])?;
        if number < it.turn {
            (distance >= it.distances[0]).then_some(it.points[0])
        } else {
            (distance <= it.distances[1]).then_some(it.points[1])
        }
    }

    fn pop(&mut self) {
        self.window.pop();
        (self.searched, self.begun) = (self.searched.saturating_sub(1), 1);
        self.fill();
    }

    fn fill(&mut self) {
        while self.laps_left > 0 && self.window.len() + 2 <= CAPACITY {
            self.read();
        }
        let end = if self.laps_left > 0 { CAPACITY / 2 } else { self.window.len() - 1 };
        for piece in self.searched..end {
            for rail in 0..self.rails.len() {
                if !self.window[piece].is_cut(rail) && self.runs_back(rail, piece) {
                    let [before, after] = self.search(rail, piece).unwrap_or_default();
                    (before + 1..after).for_each(|inside| self.window[inside].cut(rail));
                }
            }
        }
        self.searched = self.searched.max(end);
    }

    fn read(&mut self) {
        let Some(station) = self.ahead.next() else { return self.laps_left = 0 };
        let (number, (length, shift)) = (2 * self.station, self.lap);
        let moved = |section: &Section| Section {
            distance: section.distance + length,
            shift: section.shift.wrapping_add(shift),
            ..*section
        };
        let ([arriving, leaving], is_end) =
            ([&station.arriving, &station.leaving].map(moved), station.is_last || number == 0);
        let is_close =
            (0.0..0.5 * self.radius * arriving.width).contains(&(arriving.distance - self.last_joint));
        if !station.is_joint {
            self.window.push(&arriving, number, None, is_end, self.radius);
        } else if is_close && !is_end && station.is_slight() {
            // A bend that is drawn as many short lines would fill the window.
            let tangent = (arriving.tangent + leaving.tangent).normalize();
            let normal = (arriving.normal + leaving.normal).reject_from_normalized(tangent).normalize();
            self.window.push(&Section { tangent, normal, ..arriving }, number, None, false, self.radius);
        } else {
            self.window.push(
                &arriving,
                number,
                Corner::new(&station, self.rails, self.joins),
                true,
                self.radius,
            );
            self.window.push(&leaving, number + 1, None, true, self.radius);
        }
        if station.is_joint {
            self.last_joint = arriving.distance;
        }
        let Section { distance, shift: own_shift, .. } = station.arriving;
        if self.station == 0 {
            self.first = (distance, own_shift);
        }
        self.station += 1;
        if station.is_last {
            self.laps_left -= 1;
            self.lap = (
                length + (distance - self.first.0),
                shift.wrapping_add(own_shift.wrapping_sub(self.first.1)),
            );
            if self.laps_left > 0 {
                self.ahead.next();
            }
        }
    }

    #[inline]
    fn point(&self, rail: usize, entry: usize) -> DVec3 {
        let axes = &self.window[entry].axes;
        axes.origin + axes.offset(self.rails, rail)
    }

    /// A piece's start, and the way to its end.
    fn piece(&self, rail: usize, piece: usize) -> [DVec3; 2] {
        let start = self.point(rail, piece);
        [start, self.point(rail, piece + 1) - start]
    }

    fn distance(&self, piece: usize, share: f64) -> f64 {
        let [from, to] = [piece, piece + 1].map(|entry| self.window[entry].distance);
        if share == 1.0 { to } else { from + (to - from) * share }
    }

    #[inline]
    fn runs_back(&self, rail: usize, piece: usize) -> bool {
        let [from, to] = [&self.window[piece].axes, &self.window[piece + 1].axes];
        let [start, end] = [from, to].map(|axes| axes.offset(self.rails, rail));
        match &self.window[piece].corner {
            Some(corner) => corner.reach(0, start) < 0.0 || corner.reach(1, end) < 0.0,
            None => (to.origin - from.origin + (end - start)).dot(to.origin - from.origin) < 0.0,
        }
    }

    fn is_usable(&self, rail: usize, piece: usize) -> bool {
        let entry = &self.window[piece];
        let is_step = entry.corner.is_none() && entry.distance == self.window[piece + 1].distance;
        !(is_step
            || entry.is_cut(rail)
            || self.runs_back(rail, piece)
            || self.piece(rail, piece)[1] == DVec3::ZERO)
    }

    fn before(&self, rail: usize, piece: usize) -> Option<usize> {
        (self.begun..piece).rev().find(|&piece| self.is_usable(rail, piece))
    }

    fn after(&self, rail: usize, piece: usize) -> Option<usize> {
        (piece + 1..self.window.len() - 1).find(|&piece| self.is_usable(rail, piece))
    }

    /// The distance at which an earlier loop lets go of a piece.
    fn free_from(&self, rail: usize, piece: usize) -> f64 {
        let earlier = (0..piece).rev().find(|&before| !self.window[before].is_cut(rail));
        let earlier =
            earlier.filter(|before| before + 1 < piece).and_then(|it| self.between(rail, [it, piece]));
        earlier.map_or(f64::MIN, |it| it.distances[1])
    }

    /// The two pieces that cross, on each side of one that runs back.
    fn search(&self, rail: usize, piece: usize) -> Option<[usize; 2]> {
        let is_sound = |pair: &[usize; 2]| {
            self.between(rail, *pair).is_some_and(|it| it.distances[0] >= self.free_from(rail, pair[0]))
        };
        let in_plane = self.cross_plane(rail, piece).filter(is_sound);
        if in_plane.is_some_and(|pair| self.meeting(rail, pair, MEETING).is_some()) {
            return in_plane;
        }
        let is_better = |pair: &[usize; 2]| {
            in_plane.is_none()
                || (self.only_corner(*pair).is_some() && self.meeting(rail, *pair, MEETING).is_some())
        };
        self.cross_each_other(rail, piece).filter(|pair| is_better(pair) && is_sound(pair)).or(in_plane)
    }

    /// The pieces of a corner's own two legs that reach its plane.
    fn cross_plane(&self, rail: usize, piece: usize) -> Option<[usize; 2]> {
        let (plane, origin) = (self.window[piece].corner?.plane, self.window[piece].axes.origin);
        let height = |entry: usize| (self.point(rail, entry) - origin).dot(plane);
        let in_leg = |&piece: &usize| self.window[piece].corner.is_none();
        let before = (self.begun..piece).rev().take_while(in_leg).find(|&at| height(at) <= 0.0)?;
        let after =
            (piece + 1..self.window.len() - 1).take_while(in_leg).find(|&at| height(at + 1) >= 0.0)?;
        [before, after].iter().all(|&at| self.is_usable(rail, at)).then_some([before, after])
    }

    fn cross_each_other(&self, rail: usize, piece: usize) -> Option<[usize; 2]> {
        let (mut before, mut after) = (self.before(rail, piece)?, self.after(rail, piece)?);
        loop {
            let [first, second] = self.nearest(rail, [before, after])?;
            if first < 0.0 || (first <= 1.0 && self.distance(before, first) < self.free_from(rail, before)) {
                before = self.before(rail, before)?;
            } else if second > 1.0 {
                after = self.after(rail, after)?;
            } else {
                return Some([before, after]);
            }
        }
    }

    /// The shares of two pieces at which their lines are nearest to each other.
    fn nearest(&self, rail: usize, pair: [usize; 2]) -> Option<[f64; 2]> {
        let [[from, first], [to, second]] = pair.map(|piece| self.piece(rail, piece));
        let axis = first.normalize_or_zero().cross(second.normalize_or_zero());
        let area = first.cross(second).dot(axis);
        (axis.length_squared() > 1e-14)
            .then(|| [second, first].map(|way| (to - from).cross(way).dot(axis) / area))
    }

    fn only_corner(&self, [before, after]: [usize; 2]) -> Option<usize> {
        let mut corners = (before + 1..after).filter(|&piece| self.window[piece].corner.is_some());
        corners.next().filter(|_| corners.next().is_none())
    }

    fn between(&self, rail: usize, pair: [usize; 2]) -> Option<Loop> {
        let in_plane = || {
            let corner = self.only_corner(pair)?;
            let (plane, origin) = (self.window[corner].corner?.plane, self.window[corner].axes.origin);
            let shares = pair.map(|piece| {
                let [start, way] = self.piece(rail, piece);
                (origin - start).dot(plane) / way.dot(plane)
            });
            // In a twist, a rail may be on the inside of only one leg. The other leg then ends short of the plane.
            let first = shares[0] >= 0.0 && (shares[0] <= 1.0 || pair[0] + 1 == corner);
            let second = shares[1] <= 1.0 && (shares[1] >= 0.0 || corner + 1 == pair[1]);
            let found = Loop { turn: self.window[corner + 1].number, ..self.at(rail, pair, shares) };
            (first && second && found.points.iter().all(|point| point.is_finite())).then_some(found)
        };
        self.meeting(rail, pair, MEETING).or_else(in_plane).or_else(|| self.meeting(rail, pair, 0.25))
    }

    /// A loop that is one point, if the pieces pass within a share of the rail's distance from the line.
    fn meeting(&self, rail: usize, pair: [usize; 2], share: f64) -> Option<Loop> {
        let found = self.at(rail, pair, self.nearest(rail, pair)?.map(|share| share.clamp(0.0, 1.0)));
        let ([first, second], offset) =
            (found.points, self.window[pair[0] + 1].axes.offset(self.rails, rail));
        (first.distance(second) <= share * offset.length())
            .then(|| Loop { points: [first.midpoint(second); 2], ..found })
    }

    fn at(&self, rail: usize, pair: [usize; 2], shares: [f64; 2]) -> Loop {
        let numbers = pair.map(|piece| self.window[piece].number);
        let points = [0, 1].map(|end| {
            let [start, way] = self.piece(rail, pair[end]);
            start + way * shares[end]
        });
        Loop {
            distances: [0, 1].map(|end| self.distance(pair[end], shares[end])),
            points,
            numbers,
            turn: numbers[1],
        }
    }
}
