//! TETR.IO's files: solo replays (`.ttr`), matches (`.ttrm`) and configs (`.ttc`).
//!
//! A replay holds keys and not placements. `solo` and `matches` read each player's game into a
//! `recording`. `simulator` plays its keys by TETR.IO's rules, `transcriber` makes the same moves in
//! our engine, and `totals` compares the result with what the file recorded.

mod bag;
mod config;
mod garbage;
mod handling;
mod league;
mod matches;
mod options;
mod recording;
mod refusal;
mod simulator;
mod solo;
mod totals;
mod transcriber;

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

pub use self::config::{Config, ConfigAction};
pub use self::matches::{LeftOut, Viewpoint};
use self::refusal::json_error;
pub use self::totals::Clears;
use crate::replay::Replay;
use crate::text::ParseError;

pub const MAX_BYTES: usize = 16 << 20;

/// What a file of TETR.IO's holds.
pub enum Contents {
    Game(Imported),
    Config(Config),
}

/// A game that gave the totals in its file.
pub struct Imported {
    pub replay: Replay,
    /// The first player's, over all the rounds.
    pub clears: Clears,
    /// The rounds of a match that did not.
    pub left_out: Vec<LeftOut>,
}

/// The fields that tell the kinds of file apart.
#[derive(Deserialize)]
#[serde(expecting = "a TETR.IO replay")]
struct Outline {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    data: Option<IsList>,
    replay: Option<HasRounds>,
    handling: Option<IgnoredAny>,
    controls: Option<IgnoredAny>,
}

/// The part of the current layout that only a match has.
#[derive(Deserialize)]
struct HasRounds {
    rounds: Option<IgnoredAny>,
}

/// Whether a list or an object stood here. The old layout has a list only for a match.
struct IsList(bool);

/// Reads any of the three kinds. A match is taken from the `viewpoint` of one of its players.
pub fn read(text: &str, viewpoint: Viewpoint) -> Result<Contents, ParseError> {
    let outline: Outline = serde_json::from_str(text).map_err(json_error)?;
    let is_old_match = outline.data.is_some_and(|IsList(is_list)| is_list);
    if is_old_match || outline.replay.is_some_and(|replay| replay.rounds.is_some()) {
        let (replay, clears, left_out) = matches::import(text, viewpoint)?;
        Ok(Contents::Game(Imported { replay, clears, left_out }))
    } else if outline.handling.is_some() || outline.controls.is_some() {
        Config::parse(text).map(Contents::Config)
    } else {
        let (replay, clears) = solo::import(text, outline.gamemode.as_deref())?;
        Ok(Contents::Game(Imported { replay, clears, left_out: Vec::new() }))
    }
}

impl<'de> Deserialize<'de> for IsList {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(false))
    }
}

impl<'de> Visitor<'de> for IsList {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a game, or a list of rounds")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Self(true))
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_map(object).map(|_| Self(false))
    }
}
