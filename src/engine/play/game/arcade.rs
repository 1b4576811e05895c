//! A frame of an arcade game: turn, shift, gravity, lock.

use super::{Delay, Game, Report};
use crate::engine::{Button, Drops, Event, Input, Machine, Quirks, Turn};

impl Game {
    pub(super) fn arcade_frame(&mut self, inputs: &[Input], report: Report) {
        for input in inputs {
            self.accept(input, report);
        }
        let has_tap_quirks = self.rules.quirks == Quirks::Tap;
        if has_tap_quirks {
            self.is_lock_protection_armed &= self.pad.is_seen(Button::Soft);
        }
        if self.piece().is_some() {
            return self.arcade_play(report);
        }
        self.wait_or_spawn(report);
        match self.delay() {
            Some(delay) if self.is_das_frozen(delay) => {}
            Some(_) if has_tap_quirks => self.auto_shift.tap_between_pieces(self.pad),
            Some(_) => {
                // DAS charges between pieces, though there is nothing to shift.
                let (das, _) = self.das_and_arr();
                self.auto_shift.arcade(self.pad, das);
            }
            None if has_tap_quirks => {}
            None => self.progress.count_frame_in_play(&self.rules),
        }
    }

    fn arcade_turn(&mut self, report: Report) {
        let has_both = self.pad.is_fresh(Button::Ccw) && self.pad.is_fresh(Button::Cw);
        if has_both && self.rules.quirks == Quirks::Tap {
            if !self.turn(Turn::Anticlockwise, report) {
                self.turn(Turn::Clockwise, report);
            }
        } else if let Some(turn) = self.pad.fresh_turn() {
            self.turn(turn, report);
        }
    }

    fn arcade_shift(&mut self, report: Report) {
        let (das, arr) = self.das_and_arr();
        let direction = match self.rules.quirks {
            Quirks::Tap => self.auto_shift.undirected(self.pad, das, arr),
            _ => self.auto_shift.arcade(self.pad, das),
        };
        if let Some(direction) = direction {
            self.shift(direction, report);
        }
    }

    fn arcade_play(&mut self, report: Report) {
        self.progress.count_frame_in_play(&self.rules);
        self.arcade_turn(report);
        self.arcade_shift(report);
        if self.hold_or_hard_drop(report) {
            return;
        }

        // The joystick is four-way: a diagonal counts as left or right.
        let is_upright = self.pad.seen_direction().is_none();
        let is_down =
            is_upright && self.pad.is_seen(Button::Soft) && !self.is_hard_drop(Button::Soft);
        let is_up =
            is_upright && self.pad.is_seen(Button::Hard) && self.rules.drops == Drops::Sonic;
        let gravity = if is_up {
            self.gravity().instant()
        } else if is_down {
            self.gravity().at_least_1g()
        } else {
            self.gravity()
        };
        let down_locks = is_down && !self.is_lock_protected();

        let Some((active, board)) = self.active() else { return };
        active.soft_credit += u32::from(is_down);
        let fall = active.pull(gravity, board);
        if is_up {
            self.report_drop(Event::HardDrop, fall, report);
        } else if is_down {
            self.report_drop(Event::SoftDrop, fall, report);
        }
        if down_locks && self.note_landing(report) {
            self.lock(0, report);
        } else {
            self.check_lock(fall, report);
        }
    }

    fn is_lock_protected(&self) -> bool {
        let Machine::Arcade { lock_protection_from, .. } = self.rules.machine else { return false };
        self.is_lock_protection_armed
            && lock_protection_from.is_some_and(|from| self.speed_level() >= from)
    }

    /// Whether DAS neither charges nor empties on the frame of `delay` that has just been counted.
    fn is_das_frozen(&self, delay: Delay) -> bool {
        let Machine::Arcade { frozen_first, frozen_from_end, .. } = self.rules.machine else {
            return false;
        };
        let entry_frame = (delay.elapsed - delay.clear).0;
        entry_frame <= frozen_first || delay.remaining().0 + 1 == frozen_from_end
    }
}
