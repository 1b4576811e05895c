//! The errors of the `ron` crate, in the words of a player who is writing a mode or a theme.

use ron::Error;

use super::mistake::{Mistake, excerpt};
use super::reader::Refusal;
use super::tokens::{Kind, Tokens};

pub fn in_rons_words(document: &str, refusal: &Refusal) -> Mistake {
    if refusal.error == Error::ExceededRecursionLimit {
        return Mistake::new(document, refusal.offset, "the brackets are nested too deeply");
    }
    Mistake::new(document, refusal.offset, &refusal.error)
}

/// For a document whose punctuation is right, so that the mistake lies in a name or a value.
pub fn in_plain_words(tokens: &Tokens, refusal: &Refusal) -> Mistake {
    // Some errors come before the token at fault is read, and others after it.
    let next = tokens.index_at(refusal.offset);
    let mut last = tokens.index_before(refusal.offset);
    if tokens[last].kind == Kind::Comma {
        last -= 1;
    }
    let word_start = tokens.offset_of(tokens[next].text);
    let is_within_word = tokens[next].kind == Kind::Word
        && (word_start + 1..word_start + tokens[next].text.len()).contains(&refusal.offset);
    match &refusal.error {
        Error::ExpectedBoolean => needs(tokens, next, "true or false"),
        Error::ExpectedString => needs(tokens, next, "text in double quotes"),
        Error::ExpectedArray => needs(tokens, next, "a list in square brackets"),
        Error::ExpectedMap => needs(tokens, next, "its values in braces"),
        Error::ExpectedInteger
        | Error::InvalidIntegerDigit { .. }
        | Error::UnderscoreAtBeginning => needs(tokens, next, "a whole number"),
        Error::ExpectedFloat | Error::FloatUnderscore => needs(tokens, next, "a number"),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => {
            if matches!(tokens[next].kind, Kind::Comma | Kind::Close) {
                let choice = excerpt(tokens[last].text);
                needs(tokens, last, &format!("its values in `{choice}(..)`"))
            } else {
                needs(tokens, next, "its values in parentheses")
            }
        }
        Error::ExpectedDifferentStructName { .. } => {
            needs(tokens, last, "its values in parentheses")
        }
        Error::ExpectedDifferentLength { expected, .. } => needs(tokens, next, expected),
        // The first digits of `1.5` or `1O` were taken for the number.
        Error::ExpectedComma | Error::ExpectedStructLikeEnd | Error::Message(_)
            if is_within_word =>
        {
            let digits = &tokens.document[word_start..refusal.offset];
            needs(tokens, next, if digits.contains('.') { "a number" } else { "a whole number" })
        }
        Error::ExpectedComma
        | Error::ExpectedStructLikeEnd
        | Error::ExpectedArrayEnd
        | Error::ExpectedMapEnd
        | Error::ExpectedOptionEnd => unexpected_rest(tokens, next),
        Error::ExpectedMapColon => {
            let name = tokens[last].text;
            tokens.mistake(name, format!("a colon and a value must follow `{}`", excerpt(name)))
        }
        Error::IntegerOutOfBounds => {
            about_field(tokens, last, "has a number that is negative or too large")
        }
        Error::InvalidEscape(_) | Error::Utf8Error(_) => {
            about_field(tokens, last, r"has a stray backslash; write \\ for one")
        }
        Error::InvalidValueForType { expected, .. } => {
            about_field(tokens, last, &format!("needs {expected}"))
        }
        Error::MissingStructField { field, .. } => {
            about_field(tokens, next, &format!("lacks `{field}`"))
        }
        Error::DuplicateStructField { field, .. } => {
            tokens.mistake(tokens[last].text, format!("`{field}` is given twice"))
        }
        Error::NoSuchStructField { expected, .. } => unknown_field(tokens, last, expected),
        Error::NoSuchEnumVariant { expected, .. } => {
            unknown_name(tokens, "choice", tokens[last].text.trim_matches('"'), expected)
        }
        Error::Message(cause) => tokens.mistake(tokens.value(last), cause),
        _ => in_rons_words(tokens.document, refusal),
    }
}

/// `predicate` is said of the field that holds the token at `index`: "lacks `y`".
fn about_field(tokens: &Tokens, index: usize, predicate: &str) -> Mistake {
    let cause = match tokens[index].field {
        Some(field) => format!("`{}` {predicate}", excerpt(field)),
        None => format!("the file {predicate}"),
    };
    tokens.mistake(tokens.value(index), cause)
}

fn needs(tokens: &Tokens, index: usize, what: &str) -> Mistake {
    let value = tokens.value(index);
    let more = if value.contains('\n') { "..." } else { "" };
    about_field(tokens, index, &format!("needs {what}, not `{}{more}`", excerpt(value)))
}

/// `ron` expects the end of a value, and the document goes on with the token at `index`.
fn unexpected_rest(tokens: &Tokens, index: usize) -> Mistake {
    let token = &tokens[index];
    if token.kind == Kind::Open && tokens.kind_before(index) == Some(Kind::Word) {
        needs(tokens, index, &format!("`{}` alone", excerpt(tokens[index - 1].text)))
    } else if tokens.kind_before(index) == Some(Kind::Comma) {
        needs(tokens, tokens.opening_before(index), "fewer values")
    } else if tokens[tokens.opening_before(index)].text == "[" {
        tokens.mistake(token.text, "fields go in parentheses, or a `]` is missing before this one")
    } else {
        tokens.mistake(token.text, format!("`{}` does not belong here", excerpt(token.text)))
    }
}

fn unknown_field(tokens: &Tokens, index: usize, known: &[&str]) -> Mistake {
    let name = tokens[index].text;
    if tokens.kind(index + 1) == Some(Kind::Colon) {
        return unknown_name(tokens, "field", name, known);
    }
    if tokens.kind_before(index) == Some(Kind::Comma) {
        let value = excerpt(tokens.value(index));
        return tokens.mistake(name, format!("`{value}` needs a name and a colon before it"));
    }
    let example = known.iter().find(|&&name| name != "version").unwrap_or(&"name");
    let form = format!("its values in parentheses and by name, as in `({example}: ..)`");
    needs(tokens, tokens.opening_before(index), &form)
}

fn unknown_name(tokens: &Tokens, what: &str, found: &str, known: &[&str]) -> Mistake {
    let shown = excerpt(found);
    let lower_case = shown.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&name.to_lowercase(), &lower_case);
    let advice = match known.iter().min_by_key(|name| distance(name)) {
        Some(name) if distance(name) <= name.len() / 3 => format!("did you mean `{name}`?"),
        _ => format!("choose from `{}`", known.join("`, `")),
    };
    let cause = format!("unknown {what} `{shown}`; {advice}");
    Mistake { is_unknown_name: true, ..tokens.mistake(found, cause) }
}
