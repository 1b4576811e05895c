use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::text::ron::{self, PathStep};
use crate::text::{Label, ParseError, is_same_name};

/// A rule, setting or position that cannot be played, with the field at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}` {problem}")]
pub struct Invalid {
    field: &'static str,
    /// The way to the value at fault in its file, such as `rules`, `gravity` and the third step.
    path: Vec<PathStep>,
    problem: String,
}

impl Invalid {
    pub(crate) fn new(field: &'static str, problem: impl Display) -> Self {
        Self { field, path: vec![field.into()], problem: problem.to_string() }
    }

    pub(crate) fn unknown<'a>(
        field: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let name = Label::lossy(name);
        let known = known.collect::<Vec<_>>().join(", ");
        Self::new(field, format_args!("\"{name}\" is unknown; choose from {known}"))
    }

    /// The place of `name` among `known`, in any letter case.
    pub(crate) fn position_of<'a>(
        field: &'static str,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Self> {
        let index = known.clone().position(|known| is_same_name(known, name));
        index.ok_or_else(|| Self::unknown(field, name, known))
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

    /// This fault as an error in `text`, at the line that its path leads to.
    pub(crate) fn located_in(&self, text: &str) -> ParseError {
        ParseError::new(ron::line_of(text, &self.path), self)
    }
}

/// Lengthens the path of an [`Invalid`] on its way up from a check, so that its line can be found.
pub trait FieldPath {
    /// The value that was checked is the field or the item `parent` of a larger one.
    fn within(self, parent: impl Into<PathStep>) -> Self;

    /// The fault lies in the field or the item `part` of the field that is named.
    fn at(self, part: impl Into<PathStep>) -> Self;
}

impl<T> FieldPath for Result<T, Invalid> {
    fn within(mut self, parent: impl Into<PathStep>) -> Self {
        if let Err(invalid) = &mut self {
            invalid.path.insert(0, parent.into());
        }
        self
    }

    fn at(mut self, part: impl Into<PathStep>) -> Self {
        if let Err(invalid) = &mut self {
            invalid.path.push(part.into());
        }
        self
    }
}
