//! What a physics engine needs of a rock.

use super::grid::DIAMONDS;
use super::shape::{Shape, grid_points};
use super::solid::{Hull, Measures, Moments};
use crate::error::Result;
use crate::memory::{collect, reserved};
use glam::Vec3;

/// With this many points or more, a rock stands out of its hull by 6% of its radius at most.
const CLOSE_HULL: usize = 64;
/// What the points that the hull is made of may have of those 6%. The rest is for the finest detail's.
const SLACK: f64 = 0.04;

impl Shape {
    /// The coarsest detail that has the same surface.
    fn plainest(&self, detail: u32) -> u32 {
        if self.facets == 0 { detail } else { detail.min(self.facets) }
    }

    pub fn hull(&self, max_points: usize) -> Result<Hull> {
        let detail = self.plainest(if max_points < CLOSE_HULL { 4 } else { 5 });
        let mut points = reserved(DIAMONDS * grid_points(detail))?;
        self.bands(detail, |_, band| {
            points.extend(band.points().map(|at| band.get(at).truncate() * self.radius))
        });
        let hull = Hull::new(&points, max_points)?;
        let reach = points.iter().fold(0f32, |most, point| most.max(point.length_squared())).sqrt();
        let excess = hull.shortfall - SLACK * f64::from(reach);
        if max_points < CLOSE_HULL || excess <= 0.0 {
            return Ok(hull);
        }
        // A round rock needs more points than that. They move outwards instead.
        let lift = |point: &Vec3| point + point.normalize() * excess as f32;
        Hull::new(
            &collect(hull.points.iter().map(|it| lift(it).clamp_length_max(0.9999 * self.radius)))?,
            max_points,
        )
    }

    /// Those of the mesh of `detail`.
    pub fn measures(&self, detail: u32) -> Measures {
        let mut moments = Moments::default();
        self.bands(self.plainest(detail), |_, band| {
            for triangle in band.triangles() {
                moments.add(triangle.map(|at| (band.get(at).truncate() * self.radius).as_dvec3()));
            }
        });
        moments.measures()
    }
}
