//! Curves, asteroids and trajectories for game engines.
//!
//! The crate's public surface is its C ABI. `include/bolide.h` is the reference, and the rules that hold
//! for every call stand at its top.

#![deny(unsafe_code)]
#![warn(missing_docs)]

// Each module imports only from those below it.
#[allow(unsafe_code)]
mod ffi;

mod field;

mod asteroid3d;

mod asteroid;

mod curve;

mod trajectory;

mod scene;

mod mesh;

mod math;

mod check;
mod list;
mod memory;

mod error;

pub use ffi::*;
