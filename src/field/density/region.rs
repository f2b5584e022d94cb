//! The shapes that add or clear density.

use super::{Picture, Span};
use crate::field::geometry::{Rect, SLACK};
use crate::field::tree::Bound;
use glam::DVec2;

/// More than the rounding error of a weight.
pub const ROUNDING: f64 = 1e-9;

/// In the region's own frame.
#[derive(Clone, Copy)]
pub enum Shape {
    Rectangle {
        half: DVec2,
        picture: Option<usize>,
    },
    /// With an `end`, the arc around +x that reaches that direction, and as far on the other side.
    Ring {
        inner: f64,
        outer: f64,
        end: Option<DVec2>,
    },
}

pub struct Region {
    pub shape: Shape,
    pub centre: DVec2,
    /// The direction of the region's x axis.
    pub axis: DVec2,
    /// How far inside the edge the weight reaches 1.
    pub feather: f64,
    pub density: f64,
    pub clears: bool,
}

impl Region {
    pub fn bound(&self) -> Bound {
        match self.shape {
            Shape::Rectangle { half, .. } => {
                let reach = self.turned(half);
                Bound::solid(Rect::column(self.centre - reach, self.centre + reach).flat())
            }
            Shape::Ring { inner, outer, .. } => {
                Bound { rect: Rect::around(self.centre.extend(0.0), outer).flat(), hole: inner }
            }
        }
    }

    /// The half sides of the box around a box, when it is turned to or from the region's frame.
    fn turned(&self, half: DVec2) -> DVec2 {
        let axis = self.axis.abs();
        DVec2::new(half.dot(axis), half.x * axis.y + half.y * axis.x)
    }

    fn local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.centre;
        DVec2::new(self.axis.dot(offset), self.axis.perp_dot(offset))
    }

    /// How far inside the edge a point is. It changes by no more than the point moves.
    fn depth(&self, local: DVec2) -> f64 {
        match self.shape {
            Shape::Rectangle { half, .. } => (half - local.abs()).min_element(),
            Shape::Ring { inner, outer, end } => {
                let radius = local.length();
                let depth = if inner > 0.0 { (outer - radius).min(radius - inner) } else { outer - radius };
                let Some(end) = end else { return depth };
                let folded = DVec2::new(local.x, local.y.abs());
                let beside = folded.perp_dot(end);
                depth.min(if folded.dot(end) < 0.0 { radius.copysign(beside) } else { beside })
            }
        }
    }

    fn fade(&self, depth: f64) -> f64 {
        if depth <= 0.0 {
            0.0
        } else if depth >= self.feather {
            1.0
        } else {
            let share = depth / self.feather;
            share * share * (3.0 - 2.0 * share)
        }
    }

    /// From 0 to 1.
    pub fn weight(&self, point: DVec2, pictures: &[Picture]) -> f64 {
        let local = self.local(point);
        let weight = self.fade(self.depth(local));
        match self.shape {
            Shape::Rectangle { half, picture: Some(picture) } if weight > 0.0 => {
                weight * pictures[picture].at(local / half)
            }
            _ => weight,
        }
    }

    pub fn weights(&self, area: &Rect, pictures: &[Picture]) -> Span {
        let (local, reach) = (self.local(area.centre().truncate()), area.size().truncate() * 0.5 + SLACK);
        let (least, most) = match self.shape {
            Shape::Rectangle { half, .. } => {
                let (depths, reach) = (half - local.abs(), self.turned(reach));
                ((depths - reach).min_element(), (depths + reach).min_element())
            }
            Shape::Ring { .. } => {
                let (depth, reach) = (self.depth(local), reach.length());
                (depth - reach, depth + reach)
            }
        };
        let (low, high) = (self.fade(least), self.fade(most));
        let low = if least >= self.feather { low } else { low * (1.0 - ROUNDING) };
        let high = (high * (1.0 + ROUNDING)).min(1.0);
        match self.shape {
            Shape::Rectangle { half, picture: Some(picture) } if high > 0.0 => {
                let shades = pictures[picture].over(local / half, self.turned(reach) / half);
                Span { low: low * shades.low, high: high * shades.high }
            }
            _ => Span { low, high },
        }
    }
}
