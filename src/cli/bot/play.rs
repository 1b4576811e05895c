use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::bot::{self, Pilot, Skill};
use crate::cli::{find_mode, stdio};
use crate::engine::{Goal, Leveling, Round, Rules, Setup};
use crate::replay::{Details, Strength};
use crate::store::file;

pub const EXAMPLE: &str = "Examples:
  wallkick bot play master --seed 1 --record master.ron
  wallkick bot play versus --strength 4 --opponent 3

The same seed gives the same game. The bot's games never enter your scores.";

/// Where a mode without an end stops, unless it is told.
const USUAL_PIECES: u32 = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in mode, or one of your own
    mode: String,
    /// The rotation system, in place of the mode's own
    #[arg(long, value_name = "SYSTEM")]
    rotation: Option<String>,
    /// The number that the pieces are drawn from [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The level to start from
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Stop after this many pieces [default: 1000 in a mode without an end]
    #[arg(long, value_name = "N")]
    pieces: Option<u32>,
    /// Play as the versus opponent of this strength does [default: at its best, unpaced]
    #[arg(long, value_name = "N", value_parser = strength)]
    strength: Option<Strength>,
    /// The strength of the other well in a match [default: the highest]
    #[arg(long, value_name = "N", value_parser = strength)]
    opponent: Option<Strength>,
    /// Write the replay to this file, replacing it
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

fn strength(text: &str) -> Result<Strength, String> {
    let mut known = bot::opponents().iter().map(|opponent| opponent.strength);
    let found = known.find(|strength| text.parse() == Ok(strength.0));
    found.ok_or(format!("a strength is from 1 to {}", bot::opponents().len()))
}

pub fn run(args: &Args) -> Result<()> {
    let mode = find_mode(&args.mode, args.rotation.as_deref())?;
    let mut setup = Setup::new(mode, args.seed.unwrap_or_else(|| rand::random::<u32>().into()));
    if let Some(level) = args.level {
        setup = setup.with_level(level)?;
    }
    let is_match = setup.rules().versus.is_some();
    ensure!(is_match || args.opponent.is_none(), "{} has no opponent", setup.mode().name());
    let strongest = bot::opponents().last().map(|opponent| opponent.strength);
    let opponent = args.opponent.or(strongest).filter(|_| is_match);
    let mut pilots =
        vec![Pilot::headless(&setup, args.strength.map_or_else(Skill::full, Skill::of))];
    // A pilot takes only its own chance choices from the seed. With the same ones it would be a mirror.
    let apart = setup.clone().with_seed(!setup.seed());
    pilots.extend(opponent.map(|strength| Pilot::headless(&apart, Skill::of(strength))));

    let pieces = args.pieces.or((!has_an_end(setup.rules())).then_some(USUAL_PIECES));
    // It draws on standard error, and only if that is a terminal.
    let bar =
        ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:30} {pos:>3}% {msg}")?);
    let replay = bot::play(setup, &mut pilots, pieces, |recorder| {
        let outcome = recorder.round().outcome();
        bar.set_position(percent_done(recorder.round(), pieces));
        bar.set_message(format!("{} pieces, {} lines", outcome.pieces, outcome.lines));
    });
    bar.finish_and_clear();

    let details = Details { opponent, ..replay.details().clone() };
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
    let (game, outcome) = (round.game(), round.outcome());
    let towards_goal = match game.rules().goal {
        Goal::Endless => None,
        Goal::Rows(rows) => Some((outcome.lines, rows)),
        Goal::Time(time) => Some((game.outcome().frames.0, time.0)),
        Goal::Level(level) => Some((outcome.level, level)),
        Goal::Dig { rows, .. } => Some((game.garbage_cleared(), rows)),
    };
    let shares = towards_goal.into_iter().chain(pieces.map(|most| (outcome.pieces, most)));
    shares
        .map(|(done, all)| 100 * u64::from(done) / u64::from(all.max(1)))
        .fold(0, u64::max)
        .min(100)
}
