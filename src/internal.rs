//! What the binary, the tests, the benchmarks and the fuzzers need beyond the public library.
//!
//! Nothing here is promised to stay.

pub use crate::cli::{main, reply_to as sim};
pub use crate::engine::{
    BUILT_IN_MODES, Command, Handling, Hue, ModeFile, PlacedPiece, Position, Random, Round,
    SELECTABLE_ROTATIONS, Stack,
};
pub use crate::text::Tenths;
pub use crate::text::ron::parse_typed;

/// `setup` for this many wells side by side.
pub fn with_players(setup: crate::Setup, players: usize) -> Result<crate::Setup, crate::Invalid> {
    setup.with_players(players)
}

pub fn with_position(
    setup: crate::Setup,
    position: Position,
) -> Result<crate::Setup, crate::Invalid> {
    setup.with_position(position)
}

/// `setup` as a match to this many wins.
pub fn with_wins(setup: crate::Setup, wins: u8) -> Result<crate::Setup, crate::Invalid> {
    setup.with_wins(wins)
}

/// The part of a score table's key that comes from the rules.
pub fn rules_hash(mode: &crate::Mode) -> u32 {
    mode.rules_hash()
}

/// Whether the piece in play, and then each preview, is a bone block.
pub fn bones(game: &crate::Game) -> Vec<bool> {
    let in_play = game.piece().map(|piece| piece.is_bone());
    in_play.into_iter().chain(game.previews().map(|dealt| dealt.is_bone)).collect()
}

/// Where the ghost is drawn, if there is one.
pub fn ghost(game: &crate::Game) -> Option<crate::Piece> {
    game.ghost()
}

/// How long a locked cell stays visible, while cells fade.
pub fn fade_after(game: &crate::Game) -> Option<crate::Frames> {
    game.fade_after()
}

/// What is left of the credit roll, once it has begun.
pub fn roll_remaining(game: &crate::Game) -> Option<crate::Frames> {
    game.roll_remaining()
}

/// Records a frame with the marks on its assisted inputs, as a game in a terminal does.
pub fn record_marked(recorder: &mut crate::Recorder, inputs: &crate::replay::FrameInputs) {
    recorder.step_players(std::slice::from_ref(inputs), |_, _| {});
}

/// What undo, a take-over and the journal do to a recording.
pub mod recording {
    use crate::engine::{Frames, Round};
    use crate::replay::{FrameInputs, Playback, Recorder, Replay, Savepoint, Tape};
    use crate::text::ron;

    /// Records a frame for every player, in the next round if this one is over.
    pub fn step(recorder: &mut Recorder, inputs: &[FrameInputs]) {
        recorder.begin_next_round();
        recorder.step_players(inputs, |_, _| {});
    }

    pub fn round(recorder: &Recorder) -> &Round {
        recorder.round()
    }

    pub fn final_replay(recorder: &Recorder) -> Replay {
        recorder.final_replay()
    }

    pub fn continuing(replay: &Replay, length: Frames) -> Recorder {
        Recorder::continuing(replay, length)
    }

    pub fn savepoint(recorder: &Recorder) -> Savepoint {
        recorder.savepoint()
    }

    /// Returns what was recorded before, for [`redo`].
    pub fn undo(recorder: &mut Recorder, savepoint: Savepoint) -> Tape {
        let tape = recorder.tape();
        recorder.rewind(savepoint);
        tape
    }

    /// Records `tape` again, as far as frame `end` of the round.
    pub fn redo(recorder: &mut Recorder, tape: &Tape, end: Frames) {
        let mut inputs = vec![FrameInputs::default(); recorder.setup().players()];
        while recorder.round().frame() < end {
            recorder.read_ahead(tape, &mut inputs);
            recorder.step_players(&inputs, |_, _| {});
        }
    }

    /// The lines that a journal gains from what has changed since this was last called.
    pub fn journal_lines(recorder: &mut Recorder) -> Vec<String> {
        recorder.take_journal_entries().iter().map(ron::write_line).collect()
    }

    pub fn with_journal(start: &Replay, lines: &[String]) -> Result<Replay, String> {
        let entries: Result<Vec<_>, _> = lines.iter().map(|line| ron::parse(line)).collect();
        start.with_journal(entries.map_err(|error| error.to_string())?)
    }

    /// Each player's inputs in the frame that was played last.
    pub fn latest_inputs(playback: &Playback) -> &[FrameInputs] {
        playback.inputs()
    }
}

pub mod bot {
    pub use crate::bot::*;
    pub use crate::engine::{BotStyle, Turn};
    pub use crate::replay::{FrameInputs, Speed, Strength};

    /// What a generator or an appraiser is made from.
    pub fn rules(mode: &crate::Mode) -> &crate::engine::Rules {
        mode.rules()
    }
}

pub mod fumen {
    pub use crate::exchange::fumen::*;
}

pub mod tetrio {
    pub use crate::exchange::tetrio::*;
}

pub mod practice {
    pub use crate::practice::*;
}

pub mod review {
    pub use crate::analysis::{
        Defeat, Direction, Habit, Judgement, Lapse, MATCH_FIGURES, Puzzle, Reason, Review,
        RoundFigures, Study, Verdict, follow_up, habits, match_report, review,
    };
}

pub mod analysis {
    pub use crate::analysis::{
        Finesse, Lead, Medal, Metal, Pace, ReplayState, SectionRow, SectionTable, Stats, Timeline,
        rounds,
    };

    pub fn medals(stats: &Stats, game: &crate::Game) -> Vec<(Medal, Metal)> {
        stats.medals.earned(game.rules(), &stats.sections, None)
    }
}

pub mod sound {
    pub use crate::sound::*;
}

pub mod store {
    pub use crate::replay::{Details, Difficulty, Origin, Strength};
    pub use crate::store::*;

    /// `replay` as a game that was played so.
    pub fn signed(replay: crate::Replay, details: Details) -> SavedGame {
        SavedGame::new(replay.with_details(details))
    }

    /// Writes what `recorder` has played since this was last called.
    pub fn append(journal: &mut Journal, recorder: &mut crate::Recorder) -> Result<(), StoreError> {
        journal.append(recorder.take_journal_entries())
    }
}

pub mod ui {
    pub use crate::terminal::driver::Display;
    pub use crate::terminal::{Decoder, Modes, run};
    pub use crate::ui::cast::CastRenderer;
    pub use crate::ui::{
        App, Capabilities, Chord, Depth, Destination, Entrance, Host, HostRequest, Job, Look,
        Network, NewGame, Opponent, Painter,
    };
}

pub mod keys {
    pub use crate::terminal::desktop::{Desktop, Place, ReleaseWatcher};
    pub use crate::ui::{ReleaseSource, TerminalEvent};
}

pub mod controls {
    pub use crate::controls::{Control, Controls};
}

pub mod online {
    pub use crate::engine::{Aim, Handicap, Ruling};
    pub use crate::live::{Keys, LiveGame, Phase, Source};
    pub use crate::online::*;
    pub use crate::replay::{StreamEntry, Streams, Stretch, fingerprint};
    #[cfg(feature = "online")]
    pub use crate::server::*;

    /// `setup` as an online match.
    pub fn refereed(setup: crate::Setup) -> crate::Setup {
        setup.refereed()
    }
}
