//! Asteroid fields, through the C ABI.

#[path = "../support/mod.rs"]
mod support;

mod casts;
mod crashes;
mod damage;
mod density;
mod drawing;
mod edited_levels;
mod elements;
mod handles;
mod levels;
mod local_edits;
mod mining;
mod pending;
mod pictures;
mod placement;
mod players;
mod queries;
mod regions;
mod remote;
mod sample;
mod savers;
mod saves;
mod space;
mod storage;
mod streams;
mod version1;
mod version2;
mod worlds;

#[global_allocator]
static HEAP: support::allocations::Counting = support::allocations::Counting;

/// An empty folder.
fn scratch(name: &str) -> std::path::PathBuf {
    xtask::shell::scratch(&format!("fields/{name}")).unwrap()
}
