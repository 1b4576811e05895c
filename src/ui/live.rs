//! A game being played in real time, by the player's keys, the bot's, or both.

use std::borrow::Cow;
use std::time::Instant;

use super::clock::{FrameClock, Speed};
use super::effects::Effects;
use super::keyboard::{KeyInput, Motion};
use crate::analysis::Stats;
use crate::bot::BotPlayer;
use crate::controls::{Control, Controls};
use crate::engine::{Button, Command, Drops, Event, Frames, Game, Handling, Setup};
use crate::replay::{FrameInputs, Recorder, Replay};
use crate::store::Key;

/// The clock on the screen counts tenths of a second.
const CLOCK_TICK: u32 = 6;

pub struct LiveGame {
    pub recorder: Recorder,
    /// By player.
    pub stats: Vec<Stats>,
    pub effects: [Effects; 2],
    /// The bots, by player.
    pub bots: [Option<BotPlayer>; 2],
    /// What the player wants now. The game is told whenever it differs.
    pub handling: Handling,
    pub has_gravity: bool,
    clock: FrameClock,
    controls: Controls,
    /// What each held key was bound to when it went down.
    held: Vec<(Key, Control)>,
    commands: Vec<Command>,
    inputs: [FrameInputs; 2],
    events: [Vec<Event>; 2],
}

impl LiveGame {
    pub fn new(setup: Setup, now: Instant) -> Self {
        let recorder = Recorder::new(setup);
        Self {
            stats: recorder.round().games().iter().map(Stats::new).collect(),
            effects: Default::default(),
            bots: Default::default(),
            handling: recorder.game().handling(),
            has_gravity: recorder.game().has_gravity(),
            clock: FrameClock::new(now, Speed::NORMAL),
            controls: Controls::default(),
            held: Vec::new(),
            commands: Vec::new(),
            inputs: Default::default(),
            events: Default::default(),
            recorder,
        }
    }

    /// Plays the first `length` frames of `replay` at once, and shows the game to `observe` after each.
    pub fn catch_up(&mut self, replay: &Replay, length: Frames, mut observe: impl FnMut(&Self)) {
        let mut playback = replay.playback();
        while playback.elapsed() < length && playback.step(|_| {}) {
            self.recorder.begin_next_round();
            self.inputs
                .iter_mut()
                .zip(playback.inputs())
                .for_each(|(to, from)| to.clone_from(from));
            self.play_inputs();
            observe(self);
        }
        self.effects = Default::default();
        (self.handling, self.has_gravity) = (self.game().handling(), self.game().has_gravity());
    }

    pub fn game(&self) -> &Game {
        self.recorder.game()
    }

    /// The first player's inputs and events on the frame just played.
    pub fn last_frame(&self) -> (&FrameInputs, &[Event]) {
        (&self.inputs[0], &self.events[0])
    }

    /// Lets time run from `now`, after a countdown or any other wait.
    pub fn run_from(&mut self, now: Instant, speed: Speed) {
        self.clock = FrameClock::new(now, speed);
    }

    /// Sorts out the keys that came while the game stood still.
    pub fn end_countdown(&mut self) {
        self.controls.end_countdown(self.recorder.game());
    }

    /// Passes on a key that is bound to `control`, or to no control.
    pub fn key(&mut self, input: &KeyInput, control: Option<Control>) {
        match (input.motion, control) {
            (Motion::Up, _) => {
                for (_, control) in self.held.extract_if(.., |held| held.0 == input.key) {
                    self.controls.release(control);
                }
            }
            (Motion::Down, Some(control)) => {
                self.held.push((input.key, control));
                self.controls.press(control);
            }
            (Motion::Tap, Some(control))
                if !(input.is_repeat && self.ignores_repeats_of(control)) =>
            {
                self.controls.tap(control)
            }
            _ => {}
        }
    }

    /// Lets go of every key, because releases may be missed from now on.
    pub fn let_go(&mut self) {
        self.controls = Controls::default();
        self.held.clear();
    }

