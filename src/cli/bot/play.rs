//! `wallkick bot play`: a whole game by the bot, at full speed.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::bot::{self, BotPlayer, Skill};
use crate::cli::game_args::{GameArgs, strength};
use crate::cli::stdio;
use crate::engine::{Goal, Leveling, Round, Rules};
use crate::replay::{Speed, Strength};
use crate::store::file;

pub const EXAMPLE: &str = "Examples:
  wallkick bot play master --seed 1 --record master.ron
  wallkick bot play versus --strength 4 --opponent 3
  wallkick bot play versus --strength 5 --speed 1.5 --opponent 4 --opponent-speed 2

The same seed gives the same game. Without --opponent the bot meets the strongest.
The bot's games never enter your scores.";

/// Where a mode without an end stops, unless it is told.
const USUAL_PIECES: u32 = 1000;

/// The arguments of `wallkick bot play`.
#[derive(clap::Args)]
pub struct Args {
    /// A built-in mode, or one of your own
    mode: String,
    #[command(flatten)]
    game: GameArgs,
    /// Stop after this many pieces [default: 1000 in a mode without an end]
    #[arg(long, value_name = "N")]
    pieces: Option<u32>,
    /// Play as the versus opponent of this strength does [default: at its best, unpaced]
    #[arg(long, value_name = "N", value_parser = strength)]
    strength: Option<Strength>,
    /// Place this many pieces a second, from 0.25 to 5 [default: as the strength does]
    #[arg(long, value_name = "PPS")]
    speed: Option<Speed>,
    /// Write the replay to this file, replacing it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let setup = args.game.setup(&args.mode)?;
    if let Some(path) = &args.record {
        file::check_writable(path)?;
    }
    let opponent = Some(args.game.bot(bot::strongest())?).filter(|_| setup.players() > 1);
    let skill = args.strength.map_or_else(Skill::full, Skill::of).at(args.speed);
    let mut players = vec![BotPlayer::headless(&setup, skill)];
    // A bot takes only its own chance choices from the seed. With the same ones it would be a mirror.
    let apart = setup.clone().with_seed(!setup.seed());
    players.extend(opponent.map(|bot| BotPlayer::headless(&apart, Skill::of(bot))));

    let pieces = args.pieces.or((!has_an_end(setup.rules())).then_some(USUAL_PIECES));
    // It draws on standard error, and only if that is a terminal.
    let bar =
        ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {pos:>3}% {msg}")?);
    let replay = bot::play(setup, &mut players, pieces, |recorder| {
        let outcome = recorder.round().outcome();
        bar.set_position(percent_done(recorder.round(), pieces));
        bar.set_message(format!("{} pieces, {} lines", outcome.pieces, outcome.lines));
    });
    bar.finish_and_clear();

    let details = replay.details().clone().against(opponent);
    let replay = replay.with_details(details);
    if let Some(path) = &args.record {
        file::write(path, &replay.to_string())?;
    }
    let summary = replay.summary();
    Ok(if args.json { stdio::json(&summary) } else { stdio::line(summary) }?)
}

fn has_an_end(rules: &Rules) -> bool {
    match (rules.goal, rules.leveling) {
        (Goal::Endless, _) | (Goal::Level(_), Leveling::Fixed) => false,
        (Goal::Level(level), Leveling::Rows { last, .. }) => level <= last,
        _ => true,
    }
}

/// How near the game is to its goal or to its last piece, whichever is nearer.
fn percent_done(round: &Round, pieces: Option<u32>) -> u64 {
    let game = round.game();
    let outcome = round.outcome();
    let towards_goal = match game.rules().goal {
        Goal::Endless => None,
        Goal::Rows(rows) => Some((outcome.lines, rows)),
        Goal::Time(time) => Some((game.outcome().frames.0, time.0)),
        Goal::Level(level) => Some((outcome.level, level)),
        Goal::Dig { rows, .. } => Some((game.garbage_cleared(), rows)),
    };
    let shares = towards_goal.into_iter().chain(pieces.map(|limit| (outcome.pieces, limit)));
    shares
        .map(|(done, all)| 100 * u64::from(done) / u64::from(all.max(1)))
        .fold(0, u64::max)
        .min(100)
}
