//! A game's own mesh, bent along a path.

use super::path::{Frame, Spot, Stretch};
use crate::check;
use crate::error::Result;
use crate::mesh::strip::{Corner, Joins, MITRE_LIMIT, Section, Station};
use crate::mesh::{Mesh, Part, Vertex};
use glam::{DMat3, DVec3, Vec2, Vec3};

/// A mesh that lies along z, with y up.
pub struct Piece<'a> {
    pub vertex_count: usize,
    pub vertex: &'a dyn Fn(usize) -> Vertex,
    pub triangle_count: usize,
    pub triangle: &'a dyn Fn(usize) -> [u32; 3],
    /// The z at which it meets the copy before it and the one after. The second is higher.
    pub ends: [f64; 2],
    pub bounds: [Vec3; 2],
}

pub struct Bend<'a> {
    pub stretch: Stretch<'a>,
    pub piece: Piece<'a>,
    /// Otherwise each leg has one copy.
    pub repeats: bool,
    /// A leg ends where the cosine of the path's turn is below this.
    pub corner: f64,
}

/// Where a cross-section of the piece goes. Its columns are the images of x and y, and the origin.
type Slice = DMat3;

#[derive(Clone, Copy)]
struct End {
    /// Before it and after it.
    sides: [Spot; 2],
    /// The slice that the two legs share.
    shared: Slice,
}

struct Leg {
    ends: [End; 2],
    copies: f64,
}

