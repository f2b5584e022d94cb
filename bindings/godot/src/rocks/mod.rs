//! Asteroids: their styles, outlines, batches and bodies.

pub mod asteroid;
pub mod batch;
pub mod cut;
mod lighting;
pub mod outline;
pub mod style;
pub mod surface;
