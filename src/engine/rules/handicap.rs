//! Evening out a match between unequal players.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Each step up makes a well send a tenth more garbage, and take a tenth less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i8", into = "i8")]
pub struct Handicap(i8);

/// Takes some tenths of a run of attacks. What rounding leaves over is carried to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    tenths: u8,
    carried: u8,
}

impl Handicap {
    pub const NONE: Self = Self(0);
    const MAX_STEPS: i8 = 5;
    const RANGE: &str = "a handicap is a whole number from -5 to 5";

    /// The one that is `steps` further on, or else the last.
    pub fn plus(self, steps: i8) -> Self {
        Self(self.0.saturating_add(steps).clamp(-Self::MAX_STEPS, Self::MAX_STEPS))
    }

    /// The percentages of the usual garbage that it sends and takes.
    pub fn percentages(self) -> [u32; 2] {
        [self.sent(), self.taken()].map(|share| 10 * u32::from(share.tenths))
    }

    pub(crate) fn sent(self) -> Share {
        Share::new(self.0)
    }

    pub(crate) fn taken(self) -> Share {
        Share::new(-self.0)
    }
}

impl Share {
    fn new(steps: i8) -> Self {
        // Half a row to begin with rounds the first attack to the nearest.
        Self { tenths: 10_u8.saturating_add_signed(steps), carried: 5 }
    }

    pub fn of(&mut self, rows: u8) -> u8 {
        let tenths = u16::from(rows) * u16::from(self.tenths) + u16::from(self.carried);
        self.carried = (tenths % 10) as u8;
        (tenths / 10).try_into().unwrap_or(u8::MAX)
    }
}

impl TryFrom<i8> for Handicap {
    type Error = &'static str;

    fn try_from(steps: i8) -> Result<Self, Self::Error> {
        Some(Self::NONE.plus(steps)).filter(|it| it.0 == steps).ok_or(Self::RANGE)
    }
}

impl From<Handicap> for i8 {
    fn from(Handicap(steps): Handicap) -> Self {
        steps
    }
}

impl FromStr for Handicap {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse::<i8>().map_err(|_| Self::RANGE)?.try_into()
    }
}

impl fmt::Display for Handicap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::NONE { write!(f, "none") } else { write!(f, "{:+}", self.0) }
    }
}