impl Bend<'_> {
    pub fn write(&self, mesh: &mut Mesh) -> Result {
        let copies: f64 = self.legs().map(|leg| leg.copies).sum();
        let copies =
            u64::from(check::at_most("the number of copies of piece", copies as u64, check::MAX_COUNT)?);
        let Piece { vertex_count, triangle_count, .. } = self.piece;
        let (vertices, triangles) = (copies * vertex_count as u64, copies * triangle_count as u64);
        let Some(mut part) = mesh.add(vertices, triangles).filter(|_| vertices > 0) else { return Ok(()) };
        let (mut done, mut bounds) = (0, [Vec3::MAX, Vec3::MIN]);
        for leg in self.legs() {
            let shears = self.shears(&leg);
            for copy in 0..leg.copies as usize {
                let mut rest = part.from(done * vertex_count, 3 * done * triangle_count);
                self.write_copy(&leg, &shears, copy as f64, &rest, &mut bounds);
                rest.set_triangles(0, (0..triangle_count).map(self.piece.triangle));
                done += 1;
            }
        }
        mesh.cover(bounds[0], bounds[1]);
        Ok(())
    }

    fn frames<const N: usize>(&self, spots: [Spot; N]) -> [Frame; N] {
        let mut frames = [Frame::default(); N];
        self.stretch.path.steady_frames(&spots, &mut frames);
        frames
    }

    /// The knots' width scales x.
    fn slice(&self, spot: &Spot, frame: &Frame) -> Slice {
        let side = frame.normal.cross(frame.tangent) * self.stretch.path.width(spot)[0];
        DMat3::from_cols(side, frame.normal, frame.position)
    }

    fn end(&self, sides: [Spot; 2]) -> End {
        let (frames, framing, [low, high]) =
            (self.frames(sides), self.stretch.path.framing(), self.piece.bounds);
        let [arriving, leaving] = frames.map(|Frame { position, tangent, normal, .. }| Section {
            position,
            tangent,
            normal,
            width: 1.0,
            stretch: 1.0,
            ..Section::default()
        });
        let outline = [low.truncate(), Vec2::new(low.x, high.y), high.truncate(), Vec2::new(high.x, low.y)];
        let joins = Joins { upright: framing.upright.then_some(framing.up), ..Joins::MITRES };
        let corner =
            Corner::new(&Station { arriving, leaving, is_joint: true, is_last: false }, &outline, &joins);
        let [first, second] = [0, 1].map(|leg| {
            let slice = self.slice(&sides[leg], &frames[leg]);
            let mitre = |axis: DVec3| {
                let further =
                    corner.map_or(DVec3::ZERO, |corner| corner.mitre(leg, frames[leg].tangent, axis) - axis);
                axis + further.clamp_length_max(f64::from(MITRE_LIMIT) * axis.length())
            };
            DMat3::from_cols(mitre(slice.x_axis), mitre(slice.y_axis), slice.z_axis)
        });
        End { sides, shared: (first + second) * 0.5 }
    }

    fn legs(&self) -> impl Iterator<Item = Leg> {
        let (Stretch { path, from, to, whole_loop }, slack) = (self.stretch, self.stretch.slack());
        let kinks = self.stretch.kinks().map(|kink| kink.sides);
        let at = |distance: f64| {
            let is_there = |sides: &[Spot; 2]| {
                sides[0].distance - slack <= distance && distance <= sides[1].distance + slack
            };
            kinks.clone().find(is_there).unwrap_or([path.spot(distance); 2])
        };
        let (start, end) = (at(from), at(to));
        let first = self.end(if whole_loop { start } else { [start[1]; 2] });
        let last = if whole_loop { End { sides: end, ..first } } else { self.end([end[0]; 2]) };
        let corners = kinks.filter(move |&sides| {
            let [before, after] = self.frames(sides);
            sides[0].distance > from + slack
                && sides[1].distance < to - slack
                && before.tangent.dot(after.tangent) < self.corner
        });
        let mut start = first;
        corners.map(|sides| self.end(sides)).chain([last]).map(move |end| {
            let ends = [std::mem::replace(&mut start, end), end];
            let fitting = (end.sides[0].distance - ends[0].sides[1].distance)
                / (self.piece.ends[1] - self.piece.ends[0]);
            Leg { ends, copies: if self.repeats { libm::round(fitting).max(1.0) } else { 1.0 } }
        })
    }

    /// For each end of a leg, the way from its own slice to the shared one, and the distance over which that fades.
    fn shears(&self, leg: &Leg) -> [(Slice, f64); 2] {
        let (spots, [low, high]) = (leg.spots(), self.piece.bounds);
        let (frames, length, size) = (self.frames(spots), leg.length(), low.abs().max(high.abs()).as_dvec3());
        [0, 1].map(|end| {
            let shear = leg.ends[end].shared - self.slice(&spots[end], &frames[end]);
            // Any shorter, and the inside of the corner would fold.
            let reach = shear.x_axis.length() * size.x + shear.y_axis.length() * size.y;
            (shear, (length / leg.copies).max(2.0 * reach).min(length).max(f64::MIN_POSITIVE))
        })
    }

    /// The slice at a share of a leg, and how it changes with distance. Past the leg's ends, it goes straight on.
    fn slice_in(&self, leg: &Leg, shears: &[(Slice, f64); 2], share: f64) -> [Slice; 2] {
        let (ends, length, within) = (leg.spots(), leg.length(), share.clamp(0.0, 1.0));
        let step = 0.05 * length / leg.copies * if within < 0.5 { 1.0 } else { -1.0 };
        let mut spots = [0.0, step]
            .map(|by| Spot { distance: ends[0].distance + within * length + by, ..Spot::default() });
        self.stretch.path.find_spots(&mut spots);
        if within == 0.0 || within == 1.0 {
            spots[0] = ends[within as usize];
        }
        let frames = self.frames(spots);
        let [mut slice, further] = [0, 1].map(|it| self.slice(&spots[it], &frames[it]));
        // A slight corner between the two is no bend.
        let is_smooth = frames[0].tangent.distance(frames[1].tangent)
            <= 2.0 * step.abs() * frames[0].curvature.max(frames[1].curvature) + 1e-4;
        let slope = if is_smooth && step != 0.0 { (further - slice) * (1.0 / step) } else { DMat3::ZERO };
        let mut slope = DMat3 { z_axis: frames[0].tangent, ..slope };
        for (&(shear, fade), (gone, sign)) in shears.iter().zip([(within, -1.0), (1.0 - within, 1.0)]) {
            if gone * length < fade && length > 0.0 {
                (slice, slope) =
                    (slice + shear * (1.0 - gone * length / fade), slope + shear * (sign / fade));
            }
        }
        if within == 0.0 || within == 1.0 {
            slice = leg.ends[within as usize].shared;
            slice.z_axis += frames[0].tangent * ((share - within) * length);
        }
        [slice, slope]
    }

    fn write_copy(
        &self,
        leg: &Leg,
        shears: &[(Slice, f64); 2],
        copy: f64,
        part: &Part,
        bounds: &mut [Vec3; 2],
    ) {
        let ([start, end], mut known) = (self.piece.ends, [(f32::NAN, [DMat3::ZERO; 2]); 32]);
        let scale = leg.length() / leg.copies / (end - start);
        for index in 0..self.piece.vertex_count {
            // Most vertices share their z with others.
            let given = (self.piece.vertex)(index);
            let slot = &mut known[(given.position.z.to_bits().wrapping_mul(0x9e37_79b9) >> 27) as usize];
            if slot.0 != given.position.z {
                let share = (copy + (f64::from(given.position.z) - start) / (end - start)) / leg.copies;
                *slot = (given.position.z, self.slice_in(leg, shears, share));
            }
            let ([slice, slope], point) = (slot.1, given.position.as_dvec3().with_z(1.0));
            let (x, y, z) = (slice.x_axis, slice.y_axis, slope * point * scale);
            // Normals go by the cofactors, so they stay square to a surface that is stretched or sheared.
            let normal = (DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * given.normal.as_dvec3())
                .normalize_or(y.normalize_or(DVec3::Y));
            let along = (DMat3::from_cols(x, y, z) * given.tangent.truncate().as_dvec3())
                .normalize_or_zero()
                .reject_from_normalized(normal);
            let along = if along.length_squared() > 1e-8 {
                along.normalize()
            } else {
                normal.any_orthonormal_vector()
            };
            let position = (slice * point).as_vec3();
            part.set(
                index,
                &Vertex {
                    position,
                    normal: normal.as_vec3(),
                    tangent: along.as_vec3().extend(given.tangent.w),
                    ..given
                },
            );
            *bounds = [bounds[0].min(position), bounds[1].max(position)];
        }
    }
}

impl Leg {
    fn spots(&self) -> [Spot; 2] {
        [self.ends[0].sides[1], self.ends[1].sides[0]]
    }

    fn length(&self) -> f64 {
        (self.spots()[1].distance - self.spots()[0].distance).max(0.0)
    }
}
