//! What holds for every mesh.

use crate::{Buffer, Input, init};
use bolide::*;

/// Larger meshes are sized, but not made.
const MOST_VERTICES: u32 = 40_000;

/// The words in a position, a normal, a tangent, a UV and a colour.
const WIDTHS: [u32; 5] = [3, 3, 4, 2, 1];

/// Which buffers a caller gives, and how.
#[derive(Clone, Copy)]
pub struct Layout {
    flags: u32,
    /// One bit for each buffer that is left out: the five attributes, and the indices.
    missing: u8,
    /// Words between vertices.
    padding: u32,
    base_vertex: u32,
}

#[derive(Debug, PartialEq)]
pub struct Mesh {
    pub vertex_count: u32,
    pub index_count: u32,
    attributes: [Vec<u32>; 5],
    indices: Vec<u32>,
}

impl Layout {
    pub fn new(input: &mut Input) -> Self {
        let (flags, missing, padding) = (input.choice(4), input.byte(), input.below(3));
        Self { flags, missing, padding, base_vertex: input.pick(&[0, 0, 0, 7, 65_400, u32::MAX - 200]) }
    }

    /// Asks for the sizes, and then for the mesh in buffers of just those sizes.
    #[track_caller]
    pub fn mesh(self, mut call: impl FnMut(*mut BolideMesh) -> BolideStatus) -> Result<Mesh, BolideStatus> {
        let mut mesh =
            BolideMesh { flags: self.flags, base_vertex: self.base_vertex, ..init!(bolide_mesh_init) };
        match call(&mut mesh) {
            BOLIDE_OK => assert_eq!((mesh.vertex_count, mesh.index_count), (0, 0)),
            BOLIDE_BUFFER_TOO_SMALL if mesh.vertex_count <= MOST_VERTICES => {}
            status => return Err(status),
        }
        let (vertex_count, index_count) = (mesh.vertex_count, mesh.index_count);
        let is_given = |buffer: usize| self.missing >> buffer & 1 == 0;
        let strides = WIDTHS.map(|width| width + self.padding);
        let mut buffers = strides.map(|stride| Buffer::<u32>::new(stride * vertex_count));
        let (mut short, mut long) = (Buffer::<u16>::new(index_count), Buffer::<u32>::new(index_count));
        let is_short = self.flags & BOLIDE_MESH_16_BIT_INDICES != 0;
        let slots =
            [&mut mesh.positions, &mut mesh.normals, &mut mesh.tangents, &mut mesh.uvs, &mut mesh.colors];
        for (buffer, slot) in slots.into_iter().enumerate().filter(|(buffer, _)| is_given(*buffer)) {
            *slot = buffers[buffer].pointer().cast();
        }
        if is_given(5) {
            mesh.indices = if is_short { short.pointer().cast() } else { long.pointer().cast() };
        }
        [mesh.position_stride, mesh.normal_stride, mesh.tangent_stride, mesh.uv_stride, mesh.color_stride] =
            strides.map(|stride| 4 * stride);
        (mesh.vertex_capacity, mesh.index_capacity) = (vertex_count, index_count);
        match call(&mut mesh) {
            BOLIDE_OK => assert_eq!((mesh.vertex_count, mesh.index_count), (vertex_count, index_count)),
            BOLIDE_BUFFER_TOO_SMALL => panic!("the sizes that the call asked for are too small"),
            status => return Err(status),
        }

        let attributes = std::array::from_fn(|buffer| {
            let words =
                buffers[buffer].first(if is_given(buffer) { strides[buffer] * vertex_count } else { 0 });
            let mut packed = Vec::new();
            for vertex in words.chunks(strides[buffer] as usize) {
                let (attribute, padding) = vertex.split_at(WIDTHS[buffer] as usize);
                assert!(padding.iter().all(|&word| word == u32::MAX), "a call wrote between two vertices");
                packed.extend(attribute);
            }
            packed
        });
        let count = if is_given(5) { index_count } else { 0 };
        let indices = if is_short {
            short.first(count).into_iter().map(u32::from).collect()
        } else {
            long.first(count)
        };
        let made = Mesh { vertex_count, index_count, attributes, indices };
        made.check(&mesh);
        Ok(made)
    }
}

impl Mesh {
    fn check(&self, mesh: &BolideMesh) {
        assert_eq!(self.index_count % 3, 0);
        for index in &self.indices {
            let vertex = index.checked_sub(mesh.base_vertex);
            assert!(vertex.is_some_and(|vertex| vertex < self.vertex_count), "index {index} names no vertex");
        }
        let floats = |buffer: usize| self.attributes[buffer].iter().map(|&word| f32::from_bits(word));
        for (buffer, name) in ["position", "normal", "tangent", "UV"].into_iter().enumerate() {
            assert!(floats(buffer).all(f32::is_finite), "a {name} is not finite");
        }
        let vectors = |buffer: usize| {
            self.attributes[buffer].chunks(WIDTHS[buffer] as usize).map(|words| {
                let [x, y, z] = [0, 1, 2].map(|axis| f32::from_bits(words[axis]));
                BolideVec3 { x, y, z }
            })
        };
        vectors(1).for_each(check_unit);
        let BolideBounds { min, max } = mesh.bounds;
        assert!(is_finite(min) && is_finite(max), "the bounds are {:?}", mesh.bounds);
        for point in vectors(0) {
            let holds = (min.x..=max.x).contains(&point.x)
                && (min.y..=max.y).contains(&point.y)
                && (min.z..=max.z).contains(&point.z);
            assert!(holds, "{point:?} is outside {:?}", mesh.bounds);
        }
    }
}

pub fn is_finite(vector: BolideVec3) -> bool {
    vector.x.is_finite() && vector.y.is_finite() && vector.z.is_finite()
}

pub fn distance(a: BolideVec3, b: BolideVec3) -> f64 {
    let gaps = [(a.x, b.x), (a.y, b.y), (a.z, b.z)].map(|(a, b)| f64::from(a) - f64::from(b));
    gaps.into_iter().map(|gap| gap * gap).sum::<f64>().sqrt()
}

pub fn dot(a: BolideVec3, b: BolideVec3) -> f32 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

#[track_caller]
pub fn check_unit(vector: BolideVec3) {
    assert!((dot(vector, vector) - 1.0).abs() < 1e-3, "{vector:?} is not of length 1");
}
