//! Judging a try at a lesson.

use serde::Deserialize;

use crate::bot::Field;
use crate::engine::{Event, Lock, Piece, Point, Position, Spin};

/// The least that one piece must achieve.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Goal {
    lines: u8,
    spin: Spin,
    perfect: bool,
    /// Only for a lesson with steps, in which the stack under each piece is known.
    no_holes: bool,
}

impl Goal {
    fn is_cleared_by(self, Lock { clear, .. }: &Lock) -> bool {
        clear.lines >= self.lines && clear.spin >= self.spin && (clear.perfect || !self.perfect)
    }
}

/// One piece of a lesson that guides the player piece by piece.
#[derive(Debug)]
pub struct Step {
    /// What to do. A control's name in braces, such as `{hard}`, stands for the player's keys.
    pub text: String,
    /// Where the solution puts the piece.
    pub place: Piece,
    /// What a miss goes back to.
    pub start: Position,
    /// The stack of that position.
    pub(super) field: Field,
}

impl Step {
    fn miss_of_place(&self, piece: Piece) -> Option<Slip> {
        let (column, shape) = column_and_shape(piece);
        let (wanted_column, wanted_shape) = column_and_shape(self.place);
        if piece.kind() != self.place.kind() {
            Some(Slip::NotHeld)
        } else if shape != wanted_shape {
            Some(Slip::WrongWayRound)
        } else if column < wanted_column {
            Some(Slip::TooFarLeft)
        } else if column > wanted_column {
            Some(Slip::TooFarRight)
        } else {
            (piece.bottom() != self.place.bottom()).then_some(Slip::WrongRow)
        }
    }

    fn miss_of_goal(&self, goal: Goal, lock: &Lock) -> Option<Slip> {
        let mut field = self.field;
        field.place(lock.piece.cells());
        if goal.no_holes && field.holes() > 0 {
            Some(Slip::LeftHole)
        } else {
            (!goal.is_cleared_by(lock)).then_some(Slip::TooFewRows)
        }
    }
}

/// A piece's leftmost column, and its cells as seen from its own bottom left.
fn column_and_shape(piece: Piece) -> (i8, [Point; 4]) {
    let left = piece.cells().iter().map(|cell| cell.x).fold(i8::MAX, i8::min);
    let shape = piece.cells().map(|cell| Point::new(cell.x - left, cell.y - piece.bottom()));
    (left, shape)
}

/// Why a piece of a guided lesson is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    NotHeld,
    WrongWayRound,
    TooFarLeft,
    TooFarRight,
    WrongRow,
    LeftHole,
    TooFewRows,
}

/// One try at a lesson, judged from the events of a game that began from its setup.
///
/// Without steps, it fails once the pieces have run out. With steps it cannot fail: each piece must
/// go on its marks, or is taken back. If there is a goal too, the last piece has no marks, and may
/// go anywhere that meets the goal.
#[derive(Clone, Debug)]
pub struct Attempt {
    goal: Option<Goal>,
    steps: &'static [Step],
    pieces: usize,
    placed: usize,
    /// What was wrong with the latest try of this step.
    slip: Option<Slip>,
    /// Whether the piece of that try is still in the well.
    must_take_back: bool,
    verdict: Option<bool>,
}

impl Attempt {
    pub(super) fn new(goal: Option<Goal>, steps: &'static [Step], pieces: usize) -> Self {
        Self { goal, steps, pieces, placed: 0, slip: None, must_take_back: false, verdict: None }
    }

    pub fn observe(&mut self, event: &Event) {
        if self.verdict.is_some() || self.must_take_back {
            return;
        }
        match (event, self.step()) {
            (Event::Lock(lock), Some(step)) => self.judge_step(step, lock),
            (Event::Lock(lock), None) => self.judge_piece(lock),
            (Event::End(_), _) => self.verdict = Some(false),
            _ => {}
        }
    }

    fn judge_piece(&mut self, lock: &Lock) {
        self.placed += 1;
        if self.goal.is_some_and(|goal| goal.is_cleared_by(lock)) {
            self.verdict = Some(true);
        } else if self.placed == self.pieces {
            self.verdict = Some(false);
        }
    }

    fn judge_step(&mut self, step: &Step, lock: &Lock) {
        self.slip = match self.goal_of_step() {
            Some(goal) => step.miss_of_goal(goal, lock),
            None => step.miss_of_place(lock.piece),
        };
        if self.slip.is_some() {
            self.must_take_back = true;
            return;
        }
        self.placed += 1;
        if self.placed == self.steps.len() {
            self.verdict = Some(true);
        }
    }

    fn goal_of_step(&self) -> Option<Goal> {
        self.goal.filter(|_| self.placed + 1 == self.steps.len())
    }

    /// Whether the goal was met, once that is decided. It never changes afterwards.
    pub fn verdict(&self) -> Option<bool> {
        self.verdict
    }

    /// The pieces that have locked, without those that were taken back.
    pub fn placed(&self) -> usize {
        self.placed
    }

    pub fn step(&self) -> Option<&'static Step> {
        self.steps.get(self.placed)
    }

    pub fn slip(&self) -> Option<Slip> {
        self.slip
    }

    /// The place to mark in the well. A step without marks gets them after a slip.
    pub fn marked_place(&self) -> Option<Piece> {
        let is_marked = self.goal_of_step().is_none() || self.slip.is_some();
        self.step().filter(|_| is_marked).map(|step| step.place)
    }

    /// After a slip, once: the position that the game must be set to before the attempt goes on.
    pub fn take_back(&mut self) -> Option<Position> {
        let is_due = std::mem::take(&mut self.must_take_back);
        self.step().filter(|_| is_due).map(|step| step.start.clone())
    }
}
