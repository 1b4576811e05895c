//! `wallkick export`: a replay in another program's format.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::import::read_any_replay;
use super::stdio;
use crate::exchange::fumen;
use crate::replay::Replay;
use crate::store::{Problems, Store};
use crate::ui::cast::CastRenderer;

/// The arguments of `wallkick export`.
#[derive(clap::Args)]
pub struct Args {
    /// The replay
    file: PathBuf,
    /// The format, which is written to standard output
    #[arg(long)]
    to: Format,
}

/// What a replay can be written as.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An asciinema v2 recording, in your theme
    Cast,
    /// A fumen with a page for each piece
    Fumen,
}

pub fn run(args: &Args) -> Result<()> {
    let replay = read_any_replay(&args.file)?;
    if let Err(mismatch) = replay.verify() {
        stdio::warn(format_args!("warning: {} does not verify: {mismatch}", args.file.display()));
    }
    match args.to {
        Format::Fumen => stdio::line(fumen::encode_replay(&replay)?)?,
        Format::Cast => write_cast(&replay, &mut BufWriter::new(io::stdout().lock()))?,
    }
    Ok(())
}

fn write_cast(replay: &Replay, out: &mut impl Write) -> io::Result<()> {
    let store = Store::locate();
    let mut problems = Problems::new();
    let renderer =
        CastRenderer::new(replay, store.settings(&mut problems), &store.themes(&mut problems));
    stdio::warn_each(problems.iter());
    stdio::with_progress("exporting", "seconds", |progress| renderer.write(out, progress)).map(drop)
}
