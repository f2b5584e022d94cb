//! Some of a piece's vertices, read once and then bent for each copy, eight at a time.

use super::{Piece, Slice};
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use crate::mesh::{Attribute, Part};
use arrayvec::ArrayVec;
use glam::Vec3;

const MAX_VERTICES: usize = 40 * LANES;
pub const MAX_RINGS: usize = 64;

/// Where the vertices with one z go: the columns of a slice, and then those of its slope.
#[derive(Clone, Copy, Default)]
pub struct Ring([[f32; 4]; 5]);

impl Ring {
    /// The slope is for one unit of the piece's z.
    pub fn new(slice: Slice, slope: Slice) -> Self {
        let mut ring = Self::default();
        let (first, second) = ring.0.as_flattened_mut().split_at_mut(9);
        slice.as_mat3().write_cols_to_slice(first);
        slope.as_mat3().write_cols_to_slice(second);
        ring
    }
}

pub struct Block {
    pub count: usize,
    /// The z of each ring. Most vertices share theirs with others.
    pub depths: ArrayVec<f32, MAX_RINGS>,
    rings: [u8; MAX_VERTICES],
    offsets: [[f32; MAX_VERTICES]; 2],
    normals: [[f32; MAX_VERTICES]; 3],
    tangents: [[f32; MAX_VERTICES]; 3],
    signs: [f32; MAX_VERTICES],
    uvs: [[f32; 2]; MAX_VERTICES],
    colors: [u32; MAX_VERTICES],
}

impl Block {
    pub const EMPTY: Self = Self {
        count: 0,
        depths: ArrayVec::new_const(),
        rings: [0; _],
        offsets: [[0.0; _]; _],
        normals: [[0.0; _]; _],
        tangents: [[0.0; _]; _],
        signs: [0.0; _],
        uvs: [[0.0; _]; _],
        colors: [0; _],
    };

    /// Takes as many vertices as fit, from number `first` on.
    pub fn read(&mut self, piece: &Piece, first: usize) {
        self.depths.clear();
        self.count = 0;
        for at in 0..MAX_VERTICES.min(piece.vertex_count - first) {
            let vertex = (piece.vertex)(first + at);
            let known = self.depths.iter().rposition(|&z| z == vertex.position.z);
            if known.is_none() && self.depths.try_push(vertex.position.z).is_err() {
                break;
            }
            self.rings[at] = known.unwrap_or(self.depths.len() - 1) as u8;
            [self.offsets[0][at], self.offsets[1][at]] = vertex.position.truncate().into();
            for axis in 0..3 {
                (self.normals[axis][at], self.tangents[axis][at]) =
                    (vertex.normal[axis], vertex.tangent[axis]);
            }
            (self.signs[at], self.uvs[at], self.colors[at]) =
                (vertex.tangent.w, vertex.uv.into(), vertex.color);
            self.count += 1;
        }
        // Spare lanes repeat the last vertex, so they leave the bounds alone.
        let (last, spare) = (self.count - 1, self.count..self.count.next_multiple_of(LANES));
        for at in spare {
            self.rings[at] = self.rings[last];
            for row in self.offsets.iter_mut().chain(&mut self.normals).chain(&mut self.tangents) {
                row[at] = row[last];
            }
        }
        with_simd!(simd => for first in (0..self.count).step_by(LANES) {
            Lanes3::load(simd, &self.normals, first).rescale().store(&mut self.normals, first);
            Lanes3::load(simd, &self.tangents, first).rescale().store(&mut self.tangents, first);
        });
    }

    /// Writes one copy to the start of `part`, and widens the bounds.
    pub fn write(&self, rings: &[Ring; MAX_RINGS], part: &Part, bounds: &mut [Vec3; 2]) {
        with_simd!(simd => self.bend(simd, rings, part, bounds));
        part.uvs.inspect(|uvs| uvs.fill(0, self.uvs[..self.count].iter().copied()));
        part.colors.inspect(|colors| colors.fill_bits(0, self.colors[..self.count].iter().map(|&it| [it])));
    }

