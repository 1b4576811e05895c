//! Changing a value in a RON document without touching the comments and the layout around it.

use std::ops::Range;

use serde::Serialize;

use super::ron::{self, Document, Item, ParseError, Value, offset, write_line};

/// A field's new value, as RON text. `path` leads to it through nested structs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    path: Vec<String>,
    value: String,
}

fn tree(document: &str) -> Result<Value<'_>, ParseError> {
    ron::parse_with(document, u32::MAX, Ok)
}

/// The innermost fields in which `new` differs from `old`.
pub fn changes<T: Serialize>(old: &T, new: &T) -> Vec<Change> {
    let texts = [write_line(old), write_line(new)];
    let [old, new] = texts.each_ref().map(|text| tree(text).expect("what we write parses"));
    differences(&old, &new, Vec::new())
}

/// A change for each field that `value` writes, however deep, that `blank` does not write so.
pub fn given_fields<T: Serialize>(value: &T, blank: &T) -> Vec<Change> {
    let texts = [write_line(blank), write_line(value)];
    let [blank, value] = texts.each_ref().map(|text| tree(text).expect("what we write parses"));
    additions(Some(&blank), &value, Vec::new())
}

/// Makes `changes` in the text of a `D`. If it names a version, that becomes the one written.
pub fn apply<D: Document>(changes: &[Change], document: &mut String) -> Result<(), ParseError> {
    if tree(document)?.field("version").is_some() {
        let value = D::LATEST_VERSION.to_string();
        Change { path: vec!["version".to_owned()], value }.apply(document)?;
    }
    for change in changes {
        change.apply(document)?;
    }
    Ok(())
}

fn additions(blank: Option<&Value>, value: &Value, path: Vec<String>) -> Vec<Change> {
    match blank {
        Some(blank) if blank.source == value.source => Vec::new(),
        Some(blank) if value.has_fields() => named_fields(value)
            .flat_map(|(name, field)| {
                additions(blank.field(name), field, [path.clone(), vec![name.to_owned()]].concat())
            })
            .collect(),
        _ => vec![Change { path, value: value.source.to_owned() }],
    }
}

fn named_fields<'a>(value: &'a Value<'a>) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
    value.items.iter().filter_map(|item| Some((item.key.as_ref()?.name(), &item.value)))
}

fn differences(old: &Value, new: &Value, path: Vec<String>) -> Vec<Change> {
    let names = |value: &Value| -> Vec<_> {
        let keys = value.items.iter().filter_map(|item| item.key.as_ref());
        keys.chain([value]).map(|key| key.name().to_owned()).collect()
    };
    if old.source == new.source {
        return Vec::new();
    }
    if !(old.has_fields() && new.has_fields()) || (names(old) != names(new) && !path.is_empty()) {
        return vec![Change { path, value: new.source.to_owned() }];
    }
    let within = |(name, new): (&str, &Value)| {
        let path = [path.clone(), vec![name.to_owned()]].concat();
        match old.field(name) {
            Some(old) => differences(old, new, path),
            None => vec![Change { path, value: new.source.to_owned() }],
        }
    };
    named_fields(new).flat_map(within).collect()
}

impl Change {
    /// Replaces the field's value in `document`, or adds the field if it is not there.
    fn apply(&self, document: &mut String) -> Result<(), ParseError> {
        let (range, text) = self.locate(document)?;
        document.replace_range(range, &text);
        Ok(())
    }

    fn locate(&self, document: &str) -> Result<(Range<usize>, String), ParseError> {
        let root = tree(document)?;
        let mut part = &root;
        for (depth, name) in self.path.iter().enumerate() {
            if let Some(value) = part.field(name) {
                part = value;
                continue;
            }
            if !part.has_fields() {
                return Err(ParseError::new(None, format_args!("there is no place for `{name}`")));
            }
            let nested = |value, name| format!("({name}: {value})");
            let value = self.path[depth + 1..].iter().rev().fold(self.value.clone(), nested);
            return Ok(appended(document, part, depth + 1, &format!("{name}: {value}")));
        }
        let start = offset(document, part.source);
        Ok((start..start + part.source.len(), self.value.clone()))
    }
}

/// The replacement that makes `field` the last in `part`, on a line of its own if `part` has lines.
fn appended(document: &str, part: &Value, depth: usize, field: &str) -> (Range<usize>, String) {
    let (start, last) = (offset(document, part.source), part.items.last());
    let end_of = |item: &Item| offset(document, item.value.source) + item.value.source.len();
    let after_last = last.map_or(start + part.inside(), end_of);
    let comments = document[after_last..start + part.source.len() - 1].trim_end();
    let needs_comma = last.is_some() && !ron::after_space(comments).starts_with(',');
    let comma = if needs_comma { "," } else { "" };
    let text = if part.source.contains('\n') {
        let newline = if document.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{comma}{comments}{newline}{}{field},", "    ".repeat(depth))
    } else {
        format!("{comma}{comments}{}{field}", if last.is_some() { " " } else { "" })
    };
    (after_last..after_last + comments.len(), text)
}
