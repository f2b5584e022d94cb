//! Where a level and its pictures come from.

use super::{Level, Limits};
use crate::error::{Error, Result, fail};
use crate::field::density::{Picture, Pixels};
use crate::memory::{headroom_for_files, reserved};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

/// A picture that the caller supplies.
pub enum Source<'a> {
    Png(&'a [u8]),
    Pixels(Pixels<'a>),
}

/// `limit_name` says where the limit comes from. A missing file gives `NotFound`.
///
/// Nothing in the library asks the system for a file's facts: Rust's `struct stat` is not that of Unity's Emscripten.
pub fn read_file(path: &Path, limit: usize, limit_name: &str) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| {
        let kind = if error.kind() == ErrorKind::NotFound { Error::NotFound } else { Error::Io };
        let is_odd = matches!(error.kind(), ErrorKind::IsADirectory | ErrorKind::NotSeekable);
        let cause: &dyn std::fmt::Display = if is_odd { &"it is not a plain file" } else { &error };
        kind.because(format_args!("{}: cannot read it: {cause}", path.display()))
    };
    headroom_for_files(path)?;
    let mut options = File::options();
    // Opening a pipe would wait for ever.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let mut file = options.read(true).open(path).map_err(unreadable)?;
    // Only reading shows that it is a folder.
    let size = file.rewind().and_then(|()| file.read(&mut [0])).and_then(|_| file.seek(SeekFrom::End(0)));
    let size = size.map_err(unreadable)?;
    check_size(size, limit, limit_name)
        .map_err(|error| error.within(format_args!("{}: ", path.display())))?;
    let mut bytes = reserved(size as usize)?;
    headroom_for_files(path)?;
    file.rewind().and_then(|()| file.take(size).read_to_end(&mut bytes)).map_err(unreadable)?;
    Ok(bytes)
}

/// A value that is out of range is the file's fault, not that of the call which reads the file.
pub fn blame_file(error: Error) -> Error {
    if error == Error::Invalid { Error::BadFile } else { error }
}

fn check_size(size: u64, limit: usize, limit_name: &str) -> Result {
    if size > limit as u64 {
        return fail!(Limit, "the file has {size} bytes; {limit_name} is {limit}");
    }
    Ok(())
}

/// A doubled separator, as in a string of C, counts once. Only the first part can be empty.
fn parts(name: &str) -> impl Iterator<Item = &str> {
    let parts = name.split(['/', '\\']).enumerate();
    parts.filter(|&(at, part)| part != "." && (at == 0 || !part.is_empty())).map(|(_, part)| part)
}

/// Levels are written on systems that ignore the case of names. Each part that is missing is looked for in any case.
fn in_any_case(folder: &Path, name: &str) -> Result<PathBuf> {
    headroom_for_files(folder)?;
    let mut path = folder.to_owned();
    for part in parts(name) {
        headroom_for_files(&path)?;
        let names = path.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
        let found = names
            .filter(|found| found.eq_ignore_ascii_case(part))
            .min_by(|a, b| (a != part, a).cmp(&(b != part, b)));
        path.push(found.as_deref().unwrap_or(part.as_ref()));
    }
    headroom_for_files(&path).map(|()| path)
}

/// A picture's name with `/` between its parts, if it stays inside the level's folder on every system.
pub fn inside_folder(name: &str) -> Result<Option<String>> {
    // Windows drops the dots and spaces that end a name, and gives colons a meaning.
    let is_plain = |part: &str| {
        !part.is_empty()
            && !part.ends_with(['.', ' '])
            && !part.contains(|it: char| it == ':' || it.is_control())
    };
    let mut path = String::new();
    path.try_reserve_exact(name.len() + 1)?;
    for part in parts(name) {
        if !is_plain(part) {
            return Ok(None);
        }
        path.push_str(part);
        path.push('/');
    }
    Ok(path.pop().map(|_| path))
}

impl Level {
    pub fn load(path: &str, limits: &Limits) -> Result<Self> {
        let bytes = read_file(path.as_ref(), limits.file_bytes, "options.max_file_bytes");
        let bytes = bytes.map_err(|error| if error == Error::NotFound { Error::Io } else { error })?;
        let folder = Path::new(path).parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(".".as_ref());
        let mut bytes_left = limits.file_bytes;
        Self::parse(path, &bytes, limits, &mut |name, room| {
            let resolve = |path: &Path| {
                path.canonicalize().map_err(|error| {
                    Error::BadFile.because(format_args!("it is missing from the level's folder: {error}"))
                })
            };
            headroom_for_files(folder)?;
            let picture = resolve(&folder.join(name)).or_else(|_| resolve(&in_any_case(folder, name)?))?;
            if !picture.starts_with(resolve(folder)?) {
                return fail!(BadFile, "it is a link that leads out of the level's folder");
            }
            let file = read_file(&picture, bytes_left, "what options.max_file_bytes leaves for pictures")?;
            bytes_left -= file.len();
            Picture::from_png(&file, room)
        })
    }

    pub fn from_memory(
        file: &str,
        bytes: &[u8],
        limits: &Limits,
        pictures: &[(&str, Source)],
    ) -> Result<Self> {
        let fits = |bytes: &[u8]| check_size(bytes.len() as u64, limits.file_bytes, "options.max_file_bytes");
        fits(bytes).map_err(|error| error.within(format_args!("{file}: ")))?;
        Self::parse(file, bytes, limits, &mut |name, room| {
            let found = pictures.iter().find(|picture| parts(picture.0).eq(parts(name)));
            let is_alike = |given: &str| {
                parts(given).count() == parts(name).count()
                    && parts(given).zip(parts(name)).all(|(one, other)| one.eq_ignore_ascii_case(other))
            };
            match found
                .or_else(|| pictures.iter().find(|picture| is_alike(picture.0)))
                .map(|picture| &picture.1)
            {
                Some(Source::Png(bytes)) => fits(bytes).and_then(|()| Picture::from_png(bytes, room)),
                Some(Source::Pixels(pixels)) => Picture::from_pixels(pixels, room),
                None => fail!(BadFile, "it is missing from the pictures that were supplied"),
            }
        })
    }
}
