//! What players have changed, as far as it is in memory.
//!
//! A changed rock has one record. It stands in the file of the sector where the rock started, its home, and in that
//! of the sector where it is now. Each file and message is true for a stamp, and the later stamp counts. So they may
//! arrive in any order, and a rock that a later file lacks has left that sector.

mod folder;
mod format;
mod journal;
mod loading;
mod merge;
mod players;
mod predictions;
mod record;
mod remote;
mod saving;
mod sectors;
mod server_clock;
mod store;
mod view;
mod writing;

pub use journal::{Journal, Subject};
pub use record::State;
pub use saving::Save;
pub use sectors::{Cursor, Sectors};
pub use view::{End, Filter};

use super::geometry::Sector;
use super::level::Level;
use super::rock::Id;
use super::table::Table;
use folder::Folder;
use format::Format;
use saving::Saves;
use server_clock::ServerClock;
use std::collections::VecDeque;
use std::sync::Arc;
use store::Store;

/// `BolideFieldOptions` describes the fields.
pub struct Storage<'a> {
    pub folder: Option<&'a str>,
    pub is_remote: bool,
    pub adopts: bool,
    pub max_changes: u32,
}

pub struct Changes {
    level: Arc<Level>,
    format: Format,
    folder: Option<Folder>,
    is_remote: bool,
    limit: usize,
    store: Store,
    pub sectors: Sectors,
    pub journal: Journal,
    /// The ids of the blank entries, oldest first.
    blanks: VecDeque<Id>,
    /// On a client: a rock and a part that was broken off it here, oldest first.
    predicted: VecDeque<[Id; 2]>,
    /// Pending sectors that an unsaved change may be waiting for.
    awaited: Table<Sector, ()>,
    /// Pending sectors whose files are older than the level's placed rocks. Until they arrive, those rocks are pending.
    outdated: Table<Sector, ()>,
    /// The stamp of the last manifest that the game received.
    manifest: Option<u64>,
    server_clock: ServerClock,
    saves: Saves,
}

impl Changes {
    /// Whether the folder holds copies of a server's files, and not the world itself.
    fn is_cache(&self) -> bool {
        self.is_remote && self.folder.is_some()
    }

    fn side(&self) -> f64 {
        self.level.sector_size
    }
}
