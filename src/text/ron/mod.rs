//! Reading and writing RON, with errors that name the line.
//!
//! The `ron` crate writes the documents, and reads escapes and unusual numbers. Its parser cannot
//! forgive letter case, keep a part as it was written, or say where a missing bracket belongs. So a
//! document is read into a tree here, and the game's types are read from the tree.

mod deserialize;
mod error;
mod locate;
mod syntax;
mod tree;
mod version;
mod wrapped;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

use self::error::line_at;
pub use self::error::{Fault, ParseError};
pub(super) use self::syntax::after_space;
pub(super) use self::tree::Item;
pub use self::tree::{Value, offset};
pub use self::version::{Document, Version};
use self::wrapped::Joined;

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Reads a document that a program wrote, and whose lines mail may have wrapped since.
pub fn parse<T: Document>(text: &str) -> Result<T, ParseError> {
    let text = without_bom(text);
    let fault = match syntax::parse(text).and_then(|root| root.read()) {
        Ok(document) => return Ok(document),
        Err(fault) => fault,
    };
    let error = explain(text, &fault, T::LATEST_VERSION);
    let Some(joined) = Joined::of(text) else { return Err(error) };
    match syntax::parse(&joined.text) {
        // A comment would have swallowed all the lines after it.
        Ok(root) if !joined.text.trim_end().ends_with(root.source) => Err(error),
        root => {
            root.and_then(|root| root.read()).map_err(|fault| later_error(error, &fault, &joined))
        }
    }
}

/// Reads a document that a person typed.
pub fn parse_typed<T: Document>(text: &str) -> Result<T, ParseError> {
    parse_with(text, T::LATEST_VERSION, |root| root.read())
}

/// Gives a document's tree to `read`, which may take its parts one by one.
pub fn parse_with<'a, T>(
    text: &'a str,
    latest_version: u32,
    read: impl FnOnce(Value<'a>) -> Result<T, Box<Fault>>,
) -> Result<T, ParseError> {
    let text = without_bom(text);
    let value = syntax::parse(text).and_then(read);
    value.map_err(|fault| explain(text, &fault, latest_version))
}

fn explain(text: &str, fault: &Fault, latest_version: u32) -> ParseError {
    // A newer format may fail to parse in any way, so its version is the better explanation.
    if let Some(field) = syntax::version(text)
        && let Some(version) =
            field.read().ok().filter(|&version| version > u64::from(latest_version))
    {
        return ParseError::of_newer_version(line_at(text, offset(text, field.source)), version);
    }
    let line = line_at(text, fault.offset(text));
    if text.lines().nth(line - 1).is_some_and(|line| line.trim_end().contains('\r')) {
        return ParseError::new(Some(line), "a line must end in LF or CRLF, not in CR alone");
    }
    fault.at_line(line)
}

/// If joining the lines let the reading get further, the first error was only a line break.
fn later_error(first: ParseError, fault: &Fault, joined: &Joined) -> ParseError {
    let line = joined.line_at(fault.offset(&joined.text));
    if first.is_from_newer_version() || first.line >= Some(line) {
        first
    } else {
        fault.at_line(line)
    }
}

/// Writes a document with a line for each field, down to `depth` levels of nesting.
pub fn write<T: Serialize>(value: &T, depth: usize) -> String {
    // Unless the type is erased, the whole serializer is compiled again for each type of field.
    let value: &dyn erased_serde::Serialize = value;
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, layout).expect("our types have a RON form") + "\n"
}

/// Writes a value on one line.
pub fn write_line<T: Serialize>(value: &T) -> String {
    write(value, 0).trim_end().to_owned()
}
