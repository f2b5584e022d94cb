//! The faces between two legs: a bevel, a round join, or the step between rings that don't match.

use super::loops::MEETING;
use super::{Form, Join, Place, Section, Skin, Step, Turn};
use crate::mesh::ribbon::Facing;
use crate::mesh::{Mesh, Vertex, color};
use glam::{DVec3, Vec2, Vec3};

/// The way of one point of the profile from the end of one leg to the start of the next.
#[derive(Clone, Copy)]
struct Spoke {
    ends: [DVec3; 2],
    vertices: [Vertex; 2],
    /// From the line to its first end, at a width of 1.
    offset: DVec3,
    /// As `Corner::reach`, for the first leg.
    reach: f64,
    /// It is on the outside, where a round join takes it along an arc.
    is_outside: bool,
    /// It is on the inside and wasn't cut, so it runs back through the legs.
    is_buried: bool,
    /// It is in a loop that holds other corners too, and has crossed itself beyond the end of one of these legs.
    is_past: bool,
}

impl Skin<'_> {
    pub(super) fn join(&self, step: &Step, mesh: &mut Mesh) {
        let (rails, [arriving, leaving]) = (self.rails(), step.rings);
        let round = step.corner.filter(|corner| corner.kind == Join::Round);
        let turn = round.map(|corner| corner.turn(step.station, rails, &self.joins));
        let is_mitre = step.corner.is_none_or(|corner| corner.kind == Join::Mitre);
        for edge in self.edges().iter().map(|edge| edge.map(usize::from)) {
            let edge_rails = edge.map(|column| usize::from(self.columns()[column].rail));
            if edge_rails.iter().all(|&rail| arriving[rail].position == leaving[rail].position) {
                continue;
            }
            let [from, to] = edge.map(|column| self.spoke(step, column));
            // A face that runs from the inside to the outside is split where it passes the line.
            let is_across = from.reach * to.reach < 0.0;
            let needs_hinge = if is_mitre { !self.is_watertight() } else { from.is_outside || to.is_outside };
            if !(is_across && needs_hinge) || from.is_past || to.is_past {
                self.bridge(step, [&from, &to], turn.as_ref(), mesh);
                continue;
            }
            let hinge = self.hinge(step, edge_rails, [&from, &to], is_mitre);
            for (leg, spokes) in [[&from, &to, &hinge], [&to, &from, &hinge]].into_iter().enumerate() {
                self.triangle(step, spokes.map(|spoke| (spoke.ends[leg], spoke.vertices[leg])), false, mesh);
            }
            self.bridge(step, [&from, &hinge], turn.as_ref(), mesh);
            self.bridge(step, [&hinge, &to], turn.as_ref(), mesh);
        }
    }

    fn is_watertight(&self) -> bool {
        matches!(self.form, Form::Solid { profile, .. } if profile.closed)
    }

    fn spoke(&self, step: &Step, column: usize) -> Spoke {
        let (rail, legs) =
            (usize::from(self.columns()[column].rail), [&step.station.arriving, &step.station.leaving]);
        let offsets = legs.map(|leg| Section { width: 1.0, ..*leg }.axes().offset(self.rails(), rail));
        let reaches = [0, 1].map(|leg| step.corner.map_or(0.0, |corner| corner.reach(leg, offsets[leg])));
        let points = step.rings.map(|ring| ring[rail]);
        let ahead = |leg: usize| (points[leg].position - legs[leg].position).dot(legs[leg].tangent);
        Spoke {
            is_past: points[0].position == points[1].position
                && reaches[0] < 0.0
                && (ahead(0) > 0.0 || ahead(1) < 0.0),
            ends: points.map(|point| point.position),
            vertices: [0, 1].map(|leg| self.leg_vertex(step, leg, column)),
            offset: offsets[0],
            reach: reaches[0],
            is_outside: (0..2).all(|leg| reaches[leg] >= 0.0 && points[leg].place.is_free()),
            is_buried: (0..2).any(|leg| reaches[leg] < 0.0 && points[leg].place != Place::Crossing)
                && points[0].position != points[1].position,
        }
    }

    fn hinge(&self, step: &Step, rails: [usize; 2], [from, to]: [&Spoke; 2], is_mitre: bool) -> Spoke {
        let (share, legs) =
            (from.reach / (from.reach - to.reach), [&step.station.arriving, &step.station.leaving]);
        let mut ends = [0, 1].map(|leg| {
            let own = |rail: usize| legs[leg].position + legs[leg].axes().offset(self.rails(), rail);
            if is_mitre {
                from.ends[leg].lerp(to.ends[leg], share)
            } else {
                own(rails[0]).lerp(own(rails[1]), share)
            }
        });
        if ends[0].distance(ends[1]) <= 0.05 * MEETING * legs[0].width * from.offset.distance(to.offset) {
            ends[0] = ends[1];
        }
        let vertices = [0, 1].map(|leg| {
            let (first, second) = (from.vertices[leg], to.vertices[leg]);
            let uv = first.uv.lerp(second.uv, share as f32).with_x(legs[leg].u as f32);
            let normal = first.normal.lerp(second.normal, share as f32);
            facing(Vertex { position: ends[leg].as_vec3(), uv, ..first }, normal)
        });
        let offset = from.offset.lerp(to.offset, share);
        Spoke { ends, vertices, offset, reach: 0.0, is_outside: true, is_buried: false, is_past: false }
    }

    fn bridge(&self, step: &Step, spokes: [&Spoke; 2], turn: Option<&Turn>, mesh: &mut Mesh) {
        if !self.is_watertight() && spokes.iter().any(|spoke| spoke.is_buried) {
            return;
        }
        let (arriving, leaving) = (&step.station.arriving, &step.station.leaving);
        let (steps, is_arc) =
            (turn.map_or(1, |turn| turn.steps), turn.is_some() && spokes.iter().any(|it| it.is_outside));
        let at = |done: u32| {
            let share = f64::from(done) / f64::from(steps);
            let rotation = turn.filter(|_| 0 < done && done < steps).map(|turn| turn.after(share));
            spokes.map(|spoke| {
                let ([from, to], end) = (spoke.ends, usize::from(done == steps));
                let (mut position, mut vertex) = (spoke.ends[end], spoke.vertices[end]);
                if let (Some(turn), Some(rotation)) = (turn, rotation) {
                    position = match spoke.is_outside && from != to {
                        true => turn.along(arriving.position, spoke.ends, share),
                        false => from + (to - from) * share,
                    };
                    let turned = |vector: Vec3| (rotation * vector.as_dvec3()).as_vec3();
                    vertex.normal = turned(vertex.normal);
                    vertex.tangent = turned(vertex.tangent.truncate()).extend(vertex.tangent.w);
                    vertex.color = color::blend(arriving.color, leaving.color, share as f32);
                }
                // The face of a step belongs to its wider side.
                if step.corner.is_none() && arriving.width != leaving.width {
                    vertex.color =
                        if arriving.width > leaving.width { arriving.color } else { leaving.color };
                }
                // At a loop's seam, the next leg starts at another u. After a twist, a tube's has another v.
                let v = if arriving.shift == leaving.shift { vertex.uv.y } else { spoke.vertices[0].uv.y };
                vertex.uv = Vec2::new(arriving.u as f32, v);
                (position, Vertex { position: position.as_vec3(), ..vertex })
            })
        };
        let is_flat = !(is_arc || self.is_soft(step) || !matches!(self.joins.facing, Facing::Normal));
        if is_flat && step.corner.is_some_and(|it| it.kind == Join::Bevel) && self.is_smooth_tube() {
            return self.smooth_bevel(step, [at(0), at(steps)], mesh);
        }
        let mut last = at(0);
        for next in (1..=steps).map(at) {
            self.triangle(step, [last[0], last[1], next[1]], is_flat, mesh);
            self.triangle(step, [last[0], next[1], next[0]], is_flat, mesh);
            last = next;
        }
    }

    fn is_smooth_tube(&self) -> bool {
        matches!(self.form, Form::Solid { profile, .. } if profile.is_round && profile.columns.len() == profile.points().len() + 1)
    }

    /// A tube's bevel is a short piece of tube: smooth round it, and hard where it meets the legs.
    fn smooth_bevel(&self, step: &Step, [mut last, mut next]: [[(DVec3, Vertex); 2]; 2], mesh: &mut Mesh) {
        let plane = step.corner.map_or(DVec3::ZERO, |corner| corner.plane).as_vec3();
        let turn = (step.station.arriving.tangent - step.station.leaving.tangent).normalize().as_vec3();
        let narrowing = plane.dot(step.station.arriving.tangent.as_vec3()).max(1e-3);
        for (from, to) in last.iter_mut().zip(&mut next) {
            // Its section is an ellipse, whose short axis points out of the corner.
            let mean = (from.1.normal + to.1.normal).reject_from_normalized(plane);
            let normal = mean + turn * (mean.dot(turn) * (1.0 / (narrowing * narrowing) - 1.0));
            (from.1, to.1) = (facing(from.1, normal), facing(to.1, normal));
        }
        self.triangle(step, [last[0], last[1], next[1]], false, mesh);
        self.triangle(step, [last[0], next[1], next[0]], false, mesh);
    }

    /// Whether a ribbon's triangle must be turned over. `None` if it lies face down on legs that overlap.
    fn is_back(
        &self,
        step: &Step,
        corners: &[(DVec3, Vertex); 3],
        normal: DVec3,
        is_flat: bool,
    ) -> Option<bool> {
        if !matches!(self.joins.facing, Facing::Normal) {
            return Some(normal.dot(self.joins.facing.seen_from(corners[0].0, DVec3::ZERO)) < 0.0);
        }
        // A ribbon that lies along its normals has a front that follows from its rails.
        let (legs, is_swapped) =
            ([&step.station.arriving, &step.station.leaving], step.station.arriving.shift & 1 != 0);
        let front = normal.normalize() * if is_swapped { -1.0 } else { 1.0 };
        let is_against = !is_flat && corners.iter().all(|corner| corner.1.normal.dot(front.as_vec3()) < 0.0);
        legs.iter().any(|leg| leg.normal.dot(front) > -0.9).then_some(is_swapped != is_against)
    }

    /// A triangle with vertices of its own. One with no area is left out, unless it closes a seam.
    fn triangle(&self, step: &Step, mut corners: [(DVec3, Vertex); 3], is_flat: bool, mesh: &mut Mesh) {
        let [a, b, c] = corners.map(|corner| corner.0);
        let mut normal = (b - a).normalize_or_zero().cross((c - a).normalize_or_zero());
        let is_thin = normal.length_squared() < 1e-12;
        if a == b || b == c || c == a || (is_thin && !self.is_watertight()) {
            return;
        }
        if let Form::Ribbon = self.form {
            let Some(is_back) = self.is_back(step, &corners, normal, is_flat) else { return };
            if is_back {
                corners.swap(1, 2);
                normal = -normal;
            }
        }
        let indices = corners.map(|(_, vertex)| {
            mesh.push_vertex(&if is_flat && !is_thin {
                facing(vertex, normal.normalize().as_vec3())
            } else {
                vertex
            })
        });
        mesh.push_triangle(indices);
    }
}

/// The vertex with another normal, of any length, and its tangent square to that.
fn facing(vertex: Vertex, normal: Vec3) -> Vertex {
    let normal = normal.normalize_or(vertex.normal);
    let along = vertex.tangent.truncate().reject_from_normalized(normal);
    let along =
        if along.length_squared() > 1e-4 { along.normalize() } else { normal.any_orthonormal_vector() };
    Vertex { normal, tangent: along.extend(vertex.tangent.w), ..vertex }
}
