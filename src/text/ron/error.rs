use std::fmt;

use ron::error::SpannedError;

use crate::text::printable;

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
    pub(in crate::text) fn of(error: SpannedError) -> Self {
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

    pub(super) fn of_newer_version(text: &str, version: u64) -> Self {
        let cause =
            format_args!("a newer Wallkick wrote this (format {version}); upgrade to open it");
        Self { from_newer_version: true, ..Self::in_field(text, "version", cause) }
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
