//! The points that fragments form around.

use super::ShatterOptions;
use crate::asteroid::polygon::{Polygon, bounds, orientation, radius, triangulate_rings};
use crate::error::Result;
use crate::math::random::Random;
use crate::memory::{collect, reserve, reserved};
use glam::DVec2;

/// Distinct points inside the polygon, closer together near the impact. Each is the best of a few tries, as in
/// Mitchell's best-candidate sampling, which makes chunky cells.
pub fn sites(polygon: &Polygon, options: &ShatterOptions) -> Result<Sites> {
    const TRIES: usize = 12;
    const PURPOSE: u64 = 6;
    let ((ring, triangles), impact) =
        (triangulate_rings(&polygon.rings()?)?, polygon.nearest(options.impact));
    let mut total = 0.0;
    let triangles = collect(triangles.into_iter().map(|corners| {
        let [a, b, c] = corners.map(|corner| ring[usize::from(corner)]);
        total += orientation(a, b, c).abs();
        (total, [a, b, c].map(|corner| corner.as_dvec2()))
    }))?;
    let mut random = Random::new(options.seed, PURPOSE);
    let mut inside = || {
        let [pick, u, v] = [(); 3].map(|()| f64::from(random.unit()));
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        let triangle = triangles.get(triangles.partition_point(|triangle| triangle.0 < pick * total));
        triangle.map_or(impact, |&(_, [a, b, c])| a + (b - a) * u + (c - a) * v)
    };

    let reach = radius(polygon.points_f64(), impact);
    let spacing = |point: DVec2| 1.0 - 0.95 * options.focus * (1.0 - point.distance(impact) / reach);
    let mut sites = Sites::new(bounds(polygon.points_f64()), options.fragments)?;
    for _ in 0..options.fragments {
        // The first site is the try that is nearest to the impact.
        let is_first = sites.points.is_empty();
        let score =
            |point: DVec2| if is_first { -point.distance(impact) } else { sites.gap(point) / spacing(point) };
        let tries = (0..TRIES).map(|_| inside()).map(|point| (score(point), point));
        if let Some((_, best)) =
            tries.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| is_first || best.0 > 0.0)
        {
            sites.add(best)?;
        }
    }
    Ok(sites)
}

const NONE: u16 = u16::MAX;

/// Points in a grid of squares, which gets finer as they grow in number.
pub struct Sites {
    pub points: Vec<DVec2>,
    bounds: [DVec2; 2],
    /// A square's side.
    pub side: f64,
    /// The number of columns and of rows.
    size: [usize; 2],
    /// Each square's latest point, and for each point the one before it in its square.
    latest: Vec<u16>,
    earlier: Vec<u16>,
}

impl Sites {
    fn new(bounds: [DVec2; 2], most: usize) -> Result<Self> {
        let side = (bounds[1] - bounds[0]).max_element();
        Ok(Self {
            points: reserved(most)?,
            bounds,
            side,
            size: [1; 2],
            latest: collect([NONE])?,
            earlier: reserved(most)?,
        })
    }

    #[inline]
    fn square(&self, point: DVec2) -> [usize; 2] {
        let steps = (point - self.bounds[0]) / self.side;
        [0, 1].map(|axis| (steps[axis] as u32 as usize).min(self.size[axis] - 1))
    }

    fn add(&mut self, point: DVec2) -> Result {
        self.points.push(point);
        let count = self.points.len();
        if count >= 16 && count.is_power_of_two() {
            let (extent, squares) = (self.bounds[1] - self.bounds[0], count as f64);
            self.side = (extent.x * extent.y / squares).sqrt().max(extent.max_element() / squares);
            self.size = extent.to_array().map(|extent| (extent / self.side) as usize + 1);
            self.earlier.clear();
            self.latest.clear();
            reserve(&mut self.latest, self.size[0] * self.size[1])?;
            self.latest.resize(self.size[0] * self.size[1], NONE);
        }
        for index in self.earlier.len()..count {
            let [column, row] = self.square(self.points[index]);
            self.earlier.push(std::mem::replace(&mut self.latest[row * self.size[0] + column], index as u16));
        }
        Ok(())
    }

    /// Visits all the points within `reach`, and some more.
    #[inline]
    pub fn visit(&self, centre: DVec2, reach: f64, mut visit: impl FnMut(usize)) {
        let [low, high] = [centre - reach, centre + reach].map(|corner| self.square(corner));
        for row in low[1]..=high[1] {
            for &(mut index) in &self.latest[row * self.size[0]..][low[0]..=high[0]] {
                while index != NONE {
                    visit(index.into());
                    index = self.earlier[usize::from(index)];
                }
            }
        }
    }

    /// The distance to the nearest point, of which there is at least one.
    fn gap(&self, point: DVec2) -> f64 {
        let mut reach = self.side / 2.0;
        loop {
            let mut least = f64::INFINITY;
            self.visit(point, reach, |index| least = least.min(self.points[index].distance_squared(point)));
            if least.sqrt() <= reach {
                return least.sqrt();
            }
            reach = least.sqrt().min(2.0 * reach);
        }
    }
}
