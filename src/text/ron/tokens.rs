//! A document cut into words and signs, to look around the place where `ron` has refused it.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::reader::deserializer;
use crate::text::offset_in;

/// A token costs far more memory than its text. The largest replay has fewer than this.
pub const MAX_TOKENS: usize = 2_000_000;

/// A word, a number, a text in quotes, or any other single character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// A slice of the document.
    pub text: &'a str,
    /// The name of the innermost field whose value holds it.
    pub field: Option<&'a str>,
    /// The innermost bracket that is open.
    pub bracket: Option<char>,
    /// The columns before it, if it is the first on its line.
    pub indent: Option<u8>,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(char::is_alphabetic) && !self.is_text()
    }

    pub fn is_text(&self) -> bool {
        self.text.contains('"')
    }

    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    /// Whether it may follow a value.
    pub fn ends_value(&self) -> bool {
        self.text == "," || self.closes()
    }
}

/// The tokens of `document`, without its comments and attributes.
pub fn tokens(document: &str) -> Vec<Token<'_>> {
    let mut rest = deserializer(document).map_or(document, |reader| reader.remainder());
    let mut tokens: Vec<Token> = Vec::new();
    let mut open: Vec<Token> = Vec::new();
    let mut field = None;
    while tokens.len() < MAX_TOKENS {
        let start = skip_space(rest);
        let Some(text) = first_token(start) else { break };
        let last_line = rest[..offset_in(rest, start)].rsplit_once('\n').map(|(_, line)| line);
        let indent = last_line.map(|line| line.replace('\t', "    ").len().min(255) as u8);
        let bracket = open.last().and_then(|opening| opening.text.chars().next());
        let mut token = Token { text, field, bracket, indent };
        match text {
            "(" | "[" | "{" => open.push(token),
            ")" | "]" | "}" => {
                field = open.pop().and_then(|opening| opening.field);
                token.field = field;
            }
            "," => field = open.last().and_then(|opening| opening.field),
            ":" => field = tokens.last().map(|name| name.text),
            _ => {}
        }
        tokens.push(token);
        rest = &start[text.len()..];
    }
    tokens
}

/// The tokens before and after a reader that stands at `offset`. If it stands within one, that is both.
pub fn around<'a>(document: &str, tokens: &[Token<'a>], offset: usize) -> (Token<'a>, Token<'a>) {
    let start = |token: &Token| offset_in(document, token.text);
    let last = tokens.partition_point(|token| start(token) < offset).saturating_sub(1);
    let next = tokens.partition_point(|token| start(token) + token.text.len() <= offset);
    // After a struct's last field, `ron` has read the comma too.
    let last = if tokens[last].text == "," { last.saturating_sub(1) } else { last };
    (tokens[last], tokens[next.min(tokens.len() - 1)])
}

fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        if text.starts_with("//") {
            text = &text[text.find('\n').unwrap_or(text.len())..];
        } else if text.starts_with(|c: char| c == '/' || !c.is_ascii_graphic()) {
            // `ron` knows which other characters are spaces, and how comments nest.
            return deserializer(text).map_or(text, |reader| reader.remainder());
        } else {
            return text;
        }
    }
}

fn first_token(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    let is_raw_text = first == 'r' && text[1..].trim_start_matches('#').starts_with('"');
    let rest = if first == '"' || is_raw_text {
        // Text that never ends takes the rest of the document.
        let mut reader = deserializer(text).ok()?;
        IgnoredAny::deserialize(&mut reader).map_or("", |_| reader.remainder())
    } else if is_word_character(first) {
        text.strip_prefix("r#").unwrap_or(text).trim_start_matches(is_word_character)
    } else if text.starts_with("/*") {
        ""
    } else {
        &text[first.len_utf8()..]
    };
    Some(&text[..text.len() - rest.len()])
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '+' | '.')
}
