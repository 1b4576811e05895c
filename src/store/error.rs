use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use crate::text::ParseError;
use crate::text::printable;

/// Faults that the game works around, and that the player should still hear of.
pub type Problems = Vec<StoreError>;

/// What went wrong with a file.
#[derive(Debug)]
pub struct StoreError {
    path: PathBuf,
    cause: Cause,
    /// What the game did about it.
    consequence: Option<String>,
}

/// What was being done to the file, and how that failed.
#[derive(Debug)]
enum Cause {
    Reading(io::Error),
    Writing(io::Error),
    Deleting(io::Error),
    Content(ParseError),
}

impl StoreError {
    pub(super) fn reading(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::Reading(error), consequence: None }
    }

    pub(super) fn writing(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::Writing(error), consequence: None }
    }

    pub(super) fn deleting(path: &Path, error: io::Error) -> Self {
        Self { path: path.to_owned(), cause: Cause::Deleting(error), consequence: None }
    }

    pub(super) fn content(path: &Path, error: ParseError) -> Self {
        Self { path: path.to_owned(), cause: Cause::Content(error), consequence: None }
    }

    /// Adds a sentence on what the game did about it.
    pub fn so(self, consequence: impl Into<String>) -> Self {
        Self { consequence: Some(consequence.into()), ..self }
    }

    pub(super) fn is_from_newer_version(&self) -> bool {
        matches!(&self.cause, Cause::Content(error) if error.is_from_newer_version())
    }

    pub(super) fn is_lack_of_space(&self) -> bool {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        matches!(&self.cause, Cause::Writing(error) if matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge))
    }

    /// Whether the file could be read but makes no sense. One from a newer version is not damaged.
    pub(super) fn is_damage(&self) -> bool {
        matches!(&self.cause, Cause::Content(error) if !error.is_from_newer_version())
    }
}

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.display();
        let mut text = match &self.cause {
            Cause::Reading(error) => format!("cannot read {path}: {error}"),
            Cause::Writing(error) => format!("cannot save {path}: {error}"),
            Cause::Deleting(error) => format!("cannot delete {path}: {error}"),
            Cause::Content(error) => format!("{path}: {error}"),
        };
        if let Some(consequence) = &self.consequence {
            let stop = if text.ends_with(['.', '?']) { "" } else { "." };
            text = format!("{text}{stop} {consequence}");
        }
        f.write_str(&printable(&text))
    }
}

impl std::error::Error for StoreError {}
