//! Checks on numbers. Each failure names the argument, its value and what is allowed.

use crate::error::{Error, Result};
use glam::{DVec3, Vec2, Vec3};
use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;

/// The largest coordinate. Sums and lengths of a few such numbers still fit in an `f32`.
pub const MAX_COORDINATE: f32 = 1e37;

/// The most items in an array that a call works through, which bounds the call's time.
pub const MAX_COUNT: u32 = 1 << 25;

/// The same for items that each take up to a microsecond.
pub const MAX_HEAVY_COUNT: u32 = 1 << 22;

/// NaN is in no range.
#[inline]
pub fn range<T: PartialOrd + Debug + Copy>(
    name: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (low, high) = range.into_inner();
    Err(out_of_range(&{ name }, [&{ value }, &low, &high]))
}

/// A finite number, zero or more.
#[inline]
pub fn not_negative(name: impl Display, value: f32) -> Result<f32> {
    if (0.0..=f32::MAX).contains(&value) {
        return Ok(value);
    }
    Err(refuse(&{ name }, &{ value }, "finite and not negative", ""))
}

/// A finite number above zero.
#[inline]
pub fn positive(name: impl Display, value: f32) -> Result<f32> {
    if (f32::MIN_POSITIVE..=f32::MAX).contains(&value) {
        return Ok(value);
    }
    Err(refuse(&{ name }, &{ value }, "finite and positive", ""))
}

#[inline]
pub fn finite<T: Into<f64> + Debug + Copy>(name: impl Display, value: T) -> Result<T> {
    if value.into().is_finite() {
        return Ok(value);
    }
    Err(refuse(&{ name }, &{ value }, "finite", ""))
}

#[inline]
pub fn at_least(name: impl Display, count: u32, least: u32) -> Result<u32> {
    if count >= least {
        return Ok(count);
    }
    Err(too_few(&name, count, least))
}

/// Refuses a job that is larger than a stated limit.
#[inline]
pub fn at_most(name: impl Display, count: u64, most: u32) -> Result<u32> {
    if count <= most.into() {
        return Ok(count as u32);
    }
    Err(too_many(&name, count, most))
}

#[inline]
pub fn heavy_count(name: &str, count: impl Into<u64>) -> Result<u32> {
    at_most(name, count.into(), MAX_HEAVY_COUNT)
}

/// How many points to make along a line.
#[inline]
pub fn point_count(name: &str, count: u32) -> Result<u32> {
    at_most(name, at_least(name, count, 2)?.into(), MAX_COUNT)
}

#[inline]
pub fn vector(name: impl Display, vector: impl Into<Vec3>) -> Result<Vec3> {
    vector_within(name, vector, MAX_COORDINATE)
}

#[inline]
pub fn vector_within(name: impl Display, vector: impl Into<Vec3>, reach: f32) -> Result<Vec3> {
    let vector = vector.into();
    if vector.abs().cmple(Vec3::splat(reach)).all() {
        return Ok(vector);
    }
    Err(out_of_reach(&{ name }, vector, reach))
}

#[inline]
pub fn vector2(name: impl Display, vector: impl Into<Vec2>) -> Result<Vec2> {
    let vector = vector.into();
    if vector.abs().cmple(Vec2::splat(MAX_COORDINATE)).all() {
        return Ok(vector);
    }
    Err(out_of_plane(&name, vector))
}

/// A vector of any length but zero, made a unit one.
#[inline]
pub fn direction(name: impl Display, direction: impl Into<Vec3>) -> Result<DVec3> {
    match vector(&name, direction)?.as_dvec3().try_normalize() {
        Some(direction) => Ok(direction),
        None => Err(no_direction(&name)),
    }
}

/// `known` has every flag of the `family` set.
#[inline]
pub fn flags(name: impl Display, flags: u32, family: &str, known: u32) -> Result<u32> {
    if flags & !known == 0 {
        return Ok(flags);
    }
    Err(refuse(&{ name }, &{ flags }, "0, or made of ", family))
}

/// The choice that a constant stands for. `family` names the constants, such as `BOLIDE_ENGINE_*`.
#[inline]
pub fn choice<T: Copy>(name: impl Display, value: u32, family: &str, choices: &[(u32, T)]) -> Result<T> {
    match choices.iter().find(|choice| choice.0 == value) {
        Some(choice) => Ok(choice.1),
        None => Err(refuse(&{ name }, &{ value }, "one of ", family)),
    }
}

// Formatting needs a value's address. So the messages are made apart, from copies (the braces above), and a value
// that passes its check stays in its register.

#[cold]
fn refuse(name: &dyn Display, value: &dyn Debug, rule: &str, family: &str) -> Error {
    Error::Invalid.because(format_args!("{name} is {value:?}; it must be {rule}{family}"))
}

#[cold]
fn too_few(name: &dyn Display, count: u32, least: u32) -> Error {
    Error::Invalid.because(format_args!("{name} is {count}; it must be at least {least}"))
}

#[cold]
fn too_many(name: &dyn Display, count: u64, most: u32) -> Error {
    Error::Limit.because(format_args!("{name} is {count}; the most is {most}"))
}

#[cold]
fn out_of_range(name: &dyn Display, [value, low, high]: [&dyn Debug; 3]) -> Error {
    Error::Invalid.because(format_args!("{name} is {value:?}; it must be from {low:?} to {high:?}"))
}

#[cold]
fn no_direction(name: &dyn Display) -> Error {
    Error::Invalid.because(format_args!("{name} is (0, 0, 0); it must have a direction"))
}

#[cold]
fn out_of_plane(name: &dyn Display, Vec2 { x, y }: Vec2) -> Error {
    Error::Invalid.because(format_args!(
        "{name} is ({x:?}, {y:?}); each part must be finite and within ±{MAX_COORDINATE:?}"
    ))
}

#[cold]
fn out_of_reach(name: &dyn Display, Vec3 { x, y, z }: Vec3, reach: f32) -> Error {
    Error::Invalid.because(format_args!(
        "{name} is ({x:?}, {y:?}, {z:?}); each part must be finite and within ±{reach:?}"
    ))
}
