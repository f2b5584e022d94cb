//! The cubic Bézier curve, by its parameter t. All of it is in `f64`.

use glam::{DVec3, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub struct Cubic(pub [DVec3; 4]);

impl Cubic {
    #[inline]
    pub fn new(points: [Vec3; 4]) -> Self {
        Self(points.map(Vec3::as_dvec3))
    }

    /// The three sides of the control polygon.
    #[inline]
    pub fn legs(&self) -> [DVec3; 3] {
        let [p0, p1, p2, p3] = self.0;
        [p1 - p0, p2 - p1, p3 - p2]
    }

    /// Exact at both ends, and on an axis along which the curve doesn't move.
    #[inline]
    pub fn position(&self, t: f64) -> DVec3 {
        let [a, b, c] = self.terms();
        if t < 1.0 { ((c * t + b) * t + a) * t + self.0[0] } else { self.0[3] }
    }

    /// The factors of t, t² and t³.
    #[inline]
    pub fn terms(&self) -> [DVec3; 3] {
        let [a, b, c] = self.legs();
        [a * 3.0, (b - a) * 3.0, (c - b) - (b - a)]
    }

    #[inline]
    pub fn velocity(&self, t: f64) -> DVec3 {
        let [a, b, c] = self.terms();
        (c * (3.0 * t) + b * 2.0) * t + a
    }

    /// One over the radius of the turn, and 0 where the curve stands still.
    pub fn curvature(&self, t: f64) -> f64 {
        let [a, b, c] = self.terms();
        let (velocity, acceleration) = ((c * (3.0 * t) + b * 2.0) * t + a, c * (6.0 * t) + b * 2.0);
        let square = velocity.length_squared();
        if square <= 1e-24 * (b.length_squared() + c.length_squared()) {
            return 0.0;
        }
        velocity.cross(acceleration).length() / (square * square.sqrt())
    }

    /// The part from `from` to `to`.
    pub fn part(&self, from: f64, to: f64) -> Self {
        if to <= 0.0 {
            return Self([self.0[0]; 4]);
        }
        self.split(to)[0].split(from / to)[1]
    }

    /// The parts before and after `t`, by de Casteljau's construction.
    pub fn split(&self, t: f64) -> [Self; 2] {
        let [p0, p1, p2, p3] = self.0;
        let [a, b, c] = [blend(p0, p1, t), blend(p1, p2, t), blend(p2, p3, t)];
        let [d, e] = [blend(a, b, t), blend(b, c, t)];
        let middle = blend(d, e, t);
        [Self([p0, a, d, middle]), Self([middle, e, c, p3])]
    }

    /// The unit direction of travel. Where the curve stands still, it is the direction in which it sets
    /// off again, or at the end that in which it arrived. A curve that is one point gives +x.
    pub fn tangent(&self, t: f64) -> DVec3 {
        let [a, b, c] = self.legs();
        let [d, e] = [blend(a, b, t), blend(b, c, t)];
        let second = if t < 1.0 { e - d } else { d - e };
        // Below this a derivative is rounding noise.
        let noise = 1e-14 * a.abs().max(b.abs()).max(c.abs()).max_element();
        [blend(d, e, t), second, (c - b) - (b - a)]
            .into_iter()
            .find(|derivative| derivative.abs().max_element() > noise)
            .map_or(DVec3::X, DVec3::normalize)
    }

    /// The lowest and the highest corner of the smallest box around the curve.
    pub fn bounds(&self) -> [DVec3; 2] {
        let [first, .., last] = self.0;
        let [mut low, mut high] = [first.min(last), first.max(last)];
        let [a, b, c] = self.legs();
        for axis in 0..3 {
            // The derivative is p·t² + 2q·t + r. A root that doesn't exist comes out as NaN or infinite.
            let (p, q, r) = (a[axis] - 2.0 * b[axis] + c[axis], b[axis] - a[axis], a[axis]);
            let s = -(q + (q * q - p * r).sqrt().copysign(q));
            for t in [s / p, r / s].into_iter().filter(|&t| t > 0.0 && t < 1.0) {
                let point = self.position(t);
                [low, high] = [low.min(point), high.max(point)];
            }
        }
        // Adding zero turns −0 into 0: which of the two `min` and `max` keep differs by platform.
        [low + 0.0, high + 0.0]
    }
}

/// Exact at both ends.
#[inline]
fn blend(from: DVec3, to: DVec3, t: f64) -> DVec3 {
    from * (1.0 - t) + to * t
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::{ParamCurve, ParamCurveCurvature, ParamCurveDeriv, ParamCurveExtrema};

    const POINTS: [(f64, f64); 4] = [(0.0, 0.0), (9.0, 5.0), (-3.0, -4.0), (4.0, 1.0)];

    fn both() -> (Cubic, kurbo::CubicBez) {
        let [a, b, c, d] = POINTS;
        (Cubic(POINTS.map(|(x, y)| DVec3::new(x, y, 0.0))), kurbo::CubicBez::new(a, b, c, d))
    }

    fn is_near(ours: DVec3, theirs: kurbo::Point) -> bool {
        ours.distance(DVec3::new(theirs.x, theirs.y, 0.0)) < 1e-12
    }

    #[test]
    fn position_tangent_and_curvature_match_kurbo() {
        let (ours, theirs) = both();
        for t in (0..=10).map(|step| f64::from(step) / 10.0) {
            assert!(is_near(ours.position(t), theirs.eval(t)));
            assert!(is_near(ours.tangent(t), theirs.deriv().eval(t).to_vec2().normalize().to_point()));
            assert!((ours.curvature(t) - theirs.curvature(t).abs()).abs() < 1e-9);
        }
    }

    #[test]
    fn a_part_and_the_bounds_match_kurbo() {
        let (ours, theirs) = both();
        let (ours, theirs) = (ours.part(0.2, 0.9), theirs.subsegment(0.2..0.9));
        assert!(
            ours.0.into_iter().zip([theirs.p0, theirs.p1, theirs.p2, theirs.p3]).all(|(a, b)| is_near(a, b))
        );
        let ([low, high], rect) = (ours.bounds(), theirs.bounding_box());
        assert!(is_near(low, (rect.x0, rect.y0).into()) && is_near(high, (rect.x1, rect.y1).into()));
    }

    #[test]
    fn at_a_cusp_the_tangent_is_the_way_out() {
        let cusp = Cubic([DVec3::ZERO, DVec3::new(1.0, 1.0, 0.0), DVec3::Y, DVec3::X]);
        assert_eq!((cusp.tangent(0.5), cusp.curvature(0.5)), (DVec3::NEG_Y, 0.0));
    }
}
