//! Asteroids: from a seed and a style to outlines, meshes, colliders, cuts and fragments.

pub mod batch;
mod canvas;
pub mod carve;
pub mod collider;
mod detail;
pub mod drawing;
mod fine;
pub mod fracture;
pub mod lod;
mod outline;
pub mod polygon;
mod slab;
mod spokes;
pub mod stroke;
mod style;
mod weathering;

pub use canvas::Plane;
pub use detail::Detail;
pub use outline::Outline;
pub use style::{MAX_POINTS, Style};
