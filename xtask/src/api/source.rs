//! Reads the declarations in `src/ffi`, following its `mod` lines.

use super::{Access, Alias, Api, Constant, Function, Item, Struct, Subject, Type, Variable};
use crate::cargo::version;
use crate::shell::{read, root};
use anyhow::{Context, Result, bail};
use syn::{Attribute, Expr, ExprLit, Lit, Visibility};

pub fn describe() -> Result<Api> {
    let mut api = Api { version: version()?, ..Api::default() };
    add_module(&mut api, "")?;
    let mut ordered = Vec::new();
    for subject in &api.subjects {
        place(&api, subject, &mut Vec::new(), &mut ordered);
    }
    api.subjects = ordered;
    Ok(api)
}

/// Puts a subject after those whose types it uses, as far as they don't use each other's.
fn place<'a>(api: &'a Api, subject: &'a Subject, waiting: &mut Vec<&'a str>, ordered: &mut Vec<Subject>) {
    if waiting.contains(&&*subject.name) || ordered.iter().any(|it| it.name == subject.name) {
        return;
    }
    waiting.push(&subject.name);
    for other in &api.subjects {
        if api.types_used_by(&subject.name).any(|used| used.subject == other.name) {
            place(api, other, waiting, ordered);
        }
    }
    ordered.push(subject.clone());
}

/// `name` is the module's path below `src/ffi`, such as `field/stream`.
fn add_module(api: &mut Api, name: &str) -> Result<()> {
    let plain = root().join(format!("src/ffi/{name}.rs"));
    let path = if plain.exists() { plain } else { root().join(format!("src/ffi/{name}/mod.rs")) };
    let context = || format!("in {}", path.display());
    let file = syn::parse_file(&read(&path)?).with_context(context)?;
    add_file(api, name, &file).with_context(context)?;
    for item in &file.items {
        if let syn::Item::Mod(module) = item
            && module.content.is_none()
            && !has(&module.attrs, "cfg")
        {
            add_module(api, format!("{name}/{}", module.ident).trim_start_matches('/'))?;
        }
    }
    Ok(())
}

/// A file that has types or functions is a subject. The constants of any other join the subject before it.
pub(super) fn add_file(api: &mut Api, name: &str, file: &syn::File) -> Result<()> {
    let items: Vec<&syn::Item> = file.items.iter().filter(|item| is_exported(item)).collect();
    if items.iter().any(|item| !matches!(item, syn::Item::Const(_))) {
        let about = doc(&file.attrs).replace('\n', " ") + " ";
        let (title, _) = about.split_once(". ").context("a `//!` sentence must give the subject's title")?;
        let doc = doc(&file.attrs).split_once("\n\n").map_or("", |(_, rest)| rest).into();
        api.subjects.push(Subject { name: name.into(), title: title.into(), doc });
    }
    let subject = api.subjects.last().map(|it| it.name.clone()).unwrap_or_default();
    let item = |name: &syn::Ident, attributes: &[Attribute]| Item {
        name: name.to_string(),
        subject: subject.clone(),
        doc: doc(attributes),
    };
    for declared in items {
        match declared {
            syn::Item::Const(it) => api.constants.push(Constant {
                item: item(&it.ident, &it.attrs),
                base: c_type(&it.ty)?.base,
                value: number(&it.expr).with_context(|| format!("{} must be a plain number", it.ident))?,
            }),
            syn::Item::Type(it) => {
                api.aliases.push(Alias { item: item(&it.ident, &it.attrs), base: c_type(&it.ty)?.base });
            }
            syn::Item::Struct(it) if has(&it.attrs, "repr") => {
                let fields = it.fields.iter().map(|field| {
                    variable(field.ident.as_ref().context("a field has no name")?, &field.ty, &field.attrs)
                });
                api.structs.push(Struct {
                    item: item(&it.ident, &it.attrs),
                    fields: fields.collect::<Result<_>>()?,
                });
            }
            syn::Item::Struct(it) => api.handles.push(item(&it.ident, &it.attrs)),
            syn::Item::Fn(it) => api.functions.push(function(item(&it.sig.ident, &it.attrs), &it.sig)?),
            _ => {}
        }
    }
    Ok(())
}

fn is_exported(item: &syn::Item) -> bool {
    let visibility = match item {
        syn::Item::Const(it) => &it.vis,
        syn::Item::Type(it) => &it.vis,
        syn::Item::Struct(it) => &it.vis,
        syn::Item::Fn(it) if it.sig.abi.is_some() => &it.vis,
        _ => return false,
    };
    matches!(visibility, Visibility::Public(_))
}

fn function(item: Item, signature: &syn::Signature) -> Result<Function> {
    let parameters = signature.inputs.iter().map(|input| {
        if let syn::FnArg::Typed(typed) = input
            && let syn::Pat::Ident(name) = &*typed.pat
        {
            return variable(&name.ident, &typed.ty, &[]);
        }
        bail!("a parameter of {} has no plain name", item.name)
    });
    let returns = match &signature.output {
        syn::ReturnType::Default => Type { base: "void".into(), pointers: Vec::new() },
        syn::ReturnType::Type(_, ty) => c_type(ty)?,
    };
    Ok(Function { parameters: parameters.collect::<Result<_>>()?, returns, item })
}

fn variable(name: &syn::Ident, ty: &syn::Type, attributes: &[Attribute]) -> Result<Variable> {
    let ty = c_type(ty).with_context(|| format!("the type of {name}"))?;
    Ok(Variable { name: name.to_string(), ty, doc: doc(attributes), ..Variable::default() })
}

fn c_type(ty: &syn::Type) -> Result<Type> {
    match ty {
        syn::Type::Ptr(pointer) => {
            let mut ty = c_type(&pointer.elem)?;
            ty.pointers.push(if pointer.mutability.is_some() { Access::Mut } else { Access::Const });
            Ok(ty)
        }
        syn::Type::Path(path) => {
            let name = path.path.segments.last().context("a type has no name")?.ident.to_string();
            let base = match &*name {
                "u8" | "u16" | "u32" | "u64" => format!("uint{}_t", &name[1..]),
                "i8" | "i16" | "i32" | "i64" => format!("int{}_t", &name[1..]),
                "f32" => "float".into(),
                "f64" => "double".into(),
                "c_char" => "char".into(),
                "c_void" => "void".into(),
                _ if name.starts_with("Bolide") => name,
                _ => bail!("the ABI has no {name}: use a fixed-width integer, a float or a Bolide type"),
            };
            Ok(Type { base, pointers: Vec::new() })
        }
        _ => bail!("the ABI has only numbers, structs and pointers"),
    }
}

fn number(value: &Expr) -> Option<serde_json::Number> {
    match value {
        Expr::Lit(ExprLit { lit: Lit::Int(it), .. }) => it.base10_digits().parse().ok(),
        Expr::Lit(ExprLit { lit: Lit::Float(it), .. }) => {
            serde_json::Number::from_f64(it.base10_parse().ok()?)
        }
        Expr::Unary(it) if matches!(it.op, syn::UnOp::Neg(_)) => {
            format!("-{}", number(&it.expr)?).parse().ok()
        }
        _ => None,
    }
}

fn has(attributes: &[Attribute], name: &str) -> bool {
    attributes.iter().any(|attribute| attribute.path().is_ident(name))
}

fn doc(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|attribute| attribute.path().is_ident("doc"));
    let lines = docs.filter_map(|attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value().trim().to_string()),
        _ => None,
    });
    lines.collect::<Vec<_>>().join("\n")
}
