//! A path that is not measured until a call needs its distances.

use super::Path;
use super::lazy::Lazy;
use crate::error::Result;
use glam::Vec3;
use std::mem::MaybeUninit;

#[derive(Default)]
pub struct Deferred(Lazy<Path>);

impl Deferred {
    #[inline]
    pub fn get(&self) -> &Path {
        self.0.get(Path::finish)
    }

    pub fn get_mut(&mut self) -> &mut Path {
        self.0.get_mut(Path::finish)
    }

    /// For [`Path::set_points`] and [`Path::set_knots`].
    pub fn set(&mut self, set: impl FnOnce(&mut Path) -> Result) -> Result {
        set(self.0.invalidate())
    }

    /// False if the path has no knots.
    pub fn rough_points(&self, points: &mut [MaybeUninit<Vec3>]) -> bool {
        let mut write = |path: &Path| (!path.knots.is_empty()).then(|| path.rough_points(points)).is_some();
        // If the knots are not in the outdated path, it is measured, or another thread is measuring it.
        self.0.with_outdated(&mut write) || write(self.get())
    }
}
