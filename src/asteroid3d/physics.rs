//! What a physics engine needs of a rock.

use super::shape::{Shape, grid_points};
use super::solid::{Hull, Measures, Moments};
use crate::error::Result;
use crate::memory::reserved;

/// A hull's points are vertices of this detail. Finer ones add too little to be worth their time.
const HULL_DETAIL: u32 = 4;

impl Shape {
    /// The coarsest detail that has the same surface.
    fn plainest(&self, detail: u32) -> u32 {
        if self.facets == 0 { detail } else { detail.min(self.facets) }
    }

    pub fn hull(&self, max_points: usize) -> Result<Hull> {
        let detail = self.plainest(HULL_DETAIL);
        let mut points = reserved(super::grid::DIAMONDS * grid_points(detail))?;
        self.bands(detail, |_, band| {
            points.extend(band.points().map(|at| band.get(at).truncate() * self.radius))
        });
        Hull::new(&points, max_points)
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
