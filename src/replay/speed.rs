//! How fast a bot plays, as a player chooses it and a replay records it.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::engine::Frames;
use crate::text::serde_as_string;

const FRAMES_IN_100_SECONDS: u32 = 6000;

/// The speeds that the menu steps through, in hundredths. Those of the ladder are among them.
const OFFERED: [u32; 15] = [25, 40, 50, 60, 75, 80, 100, 120, 150, 175, 200, 250, 300, 400, 500];

/// Pieces a second, to two decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed {
    hundredths: u32,
}

impl Speed {
    pub const RANGE: RangeInclusive<Self> = Self { hundredths: 25 }..=Self { hundredths: 500 };

    /// The speed nearest to a piece every `pace`.
    pub fn of_pace(pace: Frames) -> Self {
        Self { hundredths: nearest_quotient(pace.0) }
            .min(*Self::RANGE.end())
            .max(*Self::RANGE.start())
    }

    /// The next speed on offer that plays faster, or slower. At the end of the range, this one.
    pub fn next_offered(self, is_faster: bool) -> Self {
        let mut offered = OFFERED.into_iter().map(|hundredths| Self { hundredths });
        let next = if is_faster {
            offered.find(|speed| speed.pace() < self.pace())
        } else {
            offered.rfind(|speed| speed.pace() > self.pace())
        };
        next.unwrap_or(self)
    }

    /// The time from one lock to the next, to the nearest frame.
    pub fn pace(self) -> Frames {
        Frames(nearest_quotient(self.hundredths))
    }
}

/// Turns hundredths of a piece a second into frames a piece, or those back.
fn nearest_quotient(divisor: u32) -> u32 {
    (FRAMES_IN_100_SECONDS + divisor / 2) / divisor.max(1)
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (f64::from(self.hundredths) / 100.0).fmt(f)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (slowest, fastest) = Self::RANGE.into_inner();
        let pieces = text.trim().parse::<f64>();
        match pieces.map(|pieces| Self { hundredths: (pieces * 100.0).round() as u32 }) {
            Ok(speed) if Self::RANGE.contains(&speed) => Ok(speed),
            _ => Err(format!("a speed is from {slowest} to {fastest} pieces a second")),
        }
    }
}

serde_as_string!(Speed);
