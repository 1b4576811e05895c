//! Reading and writing RON, with errors that name the line.

mod error;
mod explain;
mod location;
mod mend;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::error::ParseError;
use self::explain::explain;
use self::mend::mend;

/// The version of every file format that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// Each mend costs another pass over the text, so there are only so many.
const MAX_MENDS: usize = 200;

/// The `version` field of a document. Only the versions that this release knows will parse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = &'static str;

    fn try_from(version: u32) -> Result<Self, Self::Error> {
        (version == FORMAT_VERSION).then_some(Self).ok_or("there is no such format version")
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> u32 {
        FORMAT_VERSION
    }
}

pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Reads a document that a program wrote.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let text = without_bom(text);
    options().from_str(text).map_err(|error| explain(text, error))
}

/// Reads a document that a person typed: words may be in any letter case, and a choice in quotes.
pub fn parse_typed<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let mut text = without_bom(text).to_owned();
    for _ in 0..MAX_MENDS {
        match options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) if mend(&mut text, &error).is_some() => {}
            Err(error) => return Err(explain(&text, error)),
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
