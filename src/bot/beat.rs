//! The uneven time that a person takes from piece to piece, at a given mean.
//!
//! People's times are independent and roughly log-normal, and grow with the keys that a placement
//! needs. They do not slow down under garbage or on a high stack.

use crate::engine::{Frames, Random};

/// The time for one to seven presses, the drop included, as a multiple of the mean.
const BY_PRESSES: [f64; 7] = [0.57, 0.70, 0.79, 0.96, 1.14, 1.42, 2.1];
/// The standard deviation of the logarithm that is left once the presses are known.
const SPREAD: f64 = 0.38;
/// How many pieces the usual number of presses is averaged over.
const MEMORY: f64 = 32.0;

/// A source of times.
pub struct Beat {
    random: Random,
    /// The mean of `BY_PRESSES` for this player's placements, which take fewer keys than a person's.
    usual: f64,
}

impl Beat {
    pub fn new(seed: u64) -> Self {
        Self { random: Random::new(seed), usual: 0.9 }
    }

    pub fn next(&mut self, mean: Frames, presses: usize) -> Frames {
        let for_keys = BY_PRESSES[presses.clamp(1, BY_PRESSES.len()) - 1];
        self.usual += (for_keys - self.usual) / MEMORY;
        // The sum of twelve uniform numbers is near enough to normal, and has a variance of 1.
        let normal = (0..12).map(|_| self.random.below(1001) as f64 / 1000.0).sum::<f64>() - 6.0;
        let by_chance = (SPREAD * normal - SPREAD * SPREAD / 2.0).exp();
        Frames((f64::from(mean.0) * for_keys / self.usual * by_chance).round() as u32)
    }
}
