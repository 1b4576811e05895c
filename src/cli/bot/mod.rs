//! `wallkick bot`: the bot without the interface.

mod perft;
mod play;
mod tbp;

use anyhow::Result;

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
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Tbp => tbp::run(),
        Command::Perft(args) => perft::run(args),
    }
}
