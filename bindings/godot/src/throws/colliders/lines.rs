//! Looking for the colliders along a line.

use super::Survey;
use crate::curves::sampling::within;
use crate::support::call::zeroed;
use crate::support::prelude::*;
use crate::throws::trace::Trace;

/// Colliders are looked for at every metre of a line, or at this many places if it is longer.
const MAX_LOOKS: f32 = 128.0;

/// Each round finds the colliders that bend the last round's line. A line that needs more goes on in the next frame.
pub const MAX_ROUNDS: usize = 128;

impl Survey<'_> {
    /// Brings a ball's line and the scene into agreement. `trace` has a line already, and `follow` makes it again.
    pub fn settle(
        &mut self,
        trace: &mut Trace,
        radius: f32,
        mut follow: impl FnMut(*const c::BolideScene, &mut Trace) -> Result,
    ) -> Result {
        let mut points = Vec::new();
        for _ in 0..MAX_ROUNDS {
            if self.take_change() {
                follow(self.scene(), trace)?;
            }
            self.look_along(trace, radius, &mut points)?;
            if self.is_settled()? {
                break;
            }
        }
        Ok(())
    }

    /// Each look reaches as far as the next one. So a surface is seen from in front of it, which one-sided shapes need.
    fn look_along(&mut self, trace: &Trace, radius: f32, points: &mut Vec<c::BolideVec3>) -> Result {
        trace.points(&within(self.meter)?, points)?;
        let spacing = (gaps(points).sum::<f32>() / (MAX_LOOKS * self.meter)).ceil().max(1.0) * self.meter;
        let sampling = c::BolideSampling {
            spacing: spacing.into(),
            ..init!(bolide_sampling_init(c::BOLIDE_SAMPLE_SPACING))?
        };
        trace.points(&sampling, points)?;
        points.iter().try_for_each(|point| self.look_around(point.show(), radius, spacing))
    }

    /// The same for a free flight that lasts `time`.
    pub fn look_along_flight(
        &mut self,
        physics: &c::BolidePhysics,
        launch: &c::BolideMotion,
        time: f32,
        radius: f32,
    ) -> Result {
        let length = Vector3::length(launch.velocity.show()) * time;
        let mut points =
            zeroed::<c::BolideVec3>((0.5 * length / self.meter).clamp(16.0, MAX_LOOKS) as usize)?;
        call!(bolide_trajectory_points(physics, launch, time, points.as_mut_ptr(), points.len() as u32))?;
        points
            .iter()
            .zip(gaps(&points))
            .try_for_each(|(point, gap)| self.look_around(point.show(), radius, 1.25 * gap))
    }
}

fn gaps(points: &[c::BolideVec3]) -> impl Iterator<Item = f32> {
    points.windows(2).map(|ends| Vector3::distance_to(ends[0].show(), ends[1].show()))
}
