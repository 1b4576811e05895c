//! The replay file.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::checkpoint::Checkpoints;
use super::limits::{MAX_COMMANDS, MAX_COMMAS, MAX_REPLAY_BYTES};
use super::track::Track;
use super::{Details, Replay, RoundRecord};
use crate::engine::{
    Command, Frames, Handling, Invalid, Mode, ModeInfo, Outcome, Position, RotationFile,
    RotationSystem, Round, RulePatch, RuleSet, Rules, Setup,
};
use crate::text::ron::{self, Document, ParseError, Version};
use crate::text::{Label, is_default};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayFile {
    version: Version<Self>,
    mode: Label,
    seed: u64,
    level: u32,
    /// Of a match, if they are not those of its rules.
    #[serde(default, skip_serializing_if = "is_default")]
    wins: Option<u8>,
    /// Whether it was played online, where garbage and the ends of rounds are among the inputs.
    #[serde(default, skip_serializing_if = "is_default")]
    refereed: bool,
    details: Details,
    result: Outcome,
    handling: Handling,
    #[serde(default, skip_serializing_if = "is_default")]
    position: Position,
    #[serde(rename = "card")]
    info: ModeInfo,
    /// What differs from the defaults, so that a rule added later leaves old replays as they were.
    rules: RulePatch,
    rotation: RotationFile,
    #[serde(default, skip_serializing_if = "is_default")]
    pin_rotation: bool,
    rounds: Vec<RoundFile>,
}

impl Document for ReplayFile {
    const LATEST_VERSION: u32 = 2;
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RoundFile {
    pub frames: Frames,
    pub players: Vec<PlayerFile>,
    pub checkpoints: Checkpoints,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerFile {
    pub inputs: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<Arc<Command>>,
}

impl ReplayFile {
    fn new(replay: &Replay) -> Self {
        let setup = replay.setup();
        let player = |track: &Track| PlayerFile {
            inputs: track.text().to_owned(),
            commands: track.commands().to_vec(),
        };
        let round = |record: &RoundRecord| RoundFile {
            frames: record.frames,
            players: record.tracks.iter().map(player).collect(),
            checkpoints: record.checkpoints.clone(),
        };
        Self {
            version: Version::default(),
            mode: Label::lossy(setup.mode().name()),
            seed: setup.seed(),
            level: setup.level(),
            wins: setup.chosen_wins(),
            refereed: setup.is_refereed(),
            details: replay.details.clone(),
            result: replay.outcome,
            handling: setup.handling(),
            position: setup.position().clone(),
            info: setup.mode().info().clone(),
            rules: setup.rules().changes_from(&RuleSet::default()),
            rotation: setup.rules().system().file().clone(),
            pin_rotation: setup.mode().pins_rotation(),
            rounds: replay.rounds.iter().map(round).collect(),
        }
    }

    fn check(self) -> Result<Replay, Invalid> {
        Invalid::unless_within("rounds", self.rounds.len(), 1..=Round::MOST)?;
        let system = Arc::new(RotationSystem::new(self.rotation)?);
        let rules = Rules::new(RuleSet::default().patched(self.rules)?, system)?;
        let setup =
            Setup::new(Mode::new(self.mode, self.info, rules, self.pin_rotation)?, self.seed)
                .with_players(self.rounds[0].players.len())?
                .with_level(self.level)?
                .with_handling(self.handling)?
                .with_position(self.position)?;
        let setup = if self.refereed { setup.refereed() } else { setup };
        let setup = self.wins.into_iter().try_fold(setup, Setup::with_wins)?;
        let rounds = check_rounds(self.rounds, &setup)?;
        Ok(Replay { details: self.details, setup: Arc::new(setup), outcome: self.result, rounds })
    }
}

pub(super) fn check_rounds(
    rounds: Vec<RoundFile>,
    setup: &Setup,
) -> Result<Arc<[RoundRecord]>, Invalid> {
    Invalid::unless_within("rounds", rounds.len(), 1..=Round::MOST)?;
    let frames = rounds.iter().map(|round| u64::from(round.frames.0)).sum();
    Invalid::unless_within("rounds", frames, 0..=Frames::LONGEST_GAME.0.into()).map_err(|_| {
        Invalid::new(
            "rounds",
            format_args!("last {frames} frames, and a replay holds at most 24 hours"),
        )
    })?;

    let commands =
        || rounds.iter().flat_map(|round| &round.players).flat_map(|player| &player.commands);
    Invalid::unless_within("commands", commands().count(), 0..=MAX_COMMANDS)?;
    commands().try_for_each(|command| match &**command {
        Command::Position(position) => position.check(setup.rules()),
        Command::Handling(handling) => handling.check(),
        Command::Gravity(_) | Command::Garbage(_) => Ok(()),
    })?;

    let record = |RoundFile { frames, players, checkpoints }| {
        Invalid::unless_within("players", players.len(), setup.players()..=setup.players())?;
        let tracks =
            players.into_iter().map(|player| Track::parse(player.inputs, player.commands, frames));
        let tracks = tracks.collect::<Result<Vec<_>, _>>().and_then(|tracks| {
            let is_allowed = setup.is_refereed() || !tracks.iter().any(Track::needs_referee);
            is_allowed
                .then_some(tracks)
                .ok_or("only a refereed match has `+`, or `=` for a win or a loss".into())
        });
        let tracks =
            tracks.map_err(|cause| Invalid::new("inputs", format_args!("are wrong: {cause}")))?;
        Ok(RoundRecord { frames, tracks, checkpoints })
    };
    rounds.into_iter().map(record).collect()
}

impl FromStr for Replay {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > MAX_REPLAY_BYTES {
            return Err(ParseError::new(
                None,
                format_args!("a replay is at most {} MiB", MAX_REPLAY_BYTES >> 20),
            ));
        }
        if text.bytes().filter(|&byte| byte == b',').count() > MAX_COMMAS {
            let cause = format_args!("a replay holds at most {MAX_COMMAS} values");
            return Err(ParseError::new(None, cause));
        }
        let file: ReplayFile = ron::parse(text)?;
        file.check().map_err(|invalid| invalid.located_in(text))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&ron::write(&ReplayFile::new(self), 1))
    }
}
