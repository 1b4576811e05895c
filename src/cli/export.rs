//! `wallkick export`: a replay in another program's format.

use std::io::{self, BufWriter, IsTerminal};
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::import::read_any_replay;
use super::stdio;
use crate::engine::Frames;
use crate::exchange::fumen;
use crate::store::{Problems, Settings, Store, Theme};
use crate::ui::cast::CastRenderer;
use crate::ui::clip;

/// The arguments of `wallkick export`.
#[derive(clap::Args)]
pub struct Args {
    /// The replay
    file: PathBuf,
    /// The format, which is written to standard output
    #[arg(long)]
    to: Format,
    /// Where to begin [default: the start, or ten seconds before a GIF's end]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    from: Option<Frames>,
    /// Where to end [default: the end, or ten seconds after a GIF's --from]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    until: Option<Frames>,
}

/// What a replay can be written as.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// An asciinema v2 recording, in your theme
    Cast,
    /// A fumen with a page for each piece
    Fumen,
    /// An animated picture of the wells, in your theme
    Gif,
}

impl Args {
    /// The part to write, of a replay that lasts `length`.
    fn span(&self, length: Frames) -> Result<Range<Frames>> {
        let usual = if self.to == Format::Gif { clip::USUAL_LENGTH } else { length };
        let end = self.until.or(self.from.map(|from| from + usual)).unwrap_or(length).min(length);
        let start = self.from.unwrap_or(end - usual);
        let is_whole = self.from.is_none() && self.until.is_none();
        ensure!(
            start < length || is_whole,
            "--from is past the end of this replay, which lasts {length}"
        );
        ensure!(start < end || is_whole, "--until must be after --from");
        ensure!(
            self.to != Format::Gif || end - start <= clip::MAX_LENGTH,
            "a GIF lasts at most ten minutes"
        );
        Ok(start..end)
    }
}

pub fn run(args: &Args) -> Result<()> {
    let replay = read_any_replay(&args.file)?;
    if let Err(mismatch) = replay.verify() {
        stdio::warn(format_args!("warning: {} does not verify: {mismatch}", args.file.display()));
    }
    let span = args.span(replay.length())?;
    let out = || BufWriter::new(io::stdout().lock());
    match args.to {
        Format::Fumen => {
            stdio::line(fumen::encode_replay(&replay, span.start + Frames::ONE..=span.end)?)?
        }
        Format::Cast => {
            let (settings, themes) = looks();
            let renderer = CastRenderer::new(&replay, settings, &themes).within(span);
            let _ =
                stdio::with_progress("exporting", "seconds", |it| renderer.write(&mut out(), it))?;
        }
        Format::Gif => {
            ensure!(
                !io::stdout().is_terminal(),
                "a GIF is not text; add `> clip.gif` to the command"
            );
            let (settings, themes) = looks();
            let _ = stdio::with_progress("exporting", "frames", |progress| {
                clip::write(&replay, span, (&settings, &themes), out(), progress)
            })?;
        }
    }
    Ok(())
}

fn looks() -> (Settings, Vec<Theme>) {
    let store = Store::locate();
    let mut problems = Problems::new();
    let looks = (store.settings(&mut problems), store.themes(&mut problems));
    stdio::warn_each(problems.iter());
    looks
}

fn seconds(text: &str) -> Result<Frames, &'static str> {
    let seconds =
        text.parse::<f64>().ok().filter(|&it| it >= 0.0).ok_or("give seconds, such as 12.5")?;
    Ok(Frames((seconds * f64::from(Frames::SECOND.0)).round() as u32).min(Frames::LONGEST_GAME))
}
