//! The limits of rooms and matches, and a way to limit a rate.

use std::time::{Duration, Instant};

use crate::engine::{Frames, Setup};

pub const MAX_PLAYERS: usize = Setup::MAX_PLAYERS;
/// Players and spectators together.
pub const MAX_MEMBERS: usize = 64;
pub const MAX_ROOMS: usize = 256;
/// With more, a full room's longest match would not fit in a replay.
pub const MAX_WINS: u8 = 7;
pub const MAX_ROOM_NAME_CHARS: usize = 24;
pub const MAX_TEAM_NAME_CHARS: usize = 12;
pub const MAX_ROUND_LENGTH: Frames = Frames(30 * 60 * 60);
/// How far a well may fall behind the referee's clock, and how long it may leave garbage untaken.
pub const MAX_BEHIND: Frames = Frames(4 * 60);
/// How long a seat is held for a player whose line is in trouble.
pub const HOLD: Duration = Duration::from_secs(60);
pub const PING_EVERY: Duration = Duration::from_millis(400);
/// A line that brings nothing for this long is in trouble.
pub const SILENCE: Duration = Duration::from_millis(850);

/// An amount that is spent in bursts, and refills at a steady rate.
#[derive(Clone, Debug)]
pub struct Allowance {
    per_second: u32,
    burst: Duration,
    /// When it will be full again.
    full_at: Instant,
}

impl Allowance {
    pub fn new(per_second: u32, burst: u32, now: Instant) -> Self {
        Self { per_second, burst: Duration::from_secs(burst.into()) / per_second, full_at: now }
    }

    /// Returns how long it will take to pay off what has been spent beyond the allowance.
    pub fn spend(&mut self, amount: usize, now: Instant) -> Duration {
        self.full_at = self.full_at.max(now) + Duration::from_secs(amount as u64) / self.per_second;
        (self.full_at - now).saturating_sub(self.burst)
    }

    /// Spends `amount` only if that much is left.
    pub fn try_spend(&mut self, amount: usize, now: Instant) -> bool {
        self.clone().spend(amount, now).is_zero() && self.spend(amount, now).is_zero()
    }
}
