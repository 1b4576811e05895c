//! A frame of a console game: shift, turn, drop.

use super::{Game, Report};
use crate::engine::play::active::Descent;
use crate::engine::{Button, Drops, Event, Frames, Input, Quirks};

/// The wait before each row of a soft drop, the first included.
const SOFT_DROP_EVERY: Frames = Frames(2);

impl Game {
    pub(super) fn console_frame(&mut self, inputs: &[Input], report: Report) {
        for input in inputs {
            self.accept(input, report);
        }
        self.wait_or_spawn(report);
        if self.piece().is_none() {
            return;
        }
        self.progress.count_frame_in_play(&self.rules);
        if !self.pad.is_seen(Button::Soft) {
            self.console_shift(report);
        }
        if let Some(turn) = self.pad.fresh_turn() {
            self.turn(turn, report);
        }
        if !self.hold_or_hard_drop(report) {
            let fall = self.console_drop(report);
            self.check_lock(fall, report);
        }
    }

    fn console_shift(&mut self, report: Report) {
        let (das, arr) = self.das_and_arr();
        let Some(direction) = self.auto_shift.undirected(self.pad, das, arr) else { return };
        if !self.shift(direction, report) {
            // The "wall charge": a blocked shift tries again on the very next frame.
            let (das, _) = self.das_and_arr_in_tenths();
            self.auto_shift.charge(direction, das);
        }
    }

    fn console_drop(&mut self, report: Report) -> Descent {
        let pad = self.pad;
        let gravity = self.gravity();
        let counts_steps = self.rules.quirks == Quirks::Nes;
        let is_sonic = self.rules.drops == Drops::Sonic && pad.is_fresh(Button::Hard);
        if pad.is_fresh(Button::Soft) || is_sonic {
            self.first_piece_wait = Frames::ZERO;
        }
        let hangs = self.first_piece_wait > Frames::ZERO;
        self.first_piece_wait = self.first_piece_wait - Frames::ONE;

        let Some((active, board)) = self.active() else { return Descent::default() };
        if hangs {
            // The fall timer runs during the wait, so the first row comes as soon as it is over.
            active.fraction =
                (active.fraction + gravity.rows).min(gravity.frames.saturating_sub(gravity.rows));
            return Descent::default();
        }
        active.soft_wait = if !pad.is_seen(Button::Soft) || pad.seen_direction().is_some() {
            None
        } else if pad.is_fresh(Button::Soft) {
            Some(SOFT_DROP_EVERY)
        } else {
            active.soft_wait.map(|wait| wait - Frames::ONE)
        };
        let is_step_due = active.soft_wait == Some(Frames::ZERO);
        if is_step_due && counts_steps {
            active.soft_wait = Some(SOFT_DROP_EVERY);
        }
        let fall = if is_sonic {
            active.fall_to_floor(board)
        } else if is_step_due && gravity.is_below_1g() {
            active.soft_wait = Some(SOFT_DROP_EVERY);
            active.fraction = 0;
            active.fall(1, board)
        } else {
            active.pull(gravity, board)
        };
        let is_unbroken = active.soft_wait.is_some() && !pad.is_fresh(Button::Soft);
        let earned = if counts_steps { is_step_due.into() } else { u32::from(fall.rows) };
        active.soft_credit = if is_unbroken { active.soft_credit + earned } else { 0 };
        if is_sonic {
            self.report_drop(Event::HardDrop, fall, report);
        } else if is_unbroken {
            self.report_drop(Event::SoftDrop, fall, report);
        }
        fall
    }
}
