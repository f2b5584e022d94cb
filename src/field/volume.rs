//! A turned box or a camera's view, as an area to ask for.

use super::geometry::{Rect, SLACK};
use glam::{DMat3, DVec2, DVec3};

#[derive(Clone, Copy)]
pub enum Form {
    /// Half its size along each of its axes.
    Box(DVec3),
    /// From the centre along its third axis. `spread` is half its width and height at a depth of 1.
    View { spread: DVec2, depth: f64 },
}

pub struct Volume {
    centre: DVec3,
    /// Turns the field's axes into its own.
    to_local: DMat3,
    form: Form,
    pub bounds: Rect,
}

impl Volume {
    /// The columns of `axes` are its own, at right angles and of length 1.
    pub fn new(centre: DVec3, axes: DMat3, form: Form) -> Self {
        let (middle, half) = match form {
            Form::Box(half) => (centre, half),
            Form::View { spread, depth } => (centre + axes.z_axis * depth, (spread * depth).extend(0.0)),
        };
        let reach = axes.abs() * half;
        let bounds = Rect { min: middle - reach, max: middle + reach }.union(&Rect::around(centre, 0.0));
        Self { centre, to_local: axes.transpose(), form, bounds: bounds.grown(SLACK) }
    }

    /// True for each ball that touches it. In a view, also for a few that just miss an edge.
    #[inline]
    pub fn touches_ball(&self, centre: DVec3, radius: f64) -> bool {
        let local = self.to_local * (centre - self.centre);
        let is_near = match self.form {
            Form::Box(half) => (local.abs() - half).max(DVec3::ZERO).length_squared() <= radius * radius,
            Form::View { spread, depth } => {
                let beside = (local.truncate().abs() - spread * local.z).max(DVec2::ZERO);
                (beside * beside).cmple((spread * spread + 1.0) * (radius * radius)).all()
                    && (-radius..=depth + radius).contains(&local.z)
            }
        };
        is_near && self.bounds.touches_ball(centre, radius)
    }

    /// False only if nothing within `reach` of a box passes [`Self::touches_ball`].
    pub fn may_touch(&self, part: &Rect, reach: f64) -> bool {
        self.touches_ball(part.centre(), part.size().length() / 2.0 + reach + SLACK)
    }
}
