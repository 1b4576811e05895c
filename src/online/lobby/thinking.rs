//! Sharing out the processor time that a server's bots and reviews may take.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::identity::PlayerId;
use crate::bot::Skill;
use crate::engine::Frames;
use crate::replay::Difficulty;

const USED_UP: &str = "This server's bots are all busy. Try a weaker one, or try later.";
const SHARE_USED_UP: &str =
    "You have your share of this server's bots. Try a weaker one, or remove one.";
/// A player's share is one part in this many.
const SHARES: usize = 4;
const POSITIONS_A_UNIT: usize = 7500;

/// The thinking that a server's bots and reviews may do at once. A unit is about 2% of a core.
#[derive(Clone, Debug)]
pub struct ThinkingBudget {
    units: usize,
    held: Arc<Mutex<BTreeMap<PlayerId, usize>>>,
}

/// A part of a [`ThinkingBudget`] that a player holds. It goes back when this is dropped.
#[derive(Debug)]
pub struct Permit {
    budget: ThinkingBudget,
    player: PlayerId,
    units: usize,
}

impl ThinkingBudget {
    pub const FOR_EACH_CORE: usize = 40;
    /// For a review, or the bot at full strength and speed. No share is smaller.
    pub const HEAVY: usize = 20;

    pub fn new(units: usize) -> Self {
        Self { units, held: Arc::default() }
    }

    /// A unit for a bot, and one for each 7,500 positions that it looks at in a second.
    pub fn cost_of(difficulty: impl Into<Difficulty>) -> usize {
        let skill = Skill::of(difficulty);
        let positions = skill.nodes * Frames::SECOND.0 as usize / skill.pace.0.max(1) as usize;
        1 + positions / POSITIONS_A_UNIT
    }

    /// Fails with what to tell the player. Their first permit may be larger than a share, and if
    /// it is for a single unit it is never refused, so that everyone can play a weak bot.
    pub fn take(&self, player: &PlayerId, units: usize) -> Result<Permit, &'static str> {
        let mut held = self.held();
        let own = held.get(player).copied().unwrap_or(0);
        let is_guaranteed = own == 0 && units == 1;
        if !is_guaranteed && held.values().sum::<usize>() + units > self.units {
            return Err(USED_UP);
        }
        if own > 0 && own + units > Self::HEAVY.max(self.units / SHARES) {
            return Err(SHARE_USED_UP);
        }
        held.insert(player.clone(), own + units);
        Ok(Permit { budget: self.clone(), player: player.clone(), units })
    }

    fn held(&self) -> MutexGuard<'_, BTreeMap<PlayerId, usize>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut held = self.budget.held();
        if let Some(own) = held.remove(&self.player).filter(|&own| own > self.units) {
            held.insert(self.player.clone(), own - self.units);
        }
    }
}
