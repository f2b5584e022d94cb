//! What holds for every call.

use bolide::*;
use std::ffi::CStr;
use std::mem::MaybeUninit;

/// The CPU time that one call may take, with the sanitizer, coverage counters and debug assertions. They make it over ten times as slow.
const PROMPT_SECONDS: f64 = 60.0;

/// Longer lists are counted, but not fetched.
const MOST_ITEMS: u32 = 50_000;

/// Calls an export, and gives its status.
#[macro_export]
macro_rules! call {
    ($export:ident($($argument:expr),* $(,)?)) => {
        $crate::checked(stringify!($export), || unsafe { $export($($argument),*) })
    };
}

/// Calls an export that must succeed.
#[macro_export]
macro_rules! ok {
    ($($call:tt)*) => {
        assert_eq!($crate::call!($($call)*), BOLIDE_OK, "{}", $crate::last_error())
    };
}

/// The struct that an init call fills.
#[macro_export]
macro_rules! init {
    ($export:ident $(, $argument:expr)*) => {{
        let mut value = std::mem::MaybeUninit::uninit();
        $crate::ok!($export(value.as_mut_ptr(), size_of_val(&value) as u32 $(, $argument)*));
        unsafe { value.assume_init() }
    }};
}

pub fn last_error() -> &'static str {
    unsafe { CStr::from_ptr(bolide_last_error()) }.to_str().expect("a message is UTF-8")
}

fn cpu_seconds() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) }, 0);
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}

#[track_caller]
pub fn checked(name: &str, call: impl FnOnce() -> BolideStatus) -> BolideStatus {
    let start = cpu_seconds();
    let status = call();
    let seconds = cpu_seconds() - start;
    assert!(seconds < PROMPT_SECONDS, "{name} took {seconds:.1} s");
    let is_sound = (BOLIDE_OK..=BOLIDE_CONFLICT).contains(&status) && status != BOLIDE_INTERNAL_ERROR;
    assert!(is_sound, "{name} gave {status}: {}", last_error());
    assert!(status == BOLIDE_OK || !last_error().is_empty(), "{name} gave {status} and no message");
    status
}

/// Output memory, with a fence after it that no call may touch.
pub struct Buffer<T>(Vec<MaybeUninit<T>>);

/// Makes floats NaN and indices too large, so an item that was never written fails its check.
const UNWRITTEN: u8 = 0xff;

impl<T: Copy> Buffer<T> {
    pub fn new(capacity: u32) -> Self {
        let mut items = vec![MaybeUninit::uninit(); capacity as usize + 1];
        unsafe { items.as_mut_ptr().write_bytes(UNWRITTEN, items.len()) };
        Self(items)
    }

    pub fn pointer(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }

    #[track_caller]
    pub fn first(&self, count: u32) -> Vec<T> {
        let (fence, items) = self.0.split_last().unwrap();
        let fence = unsafe { std::slice::from_raw_parts(fence.as_ptr().cast::<u8>(), size_of::<T>()) };
        assert!(fence.iter().all(|&byte| byte == UNWRITTEN), "a call wrote past the capacity");
        items[..count as usize].iter().map(|item| unsafe { item.assume_init() }).collect()
    }
}

/// Fetches a list as a caller would: into `capacity` items, or failing that, as many as the call asks for.
#[track_caller]
pub fn list<T: Copy>(
    capacity: u32,
    mut call: impl FnMut(*mut T, u32, *mut u32) -> BolideStatus,
) -> Result<Vec<T>, BolideStatus> {
    let (mut buffer, mut count) = (Buffer::new(capacity), u32::MAX);
    match call(buffer.pointer(), capacity, &mut count) {
        BOLIDE_OK => Ok(buffer.first(count)),
        BOLIDE_BUFFER_TOO_SMALL if count <= MOST_ITEMS => {
            assert!(count > buffer.first(capacity).len() as u32, "{capacity} is too few for {count}");
            let (needed, mut buffer) = (count, Buffer::new(count));
            assert_eq!((call(buffer.pointer(), needed, &mut count), count), (BOLIDE_OK, needed));
            Ok(buffer.first(count))
        }
        status => Err(status),
    }
}
