use std::fmt::Display;

use super::tokens::Token;
use crate::text::{line_at, offset_in};

const MAX_EXCERPT_CHARS: usize = 40;

/// Why a document cannot be read, in a player's words, and where the mistake was made.
#[derive(Debug)]
pub struct Mistake {
    /// In bytes from the start of the document.
    pub offset: usize,
    pub line: usize,
    pub cause: String,
    /// Whether it is a field or a choice that this release does not know.
    pub is_unknown_name: bool,
}

impl Mistake {
    pub fn new(document: &str, offset: usize, cause: impl Display) -> Self {
        let line = line_at(document, offset);
        Self { offset, line, cause: cause.to_string(), is_unknown_name: false }
    }

    pub fn at(document: &str, token: &Token, cause: impl Display) -> Self {
        Self::new(document, offset_in(document, token.text), cause)
    }
}

/// The beginning of the first line of `text`, to quote in a message.
pub fn excerpt(text: &str) -> String {
    text.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(MAX_EXCERPT_CHARS).collect()
}
