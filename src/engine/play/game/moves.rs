//! What the buttons and gravity do to the piece in play, on any machine.

use super::{Game, Phase, Report};
use crate::engine::play::active::{Active, Descent};
use crate::engine::{Board, Button, Direction, Drops, Event, Frames, Turn};

impl Game {
    pub(super) fn active(&mut self) -> Option<(&mut Active, &Board)> {
        match &mut self.phase {
            Phase::Falling(active) => Some((active, &self.board)),
            _ => None,
        }
    }

    pub(super) fn shift(&mut self, direction: Direction, report: Report) -> bool {
        let has_moved = self.active().is_some_and(|(active, board)| active.shift(direction, board));
        if has_moved {
            report(Event::Shift(direction), self);
        }
        has_moved
    }

    pub(super) fn turn(&mut self, turn: Turn, report: Report) -> bool {
        let Phase::Falling(active) = &mut self.phase else { return false };
        let Some(kick) = active.turn(turn, &self.board, &self.rules) else { return false };
        report(Event::Turn { kicked: kick.test > 0 }, self);
        true
    }

    /// Reports a fall that a drop button caused, unless the piece stayed where it was.
    pub(super) fn report_drop(&self, event: fn(u8) -> Event, fall: Descent, report: Report) {
        if fall.rows > 0 {
            report(event(fall.rows), self);
        }
    }

    /// Returns whether the piece rests on the stack. If it has only just come to rest, reports that.
    pub(super) fn note_landing(&mut self, report: Report) -> bool {
        // Without a lock delay it is gravity's next step that locks the piece.
        let loses_gravity = !self.rules.gravity_at_rest && self.progress.lock_delay > Frames::ZERO;
        let Some((active, board)) = self.active() else { return false };
        let is_resting = board.is_grounded(active.piece);
        if is_resting && loses_gravity {
            active.fraction = 0;
        }
        let has_landed = is_resting && !active.is_resting;
        active.is_resting = is_resting;
        if has_landed {
            report(Event::Land, self);
        }
        is_resting
    }

    /// Whether `button` sends the piece to the floor and locks it.
    pub(super) fn is_hard_drop(&self, button: Button) -> bool {
        matches!(
            (button, self.rules.drops),
            (Button::Hard, Drops::Hard) | (Button::Hard | Button::Soft, Drops::BothHard)
        )
    }

    pub(super) fn hard_drop(&mut self, report: Report) {
        let Some((active, board)) = self.active() else { return };
        let rows = active.fall_to_floor(board).rows;
        self.progress.award_drop(&self.rules, rows, true);
        report(Event::HardDrop(rows), self);
        self.lock(rows, report);
    }

    /// For the machines that read the pad once a frame: plays a fresh hold or hard drop. Returns
    /// whether there was one, which ends the frame.
    pub(super) fn hold_or_hard_drop(&mut self, report: Report) -> bool {
        if self.pad.is_fresh(Button::Hold) && self.can_hold() {
            self.swap_hold(report);
            return true;
        }
        let drops = [Button::Hard, Button::Soft]
            .iter()
            .any(|&button| self.pad.is_fresh(button) && self.is_hard_drop(button));
        if drops {
            self.hard_drop(report);
        }
        drops
    }

    /// The last act of a frame, after `fall`: runs the lock delay, and locks the piece if it is time.
    pub(super) fn check_lock(&mut self, fall: Descent, report: Report) {
        let lock_delay = self.progress.lock_delay;
        let has_gravity = self.has_gravity;
        let is_resting = self.note_landing(report);
        let Some((active, _)) = self.active() else { return };
        let locks = if lock_delay == Frames::ZERO {
            fall.was_blocked
        } else if has_gravity {
            is_resting && active.lock.rest(lock_delay)
        } else {
            active.lock.refill(active.piece);
            false
        };
        if locks {
            self.lock(0, report);
        }
    }
}
