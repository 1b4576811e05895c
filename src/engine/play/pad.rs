use crate::engine::{Button, Direction, Turn};

/// The controller: which buttons are down, and which went down on this frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pad {
    held: u8,
    fresh: u8,
    newest_direction: Option<Direction>,
    /// The frame's first turn, for the machines that take only one.
    fresh_turn: Option<Turn>,
}

fn bit(button: Button) -> u8 {
    1 << button as u8
}

impl Pad {
    pub fn begin_frame(&mut self) {
        self.fresh = 0;
        self.fresh_turn = None;
    }

    pub fn press(&mut self, button: Button) {
        self.hold(button);
        self.fresh |= bit(button);
        self.fresh_turn = self.fresh_turn.or(button.turn());
    }

    /// Puts a button down without counting it as a fresh press.
    pub fn hold(&mut self, button: Button) {
        self.held |= bit(button);
        self.newest_direction = button.direction().or(self.newest_direction);
    }

    pub fn release(&mut self, button: Button) {
        self.held &= !bit(button);
    }

    pub fn is_held(self, button: Button) -> bool {
        self.held & bit(button) != 0
    }

    pub fn is_fresh(self, button: Button) -> bool {
        self.fresh & bit(button) != 0
    }

    /// Whether a machine that reads its buttons once a frame sees this one. It sees even a tap
    /// that was over within the frame.
    pub fn is_seen(self, button: Button) -> bool {
        (self.held | self.fresh) & bit(button) != 0
    }

    pub fn fresh_turn(self) -> Option<Turn> {
        self.fresh_turn
    }

    pub fn held_direction(self) -> Option<Direction> {
        self.newest(Self::is_held)
    }

    pub fn seen_direction(self) -> Option<Direction> {
        self.newest(Self::is_seen)
    }

    /// With both directions down, the newer wins.
    fn newest(self, is_down: impl Fn(Self, Button) -> bool) -> Option<Direction> {
        match (is_down(self, Button::Left), is_down(self, Button::Right)) {
            (true, true) => self.newest_direction,
            (true, false) => Some(Direction::Left),
            (false, true) => Some(Direction::Right),
            (false, false) => None,
        }
    }
}
