//! `wallkick review`: the bot's verdicts on a replay.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::import::read_any_replay;
use super::stdio;
use crate::analysis::{self, Judgement, MATCH_FIGURES, Review, RoundFigures, RoundReport, Verdict};
use crate::engine::{Board, Frames, Piece, PlacedPiece, Point};
use crate::replay::Replay;
use crate::text::{Label, is_same_name, printable};
use crate::ui::format::{self, BARS};

/// How many rows are shown below the lower of the two pieces.
const ROWS_OF_CONTEXT: i8 = 3;
const GRAPH_COLUMNS: usize = 60;

/// The arguments of `wallkick review`.
#[derive(clap::Args)]
pub struct Args {
    /// The replay to review
    file: PathBuf,
    /// Whose placements of a match to judge [default: the first player's]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print every placement's verdict as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct JsonReview {
    accuracy: u8,
    placements: Vec<JsonPlacement>,
    unreviewed: u32,
    player: Label,
    /// These two are only for a match with garbage.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rounds: Vec<JsonRound>,
    #[serde(skip_serializing_if = "Option::is_none")]
    figures: Option<JsonFigures>,
}

/// Each of the [`MATCH_FIGURES`], by its key.
type JsonFigures = BTreeMap<&'static str, Option<f64>>;

/// One round of a match.
#[derive(Serialize)]
struct JsonRound {
    won: bool,
    /// What the loser lost to.
    cause: &'static str,
    why: String,
    figures: JsonFigures,
}

/// The verdict on one piece.
#[derive(Serialize)]
struct JsonPlacement {
    frame: Frames,
    /// Counted from 1.
    round: usize,
    incoming: u32,
    verdict: Verdict,
    reason: Option<String>,
    played: PlacedPiece,
    better: Option<PlacedPiece>,
    better_uses_hold: bool,
    worth: u8,
    retry_from: Frames,
}

pub fn run(args: &Args) -> Result<()> {
    let replay = read_any_replay(&args.file)?;
    replay.verify().with_context(|| args.file.display().to_string())?;
    let seat = args.player.as_deref().map_or(Ok(0), |name| seat_of(name, &replay))?;
    let review = stdio::with_progress("Reviewing", "pieces", |progress| {
        analysis::review(&replay, seat, progress)
    });
    let review = review.context("the review was cancelled")?;
    let rounds = analysis::match_report(&replay, seat);
    if args.json {
        return Ok(stdio::json(&JsonReview::new(&review, &rounds, &replay, seat))?);
    }
    stdio::line(replay.summary())?;
    print(&review)?;
    Ok(print_match(&rounds, &replay, seat)?)
}

fn seat_of(name: &str, replay: &Replay) -> Result<usize> {
    let seats = 0..replay.setup().players();
    let names: Vec<_> =
        seats.map(|it| format::player_name(replay.details(), it).to_string()).collect();
    names.iter().position(|it| is_same_name(it, name)).with_context(|| {
        format!("{} is not in this game, which has {}", printable(name), names.join(" and "))
    })
}

fn print_match(rounds: &[RoundReport], replay: &Replay, seat: usize) -> io::Result<()> {
    if rounds.is_empty() {
        return Ok(());
    }
    stdio::line(format_args!("\nThe match of {}", format::player_name(replay.details(), seat)))?;
    for (number, round) in (1..).zip(rounds) {
        let result = if round.has_won { "won" } else { "lost" };
        let [apm, app, vs] = [0, 1, 2].map(|index| MATCH_FIGURES[index].text(&round.own));
        let why = format::defeat(replay.details(), seat, round);
        stdio::line(format_args!(
            "Round {number:<2}  {result:4}  APM {apm:>5}  APP {app:>4}  VS {vs:>5}  {why}"
        ))?;
    }
    let [own, rival] = analysis::match_totals(rounds);
    stdio::line(format_args!("\n{:13}  {:>6}  {:>6}", "", "Own", "Rival"))?;
    for figure in &MATCH_FIGURES {
        let [own, rival] = [own, rival].map(|it| figure.text(&it));
        stdio::line(format_args!("{:13}  {own:>6}  {rival:>6}  {}", figure.name, figure.about))?;
    }
    Ok(())
}

