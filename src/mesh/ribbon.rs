//! A short strip of quads, made in SIMD lanes: two vertices for each point, with v = 0 on the first. It has no joins.
//!
//! Two rules keep a strip from flipping at a cusp, in a bend tighter than its width, or where it passes the
//! camera. Each point's crosspiece points the way of the one before, so no quad is twisted; and each
//! triangle is wound to face the viewer, so a strip that folds back stays visible.

use super::Part;
use crate::math::lanes3::Lanes3;
use crate::math::simd::*;
use glam::{DVec3, Vec3};

/// What a ribbon's front is turned to.
#[derive(Clone, Copy, Debug)]
pub enum Facing {
    /// Each point's own normal.
    Normal,
    /// A perspective camera, at this place.
    Point(Vec3),
    /// This direction everywhere, as for an orthographic camera.
    Direction(Vec3),
}

impl Facing {
    /// For a line with no normals of its own, which may lie in a plane. `None` if there is nothing to face.
    pub fn or_plane(self, plane_normal: Option<Vec3>) -> Option<Self> {
        match self {
            Self::Normal => plane_normal.map(Self::Direction),
            _ => Some(self),
        }
    }

    /// The direction, of any length, that a point should face.
    pub fn seen_from(self, position: DVec3, normal: DVec3) -> DVec3 {
        match self {
            Self::Normal => normal,
            Self::Point(camera) => camera.as_dvec3() - position,
            Self::Direction(direction) => direction.as_dvec3(),
        }
    }
}

/// The most points that are written at once.
pub const BLOCK: usize = 128;
type Row<T = f32> = [T; BLOCK + LANES];

/// A block of points, a row for each field, and the room to work on it. It serves any number of ribbons.
pub struct Ribbon {
    pub position: [Row; 3],
    pub tangent: [Row; 3],
    /// About 1 long, or zero.
    pub facing: [Row; 3],
    pub width: Row,
    pub u: Row,
    pub color: Row<u32>,
    /// The unit vector from v = 0 to v = 1, and the two vertices.
    side: [Row; 3],
    edges: [[Row; 3]; 2],
}

fn get(rows: &[Row; 3], index: usize) -> Vec3 {
    Vec3::new(rows[0][index], rows[1][index], rows[2][index])
}

fn set(rows: &mut [Row; 3], index: usize, value: Vec3) {
    (rows[0][index], rows[1][index], rows[2][index]) = value.into();
}

impl Ribbon {
    #[inline]
    pub fn new() -> Self {
        const ROWS: [Row; 3] = [[0.0; _]; 3];
        let (position, tangent, facing, side, edges) = (ROWS, ROWS, ROWS, ROWS, [ROWS; 2]);
        Self { position, tangent, facing, width: [0.0; _], u: [0.0; _], color: [0; _], side, edges }
    }

    /// The vertices and triangles of a ribbon.
    pub fn size(points: u64) -> [u64; 2] {
        [2 * points, 2 * points.saturating_sub(1)]
    }

    pub fn position(&self, index: usize) -> Vec3 {
        get(&self.position, index)
    }

    pub fn tangent(&self, index: usize) -> Vec3 {
        get(&self.tangent, index)
    }

    pub fn set_tangent(&mut self, index: usize, tangent: Vec3) {
        set(&mut self.tangent, index, tangent);
    }

    pub fn set_position(&mut self, index: usize, position: Vec3) {
        set(&mut self.position, index, position);
    }

    /// Fills a part from the `count` points in the rows, and returns their bounds.
    #[inline(always)]
    pub fn write<S: Simd>(&mut self, simd: S, part: &mut Part, count: usize) -> [Vec3; 2] {
        assert!((1..=BLOCK).contains(&count));
        self.find_sides(simd, count);
        let bounds = self.find_edges(simd, count);
        self.write_vertices(part, count);
        self.write_triangles(simd, part, count);
        bounds
    }

    #[inline(always)]
    fn find_sides<S: Simd>(&mut self, simd: S, count: usize) {
        /// The squared sine below which a point is seen end on, and has no side of its own.
        const END_ON: f32 = 1e-8;
        for first in (0..count).step_by(LANES) {
            let facing = Lanes3::load(simd, &self.facing, first);
            let side = facing.cross(Lanes3::load(simd, &self.tangent, first));
            let square = side.dot(side);
            let scale =
                square.simd_gt(END_ON).select(square.max(END_ON).sqrt().recip(), f32x8::splat(simd, 0.0));
            (side * scale).store(&mut self.side, first);
        }
        let mut aligned = true;
        for first in (0..count - 1).step_by(LANES) {
            let agreement =
                Lanes3::load(simd, &self.side, first).dot(Lanes3::load(simd, &self.side, first + 1));
            aligned &=
                (agreement.simd_gt(0.0) | ramp(simd).simd_ge((count - 1 - first) as i32 as f32)).all_true();
        }
        if !aligned {
            self.align_sides(count);
        }
    }

    /// Turns each side the way of the one before, and lends one to a point that has none.
    #[cold]
    fn align_sides(&mut self, count: usize) {
        let own = (0..count).map(|index| get(&self.side, index)).find(|&side| side != Vec3::ZERO);
        let mut before = own.unwrap_or(Vec3::ZERO);
        for index in 0..count {
            let (side, tangent) = (get(&self.side, index), get(&self.tangent, index));
            let borrowed = before - tangent * before.dot(tangent);
            before = match side != Vec3::ZERO {
                true if side.dot(before) < 0.0 => -side,
                true => side,
                false if borrowed.length_squared() > 1e-6 => borrowed.normalize(),
                false => tangent.any_orthonormal_vector(),
            };
            set(&mut self.side, index, before);
        }
    }

