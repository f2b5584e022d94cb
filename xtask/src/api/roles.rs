//! What the ABI's naming rules say about each pointer: its direction, and which count belongs to it.

use super::{Access, Api, Array, Direction, Struct, Variable};
use anyhow::{Result, ensure};

/// Pointers to plain values whose old content matters to the call. No name shows that.
const READ_AND_WRITTEN: &[(&str, &str)] = &[
    ("bolide_physics_set_wells", "physics"),
    ("bolide_field_dots", "rocks_per_dot"),
    ("bolide_field_dots_3d", "rocks_per_dot"),
    ("bolide_field_pan_dots", "rocks_per_dot"),
    ("bolide_field_dress_poses", "poses"),
    ("bolide_leg_hit", "leg"),
    ("bolide_leg_hit", "next"),
];

pub fn assign(api: &mut Api) -> Result<()> {
    let known = api.clone();
    for Struct { item, fields } in &mut api.structs {
        for index in 0..fields.len() {
            if let Some(access) = fields[index].ty.pointers.last() {
                fields[index].direction =
                    Some(if *access == Access::Const { Direction::In } else { Direction::Out });
            }
            if may_be_array(&known, &fields[index]) {
                fields[index].array = counted(fields, index).or_else(|| mesh_buffer(fields, index));
            }
        }
        check_capacities(&item.name, fields)?;
    }
    let known = api.clone();
    for function in &mut api.functions {
        let parameters = &mut function.parameters;
        for index in 0..parameters.len() {
            parameters[index].direction = Some(direction(&known, &function.item.name, parameters, index));
            if may_be_array(&known, &parameters[index]) {
                parameters[index].array =
                    counted(parameters, index).or_else(|| one_for_each(&known, parameters, index));
            }
        }
        check_capacities(&function.item.name, parameters)?;
    }
    Ok(())
}

fn direction(api: &Api, function: &str, all: &[Variable], index: usize) -> Direction {
    let Variable { name, ty, .. } = &all[index];
    let is_filled = all.get(index + 1).is_some_and(|next| next.name == "struct_size");
    let lends_buffers =
        api.find_struct(&ty.base).is_some_and(|it| it.fields.iter().any(|it| it.ty.is_pointer()));
    match ty.pointers[..] {
        [] | [.., Access::Const] => Direction::In,
        [_] if api.is_handle(&ty.base) || (lends_buffers && !is_filled) => Direction::InOut,
        _ if READ_AND_WRITTEN.contains(&(function, name)) => Direction::InOut,
        _ => Direction::Out,
    }
}

/// A handle, a text and a struct that can grow always come alone.
fn may_be_array(api: &Api, Variable { ty, .. }: &Variable) -> bool {
    let is_text = ty.base == "char" && ty.is_const();
    let is_single =
        is_text || api.is_handle(&ty.base) || api.find_struct(&ty.base).is_some_and(Struct::can_grow);
    ty.pointers.len() > usize::from(is_single)
}

/// Whether it is named `word` or `something_word`.
fn is_named(variable: &Variable, word: &str) -> bool {
    variable.ty.base == "uint32_t" && variable.name.rsplit('_').next() == Some(word)
}

/// An array that is followed by its count, its size, its capacity or the like.
fn counted(all: &[Variable], index: usize) -> Option<Array> {
    let next = all.get(index + 1).filter(|next| !next.ty.is_pointer() && next.ty.base == "uint32_t")?;
    let array = Array { length: vec![next.name.clone()], ..Array::default() };
    let filled = all.get(index + 2).filter(|it| is_named(it, "count") && !all[index].ty.is_const());
    if is_named(next, "count") || (is_named(next, "size") && next.name != "struct_size") {
        Some(array)
    } else if is_named(next, "each") {
        Some(Array { length: [input_length(&all[..index])?, array.length].concat(), ..array })
    } else {
        let partial = next.name.starts_with("max_");
        let filled = filled.filter(|_| partial || is_named(next, "capacity"))?;
        Some(Array { filled: Some(filled.name.clone()), partial, ..array })
    }
}

/// That of the last input array.
fn input_length(before: &[Variable]) -> Option<Vec<String>> {
    before.iter().rev().filter(|it| it.ty.is_const()).find_map(|it| Some(it.array.clone()?.length))
}

