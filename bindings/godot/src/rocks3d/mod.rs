//! Asteroids in 3D: their styles, fragments and bodies.

pub mod asteroid;
pub mod solid;
pub mod style;
