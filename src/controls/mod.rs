//! From keys to the engine's inputs.
//!
//! Many terminals report a key only when it goes down. Every workaround for that is here: the
//! controls read the game and turn such taps into ordinary presses and releases, so that the engine
//! and the replays know nothing of terminals.

mod assist;
mod control;
mod drop_guard;
mod frame;
mod pad;
mod repeats;

pub use self::control::Control;
use self::drop_guard::DropGuard;
use self::pad::{Pad, Stroke};
use self::repeats::RepeatFilter;
use crate::engine::{Button, Direction, Frames, Game, Input};
use crate::replay::FrameInputs;

/// Far more than fingers get ahead of the game, and little enough to work off at once.
const MAX_WAITING: usize = 256;

/// The keys that have come in and not yet been played.
///
/// Tell it of keys as they arrive, and call [`Controls::frame`] once before each step of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controls {
    pad: Pad,
    /// The tenth of the coming frame that the clock has reached.
    tenth: u8,
    repeats: RepeatFilter,
    drop_guard: Option<DropGuard>,
}

impl Controls {
    /// With `guards_hard_drop`, a hard drop just after a piece has locked by itself is ignored.
    pub fn new(guards_hard_drop: bool) -> Self {
        Self { drop_guard: guards_hard_drop.then(DropGuard::default), ..Self::default() }
    }

    /// The presses and releases from now until the next frame came at this tenth of it.
    pub fn set_tenth(&mut self, tenth: u8) {
        self.tenth = tenth;
    }

    /// A key went down, or is known to repeat, in a terminal that will not say when it comes up.
    pub fn tap_or_repeat(&mut self, control: Control, is_repeat: bool, game: &Game) {
        for tap in self.repeats.read(control, is_repeat, game) {
            self.tap(tap);
        }
    }

    /// A finger has come down on a key, whose release will not be reported.
    pub fn tap(&mut self, control: Control) {
        if self.pad.waiting.len() < MAX_WAITING {
            self.pad.waiting.push_back(Stroke::Tap(control));
        }
    }

    /// A key went down, and [`Controls::release`] will follow. A second key for a button that is
    /// down is a fresh press.
    pub fn press(&mut self, control: Control) {
        if control.is_shortcut() {
            self.tap(control);
        } else {
            self.pad.waiting.push_back(Stroke::Down(control.button(), self.tenth));
        }
    }

    /// The last key for `control` has come up.
    pub fn release(&mut self, control: Control) {
        if !control.is_shortcut() {
            self.pad.waiting.push_back(Stroke::Up(control.button(), self.tenth));
        }
    }

    /// Whether the next frame may bring something unforeseen even if no key comes.
    pub fn is_busy(&self, game: &Game) -> bool {
        // What a held direction does can be foreseen from the game, but for the console's DAS meter.
        let is_foreseen =
            |button: Button| button.direction().is_some() && !game.rules().has_console_look();
        !self.pad.waiting.is_empty()
            || self.repeats.is_holding_back()
            || Button::ALL.into_iter().any(|button| game.is_held(button) && !is_foreseen(button))
    }

    /// Sorts out the keys of a countdown. Held ones count from the first frame. Of the taps, only
    /// those that stand for a held key are kept.
    ///
    /// `directions` are in the order of their latest presses, each with what is left of its DAS.
    pub fn end_countdown(&mut self, game: &Game, directions: &[(Direction, Frames)]) {
        let mut wall = None;
        let mut turn = None;
        for key in std::mem::take(&mut self.pad.waiting) {
            match key {
                Stroke::Down(button, _) => self.pad.set_down(button, true),
                Stroke::Up(button, _) => self.pad.set_down(button, false),
                Stroke::Tap(Control::Hold) => {
                    self.pad.assists.initial_hold = game.rules().initial_hold
                }
                Stroke::Tap(control) if control.is_wall() => wall = Some(key),
                Stroke::Tap(control) if control.button().turn().is_some() => turn = Some(key),
                Stroke::Tap(_) => {}
            }
        }
        let has_initial_turn = game.rules().initial_rotation && game.piece().is_none();
        if has_initial_turn {
            self.pad.waiting.extend(turn);
        }
        self.pad.waiting.extend(wall);
        let mut held = directions.to_vec();
        held.retain(|(direction, _)| self.pad.is_down(direction.button()));
        self.pad.starting = Some(held.iter().map(|&(direction, _)| direction).collect());
        let uncharged = held.last().filter(|(_, wait)| *wait > Frames::ZERO);
        self.pad.charged_at = uncharged.map(|&(direction, wait)| (direction, game.frame() + wait));
    }

    /// Adds the inputs of `game`'s next frame to `inputs`. Keys that it cannot take wait their turn.
    pub fn frame(&mut self, game: &Game, inputs: &mut FrameInputs) {
        self.pad.assists.begin_frame(game);
        if let Some(tap) = self.repeats.begin_frame(game) {
            self.tap(tap);
        }
        for button in Button::ALL {
            if game.is_held(button) && !self.pad.holds(button) {
                inputs.push_marked(Input::Release(button), true);
            }
        }
        if self.drop_guard.as_mut().is_some_and(|guard| guard.begin_frame(game)) {
            self.pad.waiting.retain(|key| {
                !matches!(key, Stroke::Tap(Control::Hard) | Stroke::Down(Button::Hard, _))
            });
        }
        frame::play_waiting_keys(&mut self.pad, game, inputs);
        // Keys that had to wait are already late as the next frame begins.
        self.tenth = 0;
        for key in &mut self.pad.waiting {
            if let Stroke::Down(_, tenth) | Stroke::Up(_, tenth) = key {
                *tenth = 0;
            }
        }
        if let Some(guard) = &mut self.drop_guard {
            guard.end_frame(game, inputs);
        }
    }
}
