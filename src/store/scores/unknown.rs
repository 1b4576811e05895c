//! What a later release has added to `scores.ron`: fields, choices and grades.
//!
//! Those parts are set aside as text, so that the rest can be read and every save can keep them.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;

use super::{Entry, TableKey, Tally};
use crate::engine::{Grade, Ranking};
use crate::replay::Strength;
use crate::text::ron::{self, Part, Raw};

const FILE_FIELDS: [&str; 2] = ["version", "tables"];
const TABLE_FIELDS: [&str; 6] =
    ["key", "title", "ranking", "matches", "matches_at_speed", "entries"];

/// The parts of the file, or of one table, that this release does not understand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Unknown {
    /// Each as `name: value`.
    pub fields: Vec<String>,
    /// The file's tables or the table's entries, each with its place in the list.
    pub items: Vec<(usize, String)>,
}

impl Unknown {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.items.is_empty()
    }
}

/// A score file, parted into what this release knows and what it does not.
pub(super) struct Parted {
    /// The file with spaces in place of the unknown parts, so that the rest stays on its lines.
    pub known: String,
    pub of_file: Unknown,
    /// One for each table in `known`.
    pub of_tables: Vec<Unknown>,
}

impl Parted {
    /// `None` if `file` is not RON, or has no tables.
    pub fn of(file: &str) -> Option<Self> {
        let mut sieve = Sieve { file, known: file.as_bytes().to_vec() };
        let root = Raw::root(file)?;
        let (of_file, tables) = sieve.sift(root, &FILE_FIELDS, "tables", is_unknown_table)?;
        let mut of_tables = Vec::new();
        for table in tables {
            of_tables.push(sieve.sift(table, &TABLE_FIELDS, "entries", is_unknown_entry)?.0);
        }
        Some(Self { known: String::from_utf8(sieve.known).ok()?, of_file, of_tables })
    }
}

/// A file, and a copy of it from which the unknown parts are being blanked out.
struct Sieve<'a> {
    file: &'a str,
    known: Vec<u8>,
}

impl<'a> Sieve<'a> {
    /// Takes from the struct `value` the fields that are not among `known_fields`, and the unknown
    /// items of its field `list`. Returns those, and the items that stay.
    fn sift(
        &mut self,
        value: Raw<'a>,
        known_fields: &[&str],
        list: &str,
        is_unknown: fn(Raw) -> bool,
    ) -> Option<(Unknown, Vec<Raw<'a>>)> {
        let mut unknown = Unknown::default();
        let fields = value.parts();
        for (place, field) in fields.iter().enumerate() {
            if !known_fields.iter().any(|name| field.is_named(name)) {
                unknown.fields.push(self.take(value, &fields, place));
            }
        }
        let list = fields.iter().find(|field| field.is_named(list))?.value;
        let items = list.parts();
        let mut staying = Vec::new();
        for (place, item) in items.iter().enumerate() {
            if is_unknown(item.value) {
                unknown.items.push((place, self.take(list, &items, place)));
            } else {
                staying.push(item.value);
            }
        }
        Some((unknown, staying))
    }

    /// Blanks out one of the `parts` of `parent`, and the comma after it. Returns its text.
    fn take(&mut self, parent: Raw, parts: &[Part], place: usize) -> String {
        let range = parts[place].range_in(self.file);
        let end = match parts.get(place + 1) {
            Some(next) => next.range_in(self.file).start,
            None => parent.range_in(self.file).end - 1,
        };
        for byte in &mut self.known[range.start..end] {
            if *byte != b'\n' {
                *byte = b' ';
            }
        }
        self.file[range].to_owned()
    }
}

fn is_unknown_table(table: Raw) -> bool {
    fn is_unknown<T: DeserializeOwned>(field: &Part, name: &str) -> bool {
        field.is_named(name) && ron::has_unknown_name::<T>(field.value.0)
    }
    table.parts().iter().any(|field| {
        is_unknown::<TableKey>(field, "key")
            || is_unknown::<Ranking>(field, "ranking")
            || is_unknown::<BTreeMap<Strength, Tally>>(field, "matches")
            || is_unknown::<BTreeMap<(Strength, String), Tally>>(field, "matches_at_speed")
    })
}

/// Any other fault in an entry is damage, which reading the known part reports.
fn is_unknown_entry(entry: Raw) -> bool {
    if ron::can_read::<Entry>(entry.0) {
        return false;
    }
    let grade = entry.field("result").and_then(|result| result.field("grade"));
    let has_unknown_grade = grade.is_some_and(|grade| !ron::can_read::<Option<Grade>>(grade.0));
    has_unknown_grade || ron::has_unknown_name::<Entry>(entry.0)
}
