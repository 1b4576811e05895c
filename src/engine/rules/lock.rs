use crate::engine::{Frames, LockReset, Piece};

/// The lock delay of the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LockTimer {
    reset: LockReset,
    rested: Frames,
    has_landed: bool,
    resets_spent: u8,
    lowest_row: i8,
}

impl LockTimer {
    pub fn new(reset: LockReset, piece: Piece) -> Self {
        let lowest_row = piece.bottom();
        Self { reset, rested: Frames::ZERO, has_landed: false, resets_spent: 0, lowest_row }
    }

    pub fn is_spent(&self) -> bool {
        matches!(self.reset, LockReset::Move(resets) if self.resets_spent >= resets)
    }

    pub fn after_move(&mut self, piece: Piece, was_grounded: bool) {
        if self.reset == LockReset::Step {
            return;
        }
        self.has_landed |= was_grounded;
        if self.has_landed && !self.is_spent() {
            self.rested = Frames::ZERO;
            self.resets_spent += 1;
        }
        self.after_fall(piece);
    }

    pub fn after_fall(&mut self, piece: Piece) {
        if self.reset == LockReset::Step || piece.bottom() < self.lowest_row {
            self.refill(piece);
        }
    }

    /// Restarts the delay and gives back every reset.
    pub fn refill(&mut self, piece: Piece) {
        *self = Self::new(self.reset, piece);
    }

    /// Counts a frame that ends with the piece on the ground. Returns whether it locks.
    pub fn rest(&mut self, lock_delay: Frames) -> bool {
        self.has_landed = true;
        self.rested += Frames::ONE;
        self.rested >= lock_delay || self.is_spent()
    }
}
