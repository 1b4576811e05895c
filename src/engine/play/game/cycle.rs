//! From one piece to the next: lock, clear, wait, spawn, and the ways that a game ends.

use super::{Delay, Game, Phase, Progress, Report};
use crate::engine::play::active::Active;
use crate::engine::play::pad::Pad;
use crate::engine::{
    Button, Clear, Dealt, Event, Frames, Goal, Lock, LockOut, Machine, Piece, RowSet, Spin, Status,
    Turn,
};

impl Game {
    /// Passes a frame of the pause between pieces, or spawns if the pause is over.
    pub(super) fn wait_or_spawn(&mut self, report: Report) {
        match &mut self.phase {
            Phase::Waiting(delay) if delay.remaining() > Frames::ZERO => {
                delay.elapsed += Frames::ONE
            }
            Phase::Waiting(_) => self.spawn_next(report),
            _ => {}
        }
    }

    /// Where there is no pause at all, the next piece spawns within the frame.
    pub(super) fn spawn_if_due(&mut self, report: Report) {
        if self.delay().is_some_and(|delay| delay.clear + delay.entry == Frames::ZERO) {
            self.spawn_next(report);
        }
    }

    fn spawn_next(&mut self, report: Report) {
        self.progress.count_spawn(&self.rules);
        self.is_hold_spent = false;
        let dealt = self.dealer.deal(&self.rules);
        self.spawn(dealt, report);
    }

    pub(super) fn spawn(&mut self, dealt: Dealt, report: Report) {
        let unturned = self.rules.spawned(dealt);
        let turned = self.initial_turn().map(|turn| self.rules.system().turned(unturned, turn));
        let piece = turned.filter(|&turned| self.board.fits(turned)).unwrap_or(unturned);
        if self.rules.block_out && !self.board.fits(piece) && !self.survive_top_out(report) {
            return;
        }

        let mut active = Active::new(piece, &self.rules);
        if self.rules.steps_down(piece.kind()) {
            active.fall(1, &self.board);
        }
        // The other machines apply gravity later in this frame, but 20G never shows a piece in the air.
        let is_arcade = matches!(self.rules.machine, Machine::Arcade { .. });
        if is_arcade || self.gravity().is_instant() {
            active.pull(self.gravity(), &self.board);
        }
        self.phase = Phase::Falling(active);
        self.cut_auto_shift();
        report(Event::Spawn(active.piece), self);
        self.note_landing(report);
    }

    fn initial_turn(&self) -> Option<Turn> {
        // If every tap counts, a turn pressed and released in this frame was for the previous piece.
        let is_down = if self.rules.takes_every_tap() { Pad::is_held } else { Pad::is_seen };
        let held = [Button::Ccw, Button::Cw].into_iter().find(|&button| is_down(self.pad, button));
        held.filter(|_| self.rules.initial_rotation)?.turn()
    }

    /// Locks the piece in play, which a hard drop has just carried `dropped` rows.
    pub(super) fn lock(&mut self, dropped: u8, report: Report) {
        self.note_landing(report);
        let Phase::Falling(active) = self.phase else { return };
        let lock = self.judge_lock(active, dropped);
        report(Event::Lock(lock), self);

        let Lock { piece, clear, rows, attack, .. } = lock;
        let tops_out = self.is_lock_out(piece);
        self.board.place(piece, self.frame);
        self.garbage.rows_cleared += u32::from(self.board.clear_rows(rows));
        self.is_soft_drop_held_over = self.pad.is_held(Button::Soft);
        self.first_piece_wait = Frames::ZERO;

        let level_before = self.level();
        self.update_progress(report, |progress, rules, events| {
            progress.count_lock(rules, clear, active.soft_credit, events);
        });
        self.phase = Phase::Waiting(self.delay_after(piece, rows));
        if self.progress.status == Status::Lost {
            return self.end(Status::Lost, report);
        }
        if self.is_goal_reached() {
            self.win(report);
        } else if tops_out && !self.survive_top_out(report) {
            return;
        } else if self.rules.level_empties_well && self.level() > level_before {
            self.empty_well(report);
        }
        if !self.is_over() {
            self.move_garbage(clear, attack, report);
        }
        if self.rules.takes_every_tap() {
            self.spawn_if_due(report);
        }
    }

