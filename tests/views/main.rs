//! Drawing 3D fields, through the C ABI.

#[path = "../support/mod.rs"]
mod support;

mod budgets;
mod eye;
mod pops;
mod transforms;

#[global_allocator]
static HEAP: support::allocations::Counting = support::allocations::Counting;
