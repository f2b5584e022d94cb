//! Between the library's types and Godot's.

use super::call::{Failure, Result, no_memory};
use bolide as c;
use godot::builtin::ColorChannelOrder::ABGR;
use godot::meta::PackedArrayElement;
use godot::prelude::*;

/// A type of the library that scripts see as `G`.
pub trait Mirror<G>: Sized {
    fn show(self) -> G;

    /// `name` is for the message.
    fn take(name: &str, value: G) -> Result<Self>;
}

macro_rules! mirrors {
    ($($own:ty, $godot:ty, |$a:ident| $show:expr, |$b:ident| $take:expr;)*) => {$(
        impl Mirror<$godot> for $own {
            fn show(self) -> $godot {
                let $a = self;
                $show
            }

            fn take(_: &str, $b: $godot) -> Result<Self> {
                Ok($take)
            }
        }
    )*};
}

mirrors! {
    f32, f32, |a| a, |b| b;
    f64, f64, |a| a, |b| b;
    u64, i64, |a| a as i64, |b| b as u64;
    u32, Color, |a| Color::from_u32_rgba(a, ABGR), |b| rgba8(b);
    c::BolideVec2, Vector2, |a| Vector2::new(a.x, a.y), |b| vec2(b);
    c::BolideVec3, Vector3, |a| Vector3::new(a.x, a.y, a.z), |b| vec3(b);
    c::BolideVec4, Vector4, |a| Vector4::new(a.x, a.y, a.z, a.w), |b| c::BolideVec4 { x: b.x, y: b.y, z: b.z, w: b.w };
    c::BolideRockId, Vector4i,
        |a| Vector4i::new((a.high >> 32) as i32, a.high as i32, (a.low >> 32) as i32, a.low as i32),
        |b| rock_id(b);
}

impl Mirror<i64> for u32 {
    fn show(self) -> i64 {
        self.into()
    }

    fn take(name: &str, value: i64) -> Result<Self> {
        let allowed = if value < 0 { "must not be negative" } else { "is too large" };
        value.try_into().map_err(|_| Failure::new(format!("{name} is {value}; it {allowed}")))
    }
}

pub fn vec2(v: Vector2) -> c::BolideVec2 {
    c::BolideVec2 { x: v.x, y: v.y }
}

pub fn vec3(v: Vector3) -> c::BolideVec3 {
    c::BolideVec3 { x: v.x, y: v.y, z: v.z }
}

pub fn quat(q: Quaternion) -> c::BolideQuat {
    c::BolideQuat { x: q.x, y: q.y, z: q.z, w: q.w }
}

/// An int or a float of the engine's, or else 0.
pub fn number(value: Variant) -> f32 {
    value.try_to_relaxed().unwrap_or(0.0)
}

/// The normal of the plane that 2D bodies stay in, or zero in 3D.
pub fn plane_normal(flat: bool) -> c::BolideVec3 {
    vec3(if flat { Vector3::BACK } else { Vector3::ZERO })
}

pub fn motion(position: Vector3, velocity: Vector3) -> c::BolideMotion {
    c::BolideMotion { position: vec3(position), velocity: vec3(velocity) }
}

/// Parts above 1 become 255.
pub fn rgba8(color: Color) -> u32 {
    u32::from_le_bytes([color.r, color.g, color.b, color.a].map(|part| (part * 255.0 + 0.5) as u8))
}

pub fn rock_id(id: Vector4i) -> c::BolideRockId {
    let join = |high: i32, low: i32| u64::from(high as u32) << 32 | u64::from(low as u32);
    c::BolideRockId { high: join(id.x, id.y), low: join(id.z, id.w) }
}

/// A number of items, checked before any memory is reserved for them.
pub fn count(name: &str, value: impl TryInto<i64>) -> Result<u32> {
    let (value, most) = (value.try_into().unwrap_or(i64::MAX), c::BOLIDE_MAX_COUNT);
    if value > most.into() {
        return Err(Failure::new(format!("{name} is {value}; it must be at most {most}")));
    }
    u32::take(name, value)
}

