//! Changing a value in a RON document without touching the comments and the layout around it.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::ron::{ParseError, options, without_bom, write_line};

/// A field's new value, as RON text. `path` leads to it through nested structs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    path: Vec<String>,
    value: String,
}

/// The innermost fields in which `new` differs from `old`.
pub fn changes<T: Serialize>(old: &T, new: &T) -> Vec<Change> {
    differences(&write_line(old), &write_line(new), Vec::new())
}

fn differences(old: &str, new: &str, path: Vec<String>) -> Vec<Change> {
    match (fields(old), fields(new)) {
        _ if old == new => Vec::new(),
        (Ok(old), Ok(new)) if !new.is_empty() => {
            let within = |((_, old), (name, new)): (Field, Field)| {
                differences(old, new, [path.clone(), vec![name]].concat())
            };
            old.into_iter().zip(new).flat_map(within).collect()
        }
        _ => vec![Change { path, value: new.to_owned() }],
    }
}

impl Change {
    /// Replaces the field's value in `document`, or adds the field if it is not there.
    pub fn apply(&self, document: &mut String) -> Result<(), ParseError> {
        // The parser gives no slices of a document that ends in the middle of a comment.
        if document.rsplit('\n').next().is_some_and(|last_line| last_line.contains("//")) {
            document.push_str(newline_of(document));
        }
        let (range, text) = self.locate(document)?;
        document.replace_range(range, &text);
        Ok(())
    }

    fn locate(&self, document: &str) -> Result<(Range<usize>, String), ParseError> {
        let offset = |part: &str| part.as_ptr().addr() - document.as_ptr().addr();
        let whole = options().from_str::<&RawValue>(without_bom(document));
        let mut part = whole.map_err(ParseError::of)?.trim().get_ron();
        for (depth, name) in self.path.iter().enumerate() {
            if let Some((_, value)) =
                fields(part)?.into_iter().find(|field| field.0.eq_ignore_ascii_case(name))
            {
                part = value;
                continue;
            }
            let nested = |value, name| format!("({name}: {value})");
            let value = self.path[depth + 1..].iter().rev().fold(self.value.clone(), nested);
            let newline = newline_of(document);
            let at = offset(parentheses(part)) + 1;
            return Ok((at..at, format!("{newline}{}{name}: {value},", "    ".repeat(depth + 1))));
        }
        Ok((offset(part)..offset(part) + part.len(), self.value.clone()))
    }
}

fn newline_of(document: &str) -> &'static str {
    if document.contains("\r\n") { "\r\n" } else { "\n" }
}

/// A struct without the name and the comments that may stand before it.
fn parentheses(text: &str) -> &str {
    let nameless = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_#".contains(c));
    RawValue::from_ron(nameless).map_or(text, |value| value.trim().get_ron())
}

/// A field's name, and the slice of the document that is its value.
type Field<'a> = (String, &'a str);

fn fields(text: &str) -> Result<Vec<Field<'_>>, ParseError> {
    Ok(options().from_str::<Fields>(text).map_err(ParseError::of)?.0)
}

struct Fields<'a>(Vec<Field<'a>>);

#[derive(Deserialize)]
#[serde(field_identifier)]
enum Name {
    Any(String),
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Fields(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in parentheses")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    /// Parentheses with only space or comments in them come as a sequence. One with items then fails.
    fn visit_seq<A: SeqAccess<'de>>(self, _: A) -> Result<Self, A::Error> {
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Name::Any(name), value)) = map.next_entry::<Name, &RawValue>()? {
            self.0.push((name, value.trim().get_ron()));
        }
        Ok(self)
    }
}
