//! Reading and writing RON, with errors that name the line.

mod error;
mod explain;
mod location;
mod mend;
mod version;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::Serialize;

pub use self::error::ParseError;
use self::explain::explain;
use self::mend::mend;
pub use self::version::{Document, Version};

/// Each mend costs another pass over the text, so there are only so many.
const MAX_MENDS: usize = 200;

pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Reads a document that a program wrote.
pub fn parse<T: Document>(text: &str) -> Result<T, ParseError> {
    let text = without_bom(text);
    options().from_str(text).map_err(|error| explain(text, error, T::LATEST_VERSION))
}

/// Reads a document that a person typed: words may be in any letter case, and a choice in quotes.
pub fn parse_typed<T: Document>(text: &str) -> Result<T, ParseError> {
    let mut text = without_bom(text).to_owned();
    for _ in 0..MAX_MENDS {
        match options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) if mend(&mut text, &error).is_some() => {}
            Err(error) => return Err(explain(&text, error, T::LATEST_VERSION)),
        }
    }
    parse(&text)
}

/// Writes a document with a line for each field, down to `depth` levels of nesting.
pub fn write<T: Serialize>(value: &T, depth: usize) -> String {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, layout).expect("our types have a RON form") + "\n"
}

/// Writes a value on one line.
pub fn write_line<T: Serialize>(value: &T) -> String {
    write(value, 0).trim_end().to_owned()
}
