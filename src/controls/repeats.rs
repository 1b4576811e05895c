//! The desktop's auto-repeat, in a terminal that reports no releases.
//!
//! A held key comes as a tap, a wait, and then quick taps. The first of those looks like a second
//! tap of the finger, and only the one after it shows that the key is repeating.

use super::control::Control;
use crate::engine::{Button, Drops, Frames, Game};

/// The next repeat follows within this time.
const MAX_REPEAT_GAP: Frames = Frames(6);
/// No desktop waits longer than this before it begins to repeat.
const MAX_REPEAT_DELAY: Frames = Frames(72);

/// Decides which taps and repeats are played. A held key must not drop piece after piece, nor save
/// up turns for the next one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct RepeatFilter {
    /// Set while the latest key was a soft drop, or the key to the floor.
    drop_key: Option<DropKey>,
}

/// A drop key that may still be held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct DropKey {
    control: Control,
    /// The pieces that had locked when it went down. It acts on no later piece.
    pieces: u32,
    /// The time since it last came.
    silence: Frames,
    /// Whether it has come for a later piece, and is held back until it proves not to be a repeat.
    is_in_doubt: bool,
}

impl RepeatFilter {
    /// Returns the taps to play now: one that was held back, and this one.
    pub fn read(&mut self, control: Control, is_repeat: bool, game: &Game) -> Vec<Control> {
        let mut taps = Vec::new();
        let mut earlier = self.drop_key.take();
        if let Some(key) = earlier
            && key.is_in_doubt
            && !(is_repeat && key.control == control)
        {
            taps.push(key.control);
            earlier = None;
        }

        if control.button() == Button::Soft {
            let pieces = game.outcome().pieces;
            if let Some(key) = earlier
                && key.control == control
                && key.pieces != pieces
            {
                let is_in_doubt = !is_repeat;
                self.drop_key = Some(DropKey { silence: Frames::ZERO, is_in_doubt, ..key });
                return taps;
            }
            self.drop_key =
                Some(DropKey { control, pieces, silence: Frames::ZERO, is_in_doubt: false });
        }
        if !is_repeat || acts_on_repeat(control, game) {
            taps.push(control);
        }
        taps
    }

    /// Returns a tap that was held back, once no repeat has followed it.
    pub fn begin_frame(&mut self, game: &Game) -> Option<Control> {
        let key = self.drop_key.as_mut()?;
        key.silence += Frames::ONE;
        if key.is_in_doubt && key.silence > MAX_REPEAT_GAP {
            key.is_in_doubt = false;
            key.pieces = game.outcome().pieces;
            return Some(key.control);
        }
        if key.silence > MAX_REPEAT_DELAY {
            self.drop_key = None;
        }
        None
    }

    pub fn is_holding_back(&self) -> bool {
        self.drop_key.is_some_and(|key| key.is_in_doubt)
    }
}

fn acts_on_repeat(control: Control, game: &Game) -> bool {
    match control {
        Control::Hard | Control::Floor => false,
        Control::Soft => game.rules().drops != Drops::BothHard,
        Control::Cw | Control::Ccw | Control::Half => game.piece().is_some(),
        _ => true,
    }
}
