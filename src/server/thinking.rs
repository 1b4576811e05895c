//! What a visitor's own bots and reviews may take of the server's processors.

use std::time::Duration;

use crate::online::{PlayerId, ThinkingBudget};
use crate::ui::{Grant, Term, Thinking, ThinkingPolicy};

const MAX_WATCH: Duration = Duration::from_secs(10 * 60);
const WATCH_IS_OVER: &str = "On this server the bot can be watched for ten minutes at a time.";
/// The longest review is done in this time.
const MAX_REVIEW: Duration = Duration::from_secs(60);

/// One visitor's share of the server's thinking. The bots of their rooms draw on it too.
pub struct VisitorsShare {
    pub budget: ThinkingBudget,
    pub player: PlayerId,
}

impl ThinkingPolicy for VisitorsShare {
    fn grant(&self, thinking: Thinking) -> Result<Grant, &'static str> {
        let (units, term) = match thinking {
            // A match comes to its own end.
            Thinking::Opponent(bot) => (ThinkingBudget::cost_of(bot), Term::WhileOpen),
            Thinking::WatchedBot => (ThinkingBudget::HEAVY, Term::Closes(MAX_WATCH, WATCH_IS_OVER)),
            Thinking::Review => (ThinkingBudget::HEAVY, Term::Lapses(MAX_REVIEW)),
        };
        let permit = self.budget.take(&self.player, units)?;
        Ok(Grant { permit: Box::new(permit), term })
    }
}
