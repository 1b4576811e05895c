//! A document as a tree of values. Each is a slice of the text, so it knows its own line.

use std::borrow::Cow;

/// A word, a number, a quoted text, or brackets with an optional name before them.
#[derive(Debug)]
pub struct Value<'a> {
    pub source: &'a str,
    /// What stands between its brackets.
    pub items: Box<[Item<'a>]>,
}

#[derive(Debug)]
pub struct Item<'a> {
    /// A field's name, or a key in a map.
    pub key: Option<Value<'a>>,
    pub value: Value<'a>,
}

pub(super) fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.')
}

impl<'a> Value<'a> {
    /// Its closing bracket, if it has brackets.
    pub(super) fn bracket(&self) -> Option<char> {
        self.source.chars().next_back().filter(|c| matches!(c, ')' | ']' | '}'))
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.source.ends_with(['"', '#'])
    }

    /// The value if it is one bare word or number.
    pub(super) fn word(&self) -> Option<&'a str> {
        (self.bracket().is_none() && !self.is_quoted()).then_some(self.source)
    }

    /// The word that it begins with, in quotes or not: the name of a field or a choice.
    pub fn name(&self) -> &'a str {
        if self.is_quoted() {
            return self.source.trim_matches('"');
        }
        let name = self.source.strip_prefix("r#").unwrap_or(self.source);
        &name[..name.find(|c| !is_word_character(c)).unwrap_or(name.len())]
    }

    /// The text between its quotes. `None` if it has none, or if an escape in it is wrong.
    pub(super) fn text(&self) -> Option<Cow<'a, str>> {
        match self.source.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(plain) if !plain.contains('\\') => Some(plain.into()),
            _ => ron::from_str::<String>(self.source).ok().map(Cow::from),
        }
    }

    /// Whether it is parentheses that hold fields, or nothing.
    pub fn has_fields(&self) -> bool {
        self.bracket() == Some(')') && self.items.first().is_none_or(|item| item.key.is_some())
    }

    pub fn is_list(&self) -> bool {
        self.bracket() == Some(']')
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.items.iter().find(|item| item.is_named(name)).map(|item| &item.value)
    }

    /// Where its opening bracket ends, in bytes from its start.
    pub(in crate::text) fn inside(&self) -> usize {
        let after_name = self.source.trim_start_matches(|c| is_word_character(c) || c == '#');
        self.source.len() - super::syntax::after_space(after_name).len() + 1
    }
}

impl Item<'_> {
    pub fn is_named(&self, name: &str) -> bool {
        self.key.as_ref().is_some_and(|key| key.name().eq_ignore_ascii_case(name))
    }
}

/// Where `part`, a slice of `text`, begins in it.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
