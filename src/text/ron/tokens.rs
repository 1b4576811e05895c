//! A document cut into words and signs. It is never refused, so it can be used to look at a document
//! that `ron` has refused.

use std::fmt::Display;
use std::ops::Deref;

use super::mistake::Mistake;
use super::reader::deserializer;
use crate::text::{Fnv, offset_in};

/// A token costs far more memory than its text. The largest replay has fewer than this.
const MAX_TOKENS: usize = 2_000_000;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A word before a colon, between parentheses.
    FieldName,
    /// Any other name, or a number.
    Word,
    /// Text in quotes.
    Text,
    /// Text whose closing quote never comes.
    UnclosedText,
    Open,
    Close,
    Comma,
    Colon,
    /// A character that has no place in our files.
    Stray,
}

/// A word, a text or a sign.
pub struct Token<'a> {
    pub kind: Kind,
    /// A slice of the document.
    pub text: &'a str,
    /// The name of the innermost field whose value holds it.
    pub field: Option<&'a str>,
    /// A hash of the fields and brackets that lead to it. Tokens that share it are read as the same
    /// type, as are the items of a list.
    pub path: Fnv,
    /// Of its line, in columns.
    pub indent: u8,
    pub begins_line: bool,
}

/// The tokens of a document, without its comments and attributes.
pub struct Tokens<'a> {
    pub document: &'a str,
    list: Vec<Token<'a>>,
}

impl<'a> Deref for Tokens<'a> {
    type Target = [Token<'a>];

    fn deref(&self) -> &[Token<'a>] {
        &self.list
    }
}

impl<'a> Tokens<'a> {
    pub fn of(document: &'a str) -> Self {
        let mut rest = deserializer(document).map_or(document, |reader| reader.remainder());
        let mut list: Vec<Token> = Vec::new();
        let mut indent = 0;
        while list.len() < MAX_TOKENS {
            let start = skip_space(rest);
            let Some((kind, length)) = first_token(start) else { break };
            let space = &rest[..rest.len() - start.len()];
            let last_line = space.rsplit_once('\n').map(|(_, line)| line);
            if let Some(line) = last_line {
                indent = indent_of(line);
            }
            let begins_line = last_line.is_some() || list.is_empty();
            let text = &start[..length];
            list.push(Token { kind, text, field: None, path: Fnv::EMPTY, indent, begins_line });
            rest = &start[length..];
        }
        trace_fields(&mut list);
        Self { document, list }
    }

    /// Whether the document has more tokens than are kept.
    pub fn is_cut_short(&self) -> bool {
        self.len() == MAX_TOKENS
    }

    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.get(index).map(|token| token.kind)
    }

    pub fn kind_before(&self, index: usize) -> Option<Kind> {
        self.kind(index.checked_sub(1)?)
    }

    /// Where a slice of the document begins.
    pub fn offset_of(&self, slice: &str) -> usize {
        offset_in(self.document, slice)
    }

    /// The token that a reader at `offset` is in, or comes to next.
    pub fn index_at(&self, offset: usize) -> usize {
        let index =
            self.partition_point(|token| self.offset_of(token.text) + token.text.len() <= offset);
        index.min(self.len().saturating_sub(1))
    }

    /// The token that a reader at `offset` is in, or has just read.
    pub fn index_before(&self, offset: usize) -> usize {
        self.partition_point(|token| self.offset_of(token.text) < offset).saturating_sub(1)
    }

    /// Whether the token at `index` is a name with parentheses after it, as in `Rows(40)`.
    pub fn names_parentheses(&self, index: usize) -> bool {
        self[index].kind == Kind::Word
            && self[index].text.starts_with(char::is_alphabetic)
            && self.get(index + 1).is_some_and(|next| next.text == "(")
    }

    /// The whole value that the token at `index` begins or ends, such as `Rows(40)`.
    pub fn value(&self, index: usize) -> &'a str {
        let mut first = index;
        let mut last = index;
        match self[index].kind {
            Kind::Close => first = self.bracket_around(index, (0..index).rev(), Kind::Open),
            Kind::Open => last = self.bracket_around(index, index + 1..self.len(), Kind::Close),
            _ if self.names_parentheses(index) => return self.value(index + 1),
            _ => {}
        }
        if first > 0 && self.names_parentheses(first - 1) {
            first -= 1;
        }
        let end = self.offset_of(self[last].text) + self[last].text.len();
        &self.document[self.offset_of(self[first].text)..end]
    }

    /// The opening bracket of the innermost value that holds the token at `index`.
    pub fn opening_before(&self, index: usize) -> usize {
        self.bracket_around(index, (0..index).rev(), Kind::Open)
    }

    /// The first bracket of `kind` along `way` that has no partner there, or else `index`.
    fn bracket_around(&self, index: usize, way: impl Iterator<Item = usize>, kind: Kind) -> usize {
        let mut depth = 0;
        for other in way {
            if self[other].kind == kind {
                if depth == 0 {
                    return other;
                }
                depth -= 1;
            } else if matches!(self[other].kind, Kind::Open | Kind::Close) {
                depth += 1;
            }
        }
        index
    }

    /// A mistake at the start of `slice`, which is part of the document.
    pub fn mistake(&self, slice: &str, cause: impl Display) -> Mistake {
        Mistake::new(self.document, self.offset_of(slice), cause)
    }
}

