//! The limits of rooms and matches, and two ways to count against a limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use crate::bot::Skill;
use crate::engine::{Frames, Setup};
use crate::replay::Difficulty;

pub const MOST_PLAYERS: usize = Setup::MAX_PLAYERS;
/// Players and spectators together.
pub const MOST_MEMBERS: usize = 64;
pub const MOST_ROOMS: usize = 256;
/// With more, a full room's longest match would not fit in a replay.
pub const MOST_WINS: u8 = 7;
/// In characters.
pub const LONGEST_ROOM_NAME: usize = 24;
pub const LONGEST_ROUND: Frames = Frames(30 * 60 * 60);
/// How far a well may fall behind the referee's clock, and how long it may leave garbage untaken.
pub const MOST_BEHIND: Frames = Frames(4 * 60);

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

/// The thinking that a server's bots and reviews may do at once. A unit is about 2% of a core.
#[derive(Clone, Debug)]
pub struct ThinkingBudget(Arc<AtomicUsize>);

/// A share of a [`ThinkingBudget`], which goes back when this is dropped.
#[derive(Debug)]
pub struct Permit(ThinkingBudget, usize);

impl ThinkingBudget {
    pub const USED_UP: &str = "This server's bots are all busy. Try a weaker one, or try later.";
    pub const FOR_EACH_CORE: usize = 40;
    /// For a review, or the bot at full strength and speed.
    pub const HEAVY: usize = 20;

    pub fn new(units: usize) -> Self {
        Self(Arc::new(AtomicUsize::new(units)))
    }

    /// A unit for a bot, and one for each 7,500 positions that it looks at in a second.
    pub fn cost_of(difficulty: impl Into<Difficulty>) -> usize {
        let skill = Skill::of(difficulty);
        1 + (skill.nodes * Frames::SECOND.0 as usize / skill.pace.0.max(1) as usize) / 7500
    }

    pub fn take(&self, units: usize) -> Option<Permit> {
        let take = |left: usize| left.checked_sub(units);
        self.0.fetch_update(Ordering::SeqCst, Ordering::SeqCst, take).ok()?;
        Some(Permit(self.clone(), units))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.0.fetch_add(self.1, Ordering::SeqCst);
    }
}
