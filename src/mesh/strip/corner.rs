//! The plane in which two legs meet, and what is done outside it.

use super::{Section, Station};
use crate::mesh::ribbon::Facing;
use glam::{DMat3, DQuat, DVec3, Vec2};
use std::f64::consts::TAU;

/// The longest mitre by default, in half-widths. It serves corners down to 29°.
pub const MITRE_LIMIT: f32 = 4.0;

/// The cosine of 10°. Such a corner differs little from a bend.
const SLIGHT: f64 = 0.985;

impl Station {
    pub(super) fn is_slight(&self) -> bool {
        let Self { arriving, leaving, .. } = self;
        arriving.tangent.dot(leaving.tangent).min(arriving.normal.dot(leaving.normal)) > SLIGHT
            && (arriving.width, arriving.shift) == (leaving.width, leaving.shift)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Mitre,
    Bevel,
    Round,
}

#[derive(Clone, Copy, Debug)]
pub struct Joins {
    pub kind: Join,
    pub mitre_limit: f64,
    /// How far a round join may be from its arc. With none, it turns in steps of 15°.
    pub tolerance: Option<f64>,
    /// What a ribbon faces. Its corners are made as they are seen from there.
    pub facing: Facing,
    /// The up of upright frames. Walls that slope meet in an upright plane.
    pub upright: Option<DVec3>,
}

impl Joins {
    /// The cosine of the sharpest turn that gets a mitre.
    pub fn sharpest_mitre(&self) -> f64 {
        2.0 / (self.mitre_limit * self.mitre_limit) - 1.0
    }

    pub const MITRES: Self = Self {
        kind: Join::Mitre,
        mitre_limit: MITRE_LIMIT as f64,
        tolerance: None,
        facing: Facing::Normal,
        upright: None,
    };
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    /// The plane's normal, which points along the line.
    pub plane: DVec3,
    /// A mitre that is too long has become a bevel.
    pub kind: Join,
    /// Of the angle between that normal and each leg.
    cosines: [f64; 2],
    /// Its bevel or its arc is made as it is seen along the joins' up, so that a wall on a slope stays upright.
    is_upright: bool,
}

/// The rotation from one leg's rails to the next one's, in equal steps.
pub struct Turn {
    pub steps: u32,
    axis: DVec3,
    angle: f64,
}

impl Corner {
    /// `None` if the line goes straight on.
    pub fn new(station: &Station, rails: &[Vec2], joins: &Joins) -> Option<Self> {
        let legs = [&station.arriving, &station.leaving];
        let tangents = legs.map(|leg| leg.tangent);
        if !station.is_joint || tangents[0].distance_squared(tangents[1]) < 1e-12 {
            return None;
        }
        let between = |[first, second]: [DVec3; 2], aside: DVec3| {
            // A line that turns right back may go round on either side.
            let sum = first + second;
            let plane = if sum.length_squared() > 1e-12 { sum.normalize() } else { aside };
            let cosines = tangents.map(|tangent| tangent.dot(plane).max(1e-7));
            let is_long = cosines[0].min(cosines[1]) * joins.mitre_limit < 1.0;
            let kind = if joins.kind == Join::Mitre && is_long { Join::Bevel } else { joins.kind };
            Self { plane, kind, cosines, is_upright: false }
        };
        let seen_from = |axis: DVec3| {
            let flat = tangents.map(|tangent| tangent.reject_from_normalized(axis));
            let is_seen = flat.iter().all(|way| way.length_squared() > 1e-4);
            is_seen.then(|| between(flat.map(DVec3::normalize), axis.cross(flat[0]).normalize()))
        };
        let halving = between(tangents, legs[0].side());
        if !matches!(joins.facing, Facing::Normal) {
            let view = joins.facing.seen_from(legs[0].position, DVec3::ZERO).try_normalize();
            return Some(view.and_then(seen_from).unwrap_or(halving));
        }
        let mismatch = |corner: &Self| {
            let axes = legs.map(Section::axes);
            let end =
                |leg: usize, rail: usize| corner.mitre(leg, tangents[leg], axes[leg].offset(rails, rail));
            (0..rails.len()).map(|rail| end(0, rail).distance_squared(end(1, rail))).sum::<f64>()
        };
        let upright = joins.upright.and_then(seen_from).map(|corner| Self { is_upright: true, ..corner });
        Some(upright.filter(|upright| mismatch(upright) < 4.0 * mismatch(&halving)).unwrap_or(halving))
    }

