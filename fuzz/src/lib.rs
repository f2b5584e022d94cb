//! What the fuzz targets share. `docs/fuzzing.md` says what each checks.

// `call!` is there to spare each call of an export its own `unsafe` block.
#![allow(clippy::macro_metavars_in_unsafe)]

mod calls;
pub use calls::*;

mod input;
pub use input::*;

mod fields;
pub use fields::*;

mod edits;
pub use edits::*;

mod meshes;
pub use meshes::*;

mod outlines;
pub use outlines::*;

mod polygons;
pub use polygons::*;

mod readers;
pub use readers::*;
