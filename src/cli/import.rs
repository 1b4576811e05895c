//! `wallkick import`, and reading a TETR.IO replay wherever one of ours will do.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::Serialize;

use super::stdio;
use crate::engine::Summary;
use crate::exchange::tetrio::{self, Clears, Imported};
use crate::replay::{MAX_REPLAY_BYTES, Replay};
use crate::store::{Problems, Store, file};

/// The arguments of `wallkick import`.
#[derive(clap::Args)]
pub struct Args {
    /// A 40 Lines, Blitz or plain custom replay (.ttr)
    file: PathBuf,
    /// Write the replay here, and not into your list
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct JsonImport<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    clears: Clears,
}

pub fn run(args: &Args) -> Result<()> {
    let Imported { replay, totals } = file::read(&args.file, tetrio::MAX_BYTES, tetrio::import)?;
    let note = match &args.record {
        Some(path) => {
            file::write(path, &replay.to_string())?;
            format!("Written to {}", crate::text::printable(&path.to_string_lossy()))
        }
        None if add_to_list(&replay)? => "Added to your replays.".into(),
        None => "This game is already among your replays.".into(),
    };
    if args.json {
        return Ok(stdio::json(&JsonImport { summary: replay.summary(), clears: totals.clears })?);
    }
    stdio::line(replay.summary())?;
    Ok(stdio::line(note)?)
}

/// Reads a replay of ours or, by its name or its opening brace, one of TETR.IO's.
pub fn read_any_replay(path: &Path) -> Result<Replay> {
    let is_named = |name| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(name));
    Ok(file::read(path, MAX_REPLAY_BYTES, |text| {
        if is_named("ttr") || is_named("ttrm") || text.trim_start().starts_with('{') {
            tetrio::import(text).map(|imported| imported.replay)
        } else {
            text.parse()
        }
    })?)
}

/// Returns false if the game was there already.
fn add_to_list(replay: &Replay) -> Result<bool> {
    let mut problems = Problems::new();
    let (_, is_new) = Store::locate().add_replay_once(replay, &mut problems)?;
    stdio::warn_each(problems.iter());
    Ok(is_new)
}
