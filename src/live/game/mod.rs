//! A live game's seats and frames. `timing` decides when those frames are played, `seeking`
//! goes back and forth in them, and `sharing` plays those of an online match.

mod seeking;
mod sharing;
mod switches;
mod timing;

use std::borrow::Cow;
use std::time::Instant;

pub use self::seeking::{Bookmark, Savepoint};
use self::switches::Switches;
pub use self::timing::ENDING;
use super::clock::Speed;
use super::recording::Recording;
use super::{Keys, Phase, Policy, Seat, Source};
use crate::controls::Control;
use crate::engine::{Aim, Command, Frames, Game, Input, Mode, Position, Round, Setup};
use crate::replay::{FrameInputs, JournalEntry, Origin, Recorder, Replay};
use crate::store::Side;
use crate::text::Label;

/// A game or a match that is played in real time, with whoever sits at each of its wells.
pub struct LiveGame {
    recording: Recording,
    seats: Vec<Seat>,
    /// Each seat's inputs on the frame just played.
    inputs: Vec<FrameInputs>,
    policy: Policy,
    phase: Phase,
    speed: Speed,
    /// The wait before each round, and after a pause.
    countdown: Frames,
    switches: Switches,
    /// The seat that an onlooker has chosen.
    followed: usize,
}

impl LiveGame {
    /// A game before its first frame, paused, with nobody in its seats.
    pub fn new(setup: Setup, policy: Policy) -> Self {
        Self::of(Recording::Writing(Recorder::new(setup)), policy)
    }

    /// `replay` before its first frame, paused.
    pub fn of_replay(replay: &Replay) -> Self {
        Self::of(Recording::Reading(replay.playback()), Policy::WATCHED)
    }

    fn of(recording: Recording, policy: Policy) -> Self {
        let games = recording.round().games();
        Self {
            seats: games.iter().map(Seat::new).collect(),
            inputs: vec![FrameInputs::default(); games.len()],
            switches: Switches::of(games),
            recording,
            policy,
            phase: Phase::Paused,
            speed: Speed::NORMAL,
            countdown: Frames::ZERO,
            followed: 0,
        }
    }

    /// Gives a seat to someone. Its figures so far stay.
    pub fn take_seat(&mut self, seat: usize, name: Label, source: Source) {
        self.seats[seat].name = name;
        self.seats[seat].source = source;
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// The seat that a screen is about: the first that this keyboard plays, or the one followed.
    /// Online, a player who is out may follow another.
    pub fn main_seat(&self) -> usize {
        let own = self.seats.iter().position(Seat::has_keys);
        own.filter(|&own| !self.is_shared() || !self.game(own).is_over()).unwrap_or(self.followed)
    }

    /// Counts on from the first seat after the last.
    pub fn follow(&mut self, seat: usize) {
        self.followed = seat % self.seats.len();
    }

    /// How many seats are played at this keyboard or, in a replay, were.
    pub fn people(&self) -> usize {
        match &self.recording {
            Recording::Reading(playback) => match playback.replay().details() {
                details if details.origin == Origin::SharedKeyboard => details.names().count(),
                _ => 1,
            },
            _ => self.seats.iter().filter(|seat| seat.has_keys()).count(),
        }
    }

    pub fn has_stakes(&self) -> bool {
        self.policy.has_stakes
    }

    pub fn setup(&self) -> &Setup {
        self.recording.setup()
    }

    /// Says which of two people at the keyboard plays a seat.
    pub fn set_side(&mut self, seat: usize, side: Option<Side>) {
        self.seats[seat].side = side;
    }

    pub fn mode(&self) -> &Mode {
        self.setup().mode()
    }

    pub fn round(&self) -> &Round {
        self.recording.round()
    }

    pub fn game(&self, seat: usize) -> &Game {
        &self.round().games()[seat]
    }

    /// The frames played, over all the rounds.
    pub fn elapsed(&self) -> Frames {
        self.recording.elapsed()
    }

    /// A seat's inputs on the frame just played.
    pub fn inputs(&self, seat: usize) -> &FrameInputs {
        &self.inputs[seat]
    }

    /// The replay being watched, or the game so far, marked as left unless it has been decided.
    pub fn replay(&self) -> Replay {
        self.recording.replay()
    }

    /// What has been recorded since this was last called.
    pub fn take_journal_entries(&mut self) -> Vec<JournalEntry> {
        self.recording.recorder().map(Recorder::take_journal_entries).unwrap_or_default()
    }

    pub fn has_gravity(&self) -> bool {
        self.switches.has_gravity
    }

    pub fn set_gravity(&mut self, has_gravity: bool) {
        self.switches.has_gravity = has_gravity;
    }

    pub fn has_timed_garbage(&self) -> bool {
        self.switches.has_timed_garbage
    }

    /// It stays off in a mode that has no rule for it.
    pub fn set_timed_garbage(&mut self, is_on: bool) {
        self.switches.has_timed_garbage = is_on && self.setup().rules().timed_garbage.is_some();
    }

    /// Whether the main seat has several opponents to choose from.
    pub fn can_aim(&self) -> bool {
        self.round().next_aim(self.main_seat(), Aim::Evenly).is_some()
    }

    /// Moves the main seat on to its next aim.
    pub fn change_aim(&mut self) {
        let seat = self.main_seat();
        if let Some(aim) = self.round().next_aim(seat, self.seats[seat].aim) {
            self.seats[seat].aim = aim;
        }
    }

    /// A person's aim shows from the moment that they choose it, even in a countdown.
    pub fn aim_of(&self, seat: usize) -> Aim {
        if self.seats[seat].has_keys() { self.seats[seat].aim } else { self.game(seat).aim() }
    }

    /// A key has gone down or repeats, and its release will not be reported. Like a press and a
    /// release, it counts from the time that the game was last advanced to.
    pub fn tap(&mut self, seat: usize, control: Control, is_repeat: bool) {
        if let Some(keys) = self.seats[seat].keys() {
            keys.tap(control, is_repeat, &self.recording.round().games()[seat]);
        }
    }

    /// A key is held. It went down at `since`, which may have been on another screen.
    pub fn press(&mut self, seat: usize, control: Control, since: Instant) {
        if let Some(keys) = self.timed_keys(seat) {
            keys.press(control, since);
        }
    }

    /// No key for `control` is held any more.
    pub fn release(&mut self, seat: usize, control: Control) {
        if let Some(keys) = self.timed_keys(seat) {
            keys.release(control);
        }
    }

    /// A seat's keys, told how far the coming frame has got.
    fn timed_keys(&mut self, seat: usize) -> Option<&mut Keys> {
        let keys = self.seats[seat].keys()?;
        if let Phase::Running(clock) = self.phase {
            keys.set_tenth(clock.tenth());
        }
        Some(keys)
    }

    /// A seat's game with the keys of this frame so far, so that a key shows at once.
    pub fn shown_game(&self, seat: usize) -> Cow<'_, Game> {
        let mut game = Cow::Borrowed(self.game(seat));
        if self.is_running()
            && let Source::Keys(keys) = &self.seats[seat].source
        {
            let mut inputs = FrameInputs::default();
            self.switches.add_commands(&game, &mut inputs);
            keys.clone().add_inputs(&game, &mut inputs);
            if !inputs.is_empty() {
                game.to_mut().step(&inputs, |_| {});
            }
        }
        game
    }

