//! The errors for a file that cannot be imported.

use std::fmt::Display;

use serde_json::error::Category;

use crate::text::ParseError;

pub fn refusal(cause: impl Display) -> ParseError {
    ParseError::new(None, format_args!("{cause}"))
}

/// Fails with the first of `causes` that applies.
pub fn refuse_any(causes: &[(bool, &str)]) -> Result<(), ParseError> {
    match causes.iter().find(|(applies, _)| *applies) {
        Some((_, cause)) => Err(refusal(format_args!("games with {cause} cannot be imported"))),
        None => Ok(()),
    }
}

pub fn missing(what: &str) -> ParseError {
    refusal(format_args!("this replay has no {what}"))
}

pub fn json_error(error: serde_json::Error) -> ParseError {
    let cause = match error.classify() {
        Category::Eof => "the file is cut short",
        Category::Data => "this is not a TETR.IO replay or config",
        Category::Syntax | Category::Io => "this is not JSON, so not a TETR.IO replay",
    };
    refusal(format_args!("{cause}: {error}"))
}
