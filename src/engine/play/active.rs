use crate::engine::rules::lock::LockTimer;
use crate::engine::{
    Board, Direction, Frames, Gravity, Kick, MAX_HEIGHT, Piece, Point, Rules, Turn,
};

/// The piece in play, with everything that starts afresh for each piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Active {
    pub piece: Piece,
    pub lock: LockTimer,
    /// Set while the last successful movement was a turn.
    pub last_turn: Option<Kick>,
    /// What the soft drop has earned: frames held in the arcade, and rows or steps on the console.
    pub soft_credit: u32,
    /// Frames until a soft drop that moves in steps takes its next one.
    pub soft_wait: Option<Frames>,
    /// For how many tenths of this frame the soft drop has been held.
    pub soft_tenths: u8,
    /// The part of a row that gravity has gathered, out of `Gravity::frames`.
    pub fraction: u64,
    /// Whether its landing has been reported, and it has not left the stack since.
    pub is_resting: bool,
    floor_kicks: u8,
}

/// What a frame of gravity did.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Descent {
    pub rows: u8,
    pub was_blocked: bool,
}

impl Active {
    pub fn new(piece: Piece, rules: &Rules) -> Self {
        Self {
            piece,
            lock: LockTimer::new(rules.system().lock_reset(), piece),
            last_turn: None,
            soft_credit: 0,
            soft_wait: None,
            soft_tenths: 0,
            fraction: 0,
            is_resting: false,
            floor_kicks: 0,
        }
    }

    pub fn shift(&mut self, direction: Direction, board: &Board) -> bool {
        let shifted = self.piece.shifted(direction);
        board.fits(shifted) && self.move_to(shifted, None, board)
    }

    pub fn turn(&mut self, turn: Turn, board: &Board, rules: &Rules) -> Option<Kick> {
        let may_rise = rules.system().floor_kicks().is_none_or(|limit| self.floor_kicks < limit);
        let (turned, kick) = rules.turn(board, self.piece, turn, may_rise)?;
        if !self.move_to(turned, Some(kick), board) {
            return None;
        }
        if kick.offset.y > 0 {
            self.floor_kicks = self.floor_kicks.saturating_add(1);
        }
        Some(kick)
    }

    fn move_to(&mut self, piece: Piece, kick: Option<Kick>, board: &Board) -> bool {
        let grounded = board.is_grounded(self.piece);
        // With no resets left, a resting piece locks at the end of this frame, so it may not move.
        if grounded && self.lock.is_spent() {
            return false;
        }
        self.piece = piece;
        self.last_turn = kick;
        self.lock.after_move(piece, grounded);
        true
    }

    /// Does nothing unless the piece fits with its lowest cell in `row`.
    pub fn put_in_row(&mut self, row: u8, board: &Board) {
        let row = row.min(MAX_HEIGHT) as i8;
        let piece = self.piece.moved(Point::new(0, row - self.piece.bottom()));
        if !board.fits(piece) {
            return;
        }
        if piece != self.piece {
            self.piece = piece;
            self.last_turn = None;
            self.fraction = 0;
        }
        self.lock.refill(piece);
    }

    /// Steps down as many as `rows` rows.
    pub fn fall(&mut self, rows: u8, board: &Board) -> Descent {
        // The rows above the stack need no test.
        let open_rows = (self.piece.bottom() - board.stack_height() as i8).max(0) as u8;
        let mut fallen = rows.min(open_rows);
        self.piece = self.piece.moved(Point::new(0, -(fallen as i8)));
        while fallen < rows && !board.is_grounded(self.piece) {
            self.piece = self.piece.moved(Point::DOWN);
            fallen += 1;
        }
        if fallen > 0 {
            self.last_turn = None;
            self.is_resting = false;
            self.lock.after_fall(self.piece);
        }
        Descent { rows: fallen, was_blocked: fallen < rows }
    }

    pub fn fall_to_floor(&mut self, board: &Board) -> Descent {
        self.fall(u8::MAX, board)
    }

    /// Applies one frame of `gravity`.
    pub fn pull(&mut self, gravity: Gravity, board: &Board) -> Descent {
        if gravity.is_instant() {
            return self.fall_to_floor(board);
        }
        self.fraction += gravity.rows;
        if self.fraction < gravity.frames {
            return Descent::default();
        }
        let rows = self.fraction / gravity.frames;
        self.fraction %= gravity.frames;
        self.fall(rows as u8, board)
    }
}
