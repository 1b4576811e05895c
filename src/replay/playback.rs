use super::limits::MAX_PIECES;
use super::track::Cursor;
use super::{FrameInputs, Replay};
use crate::engine::{Event, Frames, Game, Round};

/// A replay being played. Clone it to keep a moment to come back to.
///
/// ```
/// use wallkick::{Frames, Mode, Recorder, Setup};
///
/// let mut recorder = Recorder::new(Setup::new(Mode::built_in("master")?, 1));
/// for _ in 0..600 {
///     recorder.step(&[], |_| {});
/// }
///
/// let mut playback = recorder.replay().playback();
/// while playback.step(|_| {}) {}
/// assert_eq!(playback.elapsed(), Frames(600));
/// assert_eq!(playback.game(), recorder.game());
/// # Ok::<(), wallkick::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playback {
    replay: Replay,
    round: Round,
    elapsed: Frames,
    played: Vec<Cursor>,
    /// The frame on which each track has to be read again. Most frames have no input.
    due: Vec<Option<Frames>>,
    inputs: Vec<FrameInputs>,
}

impl Playback {
    pub(super) fn new(replay: &Replay) -> Self {
        let players = replay.setup().players();
        Self {
            replay: replay.clone(),
            round: Round::first(replay.setup()),
            elapsed: Frames::ZERO,
            played: vec![Cursor::default(); players],
            due: vec![Some(Frames::ZERO); players],
            inputs: vec![FrameInputs::default(); players],
        }
    }

    /// Plays the next frame and reports what happens to the first player.
    ///
    /// Returns false, and does nothing, at the end of the recording.
    pub fn step(&mut self, mut on_event: impl FnMut(Event)) -> bool {
        self.step_players(|player, event| {
            if player == 0 {
                on_event(event);
            }
        })
    }

    /// The first player's game as it now stands.
    pub fn game(&self) -> &Game {
        self.round.game()
    }

    /// The frames played so far, over all the rounds of a match.
    pub fn elapsed(&self) -> Frames {
        self.elapsed
    }

    pub(crate) fn replay(&self) -> &Replay {
        &self.replay
    }

    pub(crate) fn round(&self) -> &Round {
        &self.round
    }

    /// A seat's game as the next frame will find it, which after a round is a new one.
    pub(crate) fn game_before_next_frame(&self, seat: usize) -> Game {
        self.round.next(self.replay.setup()).as_ref().unwrap_or(&self.round).games()[seat].clone()
    }

    /// Each player's inputs on the frame just played.
    pub(crate) fn inputs(&self) -> &[FrameInputs] {
        &self.inputs
    }

    /// Like `step`, with every player's events.
    pub(crate) fn step_players(&mut self, mut on_event: impl FnMut(usize, Event)) -> bool {
        self.step_observed(|player, event, _| on_event(player, event))
    }

    /// Like `step_players`, and shows the player's game as it stands at each event.
    pub(crate) fn step_observed(&mut self, on_event: impl FnMut(usize, Event, &Game)) -> bool {
        while self.is_at_end_of_round() {
            if !self.begin_next_round() {
                return false;
            }
        }
        self.play_frame(on_event);
        true
    }

    /// Plays the next frame of a round that is not at its end.
    pub(super) fn play_frame(&mut self, on_event: impl FnMut(usize, Event, &Game)) {
        let frame = self.round.frame();
        let tracks = &self.replay.rounds[self.round.number()].tracks;
        for (player, (track, inputs)) in tracks.iter().zip(&mut self.inputs).enumerate() {
            inputs.clear();
            if self.due[player] == Some(frame) {
                self.due[player] = track.read(&mut self.played[player], frame, inputs);
            }
        }
        self.round.step_observed(&self.inputs, on_event);
        self.elapsed += Frames::ONE;
    }

    /// Passes the frames before the next input in which nothing can happen, for a caller that
    /// only follows events. It stops short of the time `end`, and of the round's last frame.
    pub(crate) fn pass_quiet_frames(&mut self, end: Frames) {
        let last = self.replay.rounds[self.round.number()].frames - Frames::ONE;
        let next_input = self.due.iter().flatten().copied().fold(last, Frames::min);
        let limit = (next_input - self.round.frame()).min(end - self.elapsed - Frames::ONE);
        if limit > Frames::ZERO && self.round.all_pieces() < MAX_PIECES {
            self.elapsed += self.round.pass_quiet_frames(limit);
        }
    }

    pub(super) fn played(&self) -> &[Cursor] {
        &self.played
    }

    #[inline]
    pub(super) fn is_at_end_of_round(&self) -> bool {
        self.round.is_over()
            || self.round.frame() >= self.replay.rounds[self.round.number()].frames
            || self.round.all_pieces() >= MAX_PIECES
    }

    pub(super) fn begin_next_round(&mut self) -> bool {
        if self.round.number() + 1 >= self.replay.rounds.len() {
            return false;
        }
        let Some(next) = self.round.next(self.replay.setup()) else { return false };
        self.round = next;
        self.played.fill(Cursor::default());
        self.due.fill(Some(Frames::ZERO));
        true
    }
}
