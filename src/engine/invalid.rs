use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::text::Label;
use crate::text::ron::ParseError;

/// A rule, setting or position that cannot be played, with the field at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {problem}")]
pub struct Invalid {
    field: &'static str,
    problem: String,
}

impl Invalid {
    pub(crate) fn new(field: &'static str, problem: impl Display) -> Self {
        Self { field, problem: problem.to_string() }
    }

    pub(crate) fn unknown<'a>(
        field: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let (name, known) = (Label::lossy(name), known.collect::<Vec<_>>().join(", "));
        Self::new(field, format_args!("\"{name}\" is unknown; choose from {known}"))
    }

    pub(crate) fn unless_within<T: PartialOrd + Display>(
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let (low, high) = range.into_inner();
        Err(Self::new(field, format_args!("must be from {low} to {high}, not {value}")))
    }

    pub(crate) fn field(&self) -> &'static str {
        self.field
    }

    pub(crate) fn problem(&self) -> &str {
        &self.problem
    }

    /// This fault as an error in `text`, at the line that sets the field.
    pub(crate) fn located_in(&self, text: &str) -> ParseError {
        ParseError::in_field(text, self.field, self)
    }
}
