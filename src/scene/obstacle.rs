//! The pieces of a scene that are in a ball's way, one at a time.

use super::piece::{Nearest, Piece, Rounding};
use super::tree::Reach;
use super::{Scene, Surface};
use glam::DVec3;

/// One convex piece of a surface.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub surface: &'a Surface,
    number: u32,
    piece: Piece<'a>,
}

/// A ball's straight move.
#[derive(Clone, Copy)]
pub struct Pass {
    pub ends: [DVec3; 2],
    pub radius: f64,
    /// It only holds a curved flight, which may come to a one-sided surface from either side.
    pub is_rough: bool,
}

impl Obstacle<'_> {
    /// The share of the way at which the ball touches it. One that starts in it touches at once, whichever way it goes.
    pub fn touch(&self, Pass { ends: [from, to], radius, is_rough }: &Pass) -> Option<f64> {
        let (start, way) = (self.surface.local_point(*from), self.surface.local_way(*to - *from));
        let is_passed = !is_rough && self.surface.properties.one_sided && self.piece.has_behind(start);
        if is_passed || self.piece.is_beyond(start, way, *radius) {
            return None;
        }
        let is_inside = !self.surface.properties.one_sided || *is_rough;
        let starts_in = is_inside && self.piece.nearest(start, Rounding::default()).distance < *radius;
        if starts_in {
            Some(0.0)
        } else {
            self.piece.cast(start, way, *radius, Rounding::default()).map(|hit| hit.0)
        }
    }

    /// Its point that is nearest to another, and its normal there.
    pub fn nearest(&self, point: DVec3) -> [DVec3; 2] {
        let Nearest { distance, normal, .. } =
            self.piece.nearest(self.surface.local_point(point), Rounding::default());
        let normal = self.surface.pose.axes * normal;
        [point - normal * distance, normal]
    }
}

impl Scene {
    /// The piece on these layers that a ball touches first, and the share of the way. For a rough pass, it is any piece.
    pub fn first_obstacle(&self, pass: &Pass, layers: u32) -> Option<(f64, Obstacle<'_>)> {
        let ([from, to], mut first) = (pass.ends, None::<(f64, Obstacle)>);
        self.visit(&Reach::new(from, to - from, pass.radius), layers, |surface| {
            if pass.is_rough && first.is_some() {
                return;
            }
            let local = Reach::new(surface.local_point(from), surface.local_way(to - from), pass.radius);
            surface.shape.visit(&local, |number, piece| {
                let obstacle = Obstacle { surface, number, piece };
                let share = if pass.is_rough && first.is_some() { None } else { obstacle.touch(pass) };
                // The order of the tree must not decide between equals.
                let is_first = |share: &f64| {
                    first.is_none_or(|(at, it)| (*share, surface.id, number) < (at, it.surface.id, it.number))
                };
                first = share.filter(is_first).map(|share| (share, obstacle)).or(first);
            });
        });
        first
    }
}
