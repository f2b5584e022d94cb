//! How far each detail is from the finest.

use super::grid::{Diamond, MAX_DETAIL, coarse_triangle};
use super::shape::{Points, Shape, grid_points, slot};
use super::style::Style;
use crate::math::simd::LANES;

/// For each detail, the farthest that its surface is from that of the finest.
pub type Errors = [f32; MAX_DETAIL as usize + 1];

impl Style {
    /// The worst among a fixed sample of the style's rocks, as shares of the radius.
    pub fn errors(&self) -> Errors {
        worst_errors((0..16).map(|seed| Shape::new(self, seed)))
    }
}

pub fn worst_errors(shapes: impl Iterator<Item = Shape>) -> Errors {
    shapes.map(|shape| shape.errors()).fold([0.0; _], |a, b| std::array::from_fn(|at| a[at].max(b[at])))
}

impl Shape {
    /// Measures from each of the finest vertices to the coarse triangle under it.
    #[inline(never)]
    fn errors(&self) -> Errors {
        let finest = if self.facets == 0 { MAX_DETAIL } else { self.facets };
        let mut coarse = Points::<{ grid_points(MAX_DETAIL - 1) + LANES }>::new();
        let (mut squares, mut held): (Errors, Option<Diamond>) = ([0.0; _], None);
        self.bands(finest, |diamond, band| {
            if held.replace(diamond) != Some(diamond) {
                self.rows(diamond, finest - 1, 0, grid_points(finest - 1), coarse.from(0));
            }
            for point in band.points() {
                let position = band.get(point).truncate();
                for detail in 0..finest {
                    let (corners, weights) = coarse_triangle(1 << detail, finest - detail, point);
                    let [a, b, c] = corners.map(|corner| {
                        coarse.position(slot(finest - 1, corner.map(|it| it << (finest - 1 - detail))))
                    });
                    // The corners of facets are off the grid, so the line to the centre may miss this triangle.
                    let under = if self.facets == 0 {
                        let normal = (b - a).cross(c - a);
                        position * (normal.dot(a) / normal.dot(position))
                    } else {
                        a * weights[0] + b * weights[1] + c * weights[2]
                    };
                    squares[detail as usize] = squares[detail as usize].max(position.distance_squared(under));
                }
            }
        });
        // A coarser detail never counts as the better one, so that a choice by pixels has one answer.
        for detail in (0..finest as usize).rev() {
            squares[detail] = squares[detail].max(squares[detail + 1]);
        }
        squares.map(|square| square.sqrt() * self.radius)
    }
}
