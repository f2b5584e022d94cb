//! A ribbon through a row of points.

use super::{Crease, Form, Joins, RIBBON, Section, Skin, Station, Symmetry, untwist};
use crate::mesh::Mesh;
use glam::DVec3;

pub struct Look {
    pub width: f64,
    pub u: f64,
    pub color: u32,
}

pub struct Band<'a> {
    /// Two or more. A closed band's first point isn't repeated.
    pub count: usize,
    pub point: &'a dyn Fn(usize) -> DVec3,
    pub is_closed: bool,
    /// It faces a point or a direction.
    pub joins: Joins,
    /// Where the cosine of the turn is at least this, both legs share one pair of vertices, in a mitre.
    pub shared_from: f64,
    /// v is 0 on the other side.
    pub is_mirrored: bool,
    /// At a distance along it.
    pub look: &'a dyn Fn(f64) -> Look,
    pub u_per_unit: f64,
    pub v_per_unit: Option<f64>,
}

impl Band<'_> {
    pub fn write(&self, mesh: &mut Mesh) {
        let Self { joins, is_closed, u_per_unit, v_per_unit, .. } = *self;
        let skin = Skin { form: Form::Ribbon, joins, crease: Crease::ALL, is_closed, u_per_unit, v_per_unit };
        let [vertices, triangles] = skin.size((self.count + usize::from(is_closed)) as u64);
        if !mesh.has_room(vertices, triangles) && !self.stations().any(|station| station.is_joint) {
            return mesh.skip(vertices, triangles);
        }
        // A closed band lies in a plane that it faces, so it never turns over.
        let stations = untwist(self.stations(), if is_closed { Symmetry::None } else { Symmetry::Facing });
        let mut last = None::<(DVec3, DVec3)>;
        let may_loop = stations.clone().any(|Station { arriving, is_joint, .. }| {
            let (position, offset) = (arriving.position, arriving.axes().offset(&RIBBON, 0));
            let runs_back = |(from, earlier): (DVec3, DVec3)| {
                (offset - earlier).dot(position - from).abs() > position.distance_squared(from)
            };
            is_joint || last.replace((position, offset)).is_some_and(runs_back)
        });
        skin.write(stations, may_loop, mesh);
    }

    /// The way from a point to the next.
    fn way(&self, from: usize) -> DVec3 {
        match from + 1 {
            next if next < self.count => (self.point)(next) - (self.point)(from),
            _ if self.is_closed => (self.point)(0) - (self.point)(from),
            _ => DVec3::ZERO,
        }
    }

    fn stations(&self) -> impl Iterator<Item = Station> + Clone {
        let mut headings = (0..self.count).filter_map(|from| self.way(from).try_normalize());
        let first = if self.is_closed { headings.next_back() } else { headings.next() };
        // A repeated point has the heading of the one before it.
        let (mut arriving, mut distance) = (first.unwrap_or(DVec3::X), 0.0);
        let last = self.count - usize::from(!self.is_closed);
        (0..=last).map(move |index| {
            let at = if index == self.count { 0 } else { index };
            let (position, way, Look { width, u, color }) =
                ((self.point)(at), self.way(at), (self.look)(distance));
            let (length, view) =
                (way.length(), self.joins.facing.seen_from(position, DVec3::ZERO).normalize_or_zero());
            let leaving = if length > 0.0 { way / length } else { arriving };
            let section = |(tangent, stretch): (DVec3, f64)| {
                let (normal, shift) = (Section::normal_towards(view, tangent), self.is_mirrored.into());
                Section {
                    position,
                    tangent,
                    normal,
                    width,
                    stretch,
                    distance,
                    u,
                    color,
                    shift,
                    ..Section::default()
                }
            };
            let is_joint = arriving.dot(leaving) < self.shared_from;
            let [before, mut after] = match is_joint {
                true => [arriving, leaving].map(|tangent| section((tangent, 1.0))),
                false => [section(self.mitre([arriving, leaving], view)); 2],
            };
            if index == self.count {
                after.u = (self.look)(0.0).u;
            }
            (arriving, distance) = (leaving, distance + length);
            Station { arriving: before, leaving: after, is_joint, is_last: index == last }
        })
    }

    /// The tangent of a shared section, and how much wider it must be for both legs to keep their width as they are seen.
    fn mitre(&self, [arriving, leaving]: [DVec3; 2], view: DVec3) -> (DVec3, f64) {
        let [first, second] = [arriving, leaving].map(|way| way.reject_from_normalized(view));
        let lengths = [first.length(), second.length()];
        if lengths[0].min(lengths[1]) < 1e-3 {
            return ((arriving + leaving).normalize_or(leaving), 1.0);
        }
        // A gentle bend that is seen end on may seem to turn right back. The ribbon folds there.
        let turn = first.dot(second) / (lengths[0] * lengths[1]);
        let side = if turn >= self.shared_from.min(-0.5) - 1e-9 { 1.0 } else { -1.0 };
        let tangent = arriving / lengths[0] + leaving * (side / lengths[1]);
        (tangent.normalize_or(leaving), (2.0 / (1.0 + side * turn).max(1e-12)).sqrt())
    }
}
