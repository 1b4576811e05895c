use std::fmt::{self, Display};

use super::printable;

const MAX_CAUSE_CHARS: usize = 600;

/// What is wrong with a document, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: Option<usize>,
    cause: String,
    is_from_newer_version: bool,
}

impl ParseError {
    pub(crate) fn new(line: Option<usize>, cause: impl Display) -> Self {
        let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARS).collect();
        Self { line, cause: printable(&cause), is_from_newer_version: false }
    }

    pub(super) fn of_newer_version(line: usize, version: u64) -> Self {
        let cause =
            format_args!("a newer Wallkick wrote this (format {version}); upgrade to open it");
        Self { is_from_newer_version: true, ..Self::new(Some(line), cause) }
    }

    /// The same error on another line, for a part of a document that was parsed alone.
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Whether a later release wrote the document, which is then not damaged.
    pub fn is_from_newer_version(&self) -> bool {
        self.is_from_newer_version
    }
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ParseError {}
