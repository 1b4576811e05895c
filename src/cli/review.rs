//! `wallkick review`: the bot's verdicts on a replay.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::import::read_any_replay;
use super::stdio;
use crate::analysis::{self, Judgement, Review, Verdict};
use crate::engine::{Board, Frames, Piece, PlacedPiece, Point};
use crate::ui::format::BARS;

/// How many rows are shown below the lower of the two pieces.
const ROWS_OF_CONTEXT: i8 = 3;
const GRAPH_COLUMNS: usize = 60;

/// The arguments of `wallkick review`.
#[derive(clap::Args)]
pub struct Args {
    /// The replay to review
    file: PathBuf,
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
}

/// The verdict on one piece.
#[derive(Serialize)]
struct JsonPlacement {
    frame: Frames,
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
    let review =
        stdio::with_progress("Reviewing", "pieces", |progress| analysis::review(&replay, progress));
    let review = review.context("the review was cancelled")?;
    if args.json {
        return Ok(stdio::json(&JsonReview::from(&review))?);
    }
    stdio::line(replay.summary())?;
    Ok(print(&review)?)
}

/// The summary comes last, where it is still on the screen after a long list.
fn print(review: &Review) -> io::Result<()> {
    if let Some(why) = review.why_empty() {
        return stdio::line(format_args!("{why}, so there is nothing to review."));
    }
    for (number, judgement) in (1..).zip(&review.placements) {
        if judgement.verdict >= Verdict::Mistake {
            print_mistake(number, judgement)?;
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

fn print_mistake(number: usize, judgement: &Judgement) -> io::Result<()> {
    let Judgement { frame, verdict, played, board, .. } = judgement;
    let Some(better) = judgement.better else { return Ok(()) };
    let Some(reason) = judgement.reason else { return Ok(()) };
    let kind = played.kind().letter();
    stdio::line(format_args!("\nPiece {number} at {frame}, {verdict}: the {kind} {reason}"))?;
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

impl From<&Review> for JsonReview {
    fn from(review: &Review) -> Self {
        let placement = |judgement: &Judgement| JsonPlacement {
            frame: judgement.frame,
            verdict: judgement.verdict,
            reason: judgement.reason.map(|reason| reason.to_string()),
            played: judgement.played.into(),
            better: judgement.better.map(PlacedPiece::from),
            better_uses_hold: judgement.better_uses_hold,
            worth: judgement.worth,
            retry_from: judgement.retry_from,
        };
        let placements = review.placements.iter().map(placement).collect();
        Self { accuracy: review.accuracy, placements, unreviewed: review.unreviewed }
    }
}
