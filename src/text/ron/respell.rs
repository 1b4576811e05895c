//! Correcting what players may write their own way: letter case, and choices in quotes.
//!
//! A correction is made wherever the same field occurs. A list of a thousand choices in the wrong
//! case thus costs one more reading, not a thousand.

use ron::Error;

use super::reader::Refusal;
use super::tokens::{Token, around};
use crate::text::offset_in;

const KEYWORDS: [&str; 4] = ["true", "false", "None", "Some"];
const INTEGER_SUFFIXES: [&str; 8] = ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"];

/// The corrections that need no knowledge of the types.
pub fn keywords_and_numbers(document: &str, tokens: &[Token]) -> String {
    rewrite(document, tokens, |token, _| {
        if token.is_name() {
            return spelled_as(token.text, &KEYWORDS);
        }
        // `ron` takes `8u8` only for a `u8`, and a player cannot know which type a field has.
        INTEGER_SUFFIXES.iter().find_map(|suffix| token.text.strip_suffix(suffix)).map(String::from)
    })
}

/// The document with the word corrected that `ron` has refused, if that can be done.
pub fn refused_word(document: &str, tokens: &[Token], refusal: &Refusal) -> Option<String> {
    let (last, next) = around(document, tokens, refusal.offset);
    let is_like = |example: Token, token: &Token| {
        token.field == example.field && token.bracket == example.bracket
    };
    // RON allows a name before a struct, and a player cannot know the name of our type.
    let without_names = |example: Token| {
        rewrite(document, tokens, |token, after| {
            let is_struct_name = token.is_name() && token.text != "Some" && after == "(";
            (is_struct_name && is_like(example, token)).then(String::new)
        })
    };
    let respelled = match refusal.error {
        // Every field of ours is spelled in lower case, so all can be corrected at once.
        Error::NoSuchStructField { expected, .. } => {
            spelled_as(last.text.trim_start_matches("r#"), expected)?;
            rewrite(document, tokens, |token, after| {
                let is_field = token.is_name() && token.bracket == Some('(') && after == ":";
                is_field.then(|| token.text.to_ascii_lowercase())
            })
        }
        Error::NoSuchEnumVariant { expected, .. } => rewrite(document, tokens, |token, _| {
            let word = token.text.trim_start_matches("r#").trim_matches('"');
            spelled_as(word, expected).filter(|_| is_like(last, token))
        }),
        Error::ExpectedDifferentStructName { .. } => without_names(last),
        Error::ExpectedStructLike => without_names(next),
        // A value that has several forms may be a name without its quotes: `rotation: tgm`.
        Error::InvalidValueForType { .. } => rewrite(document, tokens, |token, after| {
            let is_bare = token.is_name() && !matches!(after, "(" | ":");
            (is_bare && is_like(last, token)).then(|| format!("\"{}\"", token.text))
        }),
        _ => return None,
    };
    (respelled != document).then_some(respelled)
}

/// The one of `names` that `word` is in another letter case.
fn spelled_as(word: &str, names: &[&str]) -> Option<String> {
    names.iter().find(|name| name.eq_ignore_ascii_case(word)).map(|&name| name.to_owned())
}

/// The document with the tokens changed that `replace`, which also sees what follows each, has a text
/// for. Its lines stay where they are.
fn rewrite(
    document: &str,
    tokens: &[Token],
    replace: impl Fn(&Token, &str) -> Option<String>,
) -> String {
    let mut text = String::with_capacity(document.len());
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        let after = tokens.get(index + 1).map_or("", |next| next.text);
        if let Some(replacement) = replace(token, after) {
            let start = offset_in(document, token.text);
            text += &document[copied..start];
            text += &replacement;
            copied = start + token.text.len();
        }
    }
    text + &document[copied..]
}
