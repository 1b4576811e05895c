//! The parts of a document as they are written, through the `ron` crate's `RawValue`.
//!
//! Each part is a slice of the document. That gives its line, lets it be replaced without touching the
//! comments around it, and lets it be kept verbatim.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::reader::deserializer;
use crate::text::{line_at, offset_in, without_bom};

/// A value's text, without the comments around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Raw<'a>(pub &'a str);

/// A field of a struct, an entry of a map, or an item of a list.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub name: Option<&'a str>,
    pub value: Raw<'a>,
}

impl<'a> Raw<'a> {
    /// The value that `document` holds. `None` unless it is valid RON.
    pub fn root(document: &'a str) -> Option<Self> {
        let mut reader = deserializer(without_bom(document)).ok()?;
        let start = reader.remainder();
        IgnoredAny::deserialize(&mut reader).ok()?;
        Some(Self(&start[..start.len() - reader.remainder().len()]))
    }

    /// What stands between its brackets. A number, a text or a bare name has no parts.
    pub fn parts(self) -> Vec<Part<'a>> {
        let Ok(mut reader) = deserializer(self.0) else { return Vec::new() };
        reader.deserialize_any(PartsVisitor { is_map: self.0.ends_with('}') }).unwrap_or_default()
    }

    /// The value of its field `name`, in any letter case.
    pub fn field(self, name: &str) -> Option<Self> {
        self.parts().into_iter().find(|part| part.is_named(name)).map(|part| part.value)
    }

    /// Whether it is parentheses that hold fields, or nothing.
    pub fn is_struct(self) -> bool {
        self.0.ends_with(')') && self.parts().iter().all(|part| part.name.is_some())
    }

    /// Its bytes in `document`.
    pub fn range_in(self, document: &str) -> Range<usize> {
        let start = offset_in(document, self.0);
        start..start + self.0.len()
    }

    /// The value within any `Some(..)` or `FramesPerRow(..)` that holds nothing else.
    fn unwrapped(mut self) -> Self {
        while self.0.ends_with(')')
            && let [Part { name: None, value }] = self.parts()[..]
        {
            self = value;
        }
        self
    }
}

impl Part<'_> {
    pub fn is_named(&self, name: &str) -> bool {
        self.name.is_some_and(|own| own.trim_matches('"').eq_ignore_ascii_case(name))
    }

    /// Its bytes in `document`, from its name to the end of its value.
    pub fn range_in(&self, document: &str) -> Range<usize> {
        offset_in(document, self.name.unwrap_or(self.value.0))..self.value.range_in(document).end
    }
}

/// One step of the way from a document to a value within it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathStep {
    /// A field, or a key of a map.
    Name(String),
    /// A place in a list.
    Index(usize),
}

impl From<&str> for PathStep {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for PathStep {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The line that `path` leads to. If the document leaves that value out, it is the line of the nearest
/// part that would hold it.
pub fn line_of(document: &str, path: &[PathStep]) -> Option<usize> {
    let mut value = Raw::root(document)?;
    let mut offset = None;
    for step in path {
        let parts = value.unwrapped().parts();
        let found = match step {
            PathStep::Name(name) => parts.iter().find(|part| part.is_named(name)),
            PathStep::Index(index) => parts.get(*index),
        };
        let Some(part) = found else { break };
        offset = Some(part.range_in(document).start);
        value = part.value;
    }
    Some(line_at(document, offset?))
}

/// Collects the parts of whatever has brackets.
struct PartsVisitor {
    /// The key of a map is a value, and that of a struct is a bare name.
    is_map: bool,
}

impl<'a> Visitor<'a> for PartsVisitor {
    type Value = Vec<Part<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("brackets")
    }

    fn visit_some<D: Deserializer<'a>>(self, value: D) -> Result<Self::Value, D::Error> {
        Ok(vec![Part { name: None, value: trimmed(Deserialize::deserialize(value)?) }])
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        while let Some(value) = list.next_element()? {
            parts.push(Part { name: None, value: trimmed(value) });
        }
        Ok(parts)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut parts = Vec::new();
        loop {
            let name = if self.is_map {
                map.next_key()?.map(|key| trimmed(key).0)
            } else {
                map.next_key()?
            };
            if name.is_none() {
                return Ok(parts);
            }
            parts.push(Part { name, value: trimmed(map.next_value()?) });
        }
    }
}

fn trimmed(value: &RawValue) -> Raw<'_> {
    Raw(value.trim().get_ron())
}
