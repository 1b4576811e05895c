//! Changing a value in a RON document without touching the comments and the layout around it.

use std::ops::Range;

use serde::Serialize;

use super::ParseError;
use super::ron::{self, Document, Raw, write_line};

/// A field's new value, as RON text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The names that lead to the field through nested structs.
    path: Vec<String>,
    value: String,
}

/// The innermost fields in which `new` differs from `old`. A field that `T` leaves out at its default
/// cannot be changed back to that.
pub fn changes<T: Serialize>(old: &T, new: &T) -> Vec<Change> {
    compare(Raw(&write_line(old)), Raw(&write_line(new)), &[], has_same_form)
}

/// A change for each field that `value` writes, however deep, that `blank` does not write so.
pub fn given_fields<T: Serialize>(value: &T, blank: &T) -> Vec<Change> {
    compare(Raw(&write_line(blank)), Raw(&write_line(value)), &[], |_, value| value.is_struct())
}

/// The changes that turn the struct `old` into `new`. A field that differs is replaced whole, unless
/// `goes_within` says that its own fields are to be compared.
fn compare(old: Raw, new: Raw, path: &[String], goes_within: fn(Raw, Raw) -> bool) -> Vec<Change> {
    let old_fields = old.parts();
    let mut changes = Vec::new();
    for field in new.parts() {
        let Some(name) = field.name else { continue };
        let path = [path, &[name.to_owned()]].concat();
        match old_fields.iter().find(|old| old.is_named(name)) {
            Some(old) if old.value == field.value => {}
            Some(old) if goes_within(old.value, field.value) => {
                changes.extend(compare(old.value, field.value, &path, goes_within));
            }
            _ => changes.push(Change { path, value: field.value.0.to_owned() }),
        }
    }
    changes
}

/// Whether both are structs of the same variant, with the same fields.
fn has_same_form(a: Raw, b: Raw) -> bool {
    fn form(value: Raw<'_>) -> (Option<&str>, Vec<Option<&str>>) {
        (value.0.split('(').next(), value.parts().iter().map(|part| part.name).collect())
    }
    a.is_struct() && b.is_struct() && form(a) == form(b)
}

/// Makes `changes` in the text of a `D`. If it names a version, that becomes the latest.
pub fn apply<D: Document>(changes: &[Change], document: &mut String) -> Result<(), ParseError> {
    if root_of(document)?.field("version").is_some() {
        let value = D::LATEST_VERSION.to_string();
        Change { path: vec!["version".to_owned()], value }.apply(document)?;
    }
    for change in changes {
        change.apply(document)?;
    }
    Ok(())
}

fn root_of(document: &str) -> Result<Raw<'_>, ParseError> {
    let cause = "this is not strict RON, so the game cannot change it; put names in quotes";
    Raw::root(document).ok_or_else(|| ParseError::new(None, cause))
}

impl Change {
    /// Replaces the field's value in `document`, or adds the field if it is not there.
    fn apply(&self, document: &mut String) -> Result<(), ParseError> {
        let (range, text) = self.replacement(document)?;
        document.replace_range(range, &text);
        Ok(())
    }

    fn replacement(&self, document: &str) -> Result<(Range<usize>, String), ParseError> {
        let mut part = root_of(document)?;
        for (depth, name) in self.path.iter().enumerate() {
            if let Some(value) = part.field(name) {
                part = value;
                continue;
            }
            if !part.is_struct() {
                return Err(ParseError::new(None, format_args!("there is no place for `{name}`")));
            }
            let mut value = self.value.clone();
            for inner in self.path[depth + 1..].iter().rev() {
                value = format!("({inner}: {value})");
            }
            return Ok(appended(document, part, depth + 1, &format!("{name}: {value}")));
        }
        Ok((part.range_in(document), self.value.clone()))
    }
}

/// The replacement that makes `field` the last in `parent`, on a line of its own if `parent` has lines.
fn appended(document: &str, parent: Raw, depth: usize, field: &str) -> (Range<usize>, String) {
    let closing_bracket = parent.range_in(document).end - 1;
    let end = document[..closing_bracket].trim_end().len();
    let last_field = parent.parts().pop();
    let start = last_field.map_or(end, |last| last.range_in(document).end);
    let comments = &document[start..end];

    let needs_comma = last_field.is_some() && !ron::starts_with_comma(comments);
    let comma = if needs_comma { "," } else { "" };
    let text = if parent.0.contains('\n') {
        let newline = if document.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{comma}{comments}{newline}{}{field},", "    ".repeat(depth))
    } else {
        let space = if last_field.is_some() { " " } else { "" };
        format!("{comma}{comments}{space}{field}")
    };
    (start..end, text)
}
