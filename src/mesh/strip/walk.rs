//! Goes along a line, and finds where each rail is at each station.

use super::loops::{Loops, MEETING};
use super::window::Window;
use super::{Corner, Join, Joins, MAX_PROFILE_POINTS, Section, Station, shifted};
use crate::mesh::ribbon::Facing;
use glam::{DVec3, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Straight out from the line.
    Own,
    /// Further on, over the end of a leg that slopes.
    Upright,
    /// Further on, at the tip of a mitre.
    Mitre,
    /// Where it crosses itself.
    Crossing,
    /// Where it was at the station before. It would run back, in a turn so narrow that it never crosses itself.
    Held,
}

impl Place {
    /// On the outside of a corner, a bevel or an arc starts here.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Own | Self::Upright)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub position: DVec3,
    pub place: Place,
}

const FEW_RAILS: usize = 32;

pub struct Step<'a> {
    pub station: &'a Station,
    pub corner: Option<Corner>,
    /// The rails as they left the first station and the one before this. At the first, the latter is empty.
    pub first: &'a [Point],
    pub before: &'a [Point],
    /// As they arrive here and leave.
    pub rings: [&'a [Point]; 2],
}

pub struct Walk<'a> {
    pub rails: &'a [Vec2],
    pub joins: &'a Joins,
    pub is_closed: bool,
    /// False if the line is known to have no corner and no tight bend.
    pub may_loop: bool,
}

