use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::stdio;
use crate::engine::Frames;
use crate::exchange::fumen;
use crate::replay::Replay;
use crate::store::{Problems, Store, file};
use crate::ui::Painter;
use crate::ui::cast::CastRenderer;

/// The last picture stays up this long.
const LAST_LOOK: Frames = Frames(120);

#[derive(clap::Args)]
pub struct Args {
    /// The replay
    file: PathBuf,
    /// The format, which is written to standard output
    #[arg(long)]
    to: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An asciinema v2 recording, in your theme
    Cast,
    /// A fumen with a page for each piece
    Fumen,
}

pub fn run(args: &Args) -> Result<()> {
    let replay = file::read_replay(&args.file)?;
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
    let (store, mut problems) = (Store::locate(), Problems::new());
    let mut renderer =
        CastRenderer::new(replay, store.settings(&mut problems), &store.themes(&mut problems));
    problems.iter().for_each(stdio::warn);

    let (size, details) = (renderer.size(), replay.details());
    let title = format!("Wallkick: {} by {}", replay.setup().mode().info().title, details.name);
    writeln!(
        out,
        "{}",
        json!({"version": 2, "width": size.width, "height": size.height, "timestamp": details.date.as_second(), "title": title})
    )?;
    let mut event = |time: Frames, text: &str| {
        writeln!(
            out,
            "[{:.3}, \"o\", {}]",
            f64::from(time.0) / f64::from(Frames::SECOND.0),
            json!(text)
        )
    };

    event(Frames::ZERO, "\x1b[?25l")?;
    let (mut painter, mut bytes) = (Painter::default(), Vec::new());
    while let Some((time, picture)) = renderer.next_picture() {
        painter.paint(picture, &mut bytes)?;
        if !bytes.is_empty() {
            event(time, &String::from_utf8_lossy(&bytes))?;
            bytes.clear();
        }
    }
    event(replay.length() + LAST_LOOK, &format!("\x1b[0m\x1b[{};1H\x1b[?25h", size.height))?;
    out.flush()
}