/// Gives each token its field and its path, and marks the names of fields.
fn trace_fields(tokens: &mut [Token]) {
    // The indices of the brackets that are open.
    let mut open: Vec<usize> = Vec::new();
    let mut field = None;
    let mut path = Fnv::EMPTY;
    for index in 0..tokens.len() {
        if tokens[index].kind == Kind::Close
            && let Some(opening) = open.pop()
        {
            field = tokens[opening].field;
            path = tokens[opening].path;
        }
        tokens[index].field = field;
        tokens[index].path = path;

        if tokens[index].kind == Kind::Open {
            open.push(index);
        }
        let Some(&opening) = open.last() else { continue };
        match tokens[index].kind {
            // An item begins.
            Kind::Open | Kind::Comma => {
                field = tokens[opening].field;
                path = tokens[opening].path;
                path.feed(b"(");
            }
            Kind::Colon => {
                let name = tokens[index - 1].text;
                field = Some(name);
                path.feed(b":");
                if tokens[opening].text == "(" && tokens[index - 1].kind == Kind::Word {
                    tokens[index - 1].kind = Kind::FieldName;
                    path.feed(name.as_bytes());
                }
            }
            _ => {}
        }
    }
}

fn indent_of(line: &str) -> u8 {
    let spaces = line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
    spaces.fold(0, |columns, byte| columns.saturating_add(if byte == b'\t' { 4 } else { 1 }))
}

/// `text` from its first character that is neither white space nor part of a whole comment.
fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_space);
        if text.starts_with("//") {
            text = &text[text.find('\n').unwrap_or(text.len())..];
        } else if let Some(length) = block_comment_length(text) {
            text = &text[length..];
        } else {
            return text;
        }
    }
}

/// White space as RON defines it, which leaves out the no-break space.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

/// `None` unless `text` begins with a `/* */` comment that ends. Such comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut depth = 1;
    while depth > 0 {
        if let Some(after) = rest.strip_prefix(b"/*") {
            depth += 1;
            rest = after;
        } else if let Some(after) = rest.strip_prefix(b"*/") {
            depth -= 1;
            rest = after;
        } else {
            rest = rest.get(1..)?;
        }
    }
    Some(text.len() - rest.len())
}

/// The kind and the length of the token that `text` begins with.
fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let is_raw_text = first == 'r' && text[1..].trim_start_matches('#').starts_with('"');
    if first == '"' || is_raw_text {
        return Some(match text_length(text) {
            Some(length) => (Kind::Text, length),
            None => (Kind::UnclosedText, text.len()),
        });
    }
    Some(match first {
        '(' | '[' | '{' => (Kind::Open, 1),
        ')' | ']' | '}' => (Kind::Close, 1),
        ',' => (Kind::Comma, 1),
        ':' => (Kind::Colon, 1),
        // Nothing is looked at after a comment that never ends.
        '/' if text.starts_with("/*") => (Kind::Stray, text.len()),
        _ if is_word_character(first) => {
            let word = text.strip_prefix("r#").unwrap_or(text);
            (Kind::Word, text.len() - word.trim_start_matches(is_word_character).len())
        }
        _ => (Kind::Stray, first.len_utf8()),
    })
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.')
}

/// The length of the `"text"` or `r#"raw text"#` that `text` begins with, if it ends.
fn text_length(text: &str) -> Option<usize> {
    let (prefix, mut rest) = text.split_once('"')?;
    if let Some(hashes) = prefix.strip_prefix('r') {
        rest = rest.split_once(&format!("\"{hashes}"))?.1;
        return Some(text.len() - rest.len());
    }
    loop {
        let mut characters = rest[rest.find(['"', '\\'])?..].chars();
        if characters.next() == Some('"') {
            return Some(text.len() - characters.as_str().len());
        }
        // The character after a backslash ends nothing.
        characters.next();
        rest = characters.as_str();
    }
}
