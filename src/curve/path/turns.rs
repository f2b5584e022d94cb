//! The least-twist normal of a whole path.
//!
//! It costs more to measure than the distances, and many paths are only asked for points. So an edit just
//! marks its segments, and the first call that needs a frame measures them, in memory that the edit reserved.

use super::segment::Segment;
use super::twist::Twist;
use crate::error::Result;
use crate::math::simd::with_simd;
use crate::memory::reserve;
use glam::{DVec2, Vec3};
use std::ops::Range;

/// Turns are unit complex numbers, as in [`Twist`].
#[derive(Default)]
pub struct Turns {
    pub twists: Vec<Twist>,
    pub links: Vec<Link>,
    /// The angle, spread over a closed path, that makes its frames meet.
    pub closing_roll: f64,
    /// How many segments at the start have not changed.
    unchanged: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Link {
    changed: bool,
    /// From the first normal of the segment before, carried here, to this one's.
    joint: DVec2,
    /// From this segment's first normal to the least-twist one.
    pub turn: DVec2,
}

impl Turns {
    pub fn refresh(&mut self, segments: &[Segment], closed: bool, up: Vec3) {
        // Segments of no length have no direction, and are passed over.
        let start = std::mem::replace(&mut self.unchanged, segments.len());
        let has_length = |segment: &Segment| segment.length > 0.0;
        let mut previous = segments[..start].iter().rposition(has_length);
        let (mut turn, mut changed) =
            (previous.map_or(DVec2::X, |previous| self.links[previous].turn), false);
        for (index, (link, segment)) in self.links.iter_mut().zip(segments).enumerate().skip(start) {
            if std::mem::take(&mut link.changed) {
                with_simd!(simd => self.twists[index].measure(simd, &segment.unit, up, segment.is_gentle()));
                (link.joint, changed) = (DVec2::ZERO, true);
            }
            if segment.length > 0.0 {
                let renewed = link.joint == DVec2::ZERO;
                if changed {
                    link.joint = previous.map_or(DVec2::X, |previous: usize| {
                        self.twists[previous].turn_into(&self.twists[index])
                    });
                }
                (turn, previous, changed) = (turn.rotate(link.joint), Some(index), renewed);
            }
            link.turn = turn;
        }
        self.closing_roll = match (segments.iter().position(has_length), previous) {
            (Some(first), Some(last)) if closed => {
                let round_trip = turn.rotate(self.twists[last].turn_into(&self.twists[first]));
                -libm::atan2(round_trip.y, round_trip.x)
            }
            _ => 0.0,
        };
    }

    pub fn reserve(&mut self, segments: usize) -> Result {
        reserve(&mut self.twists, segments)?;
        reserve(&mut self.links, segments)
    }

    /// Marks the `changed` ones of `count` segments, for which there is room.
    pub fn mark(&mut self, count: usize, changed: Range<usize>) {
        self.twists.resize_with(count, Twist::new);
        self.links.resize(count, Link::default());
        self.unchanged = self.unchanged.min(if changed.is_empty() { count } else { changed.start });
        changed.for_each(|segment| self.links[segment].changed = true);
    }
}
