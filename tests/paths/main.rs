#[path = "../support/mod.rs"]
mod support;

mod bends;
mod chunks;
mod corners;
mod coverage;
mod distances;
mod edits;
mod extremes;
mod fitting;
mod frames;
mod lanes;
mod meshes;
mod queries;
mod reference;
mod rough;
mod splices;
mod surfaces;
mod tracers;

#[global_allocator]
static HEAP: support::allocations::Counting = support::allocations::Counting;
