//! Reading and writing RON, with errors that name the line.
//!
//! The `ron` crate reads every document, and one that it accepts costs nothing more. When it refuses
//! one, the rest of this module finds out why:
//!
//! 1. `respell` corrects what players are allowed to write their own way, such as letter case, and
//!    `ron` reads the document again.
//! 2. `explain` puts a refusal that remains into a player's words. `punctuation` helps it to find the
//!    line of a missing quote or bracket.
//!
//! `wrapped` undoes the line breaks of mail, and `raw` gives the parts of a document as written.

mod explain;
mod mistake;
mod punctuation;
mod raw;
mod reader;
mod respell;
mod tokens;
mod version;
mod wrapped;

use ron::ser::PrettyConfig;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::explain::{explain, in_rons_words};
use self::mistake::Mistake;
pub use self::raw::{Part, PathStep, Raw, line_of};
use self::reader::{Refusal, deserializer, options, read_exactly};
use self::tokens::{MAX_TOKENS, around, tokens};
pub use self::version::{Document, Version};
use self::wrapped::Joined;
use super::{ParseError, line_at, offset_in, without_bom};

/// Each respelling corrects one field wherever it stands, and no document has this many fields that
/// hold choices.
const MAX_RESPELLINGS: usize = 100;

/// Reads a document that a program wrote, and whose lines mail may have wrapped since.
pub fn parse<T: Document>(text: &str) -> Result<T, ParseError> {
    let text = without_bom(text);
    let mistake = match read(text) {
        Ok(document) => return Ok(document),
        Err(mistake) => mistake,
    };
    let error = report::<T>(text, &mistake);
    if error.is_from_newer_version() {
        return Err(error);
    }
    let Some(joined) = Joined::of(text) else { return Err(error) };
    read(&joined.text).map_err(|later| {
        // If joining the lines let the reading get further, the first mistake was only a line break.
        let line = joined.line_at(later.offset);
        if line > mistake.line { ParseError::new(Some(line), later.cause) } else { error }
    })
}

/// Reads a document that a person typed.
pub fn parse_typed<T: Document>(text: &str) -> Result<T, ParseError> {
    let text = without_bom(text);
    read(text).map_err(|mistake| report::<T>(text, &mistake))
}

/// Whether `text`, which may be a part of a document, is a `T`.
pub fn can_read<T: DeserializeOwned>(text: &str) -> bool {
    read::<T>(text).is_ok()
}

/// Whether `text` would be a `T` but for a field or a choice that this release does not know.
pub fn has_unknown_name<T: DeserializeOwned>(text: &str) -> bool {
    read::<T>(text).is_err_and(|mistake| mistake.is_unknown_name)
}

/// Whether `text` holds nothing but white space and comments.
pub fn is_blank(text: &str) -> bool {
    deserializer(without_bom(text)).is_ok_and(|reader| reader.remainder().is_empty())
}

/// Whether a comma is the first thing in `text`, after white space and comments.
pub(super) fn starts_with_comma(text: &str) -> bool {
    deserializer(text).is_ok_and(|reader| reader.remainder().starts_with(','))
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    read_exactly(text).or_else(|refusal| {
        let corrected = correct(text, &refusal, |text| read_exactly::<T>(text).err())?;
        read_exactly(&corrected).map_err(|refusal| in_rons_words(&corrected, &refusal))
    })
}

/// Respells `text`, which has met with `refusal`, until `try_reading` no longer refuses it.
fn correct(
    text: &str,
    refusal: &Refusal,
    try_reading: fn(&str) -> Option<Refusal>,
) -> Result<String, Mistake> {
    let mut text = match tokens(text) {
        tokens if tokens.len() == MAX_TOKENS => return Err(in_rons_words(text, refusal)),
        tokens if tokens.is_empty() => return Err(Mistake::new(text, 0, "the file is empty")),
        tokens => respell::keywords_and_numbers(text, &tokens),
    };
    for _ in 0..MAX_RESPELLINGS {
        let Some(mut refusal) = try_reading(&text) else { break };
        let tokens = tokens(&text);
        // `ron` lists the names that it expects only if it finds a name. Where it found something
        // else, such as a choice in quotes, it is asked again with a name that means nothing.
        if refusal.wants_name() {
            let (_, found) = around(&text, &tokens, refusal.offset);
            if !found.ends_value() {
                let before = &text[..offset_in(&text, found.text)];
                refusal = try_reading(&format!("{before}_")).unwrap_or(refusal);
            }
        }
        text = respell::refused_word(&text, &tokens, &refusal)
            .ok_or_else(|| explain(&text, &tokens, &refusal))?;
    }
    Ok(text)
}

fn report<T: Document>(text: &str, mistake: &Mistake) -> ParseError {
    // A newer format may fail to parse in any way, so its version is the better explanation.
    if let Some((offset, version)) = version::named_in(text)
        && version > u64::from(T::LATEST_VERSION)
    {
        return ParseError::of_newer_version(line_at(text, offset), version);
    }
    let line = text.lines().nth(mistake.line - 1).unwrap_or_default();
    if line.trim_end().contains('\r') {
        let cause = "a line must end in LF or CRLF, not in CR alone";
        return ParseError::new(Some(mistake.line), cause);
    }
    ParseError::new(Some(mistake.line), &mistake.cause)
}

/// Writes a document with a line for each field, down to `depth` levels of nesting.
pub fn write<T: Serialize>(value: &T, depth: usize) -> String {
    // Unless the type is erased, the whole serializer is compiled again for each type of field.
    let value: &dyn erased_serde::Serialize = value;
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, layout).expect("our types have a RON form") + "\n"
}

/// Writes a value on one line.
pub fn write_line<T: Serialize>(value: &T) -> String {
    write(value, 0).trim_end().to_owned()
}