impl Walk<'_> {
    /// A line has two or more stations. It goes on while `visit` returns true.
    pub fn run(
        &self,
        mut stations: impl Iterator<Item = Station> + Clone,
        visit: &mut dyn FnMut(&Step) -> bool,
    ) {
        let ahead = &mut stations.clone().cycle();
        match self.rails.len() {
            ..=FEW_RAILS => self.with_room::<FEW_RAILS, { 4 * FEW_RAILS }>(ahead, &mut stations, visit),
            _ => {
                self.with_room::<MAX_PROFILE_POINTS, { 4 * MAX_PROFILE_POINTS }>(ahead, &mut stations, visit)
            }
        }
    }

    #[inline(never)] // Only a large profile needs the stack for it.
    fn with_room<const RAILS: usize, const POINTS: usize>(
        &self,
        ahead: &mut dyn Iterator<Item = Station>,
        stations: &mut dyn Iterator<Item = Station>,
        visit: &mut dyn FnMut(&Step) -> bool,
    ) {
        let count = self.rails.len();
        // In a tuple, each would be on the stack twice.
        let mut window = Window::default();
        let mut current = [None; RAILS];
        let mut loops = Loops::new(ahead, self.rails, self.joins, &mut window, &mut current[..count]);
        if self.may_loop {
            loops.start(self.is_closed);
        }
        let mut points = [Point { position: DVec3::ZERO, place: Place::Own }; POINTS];
        let mut rings = points.chunks_mut(count);
        let rings = [(); 4].map(|()| rings.next().unwrap_or_default());
        self.go(stations, self.may_loop.then_some(&mut loops), rings, visit);
    }

    fn go(
        &self,
        stations: &mut dyn Iterator<Item = Station>,
        mut loops: Option<&mut Loops>,
        [first, mut behind, mut arriving, mut leaving]: [&mut [Point]; 4],
        visit: &mut dyn FnMut(&Step) -> bool,
    ) {
        let (mut start, mut last) = (Station::default(), Section::default());
        for (station, number) in stations.zip((0..).step_by(2)) {
            let before = if number == 0 { &[] } else { &behind[..] };
            let corner = Corner::new(&station, self.rails, self.joins);
            self.place(&station.arriving, number, &mut loops, arriving);
            hold([&last, &station.arriving], before, arriving);
            let is_seam = station.is_last && self.is_closed;
            if is_seam {
                let shift = station.arriving.shift.wrapping_sub(start.arriving.shift);
                (0..first.len()).for_each(|rail| leaving[rail] = first[shifted(rail, shift, first.len())]);
                if !station.is_joint && station.arriving.width == station.leaving.width {
                    arriving.copy_from_slice(leaving);
                }
            } else if station.is_joint {
                self.place(&station.leaving, number + 1, &mut loops, leaving);
            }
            if station.is_joint {
                self.meet(&station, corner, before, [arriving, leaving]);
            }
            if number == 0 {
                start = station;
                first.copy_from_slice(if station.is_joint { leaving } else { arriving });
            }
            let rings = [&arriving[..], if station.is_joint { leaving } else { arriving }];
            if !visit(&Step { station: &station, corner, first, before, rings }) {
                return;
            }
            std::mem::swap(&mut behind, if station.is_joint { &mut leaving } else { &mut arriving });
            last = station.leaving;
        }
    }

    #[inline]
    fn place(&self, section: &Section, number: i64, loops: &mut Option<&mut Loops>, ring: &mut [Point]) {
        let axes = section.axes();
        let own = |rail| Point { position: axes.origin + axes.offset(self.rails, rail), place: Place::Own };
        ring.iter_mut().enumerate().for_each(|(rail, point)| *point = own(rail));
        if let Some(loops) = loops {
            loops.advance(number);
            for (rail, point) in ring.iter_mut().enumerate() {
                if let Some(position) = loops.crossing(rail, number, section.distance) {
                    *point = Point { position, place: Place::Crossing };
                }
            }
        }
    }

    /// Draws the outer rails out to a mitre, and gives rails that meet the very same position.
    fn meet(&self, station: &Station, corner: Option<Corner>, before: &[Point], rings: [&mut [Point]; 2]) {
        let legs = [&station.arriving, &station.leaving];
        let axes = legs.map(Section::axes);
        let is_seen_as_one = !matches!(self.joins.facing, Facing::Normal) && legs[0].width == legs[1].width;
        let ([arriving, leaving], is_slight) = (rings, station.is_slight());
        for (rail, points) in arriving.iter_mut().zip(leaving).enumerate() {
            let mut points = <[&mut Point; 2]>::from(points);
            let offsets = axes.map(|axes| axes.offset(self.rails, rail));
            for (leg, point) in points.iter_mut().enumerate().filter(|it| it.1.place == Place::Own) {
                let Some(corner) = corner else { break };
                let (tangent, reach) = (legs[leg].tangent, corner.reach(leg, offsets[leg]));
                let lean = corner.lean(leg, tangent, offsets[leg], self.joins);
                let onward = if leg == 0 { tangent } else { -tangent };
                if (reach > 0.0 && (corner.kind == Join::Mitre || reach <= lean))
                    || (reach < 0.0 && is_slight)
                {
                    **point = Point { position: point.position + onward * reach, place: Place::Mitre };
                } else if reach > 0.0 && lean > 0.0 {
                    **point = Point { position: point.position + onward * lean, place: Place::Upright };
                }
            }
            let [from, to] = points;
            // The search for loops passes over slight corners that are close together.
            if let Some(before) =
                before.get(rail).filter(|_| is_slight && to.place == Place::Mitre && !station.is_last)
                && (from.place == Place::Held || (before.position - from.position).dot(legs[0].tangent) > 0.0)
            {
                *from = Point { position: before.position, place: Place::Held };
                *to = *from;
            }
            let is_near = from.position.distance(to.position) <= 0.05 * MEETING * offsets[0].length();
            if is_near || (is_seen_as_one && from.place == to.place && from.place != Place::Own) {
                from.position = to.position;
            }
        }
    }
}

/// Keeps a rail from running back.
#[inline]
fn hold([last, next]: [&Section; 2], before: &[Point], ring: &mut [Point]) {
    // Between sections that are far apart in a winding line, even the middle may seem to run back.
    if last.tangent.dot(next.tangent) > 0.0 && (next.position - last.position).dot(next.tangent) >= 0.0 {
        let noise = 1e-9 * next.width;
        for (point, before) in ring.iter_mut().zip(before) {
            if point.place == Place::Own && (before.position - point.position).dot(next.tangent) > noise {
                *point = Point { position: before.position, place: Place::Held };
            }
        }
    }
}
