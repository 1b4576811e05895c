//! `wallkick verify`: plays replays again, and compares their results.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::stdio;
use super::summary::JsonSummary;
use crate::replay::Replay;
use crate::store::file;
use crate::text::printable;

/// The arguments of `wallkick verify`.
#[derive(clap::Args)]
pub struct Args {
    /// The replays to check
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut failures = 0;
    for path in &args.files {
        let printed = match verified(path) {
            Ok(replay) if args.json => stdio::json(&JsonSummary::of(&replay)),
            Ok(replay) => stdio::line(format_args!(
                "{}: ok: {}",
                printable(&path.to_string_lossy()),
                replay.summary()
            )),
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                stdio::warn(format_args!("{error:#}"));
                failures += 1;
                Ok(())
            }
        };
        // The exit code speaks for all the files, even when nobody reads the output any more.
        if let Err(error) = printed
            && error.kind() != ErrorKind::BrokenPipe
        {
            return Err(error.into());
        }
    }
    ensure!(failures == 0, "{failures} of {} replays failed", args.files.len());
    Ok(())
}

fn verified(path: &Path) -> Result<Replay> {
    let replay = file::read_replay(path)?;
    replay.verify().with_context(|| path.display().to_string())?;
    Ok(replay)
}
