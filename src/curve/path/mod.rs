//! Paths: chains of cubics that are measured once and then asked about by distance.

mod chain;
mod coordinates;
mod crossings;
mod deferred;
mod distance_table;
mod edits;
mod frames;
mod kinks;
mod knots;
mod lazy;
mod leans;
mod nearest;
mod places;
mod plane;
mod roll;
mod rough;
mod samples;
mod segment;
mod shape;
mod simplify;
mod single_bezier;
mod spots;
mod trail;
mod tree;
mod turns;
mod twist;

pub use chain::Node;
pub use coordinates::Coordinates;
pub use crossings::{Crossing, MAX_CROSSINGS};
pub use deferred::Deferred;
pub use frames::Frame;
pub use kinks::Kink;
pub use knots::{Handles, Knot, KnotData};
pub use nearest::Nearest;
pub use places::Wrap;
pub use samples::{Samples, Stretch};
pub use shape::{Kind, MAX_KNOTS};
pub use single_bezier::MAX_CONTROL_POINTS;
pub use spots::Spot;

use glam::DVec3;
use lazy::Lazy;
use segment::Segment;
use tree::Tree;
use turns::Turns;

/// How a path's normals are made. It outlasts the path's shape.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    /// Of length 1.
    pub up: DVec3,
    pub upright: bool,
    pub smooth_roll: bool,
}

pub struct Path {
    knots: Vec<Knot>,
    closed: bool,
    /// The knots are the control points of one Bézier curve, which the segments follow closely.
    single_bezier: bool,
    framing: Framing,
    /// False if no knot has an up vector.
    has_ups: bool,

    /// The knots have their handles, but all that follows is left for [`Self::finish`].
    is_draft: bool,
    segments: Vec<Segment>,
    /// The distance to each segment's start, and at the end the path's length.
    starts: Vec<f64>,
    /// The last segment that has any length.
    last: usize,
    turns: Lazy<Turns>,
    leans: Lazy<Vec<leans::Lean>>,
    tree: Tree,
    /// Room for edits, so that a trail can be trimmed in each frame.
    chain: Vec<Node>,
}

impl Default for Path {
    /// A path with no points, which can only be set.
    fn default() -> Self {
        Self {
            knots: Vec::new(),
            closed: false,
            single_bezier: false,
            framing: Framing { up: DVec3::Y, upright: false, smooth_roll: false },
            has_ups: false,
            is_draft: false,
            segments: Vec::new(),
            starts: Vec::new(),
            turns: Lazy::default(),
            leans: Lazy::default(),
            last: 0,
            tree: Tree::default(),
            chain: Vec::new(),
        }
    }
}

impl Path {
    /// Empty until the path is set. Every question about distances needs some.
    pub fn knots(&self) -> &[Knot] {
        &self.knots
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    pub fn is_single_bezier(&self) -> bool {
        self.single_bezier
    }

    pub fn framing(&self) -> Framing {
        self.framing
    }

    pub fn length(&self) -> f64 {
        self.starts[self.segments.len()]
    }
}
