use anyhow::Result;
use serde::Serialize;

use super::stdio;
use crate::engine::Summary;
use crate::replay::Details;
use crate::store::{Catalog, FileName, Problems, Store, Table};
use crate::ui::words;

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
    let is_wanted = |table: &&Table| {
        args.mode.as_ref().is_none_or(|mode| mode.to_lowercase() == table.key.mode.to_lowercase())
    };
    let tables: Vec<_> = scores.tables().iter().filter(is_wanted).collect();
    if let (Some(mode), []) = (&args.mode, &tables[..]) {
        super::find_mode(mode, None)?;
    }

    if args.json {
        return Ok(stdio::json(&tables.into_iter().flat_map(as_json).collect::<Vec<_>>())?);
    }
    if tables.is_empty() {
        stdio::line("No scores yet. Play a game to its end, and it is listed here.")?;
    }
    let catalog = store.catalog(&mut Problems::new());
    tables.into_iter().try_for_each(|table| print(table, &catalog))
}

fn as_json(table: &Table) -> impl Iterator<Item = Score<'_>> {
    table.entries.iter().zip(1..).map(|(entry, rank)| Score {
        summary: table.summary(entry),
        rank,
        details: &entry.details,
        replay: &entry.replay,
    })
}

fn print(table: &Table, catalog: &Catalog) -> Result<()> {
    let remark = if catalog.has_changed(&table.key) { ", earlier rules" } else { "" };
    stdio::line(format_args!("{} ({}{remark})", table.title, table.key.rotation))?;
    for (&strength, tally) in &table.matches {
        stdio::line(format_args!("     against {}: {tally}", words::opponent(strength)))?;
    }
    for (entry, rank) in table.entries.iter().zip(1..) {
        let (details, outcome) = (&entry.details, &entry.result);
        let (result, detail) =
            (words::result(table.ranking, outcome), words::detail(table.ranking, outcome, details));
        let line = format!(
            "{rank:>3}  {:<16} {result:>14} {detail:>11}  {}  {}",
            details.name,
            words::date(details.date),
            words::mark(details, outcome)
        );
        stdio::line(line.trim_end())?;
    }
    Ok(stdio::line("")?)
}