    fn judge_lock(&mut self, Active { piece, last_turn, .. }: Active, dropped: u8) -> Lock {
        let spin =
            last_turn.map_or(Spin::None, |turn| self.rules.spins.judge(&self.board, piece, turn));
        let (rows, empties_well) = self.board.rows_completed_by(piece);
        let clear = self.progress.scorer.chains.after_lock(rows.count(), spin, empties_well);
        Lock {
            piece,
            clear,
            rows,
            dropped,
            attack: self.rules.versus.as_ref().map_or(0, |versus| versus.attack(clear)),
            is_covered: self.board.covers(piece),
            stack_height: self.board.stack_height(),
            speed_level: self.level(),
        }
    }

    fn is_lock_out(&self, piece: Piece) -> bool {
        let height = self.board.height() as i8;
        !self.board.fits(piece)
            || match self.rules.lock_out {
                LockOut::Never => false,
                LockOut::AllAbove => piece.bottom() >= height,
                LockOut::AnyAbove => piece.top() >= height,
                LockOut::SpawnRow => self.rules.rows_fallen(piece) <= 0,
            }
    }

    fn delay_after(&self, piece: Piece, rows: RowSet) -> Delay {
        let (rules, level) = (&self.rules, self.level());
        // A piece that has not fallen counts as being in the top row, whatever its shape.
        let height = (rules.height as i8 - 1 - rules.rows_fallen(piece)).max(0);
        let by_height = rules.entry_delay_by_height.at(height as u32);
        if rows.count() == 0 {
            return Delay { entry: rules.entry_delay.at(level) + by_height, ..Delay::default() };
        }
        let off_beat = match rules.machine {
            Machine::Console { clear_beat, .. } => Frames(self.frame.0 % clear_beat),
            _ => Frames::ZERO,
        };
        let entry =
            rules.line_entry_delay.as_ref().unwrap_or(&rules.entry_delay).at(level) + by_height;
        Delay { elapsed: Frames::ZERO, clear: rules.clear_delay.at(level) - off_beat, entry, rows }
    }

    fn move_garbage(&mut self, clear: Clear, attack: u8, report: Report) {
        let mut risen = 0;
        if let Goal::Dig { rows, at_once } = self.rules.goal {
            risen += self.garbage.refill(&mut self.board, rows, at_once, self.frame);
        }
        if let Some(versus) = &self.rules.versus {
            let cancelled = self.garbage.counter(attack);
            if cancelled > 0 {
                report(Event::GarbageCancelled(cancelled), self);
            }
            if attack > cancelled {
                report(Event::GarbageSent(attack - cancelled), self);
            }
            if clear.lines == 0 {
                risen += self.garbage.rise(&mut self.board, versus, self.frame);
            }
        }
        if risen > 0 {
            report(Event::Garbage(risen), self);
        }
    }

    fn is_goal_reached(&self) -> bool {
        self.progress.status == Status::Playing
            && match self.rules.goal {
                Goal::Endless | Goal::Time(_) => false,
                Goal::Rows(rows) => self.progress.lines >= rows,
                Goal::Level(level) => self.level() >= level,
                Goal::Dig { rows, .. } => self.garbage.rows_cleared >= rows,
            }
    }

    pub(super) fn end_if_time_is_up(&mut self, report: Report) {
        if self.is_over() {
            return;
        }
        match (self.progress.roll, self.rules.goal) {
            (Some(roll), _) if roll.remaining == Frames::ZERO => {
                self.update_progress(report, Progress::survive_roll);
                self.end(Status::Won, report);
            }
            (None, Goal::Time(time)) if self.progress.clock >= time => self.win(report),
            _ => {}
        }
    }

    fn win(&mut self, report: Report) {
        let Some(roll) = self.rules.credit_roll else { return self.end(Status::Won, report) };
        self.update_progress(report, |progress, rules, events| {
            progress.begin_roll(rules, roll, events)
        });
        if roll.empties_well {
            self.empty_well(report);
        }
    }

    /// Returns whether play goes on. A game that is already won stays won.
    fn survive_top_out(&mut self, report: Report) -> bool {
        if self.rules.top_out_empties_well {
            self.empty_well(report);
        } else {
            self.end(if self.progress.roll.is_some() { Status::Won } else { Status::Lost }, report);
        }
        !self.is_over()
    }

    fn empty_well(&mut self, report: Report) {
        self.board.empty();
        report(Event::WellEmptied, self);
    }

    pub(in crate::engine::play) fn end(&mut self, status: Status, report: Report) {
        self.progress.status = status;
        self.phase = Phase::Over;
        report(Event::End(status), self);
    }
}