pub fn in_range(name: &str, value: impl Into<f64>, least: f64, most: f64) -> Result {
    let value = value.into();
    let wrong = || Failure::new(format!("{name} is {value:?}; it must be from {least:?} to {most:?}"));
    (least..=most).contains(&value).then_some(()).ok_or_else(wrong)
}

pub fn required<T>(name: &str, value: Option<T>) -> Result<T> {
    value.ok_or_else(|| Failure::new(format!("{name} is null")))
}

pub fn packed<T: PackedArrayElement>(count: u32) -> Result<PackedArray<T>> {
    let mut array = PackedArray::new();
    resize(&mut array, count as usize).map(|()| array)
}

pub fn resize<T: PackedArrayElement>(array: &mut PackedArray<T>, count: usize) -> Result {
    array.resize(count);
    if array.len() == count { Ok(()) } else { Err(no_memory(count)) }
}

/// An element of a packed array that has the layout of one of the library's types.
pub trait Element: PackedArrayElement {
    type Own;
}

impl Element for Vector2 {
    type Own = c::BolideVec2;
}

impl Element for Vector3 {
    type Own = c::BolideVec3;
}

const _: () = assert!(size_of::<Vector2>() == 8 && size_of::<Vector3>() == 12);

pub fn lend<T: Element>(array: &PackedArray<T>) -> *const T::Own {
    array.as_slice().as_ptr().cast()
}

pub fn lend_mut<T: Element>(array: &mut PackedArray<T>) -> *mut T::Own {
    array.as_mut_slice().as_mut_ptr().cast()
}

/// A packed array with one item for each of `items`.
pub fn column<A, T: PackedArrayElement>(items: &[A], part: impl Fn(&A) -> T) -> PackedArray<T> {
    let mut array = PackedArray::new();
    array.resize(items.len());
    array.as_mut_slice().iter_mut().zip(items).for_each(|(slot, item)| *slot = part(item));
    array
}

/// A result that scripts get as a dictionary.
pub trait Record {
    fn record(&self) -> VarDictionary;
}

impl<T: Record> Record for Option<T> {
    fn record(&self) -> VarDictionary {
        self.as_ref().map(T::record).unwrap_or_default()
    }
}

/// Lists a dictionary's keys, with their types in Godot and their fields in the struct.
macro_rules! record {
    ($own:ty { $($key:ident: $godot:ty = $($field:ident).+),* $(,)? }) => {
        impl $crate::support::convert::Record for $own {
            fn record(&self) -> VarDictionary {
                let mut record = VarDictionary::new();
                $(record.set(stringify!($key), Mirror::<$godot>::show(self.$($field).+));)*
                record
            }
        }
    };
}

/// Gives a class `showing` and `fill`, which copy its properties from and to a struct of options. The fields
/// after a semicolon start empty, and are not copied.
macro_rules! mirror {
    ($class:ty, $own:ty { $($property:ident $(= $($field:ident).+)?),* $(,)? $(; $($other:ident),+)? }) => {
        impl $class {
            pub fn showing(options: &$own) -> Self {
                Self { $($property: Mirror::show(mirror!(@at options, $property $($($field)+)?)),)* $($($other: Default::default()),+)? }
            }

            pub fn fill(&self, mut options: $own) -> Result<$own> {
                $(mirror!(@at options, $property $($($field)+)?) = Mirror::take(stringify!($property), self.$property)?;)*
                Ok(options)
            }
        }
    };
    (@at $options:ident, $property:ident) => { $options.$property };
    (@at $options:ident, $property:ident $($field:ident)+) => { $options.$($field).+ };
}

/// The value under a key of a script's dictionary, if it has the key. An int will do for a float.
pub fn entry<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Result<Option<T>> {
    let wrong = |value: &Variant| Failure::new(format!("{key} is {value}, which has the wrong type"));
    dictionary.get(key).map(|value| value.try_to_relaxed().map_err(|_| wrong(&value))).transpose()
}

/// Replaces `field` with the value under a key, if the dictionary has that key.
pub fn update<G: FromGodot, T: Mirror<G>>(field: &mut T, dictionary: &VarDictionary, key: &str) -> Result {
    if let Some(value) = entry(dictionary, key)? {
        *field = T::take(key, value)?;
    }
    Ok(())
}
