//! The C header. cbindgen orders by kind, so it writes one subject at a time, and the parts are joined.

use super::{WHOLE_VERSION, version_parts};
use crate::api::{Api, STATUS, Subject};
use crate::shell::root;
use anyhow::{Result, anyhow, ensure};
use cbindgen::Bindings;
use std::collections::BTreeSet;

const OPENING: &str = include_str!("opening.h");
const CLOSING: &str = "\n#ifdef __cplusplus\n} // extern \"C\"\n#endif\n\n#endif // BOLIDE_H\n";

pub fn generate(api: &Api) -> Result<String> {
    let width = api.subjects.iter().map(|it| it.name.len()).max().unwrap_or(0);
    let contents = api.subjects.iter().map(|it| format!(" *   {:width$}  {}", it.name, it.title));
    let mut text = OPENING.replace("@CONTENTS@", &contents.collect::<Vec<_>>().join("\n"));
    text.extend(version_parts(api).map(|(name, value)| format!("#define {name} {value}\n")));
    text += "// This header's version, in the form that `bolide_version` returns.\n";
    text += &format!("#define BOLIDE_VERSION {WHOLE_VERSION}\n");

    let mut writer = Writer::new(api)?;
    for Subject { name, title, doc } in &api.subjects {
        let rule = "-".repeat(107);
        text += &format!("\n// {rule}\n// == {name}: {title}\n// {rule}\n");
        text.extend(doc.lines().map(|line| format!("// {line}\n")));
        text += &subject(api, name, &mut writer)?;
    }
    let left = writer.unwritten();
    ensure!(left.is_empty(), "cbindgen finds what the description lacks: {left:?}");
    Ok(text + CLOSING)
}

fn subject(api: &Api, name: &str, writer: &mut Writer) -> Result<String> {
    let constants = api.constants.iter().filter(|it| it.item.subject == name);
    let (statuses, constants): (Vec<_>, Vec<_>) = constants.partition(|it| it.base == STATUS);
    let mut text = String::new();
    if !statuses.is_empty() {
        text += &writer.write([STATUS])?;
        let members: String =
            statuses.iter().map(|it| format!("    {} = {},\n", it.item.name, it.value)).collect();
        let macros = writer.write(statuses.iter().map(|it| &*it.item.name))?;
        text += &format!(
            "\n#if !defined(__clang__) || defined(__cplusplus)\n{macros}\n#else\n\
             // The same values. Tools that read C with clang, such as Rust's bindgen, get their type from this form.\n\
             __extension__ enum : {STATUS} {{\n{members}}};\n#endif\n"
        );
    }
    // A type of a later subject is written here if this one needs it.
    let mut types: Vec<&str> = api
        .types()
        .filter(|it| it.subject == name)
        .chain(api.types_used_by(name))
        .map(|it| &*it.name)
        .collect();
    let mut index = 0;
    while let Some(next) = types.get(index) {
        let fields = api.find_struct(next).map_or(&[][..], |it| &it.fields);
        types.extend(fields.iter().filter_map(|it| Some(&*api.find_struct(&it.ty.base)?.item.name)));
        index += 1;
    }
    let functions = api.functions.iter().filter(|it| it.item.subject == name).map(|it| &*it.item.name);
    Ok(text + &writer.write(constants.iter().map(|it| &*it.item.name).chain(types).chain(functions))?)
}

/// Writes each of cbindgen's declarations once.
struct Writer {
    bindings: Bindings,
    written: BTreeSet<String>,
}

impl Writer {
    fn new(api: &Api) -> Result<Self> {
        let mut config =
            cbindgen::Config::from_file(root().join("cbindgen.toml")).map_err(|error| anyhow!(error))?;
        config.export.include = api.types().map(|it| it.name.clone()).collect();
        let builder = cbindgen::Builder::new().with_config(config).with_src(root().join("src/ffi/mod.rs"));
        Ok(Self { bindings: builder.generate()?, written: BTreeSet::new() })
    }

    fn unwritten(&self) -> BTreeSet<String> {
        let Bindings { constants, items, functions, .. } = &self.bindings;
        let paths = constants.iter().map(|it| &it.path).chain(items.iter().map(|it| it.deref().path()));
        paths.chain(functions.iter().map(|it| &it.path)).map(|path| path.name().into()).collect()
    }

    fn write<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Result<String> {
        let names: BTreeSet<String> = names.into_iter().map(String::from).collect();
        let (names, known) = (&names - &self.written, self.unwritten());
        ensure!(names.is_subset(&known), "cbindgen has skipped {:?}", &names - &known);

        let all = &mut self.bindings;
        let constants = all.constants.extract_if(.., |it| !names.contains(it.path.name())).collect();
        let items = all.items.extract_if(.., |it| !names.contains(it.deref().path().name())).collect();
        let functions = all.functions.extract_if(.., |it| !names.contains(it.path.name())).collect();
        let mut text = Vec::new();
        all.write(&mut text);
        (all.constants, all.items, all.functions) = (constants, items, functions);
        self.written.extend(names);
        Ok(format!("\n{}\n", String::from_utf8(text)?.trim()))
    }
}
