use std::sync::Arc;

use super::checkpoint::Hasher;
use super::journal;
use super::limits::{MAX_COMMANDS, MAX_FRAME_INPUTS, MAX_PIECES};
use super::track::{Cursor, Track};
use super::{Details, FrameInputs, JournalEntry, MAX_REPLAY_BYTES, Replay, RoundRecord};
use crate::engine::{Event, Frames, Game, Input, Outcome, Round, Setup, Status};

/// A game that keeps its inputs as it is played.
///
/// A recording holds at most 24 hours, a million pieces and 8 MiB of inputs. After that, a step
/// does nothing. Neither does one with more than 10,000 inputs.
#[derive(Clone, Debug)]
pub struct Recorder {
    setup: Arc<Setup>,
    round: Round,
    hasher: Hasher,
    earlier: Vec<RoundRecord>,
    /// The round in play, without its closing checkpoint.
    current: RoundRecord,
    /// How far the journal has been written: the round, and a place in each of its tracks.
    journaled: (usize, Vec<Cursor>),
}

/// A moment of the round in play, to go back to.
#[derive(Clone, Debug)]
pub struct Savepoint {
    round: Round,
    hasher: Hasher,
    tracks: Vec<Cursor>,
    checkpoints: usize,
}

/// The inputs of the round in play as they once stood, to be played again after a rewind.
#[derive(Clone, Debug)]
pub struct Tape {
    tracks: Vec<Track>,
    journaled: Vec<Cursor>,
}

impl Savepoint {
    pub(crate) fn frame(&self) -> Frames {
        self.round.frame()
    }
}

impl Recorder {
    /// A game before its first frame.
    pub fn new(setup: Setup) -> Self {
        Self {
            round: Round::first(&setup),
            hasher: Hasher::new(&setup),
            earlier: Vec::new(),
            current: RoundRecord::empty(&setup),
            journaled: (0, vec![Cursor::default(); setup.players()]),
            setup: Arc::new(setup),
        }
    }

    /// Plays and records a frame, as [`Game::step`] does.
    ///
    /// In a match the opponent stays idle, and the step after a round's last begins the next round.
    pub fn step(&mut self, inputs: &[Input], mut on_event: impl FnMut(Event)) {
        self.begin_next_round();
        let inputs = inputs.iter().cloned().collect();
        self.step_players(&[inputs], |player, event| {
            if player == 0 {
                on_event(event);
            }
        });
    }

    /// The first player's game as it now stands.
    pub fn game(&self) -> &Game {
        self.round.game()
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        self.replay_ending(self.round.outcome())
    }

    /// The game so far, marked as left by the player unless it has been decided.
    pub(crate) fn final_replay(&self) -> Replay {
        self.replay_ending(Outcome { status: self.round.final_status(), ..self.round.outcome() })
    }

