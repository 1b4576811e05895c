//! How garbage comes and goes: after a lock, and by the clock.

use super::{Game, Phase, Report};
use crate::engine::{Aim, Attacks, Clear, Event, Frames, Goal, Lock, MAX_HEIGHT, Packets, Point};

impl Game {
    /// What the frame just played sends to an opponent.
    pub(in crate::engine::play) fn take_attacks(&mut self) -> Attacks {
        self.garbage.attacks_made += u32::from(!self.garbage.outgoing.is_empty());
        std::mem::take(&mut self.garbage.outgoing)
    }

    pub(crate) fn aim(&self) -> Aim {
        self.aim
    }

    pub(in crate::engine::play) fn attacks_made(&self) -> u32 {
        self.garbage.attacks_made
    }

    pub(in crate::engine::play) fn rows_sent(&self) -> u32 {
        self.garbage.rows_sent
    }

    /// Cancels what the frame just played sends against `others`, which come the other way.
    pub(in crate::engine::play) fn cross_attacks(&mut self, others: &mut Attacks) {
        for other in others {
            for own in &mut self.garbage.outgoing {
                let cancelled = (*own).min(*other);
                *own -= cancelled;
                *other -= cancelled;
            }
        }
    }

    /// Adds an attack to the waiting garbage. Its age counts from `since`.
    pub(in crate::engine::play) fn receive(&mut self, rows: u8, since: Frames, report: Report) {
        let rows = self.garbage.taken_share.of(rows);
        if rows > 0 {
            let hole = self.garbage.draw_hole(self.board.width());
            self.queue_garbage(rows, hole, since, report);
        }
    }

    pub(super) fn queue_garbage(&mut self, rows: u8, hole: u8, since: Frames, report: Report) {
        if rows > 0 {
            self.garbage.receive(rows, hole, since);
            report(Event::GarbageQueued(rows), self);
        }
    }

    /// What `clear` sends on this frame, before any cancelling.
    pub(super) fn packets(&self, clear: Clear) -> Packets {
        let Some(versus) = &self.rules.versus else { return Packets::default() };
        versus.packets(self.rules.league.as_ref(), clear, self.frame)
    }

    pub(super) fn move_garbage(&mut self, Lock { piece, clear, .. }: Lock, report: Report) {
        let mut risen = 0;
        if let Goal::Dig { rows, at_once } = self.rules.goal {
            risen += self.garbage.refill(&mut self.board, rows, at_once, self.frame);
        }
        if let Some(versus) = &self.rules.versus {
            let packets = self.packets(clear);
            let pieces = self.outcome().pieces;
            let (cancelled, sent) =
                self.garbage.cancel_and_send(packets, self.rules.league.as_ref(), pieces);
            if cancelled > 0 {
                report(Event::GarbageCancelled(cancelled), self);
            }
            if sent > 0 {
                report(Event::GarbageSent(sent), self);
            }
            if clear.lines == 0 {
                risen += self.garbage.rise(&mut self.board, versus, self.frame);
            }
        }
        if let Some(rising) = &self.rules.rising_garbage
            && self.progress.roll.is_none()
            && self.rise_counter.after_lock(rising, self.progress.level, clear.lines)
        {
            self.rise_counter.raise(rising, &mut self.board, piece.block_size(), self.frame);
            risen += piece.block_size();
        }
        if self.rules.gap_rows.is_some() && clear.lines > 0 {
            self.garbage.move_gap(self.board.width());
        }
        if risen > 0 {
            report(Event::Garbage(risen), self);
        }
    }

    /// Where the gap of a drill will be after the next clear, just above its rows.
    pub(crate) fn next_gap(&self) -> Option<Point> {
        Some(Point::new(self.garbage.gaps?[1] as i8, self.rules.gap_rows? as i8))
    }

    /// Under `gap_rows`, sets the well up for the next piece.
    pub(super) fn refill_around_gap(&mut self) {
        if let Some(rows) = self.rules.gap_rows {
            self.garbage.fill_around_gap(&mut self.board, rows, self.frame);
        }
    }

    /// A rising row carries the piece in play up with the stack, if it is in the way.
    pub(super) fn raise_timed_garbage(&mut self, report: Report) {
        let is_running = self.has_timed_garbage && !self.is_over() && self.progress.roll.is_none();
        let Some(timed) = &self.rules.timed_garbage else { return };
        if !is_running || !self.garbage.tick(&mut self.board, timed, self.frame) {
            return;
        }
        let mut is_squeezed_out = false;
        if let Phase::Falling(active) = &mut self.phase
            && !self.board.fits(active.piece)
        {
            is_squeezed_out = active.piece.top() + 1 >= MAX_HEIGHT as i8;
            if !is_squeezed_out {
                active.piece = active.piece.moved(Point::new(0, 1));
            }
        }
        report(Event::Garbage(1), self);
        if is_squeezed_out {
            self.survive_top_out(report);
        }
    }
}
