//! A frame of a guideline or home-computer game: every tap as it came, then auto-shift, gravity
//! and the lock delay.

use super::{Game, Report};
use crate::engine::play::active::Descent;
use crate::engine::{Button, Drops, Frames, Goal, Grading, Gravity, Input, Machine};

impl Game {
    pub(super) fn modern_frame(&mut self, inputs: &[Input], report: Report) {
        self.auto_shift.pass_modern_frames(Frames::ONE);
        self.wait_or_spawn(report);
        for input in inputs {
            self.accept(input);
            match input {
                Input::Press(button) => self.tap(*button, report),
                Input::Command(_) => self.spawn_if_due(report),
                _ => {}
            }
        }
        self.repeat_shift();
        if self.piece().is_some() {
            self.progress.count_frame_in_play(&self.rules);
            let fall = self.descend();
            self.check_lock(fall, report);
        }
    }

    /// Passes at once as many as `most` frames without input, for as long as they would only count:
    /// the piece hangs in the air between two rows, and no key moves it. Returns how many passed.
    pub(crate) fn idle(&mut self, most: Frames) -> Frames {
        let only_counts = matches!(self.rules.machine, Machine::Modern)
            && self.has_gravity
            && self.pad.held_direction().is_none()
            && !self.pad.is_held(Button::Soft)
            && self.progress.roll.is_none()
            && !matches!(self.rules.grading, Grading::Points { .. });
        let most = match self.rules.goal {
            Goal::Time(time) => most.min(time - self.progress.clock - Frames::ONE),
            _ => most,
        };
        let gravity = self.progress.gravity;
        let Some((active, board)) = self.active() else { return Frames::ZERO };
        if !only_counts || board.is_grounded(active.piece) {
            return Frames::ZERO;
        }
        let frames = active.hang(gravity, most);
        if frames > Frames::ZERO {
            self.pad.begin_frame();
            self.auto_shift.pass_modern_frames(frames);
            self.progress.clock += frames;
            self.frame += frames;
        }
        frames
    }

    fn tap(&mut self, button: Button, report: Report) {
        if let Some(direction) = button.direction() {
            self.auto_shift.restart(direction);
            self.shift(direction);
        } else if let Some(turn) = button.turn() {
            if self.turn(turn, report) {
                self.cut_auto_shift();
            }
        } else if button == Button::Hold {
            self.swap_hold(report);
        } else if self.is_hard_drop(button) {
            // An instant repeat cannot wait for the end of the frame: the piece would be gone.
            if self.das_and_arr().1 == Frames::ZERO {
                self.repeat_shift();
            }
            self.hard_drop(report);
        } else if button == Button::Soft {
            if self.step_soft_drop().was_blocked && self.progress.lock_delay == Frames::ZERO {
                self.lock(0, report);
            }
        } else if let (Drops::Sonic, Some((active, board))) = (self.rules.drops, self.active()) {
            active.fall_to_floor(board);
        }
        self.settle();
    }

    pub(super) fn cut_auto_shift(&mut self) {
        if self.rules.machine == Machine::Modern {
            self.auto_shift.cut(self.handling.das_cut);
        }
    }

    fn repeat_shift(&mut self) {
        let Some(direction) = self.pad.held_direction() else { return };
        let (das, arr) = self.das_and_arr();
        if self.auto_shift.repeats(direction, das, arr) {
            while self.shift(direction) {
                self.settle();
                if arr > Frames::ZERO {
                    break;
                }
            }
        }
    }

    /// At 20G, and under an instant soft drop, the piece is on the stack after every move, so that
    /// several moves in one frame cannot carry it over a gap.
    fn settle(&mut self) {
        let is_instant = self.gravity().is_instant()
            || (self.is_soft_dropping() && self.handling.soft_drop == 0);
        if is_instant {
            self.descend();
        }
    }

    fn is_soft_dropping(&self) -> bool {
        self.pad.is_held(Button::Soft)
            && self.rules.machine == Machine::Modern
            && !self.is_hard_drop(Button::Soft)
    }

    /// Applies a frame of gravity, or of the soft drop if that is held.
    fn descend(&mut self) -> Descent {
        let is_soft = self.is_soft_dropping() && !self.gravity().is_instant();
        let gravity = if is_soft { self.soft_drop_speed() } else { self.gravity() };
        if self.is_soft_step_due() {
            return self.step_soft_drop();
        }
        let Some((active, board)) = self.active() else { return Descent::default() };
        let fall = active.pull(gravity, board);
        if is_soft {
            self.progress.award_drop(&self.rules, fall.rows, false);
        }
        fall
    }

    fn soft_drop_speed(&self) -> Gravity {
        match self.handling.soft_drop {
            0 => self.gravity().instant(),
            factor => self.gravity().times(factor),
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
    fn step_soft_drop(&mut self) -> Descent {
        let Machine::Home { soft_drop_every, .. } = self.rules.machine else {
            return Descent::default();
        };
        let Some((active, board)) = self.active() else { return Descent::default() };
        active.soft_wait = Some(soft_drop_every);
        active.fraction = 0;
        active.fall(1, board)
    }
}
