use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use crate::text::printable;

const MAX_EXCERPT_CHARS: usize = 40;
const MAX_CAUSE_CHARS: usize = 600;

/// What is wrong with a document, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(super) line: Option<usize>,
    cause: String,
    from_newer_version: bool,
}

impl ParseError {
    pub(crate) fn new(line: Option<usize>, cause: impl Display) -> Self {
        let cause: String = cause.to_string().chars().take(MAX_CAUSE_CHARS).collect();
        Self { line, cause: printable(&cause), from_newer_version: false }
    }

    /// An error about a value that parsed but is not allowed, at the line that sets `field`.
    pub(crate) fn in_field(text: &str, field: &str, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self::new(super::locate::line_of_field(text, field, &cause), cause)
    }

    pub(super) fn of_newer_version(line: usize, version: u64) -> Self {
        let cause =
            format_args!("a newer Wallkick wrote this (format {version}); upgrade to open it");
        Self { from_newer_version: true, ..Self::new(Some(line), cause) }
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

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for ParseError {}

/// An error on its way out of the tree. The innermost value gives its place, and the innermost
/// field its name.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// The address in the text of the part at fault.
    address: Option<usize>,
    field: Option<String>,
    cause: String,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// The cause is a whole sentence.
    Sentence,
    /// The cause follows the field's name.
    Predicate,
    UnknownName,
}

impl Fault {
    fn new(kind: Kind, cause: &dyn Display) -> Box<Self> {
        Box::new(Self { address: None, field: None, cause: cause.to_string(), kind })
    }

    /// `part` is a slice of the document.
    pub(super) fn at(part: &str, cause: impl Display) -> Box<Self> {
        Self::new(Kind::Sentence, &cause).within(part, None)
    }

    /// `predicate` is said of the field: "needs a whole number".
    pub(super) fn of_field(predicate: &dyn Display) -> Box<Self> {
        Self::new(Kind::Predicate, predicate)
    }

    fn unknown(what: &str, found: &str, known: &[&str]) -> Box<Self> {
        let found = excerpt(found);
        let lower = found.to_lowercase();
        let distance = |name: &&&str| strsim::osa_distance(&name.to_lowercase(), &lower);
        let nearest = known.iter().min_by_key(distance);
        let advice = match nearest.filter(|name| distance(name) <= name.len() / 3) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("choose from `{}`", known.join("`, `")),
        };
        Self::new(Kind::UnknownName, &format_args!("unknown {what} `{found}`; {advice}"))
    }

    pub(super) fn within(mut self: Box<Self>, part: &str, field: Option<&str>) -> Box<Self> {
        self.address.get_or_insert(part.as_ptr().addr());
        self.field = self.field.or(field.map(excerpt));
        self
    }

    /// Whether a field or a choice has a name that this release does not know.
    pub fn is_unknown_name(&self) -> bool {
        self.kind == Kind::UnknownName
    }

    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// In bytes from the start of `text`, the document that it was found in.
    pub(super) fn offset(&self, text: &str) -> usize {
        self.address.map_or(0, |address| address - text.as_ptr().addr())
    }

    pub(super) fn at_line(&self, line: usize) -> ParseError {
        let cause = match (self.kind, &self.field) {
            (Kind::Predicate, Some(field)) => format!("`{field}` {}", self.cause),
            (Kind::Predicate, None) => format!("the file {}", self.cause),
            _ => self.cause.clone(),
        };
        ParseError::new(Some(line), cause)
    }
}

impl de::Error for Box<Fault> {
    fn custom<T: Display>(cause: T) -> Self {
        Fault::new(Kind::Sentence, &cause)
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Fault::of_field(&format_args!("needs {expected}"))
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        match found {
            Unexpected::Unsigned(_) | Unexpected::Signed(_) => Fault::of_field(&OUT_OF_RANGE),
            _ => Self::invalid_type(found, expected),
        }
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Fault::unknown("choice", found, known)
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Fault::unknown("field", found, known)
    }

    fn missing_field(field: &'static str) -> Self {
        Fault::of_field(&format_args!("lacks `{field}`"))
    }

    fn duplicate_field(field: &'static str) -> Self {
        Self::custom(format_args!("`{field}` is given twice"))
    }
}

pub(super) const OUT_OF_RANGE: &str = "has a number that is negative or too large";

/// The beginning of the first line of `text`, to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take_while(|c| !matches!(c, '\n' | '\r')).take(MAX_EXCERPT_CHARS).collect()
}

/// The line of `text`, counted from 1, that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
