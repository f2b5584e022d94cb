//! Symmetric, positive linear systems whose entries are all near the diagonal.

/// Up to `N` unknowns. Row i has the `W` entries from column i back to column i − W + 1.
#[derive(Clone)]
pub struct Banded<const N: usize, const W: usize> {
    rows: [[f64; W]; N],
    size: usize,
}

impl<const N: usize, const W: usize> Banded<N, W> {
    pub fn new(size: usize) -> Self {
        Self { rows: [[0.0; W]; N], size }
    }

    /// `column` is at most `row`.
    #[inline]
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        self.rows[row][row - column] += value;
    }

    /// Cholesky's factor. `None` if the matrix isn't positive.
    pub fn factor(&mut self) -> Option<Factor<'_, N, W>> {
        for row in 0..self.size {
            let first = row.saturating_sub(W - 1);
            for column in first..=row {
                let known: f64 =
                    (first..column).map(|at| self.rows[row][row - at] * self.rows[column][column - at]).sum();
                let rest = self.rows[row][row - column] - known;
                self.rows[row][row - column] = match column < row {
                    true => rest / self.rows[column][0],
                    false => Some(rest).filter(|&rest| rest > 0.0)?.sqrt(),
                };
            }
        }
        Some(Factor(self))
    }
}

pub struct Factor<'a, const N: usize, const W: usize>(&'a Banded<N, W>);

impl<const N: usize, const W: usize> Factor<'_, N, W> {
    /// Turns the right-hand side into the solution.
    pub fn solve(&self, values: &mut [f64; N]) {
        let Banded { rows, size } = self.0;
        for row in 0..*size {
            let known: f64 =
                (row.saturating_sub(W - 1)..row).map(|at| rows[row][row - at] * values[at]).sum();
            values[row] = (values[row] - known) / rows[row][0];
        }
        for row in (0..*size).rev() {
            let known: f64 = (row + 1..(row + W).min(*size)).map(|at| rows[at][at - row] * values[at]).sum();
            values[row] = (values[row] - known) / rows[row][0];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_under_an_even_load_hangs_in_a_parabola() {
        let mut matrix = Banded::<12, 2>::new(9);
        (0..9).for_each(|row| matrix.add(row, row, 2.0));
        (1..9).for_each(|row| matrix.add(row, row - 1, -1.0));
        let mut values = [2.0; 12];
        matrix.clone().factor().unwrap().solve(&mut values);
        assert!((1..=9).all(|x| (values[x - 1] - (x * (10 - x)) as f64).abs() < 1e-12), "{values:?}");
        matrix.add(4, 4, -2.0);
        assert!(matrix.factor().is_none());
    }
}
