//! A recording in instalments, for a file that can only be added to.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::RoundRecord;
use super::format::{PlayerFile, RoundFile, check_rounds};
use super::track::Cursor;
use crate::engine::{Command, Frames, Round, Setup};
use crate::text::is_default;
use crate::text::ron::Document;

/// How a round has grown, or been cut by an undo, since the entry before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JournalEntry {
    #[serde(default, skip_serializing_if = "is_default")]
    round: usize,
    frames: Frames,
    players: Vec<Addition>,
}

impl Document for JournalEntry {}

/// What an entry adds to one player's inputs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Addition {
    /// How many characters of the inputs, and how many commands, still stand.
    keep: (usize, usize),
    inputs: String,
    #[serde(default, skip_serializing_if = "is_default")]
    commands: Vec<Arc<Command>>,
}

impl JournalEntry {
    pub(super) fn new(round: usize, record: &RoundRecord, kept: &[Cursor]) -> Self {
        let players = record.tracks.iter().zip(kept).map(|(track, kept)| Addition {
            keep: (kept.bytes, kept.commands),
            inputs: track.text()[kept.bytes..].to_owned(),
            commands: track.commands()[kept.commands..].to_vec(),
        });
        Self { round, frames: record.frames, players: players.collect() }
    }

    fn apply(self, rounds: &mut Vec<RoundFile>) -> Option<()> {
        if self.round == rounds.len() && self.round < Round::MAX_ROUNDS {
            rounds.push(RoundFile {
                players: vec![PlayerFile::default(); self.players.len()],
                ..RoundFile::default()
            });
        }
        let round = rounds.get_mut(self.round)?;
        round.frames = self.frames;
        for (player, addition) in round.players.iter_mut().zip(self.players) {
            let (bytes, commands) = addition.keep;
            player.inputs.get(..bytes)?;
            player.inputs.replace_range(bytes.., &addition.inputs);
            player.commands.truncate(commands);
            player.commands.extend(addition.commands);
        }
        Some(())
    }
}

/// The rounds that `entries` add up to.
pub(super) fn rounds_of(
    entries: impl IntoIterator<Item = JournalEntry>,
    setup: &Setup,
) -> Result<Arc<[RoundRecord]>, String> {
    let mut rounds = Vec::new();
    for entry in entries {
        entry.apply(&mut rounds).ok_or("its entries do not follow on")?;
    }
    check_rounds(rounds, setup).map_err(|invalid| invalid.to_string())
}
