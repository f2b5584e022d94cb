//! The C ABI. An export checks its arguments, converts them, calls an area and reports; it does no geometry.
//!
//! Each file is a subject of the header, in the order of the `mod` lines. Its first sentence is the subject's title.
//!
//! # Safety
//!
//! One contract covers every function here. A pointer is null, which is refused, or points to as many
//! values of its type as the call says, which no other thread changes meanwhile. Output overlaps nothing.

#![allow(clippy::missing_safety_doc)]

mod handle;
mod mesh_input;
mod options;

mod status;
pub use status::*;

mod pointer;
pub use pointer::{BOLIDE_MAX_COUNT, BOLIDE_MAX_HEAVY_COUNT};

mod vectors;
pub use vectors::*;

mod mesh;
pub use mesh::*;

mod sampling;
pub use sampling::*;

mod cubic;
pub use cubic::*;

mod path;
pub use path::*;

mod asteroid;
pub use asteroid::*;

mod asteroid3d;
pub use asteroid3d::*;

mod field;
pub use field::*;

mod trajectory;
pub use trajectory::*;
