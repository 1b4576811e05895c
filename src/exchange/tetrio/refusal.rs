//! The error for a file that cannot be imported.

use std::fmt::Display;

use crate::text::ParseError;

pub fn refusal(cause: impl Display) -> ParseError {
    ParseError::new(None, format_args!("{cause}"))
}
