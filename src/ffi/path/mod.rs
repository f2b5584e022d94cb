//! Paths, the meshes that follow them, and tracers.

mod shape;
pub use shape::*;

mod knots;
pub use knots::*;

mod edits;
pub use edits::*;

mod queries;
pub use queries::*;

mod lanes;
pub use lanes::*;

mod sampling;
pub use sampling::*;

mod sweep;
pub use sweep::*;

mod bend;
pub use bend::*;

mod tracer;
pub use tracer::*;
