//! The text of `scores.ron`. What a later release has added to it is kept as it was written.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Entry, Scores, Table, TableKey, Tally};
use crate::engine::Ranking;
use crate::replay::{Difficulty, Speed, Strength};
use crate::text::Label;
use crate::text::ron::{self, Document, Fault, ParseError, Value, Version, write_line};

const INDENT: &str = "    ";

/// The parts of the file, or of one table, that this release does not understand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Unknown {
    /// Each as `name: value`.
    fields: Vec<String>,
    /// The file's tables or the table's entries, each with its place in the list.
    pub items: Vec<(usize, String)>,
}

impl Unknown {
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.items.is_empty()
    }
}

/// The file without its tables.
#[derive(Deserialize)]
struct FileHeader {
    #[serde(rename = "version")]
    _version: Version<Self>,
    #[serde(rename = "tables")]
    _tables: Vec<()>,
}

impl Document for FileHeader {
    const LATEST_VERSION: u32 = 2;
}

/// A table without its entries.
#[derive(Deserialize)]
struct TableHeader {
    key: TableKey,
    title: Label,
    ranking: Ranking,
    #[serde(default)]
    matches: BTreeMap<Strength, Tally>,
    #[serde(default)]
    matches_at_speed: BTreeMap<(Strength, Speed), Tally>,
    #[serde(rename = "entries")]
    _entries: Vec<()>,
}

pub fn parse(text: &str) -> Result<Scores, ParseError> {
    ron::parse_with(text, FileHeader::LATEST_VERSION, |mut file| {
        let (tables, mut unknown) = take_apart(&mut file, &["version"], "tables");
        file.read::<FileHeader>()?;
        let mut scores = Scores { tables: read_known(tables, &mut unknown, read_table)?, unknown };
        scores.hide_empty_tables();
        Ok(scores)
    })
}

fn read_table(mut table: Value) -> Result<Table, Box<Fault>> {
    let (entries, mut unknown) = take_apart(
        &mut table,
        &["key", "title", "ranking", "matches", "matches_at_speed"],
        "entries",
    );
    let TableHeader { key, title, ranking, matches, matches_at_speed, .. } = table.read()?;
    let at_speed =
        |((strength, speed), tally)| (Difficulty { strength, speed: Some(speed) }, tally);
    let matches = (matches.into_iter().map(|(strength, tally)| (strength.into(), tally)))
        .chain(matches_at_speed.into_iter().map(at_speed))
        .collect();
    let entries = read_known(entries, &mut unknown, |entry| entry.read::<Entry>())?;
    Ok(Table { key, title, ranking, matches, entries, unknown })
}

/// Leaves `value` with its `known` fields and an empty `list`. Returns what that held, and the other fields.
fn take_apart<'a>(value: &mut Value<'a>, known: &[&str], list: &str) -> (Vec<Value<'a>>, Unknown) {
    let (mut kept, mut listed, mut unknown) = (Vec::new(), Vec::new(), Unknown::default());
    for mut item in std::mem::take(&mut value.items) {
        if item.is_named(list) {
            listed.extend(std::mem::take(&mut item.value.items).into_iter().map(|item| item.value));
        } else if let Some(key) =
            item.key.as_ref().filter(|_| !known.iter().any(|name| item.is_named(name)))
        {
            unknown.fields.push(format!("{}: {}", key.source, item.value.source));
            continue;
        }
        kept.push(item);
    }
    value.items = kept.into();
    (listed, unknown)
}

/// A later release adds fields, choices and grades. Any other fault is damage.
fn read_known<T>(
    items: Vec<Value>,
    unknown: &mut Unknown,
    read: impl Fn(Value) -> Result<T, Box<Fault>>,
) -> Result<Vec<T>, Box<Fault>> {
    let mut known = Vec::new();
    for (place, item) in items.into_iter().enumerate() {
        let source = item.source;
        match read(item) {
            Ok(item) => known.push(item),
            Err(fault) if fault.is_unknown_name() || fault.field() == Some("grade") => {
                unknown.items.push((place, source.to_owned()));
            }
            Err(fault) => return Err(fault),
        }
    }
    Ok(known)
}

pub fn write(scores: &Scores) -> String {
    let fields = vec![format!("version: {}", FileHeader::LATEST_VERSION)];
    let tables = scores.tables.iter().map(write_table).collect();
    put_together(0, fields, ("tables", tables), &scores.unknown) + "\n"
}

fn write_table(table: &Table) -> String {
    let mut fields = vec![
        format!("key: {}", ron::write(&table.key, 1).trim_end().replace('\n', &new_line(3))),
        format!("title: {}", write_line(&table.title)),
        format!("ranking: {}", write_line(&table.ranking)),
    ];
    let (mut matches, mut at_speed) = (BTreeMap::new(), BTreeMap::new());
    for (&Difficulty { strength, speed }, tally) in &table.matches {
        match speed {
            None => matches.insert(strength, tally),
            Some(speed) => at_speed.insert((strength, speed), tally),
        };
    }
    fields.extend((!matches.is_empty()).then(|| format!("matches: {}", write_line(&matches))));
    fields.extend(
        (!at_speed.is_empty()).then(|| format!("matches_at_speed: {}", write_line(&at_speed))),
    );
    put_together(
        2,
        fields,
        ("entries", table.entries.iter().map(write_line).collect()),
        &table.unknown,
    )
}

/// A struct at `depth` whose last field is a list, with the unknown parts back in their places.
fn put_together(
    depth: usize,
    mut fields: Vec<String>,
    (list, mut items): (&str, Vec<String>),
    unknown: &Unknown,
) -> String {
    let lines = |items: &[String], depth| {
        let lines: String =
            items.iter().map(|item| format!("{}{item},", new_line(depth + 1))).collect();
        lines + &new_line(depth)
    };
    for (place, item) in &unknown.items {
        items.insert(items.len().min(*place), item.clone());
    }
    fields.extend_from_slice(&unknown.fields);
    fields.push(format!("{list}: [{}]", lines(&items, depth + 1)));
    format!("({})", lines(&fields, depth))
}

fn new_line(depth: usize) -> String {
    format!("\n{}", INDENT.repeat(depth))
}
