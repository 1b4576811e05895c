//! The errors of the `ron` crate, in the words of a player who is writing a mode or a theme.

use ron::Error;

use super::mistake::{Mistake, excerpt};
use super::punctuation;
use super::reader::Refusal;
use super::tokens::{Token, around};
use crate::text::offset_in;

pub fn explain(document: &str, tokens: &[Token], refusal: &Refusal) -> Mistake {
    // Text with a stray backslash would pass for text that never ends.
    let has_bad_text = matches!(refusal.error, Error::InvalidEscape(_) | Error::Utf8Error(_));
    if let Err(mistake) = punctuation::check(document, tokens)
        && !has_bad_text
    {
        return mistake;
    }
    // Some errors come before the token at fault is read, and others after it.
    let (last, next) = around(document, tokens, refusal.offset);
    let says = |token: Token, cause: &str| Mistake::at(document, &token, cause);
    let of_field = |token: Token, predicate: &str| match token.field {
        Some(field) => says(token, &format!("`{}` {predicate}", excerpt(field))),
        None => says(token, &format!("the file {predicate}")),
    };
    let needs = |what: &str| of_field(next, &format!("needs {what}, not `{}`", excerpt(next.text)));
    let unknown = |what: &str, found: &str, known: &[&str]| {
        let cause = unknown_name(what, found, known);
        Mistake { is_unknown_name: true, ..says(last, &cause) }
    };
    let is_within_word = offset_in(document, next.text) < refusal.offset;
    match &refusal.error {
        Error::ExpectedBoolean => needs("true or false"),
        Error::ExpectedString => needs("text in double quotes"),
        Error::ExpectedArray => needs("a list in square brackets"),
        Error::ExpectedMap => needs("its values in braces"),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => needs("a whole number"),
        Error::ExpectedFloat | Error::FloatUnderscore => needs("a number"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            of_field(next, "needs its values in parentheses")
        }
        Error::ExpectedDifferentStructName { .. } => {
            of_field(last, "needs its values in parentheses")
        }
        Error::ExpectedDifferentLength { expected, .. } => {
            of_field(next, &format!("needs {expected}"))
        }
        // The first digits of `1.5` or `1O` were taken for the number.
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::Message(_)
            if is_within_word =>
        {
            let has_point = document[offset_in(document, next.text)..refusal.offset].contains('.');
            needs(if has_point { "a number" } else { "a whole number" })
        }
        Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd
        | Error::ExpectedOptionEnd => says(last, &between(document, last, next)),
        Error::ExpectedMapColon => {
            says(last, &format!("a colon and a value must follow `{}`", excerpt(last.text)))
        }
        Error::ExpectedIdentifier if next.text == "," => says(next, "there is one comma too many"),
        Error::ExpectedIdentifier => needs("a name"),
        Error::IntegerOutOfBounds => of_field(last, "has a number that is negative or too large"),
        _ if has_bad_text => of_field(last, r"has a stray backslash; write \\ for one"),
        Error::InvalidValueForType { expected, .. } => of_field(last, &format!("needs {expected}")),
        Error::MissingStructField { field, .. } => of_field(next, &format!("lacks `{field}`")),
        Error::DuplicateStructField { field, .. } => {
            says(last, &format!("`{field}` is given twice"))
        }
        Error::NoSuchStructField { .. } if !last.is_name() && !last.is_text() => {
            says(next, &format!("`{}` needs a name and a colon before it", excerpt(last.text)))
        }
        Error::NoSuchStructField { expected, .. } => unknown("field", last.text, expected),
        Error::NoSuchEnumVariant { expected, .. } => {
            unknown("choice", last.text.trim_matches('"'), expected)
        }
        Error::Message(cause) => says(last, cause),
        _ => in_rons_words(document, refusal),
    }
}

/// Why `next` cannot follow `last`, where `ron` expects the end of a value.
fn between(document: &str, last: Token, next: Token) -> String {
    let end = offset_in(document, last.text) + last.text.len();
    let shown = if last.closes() {
        excerpt(document[..end].rsplit(['\n', ':']).next().unwrap_or_default().trim())
    } else {
        excerpt(last.text)
    };
    if document[end..].trim_start().starts_with(',') {
        format!("there are too many values after `{shown}`")
    } else if next.indent.is_some() {
        format!("a comma is missing after `{shown}`")
    } else {
        format!(
            "a comma is missing after `{shown}`, or `{}` does not belong there",
            excerpt(next.text)
        )
    }
}

fn unknown_name(what: &str, found: &str, known: &[&str]) -> String {
    let shown = excerpt(found);
    let lower_case = shown.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &lower_case);
    let advice = match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= name.len() / 3 => format!("did you mean `{name}`?"),
        _ => format!("choose from `{}`", known.join("`, `")),
    };
    format!("unknown {what} `{shown}`; {advice}")
}

pub fn in_rons_words(document: &str, refusal: &Refusal) -> Mistake {
    if refusal.error == Error::ExceededRecursionLimit {
        return Mistake::new(document, refusal.offset, "the brackets are nested too deeply");
    }
    Mistake::new(document, refusal.offset, &refusal.error)
}
