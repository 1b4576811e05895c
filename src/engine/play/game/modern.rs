//! A frame of a guideline or home-computer game: every tap as it came, with auto-shift after
//! the taps of each tenth, and then gravity and the lock delay.

use super::{Game, Report};
use crate::engine::play::active::Descent;
use crate::engine::{Button, Drops, Event, Frames, Gravity, Input, Machine};
use crate::text::Tenths;

/// What a held direction did at one tenth.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeat {
    NotDue,
    Moved,
    Blocked,
}

impl Game {
    pub(super) fn modern_frame(&mut self, inputs: &[Input], report: Report) {
        self.auto_shift.pass_modern_frames(Frames::ONE);
        self.wait_or_spawn(report);
        for input in inputs {
            if let Input::Release(button) = input {
                self.cancel_other_direction(*button);
            }
            self.accept(input, report);
            match input {
                Input::Tenth(tenth) if self.rules.times_keys_in_tenths() => {
                    self.play_until((*tenth).min(Tenths::IN_A_FRAME - 1), report)
                }
                Input::Press(button) => self.tap(*button, report),
                Input::Command(_) => self.spawn_if_due(report),
                _ => {}
            }
        }
        self.play_until(Tenths::IN_A_FRAME, report);
        // A piece that spawns from here on counts as this frame's, for the DAS cut delay.
        self.auto_shift.tenth = 0;
        if let Some((active, _)) = self.active() {
            let soft_tenths = std::mem::take(&mut active.soft_tenths);
            self.progress.count_frame_in_play(&self.rules);
            let fall = self.descend(soft_tenths, report);
            self.check_lock(fall, report);
        }
    }

    /// Lets the held keys work through the tenths of this frame that come before `end`.
    fn play_until(&mut self, end: u8, report: Report) {
        let tenths = self.auto_shift.tenth..end;
        if self.is_soft_dropping()
            && let Some((active, _)) = self.active()
        {
            active.soft_tenths += tenths.len() as u8;
        }
        if let Some(direction) = self.pad.held_direction() {
            let (das, _) = self.das_and_arr_in_tenths();
            let charged_at = self.auto_shift.tenth_of_full_charge(direction, das);
            for tenth in tenths.start.max(charged_at)..end {
                self.auto_shift.tenth = tenth;
                // Nothing changes between two tenths that could free a piece that is stuck.
                if self.repeat_shift(report) == Repeat::Blocked {
                    break;
                }
            }
        }
        self.auto_shift.tenth = self.auto_shift.tenth.max(end);
    }

    fn cancel_other_direction(&mut self, released: Button) {
        let cancels = self.handling.cancel_das && self.rules.uses_player_handling();
        if cancels
            && self.is_held(released)
            && let Some(direction) = released.direction()
        {
            self.auto_shift.restart(direction.opposite());
        }
    }

    fn tap(&mut self, button: Button, report: Report) {
        if let Some(direction) = button.direction() {
            self.auto_shift.restart(direction);
            self.shift(direction, report);
        } else if let Some(turn) = button.turn() {
            if self.turn(turn, report) {
                self.cut_auto_shift();
            }
        } else if button == Button::Hold {
            self.swap_hold(report);
        } else if self.is_hard_drop(button) {
            // An instant repeat cannot wait for the end of the tenth: the piece would be gone.
            let (_, arr) = self.das_and_arr_in_tenths();
            if arr == Tenths::ZERO {
                self.repeat_shift(report);
            }
            self.hard_drop(report);
        } else if button == Button::Soft {
            if self.step_soft_drop(report).was_blocked && self.progress.lock_delay == Frames::ZERO {
                self.lock(0, report);
            }
        } else if self.rules.drops == Drops::Sonic
            && let Some((active, board)) = self.active()
        {
            let fall = active.fall_to_floor(board);
            self.report_drop(Event::HardDrop, fall, report);
        }
        self.settle(report);
    }

    pub(super) fn cut_auto_shift(&mut self) {
        if self.rules.machine == Machine::Modern {
            self.auto_shift.cut(self.handling.das_cut);
        }
    }

    fn repeat_shift(&mut self, report: Report) -> Repeat {
        let Some(direction) = self.pad.held_direction() else { return Repeat::NotDue };
        let (das, arr) = self.das_and_arr_in_tenths();
        if !self.auto_shift.repeats(direction, das, arr) {
            return Repeat::NotDue;
        }
        while self.shift(direction, report) {
            self.settle(report);
            if arr > Tenths::ZERO {
                return Repeat::Moved;
            }
        }
        Repeat::Blocked
    }

    /// At 20G, and under an instant soft drop, the piece is on the stack after every move, so that
    /// several moves in one frame cannot carry it over a gap.
    fn settle(&mut self, report: Report) {
        let is_instant = self.gravity().is_instant()
            || (self.is_soft_dropping() && self.handling.soft_drop == 0);
        if is_instant {
            self.descend(0, report);
        }
    }

    fn is_soft_dropping(&self) -> bool {
        self.pad.is_held(Button::Soft)
            && self.rules.machine == Machine::Modern
            && !self.is_hard_drop(Button::Soft)
    }

    /// Applies a frame of gravity, in which the soft drop was held for `soft_tenths`.
    fn descend(&mut self, soft_tenths: u8, report: Report) -> Descent {
        let soft_speed =
            if self.gravity().is_instant() { None } else { self.soft_drop_speed(soft_tenths) };
        let gravity = soft_speed.unwrap_or(self.gravity());
        if self.is_soft_step_due() {
            return self.step_soft_drop(report);
        }
        let Some((active, board)) = self.active() else { return Descent::default() };
        let fall = active.pull(gravity, board);
        if soft_speed.is_some() {
            self.progress.award_drop(&self.rules, fall.rows, false);
            self.report_drop(Event::SoftDrop, fall, report);
        }
        fall
    }

    fn soft_drop_speed(&self, soft_tenths: u8) -> Option<Gravity> {
        match self.handling.soft_drop {
            0 => self.is_soft_dropping().then(|| self.gravity().instant()),
            factor => (soft_tenths > 0).then(|| self.gravity().soft_dropped(factor, soft_tenths)),
        }
    }

    /// Counts a frame of a home computer's held soft drop.
    fn is_soft_step_due(&mut self) -> bool {
        let Machine::Home { soft_drop_every, .. } = self.rules.machine else { return false };
        if !self.pad.is_held(Button::Soft)
            || self.is_hard_drop(Button::Soft)
            || !self.gravity().is_below_1g()
        {
            return false;
        }
        let is_fresh = self.pad.is_fresh(Button::Soft);
        let Some((active, _)) = self.active() else { return false };
        let wait = active.soft_wait.get_or_insert(soft_drop_every);
        if !is_fresh {
            *wait = *wait - Frames::ONE;
        }
        *wait == Frames::ZERO
    }

    /// Takes a step of a home computer's soft drop, in place of gravity's next one.
    fn step_soft_drop(&mut self, report: Report) -> Descent {
        let Machine::Home { soft_drop_every, .. } = self.rules.machine else {
            return Descent::default();
        };
        let Some((active, board)) = self.active() else { return Descent::default() };
        active.soft_wait = Some(soft_drop_every);
        active.fraction = 0;
        let fall = active.fall(1, board);
        self.report_drop(Event::SoftDrop, fall, report);
        fall
    }
}