/// The summary comes last, where it is still on the screen after a long list.
fn print(review: &Review) -> io::Result<()> {
    if let Some(why) = review.why_empty() {
        return stdio::line(format_args!("{why}, so there is nothing to review."));
    }
    for judgement in &review.placements {
        if judgement.verdict >= Verdict::Mistake {
            stdio::line("")?;
            print_mistake(judgement)?;
        }
    }
    let counts = Verdict::ALL.map(|verdict| format!("{verdict} {}", review.count(verdict)));
    stdio::line(format_args!("\nAccuracy  {} of 100", review.accuracy))?;
    stdio::line(format_args!("Verdicts  {}", counts.join(", ")))?;
    stdio::line(format_args!("Position  {}", graph(&review.placements)))?;
    if review.unreviewed > 0 {
        let taken = review.placements.len();
        let left = review.unreviewed;
        stdio::line(format_args!("A review takes {taken} pieces; {left} more were played."))?;
    }
    Ok(())
}

pub fn print_mistake(judgement: &Judgement) -> io::Result<()> {
    let Judgement { frame, verdict, played, board, .. } = judgement;
    let Some(better) = judgement.better else { return Ok(()) };
    let Some(reason) = judgement.reason else { return Ok(()) };
    let kind = played.kind().letter();
    let number = judgement.number + 1;
    let meter = match judgement.incoming {
        0 => String::new(),
        rows => format!(", with {} in the meter", format::counted(rows, "row")),
    };
    stdio::line(format_args!("Piece {number} at {frame}{meter}, {verdict}: the {kind} {reason}"))?;
    let width = 2 * usize::from(board.width()) + 2;
    let hold = if judgement.better_uses_hold { ", after a hold" } else { "" };
    stdio::line(format_args!("  {:width$}  Better{hold}", "Played"))?;
    let top = (board.stack_height() as i8 - 1).max(played.top()).max(better.top());
    let bottom = (played.bottom().min(better.bottom()) - ROWS_OF_CONTEXT).max(0);
    for y in (bottom..=top).rev() {
        stdio::line(format_args!("  |{}|  |{}|", row(board, *played, y), row(board, better, y)))?;
    }
    Ok(())
}

fn row(board: &Board, piece: Piece, y: i8) -> String {
    let cell = |x: i8| match board.block(Point::new(x, y)) {
        _ if piece.cells().contains(&Point::new(x, y)) => "##",
        Some(_) => "[]",
        None => " .",
    };
    (0..board.width() as i8).map(cell).collect()
}

/// Where a column stands for several pieces it shows the lowest, so that no dip is hidden.
fn graph(placements: &[Judgement]) -> String {
    let lowest = |pieces: &[Judgement]| pieces.iter().map(|piece| piece.worth).min();
    let columns = placements.chunks(placements.len().div_ceil(GRAPH_COLUMNS)).filter_map(lowest);
    columns.map(|worth| BARS[usize::from(worth) * BARS.len() / 101]).collect()
}

fn json_figures(figures: &RoundFigures) -> JsonFigures {
    MATCH_FIGURES.iter().map(|figure| (figure.key, (figure.of)(figures))).collect()
}

impl JsonReview {
    fn new(review: &Review, rounds: &[RoundReport], replay: &Replay, seat: usize) -> Self {
        let placement = |judgement: &Judgement| JsonPlacement {
            frame: judgement.frame,
            round: 1 + rounds.partition_point(|round| round.ends_at <= judgement.frame),
            incoming: judgement.incoming,
            verdict: judgement.verdict,
            reason: judgement.reason.map(|reason| reason.to_string()),
            played: judgement.played.into(),
            better: judgement.better.map(PlacedPiece::from),
            better_uses_hold: judgement.better_uses_hold,
            worth: judgement.worth,
            retry_from: judgement.retry_from,
        };
        let round = |round: &RoundReport| JsonRound {
            won: round.has_won,
            cause: round.defeat.name(),
            why: format::defeat(replay.details(), seat, round),
            figures: json_figures(&round.own),
        };
        let [own, _] = analysis::match_totals(rounds);
        Self {
            accuracy: review.accuracy,
            placements: review.placements.iter().map(placement).collect(),
            unreviewed: review.unreviewed,
            player: format::player_name(replay.details(), seat),
            rounds: rounds.iter().map(round).collect(),
            figures: (!rounds.is_empty()).then(|| json_figures(&own)),
        }
    }
}
