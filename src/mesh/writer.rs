//! A mesh that grows into the caller's buffers, part by part.

use super::{Attribute, Indices};
use glam::{Vec2, Vec3, Vec4};
use std::mem::MaybeUninit;

/// The most that one call writes.
pub const MAX_VERTICES: u32 = 1 << 25;

#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// The direction in which u grows, and in w the sign that makes normal × tangent that of v.
    pub tangent: Vec4,
    pub uv: Vec2,
    /// Red in the lowest byte, alpha in the highest.
    pub color: u32,
}

/// Like a list, it counts what doesn't fit, so that short buffers learn the sizes they need.
pub struct Mesh<'a> {
    /// All of the buffers, as one part.
    whole: Part<'a>,
    capacity: [u64; 2],
    count: [u64; 2],
    bounds: [Vec3; 2],
}

/// Room for some vertices and triangles. Both are counted from the part's own first.
pub struct Part<'a> {
    pub positions: Option<Attribute<'a, 3>>,
    pub normals: Option<Attribute<'a, 3>>,
    pub tangents: Option<Attribute<'a, 4>>,
    pub uvs: Option<Attribute<'a, 2>>,
    pub colors: Option<Attribute<'a, 1>>,
    pub indices: Indices<'a>,
    /// The index that names the part's first vertex.
    pub base_vertex: u32,
    /// Whether each triangle's last two corners are swapped.
    pub flip: bool,
}

impl<'a> Mesh<'a> {
    /// `capacity` counts vertices and indices.
    pub fn new(whole: Part<'a>, capacity: [u64; 2]) -> Self {
        Self { whole, capacity, count: [0; 2], bounds: [Vec3::MAX, Vec3::MIN] }
    }

    /// One with no room, which only counts.
    pub fn counter() -> Self {
        let (positions, normals, tangents, uvs, colors) = Default::default();
        let indices = Indices::None;
        Self::new(
            Part { positions, normals, tangents, uvs, colors, indices, base_vertex: 0, flip: false },
            [0; 2],
        )
    }

    /// The vertices and indices of every part so far, whether they fitted or not.
    pub fn count(&self) -> [u64; 2] {
        self.count
    }

    /// The lowest and the highest corner of all that was covered.
    pub fn bounds(&self) -> [Vec3; 2] {
        // Adding zero turns −0 into 0: which of the two `min` and `max` keep differs by platform.
        if self.bounds[0].cmple(self.bounds[1]).all() {
            self.bounds.map(|corner| corner + 0.0)
        } else {
            [Vec3::ZERO; 2]
        }
    }

    /// Widens the bounds. Whoever fills a part must cover it.
    #[inline(always)]
    pub fn cover(&mut self, low: Vec3, high: Vec3) {
        self.bounds = [self.bounds[0].min(low), self.bounds[1].max(high)];
    }

    pub fn has_room(&self, vertices: u64, triangles: u64) -> bool {
        self.count[0].saturating_add(vertices) <= self.capacity[0]
            && self.count[1].saturating_add(triangles.saturating_mul(3)) <= self.capacity[1]
    }

    /// Counts a part that doesn't fit.
    #[inline(always)]
    pub fn skip(&mut self, vertices: u64, triangles: u64) {
        let [vertex, index] = self.count;
        self.count = [vertex.saturating_add(vertices), index.saturating_add(triangles.saturating_mul(3))];
    }

    /// Adds a part, which the caller must fill wholly. `None` if it doesn't fit; it is counted all the same.
    #[inline(always)]
    pub fn add(&mut self, vertices: u64, triangles: u64) -> Option<Part<'_>> {
        let [vertex, index] = self.count;
        self.skip(vertices, triangles);
        self.fits().then(|| self.whole.from(vertex as usize, index as usize))
    }

    #[inline(always)]
    fn fits(&self) -> bool {
        self.count[0] <= self.capacity[0] && self.count[1] <= self.capacity[1]
    }

    /// Adds and covers one vertex, for a mesh whose size isn't known ahead. Returns its number.
    #[inline]
    pub fn push_vertex(&mut self, vertex: &Vertex) -> u32 {
        let index = self.count[0];
        self.count[0] += 1;
        if self.fits() {
            self.whole.set(index as usize, vertex);
            self.cover(vertex.position, vertex.position);
        }
        index as u32
    }

    /// Its corners are numbers that [`Self::push_vertex`] gave.
    #[inline]
    pub fn push_triangle(&mut self, corners: [u32; 3]) {
        self.count[1] += 3;
        if self.fits() {
            self.whole.set_triangles(self.count[1] as usize / 3 - 1, [corners]);
        }
    }
}

