//! The commands that open the full-screen interface.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::game_args::GameArgs;
use super::import::read_any_replay;
use super::stdio;
use crate::bot::{self, tbp::Launch};
use crate::engine::{Frames, Handicap};
use crate::exchange::fumen::{self, Pages};
use crate::replay::{Replay, Speed};
use crate::store::{Problems, Store};
use crate::terminal;
use crate::ui::{Destination, Exercise, NewGame, Opponent, Partner, Sides};

pub const EXAMPLE: &str = "Examples:
  wallkick play master --rotation srs
  wallkick play versus --opponent 3
  wallkick play versus --opponent 5 --opponent-speed 0.8
  wallkick play versus --opponent human
  wallkick play nes --level 18 --opponent human
  wallkick play versus --partner human --opponents 2 --handicap 1
  wallkick play versus --opponent-program wallkick bot tbp

Without --rotation your setting holds, and without --opponent you meet the weakest.
A game with --seed is listed among your scores, but sets no personal best.";

const MAX_OPPONENTS: i64 = 8;
const PROGRAM_PACE: Frames = Frames(30);

/// The arguments of `wallkick play`.
#[derive(clap::Args)]
pub struct Args {
    /// The mode; `wallkick modes` lists them [default: marathon; practice with --fumen, and
    /// versus with --opponent-program]
    mode: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    /// Start from this fumen, or a web address that holds one. The game is not ranked
    #[arg(long, value_name = "STRING")]
    fumen: Option<String>,
    /// Meet a Tetris Bot Protocol program, at 2 pieces a second unless told otherwise. The rest of
    /// the command line is its arguments
    #[arg(long, value_name = "PROGRAM", num_args = 1.., allow_hyphen_values = true)]
    #[arg(conflicts_with = "opponent")]
    opponent_program: Vec<OsString>,
    /// Who joins your team in a match against the bot
    #[arg(long, value_name = "WHO", conflicts_with = "opponent_program")]
    partner: Option<Partner>,
    /// How many bots play against you, as a team
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "opponent_program")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MAX_OPPONENTS))]
    opponents: u8,
    /// From -5 to 5. Each step up makes your side send a tenth more garbage, and take a tenth less
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    handicap: Option<Handicap>,
}

impl Args {
    fn opponent(&self) -> Result<Opponent> {
        let speed = self.game.opponent_speed;
        Ok(match (&self.opponent_program[..], &self.game.opponent) {
            ([program, arguments @ ..], _) => Opponent::Program(Launch {
                program: program.into(),
                arguments: arguments.to_vec(),
                speed: speed.unwrap_or(Speed::of_pace(PROGRAM_PACE)),
            }),
            (_, Some(Opponent::Human)) if speed.is_none() => Opponent::Human,
            _ => Opponent::Bot(self.game.bot(bot::ladder()[0].strength)?),
        })
    }
}

/// The arguments of `wallkick replay`.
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
    let usual = match (&args.fumen, args.opponent_program.is_empty()) {
        (_, false) => "versus",
        (Some(_), _) => "practice",
        (None, _) => "marathon",
    };
    let setup = args.game.setup(args.mode.as_deref().unwrap_or(usual))?;
    let opponent = Some(args.opponent()?).filter(|_| setup.players() > 1);
    ensure!(
        setup.rules().versus.is_some() || args.opponent_program.is_empty(),
        "{} sends no garbage, so another program cannot play it",
        setup.mode().name()
    );
    let Args { partner, opponents, handicap, .. } = args;
    let sides = Sides { partner, opponents, handicap: handicap.unwrap_or_default() };
    ensure!(
        sides == Sides::DUEL || setup.rules().versus.is_some(),
        "{} sends no garbage, so it has no teams or handicaps",
        setup.mode().name()
    );
    ensure!(
        (partner, opponents) == (None, 1) || !matches!(opponent, Some(Opponent::Human)),
        "two people who play each other have no teams; --partner human puts them on one"
    );
    let pages =
        args.fumen.as_deref().map(fumen::decode).transpose()?.map(Pages::new).unwrap_or_default();
    if let Some(page) = pages.current() {
        page.position().check(setup.rules()).context("this fumen does not fit the mode's well")?;
    }
    let GameArgs { rotation, seed, level, wins, .. } = args.game;
    open(Destination::Play(NewGame {
        is_kept: true,
        mode: setup.mode().clone(),
        follows_setting: rotation.is_none(),
        level,
        seed,
        opponent,
        sides,
        exercise: Exercise::default(),
        is_practice: false,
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
    let store = Store::locate();
    let mut problems = Problems::new();
    let listings = stdio::with_progress("Reading", "replays", |on_progress| {
        store.list_replays_with_progress(&mut problems, on_progress).unwrap_or_default()
    });
    stdio::warn_each(problems.iter());
    let latest = listings.first().context("there are no replays yet; play a game first")?;
    Ok(store.replay(&latest.entry.replay)?.replay)
}

pub fn open(first: Destination) -> Result<()> {
    stdio::warn_each(terminal::run(Store::locate(), first)?);
    Ok(())
}
