//! The beats of a countdown, for the eye and the ear alike.

use std::time::{Duration, Instant};

use super::Phase;

/// A shorter countdown is too quick for three numbers.
const SHORTEST_COUNT_OF_THREE: Duration = Duration::from_millis(700);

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
            Self::Countdown { since, until } if until - since < SHORTEST_COUNT_OF_THREE => {
                Some(Beat::Ready)
            }
            Self::Countdown { since, until } => Some(Beat::Number(
                ((until - now).div_duration_f32(until - since) * 3.0).ceil() as u32,
            )),
            _ => None,
        }
    }
}
