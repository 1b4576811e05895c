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
    Command, FieldPath, Frames, Handling, Invalid, Lineup, Mode, ModeInfo, Outcome, Position,
    RotationFile, RotationSystem, Round, RulePatch, RuleSet, Rules, SeatSetup, Setup,
    StoredOutcome,
};
use crate::text::ParseError;
use crate::text::ron::{self, Document, Version};
use crate::text::{Label, is_default};

/// A replay as it is written.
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
    /// Whether it is a race at one keyboard, which ends as soon as it is decided.
    #[serde(default, skip_serializing_if = "is_default")]
    chase: bool,
    /// Whether the match is just these rounds, and goes to whoever wins the most of them.
    #[serde(default, skip_serializing_if = "is_default")]
    fixed_rounds: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    lineup: Lineup,
    /// Whether its players choose whom they attack.
    #[serde(default, skip_serializing_if = "is_default")]
    aiming: bool,
    details: Details,
    #[serde(deserialize_with = "StoredOutcome::deserialize")]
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

/// One round as it is written.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RoundFile {
    pub frames: Frames,
    pub players: Vec<PlayerFile>,
    pub checkpoints: Checkpoints,
}

/// One player's inputs for a round, as they are written.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerFile {
    pub inputs: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<Arc<Command>>,
    /// These two take the place of the file's own, for this player in this round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handling: Option<Handling>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: Option<Position>,
}

impl ReplayFile {
    fn new(replay: &Replay) -> Self {
        let setup = replay.setup();
        let player = |track: &Track, SeatSetup { handling, position }| PlayerFile {
            inputs: track.text().to_owned(),
            commands: track.commands().to_vec(),
            handling,
            position,
        };
        let round = |(number, record): (usize, &RoundRecord)| RoundFile {
            frames: record.frames,
            players: (record.tracks.iter().enumerate())
                .map(|(seat, track)| player(track, setup.seat(number, seat)))
                .collect(),
            checkpoints: record.checkpoints.clone(),
        };
        Self {
            version: Version::default(),
            mode: Label::lossy(setup.mode().name()),
            seed: setup.seed(),
            level: setup.level(),
            wins: setup.chosen_wins(),
            refereed: setup.is_refereed(),
            chase: setup.is_local_race(),
            fixed_rounds: setup.round_count().is_some() && !setup.is_local_race(),
            lineup: setup.lineup().clone(),
            aiming: setup.has_aiming(),
            details: replay.details.clone(),
            result: replay.outcome,
            handling: setup.handling(),
            position: setup.position().clone(),
            info: setup.mode().info().clone(),
            rules: setup.rules().changes_from(&RuleSet::default()),
            rotation: setup.rules().system().file().clone(),
            pin_rotation: setup.mode().pins_rotation(),
            rounds: replay.rounds.iter().enumerate().map(round).collect(),
        }
    }

    fn check(self) -> Result<Replay, Invalid> {
        Invalid::unless_within("rounds", self.rounds.len(), 1..=Round::MAX_ROUNDS)?;
        let system = Arc::new(RotationSystem::new(self.rotation)?);
        let rules = Rules::new(RuleSet::default().patched(self.rules)?, system)?;
        let mode = Mode::new(self.mode, self.info, rules, self.pin_rotation).within("card")?;
        let mut setup = Setup::new(mode, self.seed);
        setup = setup.with_players(self.rounds[0].players.len()).within(0).within("rounds")?;
        setup = setup.with_level(self.level)?;
        setup = setup.with_handling(self.handling).within("handling")?;
        setup = setup.with_position(self.position).within("position")?;
        setup = setup.with_lineup(self.lineup)?.with_aiming(self.aiming);
        if self.chase {
            setup = setup.with_opponent()?;
        }
        if self.refereed {
            setup = setup.refereed();
        }
        if let Some(wins) = self.wins {
            setup = setup.with_wins(wins)?;
        }
        if self.fixed_rounds {
            setup = setup.with_round_count(self.rounds.len());
        }
        let seats = |round: &RoundFile| round.players.iter().map(PlayerFile::seat).collect();
        setup = setup.with_seats(self.rounds.iter().map(seats).collect()).within("rounds")?;
        let rounds = check_rounds(self.rounds, &setup)?;
        Ok(Replay { details: self.details, setup: Arc::new(setup), outcome: self.result, rounds })
    }
}

pub(super) fn check_rounds(
    rounds: Vec<RoundFile>,
    setup: &Setup,
) -> Result<Arc<[RoundRecord]>, Invalid> {
    Invalid::unless_within("rounds", rounds.len(), 1..=Round::MAX_ROUNDS)?;
    let frames: u64 = rounds.iter().map(|round| u64::from(round.frames.0)).sum();
    if frames > Frames::LONGEST_GAME.0.into() {
        let problem = format_args!("last {frames} frames, and a replay holds at most 24 hours");
        return Err(Invalid::new("rounds", problem));
    }
    let players = rounds.iter().flat_map(|round| &round.players);
    let commands = players.map(|player| player.commands.len()).sum();
    Invalid::unless_within("commands", commands, 0..=MAX_COMMANDS).within("rounds")?;

    let checked = |(index, round): (usize, RoundFile)| round.check(setup).within(index);
    rounds.into_iter().enumerate().map(checked).collect::<Result<_, _>>().within("rounds")
}

impl RoundFile {
    fn check(self, setup: &Setup) -> Result<RoundRecord, Invalid> {
        Invalid::unless_within("players", self.players.len(), setup.players()..=setup.players())?;
        let mut tracks = Vec::new();
        for (index, player) in self.players.into_iter().enumerate() {
            tracks.push(player.check(setup, self.frames).within(index).within("players")?);
        }
        Ok(RoundRecord { frames: self.frames, tracks, checkpoints: self.checkpoints })
    }
}

impl PlayerFile {
    fn seat(&self) -> SeatSetup {
        SeatSetup { handling: self.handling, position: self.position.clone() }
    }

    fn check(self, setup: &Setup, frames: Frames) -> Result<Track, Invalid> {
        for (index, command) in self.commands.iter().enumerate() {
            let checked = match &**command {
                Command::Position(position) => position.check(setup.rules()),
                Command::Handling(handling) => handling.check(),
                Command::Gravity(_) | Command::Garbage(_) => Ok(()),
            };
            checked.within(index).within("commands")?;
        }
        let wrong = |cause: &str| Invalid::new("inputs", format_args!("are wrong: {cause}"));
        let track =
            Track::parse(self.inputs, self.commands, frames).map_err(|cause| wrong(&cause))?;
        if track.needs_referee() && !setup.is_refereed() {
            return Err(wrong("only a refereed match has `+`, `#`, or `=` for a win or a loss"));
        }
        Ok(track)
    }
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
