//! Closed meshes of any shape: their mass, their hulls, and breaking them.

mod cap;
mod cut;
mod hull;
mod measure;
mod pool;
mod shatter;

pub use hull::{Hull, MAX_HULL_POINTS};
pub use measure::{Measures, Moments};
pub use pool::{MAX_SOLID_TRIANGLES, Pool};
pub use shatter::Blow;

use crate::error::{Result, out_of_memory};
use crate::memory::{collect, push};
use foldhash::fast::FixedState;

type Map<K, V> = hashbrown::HashMap<K, V, FixedState>;

/// The value for `key`, which `make` gives if there is none yet.
fn remember<K: Eq + std::hash::Hash, V: Copy>(
    map: &mut Map<K, V>,
    key: K,
    make: impl FnOnce() -> Result<V>,
) -> Result<V> {
    if let Some(&value) = map.get(&key) {
        return Ok(value);
    }
    map.try_reserve(1).map_err(|_| out_of_memory())?;
    Ok(*map.entry(key).or_insert(make()?))
}

fn edges([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The edges that are left when each is cancelled against one that runs the other way. A closed mesh has none.
fn unmatched(all: impl Iterator<Item = [u32; 2]>) -> Result<Vec<[u32; 2]>> {
    let key = |[from, to]: [u32; 2]| {
        u64::from(from.min(to)) << 33 | u64::from(from.max(to)) << 1 | u64::from(from < to)
    };
    let mut keys = collect(all.filter(|[from, to]| from != to).map(key))?;
    keys.sort_unstable();
    let mut left = Vec::new();
    for same in keys.chunk_by(|a, b| a >> 1 == b >> 1) {
        let [low, high] = [(same[0] >> 33) as u32, (same[0] >> 1) as u32];
        let rising = same.iter().filter(|&key| key & 1 == 1).count();
        for _ in 0..same.len().abs_diff(2 * rising) {
            push(&mut left, if 2 * rising > same.len() { [low, high] } else { [high, low] })?;
        }
    }
    Ok(left)
}
