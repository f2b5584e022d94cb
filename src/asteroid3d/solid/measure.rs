//! Volume, centre of mass and inertia, summed over the tetrahedra between each triangle and the origin.

use glam::{DMat3, DQuat, DVec3};

#[derive(Clone, Copy, Debug)]
pub struct Measures {
    pub volume: f64,
    pub area: f64,
    pub centre: DVec3,
    /// From the origin to the farthest point.
    pub radius: f64,
    /// The principal moments at a mass of 1, and the rotation from their axes to the mesh's.
    pub inertia: DVec3,
    pub axes: DQuat,
}

#[derive(Clone, Copy)]
pub struct Moments {
    /// Six times the volume, 24 times the first moment and 120 times the second.
    zeroth: f64,
    first: DVec3,
    second: DMat3,
    double_area: f64,
    squared_radius: f64,
}

impl Default for Moments {
    fn default() -> Self {
        Self { zeroth: 0.0, first: DVec3::ZERO, second: DMat3::ZERO, double_area: 0.0, squared_radius: 0.0 }
    }
}

fn outer(a: DVec3) -> DMat3 {
    DMat3::from_cols(a * a.x, a * a.y, a * a.z)
}

impl Moments {
    #[inline]
    pub fn add(&mut self, [a, b, c]: [DVec3; 3]) {
        let (normal, sum) = ((b - a).cross(c - a), a + b + c);
        let weight = normal.dot(a);
        self.zeroth += weight;
        self.first += sum * weight;
        self.second += (outer(a) + outer(b) + outer(c) + outer(sum)) * weight;
        self.double_area += normal.length();
        self.squared_radius =
            [a, b, c].iter().fold(self.squared_radius, |most, it| most.max(it.length_squared()));
    }

    /// It is negative if the triangles face inwards.
    pub fn volume(&self) -> f64 {
        self.zeroth / 6.0
    }

    /// The volume must not be 0.
    pub fn measures(&self) -> Measures {
        let centre = self.first / (4.0 * self.zeroth);
        let (spread, axes) = diagonalise(self.second * (0.05 / self.zeroth) - outer(centre));
        let inertia = (DVec3::splat(spread.element_sum()) - spread).max(DVec3::ZERO);
        let (area, radius) = (self.double_area / 2.0, self.squared_radius.sqrt());
        Measures { volume: self.volume(), area, centre, radius, inertia, axes }
    }
}

/// A symmetric matrix's eigenvalues, and the rotation whose columns are its eigenvectors (Jacobi's method).
fn diagonalise(mut matrix: DMat3) -> (DVec3, DQuat) {
    let mut axes = DMat3::IDENTITY;
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(18) {
        let (off, half_gap) = (matrix.col(p)[q], (matrix.col(q)[q] - matrix.col(p)[p]) / 2.0);
        if off.abs() <= 1e-14 * (matrix.col(p)[p].abs() + matrix.col(q)[q].abs()) {
            continue;
        }
        let tan = off / (half_gap + (half_gap * half_gap + off * off).sqrt().copysign(half_gap));
        let cos = 1.0 / (1.0 + tan * tan).sqrt();
        let mut turn = DMat3::IDENTITY;
        (turn.col_mut(p)[p], turn.col_mut(p)[q]) = (cos, -tan * cos);
        (turn.col_mut(q)[p], turn.col_mut(q)[q]) = (tan * cos, cos);
        (matrix, axes) = (turn.transpose() * matrix * turn, axes * turn);
    }
    (DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z), DQuat::from_mat3(&axes).normalize())
}