    #[inline(always)]
    fn bend<S: Simd>(&self, simd: S, rings: &[Ring; MAX_RINGS], part: &Part, bounds: &mut [Vec3; 2]) {
        let (mut low, mut high) = (Lanes3::splat(simd, bounds[0]), Lanes3::splat(simd, bounds[1]));
        for first in (0..self.count).step_by(LANES) {
            let count = LANES.min(self.count - first);
            let [x, y, origin, x_slope, y_slope, forward] =
                gather(simd, rings, &self.rings[first..][..LANES]);
            let (across, up) = (load(simd, &self.offsets[0], first), load(simd, &self.offsets[1], first));
            let position = x * across + y * up + origin;
            for axis in 0..3 {
                low.0[axis] = low.0[axis].min(position.0[axis]);
                high.0[axis] = high.0[axis].max(position.0[axis]);
            }
            put(part.positions, first, count, position, up);
            if !part.is_shaded() {
                continue;
            }
            // Normals go by the cofactors, so they stay square to a surface that is stretched or sheared.
            let z = x_slope * across + y_slope * up + forward;
            let [a, b, c] = Lanes3::load(simd, &self.normals, first).0;
            let normal = (y.cross(z) * a + z.cross(x) * b + x.cross(y) * c).rescale();
            let normal =
                normalize_or(normal, y, |y| y.as_dvec3().try_normalize().map_or(Vec3::Y, |y| y.as_vec3()));
            put(part.normals, first, count, normal, up);
            if part.tangents.is_some() {
                let [a, b, c] = Lanes3::load(simd, &self.tangents, first).0;
                let along = (x * a + y * b + z * c).rescale();
                let along = normalize_or(along - normal * along.dot(normal), normal, |it| {
                    it.any_orthonormal_vector()
                });
                put(part.tangents, first, count, along, load(simd, &self.signs, first));
            }
        }
        for lane in 0..LANES {
            *bounds = [bounds[0].min(low.lane(lane)), bounds[1].max(high.lane(lane))];
        }
    }
}

/// The six columns of each lane's ring.
#[inline(always)]
fn gather<S: Simd>(simd: S, rings: &[Ring; MAX_RINGS], numbers: &[u8]) -> [Lanes3<S>; 6] {
    let mut fields = [[f32x8::splat(simd, 0.0); 4]; 5];
    for (row, fields) in fields.iter_mut().enumerate() {
        let mut records = [f32x4::splat(simd, 0.0); LANES];
        for lane in 0..LANES {
            records[lane] = f32x4::load_array(simd, rings[usize::from(numbers[lane]) % MAX_RINGS].0[row]);
        }
        *fields = from_records(records);
    }
    let [[a, b, c, d], [e, f, g, h], [i, j, k, l], [m, n, o, p], [q, r, ..]] = fields;
    [
        Lanes3([a, b, c]),
        Lanes3([d, e, f]),
        Lanes3([g, h, i]),
        Lanes3([j, k, l]),
        Lanes3([m, n, o]),
        Lanes3([p, q, r]),
    ]
}

/// For vectors of a length up to about 1. One that is only rounding noise, or is not finite, gives way to `stand_in` of
/// the same lane of `other`.
#[inline(always)]
fn normalize_or<S: Simd>(vector: Lanes3<S>, other: Lanes3<S>, stand_in: fn(Vec3) -> Vec3) -> Lanes3<S> {
    let (is_sound, unit) = (vector.dot(vector).simd_gt(1e-5), vector.normalize());
    if is_sound.all_true() {
        return unit;
    }
    let mut stand_ins = [Vec3::ZERO; LANES];
    for (lane, slot) in stand_ins.iter_mut().enumerate() {
        *slot = stand_in(other.lane(lane));
    }
    Lanes3::select(is_sound, unit, Lanes3::from_array(unit.0[0].simd, &stand_ins))
}

/// Sets `count` vertices from number `first` on. Only an attribute of four words takes `w`.
#[inline(always)]
fn put<S: Simd, const N: usize>(
    attribute: Option<Attribute<N>>,
    first: usize,
    count: usize,
    Lanes3([x, y, z]): Lanes3<S>,
    w: f32x8<S>,
) {
    let Some(attribute) = attribute else { return };
    for (lane, record) in to_records([x, y, z, w]).iter().enumerate() {
        if lane < count {
            let mut words = [0.0; N];
            words.copy_from_slice(&record.as_slice()[..N]);
            attribute.set(first + lane, words);
        }
    }
}
