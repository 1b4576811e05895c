//! The command line: the arguments, and a file for each command.

mod bot;
mod fumen;
mod review;
mod sim;
mod stdio;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::engine::Mode;

/// A falling-block game for the terminal.
#[derive(Parser)]
#[command(version, after_help = "Without a command, the menu opens.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play replays again and compare them with their recorded results
    Verify(verify::Args),
    /// Have the bot judge each placement of a replay
    Review(review::Args),
    /// Print the pages of a fumen
    Fumen(fumen::Args),
    /// Let the bot play, or use it from another program
    #[command(subcommand)]
    Bot(bot::Command),
    /// Run the engine headless: a JSON request a line in, a JSON reply a line out
    #[command(after_help = sim::EXAMPLE)]
    Sim,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Verify(args) => verify::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Fumen(args) => fumen::run(&args),
        Command::Bot(command) => bot::run(&command),
        Command::Sim => sim::run(),
    };
    match result {
        Err(error) if !stdio::is_closed_pipe(&error) => {
            stdio::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// The built-in or player's mode called `name`, with `rotation` in place of its own system.
fn find_mode(name: &str, rotation: Option<&str>) -> anyhow::Result<Mode> {
    let mode = Mode::built_in(name)?;
    Ok(rotation.map_or(Ok(mode.clone()), |rotation| mode.with_rotation(rotation))?)
}
