//! The places that shots at one speed have reached at one time. They make a closed surface, which is a sphere if there are
//! no forces. Otherwise the sphere that touches it at the present shot stands in for it.

use super::fan::Snapshot;
use crate::trajectory::Motion;
use glam::DVec3;

/// The angle between the shots of a fan.
pub const HAIR: f64 = 1e-5;

/// A direction, and two at right angles with x × y along it.
#[derive(Clone, Copy)]
pub struct Bearing {
    pub along: DVec3,
    pub across: [DVec3; 2],
}

impl Bearing {
    pub fn new(along: DVec3) -> Self {
        // A 2D game's shots then stay in its plane.
        let x = DVec3::Z.cross(along).try_normalize().filter(|_| along.z.abs() < 0.9);
        let x = x.unwrap_or_else(|| DVec3::X.cross(along).normalize());
        Self { along, across: [x, along.cross(x)] }
    }

    pub fn fan(&self) -> [DVec3; 3] {
        let along = self.along * (1.0 - 0.5 * HAIR * HAIR);
        [self.along, along + self.across[0] * HAIR, along + self.across[1] * HAIR]
    }
}

#[derive(Clone, Copy)]
pub struct Reach {
    pub time: f64,
    /// How far the target is outside, and how fast that grows.
    pub outside: f64,
    pub slope: f64,
    pub radius: f64,
    pub growth: f64,
    /// The target, from the sphere's centre.
    pub gap: Motion,
    pub target: Motion,
    /// The present shot's body.
    pub position: DVec3,
    pub acceleration: DVec3,
    /// From the centre to the body, and how fast that turns.
    normal: [DVec3; 2],
    /// How the body moves as the shot turns, over the radius.
    moves: [DVec3; 2],
}

impl Reach {
    /// `None` if the shots don't spread, or have left the range of numbers.
    #[inline]
    pub fn new(
        time: f64,
        Snapshot { bodies: [body, first, second, _], acceleration }: Snapshot,
        target: Motion,
    ) -> Option<Self> {
        let [a, b] = [first, second].map(|other| (other.position - body.position) * (1.0 / HAIR));
        let [a_rate, b_rate] = [first, second].map(|other| (other.velocity - body.velocity) * (1.0 / HAIR));
        let (area, area_rate) = (a.cross(b), a_rate.cross(b) + a.cross(b_rate));
        let radius = area.length().sqrt();
        let per_radius = 1.0 / radius;
        let (normal, area_rate) = (area * (per_radius * per_radius), area_rate * (per_radius * per_radius));
        let (growth, turning) =
            (0.5 * radius * normal.dot(area_rate), area_rate.reject_from_normalized(normal));
        let gap = Motion {
            position: target.position - body.position + normal * radius,
            velocity: target.velocity - body.velocity + normal * growth + turning * radius,
        };
        let distance = gap.position.length();
        let (outside, slope) =
            (distance - radius, gap.position.dot(gap.velocity) / distance.max(f64::MIN_POSITIVE) - growth);
        let (position, normal, moves) = (body.position, [normal, turning], [a * per_radius, b * per_radius]);
        (outside + slope).is_finite().then_some(Self {
            time,
            outside,
            slope,
            radius,
            growth,
            gap,
            target,
            position,
            acceleration,
            normal,
            moves,
        })
    }

    /// The direction of the shot that is nearest to the target, a little `later`.
    #[inline]
    pub fn aim(&self, present: &Bearing, later: f64) -> DVec3 {
        let normal = (self.normal[0] + self.normal[1] * later).normalize();
        let wanted = (self.gap.position + self.gap.velocity * later).normalize_or(normal);
        let ([a, b], aside) = (self.moves, wanted.reject_from_normalized(normal));
        let turn =
            present.across[0] * aside.cross(b).dot(normal) + present.across[1] * a.cross(aside).dot(normal);
        (present.along * wanted.dot(normal) + turn).normalize_or(present.along)
    }

    /// How far the sphere may be from the true surface, where the target is.
    pub fn doubt(&self) -> f64 {
        0.5 * (1.0 - self.gap.position.normalize_or_zero().dot(self.normal[0])) * self.radius
    }
}
