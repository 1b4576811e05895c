//! Telling the desktop's auto-repeat from a finger by its pace, where the terminal marks no repeats.
//!
//! A held key sends a press, waits, and then sends presses quickly. The first of those cannot be
//! told from a second tap without delaying it.

use std::time::{Duration, Instant};

use crate::store::Key;

/// No finger keeps up this pace.
const TOO_QUICK_FOR_A_FINGER: Duration = Duration::from_millis(70);
/// The gap between the repeats of the slowest desktops. A finger can be as quick, so such repeats
/// are known by the wait before them.
pub const MAX_REPEAT_GAP: Duration = Duration::from_millis(95);
/// Once a key repeats, a slow line may stretch a gap this far.
const MAX_DELAYED_REPEAT_GAP: Duration = Duration::from_millis(150);
/// The limits of the wait before the first repeat.
const MIN_REPEAT_DELAY: Duration = Duration::from_millis(200);
const MAX_REPEAT_DELAY: Duration = Duration::from_millis(1200);
/// Presses this close together were sent as one batch.
const SAME_BATCH: Duration = Duration::from_millis(5);

/// What the pace says of a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pace {
    Finger,
    /// A second tap or the first repeat, which only the next press would show.
    Doubtful,
    Repeat,
}

/// The latest presses of one key, with no other key in between.
#[derive(Clone, Debug, Default)]
pub(super) struct AutoRepeat {
    latest: Option<(Key, Instant)>,
    /// The next press of that key is a repeat if it comes within this time.
    repeats_within: Option<Duration>,
}

impl AutoRepeat {
    pub fn judge(&mut self, key: Key, at: Instant) -> Pace {
        let earlier = self.latest.replace((key, at)).filter(|&(earlier, _)| earlier == key);
        let gap = earlier.map(|(_, then)| at - then).filter(|&gap| gap <= MAX_REPEAT_DELAY);
        let limit = self.repeats_within.take();
        let Some(gap) = gap else { return Pace::Finger };
        if limit.is_some_and(|limit| gap <= limit) {
            self.repeats_within = Some(MAX_DELAYED_REPEAT_GAP);
            Pace::Repeat
        } else if gap >= MIN_REPEAT_DELAY {
            self.repeats_within = Some(MAX_REPEAT_GAP);
            Pace::Doubtful
        } else {
            self.repeats_within = (gap > SAME_BATCH).then_some(TOO_QUICK_FOR_A_FINGER);
            Pace::Finger
        }
    }

    /// The next press is a finger's, whenever it comes.
    pub fn forget(&mut self) {
        self.latest = None;
    }
}