    /// Records the first `length` frames of `replay` again, so that play can go on from there.
    pub(crate) fn continuing(replay: &Replay, length: Frames) -> Self {
        let mut recorder = Self::new(replay.setup().clone());
        let mut playback = replay.playback();
        while playback.elapsed() < length && playback.step_players(|_, _| {}) {
            recorder.begin_next_round();
            recorder.step_players(playback.inputs(), |_, _| {});
        }
        recorder
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn round(&self) -> &Round {
        &self.round
    }

    /// The frames recorded, over all the rounds.
    pub(crate) fn elapsed(&self) -> Frames {
        self.records().fold(Frames::ZERO, |length, record| length + record.frames)
    }

    /// Whether the recording is as long as a replay may be. The file's other parts need room too.
    pub(crate) fn is_full(&self) -> bool {
        let ends = || self.records().flat_map(|record| &record.tracks).map(Track::end);
        self.elapsed() >= Frames::LONGEST_GAME
            || self.round.all_pieces() >= MAX_PIECES
            || ends().map(|end| end.bytes).sum::<usize>() >= MAX_REPLAY_BYTES / 2
            || ends().map(|end| end.commands).sum::<usize>() >= MAX_COMMANDS / 2
    }

    /// Whether a frame with these inputs of one player's can be recorded.
    pub(crate) fn has_room_for(&self, inputs: &[Input]) -> bool {
        inputs.len() <= MAX_FRAME_INPUTS && !self.is_full()
    }

    /// Like `step`, for every player, and within the round in play. A player beyond the end of
    /// `inputs` has none.
    pub(crate) fn step_players(
        &mut self,
        inputs: &[FrameInputs],
        on_event: impl FnMut(usize, Event),
    ) {
        if self.round.is_over() || !inputs.iter().all(|inputs| self.has_room_for(inputs)) {
            return;
        }
        for (track, inputs) in self.current.tracks.iter_mut().zip(inputs) {
            track.write(self.round.frame(), inputs);
        }
        self.round.step(inputs, on_event);
        self.current.frames = self.round.frame();
        if self.hasher.is_due(&self.round) {
            let ends = self.ends();
            let hash = self.hasher.checkpoint(&self.round, &self.current.tracks, &ends);
            self.current.checkpoints.0.push(hash);
        }
    }

    /// Goes on to the next round of a match. Returns false if this one is not over, or was the last.
    pub(crate) fn begin_next_round(&mut self) -> bool {
        let Some(next) = self.round.next(&self.setup) else { return false };
        self.earlier.push(self.closed(Status::Playing));
        self.round = next;
        self.hasher = Hasher::new(&self.setup);
        self.current = RoundRecord::empty(&self.setup);
        true
    }

    pub(crate) fn savepoint(&self) -> Savepoint {
        let checkpoints = self.current.checkpoints.0.len();
        Savepoint {
            round: self.round.clone(),
            hasher: self.hasher.clone(),
            tracks: self.ends(),
            checkpoints,
        }
    }

    /// Goes back to an earlier savepoint of this round, as if nothing had been played since.
    pub(crate) fn rewind(&mut self, savepoint: Savepoint) {
        for (track, end) in self.current.tracks.iter_mut().zip(savepoint.tracks) {
            track.truncate(end);
        }
        self.current.checkpoints.0.truncate(savepoint.checkpoints);
        self.current.frames = savepoint.round.frame();
        (self.round, self.hasher) = (savepoint.round, savepoint.hasher);
        self.set_journaled(self.journaled.1.clone());
    }

    pub(crate) fn tape(&self) -> Tape {
        Tape { tracks: self.current.tracks.clone(), journaled: self.journaled.1.clone() }
    }

    /// Each player's inputs for the next frame. The recording must be the beginning of `tape`.
    pub(crate) fn read_ahead(&self, tape: &Tape, inputs: &mut [FrameInputs]) {
        for ((whole, begun), inputs) in tape.tracks.iter().zip(&self.current.tracks).zip(inputs) {
            inputs.clear();
            whole.read(&mut begun.end(), self.round.frame(), inputs);
        }
    }

    /// Spares the journal what has been recorded again from `tape`, which must be newer than the
    /// journal's last entry.
    pub(crate) fn keep_journal_of(&mut self, tape: &Tape) {
        self.set_journaled(tape.journaled.clone());
    }

    /// What has changed since this was last called.
    pub(crate) fn take_journal_entries(&mut self) -> Vec<JournalEntry> {
        let now = (self.earlier.len(), self.ends());
        let (first, kept) = std::mem::replace(&mut self.journaled, now);
        let nothing = vec![Cursor::default(); kept.len()];
        let entry = |(round, record)| {
            JournalEntry::new(round, record, if round == first { &kept } else { &nothing })
        };
        self.records().enumerate().skip(first).map(entry).collect()
    }

    /// What the journal has beyond the end of the recording no longer counts.
    fn set_journaled(&mut self, places: Vec<Cursor>) {
        if self.journaled.0 == self.earlier.len() {
            let earlier = |(place, end)| std::cmp::min_by_key(place, end, |it: &Cursor| it.bytes);
            self.journaled.1 = places.into_iter().zip(self.ends()).map(earlier).collect();
        }
    }

    fn records(&self) -> impl Iterator<Item = &RoundRecord> {
        self.earlier.iter().chain([&self.current])
    }

    fn ends(&self) -> Vec<Cursor> {
        self.current.tracks.iter().map(Track::end).collect()
    }

    fn closed(&self, status: Status) -> RoundRecord {
        let mut record = self.current.clone();
        record.checkpoints.0.push(self.hasher.clone().close(
            &self.round,
            &record.tracks,
            &self.ends(),
            status,
        ));
        record
    }

    fn replay_ending(&self, outcome: Outcome) -> Replay {
        let rounds = self.earlier.iter().cloned().chain([self.closed(outcome.status)]).collect();
        Replay { details: Details::default(), setup: Arc::clone(&self.setup), outcome, rounds }
    }
}

impl Replay {
    /// The game that a journal holds: this replay's start, followed by `entries`.
    pub(crate) fn with_journal(
        &self,
        entries: impl IntoIterator<Item = JournalEntry>,
    ) -> Result<Self, String> {
        let rounds = journal::rounds_of(entries, &self.setup)?;
        // Playing it through gives the checkpoints and the result, which a journal does not keep.
        let unchecked = Self { rounds, ..self.clone() };
        Ok(Recorder::continuing(&unchecked, unchecked.length())
            .final_replay()
            .with_details(self.details.clone()))
    }
}
