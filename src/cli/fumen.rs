//! `wallkick fumen`: prints a fumen's pages.

use std::io;

use anyhow::Result;
use serde::Serialize;

use super::stdio;
use crate::engine::{PieceKind, Rotation};
use crate::exchange::fumen::{self, Page, PagePiece, WIDTH};
use crate::text::is_printable;

/// The arguments of `wallkick fumen`.
#[derive(clap::Args)]
pub struct Args {
    /// A fumen, or a web address that holds one
    #[arg(value_name = "STRING")]
    fumen: String,
    /// Print the pages as a JSON array
    #[arg(long)]
    json: bool,
}

/// A page as `--json` prints it.
#[derive(Serialize)]
struct JsonPage<'a> {
    field: String,
    piece: Option<JsonPiece>,
    comment: &'a str,
}

/// A page's piece, in the terms of fumen itself.
#[derive(Serialize)]
struct JsonPiece {
    #[serde(rename = "type")]
    kind: PieceKind,
    rotation: &'static str,
    x: i8,
    y: i8,
}

pub fn run(args: &Args) -> Result<()> {
    let pages = fumen::decode(&args.fumen)?;
    if args.json {
        let pages: Vec<_> = pages.iter().map(JsonPage::from).collect();
        return Ok(stdio::line(escape_unprintable(&serde_json::to_string(&pages)?))?);
    }
    for (number, page) in (1..).zip(&pages) {
        let gap = if number > 1 { "\n" } else { "" };
        stdio::line(format_args!("{gap}Page {number} of {}", pages.len()))?;
        print(page)?;
    }
    Ok(())
}

/// The comment, then the field with the page's piece in small letters.
fn print(page: &Page) -> io::Result<()> {
    if !page.comment().is_empty() {
        stdio::line(page.comment())?;
    }
    let rows: Vec<_> = page.stack().lines().into_iter().rev().collect();
    let cells = page.piece().map(PagePiece::cells);
    let top = cells.iter().flatten().map(|cell| cell.y).fold(rows.len().max(1) as i8 - 1, i8::max);
    for y in (0..=top).rev() {
        let letter = |x: u8| match page.piece() {
            Some(piece) if piece.cells().contains(&(x as i8, y).into()) => {
                piece.kind.letter().to_ascii_lowercase()
            }
            _ => rows.get(y as usize).and_then(|row| row.chars().nth(x.into())).unwrap_or('.'),
        };
        stdio::line(format_args!("|{}|", (0..WIDTH).map(letter).collect::<String>()))?;
    }
    Ok(())
}

/// JSON must escape only the first 32 control characters, but a terminal acts on others too.
fn escape_unprintable(json: &str) -> String {
    let escape = |c: char| if is_printable(c) { c.into() } else { format!("\\u{:04x}", c as u32) };
    json.chars().map(escape).collect()
}

impl<'a> From<&'a Page> for JsonPage<'a> {
    fn from(page: &'a Page) -> Self {
        Self {
            field: page.stack().lines().join("/").replace('.', "_"),
            piece: page.piece().map(JsonPiece::from),
            comment: page.raw_comment(),
        }
    }
}

impl From<PagePiece> for JsonPiece {
    fn from(piece: PagePiece) -> Self {
        let rotation = match piece.rotation {
            Rotation::Spawn => "spawn",
            Rotation::Right => "right",
            Rotation::Reverse => "reverse",
            Rotation::Left => "left",
        };
        Self { kind: piece.kind, rotation, x: piece.centre.x, y: piece.centre.y }
    }
}
