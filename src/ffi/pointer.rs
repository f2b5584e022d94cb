//! The one way in which pointers become references. `name` is the argument's name in the header.

use crate::check::{self, MAX_COUNT};
use crate::error::{Error, Result, fail};
use crate::list::List;
use std::mem::MaybeUninit;

/// The most items in an input array (except arrays of bytes), and the most points that you can ask for. With
/// more, the call returns `BOLIDE_LIMIT_EXCEEDED`. The capacity of an output buffer can be any size.
pub const BOLIDE_MAX_COUNT: u32 = 33_554_432;
const _: () = assert!(BOLIDE_MAX_COUNT == MAX_COUNT);

/// A lower limit for what takes longer: the frames, rings, distances and places of a path, the copies of a bent mesh, tracers,
/// a field's dots, and the points of a taper or of a scene's segments.
pub const BOLIDE_MAX_HEAVY_COUNT: u32 = 4_194_304;
const _: () = assert!(BOLIDE_MAX_HEAVY_COUNT == check::MAX_HEAVY_COUNT);

#[inline]
pub(super) fn usable<T>(name: &str, pointer: *const T, count: usize) -> Result {
    if pointer.is_null() || !pointer.is_aligned() || count > isize::MAX as usize / size_of::<T>().max(1) {
        return Err(unusable(name, pointer.addr(), align_of::<T>()));
    }
    Ok(())
}

#[cold]
fn unusable(name: &str, address: usize, alignment: usize) -> Error {
    if address == 0 {
        Error::Null.because(format_args!("{name} is null"))
    } else if !address.is_multiple_of(alignment) {
        Error::Invalid
            .because(format_args!("{name} is {address:#x}; it must be aligned to {alignment} bytes"))
    } else {
        Error::Invalid.because(format_args!("{name} is said to hold more items than memory can"))
    }
}

#[inline]
pub(super) unsafe fn input<'a, T>(name: &str, pointer: *const T) -> Result<&'a T> {
    usable(name, pointer, 1)?;
    Ok(unsafe { &*pointer })
}

/// With a count of 0 the pointer may be null.
#[inline]
pub(super) unsafe fn inputs<'a, T>(name: &str, pointer: *const T, count: u32) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    // Files have limits of their own.
    if size_of::<T>() > 1 {
        check::at_most(format_args!("the count of {name}"), count.into(), MAX_COUNT)?;
    }
    usable(name, pointer, count as usize)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, count as usize) })
}

#[inline]
pub(super) unsafe fn output<'a, T>(name: &str, pointer: *mut T) -> Result<&'a mut MaybeUninit<T>> {
    usable(name, pointer, 1)?;
    Ok(unsafe { &mut *pointer.cast() })
}

/// With a count of 0 the pointer may be null.
#[inline]
pub(super) unsafe fn outputs<'a, T>(
    name: &str,
    pointer: *mut T,
    count: u32,
) -> Result<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    usable(name, pointer, count as usize)?;
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), count as usize) })
}

/// Serves a call that ends in `buffer, capacity, count`. If `fill` fails, the count is 0.
#[inline]
pub(super) unsafe fn list<T>(
    name: &str,
    buffer: *mut T,
    capacity: u32,
    count: *mut u32,
    fill: impl FnOnce(&mut List<T>) -> Result,
) -> Result {
    let count = unsafe { output("count", count) }?.write(0);
    let mut list = List::new(unsafe { outputs(name, buffer, capacity) }?);
    fill(&mut list)?;
    let items = list.count();
    let Ok(needed) = u32::try_from(items) else {
        return fail!(Limit, "{name} would hold {items} items, which is more than a count can say");
    };
    *count = needed;
    if needed > capacity {
        return fail!(ShortBuffer, "capacity is {capacity}; {name} needs room for {needed}");
    }
    Ok(())
}
