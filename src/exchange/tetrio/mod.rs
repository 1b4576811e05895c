//! TETR.IO's solo replays (`.ttr`), which hold keys and not placements.
//!
//! `file` reads one, `simulator` plays its keys by TETR.IO's rules, `transcriber` makes the same
//! moves in our engine, and `totals` compares the result with what the file recorded.

mod bag;
mod file;
mod options;
mod refusal;
mod simulator;
mod totals;
mod transcriber;

use self::file::Recording;
use crate::replay::{Details, Origin, Replay};
use crate::text::ParseError;

pub use self::totals::{Clears, Totals};

pub const MAX_BYTES: usize = 16 << 20;

/// A game that gave the totals in its file.
pub struct Imported {
    pub replay: Replay,
    pub totals: Totals,
}

pub fn import(text: &str) -> Result<Imported, ParseError> {
    let recording = Recording::parse(text)?;
    let play = simulator::play(&recording)?;
    let (replay, totals) = transcriber::transcribe(&recording, &play)?;
    totals.check(&recording.totals, recording.is_blitz)?;
    let Recording { name, date, .. } = recording;
    let details = Details { name, date, origin: Origin::Imported, ..Details::default() };
    Ok(Imported { replay: replay.with_details(details), totals })
}
