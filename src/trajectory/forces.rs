//! What a game adds to gravity in each step.

use super::engine::Motion;
use arrayvec::ArrayVec;
use glam::DVec3;

pub const MAX_WELLS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Well {
    pub position: DVec3,
    /// The pull at a distance of 1.
    pub strength: f64,
    /// Inside this, the pull falls to nothing at the centre, as in a solid ball.
    pub radius: f64,
}

/// `BolidePhysics` describes the fields.
#[derive(Clone, Debug, Default)]
pub struct Forces {
    pub drag: f64,
    pub wind: DVec3,
    /// The spin at the launch, times the coefficient.
    pub lift: DVec3,
    pub spin_damping: f64,
    pub thrust: f64,
    pub thrust_time: f64,
    pub wells: ArrayVec<Well, MAX_WELLS>,
}

impl Well {
    /// A well is no smaller than what a body falls in one step, so that passing through it can't fling the body away.
    pub fn new(position: DVec3, strength: f64, radius: f64, time_step: f64) -> Self {
        Self { position, strength, radius: radius.max(libm::cbrt(strength.abs() * time_step * time_step)) }
    }
}

impl Forces {
    /// Wind does nothing by itself.
    pub fn are_none(&self) -> bool {
        self.drag == 0.0 && self.are_only_drag()
    }

    // Inlined, it is run ahead of the test for `None`, on bytes that were never set. That is harmless, but users see it in Valgrind.
    #[inline(never)]
    pub fn are_only_drag(&self) -> bool {
        self.lift == DVec3::ZERO && self.thrust == 0.0 && self.wells.is_empty()
    }

    /// For a step of length `time` that starts `age` seconds after the launch.
    #[inline]
    pub fn acceleration(&self, body: &Motion, age: f64, time: f64) -> DVec3 {
        self.at(body, age, if self.thrust == 0.0 { 0.0 } else { self.burn(age, time) })
    }

    /// The share of a step for which the thrust lasts.
    pub fn burn(&self, age: f64, time: f64) -> f64 {
        ((self.thrust_time - age) / time).clamp(0.0, 1.0)
    }

    /// The drag.
    #[inline(always)]
    pub fn air(&self, velocity: DVec3) -> DVec3 {
        (velocity - self.wind) * (-self.drag * velocity.distance(self.wind))
    }

    #[inline]
    pub fn at(&self, body: &Motion, age: f64, burn: f64) -> DVec3 {
        let mut sum = self.air(body.velocity);
        if self.lift != DVec3::ZERO {
            let lost = self.spin_damping * age;
            sum += self.lift.cross(body.velocity - self.wind)
                * if lost == 0.0 { 1.0 } else { libm::exp(-lost.min(100.0)) };
        }
        if self.thrust != 0.0 {
            sum += body.velocity.normalize_or_zero() * (self.thrust * burn);
        }
        for well in &self.wells {
            let way = well.position - body.position;
            let distance = way.length().max(well.radius);
            sum += way * (well.strength / (distance * distance * distance));
        }
        sum
    }

    /// The strongest pull of any well.
    pub fn surface_gravity(&self) -> f64 {
        self.wells.iter().fold(0.0, |most, well| most.max(well.strength.abs() / (well.radius * well.radius)))
    }

    /// Roughly the share by which they change the body's motion in a second.
    pub fn rate(&self, body: &Motion) -> f64 {
        let orbit = |well: &Well| {
            let distance = well.position.distance(body.position).max(well.radius);
            (well.strength.abs() / (distance * distance * distance))
                .sqrt()
                .max(body.velocity.length() / distance)
        };
        let air = 2.0 * self.drag * body.velocity.distance(self.wind) + self.lift.length();
        self.wells.iter().map(orbit).fold(air, f64::max)
    }
}