    /// Sends `command` with the next frame.
    pub fn command(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// Plays the next frame if its time is up. Returns whether it did.
    pub fn step_if_due(&mut self, now: Instant) -> bool {
        let is_due = self.can_go_on() && self.clock.take_frame(now);
        if is_due {
            self.step();
        }
        is_due
    }

    /// The first player's game with the keys of this frame so far, so that a key shows at once.
    pub fn shown_game(&self) -> Cow<'_, Game> {
        let mut game = Cow::Borrowed(self.game());
        if self.bots[0].is_none() {
            let mut inputs = FrameInputs::default();
            self.add_player_inputs(&mut self.controls.clone(), &mut inputs);
            if !inputs.is_empty() {
                game.to_mut().step(&inputs, |_| {});
            }
        }
        game
    }

    /// When the picture next changes if no key comes. The frames up to then are played in one go.
    pub fn wake_at(&self) -> Option<Instant> {
        self.can_go_on().then(|| self.clock.after(self.frames_until_change()))
    }

    fn can_go_on(&self) -> bool {
        !self.recorder.round().is_over() && !self.recorder.is_full()
    }

    fn frames_until_change(&self) -> Frames {
        let game = self.game();
        let has_bot = self.bots.iter().any(Option::is_some);
        if has_bot
            || self.controls.is_busy(game)
            || !self.commands.is_empty()
            || game.piece().is_none()
            || self.effects[0].is_moving(game.frame())
        {
            return self.clock.speed().frames_a_drawing();
        }
        let until_tick = CLOCK_TICK - game.outcome().frames.0 % CLOCK_TICK;
        let mut future = game.clone();
        let changes = |_: &u32| {
            future.step(&[], |_| {});
            future.piece() != game.piece()
        };
        Frames((1..until_tick).find(changes).unwrap_or(until_tick))
    }

    /// A held key must not drop piece after piece, nor save up turns for the next one.
    fn ignores_repeats_of(&self, control: Control) -> bool {
        match control.button() {
            Button::Hard => true,
            Button::Soft => {
                control == Control::Floor || self.game().rules().drops == Drops::BothHard
            }
            button => button.turn().is_some() && self.game().piece().is_none(),
        }
    }

    fn add_player_inputs(&self, controls: &mut Controls, inputs: &mut FrameInputs) {
        let game = self.game();
        let is_new_handling =
            game.rules().uses_player_handling() && game.handling() != self.handling;
        let handling = is_new_handling.then_some(Command::Handling(self.handling));
        let gravity =
            (game.has_gravity() != self.has_gravity).then_some(Command::Gravity(self.has_gravity));
        for command in handling.into_iter().chain(gravity).chain(self.commands.iter().cloned()) {
            inputs.push(command.into());
        }
        controls.frame(game, inputs);
    }

    pub fn step(&mut self) {
        let (mut controls, mut inputs) =
            (std::mem::take(&mut self.controls), std::mem::take(&mut self.inputs));
        inputs.iter_mut().for_each(FrameInputs::clear);
        if self.bots[0].is_none() {
            self.add_player_inputs(&mut controls, &mut inputs[0]);
        }
        for (player, game) in self.recorder.round().games().iter().enumerate() {
            if let Some(bot) = &mut self.bots[player] {
                bot.press(game, &mut inputs[player]);
            }
        }
        (self.controls, self.inputs) = (controls, inputs);
        self.commands.clear();
        self.play_inputs();
    }

    fn play_inputs(&mut self) {
        self.events.iter_mut().for_each(Vec::clear);
        self.recorder.step_players(&self.inputs, |player, event| self.events[player].push(event));
        for (player, game) in self.recorder.round().games().iter().enumerate() {
            self.stats[player].observe(&self.inputs[player], &self.events[player], game);
            self.effects[player].observe(&self.events[player], game);
        }
    }
}
