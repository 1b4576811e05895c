//! The commands that open the full-screen interface.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::game_args::GameArgs;
use super::import::read_any_replay;
use super::stdio;
use crate::exchange::fumen::{self, Pages};
use crate::replay::Replay;
use crate::store::{Problems, Store};
use crate::terminal;
use crate::ui::{Destination, NewGame};

pub const EXAMPLE: &str = "Examples:
  wallkick play master --rotation srs
  wallkick play versus --opponent 3
  wallkick play versus --opponent human

Without --rotation your setting holds, and without --opponent you meet the weakest.
A game with --seed is listed among your scores, but sets no personal best.";

#[derive(clap::Args)]
pub struct Args {
    /// The mode; `wallkick modes` lists them [default: marathon, or practice with --fumen]
    mode: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Start from this fumen, or a web address that holds one. The game is not ranked
    #[arg(long, value_name = "STRING")]
    fumen: Option<String>,
}

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The replay [default: your latest game]
    file: Option<PathBuf>,
}

pub fn menu() -> Result<()> {
    open(Destination::Menu)
}

/// Everything is checked before the terminal is touched.
pub fn play(args: Args) -> Result<()> {
    let name =
        args.mode.as_deref().unwrap_or(if args.fumen.is_some() { "practice" } else { "marathon" });
    let setup = args.game.setup(name)?;
    let pages =
        args.fumen.as_deref().map(fumen::decode).transpose()?.map(Pages::new).unwrap_or_default();
    if let Some(page) = pages.current() {
        page.position().check(setup.rules()).context("this fumen does not fit the mode's well")?;
    }
    let GameArgs { rotation, seed, level, opponent, wins } = args.game;
    let (mode, follows_setting) = (setup.mode().clone(), rotation.is_none());
    open(Destination::Play(NewGame {
        is_kept: true,
        mode,
        follows_setting,
        level,
        seed,
        opponent,
        wins,
        pages,
        position: None,
    }))
}

pub fn replay(args: &ReplayArgs) -> Result<()> {
    let replay = match &args.file {
        Some(path) => read_any_replay(path)?,
        None => latest_replay()?,
    };
    open(Destination::Viewer(replay))
}

fn latest_replay() -> Result<Replay> {
    let (store, mut problems) = (Store::locate(), Problems::new());
    let listings = stdio::with_progress("Reading", "replays", |on_progress| {
        store.list_replays_with_progress(&mut problems, on_progress).unwrap_or_default()
    });
    problems.iter().for_each(stdio::warn);
    let latest = listings.first().context("there are no replays yet; play a game first")?;
    Ok(store.replay(&latest.entry.replay)?.replay)
}

pub fn open(first: Destination) -> Result<()> {
    terminal::run(Store::locate(), first)?.iter().for_each(stdio::warn);
    Ok(())
}
