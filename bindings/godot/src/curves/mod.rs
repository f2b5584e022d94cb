//! Curves, paths, meshes along them, and tracers.

pub mod bend;
mod cubic;
mod emitter;
pub mod follow;
mod lane;
mod parent;
pub mod path;
mod path_bend;
mod path_mesh;
mod path_node;
pub mod sampling;
mod scatter;
mod sweep;
mod tracer;
mod trail;