    /// Plays a frame now, whatever the clock says. Returns false if there is none to play.
    pub fn step(&mut self) -> bool {
        for seat in 0..self.seats.len() {
            self.gather_inputs(seat);
        }
        self.play_inputs()
    }

    /// Takes the inputs of a seat's next frame from whoever plays it here.
    fn gather_inputs(&mut self, seat: usize) {
        let game = &self.recording.round().games()[seat];
        let inputs = &mut self.inputs[seat];
        let seat = &mut self.seats[seat];
        inputs.clear();
        for ruling in seat.rulings.drain(..) {
            inputs.push(Input::Ruling(ruling));
        }
        match &mut seat.source {
            _ if game.is_over() => inputs.clear(),
            Source::Keys(keys) => {
                self.switches.add_commands(game, inputs);
                if seat.aim != game.aim() {
                    inputs.push(Input::Aim(seat.aim));
                }
                keys.add_inputs(game, inputs);
            }
            Source::Bot(bot) => bot.press(game, inputs),
            Source::Program(guest) => guest.press(game, inputs),
            Source::Remote(_) | Source::Replay => {}
        }
    }

    /// Plays a frame that only sets a seat's position, so that it is recorded even during a pause.
    pub fn set_position(&mut self, seat: usize, position: Position) {
        for inputs in &mut self.inputs {
            inputs.clear();
        }
        self.switches.add_commands(&self.recording.round().games()[seat], &mut self.inputs[seat]);
        self.inputs[seat].push(Command::Position(position).into());
        self.play_inputs();
    }

    /// Ends the effects that move, for a picture that is about to stand still.
    pub fn settle_effects(&mut self) {
        for seat in &mut self.seats {
            seat.effects.settle();
        }
    }

    fn begin_next_round(&mut self) {
        match &mut self.recording {
            Recording::Writing(recorder) => _ = recorder.begin_next_round(),
            Recording::Sharing(streams) => _ = streams.begin_next_round(),
            // A replay begins a round with that round's first frame.
            Recording::Reading(playback) if playback.round().is_over() => _ = self.step(),
            Recording::Reading(_) => {}
        }
    }

    fn play_inputs(&mut self) -> bool {
        let before = self.recording.elapsed();
        let seats = &mut self.seats;
        for seat in seats.iter_mut() {
            seat.events.clear();
        }
        let on_event = |seat: usize, event| seats[seat].events.push(event);
        match &mut self.recording {
            Recording::Writing(recorder) => recorder.step_players(&self.inputs, on_event),
            Recording::Reading(playback) => {
                playback.step_players(on_event);
                self.inputs.clone_from_slice(playback.inputs());
            }
            Recording::Sharing(_) => {
                self.play_shared_frame();
                return true;
            }
        }
        if self.recording.elapsed() == before {
            return false;
        }
        let games = self.recording.round().games();
        for ((seat, inputs), game) in seats.iter_mut().zip(&self.inputs).zip(games) {
            seat.observe(inputs, game);
        }
        true
    }
}
