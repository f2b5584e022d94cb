//! From a file's bytes to text, and from a place in the text to its line.

use crate::error::{Error, Result, fail};
use crate::field::density::other_format;
use crate::memory::headroom;
use encoding_rs::{Encoding, UTF_8};
use quick_xml::Reader;
use quick_xml::events::Event;
use std::borrow::Cow;
use std::fmt;

pub struct Text<'a> {
    pub file: &'a str,
    pub content: Cow<'a, str>,
}

impl<'a> Text<'a> {
    pub fn decode(file: &'a str, bytes: &'a [u8]) -> Result<Self> {
        // A byte may become three, in a string that grows once.
        headroom(bytes.len().saturating_mul(6))?;
        if let Some(format) = other_format(bytes) {
            return fail!(BadFile, "{file}: it is not a level, but {format}");
        }
        let (content, encoding, has_errors) = encoding(bytes).decode(bytes);
        let text = Self { file, content };
        // A C string may come with its closing zero.
        let is_wrong =
            |character| character == '\0' || has_errors && character == char::REPLACEMENT_CHARACTER;
        match text.content.trim_end_matches('\0').find(is_wrong) {
            None => Ok(text),
            Some(at) => text.refuse(
                at,
                format_args!(
                    "the text is not {}; save the file as UTF-8, or declare its encoding",
                    encoding.name()
                ),
            ),
        }
    }

    /// Where a slice of the content starts. Anything else is taken to be at `otherwise`.
    pub fn offset(&self, part: &str, otherwise: usize) -> usize {
        let offset = part.as_ptr().addr().wrapping_sub(self.content.as_ptr().addr());
        if offset <= self.content.len() { offset } else { otherwise }
    }

    /// Puts the file and the line before a failure's message. Lines are counted only here, and so only once.
    pub fn locate(&self, offset: usize, error: Error) -> Error {
        let bytes = self.content.as_bytes();
        let ends_line =
            |&at: &usize| bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let line = 1 + (0..offset.min(bytes.len())).filter(ends_line).count();
        error.within(format_args!("{}, line {line}: ", self.file))
    }

    pub fn refuse<T>(&self, offset: usize, message: fmt::Arguments) -> Result<T> {
        Err(self.locate(offset, Error::BadFile.because(message)))
    }
}

/// The encoding, as the XML reader finds it.
fn encoding(bytes: &[u8]) -> &'static Encoding {
    let mut reader = Reader::from_reader(bytes.trim_ascii_start());
    match reader.read_event() {
        // Editors leave a declaration of UTF-16 in a file that they save as UTF-8.
        Ok(Event::Decl(declaration)) => declaration.encoder().unwrap_or(UTF_8).output_encoding(),
        _ => reader.encoding(),
    }
}
