//! Fields in 3D: their rocks, and the node that draws them and gives them colliders.

mod colliders;
mod node;
mod origin;
pub mod rock;
mod scenery;
mod sensor;
mod view;
