//! Asteroids in 3D: from a seed and a style to meshes, hulls, ray casts and fragments.

mod body;
mod cast;
mod craters;
mod errors;
mod grain;
mod grid;
mod meshing;
mod physics;
mod shape;
pub mod solid;
pub mod style;

pub use cast::Hit;
pub use errors::{Errors, worst_errors};
pub use grid::MAX_DETAIL;
pub use meshing::Look;
pub use shape::Shape;
pub use style::Style;
