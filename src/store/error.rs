use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::text::printable;
use crate::text::ron::ParseError;

/// What went wrong with a file.
#[derive(Debug)]
pub struct StoreError {
    path: PathBuf,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Reading(io::Error),
    Writing(io::Error),
    Content(ParseError),
}

impl StoreError {
    pub(super) fn reading(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::Reading(error) }
    }

    pub(super) fn writing(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::Writing(error) }
    }

    pub(super) fn content(path: &Path, error: ParseError) -> Self {
        Self { path: path.to_owned(), cause: Cause::Content(error) }
    }

    /// Whether the file could be read but makes no sense. One from a newer version is not damaged.
    pub(super) fn is_damage(&self) -> bool {
        matches!(&self.cause, Cause::Content(error) if !error.is_from_newer_version())
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = printable(&self.path.to_string_lossy());
        match &self.cause {
            Cause::Reading(error) => write!(f, "cannot read {path}: {error}"),
            Cause::Writing(error) => {
                write!(f, "cannot save {path}: {}", printable(&error.to_string()))
            }
            Cause::Content(error) => write!(f, "{path}: {error}"),
        }
    }
}

impl std::error::Error for StoreError {}
