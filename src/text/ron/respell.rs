//! Correcting what players may write their own way: letter case, and choices in quotes.
//!
//! A correction is made to every token with the same path at once. A list of a thousand choices in
//! the wrong case thus costs one more reading, not a thousand.

use ron::Error;

use super::reader::Refusal;
use super::tokens::{Kind, Token, Tokens};

const KEYWORDS: [&str; 4] = ["true", "false", "None", "Some"];
const INTEGER_SUFFIXES: [&str; 8] = ["u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"];

/// The corrections that need no knowledge of the types.
pub fn keywords_and_numbers(tokens: &Tokens) -> String {
    rewrite(tokens, |_, token| match token.kind {
        // `ron` takes `8u8` only for a `u8`, and a player cannot know which type a field has.
        Kind::Word if !token.text.starts_with(char::is_alphabetic) => {
            INTEGER_SUFFIXES.iter().find_map(|it| token.text.strip_suffix(it)).map(String::from)
        }
        Kind::Word => spelled_as(token.text, &KEYWORDS),
        _ => None,
    })
}

/// `ron` lists the names that it expects only if it finds a name. Where it found something else, such
/// as a choice in quotes, it is asked again with a name that means nothing in that place.
pub fn with_expected_names(
    tokens: &Tokens,
    refusal: Refusal,
    try_reading: fn(&str) -> Option<Refusal>,
) -> Refusal {
    if !matches!(refusal.error, Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_)) {
        return refusal;
    }
    let start = tokens.offset_of(tokens[tokens.index_at(refusal.offset)].text);
    try_reading(&format!("{}_", &tokens.document[..start])).unwrap_or(refusal)
}

/// The document with the word corrected that `ron` has refused, if that can be done.
pub fn refused_word(tokens: &Tokens, refusal: &Refusal) -> Option<String> {
    let last = tokens.index_before(refusal.offset);
    match refusal.error {
        // Every field of ours is spelled in lower case, so all can be corrected at once.
        Error::NoSuchStructField { expected, .. } => {
            spelled_as(tokens[last].text.trim_start_matches("r#"), expected)?;
            Some(rewrite(tokens, |_, token| {
                (token.kind == Kind::FieldName).then(|| token.text.to_ascii_lowercase())
            }))
        }
        Error::NoSuchEnumVariant { expected, .. } => {
            Some(rewrite_path(tokens, last, |_, token| {
                spelled_as(token.text.trim_start_matches("r#").trim_matches('"'), expected)
            }))
        }
        // RON allows a name before a struct, and a player cannot know the name of our type.
        Error::ExpectedDifferentStructName { expected, .. } => {
            rename_struct(tokens, last, expected)
        }
        Error::ExpectedStructLike => rename_struct(tokens, tokens.index_at(refusal.offset), ""),
        // A value that has several forms may be a name without its quotes: `rotation: tgm`.
        Error::InvalidValueForType { .. } => Some(rewrite_path(tokens, last, |index, token| {
            let is_name = token.kind == Kind::Word && token.text.starts_with(char::is_alphabetic);
            (is_name && !tokens.names_parentheses(index)).then(|| format!("\"{}\"", token.text))
        })),
        _ => None,
    }
}

/// Gives `name` to the struct whose name is the token at `index`, and to the others of its type.
fn rename_struct(tokens: &Tokens, index: usize, name: &str) -> Option<String> {
    let is_struct_name = |index| tokens.names_parentheses(index) && tokens[index].text != "Some";
    is_struct_name(index).then(|| {
        rewrite_path(tokens, index, |other, _| is_struct_name(other).then(|| name.to_owned()))
    })
}

/// The one of `names` that `word` is in another letter case.
fn spelled_as(word: &str, names: &[&str]) -> Option<String> {
    names.iter().find(|name| name.eq_ignore_ascii_case(word)).map(|&name| name.to_owned())
}

/// As [`rewrite`], for the tokens that have the same path as the one at `example`.
fn rewrite_path(
    tokens: &Tokens,
    example: usize,
    replace: impl Fn(usize, &Token) -> Option<String>,
) -> String {
    rewrite(
        tokens,
        |index, token| {
            if token.path == tokens[example].path { replace(index, token) } else { None }
        },
    )
}

/// The document with the tokens changed that `replace` has a text for. Its lines stay where they are.
fn rewrite(tokens: &Tokens, replace: impl Fn(usize, &Token) -> Option<String>) -> String {
    let mut text = String::with_capacity(tokens.document.len());
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        if let Some(replacement) = replace(index, token) {
            let start = tokens.offset_of(token.text);
            text += &tokens.document[copied..start];
            text += &replacement;
            copied = start + token.text.len();
        }
    }
    text + &tokens.document[copied..]
}
