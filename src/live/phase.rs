//! What a live game is doing just now, and the beats of its countdown.

use std::time::{Duration, Instant};

use super::clock::FrameClock;

/// A shorter countdown is too quick for three numbers.
const MIN_COUNT_OF_THREE: Duration = Duration::from_millis(700);

/// Whether a live game's frames are being played, and if not, why.
#[derive(Clone, Copy, Debug)]
pub enum Phase {
    Paused,
    Countdown {
        since: Instant,
        until: Instant,
    },
    Running(FrameClock),
    /// Another round will follow.
    RoundOver {
        since: Instant,
    },
    Over {
        since: Instant,
    },
}

/// One step of a countdown, which is both shown and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    Number(u32),
    /// The only beat of a short countdown.
    Ready,
}

impl Phase {
    pub fn beat(self, now: Instant) -> Option<Beat> {
        match self {
            Self::Countdown { until, .. } if now >= until => None,
            Self::Countdown { since, until } if until - since < MIN_COUNT_OF_THREE => {
                Some(Beat::Ready)
            }
            Self::Countdown { since, until } => Some(Beat::Number(
                ((until - now).div_duration_f32(until - since) * 3.0).ceil() as u32,
            )),
            _ => None,
        }
    }
}
