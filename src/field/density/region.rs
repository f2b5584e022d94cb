//! The shapes that add or clear density.

use super::{Line, Noise, Picture, Span};
use crate::field::geometry::{Rect, SLACK};
use crate::field::tree::Bound;
use crate::field::work::Work;
use glam::{DMat3, DVec2, DVec3};

/// More than the rounding error of a weight.
pub const ROUNDING: f64 = 1e-9;

/// What a rectangle's density is multiplied by.
#[derive(Clone, Copy)]
pub enum Fill {
    Solid,
    Picture(usize),
    Noise(Noise),
}

/// In the region's own frame.
pub enum Shape {
    Rectangle {
        half: DVec2,
        fill: Fill,
    },
    /// With an `end`, the arc around +x that reaches that direction, and as far on the other side. In 3D and with
    /// no slab, it is a shell.
    Ring {
        inner: f64,
        outer: f64,
        end: Option<DVec2>,
    },
    Polygon(Line),
    /// All that is within `half` of a line.
    Path {
        line: Line,
        half: f64,
    },
}

/// The thickness that a flat shape is given in 3D.
#[derive(Clone, Copy)]
pub struct Slab {
    pub half: f64,
    pub feather: f64,
}

pub struct Region {
    pub shape: Shape,
    pub slab: Option<Slab>,
    pub centre: DVec3,
    /// The directions of the region's own axes.
    pub axes: DMat3,
    /// How far inside the edge the weight reaches 1.
    pub feather: f64,
    pub density: f64,
    pub clears: bool,
    /// A bit for each population that it applies to.
    pub populations: u64,
}

/// From 0 to 1, with no slope at either end.
#[inline]
pub fn smooth(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

fn fade(depth: f64, feather: f64) -> f64 {
    if depth <= 0.0 {
        0.0
    } else if depth >= feather {
        1.0
    } else {
        smooth(depth / feather)
    }
}

/// For depths from `least` to `most`.
fn fades(least: f64, most: f64, feather: f64) -> Span {
    let low = fade(least, feather) * if least >= feather { 1.0 } else { 1.0 - ROUNDING };
    Span { low, high: (fade(most, feather) * (1.0 + ROUNDING)).min(1.0) }
}

impl Region {
    /// In its own frame.
    pub fn extent(&self) -> Rect {
        let Rect { min, max } = match &self.shape {
            Shape::Rectangle { half, .. } => Rect { min: -half.extend(0.0), max: half.extend(0.0) },
            Shape::Ring { outer, .. } => Rect::around(DVec3::ZERO, *outer),
            Shape::Polygon(line) => line.bounds,
            Shape::Path { line, half } => line.bounds.grown(*half),
        };
        self.slab.map_or(Rect { min, max }, |slab| Rect {
            min: min.with_z(-slab.half),
            max: max.with_z(slab.half),
        })
    }

    /// The box around a box of its own frame.
    pub fn place(&self, local: &Rect) -> Rect {
        let (centre, reach) =
            (self.centre + self.axes * local.centre(), self.axes.abs() * (local.size() * 0.5));
        Rect { min: centre - reach, max: centre + reach }
    }

    pub fn bound(&self) -> Bound {
        let Shape::Ring { inner, outer, .. } = self.shape else {
            return Bound::solid(self.place(&self.extent()));
        };
        let reach = self.slab.map_or(DVec3::splat(outer), |slab| {
            let DVec3 { x, y, z } = self.axes.z_axis;
            let across = DVec3::from([[y, z], [z, x], [x, y]].map(|others| DVec2::from(others).length()));
            across * outer + self.axes.z_axis.abs() * slab.half
        });
        Bound { rect: Rect { min: self.centre - reach, max: self.centre + reach }, hole: inner }
    }

    /// Without what its slab deals with.
    #[inline]
    fn across(&self, local: DVec3) -> DVec3 {
        if self.slab.is_some() { local.with_z(0.0) } else { local }
    }

    /// How far inside the edge a point is. It changes by no more than the point moves. It need only be right as far
    /// as it decides the weights within `reach`.
    fn depth(&self, local: DVec3, reach: f64, work: &Work) -> f64 {
        match &self.shape {
            Shape::Rectangle { half, .. } => (*half - local.truncate().abs()).min_element(),
            &Shape::Ring { inner, outer, end } => {
                let radius = local.length();
                let depth = if inner > 0.0 { (outer - radius).min(radius - inner) } else { outer - radius };
                let Some(end) = end else { return depth };
                let folded = DVec2::new(local.x, local.y.abs());
                let beside = folded.perp_dot(end);
                depth.min(if folded.dot(end) < 0.0 { radius.copysign(beside) } else { beside })
            }
            Shape::Polygon(line) => match line.encloses(local, work) {
                true => line.distance(local, self.feather + reach + SLACK, work),
                false => -line.distance(local, reach + SLACK, work),
            },
            Shape::Path { line, half } => half - line.distance(local, half + reach + SLACK, work),
        }
    }

    /// From 0 to 1.
    pub fn weight(&self, point: DVec3, pictures: &[Picture], work: &Work) -> f64 {
        let local = self.axes.transpose() * (point - self.centre);
        let weight = fade(self.depth(self.across(local), 0.0, work), self.feather)
            * self.slab.map_or(1.0, |slab| fade(slab.half - local.z.abs(), slab.feather));
        match self.shape {
            Shape::Rectangle { half, fill: Fill::Picture(picture) } if weight > 0.0 => {
                weight * pictures[picture].at(local.truncate() / half)
            }
            Shape::Rectangle { fill: Fill::Noise(noise), .. } if weight > 0.0 => {
                work.spend(noise.octaves as i64);
                weight * noise.around(local, 0.0).low
            }
            _ => weight,
        }
    }

    pub fn weights(&self, area: &Rect, pictures: &[Picture], work: &Work) -> Span {
        let (inwards, reach) = (self.axes.transpose(), area.size() * 0.5 + SLACK);
        self.weights_around(
            inwards * (area.centre() - self.centre),
            inwards.abs() * reach,
            reach.length(),
            pictures,
            work,
        )
    }

    /// At the places of its own frame that are within `reach` of `local` along each axis, and within `radius` of it.
    pub fn weights_around(
        &self,
        local: DVec3,
        reach: DVec3,
        radius: f64,
        pictures: &[Picture],
        work: &Work,
    ) -> Span {
        let mut weights = match self.shape {
            Shape::Rectangle { half, .. } => {
                let (depths, reach) = (half - local.truncate().abs(), reach.truncate());
                fades((depths - reach).min_element(), (depths + reach).min_element(), self.feather)
            }
            _ => {
                let reach = self.across(reach).length().min(radius);
                let depth = self.depth(self.across(local), reach, work);
                fades(depth - reach, depth + reach, self.feather)
            }
        };
        if let Some(Slab { half, feather }) = self.slab {
            weights =
                weights.times(fades(half - local.z.abs() - reach.z, half - local.z.abs() + reach.z, feather));
        }
        match self.shape {
            Shape::Rectangle { half, fill: Fill::Picture(picture) } if weights.high > 0.0 => {
                weights.times(pictures[picture].over(local.truncate() / half, reach.truncate() / half))
            }
            Shape::Rectangle { fill: Fill::Noise(noise), .. } if weights.high > 0.0 => {
                work.spend(noise.octaves as i64);
                weights.times(noise.around(local, radius))
            }
            _ => weights,
        }
    }
}
