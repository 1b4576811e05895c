//! How a frame reads the buttons.

use serde::{Deserialize, Serialize};

use super::patch::{Missing, Patchable, patchable, replaced_whole};
use crate::engine::{Frames, Steps};

patchable! {
    /// The order in which a frame is played, and how held buttons repeat.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Machine / MachinePatch {
        /// Every tap in the order that it came, with the player's own handling.
        Modern,
        /// Every tap in the order that it came, with fixed repeats and a soft drop that moves in steps.
        Home { das: Frames, arr: Frames, soft_drop_every: Frames, },
        /// TGM: turn, shift, gravity, lock. The soft drop locks.
        Arcade {
            das: Steps<Frames>,
            /// DAS is frozen for this many frames at the start of the entry delay.
            frozen_first: u32,
            /// And on this frame of it, counting the last as 1.
            frozen_from_end: u32,
            /// From this level on, a soft drop held since the previous piece does not lock.
            lock_protection_from: Option<u32> = None,
        },
        /// The NES: shift, turn, drop.
        Console {
            das: Frames,
            arr: Frames,
            /// How long the first piece hangs, unless the soft drop is pressed.
            first_piece_wait: Frames,
            /// The clear delay is shortened so that it ends on a multiple of this frame number.
            clear_beat: u32,
        },
    }
}

/// What the two drop buttons do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Drops {
    SoftOnly,
    /// The hard drop goes to the floor and locks.
    Hard,
    /// The hard drop goes to the floor and does not lock.
    Sonic,
    /// Both buttons go to the floor and lock.
    BothHard,
}

/// The game whose oddities a mode follows, beyond what its machine and its tables say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quirks {
    None,
    /// The height of a lock moves the clear delay's beat, drop points count steps and are added in
    /// binary, and a piece that locks overlapping clears nothing.
    Nes,
    /// DAS has no direction, a spawn frame has no gravity below 1G and no grade decay, every lock
    /// arms the lock protection, and a frame may try both turns.
    Tap,
    /// Pieces spawn a row higher and do not step down, and attacks made on one frame cancel.
    Tetrio,
}

replaced_whole!(Drops, Quirks);
