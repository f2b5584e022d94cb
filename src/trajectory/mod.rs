//! Bodies in free flight as each physics engine really moves them, and aiming, throwing and bouncing them.

pub mod aim;
pub mod ball;
mod chords;
pub mod course;
mod engine;
mod flight;
mod forces;
mod formula;
mod leg;
mod model;
mod presets;
mod preview;
mod range;
mod rebound;
mod sampling;
mod taper;
mod throw;
mod track;

pub use engine::{Engine, Motion, Physics};
pub use flight::{Flight, to_floats};
pub use forces::{Forces, MAX_WELLS, Well};
pub use leg::{Ending, Leg, Segment};
pub use model::{MAX_TIME, Model};
pub use presets::Preset;
pub use preview::Preview;
pub use range::Range;
pub use sampling::{sample, sample_any_flight};
pub use taper::{Fade, Taper};
pub use throw::{Landing, Plan, Style, Throw};
