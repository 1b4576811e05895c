//! `wallkick scores`: prints the score tables.

use anyhow::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::find_mode::find_mode;
use super::stdio;
use crate::engine::Summary;
use crate::replay::Details;
use crate::store::{Catalog, FileName, Problems, Store, Table};
use crate::text::is_same_name;
use crate::ui::format;

/// The arguments of `wallkick scores`.
#[derive(clap::Args)]
pub struct Args {
    /// Show only this mode
    mode: Option<String>,
    /// Print one JSON array, with each table's best game first
    #[arg(long)]
    json: bool,
}

/// An entry of a table as `--json` prints it.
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
    let scores = stdio::with_progress("Rebuilding the scores", "replays", |progress| {
        store.scores_with_progress(&mut problems, progress).unwrap_or_default()
    });
    stdio::warn_each(problems.iter());
    let catalog = store.catalog(&mut Problems::new());
    // `builtin:sprint` is plain `sprint` to a player who has no mode of that name.
    let wanted = args
        .mode
        .as_ref()
        .map(|name| catalog.find(name).map_or(name.clone(), |mode| catalog.name_of(mode)));
    let is_wanted = |table: &&Table| {
        wanted.as_ref().is_none_or(|name| is_same_name(name, &catalog.name_of_table(&table.key)))
    };
    let tables: Vec<_> = scores.tables().iter().filter(is_wanted).collect();
    if let (Some(mode), []) = (&args.mode, &tables[..]) {
        find_mode(mode)?;
    }

    if args.json {
        let names: Vec<_> = tables.iter().map(|table| catalog.name_of_table(&table.key)).collect();
        let scores =
            tables.iter().zip(&names).flat_map(|(table, name)| as_json(table, name, &catalog));
        return Ok(stdio::json(&scores.collect::<Vec<_>>())?);
    }
    if tables.is_empty() {
        stdio::line("No scores yet. Play a game to its end, and it is listed here.")?;
    }
    for table in tables {
        print(table, &catalog)?;
    }
    if scores.has_hidden_entries() {
        stdio::line("Some scores are from a newer Wallkick. They are kept; upgrade to see them.")?;
    }
    Ok(())
}

fn as_json<'a>(
    table: &'a Table,
    mode: &'a str,
    catalog: &Catalog,
) -> impl Iterator<Item = Score<'a>> {
    let earlier_rules = catalog.has_changed(&table.key);
    table.entries.iter().zip(1..).map(move |(entry, rank)| Score {
        summary: Summary { mode, ..table.summary(entry) },
        rules: table.key.rules,
        earlier_rules,
        rank,
        details: &entry.details,
        replay: &entry.replay,
    })
}

fn print(table: &Table, catalog: &Catalog) -> Result<()> {
    let owner = catalog.owner(&table.key).map(|owner| format!(", {owner}")).unwrap_or_default();
    let remark = if catalog.has_changed(&table.key) { ", earlier rules" } else { "" };
    stdio::line(format_args!("{} ({}{owner}{remark})", table.title, table.key.rotation))?;
    let names = table.entries.iter().map(|entry| entry.details.name.width());
    let name_columns = names.fold(16, usize::max);
    for (&strength, tally) in &table.matches {
        stdio::line(format_args!("     against {}: {tally}", format::opponent(strength)))?;
    }
    for (entry, rank) in table.entries.iter().zip(1..) {
        let details = &entry.details;
        let outcome = &entry.result;
        let result = format::result(table.ranking, outcome);
        let detail = format::detail(table.ranking, outcome, details);
        let line = format!(
            "{rank:>3}  {} {result:>14} {detail:>11}  {}  {}",
            stdio::padded(&details.name, name_columns),
            format::date(details.date),
            format::mark(details, outcome)
        );
        stdio::line(line.trim_end())?;
    }
    Ok(stdio::line("")?)
}
