//! Keeps a ribbon or a tube from pinching where its frames turn over. Both look the same after a turn by one rail, so
//! each rail can go on to the nearest point of the next section.

use super::{Section, Station};
use glam::DVec3;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    /// A ribbon that lies along its normals.
    Flat,
    /// A ribbon that faces a viewer. Where it is seen end on, its normal may be zero.
    Facing,
    /// A regular polygon with this many sides.
    Round(usize),
}

/// A normal, turned the least way from one tangent to another. A full reversal leaves it as it is.
#[inline]
pub fn carry(normal: DVec3, from: DVec3, to: DVec3) -> DVec3 {
    let middle = from + to;
    let square = middle.length_squared();
    if square > 1e-8 { normal - middle * (2.0 * normal.dot(to) / square) } else { normal }
}

pub fn untwist(
    stations: impl Iterator<Item = Station> + Clone,
    symmetry: Symmetry,
) -> impl Iterator<Item = Station> + Clone {
    let mut last = None::<Section>;
    stations.map(move |mut station| {
        if symmetry != Symmetry::None {
            symmetry.follow(last.as_ref(), &mut station.arriving, false);
            symmetry.follow(Some(&station.arriving), &mut station.leaving, station.is_joint);
            last = Some(station.leaving);
        }
        station
    })
}

impl Symmetry {
    #[inline]
    fn follow(self, last: Option<&Section>, next: &mut Section, at_joint: bool) {
        if next.normal == DVec3::ZERO {
            let side = last.map_or(DVec3::ZERO, |last| last.side().reject_from_normalized(next.tangent));
            next.normal = if side.length_squared() > 1e-6 {
                next.tangent.cross(side.normalize())
            } else {
                next.tangent.any_orthonormal_vector()
            };
        }
        let Some(last) = last else { return };
        let carried = || carry(last.normal, last.tangent, next.tangent);
        let change = match self {
            Self::None => 0,
            Self::Facing if at_joint => 0,
            Self::Flat if at_joint => i32::from(carried().dot(next.normal) < 0.0),
            Self::Flat | Self::Facing => i32::from(last.side().dot(next.side()) < 0.0),
            Self::Round(sides) => {
                /// A twist of this much between two rings takes 1.5% of the radius.
                const MILD: f64 = 0.35;
                let (carried, side) = (carried(), next.side());
                if carried.dot(next.normal) > 1.0 - 0.5 * MILD * MILD && !at_joint {
                    0
                } else {
                    let twist = libm::atan2(carried.dot(side), carried.dot(next.normal));
                    -(libm::round(twist * sides as f64 / TAU) as i32)
                }
            }
        };
        next.shift = last.shift.wrapping_add(change);
    }
}
