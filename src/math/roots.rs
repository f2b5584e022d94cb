//! Roots and minima of functions of one variable.

/// Enough for bisection alone to cross every magnitude that a product of a few `f32`s can have.
const MAX_ITERATIONS: usize = 200;

/// The root between `low` and `high`, neither negative, of a function that gives its value and its slope.
/// `positive_first` says whether it is positive at `low`; at `high` it must be the opposite. This is Newton's
/// method from `guess`, with bisection whenever that leaves the bracket or is slow. It stops at a step that
/// is below `last_step` times the root; the error is then about the square of that.
#[inline(always)]
pub fn root(
    function: impl Fn(f64) -> [f64; 2],
    [mut low, mut high]: [f64; 2],
    positive_first: bool,
    guess: f64,
    last_step: f64,
) -> f64 {
    let mut x = if guess > low && guess < high { guess } else { middle(low, high) };
    let mut earlier_steps = [f64::INFINITY; 2];
    for _ in 0..MAX_ITERATIONS {
        let [value, slope] = function(x);
        if value == 0.0 {
            break;
        }
        *(if (value > 0.0) == positive_first { &mut low } else { &mut high }) = x;
        let step = value / slope;
        let mut next = x - step;
        if step.abs() <= last_step * x && next >= low && next <= high {
            return next;
        }
        if !(next > low && next < high && step.abs() < 0.4 * earlier_steps[0]) {
            next = middle(low, high);
            if high - low <= 1e-13 * high {
                return next;
            }
        }
        (earlier_steps, x) = ([earlier_steps[1], (next - x).abs()], next);
    }
    x
}

/// [`root`], given the function's value and slope at both ends. `None` if the sign doesn't change.
#[inline(always)]
pub fn root_between(
    function: impl Fn(f64) -> [f64; 2],
    ends: [f64; 2],
    [first, last]: [[f64; 2]; 2],
) -> Option<f64> {
    if (first[0] > 0.0) == (last[0] > 0.0) {
        return None;
    }
    if first[0] == 0.0 || last[0] == 0.0 {
        return Some(ends[usize::from(last[0] == 0.0)]);
    }
    let from_first = ends[0] - first[0] / first[1];
    let guess =
        if from_first > ends[0] && from_first < ends[1] { from_first } else { ends[1] - last[0] / last[1] };
    Some(root(function, ends, first[0] > 0.0, guess, 1e-6))
}

/// The root of a function with no known slope, between two places where its values have opposite signs, to 1e-10 of their
/// distance. It is false position, with the Illinois rule. `None` if the function has no value on the way.
pub fn bracketed(
    mut function: impl FnMut(f64) -> Option<f64>,
    [mut kept, mut last]: [(f64, f64); 2],
) -> Option<f64> {
    let near = 1e-10 * (last.0 - kept.0).abs();
    for _ in 0..48 {
        let step = last.1 * (kept.0 - last.0) / (last.1 - kept.1);
        if step.abs() <= near || step.is_nan() {
            break;
        }
        let next = (last.0 + step, function(last.0 + step)?);
        kept = if next.1 * last.1 < 0.0 { last } else { (kept.0, 0.5 * kept.1) };
        last = next;
    }
    Some(last.0)
}

/// Halves a bracket, by magnitude if it is wide.
fn middle(low: f64, high: f64) -> f64 {
    match low {
        0.0 => 0.125 * high,
        _ if high > 4.0 * low => (low * high).sqrt(),
        _ => 0.5 * (low + high),
    }
}

/// Where a function with one peak is highest, to 1e-8 of the interval, by golden-section search. On a tie it
/// looks towards `high`.
pub fn peak<E>(
    mut function: impl FnMut(f64) -> Result<f64, E>,
    [mut low, mut high]: [f64; 2],
) -> Result<f64, E> {
    const SHARE: f64 = 0.381_966_011_250_105_1;
    let mut probe = |x: f64| Ok((x, function(x)?));
    let (mut left, mut right) = (probe(low + SHARE * (high - low))?, probe(high - SHARE * (high - low))?);
    for _ in 0..38 {
        if left.1 > right.1 {
            (high, right) = (right.0, left);
            left = probe(low + SHARE * (high - low))?;
        } else {
            (low, left) = (left.0, right);
            right = probe(high - SHARE * (high - low))?;
        }
    }
    Ok(if left.1 > right.1 { left.0 } else { right.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_are_found_at_any_magnitude_even_with_a_useless_slope() {
        for truth in [1e-30, 0.3, 7e8] {
            for slope in [4.0, 0.0, -1.0, f64::NAN] {
                let quartic = |x: f64| [x * x * x * x - truth * truth * truth * truth, slope * x * x * x];
                assert!(
                    (root(quartic, [0.0, 1e9], false, 5.0, 1e-6) / truth - 1.0).abs() < 1e-10,
                    "{truth} {slope}"
                );
            }
        }
    }

    #[test]
    fn a_peak_is_found_at_a_kink_and_at_an_end() {
        for truth in [0.0, 0.7, 2.0] {
            assert!((peak(|x| Ok::<_, ()>(-(x - truth).abs()), [0.0, 2.0]).unwrap() - truth).abs() < 1e-7);
        }
    }

    #[test]
    fn a_root_between_two_ends_is_found_to_twelve_digits() {
        let function = |x: f64| [libm::cos(x) - 0.5, -libm::sin(x)];
        let between = |ends: [f64; 2]| root_between(function, ends, ends.map(function));
        assert!((between([0.0, 3.0]).unwrap() - std::f64::consts::FRAC_PI_3).abs() < 1e-12);
        assert!((between([3.0, 6.0]).unwrap() - 5.0 * std::f64::consts::FRAC_PI_3).abs() < 1e-11);
        assert_eq!(between([2.0, 5.0]), None);
    }

    #[test]
    fn a_root_at_an_end_is_that_end() {
        let line = |x: f64| [x - 2.0, 1.0];
        assert_eq!(root_between(line, [2.0, 5.0], [2.0, 5.0].map(line)), Some(2.0));
    }

    #[test]
    fn a_function_that_throws_newton_out_of_the_bracket_is_solved() {
        let function = |x: f64| [libm::atan(x - 7.0), 1.0 / (1.0 + (x - 7.0) * (x - 7.0))];
        assert!((root(function, [0.0, 100.0], false, 90.0, 1e-6) - 7.0).abs() < 1e-10);
    }
}
