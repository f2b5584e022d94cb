//! 3D rocks, against slow methods that see only their meshes.

mod fragments;
mod meshes;
mod physics;
#[path = "../support/mod.rs"]
mod support;

use bolide::*;
use support::solid::*;
use support::*;

#[global_allocator]
static HEAP: allocations::Counting = allocations::Counting;

/// A preset or any valid style, and a seed.
fn any_rock(random: &mut Rng) -> (BolideAsteroid3DStyle, u64) {
    (if random.below(2) == 0 { style_3d(random.below(4)) } else { random.style_3d() }, random.bits())
}