    /// How much longer a rail of leg 0 or 1 must be to reach the plane. It is negative on the inside.
    #[inline]
    pub fn reach(&self, leg: usize, offset: DVec3) -> f64 {
        let height = offset.dot(self.plane);
        if height * height <= 1e-12 * offset.length_squared() {
            return 0.0;
        }
        (if leg == 0 { -height } else { height }) / self.cosines[leg]
    }

    /// The way from the corner to where a straight rail meets the plane.
    #[inline]
    pub fn mitre(&self, leg: usize, tangent: DVec3, offset: DVec3) -> DVec3 {
        offset + tangent * (self.reach(leg, offset) * if leg == 0 { 1.0 } else { -1.0 })
    }

    /// How much longer a rail on the outside must be to reach an upright bevel or arc.
    pub fn lean(&self, leg: usize, tangent: DVec3, offset: DVec3, joins: &Joins) -> f64 {
        let Some(up) = joins.upright.filter(|_| self.is_upright) else { return 0.0 };
        let level = tangent.reject_from_normalized(up);
        let ahead = offset.dot(level) / level.length_squared() * if leg == 0 { -1.0 } else { 1.0 };
        if ahead > 1e-6 * offset.length() { ahead } else { 0.0 }
    }

    /// For a round join.
    pub fn turn(&self, station: &Station, rails: &[Vec2], joins: &Joins) -> Turn {
        let [from, to] = [&station.arriving, &station.leaving].map(|leg| {
            DQuat::from_mat3(&DMat3::from_cols(leg.side(), leg.normal, leg.tangent))
                * DQuat::from_rotation_z(f64::from(leg.shift) * TAU / rails.len() as f64)
        });
        let (axis, mut angle) = match joins.upright.filter(|_| self.is_upright) {
            Some(up) => {
                let level = station.arriving.tangent.reject_from_normalized(up);
                let sine = level.cross(self.plane).dot(up);
                (up * sine.signum(), 2.0 * libm::atan2(sine.abs(), level.dot(self.plane)))
            }
            None => (to * from.conjugate()).normalize().to_axis_angle(),
        };
        // It goes round the outside.
        if (DQuat::from_axis_angle(axis, 0.5 * angle) * station.arriving.tangent).dot(self.plane) < 0.0 {
            angle -= TAU;
        }
        let radius = rails.iter().fold(0.0, |most: f64, point| most.max(point.as_dvec2().length()))
            * station.arriving.width.max(station.leaving.width);
        let step = joins
            .tolerance
            .map_or(TAU / 24.0, |tolerance| (8.0 * tolerance / radius).sqrt().clamp(0.01, TAU / 8.0));
        Turn { steps: (libm::ceil(angle.abs() / step - 1e-6) as u32).max(1), axis, angle }
    }
}

impl Turn {
    pub fn after(&self, share: f64) -> DQuat {
        DQuat::from_axis_angle(self.axis, self.angle * share)
    }

    /// A point of a rail's arc round `centre`. What the turn doesn't explain, such as a step in width, is spread over it.
    pub fn along(&self, centre: DVec3, [from, to]: [DVec3; 2], share: f64) -> DVec3 {
        let back = self.after(-1.0) * (to - centre);
        centre + self.after(share) * (from - centre).lerp(back, share)
    }
}
