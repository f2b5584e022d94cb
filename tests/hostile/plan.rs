//! A good call laid out by `bindings/api.json`: blocks of memory, and in them a slot for every number and pointer.

use crate::call::{Argument, Call, Content, one, out};
use xtask::api::{Access, Api, Array, Direction, STATUS, Variable};
use xtask::compatibility::first_form;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Byte,
    U32,
    U64,
    F32,
    F64,
    /// To a block or a handle, if the table gives it one.
    Pointer(Option<usize>),
}

impl Kind {
    pub fn size(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::U32 | Self::F32 => 4,
            Self::U64 | Self::F64 | Self::Pointer(_) => 8,
        }
    }

    pub fn float(self, bits: u64) -> Option<f64> {
        match self {
            Self::F32 => Some(f32::from_bits(bits as u32).into()),
            Self::F64 => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub fn bits(self, float: f64) -> u64 {
        if self == Self::F32 { (float as f32).to_bits().into() } else { float.to_bits() }
    }
}

#[derive(Clone)]
pub struct Slot {
    /// Such as `tracers[2].start.x`.
    pub name: String,
    /// The same by its type: `BolideTracer.start.x`.
    pub field: String,
    pub kind: Kind,
    pub block: usize,
    pub offset: usize,
}

impl Slot {
    /// None if it lies beyond `bytes`.
    pub fn read(&self, bytes: &[u8]) -> Option<u64> {
        let mut word = [0; 8];
        word[..self.kind.size()].copy_from_slice(bytes.get(self.offset..self.offset + self.kind.size())?);
        Some(u64::from_le_bytes(word))
    }

    pub fn write(&self, bytes: &mut [u8], value: u64) {
        if let Some(place) = bytes.get_mut(self.offset..self.offset + self.kind.size()) {
            place.copy_from_slice(&value.to_le_bytes()[..place.len()]);
        }
    }
}

/// What a pointer points to. Block 0 holds the arguments themselves, a word each.
pub struct Block {
    pub name: String,
    pub argument: Argument,
    pub variable: Variable,
    /// With the names of slots, such as `pictures[0].size`. A single value has no length.
    pub array: Array,
    /// The good content, in which a pointer is 1 unless it is null.
    pub bytes: Vec<u8>,
    pub item_size: usize,
    /// The slots of one item.
    pub item: Vec<Slot>,
}

impl Block {
    pub fn is_input(&self) -> bool {
        !matches!(self.argument.content, Content::Room)
    }
}

pub struct Plan<'a> {
    pub api: &'a Api,
    /// The whole table.
    calls: &'a [Call],
    pub call: &'a Call,
    pub blocks: Vec<Block>,
    /// Of an array, only those of its first and last item.
    pub slots: Vec<Slot>,
}

/// The slots of a type, its size and its alignment.
fn lay_out(api: &Api, base: &str, stars: usize) -> (Vec<Slot>, usize, usize) {
    let kind = match base {
        _ if stars > 0 => Kind::Pointer(None),
        "char" | "uint8_t" => Kind::Byte,
        "uint32_t" | "int32_t" | STATUS => Kind::U32,
        "uint64_t" | "int64_t" => Kind::U64,
        "float" => Kind::F32,
        "double" => Kind::F64,
        _ => {
            let found = api.find_struct(base).unwrap_or_else(|| panic!("{base} is no known type"));
            return lay_out_fields(api, base, &found.fields);
        }
    };
    (
        vec![Slot { name: String::new(), field: String::new(), kind, block: 0, offset: 0 }],
        kind.size(),
        kind.size(),
    )
}

fn lay_out_fields(api: &Api, base: &str, fields: &[Variable]) -> (Vec<Slot>, usize, usize) {
    let (mut slots, mut size, mut alignment) = (Vec::new(), 0usize, 1);
    for field in fields {
        let (parts, field_size, field_alignment) = lay_out(api, &field.ty.base, field.ty.pointers.len());
        let start = size.next_multiple_of(field_alignment);
        slots.extend(parts.into_iter().map(|part| {
            let name = format!(".{}{}", field.name, part.name);
            Slot { field: format!("{base}{name}"), name, offset: start + part.offset, ..part }
        }));
        (size, alignment) = (start + field_size, alignment.max(field_alignment));
    }
    (slots, size.next_multiple_of(alignment), alignment)
}

/// The array of the pointer in the slot `name`, with the names of the slots beside that one.
fn array_at(name: &str, variable: &Variable) -> Array {
    let Array { length, filled, partial, stride } = variable.array.clone().unwrap_or_default();
    let beside =
        |other: String| name.rsplit_once('.').map_or(other.clone(), |it| format!("{}.{other}", it.0));
    Array {
        length: length.into_iter().map(beside).collect(),
        filled: filled.map(beside),
        partial,
        stride: stride.map(beside),
    }
}

/// A buffer of a const struct is only read, and has as many items as the struct says were written.
fn within_const(field: &Variable) -> Variable {
    let mut read = Variable { direction: Some(Direction::In), ..field.clone() };
    read.ty.pointers.fill(Access::Const);
    if let Some(array) = &mut read.array
        && let Some(filled) = array.filled.take()
    {
        array.length = vec![filled];
    }
    read
}

