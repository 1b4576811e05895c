//! How a piece comes into play: from the queue or from hold, with IHS and IRS.

use super::{Game, Phase, Progress, Report};
use crate::engine::play::active::Active;
use crate::engine::{
    Button, Dealt, Event, Frames, MAX_HEIGHT, Machine, Piece, Point, Quirks, Turn,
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

    pub(super) fn swap_hold(&mut self, report: Report) {
        let Some(piece) = self.piece() else { return };
        if !self.can_hold() {
            return;
        }
        let dealt =
            self.exchange(Dealt { is_bone: piece.is_bone(), ..piece.kind().into() }, report);
        self.spawn(dealt, report);
    }

    fn spawn_next(&mut self, report: Report) {
        self.update_progress(report, Progress::count_spawn);
        if let Some(rising) = &self.rules.rising_garbage {
            self.rise_counter.after_spawn(rising, self.progress.level);
        }
        self.refill_around_gap();
        self.is_hold_spent = false;
        let mut dealt = self.deal();
        if self.rules.initial_hold && self.can_hold() && self.is_down_at_spawn(Button::Hold) {
            dealt = self.exchange(Dealt { is_bone: dealt.is_bone, ..dealt.kind.into() }, report);
        }
        self.spawn(dealt, report);
    }

    /// Puts a piece into hold. Returns the one that takes its place.
    fn exchange(&mut self, piece: Dealt, report: Report) -> Dealt {
        report(Event::Hold(piece.kind), self);
        self.is_hold_spent = true;
        self.hold.replace(piece).unwrap_or_else(|| self.deal())
    }

    fn deal(&mut self) -> Dealt {
        if self.rules.bones_from.is_some_and(|from| self.level() >= from) {
            self.coloured_left.get_or_insert(self.rules.previews);
        }
        let is_bone = self.coloured_left == Some(0);
        self.coloured_left = self.coloured_left.map(|left| left.saturating_sub(1));
        Dealt { is_bone, ..self.dealer.deal(&self.rules) }
    }

    fn spawn(&mut self, dealt: Dealt, report: Report) {
        let unturned = self.rules.spawned(dealt).with_bone(dealt.is_bone);
        let unturned = if self.spawns_big() { self.rules.enlarged(unturned) } else { unturned };
        let turned = self.initial_turn().map(|turn| self.rules.system().turned(unturned, turn));
        let piece = turned.filter(|&turned| self.board.fits(turned)).unwrap_or(unturned);
        let piece = self.lifted_by_clutch_clear(piece).unwrap_or(piece);
        if self.rules.block_out && !self.board.fits(piece) && !self.survive_top_out(report) {
            return;
        }

        let mut active = Active::new(piece, &self.rules);
        if self.rules.steps_down(piece.kind()) {
            active.fall(1, &self.board);
        }
        if self.falls_as_it_spawns() {
            active.pull(self.gravity(), &self.board);
        }
        self.phase = Phase::Falling(active);
        self.cut_auto_shift();
        report(Event::Spawn(active.piece), self);
        self.note_landing(report);
    }

    /// After a clear, the lowest place at or above its spawn where a new piece fits.
    fn lifted_by_clutch_clear(&self, piece: Piece) -> Option<Piece> {
        if !self.rules.clutch_clears || self.chains().clearing_run == 0 {
            return None;
        }
        let room = MAX_HEIGHT as i8 - piece.top();
        (0..room).map(|rows| piece.moved(Point::new(0, rows))).find(|&piece| self.board.fits(piece))
    }

    fn falls_as_it_spawns(&self) -> bool {
        match (&self.rules.machine, self.rules.quirks) {
            (Machine::Arcade { .. }, Quirks::Tap) => !self.gravity().is_below_1g(),
            (Machine::Arcade { .. }, _) => true,
            // The other machines apply gravity later in this frame, but 20G never shows a piece in the air.
            _ => self.gravity().is_instant(),
        }
    }

    fn initial_turn(&self) -> Option<Turn> {
        if !self.rules.initial_rotation {
            return None;
        }
        [Button::Ccw, Button::Cw].into_iter().find(|&button| self.is_down_at_spawn(button))?.turn()
    }

    fn is_down_at_spawn(&self, button: Button) -> bool {
        // If every tap counts, one pressed and released in this frame was for the previous piece.
        if self.rules.takes_every_tap() {
            self.pad.is_held(button)
        } else {
            self.pad.is_seen(button)
        }
    }
}
