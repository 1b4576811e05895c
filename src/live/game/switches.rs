//! What a player may turn off in practice.

use crate::engine::{Command, Game};
use crate::replay::FrameInputs;

/// What the people at the keyboard have switched on. Their games are told whenever they differ.
#[derive(Clone, Copy)]
pub(super) struct Switches {
    pub has_gravity: bool,
    pub has_timed_garbage: bool,
}

impl Switches {
    pub fn of(games: &[Game]) -> Self {
        Self {
            has_gravity: games.iter().all(Game::has_gravity),
            has_timed_garbage: games.iter().all(Game::has_timed_garbage),
        }
    }

    pub fn add_commands(self, game: &Game, inputs: &mut FrameInputs) {
        if game.has_gravity() != self.has_gravity {
            inputs.push(Command::Gravity(self.has_gravity).into());
        }
        if game.has_timed_garbage() != self.has_timed_garbage {
            inputs.push(Command::Garbage(self.has_timed_garbage).into());
        }
    }
}
