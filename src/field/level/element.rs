//! An element's attributes, read as numbers with units.

use super::text::Text;
use crate::error::{Error, Result};
use crate::memory::{headroom, push};
use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;
use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

const MAX_ATTRIBUTES: usize = 64;
const MAX_VALUE_BYTES: usize = 1024;
/// For the attributes that hold lists.
const MAX_LIST_BYTES: usize = 256 << 10;

/// The units that a number may have, the first of which goes without saying, and how to ask for such a number.
pub struct Units(&'static [(&'static str, f64)], &'static str);

pub const PLAIN: Units = Units(&[], "a number without a unit");
pub const LENGTH: Units =
    Units(&[("m", 1.0), ("km", 1e3), ("au", 149_597_870_700.0)], "a length in m, km or AU");
pub const DEGREES: Units = Units(&[("deg", 1.0), ("°", 1.0)], "a number of degrees");

/// The start of a piece of the file, for a message.
pub fn short(text: &str) -> &str {
    &text[..text.floor_char_boundary(60)]
}

/// Words, and groups of words that are set apart by spaces, with a separator between them.
pub struct Listed<'a>(pub &'a [&'a str], pub &'a str);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut separator = "";
        for word in self.0.iter().flat_map(|words| words.split_whitespace()) {
            write!(out, "{}{word}", std::mem::replace(&mut separator, self.1))?;
        }
        Ok(())
    }
}

struct Attribute<'a> {
    name: &'a str,
    value: Cow<'a, str>,
}

pub struct Element<'a> {
    text: &'a Text<'a>,
    at: usize,
    pub name: &'a str,
    attributes: Vec<Attribute<'a>>,
}

impl<'a> Element<'a> {
    pub fn new(text: &'a Text, at: usize, name: &'a str, tag: &'a BytesStart) -> Result<Self> {
        let mut element = Self { text, at, name: short(name), attributes: Vec::new() };
        // The reader's own check for repeated names would allocate.
        for (index, attribute) in tag.attributes().with_checks(false).enumerate() {
            let attribute = attribute.or_else(|error| {
                text.refuse(at, format_args!("<{}> is broken: {error}; write name=\"value\"", element.name))
            })?;
            let name = attribute.key.into_inner();
            let refuse = |kind: Error, cause: fmt::Arguments| {
                let error = kind.because(format_args!("<{}> {} {cause}", element.name, short(name)));
                Err(text.locate(text.offset(name, at), error))
            };
            let most = if matches!(name, "points" | "styles") { MAX_LIST_BYTES } else { MAX_VALUE_BYTES };
            if index >= MAX_ATTRIBUTES {
                return refuse(Error::Limit, format_args!("is one more than {MAX_ATTRIBUTES} attributes"));
            } else if attribute.value.len() > most {
                return refuse(Error::Limit, format_args!("is longer than {most} bytes"));
            } else if element.get(name).is_some() {
                return refuse(Error::BadFile, format_args!("is given twice"));
            }
            let is_about_xml = matches!(
                name.split_once(':').unwrap_or((name, "")),
                ("xmlns", _)
                    | (_, "schemaLocation" | "noNamespaceSchemaLocation")
                    | ("xml", "space" | "lang")
            );
            // Such a value is copied to be normalised, and may be copied again into an error.
            if attribute.value.bytes().any(|byte| byte == b'&' || byte < b' ') {
                headroom(4 * attribute.value.len().max(MAX_VALUE_BYTES))?;
            }
            match attribute.normalized_value(XmlVersion::Explicit1_0) {
                Ok(_) if is_about_xml => {}
                Ok(value) => push(&mut element.attributes, Attribute { name, value })?,
                Err(error) => return refuse(Error::BadFile, format_args!("is broken: {error}")),
            }
        }
        Ok(element)
    }

    /// Where the attribute is in the text, or the element if it has none of that name.
    pub fn offset(&self, attribute: &str) -> usize {
        let found = self.attributes.iter().find(|found| found.name == attribute);
        found.map_or(self.at, |found| self.text.offset(found.name, self.at))
    }

    /// Says where a failure is.
    pub fn locate(&self, attribute: &str, error: Error) -> Error {
        self.text.locate(self.offset(attribute), error.within(format_args!("<{}> ", self.name)))
    }

