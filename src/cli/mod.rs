//! The command line: the arguments, and a file for each command.

mod bot;
mod coach;
mod doctor;
mod export;
mod find_mode;
mod fumen;
mod game_args;
mod import;
#[cfg(feature = "online")]
mod join;
mod modes;
mod packaging;
mod play;
mod review;
mod scores;
#[cfg(feature = "online")]
mod serve;
mod sim;
#[cfg(feature = "online")]
mod standings;
mod stdio;
mod summary;
mod verify;

#[cfg(not(windows))]
use std::env::args_os;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
// The shells of Windows leave it to each program to expand `*.ron`.
#[cfg(windows)]
use wild::args_os;

pub use self::sim::reply_to;
use crate::text::printable;

const AFTER_HELP: &str = "Without a command, the menu opens. Files are kept in your config directory, \
    or in $WALLKICK_HOME if that is set.";

/// A falling-block game for the terminal.
#[derive(Parser)]
#[command(name = "wallkick", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

/// A subcommand. The comments on its variants are the help.
#[derive(Subcommand)]
enum Command {
    /// Start a game straight away
    #[command(after_help = play::EXAMPLE)]
    Play(play::Args),
    /// Host a server that friends can join with ssh
    #[cfg(feature = "online")]
    #[command(after_help = serve::EXAMPLE)]
    Serve(serve::Args),
    /// Join a server, and play in its rooms
    #[cfg(feature = "online")]
    #[command(after_help = join::EXAMPLE)]
    Join(join::Args),
    /// Print the ratings of the server that you host
    #[cfg(feature = "online")]
    Standings(standings::Args),
    /// Watch a replay
    Replay(play::ReplayArgs),
    /// Play replays again and compare them with their recorded results
    Verify(verify::Args),
    /// Print the high scores
    Scores(scores::Args),
    /// List the modes, or print one as a file to start your own from
    Modes(modes::Args),
    /// Say what this terminal can do, and where the files are
    Doctor,
    /// Write a replay as an asciinema recording, a GIF or a fumen
    Export(export::Args),
    /// Take in TETR.IO replays, matches or a config
    Import(import::Args),
    /// Have the bot judge each placement of a replay
    Review(review::Args),
    /// Name the habits that cost you most in your latest games
    Coach(coach::Args),
    /// Print the pages of a fumen
    Fumen(fumen::Args),
    /// Let the bot play, or use it from another program
    #[command(subcommand)]
    Bot(bot::Command),
    /// Run the engine headless: a JSON request a line in, a JSON reply a line out
    #[command(after_help = sim::EXAMPLE)]
    Sim,
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page, or write one for each command
    Man {
        /// The directory to write them to
        #[arg(value_name = "DIR")]
        folder: Option<PathBuf>,
    },
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    match parse_arguments().command.map_or_else(play::menu, run) {
        Err(error) if !stdio::is_closed_pipe(&error) => {
            stdio::warn(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// A usage error quotes the arguments, which may hold escape sequences. So the message comes from
/// parsing them again with those replaced.
fn parse_arguments() -> Cli {
    Cli::try_parse_from(args_os()).unwrap_or_else(|error| {
        let arguments = args_os().map(|argument| printable(&argument.to_string_lossy()));
        Cli::try_parse_from(arguments).err().unwrap_or(error).exit()
    })
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(args) => play::play(args),
        #[cfg(feature = "online")]
        Command::Serve(args) => serve::run(&args),
        #[cfg(feature = "online")]
        Command::Join(args) => join::run(&args),
        #[cfg(feature = "online")]
        Command::Standings(args) => standings::run(&args),
        Command::Replay(args) => play::replay(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Scores(args) => scores::run(&args),
        Command::Modes(args) => modes::run(&args),
        Command::Doctor => doctor::run(),
        Command::Export(args) => export::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Coach(args) => coach::run(&args),
        Command::Fumen(args) => fumen::run(&args),
        Command::Bot(command) => bot::run(&command),
        Command::Sim => sim::run(),
        Command::Completions { shell } => packaging::completions(Cli::command(), shell),
        Command::Man { folder } => packaging::man(Cli::command(), folder.as_deref()),
    }
}
