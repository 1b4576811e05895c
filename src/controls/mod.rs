//! From keys to the engine's inputs.
//!
//! Many terminals report a key only when it goes down. Every workaround for that is here: the
//! controls read the game and turn such taps into ordinary presses and releases, so that the engine
//! and the replays know nothing of terminals.

mod assist;
mod control;
mod frame;

use std::collections::VecDeque;

pub use control::Control;

use self::assist::Assists;
use crate::engine::{Button, Game, Input};
use crate::replay::FrameInputs;

/// Far more than fingers get ahead of the game, and little enough to work off at once.
const MOST_WAITING: usize = 256;

/// The keys that have come in and not yet been played.
///
/// Tell it of keys as they arrive, and call [`Controls::frame`] once before each step of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    waiting: VecDeque<Stroke>,
    /// How many keys are down for each button.
    down: [u8; Button::ALL.len()],
    assists: Assists,
    is_starting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stroke {
    Tap(Control),
    Down(Button),
    Up(Button),
}

impl Controls {
    /// A key went down in a terminal that will not say when it comes up.
    pub fn tap(&mut self, control: Control) {
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(Stroke::Tap(control));
        }
    }

    /// A key went down, and [`Controls::release`] will follow.
    pub fn press(&mut self, control: Control) {
        if control.is_shortcut() {
            self.tap(control);
        } else {
            self.waiting.push_back(Stroke::Down(control.button()));
        }
    }

    pub fn release(&mut self, control: Control) {
        if !control.is_shortcut() {
            self.waiting.push_back(Stroke::Up(control.button()));
        }
    }

    /// Whether the next frame may have inputs even if no key comes.
    pub fn is_busy(&self, game: &Game) -> bool {
        !self.waiting.is_empty() || Button::ALL.into_iter().any(|button| game.is_held(button))
    }

    /// Sorts out the keys of a countdown. Held ones count from the first frame, with DAS charged.
    /// Of the taps, only those that stand for a held key are kept.
    pub fn end_countdown(&mut self, game: &Game) {
        let (mut wall, mut turn) = (None, None);
        for key in std::mem::take(&mut self.waiting) {
            match key {
                Stroke::Down(button) => self.hold(button),
                Stroke::Up(button) => self.let_go(button),
                Stroke::Tap(control) if control.is_wall() => wall = Some(key),
                Stroke::Tap(control) if control.button().turn().is_some() => turn = Some(key),
                Stroke::Tap(_) => {}
            }
        }
        let has_initial_turn = game.rules().initial_rotation && game.piece().is_none();
        self.waiting.extend(turn.filter(|_| has_initial_turn).into_iter().chain(wall));
        self.is_starting = true;
    }

    /// Adds the inputs of `game`'s next frame to `inputs`. Keys that it cannot take wait their turn.
    pub fn frame(&mut self, game: &Game, inputs: &mut FrameInputs) {
        self.assists.begin_frame(game);
        for button in
            Button::ALL.into_iter().filter(|&button| game.is_held(button) && !self.holds(button))
        {
            inputs.push_marked(Input::Release(button), true);
        }
        frame::play_waiting_keys(self, game, inputs);
    }

    fn holds(&self, button: Button) -> bool {
        self.down[button as usize] > 0 || self.assists.holds(button)
    }

    fn hold(&mut self, button: Button) {
        self.down[button as usize] = self.down[button as usize].saturating_add(1);
    }

    fn let_go(&mut self, button: Button) {
        self.down[button as usize] = self.down[button as usize].saturating_sub(1);
    }
}
