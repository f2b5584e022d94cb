//! What each platform's loader and linker need of the libraries.

use crate::abi::{self, Names};
use crate::package::{platform::Platform, toolchain::GLIBC, tree::Tree};
use anyhow::{Context, Result, ensure};
use object::read::archive::ArchiveFile;
use object::read::elf::{Dyn, ElfFile, FileHeader, ProgramHeader};
use object::read::macho::{FatArch, LoadCommandVariant, MachOFatFile32, MachOFile64};
use object::{Architecture, Endianness, Object, elf, macho};
use sha2::{Digest, Sha256};

/// For each CPU's shared library, stripped. It is there to catch an accident, such as debug information.
const MAX_BYTES: usize = 5_000_000;

/// Part of every Windows 10, and of wine 8. That lacks `bcryptprimitives.dll`, which `HashMap`'s default hasher needs.
const WINDOWS_DLLS: [&str; 7] = [
    "kernel32.dll",
    "ntdll.dll",
    "msvcrt.dll",
    "advapi32.dll",
    "userenv.dll",
    "ws2_32.dll",
    "api-ms-win-core-synch-l1-2-0.dll",
];

/// Returns what it found.
pub fn check(platform: Platform, sdk: &Tree) -> Result<String> {
    let functions = abi::header_functions()?;
    let cpus = cpus(platform);
    let slices = |path: &std::path::Path| -> Result<Vec<&[u8]>> {
        let file = &sdk.0[&path.strip_prefix(platform.sdk())?.to_string_lossy().replace('\\', "/")];
        slices(file, platform).with_context(|| path.display().to_string())
    };
    let mut found = Vec::new();
    for (archive, &cpu) in slices(&platform.static_library())?.into_iter().zip(cpus) {
        check_archive(archive, cpu, &functions)?;
        found.push(format!("static {cpu:?}"));
    }
    let Some(shared) = platform.shared_library().filter(|shared| shared.exists()) else {
        return Ok(found.join("; "));
    };
    for (library, &cpu) in slices(&shared)?.into_iter().zip(cpus) {
        let exports = abi::exports_of(library)?;
        let strays: Vec<_> = exports.symmetric_difference(&functions).collect();
        ensure!(strays.is_empty(), "the exports and the header differ in {strays:?}");
        let name = shared.file_name().unwrap_or_default().to_string_lossy();
        let loading = check_loading(library, platform, cpu, &name)?;
        let size = library.len();
        ensure!(size <= MAX_BYTES, "the shared library has {size} bytes; the limit is {MAX_BYTES}");
        found.push(format!("shared {cpu:?}, {size} bytes, {} exports, {loading}", exports.len()));
    }
    Ok(found.join("; "))
}

pub fn cpus(platform: Platform) -> &'static [Architecture] {
    match platform {
        Platform::WindowsX64 | Platform::LinuxX64 | Platform::AndroidX64 => &[Architecture::X86_64],
        Platform::LinuxArm64 | Platform::Ios | Platform::AndroidArm64 | Platform::WindowsArm64 => {
            &[Architecture::Aarch64]
        }
        Platform::AndroidArm => &[Architecture::Arm],
        Platform::MacOs | Platform::IosSimulator => &[Architecture::X86_64, Architecture::Aarch64],
        Platform::WebGl => &[Architecture::Wasm32],
    }
}

/// A library's part for each of the platform's CPUs.
pub fn slices(file: &[u8], platform: Platform) -> Result<Vec<&[u8]>> {
    let slices = match MachOFatFile32::parse(file) {
        Ok(universal) => universal.arches().iter().map(|arch| arch.data(file)).collect::<Result<_, _>>()?,
        Err(_) => vec![file],
    };
    ensure!(slices.len() == cpus(platform).len(), "it must have {:?}", cpus(platform));
    Ok(slices)
}

/// `name` is the shared library's file name.
pub fn check_loading(library: &[u8], platform: Platform, cpu: Architecture, name: &str) -> Result<String> {
    ensure!(object::File::parse(library)?.architecture() == cpu, "the shared library is not for {cpu:?}");
    match platform {
        _ if platform.is_windows() => check_dll(library),
        Platform::MacOs => check_dylib(library, cpu, name),
        Platform::AndroidArm => check_elf::<elf::FileHeader32<Endianness>>(library, platform, name),
        _ => check_elf::<elf::FileHeader64<Endianness>>(library, platform, name),
    }
}

