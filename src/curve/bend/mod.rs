//! A game's own mesh, bent along a path.

mod block;

use super::path::{Frame, Spot, Stretch};
use crate::check;
use crate::error::Result;
use crate::math::simd::LANES;
use crate::mesh::strip::{Corner, Joins, MITRE_LIMIT, Section, Station};
use crate::mesh::{Mesh, Part, Vertex};
use arrayvec::ArrayVec;
use block::{Block, MAX_RINGS, Ring};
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

/// For each end of a leg, the way from its own slice to the shared one, and the distance over which that fades.
type Shears = [(Slice, f64); 2];

#[derive(Clone, Copy)]
struct End {
    /// Before it and after it.
    sides: [Spot; 2],
    /// The slice that the two legs share.
    shared: Slice,
}

#[derive(Clone, Copy)]
struct Leg {
    ends: [End; 2],
    copies: f64,
}

impl Bend<'_> {
    pub fn write(&self, mesh: &mut Mesh) -> Result {
        let copies: f64 = self.legs().map(|leg| leg.copies).sum();
        let copies = u64::from(check::heavy_count("the number of copies of piece", copies as u64)?);
        let Piece { vertex_count, triangle_count, .. } = self.piece;
        let (vertices, triangles) = (copies * vertex_count as u64, copies * triangle_count as u64);
        let Some(mut part) = mesh.add(vertices, triangles).filter(|_| vertices > 0) else { return Ok(()) };
        let bounds = self.write_vertices(&mut part);
        part.repeat_triangles(triangle_count, self.piece.triangle, copies as usize, vertex_count as u32);
        mesh.cover(bounds[0], bounds[1]);
        Ok(())
    }

    /// Returns their bounds. A few legs are found at a time, and each block of the piece is read once for them all.
    fn write_vertices(&self, part: &mut Part) -> [Vec3; 2] {
        let (mut block, mut rings) = (Block::EMPTY, [Ring::default(); MAX_RINGS]);
        let (mut legs, mut some) = (self.legs(), ArrayVec::<(Leg, Shears), 8>::new());
        let (each, mut done, mut bounds) = (self.piece.vertex_count, 0, [Vec3::MAX, Vec3::MIN]);
        loop {
            some.clear();
            some.extend(legs.by_ref().take(some.capacity()).map(|leg| (leg, self.shears(&leg))));
            if some.is_empty() {
                return bounds;
            }
            let mut first = 0;
            while first < each {
                block.read(&self.piece, first);
                let mut vertex = done * each + first;
                for (leg, shears) in &some {
                    for copy in 0..leg.copies as usize {
                        self.find_rings(
                            leg,
                            shears,
                            copy as f64,
                            &block.depths,
                            part.is_shaded(),
                            &mut rings,
                        );
                        block.write(&rings, &part.from(vertex, 0), &mut bounds);
                        vertex += each;
                    }
                }
                first += block.count;
            }
            done += some.iter().map(|(leg, _)| leg.copies as usize).sum::<usize>();
        }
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

    fn shears(&self, leg: &Leg) -> Shears {
        let (spots, [low, high]) = (leg.spots(), self.piece.bounds);
        let (frames, length, size) = (self.frames(spots), leg.length(), low.abs().max(high.abs()).as_dvec3());
        [0, 1].map(|end| {
            let shear = leg.ends[end].shared - self.slice(&spots[end], &frames[end]);
            // Any shorter, and the inside of the corner would fold.
            let reach = shear.x_axis.length() * size.x + shear.y_axis.length() * size.y;
            (shear, (length / leg.copies).max(2.0 * reach).min(length).max(f64::MIN_POSITIVE))
        })
    }

    /// The ring of one copy at each z of the piece. Unless `with_slopes`, they only serve for positions.
    fn find_rings(
        &self,
        leg: &Leg,
        shears: &Shears,
        copy: f64,
        depths: &[f32],
        with_slopes: bool,
        rings: &mut [Ring],
    ) {
        let (path, [start, end], ends, length) =
            (self.stretch.path, self.piece.ends, leg.spots(), leg.length());
        // More would change no normal, and may not fit in an `f32`.
        let scale = (length / leg.copies / (end - start)).min(1e12);
        // A slope takes a second spot, a step away.
        let each = 1 + usize::from(with_slopes);
        let (mut spots, mut frames) = ([Spot::default(); LANES], [Frame::default(); LANES]);
        for (depths, rings) in depths.chunks(LANES / each).zip(rings.chunks_mut(LANES / each)) {
            let (spots, mut shares) = (&mut spots[..each * depths.len()], [0.0; LANES]);
            for (at, &z) in depths.iter().enumerate() {
                shares[at] = (copy + (f64::from(z) - start) / (end - start)) / leg.copies;
                let distance = ends[0].distance + shares[at].clamp(0.0, 1.0) * length;
                spots[each * at].distance = distance;
                if with_slopes {
                    spots[each * at + 1].distance = distance + leg.step(shares[at]);
                }
            }
            path.find_spots(spots);
            for (at, &share) in shares[..depths.len()].iter().enumerate() {
                if share <= 0.0 || share >= 1.0 {
                    spots[each * at] = ends[usize::from(share >= 1.0)];
                }
            }
            path.steady_frames(spots, &mut frames);
            for (at, ring) in rings[..depths.len()].iter_mut().enumerate() {
                let (here, near) = (each * at, each * at + each - 1);
                let [slice, slope] = self.slice_in(
                    leg,
                    shears,
                    shares[at],
                    [&spots[here], &spots[near]],
                    [&frames[here], &frames[near]],
                );
                *ring = Ring::new(slice, slope * scale);
            }
        }
    }

    /// The slice at a share of a leg, and how it changes with distance. Past the leg's ends, it goes straight on. The
    /// spots and the frames are those at the share and a step away.
    #[inline]
    fn slice_in(
        &self,
        leg: &Leg,
        shears: &Shears,
        share: f64,
        spots: [&Spot; 2],
        frames: [&Frame; 2],
    ) -> [Slice; 2] {
        let (length, within, step) = (leg.length(), share.clamp(0.0, 1.0), leg.step(share));
        let [mut slice, further] = [self.slice(spots[0], frames[0]), self.slice(spots[1], frames[1])];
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
}

impl Leg {
    fn spots(&self) -> [Spot; 2] {
        [self.ends[0].sides[1], self.ends[1].sides[0]]
    }

    /// From a share of it towards its middle, to measure a slope.
    fn step(&self, share: f64) -> f64 {
        0.05 * self.length() / self.copies * if share < 0.5 { 1.0 } else { -1.0 }
    }

    fn length(&self) -> f64 {
        (self.spots()[1].distance - self.spots()[0].distance).max(0.0)
    }
}