impl<'a> Plan<'a> {
    pub fn new(api: &'a Api, calls: &'a [Call], call: &'a Call) -> Self {
        let function = api.find_function(call.export).expect("run `cargo xtask bindings`");
        let words = Block {
            name: String::new(),
            argument: one(0u8),
            variable: Variable { ty: function.returns.clone(), ..Variable::default() },
            array: Array::default(),
            bytes: vec![0; 8 * call.arguments.len()],
            item_size: 8,
            item: Vec::new(),
        };
        let mut plan = Self { api, calls, call, blocks: vec![words], slots: Vec::new() };
        for (index, (parameter, argument)) in function.parameters.iter().zip(&call.arguments).enumerate() {
            let only = lay_out(api, &parameter.ty.base, parameter.ty.pointers.len()).0.remove(0);
            let slot = Slot { name: parameter.name.clone(), offset: 8 * index, ..only };
            if let Content::Number(bits, size) = argument.content {
                assert!(
                    !parameter.ty.is_pointer() && size == slot.kind.size(),
                    "{}: {}",
                    call.export,
                    parameter.name
                );
                slot.write(&mut plan.blocks[0].bytes, bits);
                plan.slots.push(slot);
            } else {
                plan.point(slot, parameter, argument);
            }
        }
        plan
    }

    /// Adds a pointer's slot, and the block that it points to.
    fn point(&mut self, slot: Slot, variable: &Variable, argument: &Argument) {
        let (name, block) = (slot.name.clone(), self.blocks.len());
        assert_eq!(
            variable.direction == Some(Direction::Out),
            matches!(argument.content, Content::Room),
            "{}: the table and xtask/src/api/roles.rs differ on whether {name} is only written",
            self.call.export
        );
        slot.write(&mut self.blocks[slot.block].bytes, 1);
        self.slots.push(Slot { kind: Kind::Pointer(Some(block)), ..slot });

        let (base, repeats) = argument.item.unwrap_or((&variable.ty.base, 1));
        let (parts, size, _) = match argument.content {
            Content::Handle(_) => (Vec::new(), 0, 0),
            _ => lay_out(self.api, base, variable.ty.pointers.len() - 1),
        };
        let shifted = |by: usize, part: &Slot| Slot { block, offset: by + part.offset, ..part.clone() };
        let item: Vec<Slot> = (0..repeats)
            .flat_map(|index| parts.iter().map(move |part| shifted(index * size, part)))
            .collect();
        let bytes = match &argument.content {
            Content::Items(bytes, given) => {
                assert_eq!(*given, size, "{}: {name}", self.call.export);
                assert!(
                    variable.array.is_some() || bytes.len() == size,
                    "{}: {name} is no array",
                    self.call.export
                );
                bytes.clone()
            }
            Content::Text(text) => [text.as_bytes(), &[0]].concat(),
            _ => Vec::new(),
        };
        let last = bytes.len().checked_div(size).unwrap_or(0).saturating_sub(1);
        self.blocks.push(Block {
            name: name.clone(),
            argument: argument.clone(),
            variable: variable.clone(),
            array: array_at(&name, variable),
            bytes,
            item_size: size * repeats,
            item,
        });
        if let Content::Text(_) = argument.content {
            return;
        }

        for index in if last == 0 { vec![0] } else { vec![0, last] } {
            let place = if variable.array.is_none() { name.clone() } else { format!("{name}[{index}]") };
            for part in &parts {
                let slot = Slot { name: format!("{place}{}", part.name), ..shifted(index * size, part) };
                let field = part.name.trim_start_matches('.');
                let fields = self.api.find_struct(base).map_or(&[][..], |it| &it.fields);
                let element = Variable { array: None, ..variable.clone() };
                let declared = fields.iter().find(|it| it.name == field);
                match (argument.pointers.iter().find(|pointer| pointer.0 == field), declared) {
                    (Some((_, target)), Some(it)) if variable.ty.is_const() => {
                        self.point(slot, &within_const(it), target);
                    }
                    (Some((_, target)), _) => self.point(slot, declared.unwrap_or(&element), target),
                    (None, Some(it))
                        if variable.direction == Some(Direction::InOut)
                            && it.direction == Some(Direction::Out) =>
                    {
                        self.point(slot, it, &out());
                    }
                    (None, _) => self.slots.push(slot),
                }
            }
        }
    }

    /// The size with which a struct that can grow was first released. It must be accepted for good.
    pub fn first_size(&self, base: &str) -> u64 {
        let first = first_form(self.api.find_struct(base).unwrap()).unwrap();
        lay_out_fields(self.api, base, &first.fields).1 as u64
    }

    /// Frees a handle through the table's call of its `_free` export.
    pub fn free(&self, base: &str, handle: usize) {
        let mut frees = self.calls.iter().filter(|call| call.export.ends_with("_free"));
        let call =
            frees.find(|call| self.api.find_function(call.export).unwrap().parameters[0].ty.base == base);
        unsafe { (call.unwrap_or_else(|| panic!("no call frees a {base}")).invoke)(&mut || handle as u64) };
    }

    /// Of a pointer and the number behind it, which have one name, this is the number.
    pub fn slot(&self, name: &str) -> usize {
        let found = self.slots.iter().rposition(|slot| slot.name == name);
        found.unwrap_or_else(|| panic!("{} has no {name}", self.call.export))
    }

    pub fn good(&self, slot: usize) -> u64 {
        self.slots[slot].read(&self.blocks[self.slots[slot].block].bytes).unwrap()
    }

    /// The slot that gives the size of a block which starts with `struct_size`.
    pub fn size_slot(&self, block: &Block) -> Option<usize> {
        block.item.first().filter(|first| first.name == ".struct_size")?;
        Some(self.slot(&if block.is_input() {
            format!("{}.struct_size", block.name)
        } else {
            "struct_size".into()
        }))
    }

    /// The slots that the caller sets.
    pub fn inputs(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate().filter(|(_, slot)| self.blocks[slot.block].is_input())
    }
}
