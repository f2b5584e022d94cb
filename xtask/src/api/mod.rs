//! The one description of the C ABI: read from `src/ffi`, and committed as `bindings/api.json`.
//!
//! `docs/architecture.md` explains the file to those who generate a binding from it.

mod roles;
mod source;

use crate::shell::read;
use anyhow::Result;
use serde::{Deserialize, Serialize};

pub const FILE: &str = "bindings/api.json";
pub const STATUS: &str = "BolideStatus";

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Api {
    pub version: String,
    /// In the header's order.
    pub subjects: Vec<Subject>,
    pub constants: Vec<Constant>,
    /// Other names for number types.
    pub aliases: Vec<Alias>,
    pub handles: Vec<Item>,
    pub structs: Vec<Struct>,
    pub functions: Vec<Function>,
}

/// A file of `src/ffi`, and a section of the header.
#[derive(Clone, Deserialize, Serialize)]
pub struct Subject {
    pub name: String,
    pub title: String,
    /// What holds for all its calls, or nothing.
    pub doc: String,
}

/// What everything that is declared has.
#[derive(Clone, Deserialize, Serialize)]
pub struct Item {
    pub name: String,
    pub subject: String,
    pub doc: String,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Constant {
    #[serde(flatten)]
    pub item: Item,
    #[serde(rename = "type")]
    pub base: String,
    pub value: serde_json::Number,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Alias {
    #[serde(flatten)]
    pub item: Item,
    #[serde(rename = "type")]
    pub base: String,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Struct {
    #[serde(flatten)]
    pub item: Item,
    pub fields: Vec<Variable>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Function {
    #[serde(flatten)]
    pub item: Item,
    pub returns: Type,
    pub parameters: Vec<Variable>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Type {
    /// As C spells it, without `const` and stars.
    #[serde(rename = "type")]
    pub base: String,
    /// One for each star, from left to right: whether what it points to may be changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pointers: Vec<Access>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    Const,
    Mut,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    In,
    Out,
    InOut,
}

/// A parameter or a field.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Variable {
    pub name: String,
    #[serde(flatten)]
    pub ty: Type,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doc: String,
    /// Every parameter has one, and so has a field that is a pointer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub direction: Option<Direction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub array: Option<Array>,
}

/// The names are those of other parameters of the function, or of other fields of the struct.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Array {
    /// Their product is the number of items that there is memory for.
    pub length: Vec<String>,
    /// Where the call says how many items it wrote, which makes the length a capacity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filled: Option<String>,
    /// The call succeeds with as much as fits.
    #[serde(default, skip_serializing_if = "is_default")]
    pub partial: bool,
    /// The bytes from one item to the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stride: Option<String>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Api {
    /// The committed description. A test holds it to the source.
    pub fn read() -> Result<Self> {
        Ok(serde_json::from_str(&read(FILE)?)?)
    }

    pub fn from_source() -> Result<Self> {
        let mut api = source::describe()?;
        roles::assign(&mut api)?;
        Ok(api)
    }

    pub fn to_json(&self) -> Result<String> {
        Ok(serde_json::to_string_pretty(self)? + "\n")
    }

    pub fn find_struct(&self, name: &str) -> Option<&Struct> {
        self.structs.iter().find(|it| it.item.name == name)
    }

    pub fn find_function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|it| it.item.name == name)
    }

    pub fn is_handle(&self, name: &str) -> bool {
        self.handles.iter().any(|it| it.name == name)
    }

    /// The aliases, the handles and the structs.
    pub fn types(&self) -> impl Iterator<Item = &Item> {
        let aliases = self.aliases.iter().map(|it| &it.item);
        aliases.chain(&self.handles).chain(self.structs.iter().map(|it| &it.item))
    }

    /// The types that a subject's structs and functions name.
    pub fn types_used_by<'a>(&'a self, subject: &'a str) -> impl Iterator<Item = &'a Item> {
        let fields =
            self.structs.iter().filter(move |it| it.item.subject == subject).flat_map(|it| &it.fields);
        let functions = self.functions.iter().filter(move |it| it.item.subject == subject);
        let signatures = functions.flat_map(|it| it.parameters.iter().map(|it| &it.ty).chain([&it.returns]));
        let used = fields.map(|it| &it.ty).chain(signatures);
        used.filter_map(|ty| self.types().find(|it| it.name == ty.base))
    }
}

impl Struct {
    pub fn can_grow(&self) -> bool {
        self.fields.first().is_some_and(|first| first.name == "struct_size")
    }
}

impl Constant {
    /// A limit may rise in a later release.
    pub fn is_limit(&self) -> bool {
        self.item.name.contains("_MAX_")
    }
}

impl Type {
    pub fn is_pointer(&self) -> bool {
        !self.pointers.is_empty()
    }

    /// Whether it points, in the end, to what may not be changed.
    pub fn is_const(&self) -> bool {
        self.pointers.first() == Some(&Access::Const)
    }

    /// In C, such as `const BolideStream *const *streams`. The name may be empty.
    pub fn declare(&self, name: &str) -> String {
        let mut text = format!("{}{} ", if self.is_const() { "const " } else { "" }, self.base);
        for (index, access) in self.pointers.iter().enumerate() {
            text += if index > 0 && *access == Access::Const { "const *" } else { "*" };
        }
        (text + name).trim_end().into()
    }
}
