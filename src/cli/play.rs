//! The commands that open the full-screen interface.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::stdio;
use crate::engine::{Invalid, Setup};
use crate::replay::{Replay, Strength};
use crate::store::{Problems, Store, file};
use crate::ui::{Destination, NewGame, Pages};
use crate::{bot, fumen, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The mode; `wallkick modes` lists them [default: marathon, or practice with --fumen]
    mode: Option<String>,
    /// The rotation system, in place of the setting: srs, srs-plus, tgm, tgm3 or nes
    #[arg(long, value_name = "R")]
    rotation: Option<String>,
    /// Fix the pieces. The game is listed, but sets no personal best
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The level to start from
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Start from this fumen, or a web address that holds one. The game is not ranked
    #[arg(long, value_name = "F")]
    fumen: Option<String>,
    /// How strong the bot is in a match, from 1 up
    #[arg(long, value_name = "N")]
    opponent: Option<u8>,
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
    let mode = super::find_mode(name, args.rotation.as_deref())?;
    let pages =
        args.fumen.as_deref().map(fumen::decode).transpose()?.map(Pages::new).unwrap_or_default();
    let setup = Setup::new(mode.clone(), 0);
    setup.clone().with_level(args.level.unwrap_or(setup.level()))?;
    pages
        .current()
        .map(|page| setup.with_position(page.position()))
        .transpose()
        .context("this fumen does not fit the mode's well")?;
    if let Some(strength) = args.opponent {
        ensure!(mode.rules().versus.is_some(), "{name} is played alone, so it has no opponent");
        Invalid::unless_within("opponent", strength.into(), 1..=bot::opponents().len())?;
    }
    let follows_setting = args.rotation.is_none();
    open(Destination::Play(NewGame {
        mode,
        follows_setting,
        level: args.level,
        seed: args.seed,
        opponent: args.opponent.map(Strength),
        pages,
    }))
}

pub fn replay(args: &ReplayArgs) -> Result<()> {
    let replay = match &args.file {
        Some(path) => file::read_replay(path)?,
        None => latest_replay()?,
    };
    open(Destination::Viewer(replay))
}

fn latest_replay() -> Result<Replay> {
    let (store, mut problems) = (Store::locate(), Problems::new());
    let listings = store.list_replays(&mut problems);
    problems.iter().for_each(stdio::warn);
    let latest = listings.first().context("there are no replays yet; play a game first")?;
    Ok(store.replay(&latest.entry.replay)?.replay)
}

fn open(first: Destination) -> Result<()> {
    terminal::run(Store::locate(), first)?.iter().for_each(stdio::warn);
    Ok(())
}
