//! `wallkick import`, and reading a TETR.IO replay wherever one of ours will do.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use super::stdio;
use super::summary::JsonSummary;
use crate::exchange::tetrio::{self, Clears, Config, Contents, Imported, LeftOut, Viewpoint};
use crate::replay::{MAX_REPLAY_BYTES, Replay};
use crate::store::{Problems, Store, TakenOver, file};
use crate::text::is_same_name;
use crate::text::printable;

/// The arguments of `wallkick import`.
#[derive(clap::Args)]
pub struct Args {
    /// Solo replays (.ttr), matches (.ttrm), or a config (.ttc)
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose match it is [default: the name in your settings, or else the first player]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Write the replay here, and not into your list
    #[arg(long, value_name = "OUT")]
    record: Option<PathBuf>,
    /// Print each summary as a line of JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints for a game.
#[derive(Serialize)]
struct JsonImport<'a> {
    #[serde(flatten)]
    summary: JsonSummary<'a>,
    clears: Clears,
    left_out: &'a [LeftOut],
}

/// What `--json` prints for a config.
#[derive(Serialize)]
struct JsonConfig<'a> {
    changed: &'a [String],
    not_carried_over: &'a [String],
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.record.is_none() || args.files.len() == 1, "--record takes one file at a time");
    let store = Store::locate();
    let mut failures = 0;
    for path in &args.files {
        match import(path, args, &store) {
            Ok(()) => {}
            Err(error) if args.files.len() == 1 => return Err(error),
            Err(error) => {
                stdio::warn(format_args!("{error:#}"));
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} files were not imported", args.files.len());
    Ok(())
}

fn import(path: &Path, args: &Args, store: &Store) -> Result<()> {
    let own_name = store.settings(&mut Problems::new()).name;
    let viewpoint = args.player.as_deref().map_or(Viewpoint::Preferring(&own_name), Viewpoint::Of);
    match file::read(path, tetrio::MAX_BYTES, |text| tetrio::read(text, viewpoint))? {
        Contents::Game(imported) => add_game(&imported, path, args, store),
        Contents::Config(_) if args.record.is_some() => {
            bail!("{} is a config, which holds no game to record", shown(path))
        }
        Contents::Config(config) => take_over(config, args, store),
    }
}

fn add_game(imported: &Imported, path: &Path, args: &Args, store: &Store) -> Result<()> {
    let Imported { replay, clears, left_out } = imported;
    let note = if let Some(out) = &args.record {
        file::write(out, &replay.to_string())?;
        format!("Written to {}", shown(out))
    } else {
        let mut problems = Problems::new();
        let (_, is_new) = store.add_replay_once(replay, &mut problems)?;
        stdio::warn_each(problems.iter());
        let note = if is_new {
            "Added to your replays."
        } else {
            "This game is already among your replays."
        };
        note.into()
    };
    warn_of_rounds(path, left_out);
    if args.json {
        let summary = JsonSummary::of(replay);
        return Ok(stdio::json(&JsonImport { summary, clears: *clears, left_out })?);
    }
    if let [opponent] = &replay.details().other_names[..] {
        let own = &replay.details().name;
        stdio::line(format_args!("{own} against {opponent}"))?;
        let own_name = store.settings(&mut Problems::new()).name;
        if args.player.is_none() && !is_same_name(own, &own_name) {
            stdio::line(format_args!("The coach takes {own} for you. --player chooses another."))?;
        }
    }
    stdio::line(replay.summary())?;
    Ok(stdio::line(note)?)
}

/// Settings that do not load are left as they are, and their fault is the error.
fn take_over(config: Config, args: &Args, store: &Store) -> Result<()> {
    let old = store.settings(&mut Problems::new());
    let taken = TakenOver::new(config, &old);
    store.change_settings(&old, &taken.settings)?;
    if args.json {
        return Ok(stdio::json(&JsonConfig {
            changed: &taken.changes,
            not_carried_over: &taken.lost,
        })?);
    }
    Ok(stdio::line(taken.report().join("\n"))?)
}

/// Reads a replay of ours or, by its name or its opening brace, one of TETR.IO's.
pub fn read_any_replay(path: &Path) -> Result<Replay> {
    let is_named = |name| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(name));
    let contents = file::read(path, MAX_REPLAY_BYTES, |text| {
        if is_named("ttr") || is_named("ttrm") || text.trim_start().starts_with('{') {
            let own_name = Store::locate().settings(&mut Problems::new()).name;
            return tetrio::read(text, Viewpoint::Preferring(&own_name));
        }
        let replay = text.parse()?;
        Ok(Contents::Game(Imported { replay, clears: Clears::default(), left_out: Vec::new() }))
    })?;
    let Contents::Game(Imported { replay, left_out, .. }) = contents else {
        bail!("{} is a config and not a replay; `wallkick import` takes it over", shown(path))
    };
    warn_of_rounds(path, &left_out);
    Ok(replay)
}

fn warn_of_rounds(path: &Path, left_out: &[LeftOut]) {
    for round in left_out {
        stdio::warn(format_args!("{}: {round}", shown(path)));
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
