use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::text::Tenths;

/// A length of game time, or a moment counted from the start. There are 60 frames in a second.
///
/// ```
/// assert_eq!(wallkick::Frames(3690).to_string(), "1:01.50");
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Frames(pub u32);

impl Frames {
    /// No time at all, or the first frame.
    pub const ZERO: Self = Self(0);
    /// One second.
    pub const SECOND: Self = Self(60);
    pub(crate) const ONE: Self = Self(1);
    /// The longest game that can be recorded: 24 hours.
    pub(crate) const LONGEST_GAME: Self = Self(24 * 60 * 60 * 60);

    /// The fewest frames that last for `time`.
    pub(crate) fn covering(time: Tenths) -> Self {
        Self(time.0.div_ceil(Tenths::IN_A_FRAME.into()))
    }
}

impl Add for Frames {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Frames {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Stops at zero.
impl Sub for Frames {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Minutes, seconds and hundredths.
impl fmt::Display for Frames {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let seconds = self.0 / 60;
        f.pad(&format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, self.0 % 60 * 100 / 60))
    }
}
