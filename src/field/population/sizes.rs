//! The power law of radii, cut into classes an octave wide.

use super::grid::{Grid, Kind};
use crate::error::Result;
use crate::memory::push;

/// The straight pieces in which a class's distribution of radii is inverted.
const PIECES: usize = 32;

/// In version 2, the classes of every level are the octaves from this radius up.
const FIRST_OCTAVE: f64 = 1.0 / 128.0;

/// The numbers of a `<rocks>` element.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub min_radius: f32,
    pub max_radius: f32,
    /// Rocks in a square or cubic metre at density 1.
    pub rate: f64,
    pub exponent: f64,
    pub gap: f64,
    pub max_spin: f64,
}

pub struct Class {
    /// Below 32.
    pub number: u32,
    /// At equal steps of chance.
    radii: [f32; PIECES + 1],
    /// Candidates in a square or cubic metre at density 1.
    pub rate: f64,
    /// The sparsest first.
    pub grids: Vec<Grid>,
}

impl Class {
    #[inline]
    pub fn max_radius(&self) -> f64 {
        self.radii[PIECES].into()
    }

    #[inline]
    pub fn radius(&self, unit: f64) -> f32 {
        let place = unit * PIECES as f64;
        let piece = place as u32 as usize % PIECES;
        let (from, to) = (f64::from(self.radii[piece]), f64::from(self.radii[piece + 1]));
        (from + (to - from) * (place - piece as f64)) as f32
    }
}

impl Recipe {
    pub const NONE: Self =
        Self { min_radius: 1.0, max_radius: 1.0, rate: 0.0, exponent: 0.0, gap: 0.0, max_spin: 0.0 };

    /// The integral of the power law from 1 to `ratio`, a ratio of radii.
    fn integral(&self, ratio: f64) -> f64 {
        let (power, log) = (1.0 - self.exponent, libm::log(ratio));
        if power == 0.0 { log } else { libm::expm1(power * log) / power }
    }

    fn ratio(&self, integral: f64) -> f64 {
        let power = 1.0 - self.exponent;
        libm::exp(if power == 0.0 { integral } else { libm::log1p(power * integral) / power })
    }

    /// The smallest first, with no grids yet.
    pub(super) fn classes(&self, kind: Kind) -> Result<Vec<Class>> {
        let (least, most) = (f64::from(self.min_radius), f64::from(self.max_radius));
        let (mut classes, mut from) = (Vec::new(), least);
        let (mut number, mut octave) = (0, if kind == Kind::Version1 { least } else { FIRST_OCTAVE });
        while self.rate > 0.0 && (from < most || classes.is_empty()) {
            while 2.0 * octave <= from {
                (number, octave) = (number + 1, 2.0 * octave);
            }
            let to = most.min(2.0 * octave);
            let within = self.integral(to / from);
            let mut radii = std::array::from_fn(|piece| {
                (from * self.ratio(within * piece as f64 / PIECES as f64)).clamp(from, to) as f32
            });
            radii[PIECES] = to as f32;
            let share = match least < most {
                true => libm::pow(from / least, 1.0 - self.exponent) * within / self.integral(most / least),
                false => 1.0,
            };
            push(&mut classes, Class { number, radii, rate: self.rate * share, grids: Vec::new() })?;
            from = to;
        }
        Ok(classes)
    }

    /// Over the candidates in a square or cubic metre at density 1, the sums of their radii with half the gap, of
    /// the squares of those, and of the cubes.
    pub(super) fn moments(&self, classes: &[Class]) -> [f64; 3] {
        let mut sums = [0.0; 3];
        for class in classes {
            for piece in 0..PIECES {
                let size = f64::from(class.radius((piece as f64 + 0.5) / PIECES as f64)) + self.gap / 2.0;
                let mut term = class.rate / PIECES as f64;
                for sum in &mut sums {
                    term *= size;
                    *sum += term;
                }
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_share_the_rate_by_the_power_law() {
        // Of radii from 1 to 8 that go as 1 / r², the octaves hold 4, 2 and 1 parts in 7.
        let recipe = Recipe { min_radius: 1.0, max_radius: 8.0, rate: 7.0, exponent: 2.0, ..Recipe::NONE };
        for (kind, first) in [(Kind::Version1, 0), (Kind::Flat, 7)] {
            let classes = recipe.classes(kind).unwrap();
            assert_eq!((classes.len(), classes[0].number), (3, first));
            for (class, (rate, median)) in
                classes.iter().zip([(4.0, 4.0 / 3.0), (2.0, 8.0 / 3.0), (1.0, 16.0 / 3.0)])
            {
                assert!((class.rate - rate).abs() < 1e-12 && (class.radius(0.5) - median).abs() < 1e-6);
            }
        }
    }
}
