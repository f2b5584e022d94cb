//! The language of the table: one good call of an export, and what `bindings/api.json` cannot say about its arguments.

use std::ffi::{CStr, c_char};
use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Content {
    /// Its bits and its size.
    Number(u64, usize),
    /// Items that are repeated to fill the array, and the size of one.
    Items(Vec<u8>, usize),
    Text(String),
    /// Makes a handle, which the driver frees.
    Handle(Rc<dyn Fn() -> usize>),
    /// Memory for the call to fill.
    #[default]
    Room,
}

#[derive(Clone, Default)]
pub struct Argument {
    pub content: Content,
    pub is_optional: bool,
    /// The most items that it may have, if that is not `BOLIDE_MAX_COUNT`.
    pub limit: Option<u32>,
    pub may_be_infinite: bool,
    /// The call writes to the struct's newest fields, so it refuses an older one.
    pub must_be_whole: bool,
    /// The type behind a `void *`, and how many of it make an item.
    pub item: Option<(&'static str, usize)>,
    /// A set of flags, named as in messages, and the one that makes items half as large.
    pub halved_by: Option<(&'static str, u32)>,
    /// What the pointers among its fields point to; an output needs no entry. An array of pointers has one field,
    /// with no name.
    pub pointers: Vec<(&'static str, Argument)>,
}

/// A struct or a number that is passed by pointer.
pub fn one<T: Copy>(value: T) -> Argument {
    many(&[value])
}

pub fn many<T: Copy>(items: &[T]) -> Argument {
    // No struct of the ABI has padding.
    let bytes = unsafe { std::slice::from_raw_parts(items.as_ptr().cast(), size_of_val(items)) };
    Argument { content: Content::Items(bytes.into(), size_of::<T>()), ..out() }
}

pub fn text(text: &str) -> Argument {
    Argument { content: Content::Text(text.into()), ..out() }
}

/// A const handle is made once, and any other anew for each call.
pub fn handle<T>(make: impl Fn() -> *mut T + 'static) -> Argument {
    Argument { content: Content::Handle(Rc::new(move || make().expose_provenance())), ..out() }
}

/// Room for any output: a value, an array, a list or a new handle.
pub fn out() -> Argument {
    Argument::default()
}

impl Argument {
    /// It may be null.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn at_most(self, limit: u32) -> Self {
        Self { limit: Some(limit), ..self }
    }

    pub fn or_infinite(self) -> Self {
        Self { may_be_infinite: true, ..self }
    }

    pub fn whole(self) -> Self {
        Self { must_be_whole: true, ..self }
    }

    pub fn with(mut self, field: &'static str, target: Self) -> Self {
        self.pointers.push((field, target));
        self
    }
}

/// A value in the low bits of a word.
pub trait Word {
    fn from_word(word: u64) -> Self;
}

macro_rules! numbers {
    ($($type:ty as $bits:ty),*) => {$(
        impl Word for $type {
            fn from_word(word: u64) -> Self {
                Self::from_ne_bytes((word as $bits).to_ne_bytes())
            }
        }

        impl From<$type> for Argument {
            fn from(number: $type) -> Self {
                let bits = <$bits>::from_ne_bytes(number.to_ne_bytes());
                Self { content: Content::Number(bits.into(), size_of::<$type>()), ..out() }
            }
        }
    )*};
}
numbers!(i32 as u32, u32 as u32, u64 as u64, f32 as u32, f64 as u64);

impl<T> Word for *const T {
    fn from_word(word: u64) -> Self {
        std::ptr::with_exposed_provenance(word as usize)
    }
}

impl<T> Word for *mut T {
    fn from_word(word: u64) -> Self {
        std::ptr::with_exposed_provenance_mut(word as usize)
    }
}

/// What an export returns, as a status.
pub trait Returned: Sized {
    fn status(self) -> i32 {
        bolide::BOLIDE_OK
    }
}

impl Returned for () {}
impl Returned for u32 {}

impl Returned for i32 {
    fn status(self) -> i32 {
        self
    }
}

impl Returned for *const c_char {
    fn status(self) -> i32 {
        let is_text =
            !self.is_null() && unsafe { CStr::from_ptr(self) }.to_str().is_ok_and(|it| !it.is_empty());
        if is_text { bolide::BOLIDE_OK } else { bolide::BOLIDE_INTERNAL_ERROR }
    }
}

/// Calls an export with the words that it is given, and returns its status.
pub type Invoke = unsafe fn(&mut dyn FnMut() -> u64) -> i32;

pub struct Call {
    pub export: &'static str,
    pub arguments: Vec<Argument>,
    pub invoke: Invoke,
}

/// `call!(bolide_cubic_position, one(cubic), 0.5f32, out())`
macro_rules! call {
    ($export:ident $(, $argument:expr)* $(,)?) => {
        Call {
            export: stringify!($export),
            arguments: vec![$(Argument::from($argument)),*],
            #[allow(unused_unsafe)]
            invoke: |_next| unsafe {
                Returned::status($export($({
                    let _one_word_for = stringify!($argument);
                    Word::from_word(_next())
                }),*))
            },
        }
    };
}
pub(crate) use call;