    pub fn refuse<T>(&self, attribute: &str, message: fmt::Arguments) -> Result<T> {
        Err(self.locate(attribute, Error::BadFile.because(message)))
    }

    /// Refuses an attribute's value.
    pub fn wrong<T>(&self, name: &str, cause: fmt::Arguments) -> Result<T> {
        self.refuse(name, format_args!("{name} is {:?}; {cause}", short(self.get(name).unwrap_or_default())))
    }

    /// Refuses any attribute but these, which are set apart by spaces.
    pub fn allow(&self, names: &[&str]) -> Result {
        let is_known =
            |name: &str| names.iter().flat_map(|names| names.split(' ')).any(|known| known == name);
        match self.attributes.iter().find(|attribute| !is_known(attribute.name)) {
            None => Ok(()),
            Some(&Attribute { name, .. }) => {
                let known = Listed(names, ", ");
                self.refuse(name, format_args!("has an unknown attribute, {}; it takes {known}", short(name)))
            }
        }
    }

    /// The first of these attributes that it has.
    pub fn any_of<'b>(&self, names: &'b str) -> Option<&'b str> {
        names.split_whitespace().find(|name| self.get(name).is_some())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.name == name)
            .map(|attribute| attribute.value.trim())
    }

    pub fn or_missing<T>(&self, name: &str, default: Option<T>) -> Result<T> {
        default.map_or_else(|| self.refuse(name, format_args!("lacks its {name} attribute")), Ok)
    }

    pub fn number(
        &self,
        name: &str,
        units: &Units,
        range: RangeInclusive<f64>,
        default: Option<f64>,
    ) -> Result<f64> {
        let Some(value) = self.get(name) else { return self.or_missing(name, default) };
        self.part(name, value, units, range)
    }

    /// A number that is all of an attribute's value, or a part of it.
    pub fn part(&self, name: &str, value: &str, units: &Units, range: RangeInclusive<f64>) -> Result<f64> {
        let wrong = |cause: fmt::Arguments| {
            let verb = if self.get(name).is_some_and(|all| all.len() == value.len()) { "is" } else { "has" };
            self.refuse(name, format_args!("{name} {verb} {:?}; {cause}", short(value)))
        };
        if value.contains(',') {
            return wrong(format_args!("write a decimal point, not a comma, and no thousands separator"));
        }
        let digits = value.trim_end_matches(|it: char| it.is_alphabetic() || it == '°');
        let scale = match &value[digits.len()..] {
            "" => Some(1.0),
            unit => units.0.iter().find(|known| known.0.eq_ignore_ascii_case(unit)).map(|known| known.1),
        };
        let (Ok(number), Some(scale)) = (digits.trim_end().parse::<f64>(), scale) else {
            return wrong(format_args!("it must be {}", units.1));
        };
        // Adding zero makes "-0" the same level as "0".
        let number = number * scale + 0.0;
        if !range.contains(&number) {
            let (least, most, unit) = (range.start(), range.end(), units.0.first().map_or("", |unit| unit.0));
            return wrong(format_args!("it must be from {least:?}{unit} to {most:?}{unit}"));
        }
        Ok(number)
    }

    pub fn whole(&self, name: &str, most: u64, default: Option<u64>) -> Result<u64> {
        let Some(value) = self.get(name) else { return self.or_missing(name, default) };
        // "1e3" and "1.0" are whole too, as far as a double is sure to be exact.
        let rounded = || {
            let number = value.parse::<f64>().ok().filter(|number| (0.0..1e15).contains(number))?;
            Some(number as u64).filter(|&whole| whole as f64 == number)
        };
        match value.parse().ok().or_else(rounded) {
            Some(number) if number <= most => Ok(number),
            _ => self.wrong(name, format_args!("it must be a whole number from 0 to {most}")),
        }
    }

    /// The place of the value among `words`. Left out, it is the first.
    pub fn choice(&self, name: &str, words: &[&str]) -> Result<usize> {
        let value = self.get(name).unwrap_or(words[0]);
        let place = words.iter().position(|word| word.eq_ignore_ascii_case(value));
        place.map_or_else(|| self.wrong(name, format_args!("it must be {}", Listed(words, " or "))), Ok)
    }
}
