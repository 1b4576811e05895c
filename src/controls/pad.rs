//! The buttons that are down, and the keys that have yet to reach them.

use std::collections::VecDeque;

use super::assist::Assists;
use super::control::Control;
use crate::engine::{Button, Direction, Frames};

/// The state of the controls that carries over from one frame to the next.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Pad {
    pub waiting: VecDeque<Stroke>,
    /// Whether the player holds each button.
    down: [bool; Button::ALL.len()],
    pub assists: Assists,
    /// Set for the first frame after a countdown: the directions held through it, oldest first.
    pub starting: Option<Vec<Direction>>,
    /// The frame by which a direction that was pressed late in a countdown has been held for all of DAS.
    pub charged_at: Option<(Direction, Frames)>,
}

/// A key that waits for its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    Tap(Control),
    /// With the tenth of the frame at which it came. The time of a tap makes no difference.
    Down(Button, u8),
    Up(Button, u8),
}

impl Pad {
    /// Whether the player or an assist holds `button`.
    pub fn holds(&self, button: Button) -> bool {
        self.is_down(button) || self.assists.holds(button)
    }

    pub fn is_down(&self, button: Button) -> bool {
        self.down[button as usize]
    }

    pub fn set_down(&mut self, button: Button, is_down: bool) {
        self.down[button as usize] = is_down;
    }
}
