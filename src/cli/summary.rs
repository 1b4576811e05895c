//! A replay's summary as JSON, with the rounds of a match.

use serde::Serialize;

use crate::analysis::{self, RoundResult};
use crate::engine::Summary;
use crate::replay::Replay;
use crate::text::Label;
use crate::ui::format;

/// What `verify` and `import` print of a replay.
#[derive(Serialize)]
pub struct JsonSummary<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rounds: Vec<JsonRound>,
}

/// A round of a match.
#[derive(Serialize)]
struct JsonRound {
    players: Vec<JsonPlayer>,
}

/// How one player did in a round.
#[derive(Serialize)]
struct JsonPlayer {
    name: Label,
    won: bool,
    pieces: u32,
    lines: u32,
    attack: u32,
}

impl<'a> JsonSummary<'a> {
    pub fn of(replay: &'a Replay) -> Self {
        let player = |(seat, RoundResult { has_won, figures })| JsonPlayer {
            name: format::player_name(replay.details(), seat),
            won: has_won,
            pieces: figures.pieces,
            lines: figures.lines,
            attack: figures.attack,
        };
        let round = |seats: Vec<RoundResult>| JsonRound {
            players: seats.into_iter().enumerate().map(player).collect(),
        };
        let rounds = analysis::rounds(replay).into_iter().map(round).collect();
        Self { summary: replay.summary(), rounds }
    }
}
