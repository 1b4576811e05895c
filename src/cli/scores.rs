use anyhow::Result;
use serde::Serialize;

use super::find_mode::find_mode;
use super::stdio;
use crate::engine::Summary;
use crate::replay::Details;
use crate::store::{Catalog, FileName, Problems, Store, Table};
use crate::text::is_same_name;
use crate::ui::format;

#[derive(clap::Args)]
pub struct Args {
    /// Show only this mode
    mode: Option<String>,
    /// Print one JSON array, with each table's best game first
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Score<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    /// With the mode and the rotation system, it tells one table from another.
    rules: u32,
    earlier_rules: bool,
    rank: usize,
    #[serde(flatten)]
    details: &'a Details,
    replay: &'a FileName,
}

pub fn run(args: &Args) -> Result<()> {
    let mut problems = Problems::new();
    let store = Store::locate();
    let scores = store.scores(&mut problems);
    problems.iter().for_each(stdio::warn);
    let is_wanted =
        |table: &&Table| args.mode.as_ref().is_none_or(|mode| is_same_name(mode, &table.key.mode));
    let tables: Vec<_> = scores.tables().iter().filter(is_wanted).collect();
    if let (Some(mode), []) = (&args.mode, &tables[..]) {
        find_mode(mode)?;
    }

    let catalog = store.catalog(&mut Problems::new());
    if args.json {
        let scores = tables.into_iter().flat_map(|table| as_json(table, &catalog));
        return Ok(stdio::json(&scores.collect::<Vec<_>>())?);
    }
    if tables.is_empty() {
        stdio::line("No scores yet. Play a game to its end, and it is listed here.")?;
    }

    tables.into_iter().try_for_each(|table| print(table, &catalog))
}

fn as_json<'a>(table: &'a Table, catalog: &Catalog) -> impl Iterator<Item = Score<'a>> {
    let earlier_rules = catalog.has_changed(&table.key);
    table.entries.iter().zip(1..).map(move |(entry, rank)| Score {
        summary: table.summary(entry),
        rules: table.key.rules,
        earlier_rules,
        rank,
        details: &entry.details,
        replay: &entry.replay,
    })
}

fn print(table: &Table, catalog: &Catalog) -> Result<()> {
    let remark = if catalog.has_changed(&table.key) { ", earlier rules" } else { "" };
    stdio::line(format_args!("{} ({}{remark})", table.title, table.key.rotation))?;
    for (&strength, tally) in &table.matches {
        stdio::line(format_args!("     against {}: {tally}", format::opponent(strength)))?;
    }
    for (entry, rank) in table.entries.iter().zip(1..) {
        let (details, outcome) = (&entry.details, &entry.result);
        let (result, detail) = (
            format::result(table.ranking, outcome),
            format::detail(table.ranking, outcome, details),
        );
        let line = format!(
            "{rank:>3}  {:<16} {result:>14} {detail:>11}  {}  {}",
            details.name,
            format::date(details.date),
            format::mark(details, outcome)
        );
        stdio::line(line.trim_end())?;
    }
    Ok(stdio::line("")?)
}
