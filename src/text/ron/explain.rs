//! From the parser's errors to ones in a player's words.

use ron::error::SpannedError;
use serde::Deserialize;

use super::location::Location;
use super::{ParseError, options};

/// Skipping over values of unknown shape is slow, so only this much is searched for a version.
const MOST_SEARCHED_BYTES: usize = 256 << 10;

pub fn explain(text: &str, error: SpannedError, latest_version: u32) -> ParseError {
    // A newer format may fail to parse in any way, so its version is the better explanation.
    match version(text, &error) {
        Some(version) if version > latest_version.into() => {
            ParseError::of_newer_version(text, version)
        }
        _ if text.trim().is_empty() => ParseError::new(Some(1), "the file is empty"),
        _ => match cause(text, &error) {
            Some(cause) => ParseError::new(Some(error.span.end.line), cause),
            None => ParseError::of(error),
        },
    }
}

fn version(text: &str, error: &SpannedError) -> Option<u64> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    // A long file was written by the game, which puts the version first. The parser stops at a newer one.
    let end =
        if text.len() > MOST_SEARCHED_BYTES { Location::of(error, text).at } else { text.len() };
    let head = text.get(..end).filter(|head| head.len() <= MOST_SEARCHED_BYTES)?;
    let closed = if end < text.len() { format!("{head})") } else { head.to_owned() };
    options().from_str(&closed).ok().map(|Versioned { version }| version)
}

fn cause(text: &str, error: &SpannedError) -> Option<String> {
    use ron::Error::*;
    let location = Location::of(error, text);
    if matches!(error.code, Message(_) | NoSuchEnumVariant { .. } | NoSuchStructField { .. }) {
        return None;
    }
    if let Some(stray) = stray_character(text, error, &location) {
        return Some(stray);
    }
    let problem = match (&error.code, location.word()) {
        (IntegerOutOfBounds, _) => "has a number that is negative or too large".into(),
        (ExpectedInteger | InvalidIntegerDigit { .. }, _) => "needs a whole number".into(),
        (ExpectedComma, _) if location.character() == Some('.') => "needs a whole number".into(),
        (InvalidValueForType { expected, found }, _) => format!("needs {expected}, not {found}"),
        (ExpectedBoolean, Some(_)) => "needs true or false".into(),
        (ExpectedString, _) => "needs text in double quotes".into(),
        (ExpectedArray, Some(_)) => "needs a list in square brackets".into(),
        (
            ExpectedStructLike | ExpectedNamedStructLike(_) | ExpectedDifferentStructName { .. },
            Some(_),
        ) => "needs its values in parentheses".into(),
        _ => return None,
    };
    Some(format!("`{}` {problem}", location.field()?))
}

/// What other formats, word processors and web pages bring in.
fn stray_character(text: &str, error: &SpannedError, location: &Location) -> Option<String> {
    let line = text.lines().nth(error.span.end.line - 1).unwrap_or_default();
    match location.character() {
        next if next == Some('#') || line.trim_start().starts_with("# ") => {
            Some("a comment begins with //".into())
        }
        Some(stray) if !stray.is_ascii() => Some(format!(
            "U+{:04X} ({stray}) does not belong here; type plain spaces and quotes",
            stray as u32
        )),
        _ if line.contains('\r') => Some("a line must end in LF or CRLF, not in CR alone".into()),
        _ => None,
    }
}
