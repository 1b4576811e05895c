//! Counting presses as the keys that the fingers made.
//!
//! A terminal without releases sends a held key as one press, a pause, and then presses in quick
//! succession. Such a run is one key.

use crate::engine::{Button, Frames};

/// No finger presses one key this quickly.
const TOO_QUICK_FOR_A_FINGER: Frames = Frames(3);
/// Desktops repeat a key at least ten times a second.
const SLOWEST_REPEAT: Frames = Frames(6);
/// The wait before a desktop's first repeat.
const FIRST_REPEAT: std::ops::RangeInclusive<Frames> = Frames(10)..=Frames(60);

/// Tells a fresh press from the repeat of a held key, by its timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct KeyCounter {
    last: Option<(Button, Frames)>,
    run: Run,
}

/// Whether the latest presses were the repeats of a held key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Run {
    #[default]
    None,
    /// The latest press came as late as a first repeat would. If the next follows quickly, it was one.
    MayHaveBegun,
    Repeating,
}

impl KeyCounter {
    /// How many keys a press adds: one, none for a repeat, or minus one when it shows that the
    /// press before was a repeat as well.
    pub fn press(&mut self, button: Button, now: Frames) -> i32 {
        let gap = self
            .last
            .replace((button, now))
            .filter(|last| last.0 == button)
            .map(|last| now - last.1);
        let (run, keys) = match (gap, self.run) {
            (Some(gap), Run::Repeating) if gap <= SLOWEST_REPEAT => (Run::Repeating, 0),
            (Some(gap), Run::MayHaveBegun) if gap <= SLOWEST_REPEAT => (Run::Repeating, -1),
            (Some(gap), _) if gap > Frames::ZERO && gap <= TOO_QUICK_FOR_A_FINGER => {
                (Run::Repeating, 0)
            }
            (Some(gap), _) if FIRST_REPEAT.contains(&gap) => (Run::MayHaveBegun, 1),
            _ => (Run::None, 1),
        };
        self.run = run;
        keys
    }

    /// Makes the next press a key of its own. That is so after the player's own release, which
    /// proves that the terminal sends no repeats, and after a lock, as each piece takes a drop.
    pub fn end_run(&mut self) {
        *self = Self::default();
    }
}
