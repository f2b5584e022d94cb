//! The one way in which any area writes vertices and indices.

mod buffers;
mod bulk;
pub mod color;
pub mod ribbon;
pub mod strip;
#[cfg(test)]
mod test_mesh;
mod writer;

pub use buffers::{Attribute, Indices};
pub use writer::{MAX_VERTICES, Mesh, Part, Vertex};
