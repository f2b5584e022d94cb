//! Curves, distance along them, and the meshes that follow them.

mod arc_length;
pub mod bend;
mod cubic;
mod even;
pub mod fit;
mod jags;
#[cfg(test)]
mod known_curves;
pub mod offset;
pub mod path;
mod sampling;
pub mod sweep;
pub mod tracer;

pub use cubic::Cubic;
pub use jags::Jags;
