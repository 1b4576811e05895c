//! A person's keys as the source of a seat's inputs.

use std::time::Instant;

use super::clock;
use crate::controls::{Control, Controls};
use crate::engine::{Command, Direction, Frames, Game, Handling};
use crate::replay::FrameInputs;

/// One person's controls, with their handling.
#[derive(Clone, Debug)]
pub struct Keys {
    /// What the player wants now. The game is told whenever it differs.
    handling: Handling,
    guards_hard_drop: bool,
    controls: Controls,
    /// When each direction last went down, the earlier first. A countdown charges DAS from then.
    pressed_at: Vec<(Direction, Instant)>,
}

impl Keys {
    pub fn new(handling: Handling, guards_hard_drop: bool) -> Self {
        let controls = Controls::new(guards_hard_drop);
        Self { handling, guards_hard_drop, controls, pressed_at: Vec::new() }
    }

    /// The keys that follow came at this tenth of the coming frame.
    pub(super) fn set_tenth(&mut self, tenth: u8) {
        self.controls.set_tenth(tenth);
    }

    pub(super) fn tap(&mut self, control: Control, is_repeat: bool, game: &Game) {
        self.controls.tap_or_repeat(control, is_repeat, game);
    }

    pub(super) fn press(&mut self, control: Control, since: Instant) {
        if let Control::Left | Control::Right = control
            && let Some(direction) = control.button().direction()
        {
            self.pressed_at.retain(|&(other, _)| other != direction);
            self.pressed_at.push((direction, since));
        }
        self.controls.press(control);
    }

    pub(super) fn release(&mut self, control: Control) {
        self.controls.release(control);
    }

    /// For when releases may be missed.
    pub(super) fn release_all(&mut self) {
        *self = Self::new(self.handling, self.guards_hard_drop);
    }

    /// Sorts out the keys that came before `now`, while the game stood still.
    pub(super) fn end_countdown(&mut self, game: &Game, now: Instant) {
        let (das, _) = game.rules().das_and_arr(game.level(), self.handling);
        let das = Frames::covering(das);
        let mut directions = Vec::new();
        for &(direction, since) in &self.pressed_at {
            let charged = clock::frames(now.saturating_duration_since(since));
            directions.push((direction, das - charged));
        }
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