impl Part<'_> {
    /// The rest of it, from a vertex and an index on.
    #[inline(always)]
    pub fn from(&mut self, vertex: usize, index: usize) -> Part<'_> {
        Part {
            positions: self.positions.map(|attribute| attribute.from(vertex)),
            normals: self.normals.map(|attribute| attribute.from(vertex)),
            tangents: self.tangents.map(|attribute| attribute.from(vertex)),
            uvs: self.uvs.map(|attribute| attribute.from(vertex)),
            colors: self.colors.map(|attribute| attribute.from(vertex)),
            indices: match &mut self.indices {
                Indices::None => Indices::None,
                Indices::Short(all) => Indices::Short(&mut all[index..]),
                Indices::Long(all) => Indices::Long(&mut all[index..]),
            },
            base_vertex: self.base_vertex.wrapping_add(vertex as u32),
            flip: self.flip,
        }
    }

    /// Writes the attributes that the caller wants. A hot loop does better to fill one attribute at a time.
    #[inline(always)]
    pub fn set(&self, index: usize, vertex: &Vertex) {
        self.positions.inspect(|positions| positions.set(index, vertex.position));
        self.normals.inspect(|normals| normals.set(index, vertex.normal));
        self.tangents.inspect(|tangents| tangents.set(index, vertex.tangent));
        self.uvs.inspect(|uvs| uvs.set(index, vertex.uv));
        self.colors.inspect(|colors| colors.set_bits(index, [vertex.color]));
    }

    /// Writes triangles from number `first` on. For corners a, b, c, (b − a) × (c − a) points out of the front.
    #[inline(always)]
    pub fn set_triangles(&mut self, first: usize, triangles: impl IntoIterator<Item = [u32; 3]>) {
        #[inline(always)]
        fn fill<T>(
            slots: &mut [MaybeUninit<T>],
            triangles: impl Iterator<Item = [u32; 3]>,
            index: impl Fn(u32) -> T,
        ) {
            for (slot, corners) in slots.as_chunks_mut::<3>().0.iter_mut().zip(triangles) {
                *slot = corners.map(|corner| MaybeUninit::new(index(corner)));
            }
        }
        let (base, flip) = (self.base_vertex, self.flip);
        let triangles = triangles.into_iter().map(|[a, b, c]| if flip { [a, c, b] } else { [a, b, c] });
        match &mut self.indices {
            Indices::None => {}
            Indices::Short(slots) => {
                fill(&mut slots[3 * first..], triangles, |corner| (base + corner) as u16)
            }
            Indices::Long(slots) => fill(&mut slots[3 * first..], triangles, |corner| base + corner),
        }
    }

    /// Writes `count` pairs of triangles from triangle `first` on: `pair`, then `pair` with each corner `step`
    /// higher, and so on.
    #[inline(always)]
    pub fn set_quads(&mut self, first: usize, count: usize, pair: [[u32; 3]; 2], step: u32) {
        #[inline(always)]
        fn fill<T>(slots: &mut [MaybeUninit<T>], mut corners: [u32; 6], step: u32, index: impl Fn(u32) -> T) {
            for slot in slots.as_chunks_mut::<6>().0 {
                *slot = corners.map(|corner| MaybeUninit::new(index(corner)));
                corners = corners.map(|corner| corner.wrapping_add(step));
            }
        }
        let [[a, b, c], [d, e, f]] = pair;
        let corners = if self.flip { [a, c, b, d, f, e] } else { [a, b, c, d, e, f] };
        let (corners, range) =
            (corners.map(|corner| corner.wrapping_add(self.base_vertex)), 3 * first..3 * first + 6 * count);
        match &mut self.indices {
            Indices::None => {}
            Indices::Short(slots) => fill(&mut slots[range], corners, step, |corner| corner as u16),
            Indices::Long(slots) => fill(&mut slots[range], corners, step, |corner| corner),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::mesh::test_mesh::written;

    #[test]
    fn a_parts_indices_follow_the_base_vertex_and_the_parts_before() {
        let (_, found) = written(10, true, |mesh| {
            mesh.add(3, 1).unwrap().set_triangles(0, [[0, 1, 2]]);
            mesh.add(6, 4).unwrap().set_quads(0, 2, [[0, 1, 3], [0, 3, 2]], 2);
        });
        assert_eq!(found, [[10, 12, 11], [13, 16, 14], [13, 15, 16], [15, 18, 16], [15, 17, 18]]);
    }
}
