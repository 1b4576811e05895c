//! The recording of an online match, in which each well runs on its own clock.

use super::{FrameInputs, Recorder, Replay, Stretch};
use crate::engine::{Attacks, Event, Frames, Game, Round, Setup};

/// Each seat's inputs so far, and the wells that they have led to. The referee keeps one, and so
/// does each client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Streams {
    setup: Setup,
    round: Round,
    /// By round, and then by seat.
    inputs: Vec<Vec<Stretch>>,
}

impl Streams {
    /// `setup` must be refereed.
    pub fn new(setup: Setup) -> Self {
        let inputs = vec![vec![Stretch::default(); setup.players()]];
        Self { round: Round::first(&setup), setup, inputs }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn game(&self, seat: usize) -> &Game {
        &self.round.games()[seat]
    }

    /// By round, and then by seat.
    pub fn inputs(&self) -> &[Vec<Stretch>] {
        &self.inputs
    }

    /// The frames of the longest well of each round, together.
    pub fn elapsed(&self) -> Frames {
        let longest =
            self.inputs.iter().filter_map(|round| round.iter().map(Stretch::frames).max());
        longest.fold(Frames::ZERO, |sum, frames| sum + frames)
    }

    /// Plays and records a frame of one well, unless that is over. Returns what it sends.
    pub fn step(
        &mut self,
        seat: usize,
        inputs: &FrameInputs,
        on_event: impl FnMut(Event),
    ) -> Attacks {
        if !self.game(seat).is_over() {
            self.inputs[self.round.number()][seat].push(inputs);
        }
        self.round.step_player(seat, inputs, on_event)
    }

    /// Takes back all that a well has played after its first `frames`.
    pub fn cut(&mut self, seat: usize, frames: Frames) {
        let played = std::mem::take(&mut self.inputs[self.round.number()][seat]);
        self.round.restart_player(seat, &self.setup);
        played
            .iter()
            .take(frames.0 as usize)
            .for_each(|inputs| drop(self.step(seat, &inputs, |_| {})));
    }

    /// Returns false if this round is not over, or was the last.
    pub fn begin_next_round(&mut self) -> bool {
        let Some(next) = self.round.next(&self.setup) else { return false };
        self.round = next;
        self.inputs.push(vec![Stretch::default(); self.setup.players()]);
        true
    }

    /// The match as far as every well has been played, with the seats turned so that `first`
    /// comes first. Who attacks whom stays the same.
    pub fn replay(&self, first: usize) -> Replay {
        let mut recorder = Recorder::new(self.setup.clone());
        let still_playing = self.round.games().iter().filter(|game| !game.is_over());
        let end = still_playing.map(Game::frame).min().unwrap_or(Frames::LONGEST_GAME);
        for (number, round) in self.inputs.iter().enumerate() {
            recorder.begin_next_round();
            let mut seats: Vec<_> = round.iter().map(Stretch::iter).collect();
            seats.rotate_left(first);
            let longest = round.iter().map(Stretch::frames).max().unwrap_or_default();
            let frames = if number == self.round.number() { longest.min(end) } else { longest };
            for _ in 0..frames.0 {
                let inputs: Vec<_> =
                    seats.iter_mut().map(|seat| seat.next().unwrap_or_default()).collect();
                recorder.step_players(&inputs, |_, _| {});
            }
        }
        recorder.final_replay()
    }

    /// One seat's game in this round of a race, as if it had been played alone. `None` unless it
    /// came to its own end.
    pub fn alone(&self, seat: usize) -> Option<Replay> {
        let seed = self.setup.round_seed(self.round.number());
        let mut recorder = Recorder::new(Setup::new(self.setup.mode().clone(), seed));
        for inputs in self.inputs[self.round.number()][seat].iter() {
            if inputs.iter().any(|input| input.ruling().is_some()) {
                return None;
            }
            recorder.step_players(&[inputs], |_, _| {});
        }
        recorder.round().is_last_and_over().then(|| recorder.replay())
    }
}