/// An output whose name is a plural, when that of its type is not. It has an item for each item of the last list
/// of the struct before it, or else of the last input array.
fn one_for_each(api: &Api, all: &[Variable], index: usize) -> Option<Array> {
    let Variable { name, ty, direction, .. } = &all[index];
    let is_plural = |word: &str| word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
    if *direction == Some(Direction::In) || !is_plural(name) || is_plural(&ty.base) {
        return None;
    }
    let before = all[..index].last()?;
    let fields = api.find_struct(&before.ty.base).map_or(&[][..], |it| &it.fields);
    match fields.iter().rev().find_map(|field| field.array.as_ref().filter(|it| it.filled.is_some())) {
        Some(list) => {
            let within = |field: &String| format!("{}.{field}", before.name);
            let (length, filled) =
                (list.length.iter().map(within).collect(), list.filled.as_ref().map(within));
            Some(Array { length, filled, ..Array::default() })
        }
        None => Some(Array { length: input_length(&all[..index])?, ..Array::default() }),
    }
}

/// A `void *` of a mesh has an item for each vertex if it has a stride, and else for each index.
fn mesh_buffer(fields: &[Variable], index: usize) -> Option<Array> {
    let field = |name: String| fields.iter().any(|it| it.name == name).then_some(name);
    let singular = fields[index].name.strip_suffix('s').filter(|_| fields[index].ty.base == "void")?;
    let stride = field(format!("{singular}_stride"));
    let unit = if stride.is_some() { "vertex" } else { "index" };
    let (capacity, filled) = (field(format!("{unit}_capacity"))?, field(format!("{unit}_count")));
    Some(Array { length: vec![capacity], filled, stride, partial: false })
}

fn check_capacities(owner: &str, all: &[Variable]) -> Result<()> {
    for Variable { name, .. } in all.iter().filter(|it| is_named(it, "capacity") && !it.ty.is_pointer()) {
        let is_used = all.iter().filter_map(|it| it.array.as_ref()).any(|array| array.length.contains(name));
        ensure!(is_used, "{owner}: {name} must stand between its buffer and a count");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each parameter's direction and array, in short.
    fn roles(parameters: &str) -> Result<String> {
        let source =
            format!("//! A.\npub struct BolideNew(u8); pub extern \"C\" fn bolide_new({parameters}) {{}}");
        let mut api = Api::default();
        crate::api::source::add_file(&mut api, "new", &syn::parse_file(&source)?)?;
        assign(&mut api)?;
        let describe = |it: &Variable| {
            let Array { length, filled, partial, .. } = it.array.clone().unwrap_or_default();
            let filled = filled.map_or(String::new(), |name| format!(" -> {name}"));
            format!(
                "{:?}[{}{filled}]{}",
                it.direction.unwrap(),
                length.join(" * "),
                if partial { "?" } else { "" }
            )
        };
        let pointers = api.functions[0].parameters.iter().filter(|it| it.ty.is_pointer());
        Ok(pointers.map(describe).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn names_tell_directions_and_counts() {
        for (parameters, wanted) in [
            ("it: *mut BolideNew, count: u32, copy: *mut *mut BolideNew", "InOut[] Out[]"),
            ("all: *const *const BolideNew, count: u32", "In[count]"),
            ("bytes: *const u8, size: u32, radius: *mut f32", "In[size] Out[]"),
            ("bytes: *mut u8, capacity: u32, count: *mut u32", "Out[capacity -> count] Out[]"),
            ("dots: *mut f32, max_dots: u32, count: *mut u32", "Out[max_dots -> count]? Out[]"),
            ("times: *const f32, count: u32, at: *const f32, widths: *mut f32", "In[count] In[] Out[count]"),
            ("a: *const f32, a_count: u32, b: *mut f32, b_each: u32", "In[a_count] Out[a_count * b_each]"),
            ("name: *const c_char, size: u32", "In[]"),
        ] {
            assert_eq!(roles(parameters).unwrap(), wanted, "{parameters}");
        }
    }

    #[test]
    fn what_breaks_the_rules_is_refused() {
        for parameters in ["points: *mut f32, capacity: u32", "flag: bool", "point: &f32"] {
            assert!(roles(parameters).is_err(), "{parameters}");
        }
    }
}