fn check_archive(bytes: &[u8], cpu: Architecture, functions: &Names) -> Result<()> {
    let archive = ArchiveFile::parse(bytes)?;
    let mut missing = functions.clone();
    for symbol in archive.symbols()?.context("the static library has no index")? {
        let symbol = symbol?;
        if missing.remove(String::from_utf8_lossy(symbol.name()).trim_start_matches('_')) {
            let member = archive.member(symbol.offset())?.data(bytes)?;
            let is_wasm = member.starts_with(b"\0asm");
            let found =
                if is_wasm { Architecture::Wasm32 } else { object::File::parse(member)?.architecture() };
            ensure!(found == cpu, "the static library is for {found:?}, not {cpu:?}");
        }
    }
    ensure!(missing.is_empty(), "the static library lacks {missing:?}");
    Ok(())
}

fn check_dll(bytes: &[u8]) -> Result<String> {
    let imports = object::File::parse(bytes)?.imports()?;
    let dlls: Names =
        imports.iter().map(|import| String::from_utf8_lossy(import.library()).to_lowercase()).collect();
    ensure!(
        !dlls.is_empty() && dlls.iter().all(|dll| WINDOWS_DLLS.contains(&&**dll)),
        "the DLL imports {dlls:?}"
    );
    Ok(format!("imports {}", Vec::from_iter(dlls).join(" ")))
}

fn check_elf<Header: FileHeader>(bytes: &[u8], platform: Platform, name: &str) -> Result<String> {
    let file = ElfFile::<Header>::parse(bytes)?;
    let (endian, sections) = (file.endian(), file.elf_section_table());
    let (entries, strings) = sections.dynamic(endian, bytes)?.context("there is no dynamic section")?;
    let strings = sections.strings(endian, bytes, strings)?;
    let soname = entries.iter().find(|entry| entry.tag32(endian) == Some(elf::DT_SONAME));
    let soname = soname.context("there is no SONAME")?.string(endian, strings)?;
    ensure!(soname == name.as_bytes(), "the SONAME is {}", soname.escape_ascii());

    if platform.is_android() {
        let loaded =
            file.elf_program_headers().iter().filter(|segment| segment.p_type(endian) == elf::PT_LOAD);
        let alignment: u64 = loaded.map(|segment| segment.p_align(endian).into()).min().unwrap_or(0);
        ensure!(alignment >= 16384, "a segment is aligned to {alignment} bytes, not to 16 KB pages");
        return Ok(format!("SONAME, {alignment}-byte pages"));
    }
    let numbers = |version: &str| version.split('.').map(str::parse).collect::<Result<Vec<u32>, _>>();
    let (mut libraries, _) = sections.gnu_verneed(endian, bytes)?.context("no symbol has a version")?;
    let mut newest = "0";
    while let Some((_, mut versions)) = libraries.next()? {
        while let Some(version) = versions.next()? {
            if let Some(version) = str::from_utf8(version.name(endian, strings)?)?.strip_prefix("GLIBC_")
                && numbers(version).with_context(|| format!("it needs GLIBC_{version}"))? > numbers(newest)?
            {
                newest = version;
            }
        }
    }
    ensure!(numbers(newest)? <= numbers(GLIBC)?, "it needs glibc {newest}, which is newer than {GLIBC}");
    Ok(format!("SONAME, glibc {newest}"))
}

fn check_dylib(bytes: &[u8], cpu: Architecture, file_name: &str) -> Result<String> {
    let file = MachOFile64::<Endianness>::parse(bytes)?;
    let (endian, mut commands) = (file.endian(), file.macho_load_commands()?);
    let (mut name, mut signature) = (&b""[..], None);
    while let Some(command) = commands.next()? {
        match command.variant()? {
            LoadCommandVariant::IdDylib(id) => name = command.string(endian, id.dylib.name)?,
            LoadCommandVariant::LinkeditData(data) if command.cmd() == macho::LC_CODE_SIGNATURE => {
                signature = Some(data.dataoff.get(endian) as usize);
            }
            _ => {}
        }
    }
    ensure!(name == format!("@rpath/{file_name}").as_bytes(), "the install name is {}", name.escape_ascii());
    if cpu != Architecture::Aarch64 {
        return Ok("@rpath".into());
    }
    let start = signature.context("the arm64 slice is not signed")?;
    ensure!(signature_holds(bytes, start) == Some(true), "the arm64 slice does not match its signature");
    Ok("@rpath, signed".into())
}

/// Whether the code directory, the signature's first blob, has the SHA-256 of every page before the signature.
fn signature_holds(bytes: &[u8], start: usize) -> Option<bool> {
    let word = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let directory = start + word(start + 16)?;
    let (hashes, page_size) = (directory + word(directory + 16)?, 1 << bytes.get(directory + 39)?);
    let expected: Vec<u8> = bytes[..start].chunks(page_size).flat_map(Sha256::digest).collect();
    Some(word(directory)? == 0xfade_0c02 && bytes.get(hashes..)?.starts_with(&expected))
}
