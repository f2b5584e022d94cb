//! Asteroid fields: levels, queries, changes, streams and the node that shows them.

mod colliders;
mod field;
#[macro_use]
mod host;
mod level;
pub mod loader;
mod node;
mod origin;
mod rock;
mod sensor;
mod space;
mod stream;
mod view;
