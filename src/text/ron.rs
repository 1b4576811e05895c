//! Reading and writing RON, with errors that name the line.

use std::fmt;

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::printable;

/// The version of every file format that this release reads and writes.
pub const FORMAT_VERSION: u32 = 1;

/// Each mended name costs another pass over the text, so only so many are mended.
const MAX_MENDED_NAMES: usize = 200;
const MAX_NAME_CHARS: usize = 40;
const MAX_CAUSE_CHARS: usize = 600;

/// What is wrong with a document, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    line: Option<usize>,
    cause: String,
    from_newer_version: bool,
}

impl ParseError {
    pub(crate) fn new(line: Option<usize>, cause: impl fmt::Display) -> Self {
        let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARS).collect();
        Self { line, cause: printable(&cause), from_newer_version: false }
    }

    /// Not a `From`, which would make ron's version a part of the public library.
    pub(super) fn of(error: SpannedError) -> Self {
        let line = Some(error.span.end.line);
        let (what, found, known) = match &error.code {
            ron::Error::NoSuchStructField { found, expected, .. } => ("field", found, expected),
            ron::Error::NoSuchEnumVariant { found, expected, .. } => ("choice", found, expected),
            code => return Self::new(line, code),
        };
        let found: String = found.chars().take(MAX_NAME_CHARS).collect();
        let distance = |name: &&str| strsim::osa_distance(name, &found);
        match known
            .iter()
            .copied()
            .min_by_key(distance)
            .filter(|name| distance(name) <= name.len() / 3)
        {
            Some(name) => {
                Self::new(line, format_args!("unknown {what} `{found}`; did you mean `{name}`?"))
            }
            None => Self::new(
                line,
                format_args!("unknown {what} `{found}`; choose from `{}`", known.join("`, `")),
            ),
        }
    }

    /// An error about a value that parsed but is not allowed, at the line that sets `field`.
    pub(crate) fn in_field(text: &str, field: &str, cause: impl fmt::Display) -> Self {
        let key = format!("{field}:");
        let sets_field = |line: &str| {
            let code = line.split("//").next().unwrap_or_default().to_lowercase();
            code.match_indices(&key)
                .any(|(at, _)| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
        };
        Self::new(text.lines().position(sets_field).map(|index| index + 1), cause)
    }

    /// For a part of a document that was parsed alone.
    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Whether a later release wrote the document, which is then not damaged.
    pub fn is_from_newer_version(&self) -> bool {
        self.from_newer_version
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ParseError {}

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

/// Reads a document that a person typed: the names of fields and choices may be in any letter case.
pub fn parse_typed<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    let mut text = without_bom(text).to_owned();
    for _ in 0..MAX_MENDED_NAMES {
        match options().from_str(&text) {
            Ok(value) => return Ok(value),
            Err(error) if mend_letter_case(&mut text, &error).is_some() => {}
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

fn mend_letter_case(text: &mut String, error: &SpannedError) -> Option<()> {
    let (ron::Error::NoSuchEnumVariant { expected, found, .. }
    | ron::Error::NoSuchStructField { expected, found, .. }) = &error.code
    else {
        return None;
    };
    let name = expected.iter().find(|name| name.eq_ignore_ascii_case(found))?;
    let start = text[..byte_offset(text, error.span.end)].rfind(found.as_str())?;
    text.replace_range(start..start + found.len(), name);
    Some(())
}

fn byte_offset(text: &str, position: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(position.line - 1).map(str::len).sum();
    text[start..].char_indices().nth(position.col - 1).map_or(text.len(), |(at, _)| start + at)
}

/// A newer format may fail to parse in any way, so its version is the better explanation.
fn explain(text: &str, error: SpannedError) -> ParseError {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    match options().from_str(text) {
        Ok(Versioned { version }) if version > FORMAT_VERSION.into() => ParseError {
            from_newer_version: true,
            ..ParseError::in_field(
                text,
                "version",
                format_args!("a newer Wallkick wrote this (format {version}); upgrade to open it"),
            )
        },
        _ if text.trim().is_empty() => ParseError::new(Some(1), "the file is empty"),
        _ => explain_number(text, &error).unwrap_or_else(|| ParseError::of(error)),
    }
}

/// The parser does not say which field a bad number is in. It is the last one named before it.
fn explain_number(text: &str, error: &SpannedError) -> Option<ParseError> {
    let problem = match &error.code {
        ron::Error::IntegerOutOfBounds => "has a number that is negative or too large".to_owned(),
        ron::Error::ExpectedInteger => "needs a whole number".to_owned(),
        ron::Error::InvalidValueForType { expected, found } => {
            format!("needs {expected}, not {found}")
        }
        _ => return None,
    };
    let (before, _) = text[..byte_offset(text, error.span.end)].rsplit_once(':')?;
    let field = before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    Some(ParseError::new(Some(error.span.end.line), format_args!("`{field}` {problem}")))
}
