//! The C SDK: the header, `api.json`, `bolide.cdef`, the schema of levels, the libraries, a CMake package and pkg-config files.

use super::platform::Platform;
use super::tree::Tree;
use crate::bindings::HEADER;
use crate::shell::read;
use anyhow::{Context, Result};
use object::macho::{CPU_TYPE_ARM64, FAT_MAGIC};
use regex::Regex;
use std::fs;
use std::path::{Path, PathBuf};

/// The files that describe the API: where each is in the SDK, and in the checkout.
pub const INTERFACE: [(&str, &str); 2] =
    [("include/bolide.h", HEADER), ("share/bolide/api.json", "bindings/api.json")];

/// What one of Rust's targets gave.
pub struct Built {
    pub triple: &'static str,
    pub folder: PathBuf,
    pub shared: bool,
}

pub fn write(platform: Platform, builds: &[Built], version: &str) -> Result<()> {
    let mut tree = Tree::default();
    let first = &builds[0];
    let msvc = first.triple.ends_with("-msvc");
    let archive = if msvc { "bolide.lib" } else { "libbolide.a" };
    let mut libraries = vec![format!("lib/{archive}")];
    if let Some(shared) = platform.shared_library().filter(|_| first.shared) {
        libraries.push(shared.strip_prefix(platform.sdk())?.to_string_lossy().replace('\\', "/"));
    }
    if platform.is_windows() && first.shared {
        libraries.push(if msvc { "lib/bolide.dll.lib" } else { "lib/libbolide.dll.a" }.into());
    }
    for path in libraries {
        let name = Path::new(&path).file_name().context("a library has no name")?;
        match builds {
            [only] => tree.add_file(&path, only.folder.join(name))?,
            _ => {
                let slice = |built: &Built| Ok((built.triple, fs::read(built.folder.join(name))?));
                tree.add(&path, universal(&builds.iter().map(slice).collect::<Result<Vec<_>>>()?)?);
            }
        }
    }

    for (path, source) in INTERFACE {
        tree.add_file(path, source)?;
    }
    tree.add("share/bolide/bolide.cdef", declarations(&read(HEADER)?));
    tree.add_file("share/bolide/level.xsd", super::LEVEL_SCHEMA)?;
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        tree.add_file(&format!("share/doc/bolide/{name}"), name)?;
    }
    for name in ["bolide-config.cmake", "bolide-config-version.cmake", "bolide-targets.cmake"] {
        let text = read(format!("cmake/{name}"))?.replace("@VERSION@", version);
        tree.add(&format!("lib/cmake/bolide/{name}"), text);
    }
    // `--static` cannot stop a linker from preferring the shared library, so the static one has its own file.
    let system = platform.system_libraries();
    let statically = format!("${{libdir}}/{archive} {system}");
    let shared = if msvc { "${libdir}/bolide.dll.lib" } else { "-L${libdir} -lbolide" };
    let usual = if first.shared { format!("{shared}\nLibs.private: {system}") } else { statically.clone() };
    tree.add("lib/pkgconfig/bolide.pc", pkg_config(version, &usual));
    tree.add("lib/pkgconfig/bolide-static.pc", pkg_config(version, &statically));
    tree.write(&platform.sdk())
}

/// The header for readers of C that have no preprocessor, such as LuaJIT's and cffi's.
fn declarations(header: &str) -> String {
    // Those for C++, and the statuses' second form.
    let branches = Regex::new(r"(?ms)^#(ifdef __cplusplus|else)$.*?^#endif").expect("the pattern is valid");
    let constant = Regex::new(r"(?m)^#define (\w+) (\d+)$").expect("the pattern is valid");
    let header = branches.replace_all(header, "");
    let header = constant.replace_all(&header, "static const uint32_t $1 = $2;");
    header.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect()
}

fn pkg_config(version: &str, libraries: &str) -> String {
    format!(
        "prefix=${{pcfiledir}}/../..\nlibdir=${{prefix}}/lib\nincludedir=${{prefix}}/include\n\n\
         Name: Bolide\nDescription: Curves, asteroids and trajectories for game engines\n\
         Version: {version}\nCflags: -I${{includedir}}\nLibs: {libraries}\n"
    )
}

/// Joins a file for each of Apple's CPUs into one, as `lipo` does on a Mac.
pub fn universal(slices: &[(&str, Vec<u8>)]) -> Result<Vec<u8>> {
    const ALIGNMENT_BITS: u32 = 14;
    let mut header = vec![FAT_MAGIC, slices.len() as u32];
    let mut file = vec![0; 8 + 20 * slices.len()];
    for (triple, slice) in slices {
        use object::macho::{CPU_SUBTYPE_ARM64_ALL, CPU_SUBTYPE_X86_64_ALL, CPU_TYPE_X86_64};
        file.resize(file.len().next_multiple_of(1 << ALIGNMENT_BITS), 0);
        header.extend(match triple.starts_with("aarch64") {
            true => [CPU_TYPE_ARM64, CPU_SUBTYPE_ARM64_ALL],
            false => [CPU_TYPE_X86_64, CPU_SUBTYPE_X86_64_ALL],
        });
        header.extend([file.len().try_into()?, slice.len().try_into()?, ALIGNMENT_BITS]);
        file.extend(slice);
    }
    let header: Vec<u8> = header.into_iter().flat_map(u32::to_be_bytes).collect();
    file[..header.len()].copy_from_slice(&header);
    Ok(file)
}
