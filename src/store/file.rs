//! Reading a file within a limit, and replacing one so that a crash leaves the old or the new.

use std::borrow::Cow;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use tempfile::NamedTempFile;

use super::StoreError;
use crate::replay::{MAX_REPLAY_BYTES, Replay};
use crate::text::ParseError;

const MAX_LINKS: usize = 40;

/// Reads a text file of at most `limit` bytes, and gives it to `parse`.
pub fn read<T>(
    path: &Path,
    limit: usize,
    parse: impl FnOnce(&str) -> Result<T, ParseError>,
) -> Result<T, StoreError> {
    let file = File::open(path).map_err(|error| StoreError::reading(path, error))?;
    decode(&read_bytes(&file, path, limit)?)
        .and_then(|text| parse(&text))
        .map_err(|error| StoreError::content(path, error))
}

pub(super) fn read_bytes(file: &File, path: &Path, limit: usize) -> Result<Vec<u8>, StoreError> {
    let mut bytes = Vec::new();
    file.take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| StoreError::reading(path, error))?;
    if bytes.len() > limit {
        let size = if limit >= 1 << 20 {
            format!("{} MiB", limit >> 20)
        } else {
            format!("{} KiB", limit >> 10)
        };
        let cause = format_args!("the file is larger than the limit of {size}");
        return Err(StoreError::content(path, ParseError::new(None, cause)));
    }
    Ok(bytes)
}

/// UTF-8, unless a byte order mark says UTF-16.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
    if is_malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let cause = format_args!("this is not {} text", encoding.name());
        return Err(ParseError::new(line.map(|index| index + 1), cause));
    }
    Ok(text)
}

/// The text of a file that the game appends to, which is always UTF-8.
pub(super) fn text(bytes: &[u8]) -> Result<&str, ParseError> {
    str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        ParseError::new(Some(line), "this is not UTF-8 text")
    })
}

pub fn read_replay(path: &Path) -> Result<Replay, StoreError> {
    read(path, MAX_REPLAY_BYTES, str::parse)
}

/// Whether there is nothing at `path`. A link to a missing file is not absent, so that it is never replaced.
pub(super) fn is_absent(path: &Path) -> bool {
    fs::symlink_metadata(path).is_err_and(|error| {
        matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
    })
}

/// Takes the lock on an open file. False if another window holds it.
///
/// Some file systems, such as NFS without its lock service, have no locks. Saving without one is
/// better than saving nothing, so there the answer is always true.
pub(super) fn try_lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

/// Replaces the file at `path`, or the one that it links to, and keeps its permissions.
pub fn write(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<(), StoreError> {
    replace(&link_target(path), contents.as_ref()).map_err(|error| StoreError::writing(path, error))
}

/// Finds out whether [`write`] would fail, before the work whose result it is to save.
pub fn check_writable(path: &Path) -> Result<(), StoreError> {
    let target = link_target(path);
    let checked = match fs::metadata(&target) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        // Opening a pipe would wait for its reader.
        Ok(old) if !old.is_file() => Ok(()),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::ErrorKind::NotFound.into())
        }
        _ => temporary_beside(&target).map(drop),
    };
    checked.map_err(|error| StoreError::writing(path, error))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."))
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    let open = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".saving-").make_in(folder_of(target), open)
}

fn replace(target: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(target).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must not be renamed over.
        return fs::write(target, bytes);
    }
    let mut temporary = temporary_beside(target)?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.as_file().sync_all()?;
    // On Windows `persist` fails while another window is reading the target, and `rename` does not.
    let mut path = temporary.into_temp_path();
    fs::rename(&path, target)?;
    path.disable_cleanup(true);
    // The file is in place by now, and Windows cannot open a folder to sync it.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Follows links by hand, because `canonicalize` fails on a file that does not exist yet.
fn link_target(path: &Path) -> PathBuf {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(link) = fs::read_link(&target) else { break };
        target = target.parent().unwrap_or(Path::new("")).join(link);
    }
    target
}
