//! The recording of an online match, in which each well runs on its own clock.

use super::{FrameInputs, Recorder, Replay, Stretch};
use crate::engine::{Attacks, Button, Command, Event, Frames, Game, Input, Round, Setup, Status};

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

    /// Whether the wells play the same pieces side by side, and send no garbage.
    pub fn is_race(&self) -> bool {
        self.setup.rules().versus.is_none()
    }

    /// The frames of the longest well of each round, together.
    pub fn elapsed(&self) -> Frames {
        self.inputs.iter().fold(Frames::ZERO, |sum, round| sum + longest(round))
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
        for inputs in played.iter().take(frames.0 as usize) {
            self.step(seat, &inputs, |_| {});
        }
    }

    /// Returns false if this round is not over, or was the last.
    pub fn begin_next_round(&mut self) -> bool {
        let Some(next) = self.round.next(&self.setup) else { return false };
        self.round = next;
        self.inputs.push(vec![Stretch::default(); self.setup.players()]);
        true
    }

    /// Plays a seat's wells again from the start of the match, and shows `observe` each frame.
    pub fn retrace(&self, seat: usize, mut observe: impl FnMut(&FrameInputs, &[Event], &Game)) {
        let mut events = Vec::new();
        for (number, stretches) in self.inputs.iter().enumerate() {
            let setup = self.setup.clone().with_seed(self.setup.round_seed(number));
            let mut round = Round::first(&setup);
            for inputs in stretches[seat].iter() {
                events.clear();
                round.step_player(seat, &inputs, |event| events.push(event));
                observe(&inputs, &events, &round.games()[seat]);
            }
        }
    }

    /// The match with every frame of every well, and with the seats turned so that `first` comes
    /// first. Who attacks whom stays the same.
    ///
    /// In a match that was broken off, some wells have come further than others. A well whose
    /// frames have run out stands still.
    pub fn replay(&self, first: usize) -> Replay {
        let mut recorder = Recorder::new(self.setup.starting_from(first));
        for (number, stretches) in self.inputs.iter().enumerate() {
            let frames = longest(stretches);
            if frames == Frames::ZERO {
                break;
            }
            recorder.begin_next_round();
            let mut seats = Vec::new();
            for (stretch, game) in stretches.iter().zip(self.round.games()) {
                let is_unfinished = number == self.round.number() && !game.is_over();
                seats.push(stretch.iter().chain(is_unfinished.then(|| stand_still(game))));
            }
            seats.rotate_left(first);
            for _ in 0..frames.0 {
                let inputs: Vec<_> =
                    seats.iter_mut().map(|seat| seat.next().unwrap_or_default()).collect();
                recorder.step_players(&inputs, |_, _| {});
            }
        }
        recorder.final_replay()
    }

    /// One seat's run in a round of a race, as if it had been played alone. `None` unless it came
    /// to its own end, and not to one that the referee gave it.
    pub fn run(&self, round: usize, seat: usize) -> Option<Replay> {
        if !self.is_race() {
            return None;
        }
        let alone = Setup::new(self.setup.mode().clone(), self.setup.round_seed(round));
        let mut recorder = Recorder::new(alone);
        for inputs in self.inputs[round][seat].iter() {
            if inputs.iter().any(|input| input.ruling().is_some()) {
                break;
            }
            recorder.step_players(&[inputs], |_, _| {});
        }
        // A game is won before its credit roll, however that ends.
        (recorder.game().outcome().status != Status::Playing).then(|| recorder.replay())
    }
}

fn longest(stretches: &[Stretch]) -> Frames {
    stretches.iter().map(Stretch::frames).max().unwrap_or_default()
}

/// The inputs after which nothing more happens in `game`.
fn stand_still(game: &Game) -> FrameInputs {
    let mut inputs = FrameInputs::default();
    inputs.push(Command::Gravity(false).into());
    if game.has_timed_garbage() {
        inputs.push(Command::Garbage(false).into());
    }
    for button in Button::ALL {
        inputs.push_marked(Input::Release(button), true);
    }
    inputs
}
