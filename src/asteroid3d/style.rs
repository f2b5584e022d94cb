//! The parameters of a family of rocks. Users store seeds, so the presets never change.

use crate::check;
use crate::error::Result;

pub const MAX_CUTS: usize = 24;
pub const MAX_CRATERS: usize = 64;
/// The finest detail that a rock's facets can have.
pub const MAX_FACETS: u32 = 3;

/// `BolideAsteroid3DStyle` describes the fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub generator: u32,
    pub min_aspect: f32,
    pub max_aspect: f32,
    pub lumps: f32,
    pub two_lobes: f32,
    pub equator: f32,
    pub cuts: u32,
    pub cut_depth: f32,
    pub sharpness: f32,
    pub craters: u32,
    pub crater_size: f32,
    pub crater_depth: f32,
    pub boulders: f32,
    pub ridges: f32,
    pub grain: f32,
    pub darkening: f32,
    pub facets: u32,
    pub flat: u32,
}

/// A field of a style, for whoever sets them by name.
pub enum Field<'a> {
    Number(&'a mut f32),
    Whole(&'a mut u32),
}

impl Style {
    pub const ROCKY: Self = Self {
        generator: 1,
        min_aspect: 1.2,
        max_aspect: 2.0,
        lumps: 0.55,
        two_lobes: 0.25,
        equator: 0.08,
        cuts: 12,
        cut_depth: 0.35,
        sharpness: 0.75,
        craters: 32,
        crater_size: 0.6,
        crater_depth: 0.6,
        boulders: 0.3,
        ridges: 0.45,
        grain: 0.45,
        darkening: 0.6,
        facets: 0,
        flat: 0,
    };

    pub const SMOOTH: Self = Self {
        min_aspect: 1.1,
        max_aspect: 2.3,
        lumps: 0.65,
        two_lobes: 0.35,
        equator: 0.12,
        cuts: 6,
        cut_depth: 0.25,
        sharpness: 0.0,
        craters: 56,
        crater_size: 0.65,
        crater_depth: 0.48,
        boulders: 0.15,
        ridges: 0.12,
        grain: 0.2,
        darkening: 0.55,
        ..Self::ROCKY
    };

    pub const SHARD: Self = Self {
        min_aspect: 1.5,
        max_aspect: 2.7,
        lumps: 0.1,
        two_lobes: 0.0,
        equator: 0.0,
        cuts: 16,
        cut_depth: 0.55,
        sharpness: 0.9,
        craters: 0,
        boulders: 0.0,
        ridges: 0.45,
        grain: 0.28,
        ..Self::ROCKY
    };

    pub const LOW_POLY: Self = Self {
        two_lobes: 0.2,
        craters: 5,
        crater_size: 0.8,
        boulders: 0.0,
        ridges: 0.35,
        grain: 0.0,
        darkening: 0.45,
        facets: 2,
        flat: 1,
        ..Self::ROCKY
    };

    /// With their names in level files, in the order of their numbers.
    pub const PRESETS: [(&str, Self); 4] = [
        ("rocky", Self::ROCKY),
        ("smooth", Self::SMOOTH),
        ("shard", Self::SHARD),
        ("low-poly", Self::LOW_POLY),
    ];

    pub fn fields(&mut self) -> [(&'static str, Field<'_>); 18] {
        use Field::{Number, Whole};
        [
            ("generator", Whole(&mut self.generator)),
            ("min_aspect", Number(&mut self.min_aspect)),
            ("max_aspect", Number(&mut self.max_aspect)),
            ("lumps", Number(&mut self.lumps)),
            ("two_lobes", Number(&mut self.two_lobes)),
            ("equator", Number(&mut self.equator)),
            ("cuts", Whole(&mut self.cuts)),
            ("cut_depth", Number(&mut self.cut_depth)),
            ("sharpness", Number(&mut self.sharpness)),
            ("craters", Whole(&mut self.craters)),
            ("crater_size", Number(&mut self.crater_size)),
            ("crater_depth", Number(&mut self.crater_depth)),
            ("boulders", Number(&mut self.boulders)),
            ("ridges", Number(&mut self.ridges)),
            ("grain", Number(&mut self.grain)),
            ("darkening", Number(&mut self.darkening)),
            ("facets", Whole(&mut self.facets)),
            ("flat", Whole(&mut self.flat)),
        ]
    }

    /// A failure's message starts with the field's name.
    pub fn check(&self) -> Result {
        for (name, field) in { *self }.fields() {
            match field {
                Field::Number(&mut value) => {
                    let range = match name {
                        "min_aspect" => 1.0..=4.0,
                        "max_aspect" => self.min_aspect..=4.0,
                        "crater_size" => 0.05..=1.0,
                        "cut_depth" => 0.0..=0.6,
                        _ => 0.0..=1.0,
                    };
                    check::range(name, value, range)?;
                }
                Field::Whole(&mut value) => {
                    let range = match name {
                        "generator" => 1..=1,
                        "cuts" => 0..=MAX_CUTS as u32,
                        "craters" => 0..=MAX_CRATERS as u32,
                        "facets" => 0..=MAX_FACETS,
                        _ => 0..=1,
                    };
                    check::range(name, value, range)?;
                }
            }
        }
        Ok(())
    }
}
