//! Where in a document the parser stopped. It says the line and the column, but not the field.

use std::ops::Range;

use ron::error::SpannedError;

pub struct Location<'a> {
    text: &'a str,
    /// In bytes.
    pub at: usize,
}

impl<'a> Location<'a> {
    pub fn of(error: &SpannedError, text: &'a str) -> Self {
        let end = error.span.end;
        let line: usize = text.split_inclusive('\n').take(end.line - 1).map(str::len).sum();
        let column = text[line..].char_indices().nth(end.col - 1);
        Self { text, at: column.map_or(text.len(), |(at, _)| line + at) }
    }

    /// The last field that is named before it.
    pub fn field(&self) -> Option<&'a str> {
        let (before, _) = self.text[..self.at].rsplit_once(':')?;
        before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
    }

    /// The first word of that field's value, if the parser got no further than that.
    pub fn word(&self) -> Option<Range<usize>> {
        let value = self.text[self.text[..self.at].rfind(':')? + 1..].trim_start();
        let length = value.find(|c: char| c.is_whitespace() || ",()".contains(c));
        let start = self.text.len() - value.len();
        Some(start..start + length.unwrap_or(value.len())).filter(|word| self.at <= word.end)
    }

    /// The character that the parser could not take.
    pub fn character(&self) -> Option<char> {
        self.text[self.at..].chars().next()
    }
}
