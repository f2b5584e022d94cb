//! Trajectories: free flight, aiming, throws, bounces, scenes and previews.

mod flight;
pub use flight::*;

mod forces;
pub use forces::*;

mod aim;
pub use aim::*;

mod range;
pub use range::*;

mod throw;
pub use throw::*;

mod ball;
pub use ball::*;

mod leg;
pub use leg::*;

mod scene;
pub use scene::*;

mod shapes;
pub use shapes::*;

mod course;
pub use course::*;

mod body;
pub use body::*;

mod clear;
pub use clear::*;

mod grenade;
pub use grenade::*;

mod preview;
pub use preview::*;
