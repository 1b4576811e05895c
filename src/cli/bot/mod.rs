//! `wallkick bot`: the bot without the interface.

mod board;
mod pc;
mod perft;
mod play;
mod tbp;

use anyhow::Result;

/// A subcommand of `wallkick bot`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Play a mode headless, at full speed
    #[command(after_help = play::EXAMPLE)]
    Play(play::Args),
    /// Speak the Tetris Bot Protocol on standard input and output
    #[command(after_help = tbp::EXAMPLE)]
    Tbp,
    /// Count the ways to place a queue of pieces, to check or time the move generator
    #[command(after_help = perft::EXAMPLE)]
    Perft(perft::Args),
    /// Find a perfect clear with a queue of pieces, or show that there is none
    #[command(after_help = pc::EXAMPLE)]
    Pc(pc::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Tbp => tbp::run(),
        Command::Perft(args) => perft::run(args),
        Command::Pc(args) => pc::run(args),
    }
}
