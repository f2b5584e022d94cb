//! Surfaces along a line, with sound corners: ribbons, tubes, extrusions and strokes.
//!
//! A line is a row of stations. Each point of the profile draws a rail along it. On the inside of a corner or a tight
//! bend a rail would make a loop, so all of its vertices there are put on the point where it crosses itself. Nothing
//! allocates: a line is an iterator, and a copy of it runs ahead to find the loops.

mod corner;
mod join;
mod loops;
mod polyline;
mod profile;
mod skin;
mod untwist;
mod walk;
mod window;

pub use corner::{Corner, Join, Joins, MITRE_LIMIT, Turn};
pub use polyline::{Band, Look};
pub use profile::{Crease, MAX_PROFILE_POINTS, Profile};
pub use skin::{Form, RIBBON, Skin};
pub use untwist::{Symmetry, carry, untwist};
pub use walk::{Place, Step, Walk};

use glam::{DVec3, Vec2};

/// A cross-section of a line. A profile's y is the normal, and its x is normal × tangent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Section {
    pub position: DVec3,
    pub tangent: DVec3,
    pub normal: DVec3,
    /// The profile's scale.
    pub width: f64,
    /// A further scale along x, for a mitre that two legs share.
    pub stretch: f64,
    /// How fast the width grows with distance.
    pub flare: f64,
    pub distance: f64,
    pub u: f64,
    pub color: u32,
    /// Each rail is at the profile's point that comes this many after its own.
    pub shift: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Station {
    pub arriving: Section,
    /// The same as `arriving`, unless it is a joint or the end of a loop.
    pub leaving: Section,
    /// The surface ends here and starts anew: at a corner, or at a step in width or colour.
    pub is_joint: bool,
    /// A loop's last station is at its first.
    pub is_last: bool,
}

/// Where a section puts the rails.
#[derive(Clone, Copy, Debug, Default)]
pub struct Axes {
    pub origin: DVec3,
    pub x: DVec3,
    pub y: DVec3,
    pub shift: i32,
}

impl Section {
    #[inline]
    pub fn side(&self) -> DVec3 {
        self.normal.cross(self.tangent)
    }

    /// The normal that is nearest to a unit direction, or zero if the line is seen end on from there.
    #[inline]
    pub fn normal_towards(view: DVec3, tangent: DVec3) -> DVec3 {
        let normal = view.reject_from_normalized(tangent);
        if normal.length_squared() > 1e-8 { normal.normalize() } else { DVec3::ZERO }
    }

    /// The way from the line to a point of the profile, at a width of 1.
    #[inline]
    pub fn spread(&self, point: Vec2) -> DVec3 {
        self.side() * f64::from(point.x) + self.normal * f64::from(point.y)
    }

    #[inline]
    pub fn axes(&self) -> Axes {
        let (x, y) = (self.side() * (self.width * self.stretch), self.normal * self.width);
        Axes { origin: self.position, x, y, shift: self.shift }
    }
}

impl Axes {
    #[inline]
    pub fn offset(&self, rails: &[Vec2], rail: usize) -> DVec3 {
        let point = rails[shifted(rail, self.shift, rails.len())];
        self.x * f64::from(point.x) + self.y * f64::from(point.y)
    }
}

#[inline]
fn shifted(index: usize, shift: i32, count: usize) -> usize {
    if shift == 0 { index } else { (index + shift.rem_euclid(count as i32) as usize) % count }
}
