//! `wallkick bot perft`: counts what the bot's move generator finds.

use anyhow::Result;

use super::board::board;
use crate::bot::perft;
use crate::cli::stdio;
use crate::engine::{Queue, Stack};

pub const EXAMPLE: &str = "Examples:
  wallkick bot perft IOLJSZ
  wallkick bot perft TSZL --board XX________/X___XXXXXX/XX_XXXXXXX

The rules are SRS without half turns or hold, in a well ten wide where pieces start in row 19.
Placements that cover the same cells count once.";

/// Each piece multiplies the time by about 25, and eight already take minutes.
const MAX_PIECES: usize = 12;

/// The arguments of `wallkick bot perft`.
#[derive(clap::Args)]
pub struct Args {
    /// The pieces in order, as letters out of IOTSZJL; at most 12
    #[arg(value_parser = queue)]
    queue: Queue,
    /// The stack to start from, top row first: rows of X and _ joined by /
    #[arg(long, value_name = "ROWS", value_parser = board)]
    board: Option<Stack>,
}

fn queue(letters: &str) -> Result<Queue, String> {
    let queue: Queue = letters.parse()?;
    (queue.len() <= MAX_PIECES)
        .then_some(queue)
        .ok_or(format!("perft takes at most {MAX_PIECES} pieces"))
}

pub fn run(args: &Args) -> Result<()> {
    Ok(stdio::line(perft(args.board.clone().unwrap_or_default(), &args.queue)?)?)
}
