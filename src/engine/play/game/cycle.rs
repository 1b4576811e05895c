//! What follows a lock: the clear, the pause, and the ways that a game ends.

use super::{Delay, Game, Phase, Progress, Report};
use crate::engine::play::active::Active;
use crate::engine::{
    Button, Clear, Event, Frames, Goal, Lock, LockOut, Machine, Piece, Quirks, RowSet, Spin, Status,
};

impl Game {
    /// Locks the piece in play, which a hard drop has just carried `dropped` rows.
    pub(super) fn lock(&mut self, dropped: u8, report: Report) {
        self.note_landing(report);
        let Phase::Falling(active) = self.phase else { return };
        let lock = self.judge_lock(active, dropped);
        report(Event::Lock(lock), self);

        let Lock { piece, clear, rows, .. } = lock;
        let soft_credit = if self.is_void(piece) { 0 } else { active.soft_credit };
        let tops_out = self.is_lock_out(piece);
        self.board.place(piece, self.frame);
        self.garbage.rows_cleared += u32::from(self.board.clear_rows(rows));
        self.is_lock_protection_armed =
            self.rules.quirks == Quirks::Tap || self.pad.is_held(Button::Soft);
        self.first_piece_wait = Frames::ZERO;

        let level_before = self.level();
        self.update_progress(report, |progress, rules, events| {
            progress.count_lock(rules, clear, soft_credit, events);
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
            self.move_garbage(lock, report);
        }
        if self.rules.takes_every_tap() {
            self.spawn_if_due(report);
        }
    }

    fn judge_lock(&mut self, Active { piece, last_turn, .. }: Active, dropped: u8) -> Lock {
        let spin =
            last_turn.map_or(Spin::None, |turn| self.rules.spins.judge(&self.board, piece, turn));
        let (rows, empties_well) = if self.is_void(piece) {
            (RowSet::default(), false)
        } else {
            self.board.rows_completed_by(piece)
        };
        let lines = rows.count().div_ceil(piece.block_size());
        let clear = self.progress.scorer.chains.after_lock(lines, spin, empties_well);
        let clear = Clear { has_garbage: self.board.has_garbage_in(rows), ..clear };
        Lock {
            piece,
            clear,
            rows,
            dropped,
            attack: self.packets(clear).into_iter().fold(0, u8::saturating_add),
            is_covered: self.board.covers(piece),
            stack_height: self.board.stack_height(),
            speed_level: self.speed_level(),
        }
    }

    /// Whether a lock clears and scores nothing, whatever it fills.
    fn is_void(&self, piece: Piece) -> bool {
        self.rules.quirks == Quirks::Nes && !self.board.fits(piece)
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
        let rules = &self.rules;
        let level = self.speed_level();
        // A piece that has not fallen counts as being in the top row, whatever its shape.
        let height = (rules.height as i8 - 1 - rules.rows_fallen(piece)).max(0);
        let by_height = rules.entry_delay_by_height.at(height as u32);
        let has_cleared = rows.count() > 0;
        let overtime = self.progress.overtime(rules);
        let entry = match (overtime, &rules.line_entry_delay) {
            (Some(overtime), _) => overtime.entry_delay,
            (None, Some(after_clear)) if has_cleared => after_clear.at(level),
            (None, _) => rules.entry_delay.at(level),
        };
        let clear = overtime.map_or(rules.clear_delay.at(level), |overtime| overtime.clear_delay);
        let clear = if has_cleared { clear - self.off_beat(by_height) } else { Frames::ZERO };
        Delay { elapsed: Frames::ZERO, clear, entry: entry + by_height, rows }
    }

    /// The frames by which the console shortens a clear delay. Its animation advances only on every
    /// `clear_beat`th frame, so one that begins between two of those has a shorter first step.
    fn off_beat(&self, by_height: Frames) -> Frames {
        let Machine::Console { clear_beat, .. } = self.rules.machine else { return Frames::ZERO };
        let wait = match self.rules.quirks {
            Quirks::Nes => by_height - self.rules.entry_delay_by_height.at(0),
            _ => Frames::ZERO,
        };
        Frames((self.frame + wait).0 % clear_beat)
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
        if let Phase::Waiting(delay) = &mut self.phase {
            delay.entry = delay.entry.max(self.rules.roll_pause - delay.clear);
        }
        if roll.empties_well && !self.rules.roll_keeps_stack {
            self.empty_well(report);
        }
    }

    /// Returns whether play goes on. A game that is already won stays won.
    pub(super) fn survive_top_out(&mut self, report: Report) -> bool {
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
        if self.rules.hides_grade()
            && let Some(grade) = self.outcome().grade
        {
            report(Event::GradeUp(grade), self);
        }
        report(Event::End(status), self);
    }
}
