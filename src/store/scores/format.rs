//! The text of `scores.ron`. What a later release has added to it is kept as it was written.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::unknown::{Parted, Unknown};
use super::{Entry, Scores, Table, TableKey, Tally};
use crate::engine::Ranking;
use crate::replay::{Difficulty, Speed, Strength};
use crate::text::ron::{self, Document, Version, write_line};
use crate::text::{Label, ParseError};

const INDENT: &str = "    ";

/// The score file as this release knows it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ScoresFile {
    #[serde(rename = "version")]
    _version: Version<Self>,
    tables: Vec<TableFile>,
}

impl Document for ScoresFile {
    const LATEST_VERSION: u32 = 2;
}

/// A table as it is written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TableFile {
    key: TableKey,
    title: Label,
    ranking: Ranking,
    /// Against the bot at the speed that comes with its strength.
    #[serde(default)]
    matches: BTreeMap<Strength, Tally>,
    #[serde(default)]
    matches_at_speed: BTreeMap<(Strength, Speed), Tally>,
    entries: Vec<Entry>,
}

impl From<TableFile> for Table {
    fn from(file: TableFile) -> Self {
        let mut matches = BTreeMap::new();
        for (strength, tally) in file.matches {
            matches.insert(Difficulty { strength, speed: None }, tally);
        }
        for ((strength, speed), tally) in file.matches_at_speed {
            matches.insert(Difficulty { strength, speed: Some(speed) }, tally);
        }
        let TableFile { key, title, ranking, entries, .. } = file;
        Self { key, title, ranking, matches, entries, unknown: Unknown::default() }
    }
}

pub fn parse(text: &str) -> Result<Scores, ParseError> {
    let mut scores = match parse_known(text) {
        Ok(scores) => scores,
        Err(error) if error.is_from_newer_version() => return Err(error),
        Err(error) => {
            let parted = Parted::of(text).ok_or(error)?;
            let mut scores = parse_known(&parted.known)?;
            scores.unknown = parted.of_file;
            for (table, unknown) in scores.tables.iter_mut().zip(parted.of_tables) {
                table.unknown = unknown;
            }
            scores
        }
    };
    scores.hide_empty_tables();
    Ok(scores)
}

fn parse_known(text: &str) -> Result<Scores, ParseError> {
    let file: ScoresFile = ron::parse_typed(text)?;
    let tables = file.tables.into_iter().map(Table::from).collect();
    Ok(Scores { tables, unknown: Unknown::default() })
}

pub fn write(scores: &Scores) -> String {
    let fields = vec![format!("version: {}", ScoresFile::LATEST_VERSION)];
    let tables = scores.tables.iter().map(write_table).collect();
    put_together(0, fields, "tables", tables, &scores.unknown) + "\n"
}

fn write_table(table: &Table) -> String {
    let mut fields = vec![
        format!("key: {}", ron::write(&table.key, 1).trim_end().replace('\n', &new_line(3))),
        format!("title: {}", write_line(&table.title)),
        format!("ranking: {}", write_line(&table.ranking)),
    ];
    let mut matches = BTreeMap::new();
    let mut matches_at_speed = BTreeMap::new();
    for (&Difficulty { strength, speed }, tally) in &table.matches {
        match speed {
            None => matches.insert(strength, tally),
            Some(speed) => matches_at_speed.insert((strength, speed), tally),
        };
    }
    if !matches.is_empty() {
        fields.push(format!("matches: {}", write_line(&matches)));
    }
    if !matches_at_speed.is_empty() {
        fields.push(format!("matches_at_speed: {}", write_line(&matches_at_speed)));
    }
    let entries = table.entries.iter().map(write_line).collect();
    put_together(2, fields, "entries", entries, &table.unknown)
}

/// A struct at `depth` whose last field is the `list` of `items`, with the unknown parts back in their places.
fn put_together(
    depth: usize,
    mut fields: Vec<String>,
    list: &str,
    mut items: Vec<String>,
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
