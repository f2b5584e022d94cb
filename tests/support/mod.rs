//! What the Rust tests and the benchmarks share. They reach the library only through its C ABI.
#![allow(dead_code)]

pub mod allocations;
pub mod path;
pub mod scene;
pub mod slow_cubic;
pub mod solid;

use bolide::*;
use glam::{DVec2, DVec3};
use rand_pcg::{Pcg64, rand_core::Rng as _, rand_core::SeedableRng};

/// Calls an export. A benchmark has its own `call!`, which reaches the packaged library, so whatever touches a handle
/// or a message goes through `crate::support::call!`.
#[allow(unused_macros)]
macro_rules! call {
    ($call:expr) => {
        $call
    };
}
#[allow(unused_imports)]
pub(crate) use call;

pub fn last_error() -> String {
    unsafe { std::ffi::CStr::from_ptr(crate::support::call!(bolide_last_error())) }.to_str().unwrap().into()
}

#[track_caller]
pub fn ok(status: BolideStatus) {
    assert!(status == BOLIDE_OK, "status {status}: {}", last_error());
}

/// How many cases a property test tries: `quick`, times `BOLIDE_TEST_SCALE` if that is set.
pub fn cases(quick: u64) -> u64 {
    quick * std::env::var("BOLIDE_TEST_SCALE").map_or(1, |scale| scale.parse().expect("BOLIDE_TEST_SCALE"))
}

/// Runs a check with each of `cases(quick)` seeds, and tells how many fail.
#[track_caller]
pub fn each_seed(quick: u64, check: impl Fn(&mut Rng) -> Result<(), String>) {
    let fault = |seed| check(&mut Rng::new(seed)).err().map(|fault| format!("seed {seed}: {fault}"));
    let faults: Vec<_> = (0..cases(quick)).filter_map(fault).collect();
    assert!(
        faults.is_empty(),
        "{} of {} fail:\n{}",
        faults.len(),
        cases(quick),
        faults[..faults.len().min(8)].join("\n")
    );
}

/// Leaves a check of [`each_seed`] with a message, unless something is true.
#[allow(unused_macros)]
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
#[allow(unused_imports)]
pub(crate) use ensure;

pub fn wide(vector: BolideVec3) -> DVec3 {
    glam::Vec3::from(vector).as_dvec3()
}

pub fn wide2(vector: BolideVec2) -> DVec2 {
    glam::Vec2::from(vector).as_dvec2()
}

pub fn narrow(vector: DVec3) -> BolideVec3 {
    vector.as_vec3().into()
}

pub fn style(preset: u32) -> BolideAsteroidStyle {
    let mut style = BolideAsteroidStyle::default();
    ok(unsafe { bolide_asteroid_style_init(&mut style, size_of_val(&style) as u32, preset) });
    style
}

pub fn outline(style: &BolideAsteroidStyle, seed: u64, lod: u32) -> Vec<BolideVec2> {
    let (mut points, mut count) = (vec![BolideVec2::default(); BOLIDE_ASTEROID_MAX_POINTS as usize], 0);
    ok(unsafe {
        bolide_asteroid_outline(style, seed, lod, points.as_mut_ptr(), points.len() as u32, &mut count)
    });
    points.truncate(count as usize);
    points
}

pub fn physics(engine: u32) -> BolidePhysics {
    let mut physics = BolidePhysics::default();
    ok(unsafe { bolide_physics_init(&mut physics, size_of_val(&physics) as u32, engine) });
    physics
}

pub struct Rng(Pcg64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::seed_from_u64(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, end: u32) -> u32 {
        (self.bits() % u64::from(end)) as u32
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Ten to a power between the two.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        libm::pow(10.0, self.between(low, high))
    }

    /// Each part is within ±`size`.
    pub fn vector(&mut self, size: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.between(-size, size)))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// Any valid style, with each field often at one of its limits.
    pub fn style(&mut self) -> BolideAsteroidStyle {
        let (spokes, max_radius) = (3 + self.below(62), self.magnitude(-20.0, 30.0) as f32);
        let points_per_curve = 1 + self.below(512 / spokes);
        let mut field = |low: f32, high: f32| {
            let inside = (self.between(low.into(), high.into()) as f32).clamp(low, high);
            self.pick(&[low, high, inside, inside])
        };
        let (max_aspect, max_cut_depth) = (field(1.0, 4.0), field(0.0, 0.6));
        BolideAsteroidStyle {
            min_radius: field(0.0, 0.999) * max_radius,
            max_radius,
            size_variation: field(0.0, 1.0),
            spokes,
            points_per_curve,
            roughness: field(0.0, 0.5),
            blending: field(0.0, 1.0),
            roundness: field(0.0, 1.0),
            min_aspect: field(1.0, max_aspect),
            max_aspect,
            lobes: field(0.0, 0.3),
            cuts: field(0.0, 12.0),
            min_cut_depth: field(0.0, max_cut_depth),
            max_cut_depth,
            craters: field(0.0, 6.0),
            crater_size: field(0.01, 1.0),
            grain: field(0.0, 0.1),
            ..style(BOLIDE_ASTEROID_CLASSIC)
        }
    }
}

/// `amount` is the count, the tolerance or the spacing.
pub fn sampling_by(mode: u32, amount: f64) -> BolideSampling {
    let mut sampling = path::sampling(mode);
    match mode {
        BOLIDE_SAMPLE_COUNT => sampling.count = amount as u32,
        BOLIDE_SAMPLE_TOLERANCE => sampling.tolerance = amount as f32,
        _ => sampling.spacing = amount,
    }
    sampling
}