    #[inline(always)]
    fn find_edges<S: Simd>(&mut self, simd: S, count: usize) -> [Vec3; 2] {
        let (mut low, mut high) = (Lanes3::splat(simd, Vec3::MAX), Lanes3::splat(simd, Vec3::MIN));
        for first in (0..count).step_by(LANES) {
            let position = Lanes3::load(simd, &self.position, first);
            let half = Lanes3::load(simd, &self.side, first) * (load(simd, &self.width, first) * 0.5);
            let (a, b) = (position - half, position + half);
            a.store(&mut self.edges[0], first);
            b.store(&mut self.edges[1], first);
            let used = ramp(simd).simd_lt((count - first) as i32 as f32);
            for axis in 0..3 {
                low.0[axis] = used.select(low.0[axis].min(a.0[axis]).min(b.0[axis]), low.0[axis]);
                high.0[axis] = used.select(high.0[axis].max(a.0[axis]).max(b.0[axis]), high.0[axis]);
            }
        }
        let ([a, b, c], [x, y, z]) = (low.0, high.0);
        [
            Vec3::new(a.reduce_min(), b.reduce_min(), c.reduce_min()),
            Vec3::new(x.reduce_max(), y.reduce_max(), z.reduce_max()),
        ]
    }

    #[inline(always)]
    fn write_vertices(&self, part: &Part, count: usize) {
        let count = count.min(BLOCK);
        if let Some(positions) = part.positions {
            let bits = |edge: usize, index: usize| {
                get(&self.edges[edge], index % BLOCK).to_array().map(f32::to_bits)
            };
            positions.set_pairs(count, |index| [bits(0, index), bits(1, index)]);
        }
        if let Some(uvs) = part.uvs {
            let across = |index: usize| [0f32, 1.0].map(|v| [self.u[index % BLOCK].to_bits(), v.to_bits()]);
            uvs.set_pairs(count, across);
        }
        if let Some(colors) = part.colors {
            colors.set_pairs(count, |index| [[self.color[index % BLOCK]]; 2]);
        }
        if part.normals.is_some() || part.tangents.is_some() {
            for (index, vertex) in (0..count).map(|index| (index, 2 * index)) {
                let tangent = get(&self.tangent, index);
                let normal = tangent.cross(get(&self.side, index));
                let sign = if normal.dot(get(&self.facing, index)) < 0.0 { -1.0 } else { 1.0 };
                for vertex in [vertex, vertex + 1] {
                    part.normals.inspect(|normals| normals.set(vertex, normal * sign));
                    part.tangents.inspect(|tangents| tangents.set(vertex, tangent.extend(sign)));
                }
            }
        }
    }

    #[inline(always)]
    fn write_triangles<S: Simd>(&self, simd: S, part: &mut Part, count: usize) {
        // A bit for each quad whose first, or second, triangle would face away.
        let mut away = [0u128; 2];
        for quad in (0..count - 1).step_by(LANES) {
            for (end, away) in away.iter_mut().enumerate() {
                let edge = &self.edges[1 - end];
                let ahead = Lanes3::load(simd, &self.side, quad + end).cross(Lanes3::load(
                    simd,
                    &self.facing,
                    quad + end,
                ));
                let advance =
                    (Lanes3::load(simd, edge, quad + 1) - Lanes3::load(simd, edge, quad)).dot(ahead);
                *away |= u128::from(advance.simd_lt(0.0).to_bitmask()) << quad;
            }
        }
        part.set_quads(0, count - 1, Part::QUAD, 2);
        for (end, away) in away.into_iter().enumerate() {
            let mut away = away & ((1 << (count - 1)) - 1);
            while away != 0 {
                part.turn_over(2 * away.trailing_zeros() as usize + end, end);
                away &= away - 1;
            }
        }
    }
}

impl Part<'_> {
    /// A quad's two triangles, counted from its first vertex.
    const QUAD: [[u32; 3]; 2] = [[0, 3, 1], [0, 2, 3]];

    /// In a strip, a quad's first triangle and its first vertex have the same number.
    fn turn_over(&mut self, triangle: usize, end: usize) {
        let [a, b, c] = Self::QUAD[end].map(|corner| corner + (triangle - end) as u32);
        self.set_triangles(triangle, [[a, c, b]]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mesh::test_mesh::written;

    #[test]
    fn a_strip_that_turns_back_keeps_its_edges_and_faces_front() {
        let (x, mut ribbon) = (|index: usize| index.min(100 - index) as f32, Ribbon::new());
        for index in 0..100 {
            ribbon.set_position(index, Vec3::X * x(index));
            set(&mut ribbon.tangent, index, if index < 50 { Vec3::X } else { Vec3::NEG_X });
            set(&mut ribbon.facing, index, Vec3::Z);
            ribbon.width[index] = 2.0;
        }
        let (positions, triangles) = written(0, false, |mesh| {
            with_simd!(simd => ribbon.write(simd, &mut mesh.add(200, 198).unwrap(), 100));
        });
        let edges = (0..100).flat_map(|index| [-1.0, 1.0].map(|y| Vec3::new(x(index), y, 0.0)));
        assert_eq!(positions, edges.collect::<Vec<_>>());
        assert_eq!(triangles.len(), 198);
        for [a, b, c] in triangles.into_iter().map(|corners| corners.map(|corner| positions[corner as usize]))
        {
            assert_eq!((b - a).cross(c - a), Vec3::Z * 2.0);
        }
    }
}
