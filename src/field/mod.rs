//! Asteroid fields: a level says where rocks are, and the changes say what players have done to them.

mod cast;
mod changes;
mod density;
mod dots;
mod edit;
mod extras;
mod geometry;
mod id;
mod index;
mod level;
mod mining;
mod placement;
mod population;
mod query;
mod rock;
mod search;
mod shapes;
mod stream;
mod surface;
mod table;
mod tree;
pub mod view;
mod volume;
mod work;

pub use cast::{Ray, Targets};
pub use changes::{Cursor, Save, Storage};
pub use density::{Layout, Pixels};
pub use extras::MAX_DATA;
pub use geometry::{Cells, Rect, Sector, WORLD, distance, position};
pub use level::{Level, Limits, Source, picture_names};
pub use query::Area;
pub use rock::{
    ADDED, CARVED, DESTROYED, HAS_DATA, Id, MAX_SECONDS, MOVED, PENDING, PLACED, RESIZED, Rock, TAGGED,
};
pub use shapes::FieldShapes;
pub use stream::{Event, EventKind, Sensor, Stream, StreamOptions};
pub use volume::{Form, Volume};

use crate::error::Result;
use crate::memory::shared;
use changes::Changes;
use std::sync::Arc;

pub struct Field {
    pub level: Arc<Level>,
    pub changes: Changes,
    /// The most rocks that one query may scan.
    pub max_query_rocks: u32,
}

impl Field {
    pub fn new(level: Level, storage: &Storage, max_query_rocks: u32) -> Result<Self> {
        let level = shared(level)?;
        Ok(Self { changes: Changes::new(level.clone(), storage)?, level, max_query_rocks })
    }
}
