//! Going to another time of a live game: undo and redo, seeking in a replay, playing on from one.

use std::time::Instant;

use super::LiveGame;
use super::switches::Switches;
use crate::analysis::{Stats, Timeline};
use crate::engine::Frames;
use crate::live::effects::{Effects, MAX_EFFECT_LENGTH};
use crate::live::recording::Recording;
use crate::replay::{self, Playback, Replay, Tape};

/// A moment of the round in play, with each seat's figures, to go back to.
#[derive(Clone)]
pub struct Savepoint {
    recording: replay::Savepoint,
    stats: Vec<Stats>,
}

impl Savepoint {
    pub fn frame(&self) -> Frames {
        self.recording.frame()
    }
}

/// A moment of a replay with all that is drawn of it, from which another thread can play on.
pub struct Bookmark {
    playback: Playback,
    seats: Vec<(Stats, Effects)>,
}

impl LiveGame {
    /// `None` except in a replay.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let Recording::Reading(playback) = &self.recording else { return None };
        let seats = self.seats.iter().map(|seat| (seat.stats.clone(), seat.effects.clone()));
        Some(Bookmark { playback: playback.clone(), seats: seats.collect() })
    }

    /// The bookmark must be of the same replay.
    pub fn go_to(&mut self, bookmark: Bookmark) {
        self.recording = Recording::Reading(bookmark.playback);
        for (seat, (stats, effects)) in self.seats.iter_mut().zip(bookmark.seats) {
            seat.stats = stats;
            seat.effects = effects;
        }
    }

    /// `None` in a replay, which is not being recorded.
    pub fn savepoint(&self) -> Option<Savepoint> {
        let Recording::Writing(recorder) = &self.recording else { return None };
        let stats = self.seats.iter().map(|seat| seat.stats.clone()).collect();
        Some(Savepoint { recording: recorder.savepoint(), stats })
    }

    /// Goes back to `frame` of the round, as if nothing had been played since, by playing on from
    /// a savepoint that is no later. Returns the inputs as they stood before.
    pub fn rewind(&mut self, from: &Savepoint, frame: Frames) -> Option<Tape> {
        let recorder = self.recording.recorder()?;
        let tape = recorder.tape();
        recorder.rewind(from.recording.clone());
        self.set_figures(&from.stats);
        self.play_again(&tape, frame);
        self.recording.recorder()?.keep_journal_of(&tape);
        Some(tape)
    }

    /// Records `tape` as far as `frame`, at once. The round so far must be its beginning.
    pub fn play_again(&mut self, tape: &Tape, frame: Frames) {
        for _ in self.round().frame().0..frame.0 {
            if let Some(recorder) = self.recording.recorder() {
                recorder.read_ahead(tape, &mut self.inputs);
                self.play_inputs();
            }
        }
        self.clear_effects();
    }

    /// Records the first `length` frames of `replay` at once, and shows the game to `observe` after each.
    pub fn catch_up(&mut self, replay: &Replay, length: Frames, mut observe: impl FnMut(&Self)) {
        let mut playback = replay.playback();
        while playback.elapsed() < length && playback.step(|_| {}) {
            self.begin_next_round();
            self.inputs.clone_from_slice(playback.inputs());
            self.play_inputs();
            observe(self);
        }
        self.clear_effects();
        self.switches = Switches::of(self.round().games());
    }

    /// Goes to `time` in the replay that `timeline` is of. A game that was not paused runs on.
    pub fn seek(&mut self, timeline: &Timeline, time: Frames, now: Instant) {
        // The last stretch is played, so that the effects are as they were at `time`.
        let start = timeline.seek(time.min(timeline.length()) - MAX_EFFECT_LENGTH);
        self.recording = Recording::Reading(start.playback().clone());
        self.set_figures(start.stats());
        while self.elapsed() < time && self.step() {}
        if !self.is_paused() {
            self.run(now);
        }
    }

    fn set_figures(&mut self, stats: &[Stats]) {
        for (seat, stats) in self.seats.iter_mut().zip(stats) {
            seat.stats.clone_from(stats);
        }
        self.clear_effects();
    }

    fn clear_effects(&mut self) {
        for seat in &mut self.seats {
            seat.effects = Effects::default();
        }
    }
}
