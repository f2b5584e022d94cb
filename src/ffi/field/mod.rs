//! Asteroid fields. Their lengths are metres.

mod types;
pub use types::*;

mod level;
pub use level::*;

mod contents;
pub use contents::*;

mod query;
pub use query::*;

mod cast;
pub use cast::*;

mod drawing;
pub use drawing::*;

mod stream;
pub use stream::*;

mod changes;
pub use changes::*;

mod mining;
pub use mining::*;

mod saves;
pub use saves::*;

mod sectors;
pub use sectors::*;

mod players;
pub use players::*;

mod rock3d;
pub use rock3d::*;

mod space;
pub use space::*;

mod view;
pub use view::*;
