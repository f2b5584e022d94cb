//! Meshes, batches, colliders, cuts and fragments of rocks. With `BOLIDE_TEST_SCALE=100`, a test of 1000 seeds
//! tries 100,000.

mod batches;
mod calls;
mod carving;
mod colliders;
mod extremes;
mod fragments;
mod holes;
mod looks;
mod meshes;
mod queries;
mod shapes;
#[path = "../support/mod.rs"]
mod support;

#[global_allocator]
static HEAP: extremes::Limited = extremes::Limited;
