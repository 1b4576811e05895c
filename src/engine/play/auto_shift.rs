//! Delayed auto-shift (DAS): how a held direction repeats on each kind of machine.

use super::pad::Pad;
use crate::engine::{Direction, Frames};
use crate::text::Tenths;

const FRAME: i32 = Tenths::IN_A_FRAME as i32;

/// How long each direction has been held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct AutoShift {
    /// Modern play charges each direction apart, so that a tap one way leaves the other charged.
    /// Each is in tenths of a frame, counted up to the start of this one, so it is negative for a key
    /// that went down during this frame.
    charges: [i32; 2],
    /// The arcade and the console have one counter.
    counter: u32,
    /// The direction that the arcade's counter belongs to.
    direction: Option<Direction>,
    /// The tenth, counted from the start of this frame, at which the DAS cut delay is over.
    cut_until: i32,
    /// The tenth of this frame that play has reached.
    pub tenth: u8,
}

impl AutoShift {
    /// Charges `direction` so that it repeats at once.
    pub fn charge(&mut self, direction: Direction, das: Tenths) {
        self.charges[direction as usize] = das.0 as i32 - self.now();
        self.counter = Frames::covering(das).0;
        self.direction = Some(direction);
    }

    pub fn counter(&self) -> Frames {
        Frames(self.counter)
    }

    pub fn pass_modern_frames(&mut self, frames: Frames) {
        let tenths = frames.0 as i32 * FRAME;
        self.charges = self.charges.map(|charge| charge.saturating_add(tenths));
        self.cut_until = (self.cut_until - tenths).max(0);
    }

    /// How many whole frames after this one pass before a held `direction` first repeats.
    pub fn frames_of_charging(&self, direction: Direction, das: Tenths) -> Frames {
        let lacking = (das.0 as i32).saturating_sub(self.charges[direction as usize]);
        Frames((lacking / FRAME - 1).max(0) as u32)
    }

    /// The tenth of this frame from which a held `direction` can repeat. It may be past the frame's end.
    pub fn tenth_of_full_charge(&self, direction: Direction, das: Tenths) -> u8 {
        (das.0 as i32).saturating_sub(self.charges[direction as usize]).clamp(0, FRAME) as u8
    }

    pub fn restart(&mut self, direction: Direction) {
        self.charges[direction as usize] = -self.now();
    }

    pub fn cut(&mut self, delay: Tenths) {
        self.cut_until = self.now() + delay.0 as i32;
    }

    /// Whether a held `direction` repeats at this tenth.
    pub fn repeats(&self, direction: Direction, das: Tenths, arr: Tenths) -> bool {
        let overdue = self.charges[direction as usize].saturating_add(self.now()) - das.0 as i32;
        self.now() >= self.cut_until && overdue >= 0 && overdue % arr.0.max(1) as i32 == 0
    }

    fn now(&self) -> i32 {
        self.tenth.into()
    }

    /// One frame on the arcade machine; a frame on which DAS is frozen skips this. Returns the shift.
    pub fn arcade(&mut self, pad: Pad, das: Frames) -> Option<Direction> {
        let direction = pad.seen_direction();
        let fresh = direction.is_some_and(|direction| pad.is_fresh(direction.button()));
        let kept = direction.is_some() && direction == self.direction && !fresh;
        self.counter = if kept { self.counter.saturating_add(1) } else { 0 };
        self.direction = direction;
        if fresh || self.counter >= das.0 { direction } else { None }
    }

    /// One unfrozen frame of TAP's entry delay, in which either direction adds to the charge.
    pub fn tap_between_pieces(&mut self, pad: Pad) {
        let is_charging = pad.seen_direction().is_some();
        self.counter = if is_charging { self.counter.saturating_add(1) } else { 0 };
    }

    /// One frame with a piece in play on the console or in TAP, where letting go keeps the charge.
    pub fn undirected(&mut self, pad: Pad, das: Frames, arr: Frames) -> Option<Direction> {
        let direction = pad.seen_direction()?;
        if pad.is_fresh(direction.button()) {
            self.counter = 0;
            return Some(direction);
        }
        self.counter += 1;
        if self.counter < das.0 {
            return None;
        }
        self.counter = (das - arr).0;
        Some(direction)
    }
}
