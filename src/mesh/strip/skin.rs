//! The vertices and triangles along a line's legs, and its caps.

use super::profile::Column;
use super::walk::Point;
use super::{Crease, Joins, Place, Profile, Section, Station, Step, Walk, shifted};
use crate::mesh::{MAX_VERTICES, Mesh, Vertex};
use glam::{DVec3, Vec2};

/// A ribbon's rails. v is 0 on the first.
pub const RIBBON: [Vec2; 2] = [Vec2::new(-0.5, 0.0), Vec2::new(0.5, 0.0)];
const RIBBON_COLUMNS: [Column; 2] =
    [Column { rail: 0, normal: Vec2::Y, distance: -0.5 }, Column { rail: 1, normal: Vec2::Y, distance: 0.5 }];

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// Each triangle is wound to face the front.
    Ribbon,
    Solid {
        profile: &'a Profile,
        caps: bool,
    },
}

pub struct Skin<'a> {
    pub form: Form<'a>,
    pub joins: Joins,
    /// Which corners of the line are hard.
    pub crease: Crease,
    pub is_closed: bool,
    /// How far u runs for each unit of distance.
    pub u_per_unit: f64,
    /// The same for v across the line, or `None` for 0 to 1 at any width.
    pub v_per_unit: Option<f64>,
}

