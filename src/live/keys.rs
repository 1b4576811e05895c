//! A person's keys as the source of a seat's inputs.

use std::time::Instant;

use super::clock;
use crate::controls::{Control, Controls};
use crate::engine::{Command, Direction, Frames, Game, Handling};
use crate::replay::FrameInputs;
use crate::store::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyStroke {
    pub key: Key,
    pub motion: Motion,
    /// Whether the desktop sent it for a key that is being held.
    pub is_repeat: bool,
    /// When the key went down.
    pub since: Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// Down, in a terminal that will not say when it comes up.
    Tap,
    Down,
    StillDown,
    Up,
}

#[derive(Clone, Debug)]
pub struct Keys {
    /// What the player wants now. The game is told whenever it differs.
    handling: Handling,
    guards_hard_drop: bool,
    controls: Controls,
    /// Oldest first, each with what it was bound to when it went down.
    held: Vec<(KeyStroke, Control)>,
}

impl Keys {
    pub fn new(handling: Handling, guards_hard_drop: bool) -> Self {
        let controls = Controls::new(guards_hard_drop);
        Self { handling, guards_hard_drop, controls, held: Vec::new() }
    }

    /// The keys that follow came at this tenth of the coming frame.
    pub(super) fn set_tenth(&mut self, tenth: u8) {
        self.controls.set_tenth(tenth);
    }

    pub(super) fn press(&mut self, stroke: KeyStroke, control: Control, game: &Game) {
        let is_held = self.held.iter().any(|(held, _)| held.key == stroke.key);
        match stroke.motion {
            Motion::Down if !is_held => {
                self.held.push((stroke, control));
                self.controls.press(control);
            }
            Motion::Tap => self.controls.tap_or_repeat(control, stroke.is_repeat, game),
            _ => {}
        }
    }

    pub(super) fn release(&mut self, key: Key) {
        for (_, control) in self.held.extract_if(.., |(held, _)| held.key == key) {
            self.controls.release(control);
        }
    }

    /// For when releases may be missed.
    pub(super) fn release_all(&mut self) {
        *self = Self::new(self.handling, self.guards_hard_drop);
    }

    /// Sorts out the keys that came before `now`, while the game stood still.
    pub(super) fn end_countdown(&mut self, game: &Game, now: Instant) {
        let (das, _) = game.rules().das_and_arr(game.level(), self.handling);
        let das = Frames::covering(das);
        let charging = |(stroke, control): &(KeyStroke, Control)| {
            let direction = match control {
                Control::Left => Direction::Left,
                Control::Right => Direction::Right,
                _ => return None,
            };
            Some((direction, das - clock::frames(now.saturating_duration_since(stroke.since))))
        };
        let directions: Vec<(Direction, Frames)> = self.held.iter().filter_map(charging).collect();
        self.controls.end_countdown(game, &directions);
    }

    /// Whether the next frame may have inputs even if no key comes.
    pub(super) fn is_busy(&self, game: &Game) -> bool {
        self.controls.is_busy(game)
    }

    pub(super) fn add_inputs(&mut self, game: &Game, inputs: &mut FrameInputs) {
        if game.rules().uses_player_handling() && game.handling() != self.handling {
            inputs.push(Command::Handling(self.handling).into());
        }
        self.controls.frame(game, inputs);
    }
}