impl Skin<'_> {
    pub fn rails(&self) -> &[Vec2] {
        match self.form {
            Form::Ribbon => &RIBBON,
            Form::Solid { profile, .. } => profile.points(),
        }
    }

    pub(super) fn columns(&self) -> &[Column] {
        match self.form {
            Form::Ribbon => &RIBBON_COLUMNS,
            Form::Solid { profile, .. } => &profile.columns,
        }
    }

    /// The columns at the two ends of each face. Its front is on the right, on the way from the first to the second.
    pub(super) fn edges(&self) -> &[[u16; 2]] {
        match self.form {
            Form::Ribbon => &[[1, 0]],
            Form::Solid { profile, .. } => &profile.edges,
        }
    }

    /// The vertices and triangles of a line with no joints.
    pub fn size(&self, stations: u64) -> [u64; 2] {
        let cap =
            if matches!(self.form, Form::Solid { caps: true, .. }) { self.rails().len() as u64 } else { 0 };
        [
            stations * self.columns().len() as u64 + 2 * cap,
            (stations - 1) * 2 * self.edges().len() as u64 + 2 * cap.saturating_sub(2),
        ]
    }

    pub fn write(&self, stations: impl Iterator<Item = Station> + Clone, may_loop: bool, mesh: &mut Mesh) {
        let (mut start, mut last) = (Section::default(), (Section::default(), 0));
        let walk = Walk { rails: self.rails(), joins: &self.joins, is_closed: self.is_closed, may_loop };
        walk.run(stations, &mut |step| {
            if step.before.is_empty() {
                start = step.station.leaving;
            }
            last = (step.station.leaving, self.step(step, &last, mesh));
            if let (true, Form::Solid { profile, caps: true }) = (step.station.is_last, self.form) {
                self.cap(profile, &start, step.first, false, mesh);
                self.cap(profile, &step.station.arriving, step.rings[0], true, mesh);
            }
            mesh.count()[0] <= MAX_VERTICES.into()
        });
    }

    /// `last` has the section that left the station before, and its first vertex. Returns this station's.
    fn step(&self, step: &Step, last: &(Section, u32), mesh: &mut Mesh) -> u32 {
        let station = step.station;
        let mut first = 0;
        if !step.before.is_empty() {
            first = self.ring(step, 0, mesh);
            self.faces(step, last, first, mesh);
            if station.is_joint {
                self.join(step, mesh);
            }
        }
        if step.before.is_empty() || (station.is_joint && !station.is_last) {
            first = self.ring(step, 1, mesh);
        }
        first
    }

    /// Whether the two legs at a corner share their normals.
    pub(super) fn is_soft(&self, step: &Step) -> bool {
        let Station { arriving, leaving, .. } = step.station;
        step.corner.is_some() && !self.crease.is_hard(arriving.tangent.dot(leaving.tangent))
    }

    fn ring(&self, step: &Step, leg: usize, mesh: &mut Mesh) -> u32 {
        let first = mesh.count()[0] as u32;
        for column in 0..self.columns().len() {
            mesh.push_vertex(&self.leg_vertex(step, leg, column));
        }
        first
    }

    /// A column's vertex at the end of the leg that arrives (0) or leaves (1).
    #[inline]
    pub(super) fn leg_vertex(&self, step: &Step, leg: usize, column: usize) -> Vertex {
        let legs = [&step.station.arriving, &step.station.leaving];
        let (section, point) = (legs[leg], step.rings[leg][usize::from(self.columns()[column].rail)]);
        let [mut normal, mut along] = self.directions(section, column);
        if self.is_soft(step) {
            let mean = (normal + self.directions(legs[1 - leg], column)[0]).normalize_or(normal);
            if let Some(square) = along.reject_from_normalized(mean).try_normalize() {
                (normal, along) = (mean, square);
            }
        }
        let ahead = match point.place {
            Place::Own => 0.0,
            _ => (point.position - section.position).dot(section.tangent),
        };
        let is_mirrored = !matches!(self.form, Form::Ribbon) || section.shift & 1 != 0;
        Vertex {
            position: point.position.as_vec3(),
            normal: normal.as_vec3(),
            tangent: along.as_vec3().extend(if is_mirrored { -1.0 } else { 1.0 }),
            uv: Vec2::new(
                (section.u + ahead * self.u_per_unit).clamp(-1e37, 1e37) as f32,
                self.v(section, column) as f32,
            ),
            color: section.color,
        }
    }

    /// The normal and the tangent. A wall that flares leans its normal back.
    #[inline]
    fn directions(&self, section: &Section, column: usize) -> [DVec3; 2] {
        let Form::Solid { profile, .. } = self.form else { return [section.normal, section.tangent] };
        let column = profile.shifted_column(column, section.shift);
        let (outward, along) = (section.spread(column.normal), section.tangent);
        if section.flare == 0.0 {
            return [outward, along];
        }
        let lean = section.flare * f64::from(profile.points()[usize::from(column.rail)].dot(column.normal));
        let shrink = 1.0 / (1.0 + lean * lean).sqrt();
        [(outward - along * lean) * shrink, (along + outward * lean) * shrink]
    }

    #[inline]
    fn v(&self, section: &Section, column: usize) -> f64 {
        let (distance, scale) =
            (f64::from(self.columns()[column].distance), self.v_per_unit.map(|scale| scale * section.width));
        match self.form {
            Form::Ribbon => 0.5 + distance * scale.unwrap_or(1.0),
            // The texture stays with the frames, and not with the rails.
            Form::Solid { profile, .. } => {
                let shift = f64::from(section.shift) * profile.perimeter / profile.points().len() as f64;
                (distance + shift) * scale.unwrap_or(1.0 / profile.perimeter)
            }
        }
    }

    /// The faces from the last ring to the one that starts at vertex `next`.
    fn faces(&self, step: &Step, (section, last): &(Section, u32), next: u32, mesh: &mut Mesh) {
        if let Form::Solid { profile, .. } = self.form {
            // A twisted face dips in along its longer diagonal.
            let along = (step.station.arriving.position - section.position).normalize_or_zero();
            let across = |from: usize, to: usize| {
                (step.rings[0][to].position - step.before[from].position)
                    .reject_from_normalized(along)
                    .length_squared()
            };
            let is_turned = profile.is_round && across(1, 0) < 0.9 * across(0, 1);
            for [from, to] in profile.edges.iter().map(|edge| edge.map(u32::from)) {
                let [a, b, c, d] = [last + from, last + to, next.wrapping_add(to), next.wrapping_add(from)];
                mesh.push_triangle(if is_turned { [a, b, d] } else { [a, b, c] });
                mesh.push_triangle(if is_turned { [b, c, d] } else { [a, c, d] });
            }
            return;
        }
        let points =
            [step.before[0], step.before[1], step.rings[0][0], step.rings[0][1]].map(|it| it.position);
        let normals = [section.normal, step.station.arriving.normal];
        let areas = |pair: [[usize; 3]; 2]| {
            [0, 1].map(|half| {
                let [a, b, c] = pair[half].map(|corner| points[corner]);
                (b - a).cross(c - a).dot(self.joins.facing.seen_from(a, normals[half]))
            })
        };
        // A quad that isn't convex is covered once only if it is split along the diagonal that lies inside it.
        let is_split_inside =
            |[first, second]: [f64; 2]| first.min(second) >= 0.0 || first.max(second) <= 0.0;
        let (usual, other) = ([[0, 3, 1], [0, 2, 3]], [[0, 2, 1], [1, 2, 3]]);
        let pair =
            if is_split_inside(areas(usual)) || !is_split_inside(areas(other)) { usual } else { other };
        for (corners, area) in pair.into_iter().zip(areas(pair)) {
            let [a, b, c] = corners.map(|corner| [*last, last + 1, next, next + 1][corner]);
            mesh.push_triangle(if area < 0.0 { [a, c, b] } else { [a, b, c] });
        }
    }

    fn cap(&self, profile: &Profile, section: &Section, ring: &[Point], is_end: bool, mesh: &mut Mesh) {
        let (sign, first) = (if is_end { 1.0 } else { -1.0 }, mesh.count()[0] as u32);
        let (normal, tangent) = (section.tangent.as_vec3() * sign, section.side().as_vec3().extend(sign));
        let scale = self.v_per_unit.map_or(1.0, |scale| (scale * section.width) as f32);
        for (rail, point) in ring.iter().enumerate() {
            let uv = profile.points()[shifted(rail, section.shift, ring.len())] * scale + 0.5;
            mesh.push_vertex(&Vertex {
                position: point.position.as_vec3(),
                normal,
                tangent,
                uv,
                color: section.color,
            });
        }
        for [a, b, c] in profile.triangles().map(|corners| corners.map(|corner| first + corner)) {
            mesh.push_triangle(if is_end { [a, b, c] } else { [a, c, b] });
        }
    }
}
